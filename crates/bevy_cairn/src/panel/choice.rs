//! Which world the panel shows and tunes.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{ComboBox, Ui};

use crate::simulation::WorldId;
use crate::{PhysicsSettings, PhysicsWorlds, Simulation, WorldSettings};

/// Shows or hides the window of [`PhysicsPanelPlugin`](crate::PhysicsPanelPlugin).
#[derive(Resource, Reflect, Clone, Debug, PartialEq, Eq)]
#[reflect(Resource, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_cairn::panel::plugin"]
#[non_exhaustive]
pub struct PhysicsPanel {
    /// Whether the window is drawn. It is by default.
    pub visible: bool,
    /// The [`PhysicsWorld`](crate::PhysicsWorld) that it shows and tunes. With none, or one that is
    /// gone, the default world.
    #[reflect(default)]
    pub world: Option<Entity>,
}

impl Default for PhysicsPanel {
    fn default() -> Self {
        Self {
            visible: true,
            world: None,
        }
    }
}

/// The world to show. There is none in a game with only 4D physics.
pub(super) fn chosen<'a>(
    worlds: &'a Option<PhysicsWorlds>,
    panel: &PhysicsPanel,
) -> Option<&'a Simulation> {
    let worlds = worlds.as_ref()?;
    worlds.get(panel.world).or(worlds.get(None))
}

#[derive(SystemParam)]
pub(super) struct Choice<'w, 's> {
    pub panel: ResMut<'w, PhysicsPanel>,
    settings: ResMut<'w, PhysicsSettings>,
    named_settings: Query<'w, 's, &'static mut WorldSettings>,
    names: Query<'w, 's, &'static Name>,
}

impl Choice<'_, '_> {
    pub fn settings(&mut self, world: WorldId) -> Mut<'_, PhysicsSettings> {
        match world.and_then(|world| self.named_settings.get_mut(world).ok()) {
            Some(own) => own.map_unchanged(|own| &mut own.0),
            None => self.settings.reborrow(),
        }
    }

    /// The list of worlds, if there are several.
    pub fn show(&mut self, ui: &mut Ui, worlds: &PhysicsWorlds, shown: WorldId) {
        if worlds.iter().nth(1).is_none() {
            return;
        }
        let name = |world: WorldId| match world {
            None => "default".into(),
            Some(own) => (self.names.get(own)).map_or_else(|_| own.to_string(), Name::to_string),
        };
        let mut wanted = shown;
        let list = ComboBox::from_label("world").selected_text(name(shown));
        list.show_ui(ui, |ui| {
            for world in worlds.iter().map(Simulation::world) {
                ui.selectable_value(&mut wanted, world, name(world));
            }
        });
        if wanted != shown {
            self.panel.world = wanted;
        }
    }
}
