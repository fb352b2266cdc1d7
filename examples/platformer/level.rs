//! Turns the map into colliders and bodies.

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;
use cairn_examples::two_d::*;

use crate::map::{TILE, WIDTH, cells, center};

/// The collision layer of planks.
pub const PLANKS: u32 = 0b10;
/// In pixels/s.
pub const BELT_SPEED: f32 = 45.0;

/// How many coins have been taken.
#[derive(Resource)]
pub struct Purse(pub usize);

/// Rises to the right at 1, and to the left at -1.
#[derive(Component)]
pub struct Slope(pub f32);

/// Of this height, in pixels.
#[derive(Component)]
pub struct Step(pub f32);

#[derive(Component, Clone, Copy, PartialEq)]
pub enum Prop {
    Plank,
    Belt,
    Platform,
    Crate,
    Coin,
}

/// Goes to and fro.
#[derive(Component)]
pub struct Shuttle {
    ends: [Vec2; 2],
    /// In rad. It turns back at each multiple of π.
    phase: f32,
}

pub fn spawn(mut commands: Commands) -> Result {
    commands.insert_resource(Purse(0));
    spawn_ground(&mut commands)?;
    spawn_platforms(&mut commands);
    for cell in cells("c") {
        let body = (
            RigidBody::Dynamic,
            Collider::rectangle(14.0, 14.0),
            Mass(15.0),
        );
        commands.spawn((Prop::Crate, body, at(center(cell), layer::BODIES)));
    }
    for cell in cells("o") {
        let coin = (Prop::Coin, Sensor, Collider::circle(5.0));
        (commands.spawn((coin, at(center(cell), layer::BODIES)))).observe(take_coin);
    }
    Ok(())
}

/// A collider with no `RigidBody` is static.
fn spawn_ground(commands: &mut Commands) -> Result {
    let tiles = Tiles::new(Vec2::splat(TILE), cells("#"));
    commands.spawn((tiles, at(Vec2::ZERO, layer::GROUND)));
    for (x, inwards) in [(0.0, Vec2::X), (WIDTH, Vec2::NEG_X)] {
        commands.spawn((Collider::half_space(inwards)?, at(Vec2::X * x, 0.0)));
    }
    for (sign, rise) in [("/", 1.0), ("\\", -1.0)] {
        let [a, b, c] =
            [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(rise, 1.0)].map(|own| own * 0.5 * TILE);
        let wedge = Collider::triangle(a, b, c)?;
        for cell in cells(sign) {
            commands.spawn((Slope(rise), wedge.clone(), at(center(cell), layer::GROUND)));
        }
    }
    for (sign, height) in [("1", 4.0), ("2", 8.0), ("3", 12.0)] {
        for cell in cells(sign) {
            let place = at(
                center(cell) - Vec2::Y * 0.5 * (TILE - height),
                layer::GROUND,
            );
            commands.spawn((Step(height), Collider::rectangle(TILE, height), place));
        }
    }
    for cell in cells(">") {
        commands.spawn((
            Prop::Belt,
            Collider::rectangle(TILE, TILE),
            SurfaceVelocity(Vec2::X * BELT_SPEED),
            at(center(cell), layer::GROUND),
        ));
    }
    Ok(())
}

/// Each is level with the top of its cell, and can be jumped through from below.
fn spawn_platforms(commands: &mut Commands) {
    let top = |cell| center(cell) + Vec2::Y * (0.5 * TILE - 3.0);
    let board = |width| {
        (
            Collider::rectangle(width, 6.0),
            ContactHook::one_way(Dir2::Y),
        )
    };
    for cell in cells("=") {
        let layers = CollisionLayers::new(PLANKS, u32::MAX);
        commands.spawn((
            Prop::Plank,
            board(TILE),
            layers,
            at(top(cell), layer::BODIES),
        ));
    }
    for (sign, travel) in [("H", Vec2::X), ("L", Vec2::Y)] {
        for start in cells(sign).map(top) {
            let ends = [start, start + 5.0 * TILE * travel];
            commands.spawn((
                Prop::Platform,
                RigidBody::Kinematic,
                board(3.0 * TILE),
                Shuttle { ends, phase: 0.0 },
                at(start, layer::BODIES),
            ));
        }
    }
}

/// A kinematic body that is moved by its transform carries what stands on it.
pub fn move_platforms(
    mut platforms: Query<(&mut Shuttle, &mut Transform)>,
    time: Res<Time<Physics>>,
) {
    for (mut shuttle, mut place) in &mut platforms {
        shuttle.phase += time.delta_secs();
        let [from, to] = shuttle.ends;
        place.translation = (from.lerp(to, 0.5 - 0.5 * shuttle.phase.cos())).extend(layer::BODIES);
    }
}

fn take_coin(
    enter: On<SensorEnter>,
    heroes: Query<(), With<CharacterController>>,
    coins: Query<&Transform>,
    mut purse: ResMut<Purse>,
    mut commands: Commands,
) {
    if let (true, Ok(coin)) = (heroes.contains(enter.other), coins.get(enter.sensor)) {
        purse.0 += 1;
        commands.entity(enter.sensor).despawn();
        commands.trigger(Sparks {
            point: coin.translation.xy(),
            reach: 16.0,
            color: 0xffe27a,
        });
    }
}
