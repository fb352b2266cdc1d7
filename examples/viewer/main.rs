//! Opens a scene file or a recording: `cargo run --example viewer -- FILE`. Drop another on the
//! window to see it.

mod playback;
mod scenes;
mod solids;
mod timeline;

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_cairn::{PhysicsRecording, ReadError, prelude::*};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use cairn_examples::*;

use crate::playback::Playback;

/// The name of the file on show.
#[derive(Resource)]
struct Title(String);

enum Content {
    Scene(scenes::Opened),
    Recording(Playback),
}

fn main() -> AppExit {
    let path = std::env::args_os().nth(1).map_or_else(
        || format!("{ASSETS}/scenes/rocks_in_a_bowl.json").into(),
        PathBuf::from,
    );
    let content = match open(&path) {
        Ok(content) => content,
        Err(cause) => {
            eprintln!("{cause}");
            return AppExit::error();
        }
    };
    let mut app = App::new();
    app.add_plugins(ExamplePlugin {
        title: "viewer",
        view: content.view(),
        sun: vec3(-0.55, 0.85, 0.7),
        shot: default(),
    })
    .add_plugins((playback::plugin, timeline::plugin))
    .add_systems(BuildScene, scenes::spawn_scene)
    .add_systems(EguiPrimaryContextPass, choose_file);
    content.put(&path, app.world_mut());
    app.run()
}

fn open(path: &Path) -> Result<Content, String> {
    let fault = |cause: &dyn std::fmt::Display| format!("{}: {cause}", path.display());
    let bytes = std::fs::read(path).map_err(|cause| fault(&cause))?;
    match PhysicsRecording::from_bytes(&bytes) {
        Ok(own) if own.times().is_empty() => Err(fault(&"the recording has no frames")),
        Ok(own) => Ok(Content::Recording(Playback::new(own))),
        Err(ReadError::WrongKind(_)) => scenes::open(path).map(Content::Scene),
        Err(cause) => Err(fault(&cause)),
    }
}

impl Content {
    fn view(&self) -> Orbit {
        match self {
            Self::Scene(opened) => scenes::view_of(&opened.scene),
            Self::Recording(playback) => playback.view(),
        }
    }

    /// In place of what was there, for the next [`Reset`] to spawn.
    fn put(self, path: &Path, world: &mut World) {
        world.insert_resource(self.view());
        world.insert_resource(Title(name_of(path)));
        world.remove_resource::<scenes::Opened>();
        world.remove_resource::<Playback>();
        // A recording is not simulated, so there is nothing to tune.
        world.resource_mut::<PhysicsPanel>().visible = matches!(self, Self::Scene(_));
        match self {
            Self::Scene(opened) => world.insert_resource(opened),
            Self::Recording(playback) => world.insert_resource(playback),
        }
    }
}

fn name_of(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

fn samples() -> Vec<PathBuf> {
    let files = std::fs::read_dir(format!("{ASSETS}/scenes"))
        .into_iter()
        .flatten()
        .flatten();
    let mut paths = Vec::from_iter(files.map(|file| file.path()));
    paths.sort();
    paths
}

fn choose_file(
    mut contexts: EguiContexts,
    title: Res<Title>,
    mut drops: MessageReader<FileDragAndDrop>,
    (mut paths, mut fault): (Local<Option<Vec<PathBuf>>>, Local<String>),
    mut commands: Commands,
) -> Result {
    let mut chosen = drops.read().find_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    scene_window(&title.0)
        .id("viewer".into())
        .show(contexts.ctx_mut()?, |ui| {
            for path in paths.get_or_insert_with(samples).iter() {
                if ui
                    .selectable_label(name_of(path) == title.0, name_of(path))
                    .clicked()
                {
                    chosen = Some(path.clone());
                }
            }
            ui.weak("or drop a file here");
            if !fault.is_empty() {
                ui.colored_label(ui.visuals().error_fg_color, &*fault);
            }
        });
    match chosen.map(|path| (open(&path), path)) {
        Some((Ok(new), path)) => {
            fault.clear();
            commands.queue(move |world: &mut World| new.put(&path, world));
            commands.trigger(Reset);
        }
        Some((Err(cause), _)) => *fault = cause,
        None => {}
    }
    Ok(())
}

#[test]
fn every_sample_opens_whole() {
    for path in samples() {
        let opened = scenes::open(&path).unwrap();
        let counts = (opened.scene.bodies.len(), opened.scene.joints.len());
        let mut shown = Headless::new(move |app: &mut App| {
            _ = app
                .insert_resource(scenes::open(&path).unwrap())
                .add_systems(BuildScene, scenes::spawn_scene)
        });
        shown.run_for(1.0);
        let stats = shown.world().resource::<Simulation>().stats();
        assert_eq!((stats.bodies, stats.joints), counts);
    }
}
