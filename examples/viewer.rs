//! Opens a scene file: `cargo run --example viewer -- FILE`. Drop another on the window to see it.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use cairn_examples::*;
use cairn_scene::{BodyKind, JointKind, Scene, Shape};

/// The scene on show, with a collider for each of its shapes.
#[derive(Resource)]
struct Opened {
    name: String,
    scene: Scene,
    colliders: Vec<Collider>,
}

fn main() -> AppExit {
    let path = std::env::args_os().nth(1).map_or_else(
        || format!("{ASSETS}/scenes/rocks_in_a_bowl.json").into(),
        PathBuf::from,
    );
    let opened = match open(&path) {
        Ok(opened) => opened,
        Err(cause) => {
            eprintln!("{cause}");
            return AppExit::error();
        }
    };
    App::new()
        .add_plugins(ExamplePlugin {
            title: "viewer",
            view: view_of(&opened.scene),
            sun: vec3(-0.55, 0.85, 0.7),
            shot: default(),
        })
        .insert_resource(opened)
        .add_systems(BuildScene, spawn_scene)
        .add_systems(EguiPrimaryContextPass, choose_file)
        .run()
}

fn open(path: &Path) -> Result<Opened, String> {
    let scene = Scene::read(path).map_err(|cause| cause.to_string())?;
    if scene.planar {
        return Err(format!(
            "{}: the viewer shows only scenes of 3 dimensions; run this one with cairn-run",
            path.display()
        ));
    }
    let collider = |(index, shape): (usize, &Shape)| {
        let made = match *shape {
            Shape::Sphere { radius } => Ok(Collider::sphere(radius)),
            Shape::Cuboid { size } => Ok(Cuboid::from_size(size).into()),
            Shape::Capsule { radius, length } => Ok(Collider::capsule(radius, length)),
            Shape::Hull { ref points } => Collider::convex_hull(points),
            Shape::Mesh {
                ref vertices,
                ref triangles,
            } => Collider::trimesh(vertices, triangles),
            _ => {
                return Err(format!(
                    "{}: shapes[{index}] cannot be shown",
                    path.display()
                ));
            }
        };
        made.map_err(|cause| format!("{}: shapes[{index}]: {cause}", path.display()))
    };
    let colliders = scene
        .shapes
        .iter()
        .enumerate()
        .map(collider)
        .collect::<Result<_, _>>()?;
    Ok(Opened {
        name: name_of(path),
        scene,
        colliders,
    })
}

fn name_of(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

/// Takes in all that moves, and the ground below it.
fn view_of(scene: &Scene) -> Orbit {
    let moving = scene
        .bodies
        .iter()
        .filter(|body| body.kind != BodyKind::Static)
        .map(|body| body.position);
    let (min, max) = moving.fold((Vec3::ZERO, Vec3::ZERO), |(min, max), at| {
        (min.min(at), max.max(at))
    });
    Orbit::new(
        min.midpoint(max).with_y(0.65 * min.y + 0.35 * max.y),
        (2.2 * min.distance(max)).clamp(3.0, 300.0),
        0.5,
        0.45,
    )
}

fn spawn_scene(opened: Res<Opened>, mut settings: ResMut<PhysicsSettings>, mut commands: Commands) {
    let scene = &opened.scene;
    commands.insert_resource(Gravity(scene.gravity));
    commands.insert_resource(Time::<Fixed>::from_seconds(scene.dt.into()));
    settings.sleeping = scene.sleep;
    let bodies = Vec::from_iter(scene.bodies.iter().enumerate().map(|(index, body)| {
        let (kind, color) = match body.kind {
            BodyKind::Static => (RigidBody::Static, 0xd8d2c4),
            BodyKind::Kinematic => (RigidBody::Kinematic, 0x565d6b),
            _ => (RigidBody::Dynamic, PALETTE[index % PALETTE.len()]),
        };
        let place =
            Transform::from_translation(body.position).with_rotation(body.rotation.normalize());
        let motion = (
            kind,
            place,
            LinearVelocity(body.velocity),
            AngularVelocity(body.angular_velocity),
        );
        // Only a body that is not dynamic can have no density, and its mass plays no part.
        let density = ColliderDensity(if body.density > 0.0 {
            body.density
        } else {
            1.0
        });
        let material = (
            density,
            Friction::new(body.friction),
            Restitution::new(body.restitution),
            CollisionLayers::new(body.layers, body.mask),
        );
        commands
            .spawn((
                motion,
                material,
                opened.colliders[body.shape].clone(),
                Paint(color),
            ))
            .id()
    }));
    for joint in &scene.joints {
        let ([a, b], anchor, basis) = (
            joint.bodies.map(|index| bodies[index]),
            joint.anchor,
            joint.basis(Vec3::Z),
        );
        match joint.kind {
            JointKind::Fixed => {
                commands.spawn(FixedJoint::new(a, b).with_anchor(anchor).with_basis(basis))
            }
            JointKind::Hinge { limits, .. } => {
                let mut hinge = RevoluteJoint::new(a, b)
                    .with_anchor(anchor)
                    .with_basis(basis);
                hinge.angle_limits = limits.map(Into::into);
                commands.spawn(hinge)
            }
            _ => commands.spawn(SphericalJoint::new(a, b).with_anchor(anchor)),
        };
    }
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
    opened: Res<Opened>,
    mut drops: MessageReader<FileDragAndDrop>,
    (mut paths, mut fault): (Local<Option<Vec<PathBuf>>>, Local<String>),
    mut commands: Commands,
) -> Result {
    let mut chosen = drops.read().find_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    scene_window(&opened.name)
        .id("viewer".into())
        .show(contexts.ctx_mut()?, |ui| {
            for path in paths.get_or_insert_with(samples).iter() {
                if ui
                    .selectable_label(name_of(path) == opened.name, name_of(path))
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
    match chosen.as_deref().map(open) {
        Some(Ok(new)) => {
            fault.clear();
            commands.insert_resource(view_of(&new.scene));
            commands.insert_resource(new);
            commands.trigger(Reset);
        }
        Some(Err(cause)) => *fault = cause,
        None => {}
    }
    Ok(())
}

#[test]
fn every_sample_opens_whole() {
    for path in samples() {
        let opened = open(&path).unwrap();
        let counts = (opened.scene.bodies.len(), opened.scene.joints.len());
        let mut shown = Headless::new(move |app: &mut App| {
            _ = app
                .insert_resource(open(&path).unwrap())
                .add_systems(BuildScene, spawn_scene)
        });
        shown.run_for(1.0);
        let stats = shown.world().resource::<Simulation>().stats();
        assert_eq!((stats.bodies, stats.joints), counts);
    }
}
