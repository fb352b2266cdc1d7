//! What a game says of the colliders that it wants from its meshes.

use bevy::prelude::*;
use cairn_solver::builders;

use crate::{ColliderDensity, CollisionLayers};

/// Gives a [`Collider`](crate::Collider) to each `Mesh3d` at or below this entity, as soon as it has loaded. The
/// nearest constructor counts, and an entity with a collider of your own keeps it. A [`Wheel`](crate::Wheel)'s meshes get none.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::prelude::*;
/// fn load_level(mut commands: Commands, assets: Res<AssetServer>) {
///     let level = WorldAssetRoot(assets.load("level.glb#Scene0"));
///     commands.spawn((level, ColliderConstructor::Auto));
/// }
/// ```
///
/// Each mesh is cooked once, however many entities show it, and again if it changes. A skinned mesh
/// is taken in the pose that it has then. A dynamic body with a constructor waits where it is until
/// it has a collider. [`ConstructorSettings`] has the options.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_cairn::constructor"]
#[non_exhaustive]
pub enum ColliderConstructor {
    /// A hull for each mesh of a dynamic body, and otherwise the triangles.
    #[default]
    Auto,
    /// [`Collider::trimesh_from_mesh`](crate::Collider::trimesh_from_mesh).
    Trimesh,
    /// [`Collider::convex_hull_from_mesh`](crate::Collider::convex_hull_from_mesh). A flat mesh gets a
    /// thin slab behind its face.
    ConvexHull,
    /// No colliders: for grass, say, within a level that has them.
    Skip = 4,
    /// [`Collider::convex_decomposition_from_mesh`](crate::Collider::convex_decomposition_from_mesh).
    // Last, since serde numbers variants by their order, and a server may lack the feature.
    #[cfg(feature = "decomposition")]
    ConvexDecomposition = 3,
}

/// Marks a collider that a [`ColliderConstructor`] made, and may make again.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_cairn::constructor"]
pub struct ConstructedCollider;

/// Every mesh at or below a [`ColliderConstructor`] has its collider, or has been refused. It is sent
/// again after later meshes and changes, as a message and to the entity's observers.
#[derive(Message, EntityEvent, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColliderConstructorReady {
    /// The one with the constructor.
    pub entity: Entity,
}

/// Where meshes are made into colliders.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Cooking {
    /// Decompositions in the background, and all else at once. With
    /// [`PhysicsPlugin::in_schedule`](crate::PhysicsPlugin::in_schedule), all at once.
    #[default]
    Auto,
    /// On Bevy's `AsyncComputeTaskPool`. It holds up no frame, but the tick in which a collider
    /// arrives differs from run to run, unless physics [waits](ConstructorSettings::physics_waits).
    Background,
    /// At once, however long that holds up the frame.
    Blocking,
}

/// Options for the [`ColliderConstructor`] on this entity, and for those below it that have none.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::prelude::*;
/// let level = ConstructorSettings::default()
///     .with_physics_waiting(true)
///     .with_constructor_for_name("Grass*", ColliderConstructor::Skip)
///     .with_layers_for_name("Fence", CollisionLayers::new(0b10, u32::MAX));
/// ```
///
/// A name is the `Name` of a mesh's entity or of one above it, such as a glTF node. One that ends in
/// `*` stands for all that start so. The nearest entity counts, and of its rules the last.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(ColliderConstructor)]
#[non_exhaustive]
pub struct ConstructorSettings {
    /// Where the work is done.
    pub cooking: Cooking,
    /// Whether its physics world stands still until there are meshes here, and each has its collider.
    /// Nothing then falls through a level that is loading, and the steps that follow are the same
    /// however long that took. False by default.
    pub physics_waits: bool,
    pub(super) constructors: Vec<(String, ColliderConstructor)>,
    pub(super) layers: Vec<(String, CollisionLayers)>,
    pub(super) densities: Vec<(String, ColliderDensity)>,
}

builders!(ConstructorSettings { with_cooking(cooking: Cooking), with_physics_waiting(physics_waits: bool) });

impl ConstructorSettings {
    /// Uses another constructor for the meshes of this name.
    #[must_use]
    pub fn with_constructor_for_name(
        mut self,
        name: impl Into<String>,
        constructor: ColliderConstructor,
    ) -> Self {
        self.constructors.push((name.into(), constructor));
        self
    }

    /// Gives these layers to the meshes of this name that have none of their own.
    #[must_use]
    pub fn with_layers_for_name(
        mut self,
        name: impl Into<String>,
        layers: CollisionLayers,
    ) -> Self {
        self.layers.push((name.into(), layers));
        self
    }

    /// Gives this density in kg/m³ to the meshes of this name that have none of their own.
    #[must_use]
    pub fn with_density_for_name(mut self, name: impl Into<String>, density: f32) -> Self {
        self.densities.push((name.into(), ColliderDensity(density)));
        self
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        (self.constructors.iter().map(|own| &own.0))
            .chain(self.layers.iter().map(|own| &own.0))
            .chain(self.densities.iter().map(|own| &own.0))
    }
}
