//! Keeps the game from reacting to mouse input that was meant for a window.

use bevy::{
    input::mouse::{AccumulatedMouseScroll, MouseWheel},
    prelude::*,
    window::{CursorGrabMode, CursorOptions, PrimaryWindow, WindowEvent},
};
use bevy_egui::{EguiContexts, egui};

/// `at` is in the logical pixels of Bevy's window.
pub(super) fn is_over_window(context: &egui::Context, at: Vec2) -> bool {
    let layer = context.layer_id_at(egui::pos2(at.x, at.y) / context.zoom_factor());
    layer.is_some_and(|layer| layer.order != egui::Order::Background)
}

/// Drops presses and scrolling over a window. A drag that began in the game goes on across it.
///
/// It replays the frame's events to learn where the cursor was at each. egui's own answer is a
/// frame old, and in a slow frame the cursor may arrive, press and leave again.
pub(super) fn keep_mouse_from_game(
    mut contexts: EguiContexts,
    window: Single<(Entity, &CursorOptions), With<PrimaryWindow>>,
    mut events: MessageReader<WindowEvent>,
    mut buttons: ResMut<ButtonInput<MouseButton>>,
    mut scroll: ResMut<AccumulatedMouseScroll>,
    mut wheel: ResMut<Messages<MouseWheel>>,
    mut cursor: Local<Option<Vec2>>,
) {
    let (window, options) = *window;
    let Ok(context) = contexts.ctx_mut() else {
        return;
    };
    let is_over_egui = |cursor: Option<Vec2>| {
        options.grab_mode != CursorGrabMode::Locked
            && cursor.is_some_and(|at| is_over_window(context, at))
    };
    for event in events.read() {
        match event {
            WindowEvent::CursorMoved(moved) => {
                *cursor = (moved.window == window).then_some(moved.position);
            }
            WindowEvent::MouseButtonInput(input)
                if input.state.is_pressed() && is_over_egui(*cursor) =>
            {
                buttons.reset(input.button);
            }
            WindowEvent::MouseWheel(_) if is_over_egui(*cursor) => {
                scroll.delta = Vec2::ZERO;
                wheel.clear();
            }
            _ => {}
        }
    }
}
