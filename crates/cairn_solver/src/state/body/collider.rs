//! A body's shape, material and mass.

use std::sync::Arc;

use cairn_collision::contact::Form;
use cairn_collision::{MassProperties, Shape};
use cairn_common::BodyKind;
use cairn_math::glam::{Mat3, Vec3};
use cairn_math::{Real, Vector};
use serde::{Deserialize, Serialize};

use super::Material;
use crate::builders;
use crate::error::{Error, require};

/// A body's shape and material.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collider {
    /// The solid, in the body's axes.
    pub shape: Shape,
    /// In kg/m³, or in the plane kg/m². The default is 1. It may be zero where other parts or [`mass`](Self::mass) give a
    /// dynamic body its mass.
    pub density: f32,
    /// Of its surface.
    pub material: Material,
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
    /// Whether its contacts go through the [hook](crate::World::step_with_hook). False by default.
    pub uses_hook: bool,
    /// For a compound whose parts differ: one for each, in place of the fields that a [`Part`] has.
    pub parts: Option<Arc<[Part]>>,
    /// Whether [`World::detected_overlaps`](crate::World::detected_overlaps) lists what it overlaps.
    /// A sensor that does has no contact events. False by default.
    pub detects_overlaps: bool,
    /// If not, nothing meets it and no query finds it. It keeps its mass, and fields still go by its
    /// layers. True by default.
    pub is_enabled: bool,
}

/// What one part of a compound is made of. The fields are those of a [`Collider`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Part {
    /// In kg/m³.
    pub density: f32,
    /// Of its surface.
    pub material: Material,
    /// The layers that it is on, as bits.
    pub layers: u32,
    /// The layers that it meets.
    pub mask: u32,
    /// Whether its overlaps are listed.
    pub detects_overlaps: bool,
    /// Whether anything can meet it.
    pub is_enabled: bool,
}

impl From<&Collider> for Part {
    fn from(collider: &Collider) -> Self {
        Self {
            density: collider.density,
            material: collider.material,
            layers: collider.layers,
            mask: collider.mask,
            detects_overlaps: collider.detects_overlaps,
            is_enabled: collider.is_enabled,
        }
    }
}

impl Part {
    pub(crate) fn meets(&self, other: &Self) -> bool {
        let are_enabled = self.is_enabled && other.is_enabled;
        are_enabled && self.layers & other.mask != 0 && other.layers & self.mask != 0
    }
}

builders!(Collider {
    with_density(density: f32),
    with_material(material: Material),
    with_mass(mass: f32),
    with_center_of_mass(center_of_mass: Vec3),
    with_inertia(inertia: Mat3),
    with_sensor(is_sensor: bool),
    with_overlap_detection(detects_overlaps: bool),
    with_enabled(is_enabled: bool),
    with_hook(uses_hook: bool),
    with_parts(parts: Arc<[Part]>),
});

