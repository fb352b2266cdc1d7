//! Two cuboids, by the separating axis test: six faces and nine pairs of edges.

use cairn_math::{Mask, Matrix, Real, Vector, reciprocal_sqrt};

use super::face_clip::{Axis, IncidentFace, clip};
use super::rounds::Segment;
use super::{Manifold, Pairing, Point};

/// An axis must beat the one before by this share of the thinner cuboid's half width, or rounding
/// would flip a resting contact between them.
const AXIS_HYSTERESIS: f32 = 2e-3;

/// Edges whose normal is within this cosine of the face's use the face, which has more points.
const FLAT_EDGE_COSINE: f32 = 0.995;

/// The face of either cuboid that the other is farthest above.
struct Face<T: Real> {
    /// It is the second cuboid's.
    flipped: T::Mask,
    axis: Axis<T>,
    gap: T,
    /// The other cuboid's centre in the owner's axes, cycled so that `axis` is z.
    center: Vector<T>,
    /// From the first cuboid to the second.
    normal: Vector<T>,
}

#[inline(always)]
fn thickness<T: Real>(pairing: &Pairing<T>) -> T {
    pairing.first.thickness().lesser(pairing.second.thickness())
}

impl<T: Real> Face<T> {
    #[inline(always)]
    fn most_separated(pairing: &Pairing<T>, axes: Matrix<T>) -> Self {
        let (first, second) = (pairing.first.half_size, pairing.second.half_size);
        let (position, position_in_second) = (pairing.position, axes.project(pairing.position));
        let first_gaps = position.abs() - first - axes.abs() * second;
        let second_gaps = position_in_second.abs() - second - axes.abs().project(first);
        let first_gap = Axis::of_largest(first_gaps).1 + thickness(pairing) * AXIS_HYSTERESIS;
        let flipped = first_gap.less(Axis::of_largest(second_gaps).1);
        let (axis, gap) = Axis::of_largest(Vector::select(flipped, second_gaps, first_gaps));
        let center = axis.to_last(Vector::select(flipped, -position_in_second, position));
        let outward = axis.unit(gap) * center.z.sign();
        Self {
            flipped,
            axis,
            gap,
            center,
            normal: Vector::select(flipped, -(axes * outward), outward),
        }
    }
}

/// The normal along which two cuboids are farthest apart, and their gap along it. It takes a
/// fraction of the work of a manifold.
#[inline(always)]
pub fn separation<T: Real>(pairing: &Pairing<T>) -> (Vector<T>, T) {
    let axes = pairing.rotation.to_matrix();
    let face = Face::most_separated(pairing, axes);
    let edges = Edges::most_separated(pairing, axes);
    let by_edges = face.gap.less(edges.gap);
    (
        Vector::select(by_edges, edges.normal(pairing, axes), face.normal),
        face.gap.greater(edges.gap),
    )
}

#[inline(always)]
pub(super) fn collide<T: Real>(pairing: &Pairing<T>) -> Manifold<T> {
    let (first, second) = (pairing.first.half_size, pairing.second.half_size);
    let thickness = thickness(pairing);
    let tolerance = thickness * AXIS_HYSTERESIS;
    let (position, axes) = (pairing.position, pairing.rotation.to_matrix());
    let Face {
        flipped,
        axis: face,
        gap: face_gap,
        center,
        normal,
    } = Face::most_separated(pairing, axes);

    // From here "reference" is the cuboid that owns the face, with the face turned to +z.
    let side = center.z.sign();
    let other_axes = Matrix::select(flipped, axes.transpose(), axes);
    let incident = IncidentFace::of_cuboid(
        face_up(center, side),
        Matrix::new(
            face_up(face.to_last(other_axes.x), side),
            face_up(face.to_last(other_axes.y), side),
            face_up(face.to_last(other_axes.z), side),
        ),
        Vector::select(flipped, first, second),
    );
    let reference = face.to_last(Vector::select(flipped, second, first));
    let mut points = clip(reference, incident, pairing.reach(normal), thickness);
    for point in &mut points {
        let local = face.back_from_last(face_up(point.position, side));
        point.position = Vector::select(flipped, position + axes * local, local);
    }

    let edges = Edges::most_separated(pairing, axes);
    let mut manifold = Manifold {
        normal,
        points,
        gap: face_gap.greater(edges.gap),
    };
    let by_edges = (face_gap + tolerance).less(edges.gap);
    if by_edges.any() {
        let crossing = edges.manifold(pairing, axes);
        let chosen = by_edges & crossing.normal.dot(normal).below(FLAT_EDGE_COSINE);
        manifold.normal = Vector::select(chosen, crossing.normal, normal);
        for (point, &at_crossing) in manifold.points.iter_mut().zip(&crossing.points) {
            *point = Point::select(chosen, at_crossing, *point);
        }
    }
    manifold
}

