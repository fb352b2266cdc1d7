//! Drags a body with the left mouse button.
//!
//! The body is jointed to an unseen hand, which is steered after the cursor. The hand is dynamic,
//! so its pull is bounded and it cannot force the body through the ground.

use bevy::prelude::*;
use bevy_cairn::prelude::*;

use crate::orbit::Cursor;

/// The hand closes on the cursor at this many m/s for each metre between them.
const FOLLOW_RATE: f32 = 15.0;
/// In m/s.
const TOP_SPEED: f32 = 25.0;
/// The rate at which a held body loses its spin, in 1/s. Without it, it would swing for ever.
const SPIN_DAMPING: f32 = 6.0;

/// On the hand.
#[derive(Component)]
pub(crate) struct Grab {
    /// How far along the cursor's ray the body was caught, in m.
    reach: f32,
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, grab_or_release)
        .add_systems(FixedUpdate, follow_cursor);
}

pub(crate) fn grab_or_release(
    buttons: Res<ButtonInput<MouseButton>>,
    cursor: Cursor,
    (query, kinds): (SpatialQuery, Query<&RigidBody>),
    hands: Query<Entity, With<Grab>>,
    worlds: PhysicsWorlds,
    mut commands: Commands,
) {
    let pressed = buttons.just_pressed(MouseButton::Left);
    if pressed || !buttons.pressed(MouseButton::Left) {
        hands
            .iter()
            .for_each(|hand| commands.entity(hand).try_despawn());
    }
    let Some(ray) = cursor.ray().filter(|_| pressed) else {
        return;
    };
    let cast = |own: &Simulation| {
        let filter = SpatialFilter::default().in_world(own.world());
        query.cast_ray(ray, f32::INFINITY, &filter)
    };
    let hit = (worlds.iter().filter_map(cast)).min_by(|a, b| a.distance.total_cmp(&b.distance));
    let Some(hit) = hit.filter(|hit| kinds.get(hit.entity) == Ok(&RigidBody::Dynamic)) else {
        return;
    };
    let Some(simulation) = worlds.of(hit.entity) else {
        return;
    };
    let mass = Mass(simulation.mass(hit.entity).unwrap_or(1.0));
    let mut hand = commands.spawn((
        Grab {
            reach: hit.distance,
        },
        RigidBody::Dynamic,
        mass,
        Transform::from_translation(hit.point),
    ));
    hand.insert(SphericalJoint::new(hand.id(), hit.entity).with_anchor2(hit.point));
    if let Some(world) = simulation.world() {
        hand.insert(InPhysicsWorld(world));
    }
}

fn follow_cursor(
    cursor: Cursor,
    hand: Single<(&Grab, &SphericalJoint, &Transform, &mut LinearVelocity)>,
    mut spins: Query<&mut AngularVelocity>,
    time: Res<Time<Physics>>,
) {
    let (grab, joint, place, mut velocity) = hand.into_inner();
    let target = cursor
        .ray()
        .map_or(place.translation, |ray| ray.get_point(grab.reach));
    velocity.0 = ((target - place.translation) * FOLLOW_RATE).clamp_length_max(TOP_SPEED);
    if let Ok(mut spin) = spins.get_mut(joint.body2()) {
        spin.0
            .smooth_nudge(&Vec3::ZERO, SPIN_DAMPING, time.delta_secs());
    }
}
