//! Crouching, late and double jumps, and free motion.

use super::*;

#[test]
fn it_crouches_under_a_beam_and_stands_up_only_past_it() {
    for shape in [
        Shape::capsule(0.3, 1.2),
        Shape::cylinder(0.3, 1.8),
        Shape::cuboid(0.6, 1.8, 0.6),
    ] {
        let (mut world, walker) = on_floor();
        world
            .set_collider(walker, Some(Collider::new(shape).with_mass(80.0)))
            .unwrap();
        add_block(
            &mut world,
            BodyKind::Static,
            [4.0, 1.0, 4.0],
            [3.0, 1.7, 0.0],
        );
        let is_down = |world: &World| world.character(walker).unwrap().is_crouching;
        walk(&mut world, walker, Vec3::X * 2.0, 1.0);
        assert!(position(&world, walker).x < 0.71);
        world.crouch(walker, true).unwrap();
        assert!(walk(&mut world, walker, Vec3::X * 2.0, 1.0));
        world.crouch(walker, false).unwrap();
        assert!(walk(&mut world, walker, Vec3::ZERO, 2.0) && is_down(&world));
        assert_at(position(&world, walker), [2.7, TALL, 0.0], 0.05);
        assert_near(world.mass(walker).unwrap(), 80.0, 1e-3);
        assert!(walk(&mut world, walker, Vec3::X * 2.0, 1.5) && !is_down(&world));
        assert_near(position(&world, walker).y, TALL, 0.002);
    }
}

#[test]
fn it_may_jump_just_after_a_ledge_and_just_before_it_lands() {
    for (wait, jumps) in [(0, true), (4, true), (8, false)] {
        let mut world = World::new();
        add_block(&mut world, BodyKind::Static, [2.0; 3], Vec3::NEG_Y);
        let walker = add_walker(&mut world, Vec3::ZERO);
        run(&mut world, 5);
        while walk(&mut world, walker, Vec3::X * 4.0, 1.01 * DT) {}
        run(&mut world, wait);
        world.jump(walker, 5.0).unwrap();
        run(&mut world, 1);
        assert_eq!(velocity(&world, walker).y > 4.8, jumps, "{wait} late");

        let (mut world, walker) = on_floor();
        world.jump(walker, 0.5 * G).unwrap();
        run(&mut world, 59 - wait);
        world.jump(walker, 5.0).unwrap();
        run(&mut world, 20);
        assert_eq!(!stands(&world, walker), jumps, "{wait} early");
    }
}

#[test]
fn it_jumps_in_the_air_as_often_as_it_may() {
    for air_jumps in 0..3 {
        let (mut world, walker) = on_floor();
        let settings = Character::default().with_air_jumps(air_jumps);
        world.set_character(walker, Some(&settings)).unwrap();
        for _ in 0..2 {
            let mut top = 0.0_f32;
            for _ in 0..=air_jumps + 1 {
                world.jump(walker, 0.5 * G).unwrap();
                top = top.max(worst(&mut world, 0.501, 60.0, |world| {
                    position(world, walker).y
                }));
            }
            assert_near(top - TALL, (air_jumps + 1) as f32 * G / 8.0, 0.1);
            run(&mut world, 120);
        }
    }
}

#[test]
fn a_free_character_hovers_climbs_a_wall_and_falls_when_let_go() {
    let (mut world, walker) = on_floor();
    add_block(
        &mut world,
        BodyKind::Static,
        [1.0, 20.0, 4.0],
        [1.0, 10.0, 0.0],
    );
    world.set_free(walker, true).unwrap();
    walk(&mut world, walker, [1.0, 2.0, 0.0], 2.0);
    assert_at(position(&world, walker), [0.194, TALL + 3.95, 0.0], 0.05);
    walk(&mut world, walker, Vec3::ZERO, 0.2);
    let drift = drift_from(&world);
    assert!(worst(&mut world, 2.0, 60.0, drift) < 1e-4 && is_asleep(&world));
    world.set_free(walker, false).unwrap();
    run(&mut world, 30);
    assert_near(velocity(&world, walker).y, -0.5 * G, 1e-3);
    world.set_free(walker, true).unwrap();
    walk(&mut world, walker, [0.0, -5.0, 1.0], 2.0);
    assert!(stands(&world, walker));
    assert_near(position(&world, walker).y, TALL, 0.004);
}

#[test]
fn a_moment_on_a_fast_floor_gives_no_more_speed_than_its_legs_took_up() {
    let mut world = World::new();
    let train = add_block(
        &mut world,
        BodyKind::Kinematic,
        [200.0, 2.0, 8.0],
        Vec3::NEG_Y,
    );
    (world.set_velocity(train, Vec3::X * 20.0, Vec3::ZERO)).unwrap();
    let walker = add_walker(&mut world, Vec3::Y);
    while !stands(&world, walker) {
        run(&mut world, 1);
    }
    run(&mut world, 2);
    let taken = velocity(&world, walker).x;
    assert!((0.5..4.0).contains(&taken), "{taken}");
    world.jump(walker, 5.0).unwrap();
    run(&mut world, 45);
    assert_near(velocity(&world, walker).x, taken, 0.01);
}

#[test]
fn a_force_lifts_it_only_when_it_outdoes_its_weight() {
    for share in [0.9, 1.2, 6.0] {
        let (mut world, walker) = on_floor();
        let lift = Directed::World(Vec3::Y * 80.0 * G * share);
        (world.set_dynamics(walker, &Dynamics::default().with_force(lift))).unwrap();
        run(&mut world, 60);
        let rise = 0.5 * G * (share - 1.0_f32).max(0.0);
        assert_near(position(&world, walker).y - TALL, rise, 0.02 * rise + 0.002);
    }
}

#[test]
fn a_teleport_leaves_its_ground_behind() {
    for (spin, height) in [(0.0, 2.0), (1.0, 0.0)] {
        let mut world = World::new();
        add_block(
            &mut world,
            BodyKind::Static,
            [9.0, 2.0, 9.0],
            [0.0, -1.0, 300.0],
        );
        let train = add_block(
            &mut world,
            BodyKind::Kinematic,
            [200.0, 2.0, 8.0],
            Vec3::NEG_Y,
        );
        (world.set_velocity(train, Vec3::X * 20.0, Vec3::Y * spin)).unwrap();
        let walker = add_walker(&mut world, Vec3::ZERO);
        run(&mut world, 90);
        let home = Vec3::new(0.0, TALL, 300.0);
        (world.set_pose(walker, home + Vec3::Y * height, Quat::IDENTITY)).unwrap();
        world.set_velocity(walker, Vec3::ZERO, Vec3::ZERO).unwrap();
        run(&mut world, 60);
        assert_at(position(&world, walker), home, 0.002);
    }
}

#[test]
fn with_no_collider_it_falls() {
    let (mut world, walker) = on_floor();
    world.set_collider(walker, None).unwrap();
    run(&mut world, 60);
    assert!(!stands(&world, walker));
    assert_near(velocity(&world, walker).y, -G, 0.01);
}
