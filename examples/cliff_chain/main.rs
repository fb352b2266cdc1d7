//! Six figures hold on to each other at a cliff's edge: T3, T2 and T1 on top, B1, B2 and B3 below.

mod chain;
mod conditions;
mod figure;
mod landscape;
mod readout;
mod stances;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use cairn_examples::*;

fn main() {
    App::new()
        .add_plugins(ExamplePlugin {
            title: "cliff chain",
            view: Orbit {
                focus: Vec3::new(-0.9, -2.05, 0.0),
                distance: 16.0,
                yaw: 0.35,
                pitch: 0.17,
            },
            sun: Vec3::new(0.5, 0.6, 0.75),
            shot: Shot {
                radius: 0.25,
                mass: 15.0,
                speed: 18.0,
            },
        })
        .add_plugins(chain::plugin)
        .add_systems(Startup, landscape::spawn_landscape)
        .add_systems(SpawnScene, figure::dress)
        .add_systems(
            EguiPrimaryContextPass,
            (readout::show_controls, readout::label_grips),
        )
        .run();
}
