//! A platformer in pixels: slopes, steps, planks, platforms and a conveyor, on tiles that you can dig.

mod digging;
mod hero;
mod level;
mod looks;
mod map;
mod pictures;
mod terrain;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use cairn_examples::two_d::*;

use crate::{level::Purse, map::TILE};

/// In pixels.
const VIEW: Vec2 = vec2(1280.0 / 3.0, 240.0);

fn main() {
    App::new()
        .add_plugins(ExamplePlugin {
            title: "platformer",
            help: "A D: run   ·   Space: jump   ·   S: crouch, or drop through a plank   ·   \
                left mouse: dig   ·   right mouse: build",
            view: View {
                size: VIEW,
                range: Rect::from_corners(0.5 * VIEW, vec2(map::WIDTH - 0.5 * VIEW.x, 400.0)),
            },
            backdrop: Backdrop {
                sky: [0x4aa3e8, 0xd5f1f5],
                sun: 0xfffbe0,
                sun_place: vec2(250.0, 235.0),
                clouds: 0xf4fbff,
                ridges: [0x93bfe0, 0x72b5b8, 0x4f9f8c],
            },
        })
        .add_plugins((physics(), scene))
        .add_plugins((digging::plugin, looks::plugin, terrain::plugin))
        .add_systems(Update, hero::steer)
        .add_systems(EguiPrimaryContextPass, show_state)
        .run();
}

/// A tile is a metre. All else in this example is in pixels.
fn physics() -> PhysicsPlugin {
    PhysicsPlugin::default().with_length_unit(TILE)
}

fn scene(app: &mut App) {
    // Over four times the Earth's, for jumps that are high and quick.
    app.insert_resource(Gravity(Vec2::NEG_Y * 700.0))
        .add_systems(BuildScene, (level::spawn, hero::spawn).chain())
        .add_systems(
            FixedUpdate,
            (level::move_platforms, hero::drop_through, hero::rescue),
        );
}

fn show_state(
    mut contexts: EguiContexts,
    state: Single<&CharacterState>,
    purse: Res<Purse>,
) -> Result {
    let (context, all) = (contexts.ctx_mut()?, map::cells("o").count());
    scene_window("Platformer").show(context, |ui| {
        ui.heading(format!("{} of {all} coins", purse.0));
        let slope = |ground: SpatialHit| ground.normal.angle_to(Vec2::Y).abs().to_degrees();
        ui.label(match state.ground {
            _ if state.is_crouching => "crouching".into(),
            Some(ground) => format!("on ground of {:.0}°", slope(ground)),
            None => "in the air".into(),
        });
    });
    if purse.0 == all {
        banner(context, "Every coin is yours! Press R to play again.");
    }
    Ok(())
}
