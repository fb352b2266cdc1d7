//! Each kind of joint at work, a wrecking ball, and a loaded bridge that can be broken.

mod bridge;
mod exhibits;
mod looks;
mod parts;
#[cfg(test)]
mod tests;
mod wrecking_ball;

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use cairn_examples::*;

use crate::parts::{Label, Workshop};

fn main() {
    App::new()
        .add_plugins(ExamplePlugin {
            title: "joints",
            view: Orbit {
                focus: Vec3::new(-3.6, 3.9, 0.0),
                distance: 38.5,
                yaw: 0.0,
                pitch: 0.24,
            },
            sun: Vec3::new(-0.55, 0.85, 0.7),
            shot: Shot {
                radius: 0.35,
                mass: 30.0,
                speed: 35.0,
            },
        })
        .add_plugins((scene, looks::plugin))
        .add_systems(EguiPrimaryContextPass, (show_controls, show_labels))
        .run();
}

/// The physics of the scene.
fn scene(app: &mut App) {
    let spawn_ground = |mut shop: Workshop| {
        shop.fixture(vec3(4000.0, 10.0, 4000.0), Vec3::Y * -5.0, 0x8fb562);
    };
    let spawn = (
        spawn_ground,
        exhibits::spawn,
        wrecking_ball::spawn,
        bridge::spawn,
    );
    app.add_systems(BuildScene, spawn.chain())
        .add_systems(FixedUpdate, exhibits::steer_motors)
        .add_observer(bridge::drop_weight);
}

fn show_controls(
    mut contexts: EguiContexts,
    mut breaks: MessageReader<JointBroken>,
    mut news: Local<String>,
    mut commands: Commands,
) -> Result {
    if let Some(broken) = breaks.read().last() {
        *news = format!("Last break: {:.0} kN", broken.force.length() / 1e3);
    }
    scene_window("Joints").show(contexts.ctx_mut()?, |ui| {
        ui.horizontal(|ui| {
            if ui.button("overload the bridge").clicked() {
                commands.trigger(bridge::DropWeight);
            }
            if ui.button("reset").clicked() {
                commands.trigger(Reset);
            }
        });
        if !news.is_empty() {
            ui.label(&*news);
        }
    });
    Ok(())
}

fn show_labels(
    mut contexts: EguiContexts,
    labels: Query<(&Label, &JointForces)>,
    callouts: Callouts,
) -> Result {
    let context = contexts.ctx_mut()?;
    for (label, load) in &labels {
        let (force, torque) = (load.force().length(), load.torque().length());
        let text = format!("{}\n{force:.0} N, {torque:.0} N·m", label.text);
        callouts.show(context, label.point, label.offset, text);
    }
    Ok(())
}
