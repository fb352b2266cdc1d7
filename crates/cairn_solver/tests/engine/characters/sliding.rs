//! A game's own moves of a shape.

use super::*;

/// Walks a shape of half height 0.9 as a game would. Returns the last outcome, and how often it was in the air.
fn stroll(
    world: &mut World,
    shape: &Shape,
    from: Vec3,
    pace: Vec3,
    steps: usize,
) -> (SlideOutcome, usize) {
    let (slide, filter) = (Slide::default(), QueryFilter::default());
    let go = |world: &World, position, velocity, seconds| {
        (world.move_and_slide(
            (shape, position, Quat::IDENTITY),
            velocity,
            seconds,
            &slide,
            &filter,
        ))
        .unwrap()
    };
    let (mut now, mut airborne) = (go(world, from, Vec3::ZERO, 0.0), 0);
    for _ in 0..steps {
        now = go(
            world,
            now.position,
            pace.with_y(now.velocity.y - G * DT),
            DT,
        );
        airborne += usize::from(now.ground.is_none());
        run(world, 1);
    }
    (now, airborne)
}

#[test]
fn any_shape_climbs_stairs_and_slopes_and_keeps_to_them_going_down() {
    let shapes = [
        Shape::capsule(0.3, 1.2),
        Shape::cylinder(0.3, 1.8),
        Shape::cuboid(0.6, 1.8, 0.6),
        block(Vec3::new(0.6, 1.8, 0.6), Vec3::ZERO),
    ];
    for (shape, has_stairs) in shapes
        .iter()
        .flat_map(|shape| [(shape, true), (shape, false)])
    {
        let mut world = floored(true);
        for step in (0..8).filter(|_| has_stairs).map(|step| step as f32) {
            add_block(
                &mut world,
                BodyKind::Static,
                [40.0, 0.2, 4.0],
                [22.0 + 0.4 * step, 0.2 * step + 0.1, 0.0],
            );
        }
        if !has_stairs {
            add_ramp(&mut world, 0.6);
        }
        let (up, airborne) = stroll(&mut world, shape, Vec3::Y * TALL, Vec3::X * 3.0, 180);
        assert!(up.position.y > 2.49 && airborne == 0, "{shape:?}: {up:?}");
        assert_near(up.position.x, 9.0, 0.2);
        let (down, airborne) = stroll(&mut world, shape, up.position, Vec3::X * -3.0, 180);
        assert_eq!(airborne, 0);
        assert_at(down.position, Vec3::Y * TALL, 0.2);
    }
}

#[test]
fn a_move_gets_out_of_an_overlap_and_reports_what_it_slides_along() {
    let mut world = floored(true);
    let wall = add_block(
        &mut world,
        BodyKind::Static,
        [0.01, 9.0, 90.0],
        Vec3::X * 2.0,
    );
    let (ball, filter) = (Shape::sphere(0.5), QueryFilter::default());
    let flying = Slide::default().with_up(None);
    let go = |velocity| {
        world.move_and_slide(
            (&ball, Vec3::Y * 0.3, Quat::IDENTITY),
            velocity,
            0.1,
            &flying,
            &filter,
        )
    };
    let end = go(Vec3::new(900.0, 10.0, 30.0)).unwrap();
    assert_at(end.position, [1.485, 1.51, 3.0], 0.002);
    assert_at(end.velocity, [0.0, 10.0, 30.0], 1e-4);
    assert!(matches!(end.hits[..], [floor, side] if floor.normal.y > 0.99 && side.body == wall));
    assert_eq!(end.ground, None);
    assert_refused(go(Vec3::NAN), "velocity");
}

#[test]
fn a_moved_shape_falls_lands_and_rides_a_lift() {
    for rise in [-2.0, 0.0, 2.0] {
        let mut world = World::new();
        let lift = add_block(
            &mut world,
            BodyKind::Kinematic,
            [9.0, 0.2, 9.0],
            Vec3::Y * -0.1,
        );
        let shape = Shape::capsule(0.3, 1.2);
        let (landed, airborne) = stroll(
            &mut world,
            &shape,
            Vec3::Y * (TALL + G / 8.0),
            Vec3::ZERO,
            60,
        );
        assert_near(airborne as f32, 29.0, 1.0);
        world
            .set_velocity(lift, Vec3::new(1.0, rise, 0.0), Vec3::ZERO)
            .unwrap();
        let (end, airborne) = stroll(&mut world, &shape, landed.position, Vec3::ZERO, 120);
        assert_eq!(airborne, 0);
        assert_at(
            end.position - position(&world, lift),
            Vec3::Y * (TALL + 0.1),
            0.02,
        );
    }
}
