//! Characters on loose things.

use super::*;

#[test]
fn it_walks_over_a_lying_can_at_its_own_pace() {
    for (heading, pace) in [(0.0, 1.5), (0.4, 1.5), (1.3, 1.5), (0.0, 0.4), (0.1, 6.0)] {
        let (mut world, walker) = on_floor();
        let lying = Quat::from_rotation_y(heading) * Quat::from_rotation_arc(Vec3::Y, Vec3::Z);
        let can = Collider::new(Shape::cylinder(0.05, 0.3)).with_mass(0.4);
        (world.add_body(&dynamic(can, [1.0, 0.05, 0.0]).with_rotation(lying))).unwrap();
        world.steer(walker, Vec3::X * pace).unwrap();
        let fastest = worst(&mut world, 4.0, 60.0, top_speed);
        assert!(fastest < 2.0 * pace + 1.0, "{heading} at {pace}: {fastest}");
        assert_near(position(&world, walker).x, 4.0 * pace, 0.1 * pace + 0.1);
    }
}

#[test]
fn a_small_cube_underfoot_is_not_shot_out() {
    for round in 0..40 {
        let (mut world, walker) = on_floor();
        let (density, edge) = (
            [1.0, 1000.0][round % 2],
            [0.1, 0.1, 0.04, 0.2, 0.3][round % 5],
        );
        let cube = Collider::new(Shape::cuboid(edge, edge, edge)).with_density(density);
        let place = [1.0 + 0.013 * round as f32, 0.5 * edge, 0.006 * round as f32];
        let cube = add(&mut world, cube, place);
        world.steer(walker, Vec3::X * 4.0).unwrap();
        let fastest = worst(&mut world, 2.0, 60.0, |world| {
            velocity(world, cube).length()
        });
        assert!(fastest < 8.0, "round {round}: {fastest}");
        assert!(position(&world, walker).x > 7.0, "round {round}");
    }
}

#[test]
fn it_pushes_a_raft_back_with_the_momentum_that_it_gains() {
    for mass in [40.0, 80.0, 400.0] {
        let mut world = sleepless();
        let raft = Collider::new(Shape::cuboid(20.0, 0.2, 2.0)).with_mass(mass);
        let afloat = Dynamics::default()
            .with_locked_rotation(BVec3::TRUE)
            .with_locked_translation(BVec3::new(false, true, false));
        let raft = add_with(&mut world, raft, Vec3::Y * -0.1, afloat);
        let walker = add_walker(&mut world, Vec3::ZERO);
        run(&mut world, 5);
        assert!(walk(&mut world, walker, Vec3::X * 3.0, 1.0));
        assert_near(velocity(&world, walker).x, 3.0 * mass / (mass + 80.0), 0.01);
        assert_near(velocity(&world, raft).x, -3.0 * 80.0 / (mass + 80.0), 0.01);
    }
}

#[test]
fn it_rides_a_light_plank_on_a_truck_that_speeds_up() {
    let mut world = World::new();
    let truck = add_block(
        &mut world,
        BodyKind::Kinematic,
        [8.0, 1.0, 4.0],
        Vec3::Y * -0.5,
    );
    let plank = Collider::new(Shape::cuboid(1.0, 0.04, 0.5)).with_mass(2.0);
    add(&mut world, plank, Vec3::Y * 0.02);
    let walker = add_walker(&mut world, Vec3::Y * 0.5);
    run(&mut world, 60);
    for step in 0..180 {
        let speed = Vec3::X * 3.0 * DT * step as f32;
        world.set_velocity(truck, speed, Vec3::ZERO).unwrap();
        run(&mut world, 1);
    }
    // It learns of each change of speed one step late.
    let offset = position(&world, walker) - position(&world, truck);
    assert_at(offset, [0.0, TALL + 0.54, 0.0], 9.0 * DT + 0.01);
}

#[test]
fn a_plate_feels_its_weight_and_both_fall_asleep() {
    for kind in [BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic] {
        let mut world = floored(true);
        configure(&mut world, |settings| settings.contact_events = true);
        let plate = Collider::new(Shape::cuboid(2.0, 0.1, 2.0)).with_mass(20.0);
        let plate = BodyDef::new(kind).with_collider(plate);
        let plate = world
            .add_body(&plate.with_position(Vec3::Y * 0.05))
            .unwrap();
        let walker = add_walker(&mut world, [0.3, 0.4, 0.0]);
        let mut events = 0;
        for _ in 0..180 {
            run(&mut world, 1);
            let own = world.contact_events().iter();
            events += own.filter(|event| event.bodies.contains(&walker)).count();
        }
        assert!(is_asleep(&world), "{kind:?}");
        let loads = world
            .contacts_of(plate)
            .filter(|point| point.bodies[1] == walker);
        assert_near(loads.map(|point| point.force).sum(), 80.0 * G, 0.01);
        assert_eq!(
            (events, Vec::from_iter(world.touching(walker))),
            (1, vec![plate])
        );
        world.remove_body(plate).unwrap();
        run(&mut world, 30);
        assert_near(position(&world, walker).y, TALL, 0.002);
    }
}

#[test]
fn a_sleeper_wakes_to_whatever_would_move_it() {
    type Cause = fn(&mut World, BodyId, [BodyId; 2]) -> Result<(), Error>;
    let causes: [Cause; 6] = [
        |world, walker, _| world.steer(walker, Vec3::X),
        |world, walker, _| world.jump(walker, 9.0),
        |world, _, [floor, _]| world.set_velocity(floor, Vec3::Z, Vec3::ZERO),
        |world, _, [floor, _]| world.set_pose(floor, Vec3::Y * -3.0, Quat::IDENTITY),
        |world, _, [_, wall]| world.set_velocity(wall, Vec3::X * 3.0, Vec3::ZERO),
        |world, _, _| {
            add_moving(
                world,
                cube().with_mass(900.0),
                [-2.0, 0.5, 0.0],
                Vec3::X * 6.0,
            );
            Ok(())
        },
    ];
    for (index, cause) in causes.into_iter().enumerate() {
        let mut world = World::new();
        let floor = add_block(
            &mut world,
            BodyKind::Kinematic,
            [20.0, 1.0, 20.0],
            Vec3::Y * -0.5,
        );
        let wall = add_block(
            &mut world,
            BodyKind::Kinematic,
            [0.2, 2.0, 2.0],
            [-2.7, 1.0, 0.0],
        );
        let walker = add_walker(&mut world, Vec3::ZERO);
        run(&mut world, 60);
        assert!(is_asleep(&world));
        cause(&mut world, walker, [floor, wall]).unwrap();
        run(&mut world, 60);
        assert!(
            position(&world, walker).distance(Vec3::Y * TALL) > 0.5,
            "cause {index}"
        );
    }
}
