//! Names that follow bodies about.

use bevy::prelude::*;
use bevy_cairn::four_d::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use cairn_examples::Callouts;

/// Text shown some pixels below where a body's origin is, as its wireframe has it.
#[derive(Component)]
pub struct Label4d(pub String, pub f32);

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_labels);
}

fn show_labels(
    mut contexts: EguiContexts,
    callouts: Callouts,
    slice: Res<Slice4d>,
    labels: Query<(&Label4d, &Pose4d)>,
) -> Result {
    let (context, into_slice) = (contexts.ctx_mut()?, slice.pose().inverse());
    for (Label4d(text, drop), pose) in &labels {
        let point = into_slice * pose.position;
        if point.w.abs() < 0.8 * slice.eye_distance {
            let point = point.truncate() * slice.eye_distance / (slice.eye_distance - point.w);
            callouts.show(context, point, Vec2::Y * *drop, text.clone());
        }
    }
    Ok(())
}
