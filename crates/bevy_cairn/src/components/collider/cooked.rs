//! Shapes that take work to make: shared, scaled once, and saved as what they were made from.

use std::sync::Arc;

use bevy::prelude::*;
use cairn_solver::{Polygon, Shape, ShapeError, ShapeVariant};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::scaled::ScaledCopies;

#[derive(Reflect, Clone, Debug)]
#[reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cooked(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    shape: Shape,
    scaled: ScaledCopies,
}

impl Cooked {
    pub fn new(shape: Shape) -> Self {
        Self(Arc::new(Shared {
            shape,
            scaled: ScaledCopies::new(),
        }))
    }

    pub fn shape(&self) -> &Shape {
        &self.0.shape
    }

    pub fn scaled(&self, scale: Vec3) -> Result<Shape, ShapeError> {
        self.0.scaled.get(self.shape(), scale)
    }
}

impl PartialEq for Cooked {
    fn eq(&self, other: &Self) -> bool {
        self.shape() == other.shape()
    }
}

/// The saved form. Scenes that hold it must open in every later version.
#[derive(Serialize, Deserialize)]
enum Recipe {
    Sphere {
        radius: f32,
    },
    Cuboid {
        size: [f32; 3],
    },
    Capsule {
        radius: f32,
        length: f32,
    },
    Cylinder {
        radius: f32,
        height: f32,
    },
    Cone {
        radius: f32,
        height: f32,
    },
    Hull {
        points: Vec<[f32; 3]>,
    },
    Mesh {
        vertices: Vec<[f32; 3]>,
        triangles: Vec<[u32; 3]>,
    },
    Compound {
        parts: Vec<(Recipe, [f32; 3], [f32; 4])>,
    },
    Rounded {
        core: Box<Recipe>,
        radius: f32,
    },
    Rectangle {
        size: [f32; 2],
        radius: f32,
    },
    Polygon {
        points: Vec<[f32; 2]>,
        radius: f32,
    },
    Polyline {
        vertices: Vec<[f32; 2]>,
        segments: Vec<[u32; 2]>,
    },
}

impl Recipe {
    fn of(shape: &Shape) -> Option<Self> {
        Some(match shape.into() {
            ShapeVariant::Sphere { radius } => Self::Sphere { radius },
            ShapeVariant::Cuboid { size } => Self::Cuboid { size: size.into() },
            ShapeVariant::Capsule { radius, length } => Self::Capsule { radius, length },
            ShapeVariant::Cylinder { radius, height } => Self::Cylinder { radius, height },
            ShapeVariant::Cone { radius, height } => Self::Cone { radius, height },
            ShapeVariant::Hull(hull) => Self::Hull {
                points: hull.vertices().iter().map(Vec3::to_array).collect(),
            },
            ShapeVariant::Mesh(mesh) => Self::Mesh {
                vertices: mesh.vertices().map(Into::into).collect(),
                triangles: mesh.indices().to_vec(),
            },
            ShapeVariant::Compound(compound) => {
                let parts = compound.parts().iter().map(|(part, position, rotation)| {
                    Some((Self::of(part)?, position.to_array(), rotation.to_array()))
                });
                Self::Compound {
                    parts: parts.collect::<Option<_>>()?,
                }
            }
            ShapeVariant::Rounded(rounded) => Self::Rounded {
                core: Box::new(Self::of(rounded.core())?),
                radius: rounded.radius(),
            },
            ShapeVariant::Rectangle { size, radius } => Self::Rectangle {
                size: size.into(),
                radius,
            },
            ShapeVariant::Polygon(polygon) => Self::Polygon {
                points: polygon.vertices().iter().map(Vec2::to_array).collect(),
                radius: polygon.radius(),
            },
            ShapeVariant::Polyline(line) => Self::Polyline {
                vertices: line.vertices().iter().map(Vec2::to_array).collect(),
                segments: line.indices().to_vec(),
            },
            // It is never cooked, nor a part of a compound.
            ShapeVariant::HalfSpace { .. } => return None,
        })
    }

    fn cook(self) -> Result<Shape, ShapeError> {
        let vectors = |points: Vec<[f32; 3]>| Vec::from_iter(points.into_iter().map(Vec3::from));
        let planar = |points: Vec<[f32; 2]>| Vec::from_iter(points.into_iter().map(Vec2::from));
        Ok(match self {
            Self::Sphere { radius } => Shape::sphere(radius),
            Self::Cuboid { size } => Shape::Cuboid { size: size.into() },
            Self::Capsule { radius, length } => Shape::capsule(radius, length),
            Self::Cylinder { radius, height } => Shape::cylinder(radius, height),
            Self::Cone { radius, height } => Shape::cone(radius, height),
            Self::Hull { points } => Shape::hull(&vectors(points))?,
            Self::Mesh {
                vertices,
                triangles,
            } => Shape::mesh(&vectors(vertices), &triangles)?,
            Self::Rounded { core, radius } => core.cook()?.rounded(radius)?,
            Self::Rectangle {
                size: [x, y],
                radius,
            } => Shape::round_rectangle(x, y, radius),
            Self::Polygon { points, radius } => {
                Shape::Polygon(Polygon::new(&planar(points), radius)?)
            }
            Self::Polyline { vertices, segments } => Shape::polyline(&planar(vertices), &segments)?,
            Self::Compound { parts } => {
                let parts = parts.into_iter().map(|(part, position, rotation)| {
                    Ok((part.cook()?, position.into(), Quat::from_array(rotation)))
                });
                Shape::compound(&parts.collect::<Result<Vec<_>, ShapeError>>()?)?
            }
        })
    }
}

impl Serialize for Cooked {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let unknown = || ser::Error::custom(format!("{:?} cannot be saved", self.shape()));
        Recipe::of(self.shape())
            .ok_or_else(unknown)?
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Cooked {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Recipe::deserialize(deserializer)?
            .cook()
            .map(Self::new)
            .map_err(de::Error::custom)
    }
}
