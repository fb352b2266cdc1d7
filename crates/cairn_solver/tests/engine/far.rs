//! Worlds that are far from their centre, and origins that move.

mod vast;

use crate::characters::add_walker;
use crate::playground::{play, playground};
use crate::support::*;
use crate::vehicles::add_guide_car;

/// 10,000 km along an axis, and aslant; where eight sectors meet; and a million kilometres out.
const PLACES: [DVec3; 4] = [
    DVec3::new(1e7, 0.0, 0.0),
    DVec3::new(7_312_345.678, -4_100_000.3, 5_512_000.9),
    DVec3::new(9_996_288.0, 2048.0, -2048.0),
    DVec3::new(-6e8, 5e8, 6e8),
];

/// Compares a scene's bodies after each step with those of the same scene at the centre. Their
/// velocities count in its second half, when nothing lands any more.
fn assert_alike_everywhere(
    steps: usize,
    build: impl Fn(&mut World),
    act: impl Fn(&mut World, usize),
) {
    let paths = |origin: DVec3| {
        let mut world = World::new();
        world.set_origin(origin).unwrap();
        build(&mut world);
        Vec::from_iter((0..steps).flat_map(|step| {
            act(&mut world, step);
            run(&mut world, 1);
            Vec::from_iter(world.bodies().map(|id| state(&world, id)))
        }))
    };
    let home = paths(DVec3::ZERO);
    for place in &PLACES[..3] {
        let far = paths(*place);
        let pairs = || home.iter().zip(&far);
        let drift = largest(pairs().map(|(a, b)| a.position.distance(b.position)));
        let shake = largest(
            pairs()
                .skip(home.len() / 2)
                .map(|(a, b)| a.linear_velocity.distance(b.linear_velocity)),
        );
        println!("{place}: {drift} m, {shake} m/s");
        assert!(
            drift < 1e-3 && shake < 2e-3,
            "{place}: {drift} m, {shake} m/s"
        );
    }
}

fn last(world: &World) -> BodyId {
    world.bodies().last().unwrap()
}

#[test]
fn stacks_stand_alike_everywhere() {
    let build = |world: &mut World| {
        configure(world, |settings| settings.sleeping = false);
        add_floor(world, slab());
        add_pyramid(world, 8, 0.0);
        for level in 0..30 {
            add(
                world,
                cube(),
                [0.01 * (level % 3) as f32, 0.5 + level as f32, -3.0],
            );
        }
    };
    assert_alike_everywhere(600, build, |_, _| {});
}

#[test]
fn a_loaded_chain_on_the_world_swings_alike_everywhere() {
    let build = |world: &mut World| {
        let (mut above, way) = (BodyId::WORLD, Vec3::new(0.3, -0.4, 0.0));
        for link in 0..10 {
            let collider =
                Collider::new(Shape::sphere(0.2)).with_mass(if link == 9 { 100.0 } else { 1.0 });
            let below = add(world, collider, way * (link as f32 + 0.5) + 0.123);
            join(
                world,
                JointKind::ball(),
                [above, below],
                way * link as f32 + 0.123,
                Vec3::X,
            );
            above = below;
        }
    };
    assert_alike_everywhere(300, build, |world, _| assert!(widest_gap(world) < 1e-3));
}

#[test]
fn a_character_takes_steps_and_jumps_alike_everywhere() {
    let build = |world: &mut World| {
        configure(world, |settings| {
            settings.gravity = Vec3::new(1.0, -9.0, 0.7)
        });
        add_static(world, flat_field(40, 1.0), Vec3::ZERO);
        for step in 0..4 {
            let step = step as f32;
            add_static(
                world,
                Shape::cuboid(6.0, 0.2, 6.0),
                Vec3::new(5.0 + 0.5 * step, 0.1 + 0.2 * step, 0.0),
            );
        }
        let walker = add_walker(world, Vec3::ZERO);
        world.steer(walker, Vec3::new(2.1, 0.0, 0.3)).unwrap();
    };
    assert_alike_everywhere(400, build, |world, step| match step {
        150 => assert!(state(world, last(world)).position.y > 1.6),
        300 => world.jump(last(world), 4.0).unwrap(),
        _ => {}
    });
}

#[test]
fn a_car_drives_over_hills_alike_everywhere() {
    let build = |world: &mut World| {
        let heights =
            Vec::from_iter((0..3600).map(|k| ((k % 60) as f32).sin() * ((k / 60) as f32).cos()));
        add_static(
            world,
            Shape::height_field(&heights, 60, Vec3::new(4.0, 0.2, 4.0)).unwrap(),
            Vec3::ZERO,
        );
        let car = add_guide_car(world, [0.1, 0.3, 0.2], 0.0);
        world
            .drive(
                car,
                Controls::default().with_throttle(0.4).with_steering(0.2),
            )
            .unwrap();
    };
    assert_alike_everywhere(480, build, |world, step| {
        assert!(step < 400 || top_speed(world) > 8.0);
    });
}

