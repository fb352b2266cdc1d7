//! The slider and the keys that scrub a recording.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Button, Slider};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::playback::Playback;

const HELP: &str =
    "space: play   ·   left, right: a frame   ·   down, up: a second   ·   home, end";

/// An arrow that is held for this long, in s, steps in every frame.
const REPEAT_DELAY: f32 = 0.4;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, steer)
        .add_systems(EguiPrimaryContextPass, show);
}

fn steer(
    mut playback: If<ResMut<Playback>>,
    (keys, time): (Res<ButtonInput<KeyCode>>, Res<Time>),
    mut held: Local<f32>,
) {
    use KeyCode::*;

    let is_fresh = keys.get_just_pressed().len() > 0;
    *held = if is_fresh {
        0.0
    } else {
        *held + time.delta_secs()
    };
    let repeated = keys.get_pressed().filter(|_| *held > REPEAT_DELAY);
    let repeated = repeated.filter(|key| matches!(key, ArrowLeft | ArrowRight));
    for key in keys.get_just_pressed().chain(repeated) {
        let frame = playback.frame();
        match key {
            Space => playback.toggle(),
            ArrowLeft => playback.seek(frame.saturating_sub(1)),
            ArrowRight => playback.seek(frame + 1),
            ArrowDown => playback.time = (playback.time - 1.0).max(0.0),
            ArrowUp => playback.time += 1.0,
            Home => playback.seek(0),
            End => playback.seek(usize::MAX),
            _ => {}
        }
    }
    let end = playback.recording.times()[playback.last_frame()];
    playback.time = playback.time.min(end);
}

fn show(mut contexts: EguiContexts, mut playback: If<ResMut<Playback>>) -> Result {
    let window = egui::Window::new("timeline")
        .title_bar(false)
        .resizable(false);
    let window = window.anchor(Align2::CENTER_BOTTOM, [0.0, -48.0]);
    window.show(contexts.ctx_mut()?, |ui| {
        let (mut frame, last) = (playback.frame(), playback.last_frame());
        ui.horizontal(|ui| {
            let label = if playback.is_playing { "pause" } else { "play" };
            if ui.add_sized([48.0, 18.0], Button::new(label)).clicked() {
                playback.toggle();
            }
            ui.spacing_mut().slider_width = 560.0;
            let slider = Slider::new(&mut frame, 0..=last).show_value(false);
            if ui
                .add(slider.smart_aim(false).trailing_fill(true))
                .changed()
            {
                playback.seek(frame);
            }
            let times = playback.recording.times();
            ui.monospace(format!(
                "{:5.2} / {:.2} s  frame {frame:4}",
                times[frame], times[last]
            ));
        });
        ui.horizontal(|ui| {
            for speed in [0.1, 0.25, 1.0, 2.0] {
                ui.selectable_value(&mut playback.speed, speed, format!("{speed}×"));
            }
            ui.label(HELP);
        });
    });
    Ok(())
}
