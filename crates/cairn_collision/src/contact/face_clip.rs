//! The overlap of two rectangular faces, with no branches.
//!
//! Each corner of the overlap is an end of a clipped incident edge, or a corner of the reference
//! face. All twelve candidates are computed, and the four that span the most area are kept.

use cairn_math::{Matrix, Real, Vector};

use super::{MAX_POINTS, Point};

/// A choice of x, y or z in each lane.
#[derive(Clone, Copy)]
pub(super) struct Axis<T: Real> {
    is_x: T::Mask,
    is_y: T::Mask,
}

impl<T: Real> Axis<T> {
    /// The axis of the largest component, the first in a tie, and that component.
    #[inline(always)]
    pub fn of_largest(values: Vector<T>) -> (Self, T) {
        let rest = values.y.greater(values.z);
        let is_x = rest.at_most(values.x);
        let is_y = !is_x & values.z.at_most(values.y);
        (Self { is_x, is_y }, values.x.greater(rest))
    }

    #[inline(always)]
    fn pick(self, x: T, y: T, z: T) -> T {
        T::select(self.is_x, x, T::select(self.is_y, y, z))
    }

    #[inline(always)]
    fn pick_vector(self, x: Vector<T>, y: Vector<T>, z: Vector<T>) -> Vector<T> {
        Vector::select(self.is_x, x, Vector::select(self.is_y, y, z))
    }

    #[inline(always)]
    pub fn unit(self, like: T) -> Vector<T> {
        let one = like.constant(1.0);
        let is_z = !(self.is_x | self.is_y);
        Vector::new(
            one.or_zero(self.is_x),
            one.or_zero(self.is_y),
            one.or_zero(is_z),
        )
    }

    /// Cycles the components so that this axis becomes z.
    #[inline(always)]
    pub fn to_last(self, Vector { x, y, z }: Vector<T>) -> Vector<T> {
        Vector::new(self.pick(y, z, x), self.pick(z, x, y), self.pick(x, y, z))
    }

    /// Undoes [`to_last`](Self::to_last).
    #[inline(always)]
    pub fn back_from_last(self, Vector { x, y, z }: Vector<T>) -> Vector<T> {
        Vector::new(self.pick(z, y, x), self.pick(x, z, y), self.pick(y, x, z))
    }
}

/// The range of t for which `start + t·direction` is within `half_size` in x and y.
#[inline(always)]
pub(super) fn slab_interval<T: Real>(
    start: Vector<T>,
    direction: Vector<T>,
    half_size: Vector<T>,
) -> (T, T) {
    let (from_x, to_x) = slab(start.x, direction.x, half_size.x);
    let (from_y, to_y) = slab(start.y, direction.y, half_size.y);
    (from_x.greater(from_y), to_x.lesser(to_y))
}

#[inline(always)]
fn slab<T: Real>(start: T, direction: T, half: T) -> (T, T) {
    let pace = start.constant(1.0) / direction.abs().greater(start.constant(1e-20));
    let middle = -start * direction.sign();
    ((middle - half) * pace, (middle + half) * pace)
}

/// The rectangle `center ± u ± v`.
#[derive(Clone, Copy)]
pub(super) struct IncidentFace<T> {
    center: Vector<T>,
    u: Vector<T>,
    v: Vector<T>,
}

impl<T: Real> IncidentFace<T> {
    /// The face of a cuboid that looks most nearly down z.
    #[inline(always)]
    pub fn of_cuboid(center: Vector<T>, axes: Matrix<T>, half_size: Vector<T>) -> Self {
        let (axis, _) = Axis::of_largest(axes.transpose().z.abs());
        let (x, y, z) = (
            axes.x * half_size.x,
            axes.y * half_size.y,
            axes.z * half_size.z,
        );
        let outward = axis.pick_vector(x, y, z);
        Self {
            center: center - outward * outward.z.sign(),
            u: axis.pick_vector(y, z, x),
            v: axis.pick_vector(z, x, y),
        }
    }
}

const CANDIDATES: usize = 12;

