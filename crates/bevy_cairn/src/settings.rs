//! The resources that tune the simulation.

use bevy::prelude::*;
use cairn_solver::Settings;

/// The acceleration of every dynamic body, in m/s². By default 9.81 downwards.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Resource, Clone, Debug, Default, PartialEq)]
pub struct Gravity(pub Vec3);

impl Gravity {
    /// Weightlessness.
    pub const ZERO: Self = Self(Vec3::ZERO);
}

impl Default for Gravity {
    fn default() -> Self {
        Self(Settings::default().gravity)
    }
}

/// How hard the solver works. Change it at any time; it counts from the next step.
///
/// A value out of range is logged, and the solver keeps the settings that it had.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::prelude::*;
/// App::new().insert_resource(PhysicsSettings::default().with_substeps(8));
/// ```
#[derive(Resource, Reflect, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Resource, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PhysicsSettings {
    /// The parts that a step is cut into, 1 to 256; 4 by default. More make stacks and joints stiffer.
    pub substeps: u32,
    /// Iterations over the contacts and joints in each substep, 1 to 256; 1 by default.
    pub iterations: u32,
    /// Iterations after each substep that apply friction and take out the speed added by pushing
    /// bodies apart, 0 to 256; 1 by default.
    pub relax_iterations: u32,
    /// Whether a step starts from the impulses of the one before. On by default; stacks need it.
    pub warm_starting: bool,
    /// Whether tall stacks, heavy loads and long chains are solved directly, so that they hold
    /// whatever the counts above. On by default.
    pub direct_solver: bool,
    /// Whether bodies at rest fall asleep. On by default.
    pub sleeping: bool,
    /// Whether transforms are smoothed between ticks, which draws bodies one tick late.
    /// On by default. It never changes the simulation.
    pub interpolation: bool,
    /// Whether solid contacts send [`CollisionStart`](crate::CollisionStart) and
    /// [`CollisionEnd`](crate::CollisionEnd). On by default. It never changes the simulation.
    pub collision_events: bool,
    /// Newton's constant for bodies with [`Gravitation`](crate::Gravitation), in N·m²/kg². By
    /// default the real one, 6.674e-11. A negative one repels.
    pub gravitational_constant: f32,
    /// The distance in m within which their pull fades, so that a near miss of point masses does
    /// not fling them; 0 by default.
    pub gravitation_softening: f32,
    /// Whether to fill [`Simulation::residuals`](crate::Simulation::residuals), which takes time. Off by default.
    pub measure_residual: bool,
}

impl Default for PhysicsSettings {
    fn default() -> Self {
        let engine = Settings::default();
        Self {
            substeps: engine.substeps,
            iterations: engine.iterations,
            relax_iterations: engine.relax_iterations,
            warm_starting: engine.warm_starting,
            direct_solver: engine.direct_solver,
            sleeping: engine.sleeping,
            interpolation: true,
            collision_events: true,
            gravitational_constant: engine.gravitational_constant,
            gravitation_softening: engine.gravitation_softening,
            measure_residual: engine.measure_residual,
        }
    }
}

cairn_solver::builders!(PhysicsSettings {
    with_substeps(substeps: u32),
    with_iterations(iterations: u32),
    with_relax_iterations(relax_iterations: u32),
    with_warm_starting(warm_starting: bool),
    with_direct_solver(direct_solver: bool),
    with_sleeping(sleeping: bool),
    with_interpolation(interpolation: bool),
    with_measure_residual(measure_residual: bool),
    with_collision_events(collision_events: bool),
    with_gravitational_constant(gravitational_constant: f32),
    with_gravitation_softening(gravitation_softening: f32),
});
