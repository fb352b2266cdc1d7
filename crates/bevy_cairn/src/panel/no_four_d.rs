//! Takes the place of the panel's 4D part without the `4d` feature.

use bevy::ecs::system::SystemParam;
use bevy_egui::egui::Ui;

use crate::StageTimes;

#[derive(SystemParam)]
pub(super) struct FourD;

impl FourD {
    pub fn times(&self) -> Option<StageTimes> {
        None
    }

    pub fn gravity_control(&mut self, _: &mut Ui) {}

    pub fn slice_controls(&mut self, _: &mut Ui) {}

    pub fn counts(&self, _: &mut Ui) {}
}