impl Collider {
    /// A collider of the default material.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            density: 1.0,
            material: Material::DEFAULT,
            layers: 1,
            mask: u32::MAX,
            mass: None,
            center_of_mass: None,
            inertia: None,
            is_sensor: false,
            uses_hook: false,
            parts: None,
            detects_overlaps: false,
            is_enabled: true,
        }
    }

    /// Sets the material's [`friction`](Material::friction).
    #[must_use]
    pub fn with_friction(mut self, friction: f32) -> Self {
        self.material.friction = friction;
        self
    }

    /// Sets the material's [`restitution`](Material::restitution).
    #[must_use]
    pub fn with_restitution(mut self, restitution: f32) -> Self {
        self.material.restitution = restitution;
        self
    }

    /// Sets [`layers`](Self::layers) and [`mask`](Self::mask).
    pub fn with_layers(self, layers: u32, mask: u32) -> Self {
        Self {
            layers,
            mask,
            ..self
        }
    }

    /// What a piece of the shape is made of. All triangles of a mesh are alike.
    #[inline]
    pub(crate) fn part(&self, index: u32) -> Part {
        let listed = self
            .parts
            .as_ref()
            .and_then(|parts| parts.get(index as usize));
        listed.copied().unwrap_or_else(|| self.into())
    }

    pub(crate) fn each_part(&self) -> impl Iterator<Item = Part> + Clone {
        let count = self.parts.as_ref().map_or(1, |parts| parts.len());
        (0..count as u32).map(|index| self.part(index))
    }

    /// The layers that any enabled part is on, and those that any meets.
    pub(crate) fn all_layers(&self) -> (u32, u32) {
        let union = |(layers, mask), part: Part| (layers | part.layers, mask | part.mask);
        self.each_part()
            .filter(|part| part.is_enabled)
            .fold((0, 0), union)
    }

    fn mass_by_density(&self) -> MassProperties {
        match (&self.shape, &self.parts) {
            (Shape::Compound(compound), Some(parts)) => {
                compound.mass_properties(parts.iter().map(|part| part.density))
            }
            _ => self.shape.mass_properties(self.density),
        }
    }

    /// What a dynamic body gets from this collider: the shape's properties, as overridden.
    pub fn mass_properties(&self) -> MassProperties {
        // With no density at all, a mass that is given is spread evenly.
        let (mut properties, mass) = match self.each_part().all(|part| part.density == 0.0) {
            true => (self.shape.mass_properties(1.0), self.mass.or(Some(0.0))),
            false => (self.mass_by_density(), self.mass),
        };
        if let Some(mass) = mass {
            properties = properties.times(mass * properties.mass.inverse_or_zero());
            properties.mass = mass;
        }
        properties.center = self.center_of_mass.unwrap_or(properties.center);
        properties.inertia = self.inertia.unwrap_or(properties.inertia);
        match self.shape.is_planar() {
            true => properties.in_plane(),
            false => properties,
        }
    }

    /// The point whose motion is stored. A static body has none, and keeps its origin exactly.
    pub(crate) fn center(&self, kind: BodyKind) -> Vector {
        match kind {
            BodyKind::Static => Vector::ZERO,
            _ if self.parts.is_some() => self.mass_properties().center.into(),
            _ => self.center_of_mass.unwrap_or(self.shape.center()).into(),
        }
    }

    /// The wide kernels take only shapes that are centred on the stored point.
    pub(crate) fn form(&self, kind: BodyKind) -> Form {
        match Form::of(&self.shape) {
            form if self.parts.is_some() || self.center(kind) == Vector::ZERO => form,
            Form::Cuboid | Form::Polytope => Form::Polytope,
            Form::Rectangle | Form::Polygon if self.shape.is_faceted() => Form::Polygon,
            Form::Polygon if self.center_of_mass.is_none() => Form::Polygon,
            form => form.max(Form::Convex),
        }
    }

    /// Checks the collider for a body of this kind.
    pub(crate) fn validate(&self, kind: BodyKind) -> Result<(), Error> {
        self.shape.validate()?;
        if let Some(parts) = &self.parts {
            let fits =
                matches!(&self.shape, Shape::Compound(own) if own.parts().len() == parts.len());
            require(
                fits,
                "the number of a collider's parts",
                "that of its compound",
                parts.len(),
            )?;
        }
        for Part {
            density, material, ..
        } in self.each_part()
        {
            let is_sound = density >= 0.0 && density.is_finite();
            require(is_sound, "density", "finite and not negative", density)?;
            material.validate()?;
        }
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
            let (solid, given) = (
                "a solid, such as a hull",
                "a mesh, a polyline or a half-space",
            );
            require(
                self.shape.has_volume(),
                "a dynamic body's shape",
                solid,
                given,
            )?;
            validate_mass(&self.mass_properties())?;
        }
        Ok(())
    }
}

pub(super) fn validate_mass(properties: &MassProperties) -> Result<(), Error> {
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
