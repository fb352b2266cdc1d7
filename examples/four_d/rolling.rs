//! Round shapes on the 3D ground. Each rolls in as many directions as its contact leaves free.

use std::f32::consts::FRAC_1_SQRT_2;

use bevy::prelude::*;
use bevy_cairn::{four_d::*, prelude::*};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use cairn_examples_4d::*;

/// In m/s, and in rad/s about a cone's line of contact.
const SPEED: f32 = 1.4;
const ROLL: f32 = 1.2;

/// The scene starts again after this many seconds.
const RUN: f32 = 6.0;

const HINT: &str =
    "The front row is launched with no spin.\nA shape that cannot roll that way stops.
The cones circle their tips.";

/// Where the front row is launched.
#[derive(Resource)]
struct Launch(Vec4);

fn main() {
    let view = Orbit {
        focus: Vec3::new(-1.5, 0.3, 0.0),
        distance: 23.0,
        yaw: 0.0,
        pitch: 0.6,
    };
    let mut app = App::new();
    app.add_plugins(Example4dPlugin {
        title: "4D rolling",
        view,
        substeps: 8,
        shot_mass: 1.0,
    })
    .insert_resource(Launch(Vec4::Z))
    .add_systems(BuildScene, (rollers, cones).chain_ignore_deferred())
    .add_systems(Update, repeat)
    .add_systems(EguiPrimaryContextPass, controls);
    app.world_mut().resource_mut::<Slice4d>().eye_distance = 30.0;
    app.run();
}

fn rollers(launch: Res<Launch>, mut commands: Commands) {
    let (along_z, other_side) = (turn(Bivector::XZ, 90.0), turn(Bivector::YZ, 90.0));
    let row = [
        (
            "hypersphere\nrolls in x, z, w",
            Shape4d::hypersphere(0.9),
            Rotor::IDENTITY,
            0xe8674a,
        ),
        (
            "spherinder\nrolls in z, w",
            Shape4d::spherinder(0.9, 1.6),
            turn(Bivector::XW, 90.0),
            0xf0b040,
        ),
        (
            "cubinder\nrolls in z",
            Shape4d::cubinder(0.9, 1.4, 1.4),
            along_z,
            0x5cb87a,
        ),
        (
            "duocylinder\nrolls in z",
            Shape4d::duocylinder(0.9, 0.9),
            along_z,
            0x48a0d8,
        ),
        (
            "its other side\nrolls in w",
            Shape4d::duocylinder(0.9, 0.9),
            other_side,
            0x9a74d8,
        ),
    ];
    for (index, (name, shape, rotation, color)) in row.into_iter().enumerate() {
        commands.spawn((
            solid(shape, 1.0, color),
            Pose4d::from_xyzw(2.7 * index as f32 - 5.4, 0.9, -1.5, 0.0).with_rotation(rotation),
            LinearVelocity4d(launch.0 * SPEED),
            Friction::new(0.1),
            // They pass through each other, so that one that stops is not run into.
            CollisionLayers::new(2, 1),
            Label4d(name.into(), 45.0),
        ));
    }
}

fn cones(mut commands: Commands) {
    let lying = turn(Bivector::XY, 135.0);
    let on_side = Pose4d::new(lying * Vec4::Y * -1.2, lying);
    // A duocone lies on the segment between its two circles.
    let tilted = Pose4d::from_xyzw(0.0, 1.3 * FRAC_1_SQRT_2, 0.0, 0.0)
        .with_rotation(turn(Bivector::XY, -45.0) * turn(Bivector::YZ, 90.0));
    let row = [
        (
            "cone prism",
            Shape4d::cone_prism(1.2, 1.2, 2.0),
            on_side,
            0xe86a9a,
        ),
        ("dicone", Shape4d::dicone(1.2, 1.2, 2.0), on_side, 0x40b8b0),
        (
            "sphere cone",
            Shape4d::sphere_cone(1.2, 1.2),
            on_side,
            0xa8c040,
        ),
        ("duocone", Shape4d::duocone(1.3, 1.3), tilted, 0xe89040),
    ];
    for (index, (name, shape, pose, color)) in row.into_iter().enumerate() {
        let place = Pose4d::from_xyzw(4.4 * index as f32 - 6.6, 0.0, -6.0, 0.0);
        let motion = turning_about(&shape, place * pose, place.position, Bivector::YZ * ROLL);
        commands.spawn((
            solid(shape, 1.0, color),
            place * pose,
            motion,
            Friction::new(1.0),
            Label4d(name.into(), 40.0),
        ));
    }
}

fn repeat(
    launch: Res<Launch>,
    time: Res<Time<Physics>>,
    mut start: Local<f32>,
    mut commands: Commands,
) {
    if launch.is_changed() || time.elapsed_secs() > *start + RUN {
        *start = time.elapsed_secs();
        commands.trigger(Reset);
    }
}

fn controls(mut contexts: EguiContexts, mut launch: ResMut<Launch>) -> Result {
    scene_window("4D rolling").show(contexts.ctx_mut()?, |ui| {
        ui.horizontal(|ui| {
            ui.label("launch along");
            for (name, way) in [("x", Vec4::X), ("z", Vec4::Z), ("w", Vec4::W)] {
                if ui.selectable_label(launch.0 == way, name).clicked() {
                    launch.0 = way;
                }
            }
        });
        hint_and_keys(ui, HINT);
    });
    Ok(())
}
