//! What the 2D examples share: a window, a camera, a backdrop, drawings, the cursor, help and reset.

mod backdrop;
mod camera;
mod cord;
mod drawing;
mod reset;
mod sparks;

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, RichText};

pub use self::{
    backdrop::Backdrop,
    camera::{Cursor, Followed, View},
    cord::Cord,
    drawing::Drawing,
    sparks::Sparks,
};
pub use crate::{BuildScene, Headless, Reset, hex, scene_window};

/// What is drawn in front of what, by z. The physics pays no heed to it.
pub mod layer {
    /// Trees, posts and all else that nothing touches.
    pub const SCENERY: f32 = -2.0;
    /// Ropes.
    pub const CORDS: f32 = -1.0;
    /// What moves.
    pub const BODIES: f32 = 0.0;
    /// What the player steers.
    pub const PLAYER: f32 = 1.0;
    /// The ground.
    pub const GROUND: f32 = 3.0;
    /// Sparks and pointers.
    pub const EFFECTS: f32 = 4.0;
}

/// Everything in a 2D example but its physics plugin and its scene, which goes in [`BuildScene`].
pub struct ExamplePlugin {
    /// The window's title.
    pub title: &'static str,
    /// The example's own controls.
    pub help: &'static str,
    /// What the camera sees.
    pub view: View,
    /// What is behind the scene.
    pub backdrop: Backdrop,
}

impl Plugin for ExamplePlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(DefaultPlugins.set(crate::window::titled(self.title)))
            .insert_resource(self.view)
            .insert_resource(self.backdrop)
            .add_plugins((
                PhysicsPanelPlugin,
                crate::overlay::plugin(self.help),
                backdrop::plugin,
                camera::plugin,
                cord::plugin,
                drawing::plugin,
                reset::plugin,
                sparks::plugin,
            ));
    }
}

/// A transform at a point of a [`layer`].
pub fn at(point: Vec2, layer: f32) -> Transform {
    Transform::from_translation(point.extend(layer))
}

/// 1 while a key of `more` is held, -1 for one of `less`, and 0 for both or neither.
pub fn key_axis(keys: &ButtonInput<KeyCode>, less: [KeyCode; 2], more: [KeyCode; 2]) -> f32 {
    f32::from(keys.any_pressed(more)) - f32::from(keys.any_pressed(less))
}

/// Shows large words at the top of the window.
pub fn banner(context: &egui::Context, text: &str) {
    let area = egui::Area::new("banner".into()).anchor(Align2::CENTER_TOP, [0.0, 40.0]);
    let text = RichText::new(text).size(26.0).color(Color32::WHITE);
    area.interactable(false).show(context, |ui| {
        let frame = egui::Frame::popup(ui.style()).inner_margin(14);
        frame.show(ui, |ui| ui.add(egui::Label::new(text).extend()));
    });
}
