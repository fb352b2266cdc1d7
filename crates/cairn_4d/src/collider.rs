//! A body's shape, material and mass.

use cairn_common::{BodyKind, require};

use crate::shape::Moments;
use crate::{Error, MassProperties, Shape};

/// A body's shape and material.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collider {
    /// The solid, in the body's axes.
    pub shape: Shape,
    /// In kg/m⁴. The default is 1.
    pub density: f32,
    /// In kg, in place of what the density gives. The inertia scales with it.
    pub mass: Option<f32>,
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
            mass: None,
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

    /// Sets [`mass`](Self::mass).
    pub fn with_mass(self, mass: f32) -> Self {
        let mass = Some(mass);
        Self { mass, ..self }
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

    /// What a dynamic body gets from this collider.
    pub fn mass_properties(&self) -> MassProperties {
        let moments = Moments::of(&self.shape);
        moments.with_mass(self.mass_of(&moments))
    }

    pub(crate) fn mass_of(&self, moments: &Moments) -> f64 {
        (self.mass).map_or(moments.volume * f64::from(self.density), f64::from)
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
        if kind == BodyKind::Dynamic {
            let is_finite = !matches!(self.shape, Shape::HalfSpace { .. });
            require(
                is_finite,
                "a dynamic body's shape",
                "finite",
                "a half-space",
            )?;
            let mass = self.mass_properties().mass;
            let movable = (1e-15..=1e18).contains(&mass);
            require(
                movable,
                "a dynamic body's mass",
                "from 1e-15 to 1e18 kg",
                mass,
            )?;
        }
        Ok(())
    }
}
