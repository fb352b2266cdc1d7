//! Characters, fields, sensors and queries in the plane.

use super::{at, disc, floored, random_figure, square, under};
use crate::support::*;

fn add_walker(world: &mut World, place: Vec3) -> BodyId {
    let walker = add(
        world,
        Collider::new(Shape::stadium(0.3, 1.2)).with_mass(70.0),
        place,
    );
    world
        .set_character(walker, Some(&Character::default()))
        .unwrap();
    walker
}

#[test]
fn a_character_takes_steps_and_slopes_and_stops_at_a_wall() {
    let mut world = floored();
    let course = [
        [2.0, 0.0],
        [2.0, 0.3],
        [4.0, 0.3],
        [7.0, 2.3],
        [9.0, 2.3],
        [9.0, 5.0],
    ]
    .map(Vec2::from);
    add_static(
        &mut world,
        Shape::Polyline(Polyline::through(&course).unwrap()),
        Vec3::ZERO,
    );
    let walker = add_walker(&mut world, at(0.0, 0.9));
    world.steer(walker, Vec3::X * 4.0).unwrap();
    run(&mut world, 240);
    assert_at(position(&world, walker), at(8.7, 3.2), 0.03);
    assert_at(
        world.character(walker).unwrap().wall.unwrap().normal,
        Vec3::NEG_X,
        1e-4,
    );
    world.crouch(walker, true).unwrap();
    run(&mut world, 5);
    let down = Ray::new(at(8.7, 4.9), Vec3::NEG_Y, 9.0);
    let head = world
        .cast_ray(&down, &QueryFilter::default())
        .unwrap()
        .unwrap();
    assert_near(head.point.y, 2.3 + 0.6 * 1.8, 0.03);
}

#[test]
fn a_character_rides_a_platform_and_pushes_a_crate() {
    let mut world = under(Vec3::NEG_Y * G);
    let deck =
        BodyDef::new(BodyKind::Kinematic).with_collider(Collider::new(Shape::rectangle(40.0, 1.0)));
    let deck = world
        .add_body(&deck.with_linear_velocity(at(0.0, 1.0)))
        .unwrap();
    let (walker, cargo) = (
        add_walker(&mut world, at(0.0, 1.4)),
        add(&mut world, square().with_mass(10.0), at(2.0, 1.0)),
    );
    world.steer(walker, Vec3::X * 2.0).unwrap();
    run(&mut world, 180);
    assert_near(
        position(&world, walker).y - position(&world, deck).y,
        1.4,
        0.03,
    );
    assert!(position(&world, cargo).x > 5.0);
}

#[test]
fn characters_that_start_in_one_place_part_in_the_plane() {
    let mut world = floored();
    let walkers = [(); 3].map(|()| add_walker(&mut world, at(0.0, 0.9)));
    run(&mut world, 180);
    for (a, b) in [(0, 1), (1, 2), (0, 2)] {
        assert!(position(&world, walkers[a]).distance(position(&world, walkers[b])) > 0.5);
    }
}

