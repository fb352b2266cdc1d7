//! Brings manifolds up to date: tests in lanes which pairs have moved, sorts those by kind, and
//! collides them in lanes.

use cairn_collision::contact::{PairKind, Pairing, Primitive};
use cairn_math::{LANES, Part, Real, Simd, SimdLevel, Vector, Wide, dispatch, each_part, set_bits};

use super::{Anchor, Encounter, Finding, Link, Pairs, Placement, StoredManifold};
use crate::body::{Bodies, Kinematics, Motion};
use crate::parallel::{Executor, share};
use crate::tuning::{contact_margin, recycle_distance};

const PAIRS_PER_BATCH: usize = 512;

/// Updates every pair's manifold and [`Finding`].
pub(crate) fn update_manifolds(
    pairs: &mut Pairs,
    bodies: &Bodies,
    dt: f32,
    simd: SimdLevel,
    executor: &dyn Executor,
) {
    let batches = (pairs.links.chunks_mut(PAIRS_PER_BATCH))
        .zip(pairs.anchors.chunks_mut(PAIRS_PER_BATCH))
        .zip(pairs.manifolds.chunks_mut(PAIRS_PER_BATCH));
    share(executor, batches, 2, |((links, anchors), manifolds)| {
        let mut batch = Batch {
            bodies,
            dt,
            links,
            anchors,
            manifolds,
        };
        let mut expired = [const { Queue::EMPTY }; PairKind::ALL.len()];
        dispatch!(simd, simd => batch.find_expired(simd, &mut expired));
        for (kind, queue) in PairKind::ALL.into_iter().zip(&expired) {
            for block in queue.pairs[..queue.len].chunks(LANES) {
                dispatch!(simd, simd => batch.collide(simd, kind, block));
            }
        }
    });
}

struct Queue {
    pairs: [u16; PAIRS_PER_BATCH],
    len: usize,
}

impl Queue {
    const EMPTY: Self = Self {
        pairs: [0; PAIRS_PER_BATCH],
        len: 0,
    };
}

struct Batch<'a> {
    bodies: &'a Bodies,
    dt: f32,
    links: &'a mut [Link],
    anchors: &'a mut [Anchor],
    manifolds: &'a mut [StoredManifold],
}

/// How the second body is about to move on the first, in world axes.
#[inline(always)]
fn coming_motion<T: Real>([a, b]: &[Kinematics<T>; 2], dt: f32) -> (Vector<T>, Vector<T>) {
    let linear = b.linear - a.linear - a.angular.cross(b.position - a.position);
    (linear.scaled(dt), (b.angular - a.angular).scaled(dt))
}

