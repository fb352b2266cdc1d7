use std::f32::consts::TAU;

use crate::support::*;

#[test]
fn a_pendulum_swings_with_the_textbook_period() {
    for kind in [JointKind::ball(), JointKind::hinge()] {
        let mut world = sleepless();
        let post = add_post(&mut world);
        let bob = add(
            &mut world,
            ball(),
            Quat::from_rotation_z(0.1) * Vec3::new(0.0, -2.0, 0.0),
        );
        join(&mut world, kind, [post, bob], Vec3::ZERO, Vec3::Z);
        let mut crossings = Vec::new();
        for step in 0..1200 {
            let before = state(&world, bob).position.x;
            run(&mut world, 1);
            let after = state(&world, bob).position.x;
            if before > 0.0 && after <= 0.0 {
                crossings.push((step as f32 + before / (before - after)) * DT);
            }
        }
        // T = 2π √(I / m g l), times 1 + θ²/16.
        let period = TAU * ((4.0 + 0.4 * 0.25) / (G * 2.0)).sqrt() * (1.0 + 0.01 / 16.0);
        assert_near((crossings[5] - crossings[0]) / 5.0 / period, 1.0, 2e-3);
    }
}

#[test]
fn each_link_of_a_chain_carries_the_weight_below_it() {
    let mut world = sleepless();
    let mut above = add_post(&mut world);
    let joints = [0.0, -1.0, -2.0, -3.0].map(|y| {
        let link = add(&mut world, cube(), [0.0, y - 0.5, 0.0]);
        let upper = std::mem::replace(&mut above, link);
        join(
            &mut world,
            JointKind::ball(),
            [upper, link],
            [0.0, y, 0.0],
            Vec3::X,
        )
    });
    run(&mut world, 120);
    for (joint, below) in joints.into_iter().zip([4.0, 3.0, 2.0, 1.0]) {
        assert!(
            world
                .joint(joint)
                .unwrap()
                .force
                .distance(Vec3::Y * G * below)
                < 0.05
        );
        assert!(joint_gap(&world, joint) < 1e-3);
    }
}

#[test]
fn a_fixed_joint_holds_a_beam_out_with_weight_times_arm() {
    let mut world = sleepless();
    let post = add_post(&mut world);
    let beam = add(
        &mut world,
        Collider::new(Shape::cuboid(4.0, 0.5, 0.5)),
        [2.0, 0.0, 0.0],
    );
    let joint = join(
        &mut world,
        JointKind::Fixed,
        [post, beam],
        Vec3::ZERO,
        Vec3::Y,
    );
    run(&mut world, 120);
    assert!(state(&world, beam).position.distance(2.0 * Vec3::X) < 1e-3);
    assert!(
        world
            .joint(joint)
            .unwrap()
            .torque
            .distance(Vec3::Z * 2.0 * G)
            < 0.05
    );
}

#[test]
fn a_hinge_stops_at_each_limit_however_wide() {
    for limit in [-0.5f32, 1.0, 4.7, -8.0] {
        let mut world = weightless();
        let post = add_post(&mut world);
        let door =
            dynamic(cube(), Vec3::ZERO).with_angular_velocity(Vec3::Z * 3.0 * limit.signum());
        let door = world.add_body(&door).unwrap();
        let kind = JointKind::limited_hinge(limit.min(0.0), limit.max(0.0));
        let joint = join(&mut world, kind, [post, door], Vec3::ZERO, Vec3::Z);
        run(&mut world, 180);
        assert_near(world.joint(joint).unwrap().angle, limit, 0.005);
        assert!(
            state(&world, door)
                .rotation
                .angle_between(Quat::from_rotation_z(limit))
                < 0.005
        );
    }
}

#[test]
fn a_hinge_keeps_only_the_spin_about_its_axis() {
    let mut world = weightless();
    let post = add_post(&mut world);
    let axis = Vec3::new(1.0, 2.0, 2.0) / 3.0;
    let spin = Vec3::new(20.0, -3.0, 7.0);
    let wheel = world
        .add_body(&dynamic(ball(), Vec3::ZERO).with_angular_velocity(spin))
        .unwrap();
    join(
        &mut world,
        JointKind::hinge(),
        [post, wheel],
        Vec3::ZERO,
        axis,
    );
    run(&mut world, 120);
    assert!(
        state(&world, wheel)
            .angular_velocity
            .distance(axis * spin.dot(axis))
            < 0.01
    );
}

