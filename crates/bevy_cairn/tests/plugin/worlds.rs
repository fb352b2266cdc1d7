//! Several physics worlds in one app.

mod fair;
mod moves;
mod random;
mod snapshots;

use bevy::{diagnostic::DiagnosticsStore, ecs::system::RunSystemOnce, prelude::*};
use bevy_cairn::{BodyState, prelude::*};

use crate::{game::*, log::*, scenes};

impl Game {
    pub fn read<T: 'static>(
        &mut self,
        read: impl Fn(PhysicsWorlds) -> T + Send + Sync + 'static,
    ) -> T {
        let system = move |worlds: PhysicsWorlds| read(worlds);
        self.world_mut().run_system_once(system).unwrap()
    }

    pub fn hash_of(&mut self, world: impl Into<Option<Entity>>) -> u64 {
        let world = world.into();
        self.read(move |worlds| worlds.get(world).unwrap().state_hash())
    }

    /// The worlds whose solvers have this body.
    pub fn worlds_with(&mut self, body: Entity) -> Vec<Option<Entity>> {
        self.read(move |worlds| {
            let with = worlds.iter().filter(|own| own.body(body).is_some());
            with.map(Simulation::world).collect()
        })
    }

    pub fn state(&mut self, body: Entity) -> BodyState {
        self.read(move |worlds| worlds.of(body).unwrap().body(body).unwrap())
    }

    /// Whether a joint is in a solver.
    fn holds(&mut self, joint: Entity) -> bool {
        self.read(move |worlds| worlds.of(joint).and_then(|own| own.joint(joint)).is_some())
    }

    /// A world with a floor.
    fn room(&mut self) -> Entity {
        self.spawn((PhysicsWorld, children![floor()]))
    }
}

#[test]
fn each_world_has_its_own_gravity_settings_and_clock() {
    let mut game = Game::new();
    game.insert_resource(Gravity(Vec3::X));
    let moon = game.spawn((PhysicsWorld, WorldGravity(Vec3::NEG_Y * 1.62)));
    let measured = PhysicsSettings::default().with_measure_residual(true);
    let slow = game.spawn((PhysicsWorld, WorldSettings(measured)));
    game.edit::<WorldTime>(slow).set_relative_speed(0.25);
    // All in one place, where they would push each other apart if they met.
    let plain = game.spawn(cube(0.0, 0.0, 0.0));
    let child = game.spawn((cube(0.0, 0.0, 0.0), ChildOf(moon)));
    let joined = game.spawn((cube(0.0, 0.0, 0.0), InPhysicsWorld(slow)));
    game.frames(60);
    assert_at(game.velocity(plain), Vec3::X, 1e-3);
    assert_at(game.velocity(child), Vec3::NEG_Y * 1.62, 1e-3);
    assert_at(game.velocity(joined), Vec3::X * 0.25, 1e-3);
    assert_near(game.get::<WorldTime>(slow).elapsed_secs(), 0.25, 1e-4);
    let measures = |worlds: PhysicsWorlds| {
        Vec::from_iter(worlds.iter().map(|own| !own.residuals().is_empty()))
    };
    assert_eq!(game.read(measures), [false, false, true]);

    game.clock().pause();
    game.edit::<WorldTime>(slow).step();
    game.edit::<WorldGravity>(moon).0 = Vec3::Y * 1.62;
    game.frames(60);
    assert_at(game.velocity(plain), Vec3::X, 1e-3);
    assert_at(game.velocity(child), Vec3::ZERO, 1e-3);
    assert_at(game.velocity(joined), Vec3::X * 0.25 * 61.0 / 60.0, 1e-4);
}

#[test]
fn bad_settings_name_their_world_and_spare_the_rest() {
    let mut game = Game::new();
    // For an id that no other test's warning has.
    (0..7000).for_each(|_| _ = game.spawn(()));
    let world = game.spawn((PhysicsWorld, WorldGravity(Vec3::NAN)));
    let body = game.spawn((cube(0.0, 0.0, 0.0), ChildOf(world)));
    game.frames(5);
    assert!(game.velocity(body).is_finite());
    assert_one_warning(&format!("in world {world}"), "`WorldGravity` was refused");
}

#[test]
fn queries_and_events_keep_to_their_world() {
    let mut game = Game::new();
    let [room, empty] = [game.room(), game.spawn(PhysicsWorld)];
    let ground = game.world().get::<Children>(room).unwrap()[0];
    let body = game.spawn((cube(0.0, 0.6, 0.0), ChildOf(room)));
    let starts = game.collect::<CollisionStart>(30);
    assert!(matches!(starts[..], [only] if only.world == Some(room)));
    assert_eq!(game.touching(body), [ground]);

    let ray = Ray3d::new(Vec3::Y * 5.0, Dir3::NEG_Y);
    for (world, expected) in [
        (Some(room), Some(body)),
        (Some(empty), None),
        (Some(body), None),
        (None, None),
    ] {
        let filter = move || SpatialFilter::default().in_world(world);
        let hit = game.ask(move |query| query.cast_ray(ray, 9.0, &filter()));
        assert_eq!(hit.map(|hit| hit.entity), expected);
        let slide = move |mover: MoveAndSlide| {
            let (ball, second) = (Collider::sphere(0.5), std::time::Duration::from_secs(1));
            let (start, fall) = (at(0.0, 5.0, 0.0), Vec3::NEG_Y * 9.0);
            mover.move_and_slide(&ball, &start, fall, second, &default(), &filter())
        };
        let end = game.world_mut().run_system_once(slide).unwrap();
        assert_eq!(end.ground.map(|hit| hit.entity), expected);
    }
}