#[test]
fn fields_blasts_and_platforms_act_alike_everywhere() {
    let build = |world: &mut World| {
        let water = FieldKind::Water {
            density: 2.0,
            current: Vec3::X * 0.1,
            damping: 1.0,
        };
        world
            .add_field(&Field::new(water).with_position(Vec3::Y * 0.3))
            .unwrap();
        add(world, cube(), [0.2, 0.6, 0.1]);
        add(world, cube(), [9.0, 3.0, 0.0]);
        add_block(world, BodyKind::Kinematic, [4.0, 1.0, 4.0], [9.0, 2.0, 0.0]);
    };
    assert_alike_everywhere(240, build, |world, step| {
        let goal = Vec3::new(9.0, 2.0, 0.0) + 0.003 * step as f32;
        world.glide(last(world), goal, Quat::IDENTITY, 0.0).unwrap();
        if step == 100 {
            world
                .explode(&Explosion::new(Vec3::new(-1.3, 0.6, 0.1), 1.0, 4.0))
                .unwrap();
        }
    });
}

#[test]
fn pebbles_make_no_more_pairs_far_out_and_fall_asleep() {
    let most_pairs = |origin: DVec3| {
        let mut world = World::new();
        world.set_origin(origin).unwrap();
        add_floor(&mut world, slab());
        for k in 0..600 {
            let cell = Vec3::new(
                (k % 15) as f32 - 7.0,
                (k / 300) as f32 + 0.5,
                (k / 15 % 20) as f32 - 9.0,
            );
            add(
                &mut world,
                Collider::new(Shape::cuboid(0.04, 0.04, 0.04)),
                cell * Vec3::new(0.1, 0.04, 0.1),
            );
        }
        let drift = drift_from(&world);
        let pairs = worst(&mut world, 2.0, 60.0, |world| world.stats().pairs as f32);
        assert!(is_asleep(&world) && drift(&world) < 2e-3, "{origin}");
        pairs
    };
    let home = most_pairs(DVec3::ZERO);
    for place in PLACES {
        assert_near(most_pairs(place), home, 0.02 * home);
    }
}

#[test]
fn queries_find_what_a_test_of_every_body_finds_among_many_sectors() {
    for seed in seeds(6) {
        let (mut rng, mut world) = (Rng::with_seed(seed), weightless());
        let center = PLACES[seed as usize % 3];
        world.set_origin(center).unwrap();
        let radius = |world: &World, id| world.collider(id).unwrap().shape.thickness() as f64;
        for _ in 0..150 {
            let ball =
                Collider::new(Shape::sphere(spread(&mut rng, 0.1, 3000.0))).with_sensor(true);
            let (place, velocity) = (random_vector(&mut rng) * 9e3, random_vector(&mut rng) * 2e4);
            add_moving(&mut world, ball, place, velocity);
        }
        for round in 0..60 {
            run(&mut world, 1);
            if round % 2 == 0 {
                world.remove_body(last(&world)).unwrap();
            }
            let from = center + random_vector(&mut rng).as_dvec3() * 9e3;
            let filter = QueryFilter::default().with_sensors(true).with_origin(from);
            let offset = |id| world.exact_position(id).unwrap() - from;
            let way = offset(last(&world)).as_vec3();
            let is_on_ray = |&id: &BodyId| {
                let way = way.as_dvec3().normalize();
                offset(id).distance(way * offset(id).dot(way).max(0.0)) < radius(&world, id)
            };
            let hits = world
                .cast_ray_all(&Ray::new(Vec3::ZERO, way, 1e6), &filter)
                .unwrap();
            for hit in hits.iter().filter(|hit| hit.distance > 0.0) {
                let center = world.exact_position(hit.body).unwrap();
                assert!(
                    (hit.exact_point().distance(center) - radius(&world, hit.body)).abs() < 1e-3
                );
                assert_eq!(hit.point, (hit.exact_point() - from).as_vec3());
            }
            let mut found = Vec::from_iter(hits.iter().map(|hit| hit.body));
            found.sort();
            assert_eq!(
                found,
                Vec::from_iter(world.bodies().filter(is_on_ray)),
                "{seed}"
            );
            let found = world.overlaps(&Shape::sphere(2e3), Vec3::ZERO, Quat::IDENTITY, &filter);
            let is_near = |&id: &BodyId| offset(id).length() < 2e3 + radius(&world, id);
            assert_eq!(
                found.unwrap(),
                Vec::from_iter(world.bodies().filter(is_near)),
                "{seed}"
            );
        }
    }
}

