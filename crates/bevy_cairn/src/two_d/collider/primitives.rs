//! Colliders from `bevy_math`'s shapes. Those that may have no area or length convert with `try_from`.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use cairn_solver::ShapeError;

use super::concave::PolygonError;
use super::{Collider, on_circle};

/// The chords in a whole turn of an arc.
const CHORDS: f32 = 32.0;

/// How far a line reaches each way, in units. A half-space reaches as far.
const LINE_REACH: f32 = 1e5;

/// Counter-clockwise, around the top.
fn points_on(Arc2d { radius, half_angle }: Arc2d) -> Vec<Vec2> {
    let half_angle = half_angle.clamp(-PI, PI);
    let chords = (2.0 * half_angle.abs() / TAU * CHORDS).ceil().max(2.0) as u32;
    let angle = |k| half_angle * (2.0 * k as f32 / chords as f32 - 1.0);
    Vec::from_iter((0..=chords).map(|k| on_circle(radius, angle(k))))
}

impl From<Circle> for Collider {
    fn from(circle: Circle) -> Self {
        Self::circle(circle.radius)
    }
}

impl From<Rectangle> for Collider {
    fn from(rectangle: Rectangle) -> Self {
        let size = rectangle.size();
        Self::rectangle(size.x, size.y)
    }
}

impl From<Capsule2d> for Collider {
    fn from(capsule: Capsule2d) -> Self {
        Self::capsule(capsule.radius, 2.0 * capsule.half_length)
    }
}

macro_rules! try_from {
    ($($error:ty { $($(#[$doc:meta])* |$own:ident: $primitive:ty| $make:expr;)* })*) => {$($(
        impl TryFrom<$primitive> for Collider {
            type Error = $error;

            $(#[$doc])*
            fn try_from($own: $primitive) -> Result<Self, $error> {
                $make
            }
        }
    )*)*};
}

try_from! {
    ShapeError {
        |ellipse: Ellipse| Self::ellipse(ellipse.half_size.x, ellipse.half_size.y);
        |triangle: Triangle2d| Self::convex_hull(&triangle.vertices);
        |polygon: RegularPolygon| Self::regular_polygon(polygon.circumradius(), polygon.sides);
        |polygon: ConvexPolygon| Self::convex_hull(polygon.vertices());
        |rhombus: Rhombus| {
            let ways = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
            Self::convex_hull(&ways.map(|way| way * rhombus.half_diagonals))
        };
        /// With 32 chords to a turn.
        |segment: CircularSegment| Self::convex_hull(&points_on(segment.arc));
        /// A polyline, with 32 chords to a turn.
        |arc: Arc2d| Self::polyline(&points_on(arc));
        |segment: Segment2d| Self::polyline(&segment.vertices);
        |line: Polyline2d| Self::polyline(&line.vertices);
        /// A segment that reaches 100,000 units each way.
        |line: Line2d| Self::segment(line.direction * -LINE_REACH, line.direction * LINE_REACH);
        |plane: Plane2d| Self::half_space(*plane.normal);
    }
    PolygonError {
        |polygon: Polygon| Self::polygon(&polygon.vertices);
        /// With 32 chords to a turn.
        |sector: CircularSector| match points_on(sector.arc) {
            rim if sector.half_angle() >= PI => Ok(Self::convex_hull(&rim)?),
            rim => Self::polygon(&[rim, vec![Vec2::ZERO]].concat()),
        };
        |ring: Annulus| Ring::new(ring.outer_circle, ring.inner_circle).try_into();
        |ring: Ring<Circle>| between(ring.outer_shape.into(), ring.inner_shape.into());
        |ring: Ring<Rectangle>| between(ring.outer_shape.into(), ring.inner_shape.into());
        |ring: Ring<Capsule2d>| between(ring.outer_shape.into(), ring.inner_shape.into());
        |ring: Ring<Ellipse>| between_polygons(ring);
        |ring: Ring<Triangle2d>| between_polygons(ring);
        |ring: Ring<RegularPolygon>| between_polygons(ring);
        |ring: Ring<Rhombus>| between_polygons(ring);
        |ring: Ring<CircularSegment>| between_polygons(ring);
    }
}

/// The area between two convex shapes.
fn between(outer: Collider, inner: Collider) -> Result<Collider, PolygonError> {
    let [outer, inner] = [outer, inner].map(|own| {
        let shape = own.shape();
        shape.validate().map(|()| shape.rim())
    });
    Collider::polygon_with_holes(&outer?, &[&inner?])
}

fn between_polygons<P>(ring: Ring<P>) -> Result<Collider, PolygonError>
where
    P: Primitive2d + TryInto<Collider, Error = ShapeError>,
{
    between(ring.outer_shape.try_into()?, ring.inner_shape.try_into()?)
}
