//! What decides whether colliders meet: layers, sensors and hooks.

use std::{fmt, sync::Arc};

use bevy::prelude::*;

/// One or more of the 32 [layers](CollisionLayers). Derive it for an enum.
///
/// ```
/// # use bevy_cairn::prelude::*;
/// #[derive(PhysicsLayer, Default)]
/// enum Layer {
///     #[default]
///     Level,
///     Player,
///     Debris,
/// }
///
/// let player = CollisionLayers::of(Layer::Player, [Layer::Level, Layer::Debris]);
/// assert_eq!(player, CollisionLayers::new(0b010, 0b101));
/// let only_the_level = SpatialFilter::default().with_layers(Layer::Level.to_bits());
/// ```
pub trait PhysicsLayer {
    /// A bit for each layer that this is.
    fn to_bits(&self) -> u32;

    /// A bit for each layer of its type.
    fn all_bits() -> u32;
}

impl PhysicsLayer for u32 {
    fn to_bits(&self) -> u32 {
        *self
    }

    fn all_bits() -> u32 {
        Self::MAX
    }
}

impl<L: PhysicsLayer, const N: usize> PhysicsLayer for [L; N] {
    fn to_bits(&self) -> u32 {
        self.iter().fold(0, |bits, layer| bits | layer.to_bits())
    }

    fn all_bits() -> u32 {
        L::all_bits()
    }
}

/// Which of 32 layers a collider is in, and which it hits, one bit for each.
///
/// Two colliders touch only if each is in a layer that the other hits. Without this component a
/// collider is in layer `1` and hits all.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct CollisionLayers {
    memberships: u32,
    filters: u32,
}

impl CollisionLayers {
    /// Touches nothing. The collider still gives its body mass.
    pub const NONE: Self = Self {
        memberships: 0,
        filters: 0,
    };

    /// In the layers of `memberships`, and hitting those of `filters`.
    pub fn new(memberships: u32, filters: u32) -> Self {
        Self {
            memberships,
            filters,
        }
    }

    /// As [`new`](Self::new), from a [`PhysicsLayer`] or an array of them.
    pub fn of(memberships: impl PhysicsLayer, filters: impl PhysicsLayer) -> Self {
        Self::new(memberships.to_bits(), filters.to_bits())
    }

    /// Whether two colliders with these layers touch.
    pub fn interacts_with(self, other: Self) -> bool {
        self.memberships & other.filters != 0 && other.memberships & self.filters != 0
    }

    /// The layers that the collider is in.
    pub fn memberships(&self) -> u32 {
        self.memberships
    }

    /// The layers that it hits.
    pub fn filters(&self) -> u32 {
        self.filters
    }
}

impl Default for CollisionLayers {
    fn default() -> Self {
        let collider = super::material::engine_defaults();
        Self::new(collider.layers, collider.mask)
    }
}

/// Makes a collider push nothing, and send [`SensorEnter`](crate::SensorEnter) and
/// [`SensorExit`](crate::SensorExit) for the solid colliders that overlap it.
///
/// On an entity with no collider, it counts for the colliders below.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct Sensor;

/// Makes a collider send a [`SensorEnter`](crate::SensorEnter) and a [`SensorExit`](crate::SensorExit)
/// for each collider that it overlaps and that its layers meet. It counts for the colliders below too.
///
/// - A [`Sensor`] then sees other sensors and static colliders, and each collider of a body alone.
/// - A kinematic or static solid sees others of those two kinds, which it passes through. With a
///   dynamic body it has a [`CollisionStart`](crate::CollisionStart), as ever.
///
/// One of the two must be a solid, not a mesh or a half-space. Each costs a query in every step.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct DetectOverlaps;

/// Makes a collider touch nothing, and hides it from queries. It still gives its body mass.
///
/// On an entity with no collider, it counts for the colliders below.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct ColliderDisabled;

/// Grows a solid collider by so many m in every direction, whatever its scale, for contacts and
/// queries alike. It adds no mass, and is taken from above as a material is.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct CollisionMargin(pub f32);

/// A contact that is about to be solved. Changes to it last for one step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PendingContact {
    /// The collider that has the hook.
    pub collider: Entity,
    /// The body that it meets.
    pub other: Entity,
    /// The unit vector from the collider to the other. A change is ignored.
    pub normal: Vec3,
    /// In m; negative in an overlap. A change is ignored.
    pub separation: f32,
    /// Clear it to let the two pass through each other.
    pub enabled: bool,
    /// It is held within 0 to 1,000,000.
    pub friction: f32,
    /// It is held within 0 to 1.
    pub restitution: f32,
    /// How the collider's surface moves besides with its body, in m/s and world axes.
    pub surface_velocity: Vec3,
}

type Hook = dyn Fn(&mut PendingContact, &World) + Send + Sync;

/// Gives the game a say in each of a collider's contacts, at every step.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::prelude::*;
/// #[derive(Component)]
/// struct Ghost;
///
/// let wall = ContactHook::new(|contact, world| {
///     contact.enabled = world.get::<Ghost>(contact.other).is_none();
/// });
/// ```
///
/// It holds code, so scenes do not save it. While it runs, [`Simulation`](crate::Simulation) knows
/// no bodies.
#[derive(Component, Clone)]
pub struct ContactHook(pub(crate) Arc<Hook>);

impl ContactHook {
    /// A hook that calls this, in the same order on every run.
    pub fn new(hook: impl Fn(&mut PendingContact, &World) + Send + Sync + 'static) -> Self {
        Self(Arc::new(hook))
    }

    /// A platform that is solid only to what lands on it from `up`, a direction in the world.
    pub fn one_way(up: Dir3) -> Self {
        /// What is deeper than this, in m, is on its way through.
        const DEEPEST: f32 = 0.02;
        Self::new(move |contact, _| {
            contact.enabled &= contact.normal.dot(*up) > 0.7 && contact.separation > -DEEPEST;
        })
    }
}

impl PartialEq for ContactHook {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for ContactHook {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("ContactHook")
    }
}
