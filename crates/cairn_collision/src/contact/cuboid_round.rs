//! A cuboid against a sphere or a capsule.

use cairn_math::{Mask, Matrix, Real, Vector};

use super::face_clip::{Axis, slab_interval};
use super::rounds::{Segment, point_between};
use super::{Manifold, Pairing, Point};

#[inline(always)]
fn nearest_in_box<T: Real>(half_size: Vector<T>, point: Vector<T>) -> Vector<T> {
    point.greater(-half_size).lesser(half_size)
}

/// The contact of a ball whose centre is `height` above the cuboid's surface along `normal`.
#[inline(always)]
fn ball_point<T: Real>(center: Vector<T>, radius: T, normal: Vector<T>, height: T) -> Point<T> {
    Point {
        position: center - normal * ((radius + height) * 0.5),
        separation: height - radius,
    }
}

#[inline(always)]
pub(super) fn with_sphere<T: Real>(pairing: &Pairing<T>) -> Manifold<T> {
    let (center, half_size) = (pairing.position, pairing.first.half_size);
    let offset = center - nearest_in_box(half_size, center);
    let (face, face_height) = Axis::of_largest(center.abs() - half_size);
    let normal = offset.normalize_or(face.unit(face_height).times(center.signs()));
    let height = T::select(face_height.above(0.0), offset.length(), face_height);
    let point = ball_point(center, pairing.second.radius, normal, height);
    Manifold::single(normal, point, pairing.reach(normal))
}

#[inline(always)]
pub(super) fn with_capsule<T: Real>(pairing: &Pairing<T>) -> Manifold<T> {
    let (half_size, radius) = (pairing.first.half_size, pairing.second.radius);
    let axis = Segment::of_second(pairing);
    let core = axis.at(closest_along(half_size, axis));
    let surface = nearest_in_box(half_size, core);
    let offset = core - surface;
    let mut normal = offset.normalize_or(axis.direction);
    let mut height = offset.length();
    let pierced = height.less(radius * 1e-2);
    if pierced.any() {
        let (way_out, depth) = least_overlap(half_size, axis);
        normal = Vector::select(pierced, way_out, normal);
        height = T::select(pierced, depth, height);
    }
    let closest = ball_point(core, radius, normal, height);

    // The stretch of the axis that lies over the face, or beside the edge, that is touched.
    let (face, squareness) = Axis::of_largest(normal.abs());
    let (from, to) = slab_interval(
        face.to_last(axis.center),
        face.to_last(axis.direction),
        face.to_last(half_size + offset.abs().scaled(2.0)),
    );
    let (from, to) = (from.greater(-axis.half_length), to.lesser(axis.half_length));
    let face_height = normal.abs().dot(half_size);
    let mut ends = [closest; 2];
    for (end, along) in ends.iter_mut().zip([from, to]) {
        let center = axis.at(along.clamped(-axis.half_length, axis.half_length));
        let (outside, aligned) =
            point_between(pairing, normal, nearest_in_box(half_size, center), center);
        let inside = ball_point(center, radius, normal, center.dot(normal) - face_height);
        let usable = pierced & squareness.above(0.9999) | !pierced & aligned;
        *end = Point::select(pierced, inside, outside).only_if(usable & from.at_most(to));
    }
    Manifold::along_line(pairing, normal, closest, ends)
}

/// Where along `axis` it is nearest the box.
///
/// The slope of the squared distance rises along the axis, and is straight between the places
/// where the axis crosses a face's plane. So its zero lies on the line between two of them.
#[inline(always)]
fn closest_along<T: Real>(half_size: Vector<T>, axis: Segment<T>) -> T {
    let (start, end) = (-axis.half_length, axis.half_length);
    let (mut low, mut low_slope) = (start, distance_slope(half_size, axis, start));
    let (mut high, mut high_slope) = (end, distance_slope(half_size, axis, end));
    let (centers, directions) = (axis.center.to_array(), axis.direction.to_array());
    for (k, half) in half_size.to_array().into_iter().enumerate() {
        for plane in [-half, half] {
            let along = ((plane - centers[k]) / directions[k]).clamped(start, end);
            let slope = distance_slope(half_size, axis, along);
            let within = low.less(along) & along.less(high);
            let (raises, lowers) = (within & slope.below(0.0), within & !slope.below(0.0));
            low = T::select(raises, along, low);
            low_slope = T::select(raises, slope, low_slope);
            high = T::select(lowers, along, high);
            high_slope = T::select(lowers, slope, high_slope);
        }
    }
    let (zero, one) = (start.constant(0.0), start.constant(1.0));
    let fraction = (-low_slope / (high_slope - low_slope).greater(zero)).clamped(zero, one);
    low + (high - low) * fraction
}

#[inline(always)]
fn distance_slope<T: Real>(half_size: Vector<T>, axis: Segment<T>, along: T) -> T {
    let point = axis.at(along);
    (point - nearest_in_box(half_size, point)).dot(axis.direction)
}

/// The shortest way to move a segment out of the box, and its separation that way.
#[inline(always)]
fn least_overlap<T: Real>(half_size: Vector<T>, axis: Segment<T>) -> (Vector<T>, T) {
    let extent = half_size + axis.direction.abs() * axis.half_length;
    let (face, mut best) = Axis::of_largest(axis.center.abs() - extent);
    let mut way_out = face.unit(best);
    for edge in Matrix::IDENTITY.broadcast(best).columns() {
        let across = edge.cross(axis.direction);
        let unit = across.normalize_or(edge);
        let separation = axis.center.dot(unit).abs() - unit.abs().dot(half_size);
        // A face gives two points, so it wins a near tie.
        let better = across.length_squared().above(1e-6) & (best * 0.95).less(separation);
        best = T::select(better, separation, best);
        way_out = Vector::select(better, unit, way_out);
    }
    (way_out * axis.center.dot(way_out).sign(), best)
}
