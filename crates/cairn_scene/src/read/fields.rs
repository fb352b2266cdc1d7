//! The format's fields: their names, their types and which ones are required.

use cairn_math::glam::{Quat, Vec3};

use super::dialect::{Dialect, Kind, PLANE, SPACE};
use super::json::{Object, Value};
use crate::limits::MAX_OBJECTS;
use crate::scene::FIRST_PLANAR_VERSION;
use crate::{Body, BodyKind, Error, Joint, Scene, Shape, VERSION};

const SCENE_FIELDS: &[&str] = &[
    "version",
    "dimensions",
    "steps",
    "dt",
    "gravity",
    "sleep",
    "record_every",
    "shapes",
    "bodies",
    "joints",
];

fn body_fields(dialect: &Dialect) -> [&str; 11] {
    [
        "kind",
        "shape",
        "position",
        dialect.turn,
        "velocity",
        "angular_velocity",
        "density",
        "friction",
        "restitution",
        "layers",
        "mask",
    ]
}

pub(super) fn scene(value: Value) -> Result<Scene, Error> {
    let object = value.object()?;
    // First, because a newer file's fields are not mistakes.
    let version = object.optional("version", version)?.unwrap_or(VERSION);
    object.allow_only("a scene", SCENE_FIELDS)?;
    let stated = object.optional("dimensions", |value| dimensions(value, version))?;
    let dialect = stated.unwrap_or(&SPACE);

    let mut scene = Scene::new(object.required("steps", Value::whole_number)?);
    scene.planar = dialect.dimensions == PLANE.dimensions;
    object.update("dt", &mut scene.dt, Value::number)?;
    object.update("gravity", &mut scene.gravity, dialect.vector)?;
    object.update("sleep", &mut scene.sleep, Value::boolean)?;
    object.update("record_every", &mut scene.record_every, Value::whole_number)?;
    let shapes = |list: Value| list.list(MAX_OBJECTS, |item| shape(item, dialect));
    scene.shapes = object.required("shapes", shapes)?;
    let bodies = |list: Value| list.list(MAX_OBJECTS, |item| body(item, dialect));
    scene.bodies = object.required("bodies", bodies)?;
    let joints = |list: Value| list.list(MAX_OBJECTS, |item| joint(item, dialect));
    object.update("joints", &mut scene.joints, joints)?;
    Ok(scene)
}

fn version(value: Value) -> Result<u32, Error> {
    match value.whole_number()? {
        0 => Err(Error::new("is 0, but the first version is 1")),
        version if version > VERSION => Err(Error::new(format!(
            "the file is of version {version}, newer than version {VERSION}, which this release \
             reads; update Cairn"
        ))),
        version => Ok(version),
    }
}

fn dimensions(value: Value, version: u32) -> Result<&'static Dialect, Error> {
    if version < FIRST_PLANAR_VERSION {
        return Err(Error::new(format!(
            "version {version} has no such field; set `version` to {FIRST_PLANAR_VERSION}"
        )));
    }
    match value.whole_number()? {
        2 => Ok(&PLANE),
        3 => Ok(&SPACE),
        other => Err(Error::new(format!("must be 2 or 3, but is {other}"))),
    }
}

fn shape(value: Value, dialect: &Dialect) -> Result<Shape, Error> {
    let object = value.object()?;
    by_kind(&object, "shape", dialect.shapes).map_err(|error| {
        // The likely mistake is then in `dimensions`, and not in the shape.
        let home = [dialect, &PLANE, &SPACE].into_iter().find_map(|home| {
            let kind = object.required("kind", |name| name.choice(home.shapes, |kind| kind.name));
            Some((kind.ok()?.name, home.dimensions))
        });
        match home {
            Some((name, needed)) if needed != dialect.dimensions => {
                let own = dialect.dimensions;
                let message =
                    format!("a {name} needs `dimensions` to be {needed}, but it is {own}");
                Error::new(message).in_field("kind")
            }
            _ => error,
        }
    })
}

fn body(value: Value, dialect: &Dialect) -> Result<Body, Error> {
    let object = value.object()?;
    object.allow_only("a body", &body_fields(dialect))?;
    let mut body = Body::new(object.required("shape", index)?, Vec3::ZERO);
    let kind = |name: Value| name.choice(&BodyKind::ALL, |kind| kind.name()).copied();
    let quaternion = |list: Value| list.array(Value::number).map(Quat::from_array);
    object.update("kind", &mut body.kind, kind)?;
    object.update("position", &mut body.position, dialect.vector)?;
    object.update("rotation", &mut body.rotation, quaternion)?;
    object.update("angle", &mut body.angle, Value::number)?;
    object.update("velocity", &mut body.velocity, dialect.vector)?;
    object.update("angular_velocity", &mut body.angular_velocity, dialect.spin)?;
    object.update("density", &mut body.density, Value::number)?;
    object.update("friction", &mut body.friction, Value::number)?;
    object.update("restitution", &mut body.restitution, Value::number)?;
    object.update("layers", &mut body.layers, Value::whole_number)?;
    object.update("mask", &mut body.mask, Value::whole_number)?;
    Ok(body)
}

fn joint(value: Value, dialect: &Dialect) -> Result<Joint, Error> {
    let object = value.object()?;
    Ok(Joint::new(
        by_kind(&object, "joint", dialect.joints)?,
        object.required("bodies", |list| list.array(index))?,
        object.required("anchor", dialect.vector)?,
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
