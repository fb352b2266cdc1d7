//! The public description of a body.

use cairn_collision::Shape;
use cairn_math::glam::{Quat, Vec3};

use crate::error::{Error, require};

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

/// A body's shape and material.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collider {
    /// The solid, in the body's axes.
    pub shape: Shape,
    /// In kg/m³. The default is 1.
    pub density: f32,
    /// Coulomb's coefficient; a pair uses the geometric mean. The default is 0.6.
    pub friction: f32,
    /// The share of an impact's speed that comes back, from 0 to 1; a pair uses the larger. The
    /// default is 0.
    pub restitution: f32,
    /// The layers that it is on, as bits. The default is the first.
    pub layers: u32,
    /// The layers that it meets. Two bodies collide when each one's mask has a layer of the
    /// other's. The default is all.
    pub mask: u32,
}

impl Collider {
    /// A collider of the default material.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            density: 1.0,
            friction: 0.6,
            restitution: 0.0,
            layers: 1,
            mask: u32::MAX,
        }
    }

    /// Sets [`density`](Self::density).
    pub fn with_density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// Sets [`friction`](Self::friction).
    pub fn with_friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// Sets [`restitution`](Self::restitution).
    pub fn with_restitution(self, restitution: f32) -> Self {
        Self {
            restitution,
            ..self
        }
    }

    /// Sets [`layers`](Self::layers) and [`mask`](Self::mask).
    pub fn with_layers(self, layers: u32, mask: u32) -> Self {
        Self {
            layers,
            mask,
            ..self
        }
    }

    /// Checks the collider for a body of this kind.
    pub(crate) fn validate(&self, kind: BodyKind) -> Result<(), Error> {
        self.shape.validate()?;
        let (density, friction, restitution) = (self.density, self.friction, self.restitution);
        let positive = density > 0.0 && density.is_finite();
        require(positive, "density", "positive and finite", density)?;
        let grips = (0.0..=1e6).contains(&friction);
        require(grips, "friction", "from 0 to 1,000,000", friction)?;
        let passive = (0.0..=1.0).contains(&restitution);
        require(passive, "restitution", "from 0 to 1", restitution)?;
        let mass = self.shape.mass_properties(density).mass;
        let movable = kind != BodyKind::Dynamic || (1e-15..=1e18).contains(&mass);
        require(
            movable,
            "a dynamic body's mass",
            "from 1e-15 to 1e18 kg",
            format_args!("{:e}", mass.min(f32::INFINITY)),
        )
    }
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
