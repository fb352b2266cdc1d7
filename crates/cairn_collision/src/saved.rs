//! Shapes as they are saved, in a list in which each may name those before it.

use cairn_math::glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::hull::SavedHull;
use crate::{Polygon, Rounded, Shape, ShapeError, ShapeVariant};

/// It loads as a shape that gives the same bits. Files that hold it must open in every later version.
#[derive(Debug, Serialize, Deserialize)]
#[expect(missing_docs, reason = "hidden, and each is that of `Shape`")]
pub enum SavedShape {
    Sphere { radius: f32 },
    Cuboid { size: Vec3 },
    Capsule { radius: f32, length: f32 },
    Cylinder { radius: f32, height: f32 },
    Cone { radius: f32, height: f32 },
    Hull(Box<SavedHull>),
    Compound(Vec<(u32, Vec3, Quat)>),
    Mesh(Vec<Vec3>, Vec<[u32; 3]>),
    ScaledMesh { mesh: u32, scale: Vec3 },
    HalfSpace { normal: Vec3 },
    Rounded { core: u32, radius: f32 },
    Rectangle { size: Vec2, radius: f32 },
    Polygon { corners: Vec<Vec2>, radius: f32 },
    Polyline(Vec<Vec2>, Vec<[u32; 2]>),
}

impl SavedShape {
    /// `index_of` lists a shape that this one is made of.
    pub fn of(shape: &Shape, index_of: &mut dyn FnMut(&Shape) -> u32) -> Self {
        match shape.into() {
            ShapeVariant::Sphere { radius } => Self::Sphere { radius },
            ShapeVariant::Cuboid { size } => Self::Cuboid { size },
            ShapeVariant::Capsule { radius, length } => Self::Capsule { radius, length },
            ShapeVariant::Cylinder { radius, height } => Self::Cylinder { radius, height },
            ShapeVariant::Cone { radius, height } => Self::Cone { radius, height },
            ShapeVariant::Hull(hull) => Self::Hull(Box::new(SavedHull::of(hull))),
            ShapeVariant::Compound(compound) => {
                let parts = compound.parts().iter();
                Self::Compound(
                    parts
                        .map(|(part, at, turn)| (index_of(part), *at, *turn))
                        .collect(),
                )
            }
            ShapeVariant::Mesh(mesh) if mesh.scale == Vec3::ONE => {
                Self::Mesh(mesh.vertices().collect(), mesh.indices().to_vec())
            }
            ShapeVariant::Mesh(mesh) => Self::ScaledMesh {
                mesh: index_of(&Shape::Mesh(mesh.unscaled())),
                scale: mesh.scale,
            },
            ShapeVariant::HalfSpace { normal } => Self::HalfSpace { normal },
            ShapeVariant::Rounded(rounded) => Self::Rounded {
                core: index_of(rounded.core()),
                radius: rounded.radius(),
            },
            ShapeVariant::Rectangle { size, radius } => Self::Rectangle { size, radius },
            ShapeVariant::Polygon(polygon) => Self::Polygon {
                corners: polygon.vertices().to_vec(),
                radius: polygon.radius(),
            },
            ShapeVariant::Polyline(line) => {
                Self::Polyline(line.vertices().to_vec(), line.indices().to_vec())
            }
        }
    }

    /// The address of the data that a shape shares with its clones, if it has any.
    pub fn address(shape: &Shape) -> Option<usize> {
        Some(match shape {
            Shape::Hull(hull) => hull.vertices().as_ptr().addr(),
            Shape::Compound(compound) => compound.parts().as_ptr().addr(),
            Shape::Mesh(mesh) if mesh.scale == Vec3::ONE => mesh.indices().as_ptr().addr(),
            Shape::Polygon(polygon) => polygon.vertices().as_ptr().addr(),
            Shape::Polyline(line) => line.indices().as_ptr().addr(),
            _ => return None,
        })
    }

    /// Checks it as if it were new. `earlier` are the shapes before it in its list.
    pub fn load(self, earlier: &[Shape]) -> Result<Shape, ShapeError> {
        let get =
            |index: u32| (earlier.get(index as usize)).ok_or(ShapeError::Saved("shape's part"));
        let shape = match self {
            Self::Sphere { radius } => Shape::Sphere { radius },
            Self::Cuboid { size } => Shape::Cuboid { size },
            Self::Capsule { radius, length } => Shape::Capsule { radius, length },
            Self::Cylinder { radius, height } => Shape::Cylinder { radius, height },
            Self::Cone { radius, height } => Shape::Cone { radius, height },
            Self::Hull(hull) => Shape::Hull(hull.load()?),
            Self::Compound(parts) => {
                let part = |(index, at, turn)| Ok((get(index)?.clone(), at, turn));
                Shape::compound(&parts.into_iter().map(part).collect::<Result<Vec<_>, _>>()?)?
            }
            Self::Mesh(vertices, triangles) => Shape::mesh(&vertices, &triangles)?,
            Self::ScaledMesh { mesh, scale } => match get(mesh)? {
                Shape::Mesh(mesh) => Shape::Mesh(mesh.scaled(scale)?),
                _ => return Err(ShapeError::Saved("mesh")),
            },
            Self::HalfSpace { normal } => Shape::HalfSpace { normal },
            Self::Rounded { core, radius } => Shape::Rounded(
                Rounded::around(get(core)?.clone(), radius).ok_or(ShapeError::Border)?,
            ),
            Self::Rectangle { size, radius } => Shape::Rectangle { size, radius },
            Self::Polygon { corners, radius } => {
                Shape::Polygon(Polygon::from_saved(corners, radius)?)
            }
            Self::Polyline(vertices, segments) => Shape::polyline(&vertices, &segments)?,
        };
        shape.validate()?;
        Ok(shape)
    }
}
