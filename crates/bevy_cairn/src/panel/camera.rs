//! Keeps a camera for the panel to be drawn on.

use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::window::WindowRef;
use bevy_egui::{EguiGlobalSettings, PrimaryEguiContext};

/// `bevy_egui` gives its context to the first camera, and only once. A game that has turned that off
/// places the context itself.
pub(super) fn keep_context(
    settings: Res<EguiGlobalSettings>,
    contexts: Query<(), With<PrimaryEguiContext>>,
    cameras: Query<(Entity, &Camera, &RenderTarget)>,
    mut has_had_one: Local<bool>,
    mut commands: Commands,
) {
    *has_had_one |= !contexts.is_empty();
    if !(settings.auto_create_primary_context && *has_had_one && contexts.is_empty()) {
        return;
    }
    let on_screen = cameras.iter().filter(|(_, camera, target)| {
        camera.is_active && matches!(target, RenderTarget::Window(WindowRef::Primary))
    });
    // The last to be drawn covers the others.
    if let Some((entity, ..)) = on_screen.max_by_key(|(_, camera, _)| camera.order) {
        commands.entity(entity).try_insert(PrimaryEguiContext);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_context_moves_to_the_next_camera_on_the_screen() {
        let mut app = App::new();
        app.init_resource::<EguiGlobalSettings>()
            .add_systems(Update, keep_context);
        let menu = app
            .world_mut()
            .spawn((Camera::default(), PrimaryEguiContext))
            .id();
        app.update();
        app.world_mut().despawn(menu);
        app.update();
        let mirror = app
            .world_mut()
            .spawn((Camera::default(), RenderTarget::None { size: UVec2::ONE }))
            .id();
        let game = app.world_mut().spawn(Camera::default()).id();
        app.update();
        let has_context =
            |camera: Entity| app.world().entity(camera).contains::<PrimaryEguiContext>();
        assert_eq!([mirror, game].map(has_context), [false, true]);
    }
}
