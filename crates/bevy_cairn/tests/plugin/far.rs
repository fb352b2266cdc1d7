//! Far from the world's centre, and with an origin that moves.

// No `big_space` is out for Bevy 0.20.
#[cfg(not(bevy_0_20))]
mod big_space;
mod origin;
mod random;
mod saving;

use bevy::{math::DVec3, prelude::*};
use bevy_cairn::prelude::*;

use crate::{game::*, log::*};

/// 10,000 km out, where an `f32` counts in half metres.
const FAR: DVec3 = DVec3::new(6_000_000.3, 5_000_000.7, -6_245_000.1);

fn exactly(site: DVec3, x: f64, y: f64, z: f64) -> ExactPosition {
    ExactPosition(site + DVec3::new(x, y, z))
}

fn dynamic_cube() -> impl Bundle {
    (RigidBody::Dynamic, Collider::cuboid(1.0, 1.0, 1.0))
}

fn add_floor(game: &mut Game, site: DVec3) -> Entity {
    let shape = Collider::cuboid(300.0, 1.0, 300.0);
    game.spawn((shape, exactly(site, 0.0, -0.5, 0.0)))
}

fn add_stack(game: &mut Game, site: DVec3) -> Vec<Entity> {
    let place = |level: f64| exactly(site, 0.02 * level, 0.5 + 1.01 * level, 0.0);
    Vec::from_iter((0..5).map(|level| game.spawn((dynamic_cube(), place(level.into())))))
}

/// It starts level, and hangs from the world by an anchor that is given from the present origin.
fn add_chain(game: &mut Game, site: DVec3, anchor: Vec3) -> Vec<Entity> {
    let mut links = Vec::new();
    for index in 0..5 {
        let place = exactly(site, 0.5 + f64::from(index), 8.0, 6.0);
        let link = game.spawn((RigidBody::Dynamic, Collider::cuboid(0.8, 0.1, 0.1), place));
        let joint = match links.last() {
            Some(&last) => SphericalJoint::new(last, link).with_local_anchor1(Vec3::X * 0.5),
            None => SphericalJoint::to_world(link).with_anchor1(anchor),
        };
        game.spawn(joint.with_local_anchor2(Vec3::X * -0.5));
        links.push(link);
    }
    links
}

fn add_walker(game: &mut Game, site: DVec3) -> Entity {
    let input = CharacterInput::default().with_velocity(vec3(-0.3, 0.0, 0.1));
    let place = exactly(site, -5.0, 0.95, 0.0);
    game.spawn((CharacterController::default(), input, place))
}

fn add_car(game: &mut Game, site: DVec3) -> Entity {
    let input = (VehicleInput::default().with_throttle(0.5)).with_steering(0.1);
    let chassis = (Collider::cuboid(1.7, 0.6, 4.0), Mass(1200.0));
    let place = exactly(site, 10.0, 0.8, -5.0);
    let car = game.spawn((Vehicle::default(), input, chassis, place));
    for (x, z) in [(-0.9, -1.3), (0.9, -1.3), (-0.9, 1.3), (0.9, 1.3)] {
        let wheel = Wheel::new(vec3(x, -0.5, z), 0.4).with_drive_torque(600.0);
        let steering = if z < 0.0 { 0.55 } else { 0.0 };
        game.spawn((wheel.with_max_steering(steering), ChildOf(car)));
    }
    car
}

impl Game {
    fn move_origin(&mut self, to: DVec3) {
        self.world_mut().move_physics_origin(to);
    }

    fn origin(&self) -> DVec3 {
        self.world().resource::<PhysicsOrigin>().get()
    }

    fn exact(&self, entity: Entity) -> DVec3 {
        self.get::<ExactPosition>(entity).0
    }

    fn shown(&self, entity: Entity) -> Vec3 {
        self.get::<Transform>(entity).translation
    }
}

#[test]
fn a_stack_a_chain_a_character_a_car_and_a_ray_behave_alike_at_10_000_km() {
    let run = |site: DVec3, origin: DVec3| {
        let mut game = Game::new();
        game.move_origin(site);
        add_floor(&mut game, site);
        let stack = add_stack(&mut game, site);
        let chain = add_chain(&mut game, site, vec3(0.0, 8.0, 6.0));
        let drivers = [add_walker(&mut game, site), add_car(&mut game, site)];
        let slant = Dir3::new(vec3(0.1, -1.0, 0.0)).unwrap();
        let eye = game.spawn((
            RayCaster::new(Vec3::ZERO, slant),
            exactly(site, -0.2, 9.3, 0.1),
        ));
        game.move_origin(origin);
        game.frames(180);
        assert!(stack.iter().all(|&own| game.is_asleep(own)), "it trembles");

        let bodies = stack.iter().chain(&chain).chain(&drivers);
        let places = Vec::from_iter(bodies.map(|&own| (game.exact(own) - site).as_vec3()));
        assert_eq!(game.get::<RayHits>(eye)[0].entity, stack[4]);
        let cast = game.get::<RayHits>(eye)[0].distance;
        game.move_origin(site);
        let hits = [
            game.get::<RayHits>(eye)[0],
            game.below(0.0, 20.0, 0.0).unwrap(),
        ];
        (places, cast, hits.map(|hit| hit.point))
    };
    let (home, home_cast, home_hits) = run(DVec3::ZERO, DVec3::ZERO);
    assert!(home[9].x < 4.0 && home[10].x < -5.5 && home[11].z < -10.0);
    for origin in [FAR, DVec3::ZERO] {
        let (far, cast, hits) = run(FAR, origin);
        for (far, home) in far.iter().chain(&hits).zip(home.iter().chain(&home_hits)) {
            assert_at(*far, *home, 1e-3);
        }
        assert_near(cast, home_cast, 1e-3);
    }
}

