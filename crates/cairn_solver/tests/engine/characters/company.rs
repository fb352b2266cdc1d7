//! Characters among bodies that move.

use super::*;

#[test]
fn it_rides_a_lift_with_a_steady_gap() {
    for is_gliding in [false, true] {
        let mut world = World::new();
        let lift = add_block(
            &mut world,
            BodyKind::Kinematic,
            [4.0, 0.2, 4.0],
            Vec3::Y * -0.1,
        );
        let walker = add_walker(&mut world, Vec3::ZERO);
        run(&mut world, 5);
        for step in 0..1200 {
            let pace = Vec3::Y * if step / 90 % 2 == 0 { 2.0 } else { -2.0 };
            match is_gliding {
                true => world.glide(lift, position(&world, lift) + pace * DT, Quat::IDENTITY, DT),
                false => world.set_velocity(lift, pace, Vec3::ZERO),
            }
            .unwrap();
            run(&mut world, 1);
            assert!(stands(&world, walker), "step {step}");
            assert_at(
                position(&world, walker) - position(&world, lift),
                Vec3::Y * (TALL + 0.1),
                1e-3,
            );
        }
    }
}

#[test]
fn it_rides_a_turntable_and_a_belt_and_keeps_their_speed_in_a_jump() {
    let mut world = World::new();
    let table = add_block(
        &mut world,
        BodyKind::Kinematic,
        [10.0, 1.0, 10.0],
        Vec3::Y * -0.5,
    );
    let walker = add_walker(&mut world, Vec3::X * 3.0);
    run(&mut world, 5);
    world.set_velocity(table, Vec3::Z, Vec3::Y).unwrap();
    assert!(walk(&mut world, walker, Vec3::ZERO, 10.0));
    let (below, above) = (state(&world, table), state(&world, walker));
    assert_at(
        below.rotation.inverse() * (above.position - below.position),
        [3.0, TALL + 0.5, 0.0],
        0.005,
    );
    assert!(below.rotation.angle_between(above.rotation) < 0.002);

    let mut world = World::new();
    add_floor(
        &mut world,
        slab().with_material(Material::default().with_surface_velocity(Vec3::X * 2.0)),
    );
    let walker = add_walker(&mut world, Vec3::ZERO);
    run(&mut world, 30);
    let start = position(&world, walker);
    world.jump(walker, 4.0).unwrap();
    run(&mut world, 120);
    assert_at(position(&world, walker) - start, Vec3::X * 4.0, 0.01);
}

#[test]
fn it_pushes_what_its_strength_can_move() {
    for (mass, moves) in [(2.0, true), (200.0, true), (1000.0, false)] {
        let (mut world, walker) = on_floor();
        let load = add(
            &mut world,
            Collider::new(Shape::cuboid(2.0, 1.0, 2.0)).with_mass(mass),
            [2.0, 0.5, 0.0],
        );
        assert!(walk(&mut world, walker, Vec3::X * 1.5, 4.0));
        let (x, gap) = (
            position(&world, load).x,
            position(&world, load).x - position(&world, walker).x,
        );
        assert!(if moves { x > 6.0 } else { x < 2.02 }, "{mass} kg at {x}");
        assert_near(gap, 1.3, 0.03);
    }
}

#[test]
fn it_is_pushed_by_a_heavy_ball_and_by_a_moving_wall_and_weighs_on_a_seesaw() {
    let (mut world, walker) = on_floor();
    let boulder = add_moving(
        &mut world,
        Collider::new(Shape::sphere(1.0))
            .with_mass(4000.0)
            .with_friction(0.0),
        [-2.0, 1.0, 0.0],
        Vec3::X * 5.0,
    );
    run(&mut world, 60);
    assert!(position(&world, walker).x > 3.5 && velocity(&world, boulder).x > 4.0);

    let (mut world, walker) = on_floor();
    let wall = add_block(
        &mut world,
        BodyKind::Kinematic,
        [0.2, 4.0, 4.0],
        [-1.0, 2.0, 0.0],
    );
    world.set_velocity(wall, Vec3::X * 2.0, Vec3::ZERO).unwrap();
    assert!(walk(&mut world, walker, Vec3::ZERO, 2.0));
    assert_at(position(&world, walker), [3.406, TALL, 0.0], 0.01);

    let mut world = World::new();
    let plank = add(
        &mut world,
        Collider::new(Shape::cuboid(6.0, 0.2, 2.0)).with_mass(100.0),
        Vec3::Y * -0.1,
    );
    let spring = JointKind::Hinge(Axis::FREE.with_motor(Motor::spring(0.0, 20_000.0, 5000.0)));
    join(
        &mut world,
        spring,
        [BodyId::WORLD, plank],
        Vec3::Y * -0.1,
        Vec3::Z,
    );
    let walker = add_walker(&mut world, Vec3::X * 2.0);
    run(&mut world, 300);
    assert_near(
        state(&world, plank).rotation.to_scaled_axis().z,
        -80.0 * G * 2.0 / 20_000.0,
        0.003,
    );
    assert!(stands(&world, walker));
}

#[test]
fn it_bears_a_crate_on_its_head_and_is_thrown_by_a_blast() {
    let (mut world, walker) = on_floor();
    let upright = Dynamics::default().with_locked_rotation(BVec3::TRUE);
    let hat = add_with(&mut world, cube().with_mass(20.0), Vec3::Y * 2.5, upright);
    assert!(walk(&mut world, walker, Vec3::ZERO, 3.0));
    assert_near(position(&world, hat).y, 2.3, 0.02);
    world.remove_body(hat).unwrap();
    world.push(walker, Push::Impulse(Vec3::Y * 400.0)).unwrap();
    assert_near(
        worst(&mut world, 1.0, 60.0, |world| position(world, walker).y),
        TALL + 25.0 / (2.0 * G),
        0.02,
    );
}