/// Random ground between two walls, as one line or as a column for each stretch of it.
#[test]
fn a_character_that_runs_and_jumps_through_litter_stays_above_the_ground() {
    for seed in seeds(40) {
        let (mut rng, mut world) = (Rng::with_seed(seed), under(Vec3::NEG_Y * G));
        let mut ground = vec![Vec2::new(-2.0, 50.0), Vec2::new(-2.0, 0.0), Vec2::X];
        for _ in 0..20 {
            let rise = [0.0, 1.0][rng.usize(0..2)] * (rng.f32() - 0.5);
            ground.push(ground[ground.len() - 1] + Vec2::new(spread(&mut rng, 0.02, 3.0), rise));
        }
        let end = ground[ground.len() - 1];
        ground.push(end.with_y(50.0));
        if seed % 2 == 0 {
            add_static(
                &mut world,
                Shape::Polyline(Polyline::through(&ground).unwrap()),
                Vec3::ZERO,
            );
        } else {
            ground[0].x -= 1.0;
            ground[23].x += 1.0;
            for pair in ground.windows(2) {
                let column = [
                    pair[0],
                    pair[1],
                    pair[0].with_y(-20.0),
                    pair[1].with_y(-20.0),
                ];
                add_static(&mut world, Shape::polygon(&column).unwrap(), Vec3::ZERO);
            }
        }
        for level in 0..12 {
            let prop =
                Collider::new(random_figure(&mut rng)).with_mass(spread(&mut rng, 0.2, 100.0));
            add(
                &mut world,
                prop,
                at(1.5 + (end.x - 2.5).max(0.0) * rng.f32(), 4.0 + level as f32),
            );
        }
        let walker = add_walker(&mut world, at(0.0, 0.9));
        for _ in 0..16 {
            world
                .steer(walker, Vec3::X * (10.0 * rng.f32() - 3.0))
                .unwrap();
            world.crouch(walker, rng.u8(0..5) == 0).unwrap();
            if rng.bool() {
                world.jump(walker, 6.0).unwrap();
            }
            let speed = worst(&mut world, 0.5, 60.0, |world| {
                let center = world.center_of_mass(walker).unwrap();
                let is_ground = |id| world.kind(id) == Some(BodyKind::Static);
                let (down, filter) = (Ray::new(center, Vec3::NEG_Y, 99.0), QueryFilter::default());
                let hit = world
                    .cast_ray(&down, &filter.with_predicate(&is_ground))
                    .unwrap();
                assert!(
                    hit.is_some_and(|hit| hit.distance > 0.25),
                    "seed {seed}: {hit:?}"
                );
                velocity(world, walker).length()
            });
            assert!(speed < 25.0, "seed {seed}: {speed} m/s");
        }
    }
}

#[test]
fn a_raft_floats_at_its_share_of_the_density() {
    let mut world = under(Vec3::NEG_Y * G);
    let water = FieldKind::Water {
        density: 1000.0,
        current: Vec3::ZERO,
        damping: 2.0,
    };
    world.add_field(&Field::new(water)).unwrap();
    let raft = add(
        &mut world,
        Collider::new(Shape::rectangle(4.0, 1.0)).with_density(250.0),
        at(0.0, 1.0),
    );
    let buoy = add(&mut world, disc().with_density(500.0), at(9.0, 1.0));
    run(&mut world, 600);
    assert_near(position(&world, raft).y, 0.25, 0.005);
    assert_near(position(&world, buoy).y, 0.0, 0.005);
}

#[test]
fn a_blast_pushes_by_width() {
    let mut world = under(Vec3::ZERO);
    let plank = add(
        &mut world,
        Collider::new(Shape::rectangle(0.5, 2.0)),
        at(50.0, 0.0),
    );
    world
        .explode(&Explosion::new(Vec3::ZERO, 3.0, 100.0).with_falloff(Falloff::Constant))
        .unwrap();
    assert_at(velocity(&world, plank), Vec3::X * 6.0, 0.01);
}

#[test]
fn queries_and_sensors_find_planar_shapes() {
    let mut world = under(Vec3::ZERO);
    let ground = add_static(
        &mut world,
        Shape::half_plane(Vec2::new(0.0, 2.0)).unwrap(),
        at(0.0, -5.0),
    );
    let roof = Polyline::through(&[[-1.0, 3.0], [0.0, 4.0], [1.0, 3.0]].map(Vec2::from)).unwrap();
    add_static(&mut world, Shape::Polyline(roof), Vec3::ZERO);
    let filter = QueryFilter::default();
    let distance = |way| {
        world
            .cast_ray(&Ray::new(Vec3::ZERO, way, 99.0), &filter)
            .unwrap()
            .map(|hit| hit.distance)
    };
    assert_eq!(
        [Vec3::Y, Vec3::NEG_Y, Vec3::X].map(distance),
        [Some(4.0), Some(5.0), None]
    );
    let inside = world
        .project_point(at(3.0, -6.0), 9.0, &filter)
        .unwrap()
        .unwrap();
    assert_eq!(
        (inside.body, inside.distance, inside.normal),
        (ground, 0.0, Vec3::Y)
    );

    let gate = BodyDef::new(BodyKind::Static).with_collider(disc().with_sensor(true));
    world.add_body(&gate.with_position(at(5.0, 0.0))).unwrap();
    add_moving(&mut world, square(), Vec3::ZERO, Vec3::X * 200.0);
    let mut events = 0;
    for _ in 0..5 {
        run(&mut world, 1);
        events += world.contact_events().len();
    }
    assert_eq!(events, 2);
}
