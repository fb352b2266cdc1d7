//! A ring against any solid: the places where its core is nearest to that solid.
//!
//! Samples of the core that might be near slide downhill by Newton's method. Any point of the core
//! makes a true contact, so all but the best slide only a little way. A ring that lies along a
//! valley then keeps points all round it.

use cairn_math::glam::{DVec2, DVec4};
use smallvec::SmallVec;

use super::{Placed, Touches};
use crate::shape::{Pose, Ring};

const MAX_SEEDS: usize = 8;
const MAX_STEPS: usize = 16;

/// Halvings of a step that went uphill.
const MAX_RETREATS: usize = 6;

/// A sample that is within this share of the spacing as low as a hollow is tried even if it is near.
/// It may be in a second hollow, into which the ring would sink unseen and then be thrown out.
const AS_LOW: f64 = 0.15;

/// A slope under this is the bottom.
const LEVEL: f64 = 1e-5;

/// A point of the core in the ring's axes, and its way out of the other solid.
#[derive(Clone, Copy)]
struct Probe {
    point: DVec4,
    distance: f64,
    outward: DVec4,
}

struct Search<'a> {
    ring: &'a Ring,
    /// In the ring's axes.
    other: Placed<'a>,
}

impl Search<'_> {
    fn probe(&self, point: DVec4) -> Probe {
        let (distance, outward) = self.other.distance(point);
        Probe {
            point,
            distance,
            outward,
        }
    }

    fn step(&self, from: &Probe, by: DVec4) -> Probe {
        self.probe(self.ring.core.nearest(from.point + by))
    }

    /// Goes downhill, no more than `leash` in all.
    fn descend(&self, mut at: Probe, mut leash: f64) -> Probe {
        let (core, nudge) = (self.ring.core, 1e-3 * self.ring.tube);
        for _ in 0..MAX_STEPS {
            let tangents = core.tangents(at.point);
            let along = |vector: DVec4| DVec2::from(tangents.map(|tangent| tangent.dot(vector)));
            let slope = along(at.outward);
            if slope.length() < LEVEL || leash < nudge {
                break;
            }
            let [first, second] = tangents.map(|tangent| {
                let near = self.step(&at, tangent * nudge);
                let gradient = core
                    .tangents(near.point)
                    .map(|axis| axis * axis.dot(near.outward));
                (along(gradient[0] + gradient[1]) - slope) / nudge
            });
            let (a, b, c) = (first.x, 0.5 * (first.y + second.x), second.y);
            // Added curvature keeps the step downhill and within reach, on a saddle too.
            let least = 0.5 * (a + c - ((a - c) * (a - c) + 4.0 * b * b).sqrt());
            let added = (slope.length() / leash.min(self.ring.spacing) - least).max(0.0);
            let (a, c) = (a + added, c + added);
            let step =
                DVec2::new(b * slope.y - c * slope.x, b * slope.x - a * slope.y) / (a * c - b * b);
            let step = tangents[0] * step.x + tangents[1] * step.y;
            let mut tries =
                (0..MAX_RETREATS).map(|halvings| self.step(&at, step / f64::from(1 << halvings)));
            let Some(next) = tries.find(|next| next.distance < at.distance) else {
                break;
            };
            leash -= next.point.distance(at.point);
            at = next;
        }
        at
    }
}

/// Adds the places between `other` and a ring at `pose`, and returns the clearance.
pub(super) fn add(touches: &mut Touches, other: Placed, ring: &Ring, pose: &Pose) -> f64 {
    let relative = Pose {
        axes: pose.axes.transpose() * other.pose.axes,
        origin: pose.local_point(other.pose.origin),
    };
    let search = Search {
        ring,
        other: Placed {
            pose: &relative,
            ..other
        },
    };
    let (mut seeds, mut clearance) = (SmallVec::<[(bool, Probe); 32]>::new(), f64::INFINITY);
    for &sample in ring.samples.iter() {
        let slack = ring.tube + ring.spacing;
        let mut bound = sample.distance(relative.origin) - other.solid.radius - slack;
        if bound <= touches.margin {
            let probe = search.probe(sample);
            bound = probe.distance - slack;
            if bound <= touches.margin {
                seeds.push((false, probe));
            }
        }
        clearance = clearance.min(bound);
    }
    for round in 0..MAX_SEEDS {
        // Those near a tried one go last, so that the points reach all round the ring.
        let Some(&(_, seed)) = seeds
            .iter()
            .min_by(|a, b| a.0.cmp(&b.0).then(a.1.distance.total_cmp(&b.1.distance)))
        else {
            break;
        };
        let leash = if round == 0 {
            f64::INFINITY
        } else {
            1.5 * ring.spacing
        };
        let found = search.descend(seed, leash);
        seeds.retain(|(is_near, other)| {
            let [first, second] = [seed, found].map(|tried| other.point.distance(tried.point));
            let room = first.min(second) / ring.spacing;
            *is_near |= room <= 2.1;
            room > 2.1 || room > 1.1 && other.distance - found.distance < AS_LOW * ring.spacing
        });
        let point = pose.point(found.point - found.outward * found.distance);
        touches.add(point, pose.axes * found.outward, found.distance - ring.tube);
    }
    clearance
}
