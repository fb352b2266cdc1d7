//! The JSON of the two extensions, as of the Khronos draft of October 2025.

use serde::Deserialize;

pub(super) const BODIES: &str = "KHR_physics_rigid_bodies";
pub(super) const SHAPES: &str = "KHR_implicit_shapes";

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Physics {
    pub motion: Option<Motion>,
    pub collider: Option<Volume>,
    pub trigger: Option<Volume>,
    pub joint: Option<JointEnds>,
}

/// A mass or a moment of zero stands for an infinite one.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Motion {
    pub is_kinematic: bool,
    pub mass: Option<f32>,
    pub center_of_mass: Option<[f32; 3]>,
    pub inertia_diagonal: Option<[f32; 3]>,
    pub inertia_orientation: Option<[f32; 4]>,
    pub linear_velocity: [f32; 3],
    pub angular_velocity: [f32; 3],
    pub gravity_factor: Option<f32>,
}

/// A collider or a trigger.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Volume {
    pub geometry: Option<Geometry>,
    /// The parts of a compound trigger, each a trigger itself.
    pub nodes: Vec<usize>,
    pub physics_material: Option<usize>,
    pub collision_filter: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, Hash)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Geometry {
    pub shape: Option<usize>,
    pub node: Option<usize>,
    pub convex_hull: bool,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum Shape {
    Sphere {
        #[serde(default)]
        sphere: Sphere,
    },
    Box {
        #[serde(default, rename = "box")]
        cuboid: Cuboid,
    },
    Capsule {
        #[serde(default)]
        capsule: Tapered,
    },
    Cylinder {
        #[serde(default)]
        cylinder: Tapered,
    },
    Plane {
        #[serde(default)]
        plane: Plane,
    },
}

#[derive(Debug, Default, Deserialize)]
pub(super) struct Sphere {
    pub radius: Option<f32>,
}

#[derive(Debug, Default, Deserialize)]
pub(super) struct Cuboid {
    pub size: Option<[f32; 3]>,
}

#[derive(Debug, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Tapered {
    pub height: f32,
    pub radius_bottom: f32,
    pub radius_top: f32,
}

impl Default for Tapered {
    fn default() -> Self {
        Self {
            height: 0.5,
            radius_bottom: 0.25,
            radius_top: 0.25,
        }
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Plane {
    pub double_sided: bool,
    pub size_x: Option<f32>,
    pub size_z: Option<f32>,
}

#[derive(Debug, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Material {
    pub static_friction: f32,
    pub dynamic_friction: f32,
    pub restitution: f32,
    pub friction_combine: Option<Combine>,
    pub restitution_combine: Option<Combine>,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            static_friction: 0.6,
            dynamic_friction: 0.6,
            restitution: 0.0,
            friction_combine: None,
            restitution_combine: None,
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Combine {
    Average,
    Minimum,
    Maximum,
    Multiply,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Filter {
    pub collision_systems: Vec<String>,
    pub collide_with_systems: Option<Vec<String>>,
    pub not_collide_with_systems: Vec<String>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct JointEnds {
    pub connected_node: usize,
    pub joint: usize,
    #[serde(default)]
    pub enable_collision: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Joint {
    pub limits: Vec<Limit>,
    pub drives: Vec<Drive>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Limit {
    pub linear_axes: Vec<usize>,
    pub angular_axes: Vec<usize>,
    pub min: Option<f32>,
    pub max: Option<f32>,
    /// With none, it is hard.
    pub stiffness: Option<f32>,
    pub damping: f32,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Drive {
    #[serde(rename = "type")]
    pub kind: DriveKind,
    pub mode: DriveMode,
    pub axis: usize,
    pub max_force: Option<f32>,
    #[serde(default)]
    pub position_target: f32,
    #[serde(default)]
    pub velocity_target: f32,
    #[serde(default)]
    pub stiffness: f32,
    #[serde(default)]
    pub damping: f32,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub(super) enum DriveKind {
    Linear,
    Angular,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub(super) enum DriveMode {
    Force,
    Acceleration,
}