#[test]
fn each_world_is_smoothed_by_its_own_clock() {
    let mut game = Game::weightless();
    let third = std::time::Duration::from_secs_f64(1.0 / 180.0);
    game.insert_resource(bevy::time::TimeUpdateStrategy::ManualDuration(third));
    game.clock().pause();
    let speeds = [1.0, 0.25, 0.0];
    let bodies = speeds.map(|speed| {
        let world = game.spawn(PhysicsWorld);
        game.edit::<WorldTime>(world).set_relative_speed(speed);
        game.spawn((cube(0.0, 0.0, 0.0), LinearVelocity(Vec3::X), ChildOf(world)))
    });
    game.frames(9);
    for _ in 0..9 {
        let before = bodies.map(|body| game.drawn_at(body).x);
        game.frames(1);
        for ((body, speed), before) in bodies.into_iter().zip(speeds).zip(before) {
            assert_near(game.drawn_at(body).x - before, speed / 180.0, 1e-5);
        }
    }
}

#[test]
fn only_the_world_of_a_level_waits_for_it() {
    let mut game = Game::with_meshes();
    let world = game.spawn(PhysicsWorld);
    let mesh = game.world().resource::<Assets<Mesh>>().reserve_handle();
    let waiting = ConstructorSettings::default().with_physics_waiting(true);
    game.spawn((waiting, Mesh3d(mesh.clone()), ChildOf(world)));
    let outside = game.spawn(cube(0.0, 2.0, 0.0));
    let inside = game.spawn((cube(0.0, 2.0, 0.0), ChildOf(world)));
    game.frames(20);
    assert!(game.velocity(outside).y < -3.0 && game.velocity(inside).y == 0.0);
    let mut meshes = game.world_mut().resource_mut::<Assets<Mesh>>();
    (meshes.insert(&mesh, Cuboid::new(9.0, 1.0, 9.0).into())).unwrap();
    game.frames(90);
    assert_near(game.state(inside).position.y, 1.0, 0.02);
}

#[test]
fn diagnostics_count_all_worlds() {
    let mut game = Game::with(|app| _ = app.add_plugins(PhysicsDiagnosticsPlugin));
    game.clock().pause();
    for _ in 0..3 {
        game.spawn((PhysicsWorld, children![cube(0.0, 0.0, 0.0)]));
    }
    game.frames(3);
    let store = game.world().resource::<DiagnosticsStore>();
    let awake = store.get_measurement(&PhysicsDiagnosticsPlugin::AWAKE_BODIES);
    assert_eq!(awake.unwrap().value, 3.0);
}

#[test]
fn a_cloned_or_loaded_world_is_one_of_its_own() {
    let mut game = Game::new();
    let world = game.spawn((PhysicsWorld, WorldGravity(Vec3::X)));
    game.edit::<WorldTime>(world).set_relative_speed(0.5);
    game.spawn((cube(0.0, 0.0, 0.0), ChildOf(world)));
    game.frames(1);
    let clone = game.entity(world).clone_and_spawn_with_opt_out(|how| {
        how.linked_cloning(true);
    });
    game.spawn((cube(0.0, 5.0, 0.0), InPhysicsWorld(clone)));
    let text = scenes::save::<With<Transform>>(game.world_mut());
    let mut loaded = Game::new();
    (0..77).for_each(|_| _ = loaded.spawn(()));
    scenes::load(loaded.world_mut(), &text);
    for game in [&mut game, &mut loaded] {
        game.frames(60);
        let count = |own: &Simulation| own.stats().bodies;
        let mut counts = game.read(move |worlds| Vec::from_iter(worlds.iter().map(count)));
        counts.sort_unstable();
        assert_eq!(counts, [0, 1, 2]);
        let world = game.world_mut();
        for velocity in world.query::<&LinearVelocity>().iter(world) {
            assert_at(velocity.0, Vec3::X * 0.5, 0.01);
        }
    }
}

#[test]
fn worlds_may_be_older_than_the_plugin() {
    let mut body = Entity::PLACEHOLDER;
    let mut game = Game::with(|app| {
        let world = (app.world_mut().spawn((PhysicsWorld, WorldGravity(Vec3::X)))).id();
        body = (app.world_mut().spawn((cube(0.0, 0.0, 0.0), ChildOf(world)))).id();
    });
    game.frames(60);
    assert_at(game.velocity(body), Vec3::X, 1e-3);
}

#[test]
fn an_empty_world_takes_under_100_kb() {
    const COUNT: i64 = 50;
    let mut game = Game::new();
    game.frames(3);
    // Only this thread is counted, and only the step of a world with work leaves it.
    let memory = allocation_counter::measure(|| {
        (0..COUNT).for_each(|_| _ = game.spawn(PhysicsWorld));
        game.frames(10);
    });
    let each = memory.bytes_current / COUNT;
    println!("{each} bytes");
    assert!((1..100_000).contains(&each), "{each} bytes");
    assert_eq!(game.read(|worlds| worlds.iter().count()), 51);
}
