//! The pairs of a batch that have a planar kernel.

use cairn_collision::contact::Manifold;
use cairn_collision::contact::planar::{
    PlanarKind, Polygons, Ring, collide_circle, collide_polygons, collide_rectangles,
};
use cairn_collision::general::is_graze;
use cairn_math::{LANES, Part, Real, Simd, Space, Wide, dispatch, each_part_in};

use super::{Batch, Doubts, Queues};
use crate::collide::meeting::Meeting;
use crate::state::contact::{Route, StoredManifold};

impl Batch<'_> {
    pub(super) fn update_planar(&mut self, queues: &Queues, room: &mut Polygons) {
        for kind in PlanarKind::ALL {
            for block in queues[Route::Planar(kind).index()][0]
                .as_slice()
                .chunks(LANES)
            {
                let doubts = match kind {
                    PlanarKind::Polygons => {
                        dispatch!(self.simd, simd => self.collide_polygons(simd, room, block))
                    }
                    _ => dispatch!(self.simd, simd => self.collide_rectangles(simd, kind, block)),
                };
                self.settle(block, doubts);
            }
        }
    }

    #[inline(always)]
    fn collide_rectangles<S: Simd>(&mut self, simd: S, kind: PlanarKind, block: &[u16]) -> Doubts {
        let (pairs, ends) = self.ends(block.len(), |lane| usize::from(block[lane]));
        let mut doubts = Doubts::default();
        for part in each_part_in(Space::Plane, simd, block.len()) {
            StoredManifold::prefetch(part, self.manifolds, |lane| pairs[lane]);
            let meeting = Meeting::gather(self.bodies, part, &ends, self.dt);
            let (pairing, is_circle) = (&meeting.pairing, kind == PlanarKind::Circle);
            let manifold = match is_circle {
                true => collide_circle(pairing),
                false => collide_rectangles(pairing),
            };
            let borders = pairing.first.radius + pairing.second.radius;
            self.keep_planar(
                part,
                &pairs,
                &meeting,
                (&manifold, borders),
                is_circle,
                &mut doubts,
            );
        }
        doubts
    }

    #[inline(always)]
    fn collide_polygons<S: Simd>(&mut self, simd: S, room: &mut Polygons, block: &[u16]) -> Doubts {
        let (pairs, ends) = self.ends(block.len(), |lane| usize::from(block[lane]));
        let (bodies, mut doubts) = (self.bodies, Doubts::default());
        let rings = rings_of(block.len(), |lane| {
            [
                bodies.ring(ends[0][lane] as usize),
                bodies.ring(ends[1][lane] as usize),
            ]
        });
        for part in each_part_in(Space::Plane, simd, block.len()) {
            StoredManifold::prefetch(part, self.manifolds, |lane| pairs[lane]);
            let meeting = Meeting::gather(bodies, part, &ends, self.dt);
            let [first, second] = &meeting.properties;
            let thickness = first.thickness.lesser(second.thickness);
            let (manifold, borders) =
                collide_polygons(part, room, &rings, &meeting.pairing, thickness);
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

    #[inline(always)]
    pub(super) fn keep_planar<S: Simd>(
        &mut self,
        part: Part<S>,
        pairs: &[usize; LANES],
        meeting: &Meeting<Wide<S>>,
        (manifold, borders): (&Manifold<Wide<S>>, Wide<S>),
        has_one_point: bool,
        doubts: &mut Doubts,
    ) {
        let (travel, &Manifold { normal, gap, .. }) = (meeting.pairing.travel, manifold);
        doubts.unsure |=
            part.block_bits(is_graze(travel, normal, gap, meeting.margin, meeting.swing));
        // A point left in place under a round shape would resist its rolling.
        let slack = meeting.slack().or_zero(!borders.above(0.0));
        self.keep(
            part,
            pairs,
            meeting,
            (manifold, slack),
            has_one_point,
            doubts,
        );
    }
}

/// The lanes past `count` repeat the last.
#[inline(always)]
pub(super) fn rings_of<'a>(
    count: usize,
    of_lane: impl Fn(usize) -> [Ring<'a>; 2],
) -> [[Ring<'a>; 2]; LANES] {
    let mut rings = [of_lane(count - 1); LANES];
    for (lane, rings) in rings[..count - 1].iter_mut().enumerate() {
        *rings = of_lane(lane);
    }
    rings
}