#[test]
fn a_ray_finds_a_pebble_to_a_micrometre() {
    for place in &PLACES[..3] {
        let mut world = World::new();
        world.set_origin(*place).unwrap();
        add_static(&mut world, Shape::sphere(0.01), Vec3::new(0.123, 0.2, 0.3));
        run(&mut world, 1);
        let ray = Ray::new(Vec3::new(0.129, 1.2, 0.3), Vec3::NEG_Y, 5.0);
        let hit = world
            .cast_ray(&ray, &QueryFilter::default())
            .unwrap()
            .unwrap();
        assert_near(hit.distance, 0.992, 1e-6);
    }
}

#[test]
fn moving_the_origin_changes_no_bit_and_moves_all_that_is_reported() {
    for seed in seeds(6) {
        let (mut rng, mut worlds) = (Rng::with_seed(seed), [(); 2].map(|()| playground(seed)));
        let home = worlds[0].origin();
        for step in 0..200 {
            let shift = (random_vector(&mut rng) * 100.0).with_z(0.0);
            worlds[1].set_origin(home + shift.as_dvec3()).unwrap();
            let places = worlds.each_ref().map(|world| {
                let grounds = world.bodies().flat_map(|id| {
                    let feet = world.character(id).and_then(|own| own.ground);
                    world
                        .wheels(id)
                        .filter_map(|wheel| wheel.ground)
                        .chain(feet)
                });
                let impacts = world
                    .contact_events()
                    .iter()
                    .filter_map(|event| event.impact);
                let broken = world.broken_joints().iter().map(|joint| joint.state);
                let joints = world
                    .joints()
                    .filter_map(|id| world.joint(id))
                    .chain(broken);
                let places = (grounds.map(|hit| hit.point))
                    .chain(impacts.map(|impact| impact.position))
                    .chain(joints.flat_map(|joint| joint.anchors))
                    .chain(world.contact_points().map(|point| point.position))
                    .chain(
                        world
                            .bodies()
                            .skip(1)
                            .filter_map(|id| world.center_of_mass(id)),
                    );
                Vec::from_iter(places)
            });
            assert_eq!(places[0].len(), places[1].len());
            for (right, moved) in places[0].iter().zip(&places[1]) {
                assert!(
                    right.distance(*moved + shift) < 1e-4 + 3e-7 * right.length(),
                    "seed {seed} at {step}"
                );
            }
            worlds[1].set_origin(home).unwrap();
            if step < 60 {
                worlds
                    .iter_mut()
                    .for_each(|world| play(world, seed << 16 | step));
            }
            worlds[1].set_origin(home + shift.as_dvec3() * 2.0).unwrap();
            worlds.iter_mut().for_each(|world| run(world, 1));
            let [a, b] = worlds
                .each_ref()
                .map(|own| (own.state_hash(), own.stats().awake_bodies));
            assert_eq!(a, b, "seed {seed} at {step}");
        }
    }
}

#[test]
fn writing_back_a_rounded_position_moves_and_wakes_nothing() {
    let (mut world, exact) = (weightless(), PLACES[1]);
    configure(&mut world, |settings| settings.sleeping = true);
    let def = BodyDef::default().with_collider(cube().with_center_of_mass(Vec3::X * 0.1));
    let body = world.add_body(&def.with_exact_position(exact)).unwrap();
    run(&mut world, 60);
    let (before, shown) = (
        world.exact_position(body).unwrap(),
        state(&world, body).position,
    );
    assert!(before.distance(exact) < 1e-7);
    world.set_pose(body, shown, Quat::IDENTITY).unwrap();
    world.set_exact_pose(body, before, Quat::IDENTITY).unwrap();
    assert!(state(&world, body).sleeping);
    world
        .set_pose(body, shown.with_y(3.0), Quat::IDENTITY)
        .unwrap();
    assert!(
        world
            .exact_position(body)
            .unwrap()
            .distance(exact.with_y(3.0))
            < 1e-7
    );
}

#[test]
fn bad_places_are_refused_by_name() {
    let (mut world, nowhere) = (World::planar(), DVec3::splat(f64::NAN));
    assert_refused(world.set_origin(nowhere), "an origin");
    assert_refused(world.set_origin(DVec3::Z), "in the plane");
    assert_refused(
        world.add_body(&BodyDef::default().with_exact_position(DVec3::X * 1e13)),
        "1e12",
    );
    let [a, b] = [(); 2].map(|()| world.add_body(&BodyDef::default()).unwrap());
    assert_refused(world.set_exact_pose(a, nowhere, Quat::IDENTITY), "position");
    let joint = JointDef::new(JointKind::Fixed, a, b).with_exact_anchor(DVec3::X);
    assert_refused(world.add_joint(&joint), "to the world");
    let filter = QueryFilter::default().with_origin(nowhere);
    assert_refused(
        world.project_point(Vec3::ZERO, 1.0, &filter),
        "a query's origin",
    );
}
