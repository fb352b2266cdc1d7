//! The public description of a body.

use cairn_common::BodyKind;
use cairn_math::four::{Bivector, Rotor};
use cairn_math::glam::Vec4;

use crate::Collider;

/// A body to be added to a [`World`](crate::World).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyDef {
    /// What moves it.
    pub kind: BodyKind,
    /// With none it touches nothing, and if dynamic has 1 kg and 1 kg·m².
    pub collider: Option<Collider>,
    /// Of its origin, in m.
    pub position: Vec4,
    /// It need not be normalised.
    pub rotation: Rotor,
    /// Of its centre of mass, in m/s.
    pub linear_velocity: Vec4,
    /// In world planes, in rad/s.
    pub angular_velocity: Bivector,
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
            position: Vec4::ZERO,
            rotation: Rotor::IDENTITY,
            linear_velocity: Vec4::ZERO,
            angular_velocity: Bivector::ZERO,
            can_sleep: true,
        }
    }

    /// Sets [`collider`](Self::collider).
    pub fn with_collider(self, collider: Collider) -> Self {
        let collider = Some(collider);
        Self { collider, ..self }
    }

    /// Sets [`position`](Self::position).
    pub fn with_position(self, position: Vec4) -> Self {
        Self { position, ..self }
    }

    /// Sets [`rotation`](Self::rotation).
    pub fn with_rotation(self, rotation: Rotor) -> Self {
        Self { rotation, ..self }
    }

    /// Sets [`linear_velocity`](Self::linear_velocity).
    pub fn with_linear_velocity(self, linear_velocity: Vec4) -> Self {
        Self {
            linear_velocity,
            ..self
        }
    }

    /// Sets [`angular_velocity`](Self::angular_velocity).
    pub fn with_angular_velocity(self, angular_velocity: Bivector) -> Self {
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
    pub position: Vec4,
    /// It is normalised.
    pub rotation: Rotor,
    /// Of its centre of mass, in m/s.
    pub linear_velocity: Vec4,
    /// In rad/s.
    pub angular_velocity: Bivector,
    /// Whether it is a dynamic body that has come to rest and costs no time.
    pub sleeping: bool,
}
