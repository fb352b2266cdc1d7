//! The manifold of two cores in the plane, from the edges at which they face each other.

use cairn_math::{Mask, Real, Space, Vector};

use crate::contact::{Manifold, Pairing, Point};

const PLANE: Space = Space::Plane;

/// The second shape's edge must beat the first's by this share of the thinner one's half width, or
/// rounding would flip a resting contact between them.
pub(super) const AXIS_HYSTERESIS: f32 = 2e-3;

/// Two corners whose normal is within this tangent of the edge's use the edge, which has more points.
const FLAT_CORNER: f32 = 0.03;

/// Two edges, in the first shape's axes.
pub(super) struct Edges<T: Real> {
    /// The reference edge is the second shape's.
    pub is_flipped: T::Mask,
    /// Out of the reference edge, whose ends run counter-clockwise.
    pub normal: Vector<T>,
    pub reference: [Vector<T>; 2],
    /// Its ends run counter-clockwise too, and so against the reference's.
    pub incident: [Vector<T>; 2],
    /// Between the cores, along the normal.
    pub gap: T,
}

/// A place by its distance along the reference edge, and its height above it.
#[derive(Clone, Copy)]
struct Place<T> {
    along: T,
    height: T,
}

impl<T: Real> Place<T> {
    #[inline(always)]
    fn select(mask: T::Mask, yes: Self, no: Self) -> Self {
        Self {
            along: T::select(mask, yes.along, no.along),
            height: T::select(mask, yes.height, no.height),
        }
    }
}

impl<T: Real> Edges<T> {
    #[inline(always)]
    pub fn manifold(&self, pairing: &Pairing<T>, thickness: T) -> Manifold<T> {
        let ([tangent, _], origin) = (PLANE.tangents(self.normal), self.reference[0]);
        let length = PLANE.dot(self.reference[1] - origin, tangent);
        let [high, low] = [self.place(0, tangent), self.place(1, tangent)];
        let slope = (high.height - low.height) * (high.along - low.along).inverse_or_zero();
        let radii = pairing.first.radius + pairing.second.radius;
        let overhang = self.gap.positive_part().lesser(radii) * FLAT_CORNER;
        let (start, end) = (-overhang, length + overhang);
        let (from, to) = (low.along.greater(start), high.along.lesser(end));
        let ends = [
            Place {
                along: from,
                height: low.height + slope * (from - low.along),
            },
            Place {
                along: to,
                height: high.height + slope * (to - high.along),
            },
        ];
        // A little slack keeps the corners of flush faces from being lost to rounding.
        let overlaps = (from - thickness * 1e-4).at_most(to);

        let normal = Vector::select(self.is_flipped, -self.normal, self.normal);
        let reach = pairing.reach(normal);
        let mut points = [Point {
            position: origin,
            separation: reach,
        }; 2];
        for (point, end) in points.iter_mut().zip(ends) {
            *point = self.point(
                pairing,
                origin + tangent * end.along,
                self.normal,
                end.height,
            );
        }
        let [a, b] = points;
        let are_one = (to - from).less(thickness * 0.01);
        let has_a =
            overlaps & a.separation.less(reach) & !(are_one & b.separation.less(a.separation));
        let has_b = overlaps & b.separation.less(reach) & !(are_one & has_a);
        let none = a.absent();
        let mut manifold = Manifold {
            normal,
            points: [
                Point::select(has_a, a, b.only_if(has_b)),
                b.only_if(has_a & has_b),
                none,
                none,
            ],
            gap: self.gap - radii,
        };

        // Borders meet around corners, where no edge faces the other.
        let deepest = Place::select(low.height.less(high.height), low, high);
        let is_past_end = deepest.along.less(start) | end.less(deepest.along);
        let may_round = radii.above(0.0) & (!overlaps | is_past_end & self.gap.above(0.0));
        if may_round.any() {
            let corner = Vector::select(deepest.along.below(0.0), origin, self.reference[1]);
            let (outward, distance) = self.way_from(corner);
            let is_askew = PLANE.dot(outward, tangent).abs().above(FLAT_CORNER);
            let is_rounding = may_round & (!overlaps | is_askew);
            let normal = Vector::select(self.is_flipped, -outward, outward);
            let point = self.point(pairing, corner, outward, distance);
            let near = point.only_if(point.separation.less(pairing.reach(normal)));
            manifold.normal = Vector::select(is_rounding, normal, manifold.normal);
            manifold.points[0] = Point::select(is_rounding, near, manifold.points[0]);
            manifold.points[1] = manifold.points[1].only_if(!is_rounding);
            manifold.gap = T::select(is_rounding, point.separation, manifold.gap);
        }
        manifold
    }

    #[inline(always)]
    fn place(&self, end: usize, tangent: Vector<T>) -> Place<T> {
        let offset = self.incident[end] - self.reference[0];
        Place {
            along: PLANE.dot(offset, tangent),
            height: PLANE.dot(offset, self.normal),
        }
    }

    /// The contact where the other core is `height` along `normal` from a point of the reference core.
    #[inline(always)]
    fn point(
        &self,
        pairing: &Pairing<T>,
        base: Vector<T>,
        normal: Vector<T>,
        height: T,
    ) -> Point<T> {
        let (first, second) = (pairing.first.radius, pairing.second.radius);
        let separation = height - first - second;
        let rise = T::select(self.is_flipped, second, first) + separation * 0.5;
        Point {
            position: PLANE.linear(base + normal * rise),
            separation,
        }
    }

    /// The direction and the distance from a point to the incident edge.
    #[inline(always)]
    fn way_from(&self, point: Vector<T>) -> (Vector<T>, T) {
        let (offset, edge) = (
            self.incident[0] - point,
            self.incident[1] - self.incident[0],
        );
        let share = -PLANE.dot(offset, edge) * PLANE.dot(edge, edge).inverse_or_zero();
        let way = PLANE.linear(offset + edge * share.positive_part().lesser(share.constant(1.0)));
        (
            PLANE.linear(way.normalize_or(self.normal)),
            PLANE.length(way),
        )
    }
}
