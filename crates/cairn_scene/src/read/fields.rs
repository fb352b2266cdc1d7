//! The format's fields: their names, their types and which ones are required.

use cairn_math::glam::{Quat, Vec3};

use super::json::{Object, Value};
use crate::limits::{MAX_OBJECTS, MAX_SHAPE_ELEMENTS};
use crate::{Body, BodyKind, Error, Joint, JointKind, Scene, Shape, VERSION};

const SCENE_FIELDS: &[&str] = &[
    "version",
    "steps",
    "dt",
    "gravity",
    "sleep",
    "record_every",
    "shapes",
    "bodies",
    "joints",
];

const BODY_FIELDS: &[&str] = &[
    "kind",
    "shape",
    "position",
    "rotation",
    "velocity",
    "angular_velocity",
    "density",
    "friction",
    "restitution",
    "layers",
    "mask",
];

/// A value of `kind`, the fields that it allows, and their reader.
struct Kind<T> {
    name: &'static str,
    fields: &'static [&'static str],
    read: fn(&Object) -> Result<T, Error>,
}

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
    Kind {
        name: "fixed",
        fields: &["kind", "bodies", "anchor"],
        read: |_| Ok(JointKind::Fixed),
    },
];

pub(super) fn scene(value: Value) -> Result<Scene, Error> {
    let object = value.object()?;
    // First, because a newer file's fields are not mistakes.
    object.optional("version", version)?;
    object.allow_only("a scene", SCENE_FIELDS)?;

    let mut scene = Scene::new(object.required("steps", Value::whole_number)?);
    object.update("dt", &mut scene.dt, Value::number)?;
    object.update("gravity", &mut scene.gravity, vector)?;
    object.update("sleep", &mut scene.sleep, Value::boolean)?;
    object.update("record_every", &mut scene.record_every, Value::whole_number)?;
    scene.shapes = object.required("shapes", |list| list.list(MAX_OBJECTS, shape))?;
    scene.bodies = object.required("bodies", |list| list.list(MAX_OBJECTS, body))?;
    let joints = |list: Value| list.list(MAX_OBJECTS, joint);
    object.update("joints", &mut scene.joints, joints)?;
    Ok(scene)
}

fn version(value: Value) -> Result<(), Error> {
    match value.whole_number()? {
        0 => Err(Error::new("is 0, but the first version is 1")),
        version if version > VERSION => Err(Error::new(format!(
            "the file is of version {version}, newer than version {VERSION}, which this release \
             reads; update Cairn"
        ))),
        _ => Ok(()),
    }
}

fn shape(value: Value) -> Result<Shape, Error> {
    by_kind(&value.object()?, "shape", SHAPE_KINDS)
}

fn body(value: Value) -> Result<Body, Error> {
    let object = value.object()?;
    object.allow_only("a body", BODY_FIELDS)?;
    let mut body = Body::new(object.required("shape", index)?, Vec3::ZERO);
    let kind = |name: Value| name.choice(&BodyKind::ALL, |kind| kind.name()).copied();
    let quaternion = |list: Value| list.array(Value::number).map(Quat::from_array);
    object.update("kind", &mut body.kind, kind)?;
    object.update("position", &mut body.position, vector)?;
    object.update("rotation", &mut body.rotation, quaternion)?;
    object.update("velocity", &mut body.velocity, vector)?;
    object.update("angular_velocity", &mut body.angular_velocity, vector)?;
    object.update("density", &mut body.density, Value::number)?;
    object.update("friction", &mut body.friction, Value::number)?;
    object.update("restitution", &mut body.restitution, Value::number)?;
    object.update("layers", &mut body.layers, Value::whole_number)?;
    object.update("mask", &mut body.mask, Value::whole_number)?;
    Ok(body)
}

fn joint(value: Value) -> Result<Joint, Error> {
    let object = value.object()?;
    Ok(Joint::new(
        by_kind(&object, "joint", JOINT_KINDS)?,
        object.required("bodies", |list| list.array(index))?,
        object.required("anchor", vector)?,
    ))
}

fn by_kind<T>(object: &Object, noun: &str, kinds: &[Kind<T>]) -> Result<T, Error> {
    let choose = |name: Value| name.choice(kinds, |kind| kind.name);
    let kind = object.required("kind", choose).or_else(|error| {
        // A misspelt `kind` is better shown where it stands than called missing.
        let mut known: Vec<_> = kinds.iter().flat_map(|kind| kind.fields).copied().collect();
        known.sort_unstable();
        known.dedup();
        object.optional("kind", choose)?;
        object.allow_only(format_args!("a {noun}"), &known)?;
        Err(error)
    })?;
    object.allow_only(format_args!("a {} {noun}", kind.name), kind.fields)?;
    (kind.read)(object)
}

fn index(value: Value) -> Result<usize, Error> {
    Ok(value.whole_number()? as usize)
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
