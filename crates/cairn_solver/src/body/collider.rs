//! A body's shape, material and mass.

use cairn_collision::contact::Form;
use cairn_collision::{MassProperties, Shape};
use cairn_math::glam::{Mat3, Vec3};
use cairn_math::{Real, Vector};

use super::BodyKind;
use crate::error::{Error, require};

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
    /// In kg, in place of what the density gives. The inertia scales with it.
    pub mass: Option<f32>,
    /// In m from the body's origin, in place of the shape's. It does not change the inertia.
    pub center_of_mass: Option<Vec3>,
    /// About the centre of mass in kg·m², in place of the shape's.
    pub inertia: Option<Mat3>,
    /// A sensor pushes nothing, and has [events](crate::World::contact_events) for the bodies
    /// that overlap it.
    pub is_sensor: bool,
    /// Whether its contacts have [events](crate::World::contact_events). False by default.
    pub reports_contacts: bool,
    /// Whether its contacts go through the [hook](crate::World::step_with_hook). False by default.
    pub uses_hook: bool,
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
            mass: None,
            center_of_mass: None,
            inertia: None,
            is_sensor: false,
            reports_contacts: false,
            uses_hook: false,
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

    /// Sets [`mass`](Self::mass).
    pub fn with_mass(self, mass: f32) -> Self {
        let mass = Some(mass);
        Self { mass, ..self }
    }

    /// Sets [`center_of_mass`](Self::center_of_mass).
    pub fn with_center_of_mass(self, center_of_mass: Vec3) -> Self {
        let center_of_mass = Some(center_of_mass);
        Self {
            center_of_mass,
            ..self
        }
    }

    /// Sets [`inertia`](Self::inertia).
    pub fn with_inertia(self, inertia: Mat3) -> Self {
        let inertia = Some(inertia);
        Self { inertia, ..self }
    }

    /// Sets [`is_sensor`](Self::is_sensor).
    pub fn with_sensor(self, is_sensor: bool) -> Self {
        Self { is_sensor, ..self }
    }

    /// Sets [`reports_contacts`](Self::reports_contacts).
    pub fn with_contact_events(self, reports_contacts: bool) -> Self {
        Self {
            reports_contacts,
            ..self
        }
    }

    /// Sets [`uses_hook`](Self::uses_hook).
    pub fn with_hook(self, uses_hook: bool) -> Self {
        Self { uses_hook, ..self }
    }

    /// What a dynamic body gets from this collider: the shape's properties, as overridden.
    pub fn mass_properties(&self) -> MassProperties {
        let mut properties = self.shape.mass_properties(self.density);
        if let Some(mass) = self.mass {
            properties = properties.times(mass * properties.mass.inverse_or_zero());
            properties.mass = mass;
        }
        properties.center = self.center_of_mass.unwrap_or(properties.center);
        properties.inertia = self.inertia.unwrap_or(properties.inertia);
        properties
    }

    /// The point whose motion is stored. A static body has none, and keeps its origin exactly.
    pub(crate) fn center(&self, kind: BodyKind) -> Vector {
        match kind {
            BodyKind::Static => Vector::ZERO,
            _ => self.center_of_mass.unwrap_or(self.shape.center()).into(),
        }
    }

    /// The wide kernels take only shapes that are centred on the stored point.
    pub(crate) fn form(&self, kind: BodyKind) -> Form {
        match self.center(kind) == Vector::ZERO {
            true => Form::of(&self.shape),
            false => Form::of(&self.shape).max(Form::Convex),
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
        if let Some(center) = self.center_of_mass {
            let is_near = center.abs().cmple(Vec3::splat(1e6)).all();
            require(
                is_near,
                "a centre of mass",
                "finite and within ±1,000,000 m",
                center,
            )?;
        }
        if kind == BodyKind::Dynamic {
            self.validate_mass()?;
        }
        Ok(())
    }

    fn validate_mass(&self) -> Result<(), Error> {
        let (solid, given) = ("a solid, such as a hull", "a mesh or a half-space");
        require(
            self.shape.has_volume(),
            "a dynamic body's shape",
            solid,
            given,
        )?;
        let properties = self.mass_properties();
        let (mass, inertia) = (properties.mass, properties.inertia);
        let movable = (1e-15..=1e18).contains(&mass);
        require(
            movable,
            "a dynamic body's mass",
            "from 1e-15 to 1e18 kg",
            mass,
        )?;
        let moments = properties.principal().0;
        let is_sound = moments
            .to_array()
            .iter()
            .all(|moment| (1e-30..=1e33).contains(moment))
            && inertia.abs_diff_eq(inertia.transpose(), 1e-4 * moments.y);
        let sound = "symmetric, with principal moments from 1e-30 to 1e33 kg·m²";
        require(is_sound, "a dynamic body's inertia", sound, inertia)
    }
}
