//! Keeps pointers from picking what lies behind a window.

use bevy::camera::NormalizedRenderTarget;
use bevy::picking::backend::{HitData, PointerHits};
use bevy::picking::pointer::{PointerId, PointerLocation};
use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions, PrimaryWindow};
use bevy_egui::{EguiContext, PrimaryEguiContext};

use super::mouse::is_over_window;

/// Above the order of any camera.
const FOREMOST: f32 = 1e9;

/// A pointer over a window hits the camera that that is drawn on, in front of all else.
pub(super) fn block_picking(
    context: Single<(Entity, &mut EguiContext), With<PrimaryEguiContext>>,
    window: Single<(Entity, &CursorOptions), With<PrimaryWindow>>,
    pointers: Query<(&PointerId, &PointerLocation)>,
    mut hits: If<ResMut<Messages<PointerHits>>>,
) {
    let ((camera, mut context), (window, options)) = (context.into_inner(), *window);
    for (&id, location) in pointers
        .iter()
        .filter_map(|(id, own)| Some((id, own.location()?)))
    {
        if matches!(location.target, NormalizedRenderTarget::Window(own) if own.entity() == window)
            && options.grab_mode != CursorGrabMode::Locked
            && is_over_window(context.get_mut(), location.position)
        {
            let hit = HitData::new(camera, 0.0, None, None);
            hits.write(PointerHits::new(id, vec![(camera, hit)], FOREMOST));
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy::picking::pointer::{Location, PointerMap};
    use bevy::window::WindowRef;
    use bevy_egui::egui;

    use super::*;

    #[test]
    fn only_a_pointer_over_a_window_is_blocked() {
        let (mut app, mut context) = (App::new(), EguiContext::default());
        // A window is measured in its first frame, and shown in the next.
        for _ in 0..2 {
            let mut output = context.get_mut().run_ui(default(), |ui| {
                let window = egui::Window::new("Physics").default_pos([12.0, 12.0]);
                window.show(ui.ctx(), |ui| ui.label("substeps"));
            });
            output.textures_delta.clear();
        }
        app.add_message::<PointerHits>()
            .init_resource::<PointerMap>()
            .add_systems(Update, block_picking);
        app.world_mut().spawn((context, PrimaryEguiContext));
        let window = app
            .world_mut()
            .spawn((PrimaryWindow, CursorOptions::default()))
            .id();
        let target =
            NormalizedRenderTarget::Window(WindowRef::Primary.normalize(Some(window)).unwrap());
        for (id, place) in [(0, 30.0), (1, 900.0)] {
            let location = Location {
                target: target.clone(),
                position: Vec2::splat(place),
            };
            app.world_mut()
                .spawn((PointerId::Touch(id), PointerLocation::new(location)));
        }
        app.update();
        let mut hits = app.world_mut().resource_mut::<Messages<PointerHits>>();
        assert_eq!(
            Vec::from_iter(hits.drain().map(|own| own.pointer)),
            [PointerId::Touch(0)]
        );
    }
}
