//! Casts, nearest points and overlaps against one placed shape.

use core::cell::RefCell;

use cairn_math::glam::DVec3;
use cairn_math::{SimdLevel, Vector};

use crate::bvh::{Aabb, Probe};
use crate::convex::{
    Convex, Core, Separation, WheelCast, cast, edge_normal, separation, separation_until,
    triangle_normal,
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

/// Which finds count.
pub type Accept<'a> = &'a dyn Fn(&Found) -> bool;

/// A straight move, which ends `clearance` short of what it meets.
#[derive(Clone, Copy, Debug)]
pub struct Sweep {
    /// A unit vector.
    pub direction: DVec3,
    pub limit: f64,
    pub clearance: f64,
}

fn dot_at<'a>(point: DVec3) -> Convex<'a> {
    Convex::bare(Core::Segment(0.0), Pose::at(point))
}

impl Placed<'_> {
    /// Where a ray first meets the shape.
    pub fn cast_ray(
        &self,
        simd: SimdLevel,
        origin: DVec3,
        sweep: Sweep,
        accept: Accept,
    ) -> Option<Found> {
        self.cast_solid(simd, &dot_at(origin), sweep, accept)
    }

    /// Where a shape with a volume first meets this one.
    pub fn cast_shape(
        &self,
        simd: SimdLevel,
        moved: &Placed,
        sweep: Sweep,
        accept: Accept,
    ) -> Option<Found> {
        let hits = moved
            .solids()
            .map(|solid| self.cast_solid(simd, &solid, sweep, accept));
        hits.fold(None, Found::nearer)
    }

    /// The piece that a shape with a volume is deepest in, or nearest to within `reach`. The
    /// distance is negative in an overlap.
    pub fn deepest(
        &self,
        simd: SimdLevel,
        other: &Placed,
        reach: f64,
        accept: Accept,
    ) -> Option<Found> {
        let mut deepest = None;
        for solid in other.solids() {
            let region = solid.bounds_in(&self.pose).grown(reach as f32);
            self.each_piece_in(simd, region, |index| {
                let apart = separation(&self.piece(index, &region), &solid, DVec3::ZERO);
                let found = Some(Found::new(apart.gap, apart, index));
                let near = found.filter(|found| found.distance < reach && accept(found));
                deepest = Found::nearer(deepest, near);
            });
        }
        deepest
    }

    /// The shape's nearest point within `limit`. A point inside a solid is its own nearest.
    pub fn project(
        &self,
        simd: SimdLevel,
        point: DVec3,
        limit: f64,
        accept: Accept,
    ) -> Option<Found> {
        let (dot, scale) = (dot_at(point), self.tree_scale());
        let probe = Probe::Point {
            at: (self.pose.local_point(point) / scale).as_vec3().into(),
            scale: scale.abs().as_vec3().into(),
        };
        let region = dot.bounds_in(&self.pose);
        self.nearest(simd, &probe, limit, accept, |index, _| {
            let apart = separation(&self.piece(index, &region), &dot, DVec3::ZERO);
            let distance = if apart.gap > 0.0 { apart.gap } else { 0.0 };
            let point = point - apart.normal * distance;
            (distance <= limit).then_some(Found {
                point,
                ..Found::new(distance, apart, index)
            })
        })
    }

    /// The lowest of its `wanted` pieces that touches `other`. One of the two must have a volume.
    pub fn overlap(
        &self,
        simd: SimdLevel,
        other: &Placed,
        wanted: &dyn Fn(u32) -> bool,
    ) -> Option<u32> {
        let is_swapped = !other.shape.has_volume();
        let (whole, solids) = if is_swapped {
            (other, self)
        } else {
            (self, other)
        };
        let mut lowest = None;
        for (solid, part) in solids.solids().zip(0..) {
            let region = solid.bounds_in(&whole.pose);
            whole.each_piece_in(simd, region, |index| {
                let own = if is_swapped { part } else { index };
                if lowest.is_none_or(|lowest| own < lowest) && wanted(own) {
                    let (piece, is_apart) = (whole.piece(index, &region), |_, gap: f64| gap > 0.0);
                    if separation_until(&piece, &solid, DVec3::ZERO, false, is_apart).gap <= 0.0 {
                        lowest = Some(own);
                    }
                }
            });
        }
        lowest
    }

    /// Visits its pieces and those of `other` that touch, each pair at least once. A mesh or a polyline
    /// counts as the one piece zero. One of the two must have a volume.
    pub fn each_overlap(&self, simd: SimdLevel, other: &Placed, visit: &mut dyn FnMut([u32; 2])) {
        if !other.shape.has_volume() {
            if self.shape.has_volume() {
                other.each_overlap(simd, self, &mut |[theirs, own]| visit([own, theirs]));
            }
            return;
        }
        let is_sheet = self.shape.is_sheet();
        for (solid, part) in other.solids().zip(0..) {
            let (region, mut is_done) = (solid.bounds_in(&self.pose), false);
            self.each_piece_in(simd, region, |index| {
                let (piece, is_apart) = (self.piece(index, &region), |_, gap: f64| gap > 0.0);
                if !is_done
                    && separation_until(&piece, &solid, DVec3::ZERO, false, is_apart).gap <= 0.0
                {
                    visit([if is_sheet { 0 } else { index }, part]);
                    is_done = is_sheet;
                }
            });
        }
    }

    /// As [`each_overlap`](Self::each_overlap), for the pieces that come to touch as `moved` moves.
    pub fn each_entry(
        &self,
        simd: SimdLevel,
        moved: &Placed,
        sweep: Sweep,
        visit: &mut dyn FnMut([u32; 2]),
    ) {
        let (is_sheet, visit) = (self.shape.is_sheet(), RefCell::new(visit));
        for (solid, part) in moved.solids().zip(0..) {
            if is_sheet {
                let first = self.cast_solid(simd, &solid, sweep, &|_| true);
                if first.is_some_and(|found| found.distance > 0.0) {
                    visit.borrow_mut()([0, part]);
                }
                continue;
            }
            // Refusing each find keeps the search going to the end of the path.
            self.cast_solid(simd, &solid, sweep, &|found| {
                if found.distance > 0.0 {
                    visit.borrow_mut()([found.piece, part]);
                }
                false
            });
        }
    }

    fn cast_solid(
        &self,
        simd: SimdLevel,
        solid: &Convex,
        sweep: Sweep,
        accept: Accept,
    ) -> Option<Found> {
        if let Shape::HalfSpace { normal } = self.shape {
            let normal = self.pose.axes * normal.as_dvec3().normalize();
            return cast_at_plane(self.pose.origin, normal, solid, sweep).filter(accept);
        }
        let Sweep {
            direction,
            limit,
            clearance,
        } = sweep;
        let (region, scale) = (solid.bounds_in(&self.pose), self.tree_scale());
        let probe = Probe::Sweep {
            bounds: region.grown(clearance as f32).divided_by(scale),
            direction: Vector::from((self.pose.local_direction(direction) / scale).as_vec3()),
        };
        let is_ray = solid.thickness.is_infinite();
        let wheel_on_mesh = match self.shape {
            Shape::Mesh(mesh) if clearance == 0.0 && solid.radius == 0.0 => {
                WheelCast::new(&self.pose, solid, direction).map(|wheel| (wheel, mesh))
            }
            _ => None,
        };
        self.nearest(simd, &probe, limit, accept, |index, nearest| {
            if let Some((wheel, mesh)) = &wheel_on_mesh {
                let touch = wheel.touch(mesh.triangle(index), nearest)?;
                if touch.distance >= 0.0 {
                    return Some(Found::new(touch.distance, wheel.separation(touch), index));
                }
            }
            let piece = self.piece(index, &Aabb::EMPTY);
            if is_ray && let Core::Triangle(corners) = piece.core {
                let corners = corners.map(|corner| piece.pose.point(corner));
                let hit = ray_at_triangle(corners, solid.pose.origin, direction, index);
                return hit.filter(|hit| hit.distance <= limit);
            }
            if is_ray && let Core::Edge(ends) = piece.core {
                let ends = ends.map(|end| piece.pose.point(end));
                let hit = ray_at_edge(ends, solid.pose.origin, direction, index);
                return hit.filter(|hit| hit.distance <= limit);
            }
            let start = separation(&piece, solid, DVec3::ZERO);
            let (share, then) = cast(&piece, solid, start, direction * limit, clearance)?;
            Some(Found::new(share * limit, then, index))
        })
    }

    /// `test` is given each piece, and the distance that it has to beat.
    fn nearest(
        &self,
        simd: SimdLevel,
        probe: &Probe,
        limit: f64,
        accept: Accept,
        test: impl Fn(u32, f64) -> Option<Found>,
    ) -> Option<Found> {
        let test = |index, nearest| test(index, nearest).filter(accept);
        let Some(tree) = self.tree() else {
            return test(0, limit);
        };
        let (mut best, mut nearest) = (None, limit);
        tree.search(simd, probe, limit as f32, &mut |index| {
            if let Some(found) = test(index, nearest) {
                best = Found::nearer(best, Some(found));
                nearest = nearest.min(found.distance);
            }
            nearest as f32
        });
        best
    }
}

