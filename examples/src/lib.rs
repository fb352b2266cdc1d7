//! What the examples share: a window, light, an orbit camera, the mouse, help and reset.

#![allow(unexpected_cfgs, reason = "the package for Bevy 0.20 has no `2d`")]

mod callout;
mod grab;
mod headless;
mod level;
mod looks;
mod orbit;
mod overlay;
mod paint;
mod props;
mod reset;
mod shoot;
mod stage;
#[cfg(feature = "2d")]
pub mod two_d;
mod window;

use bevy::{asset::AssetMetaCheck, prelude::*};
use bevy_cairn::prelude::*;

pub use crate::{
    callout::Callouts,
    headless::Headless,
    level::{LevelReady, load_level},
    looks::{bevelled_box, hex, matte},
    orbit::{Cursor, Orbit},
    overlay::scene_window,
    paint::{PALETTE, Paint, mesh_of},
    props::{ground, litter, prop, rock},
    reset::{BuildScene, Reset},
    shoot::Shot,
};

const HELP: &str =
    "drag: grab or orbit   ·   middle drag: pan   ·   wheel: zoom   ·   right click: shoot";

/// Everything in an example but its scene, which goes in the [`BuildScene`] schedule.
pub struct ExamplePlugin {
    /// The window's title.
    pub title: &'static str,
    /// Where the camera starts.
    pub view: Orbit,
    /// Towards the sun.
    pub sun: Vec3,
    /// What the right mouse button fires.
    pub shot: Shot,
}

impl Plugin for ExamplePlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(DefaultPlugins.set(assets()).set(window::titled(self.title)))
            .add_plugins((PhysicsPlugin::default(), PhysicsPanelPlugin))
            .insert_resource(self.view)
            .insert_resource(self.shot)
            .insert_resource(stage::Sun(self.sun))
            .add_plugins((
                stage::plugin,
                orbit::plugin,
                grab::plugin,
                shoot::plugin,
                reset::plugin,
                overlay::plugin(HELP),
                paint::plugin,
            ));
    }
}

/// The folder of the level and the scene files.
pub const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets");

fn assets() -> AssetPlugin {
    // On the web, the assets lie beside the page.
    let on_web = cfg!(target_arch = "wasm32");
    AssetPlugin {
        file_path: if on_web { "assets" } else { ASSETS }.into(),
        // They have no `.meta` files, and a browser would log an error for each.
        meta_check: AssetMetaCheck::Never,
        ..default()
    }
}

// These pages' code needs a renderer, which only this package has.

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../docs/guide.md")]
struct Guide;

#[cfg(doctest)]
#[doc = include_str!("../../docs/levels.md")]
struct Levels;

#[cfg(doctest)]
#[doc = include_str!("../../docs/forces.md")]
struct Forces;

#[cfg(doctest)]
#[doc = include_str!("../../docs/characters.md")]
struct Characters;

#[cfg(doctest)]
#[doc = include_str!("../../docs/rollback.md")]
struct Rollback;

#[cfg(doctest)]
#[doc = include_str!("../../docs/saving.md")]
struct Saving;

#[cfg(doctest)]
#[doc = include_str!("../../docs/worlds.md")]
struct Worlds;

#[cfg(doctest)]
#[doc = include_str!("../../docs/ecosystem.md")]
struct Ecosystem;

#[cfg(all(doctest, feature = "2d"))]
#[doc = include_str!("../../docs/two-d.md")]
struct TwoD;

// The package for Bevy 0.20, which has no `2d`, has no `big_space` either.
#[cfg(all(doctest, feature = "2d"))]
#[doc = include_str!("../../docs/far.md")]
struct Far;
