//! Convex shapes on polylines, in lanes, while each is near one segment at most.
//!
//! One segment has no seams, and is a polygon of two corners. What is near more, deep in, or fast enough to
//! need a guard is left to the general path.

use cairn_collision::bvh::Aabb;
use cairn_collision::contact::planar::{Nearby, PlanarKind, Polygons, Ring, collide_polygons};
use cairn_collision::general::{HEART, MOST_CLEARANCE};
use cairn_collision::{Polyline, Shape};
use cairn_math::{
    LANES, Lanes, Quad, Real, Simd, Space, Vector, Wide, dispatch, each_part_in, set_bits,
};

use super::planar::rings_of;
use super::{Batch, Doubts, Queue};
use crate::collide::meeting::Meeting;
use crate::state::contact::{ContactCache, StoredManifold};
use crate::tuning::collision::SHALLOW;

/// The pairs that are near one segment.
#[derive(Debug)]
pub(super) struct Lines {
    all: Queue,
    pairs: Queue,
    segments: [u32; super::PAIRS_PER_BATCH],
}

impl Lines {
    pub const EMPTY: Self = Self {
        all: Queue::EMPTY,
        pairs: Queue::EMPTY,
        segments: [0; _],
    };

    /// Each with its segment.
    pub fn iter(&self) -> impl Iterator<Item = (u16, u32)> {
        self.pairs
            .as_slice()
            .iter()
            .copied()
            .zip(self.segments.iter().copied())
    }
}

impl<'a> Batch<'a> {
    /// Takes from `heads` those that it can collide.
    pub(super) fn update_lines(
        &mut self,
        heads: &mut Queue,
        lines: &mut Lines,
        room: &mut Polygons,
    ) {
        (lines.all.len, lines.pairs.len) = (0, 0);
        if !self.bodies.space.is_plane() {
            return;
        }
        for index in 0..core::mem::take(&mut heads.len) {
            let pair = heads.pairs[index];
            match self.is_plain(pair.into()) && self.line(pair.into()).is_some() {
                true => lines.all.push(pair),
                false => heads.push(pair),
            }
        }
        let Lines {
            all,
            pairs,
            segments,
        } = lines;
        for block in all.as_slice().chunks(LANES) {
            let found = dispatch!(self.simd, simd => self.find_segments(simd, block));
            for (&pair, nearby) in block.iter().zip(found) {
                match nearby {
                    Nearby::Room(_) => self.manifolds[usize::from(pair)] = StoredManifold::EMPTY,
                    Nearby::One(segment) => {
                        segments[pairs.len] = segment;
                        pairs.push(pair);
                    }
                    Nearby::Several => heads.push(pair),
                }
            }
        }
        for (block, segments) in pairs.as_slice().chunks(LANES).zip(segments.chunks(LANES)) {
            let doubts =
                dispatch!(self.simd, simd => self.collide_segments(simd, room, block, segments));
            let lanes = (doubts.unsure | doubts.spinning) & ((1 << block.len()) - 1);
            set_bits(lanes).for_each(|lane| heads.push(block[lane]));
        }
    }

    /// Whether it has one manifold and no datum, and its second body has a planar kernel.
    fn is_plain(&self, pair: usize) -> bool {
        let link = &self.links[pair];
        let form = self.bodies.filters[link.bodies[1] as usize].form;
        link.extras == 0
            && form.and_then(PlanarKind::of).is_some()
            && self
                .surfaces
                .get(pair)
                .is_none_or(|own| own.datum == Vector::ZERO)
    }

