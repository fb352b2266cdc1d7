//! Towers, a wall and a pyramid. Turn the direct solver or warm starting off, and watch them give.

mod hammer;
mod junk;
mod layout;
mod paint;
mod scene;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use cairn_examples::*;

use crate::{
    junk::{Junk, JunkBox, TipJunk},
    scene::Size,
};

const HINT: &str = "With direct off, the 100 slabs fall.
With 8 substeps they sag; 16 lift them.
The 1,000 kg block crushes its 1 kg cubes,
and the pile driver's column needs
4 iterations. With no warm start
the other stacks sink.";

fn main() {
    App::new()
        .add_plugins(ExamplePlugin {
            title: "stacked boxes",
            view: view_of(&Size::default()),
            sun: Vec3::new(-0.75, 0.8, 0.6),
            shot: Shot {
                radius: 1.0,
                mass: 40.0,
                speed: 40.0,
            },
        })
        .add_plugins(scene::plugin)
        .add_systems(SpawnScene, paint::paint)
        .add_systems(EguiPrimaryContextPass, controls)
        .run();
}

fn view_of(size: &Size) -> Orbit {
    let size = size.0 as f32;
    Orbit {
        focus: Vec3::new(-0.22 * size, 7.6, 0.0),
        distance: 27.0 + 2.4 * size,
        yaw: 0.3,
        pitch: 0.2,
    }
}

fn controls(
    mut contexts: EguiContexts,
    mut size: ResMut<Size>,
    mut view: ResMut<Orbit>,
    junk: Query<Has<Sleeping>, With<Junk>>,
    boxes: Query<(), With<JunkBox>>,
    mut commands: Commands,
) -> Result {
    scene_window("Stacked boxes").show(contexts.ctx_mut()?, |ui| {
        ui.horizontal(|ui| {
            let slider = ui.add(egui::Slider::new(&mut size.0, 4..=Size::LARGEST).text("size"));
            // Not while dragging: each size on the way would be built.
            let resized = slider.drag_stopped() || (slider.changed() && !slider.dragged());
            if resized {
                *view = view_of(&size);
            }
            if ui.button("reset").clicked() || resized {
                commands.trigger(Reset);
            }
        });
        ui.horizontal(|ui| {
            let button = egui::Button::new("tip a box of junk");
            if ui.add_enabled(boxes.is_empty(), button).clicked() {
                commands.trigger(TipJunk);
            }
            if !junk.is_empty() {
                let asleep = junk.iter().filter(|&is_asleep| is_asleep).count();
                ui.label(format!("{asleep} of {} asleep", junk.count()));
            }
        });
        ui.add(egui::Label::new(HINT).extend());
    });
    Ok(())
}
