//! Several convex solids that move as one.

use core::fmt;
use core::iter::repeat;
use std::sync::Arc;

use cairn_math::glam::{Quat, Vec3};

use crate::bvh::{Aabb, Bvh};
use crate::error::{check_count, is_in_range};
use crate::pose::Pose;
use crate::{MassProperties, Shape, ShapeError};

const MOST_PARTS: usize = 65_536;

/// Convex solids that move as one. Clones share its data.
#[derive(Clone)]
pub struct Compound(pub(crate) Arc<Assembly>);

pub(crate) struct Assembly {
    pub parts: Vec<(Shape, Vec3, Quat)>,
    pub poses: Vec<Pose>,
    pub tree: Bvh,
    pub bounds: Aabb,
    /// At a density of 1.
    pub mass: MassProperties,
    /// That of the thickest part.
    pub thickness: f32,
    pub is_faceted: bool,
}

impl Compound {
    /// From 1 to 65,536 convex solids, each with its position and rotation. Where they overlap,
    /// the mass counts twice. If one is planar, all must be, and lie in the plane.
    pub fn new(parts: &[(Shape, Vec3, Quat)]) -> Result<Self, ShapeError> {
        check_count("parts in a compound", parts.len(), 1..=MOST_PARTS)?;
        let (mut tree, mut bounds, mut poses) = (Bvh::default(), Aabb::EMPTY, Vec::new());
        let is_planar = parts[0].0.is_planar();
        for (index, (shape, position, rotation)) in parts.iter().enumerate() {
            shape.validate()?;
            let refuse = |fault| Err(ShapeError::Part { index, fault });
            if !shape.is_convex_solid() {
                return refuse("is a mesh, a polyline, a half-space or a compound");
            } else if !is_in_range(*position) {
                return refuse("has a position that is not finite and within ±1,000,000 m");
            } else if !rotation.length_squared().is_normal() {
                return refuse("has a rotation that is zero or not finite");
            } else if shape.is_planar() != is_planar {
                return refuse("has another number of dimensions than the first");
            } else if is_planar && [position.z, rotation.x, rotation.y] != [0.0; 3] {
                return refuse("is planar, but is moved or turned out of the plane");
            }
            let pose = Pose::new(*position, *rotation);
            let own = shape.bounds(&pose);
            tree.set(index as u32, if is_planar { own.with_depth() } else { own });
            bounds = bounds.union(own);
            poses.push(pose);
        }
        tree.freeze();
        let shapes = parts.iter().map(|(shape, ..)| shape);
        Ok(Self(Arc::new(Assembly {
            mass: MassProperties::of_parts(shapes.clone().zip(&poses).zip(repeat(1.0))),
            is_faceted: shapes.clone().all(Shape::is_faceted),
            thickness: shapes.map(Shape::thickness).fold(0.0, f32::max),
            parts: parts.to_vec(),
            poses,
            tree,
            bounds,
        })))
    }

    /// Its solids, each with its position and rotation, as given.
    pub fn parts(&self) -> &[(Shape, Vec3, Quat)] {
        &self.0.parts
    }

    /// Its mass, with a density for each part.
    #[doc(hidden)]
    pub fn mass_properties(&self, densities: impl Iterator<Item = f32>) -> MassProperties {
        let shapes = self.parts().iter().map(|(shape, ..)| shape);
        MassProperties::of_parts(shapes.zip(&self.0.poses).zip(densities))
    }
}

impl PartialEq for Compound {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.parts() == other.parts()
    }
}

impl fmt::Debug for Compound {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Compound({} parts)", self.parts().len())
    }
}
