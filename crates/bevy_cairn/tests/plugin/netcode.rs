//! Rollback under bevy_ggrs's sync test, which replays the last frames at every tick and compares.

use std::time::Duration;

use bevy::{platform::collections::HashMap, prelude::*, time::TimeUpdateStrategy};
use bevy_cairn::prelude::*;
use bevy_ggrs::{
    GgrsSnapshots, LoadWorld, LoadWorldSystems, LocalInputs, RollbackEntityMap, RollbackFrameCount,
    SaveWorld, SaveWorldSystems, prelude::*,
};

use crate::game::{at, cube, floor};

type Config = GgrsConfig<u8>;
type Snapshots = GgrsSnapshots<PhysicsSnapshot>;

fn save(world: &mut World) {
    let (frame, snapshot) = (
        world.resource::<RollbackFrameCount>().0,
        PhysicsSnapshot::take(world),
    );
    world.resource_mut::<Snapshots>().push(frame, snapshot);
}

fn load(world: &mut World) {
    let frame = world.resource::<RollbackFrameCount>().0;
    let respawned = Vec::from_iter(world.resource::<RollbackEntityMap>().iter());
    world.resource_scope(|world, mut snapshots: Mut<Snapshots>| {
        snapshots
            .rollback(frame)
            .get()
            .restore_with(world, respawned);
    });
}

/// A thrown ball, and the frame in which it goes.
#[derive(Component, Clone, Copy)]
struct Expiry(i32);

#[derive(Resource, Default)]
struct Tally {
    ticks: usize,
    throws: usize,
    mismatches: usize,
}

fn play(
    (inputs, frame): (Res<PlayerInputs<Config>>, Res<RollbackFrameCount>),
    mut player: Single<(&Transform, &mut CharacterInput)>,
    balls: Query<(Entity, &Expiry)>,
    mut tally: ResMut<Tally>,
    mut commands: Commands,
) {
    let (input, place) = (inputs[0].0, player.0.translation);
    let wander = Vec3::new((input % 3) as f32 - 1.0, 0.0, (input / 3 % 3) as f32 - 1.0);
    player.1.velocity = 3.0 * wander - 0.5 * place;
    player.1.jump = (input > 240).then_some(4.0);
    if input % 16 == 0 {
        let ball = (
            RigidBody::Dynamic,
            Collider::sphere(0.3),
            Transform::from_translation(place + Vec3::Y * 2.0),
        );
        commands
            .spawn((ball, Rollback, Expiry(frame.0 + 3 + input as i32 / 2)))
            .apply_impulse(-0.2 * place);
        tally.throws += 1;
    }
    for (ball, _) in balls.iter().filter(|(_, expiry)| expiry.0 == frame.0) {
        match frame.0 % 2 {
            0 => commands.entity(ball).despawn(),
            _ => commands.entity(ball).despawn_rollback(),
        }
    }
    tally.ticks += 1;
}

fn run(ticks: i32, rolls_physics_back: bool) -> Tally {
    let session = SessionBuilder::<Config>::new()
        .with_num_players(1)
        .unwrap()
        .with_check_distance(7)
        .add_player(PlayerType::Local, 0)
        .unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    let read_input = move |mut commands: Commands| {
        commands.insert_resource(LocalInputs::<Config>(HashMap::from([(0, rng.u8(..))])))
    };
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        GgrsPlugin::<Config>::default(),
        PhysicsPlugin::in_schedule(GgrsSchedule),
    ))
    .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(
        1.0 / 60.0,
    )))
    .insert_resource(Session::SyncTest(session.start_synctest_session().unwrap()))
    .init_resource::<Snapshots>()
    .init_resource::<Tally>()
    .rollback_component_with_copy::<Expiry>()
    .checksum_resource::<Simulation>(Simulation::state_hash)
    .add_systems(ReadInputs, read_input)
    .add_systems(GgrsSchedule, play.before(PhysicsSystems::Prepare))
    .add_observer(|_: On<SyncTestMismatch>, mut tally: ResMut<Tally>| tally.mismatches += 1);
    if rolls_physics_back {
        app.add_systems(SaveWorld, save.in_set(SaveWorldSystems::Snapshot))
            .add_systems(LoadWorld, load.in_set(LoadWorldSystems::Mapping));
    }

    let world = app.world_mut();
    world.spawn(floor());
    world.spawn((CharacterController::default(), at(4.0, 0.9, 0.0)));
    let pile = Vec::from_iter((0..40).map(|index| {
        world
            .spawn(cube(
                (index % 3) as f32 * 1.05,
                0.6 + (index / 9) as f32 * 1.1,
                (index / 3 % 3) as f32 * 1.05 + index as f32 * 0.02,
            ))
            .id()
    }));
    for pair in pile.chunks(5) {
        world.spawn(SphericalJoint::new(pair[0], pair[1]).with_local_anchor1(Vec3::X * 1.2));
    }
    let paddle = world.spawn(cube(-1.2, 0.6, 0.0)).id();
    world.spawn(
        RevoluteJoint::to_world(paddle)
            .with_anchor(Vec3::new(-2.0, 0.6, 0.0))
            .with_hinge_axis(Vec3::Y)
            .with_motor(JointMotor::velocity(2.0, 500.0)),
    );
    while app.world().resource::<RollbackFrameCount>().0 < ticks
        && app.world().resource::<Tally>().mismatches == 0
    {
        app.update();
    }
    app.world_mut().remove_resource().unwrap()
}

#[test]
fn seven_frames_roll_back_at_every_tick_with_no_mismatch() {
    let tally = run(1000, true);
    assert_eq!(tally.mismatches, 0, "after {} ticks", tally.ticks);
    assert!(tally.ticks > 7900 && tally.throws > 300);
}

#[test]
fn the_sync_test_notices_physics_that_is_not_rolled_back() {
    assert_eq!(run(100, false).mismatches, 1);
}
