//! Barber, Dobkin and Huhdanpaa's Quickhull, on a grid of integers.
//!
//! Which side of a plane a point is on is then exact, so no input can tangle the surface.

use cairn_math::glam::{DVec3, I64Vec3, Vec3};

use crate::ShapeError;
use crate::error::{LEAST_SIZE, check_size};

pub(super) const MOST_VERTICES: usize = 256;

/// Cells along the longest side: finer than an `f32`, while a cross product fits an `i64`.
const CELLS: f64 = (1 << 28) as f64;

/// A point that sticks out by less than this share of the longest side is left out.
const NEGLIGIBLE: f64 = 1e-6;

/// A triangle of the surface.
pub(super) struct Facet {
    /// Counter-clockwise from outside.
    pub corners: [u32; 3],
    /// Outward, and as long as twice the area in cells.
    pub normal: I64Vec3,
    /// The points beyond it that no other facet has claimed.
    outside: Vec<u32>,
    /// The greatest height of those in cells, and its point.
    peak: (f64, u32),
}

impl Facet {
    fn new(grid: &[I64Vec3], corners: [u32; 3]) -> Self {
        let [a, b, c] = corners.map(|corner| grid[corner as usize]);
        Self {
            corners,
            normal: (b - a).cross(c - a),
            outside: Vec::new(),
            peak: (0.0, 0),
        }
    }

    /// A point's height, times the length of the normal.
    fn side(&self, grid: &[I64Vec3], point: u32) -> i128 {
        let offset = grid[point as usize] - grid[self.corners[0] as usize];
        let product = |axis: usize| i128::from(self.normal[axis]) * i128::from(offset[axis]);
        product(0) + product(1) + product(2)
    }

    fn edges(&self) -> [[u32; 2]; 3] {
        let [a, b, c] = self.corners;
        [[a, b], [b, c], [c, a]]
    }
}

/// The vertices of the hull of finite `points`, and its facets by indices into those.
pub(super) fn wrap(points: &[Vec3]) -> Result<(Vec<Vec3>, Vec<Facet>), ShapeError> {
    let low = points.iter().copied().fold(Vec3::MAX, Vec3::min);
    let high = points.iter().copied().fold(Vec3::MIN, Vec3::max);
    let size = (high - low).max_element();
    check_size(LEAST_SIZE, "a hull's length", size)?;
    let cell = |point: &Vec3| (point.as_dvec3() - low.as_dvec3()) * (CELLS / f64::from(size));
    let grid: Vec<_> = points.iter().map(|at| cell(at).as_i64vec3()).collect();

    let mut facets = tetrahedron(&grid)?;
    hand_out(&grid, 0..grid.len() as u32, &mut facets);
    // A closed surface of triangles has 2v - 4 of them. A vertex may be swallowed by a later one.
    for _ in 0..4 * MOST_VERTICES {
        let (height, peak) = facets.iter().fold((0.0, 0), |best, facet| {
            if facet.peak.0 > best.0 {
                facet.peak
            } else {
                best
            }
        });
        if height <= NEGLIGIBLE * CELLS || facets.len() >= 2 * MOST_VERTICES - 4 {
            break;
        }
        raise(&grid, peak, &mut facets);
    }

    let mut kept: Vec<_> = facets.iter().flat_map(|facet| facet.corners).collect();
    kept.sort_unstable();
    kept.dedup();
    for corner in facets.iter_mut().flat_map(|facet| &mut facet.corners) {
        *corner = kept.partition_point(|point| point < corner) as u32;
    }
    let vertices = kept.iter().map(|&point| points[point as usize]).collect();
    Ok((vertices, facets))
}

/// Four points that are far apart, as a closed surface.
fn tetrahedron(grid: &[I64Vec3]) -> Result<Vec<Facet>, ShapeError> {
    let highest = |score: &dyn Fn(DVec3) -> f64| {
        let scores = grid.iter().map(|point| score(point.as_dvec3())).zip(0u32..);
        scores.fold(
            (-1.0, 0),
            |best, own| if own.0 > best.0 { own } else { best },
        )
    };
    let at = |point: u32| grid[point as usize].as_dvec3();
    let (_, a) = highest(&|point| point.distance_squared(at(0)));
    let (_, b) = highest(&|point| point.distance_squared(at(a)));
    let (_, c) = highest(&|point| (point - at(a)).cross(at(b) - at(a)).length_squared());
    let base = Facet::new(grid, [a, b, c]);
    let normal = base.normal.as_dvec3().normalize_or_zero();
    let (height, d) = highest(&|point| (point - at(a)).dot(normal).abs());
    if height <= NEGLIGIBLE * CELLS {
        return Err(ShapeError::Flat);
    }
    let (b, c) = if base.side(grid, d) > 0 {
        (c, b)
    } else {
        (b, c)
    };
    let sides = [[a, b, c], [b, a, d], [c, b, d], [a, c, d]];
    Ok(sides.map(|corners| Facet::new(grid, corners)).into())
}

/// Replaces the facets that `peak` sees by a cone from their rim to it.
fn raise(grid: &[I64Vec3], peak: u32, facets: &mut Vec<Facet>) {
    let is_seen = |facet: &mut Facet| facet.side(grid, peak) > 0;
    let seen: Vec<_> = facets.extract_if(.., is_seen).collect();
    let mut edges: Vec<_> = seen.iter().flat_map(Facet::edges).collect();
    edges.sort_unstable();
    let first_new = facets.len();
    let rim = edges
        .iter()
        .filter(|&&[from, to]| edges.binary_search(&[to, from]).is_err());
    facets.extend(rim.map(|&[from, to]| Facet::new(grid, [from, to, peak])));
    let orphans = seen.into_iter().flat_map(|facet| facet.outside);
    hand_out(grid, orphans, &mut facets[first_new..]);
}

/// Gives each point to the facet that it is highest above, if any.
fn hand_out(grid: &[I64Vec3], points: impl Iterator<Item = u32>, facets: &mut [Facet]) {
    // Heights only rank points, so they need not be exact.
    let planes: Vec<_> = (facets.iter())
        .map(|facet| {
            let normal = facet.normal.as_dvec3().normalize_or_zero();
            (
                normal,
                grid[facet.corners[0] as usize].as_dvec3().dot(normal),
            )
        })
        .collect();
    for point in points {
        let at = grid[point as usize].as_dvec3();
        let heights = planes.iter().map(|(normal, level)| at.dot(*normal) - level);
        let (height, facet) =
            (heights.zip(0..)).fold(
                (0.0, 0),
                |best, own| if own.0 > best.0 { own } else { best },
            );
        if height > 0.0 {
            let facet: &mut Facet = &mut facets[facet];
            facet.outside.push(point);
            if height > facet.peak.0 {
                facet.peak = (height, point);
            }
        }
    }
}
