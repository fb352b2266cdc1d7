//! Triangle meshes and height fields.

mod adjacency;

use core::fmt;
use std::sync::Arc;

use cairn_math::glam::{DVec3, Vec3};

use crate::ShapeError;
use crate::bvh::{Aabb, Bvh};
use crate::error::{check_count, check_points, check_scale, is_in_range};
pub(crate) use adjacency::Adjacency;

/// Of vertices, and of triangles.
const MOST_ITEMS: usize = 1 << 24;

/// Triangles that collide on both sides. Clones and scaled copies share its data.
#[derive(Clone)]
pub struct Mesh {
    surface: Arc<Surface>,
    pub(crate) scale: Vec3,
}

struct Surface {
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    adjacency: Vec<Adjacency>,
    /// Of the triangles that have an area.
    tree: Bvh,
    bounds: Aabb,
}

impl Mesh {
    /// A mesh of up to 16,777,216 vertices and as many triangles.
    ///
    /// Triangles may wind either way, and need not share vertices. Those with no area are ignored.
    pub fn new(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Result<Self, ShapeError> {
        check_count("vertices in a mesh", vertices.len(), 3..=MOST_ITEMS)?;
        check_count("triangles in a mesh", triangles.len(), 1..=MOST_ITEMS)?;
        check_points(vertices.iter().copied())?;
        let (mut tree, mut bounds, mut solid) = (Bvh::default(), Aabb::EMPTY, Vec::new());
        for (triangle, corners) in triangles.iter().enumerate() {
            if let Some(&vertex) = corners.iter().find(|&&k| k as usize >= vertices.len()) {
                return Err(ShapeError::Index {
                    triangle,
                    vertex,
                    vertices: vertices.len(),
                });
            }
            let [a, b, c] = corners.map(|corner| vertices[corner as usize]);
            if has_area([a, b, c].map(|corner| corner.as_dvec3())) {
                let own = Aabb {
                    min: a.min(b).min(c).into(),
                    max: a.max(b).max(c).into(),
                };
                tree.set(triangle as u32, own);
                bounds = bounds.union(own);
                solid.push(triangle as u32);
            }
        }
        if bounds == Aabb::EMPTY {
            return Err(ShapeError::NoArea);
        }
        tree.freeze();
        let surface = Arc::new(Surface {
            vertices: vertices.to_vec(),
            triangles: triangles.to_vec(),
            adjacency: adjacency::find(vertices, triangles, &solid),
            tree,
            bounds,
        });
        let scale = Vec3::ONE;
        Ok(Self { surface, scale })
    }

    /// Terrain around the origin, from rows of `columns` heights. A row runs along x, and rows
    /// follow each other along z. `scale` holds the spacing in x and z, and the heights' factor.
    ///
    /// There may be up to 8,388,608 heights.
    pub fn height_field(heights: &[f32], columns: usize, scale: Vec3) -> Result<Self, ShapeError> {
        let most = MOST_ITEMS / 2;
        check_count("heights in a field", heights.len(), 4..=most)?;
        check_count("columns in this field", columns, 2..=heights.len() / 2)?;
        if !heights.len().is_multiple_of(columns) {
            let heights = heights.len();
            return Err(ShapeError::Ragged { heights, columns });
        }
        check_scale(scale)?;
        let rows = heights.len() / columns;
        let centered = |place: usize, count: usize| place as f32 - 0.5 * (count - 1) as f32;
        let vertex = |(k, &height): (usize, &f32)| {
            let (x, z) = (centered(k % columns, columns), centered(k / columns, rows));
            Vec3::new(x, height, z) * scale
        };
        let vertices: Vec<_> = heights.iter().enumerate().map(vertex).collect();
        let cells = (0..heights.len() - columns).filter(|k| k % columns != columns - 1);
        let halves = |k: usize| {
            let (near, far) = (k as u32, (k + columns) as u32);
            [[near, far, near + 1], [near + 1, far, far + 1]]
        };
        Self::new(&vertices, &cells.flat_map(halves).collect::<Vec<_>>())
    }

    /// The mesh stretched along its axes, about its origin. A negative factor mirrors it.
    pub fn scaled(&self, scale: Vec3) -> Result<Self, ShapeError> {
        let (surface, total) = (self.surface.clone(), self.scale * scale);
        check_scale(total)?;
        let scaled = Self {
            surface,
            scale: total,
        };
        let bounds = scaled.bounds();
        let fits = is_in_range(bounds.min.into()) && is_in_range(bounds.max.into());
        fits.then_some(scaled).ok_or(ShapeError::Scale(total))
    }

    /// Its vertices as scaled, in the order given.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vec3> {
        self.surface
            .vertices
            .iter()
            .map(|&vertex| vertex * self.scale)
    }

    /// Its triangles, by indices into [`vertices`](Self::vertices).
    pub fn indices(&self) -> &[[u32; 3]] {
        &self.surface.triangles
    }

    /// The corners of each triangle as scaled, in the order given.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [Vec3; 3]> {
        let indices = 0..self.surface.triangles.len() as u32;
        indices.map(|index| self.triangle(index).map(|corner| corner.as_vec3()))
    }

    #[inline(always)]
    pub(crate) fn unscaled(&self) -> Self {
        let (surface, scale) = (self.surface.clone(), Vec3::ONE);
        Self { surface, scale }
    }

    pub(crate) fn triangle(&self, index: u32) -> [DVec3; 3] {
        let (surface, scale) = (&*self.surface, self.scale.as_dvec3());
        let vertex = |k: u32| surface.vertices[k as usize].as_dvec3() * scale;
        let [a, b, c] = surface.triangles[index as usize];
        [vertex(a), vertex(b), vertex(c)]
    }

    /// The corners of a triangle, not scaled.
    #[inline(always)]
    pub(crate) fn corners(&self, index: u32) -> [Vec3; 3] {
        let ([a, b, c], vertices) = (
            self.surface.triangles[index as usize],
            &self.surface.vertices,
        );
        [
            vertices[a as usize],
            vertices[b as usize],
            vertices[c as usize],
        ]
    }

    /// Its angles are not scaled.
    #[inline(always)]
    pub(crate) fn adjacency(&self, index: u32) -> &Adjacency {
        &self.surface.adjacency[index as usize]
    }

    /// Its boxes are not scaled.
    pub(crate) fn tree(&self) -> &Bvh {
        &self.surface.tree
    }

    pub(crate) fn bounds(&self) -> Aabb {
        let Aabb { min, max } = self.surface.bounds;
        let [a, b] = [min, max].map(|corner| corner.times(self.scale.into()));
        Aabb {
            min: a.lesser(b),
            max: a.greater(b),
        }
    }
}

/// Whether a triangle is wider than the rounding of its corners, so that it has a normal.
fn has_area([a, b, c]: [DVec3; 3]) -> bool {
    let length_squared = (b - a).length_squared() + (c - a).length_squared();
    (b - a).cross(c - a).length() > 1e-7 * length_squared
}

impl PartialEq for Mesh {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (&self.surface, &other.surface);
        self.scale == other.scale
            && (Arc::ptr_eq(a, b) || a.vertices == b.vertices && a.triangles == b.triangles)
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.surface.triangles.len();
        write!(formatter, "Mesh({count} triangles at {})", self.scale)
    }
}
