//! A view of [`Shape`] that Cairn's other crates can match with no wildcard.

use cairn_math::glam::{Vec2, Vec3};

use crate::{Compound, Hull, Mesh, Polygon, Polyline, Rounded, Shape};

/// A new shape must be added here, and then fails to compile until it is drawn and saved.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "each is that of `Shape`")]
pub enum ShapeVariant<'a> {
    Sphere { radius: f32 },
    Cuboid { size: Vec3 },
    Capsule { radius: f32, length: f32 },
    Cylinder { radius: f32, height: f32 },
    Cone { radius: f32, height: f32 },
    Hull(&'a Hull),
    Compound(&'a Compound),
    Mesh(&'a Mesh),
    HalfSpace { normal: Vec3 },
    Rounded(&'a Rounded),
    Rectangle { size: Vec2, radius: f32 },
    Polygon(&'a Polygon),
    Polyline(&'a Polyline),
}

impl<'a> From<&'a Shape> for ShapeVariant<'a> {
    fn from(shape: &'a Shape) -> Self {
        match *shape {
            Shape::Sphere { radius } => Self::Sphere { radius },
            Shape::Cuboid { size } => Self::Cuboid { size },
            Shape::Capsule { radius, length } => Self::Capsule { radius, length },
            Shape::Cylinder { radius, height } => Self::Cylinder { radius, height },
            Shape::Cone { radius, height } => Self::Cone { radius, height },
            Shape::Hull(ref hull) => Self::Hull(hull),
            Shape::Compound(ref compound) => Self::Compound(compound),
            Shape::Mesh(ref mesh) => Self::Mesh(mesh),
            Shape::HalfSpace { normal } => Self::HalfSpace { normal },
            Shape::Rounded(ref rounded) => Self::Rounded(rounded),
            Shape::Rectangle { size, radius } => Self::Rectangle { size, radius },
            Shape::Polygon(ref polygon) => Self::Polygon(polygon),
            Shape::Polyline(ref line) => Self::Polyline(line),
        }
    }
}
