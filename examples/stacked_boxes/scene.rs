//! The physics of the scene.

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use cairn_examples::BuildScene;

use crate::{
    hammer::{self, Hammer},
    junk, layout,
};

/// The number of cubes along the pyramid's base. The rest of the scene grows with it.
#[derive(Resource)]
pub struct Size(pub u32);

impl Size {
    pub const LARGEST: u32 = 24;
}

impl Default for Size {
    /// About 1,000 boxes.
    fn default() -> Self {
        Self(11)
    }
}

/// What a box belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Structure {
    Ground,
    Pyramid,
    Wall,
    RoundTower,
    ThinTowers,
    TallTower,
    Pedestal,
    HeavyBlock,
    Column,
    Gantry,
    Hammer,
}

#[derive(Component)]
pub struct Part {
    pub structure: Structure,
    pub size: Vec3,
    /// How far up its structure it is, from 0 to 1.
    pub height: f32,
}

/// The cubes under the hammer.
const COLUMN_HEIGHT: u32 = 6;
/// The cubes under the heavy block, which weigh 1 kg each.
const PEDESTAL_HEIGHT: u32 = 3;
const HEAVY_BLOCK: Vec3 = Vec3::splat(2.4);
/// In kg.
const HEAVY_MASS: f32 = 1000.0;

pub fn plugin(app: &mut App) {
    // Asleep, the stacks would hide what the solver does.
    let settings = PhysicsSettings::default().with_sleeping(false);
    app.insert_resource(settings)
        .init_resource::<Size>()
        .add_plugins(junk::plugin)
        .add_systems(
            BuildScene,
            (spawn_structures, spawn_heavy_block, spawn_pile_driver).chain(),
        )
        .add_systems(FixedUpdate, hammer::drive);
}

fn part(structure: Structure, size: Vec3, height: f32) -> impl Bundle {
    let collider = Collider::from(Cuboid::from_size(size));
    (
        Part {
            structure,
            size,
            height,
        },
        collider,
    )
}

/// Where a structure stands. They move apart as they grow.
fn site(structure: Structure, size: &Size) -> Vec3 {
    let place = match structure {
        Structure::Wall => vec3(-0.4, 0.0, -1.1),
        Structure::RoundTower => vec3(1.15, 0.0, -0.25),
        Structure::ThinTowers => vec3(-0.95, 0.0, 0.3),
        Structure::Column => vec3(0.74, 0.0, 0.7),
        Structure::TallTower => vec3(-0.64, 0.0, -0.3),
        Structure::Pedestal => vec3(-0.48, 0.0, 1.0),
        _ => Vec3::ZERO,
    };
    place * (size.0 + 1).max(7) as f32
}

fn spawn_structures(size: Res<Size>, mut commands: Commands) {
    let ground = part(Structure::Ground, vec3(4000.0, 10.0, 4000.0), 0.0);
    commands.spawn((
        RigidBody::Static,
        ground,
        Transform::from_xyz(0.0, -5.0, 0.0),
    ));

    for (structure, blocks) in [
        (Structure::Pyramid, layout::pyramid(size.0)),
        (Structure::Wall, layout::wall(size.0)),
        (Structure::RoundTower, layout::round_tower(size.0)),
        (Structure::ThinTowers, layout::thin_towers(size.0)),
        (Structure::TallTower, layout::tall_tower()),
        (Structure::Pedestal, layout::column(0.0, PEDESTAL_HEIGHT)),
        (Structure::Column, layout::column(0.0, COLUMN_HEIGHT)),
    ] {
        let site = Transform::from_translation(site(structure, &size));
        for block in blocks {
            let part = part(structure, block.size, block.height);
            commands.spawn((RigidBody::Dynamic, part, site * block.place));
        }
    }
}

fn spawn_heavy_block(size: Res<Size>, mut commands: Commands) {
    let height = PEDESTAL_HEIGHT as f32 + HEAVY_BLOCK.y / 2.0;
    commands.spawn((
        RigidBody::Dynamic,
        part(Structure::HeavyBlock, HEAVY_BLOCK, 0.0),
        ColliderDensity(HEAVY_MASS / HEAVY_BLOCK.element_product()),
        Transform::from_translation(site(Structure::Pedestal, &size).with_y(height)),
    ));
}

fn spawn_pile_driver(size: Res<Size>, mut commands: Commands) {
    let site = site(Structure::Column, &size);
    let top = COLUMN_HEIGHT as f32 + hammer::DROP + hammer::SIZE.y / 2.0;
    commands.spawn((
        RigidBody::Kinematic,
        part(Structure::Hammer, hammer::SIZE, 0.0),
        ColliderDensity(hammer::MASS / hammer::SIZE.element_product()),
        Hammer::at(site + Vec3::Y * top),
        Transform::from_translation(site + Vec3::Y * top),
    ));

    let height = top + hammer::SIZE.y;
    let post = vec3(0.25, height, 0.25);
    for (size, centre) in [
        (post, vec3(-1.2, height / 2.0, 0.0)),
        (post, vec3(1.2, height / 2.0, 0.0)),
        (vec3(3.2, 0.5, 0.5), vec3(0.0, height, 0.0)),
    ] {
        let place = Transform::from_translation(site + centre);
        commands.spawn((RigidBody::Static, part(Structure::Gantry, size, 0.0), place));
    }
}
