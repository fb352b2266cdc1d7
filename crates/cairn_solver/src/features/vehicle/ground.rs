//! Finds the ground under a wheel, by a cast of its shape.

use cairn_collision::query::{Found, Sweep};
use cairn_collision::{Placed, Pose};
use cairn_math::Quaternion;
use cairn_math::glam::DMat3;

use super::Wheel;
use super::tyres::Patch;
use crate::collide::{Cast, Queries, QueryFilter, QueryHit};
use crate::features::kinematic::Movers;
use crate::id::BodyId;
use crate::precision::{narrow, wide};
use crate::state::State;
use crate::state::body::{Material, Part};
use crate::tuning::features::LEAST_SQUARENESS;

/// Lowers a wheel from above the top of its travel. `rotation` is its hub's, in the world.
pub(super) fn find_ground(
    state: &State,
    movers: &Movers,
    body: u32,
    wheel: &Wheel,
    rotation: Quaternion,
    load: f32,
) -> Option<(QueryHit, Patch)> {
    let (store, motion) = (&state.bodies, state.bodies.kinematics(body));
    let [axle, up, back] = rotation
        .to_matrix()
        .columns()
        .map(|axis| wide(axis).normalize());
    let (shape, drop) = (wheel.shape(), f64::from(wheel.travel + 0.5 * wheel.radius));
    let hanging = wide(store.origin(body)) + wide(motion.rotation.rotate(wheel.position.into()));
    let pose = Pose {
        origin: hanging + up * drop,
        axes: DMat3::from_cols(-up, axle, back),
    };
    let cast = Cast::new(
        pose.origin,
        Some(Placed {
            shape: &shape,
            pose,
        }),
        Sweep {
            direction: -up,
            limit: drop,
            clearance: 0.0,
        },
    );
    let is_other = |id: BodyId| {
        let is_carried = movers.carrier_of(id.0.index) == Some(store.id(body));
        id.0.index != body && !is_carried && !state.joints.forbid_contact(store, [body, id.0.index])
    };
    let bears = |other: u32, found: &Found| {
        let meets = |ground: Part| store.part(body, 0).is_none_or(|own| own.meets(&ground));
        found.normal.dot(up) > LEAST_SQUARENESS && store.part(other, found.piece).is_some_and(meets)
    };
    let (ground, found) = Queries(state).first_picked(
        &cast,
        &QueryFilter::default().with_predicate(&is_other),
        &bears,
    )?;

    // On the tread's middle, since the true point hops from one edge to the other.
    let (normal, rise) = (found.normal, drop - found.distance);
    let spoke = normal.reject_from_normalized(axle).normalize();
    let point = hanging + up * rise - spoke * f64::from(wheel.radius);
    let hit = QueryHit::new(
        store.id(ground),
        Found {
            distance: rise,
            point,
            ..found
        },
    );
    let forward = normal.cross(axle).normalize();
    let under =
        store.kinematics(ground).velocity_at(narrow(point)) * state.bearing_share(ground, load);
    let grip = store.part(ground, found.piece)?.material.friction / Material::DEFAULT.friction;
    let patch = Patch {
        arm: narrow(point - wide(motion.position)),
        axes: [normal, forward, forward.cross(normal)].map(narrow),
        ground_velocity: under + hit.belt_velocity(store),
        rise: rise as f32,
        squareness: normal.dot(up) as f32,
        friction: wheel.friction * grip.min(1.0),
    };
    Some((hit, patch))
}
