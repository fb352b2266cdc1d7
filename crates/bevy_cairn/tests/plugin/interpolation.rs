//! What is drawn between ticks.

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};
use bevy_cairn::prelude::*;

use crate::game::*;

/// A cube at 1 m/s and 1 rad/s, with 12 frames to a tick, after its first tick.
fn slow_ticks() -> (Game, Entity) {
    let mut game = Game::weightless();
    game.insert_resource(Time::<Fixed>::from_hz(5.0));
    let velocities = (LinearVelocity(Vec3::X), AngularVelocity(Vec3::Y));
    let cube = game.spawn((cube(0.0, 0.0, 0.0), velocities));
    game.frames(15);
    (game, cube)
}

#[test]
fn every_frame_advances_alike_even_if_the_transform_is_rewritten() {
    let (mut game, cube) = slow_ticks();
    for _ in 0..60 {
        let before = game.get::<Transform>(cube);
        *game.edit(cube) = before;
        game.frames(1);
        let after = game.get::<GlobalTransform>(cube).compute_transform();
        let turn = (after.rotation * before.rotation.inverse()).to_scaled_axis();
        assert_at(
            (after.translation - before.translation) * 60.0,
            Vec3::X,
            0.01,
        );
        assert_at(turn * 60.0, Vec3::Y, 0.01);
    }
}

#[test]
fn a_teleport_is_never_drawn_on_its_way_and_keeps_the_velocity() {
    for schedule in [Update.intern(), FixedUpdate.intern(), PreUpdate.intern()] {
        let (mut game, cube) = slow_ticks();
        let teleport = |mut cube: Single<&mut Transform>| cube.translation.x += 100.0;
        game.add_systems(schedule, teleport.run_if(run_once));
        for _ in 0..40 {
            game.frames(1);
            let x = game.drawn_at(cube).x;
            assert!(!(1.0..100.0).contains(&x), "drawn at {x} with {schedule:?}");
        }
        assert!(game.drawn_at(cube).x > 100.4);
        assert_eq!(game.velocity(cube), Vec3::X);
    }
}

#[test]
fn editing_part_of_a_transform_does_not_hold_back_the_rest() {
    let (mut game, cube) = slow_ticks();
    for frame in 0..48 {
        let mut transform = game.edit::<Transform>(cube);
        transform.rotation = Quat::from_rotation_x(frame as f32);
        transform.translation.z = frame as f32;
        game.frames(1);
    }
    assert_near(game.position(cube).x, 1.0, 1e-4);
    assert_near(game.drawn_at(cube).z, 47.0, 1e-4);
}

#[test]
fn fixed_systems_see_the_true_pose() {
    #[derive(Resource, Default)]
    struct Seen(Vec<f32>);

    let (mut game, _) = slow_ticks();
    let look = |cube: Single<&Transform>, mut seen: ResMut<Seen>| seen.0.push(cube.translation.x);
    game.init_resource::<Seen>().add_systems(FixedUpdate, look);
    game.frames(36);
    let seen = Vec3::from_slice(&game.world().resource::<Seen>().0);
    assert_at(seen, [0.2, 0.4, 0.6], 1e-5);
}

#[test]
fn with_interpolation_off_the_true_pose_is_drawn() {
    let (mut game, cube) = slow_ticks();
    game.settings().interpolation = false;
    game.frames(15);
    assert_eq!(game.drawn_at(cube), game.position(cube));
}
