//! A car on wheel joints, hills of polylines, and a rope bridge that breaks under too great a load.

mod bridge;
mod car;
mod grab;
mod hills;
mod loads;
mod scenery;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use cairn_examples::two_d::*;

use crate::{car::Car, loads::Load};

fn main() {
    App::new()
        .add_plugins(ExamplePlugin {
            title: "rope bridge",
            help: "A D: drive   ·   Space: brake   ·   W S: lean   ·   drag: grab   ·   \
                right click: drop a load   ·   1 2 3: choose it",
            view: View {
                size: vec2(32.0, 18.0),
                range: Rect::new(-40.0, -1.0, 60.0, 8.0),
            },
            backdrop: Backdrop {
                sky: [0x6cb4d8, 0xfdeccb],
                sun: 0xfffaf0,
                sun_place: vec2(210.0, 215.0),
                clouds: 0xfff8ec,
                ridges: [0xa9b9d6, 0x7f9fbd, 0x5a8599],
            },
        })
        .add_plugins((PhysicsPlugin::default(), scene, grab::plugin))
        .insert_resource(Load::Anvil)
        .add_systems(BuildScene, scenery::spawn)
        .add_systems(
            Update,
            (car::steer, loads::drop_at_cursor, bridge::show_breaks),
        )
        .add_systems(EguiPrimaryContextPass, show_controls)
        .run();
}

/// The physics of the scene, in metres.
fn scene(app: &mut App) {
    let spawn = (hills::spawn, bridge::spawn, car::spawn, loads::spawn);
    app.add_systems(BuildScene, spawn.chain())
        .add_systems(FixedUpdate, car::drive);
}

fn show_controls(
    mut contexts: EguiContexts,
    cars: Query<(&LinearVelocity, &Transform), With<Car>>,
    joints: Query<(&JointForces, &JointStrength, Has<JointDisabled>)>,
    mut chosen: ResMut<Load>,
) -> Result {
    let strains =
        (joints.iter()).map(|(load, strength, _)| load.force().length() / strength.max_force);
    let strain = strains.fold(0.0, f32::max);
    let broken = joints.iter().filter(|&(.., is_broken)| is_broken).count();
    let context = contexts.ctx_mut()?;
    scene_window("Rope bridge").show(context, |ui| {
        for (velocity, _) in &cars {
            ui.heading(format!("{:.0} km/h", 3.6 * velocity.length()));
        }
        let text = format!("strain: {:.0}%", 100.0 * strain);
        ui.add(
            egui::ProgressBar::new(strain)
                .desired_width(150.0)
                .text(text),
        );
        ui.label(format!("broken joints: {broken}"));
        ui.separator();
        for (load, name) in Load::ALL
            .into_iter()
            .zip(["1: crate", "2: boulder", "3: anvil"])
        {
            ui.radio_value(&mut *chosen, load, format!("{name}, {} kg", load.mass()));
        }
    });
    match cars.single().map(|(_, place)| place.translation) {
        Ok(place) if place.y < hills::RIVER + 1.0 => {
            banner(context, "Drag the car out, or press R.")
        }
        Ok(place) if place.x > hills::FINISH => banner(context, "You made it!"),
        _ => {}
    }
    Ok(())
}
