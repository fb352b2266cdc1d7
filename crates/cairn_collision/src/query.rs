//! Casts, nearest points and overlaps against one placed shape.

use cairn_math::glam::DVec3;
use cairn_math::{SimdLevel, Vector};

use crate::bvh::{Aabb, Probe};
use crate::convex::{
    Convex, Core, Separation, cast, separation, separation_until, triangle_normal,
};
use crate::{Placed, Pose, Shape};

/// A place on a shape that a query found.
#[derive(Clone, Copy, Debug)]
pub struct Found {
    pub distance: f64,
    pub point: DVec3,
    /// The unit vector out of the shape.
    pub normal: DVec3,
    /// The index of a mesh's triangle or a compound's part, and otherwise zero.
    pub piece: u32,
}

impl Found {
    fn new(distance: f64, separation: Separation, piece: u32) -> Self {
        Self {
            distance,
            point: separation.on_first,
            normal: separation.normal,
            piece,
        }
    }

    /// The nearer of the two; in a tie, the lower piece.
    fn nearer(a: Option<Self>, b: Option<Self>) -> Option<Self> {
        match (a, b) {
            (Some(a), Some(b)) if (b.distance, b.piece) < (a.distance, a.piece) => Some(b),
            _ => a.or(b),
        }
    }
}

fn dot_at<'a>(point: DVec3) -> Convex<'a> {
    Convex::bare(Core::Segment(0.0), Pose::at(point))
}

impl Placed<'_> {
    /// Where a ray along a unit vector first meets the shape, within `limit`.
    pub fn cast_ray(
        &self,
        simd: SimdLevel,
        origin: DVec3,
        direction: DVec3,
        limit: f64,
    ) -> Option<Found> {
        self.cast_solid(simd, &dot_at(origin), direction, limit)
    }

    /// Where a shape with a volume, moved along a unit vector, first meets this one.
    pub fn cast_shape(
        &self,
        simd: SimdLevel,
        moved: &Placed,
        direction: DVec3,
        limit: f64,
    ) -> Option<Found> {
        let hits = moved
            .solids()
            .map(|solid| self.cast_solid(simd, &solid, direction, limit));
        hits.fold(None, Found::nearer)
    }

    /// The shape's nearest point within `limit`. A point inside a solid is its own nearest.
    pub fn project(&self, simd: SimdLevel, point: DVec3, limit: f64) -> Option<Found> {
        let (dot, scale) = (dot_at(point), self.tree_scale());
        let probe = Probe::Point {
            at: (self.pose.local_point(point) / scale).as_vec3().into(),
            scale: scale.abs().as_vec3().into(),
        };
        let region = dot.bounds_in(&self.pose);
        self.nearest(simd, &probe, limit, |index| {
            let apart = separation(&self.piece(index, &region), &dot, DVec3::ZERO);
            let distance = if apart.gap > 0.0 { apart.gap } else { 0.0 };
            let point = point - apart.normal * distance;
            (distance <= limit).then_some(Found {
                point,
                ..Found::new(distance, apart, index)
            })
        })
    }

    /// Whether the two touch. At least one must have a volume.
    pub fn overlaps(&self, simd: SimdLevel, other: &Placed) -> bool {
        let (whole, solid) = if other.shape.has_volume() {
            (self, other)
        } else {
            (other, self)
        };
        solid.solids().any(|solid| {
            let (region, mut touches) = (solid.bounds_in(&whole.pose), false);
            whole.each_piece_in(simd, region, |index| {
                let is_apart = |_, gap: f64| gap > 0.0;
                touches = touches
                    || separation_until(
                        &whole.piece(index, &region),
                        &solid,
                        DVec3::ZERO,
                        false,
                        is_apart,
                    )
                    .gap <= 0.0;
            });
            touches
        })
    }

    fn cast_solid(
        &self,
        simd: SimdLevel,
        solid: &Convex,
        direction: DVec3,
        limit: f64,
    ) -> Option<Found> {
        if let Shape::HalfSpace = self.shape {
            return cast_at_plane(&self.pose, solid, direction, limit);
        }
        let (region, scale) = (solid.bounds_in(&self.pose), self.tree_scale());
        let probe = Probe::Sweep {
            bounds: region.divided_by(scale),
            direction: Vector::from((self.pose.local_direction(direction) / scale).as_vec3()),
        };
        let is_ray = solid.thickness.is_infinite();
        self.nearest(simd, &probe, limit, |index| {
            let piece = self.piece(index, &Aabb::EMPTY);
            if is_ray && let Core::Triangle(corners) = piece.core {
                let corners = corners.map(|corner| piece.pose.point(corner));
                let hit = ray_at_triangle(corners, solid.pose.origin, direction, index);
                return hit.filter(|hit| hit.distance <= limit);
            }
            let start = separation(&piece, solid, DVec3::ZERO);
            let (share, then) = cast(&piece, solid, start, direction * limit, 0.0)?;
            Some(Found::new(share * limit, then, index))
        })
    }

    fn nearest(
        &self,
        simd: SimdLevel,
        probe: &Probe,
        limit: f64,
        test: impl Fn(u32) -> Option<Found>,
    ) -> Option<Found> {
        let Some(tree) = self.tree() else {
            return test(0);
        };
        let mut best = None;
        tree.search(simd, probe, limit as f32, &mut |index| {
            best = Found::nearer(best, test(index));
            best.map_or(limit, |best| best.distance) as f32
        });
        best
    }
}

fn cast_at_plane(pose: &Pose, solid: &Convex, direction: DVec3, limit: f64) -> Option<Found> {
    let normal = pose.axes.y_axis;
    let lowest = solid.support(-normal) - normal * solid.radius;
    let (gap, closing) = ((lowest - pose.origin).dot(normal), -direction.dot(normal));
    let distance = if gap > 0.0 { gap / closing } else { 0.0 };
    (gap <= 0.0 || gap <= closing * limit).then(|| Found {
        distance,
        point: lowest + direction * distance,
        normal,
        piece: 0,
    })
}

fn ray_at_triangle(
    corners: [DVec3; 3],
    origin: DVec3,
    direction: DVec3,
    piece: u32,
) -> Option<Found> {
    let [a, b, c] = corners.map(|corner| corner - origin);
    // Two triangles give a shared edge exactly opposite signs, so no ray slips between them.
    let sides = [a.cross(b), b.cross(c), c.cross(a)].map(|moment| moment.dot(direction));
    let is_inside = sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0);
    if !is_inside {
        return None;
    }
    let normal = triangle_normal(corners);
    let facing = normal.dot(direction);
    let distance = a.dot(normal) / facing;
    (facing.abs() > 1e-12 && distance >= 0.0).then(|| Found {
        distance,
        point: origin + direction * distance,
        normal: if facing < 0.0 { normal } else { -normal },
        piece,
    })
}
