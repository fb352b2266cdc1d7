use crate::support::*;

#[test]
fn a_body_falls_at_g_whatever_its_mass() {
    let mut world = World::new();
    let bodies = [1e-3, 1e5].map(|density| {
        add(
            &mut world,
            cube().with_density(density),
            [density.ln(), 0.0, 0.0],
        )
    });
    run(&mut world, 60);
    for body in bodies {
        assert_near(state(&world, body).linear_velocity.y, -G, 1e-3);
        // Semi-implicit Euler is ahead by half a substep.
        assert_near(
            state(&world, body).position.y,
            -0.5 * G * (1.0 + DT / 4.0),
            1e-3,
        );
    }
}

#[test]
fn a_slab_spun_about_its_middle_axis_flips_and_keeps_momentum_and_energy() {
    let mut world = weightless();
    let slab = dynamic(Collider::new(Shape::cuboid(0.2, 1.0, 2.0)), Vec3::ZERO);
    let body = world
        .add_body(&slab.with_angular_velocity(Vec3::new(0.01, 6.0, 0.0)))
        .unwrap();
    let (_, momentum, energy) = totals(&world);
    let mut lowest = 1f32;
    for _ in 0..3600 {
        run(&mut world, 1);
        lowest = lowest.min((state(&world, body).rotation * Vec3::Y).y);
        assert!(totals(&world).1.distance(momentum) < 1e-3 * momentum.length());
        assert_near(totals(&world).2 / energy, 1.0, 2e-3);
    }
    assert!(lowest < -0.99);
}

#[test]
fn a_top_precesses_at_momentum_over_transverse_inertia_at_any_spin() {
    for pace in [3.0, 300.0] {
        let mut world = weightless();
        let shape = Shape::capsule(0.1, 1.0);
        let top = dynamic(Collider::new(shape.clone()), Vec3::ZERO);
        let body = world
            .add_body(&top.with_angular_velocity(Vec3::new(0.3, 1.0, 0.0) * pace))
            .unwrap();
        let (_, momentum, energy) = totals(&world);
        run(&mut world, 60);
        let turn = Quat::from_scaled_axis(momentum / shape.mass_properties(1.0).inertia.x_axis.x);
        assert!((state(&world, body).rotation * Vec3::Y).distance(turn * Vec3::Y) < 5e-3);
        assert_near(totals(&world).2 / energy, 1.0, 1e-3);
    }
}

#[test]
fn fast_spin_about_any_axis_keeps_momentum_and_stays_near_its_energy() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..20 {
        let mut world = weightless();
        let spin = random_vector(&mut rng).normalize() * 100.0;
        let body =
            dynamic(random_collider(&mut rng), Vec3::ZERO).with_rotation(random_rotation(&mut rng));
        world.add_body(&body.with_angular_velocity(spin)).unwrap();
        let (_, momentum, energy) = totals(&world);
        run(&mut world, 600);
        assert!(totals(&world).1.distance(momentum) < 2e-3 * momentum.length());
        assert_near(totals(&world).2 / energy, 1.0, 0.01);
    }
}

#[test]
fn a_kinematic_body_keeps_its_velocity() {
    let mut world = World::new();
    let mover = BodyDef::new(BodyKind::Kinematic).with_collider(cube());
    let body = world
        .add_body(
            &mover
                .with_linear_velocity(Vec3::X)
                .with_angular_velocity(Vec3::Y),
        )
        .unwrap();
    run(&mut world, 120);
    assert!(state(&world, body).position.distance(2.0 * Vec3::X) < 1e-4);
    assert!(
        state(&world, body)
            .rotation
            .abs_diff_eq(Quat::from_rotation_y(2.0), 1e-4)
    );
}

#[test]
fn a_body_that_wobbles_far_in_each_of_many_substeps_keeps_its_energy() {
    let mut rng = Rng::with_seed(3);
    for round in 0..20 {
        let mut world = weightless();
        configure(&mut world, |settings| settings.substeps = 32);
        let capsule = Collider::new(Shape::capsule(0.003, 0.003 + 0.01 * rng.f32()));
        let def = dynamic(capsule, Vec3::ZERO).with_angular_velocity(random_vector(&mut rng) * 3e4);
        world.add_body(&def).unwrap();
        let start = energy(&world);
        run(&mut world, 5);
        assert!((energy(&world) / start - 1.0).abs() < 0.01, "round {round}");
    }
}
