//! From a scene to a file that people can read: a line for each shape, body and joint.

use cairn_math::glam::{Quat, Vec3};

use crate::read::check_size;
use crate::{Body, Error, Joint, JointKind, Scene, Shape, VERSION};

impl Scene {
    /// The text of a scene file that reads back equal to this scene.
    /// Fields at their defaults are left out.
    pub fn to_json(&self) -> Result<String, Error> {
        self.validate()?;
        let default = Self::new(self.steps);
        let fields = Fields::default()
            .with("version", &VERSION)
            .with("steps", &self.steps)
            .unless_default("dt", &self.dt, &default.dt)
            .unless_default("gravity", &self.gravity, &default.gravity)
            .unless_default("sleep", &self.sleep, &default.sleep)
            .unless_default("record_every", &self.record_every, &default.record_every)
            .with("shapes", &Lines(&self.shapes))
            .with("bodies", &Lines(&self.bodies))
            .unless_default("joints", &Lines(&self.joints), &Lines(&default.joints));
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

impl Json for Shape {
    fn json(&self) -> String {
        let fields = Fields::default().with("kind", self.kind());
        match self {
            Self::Sphere { radius } => fields.with("radius", radius),
            Self::Cuboid { size } => fields.with("size", size),
            Self::Capsule { radius, length } => {
                fields.with("radius", radius).with("length", length)
            }
            Self::Hull { points } => fields.with("points", points.as_slice()),
            Self::Mesh {
                vertices,
                triangles,
            } => fields
                .with("vertices", vertices.as_slice())
                .with("triangles", triangles.as_slice()),
        }
        .json()
    }
}

impl Json for Body {
    fn json(&self) -> String {
        let default = Self::new(self.shape, Vec3::ZERO);
        let (spin, no_spin) = (&self.angular_velocity, &default.angular_velocity);
        Fields::default()
            .unless_default("kind", self.kind.name(), default.kind.name())
            .with("shape", &self.shape)
            .unless_default("position", &self.position, &default.position)
            .unless_default("rotation", &self.rotation, &default.rotation)
            .unless_default("velocity", &self.velocity, &default.velocity)
            .unless_default("angular_velocity", spin, no_spin)
            .unless_default("density", &self.density, &default.density)
            .unless_default("friction", &self.friction, &default.friction)
            .unless_default("restitution", &self.restitution, &default.restitution)
            .unless_default("layers", &self.layers, &default.layers)
            .unless_default("mask", &self.mask, &default.mask)
            .json()
    }
}

impl Json for Joint {
    fn json(&self) -> String {
        let mut fields = Fields::default()
            .with("kind", self.kind.name())
            .with("bodies", &self.bodies)
            .with("anchor", &self.anchor);
        if let JointKind::Hinge { axis, limits } = &self.kind {
            fields = fields.with("axis", axis);
            if let Some(limits) = limits {
                fields = fields.with("limits", limits);
            }
        }
        fields.json()
    }
}

/// One of the scene's lists, with an item on each line.
#[derive(PartialEq)]
struct Lines<'a, T>(&'a [T]);

impl<T: Json> Json for Lines<'_, T> {
    fn json(&self) -> String {
        let line = |item: &T| format!("\n    {}", item.json());
        let lines: Vec<_> = self.0.iter().map(line).collect();
        format!("[{}\n  ]", lines.join(","))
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
