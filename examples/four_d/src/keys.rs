//! Moves the slice from the keyboard.

use bevy::prelude::*;
use bevy_cairn::four_d::Slice4d;
use bevy_egui::egui;

const HELP: &str = "Q/E: slide the slice along w\nZ/X, C/V: turn it in xw, zw\nF: wireframe";

/// In m/s, and rad/s.
const SLIDE: f32 = 1.0;
const TURN: f32 = 0.8;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, move_slice);
}

/// Ends a scene's window with its own `hint`, and the keys that move the slice.
pub fn hint_and_keys(ui: &mut egui::Ui, hint: &str) {
    ui.add(egui::Label::new(hint).extend());
    ui.separator();
    ui.add(egui::Label::new(HELP).extend());
}

fn move_slice(keys: Res<ButtonInput<KeyCode>>, time: Res<Time>, mut slice: ResMut<Slice4d>) {
    let held = |less, more| {
        (f32::from(keys.pressed(more)) - f32::from(keys.pressed(less))) * time.delta_secs()
    };
    slice.w += SLIDE * held(KeyCode::KeyQ, KeyCode::KeyE);
    slice.turn_xw += TURN * held(KeyCode::KeyZ, KeyCode::KeyX);
    slice.turn_zw += TURN * held(KeyCode::KeyC, KeyCode::KeyV);
    slice.wireframe ^= keys.just_pressed(KeyCode::KeyF);
}
