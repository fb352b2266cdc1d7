//! The switch for the recorder, and the button that writes what it holds.

use std::io::{self, ErrorKind, Write};

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Button, Ui};

use crate::PhysicsRecorder;
use crate::simulation::WorldId;

#[derive(SystemParam)]
pub(super) struct RecordingControls<'w, 's> {
    recorder: Option<Res<'w, PhysicsRecorder>>,
    /// The world that was shown last.
    shown: Local<'s, WorldId>,
    /// Of the last try to save: the file's name, or why there is none.
    outcome: Local<'s, Option<Result<String, String>>>,
    commands: Commands<'w, 's>,
}

impl RecordingControls<'_, '_> {
    pub fn show(&mut self, ui: &mut Ui, world: WorldId) {
        let recorder = self.recorder.as_deref();
        let before = std::mem::replace(&mut *self.shown, world);
        let has_left = before != world && recorder.is_some_and(|own| own.world() == before);
        let recorder = recorder.filter(|own| own.world() == world);
        let mut is_on = has_left || recorder.is_some();
        ui.horizontal(|ui| {
            let switch = ui.checkbox(&mut is_on, "record");
            let switch = switch.on_hover_text("Keep the last seconds of this world's motion");
            if switch.changed() || has_left {
                *self.outcome = None;
                self.commands.queue(move |all: &mut World| {
                    let old = all.remove_resource::<PhysicsRecorder>();
                    if is_on {
                        all.insert_resource(old.unwrap_or_default().with_world(world));
                    }
                });
            }
            let seconds = recorder.map_or(0.0, PhysicsRecorder::seconds);
            let save = Button::new(format!("save the last {seconds:.1} s"));
            let save = ui.add_enabled(seconds > 0.0, save);
            let save = save.on_hover_text("Write a file that the example `viewer` plays");
            if let Some(recorder) = recorder.filter(|_| save.clicked()) {
                *self.outcome = Some(match cfg!(target_family = "wasm") {
                    true => Err("a browser has no files; use `PhysicsRecorder::recording`".into()),
                    false => {
                        write_new(&recorder.recording().to_bytes()).map_err(|it| it.to_string())
                    }
                });
            }
        });
        match &*self.outcome {
            Some(Ok(name)) => _ = ui.weak(format!("wrote {name}")),
            Some(Err(cause)) => {
                ui.colored_label(ui.visuals().error_fg_color, format!("not saved: {cause}"));
            }
            None => {}
        }
    }
}

/// In the working directory, under the first name that is free.
fn write_new(bytes: &[u8]) -> io::Result<String> {
    for number in 1..=u32::MAX {
        let name = format!("physics-{number}.cairn-recording");
        let mut file = match std::fs::File::create_new(&name) {
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => continue,
            other => other?,
        };
        // Half of a file is of no use.
        (file.write_all(bytes)).inspect_err(|_| _ = std::fs::remove_file(&name))?;
        return Ok(name);
    }
    Err(ErrorKind::AlreadyExists.into())
}
