//! What the game steers: platforms, characters and vehicles.

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_cairn::prelude::*;

use crate::game::*;

#[derive(Component)]
struct Platform;

fn platform() -> impl Bundle {
    (
        RigidBody::Kinematic,
        Collider::cuboid(6.0, 1.0, 6.0),
        at(0.0, -0.5, 0.0),
    )
}

#[test]
fn a_platform_moved_by_its_transform_carries_its_rider() {
    fn slide(time: Res<Time>, mut platform: Single<&mut Transform, With<Platform>>) {
        platform.translation.x += time.delta_secs();
    }
    for (in_tick, by_parent, frame_millis) in [
        (true, false, 7),
        (false, false, 7),
        (false, false, 40),
        (false, true, 17),
        (true, true, 40),
    ] {
        let mut game = Game::new();
        game.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
            frame_millis,
        )));
        let own = game.spawn(platform());
        let moved = if by_parent {
            game.world_mut()
                .spawn(Transform::IDENTITY)
                .add_child(own)
                .id()
        } else {
            own
        };
        let rider = game.spawn(cube(0.0, 0.5, 0.0));
        game.frames(2000 / frame_millis as usize);
        assert!(game.is_asleep(rider));
        game.entity(moved).insert(Platform);
        match in_tick {
            true => game.add_systems(FixedUpdate, slide),
            false => game.add_systems(Update, slide),
        };
        game.frames(1000 / frame_millis as usize);
        let lag = game.position(own).x - game.position(rider).x;
        game.frames(4000 / frame_millis as usize);
        assert_near(game.position(own).x, 5.0, 0.1);
        assert_near(game.position(own).x - game.position(rider).x, lag, 0.02);
        assert_near(lag, 0.5 / (0.6 * GRAVITY), 0.03);
    }
}

#[test]
fn a_character_stands_steady_on_a_lift() {
    for by_transform in [false, true] {
        let mut game = Game::new();
        let lift = game.spawn(platform());
        let rider = game.spawn((CharacterController::default(), at(0.0, 0.9, 0.0)));
        game.frames(30);
        let gap = |game: &Game| game.position(rider).y - game.position(lift).y;
        let at_rest = gap(&game);
        game.settings().interpolation = false;
        for step in 0..1200 {
            let speed = if step / 90 % 2 == 0 { 2.0 } else { -2.0 };
            match by_transform {
                true => game.edit::<Transform>(lift).translation.y += speed / 60.0,
                false => game.edit::<LinearVelocity>(lift).y = speed,
            }
            game.frames(1);
            assert_eq!(
                game.get::<CharacterState>(rider)
                    .ground
                    .map(|hit| hit.entity),
                Some(lift),
                "step {step}"
            );
            assert_near(gap(&game), at_rest, 0.005);
        }
    }
}

#[test]
fn a_character_walks_jumps_once_and_stops_at_a_wall() {
    let mut game = Game::with_floor();
    let wall = game.spawn((Collider::cuboid(1.0, 6.0, 6.0), at(8.5, 3.0, 0.0)));
    let player = game.spawn((CharacterController::default(), at(0.0, 0.9, 0.0)));
    game.frames(5);
    *game.edit(player) = CharacterInput::default()
        .with_velocity(Vec3::X * 4.0)
        .with_jump(4.0);
    let heights = (0..240).map(|_| {
        game.frames(1);
        game.position(player).y
    });
    assert_near(
        heights.fold(0.0, f32::max) - 0.9,
        16.0 / (2.0 * GRAVITY),
        0.03,
    );
    assert_at(game.position(player), [7.7, 0.9, 0.0], 0.02);
    assert_eq!(
        game.get::<CharacterState>(player).wall.unwrap().entity,
        wall
    );
}

#[test]
fn a_car_drives_turns_and_stops_with_its_wheels_on_the_ground() {
    let mut game = Game::with_floor();
    let car = game.spawn((
        Vehicle::default(),
        Collider::cuboid(1.8, 0.5, 4.0),
        Mass(1200.0),
        at(0.0, 0.8, 0.0),
    ));
    let wheels = [(-0.9, -1.3), (0.9, -1.3), (-0.9, 1.3), (0.9, 1.3)].map(|(x, z)| {
        let wheel = Wheel::new(Vec3::new(x, -0.45, z), 0.35).with_drive_torque(300.0);
        game.spawn((
            wheel.with_max_steering(if z < 0.0 { 0.5 } else { 0.0 }),
            ChildOf(car),
        ))
    });
    game.frames(120);
    let load: f32 = wheels
        .iter()
        .map(|&wheel| game.get::<WheelState>(wheel).load)
        .sum();
    assert_near(load, 1200.0 * GRAVITY, 120.0);

    *game.edit(car) = VehicleInput::default()
        .with_throttle(1.0)
        .with_steering(0.2);
    game.frames(180);
    assert!(
        game.position(car).z < -8.0 && game.position(car).x > 1.0,
        "{}",
        game.position(car)
    );
    *game.edit(car) = VehicleInput::default().with_brake(1.0);
    game.frames(240);
    assert_at(game.velocity(car), Vec3::ZERO, 0.01);
    for wheel in wheels {
        assert_near(game.drawn_at(wheel).y, 0.35, 0.01);
    }
}
