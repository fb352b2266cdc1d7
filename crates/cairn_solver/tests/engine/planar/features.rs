//! Characters, fields, sensors and queries in the plane.

use super::{at, disc, floored, square, under};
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