fn cast_at_plane(origin: DVec3, normal: DVec3, solid: &Convex, sweep: Sweep) -> Option<Found> {
    let Sweep {
        direction,
        limit,
        clearance,
    } = sweep;
    let lowest = solid.support(-normal) - normal * (solid.radius + clearance);
    let (gap, closing) = ((lowest - origin).dot(normal), -direction.dot(normal));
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
    ray_at_sheet(a, triangle_normal(corners), origin, direction, piece)
}

fn ray_at_edge(ends: [DVec3; 2], origin: DVec3, direction: DVec3, piece: u32) -> Option<Found> {
    // Two edges give a shared end the same side, so no ray slips between them.
    let [a, b] = ends.map(|end| (end - origin).cross(direction).z);
    let hit = || {
        ray_at_sheet(
            ends[0] - origin,
            edge_normal(ends),
            origin,
            direction,
            piece,
        )
    };
    (a.min(b) <= 0.0 && a.max(b) >= 0.0).then(hit)?
}

/// Where a ray meets the plane that is `offset` from its origin.
#[inline(always)]
fn ray_at_sheet(
    offset: DVec3,
    normal: DVec3,
    origin: DVec3,
    direction: DVec3,
    piece: u32,
) -> Option<Found> {
    let facing = normal.dot(direction);
    let distance = offset.dot(normal) / facing;
    (facing.abs() > 1e-12 && distance >= 0.0).then(|| Found {
        distance,
        point: origin + direction * distance,
        normal: if facing < 0.0 { normal } else { -normal },
        piece,
    })
}
