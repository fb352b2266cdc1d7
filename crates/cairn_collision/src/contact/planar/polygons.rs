//! Polygons against any convex planar shape, by the separating axis test.

use cairn_math::glam::Vec2;
use cairn_math::{LANES, Lanes, Part, Quad, Real, Simd, Space, Vector, Wide};

use super::edges::{AXIS_HYSTERESIS, Edges};
use crate::contact::{Manifold, Pairing};
use crate::convex::edge_normal;
use crate::planar::MOST_LANE_CORNERS;
use crate::{Polyline, Shape};

const PLANE: Space = Space::Plane;

/// A core's corners, each with the normal of the edge that starts there, round and round.
#[derive(Clone, Copy, Debug)]
pub struct Ring<'a> {
    corners: Corners<'a>,
    len: usize,
    /// The point that the shape's place is of, and the border's width.
    center_and_radius: Quad,
}

#[derive(Clone, Copy, Debug)]
enum Corners<'a> {
    Polygon(&'a [Quad; MOST_LANE_CORNERS + 1]),
    /// A capsule has two corners, and a circle one with no normal.
    Rectangle([Quad; 4]),
}

impl<'a> Ring<'a> {
    /// Of a polygon or a rectangle, about `center`.
    #[inline(always)]
    pub fn new(shape: &'a Shape, center: Vector) -> Self {
        let (corners, len, radius) = match *shape {
            Shape::Polygon(ref own) => (
                Corners::Polygon(&own.0.ring),
                own.vertices().len(),
                own.radius(),
            ),
            Shape::Rectangle { size, radius } => {
                let Vec2 { x, y } = 0.5 * size;
                let [right, top, left, bottom] = [
                    [x, -y, 1.0, 0.0],
                    [x, y, 0.0, 1.0],
                    [-x, y, -1.0, 0.0],
                    [-x, -y, 0.0, -1.0],
                ]
                .map(Quad);
                let (quads, len) = match (x > 0.0, y > 0.0) {
                    (true, true) => ([right, top, left, bottom], 4),
                    (true, false) => ([top, bottom, top, bottom], 2),
                    (false, true) => ([right, left, right, left], 2),
                    (false, false) => (Default::default(), 1),
                };
                (Corners::Rectangle(quads), len, radius)
            }
            _ => (Corners::Rectangle(Default::default()), 1, 0.0),
        };
        Self {
            corners,
            len,
            center_and_radius: center.quad(radius),
        }
    }

    /// Of one segment of a polyline, about `center`.
    #[inline(always)]
    pub fn of_segment(line: &Polyline, index: u32, center: Vector) -> Self {
        let ends = line.segment(index);
        let (normal, [from, to]) = (
            edge_normal(ends).as_vec3(),
            [ends[0].as_vec3(), ends[1].as_vec3()],
        );
        let (there, back) = (
            Quad([from.x, from.y, normal.x, normal.y]),
            Quad([to.x, to.y, -normal.x, -normal.y]),
        );
        Self {
            corners: Corners::Rectangle([there, back, there, back]),
            len: 2,
            center_and_radius: center.quad(0.0),
        }
    }

    #[inline(always)]
    fn corner(&self, index: usize) -> Quad {
        match &self.corners {
            Corners::Polygon(quads) => quads[index],
            Corners::Rectangle(quads) => quads[index % 4],
        }
    }
}

/// As x, y, and the normal's x and y. There is one more than there are edges, to end the last.
type CornerLanes = [[Lanes; 4]; MOST_LANE_CORNERS + 1];

/// Room for both cores of each lane, which is too large to clear for each block.
#[derive(Debug)]
pub struct Polygons([CornerLanes; 2]);

impl Default for Polygons {
    fn default() -> Self {
        Self([[[Lanes::default(); 4]; _]; 2])
    }
}

/// One core for each lane, in the first shape's axes. A lane with fewer corners repeats them,
/// which changes nothing for it.
struct Cores<'a, S: Simd> {
    part: Part<S>,
    corners: &'a CornerLanes,
    len: usize,
}

/// An edge, and how well it suits.
#[derive(Clone, Copy)]
struct Choice<T> {
    score: T,
    ends: [Vector<T>; 2],
    normal: Vector<T>,
}

