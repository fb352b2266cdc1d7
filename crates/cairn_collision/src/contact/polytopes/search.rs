//! The distance algorithm of Gilbert, Johnson and Keerthi, with a target that moves.
//!
//! The simplex closes in on the point of the cores' difference that is nearest a target. For shapes
//! that are apart, that is the origin. In an overlap it is kept just clear along the best normal so
//! far, which can only give a better one. In a cast it advances to each plane that is found between
//! them, after van den Bergen.

use cairn_math::{Mask, Matrix, Part, Real, Simd, Vector, Wide, WideMask};

use super::side::Side;

/// How far the target is kept clear, as a share of the thinner shape's half width.
const CLEARANCE: f32 = 0.01;

/// The search ends when it could gain less than this share.
const PRECISION: f32 = 1e-4;

/// Two shapes in the first one's axes. Lengths are in m.
#[derive(Clone, Copy)]
pub(super) struct Query<S: Simd> {
    /// Of the second.
    pub position: Vector<Wide<S>>,
    pub axes: Matrix<Wide<S>>,
    /// The sum of the cores' skins.
    pub radii: Wide<S>,
    /// The thinner shape's half width.
    pub scale: Wide<S>,
    /// Whether only its centre stands for each core.
    pub is_point: [WideMask<S>; 2],
    /// A unit vector.
    pub guess: Vector<Wide<S>>,
    pub travel: Vector<Wide<S>>,
    /// Any gap will do that is wider than this and what `travel` closes.
    pub margin: Wide<S>,
    /// For a cast, the gap at which to stop, and how many travels to go at most.
    pub cast: Option<(Wide<S>, f32)>,
    pub is_wanted: WideMask<S>,
    pub rounds: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Found<S: Simd> {
    pub normal: Vector<Wide<S>>,
    /// Between the surfaces, after `share` of the travel.
    pub gap: Wide<S>,
    /// Past its limit for a cast that misses.
    pub share: Wide<S>,
    /// The second core's nearest point then.
    pub on_second: Vector<Wide<S>>,
    pub is_settled: WideMask<S>,
}

impl<S: Simd> Found<S> {
    #[inline(always)]
    pub fn select(mask: WideMask<S>, yes: Self, no: Self) -> Self {
        Self {
            normal: Vector::select(mask, yes.normal, no.normal),
            gap: Wide::select(mask, yes.gap, no.gap),
            share: Wide::select(mask, yes.share, no.share),
            on_second: Vector::select(mask, yes.on_second, no.on_second),
            is_settled: mask & yes.is_settled | !mask & no.is_settled,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Vertex<T> {
    /// `on_second`, less a point of the first core.
    pub offset: Vector<T>,
    on_second: Vector<T>,
}

impl<T: Real> Vertex<T> {
    #[inline(always)]
    fn select(mask: T::Mask, yes: Self, no: Self) -> Self {
        Self {
            offset: Vector::select(mask, yes.offset, no.offset),
            on_second: Vector::select(mask, yes.on_second, no.on_second),
        }
    }
}

impl<S: Simd> Query<S> {
    /// The points that set the gap along `normal`.
    #[inline(always)]
    pub fn probe(
        &self,
        part: Part<S>,
        [first, second]: &[Side; 2],
        normal: Vector<Wide<S>>,
    ) -> Vertex<Wide<S>> {
        let local = second.support(part, -self.axes.project(normal), self.is_point[1]);
        let on_second = self.position + self.axes * local;
        Vertex {
            offset: on_second - first.support(part, normal, self.is_point[0]),
            on_second,
        }
    }

    #[inline(never)]
    pub fn run(&self, simd: S, part: Part<S>, sides: &[Side; 2]) -> Found<S> {
        simd.vectorize(
            #[inline(always)]
            || self.search(part, sides),
        )
    }

    #[inline(always)]
    fn search(&self, part: Part<S>, sides: &[Side; 2]) -> Found<S> {
        let (zero, clearance, precision) = (
            part.splat(0.0),
            self.scale * CLEARANCE,
            self.scale * PRECISION,
        );
        let mut found = Found {
            normal: self.guess,
            gap: part.splat(f32::MIN),
            share: zero,
            on_second: self.position,
            is_settled: !self.is_wanted,
        };
        let (mut normal, mut target, mut distance) =
            (self.guess, Vector::uniform(zero), part.splat(f32::MAX));
        let mut simplex: Option<[Vertex<Wide<S>>; 3]> = None;
        for round in 1..=self.rounds {
            let vertex = self.probe(part, sides, normal);
            let (is_open, closing) = (!found.is_settled, -self.travel.dot(normal));
            let is_nearest = (distance - (vertex.offset - target).dot(normal)).at_most(precision);
            let gap = vertex.offset.dot(normal) - self.radii - closing * found.share;
            let is_done;
            if let Some((stop, limit)) = self.cast {
                let room = gap - stop.greater(precision * 2.0);
                let advances = is_open & precision.less(room);
                let share = found.share + room / closing.greater(part.splat(1e-20));
                let takes = advances | is_open & (is_nearest | found.gap.less(gap));
                found.share =
                    Wide::select(advances, share.lesser(part.splat(2.0 * limit)), found.share);
                found.normal = Vector::select(takes, normal, found.normal);
                found.gap = Wide::select(takes, gap - room.or_zero(advances), found.gap);
                is_done = is_nearest & !advances | found.share.above(limit);
            } else {
                let was_clear = clearance.at_most(found.gap + self.radii);
                let has_gained = (found.gap + precision).less(gap);
                let takes = is_open & (found.gap - precision.or_zero(is_nearest)).less(gap);
                found.normal = Vector::select(takes, normal, found.normal);
                found.gap = Wide::select(takes, gap, found.gap);
                is_done = is_nearest & (was_clear | !has_gained)
                    | (self.margin + closing.positive_part()).at_most(gap) & takes;
            }
            found.is_settled = found.is_settled | is_done;
            if round == self.rounds || !(!found.is_settled).any() {
                break;
            }
            let shortfall = match self.cast {
                Some(_) => zero,
                None => (found.gap + self.radii - clearance).lesser(zero),
            };
            target = found.normal * shortfall - self.travel * found.share;
            let (kept, way, on_second) = close_in(simplex.unwrap_or([vertex; 3]), vertex, target);
            simplex = Some(kept);
            (distance, normal) = (way.length(), way.normalize_or(found.normal));
            found.on_second = Vector::select(found.is_settled, found.on_second, on_second);
        }
        found.on_second += self.travel * found.share;
        found
    }
}

/// The point nearest the target so far: the way to it, and its weights on two old vertices.
struct Nearest<T> {
    way: Vector<T>,
    square: T,
    weights: [T; 2],
    /// The first of those vertices, of three.
    index: T,
}

impl<T: Real> Nearest<T> {
    #[inline(always)]
    fn offer(&mut self, is_valid: T::Mask, way: Vector<T>, weights: [T; 2], index: usize) {
        let square = way.length_squared();
        let wins = is_valid & square.less(self.square);
        self.way = Vector::select(wins, way, self.way);
        self.square = T::select(wins, square, self.square);
        self.weights[0] = T::select(wins, weights[0], self.weights[0]);
        self.weights[1] = T::select(wins, weights[1], self.weights[1]);
        self.index = T::select(wins, square.constant(index as f32), self.index);
    }
}

/// Of the triangles of `added` and two `old` vertices, the one nearest `target`; the way from the
/// target to it; and the second core's point there.
#[inline(always)]
fn close_in<T: Real>(
    old: [Vertex<T>; 3],
    added: Vertex<T>,
    target: Vector<T>,
) -> ([Vertex<T>; 3], Vector<T>, Vector<T>) {
    let (apex, zero) = (added.offset - target, target.x.constant(0.0));
    let edges = [
        old[0].offset - added.offset,
        old[1].offset - added.offset,
        old[2].offset - added.offset,
    ];
    let mut nearest = Nearest {
        way: apex,
        square: apex.length_squared(),
        weights: [zero; 2],
        index: zero,
    };
    for index in 0..3 {
        let (u, v) = (edges[index], edges[(index + 1) % 3]);
        let inverse = u.length_squared().inverse_or_zero();
        let share = (-apex.dot(u) * inverse).lesser(zero + 1.0);
        let way = apex + u * share;
        // Along a long edge, rounding would tilt the normal.
        let way = way - u * (way.dot(u) * inverse).or_zero(share.below(1.0));
        nearest.offer(share.above(0.0), way, [share, zero], index);

        // Scaled, so that no product overflows or vanishes at any size of shape.
        let normal = u.cross(v) * inverse;
        let (square, moment) = (normal.length_squared(), apex.cross(normal) * inverse);
        let (along_u, along_v) = (v.dot(moment), -u.dot(moment));
        let is_over = (v.length_squared() * inverse * 1e-10).less(square)
            & !along_u.below(0.0)
            & !along_v.below(0.0)
            & (along_u + along_v).at_most(square);
        let scale = square.inverse_or_zero();
        // A face beats its own rim, even by rounding.
        nearest.square = T::select(is_over, nearest.square * 1.0001, nearest.square);
        let way = normal * (apex.dot(normal) * scale);
        nearest.offer(is_over, way, [along_u * scale, along_v * scale], index);
    }
    let (is_first, is_last) = (nearest.index.below(0.5), nearest.index.above(1.5));
    let a = Vertex::select(is_first, old[0], Vertex::select(is_last, old[2], old[1]));
    let b = Vertex::select(is_first, old[1], Vertex::select(is_last, old[0], old[2]));
    let on_second = added.on_second
        + (a.on_second - added.on_second) * nearest.weights[0]
        + (b.on_second - added.on_second) * nearest.weights[1];
    ([added, a, b], nearest.way, on_second)
}
