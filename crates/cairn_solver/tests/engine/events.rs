use std::collections::BTreeSet;

use crate::support::*;

fn events_of(world: &mut World, steps: usize) -> Vec<ContactEvent> {
    configure(world, |settings| settings.contact_events = true);
    let step = |_| {
        run(world, 1);
        world.contact_events().to_vec()
    };
    (0..steps).flat_map(step).collect()
}

fn starts(events: &[ContactEvent]) -> Vec<bool> {
    events.iter().map(|event| event.started).collect()
}

fn add_sensor(world: &mut World, shape: Shape, position: Vec3) -> BodyId {
    let def = BodyDef::new(BodyKind::Static).with_collider(Collider::new(shape).with_sensor(true));
    world.add_body(&def.with_position(position)).unwrap()
}

#[test]
fn a_bullet_removed_at_its_start_event_has_one_start_and_one_end() {
    for (restitution, height) in [0.0, 0.5]
        .into_iter()
        .flat_map(|e| (0..20).map(move |k| (e, 3.0 + 0.09 * k as f32)))
    {
        let mut world = weightless();
        let wall = add_floor(&mut world, slab());
        let shot = ball().with_mass(2.0).with_restitution(restitution);
        let bullet = dynamic(shot, Vec3::Y * height).with_linear_velocity(Vec3::Y * -100.0);
        let bullet = world.add_body(&bullet).unwrap();
        let start = (0..5).find_map(|_| events_of(&mut world, 1).pop()).unwrap();
        assert!(start.started && start.bodies == [wall, bullet]);
        let impact = start.impact.unwrap();
        assert!(
            impact.normal.distance(Vec3::Y) < 1e-6 && impact.position.length() < 1e-3,
            "{impact:?}"
        );
        assert_near(impact.speed, 100.0, 0.01);
        assert_near(impact.impulse, 200.0 * (1.0 + restitution), 1.0);
        assert_eq!(world.touching(wall).collect::<Vec<_>>(), [bullet]);

        world.remove_body(bullet).unwrap();
        assert_eq!(starts(&events_of(&mut world, 1)), [false]);
        assert_eq!(
            world.touching(wall).count() + world.contact_points().count(),
            0
        );
        assert_eq!(events_of(&mut world, 5), []);
    }
}

#[test]
fn a_contact_lasts_through_sleep_and_ends_when_its_support_goes() {
    let mut world = World::new();
    let floor = add_static(&mut world, flat_field(8, 0.5), Vec3::ZERO);
    let body = add(&mut world, cube(), Vec3::Y);
    assert_eq!(starts(&events_of(&mut world, 120)), [true]);
    assert!(state(&world, body).sleeping);
    world.wake(body).unwrap();
    assert_eq!(events_of(&mut world, 120), []);
    world
        .set_pose(floor, Vec3::Y * -50.0, Quat::IDENTITY)
        .unwrap();
    assert_eq!(starts(&events_of(&mut world, 1)), [false]);
}

#[test]
fn sensors_made_far_away_sense_nothing() {
    let mut world = weightless();
    add(&mut world, Collider::new(Shape::sphere(10.0)), Vec3::ZERO);
    for _ in 0..60 {
        add_sensor(&mut world, Shape::sphere(10.0), Vec3::X * 100.0);
        assert_eq!(events_of(&mut world, 1), []);
    }
}

#[test]
fn a_growing_sensor_keeps_what_is_inside_it() {
    let mut world = World::new();
    add_floor(&mut world, slab());
    let sensor = add_sensor(&mut world, Shape::cuboid(4.0, 4.0, 4.0), Vec3::ZERO);
    let body = add(&mut world, cube(), Vec3::Y * 4.0);
    let mut entry = events_of(&mut world, 120);
    entry.retain(|event| event.is_sensor);
    assert!(
        matches!(entry[..], [event] if event.started && event.is_sensor && event.bodies == [sensor, body])
    );
    assert_near(state(&world, body).position.y, 0.5, 0.002);
    for step in 0..60 {
        let size = Vec3::splat(4.0 + 0.01 * step as f32);
        world
            .set_collider(
                sensor,
                Some(Collider::new(Shape::Cuboid { size }).with_sensor(true)),
            )
            .unwrap();
        assert_eq!(events_of(&mut world, 1), []);
    }
    world.remove_body(body).unwrap();
    add(&mut world, cube(), Vec3::Y * 0.5);
    let mut events = events_of(&mut world, 9);
    events.retain(|event| event.is_sensor);
    assert_eq!(starts(&events), [false, true]);
}

