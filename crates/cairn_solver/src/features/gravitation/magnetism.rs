//! Magnets, as dipoles at their bodies' centres of mass.

use cairn_math::{Quaternion, Vector};

use crate::state::Load;
use crate::state::body::{Bodies, Magnet};

/// μ₀/4π, in T·m/A.
const MAGNETIC_CONSTANT: f32 = 1e-7;

/// The load on a magnet from all the others, as they will lie in the middle of a step of `dt`.
pub(crate) fn pull_of_magnets(store: &Bodies, body: u32, magnet: &Magnet, dt: f32) -> Load {
    let midway = |body: u32, magnet: &Magnet| {
        let motion = store.kinematics(body);
        let turn = Quaternion::from_rotation_vector(motion.angular * (0.5 * dt));
        (
            motion.position + motion.linear * (0.5 * dt),
            (turn * motion.rotation).rotate(magnet.moment.into()),
        )
    };
    let ((position, own), mut load) = (midway(body, magnet), Load::default());
    for &(other, ref source) in &store.magnets.0 {
        let span = store.kinematics(body).position - store.kinematics(other).position;
        if other == body
            || span.length() > magnet.range.min(source.range)
            || !(store.is_on(body, source.mask) && store.is_on(other, magnet.mask))
        {
            continue;
        }
        let (at, moment) = midway(other, source);
        // Bodies that overlap pull no harder than those that touch.
        let least = (2.0 * store.thickness(body).min(store.thickness(other))).max(1e-4);
        let (way, distance) = (
            (position - at).normalize_or(Vector::ZERO),
            (position - at).length().max(least),
        );
        let strength = MAGNETIC_CONSTANT / (distance * distance * distance);

        // A pair that would swing faster than steps can follow is weakened until they can.
        let mobility = |body: u32| {
            store.properties[body as usize].greatest_inverse_moment()
                + 12.0 * store.inverse_mass(body) / (distance * distance)
        };
        let rate_squared =
            2.0 * strength * own.length() * moment.length() * (mobility(body) + mobility(other));
        let strength = strength / (rate_squared * dt * dt).max(1.0);

        let (theirs, ours) = (moment.dot(way), own.dot(way));
        load.torque += own.cross(way * (3.0 * theirs) - moment) * strength;
        load.force +=
            (own * theirs + moment * ours + way * (moment.dot(own) - 5.0 * theirs * ours))
                * (3.0 * strength / distance);
    }
    load
}
