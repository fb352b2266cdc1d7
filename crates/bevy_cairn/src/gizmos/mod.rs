//! Draws what the solver sees.

pub(crate) mod config;
mod joints;
mod shapes;

use bevy::color::palettes::tailwind;
use bevy::gizmos::GizmoPlugin;
use bevy::prelude::*;
use cairn_solver::BodyKind;

use self::config::{MARK_SIZE, PhysicsGizmos};
use self::joints::draw_joints;
use self::shapes::outline;
use crate::hierarchy::{Ancestry, Lineage, Nodes};
use crate::space::Space;
use crate::sync::links::BodyLink;
use crate::{PhysicsWorlds, Simulation};

const DYNAMIC: Srgba = tailwind::ORANGE_400;
const KINEMATIC: Srgba = tailwind::FUCHSIA_400;
const STATIC: Srgba = tailwind::LIME_400;
const ASLEEP: Srgba = tailwind::BLUE_600;
const DIRECT: Srgba = tailwind::YELLOW_300;
const CONTACT: Srgba = tailwind::RED_500;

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
    (worlds, space): (PhysicsWorlds, Res<Space>),
    lineage: Lineage,
    transforms: Nodes<&Transform>,
    mut ancestry: Local<Ancestry>,
) {
    let wanted = gizmos.config_ext;
    if !gizmos.config.enabled || !(wanted.colliders || wanted.sleep || wanted.direct) {
        return;
    }
    let links = (worlds.iter()).flat_map(|own| own.bodies.iter().map(move |link| (own, link)));
    for (simulation, link) in links {
        let (Some(color), Some(collider), Ok(local)) = (
            outline_color(wanted, simulation, link),
            simulation.engine.collider(link.id),
            transforms.get(link.entity),
        ) else {
            continue;
        };
        ancestry.gather(link.entity, &lineage, &transforms);
        let place = ancestry.to_world(local).to_isometry();
        outline(&mut gizmos, &collider.shape, place, *space, color);
    }
}

fn draw_contacts(mut gizmos: Gizmos<PhysicsGizmos>, worlds: PhysicsWorlds, space: Res<Space>) {
    if gizmos.config.enabled && gizmos.config_ext.contacts {
        for point in worlds.iter().flat_map(|own| own.engine.contact_points()) {
            let half = point.normal * (MARK_SIZE / 2.0);
            let [from, to] = [-half, half].map(|way| space.units(point.position + way));
            gizmos.line(from, to, CONTACT);
        }
    }
}
