//! Ragdolls: a body for each long bone of a skeleton, which the bones then follow.

mod anatomy;
pub(crate) mod bones;
mod build;
mod facing;
mod fit;
pub(crate) mod get_up;
pub(crate) mod humanoid;
mod limbs;
mod motors;
pub(crate) mod plugin;
pub(crate) mod pose;
mod segment;
mod skeleton;
#[cfg(feature = "mesh")]
mod skin;

use bevy::prelude::*;
use cairn_solver::builders;

/// Builds a ragdoll from this entity, with limits on its joints. Remove it, or despawn the entity,
/// to take the ragdoll away.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::prelude::*;
/// fn spawn_dummy(mut commands: Commands) {
///     commands.spawn((Ragdoll::humanoid(1.8), Transform::from_xyz(0.0, 2.0, 0.0)));
/// }
/// ```
///
/// Each [`Limb`] is an entity of its own in world space. It starts with this entity's
/// [`LinearVelocity`](crate::LinearVelocity) and [`CollisionLayers`](crate::CollisionLayers), if it has them.
///
/// This entity's own body, or a character that it is the model of, is out of the simulation meanwhile.
/// [`GetUp`](crate::GetUp) ends a ragdoll smoothly, and [`RagdollBones`](crate::RagdollBones) sets its limbs by name.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct Ragdoll {
    skeleton: Skeleton,
    /// Of all limbs together when it is built, in kg; 70 by default.
    pub mass: f32,
    /// The way that the figure faces in this entity's axes, which tells how knees and elbows bend.
    /// If it is +z, feet that point another way overrule it.
    pub forward: Dir3,
    /// How hard its joints strive for the pose that an animation or the game last gave its bones.
    /// At 0, the default, it is limp. At 1 each joint can hold out twice what hangs from it.
    pub strength: f32,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
enum Skeleton {
    Humanoid { height: f32 },
    Skinned,
}

builders!(Ragdoll { with_mass(mass: f32), with_forward(forward: Dir3), with_strength(strength: f32) });

impl Ragdoll {
    /// A figure of 15 limbs and this height in m, standing on the entity's origin and facing −z.
    /// Its bones are spawned below the entity, with names such as `forearm.L`.
    pub const fn humanoid(height: f32) -> Self {
        Self {
            skeleton: Skeleton::Humanoid { height },
            mass: 70.0,
            forward: Dir3::NEG_Z,
            strength: 0.0,
        }
    }

    /// From the `SkinnedMesh`es at or below the entity, once they have loaded, as they are posed
    /// then. It faces +z, as glTF models do, unless its feet point another way.
    ///
    /// Each limb is fitted to its bone's skin. A bone with none, or with as little as a finger, gets no
    /// limb. The usual English names tell knees, elbows and the rest, and any other bone gets a ball joint.
    #[cfg(feature = "mesh")]
    pub const fn skinned() -> Self {
        Self {
            skeleton: Skeleton::Skinned,
            forward: Dir3::Z,
            ..Self::humanoid(0.0)
        }
    }
}

/// On each body of a ragdoll. The entity has its bone's name, and the joint to the limb above it.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct Limb {
    #[entities]
    bone: Entity,
    /// The bone of the limb that it hangs from.
    #[entities]
    parent_bone: Option<Entity>,
    /// The bone's pose in the limb's axes.
    offset: (Vec3, Quat),
    /// With the bone's rotation from its parent's between them, these make the joint's.
    to_joint: [Quat; 2],
    /// The torque of what hangs from it when held out level, in N·m.
    burden: f32,
    /// The bone's own rotation: as the game wants it, and as it was before its first pose was written.
    wanted: Quat,
    written: Quat,
    #[reflect(default)]
    wanted_translation: Option<Vec3>,
    /// Its place among the [`Limbs`].
    #[reflect(default)]
    rank: u32,
}

impl Limb {
    /// The bone that follows it.
    pub fn bone(&self) -> Entity {
        self.bone
    }
}

/// The [`Ragdoll`] that a limb belongs to.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
#[relationship(relationship_target = Limbs)]
pub struct LimbOf(#[entities] pub Entity);

/// A ragdoll's limbs, each after the one that it hangs from.
#[derive(Component, Reflect, Debug, Default, PartialEq, Eq, Deref)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Debug, Default, PartialEq)]
#[relationship_target(relationship = LimbOf, linked_spawn)]
pub struct Limbs(Vec<Entity>);
