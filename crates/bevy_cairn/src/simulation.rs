//! One physics world: the engine, its links to entities, and what a game may read from it.

use bevy::ecs::entity::EntityHashMap;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use cairn_solver::{BodyId, BodyState, FieldId, JointState, Push, Residual, SimdLevel, Stats};

use crate::motions::{Easing, Motions};
use crate::space::Space;
use crate::sync::links::{BodyLinks, JointLinks, Side};
use crate::sync::pass::Pass;
use crate::sync::pending::Pending;
use crate::sync::refusals::LastingFault;

/// A world's entity. `None` is the default world.
pub(crate) type WorldId = Option<Entity>;

/// The world of entities that name one that does not exist. It never steps, and a game never sees it.
pub(crate) const NOWHERE: WorldId = Some(Entity::PLACEHOLDER);

/// What the solver knows, as of the last fixed tick. To change anything, change components.
///
/// The resource is the default world's; [`PhysicsWorlds`](crate::PhysicsWorlds) has the others.
/// It is in metres and three dimensions, in a 2D game too.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::prelude::*;
/// fn report_doors(simulation: Res<Simulation>, hinges: Query<Entity, With<RevoluteJoint>>) {
///     for hinge in hinges.iter().filter_map(|hinge| simulation.joint(hinge)) {
///         info!("open by {:.0}°", hinge.angle.to_degrees());
///     }
/// }
/// ```
#[derive(Resource, Default)]
pub struct Simulation {
    pub(crate) world: WorldId,
    /// Whether what is in it has yet to be looked for.
    pub(crate) is_new: bool,
    /// Whether its entity is a world no more.
    pub(crate) is_closed: bool,
    /// Whether the latest tick advanced it.
    pub(crate) has_stepped: bool,
    /// For the bodies that have no wish of their own.
    pub(crate) easing: Easing,
    pub(crate) faults: Faults,
    pub(crate) engine: cairn_solver::World,
    pub(crate) bodies: BodyLinks,
    pub(crate) joints: JointLinks,
    pub(crate) fields: EntityHashMap<FieldId>,
    /// The contacts that have started, by their bodies and whether one is a sensor.
    pub(crate) contacts: HashMap<([BodyId; 2], bool), [Side; 2]>,
    /// The pairs of colliders whose overlap has been reported, the one that detects it first.
    pub(crate) overlaps: Vec<[Side; 2]>,
    /// For the next step.
    pub(crate) pushes: Vec<(Entity, Push)>,
    pub(crate) pending: Pending,
    pub(crate) pass: Pass,
    pub(crate) motions: Motions,
}

#[derive(Default)]
pub(crate) struct Faults {
    pub gravity: LastingFault,
    pub settings: LastingFault,
    pub step: LastingFault,
}

impl Simulation {
    pub(crate) fn new(world: WorldId, space: Space) -> Self {
        let mut simulation = Self { world, ..default() };
        simulation.pass.is_due = true;
        if space.is_planar {
            simulation.engine = cairn_solver::World::planar();
        }
        // The origin has been checked.
        let _ = (simulation.engine).set_origin(space.exact_metres(space.origin));
        simulation
    }

    /// Asks for a look at the joints that name a body.
    pub(crate) fn touch_joints_of(&mut self, body: Entity) {
        for &joint in self.joints.joints_of(body) {
            self.pending.joints.touch(joint);
        }
    }

    /// The entity of its [`PhysicsWorld`](crate::PhysicsWorld). `None` for the default world.
    pub fn world(&self) -> Option<Entity> {
        self.world
    }

    /// A body's true pose and velocity in world space, with no smoothing.
    /// `None` if the entity is not in the simulation.
    pub fn body(&self, entity: Entity) -> Option<BodyState> {
        self.engine.body(self.bodies.get(entity)?.id)
    }

    /// Where a body's centre of mass is in the world. `None` if the entity is not in the simulation.
    pub fn center_of_mass(&self, entity: Entity) -> Option<Vec3> {
        self.engine.center_of_mass(self.bodies.get(entity)?.id)
    }

    /// A body's whole shape as it is simulated: scaled, and with the colliders below it. `None` if
    /// it has none.
    pub fn shape(&self, entity: Entity) -> Option<&crate::Shape> {
        Some(&self.engine.collider(self.bodies.get(entity)?.id)?.shape)
    }

    /// A body's mass in kg. `None` if the entity is not in the simulation.
    pub fn mass(&self, entity: Entity) -> Option<f32> {
        self.engine.mass(self.bodies.get(entity)?.id)
    }

    /// Whether a body was solved directly when it was last awake. See
    /// [`PhysicsSettings::direct_solver`](crate::PhysicsSettings::direct_solver).
    pub fn is_solved_directly(&self, entity: Entity) -> bool {
        (self.bodies.get(entity)).is_some_and(|link| self.engine.is_solved_directly(link.id))
    }

    /// The load, anchors, angle and travel of the joint on this entity. `None` while it waits for
    /// a body, is disabled or is broken.
    ///
    /// The state's x is the joint's hinge, slider or twist axis.
    pub fn joint(&self, entity: Entity) -> Option<JointState> {
        self.engine.joint(self.joints.attached(entity)?.0)
    }

    /// The counts and stage times of the last step.
    pub fn stats(&self) -> &Stats {
        self.engine.stats()
    }

    /// The impulse left unbalanced after each iteration of the last step. Empty unless
    /// [`PhysicsSettings::measure_residual`](crate::PhysicsSettings::measure_residual) is on.
    pub fn residuals(&self) -> &[Residual] {
        self.engine.residuals()
    }

    /// The vector instructions that the solver picked for this CPU. They never change its results.
    pub fn simd_level(&self) -> SimdLevel {
        self.engine.settings().simd
    }

    /// A hash of every pose and velocity. Two runs agree to the bit if their hashes do.
    pub fn state_hash(&self) -> u64 {
        self.engine.state_hash()
    }
}
