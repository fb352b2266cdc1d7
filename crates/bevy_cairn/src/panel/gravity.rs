//! The slider for gravity, in either face.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::Ui;

use super::widgets::gravity_control;
use crate::space::Space;

#[derive(SystemParam)]
pub(super) struct GravityControl<'w> {
    space: Option<Res<'w, Space>>,
    in_volume: Option<ResMut<'w, crate::Gravity>>,
    #[cfg(feature = "2d")]
    in_plane: Option<ResMut<'w, crate::two_d::Gravity>>,
}

impl GravityControl<'_> {
    /// It shows m/s² whatever the length unit, so that its range suits every game.
    pub fn show(&mut self, ui: &mut Ui) {
        let space = self.space.as_deref().copied().unwrap_or_default();
        let y = match space.is_planar {
            #[cfg(feature = "2d")]
            true => {
                (self.in_plane.as_mut()).map(|own| own.reborrow().map_unchanged(|own| &mut own.0.y))
            }
            _ => (self.in_volume.as_mut())
                .map(|own| own.reborrow().map_unchanged(|own| &mut own.0.y)),
        };
        if let Some(mut y) = y
            && let Some(moved) = gravity_control(ui, "gravity", space.metres(*y))
        {
            *y = space.units(moved);
        }
    }
}