#[test]
fn starts_and_ends_alternate_through_any_edits() {
    let (mut rng, mut world) = (Rng::with_seed(1), World::new());
    let floor = add_static(&mut world, flat_field(20, 1.0), Vec3::ZERO);
    let (mut bodies, mut open, mut count) = (Vec::new(), BTreeSet::new(), 0);
    let mut check = |world: &mut World| {
        for event in events_of(world, 1) {
            let key = (event.bodies, event.is_sensor);
            assert!(
                if event.started {
                    open.insert(key)
                } else {
                    open.remove(&key)
                },
                "{event:?}"
            );
            count += 1;
        }
        open.len()
    };
    for _ in 0..3000 {
        let collider = random_solid(&mut rng).with_sensor(rng.u8(0..6) == 0);
        let place = random_vector(&mut rng) * 1.5 + Vec3::Y * 2.0;
        if bodies.len() < 30 {
            bodies.push(add(&mut world, collider.clone(), place));
        }
        let (index, kinds) = (
            rng.usize(0..bodies.len()),
            [BodyKind::Dynamic, BodyKind::Static, BodyKind::Kinematic],
        );
        match rng.u8(0..16) {
            0 => world.remove_body(bodies.swap_remove(index)),
            1 => world.set_collider(bodies[index], Some(collider)),
            2 => world.set_pose(bodies[index], place, Quat::IDENTITY),
            3 => world.set_kind(bodies[index], kinds[rng.usize(0..3)]),
            _ => Ok(()),
        }
        .unwrap();
        check(&mut world);
    }
    for body in bodies.into_iter().chain([floor]) {
        world.remove_body(body).unwrap();
    }
    assert_eq!(check(&mut world), 0);
    assert!(count > 1000);
}

#[test]
fn a_hook_makes_a_one_way_platform_and_changes_friction() {
    let mut world = sleepless();
    let platform = add_floor(&mut world, slab().with_hook(true));
    let jumper = dynamic(cube(), Vec3::Y * -3.0).with_linear_velocity(Vec3::new(1.0, 10.0, 0.0));
    let jumper = world.add_body(&jumper).unwrap();
    for _ in 0..180 {
        let hook = |_: &World, contact: &mut PendingContact| {
            let up = if contact.bodies[0] == platform {
                1.0
            } else {
                -1.0
            };
            contact.enabled = contact.normal.y * up > 0.7 && contact.separation > -0.02;
            contact.friction = 0.0;
        };
        world.step_with_hook(DT, &SingleThread, hook).unwrap();
    }
    assert_near(state(&world, jumper).position.y, 0.5, 0.002);
    assert_near(state(&world, jumper).linear_velocity.x, 1.0, 1e-3);
    run(&mut world, 30);
    assert_near(state(&world, jumper).linear_velocity.x, 0.0, 1e-3);
}

#[test]
fn a_fast_sensor_senses_what_it_crosses() {
    for kind in [BodyKind::Dynamic, BodyKind::Kinematic] {
        for (start, speed) in (0..20).flat_map(|start| [(start, 100.0), (start, 700.0)]) {
            let mut world = weightless();
            let wall = add_static(&mut world, Shape::cuboid(0.2, 10.0, 10.0), Vec3::ZERO);
            let sensor = BodyDef::new(kind)
                .with_collider(Collider::new(Shape::sphere(0.05)).with_sensor(true))
                .with_position(Vec3::X * (-3.0 - 0.083 * start as f32))
                .with_linear_velocity(Vec3::X * speed);
            let sensor = world.add_body(&sensor).unwrap();
            let events = events_of(&mut world, 10);
            let seen = Vec::from_iter(events.iter().map(|event| (event.bodies, event.started)));
            assert_eq!(
                seen,
                [([wall, sensor], true), ([wall, sensor], false)],
                "{kind:?} {start}"
            );
        }
    }
}
