//! The character, and the keys that steer it.

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;
use cairn_examples::two_d::*;

use crate::{
    level::PLANKS,
    map::{TILE, cells, center},
};

/// In pixels. A crouch fits under one tile.
pub const HEIGHT: f32 = 24.0;
const RADIUS: f32 = 5.0;
/// In pixels/s.
pub const RUNNING_SPEED: f32 = 110.0;
const CRAWLING_SPEED: f32 = 55.0;
pub const JUMP_SPEED: f32 = 285.0;

const JUMP_KEYS: [KeyCode; 3] = [KeyCode::Space, KeyCode::KeyW, KeyCode::ArrowUp];

fn start() -> Transform {
    let cell = cells("@").next().expect("the map should have a start");
    at(
        center(cell) + Vec2::Y * 0.5 * (HEIGHT - TILE),
        layer::PLAYER,
    )
}

pub fn spawn(mut commands: Commands) {
    commands.spawn((
        CharacterController::default()
            .with_acceleration(900.0)
            .with_air_acceleration(600.0),
        Collider::capsule(RADIUS, HEIGHT - 2.0 * RADIUS),
        CollisionLayers::default(),
        Followed(vec2(24.0, -8.0)),
        start(),
    ));
}

pub fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    hero: Single<(&mut CharacterInput, &CharacterState, &mut LinearVelocity)>,
) {
    use KeyCode::*;

    let (mut input, state, mut velocity) = hero.into_inner();
    let speed = if state.is_crouching {
        CRAWLING_SPEED
    } else {
        RUNNING_SPEED
    };
    input.velocity.x = speed * key_axis(&keys, [KeyA, ArrowLeft], [KeyD, ArrowRight]);
    input.crouch = keys.any_pressed([KeyS, ArrowDown]);
    if keys.any_just_pressed(JUMP_KEYS) {
        input.jump = Some(JUMP_SPEED);
    }
    // A short press makes a low jump.
    if keys.any_just_released(JUMP_KEYS) && !state.is_grounded() && velocity.y > 0.0 {
        velocity.y *= 0.5;
    }
}

/// While it crouches, it does not collide with planks.
pub fn drop_through(hero: Single<(&CharacterInput, &mut CollisionLayers)>) {
    let (input, mut layers) = hero.into_inner();
    let filters = if input.crouch { !PLANKS } else { u32::MAX };
    layers.set_if_neq(CollisionLayers::new(1, filters));
}

/// After a fall off the map, it starts again.
pub fn rescue(hero: Single<(&mut Transform, &mut LinearVelocity), With<CharacterController>>) {
    let (mut place, mut velocity) = hero.into_inner();
    if place.translation.y < -6.0 * TILE {
        (*place, *velocity) = (start(), LinearVelocity::ZERO);
    }
}
