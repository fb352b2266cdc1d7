//! Keeps the centre of each part of a body out of all that is not dynamic.
//!
//! A contact pushes a body out on the side that its centre is on. So whatever presses it in, a heavy
//! load or its own spin, it comes back as long as its centre stays outside. Past a mesh's triangles
//! it would be lost.

use cairn_collision::bvh::{Aabb, Probe};
use cairn_collision::query::{Found, Sweep};
use cairn_collision::{Placed, Pose, Shape};
use cairn_math::Vector;
use cairn_math::glam::DVec3;

use super::World;
use crate::precision::{narrow, wide};
use crate::{BodyKind, QueryFilter};

/// The radius of the ball that is kept out, as a share of its part's thickness. It is set back by as
/// much again, so that the next step finds it clear.
const CORE: f64 = 0.1;

/// Walls that one correction may meet: three make a corner.
const MOST_WALLS: usize = 3;

/// Where a part's centre went into something.
struct Breach {
    /// Kinematic bodies give way to static ones. Then the first met counts.
    rank: (bool, f64),
    obstacle: u32,
    normal: DVec3,
    /// The shift that takes the centre out again.
    way_out: DVec3,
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
        let store = &self.bodies;
        let (start, end) = (store.start(body), store.kinematics(body));
        let (before, after) = (store.placed_at(body, &start)?, store.placed(body)?);
        let probe = Probe::Sweep {
            bounds: Aabb::around(start.position, Vector::uniform(store.radius(body))),
            direction: end.position - start.position,
        };
        let mut first: Option<Breach> = None;
        self.search(&probe, 1.0, &QueryFilter::default(), &mut |other, _| {
            if store.kind(other) != BodyKind::Dynamic && self.is_obstacle(body, other) {
                for (((from, _), (to, thickness)), part) in
                    before.centers().zip(after.centers()).zip(0..)
                {
                    let own = self.core_breach([body, other], part, [from, to], CORE * thickness);
                    let order = |breach: &Breach| (breach.rank, breach.obstacle);
                    if let Some(own) = own
                        && first
                            .as_ref()
                            .is_none_or(|first| order(&own) < order(first))
                    {
                        first = Some(own);
                    }
                }
            }
            1.0
        });
        first
    }

    fn core_breach(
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
            found.distance > 0.0 && self.parts_meet([obstacle, body], [found.piece, part])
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
