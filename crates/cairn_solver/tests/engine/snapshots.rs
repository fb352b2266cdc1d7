use crate::support::*;

/// A kinematic pusher on its way to a stack of crates, with a sleeper to one side.
fn crates() -> World {
    let mut world = World::new();
    configure(&mut world, |settings| settings.contact_events = true);
    add_floor(&mut world, slab());
    add_pyramid(&mut world, 6, 0.0);
    add(&mut world, cube(), [2.0, 0.5, -6.0]);
    let pusher = add_block(
        &mut world,
        BodyKind::Kinematic,
        [8.0, 1.0, 1.0],
        [2.5, 0.6, 4.0],
    );
    world
        .set_velocity(pusher, Vec3::Z * -2.0, Vec3::ZERO)
        .unwrap();
    world
}

fn advance(world: &mut World, step: usize) -> (u64, Vec<ContactEvent>) {
    if step == 150 {
        add(world, ball(), [2.0, 9.0, -2.0]);
    } else if step == 200 {
        let third = world.bodies().nth(3).unwrap();
        world.remove_body(third).unwrap();
    }
    run(world, 1);
    (world.state_hash(), world.contact_events().to_vec())
}

#[test]
fn a_world_restored_in_mid_impact_repeats_every_step() {
    let (mut world, mut snapshots) = (crates(), Vec::new());
    let original = Vec::from_iter((0..360).map(|step| {
        if [60, 90, 120, 180].contains(&step) {
            snapshots.push((step, world.snapshot()));
        }
        advance(&mut world, step)
    }));
    for (first, snapshot) in snapshots {
        for world in [&mut world, &mut World::new()] {
            world.restore(&snapshot);
            assert_eq!(snapshot.state_hash(), original[first - 1].0);
            for (step, right) in original.iter().enumerate().skip(first) {
                assert_eq!(advance(world, step), *right, "from {first} at {step}");
            }
        }
    }
}
