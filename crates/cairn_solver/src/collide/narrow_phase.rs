//! Brings manifolds up to date: tests in lanes which pairs have moved, sorts those by kind, and
//! collides them in lanes, or else one by one.

use std::sync::Mutex;

use cairn_collision::contact::{PairKind, Pairing, Primitive};
use cairn_collision::general::is_graze;
use cairn_math::{LANES, Part, Real, Simd, SimdLevel, Wide, dispatch, each_part, set_bits};

use super::pieces::{self, Desk};
use super::placement::coming_motion;
use super::seams::Seams;
use super::single::{Single, WHIRL_LOOK_AHEAD, whirls};
use super::{Anchor, Encounter, Link, Pairs, Placement, Route, StoredManifold};
use crate::body::{Bodies, Kinematics, Motion};
use crate::parallel::{Executor, lock, share};
use crate::tuning::{contact_margin, recycle_distance};

const PAIRS_PER_BATCH: usize = 512;

/// What every part of the narrow phase reads.
#[derive(Clone, Copy)]
pub(super) struct Stage<'a> {
    pub bodies: &'a Bodies,
    pub dt: f32,
    pub simd: SimdLevel,
}

/// Room to work in. Nothing in it outlasts a step.
#[derive(Clone, Debug, Default)]
pub(crate) struct NarrowPhase {
    heads: Vec<u32>,
    desks: Vec<Desk>,
    seams: Seams,
}

impl NarrowPhase {
    /// Updates every pair's manifold and finding.
    pub fn update(
        &mut self,
        pairs: &mut Pairs,
        bodies: &Bodies,
        dt: f32,
        simd: SimdLevel,
        executor: &dyn Executor,
    ) {
        self.heads.clear();
        let heads = Mutex::new(&mut self.heads);
        let batches = (pairs.links.chunks_mut(PAIRS_PER_BATCH))
            .zip(pairs.anchors.chunks_mut(PAIRS_PER_BATCH))
            .zip(pairs.manifolds.chunks_mut(PAIRS_PER_BATCH));
        share(
            executor,
            batches.enumerate(),
            2,
            |(index, ((links, anchors), manifolds))| {
                let mut batch = Batch {
                    bodies,
                    dt,
                    simd,
                    links,
                    anchors,
                    manifolds,
                };
                let mut expired = [const { Queue::EMPTY }; Route::COUNT];
                dispatch!(simd, simd => batch.find_expired(simd, &mut expired));
                let queue = |route: Route| expired[route.index()].as_slice();
                for kind in PairKind::ALL {
                    for block in queue(Route::Lanes(kind)).chunks(LANES) {
                        let grazing = dispatch!(simd, simd => batch.collide(simd, kind, block));
                        set_bits(grazing).for_each(|lane| batch.collide_alone(block[lane]));
                    }
                }
                for &pair in queue(Route::Convex) {
                    batch.collide_alone(pair);
                }
                if let own @ [_, ..] = queue(Route::Pieces) {
                    let first = (index * PAIRS_PER_BATCH) as u32;
                    lock(&heads).extend(own.iter().map(|&pair| first + u32::from(pair)));
                }
            },
        );
        self.heads.sort_unstable();
        let stage = Stage { bodies, dt, simd };
        pieces::update(&mut self.desks, &self.heads, pairs, stage, executor);
        self.seams.smooth(pairs, stage);
    }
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

    fn as_slice(&self) -> &[u16] {
        &self.pairs[..self.len]
    }
}

struct Batch<'a> {
    bodies: &'a Bodies,
    dt: f32,
    simd: SimdLevel,
    links: &'a mut [Link],
    anchors: &'a mut [Anchor],
    manifolds: &'a mut [StoredManifold],
}

/// The friction and restitution between two materials.
#[inline(always)]
pub(super) fn mix<T: Real>(first: [T; 4], second: [T; 4]) -> (T, T) {
    ((first[0] * second[0]).sqrt(), first[1].greater(second[1]))
}

