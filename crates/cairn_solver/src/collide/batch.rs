//! One thread's run of pairs: tests in lanes which have moved, sorts those by kind, and collides
//! them in lanes, or else one by one.

mod lines;
mod planar;

use cairn_collision::contact::planar::Polygons;
use cairn_collision::contact::{Manifold, PairKind, Polytope, Polytopes, cuboid_separation};
use cairn_collision::general::is_graze;
use cairn_math::{
    LANES, Part, Real, Simd, SimdLevel, Space, Vector, Wide, dispatch, dispatch_in, each_part,
    each_part_in, set_bits,
};

use self::lines::Lines;
use super::meeting::{Meeting, gather_motions, mix};
use super::single::{Single, prefetch};
use crate::id::WORLD;
use crate::picks::pick;
use crate::state::body::{Activity, Bodies};
use crate::state::contact::{ContactCache, Finding, Link, Points, Route, StoredManifold, Surface};

pub(super) const PAIRS_PER_BATCH: usize = 512;

#[derive(Debug)]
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

    #[inline(always)]
    fn push(&mut self, pair: u16) {
        self.pairs[self.len] = pair;
        self.len += 1;
    }
}

/// The pairs that are to be collided, by route: those that touched, and those that were apart.
type Queues = [[Queue; 2]; Route::COUNT];

/// The two bodies of each pair, block by block.
type Ends = [[[u32; LANES]; 2]; PAIRS_PER_BATCH / LANES];

/// Room for one thread to work in.
#[derive(Debug)]
pub(super) struct Scratch {
    queues: Queues,
    ends: Ends,
    polytopes: Polytopes,
    polygons: Polygons,
    lines: Lines,
}

impl Default for Scratch {
    fn default() -> Self {
        Self {
            queues: [const { [Queue::EMPTY; 2] }; _],
            ends: [[[WORLD; LANES]; 2]; _],
            polytopes: Polytopes::default(),
            polygons: Polygons::default(),
            lines: Lines::EMPTY,
        }
    }
}

impl Scratch {
    /// The pairs of many pieces that the last batch left to be collided.
    pub fn heads(&self) -> &[u16] {
        self.queues[Route::Pieces.index()][0].as_slice()
    }

    /// Those that it found near one segment of a polyline, each with that segment.
    pub fn segments(&self) -> impl Iterator<Item = (u16, u32)> {
        self.lines.iter()
    }
}

pub(super) struct Batch<'a> {
    pub bodies: &'a Bodies,
    pub dt: f32,
    pub simd: SimdLevel,
    pub links: &'a mut [Link],
    pub caches: &'a mut [ContactCache],
    pub manifolds: &'a mut [StoredManifold],
    /// Empty if no pair has a datum.
    pub surfaces: &'a [Surface],
}

/// A bit for each lane whose pair must be collided alone, or followed as it turns.
#[derive(Default)]
struct Doubts {
    unsure: u32,
    spinning: u32,
}

impl<'a> Batch<'a> {
    /// Updates all pairs but the [heads](Scratch::heads) that it leaves.
    pub fn update(&mut self, scratch: &mut Scratch) {
        let Scratch {
            queues,
            ends,
            polytopes,
            polygons,
            lines,
        } = scratch;
        queues
            .as_flattened_mut()
            .iter_mut()
            .for_each(|queue| queue.len = 0);
        dispatch_in!(self.simd, self.bodies.space, simd, SPACE => self.find_expired(SPACE, simd, ends, queues));
        self.update_planar(queues, polygons);
        let [near, apart] = &mut queues[Route::Lanes(PairKind::Cuboids).index()];
        for block in apart.as_slice().chunks(LANES) {
            let lanes = dispatch!(self.simd, simd => self.keep_cuboids_apart(simd, block));
            set_bits(lanes).for_each(|lane| near.push(block[lane]));
        }
        for kind in PairKind::ALL {
            for block in queues[Route::Lanes(kind).index()][0]
                .as_slice()
                .chunks(LANES)
            {
                let doubts = dispatch!(self.simd, simd => self.collide(simd, kind, block));
                self.settle(block, doubts);
            }
        }
        let [near, apart] = &mut queues[Route::Polytopes.index()];
        for block in apart.as_slice().chunks(LANES) {
            let lanes =
                dispatch!(self.simd, simd => self.keep_polytopes_apart(simd, polytopes, block));
            set_bits(lanes).for_each(|lane| near.push(block[lane]));
        }
        for block in near.as_slice().chunks(LANES) {
            let doubts =
                dispatch!(self.simd, simd => self.collide_polytopes(simd, polytopes, block));
            self.settle(block, doubts);
        }
        for block in queues[Route::Convex.index()][0].as_slice().chunks(LANES) {
            prefetch(self.simd, self.bodies, (self.links, self.manifolds), block);
            block.iter().for_each(|&pair| self.collide_alone(pair));
        }
        self.update_lines(&mut queues[Route::Pieces.index()][0], lines, polygons);
    }

