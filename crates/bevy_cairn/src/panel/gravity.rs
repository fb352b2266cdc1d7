//! The slider for gravity, in either face.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::Ui;

use super::widgets::gravity_control;
use crate::space::Space;

#[derive(SystemParam)]
pub(super) struct GravityControl<'w, 's> {
    space: Option<Res<'w, Space>>,
    in_volume: Option<ResMut<'w, crate::Gravity>>,
    #[cfg(feature = "2d")]
    in_plane: Option<ResMut<'w, crate::two_d::Gravity>>,
    volumes: Query<'w, 's, &'static mut crate::WorldGravity>,
    #[cfg(feature = "2d")]
    planes: Query<'w, 's, &'static mut crate::two_d::WorldGravity>,
}

impl GravityControl<'_, '_> {
    /// It shows m/s² whatever the length unit, so that its range suits every game.
    pub fn show(&mut self, ui: &mut Ui, world: Option<Entity>) {
        let space = self.space.as_deref().copied().unwrap_or_default();
        macro_rules! y_of {
            ($named:ident, $default:ident) => {
                match world.and_then(|world| self.$named.get_mut(world).ok()) {
                    Some(own) => Some(own.map_unchanged(|own| &mut own.0.y)),
                    None => (self.$default.as_mut())
                        .map(|own| own.reborrow().map_unchanged(|own| &mut own.0.y)),
                }
            };
        }
        let y = match space.is_planar {
            #[cfg(feature = "2d")]
            true => y_of!(planes, in_plane),
            _ => y_of!(volumes, in_volume),
        };
        if let Some(mut y) = y
            && let Some(moved) = gravity_control(ui, "gravity", space.metres(*y))
        {
            *y = space.units(moved);
        }
    }
}
