//! Physics in a schedule of the game's own, at a rate of its own.

use std::time::Duration;

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};
use bevy_cairn::prelude::*;

use crate::game::*;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Tick;

/// The speed of a load on a platform that is moved at `speed` by its transform.
fn carried_speed(rate: f32, speed: f32, takes_snapshots: bool) -> f32 {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, PhysicsPlugin::in_schedule(Tick)));
    let world = app.world_mut();
    let platform = world
        .spawn((
            RigidBody::Kinematic,
            Collider::cuboid(2000.0, 1.0, 4.0),
            at(0.0, -0.5, 0.0),
        ))
        .id();
    let load = world.spawn(cube(0.0, 0.5, 0.0)).id();
    for _ in 0..(5.0 * rate) as usize {
        world
            .resource_mut::<Time>()
            .advance_by(Duration::from_secs_f32(1.0 / rate));
        world.run_schedule(Tick);
        world.get_mut::<Transform>(platform).unwrap().translation.x += speed / rate;
        if takes_snapshots {
            PhysicsSnapshot::take(world);
        }
    }
    world.get::<LinearVelocity>(load).unwrap().x
}

#[test]
fn a_platform_carries_its_load_at_any_rate_and_a_jump_is_still_a_teleport() {
    for (rate, takes_snapshots) in [(20.0, false), (20.0, true), (240.0, false)] {
        assert_near(carried_speed(rate, 20.0, takes_snapshots), 20.0, 0.05);
        assert_near(carried_speed(rate, 60.0, takes_snapshots), 0.0, 0.05);
    }
}
