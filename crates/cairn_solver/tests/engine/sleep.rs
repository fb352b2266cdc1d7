use crate::support::*;

fn sleeping_stack() -> (World, BodyId, [BodyId; 2]) {
    let mut world = World::new();
    let floor = add_floor(&mut world, slab());
    let cubes = [0.5, 1.5].map(|y| add(&mut world, cube(), [0.0, y, 0.0]));
    run(&mut world, 60);
    assert!(cubes.iter().all(|&cube| state(&world, cube).sleeping));
    (world, floor, cubes)
}

#[test]
fn sleepers_cost_nothing_and_keep_their_contacts() {
    let (mut world, _, _) = sleeping_stack();
    let hash = world.state_hash();
    run(&mut world, 10);
    assert_eq!((world.stats().awake_bodies, world.stats().pairs), (0, 0));
    assert_eq!(world.moved_bodies().count(), 0);
    assert_eq!(world.contact_points().count(), 8);
    assert_eq!(world.state_hash(), hash);
}

#[test]
fn sleepers_fall_when_their_support_goes_in_any_way() {
    type Way = fn(&mut World, BodyId) -> Result<(), Error>;
    let ways: [Way; 6] = [
        |world, floor| world.remove_body(floor),
        |world, floor| world.set_pose(floor, Vec3::NEG_Y * 5.0, Quat::IDENTITY),
        |world, floor| world.set_collider(floor, None),
        |world, floor| world.set_collider(floor, Some(cube())),
        |world, floor| world.set_collider(floor, Some(slab().with_layers(0, 0))),
        |world, floor| world.set_kind(floor, BodyKind::Dynamic),
    ];
    for way in ways {
        let (mut world, floor, [_, top]) = sleeping_stack();
        way(&mut world, floor).unwrap();
        run(&mut world, 12);
        assert!(state(&world, top).position.y < 1.35);
    }
}

#[test]
fn a_hit_wakes_the_whole_island_and_no_other() {
    let (mut world, _, [_, top]) = sleeping_stack();
    let distant = add(&mut world, cube(), [10.0, 0.5, 0.0]);
    run(&mut world, 60);
    world
        .add_body(&dynamic(ball(), [-2.0, 0.6, 0.0]).with_linear_velocity(Vec3::X * 10.0))
        .unwrap();
    run(&mut world, 10);
    assert!(!state(&world, top).sleeping);
    assert!(state(&world, distant).sleeping);
}

#[test]
fn a_hanging_sleeper_wakes_when_its_hook_moves_or_lets_go() {
    for lets_go in [false, true] {
        let mut world = World::new();
        let hook = world.add_body(&BodyDef::new(BodyKind::Kinematic)).unwrap();
        let load = add(&mut world, cube(), Vec3::NEG_Y);
        let joint = join(
            &mut world,
            JointKind::ball(),
            [hook, load],
            Vec3::ZERO,
            Vec3::X,
        );
        run(&mut world, 60);
        assert!(state(&world, load).sleeping);
        if lets_go {
            world.remove_joint(joint).unwrap();
        } else {
            world.set_velocity(hook, Vec3::NEG_Y, Vec3::ZERO).unwrap();
        }
        run(&mut world, 12);
        assert!(state(&world, load).position.y < -1.15);
    }
}

#[test]
fn one_body_that_may_not_sleep_keeps_its_island_awake() {
    let (mut world, _, [bottom, top]) = sleeping_stack();
    world.set_can_sleep(bottom, false).unwrap();
    run(&mut world, 120);
    assert!(!state(&world, top).sleeping);
}

#[test]
fn a_change_of_gravity_wakes_sleepers() {
    let (mut world, _, [_, top]) = sleeping_stack();
    configure(&mut world, |settings| settings.measure_residual = true);
    assert!(state(&world, top).sleeping);
    configure(&mut world, |settings| settings.gravity = Vec3::Y * G);
    run(&mut world, 30);
    assert!(state(&world, top).position.y > 2.5);
}