    fn settle(&mut self, block: &[u16], doubts: Doubts) {
        let present = (1 << block.len()) - 1;
        set_bits(doubts.unsure & present).for_each(|lane| self.collide_alone(block[lane]));
        set_bits(doubts.spinning & present).for_each(|lane| self.follow_spin(block[lane]));
    }

    /// The two bodies of each lane's pair. Lanes past the last pair repeat it.
    #[inline(always)]
    fn ends(
        &self,
        count: usize,
        pair: impl Fn(usize) -> usize,
    ) -> ([usize; LANES], [[u32; LANES]; 2]) {
        let (mut pairs, mut ends) = ([0; LANES], [[0; LANES]; 2]);
        for lane in 0..LANES {
            pairs[lane] = pair(lane.min(count - 1));
            let [a, b] = self.links[pairs[lane]].bodies;
            (ends[0][lane], ends[1][lane]) = (a, b);
        }
        (pairs, ends)
    }

    #[inline(always)]
    fn polytopes(&self, ends: &[[u32; LANES]; 2]) -> [[Polytope<'a>; 2]; LANES] {
        core::array::from_fn(|lane| {
            [
                self.bodies.polytope(ends[0][lane] as usize),
                self.bodies.polytope(ends[1][lane] as usize),
            ]
        })
    }

    #[inline(always)]
    fn find_expired<S: Simd>(
        &self,
        space: Space,
        simd: S,
        all_ends: &mut Ends,
        queues: &mut Queues,
    ) {
        // All first: a register cannot be loaded at once from what has just been stored lane by lane.
        for (ends, links) in all_ends.iter_mut().zip(self.links.chunks(LANES)) {
            *ends = [[WORLD; LANES]; 2];
            for (lane, link) in links.iter().enumerate() {
                [ends[0][lane], ends[1][lane]] = link.bodies;
            }
        }
        let (blocks, rest) = self.caches.as_chunks();
        let mut last = [ContactCache::EXPIRED; LANES];
        last[..rest.len()].copy_from_slice(rest);
        for (first, ends) in (0..self.links.len()).step_by(LANES).zip(&*all_ends) {
            let count = LANES.min(self.links.len() - first);
            let caches = blocks.get(first / LANES).unwrap_or(&last);
            let mut lanes = 0;
            for part in each_part_in(space, simd, count) {
                part.prefetch_next(caches, size_of_val(caches)..2 * size_of_val(caches));
                let mut motions = gather_motions(self.bodies, part, ends);
                if !self.surfaces.is_empty() {
                    motions[0].position += Surface::gather_datum(part, |lane| {
                        self.surfaces[first + lane.min(count - 1)]
                    });
                }
                let then = ContactCache::gather(part, |lane| caches[lane]);
                let radii = pick(part, &self.bodies.swing_radii, &ends[1]);
                let swing_radius = part.gather_float(|lane| radii[lane]);
                lanes |= part.block_bits(!then.holds(space, &motions, swing_radius, self.dt));
            }
            for lane in set_bits(lanes & ((1 << count) - 1)) {
                let link = &self.links[first + lane];
                let is_apart = link.route.has_quick_test() & !link.is_touching();
                queues[link.route.index()][usize::from(is_apart)].push((first + lane) as u16);
            }
        }
    }

    /// Returns a bit for each lane whose cuboids are within reach, and deals with the others.
    #[inline(always)]
    fn keep_cuboids_apart<S: Simd>(&mut self, simd: S, block: &[u16]) -> u32 {
        let (pairs, ends) = self.ends(block.len(), |lane| usize::from(block[lane]));
        let mut near = 0;
        for part in each_part(simd, block.len()) {
            let meeting = Meeting::gather(self.bodies, part, &ends, self.dt);
            let separation = cuboid_separation(&meeting.pairing);
            near |= self.keep_apart(part, &pairs, &meeting, separation);
        }
        near & ((1 << block.len()) - 1)
    }

    /// The same for polytopes.
    #[inline(always)]
    fn keep_polytopes_apart<S: Simd>(
        &mut self,
        simd: S,
        polytopes: &mut Polytopes,
        block: &[u16],
    ) -> u32 {
        let (pairs, ends) = self.ends(block.len(), |lane| usize::from(block[lane]));
        let (shapes, mut near) = (self.polytopes(&ends), 0);
        for part in each_part(simd, block.len()) {
            polytopes.load(part, &shapes);
            let meeting = Meeting::gather(self.bodies, part, &ends, self.dt);
            let then = ContactCache::gather(part, |lane| self.caches[pairs[lane]]);
            let hints = meeting.hints(
                then.normal_or(Vector::uniform(part.splat(0.0))),
                meeting.margin,
            );
            let separation = polytopes.separation(simd, part, &meeting.pairing, &hints);
            near |= self.keep_apart(part, &pairs, &meeting, separation);
        }
        near & ((1 << block.len()) - 1)
    }

    #[inline(always)]
    fn keep_apart<S: Simd>(
        &mut self,
        part: Part<S>,
        pairs: &[usize; LANES],
        meeting: &Meeting<Wide<S>>,
        (normal, gap): (Vector<Wide<S>>, Wide<S>),
    ) -> u32 {
        let (near, zero) = (
            part.block_bits(gap.less(meeting.pairing.reach(normal))),
            part.splat(0.0),
        );
        let encounter = meeting.encounter(zero, zero.above(0.0), normal, gap);
        part.scatter(encounter.fields(), |lane, quads| {
            self.caches[pairs[lane]] = ContactCache(quads);
        });
        for lane in set_bits(part.block_bits(zero.below(1.0)) & !near) {
            self.links[pairs[lane]].note(self.bodies, None);
        }
        self.part_remote(part, pairs, meeting, !near);
        near
    }

    /// Ends the pairs among these `lanes` that can wait as candidates.
    #[inline(always)]
    fn part_remote<S: Simd>(
        &mut self,
        part: Part<S>,
        pairs: &[usize; LANES],
        meeting: &Meeting<Wide<S>>,
        lanes: u32,
    ) {
        for lane in
            set_bits(part.block_bits(meeting.is_remote(self.dt) & !meeting.is_anchored()) & lanes)
        {
            let link = &mut self.links[pairs[lane]];
            let is_awake = |&body: &u32| matches!(self.bodies.activity(body), Activity::Awake(_));
            if link.bodies.iter().all(is_awake) {
                link.finding = Finding::Parted;
            }
        }
    }

    #[inline(always)]
    fn collide<S: Simd>(&mut self, simd: S, kind: PairKind, block: &[u16]) -> Doubts {
        let (pairs, ends) = self.ends(block.len(), |lane| usize::from(block[lane]));
        let mut doubts = Doubts::default();
        for part in each_part(simd, block.len()) {
            StoredManifold::prefetch(part, self.manifolds, |lane| pairs[lane]);
            let meeting = Meeting::gather(self.bodies, part, &ends, self.dt);
            let manifold = kind.collide(&meeting.pairing);
            let (travel, Manifold { normal, gap, .. }) = (meeting.pairing.travel, manifold);
            doubts.unsure |=
                part.block_bits(is_graze(travel, normal, gap, meeting.margin, meeting.swing));
            // A point left in place under a round shape would resist its rolling.
            let slack = match kind {
                PairKind::Cuboids => meeting.slack(),
                _ => part.splat(0.0),
            };
            self.keep(
                part,
                &pairs,
                &meeting,
                (&manifold, slack),
                kind.has_one_point(),
                &mut doubts,
            );
        }
        doubts
    }

    #[inline(always)]
    fn collide_polytopes<S: Simd>(
        &mut self,
        simd: S,
        polytopes: &mut Polytopes,
        block: &[u16],
    ) -> Doubts {
        let (pairs, ends) = self.ends(block.len(), |lane| usize::from(block[lane]));
        let (shapes, mut doubts) = (self.polytopes(&ends), Doubts::default());
        for part in each_part(simd, block.len()) {
            StoredManifold::prefetch(part, self.manifolds, |lane| pairs[lane]);
            polytopes.load(part, &shapes);
            let meeting = Meeting::gather(self.bodies, part, &ends, self.dt);
            let then = ContactCache::gather(part, |lane| self.caches[pairs[lane]]);
            let old = StoredManifold::gather(part, |lane| self.manifolds[pairs[lane]]);
            let hints = meeting.hints(then.normal_or(old.normal), old.separations[0]);
            let (manifold, is_unsure) =
                polytopes.collide(simd, part, &shapes, &meeting.pairing, &hints);
            doubts.unsure |= part.block_bits(is_unsure);
            // On fixed ground the iterative solver keeps a round shape's lever arm, which stays upright.
            let [first, second] = polytopes.are_faceted(part);
            let slack = meeting
                .slack()
                .or_zero(first & (second | meeting.is_anchored()));
            self.keep(
                part,
                &pairs,
                &meeting,
                (&manifold, slack),
                false,
                &mut doubts,
            );
        }
        doubts
    }

    /// Stores a manifold that lasts for `slack`, in the lanes that are not unsure.
    #[inline(always)]
    fn keep<S: Simd>(
        &mut self,
        part: Part<S>,
        pairs: &[usize; LANES],
        meeting: &Meeting<Wide<S>>,
        (manifold, slack): (&Manifold<Wide<S>>, Wide<S>),
        has_one_point: bool,
        doubts: &mut Doubts,
    ) {
        let old = StoredManifold::gather(part, |lane| self.manifolds[pairs[lane]]);
        let mut patch = match has_one_point {
            true => old.succeeded_by_point(manifold),
            false => old.succeeded_by(part.space(), manifold, meeting.margin),
        };
        (patch.friction, patch.restitution) = mix(&meeting.properties);
        let has = |lanes: u32, lane: usize| lanes >> lane & 1 == 1;
        part.scatter(
            patch.fields(),
            #[inline(always)]
            |lane, quads| {
                if !has(doubts.unsure, lane) {
                    self.manifolds[pairs[lane]].set(part.space(), quads);
                }
            },
        );

        let ([a, b, c, d], [w, x, y, z]) = (manifold.points, patch.forces);
        let touching = a.is_present() | b.is_present() | c.is_present() | d.is_present();
        let spins_fast =
            meeting.may_spin_past(part.space(), manifold, self.dt) & !(w + x + y + z).above(0.0);
        doubts.spinning |= part.block_bits(spins_fast) & !doubts.unsure;

        let encounter = meeting.encounter(slack, touching, manifold.normal, manifold.gap);
        let touching = part.block_bits(touching);
        let has_second = part.block_bits(b.is_present());
        let has_later = part.block_bits(c.is_present() | d.is_present());
        part.scatter(
            encounter.fields(),
            #[inline(always)]
            |lane, quads| {
                let points = Points::new(has(has_second, lane), has(has_later, lane));
                self.caches[pairs[lane]] = ContactCache(quads);
                self.links[pairs[lane]].note(self.bodies, has(touching, lane).then_some(points));
            },
        );
        self.part_remote(part, pairs, meeting, !touching);
    }

    fn single(&self, pair: usize) -> Option<Single<'a>> {
        let datum = (self.surfaces.get(pair)).map_or(Vector::ZERO, |own| own.datum);
        Single::new(self.bodies, self.links[pair].bodies, datum, self.dt)
    }

    /// Drops a new manifold that bears no load, if its bodies will turn past each other.
    fn follow_spin(&mut self, pair: u16) {
        let pair = usize::from(pair);
        let patch = self.manifolds[pair].unpack();
        if let Some(single) = self.single(pair)
            && single.spins_past(patch.normal, self.simd)
        {
            self.manifolds[pair] = StoredManifold::apart(patch.normal);
            self.caches[pair] = single.cache(false, Vector::ZERO, 0.0);
            self.links[pair].note(self.bodies, None);
        }
    }

    fn collide_alone(&mut self, pair: u16) {
        let pair = usize::from(pair);
        if let Some(single) = self.single(pair) {
            let touching;
            (self.caches[pair], touching) = single.collide(&mut self.manifolds[pair], self.simd);
            self.links[pair].note(self.bodies, touching.then(|| self.manifolds[pair].points()));
        }
    }
}
