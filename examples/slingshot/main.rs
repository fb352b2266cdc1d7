//! A slingshot against towers of wood, stone and glass, with powder kegs, and bolts and a chain that break.

mod damage;
mod looks;
mod pieces;
mod preview;
mod sling;
#[cfg(test)]
mod tests;
mod towers;

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use cairn_examples::two_d::*;

use crate::{damage::Score, pieces::Kind, sling::Sling};

fn main() {
    App::new()
        .add_plugins(ExamplePlugin {
            title: "slingshot",
            help: "drag back and let go: shoot   ·   right click: cancel   ·   arrows: aim   ·   Space: shoot",
            view: View {
                size: vec2(38.4, 21.6),
                range: Rect::from_center_size(vec2(-1.7, 7.9), Vec2::ZERO),
            },
            backdrop: Backdrop {
                sky: [0x3d3a7c, 0xffb07c],
                sun: 0xffe9b8,
                sun_place: vec2(-130.0, 75.0),
                clouds: 0xd98a9c,
                ridges: [0xcf7f86, 0x98597c, 0x633f6c],
            },
        })
        .add_plugins((PhysicsPlugin::default(), scene))
        .add_plugins((looks::plugin, preview::plugin))
        .add_systems(Update, (sling::drag, sling::aim_by_keys))
        .add_systems(EguiPrimaryContextPass, show_score)
        .run();
}

/// The physics and the rules, in metres.
fn scene(app: &mut App) {
    app.add_systems(BuildScene, towers::spawn)
        .add_plugins((sling::plugin, damage::plugin));
}

fn show_score(
    mut contexts: EguiContexts,
    (score, sling): (Res<Score>, Res<Sling>),
    pieces: Query<&Kind>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let left = pieces.iter().filter(|&&kind| kind == Kind::Target).count();
    scene_window("Slingshot").show(context, |ui| {
        ui.heading(format!("{} points", score.0));
        ui.label(format!("slimes left: {left}\nshots: {}", sling.shots));
        let velocity = sling.velocity();
        let (speed, angle) = (velocity.length(), velocity.to_angle().to_degrees());
        ui.label(format!("aim: {speed:.1} m/s at {angle:.0}°"));
    });
    if left == 0 {
        banner(
            context,
            &format!("Cleared with shot {}! Press R to play again.", sling.shots),
        );
    }
    Ok(())
}
