//! A scene with a bit of everything, run with a still origin and with one that jumps about.

use bevy::{ecs::schedule::ScheduleLabel, math::DVec3, prelude::*};
use bevy_cairn::prelude::*;
use fastrand::Rng;

use super::*;

#[derive(Resource, Deref, DerefMut)]
struct Dice(Rng);

/// Within 1 m to 10,000 km of the centre.
fn anywhere(rng: &mut Rng) -> DVec3 {
    (DVec3::new(rng.f64(), rng.f64(), rng.f64()) - 0.5) * 10_f64.powi(rng.i32(0..8))
}

fn jump(mut dice: ResMut<Dice>, mut commands: Commands) {
    while dice.u8(..24) == 0 {
        commands.move_physics_origin(anywhere(&mut dice));
    }
}

/// Returns the bodies that are to be looked at again now and then.
fn furnish(game: &mut Game, site: DVec3) -> Vec<Entity> {
    let mut bodies = vec![
        add_floor(game, site),
        add_walker(game, site),
        add_car(game, site),
    ];
    bodies.extend(add_stack(game, site));
    bodies.extend(add_chain(game, site, vec3(0.0, 8.0, 6.0)));
    let turned = at(-20.1, 0.0, 3.3).with_rotation(Quat::from_rotation_y(0.7));
    let (shed, room) = (game.spawn(turned), game.spawn(PhysicsWorld));
    for parent in [shed, room] {
        let shelf = body(RigidBody::Static, vec3(0.1, 2.3, 0.0));
        bodies.push(game.spawn((shelf, ChildOf(parent))));
        bodies.push(game.spawn((cube(0.2, 3.4, 0.1), ChildOf(parent))));
    }
    let pull = ForceField::point_gravity(12.0).with_region(FieldRegion::Sphere(3.0));
    game.spawn((pull, at(4.0, 0.1, 0.0), ChildOf(bodies[2])));
    game.spawn((
        ForceField::air(Vec3::ZERO),
        at(0.1, 0.2, 0.3),
        ChildOf(shed),
    ));
    game.spawn((Collider::sphere(2.0), Sensor, ChildOf(bodies[1])));
    bodies.push(game.spawn((cube(14.0, 0.5, -9.0), ExactPosition::default())));
    bodies
}

fn news(game: &mut Game) -> impl PartialEq + std::fmt::Debug + use<> {
    let world = game.world_mut();
    let hashes = |worlds: PhysicsWorlds| Vec::from_iter(worlds.iter().map(Simulation::state_hash));
    (
        world.run_system_cached(hashes).unwrap(),
        world.query::<&Sleeping>().iter(world).count(),
        game.drain::<CollisionStart>().len(),
        game.drain::<CollisionEnd>().len(),
        game.drain::<SensorEnter>().len(),
        game.drain::<SensorExit>().len(),
    )
}

#[test]
fn an_origin_that_jumps_at_random_changes_no_bit_no_sleeper_and_no_event() {
    for seed in 0..4 {
        let mut rng = Rng::with_seed(seed);
        let site = [DVec3::ZERO, FAR][seed as usize % 2];
        let mut games = [false, true].map(|is_jumpy| {
            let mut game = Game::new();
            game.insert_resource(Time::<Fixed>::from_hz([45.0, 100.0][seed as usize / 2]));
            game.move_origin(site);
            let bodies = furnish(&mut game, site);
            // Until the origin first moves, a child's place is rounded as it is added.
            game.frames(usize::from(site == DVec3::ZERO));
            if is_jumpy {
                game.insert_resource(Dice(rng.fork()));
                let fixed = [FixedUpdate.intern(), FixedPostUpdate.intern()];
                for schedule in [First.intern(), Update.intern(), Last.intern()]
                    .iter()
                    .chain(&fixed)
                {
                    game.add_systems(*schedule, jump);
                }
                let late = jump.after(PhysicsSystems::StepSimulation);
                game.add_systems(FixedPostUpdate, late.before(PhysicsSystems::Writeback));
                game.move_origin(anywhere(&mut rng));
            }
            (game, bodies)
        });
        let mut moves = 0;
        for frame in 0..150 {
            let (index, act, blast) = (rng.usize(..games[0].1.len()), rng.u8(..60), rng.f64());
            let [still, jumpy] = games.each_mut().map(|(game, bodies)| {
                let last = bodies[bodies.len() - 1];
                match act {
                    0..30 => _ = game.entity(bodies[index]).insert(GravityScale(1.0)),
                    30 => _ = game.entity(last).insert(RigidBodyDisabled),
                    31..34 => _ = game.entity(last).remove::<RigidBodyDisabled>(),
                    34 => {
                        _ = game
                            .entity(last)
                            .insert(exactly(site, 14.0, 1.0 + blast, -9.0))
                    }
                    35 => {
                        _ = game.spawn((Explosion::new(1.0, 3.0), exactly(site, 14.0, blast, -8.0)))
                    }
                    _ => {}
                }
                game.frames(1);
                moves += game.drain::<OriginMoved>().len();
                news(game)
            });
            assert_eq!(
                still, jumpy,
                "seed {seed}, frame {frame}, act {act} on {index}"
            );
        }
        let (still, bodies) = &games[0];
        assert!(moves > 20 && bodies.iter().any(|&own| still.is_asleep(own)));
    }
}
