//! One thread's run of pairs: tests in lanes which have moved, sorts those by kind, and collides
//! them in lanes, or else one by one.

use cairn_collision::contact::{PairKind, Pairing, Primitive, cuboid_separation};
use cairn_collision::general::is_graze;
use cairn_math::{LANES, Part, Real, Simd, SimdLevel, Vector, Wide, dispatch, each_part, set_bits};

use super::placement::coming_motion;
use super::single::{Single, WHIRL_LOOK_AHEAD, prefetch, whirls};
use super::{Anchor, Encounter, Link, Placement, Points, Route, StoredManifold};
use crate::body::{Bodies, Kinematics, Motion};
use crate::tuning::{contact_margin, recycle_distance};

pub(super) const PAIRS_PER_BATCH: usize = 512;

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

/// The pairs that are to be collided: by route, and then the cuboids that were apart.
type Queues = [Queue; Route::COUNT + 1];

const APART_CUBOIDS: usize = Route::COUNT;

pub(super) struct Batch<'a> {
    pub bodies: &'a Bodies,
    pub dt: f32,
    pub simd: SimdLevel,
    pub links: &'a mut [Link],
    pub anchors: &'a mut [Anchor],
    pub manifolds: &'a mut [StoredManifold],
}

/// One register of pairs, as they lie now.
struct Meeting<T> {
    pairing: Pairing<T>,
    motions: [Kinematics<T>; 2],
    materials: [[T; 4]; 2],
    inverse_masses: [T; 2],
    /// The parts of the pairing's margin: for the shapes' size, and for their turning.
    margin: T,
    swing: T,
}

