//! Adds the panel, and whatever it needs that the game lacks.

use bevy::prelude::*;
use bevy::render::renderer::RenderDevice;
use bevy_egui::{EguiGlobalSettings, EguiPlugin, EguiPreUpdateSet, EguiPrimaryContextPass};

use super::camera::keep_context;
use super::choice::PhysicsPanel;
use super::history::{History, record_step};
use super::mouse::keep_mouse_from_game;
use super::window::show_panel;
use crate::gizmos::add_drawing;
use crate::{PhysicsDebugPlugin, PhysicsGizmos, PhysicsSettings, PhysicsSystems, Simulation};

/// A window with sliders for the solver, pause and step, a recorder, gizmos, and plots of error and time.
///
/// With 4D physics it tunes that solver too, and moves the slice.
///
/// Add it after `DefaultPlugins`. It brings `EguiPlugin` unless the game has its own, and does
/// nothing in an app with no renderer.
///
/// While it is visible, clicks and scrolling on an egui window are taken out of Bevy's
/// `ButtonInput<MouseButton>` and wheel input, so that a slider does not also move the camera. Nor is what
/// lies behind the window picked. When the camera that it is drawn on is despawned, it moves to another.
///
/// ```no_run
/// # use bevy::prelude::*;
/// # use bevy_cairn::prelude::*;
/// App::new()
///     .add_plugins((DefaultPlugins, PhysicsPlugin::default(), PhysicsPanelPlugin))
///     .run();
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct PhysicsPanelPlugin;

impl Plugin for PhysicsPanelPlugin {
    fn build(&self, app: &mut App) {
        app.register_type::<PhysicsPanel>()
            .init_resource::<PhysicsPanel>();
    }

    // Only now is it known what the game has added, whatever its order.
    fn finish(&self, app: &mut App) {
        // Bevy tells plugins apart by name, which all versions of a crate share, and resources by type.
        if app.is_plugin_added::<EguiPlugin>()
            && !app.world().contains_resource::<EguiGlobalSettings>()
        {
            return warn!(
                "the physics panel is off: the game's `EguiPlugin` is of another version of `bevy_egui` than the panel's, \
                and two cannot run together. Use the versions of `bevy_egui`, and of crates such as `bevy-inspector-egui`, \
                that leave one in `cargo tree -d`, or remove `PhysicsPanelPlugin`"
            );
        }
        if !app.world().contains_resource::<RenderDevice>() {
            return info!("the physics panel is off: no renderer was added before it");
        }
        let Some(mut settings) = app.world_mut().get_resource_mut::<PhysicsSettings>() else {
            return warn!("the physics panel is off: it needs `PhysicsPlugin`");
        };
        settings.measure_residual = true;

        if !app.is_plugin_added::<EguiPlugin>() {
            app.add_plugins(EguiPlugin::default());
            // Bevy does not finish a plugin that is added this late.
            EguiPlugin::default().finish(app);
        }
        if app.world().contains_resource::<Simulation>()
            && !app.is_plugin_added::<PhysicsDebugPlugin>()
        {
            add_drawing(app, PhysicsGizmos::NONE);
        }

        let visible = |panel: Res<PhysicsPanel>| panel.visible;
        app.init_resource::<History>()
            .add_systems(
                FixedPostUpdate,
                record_step.after(PhysicsSystems::Writeback),
            )
            .add_systems(
                PreUpdate,
                (keep_mouse_from_game.run_if(visible)).after(EguiPreUpdateSet::ProcessInput),
            )
            .add_systems(EguiPrimaryContextPass, show_panel.run_if(visible))
            .add_systems(
                PreUpdate,
                keep_context.before(EguiPreUpdateSet::InitContexts),
            );
        #[cfg(feature = "picking")]
        app.add_systems(
            PreUpdate,
            (super::picking::block_picking.run_if(visible))
                .in_set(bevy::picking::PickingSystems::Backend),
        );
    }
}
