use crate::support::*;

#[test]
fn a_box_among_small_pyramids_takes_under_two_kilobytes() {
    let mut world = sleepless();
    let used = allocation_counter::measure(|| {
        add_floor(&mut world, slab());
        for row in 0..130 {
            add_pyramid(&mut world, 10, 1.5 * row as f32 - 98.0);
        }
        run(&mut world, 5);
    });
    let each = used.bytes_current as usize / world.stats().awake_bodies;
    assert!((200..2000).contains(&each), "{each} bytes");
}

#[test]
fn a_steady_step_allocates_nothing() {
    let (mut world, mut rng) = (sleepless(), Rng::with_seed(1));
    add_floor(&mut world, slab());
    add_pyramid(&mut world, 20, 0.0);
    add_static(&mut world, flat_field(20, 1.0), Vec3::new(0.0, 0.1, 30.0));
    for index in 0..20 {
        let solid = random_solid(&mut rng).with_friction(1.0);
        add(
            &mut world,
            solid,
            [(index % 5 * 3 - 6) as f32, 1.5, (index / 5 * 3 + 25) as f32],
        );
    }
    for level in 0..30 {
        add(&mut world, cube(), [-10.0, level as f32 + 0.5, -10.0]);
    }
    let mut above = add_post(&mut world);
    for link in 0..10 {
        let place = Vec3::new(10.0, 20.0 - link as f32, -10.0);
        let below = add_moving(&mut world, ball(), place, Vec3::X * 0.1 * link as f32);
        join(
            &mut world,
            JointKind::ball(),
            [above, below],
            place + Vec3::Y * 0.5,
            Vec3::X,
        );
        above = below;
    }
    run(&mut world, 400);
    let used = allocation_counter::measure(|| (0..60).for_each(|_| world.step(DT).unwrap()));
    assert_eq!(used.count_total, 0, "{used:?}");
    assert!(world.stats().direct_bodies >= 30);
}
