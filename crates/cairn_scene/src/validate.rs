//! The rules that a scene's values must meet, whichever engine runs it.

use std::ops::RangeInclusive;

use cairn_math::glam::{Quat, Vec2, Vec3};

use crate::limits::{MAX_OBJECTS, MAX_RECORDED_STATES, MAX_SHAPE_ELEMENTS, MAX_STEPS};
use crate::{Body, BodyKind, Error, Joint, JointKind, Scene, Shape};

/// In s.
const STEP_LENGTHS: RangeInclusive<f32> = 1e-6..=10.0;

/// Lengths of a quaternion or an axis that normalise with no underflow or overflow in `f32`.
const DIRECTION_LENGTHS: RangeInclusive<f32> = 1e-6..=1e6;

type Checked = Result<(), Error>;

impl Scene {
    /// Checks every value and index, and the [`limits`](crate::limits).
    /// Reading, writing and running all do this themselves.
    pub fn validate(&self) -> Checked {
        field("steps", steps(self.steps))?;
        field("dt", step_length(self.dt))?;
        field("gravity", self.check_vector(&self.gravity))?;
        let check_shape = |shape: &Shape| self.check_shape(shape);
        field("shapes", list(&self.shapes, 0..=MAX_OBJECTS, check_shape))?;
        let check_body = |body: &Body| self.check_body(body);
        field("bodies", list(&self.bodies, 0..=MAX_OBJECTS, check_body))?;
        let check_joint = |joint: &Joint| self.check_joint(joint);
        field("joints", list(&self.joints, 0..=MAX_OBJECTS, check_joint))?;
        field("record_every", self.check_recording())
    }

    fn check_vector(&self, vector: &Vec3) -> Checked {
        finite_vector(vector)?;
        let flat = require(!self.planar || vector.z == 0.0, || {
            format!("must be 0 in a planar scene, but is {}", vector.z)
        });
        flat.map_err(|error| error.in_index(2))
    }

    fn check_shape(&self, checked: &Shape) -> Checked {
        let (own, wanted) = (checked.dimensions(), self.dimensions());
        require(own == wanted, || {
            let kind = checked.kind();
            format!("this {kind} has {own} dimensions, but the scene has {wanted}")
        })?;
        shape(checked)
    }

    fn check_body(&self, body: &Body) -> Checked {
        field("shape", index(body.shape, "shapes", self.shapes.len()))?;
        field("position", self.check_vector(&body.position))?;
        field("velocity", self.check_vector(&body.velocity))?;
        match self.planar {
            true => turning_in_the_plane(body)?,
            false => turning_in_space(body)?,
        }
        let density = match body.kind {
            BodyKind::Dynamic => positive,
            BodyKind::Static | BodyKind::Kinematic => not_negative,
        };
        field("density", density(&body.density))?;
        field("friction", not_negative(&body.friction))?;
        field("restitution", not_negative(&body.restitution))
    }

    fn check_joint(&self, joint: &Joint) -> Checked {
        let exists = |&body: &usize| index(body, "bodies", self.bodies.len());
        field("bodies", each(&joint.bodies, exists))?;
        let [first, second] = joint.bodies;
        let differ = require(first != second, || {
            format!("must be two different bodies, but both are {first}")
        });
        field("bodies", differ)?;
        field("anchor", self.check_vector(&joint.anchor))?;
        let fits = require(!self.planar || joint.kind != JointKind::Ball, || {
            "a planar scene has no ball joints; use a hinge".to_owned()
        });
        field("kind", fits)?;
        if let JointKind::Hinge { axis, limits } = &joint.kind {
            let upright = require(!self.planar || *axis == Vec3::Z, || {
                format!("must be [0, 0, 1] in a planar scene, but is {axis}")
            });
            field("axis", upright)?;
            field("axis", direction(&axis.to_array(), "[0, 1, 0] for up"))?;
            field("limits", limits.map_or(Ok(()), low_then_high))?;
        }
        Ok(())
    }

    fn check_recording(&self) -> Checked {
        let frames = u64::from(self.steps.div_ceil(self.frame_interval()));
        let bodies = self.bodies.len() as u64;
        require(frames * bodies <= MAX_RECORDED_STATES, || {
            let most_frames = MAX_RECORDED_STATES / bodies;
            format!(
                "{frames} frames of {bodies} bodies are over the limit of \
                 {MAX_RECORDED_STATES} recorded states; raise it to {} or more",
                u64::from(self.steps).div_ceil(most_frames)
            )
        })
    }
}

fn turning_in_space(body: &Body) -> Checked {
    let no_turn = "[0, 0, 0, 1] for no rotation";
    field("rotation", direction(&body.rotation.to_array(), no_turn))?;
    let unused = require(body.angle == 0.0, || {
        "is only for a planar scene; set `rotation`".to_owned()
    });
    field("angle", unused)?;
    field("angular_velocity", finite_vector(&body.angular_velocity))
}

