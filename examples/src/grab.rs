//! Drags a body with the left mouse button.
//!
//! The body is jointed to an unseen hand, which is steered after the cursor. The hand is dynamic,
//! so its pull is bounded and it cannot force the body through the ground.

use bevy::{
    math::bounding::{Aabb3d, BoundingSphere, RayCast3d},
    prelude::*,
};
use bevy_cairn::{Shape, prelude::*};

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
    bodies: Query<(Entity, &RigidBody, &Collider, &GlobalTransform)>,
    hands: Query<Entity, With<Grab>>,
    simulation: Res<Simulation>,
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
    let nearest = (bodies.iter())
        .filter(|&(entity, &kind, ..)| kind == RigidBody::Dynamic && !hands.contains(entity))
        .filter_map(|(entity, _, collider, place)| Some((entity, hit(ray, collider, place)?)))
        .min_by(|(_, (a, _)), (_, (b, _))| a.total_cmp(b));
    let Some((body, (reach, anchor))) = nearest else {
        return;
    };
    let mut hand = commands.spawn((
        Grab { reach },
        RigidBody::Dynamic,
        Transform::from_translation(ray.get_point(reach)),
        // A cubic metre that touches nothing, as heavy as the body.
        Collider::cuboid(1.0, 1.0, 1.0),
        CollisionLayers::NONE,
        ColliderDensity(simulation.mass(body).unwrap_or(1.0)),
    ));
    hand.insert(SphericalJoint::new(hand.id(), body).with_local_anchor2(anchor));
}

/// How far along `ray` it meets the collider, and where that is in the collider's own space.
fn hit(ray: Ray3d, collider: &Collider, place: &GlobalTransform) -> Option<(f32, Vec3)> {
    let to_local = place.affine().inverse();
    let origin = to_local.transform_point3(ray.origin);
    let (direction, stretch) =
        Dir3::new_and_length(to_local.transform_vector3(*ray.direction)).ok()?;
    let cast = RayCast3d::new(origin, direction, f32::MAX);
    let hit_box = |half_size: Vec3| cast.aabb_intersection_at(&Aabb3d::new(Vec3::ZERO, half_size));
    let distance = match collider.shape() {
        Shape::Sphere { radius } => {
            cast.sphere_intersection_at(&BoundingSphere::new(Vec3::ZERO, radius))
        }
        Shape::Cuboid { size } => hit_box(size / 2.0),
        Shape::Capsule { radius, length } => hit_box(Vec3::splat(radius) + Vec3::Y * length / 2.0),
        _ => None,
    }?;
    Some((distance / stretch, origin + direction * distance))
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
