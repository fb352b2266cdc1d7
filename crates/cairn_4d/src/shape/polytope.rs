//! Convex polytopes.

use cairn_common::require;
use cairn_math::glam::{DVec4, Vec4};

use super::{Moments, hull};
use crate::Error;

/// Every vertex is visited to find the farthest.
const MAX_POINTS: usize = 1024;

/// Facets whose unit normals are nearer than this belong to one cell.
const SAME_NORMAL: f64 = 1e-4;

/// The hyperplane of one of a polytope's sides: `normal`·x = `offset`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub normal: DVec4,
    pub offset: f64,
}

/// The hull made by [`Shape::polytope`](crate::Shape::polytope).
#[derive(Debug)]
pub struct Polytope {
    pub(crate) vertices: Vec<DVec4>,
    pub(crate) cells: Vec<Cell>,
    /// The surface: each one's vertices in rising order, and its cell.
    pub(crate) tetrahedra: Vec<([u32; 4], usize)>,
    pub(crate) moments: Moments,
}

impl PartialEq for Polytope {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self, other) || self.vertices == other.vertices
    }
}

impl Polytope {
    pub(super) fn new(points: &[Vec4]) -> Result<Self, Error> {
        let (fits, count) = ((5..=MAX_POINTS).contains(&points.len()), points.len());
        require(
            fits,
            "a polytope's number of points",
            "from 5 to 1,024",
            count,
        )?;
        for point in points {
            let is_near = point.abs().cmple(Vec4::splat(1e6)).all();
            require(
                is_near,
                "a polytope's point",
                "finite and within ±1,000,000 m",
                point,
            )?;
        }
        let points: Vec<DVec4> = points.iter().map(|point| point.as_dvec4()).collect();
        let facets = hull::wrap(&points).ok_or(Error::FlatPolytope)?;

        let mut used: Vec<u32> = facets.iter().flat_map(|facet| facet.corners).collect();
        used.sort_unstable();
        used.dedup();
        let vertices: Vec<DVec4> = used.iter().map(|&index| points[index as usize]).collect();
        let (mut cells, mut tetrahedra) = (Vec::<Cell>::new(), Vec::new());
        for facet in &facets {
            let normal = facet.normal();
            let is_same =
                |cell: &Cell| cell.normal.distance_squared(normal) < SAME_NORMAL * SAME_NORMAL;
            let cell = cells.iter().position(is_same).unwrap_or_else(|| {
                let offset = farthest(&vertices, normal).dot(normal);
                cells.push(Cell { normal, offset });
                cells.len() - 1
            });
            let renumber = |corner| used.partition_point(|&index| index < corner) as u32;
            tetrahedra.push((facet.corners.map(renumber), cell));
        }

        let inside = vertices.iter().sum::<DVec4>() / vertices.len() as f64;
        let moments = Moments::sum(tetrahedra.iter().map(|(corners, _)| {
            let [a, b, c, d] = corners.map(|corner| vertices[corner as usize]);
            Moments::of_simplex([inside, a, b, c, d])
        }));
        let polytope = Self {
            vertices,
            cells,
            tetrahedra,
            moments,
        };
        let width = 2.0 * polytope.thickness();
        require(
            width >= 2e-5,
            "a polytope's width",
            "0.00002 m or more",
            width as f32,
        )?;
        Ok(polytope)
    }

    /// The points that are on its surface, in the order given.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vec4> {
        self.vertices.iter().map(|vertex| vertex.as_vec4())
    }

    /// From its centre to its nearest side.
    pub(crate) fn thickness(&self) -> f64 {
        let depths = self
            .cells
            .iter()
            .map(|cell| cell.offset - cell.normal.dot(self.moments.center));
        depths.fold(f64::INFINITY, f64::min)
    }
}

/// The first of `points`, which are not empty, that lies farthest along `direction`.
pub(crate) fn farthest(points: &[DVec4], direction: DVec4) -> DVec4 {
    let mut best = (points[0].dot(direction), points[0]);
    for &point in &points[1..] {
        let reach = point.dot(direction);
        if reach > best.0 {
            best = (reach, point);
        }
    }
    best.1
}
