//! A hull as it is saved. Wrapping its vertices anew would give other faces, and so other bits.

use cairn_math::glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Face, Hull};
use crate::convex::MOST_CORNERS;
use crate::error::{check_count, check_points};
use crate::{MassProperties, ShapeError};

#[derive(Debug, Serialize, Deserialize)]
pub struct SavedHull {
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    /// Each one's normal, extremes and corners.
    faces: Vec<(DVec3, [u8; 2], Vec<u8>)>,
    faces_at: Vec<Vec<u16>>,
    mass: MassProperties,
}

impl SavedHull {
    pub(crate) fn of(Hull(hull): &Hull) -> Self {
        let face = |face: &Face| (face.normal, face.extremes, face.corners.to_vec());
        Self {
            vertices: hull.vertices.clone(),
            triangles: hull.triangles.to_vec(),
            faces: hull.faces.iter().map(face).collect(),
            faces_at: hull.faces_at.iter().map(|own| own.to_vec()).collect(),
            mass: hull.mass,
        }
    }

    pub(crate) fn load(self) -> Result<Hull, ShapeError> {
        let count = self.vertices.len();
        check_count("vertices in a hull", count, 4..=256)?;
        check_count("triangles in a hull", self.triangles.len(), 4..=2 * count)?;
        check_count(
            "faces in a hull",
            self.faces.len(),
            1..=self.triangles.len(),
        )?;
        check_points(self.vertices.iter().copied().chain([self.mass.center]))?;
        let is_face = |(normal, extremes, corners): &(DVec3, [u8; 2], Vec<u8>)| {
            normal.is_normalized()
                && (1..=MOST_CORNERS).contains(&corners.len())
                && (corners.iter().chain(extremes)).all(|&own| usize::from(own) < count)
        };
        let is_sound = self.faces.iter().all(is_face)
            && (self.triangles.as_flattened().iter()).all(|&own| (own as usize) < count)
            && self.faces_at.len() == count
            && (self.faces_at.iter().flatten()).all(|&own| usize::from(own) < self.faces.len());
        if !is_sound {
            return Err(ShapeError::Saved("hull"));
        }
        let faces =
            Vec::from_iter(
                self.faces
                    .into_iter()
                    .map(|(normal, extremes, corners)| Face {
                        normal,
                        extremes,
                        corners: corners.into(),
                    }),
            );
        let edges = super::faces::edges(&faces).into();
        let faces_at = self.faces_at.into_iter().map(SmallVec::from).collect();
        Hull::assemble(
            self.mass,
            self.vertices,
            self.triangles.into(),
            faces,
            edges,
            faces_at,
        )
    }
}
