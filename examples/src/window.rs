//! The window, which on the web is the page's canvas.

use bevy::prelude::*;

pub(crate) fn titled(title: &str) -> WindowPlugin {
    WindowPlugin {
        primary_window: Some(Window {
            title: format!("Cairn: {title}"),
            canvas: Some("canvas".into()),
            fit_canvas_to_parent: true,
            ..default()
        }),
        ..default()
    }
}
