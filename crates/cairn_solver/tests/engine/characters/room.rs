//! Characters that are short of room.

use super::*;

fn capsule(height: f32) -> Option<Collider> {
    Some(Collider::new(Shape::capsule(0.3, height - 0.6)).with_mass(80.0))
}

#[test]
fn it_stops_where_a_ramp_meets_a_ceiling() {
    for (degrees, pace) in [3.0_f32, 10.0, 20.0, 45.0]
        .into_iter()
        .flat_map(|d| [(d, 5.0), (d, 12.0)])
    {
        let (mut world, walker) = on_floor();
        add_ramp(&mut world, degrees.to_radians());
        add_block(
            &mut world,
            BodyKind::Static,
            [90.0, 0.2, 20.0],
            Vec3::Y * 3.0,
        );
        world.steer(walker, Vec3::X * pace).unwrap();
        let top = worst(&mut world, 7.0, 60.0, |world| {
            position(world, walker).y + 0.9
        });
        assert_near(top, 2.895, 0.005);
        let drift = drift_from(&world);
        assert!(
            worst(&mut world, 2.0, 60.0, drift) < 1e-3,
            "{degrees} at {pace}"
        );
        assert!(walk(&mut world, walker, Vec3::X * -pace, 6.0));
        assert_near(position(&world, walker).y, TALL, 0.01);
    }
}

#[test]
fn a_new_collider_keeps_its_feet_and_waits_for_room() {
    let mut world = World::new();
    add_static(&mut world, flat_field(80, 0.25), Vec3::ZERO);
    add_block(
        &mut world,
        BodyKind::Static,
        [2.0, 0.2, 2.0],
        [3.0, 1.3, 0.0],
    );
    let walker = add_walker(&mut world, Vec3::ZERO);
    run(&mut world, 5);
    let resize = |world: &mut World, height: f32, shown: f32| {
        world.set_collider(walker, capsule(height)).unwrap();
        assert_eq!(world.collider(walker), capsule(height).as_ref());
        for _ in 0..60 {
            run(world, 1);
            assert!(stands(world, walker));
            assert_near(position(world, walker).y, 0.5 * shown + 0.006, 0.002);
        }
    };
    for height in [1.0, 1.8, 1.0] {
        resize(&mut world, height, height);
    }
    walk(&mut world, walker, Vec3::X * 3.0, 1.0);
    world.steer(walker, Vec3::ZERO).unwrap();
    resize(&mut world, 1.8, 1.0);
    assert!(walk(&mut world, walker, Vec3::X * 3.0, 1.0));
    assert_near(position(&world, walker).y, TALL, 0.002);

    // A game may also move it to suit.
    world.steer(walker, Vec3::ZERO).unwrap();
    for height in [1.0, 1.8] {
        let place = position(&world, walker).with_y(0.5 * height + 0.006);
        world.set_pose(walker, place, Quat::IDENTITY).unwrap();
        resize(&mut world, height, height);
    }
}

#[test]
fn it_rises_out_of_a_fine_mesh_that_it_is_spawned_in() {
    for depth in [0.1, 0.4, 0.9] {
        let mut world = World::new();
        add_static(&mut world, flat_field(40, 0.1), Vec3::ZERO);
        let walker = add_walker(&mut world, [0.02, -depth, 0.03]);
        run(&mut world, 5);
        assert_at(position(&world, walker), [0.02, TALL, 0.03], 0.01);
    }
}

#[test]
fn it_leaves_a_platform_that_comes_down_on_it_at_that_speed() {
    let (mut world, walker) = on_floor();
    world
        .set_pose(walker, Vec3::Y * 20.0, Quat::IDENTITY)
        .unwrap();
    run(&mut world, 1);
    world
        .set_velocity(walker, Vec3::Y * 7.0, Vec3::ZERO)
        .unwrap();
    let platform = add_block(
        &mut world,
        BodyKind::Kinematic,
        [4.0, 0.2, 4.0],
        Vec3::Y * 22.0,
    );
    world
        .set_velocity(platform, Vec3::Y * -3.0, Vec3::ZERO)
        .unwrap();
    while velocity(&world, walker).y > 0.0 {
        run(&mut world, 1);
    }
    assert_near(velocity(&world, walker).y, -3.0, 1e-3);
    run(&mut world, 30);
    assert_near(velocity(&world, walker).y, -3.0 - 0.5 * G, 1e-3);
}

#[test]
fn a_press_does_not_push_it_through_a_thin_floor_or_wall() {
    for way in [Vec3::NEG_Y, Vec3::X, Vec3::new(0.6, -0.8, 0.0)] {
        let mut world = World::new();
        add_static(&mut world, flat_field(40, 0.5), Vec3::ZERO);
        add_block(&mut world, BodyKind::Static, [0.02, 20.0, 20.0], Vec3::X);
        let walker = add_walker(&mut world, Vec3::ZERO);
        let press = add_block(
            &mut world,
            BodyKind::Kinematic,
            [2.0; 3],
            Vec3::Y - way * 3.0,
        );
        world.set_velocity(press, way * 4.0, Vec3::ZERO).unwrap();
        for _ in 0..90 {
            run(&mut world, 1);
            let now = position(&world, walker);
            assert!(now.y > 0.89 && now.x < 0.7, "{way}: {now}");
        }
    }
}

#[test]
fn a_crowd_that_is_spawned_at_one_point_parts() {
    for (count, steps, least) in [
        (2, 60, 0.59),
        (12, 120, 0.58),
        (199, 300, 0.58),
        (200, 300, 0.58),
    ] {
        let mut world = floored(true);
        let crowd = Vec::from_iter((0..count).map(|_| add_walker(&mut world, Vec3::ZERO)));
        let fastest = worst(&mut world, steps as f32 * DT, 60.0, top_speed);
        assert!(fastest < 2.0 + (count as f32).sqrt(), "{count}: {fastest}");
        for (index, &walker) in crowd.iter().enumerate() {
            let own = position(&world, walker);
            assert_near(own.y, TALL, 0.01);
            for &other in &crowd[..index] {
                let apart = own.distance(position(&world, other));
                assert!(apart > least, "{count}: {apart}");
            }
        }
    }
}
