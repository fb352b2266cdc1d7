//! The public description of a body.

use cairn_common::BodyKind;
use cairn_math::glam::{DVec3, Quat, Vec3};

use super::{Collider, Dynamics};
use crate::builders;

/// A body to be added to a [`World`](crate::World).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyDef {
    /// What moves it.
    pub kind: BodyKind,
    /// With none it touches nothing, and is a [point mass](Dynamics::point_mass).
    pub collider: Option<Collider>,
    /// Of its origin, in m from the [world's](crate::World::set_origin).
    pub position: Vec3,
    /// In place of that: in m from the world's centre.
    pub exact_position: Option<DVec3>,
    /// It need not be normalised.
    pub rotation: Quat,
    /// Of its centre of mass, in m/s.
    pub linear_velocity: Vec3,
    /// In world axes, in rad/s.
    pub angular_velocity: Vec3,
    /// If not, it keeps its whole island awake. True by default.
    pub can_sleep: bool,
    /// How it answers to forces.
    pub dynamics: Dynamics,
}

impl Default for BodyDef {
    fn default() -> Self {
        Self::new(BodyKind::Dynamic)
    }
}

impl BodyDef {
    /// A body at rest at the origin, with no collider.
    pub fn new(kind: BodyKind) -> Self {
        Self {
            kind,
            collider: None,
            position: Vec3::ZERO,
            exact_position: None,
            rotation: Quat::IDENTITY,
            linear_velocity: Vec3::ZERO,
            angular_velocity: Vec3::ZERO,
            can_sleep: true,
            dynamics: Dynamics::DEFAULT,
        }
    }
}

builders!(BodyDef {
    with_collider(collider: Collider),
    with_position(position: Vec3),
    with_exact_position(exact_position: DVec3),
    with_rotation(rotation: Quat),
    with_linear_velocity(linear_velocity: Vec3),
    with_angular_velocity(angular_velocity: Vec3),
    with_dynamics(dynamics: Dynamics),
});

/// Where a body is and how it moves, in world axes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyState {
    /// Of its origin, in m from the [world's](crate::World::set_origin).
    pub position: Vec3,
    /// A unit quaternion.
    pub rotation: Quat,
    /// Of its centre of mass, in m/s.
    pub linear_velocity: Vec3,
    /// In rad/s.
    pub angular_velocity: Vec3,
    /// Whether it is a dynamic body that has come to rest and costs no time.
    pub sleeping: bool,
}