    /// The first body's polyline, if that is all of one material.
    #[inline(always)]
    fn line(&self, pair: usize) -> Option<&'a Polyline> {
        let collider = self.bodies.colliders[self.links[pair].bodies[0] as usize].as_ref()?;
        match &collider.shape {
            Shape::Polyline(line) if collider.parts.is_none() => Some(line),
            _ => None,
        }
    }

    /// Deals with the pairs that are near none.
    #[inline(always)]
    fn find_segments<S: Simd>(&mut self, simd: S, block: &[u16]) -> [Nearby; LANES] {
        let (pairs, ends) = self.ends(block.len(), |lane| usize::from(block[lane]));
        let mut found = [Nearby::Several; LANES];
        for part in each_part_in(Space::Plane, simd, block.len()) {
            let meeting = Meeting::gather(self.bodies, part, &ends, self.dt);
            let pairing = &meeting.pairing;
            let region = Aabb::around(
                pairing.position,
                pairing.second.extent(pairing.rotation.to_matrix()),
            )
            .swept(pairing.travel)
            .grown(pairing.margin);
            let limit = (meeting.properties[1].thickness + Space::Plane.length(pairing.travel))
                * MOST_CLEARANCE;
            let (mut rooms, mut clear) = (Lanes::default(), 0);
            let mut regions = [[Quad::default(); 2]; LANES];
            part.scatter(
                [region.min.extend(limit), region.max.extend(limit)],
                |lane, quads| regions[lane] = quads,
            );
            for lane in part.first()..block.len().min(part.first() + Wide::<S>::WIDTH) {
                let ([min, max], center) =
                    (regions[lane], self.bodies.centers[ends[0][lane] as usize]);
                let region = Aabb {
                    min: Vector::truncate(min.0),
                    max: Vector::truncate(max.0),
                }
                .shifted(center);
                if let Some(line) = self.line(pairs[lane]) {
                    found[lane] = line.nearby(simd, region, min.0[3]);
                }
                if let Nearby::Room(room) = found[lane] {
                    (rooms.0[lane], clear) = (room, clear | 1 << lane);
                }
            }
            let zero = part.splat(0.0);
            let gap = pairing.margin + rooms.load(part);
            let encounter = meeting.encounter(zero, zero.above(0.0), Vector::uniform(zero), gap);
            part.scatter(
                encounter.fields(),
                #[inline(always)]
                |lane, quads| {
                    if clear >> lane & 1 == 1 {
                        self.caches[pairs[lane]] = ContactCache(quads);
                        self.links[pairs[lane]].note(self.bodies, None);
                    }
                },
            );
        }
        found
    }

    #[inline(always)]
    fn collide_segments<S: Simd>(
        &mut self,
        simd: S,
        room: &mut Polygons,
        block: &[u16],
        segments: &[u32],
    ) -> Doubts {
        let (pairs, ends) = self.ends(block.len(), |lane| usize::from(block[lane]));
        let (bodies, mut doubts) = (self.bodies, Doubts::default());
        let rings = rings_of(block.len(), |lane| {
            let (second, center) = (
                bodies.ring(ends[1][lane] as usize),
                bodies.centers[ends[0][lane] as usize],
            );
            let first = self
                .line(pairs[lane])
                .map(|line| Ring::of_segment(line, segments[lane], center));
            [first.unwrap_or(second), second]
        });
        for part in each_part_in(Space::Plane, simd, block.len()) {
            let meeting = Meeting::gather(bodies, part, &ends, self.dt);
            let (pairing, thickness) = (&meeting.pairing, meeting.properties[1].thickness);
            let (mut manifold, borders) = collide_polygons(part, room, &rings, pairing, thickness);
            let needs_guard = (thickness * HEART as f32).less(-pairing.travel.dot(manifold.normal));
            doubts.unsure |= part.block_bits(needs_guard | manifold.gap.less(thickness * -SHALLOW));
            // The other segments may be just out of reach, in any direction.
            let touches = manifold.points[0].is_present();
            manifold.normal = manifold.normal.or_zero(touches);
            manifold.gap = Wide::select(touches, manifold.gap, manifold.gap.lesser(pairing.margin));
            self.keep_planar(
                part,
                &pairs,
                &meeting,
                (&manifold, borders),
                false,
                &mut doubts,
            );
        }
        doubts
    }
}
