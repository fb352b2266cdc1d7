//! Keeps the centre of each part of a body out of all that is not dynamic.
//!
//! A contact pushes a body out on the side that its centre is on. So whatever presses it in, a heavy
//! load or its own spin, it comes back as long as its centre stays outside. Past a mesh's triangles
//! it would be lost.

use cairn_collision::query::{Found, Sweep};
use cairn_collision::{Placed, Pose, Shape};
use cairn_math::glam::DVec3;

use super::World;
use crate::BodyKind;
use crate::precision::{narrow, wide};

/// The radius of the ball that is kept out, as a share of its part's thickness. It is set back by as
/// much again, so that the next step finds it clear.
const CORE: f64 = 0.1;

/// Walls that one correction may meet: three make a corner.
const MOST_WALLS: usize = 3;

/// Where a part's centre went into something.
pub(super) struct Breach {
    /// Kinematic bodies give way to static ones. Then the first met counts.
    rank: (bool, f64),
    obstacle: u32,
    normal: DVec3,
    /// The shift that takes the centre out again.
    way_out: DVec3,
}

impl Breach {
    fn or_earlier(self, other: Self) -> Self {
        if (other.rank, other.obstacle) < (self.rank, self.obstacle) {
            other
        } else {
            self
        }
    }
}

impl World {
    /// Moves a body out sideways, so that unlike a body that is put back it loses no time.
    pub(super) fn contain(&mut self, body: u32, dt: f32) {
        for _ in 0..MOST_WALLS {
            let Some(breach) = self.first_core_breach(body) else {
                return;
            };
            let wall = self.bodies.kinematics(breach.obstacle);
            let locks = self.bodies.dynamics(body).locked_translation;
            let free = |vector| narrow(DVec3::select(locks, DVec3::ZERO, vector));
            self.bodies.motions[body as usize].edit(|motion| {
                motion.position += free(breach.way_out);
                let rising =
                    wide(motion.linear - wall.velocity_at(motion.position)).dot(breach.normal);
                motion.linear -= free(breach.normal * rising.min(0.0));
            });
            self.follow_with_bounds(body, dt);
        }
    }

    fn first_core_breach(&self, body: u32) -> Option<Breach> {
        let breaches = self
            .near_path(body)
            .into_iter()
            .filter_map(|other| self.core_breach([body, other]));
        breaches.reduce(Breach::or_earlier)
    }

    /// The first time that a centre of a body went into an obstacle that is not dynamic.
    pub(super) fn core_breach(&self, [body, obstacle]: [u32; 2]) -> Option<Breach> {
        let store = &self.bodies;
        if store.kind(obstacle) == BodyKind::Dynamic || !self.is_obstacle(body, obstacle) {
            return None;
        }
        let (before, after) = (
            store.placed_at(body, &store.start(body))?,
            store.placed(body)?,
        );
        let parts = before.centers().zip(after.centers()).zip(0..);
        let breaches = parts.filter_map(|(((from, _), (to, thickness)), part)| {
            self.part_breach([body, obstacle], part, [from, to], CORE * thickness)
        });
        breaches.reduce(Breach::or_earlier)
    }

    fn part_breach(
        &self,
        [body, obstacle]: [u32; 2],
        part: u32,
        [from, to]: [DVec3; 2],
        radius: f64,
    ) -> Option<Breach> {
        let store = &self.bodies;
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
            let is_sinking = (from - found.point).dot(found.normal) > 0.0
                && sweep.direction.dot(found.normal) < 0.0;
            (found.distance > 0.0 || is_sinking)
                && self.parts_meet([obstacle, body], [found.piece, part])
        };
        let found = now.cast_shape(self.settings.simd, &core, sweep, &is_entry)?;
        let depth = (found.point - to).dot(found.normal);
        Some(Breach {
            rank: (
                store.kind(obstacle) != BodyKind::Static,
                found.distance / sweep.limit,
            ),
            obstacle,
            normal: found.normal,
            way_out: found.normal * (depth + 2.0 * radius),
        })
    }
}