impl<T: Real> Choice<T> {
    #[inline(always)]
    fn select(mask: T::Mask, yes: Self, no: Self) -> Self {
        Self {
            score: T::select(mask, yes.score, no.score),
            ends: [
                Vector::select(mask, yes.ends[0], no.ends[0]),
                Vector::select(mask, yes.ends[1], no.ends[1]),
            ],
            normal: Vector::select(mask, yes.normal, no.normal),
        }
    }
}

impl<S: Simd> Cores<'_, S> {
    #[inline(always)]
    fn place(&self, index: usize) -> Vector<Wide<S>> {
        let [x, y, ..] = &self.corners[index];
        Vector::in_plane(x.load(self.part), y.load(self.part))
    }

    #[inline(always)]
    fn edge(&self, index: usize) -> Choice<Wide<S>> {
        let [.., x, y] = &self.corners[index];
        Choice {
            score: self.part.splat(f32::MIN),
            ends: [self.place(index), self.place(index + 1)],
            normal: Vector::in_plane(x.load(self.part), y.load(self.part)),
        }
    }

    /// The edge that the other core is farthest above, with that gap as its score.
    #[inline(always)]
    fn most_separated(&self, other: &Self) -> Choice<Wide<S>> {
        let mut best = self.edge(0);
        for index in 0..self.len {
            let mut edge = self.edge(index);
            let mut lowest = edge.score.constant(f32::MAX);
            for corner in 0..other.len {
                lowest = PLANE.dot(other.place(corner), edge.normal).lesser(lowest);
            }
            edge.score = lowest - PLANE.dot(edge.ends[0], edge.normal);
            let has_normal = PLANE.dot(edge.normal, edge.normal).above(0.5);
            best = Choice::select(has_normal & best.score.less(edge.score), edge, best);
        }
        best
    }

    #[inline(always)]
    fn most_opposed(&self, normal: Vector<Wide<S>>) -> Choice<Wide<S>> {
        let mut best = self.edge(0);
        for index in 0..self.len {
            let mut edge = self.edge(index);
            edge.score = -PLANE.dot(edge.normal, normal);
            best = Choice::select(best.score.less(edge.score), edge, best);
        }
        best
    }
}

/// Returns the manifolds of each lane's two `rings`, and the sum of their borders.
#[inline(always)]
pub fn collide_polygons<S: Simd>(
    part: Part<S>,
    room: &mut Polygons,
    rings: &[[Ring; 2]; LANES],
    pairing: &Pairing<Wide<S>>,
    thickness: Wide<S>,
) -> (Manifold<Wide<S>>, Wide<S>) {
    let own = &rings[part.first()..][..Wide::<S>::WIDTH];
    let (mut pairing, mut lens) = (*pairing, [0; 2]);
    for (end, corners) in room.0.iter_mut().enumerate() {
        lens[end] = own.iter().fold(1, |most, rings| rings[end].len.max(most));
        let [x, y, _, radius] = part.gather(|lane| rings[lane][end].center_and_radius);
        let center = Vector::in_plane(x, y);
        [&mut pairing.first, &mut pairing.second][end].radius = radius;
        for (index, corner) in corners[..=lens[end]].iter_mut().enumerate() {
            let [x, y, normal_x, normal_y] = part.gather(|lane| rings[lane][end].corner(index));
            let (mut at, mut normal) = (
                Vector::in_plane(x, y) - center,
                Vector::in_plane(normal_x, normal_y),
            );
            if end == 1 {
                at = pairing.position + PLANE.rotate(pairing.rotation, at);
                normal = PLANE.rotate(pairing.rotation, normal);
            }
            for (lanes, &value) in corner.iter_mut().zip(&[at.x, at.y, normal.x, normal.y]) {
                lanes.store(part, value);
            }
        }
    }
    let core = |end: usize| Cores {
        part,
        corners: &room.0[end],
        len: lens[end],
    };
    let (first, second) = (&core(0), &core(1));
    let (of_first, of_second) = (first.most_separated(second), second.most_separated(first));
    let is_flipped = (of_first.score + thickness * AXIS_HYSTERESIS).less(of_second.score);
    let reference = Choice::select(is_flipped, of_second, of_first);
    let incident = Choice::select(
        is_flipped,
        first.most_opposed(reference.normal),
        second.most_opposed(reference.normal),
    );
    let edges = Edges {
        is_flipped,
        normal: reference.normal,
        reference: reference.ends,
        incident: incident.ends,
        gap: reference.score,
    };
    (
        edges.manifold(&pairing, thickness),
        pairing.first.radius + pairing.second.radius,
    )
}