/// A bit for each lane whose pair must be followed along its path.
#[derive(Default)]
struct Doubts {
    grazing: u32,
    whirling: u32,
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

impl<T: Real> Meeting<T> {
    /// If they are `touching`, the manifold lasts for `slack`.
    #[inline(always)]
    fn encounter(&self, slack: T, touching: T::Mask, normal: Vector<T>, gap: T) -> Encounter<T> {
        let Pairing {
            position, rotation, ..
        } = self.pairing;
        let encounter = Encounter {
            placement: Placement { position, rotation },
            bearing: self.motions[0].rotation,
            slack,
        };
        encounter.found(touching, normal, gap, self.margin)
    }
}

impl Batch<'_> {
    /// Updates all pairs but those of many pieces. Any of these that need it go to `defer`.
    pub fn update(&mut self, defer: impl FnOnce(&[u16])) {
        let mut queues = [const { Queue::EMPTY }; _];
        dispatch!(self.simd, simd => self.find_expired(simd, &mut queues));
        let [by_route @ .., apart] = &mut queues;
        for block in apart.as_slice().chunks(LANES) {
            let near = dispatch!(self.simd, simd => self.keep_apart(simd, block));
            let cuboids = &mut by_route[Route::Lanes(PairKind::Cuboids).index()];
            set_bits(near).for_each(|lane| cuboids.push(block[lane]));
        }
        let queue = |route: Route| queues[route.index()].as_slice();
        for kind in PairKind::ALL {
            for block in queue(Route::Lanes(kind)).chunks(LANES) {
                let doubts = dispatch!(self.simd, simd => self.collide(simd, kind, block));
                set_bits(doubts.grazing).for_each(|lane| self.collide_alone(block[lane]));
                set_bits(doubts.whirling).for_each(|lane| self.follow_whirl(block[lane]));
            }
        }
        for block in queue(Route::Convex).chunks(LANES) {
            prefetch(self.simd, self.bodies, (self.links, self.manifolds), block);
            block.iter().for_each(|&pair| self.collide_alone(pair));
        }
        if let heads @ [_, ..] = queue(Route::Pieces) {
            defer(heads);
        }
    }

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
    fn find_expired<S: Simd>(&self, simd: S, queues: &mut Queues) {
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
                let link = &self.links[first + lane];
                let is_apart =
                    (link.route == Route::Lanes(PairKind::Cuboids)) & !link.is_touching();
                let queue = if is_apart {
                    APART_CUBOIDS
                } else {
                    link.route.index()
                };
                queues[queue].push((first + lane) as u16);
            }
        }
    }

    #[inline(always)]
    fn meet<S: Simd>(&self, part: Part<S>, ends: &[[usize; LANES]; 2]) -> Meeting<Wide<S>> {
        let (motions, builds) = (self.motions(part, ends), self.bodies.builds.as_slice());
        let Placement { position, rotation } = Placement::between(&motions[0], &motions[1]);
        let (travel, spin) = coming_motion(&motions, self.dt);
        let surface = |end: usize, lane: usize| {
            let build = &builds[ends[end][lane]];
            [build.shape, build.material, build.inverse_mass]
        };
        let [first, first_material, first_inverses] = part.gather_record(|lane| surface(0, lane));
        let [second, second_material, second_inverses] =
            part.gather_record(|lane| surface(1, lane));
        let (first, second) = (Primitive::from_array(first), Primitive::from_array(second));
        let margin = contact_margin(first.thickness().lesser(second.thickness()));
        let swing = spin.length().lesser(part.splat(1.0)) * motions[1].swing_radius;
        Meeting {
            pairing: Pairing {
                first,
                second,
                position,
                rotation,
                travel: motions[0].rotation.unrotate(travel),
                margin: margin + swing,
            },
            motions,
            materials: [first_material, second_material],
            inverse_masses: [first_inverses[3], second_inverses[3]],
            margin,
            swing,
        }
    }

    /// Deals with cuboids that are still out of reach. Returns a bit for each lane that is not.
    #[inline(always)]
    fn keep_apart<S: Simd>(&mut self, simd: S, block: &[u16]) -> u32 {
        let (pairs, ends) = self.ends(block.len(), |lane| usize::from(block[lane]));
        let mut near = 0;
        for part in each_part(simd, block.len()) {
            let meeting = self.meet(part, &ends);
            let (normal, gap) = cuboid_separation(&meeting.pairing);
            let is_near = gap.less(meeting.pairing.reach(normal));
            near |= part.block_bits(is_near);
            let encounter = meeting.encounter(part.splat(0.0), is_near, normal, gap);
            part.scatter(encounter.fields(), |lane, quads| {
                self.anchors[pairs[lane]] = Anchor(quads);
            });
        }
        let present = (1 << block.len()) - 1;
        set_bits(!near & present).for_each(|lane| self.links[pairs[lane]].note(self.bodies, None));
        near & present
    }

    #[inline(always)]
    fn collide<S: Simd>(&mut self, simd: S, kind: PairKind, block: &[u16]) -> Doubts {
        let (mut doubts, present) = (Doubts::default(), (1 << block.len()) - 1);
        let (pairs, ends) = self.ends(block.len(), |lane| usize::from(block[lane]));
        for part in each_part(simd, block.len()) {
            part.prefetch_records(self.manifolds, |lane| pairs[lane]);
            let meeting = self.meet(part, &ends);
            let Meeting {
                pairing,
                motions,
                margin,
                swing,
                ..
            } = &meeting;
            let manifold = kind.collide(pairing);
            let (normal, gap) = (manifold.normal, manifold.gap);

            let old = StoredManifold::gather(part, |lane| self.manifolds[pairs[lane]]);
            let mut patch = match kind.has_one_point() {
                true => old.succeeded_by_point(&manifold),
                false => old.succeeded_by(&manifold, *margin),
            };
            (patch.friction, patch.restitution) = mix(meeting.materials[0], meeting.materials[1]);
            part.scatter(patch.fields(), |lane, quads| {
                self.manifolds[pairs[lane]] = StoredManifold(quads);
            });

            let [a, b, c, d] = manifold.points;
            let touching = a.is_present() | b.is_present() | c.is_present() | d.is_present();
            let grazes = is_graze(pairing.travel, normal, gap, *margin, *swing);
            let [w, x, y, z] = patch.forces;
            let whirls = (whirls(&motions[0], self.dt, *margin)
                | whirls(&motions[1], self.dt, *margin))
                & gap.above(0.0)
                & gap.less((*swing - pairing.travel.dot(normal)) * WHIRL_LOOK_AHEAD)
                & touching
                & !(w + x + y + z).above(0.0);
            doubts.grazing |= part.block_bits(grazes) & present;
            doubts.whirling |= part.block_bits(whirls & !grazes) & present;

            // A point left in place under a round shape would resist its rolling.
            let slack = match kind {
                PairKind::Cuboids => reuse_distance(
                    pairing.first.thickness().lesser(pairing.second.thickness()),
                    meeting.inverse_masses[0].above(0.0) & meeting.inverse_masses[1].above(0.0),
                ),
                _ => part.splat(0.0),
            };
            let encounter = meeting.encounter(slack, touching, normal, gap);
            let touching = part.block_bits(touching);
            let has_second = part.block_bits(b.is_present());
            let has_later = part.block_bits(c.is_present() | d.is_present());
            part.scatter(encounter.fields(), |lane, quads| {
                if lane < block.len() {
                    let has = |lanes: u32| lanes >> lane & 1 == 1;
                    let points = Points::new(has(has_second), has(has_later));
                    self.anchors[pairs[lane]] = Anchor(quads);
                    self.links[pairs[lane]].note(self.bodies, has(touching).then_some(points));
                }
            });
        }
        doubts
    }

    /// Drops a new manifold that bears no load, if its bodies will turn past each other.
    fn follow_whirl(&mut self, pair: u16) {
        let pair = usize::from(pair);
        let patch = self.manifolds[pair].unpack();
        let gap = patch.separations.into_iter().fold(f32::MAX, Real::lesser);
        if let Some(single) = Single::new(self.bodies, self.links[pair].bodies, self.dt)
            && single.whirls_past(gap, patch.normal, self.simd)
        {
            self.manifolds[pair] = StoredManifold::apart(patch.normal);
            self.anchors[pair] = single.anchor(false, Vector::ZERO, 0.0);
            self.links[pair].note(self.bodies, None);
        }
    }

    fn collide_alone(&mut self, pair: u16) {
        let pair = usize::from(pair);
        if let Some(single) = Single::new(self.bodies, self.links[pair].bodies, self.dt) {
            let touching;
            (self.anchors[pair], touching) = single.collide(&mut self.manifolds[pair], self.simd);
            self.links[pair].note(self.bodies, touching.then(|| self.manifolds[pair].points()));
        }
    }
}
