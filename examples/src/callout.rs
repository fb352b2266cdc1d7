//! Labels that point at places in the scene.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Align2, Color32, FontId};

const INK: Color32 = Color32::from_rgb(245, 245, 245);
const PAPER: Color32 = Color32::from_black_alpha(205);

/// Draws labels behind the windows.
#[derive(SystemParam)]
pub struct Callouts<'w, 's> {
    camera: Single<'w, 's, (&'static Camera, &'static GlobalTransform)>,
}

impl Callouts<'_, '_> {
    /// A label `offset` pixels from a point of the world: to its right, or straight below it.
    pub fn show(&self, context: &egui::Context, point: Vec3, offset: Vec2, text: String) {
        let (camera, place) = *self.camera;
        let Ok(point) = camera.world_to_viewport(place, point) else {
            return;
        };
        let point = egui::pos2(point.x, point.y) / context.zoom_factor();
        let edge = if offset.x == 0.0 {
            Align2::CENTER_TOP
        } else {
            Align2::LEFT_CENTER
        };
        let offset = egui::vec2(offset.x, offset.y);

        let painter = context.layer_painter(egui::LayerId::background());
        let text = painter.layout_no_wrap(text, FontId::proportional(13.0), INK);
        let padding = egui::vec2(8.0, 5.0);
        let label = edge.anchor_size(point + offset, text.size() + 2.0 * padding);
        let leader = [point + 9.0 * offset.normalized(), point + offset];
        painter.line_segment(leader, (1.5, PAPER));
        painter.circle_stroke(point, 9.0, (1.0, INK));
        painter.rect_filled(label, 5.0, PAPER);
        painter.galley(label.min + padding, text, INK);
    }
}
