use crate::support::*;

#[test]
fn a_gliding_platform_carries_its_load_at_any_rate_of_updates() {
    for steps_apart in [1, 3] {
        let mut world = World::new();
        let platform = add_block(
            &mut world,
            BodyKind::Kinematic,
            [4.0, 1.0, 4.0],
            Vec3::Y * -0.5,
        );
        let load = add(&mut world, cube(), [1.0, 0.5, 0.0]);
        run(&mut world, 60);
        let mut goal = (Vec3::ZERO, Quat::IDENTITY);
        for step in (steps_apart..=180).step_by(steps_apart) {
            let progress = (step as f32 * DT).powi(2) / 9.0;
            goal = (
                Vec3::new(3.0, 2.0, 0.0) * progress - Vec3::Y * 0.5,
                Quat::from_rotation_y(progress),
            );
            world
                .glide(platform, goal.0, goal.1, steps_apart as f32 * DT)
                .unwrap();
            assert_eq!(position(&world, platform), goal.0);
            run(&mut world, steps_apart);
        }
        assert_at(
            position(&world, load),
            goal.0 + goal.1 * Vec3::new(1.0, 1.0, 0.0),
            0.03,
        );
        run(&mut world, 5);
        assert_eq!(
            (position(&world, platform), velocity(&world, platform)),
            (goal.0, Vec3::ZERO)
        );
    }
}

#[test]
fn a_carried_sensor_follows_its_body_and_senses_only_others() {
    let mut world = weightless();
    let carrier = add_moving(&mut world, cube(), Vec3::ZERO, Vec3::X * 6.0);
    let post = add_block(&mut world, BodyKind::Static, [0.2; 3], [4.0, 1.5, 0.0]);
    let feeler = BodyDef::new(BodyKind::Kinematic)
        .with_collider(Collider::new(Shape::sphere(0.8)).with_sensor(true));
    let feeler = world.add_body(&feeler).unwrap();
    world
        .set_carrier(feeler, Some((carrier, Vec3::Y, Quat::IDENTITY)))
        .unwrap();
    let mut events = Vec::new();
    for _ in 0..60 {
        run(&mut world, 1);
        assert_at(
            position(&world, feeler),
            position(&world, carrier) + Vec3::Y,
            1e-6,
        );
        events.extend(
            world
                .contact_events()
                .iter()
                .map(|event| (event.bodies, event.started)),
        );
    }
    assert_eq!(events, [([post, feeler], true), ([post, feeler], false)]);
    assert_refused(
        world.set_carrier(feeler, Some((feeler, Vec3::Y, Quat::IDENTITY))),
        "not carried",
    );
    assert_refused(world.glide(post, Vec3::Y, Quat::IDENTITY, 0.0), "kinematic");
}

#[test]
fn a_carried_mesh_lifts_what_lies_on_it() {
    let mut world = World::new();
    let lift = world.add_body(&BodyDef::new(BodyKind::Kinematic)).unwrap();
    let deck = world
        .add_body(
            &BodyDef::new(BodyKind::Kinematic).with_collider(Collider::new(flat_field(4, 1.0))),
        )
        .unwrap();
    world
        .set_carrier(deck, Some((lift, Vec3::Y, Quat::IDENTITY)))
        .unwrap();
    let load = add(&mut world, cube(), Vec3::Y * 1.5);
    run(&mut world, 60);
    world
        .set_velocity(lift, Vec3::new(0.2, 1.0, 0.0), Vec3::ZERO)
        .unwrap();
    run(&mut world, 120);
    assert_at(position(&world, load), [0.4, 3.5, 0.0], 0.01);
}
