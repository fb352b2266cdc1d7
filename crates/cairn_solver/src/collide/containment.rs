//! Keeps the centre of each part of a body out of all that is not dynamic.
//!
//! A contact pushes a body out on the side that its centre is on. So whatever presses it in, a heavy
//! load or its own spin, it comes back as long as its centre stays outside. Past a mesh's triangles
//! it would be lost.

use cairn_collision::query::{Found, Sweep};
use cairn_collision::{Placed, Pose, Shape};
use cairn_common::BodyKind;
use cairn_math::glam::DVec3;

use super::obstacles::{is_obstacle, near_path, parts_meet};
use crate::precision::{narrow, wide};
use crate::state::State;
use crate::tuning::collision::{CORE_SHARE, MOST_WALLS};

/// Where a part's centre went into something.
pub(super) struct Intrusion {
    /// Kinematic bodies give way to static ones. Then the first met counts.
    rank: (bool, f64),
    obstacle: u32,
    normal: DVec3,
    /// The shift that takes the centre out again.
    way_out: DVec3,
}

impl Intrusion {
    fn or_earlier(self, other: Self) -> Self {
        if (other.rank, other.obstacle) < (self.rank, self.obstacle) {
            other
        } else {
            self
        }
    }
}

/// Moves a body out sideways, so that unlike a body that is rewound it loses no time.
pub(super) fn contain(state: &mut State, body: u32, dt: f32) {
    for _ in 0..MOST_WALLS {
        let Some(intrusion) = first_core_intrusion(state, body) else {
            return;
        };
        let wall = state.bodies.kinematics(intrusion.obstacle);
        let locks = state.bodies.dynamics(body).locked_translation;
        let free = |vector| narrow(DVec3::select(locks, DVec3::ZERO, vector));
        state.bodies.motions[body as usize].edit(|motion| {
            motion.position += free(intrusion.way_out);
            let rising =
                wide(motion.linear - wall.velocity_at(motion.position)).dot(intrusion.normal);
            motion.linear -= free(intrusion.normal * rising.min(0.0));
        });
        state.follow_with_bounds(body, dt);
        state.trees.commit();
    }
}

fn first_core_intrusion(state: &State, body: u32) -> Option<Intrusion> {
    let intrusions = near_path(state, body)
        .into_iter()
        .filter_map(|other| core_intrusion(state, [body, other]));
    intrusions.reduce(Intrusion::or_earlier)
}

/// The first time that a centre of a body went into an obstacle that is not dynamic.
pub(super) fn core_intrusion(state: &State, [body, obstacle]: [u32; 2]) -> Option<Intrusion> {
    let store = &state.bodies;
    if store.kind(obstacle) == BodyKind::Dynamic || !is_obstacle(state, body, obstacle) {
        return None;
    }
    let (before, after) = (
        store.placed_at(body, &store.start(body))?,
        store.placed(body)?,
    );
    let parts = before.centers().zip(after.centers()).zip(0..);
    let intrusions = parts.filter_map(|(((from, _), (to, thickness)), part)| {
        part_intrusion(
            state,
            [body, obstacle],
            part,
            [from, to],
            CORE_SHARE * thickness,
        )
    });
    intrusions.reduce(Intrusion::or_earlier)
}

fn part_intrusion(
    state: &State,
    [body, obstacle]: [u32; 2],
    part: u32,
    [from, to]: [DVec3; 2],
    radius: f64,
) -> Option<Intrusion> {
    let store = &state.bodies;
    let (then, now) = (
        store.placed_at(obstacle, &store.start(obstacle))?,
        store.placed(obstacle)?,
    );
    // The path as the obstacle saw it.
    let from = now.pose.point(then.pose.local_point(from));
    let sweep = Sweep {
        direction: (to - from).try_normalize()?,
        limit: from.distance(to),
        clearance: 0.0,
    };
    let core = Placed {
        shape: &Shape::sphere(radius as f32),
        pose: Pose::at(from),
    };
    let is_entry = |found: &Found| {
        // A ball that touches already counts while its centre is outside, and on its way in.
        let is_sinking =
            (from - found.point).dot(found.normal) > 0.0 && sweep.direction.dot(found.normal) < 0.0;
        (found.distance > 0.0 || is_sinking)
            && parts_meet(state, [obstacle, body], [found.piece, part])
    };
    let found = now.cast_shape(state.settings.simd, &core, sweep, &is_entry)?;
    let depth = (found.point - to).dot(found.normal);
    Some(Intrusion {
        rank: (
            store.kind(obstacle) != BodyKind::Static,
            found.distance / sweep.limit,
        ),
        obstacle,
        normal: found.normal,
        way_out: found.normal * (depth + 2.0 * radius),
    })
}
