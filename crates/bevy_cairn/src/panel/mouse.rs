//! Keeps the game from reacting to mouse input that was meant for a window.

use bevy::{
    input::mouse::{AccumulatedMouseScroll, MouseWheel},
    prelude::*,
    window::{CursorGrabMode, CursorOptions, PrimaryWindow},
};
use bevy_egui::{EguiContexts, egui};

/// Drops presses and scrolling over a window. A drag that began in the game goes on across it.
pub(super) fn keep_mouse_from_game(
    mut contexts: EguiContexts,
    window: Single<(&Window, &CursorOptions), With<PrimaryWindow>>,
    mut buttons: ResMut<ButtonInput<MouseButton>>,
    mut scroll: ResMut<AccumulatedMouseScroll>,
    mut wheel: ResMut<Messages<MouseWheel>>,
) {
    let (window, cursor) = *window;
    let (Ok(context), Some(position)) = (contexts.ctx_mut(), window.cursor_position()) else {
        return;
    };
    // egui's own answer is a frame old, and would let a quick move and click through.
    let position = egui::pos2(position.x, position.y) / context.zoom_factor();
    let over_window =
        (context.layer_id_at(position)).is_some_and(|layer| layer.order != egui::Order::Background);
    if !over_window || cursor.grab_mode == CursorGrabMode::Locked {
        return;
    }
    for button in buttons.get_just_pressed().copied().collect::<Vec<_>>() {
        buttons.reset(button);
    }
    scroll.delta = Vec2::ZERO;
    wheel.clear();
}
