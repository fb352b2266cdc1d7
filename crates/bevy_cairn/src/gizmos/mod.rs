//! Draws what the solver sees.

mod joints;
mod shapes;

use bevy::{color::palettes::tailwind, gizmos::GizmoPlugin, prelude::*};
use cairn_solver::BodyKind;

use self::{joints::draw_joints, shapes::outline};
use crate::{
    Simulation,
    hierarchy::{Ancestry, Nodes},
    sync::links::BodyLink,
};

const DYNAMIC: Srgba = tailwind::ORANGE_400;
const KINEMATIC: Srgba = tailwind::FUCHSIA_400;
const STATIC: Srgba = tailwind::LIME_400;
const ASLEEP: Srgba = tailwind::BLUE_600;
const DIRECT: Srgba = tailwind::YELLOW_300;
const CONTACT: Srgba = tailwind::RED_500;

/// The length of a contact's normal and the width of a joint's anchor, in m.
const MARK_SIZE: f32 = 0.15;

/// Draws colliders and joints, or whatever [`PhysicsGizmos`] asks for.
/// It does nothing in an app without Bevy's gizmos.
#[derive(Clone, Copy, Debug, Default)]
pub struct PhysicsDebugPlugin;

impl Plugin for PhysicsDebugPlugin {
    fn build(&self, app: &mut App) {
        app.register_type::<PhysicsGizmos>();
    }

    fn finish(&self, app: &mut App) {
        add_drawing(app, PhysicsGizmos::default());
    }
}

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

/// Starts to draw, with `initial` unless the game has configured the group itself.
pub(crate) fn add_drawing(app: &mut App, initial: PhysicsGizmos) {
    if !app.is_plugin_added::<GizmoPlugin>() {
        return;
    }
    let store = app.world().resource::<GizmoConfigStore>();
    if store.get_config::<PhysicsGizmos>().is_none() {
        // Contacts and anchors lie inside meshes, so they are drawn in front of them.
        let config = GizmoConfig {
            depth_bias: -0.02,
            ..default()
        };
        app.insert_gizmo_config(initial, config);
    }
    app.add_systems(
        PostUpdate,
        (draw_colliders, draw_contacts, draw_joints)
            .run_if(resource_exists::<Simulation>)
            .after(TransformSystems::Propagate),
    );
}

fn outline_color(
    gizmos: &PhysicsGizmos,
    simulation: &Simulation,
    link: &BodyLink,
) -> Option<Srgba> {
    if gizmos.sleep && link.sleeping {
        return Some(ASLEEP);
    }
    if gizmos.direct && !link.sleeping && simulation.engine.is_solved_directly(link.id) {
        return Some(DIRECT);
    }
    gizmos
        .colliders
        .then_some(match simulation.engine.kind(link.id)? {
            BodyKind::Dynamic => DYNAMIC,
            BodyKind::Kinematic => KINEMATIC,
            BodyKind::Static => STATIC,
        })
}

/// Outlines the engine's shapes where their entities are drawn, which is the smoothed pose.
fn draw_colliders(
    mut gizmos: Gizmos<PhysicsGizmos>,
    simulation: Res<Simulation>,
    parents: Nodes<&ChildOf>,
    transforms: Nodes<&Transform>,
    mut ancestry: Local<Ancestry>,
) {
    let wanted = gizmos.config_ext;
    if !gizmos.config.enabled || !(wanted.colliders || wanted.sleep || wanted.direct) {
        return;
    }
    for link in simulation.bodies.iter() {
        let (Some(color), Some(collider), Ok(local)) = (
            outline_color(wanted, &simulation, link),
            simulation.engine.collider(link.id),
            transforms.get(link.entity),
        ) else {
            continue;
        };
        ancestry.gather(link.entity, &parents, &transforms);
        let place = ancestry.to_world(local).to_isometry();
        outline(&mut gizmos, &collider.shape, place, color);
    }
}

fn draw_contacts(mut gizmos: Gizmos<PhysicsGizmos>, simulation: Res<Simulation>) {
    if gizmos.config.enabled && gizmos.config_ext.contacts {
        for point in simulation.engine.contact_points() {
            let half = point.normal * (MARK_SIZE / 2.0);
            gizmos.line(point.position - half, point.position + half, CONTACT);
        }
    }
}
