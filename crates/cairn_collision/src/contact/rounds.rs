//! Spheres and capsules against each other: two segments, each with a radius.

use cairn_math::{Real, Vector};

use super::{Manifold, Pairing, Point};

/// A point shares a manifold's normal if its own is within this cosine of it.
pub(super) const SHARED_NORMAL_COSINE: f32 = 0.98;

#[derive(Clone, Copy)]
pub(crate) struct Segment<T> {
    pub center: Vector<T>,
    /// A unit vector.
    pub direction: Vector<T>,
    pub half_length: T,
}

impl<T: Real> Segment<T> {
    /// The axis of the first shape, a sphere or a capsule.
    #[inline(always)]
    fn of_first(pairing: &Pairing<T>) -> Self {
        Self {
            center: Vector::ZERO.broadcast(pairing.margin),
            direction: Vector::Y.broadcast(pairing.margin),
            half_length: pairing.first.half_size.y,
        }
    }

    /// The axis of the second shape, a sphere or a capsule.
    #[inline(always)]
    pub fn of_second(pairing: &Pairing<T>) -> Self {
        Self {
            center: pairing.position,
            direction: pairing.rotation.to_matrix().y,
            half_length: pairing.second.half_size.y,
        }
    }

    #[inline(always)]
    pub fn at(self, along: T) -> Vector<T> {
        self.center + self.direction * along
    }

    #[inline(always)]
    fn clamped_at(self, along: T) -> Vector<T> {
        self.at(along.clamped(-self.half_length, self.half_length))
    }

    #[inline(always)]
    fn nearest_to(self, point: Vector<T>) -> Vector<T> {
        self.clamped_at((point - self.center).dot(self.direction))
    }

    /// The point on this segment and the one on `other` that are closest together.
    #[inline(always)]
    pub fn closest_points(self, other: Self) -> (Vector<T>, Vector<T>) {
        let across = self.direction.cross(other.direction);
        let moment = (other.center - self.center).cross(other.direction);
        let sine_squared = across.length_squared();
        let crossing = (moment.dot(across) / sine_squared).or_zero(sine_squared.above(1e-12));
        let on_other = other.nearest_to(self.clamped_at(crossing));
        (self.nearest_to(on_other), on_other)
    }
}

#[inline(always)]
pub(super) fn with_sphere<T: Real>(pairing: &Pairing<T>) -> Manifold<T> {
    let on_first = Segment::of_first(pairing).nearest_to(pairing.position);
    let normal = (pairing.position - on_first).normalize_or(Vector::X.broadcast(pairing.margin));
    let (point, _) = point_between(pairing, normal, on_first, pairing.position);
    Manifold::single(normal, point, pairing.reach(normal))
}

#[inline(always)]
pub(super) fn with_capsule<T: Real>(pairing: &Pairing<T>) -> Manifold<T> {
    let like = pairing.margin;
    let (first, second) = (Segment::of_first(pairing), Segment::of_second(pairing));
    let (on_first, on_second) = first.closest_points(second);
    // Where the axes meet, the way out is at right angles to both.
    let across = first.direction.cross(second.direction);
    let way_out = across.normalize_or(Vector::X.broadcast(like));
    let offset = on_second - on_first;
    let axes_apart = (pairing.second.radius * 1e-4).less(offset.length());
    let normal = Vector::select(axes_apart, offset.normalize_or(way_out), way_out);

    let closest = point_between(pairing, normal, on_first, on_second).0;
    let mut ends = [closest; 2];
    for (end, side) in ends.iter_mut().zip([-1.0, 1.0]) {
        let on_first = first.nearest_to(second.at(second.half_length * side));
        let (point, aligned) =
            point_between(pairing, normal, on_first, second.nearest_to(on_first));
        *end = point.only_if(aligned);
    }
    Manifold::along_line(pairing, normal, closest, ends)
}

/// The contact between a point of each shape's core, and whether it lies along `normal`.
#[inline(always)]
pub(super) fn point_between<T: Real>(
    pairing: &Pairing<T>,
    normal: Vector<T>,
    on_first: Vector<T>,
    on_second: Vector<T>,
) -> (Point<T>, T::Mask) {
    let offset = on_second - on_first;
    let distance = offset.length();
    let separation = distance - pairing.first.radius - pairing.second.radius;
    let point = Point {
        position: on_first
            + offset.normalize_or(normal) * (pairing.first.radius + separation * 0.5),
        separation,
    };
    let aligned = (distance * SHARED_NORMAL_COSINE).at_most(offset.dot(normal));
    (point, aligned)
}