#[inline(always)]
fn face_up<T: Real>(vector: Vector<T>, side: T) -> Vector<T> {
    Vector::new(vector.x, vector.y, vector.z * side)
}

/// The directions of one edge of each cuboid, and the gap at right angles to both.
struct Edges<T> {
    first: Vector<T>,
    second: Vector<T>,
    gap: T,
}

impl<T: Real> Edges<T> {
    #[inline(always)]
    fn most_separated(pairing: &Pairing<T>, axes: Matrix<T>) -> Self {
        let none = pairing.margin.constant(f32::MIN);
        let position = pairing.position.to_array();
        let first = pairing.first.half_size.to_array();
        let second = pairing.second.half_size.to_array();
        let columns = [axes.x.to_array(), axes.y.to_array(), axes.z.to_array()];
        let mut gaps = [[none; 3]; 3];
        for (j, column) in columns.iter().enumerate() {
            let (j1, j2) = ((j + 1) % 3, (j + 2) % 3);
            for i in 0..3 {
                let (i1, i2) = ((i + 1) % 3, (i + 2) % 3);
                let distance = position[i2] * column[i1] - position[i1] * column[i2];
                let extent = first[i1] * column[i2].abs()
                    + first[i2] * column[i1].abs()
                    + second[j1] * columns[j2][i].abs()
                    + second[j2] * columns[j1][i].abs();
                let sine_squared = column[i1] * column[i1] + column[i2] * column[i2];
                let gap = (distance.abs() - extent) * reciprocal_sqrt::<2, T>(sine_squared);
                // Nearly parallel edges have no axis of their own, only rounding noise.
                gaps[j][i] = T::select(sine_squared.above(1e-4), gap, none);
            }
        }
        let [x, y, z] = gaps;
        let by_second = Matrix::new(
            Vector::new(x[0], x[1], x[2]),
            Vector::new(y[0], y[1], y[2]),
            Vector::new(z[0], z[1], z[2]),
        );
        let (of_first, gap) =
            Axis::of_largest(by_second.x.greater(by_second.y).greater(by_second.z));
        let (of_second, _) = Axis::of_largest(Vector::new(
            of_first.to_last(by_second.x).z,
            of_first.to_last(by_second.y).z,
            of_first.to_last(by_second.z).z,
        ));
        Self {
            first: of_first.unit(gap),
            second: of_second.unit(gap),
            gap,
        }
    }

    #[inline(always)]
    fn normal(&self, pairing: &Pairing<T>, axes: Matrix<T>) -> Vector<T> {
        let across = self
            .first
            .cross(axes * self.second)
            .normalize_or(self.first);
        across * across.dot(pairing.position).sign()
    }

    #[inline(always)]
    fn manifold(&self, pairing: &Pairing<T>, axes: Matrix<T>) -> Manifold<T> {
        let normal = self.normal(pairing, axes);
        let first = outermost_edge(pairing.first.half_size, self.first, normal);
        let own = outermost_edge(pairing.second.half_size, self.second, -axes.project(normal));
        let (on_first, on_second) = first.closest_points(Segment {
            center: pairing.position + axes * own.center,
            direction: axes * self.second,
            half_length: own.half_length,
        });
        let point = Point {
            position: (on_first + on_second).scaled(0.5),
            separation: self.gap,
        };
        Manifold::single(normal, point, pairing.reach(normal))
    }
}

/// Of the four edges along the unit axis `direction`, the one farthest `toward`.
#[inline(always)]
fn outermost_edge<T: Real>(
    half_size: Vector<T>,
    direction: Vector<T>,
    toward: Vector<T>,
) -> Segment<T> {
    let corner = half_size.times(toward.signs());
    Segment {
        center: corner - corner.times(direction),
        direction,
        half_length: half_size.dot(direction),
    }
}