/// The contact points between the top of the box `half_size` and `face`, if within `reach`.
#[inline(always)]
pub(super) fn clip<T: Real>(
    half_size: Vector<T>,
    face: IncidentFace<T>,
    reach: T,
    thickness: T,
) -> [Point<T>; MAX_POINTS] {
    let IncidentFace { mut center, u, v } = face;
    center.z -= half_size.z;
    let (zero, one) = (reach.constant(0.0), reach.constant(1.0));
    let too_high = reach.constant(f32::MAX);
    // A little slack keeps the corners of flush faces from being lost to rounding.
    let loose = half_size + Vector::uniform(thickness * 1e-3);

    // z is the height above the reference face.
    let mut candidates = [center; CANDIDATES];
    let edges = [
        (center - v, u),
        (center + u, v),
        (center + v, u),
        (center - u, v),
    ];
    for (k, &(middle, half_edge)) in edges.iter().enumerate() {
        let (from, to) = slab_interval(middle, half_edge, loose);
        let crosses = from.greater(-one).at_most(to.lesser(one));
        for (end, along) in [from, to].iter().enumerate() {
            let at = middle + half_edge * along.clamped(-one, one);
            candidates[2 * k + end] = Vector::new(at.x, at.y, T::select(crosses, at.z, too_high));
        }
    }
    let inverse_area = one / (u.x * v.y - u.y * v.x);
    let (x, y) = (half_size.x, half_size.y);
    for (k, &(x, y)) in [(x, y), (-x, y), (-x, -y), (x, -y)].iter().enumerate() {
        let (dx, dy) = (x - center.x, y - center.y);
        let along_u = (dx * v.y - dy * v.x) * inverse_area;
        let along_v = (dy * u.x - dx * u.y) * inverse_area;
        let covered = along_u.abs().greater(along_v.abs()).at_most(one);
        let height = center.z + u.z * along_u + v.z * along_v;
        candidates[8 + k] = Vector::new(x, y, T::select(covered, height, too_high));
    }

    let (corners, present) = widest_four(candidates.iter().copied(), reach, thickness * 0.02, 1.0);
    let mut points = [Point {
        position: center,
        separation: zero,
    }; MAX_POINTS];
    for k in 0..MAX_POINTS {
        let height = corners[k].z.or_zero(present[k]);
        points[k] = Point {
            position: Vector::new(corners[k].x, corners[k].y, half_size.z + height * 0.5),
            separation: height,
        }
        .only_if(present[k]);
    }
    points
}

/// The candidate with the highest score so far, the earliest in a tie.
struct Best<T> {
    at: Vector<T>,
    score: T,
}

impl<T: Real> Best<T> {
    #[inline(always)]
    fn new(at: Vector<T>, score: T) -> Self {
        Self { at, score }
    }

    #[inline(always)]
    fn offer(&mut self, at: Vector<T>, score: T) {
        self.at = Vector::select(self.score.less(score), at, self.at);
        self.score = score.greater(self.score);
    }
}

/// Twice the area of a triangle seen from above, positive if it runs counter-clockwise.
#[inline(always)]
fn signed_area<T: Real>(a: Vector<T>, b: Vector<T>, c: Vector<T>) -> T {
    (b - a).cross(c - a).z
}

/// The deepest candidate, the one farthest from it, and the two that then add the most area.
/// Each counts only if it lies `spacing` beyond those before. A `slant` of about so many hundredths
/// makes a level face start from the same corner at every step.
#[inline(always)]
pub(super) fn widest_four<T: Real>(
    candidates: impl Iterator<Item = Vector<T>> + Clone,
    reach: T,
    spacing: T,
    slant: f32,
) -> ([Vector<T>; 4], [T::Mask; 4]) {
    let (zero, none) = (reach.constant(0.0), reach.constant(f32::MIN));
    let mut deepest = Best::new(Vector::new(zero, zero, reach), none);
    for at in candidates.clone() {
        let score = at.x * (0.008 * slant) + at.y * (0.006 * slant) - at.z;
        deepest.offer(at, T::select(at.z.less(reach), score, none));
    }
    let a = deepest.at;

    let mut farthest = Best::new(a, zero);
    for at in candidates.clone() {
        let offset = (at - a).or_zero(at.z.less(reach));
        farthest.offer(at, offset.x * offset.x + offset.y * offset.y);
    }
    let b = farthest.at;

    let mut third = Best::new(a, zero);
    for at in candidates.clone() {
        third.offer(at, signed_area(a, b, at).abs().or_zero(at.z.less(reach)));
    }
    let c = third.at;

    let outward = -signed_area(a, b, c).sign();
    let mut fourth = Best::new(a, zero);
    for at in candidates {
        let (past_ab, past_ca) = (
            signed_area(a, b, at) * outward,
            signed_area(a, c, at) * -outward,
        );
        // The three areas sum to the triangle's own.
        let past_bc = -(third.score + past_ab + past_ca);
        fourth.offer(
            at,
            past_ab
                .greater(past_ca)
                .greater(past_bc)
                .or_zero(at.z.less(reach)),
        );
    }

    let span = farthest.score.sqrt();
    let present = [
        a.z.less(reach),
        spacing.less(span),
        spacing.less(span) & (spacing * span).less(third.score),
        spacing.less(span) & (spacing * span).less(fourth.score),
    ];
    ([a, b, c, fourth.at], present)
}
