//! The panel beside other users of egui.

use bevy::prelude::*;
use bevy_cairn::prelude::*;

use crate::{game::*, log::*};

/// Bevy knows it by the name that every version of `bevy_egui` has.
struct OtherEgui;

impl Plugin for OtherEgui {
    fn build(&self, _: &mut App) {}

    fn name(&self) -> &str {
        "bevy_egui::EguiPlugin"
    }
}

#[test]
fn beside_another_version_of_egui_the_panel_says_what_to_do() {
    let mut game = Game::with(|app| _ = app.add_plugins((PhysicsPanelPlugin, OtherEgui)));
    game.frames(2);
    assert_one_warning("another version of `bevy_egui`", "cargo tree -d");
}
