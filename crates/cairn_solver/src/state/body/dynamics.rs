//! How a body answers to forces, and the forces that it carries with it.

use cairn_collision::MassProperties;
use cairn_math::glam::{BVec3, Mat3, Vec3};
use cairn_math::{Quaternion, Vector};
use serde::{Deserialize, Serialize};

use super::Magnet;
use crate::builders;
use crate::error::{Error, checked_vector, require, require_amount};

/// A vector, and the axes that it keeps to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Directed {
    /// In the world's axes.
    World(Vec3),
    /// In the body's, so that it turns with it.
    Local(Vec3),
}

impl Directed {
    pub(crate) fn value(self) -> Vec3 {
        let (Self::World(value) | Self::Local(value)) = self;
        value
    }

    pub(crate) fn in_world(self, rotation: Quaternion) -> Vector {
        match self {
            Self::World(value) => value.into(),
            Self::Local(value) => rotation.rotate(value.into()),
        }
    }
}

/// Whether a body is held exactly, by the [direct solver](crate::Settings::direct_solver).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SolverChoice {
    /// When more substeps would not hold it.
    #[default]
    Auto,
    /// Always, with its linkage and the bodies nearest to it, unless they are too thick a tangle.
    Direct,
    /// Never, and its load earns its island no more substeps. For debris and decoration.
    Iterative,
}

/// How a dynamic body answers to forces. The default costs no time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Dynamics {
    /// The factor on the world's gravity and on that of [fields](crate::Field). The default is 1.
    pub gravity_scale: f32,
    /// In 1/s: left alone, the velocity falls as e^(−damping·t). The default is 0.
    pub linear_damping: f32,
    /// The same for the spin.
    pub angular_damping: f32,
    /// The world's axes along which it cannot move.
    pub locked_translation: BVec3,
    /// The world's axes about which it cannot turn.
    pub locked_rotation: BVec3,
    /// A lasting force, in N. While there is one, the body stays awake.
    pub force: Directed,
    /// Where that acts, from the body's origin and in its axes. With none, at the centre of mass.
    pub force_point: Option<Vec3>,
    /// A lasting torque, in N·m. While there is one, the body stays awake.
    pub torque: Directed,
    /// In air and water. With none it follows from the shape: 0.47 for a ball, 1.05 for a box.
    pub drag_coefficient: Option<f32>,
    /// The mass and inertia of a body with no collider. The default is 1 kg and 1 kg·m².
    pub point_mass: MassProperties,
    /// Bodies with the same number here attract each other, by
    /// [Newton's law](crate::Settings::gravitational_constant). Those that are not dynamic pull
    /// too, with the mass that they would have.
    pub gravitation: Option<u8>,
    /// Makes it a magnet, whatever its kind.
    pub magnet: Option<Magnet>,
    /// Whether it is held exactly.
    pub solver: SolverChoice,
    /// The greatest speed, in m/s. The default is infinite.
    pub max_linear_speed: f32,
    /// The greatest spin, in rad/s. The default is infinite.
    pub max_angular_speed: f32,
    /// In a contact of two dynamic bodies, the one with more of this is not pushed. With any but the
    /// default of 0, a body is never solved directly.
    pub dominance: i8,
}

impl Default for Dynamics {
    fn default() -> Self {
        Self::DEFAULT
    }
}

builders!(Dynamics {
    with_gravity_scale(gravity_scale: f32),
    with_linear_damping(linear_damping: f32),
    with_angular_damping(angular_damping: f32),
    with_locked_translation(locked_translation: BVec3),
    with_locked_rotation(locked_rotation: BVec3),
    with_force(force: Directed),
    with_force_point(force_point: Vec3),
    with_torque(torque: Directed),
    with_drag_coefficient(drag_coefficient: f32),
    with_point_mass(point_mass: MassProperties),
    with_gravitation(gravitation: u8),
    with_magnet(magnet: Magnet),
    with_solver(solver: SolverChoice),
    with_max_linear_speed(max_linear_speed: f32),
    with_max_angular_speed(max_angular_speed: f32),
    with_dominance(dominance: i8),
});

impl Dynamics {
    pub(crate) const DEFAULT: Self = Self {
        gravity_scale: 1.0,
        linear_damping: 0.0,
        angular_damping: 0.0,
        locked_translation: BVec3::FALSE,
        locked_rotation: BVec3::FALSE,
        force: Directed::World(Vec3::ZERO),
        force_point: None,
        torque: Directed::World(Vec3::ZERO),
        drag_coefficient: None,
        point_mass: MassProperties::new(1.0, Mat3::IDENTITY),
        gravitation: None,
        magnet: None,
        solver: SolverChoice::Auto,
        max_linear_speed: f32::INFINITY,
        max_angular_speed: f32::INFINITY,
        dominance: 0,
    };

    /// A contact that pushes only one way has no place in the direct solver's symmetric system.
    pub(crate) fn solver_choice(&self) -> SolverChoice {
        match self.dominance {
            0 => self.solver,
            _ => SolverChoice::Iterative,
        }
    }

    pub(crate) fn speed_caps(&self) -> [f32; 2] {
        [self.max_linear_speed, self.max_angular_speed]
    }

    pub(crate) fn has_locks(&self) -> bool {
        (self.locked_translation | self.locked_rotation).any()
    }

    pub(crate) fn has_load(&self) -> bool {
        [self.force, self.torque].map(Directed::value) != [Vec3::ZERO; 2]
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        let scale = self.gravity_scale;
        require(
            scale.abs() <= 1e6,
            "a gravity scale",
            "within ±1,000,000",
            scale,
        )?;
        require_amount("linear damping", self.linear_damping)?;
        require_amount("angular damping", self.angular_damping)?;
        require_amount("a drag coefficient", self.drag_coefficient.unwrap_or(0.0))?;
        for cap in self.speed_caps() {
            require(cap >= 0.0, "a greatest speed", "zero or more", cap)?;
        }
        checked_vector("a force", self.force.value())?;
        checked_vector("a force's point", self.force_point.unwrap_or_default())?;
        checked_vector("a torque", self.torque.value())?;
        if self.point_mass != Self::DEFAULT.point_mass {
            super::collider::validate_mass(&self.point_mass)?;
        }
        self.magnet.as_ref().map_or(Ok(()), Magnet::validate)
    }
}
