//! From a scene to a file that people can read: a line for each shape, body and joint.

use cairn_math::glam::{Quat, Vec2, Vec3};

use crate::read::check_size;
use crate::scene::FIRST_PLANAR_VERSION;
use crate::{Body, Error, Joint, JointKind, Scene, Shape};

impl Scene {
    /// The text of a scene file that reads back equal to this scene.
    /// Fields at their defaults are left out.
    pub fn to_json(&self) -> Result<String, Error> {
        self.validate()?;
        let default = Self::new(self.steps);
        // The oldest that will do, so that older releases still read what they can run.
        let version = if self.planar { FIRST_PLANAR_VERSION } else { 1 };
        let [gravity, usual_gravity] = [&self.gravity, &default.gravity].map(|g| self.axes(g));
        let bodies = Lines::of(&self.bodies, |body| self.body_fields(body));
        let joints = Lines::of(&self.joints, |joint| self.joint_fields(joint));
        let fields = Fields::default()
            .with("version", &version)
            .unless_default("dimensions", &self.dimensions(), &default.dimensions())
            .with("steps", &self.steps)
            .unless_default("dt", &self.dt, &default.dt)
            .unless_default("gravity", gravity, usual_gravity)
            .unless_default("sleep", &self.sleep, &default.sleep)
            .unless_default("record_every", &self.record_every, &default.record_every)
            .with("shapes", &Lines::of(&self.shapes, shape_fields))
            .with("bodies", &bodies)
            .unless_default("joints", &joints, &Lines::default());
        let text = format!("{{\n  {}\n}}\n", fields.0.join(",\n  "));
        check_size(text.len() as u64)?;
        Ok(text)
    }
}

trait Json {
    fn json(&self) -> String;
}

/// `Debug` gives JSON for these: the shortest digits that restore a finite `f32`, and plain names
/// in double quotes.
macro_rules! json_by_debug {
    ($($type:ty),*) => {$(
        impl Json for $type {
            fn json(&self) -> String {
                format!("{self:?}")
            }
        }
    )*};
}
json_by_debug!(bool, u32, usize, f32, str);

impl<T: Json> Json for [T] {
    fn json(&self) -> String {
        let items: Vec<_> = self.iter().map(T::json).collect();
        format!("[{}]", items.join(", "))
    }
}

impl<T: Json, const N: usize> Json for [T; N] {
    fn json(&self) -> String {
        self.as_slice().json()
    }
}

impl<T: Json> Json for Vec<T> {
    fn json(&self) -> String {
        self.as_slice().json()
    }
}

impl Json for Vec2 {
    fn json(&self) -> String {
        self.to_array().json()
    }
}

impl Json for Vec3 {
    fn json(&self) -> String {
        self.to_array().json()
    }
}

impl Json for Quat {
    fn json(&self) -> String {
        self.to_array().json()
    }
}

fn shape_fields(shape: &Shape) -> Fields {
    let fields = Fields::default().with("kind", shape.kind());
    match shape {
        Shape::Sphere { radius } | Shape::Circle { radius } => fields.with("radius", radius),
        Shape::Cuboid { size } => fields.with("size", size),
        Shape::Rectangle { size } => fields.with("size", size),
        Shape::Capsule { radius, length } | Shape::Stadium { radius, length } => {
            fields.with("radius", radius).with("length", length)
        }
        Shape::Hull { points } => fields.with("points", points),
        Shape::Mesh {
            vertices,
            triangles,
        } => fields
            .with("vertices", vertices)
            .with("triangles", triangles),
        Shape::Polygon { points } | Shape::Polyline { points } => fields.with("points", points),
        Shape::Compound { polygons } => fields.with("polygons", polygons),
    }
}

impl Scene {
    fn body_fields(&self, body: &Body) -> Fields {
        let default = Body::new(body.shape, Vec3::ZERO);
        let zero = self.axes(&Vec3::ZERO);
        let fields = Fields::default()
            .unless_default("kind", body.kind.name(), default.kind.name())
            .with("shape", &body.shape)
            .unless_default("position", self.axes(&body.position), zero)
            .unless_default("rotation", &body.rotation, &default.rotation)
            .unless_default("angle", &body.angle, &default.angle)
            .unless_default("velocity", self.axes(&body.velocity), zero);
        let (spin, no_spin) = (&body.angular_velocity, &default.angular_velocity);
        let fields = match self.planar {
            true => fields.unless_default("angular_velocity", &spin.z, &no_spin.z),
            false => fields.unless_default("angular_velocity", spin, no_spin),
        };
        fields
            .unless_default("density", &body.density, &default.density)
            .unless_default("friction", &body.friction, &default.friction)
            .unless_default("restitution", &body.restitution, &default.restitution)
            .unless_default("layers", &body.layers, &default.layers)
            .unless_default("mask", &body.mask, &default.mask)
    }

    fn joint_fields(&self, joint: &Joint) -> Fields {
        let mut fields = Fields::default()
            .with("kind", joint.kind.name())
            .with("bodies", &joint.bodies)
            .with("anchor", self.axes(&joint.anchor));
        if let JointKind::Hinge { axis, limits } = &joint.kind {
            if !self.planar {
                fields = fields.with("axis", axis);
            }
            if let Some(limits) = limits {
                fields = fields.with("limits", limits);
            }
        }
        fields
    }

    /// The components of a vector that this scene's file holds.
    fn axes<'a>(&self, vector: &'a Vec3) -> &'a [f32] {
        &vector.as_ref()[..self.dimensions()]
    }
}

/// One of the scene's lists, with an item on each line.
#[derive(Default, PartialEq)]
struct Lines(Vec<String>);

impl Lines {
    fn of<T>(items: &[T], fields: impl Fn(&T) -> Fields) -> Self {
        let line = |item| format!("\n    {}", fields(item).json());
        Self(items.iter().map(line).collect())
    }
}

impl Json for Lines {
    fn json(&self) -> String {
        format!("[{}\n  ]", self.0.join(","))
    }
}

/// An object's `"name": value` pairs.
#[derive(Default)]
struct Fields(Vec<String>);

impl Fields {
    fn with(mut self, name: &str, value: &(impl Json + ?Sized)) -> Self {
        self.0.push(format!("\"{name}\": {}", value.json()));
        self
    }

    fn unless_default<T>(self, name: &str, value: &T, default: &T) -> Self
    where
        T: Json + PartialEq + ?Sized,
    {
        if value == default {
            self
        } else {
            self.with(name, value)
        }
    }
}

impl Json for Fields {
    fn json(&self) -> String {
        format!("{{ {} }}", self.0.join(", "))
    }
}
