//! Rectangles, capsules and circles, which are all rectangles with a border.

use cairn_math::{Real, Space, Vector};

use super::edges::{AXIS_HYSTERESIS, Edges};
use crate::contact::{Manifold, Pairing, Point};

const PLANE: Space = Space::Plane;

/// A core in the first shape's axes.
#[derive(Clone, Copy)]
struct Core<T> {
    center: Vector<T>,
    axes: [Vector<T>; 2],
    half_size: Vector<T>,
}

impl<T: Real> Core<T> {
    #[inline(always)]
    fn select(mask: T::Mask, yes: Self, no: Self) -> Self {
        let x = Vector::select(mask, yes.axes[0], no.axes[0]);
        Self {
            center: Vector::select(mask, yes.center, no.center),
            axes: [x, PLANE.tangents(x)[0]],
            half_size: Vector::select(mask, yes.half_size, no.half_size),
        }
    }

    /// The better of two scores, one for the edges across each axis, and whether it is that for x.
    /// A capsule has no edges at its ends.
    #[inline(always)]
    fn better(self, x: T, y: T) -> (T, T::Mask) {
        let is_x = (y.less(x) | !self.half_size.x.above(0.0)) & self.half_size.y.above(0.0);
        (T::select(is_x, x, y), is_x)
    }

    /// The edge across x or y that is on the side of `toward`, and its normal.
    #[inline(always)]
    fn edge(self, is_x: T::Mask, toward: Vector<T>) -> ([Vector<T>; 2], Vector<T>) {
        let (axis, Vector { x, y, .. }) = (
            Vector::select(is_x, self.axes[0], self.axes[1]),
            self.half_size,
        );
        let normal = PLANE.linear(axis * PLANE.dot(axis, toward).sign());
        let middle = self.center + normal * T::select(is_x, x, y);
        let half = PLANE.tangents(normal)[0] * T::select(is_x, y, x);
        (
            [PLANE.linear(middle - half), PLANE.linear(middle + half)],
            normal,
        )
    }
}

/// Two rectangles or capsules, by the separating axis test.
#[inline(always)]
pub fn collide_rectangles<T: Real>(pairing: &Pairing<T>) -> Manifold<T> {
    let (position, unit) = (pairing.position, Vector::X.broadcast(pairing.margin));
    let turned = PLANE.rotate(pairing.rotation, unit);
    let first = Core {
        center: Vector::ZERO.broadcast(pairing.margin),
        axes: [unit, Vector::Y.broadcast(pairing.margin)],
        half_size: pairing.first.half_size,
    };
    let second = Core {
        center: position,
        axes: [turned, PLANE.tangents(turned)[0]],
        half_size: pairing.second.half_size,
    };
    let (a, b, cosine, sine) = (
        first.half_size,
        second.half_size,
        turned.x.abs(),
        turned.y.abs(),
    );
    let (first_gap, first_is_x) = first.better(
        position.x.abs() - a.x - (cosine * b.x + sine * b.y),
        position.y.abs() - a.y - (sine * b.x + cosine * b.y),
    );
    let (second_gap, second_is_x) = second.better(
        PLANE.dot(position, second.axes[0]).abs() - b.x - (cosine * a.x + sine * a.y),
        PLANE.dot(position, second.axes[1]).abs() - b.y - (sine * a.x + cosine * a.y),
    );
    let thickness = pairing.first.thickness().lesser(pairing.second.thickness());
    let is_flipped = (first_gap + thickness * AXIS_HYSTERESIS).less(second_gap);
    let (owner, other) = (
        Core::select(is_flipped, second, first),
        Core::select(is_flipped, first, second),
    );
    let is_x = is_flipped & second_is_x | !is_flipped & first_is_x;
    let (reference, normal) = owner.edge(is_x, other.center - owner.center);
    let (_, is_x) = other.better(
        PLANE.dot(other.axes[0], normal).abs(),
        PLANE.dot(other.axes[1], normal).abs(),
    );
    let edges = Edges {
        is_flipped,
        normal,
        reference,
        incident: other.edge(is_x, -normal).0,
        gap: T::select(is_flipped, second_gap, first_gap),
    };
    edges.manifold(pairing, thickness)
}

/// A rectangle, a capsule or a circle, and a circle.
#[inline(always)]
pub fn collide_circle<T: Real>(pairing: &Pairing<T>) -> Manifold<T> {
    let (center, zero) = (pairing.position, pairing.margin.constant(0.0));
    let Vector { x, y, .. } = center.abs() - pairing.first.half_size;
    let beyond = Vector::in_plane(x.positive_part(), y.positive_part());
    let (distance, is_x) = (PLANE.length(beyond), y.less(x));
    // A centre in the core leaves by the nearest edge.
    let way_out = Vector::select(is_x, Vector::X.broadcast(zero), Vector::Y.broadcast(zero));
    let is_outside = distance.above(1e-15);
    let outward = Vector::select(
        is_outside,
        beyond * (zero.constant(1.0) / distance),
        way_out,
    );
    let normal = PLANE.linear(outward.times(center.signs()));
    let separation = T::select(is_outside, distance, x.greater(y))
        - pairing.first.radius
        - pairing.second.radius;
    let position = PLANE.linear(center - normal * (pairing.second.radius + separation * 0.5));
    Manifold::single(
        normal,
        Point {
            position,
            separation,
        },
        pairing.reach(normal),
    )
}