#[test]
fn a_move_too_small_for_the_transform_counts_and_other_edits_keep_the_rest() {
    let mut game = Game::weightless();
    let cube = game.spawn((dynamic_cube(), ExactPosition(FAR)));
    let level = game.spawn(ExactPosition(FAR + DVec3::Y * 9.0));
    let wall = (Collider::sphere(1.0), at(0.25, 0.0, 0.0), ChildOf(level));
    let wall = game.spawn((wall, ExactPosition::default()));
    game.frames(2);
    let shown = game.shown(cube);
    game.edit::<ExactPosition>(cube).x += 0.001;
    game.edit::<ExactPosition>(level).x += 0.002;
    game.frames(2);
    assert_eq!(game.shown(cube), shown);
    assert!(game.exact(cube).abs_diff_eq(FAR + DVec3::X * 0.001, 1e-7));
    assert!((game.exact(wall)).abs_diff_eq(exactly(FAR, 0.252, 9.0, 0.0).0, 1e-7));

    game.entity(cube).insert(LinearVelocity(Vec3::X * 0.06));
    game.frames(10);
    game.entity(cube).insert(LinearVelocity::ZERO);
    let before = game.exact(cube);
    assert!((before.x - FAR.x - 0.011).abs() < 1e-6);
    game.edit::<Transform>(cube).rotate_x(1.0);
    game.edit::<Transform>(cube).translation.y = 3.0;
    game.frames(2);
    assert_eq!(game.exact(cube), before.with_y(3.0));
}

#[test]
fn a_kinematic_body_that_is_led_by_its_exact_position_carries_its_rider() {
    let mut game = Game::new();
    let deck = (RigidBody::Kinematic, Collider::cuboid(9.0, 1.0, 9.0));
    let deck = game.spawn((deck, ExactPosition(FAR)));
    let rider = game.spawn((dynamic_cube(), exactly(FAR, 0.0, 1.0, 0.0)));
    game.frames(10);
    for _ in 0..100 {
        game.edit::<ExactPosition>(deck).x += 0.005;
        game.frames(1);
    }
    assert_near((game.exact(rider) - FAR).x as f32, 0.5, 0.03);
}

#[test]
fn a_body_keeps_its_exact_position_while_disabled_and_between_worlds() {
    let mut game = Game::weightless();
    let cube = game.spawn((dynamic_cube(), ExactPosition(FAR), LinearVelocity(Vec3::X)));
    game.frames(7);
    game.entity(cube).insert(LinearVelocity::ZERO);
    let (place, room) = (game.exact(cube), game.spawn(PhysicsWorld));
    game.entity(cube).insert(InPhysicsWorld(room));
    game.frames(2);
    assert!(!game.is_simulated(cube));
    assert_eq!(game.exact(cube), place);

    game.entity(cube).insert(LinearVelocity(Vec3::X));
    game.frames(7);
    let place = game.exact(cube);
    game.entity(cube)
        .insert((LinearVelocity::ZERO, RigidBodyDisabled));
    game.frames(2);
    game.move_origin(-FAR);
    game.entity(cube)
        .remove::<(RigidBodyDisabled, InPhysicsWorld)>();
    game.frames(2);
    assert!(game.is_simulated(cube));
    assert_eq!(game.exact(cube), place);
}

#[test]
fn bad_places_are_refused_with_a_warning() {
    let mut game = Game::weightless();
    let lost = game.spawn((
        dynamic_cube(),
        ExactPosition(FAR),
        Name::new("lost far out"),
    ));
    let cell = (TransformOrigin(DVec3::X), Name::new("in no cell"));
    let celled = game.spawn((dynamic_cube(), cell));
    game.frames(1);
    let place = game.exact(lost);
    game.edit::<ExactPosition>(lost).x = f64::NAN;
    game.edit::<TransformOrigin>(celled).y = f64::INFINITY;
    game.move_origin(DVec3::new(7.25e13, 0.0, 0.0));
    game.frames(2);
    assert_one_warning("lost far out", "`ExactPosition` must be finite");
    assert_one_warning("in no cell", "`TransformOrigin` must be finite");
    assert_one_warning("72500000000000", "the origin stays where it is");
    assert_eq!((game.exact(lost), game.origin()), (place, DVec3::ZERO));
    assert_eq!(game.position(celled), Vec3::X);
}