/// How far two bodies may move on each other before their manifold is found anew. On ground that
/// does not give way it is less than the margin, so that no ledge is met unawares.
#[inline(always)]
pub(super) fn reuse_distance<T: Real>(thickness: T, both_dynamic: T::Mask) -> T {
    let distance = recycle_distance(thickness);
    T::select(
        both_dynamic,
        distance,
        distance.lesser(contact_margin(thickness)),
    )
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
    fn find_expired<S: Simd>(&self, simd: S, expired: &mut [Queue; Route::COUNT]) {
        for first in (0..self.links.len()).step_by(LANES) {
            let count = LANES.min(self.links.len() - first);
            let (pairs, ends) = self.ends(count, |lane| first + lane);
            let mut lanes = 0;
            for part in each_part(simd, count) {
                let motions = self.motions(part, &ends);
                let then = Anchor::gather(part, |lane| self.anchors[pairs[lane]]);
                lanes |= part.block_bits(!then.holds(&motions, self.dt));
            }
            for lane in set_bits(lanes & ((1 << count) - 1)) {
                let queue = &mut expired[self.links[first + lane].route.index()];
                queue.pairs[queue.len] = (first + lane) as u16;
                queue.len += 1;
            }
        }
    }

    /// Returns a bit for each lane whose pair grazes or whirls, and must be followed along its path.
    #[inline(always)]
    fn collide<S: Simd>(&mut self, simd: S, kind: PairKind, block: &[u16]) -> u32 {
        let mut grazing = 0;
        let (pairs, ends) = self.ends(block.len(), |lane| usize::from(block[lane]));
        let builds = self.bodies.builds.as_slice();
        for part in each_part(simd, block.len()) {
            let motions = self.motions(part, &ends);
            let placement = Placement::between(&motions[0], &motions[1]);
            let (travel, spin) = coming_motion(&motions, self.dt);
            let surface = |end: usize, lane: usize| {
                let build = &builds[ends[end][lane]];
                [build.shape, build.material, build.inverse_mass]
            };
            let [first, first_material, first_inverses] =
                part.gather_record(|lane| surface(0, lane));
            let [second, second_material, second_inverses] =
                part.gather_record(|lane| surface(1, lane));
            let (first, second) = (Primitive::from_array(first), Primitive::from_array(second));
            let thickness = first.thickness().lesser(second.thickness());
            let margin = contact_margin(thickness);
            let swing = spin.length().lesser(part.splat(1.0)) * motions[1].swing_radius;
            let travel = motions[0].rotation.unrotate(travel);
            let manifold = kind.collide(&Pairing {
                first,
                second,
                position: placement.position,
                rotation: placement.rotation,
                travel,
                margin: margin + swing,
            });
            grazing |= part.block_bits(is_graze(
                travel,
                manifold.normal,
                manifold.gap,
                margin,
                swing,
            ));

            let old = StoredManifold::gather(part, |lane| self.manifolds[pairs[lane]]);
            let mut patch = old.succeeded_by(&manifold, margin);
            (patch.friction, patch.restitution) = mix(first_material, second_material);
            part.scatter(patch.fields(), |lane, quads| {
                if lane < block.len() {
                    self.manifolds[pairs[lane]] = StoredManifold(quads);
                }
            });

            let [a, b, c, d] = manifold.points;
            let touching = a.is_present() | b.is_present() | c.is_present() | d.is_present();
            let is_curving =
                whirls(&motions[0], self.dt, margin) | whirls(&motions[1], self.dt, margin);
            grazing |= part.block_bits(
                is_curving
                    & manifold.gap.above(0.0)
                    & manifold
                        .gap
                        .less((swing - travel.dot(manifold.normal)) * WHIRL_LOOK_AHEAD)
                    & touching,
            );
            // A point left in place under a round shape would resist its rolling.
            let slack = match kind {
                PairKind::Cuboids => reuse_distance(
                    thickness,
                    first_inverses[3].above(0.0) & second_inverses[3].above(0.0),
                ),
                _ => part.splat(0.0),
            };
            let encounter = Encounter {
                placement,
                bearing: motions[0].rotation,
                slack,
            };
            let encounter = encounter.found(touching, manifold.normal, manifold.gap, margin);
            let touching = part.block_bits(touching);
            part.scatter(encounter.fields(), |lane, quads| {
                if lane < block.len() {
                    self.anchors[pairs[lane]] = Anchor(quads);
                    self.links[pairs[lane]].note(self.bodies, touching >> lane & 1 == 1);
                }
            });
        }
        grazing & ((1 << block.len()) - 1)
    }

    fn collide_alone(&mut self, pair: u16) {
        let pair = usize::from(pair);
        if let Some(single) = Single::new(self.bodies, self.links[pair].bodies, self.dt) {
            let touching;
            (self.anchors[pair], touching) = single.collide(&mut self.manifolds[pair], self.simd);
            self.links[pair].note(self.bodies, touching);
        }
    }
}
