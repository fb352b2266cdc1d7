//! Builds the scene at the start, and again on request.

use bevy::{
    ecs::schedule::ScheduleLabel, input::common_conditions::input_just_pressed, prelude::*,
};
use bevy_cairn::prelude::*;

/// A body that falls below this height, in m, is despawned.
const BOTTOM: f32 = -200.0;

/// The schedule that spawns an example's bodies and joints.
///
/// Scenery that should outlast a reset has a `Collider` and no `RigidBody`.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct BuildScene;

/// Trigger this to despawn every body and joint, and run [`BuildScene`] again.
#[derive(Event)]
pub struct Reset;

pub(crate) fn plugin(app: &mut App) {
    let request = |mut commands: Commands| commands.trigger(Reset);
    app.add_observer(reset)
        .add_systems(Startup, request)
        .add_systems(Update, request.run_if(input_just_pressed(KeyCode::KeyR)))
        .add_systems(Update, despawn_fallen);
}

type BodyOrJoint = Or<(
    With<RigidBody>,
    With<Ragdoll>,
    With<ForceField>,
    With<SphericalJoint>,
    With<RevoluteJoint>,
    With<FixedJoint>,
    With<PrismaticJoint>,
    With<DistanceJoint>,
    With<SpringJoint>,
    With<GearJoint>,
    With<GenericJoint>,
)>;

fn reset(_: On<Reset>, scene: Query<Entity, BodyOrJoint>, mut commands: Commands) {
    for entity in &scene {
        commands.entity(entity).try_despawn();
    }
    commands.run_schedule(BuildScene);
}

fn despawn_fallen(bodies: Query<(Entity, &Transform), With<RigidBody>>, mut commands: Commands) {
    for (entity, transform) in &bodies {
        if transform.translation.y < BOTTOM {
            commands.entity(entity).try_despawn();
        }
    }
}
