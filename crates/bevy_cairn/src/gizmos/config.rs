//! What is drawn.

use bevy::prelude::*;

/// The length of a contact's normal and the width of a joint's anchor, in m.
pub(super) const MARK_SIZE: f32 = 0.15;

/// Which gizmos are drawn. It is a config group in Bevy's [`GizmoConfigStore`].
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::prelude::*;
/// fn show_contacts(mut store: ResMut<GizmoConfigStore>) {
///     store.config_mut::<PhysicsGizmos>().1.contacts = true;
/// }
/// ```
#[derive(GizmoConfigGroup, Reflect, Clone, Debug, PartialEq, Eq)]
#[reflect(Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_cairn::gizmos"]
#[non_exhaustive]
pub struct PhysicsGizmos {
    /// Outline every collider: dynamic in orange, kinematic in pink and static in green.
    pub colliders: bool,
    /// Draw the normal at each contact point, in red.
    pub contacts: bool,
    /// Draw each joint's anchors and axes in cyan, and its range of motion in yellow.
    pub joints: bool,
    /// Outline sleeping bodies in blue.
    pub sleep: bool,
    /// Outline the awake bodies that are solved directly, in yellow.
    pub direct: bool,
}

impl PhysicsGizmos {
    /// Draws nothing.
    pub const NONE: Self = Self {
        colliders: false,
        contacts: false,
        joints: false,
        sleep: false,
        direct: false,
    };
}

impl Default for PhysicsGizmos {
    fn default() -> Self {
        Self {
            colliders: true,
            joints: true,
            ..Self::NONE
        }
    }
}
