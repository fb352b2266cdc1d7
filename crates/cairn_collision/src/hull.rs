//! Convex polyhedra.

mod faces;
mod wrap;

use core::fmt;
use std::sync::Arc;

use cairn_math::glam::{DVec3, Vec3};

use crate::contact::Primitive;
use crate::error::{LEAST_SIZE, check_count, check_points, check_scale};
use crate::{MassProperties, ShapeError};
pub(crate) use faces::Face;

const MOST_POINTS: usize = 1_000_000;

/// Vertices that a search tests at once: one register on every CPU.
const BATCH: usize = 4;

/// A convex polyhedron. Clones share its data.
#[derive(Clone)]
pub struct Hull(pub(crate) Arc<Polyhedron>);

pub(crate) struct Polyhedron {
    pub vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    /// x, y and z of each batch of vertices, from the centre of mass.
    batches: Vec<[[f32; BATCH]; 3]>,
    pub faces: Vec<Face>,
    /// For each vertex, the faces that meet there.
    faces_at: Vec<smallvec::SmallVec<[u16; 8]>>,
    /// At a density of 1.
    pub mass: MassProperties,
    /// Half the least width across a face.
    pub thickness: f32,
    /// From the centre of mass to the farthest vertex.
    pub radius: f32,
    /// Around the centre of mass.
    pub envelope: Primitive,
}

impl Hull {
    /// The convex hull of 4 to 1,000,000 points, which may repeat but not lie in one plane.
    ///
    /// It keeps at most 256 of them, taking the one that sticks out farthest each time.
    pub fn new(points: &[Vec3]) -> Result<Self, ShapeError> {
        check_count("points in a hull", points.len(), 4..=MOST_POINTS)?;
        check_points(points)?;
        let (vertices, facets) = wrap::wrap(points)?;
        let triangles: Vec<_> = facets.iter().map(|facet| facet.corners).collect();
        let (faces, faces_at) = faces::merge(&vertices, &facets);
        let widths = faces.iter().map(|face| face.width);
        let thickness = 0.5 * widths.fold(f64::MAX, f64::min) as f32;
        if 2.0 * thickness < LEAST_SIZE {
            return Err(ShapeError::Flat);
        }
        let mass = MassProperties::of_polyhedron(&vertices, &triangles);
        let arms: Vec<_> = vertices.iter().map(|&at| at - mass.center).collect();
        let batch = |arms: &[Vec3]| {
            [0, 1, 2].map(|axis| core::array::from_fn(|k| arms[k.min(arms.len() - 1)][axis]))
        };
        Ok(Self(Arc::new(Polyhedron {
            batches: arms.chunks(BATCH).map(batch).collect(),
            radius: arms.iter().map(|arm| arm.length()).fold(0.0, f32::max),
            envelope: Primitive::around(&arms),
            vertices,
            triangles,
            faces,
            faces_at,
            mass,
            thickness,
        })))
    }

    /// A copy stretched along its axes, about its origin. A negative factor mirrors it.
    pub fn scaled(&self, scale: Vec3) -> Result<Self, ShapeError> {
        check_scale(scale)?;
        if scale == Vec3::ONE {
            return Ok(self.clone());
        }
        let points: Vec<_> = self.vertices().iter().map(|&at| at * scale).collect();
        Self::new(&points)
    }

    /// The points that it kept.
    pub fn vertices(&self) -> &[Vec3] {
        &self.0.vertices
    }

    /// Its surface, by indices into [`vertices`](Self::vertices), counter-clockwise from outside.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.0.triangles
    }
}

impl Polyhedron {
    /// The index of a vertex that is farthest along `direction`.
    #[inline]
    pub fn farthest(&self, direction: DVec3) -> usize {
        let direction = direction.as_vec3();
        let (mut heights, mut places) = ([f32::MIN; BATCH], [0; BATCH]);
        for ([x, y, z], place) in self.batches.iter().zip(0u32..) {
            for k in 0..BATCH {
                let height = x[k] * direction.x + y[k] * direction.y + z[k] * direction.z;
                let is_higher = height > heights[k];
                // Places only rise, so a mask and a maximum select one with no branch.
                places[k] = places[k].max(place as i32 & -i32::from(is_higher));
                heights[k] = if is_higher { height } else { heights[k] };
            }
        }
        let higher = |a: usize, b: usize| if heights[b] > heights[a] { b } else { a };
        let k = higher(higher(0, 1), higher(2, 3));
        (places[k] as usize * BATCH + k).min(self.vertices.len() - 1)
    }

    /// Of the faces at the farthest vertex, the one that looks most nearly along `direction`.
    #[inline]
    pub fn face_toward(&self, direction: DVec3) -> &Face {
        let (mut best, mut squareness) = (0, f64::MIN);
        for &face in &self.faces_at[self.farthest(direction)] {
            let own = self.faces[usize::from(face)].normal.dot(direction);
            if own > squareness {
                (best, squareness) = (face, own);
            }
        }
        &self.faces[usize::from(best)]
    }
}

impl PartialEq for Hull {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.vertices() == other.vertices()
    }
}

impl fmt::Debug for Hull {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Hull({} vertices)", self.vertices().len())
    }
}
