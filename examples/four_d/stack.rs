//! Tesseracts stacked in four dimensions, and a heap of other shapes. Slide the slice through them.

use bevy::prelude::*;
use bevy_cairn::four_d::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use cairn_examples_4d::*;
use fastrand::Rng;

const COLORS: [u32; 5] = [0xe8674a, 0xf0b040, 0x5cb87a, 0x48a0d8, 0x9a74d8];

const HINT: &str = "The pyramid has 4 × 4 × 4 tesseracts\non the ground, which is a 3D space.
Each one in the column is turned\na little further in xw and zw.";

fn main() {
    let view = Orbit {
        focus: Vec3::new(-1.0, 4.2, 0.0),
        distance: 25.0,
        yaw: 0.3,
        pitch: 0.25,
    };
    App::new()
        .add_plugins(Example4dPlugin {
            title: "4D stack",
            view,
            substeps: 4,
            shot_mass: 6.0,
        })
        .add_systems(BuildScene, (column, pyramid, heap).chain_ignore_deferred())
        .add_systems(EguiPrimaryContextPass, hint)
        .run();
}

fn block(level: usize) -> impl Bundle {
    solid(
        Shape4d::tesseract(Vec4::ONE),
        1.0,
        COLORS[level % COLORS.len()],
    )
}

fn column(mut commands: Commands) {
    for level in 0..10 {
        let twist = turn(Bivector::XW + Bivector::ZW, 7.0 * level as f32);
        commands.spawn((
            block(level),
            Pose4d::from_xyzw(0.0, level as f32 + 0.5, -1.0, 0.0).with_rotation(twist),
        ));
    }
}

fn pyramid(mut commands: Commands) {
    for level in 0..4_usize {
        let side = 4 - level;
        for index in 0..side.pow(3) {
            let [x, z, w] = [1, side, side * side]
                .map(|step| 1.08 * ((index / step % side) as f32 - (side - 1) as f32 / 2.0));
            commands.spawn((
                block(level),
                Pose4d::from_xyzw(x - 4.5, level as f32 + 0.5, z + 1.0, w + 0.25),
            ));
        }
    }
}

/// The regular polytope with 24 octahedra for cells. It has no 3D kin.
fn twenty_four_cell() -> Result<Shape4d, Error4d> {
    let ends = Vec4::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    let sums = ends.clone().flat_map(|a| {
        ends.clone()
            .filter(move |b| a.dot(*b) == 0.0)
            .map(move |b| (a + b) * 0.55)
    });
    Shape4d::polytope(&Vec::from_iter(sums))
}

/// Drops shapes into a pen whose walls close it in w alone, so that they stay near the slice.
fn heap(mut commands: Commands) -> Result {
    let center = Vec4::new(5.0, 0.0, 1.0, 0.0);
    for side in [-1.0, 1.0] {
        let wall = Collider4d::new(Shape4d::tesseract(Vec4::new(8.0, 12.0, 12.0, 1.0)));
        commands.spawn((
            RigidBody4d::Static,
            wall,
            Pose4d::new(center + Vec4::W * 1.7 * side, Rotor::IDENTITY),
        ));
    }
    let (shapes, mut rng) = (
        [Shape4d::tesseract(Vec4::splat(1.1)), twenty_four_cell()?],
        Rng::with_seed(4),
    );
    for index in 0..28 {
        let mut random = || 2.0 * rng.f32() - 1.0;
        let position =
            center + Vec4::new(random(), 1.5 + 1.5 * index as f32, random(), 0.2 * random());
        let rotation =
            Rotor::from_plane_angles(Bivector::from_array([(); 6].map(|()| 3.0 * random())));
        commands.spawn((
            solid(shapes[index % 2].clone(), 1.0, COLORS[index % COLORS.len()]),
            Pose4d::new(position, rotation),
        ));
    }
    Ok(())
}

fn hint(mut contexts: EguiContexts) -> Result {
    scene_window("4D stack").show(contexts.ctx_mut()?, |ui| hint_and_keys(ui, HINT));
    Ok(())
}
