//! Each grip's tension and slip, and the button that lets go.

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Color32, FontId},
};
use cairn_examples::{Reset, scene_window};

use crate::chain::{Grip, LetGo, MASS};

const INK: Color32 = Color32::from_rgb(245, 245, 245);
const PAPER: Color32 = Color32::from_black_alpha(205);

pub fn show_grips(
    mut contexts: EguiContexts,
    grips: Query<(Entity, &Grip, &Name)>,
    camera: Single<(&Camera, &GlobalTransform)>,
    simulation: Res<Simulation>,
    gravity: Res<Gravity>,
    mut commands: Commands,
) -> Result {
    let context = contexts.ctx_mut()?;
    scene_window("Cliff chain").show(context, |ui| {
        ui.horizontal(|ui| {
            let holding = grips.iter().any(|(_, &grip, _)| grip == Grip::OF_B1);
            if ui
                .add_enabled(holding, egui::Button::new("B1 lets go"))
                .clicked()
            {
                commands.trigger(LetGo);
            }
            if ui.button("reset").clicked() {
                commands.trigger(Reset);
            }
        });
    });

    let painter = context.layer_painter(egui::LayerId::background());
    let weight = MASS * gravity.length();
    for (entity, grip, name) in &grips {
        let Some(joint) = simulation.joint(entity) else {
            continue;
        };
        let Ok(point) = camera.0.world_to_viewport(camera.1, joint.anchors[0]) else {
            continue;
        };
        let tension = joint.force.length();
        let slip = joint.anchors[0].distance(joint.anchors[1]) * 1e3;
        let weights = if weight > 0.0 {
            format!(" = {:.2} × weight", tension / weight)
        } else {
            String::new()
        };
        let text = format!("{name}   slip {slip:.2} mm\n{tension:.0} N{weights}");
        let offset = match grip.0 {
            0 => egui::vec2(44.0, -52.0),
            1 => egui::vec2(60.0, -58.0),
            _ => egui::vec2(90.0, 0.0),
        };
        callout(
            &painter,
            egui::pos2(point.x, point.y) / context.zoom_factor(),
            offset,
            text,
        );
    }
    Ok(())
}

/// A label whose left edge is at `offset` from the point that it describes.
fn callout(painter: &egui::Painter, point: egui::Pos2, offset: egui::Vec2, text: String) {
    let text = painter.layout_no_wrap(text, FontId::proportional(13.0), INK);
    let padding = egui::vec2(8.0, 5.0);
    let label = Align2::LEFT_CENTER.anchor_size(point + offset, text.size() + 2.0 * padding);
    painter.line_segment(
        [point + 9.0 * offset.normalized(), point + offset],
        (1.5, PAPER),
    );
    painter.circle_stroke(point, 9.0, (1.0, INK));
    painter.rect_filled(label, 5.0, PAPER);
    painter.galley(label.min + padding, text, INK);
}