impl Batch<'_> {
    /// The two bodies of each lane's pair. Lanes past the last pair repeat it.
    #[inline(always)]
    fn ends(
        &self,
        count: usize,
        pair: impl Fn(usize) -> usize,
    ) -> ([usize; LANES], [[usize; LANES]; 2]) {
        let (mut pairs, mut ends) = ([0; LANES], [[0; LANES]; 2]);
        for lane in 0..LANES {
            pairs[lane] = pair(lane.min(count - 1));
            let [a, b] = self.links[pairs[lane]].bodies;
            (ends[0][lane], ends[1][lane]) = (a as usize, b as usize);
        }
        (pairs, ends)
    }

    #[inline(always)]
    fn motions<S: Simd>(
        &self,
        part: Part<S>,
        ends: &[[usize; LANES]; 2],
    ) -> [Kinematics<Wide<S>>; 2] {
        let motions = self.bodies.motions.as_slice();
        [
            Motion::gather(part, |lane| motions[ends[0][lane]]),
            Motion::gather(part, |lane| motions[ends[1][lane]]),
        ]
    }

    #[inline(always)]
    fn find_expired<S: Simd>(&self, simd: S, expired: &mut [Queue; PairKind::ALL.len()]) {
        for first in (0..self.links.len()).step_by(LANES) {
            let count = LANES.min(self.links.len() - first);
            let (pairs, ends) = self.ends(count, |lane| first + lane);
            let mut lanes = 0;
            for part in each_part(simd, count) {
                let motions = self.motions(part, &ends);
                let then = Anchor::gather(part, |lane| self.anchors[pairs[lane]]);
                let (shift, turn) =
                    Placement::between(&motions[0], &motions[1]).since(then.placement);
                let (travel, spin) = coming_motion(&motions, self.dt);
                let swing = (turn.length() + spin.length()) * motions[1].swing_radius;
                let is_near = (shift.length() + travel.length() + swing).less(then.slack);
                lanes |= part.block_bits(!is_near | then.has_turned(motions[0].rotation));
            }
            for lane in set_bits(lanes & ((1 << count) - 1)) {
                let queue = &mut expired[self.links[first + lane].kind as usize];
                queue.pairs[queue.len] = (first + lane) as u16;
                queue.len += 1;
            }
        }
    }

    #[inline(always)]
    fn collide<S: Simd>(&mut self, simd: S, kind: PairKind, block: &[u16]) {
        let (pairs, ends) = self.ends(block.len(), |lane| usize::from(block[lane]));
        let builds = self.bodies.builds.as_slice();
        for part in each_part(simd, block.len()) {
            let motions = self.motions(part, &ends);
            let placement = Placement::between(&motions[0], &motions[1]);
            let (travel, spin) = coming_motion(&motions, self.dt);
            let surface = |end: usize, lane: usize| {
                let build = &builds[ends[end][lane]];
                [build.shape, build.material]
            };
            let [first, first_material] = part.gather_record(|lane| surface(0, lane));
            let [second, second_material] = part.gather_record(|lane| surface(1, lane));
            let (first, second) = (Primitive::from_array(first), Primitive::from_array(second));
            let thickness = first.thickness().lesser(second.thickness());
            let margin = contact_margin(thickness);
            let swing = spin.length().lesser(part.splat(1.0)) * motions[1].swing_radius;
            let manifold = kind.collide(&Pairing {
                first,
                second,
                position: placement.position,
                rotation: placement.rotation,
                travel: motions[0].rotation.unrotate(travel),
                margin: margin + swing,
            });

            let old = StoredManifold::gather(part, |lane| self.manifolds[pairs[lane]]);
            let mut patch = old.succeeded_by(&manifold, margin);
            patch.friction = (first_material[0] * second_material[0]).sqrt();
            patch.restitution = first_material[1].greater(second_material[1]);
            part.scatter(patch.fields(), |lane, quads| {
                if lane < block.len() {
                    self.manifolds[pairs[lane]] = StoredManifold(quads);
                }
            });

            let [a, b, c, d] = manifold.points;
            let touching = a.is_present() | b.is_present() | c.is_present() | d.is_present();
            // A point left in place under a round shape would resist its rolling.
            let reuse = match kind {
                PairKind::Cuboids => recycle_distance(thickness),
                _ => part.splat(0.0),
            };
            let slack = Wide::select(touching, reuse, reuse.greater(manifold.gap - margin * 0.5));
            let touching = part.block_bits(touching);
            let bearing = motions[0].rotation;
            part.scatter(
                Encounter {
                    placement,
                    bearing,
                    slack,
                }
                .fields(),
                |lane, quads| {
                    if lane < block.len() {
                        self.anchors[pairs[lane]] = Anchor(quads);
                        self.note_finding(pairs[lane], touching >> lane & 1 == 1);
                    }
                },
            );
        }
    }

    #[inline(always)]
    fn note_finding(&mut self, pair: usize, touching: bool) {
        let link = &mut self.links[pair];
        let [a, b] = link.bodies;
        link.finding = if touching {
            Finding::Touching
        } else if self.bodies.aabb(a).meets(self.bodies.aabb(b)) {
            Finding::Near
        } else {
            Finding::Parted
        };
    }
}
