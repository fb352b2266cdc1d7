//! Builds the scene at the start, and again on request.

use bevy::{input::common_conditions::input_just_pressed, prelude::*};
use bevy_cairn::two_d::prelude::*;

use super::{Drawing, View, backdrop::Parallax};
use crate::{BuildScene, Reset};

pub(super) fn plugin(app: &mut App) {
    let request = |mut commands: Commands| commands.trigger(Reset);
    app.add_observer(reset)
        .add_systems(Startup, request)
        // Before `Update`, whose commands may name what is despawned here.
        .add_systems(First, request.run_if(input_just_pressed(KeyCode::KeyR)))
        .add_systems(Update, despawn_fallen);
}

/// A joint that has no body of its own is drawn as a cord, which is a sprite.
type InScene = Or<(
    With<RigidBody>,
    With<Collider>,
    With<ForceField>,
    With<Drawing>,
    With<Sprite>,
)>;

fn reset(_: On<Reset>, scene: Query<Entity, (InScene, Without<Parallax>)>, mut commands: Commands) {
    for entity in &scene {
        commands.entity(entity).try_despawn();
    }
    commands.run_schedule(BuildScene);
}

fn despawn_fallen(
    bodies: Query<(Entity, &Transform), With<RigidBody>>,
    view: Res<View>,
    mut commands: Commands,
) {
    for (entity, place) in &bodies {
        if place.translation.y < view.range.min.y - 5.0 * view.size.y {
            commands.entity(entity).try_despawn();
        }
    }
}
