//! The line of help, and the window for a scene's own controls.

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2},
};

/// `help` names the example's own controls.
pub(crate) fn plugin(help: &'static str) -> impl Plugin {
    move |app: &mut App| {
        let help = format!("{help}   ·   R: reset   ·   P: panel");
        let show = move |contexts: EguiContexts| show_help(contexts, &help);
        app.add_systems(EguiPrimaryContextPass, show)
            .add_systems(Update, toggle_panel);
    }
}

/// The window in the top right corner.
pub fn scene_window(title: &str) -> egui::Window<'_> {
    let window = egui::Window::new(title)
        .resizable(false)
        .default_width(150.0)
        .min_width(150.0);
    window.anchor(Align2::RIGHT_TOP, [-12.0, 12.0])
}

fn show_help(mut contexts: EguiContexts, help: &str) -> Result {
    let area = egui::Area::new("help".into()).anchor(Align2::CENTER_BOTTOM, [0.0, -10.0]);
    area.interactable(false).show(contexts.ctx_mut()?, |ui| {
        egui::Frame::popup(ui.style()).show(ui, |ui| ui.add(egui::Label::new(help).extend()));
    });
    Ok(())
}

fn toggle_panel(keys: Res<ButtonInput<KeyCode>>, mut panel: ResMut<PhysicsPanel>) {
    if keys.just_pressed(KeyCode::KeyP) {
        panel.visible = !panel.visible;
    }
}
