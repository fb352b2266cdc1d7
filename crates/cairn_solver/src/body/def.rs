//! The public description of a body.

use cairn_math::glam::{Quat, Vec3};

use super::Collider;

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum BodyKind {
    /// Gravity, contacts and joints move it.
    #[default]
    Dynamic,
    /// Nothing moves it.
    Static,
    /// It keeps the velocity that it is given, and pushes dynamic bodies aside.
    Kinematic,
}

/// A body to be added to a [`World`](crate::World).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyDef {
    /// What moves it.
    pub kind: BodyKind,
    /// With none it touches nothing, and if dynamic has 1 kg and 1 kg·m².
    pub collider: Option<Collider>,
    /// Of its origin, in m.
    pub position: Vec3,
    /// It need not be normalised.
    pub rotation: Quat,
    /// Of its centre of mass, in m/s.
    pub linear_velocity: Vec3,
    /// In world axes, in rad/s.
    pub angular_velocity: Vec3,
    /// If not, it keeps its whole island awake. True by default.
    pub can_sleep: bool,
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
            rotation: Quat::IDENTITY,
            linear_velocity: Vec3::ZERO,
            angular_velocity: Vec3::ZERO,
            can_sleep: true,
        }
    }

    /// Sets [`collider`](Self::collider).
    pub fn with_collider(self, collider: Collider) -> Self {
        let collider = Some(collider);
        Self { collider, ..self }
    }

    /// Sets [`position`](Self::position).
    pub fn with_position(self, position: Vec3) -> Self {
        Self { position, ..self }
    }

    /// Sets [`rotation`](Self::rotation).
    pub fn with_rotation(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// Sets [`linear_velocity`](Self::linear_velocity).
    pub fn with_linear_velocity(self, linear_velocity: Vec3) -> Self {
        Self {
            linear_velocity,
            ..self
        }
    }

    /// Sets [`angular_velocity`](Self::angular_velocity).
    pub fn with_angular_velocity(self, angular_velocity: Vec3) -> Self {
        Self {
            angular_velocity,
            ..self
        }
    }
}

/// Where a body is and how it moves, in world axes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyState {
    /// Of its origin, in m.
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
