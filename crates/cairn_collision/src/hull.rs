//! Convex polyhedra.

mod faces;
mod saved;
mod wrap;

use core::fmt;
use std::sync::Arc;

use cairn_math::Quad;
use cairn_math::glam::{DMat3, DVec3, Vec3};
use smallvec::SmallVec;

use crate::contact::Primitive;
use crate::error::{LEAST_SIZE, check_count, check_points, check_scale};
use crate::{MassProperties, ShapeError};
pub(crate) use faces::Face;
pub use saved::SavedHull;

const MOST_POINTS: usize = 1_000_000;

/// Vertices that a search tests at once: one register on every CPU.
const BATCH: usize = 4;

/// A convex polyhedron. Clones share its data.
#[derive(Clone)]
pub struct Hull(pub(crate) Arc<Polyhedron>);

pub(crate) struct Polyhedron {
    pub vertices: Vec<Vec3>,
    triangles: Arc<[[u32; 3]]>,
    /// The vertices, from the centre of mass.
    pub arms: Vec<Quad>,
    /// x, y and z of each batch of vertices, from the centre of mass.
    batches: Vec<[[f32; BATCH]; 3]>,
    pub faces: Vec<Face>,
    /// Each face's normal, and its height over the centre of mass.
    pub planes: Vec<Quad>,
    /// The vertices at the ends of each edge.
    pub edges: Arc<[[u8; 2]]>,
    /// For each vertex, the faces that meet there.
    faces_at: Arc<[SmallVec<[u16; 8]>]>,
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
        check_points(points.iter().copied())?;
        let (vertices, facets) = wrap::wrap(points)?;
        let triangles: Arc<[_]> = facets.iter().map(|facet| facet.corners).collect();
        let (faces, faces_at) = faces::merge(&vertices, &facets);
        let edges = faces::edges(&faces).into();
        let mass = MassProperties::of_polyhedron(&vertices, &triangles);
        Self::assemble(mass, vertices, triangles, faces, edges, faces_at.into())
    }

    fn assemble(
        mass: MassProperties,
        vertices: Vec<Vec3>,
        triangles: Arc<[[u32; 3]]>,
        faces: Vec<Face>,
        edges: Arc<[[u8; 2]]>,
        faces_at: Arc<[SmallVec<[u16; 8]>]>,
    ) -> Result<Self, ShapeError> {
        let width = |face: &Face| {
            let [low, high] = face
                .extremes
                .map(|vertex| vertices[usize::from(vertex)].as_dvec3());
            (high - low).dot(face.normal)
        };
        let thickness = 0.5 * faces.iter().map(width).fold(f64::MAX, f64::min) as f32;
        if 2.0 * thickness < LEAST_SIZE {
            return Err(ShapeError::Flat);
        }
        let arms: Vec<_> = vertices.iter().map(|&at| at - mass.center).collect();
        let batch = |arms: &[Vec3]| {
            [0, 1, 2].map(|axis| core::array::from_fn(|k| arms[k.min(arms.len() - 1)][axis]))
        };
        let plane = |face: &Face| {
            let normal = face.normal.as_vec3();
            Quad(
                normal
                    .extend(arms[usize::from(face.extremes[1])].dot(normal))
                    .to_array(),
            )
        };
        Ok(Self(Arc::new(Polyhedron {
            planes: faces.iter().map(plane).collect(),
            batches: arms.chunks(BATCH).map(batch).collect(),
            arms: Vec::from_iter(arms.iter().map(|arm| Quad(arm.extend(0.0).to_array()))),
            radius: arms
                .iter()
                .map(|arm| arm.length_squared())
                .fold(0.0, f32::max)
                .sqrt(),
            envelope: Primitive::around(&arms),
            vertices,
            triangles,
            faces,
            edges,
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
        self.mapped(&DMat3::from_diagonal(scale.as_dvec3()), 0.0)
    }

    /// Under a linear map, once each vertex has moved `lengthening` away from the plane y = 0.
    /// Every face must stay a face, so that the hull need not be wrapped anew.
    pub(crate) fn mapped(&self, matrix: &DMat3, lengthening: f64) -> Result<Self, ShapeError> {
        let place = |at: &Vec3| {
            let shift = DVec3::Y * (lengthening * f64::from(at.y.signum()));
            (*matrix * (at.as_dvec3() + shift)).as_vec3()
        };
        let vertices = Vec::from_iter(self.vertices().iter().map(place));
        check_points(vertices.iter().copied())?;
        let volume_factor = matrix.determinant();
        if !volume_factor.is_normal() {
            return Err(ShapeError::Flat);
        }
        let (mut triangles, mut faces) = (self.0.triangles.clone(), self.0.faces.clone());
        let normal_map = matrix.inverse().transpose();
        for face in &mut faces {
            face.normal = (normal_map * face.normal).normalize();
        }
        if volume_factor < 0.0 {
            triangles = triangles.iter().map(|&[a, b, c]| [a, c, b]).collect();
            faces.iter_mut().for_each(|face| face.corners.reverse());
        }
        let mass = match lengthening {
            0.0 => self.0.mass.mapped(matrix),
            _ => MassProperties::of_polyhedron(&vertices, &triangles),
        };
        Self::assemble(
            mass,
            vertices,
            triangles,
            faces,
            self.0.edges.clone(),
            self.0.faces_at.clone(),
        )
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
