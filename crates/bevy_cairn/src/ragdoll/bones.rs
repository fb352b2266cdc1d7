//! A game's own choices for the bones of a ragdoll.

use bevy::prelude::*;
use cairn_solver::builders;

use crate::Collider;

/// Beside a [`Ragdoll`](super::Ragdoll): settings for its bones by name, which count when it is built. A name
/// may leave out the rig's prefix, such as `mixamorig:`.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::prelude::*;
/// let bones = RagdollBones::default()
///     .with("Head", BoneSettings::default().with_collider(Collider::sphere(0.12)).with_mass(5.0))
///     .with("Jaw", BoneSettings::default().with_joint(LimbJoint::hinge(Dir3::X, 0.0, 0.5)))
///     .without("LeftHand");
/// ```
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct RagdollBones {
    /// None for a bone that gets no limb.
    pub(super) named: Vec<(String, Option<BoneSettings>)>,
    pub(super) is_exclusive: bool,
}

impl RagdollBones {
    /// Gives this bone a limb, with these settings.
    #[must_use]
    pub fn with(mut self, name: impl Into<String>, settings: BoneSettings) -> Self {
        self.named.push((name.into(), Some(settings)));
        self
    }

    /// Gives this bone no limb. It moves with the one above it.
    #[must_use]
    pub fn without(mut self, name: impl Into<String>) -> Self {
        self.named.push((name.into(), None));
        self
    }

    /// Gives a limb to no bone but those that are named.
    #[must_use]
    pub fn and_no_others(self) -> Self {
        Self {
            is_exclusive: true,
            ..self
        }
    }

    pub(super) fn choice_for(&self, bone: &str) -> Choice {
        match self.named.iter().rfind(|(name, _)| is_name_of(name, bone)) {
            Some((_, Some(settings))) => Choice::Limb(settings.clone()),
            None if !self.is_exclusive => Choice::Open,
            _ => Choice::NoLimb,
        }
    }
}

pub(super) fn is_name_of(name: &str, bone: &str) -> bool {
    bone == name || bone.rsplit([':', '|']).next() == Some(name)
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Choice {
    Open,
    NoLimb,
    Limb(BoneSettings),
}

/// What a game sets of one limb. The rest is fitted.
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BoneSettings {
    /// In m, in place of the fitted capsule: at its middle, and with y along it.
    pub collider: Option<Collider>,
    /// In kg. The other limbs share what is left of the ragdoll's.
    pub mass: Option<f32>,
    /// How it moves on the limb above it.
    pub joint: Option<LimbJoint>,
}

builders!(BoneSettings {
    with_collider(collider: Collider),
    with_mass(mass: f32),
    with_joint(joint: LimbJoint),
});

/// A limb's joint. Angles are in rad, from the pose in which the ragdoll is built.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Clone, Debug, PartialEq)]
pub struct LimbJoint(pub(super) Limits);

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Limits {
    Ball { swing: f32, twist: f32 },
    Hinge { axis: Dir3, min: f32, max: f32 },
}

impl LimbJoint {
    /// It swings this far any way, and twists this far either way about its length.
    pub const fn ball(swing: f32, twist: f32) -> Self {
        Self(Limits::Ball { swing, twist })
    }

    /// It turns between these angles about one of its bone's own axes.
    pub const fn hinge(axis: Dir3, min: f32, max: f32) -> Self {
        Self(Limits::Hinge { axis, min, max })
    }
}
