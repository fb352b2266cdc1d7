//! The fields that differ between files of two dimensions and of three.

use cairn_math::glam::{Vec2, Vec3};

use super::json::{Object, Value};
use crate::limits::MAX_SHAPE_ELEMENTS;
use crate::{Error, JointKind, Shape};

/// How files of one number of dimensions spell their values.
pub(super) struct Dialect {
    pub dimensions: usize,
    pub vector: fn(Value) -> Result<Vec3, Error>,
    pub spin: fn(Value) -> Result<Vec3, Error>,
    /// The field that turns a body.
    pub turn: &'static str,
    pub shapes: &'static [Kind<Shape>],
    pub joints: &'static [Kind<JointKind>],
}

/// A value of `kind`, the fields that it allows, and their reader.
pub(super) struct Kind<T> {
    pub name: &'static str,
    pub fields: &'static [&'static str],
    pub read: fn(&Object) -> Result<T, Error>,
}

pub(super) const SPACE: Dialect = Dialect {
    dimensions: 3,
    vector,
    spin: vector,
    turn: "rotation",
    shapes: SHAPE_KINDS,
    joints: JOINT_KINDS,
};

pub(super) const PLANE: Dialect = Dialect {
    dimensions: 2,
    vector: |value| Ok(planar_vector(value)?.extend(0.0)),
    spin: |value| Ok(Vec3::ZERO.with_z(value.number()?)),
    turn: "angle",
    shapes: PLANAR_SHAPE_KINDS,
    joints: PLANAR_JOINT_KINDS,
};

const SHAPE_KINDS: &[Kind<Shape>] = &[
    Kind {
        name: "sphere",
        fields: &["kind", "radius"],
        read: |object| {
            let radius = object.required("radius", Value::number)?;
            Ok(Shape::Sphere { radius })
        },
    },
    Kind {
        name: "cuboid",
        fields: &["kind", "size"],
        read: |object| {
            let size = object.required("size", vector)?;
            Ok(Shape::Cuboid { size })
        },
    },
    Kind {
        name: "capsule",
        fields: &["kind", "radius", "length"],
        read: |object| {
            let radius = object.required("radius", Value::number)?;
            let length = object.required("length", Value::number)?;
            Ok(Shape::Capsule { radius, length })
        },
    },
    Kind {
        name: "hull",
        fields: &["kind", "points"],
        read: |object| {
            let points = object.required("points", points)?;
            Ok(Shape::Hull { points })
        },
    },
    Kind {
        name: "mesh",
        fields: &["kind", "vertices", "triangles"],
        read: |object| {
            Ok(Shape::Mesh {
                vertices: object.required("vertices", points)?,
                triangles: object.required("triangles", triangles)?,
            })
        },
    },
];

const JOINT_KINDS: &[Kind<JointKind>] = &[
    Kind {
        name: "ball",
        fields: &["kind", "bodies", "anchor"],
        read: |_| Ok(JointKind::Ball),
    },
    Kind {
        name: "hinge",
        fields: &["kind", "bodies", "anchor", "axis", "limits"],
        read: |object| {
            let axis = object.required("axis", vector)?;
            let limits = object.optional("limits", limits)?;
            Ok(JointKind::hinge(axis, limits.flatten()))
        },
    },
    FIXED_JOINT,
];

const FIXED_JOINT: Kind<JointKind> = Kind {
    name: "fixed",
    fields: &["kind", "bodies", "anchor"],
    read: |_| Ok(JointKind::Fixed),
};

const PLANAR_SHAPE_KINDS: &[Kind<Shape>] = &[
    Kind {
        name: "circle",
        fields: &["kind", "radius"],
        read: |object| {
            let radius = object.required("radius", Value::number)?;
            Ok(Shape::Circle { radius })
        },
    },
    Kind {
        name: "rectangle",
        fields: &["kind", "size"],
        read: |object| {
            let size = object.required("size", planar_vector)?;
            Ok(Shape::Rectangle { size })
        },
    },
    Kind {
        name: "capsule",
        fields: &["kind", "radius", "length"],
        read: |object| {
            let radius = object.required("radius", Value::number)?;
            let length = object.required("length", Value::number)?;
            Ok(Shape::Stadium { radius, length })
        },
    },
    Kind {
        name: "polygon",
        fields: &["kind", "points"],
        read: |object| {
            let points = object.required("points", planar_points)?;
            Ok(Shape::Polygon { points })
        },
    },
    Kind {
        name: "polyline",
        fields: &["kind", "points"],
        read: |object| {
            let points = object.required("points", planar_points)?;
            Ok(Shape::Polyline { points })
        },
    },
    Kind {
        name: "compound",
        fields: &["kind", "polygons"],
        read: |object| {
            let outlines = |list: Value| list.list(MAX_SHAPE_ELEMENTS, planar_points);
            let polygons = object.required("polygons", outlines)?;
            Ok(Shape::Compound { polygons })
        },
    },
];

const PLANAR_JOINT_KINDS: &[Kind<JointKind>] = &[
    Kind {
        name: "hinge",
        fields: &["kind", "bodies", "anchor", "limits"],
        read: |object| {
            let limits = object.optional("limits", limits)?;
            Ok(JointKind::hinge(Vec3::Z, limits.flatten()))
        },
    },
    FIXED_JOINT,
];

fn planar_vector(value: Value) -> Result<Vec2, Error> {
    value.array(Value::number).map(Vec2::from_array)
}

fn planar_points(value: Value) -> Result<Vec<Vec2>, Error> {
    value.list(MAX_SHAPE_ELEMENTS, planar_vector)
}

fn vector(value: Value) -> Result<Vec3, Error> {
    value.array(Value::number).map(Vec3::from_array)
}

fn points(value: Value) -> Result<Vec<Vec3>, Error> {
    value.list(MAX_SHAPE_ELEMENTS, vector)
}

fn triangles(value: Value) -> Result<Vec<[u32; 3]>, Error> {
    value.list(MAX_SHAPE_ELEMENTS, |list| list.array(Value::whole_number))
}

fn limits(value: Value) -> Result<Option<[f32; 2]>, Error> {
    let limits = (!value.is_null()).then(|| value.array(Value::number));
    limits.transpose()
}