fn turning_in_the_plane(body: &Body) -> Checked {
    let unused = require(body.rotation == Quat::IDENTITY, || {
        "is not for a planar scene; set `angle`".to_owned()
    });
    field("rotation", unused)?;
    field("angle", finite(&body.angle))?;
    let spin = body.angular_velocity;
    let about_z = require(spin.truncate() == Vec2::ZERO, || {
        format!("must be along z in a planar scene, but is {spin}")
    });
    field("angular_velocity", about_z.and(finite(&spin.z)))
}

fn shape(shape: &Shape) -> Checked {
    let points = |points, least| list(points, least..=MAX_SHAPE_ELEMENTS, finite_vector);
    match shape {
        Shape::Sphere { radius } | Shape::Circle { radius } => field("radius", positive(radius)),
        Shape::Cuboid { size } => field("size", each(&size.to_array(), positive)),
        Shape::Rectangle { size } => field("size", each(&size.to_array(), positive)),
        Shape::Capsule { radius, length } | Shape::Stadium { radius, length } => {
            field("radius", positive(radius))?;
            field("length", not_negative(length))
        }
        Shape::Hull { points: corners } => field("points", points(corners, 4)),
        Shape::Mesh {
            vertices,
            triangles,
        } => {
            field("vertices", points(vertices, 3))?;
            let corner = |&vertex: &u32| index(vertex as usize, "vertices", vertices.len());
            let corners = |triangle: &[u32; 3]| each(triangle, corner);
            let checked = list(triangles, 1..=MAX_SHAPE_ELEMENTS, corners);
            field("triangles", checked)
        }
        Shape::Polygon { points } => field("points", planar_points(points, 3)),
        Shape::Polyline { points } => field("points", planar_points(points, 2)),
        Shape::Compound { polygons } => {
            let polygon = |points: &Vec<Vec2>| planar_points(points, 3);
            field("polygons", list(polygons, 1..=MAX_SHAPE_ELEMENTS, polygon))
        }
    }
}

fn planar_points(points: &[Vec2], least: usize) -> Checked {
    let point = |point: &Vec2| each(&point.to_array(), finite);
    list(points, least..=MAX_SHAPE_ELEMENTS, point)
}

fn require(holds: bool, message: impl FnOnce() -> String) -> Checked {
    if holds {
        Ok(())
    } else {
        Err(Error::new(message()))
    }
}

fn field(name: &str, checked: Checked) -> Checked {
    checked.map_err(|error| error.in_field(name))
}

fn each<T>(items: &[T], check: impl Fn(&T) -> Checked) -> Checked {
    let mut items = items.iter().enumerate();
    items.try_for_each(|(index, item)| check(item).map_err(|error| error.in_index(index)))
}

fn list<T>(items: &[T], lengths: RangeInclusive<usize>, check: impl Fn(&T) -> Checked) -> Checked {
    let (length, least, most) = (items.len(), *lengths.start(), *lengths.end());
    require(length >= least, || {
        format!("needs {least} or more items, but has {length}")
    })?;
    within_limit(length, most)?;
    each(items, check)
}

pub(crate) fn within_limit(length: usize, most: usize) -> Checked {
    require(length <= most, || {
        format!("has {length} items, over the limit of {most}")
    })
}

fn index(index: usize, list: &str, length: usize) -> Checked {
    require(index < length, || match length.checked_sub(1) {
        Some(last) => format!("is {index}, but `{list}` has indices from 0 to {last}"),
        None => format!("is {index}, but `{list}` is empty"),
    })
}

fn steps(steps: u32) -> Checked {
    require((1..=MAX_STEPS).contains(&steps), || {
        format!("must be from 1 to the limit of {MAX_STEPS}, but is {steps}")
    })
}

fn step_length(dt: f32) -> Checked {
    require(STEP_LENGTHS.contains(&dt), || {
        let (least, most) = STEP_LENGTHS.into_inner();
        format!("must be from {least} to {most} seconds, but is {dt}")
    })
}

fn finite(value: &f32) -> Checked {
    require(value.is_finite(), || {
        format!("must be finite, but is {value}")
    })
}

fn finite_vector(vector: &Vec3) -> Checked {
    each(&vector.to_array(), finite)
}

fn positive(value: &f32) -> Checked {
    finite(value)?;
    require(*value > 0.0, || format!("must be above 0, but is {value}"))
}

fn not_negative(value: &f32) -> Checked {
    finite(value)?;
    require(*value >= 0.0, || {
        format!("must be 0 or more, but is {value}")
    })
}

fn direction(components: &[f32], example: &str) -> Checked {
    each(components, finite)?;
    let squares = components.iter().map(|&value| f64::from(value).powi(2));
    let length = squares.sum::<f64>().sqrt() as f32;
    require(DIRECTION_LENGTHS.contains(&length), || {
        format!("has length {length:?} and cannot be normalised; use length 1, as in {example}")
    })
}

fn low_then_high(limits: [f32; 2]) -> Checked {
    each(&limits, finite)?;
    let [low, high] = limits;
    require(low <= high, || {
        format!("must be [low, high], but {low} is above {high}")
    })
}
