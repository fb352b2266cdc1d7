//! Rays and shapes that are cast from an entity in every tick.

use bevy::prelude::*;
use cairn_solver::builders;

use crate::{Collider, InitialOverlap, SpatialHit};

/// Defines a caster and its hits, with the `SpatialHit` that is in scope.
macro_rules! caster {
    (
        $(#[$outer:meta])* $name:ident($point:ty, $direction:ty),
        $(#[$hits_outer:meta])* $hits:ident { $($(#[$inner:meta])* $field:ident: $type:ty,)* }
    ) => {
        #[derive(Component, Reflect, Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
        #[reflect(Component, Clone, Debug, Default, PartialEq)]
        $(#[$outer])*
        #[require(Transform, $hits)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$inner])* pub $field: $type,)*
            /// Where it starts, as a child's translation would be.
            pub origin: $point,
            /// In the entity's axes.
            pub direction: $direction,
            /// In the world's lengths, whatever the scale; any by default.
            pub max_distance: f32,
            /// How many of the nearest hits are kept. Each body or static collider gives one.
            pub max_hits: u32,
            /// It sees the colliders in one of these [layers](crate::CollisionLayers); all by default.
            pub layers: u32,
            /// Whether it sees sensors. Not by default.
            pub sensors: bool,
            /// Whether it passes through its own entity, and the body that that belongs to. It does by default.
            pub ignore_self: bool,
            /// Other colliders and bodies that it passes through.
            #[entities]
            pub excluded: Vec<Entity>,
            /// What it makes of colliders that it starts in.
            pub initial_overlap: InitialOverlap,
            /// While this is false it has no hits.
            pub enabled: bool,
        }

        builders!($name {
            with_max_distance(max_distance: f32),
            with_max_hits(max_hits: u32),
            with_layers(layers: u32),
            with_sensors(sensors: bool),
            with_ignore_self(ignore_self: bool),
            with_excluded(excluded: Vec<Entity>),
            with_initial_overlap(initial_overlap: InitialOverlap),
        });

        impl $name {
            fn of(origin: $point, direction: $direction, max_hits: u32, $($field: $type),*) -> Self {
                Self {
                    $($field,)*
                    origin,
                    direction,
                    max_distance: f32::MAX,
                    max_hits,
                    layers: u32::MAX,
                    sensors: false,
                    ignore_self: true,
                    excluded: Vec::new(),
                    initial_overlap: InitialOverlap::Hit,
                    enabled: true,
                }
            }
        }

        #[doc = concat!("What a [`", stringify!($name), "`] hit at the end of the last tick, nearest first.")]
        #[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Deref)]
        #[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
        #[reflect(Component, Clone, Debug, Default, PartialEq)]
        $(#[$hits_outer])*
        pub struct $hits(#[entities] pub(crate) Vec<SpatialHit>);
    };
}
#[cfg(feature = "2d")]
pub(crate) use caster;

caster! {
    /// Casts a ray from its entity after each step, into [`RayHits`]. By default it keeps all hits.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use bevy_cairn::prelude::*;
    /// fn spawn_laser(mut commands: Commands) {
    ///     commands.spawn(RayCaster::new(Vec3::ZERO, Dir3::NEG_Z).with_max_hits(1));
    /// }
    ///
    /// fn burn(lasers: Query<&RayHits>) {
    ///     for hit in lasers.iter().filter_map(|hits| hits.first()) {
    ///         info!("{} smokes at {}", hit.entity, hit.point);
    ///     }
    /// }
    /// ```
    RayCaster(Vec3, Dir3), RayHits {}
}

caster! {
    /// Casts a solid from its entity after each step, into [`ShapeHits`]. By default it keeps the first hit.
    ShapeCaster(Vec3, Dir3), ShapeHits {
        /// The entity's scale does not apply to it.
        shape: Collider,
        /// From the entity's axes.
        shape_rotation: Quat,
    }
}

impl RayCaster {
    /// From this point and in this direction, both in the entity's own space.
    pub fn new(origin: Vec3, direction: Dir3) -> Self {
        Self::of(origin, direction, u32::MAX)
    }
}

impl ShapeCaster {
    /// From this pose and in this direction, all in the entity's own space.
    pub fn new(shape: Collider, origin: Vec3, shape_rotation: Quat, direction: Dir3) -> Self {
        Self::of(origin, direction, 1, shape, shape_rotation)
    }
}

impl Default for RayCaster {
    /// Forward.
    fn default() -> Self {
        Self::new(Vec3::ZERO, Dir3::NEG_Z)
    }
}

impl Default for ShapeCaster {
    /// The default collider, forward.
    fn default() -> Self {
        Self::new(default(), Vec3::ZERO, Quat::IDENTITY, Dir3::NEG_Z)
    }
}
