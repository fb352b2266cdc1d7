//! The panel's part for four dimensions: the slice, and the 4D solver's figures.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Slider, Ui};

use super::widgets::{count_rows, gravity_control, slider};
use crate::{
    StageTimes,
    four_d::{Gravity4d, Simulation4d, Slice4d},
};

/// Whatever the game has of 4D physics.
#[derive(SystemParam)]
pub(super) struct FourD<'w> {
    simulation: Option<Res<'w, Simulation4d>>,
    gravity: Option<ResMut<'w, Gravity4d>>,
    slice: Option<ResMut<'w, Slice4d>>,
}

impl FourD<'_> {
    /// Those of its last step, if it is there.
    pub fn times(&self) -> Option<StageTimes> {
        Some(self.simulation.as_ref()?.stats().times)
    }

    pub fn gravity_control(&mut self, ui: &mut Ui) {
        if let Some(gravity) = &mut self.gravity
            && let Some(y) = gravity_control(ui, "4D gravity", gravity.y)
        {
            gravity.y = y;
        }
    }

    pub fn slice_controls(&mut self, ui: &mut Ui) {
        let Some(resource) = &mut self.slice else {
            return;
        };
        let mut slice = **resource;
        ui.separator();
        let help = "Slides the slice along its fourth axis, in m";
        slider(ui, "slice w", help, Slider::new(&mut slice.w, -5.0..=5.0));
        for (name, turn) in [
            ("turn xw", &mut slice.turn_xw),
            ("turn zw", &mut slice.turn_zw),
        ] {
            let mut degrees = turn.to_degrees();
            let control = Slider::new(&mut degrees, -180.0..=180.0)
                .max_decimals(0)
                .suffix("°");
            if slider(
                ui,
                name,
                "Turns one level axis of the slice toward w",
                control,
            ) {
                *turn = degrees.to_radians();
            }
        }
        ui.checkbox(&mut slice.wireframe, "wireframe")
            .on_hover_text(
                "Also draw what lies outside the slice: red toward +w, and blue toward −w",
            );
        resource.set_if_neq(slice);
    }

    pub fn counts(&self, ui: &mut Ui) {
        let Some(stats) = self
            .simulation
            .as_ref()
            .map(|simulation| simulation.stats())
        else {
            return;
        };
        ui.separator();
        let rows: [&[(&str, &dyn ToString)]; 3] = [
            &[("4D bodies", &stats.bodies), ("awake", &stats.awake_bodies)],
            &[("pairs", &stats.pairs), ("contacts", &stats.contacts)],
            &[("joints", &stats.joints)],
        ];
        count_rows(ui, "4D counts", &rows);
    }
}