#[test]
fn a_free_linkage_keeps_its_momentum_and_gains_no_energy() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..30 {
        let mut world = weightless();
        let links: Vec<BodyId> = (0..4)
            .map(|x| {
                let link = dynamic(
                    random_collider(&mut rng).with_layers(0, 0),
                    [x as f32, 0.0, 0.0],
                );
                world
                    .add_body(&link.with_linear_velocity(random_vector(&mut rng)))
                    .unwrap()
            })
            .collect();
        let kinds = [
            JointKind::ball(),
            JointKind::limited_hinge(-1.0, 1.0),
            JointKind::Fixed,
        ];
        let joints: Vec<JointId> = (kinds.into_iter().enumerate())
            .map(|(x, kind)| {
                let axis = random_vector(&mut rng).normalize();
                join(
                    &mut world,
                    kind,
                    [links[x], links[x + 1]],
                    [x as f32 + 0.5, 0.0, 0.0],
                    axis,
                )
            })
            .collect();
        let (momentum, spin, energy) = totals(&world);
        run(&mut world, 240);
        assert!(totals(&world).0.distance(momentum) < 1e-3);
        assert!(totals(&world).1.distance(spin) < 0.02 * (spin.length() + energy.sqrt()));
        assert!(totals(&world).2 <= energy);
        assert!(joints.iter().all(|&joint| joint_gap(&world, joint) < 2e-3));
    }
}

#[test]
fn joined_bodies_collide_only_if_asked_or_once_freed() {
    let mut world = weightless();
    let [a, b] = [0.0, 0.5].map(|x| add(&mut world, ball(), [x, 0.0, 0.0]));
    let joint = join(
        &mut world,
        JointKind::ball(),
        [a, b],
        [0.25, 0.0, 0.0],
        Vec3::X,
    );
    run(&mut world, 5);
    assert_eq!(world.stats().contacts, 0);

    let mut colliding = JointDef::new(JointKind::ball(), a, b);
    colliding.collide = true;
    world.set_joint(joint, &colliding).unwrap();
    run(&mut world, 1);
    assert_eq!(world.stats().contacts, 1);

    world.remove_joint(joint).unwrap();
    run(&mut world, 120);
    assert!(
        state(&world, a)
            .position
            .distance(state(&world, b).position)
            > 0.99
    );
}

#[test]
fn a_chain_torn_between_kinematic_bodies_stays_calm_and_closes_again() {
    let kinds = [
        JointKind::ball(),
        JointKind::limited_hinge(-1.0, 1.0),
        JointKind::Fixed,
    ];
    for (kind, is_teleport) in kinds.iter().flat_map(|kind| [(kind, false), (kind, true)]) {
        let mut world = World::new();
        let [first, last] = [0.0, 3.0].map(|x| {
            let handle = BodyDef::new(BodyKind::Kinematic).with_position(Vec3::X * x);
            world.add_body(&handle).unwrap()
        });
        let link = Collider::new(Shape::cuboid(0.4, 0.1, 0.15));
        let mut chain = vec![first];
        chain.extend(
            (0..6).map(|k| add(&mut world, link.clone(), Vec3::X * (0.25 + 0.5 * k as f32))),
        );
        chain.push(last);
        for (k, ends) in chain.windows(2).enumerate() {
            let place = Vec3::X * 0.5 * k as f32;
            join(&mut world, kind.clone(), [ends[0], ends[1]], place, Vec3::Z);
        }
        run(&mut world, 30);
        let away = Vec3::new(1.0, 0.3, 0.2);
        match is_teleport {
            true => world.set_pose(last, away * 20.0, Quat::IDENTITY).unwrap(),
            false => world.set_velocity(last, away, Vec3::ZERO).unwrap(),
        }
        let fastest = worst(&mut world, 5.0, 60.0, top_speed);
        world.set_velocity(last, Vec3::ZERO, Vec3::ZERO).unwrap();
        world.set_pose(last, Vec3::X * 3.0, Quat::IDENTITY).unwrap();
        run(&mut world, 180);
        let gap = widest_gap(&world);
        assert!(fastest < 60.0 && gap < 0.02, "{kind:?}: {fastest}, {gap}");
    }
}
