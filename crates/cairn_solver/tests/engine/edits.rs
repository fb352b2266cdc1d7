use crate::support::*;

const KINDS: [BodyKind; 3] = [BodyKind::Dynamic, BodyKind::Static, BodyKind::Kinematic];

#[test]
fn bad_values_are_refused_by_name_and_change_nothing() {
    let mut world = World::new();
    let body = add(&mut world, cube(), Vec3::ONE);
    let hash = world.state_hash();
    let other = dynamic(cube(), Vec3::ZERO);
    let refusals = [
        (world.set_pose(body, Vec3::NAN, Quat::IDENTITY), "position"),
        (
            world.set_pose(body, Vec3::ZERO, Quat::from_array([0.0; 4])),
            "rotation",
        ),
        (
            world.set_velocity(body, Vec3::X, Vec3::INFINITY),
            "angular velocity",
        ),
        (
            world.set_collider(body, Some(cube().with_density(-1.0))),
            "density",
        ),
        (
            world.set_collider(body, Some(cube().with_density(1e30))),
            "mass",
        ),
        (
            world.set_collider(body, Some(cube().with_friction(f32::NAN))),
            "friction",
        ),
        (
            world.set_collider(body, Some(cube().with_restitution(2.0))),
            "restitution",
        ),
        (
            world
                .add_body(&other.with_collider(Collider::new(Shape::sphere(0.0))))
                .map(drop),
            "radius",
        ),
        (
            world
                .add_joint(&JointDef::new(JointKind::Fixed, body, body))
                .map(drop),
            "two bodies",
        ),
    ];
    for (result, cause) in refusals {
        assert!(result.unwrap_err().to_string().contains(cause), "{cause}");
    }
    assert_eq!(
        (world.state_hash(), world.collider(body)),
        (hash, Some(&cube()))
    );
}

#[test]
fn a_removed_body_takes_its_joints_and_its_id_names_nothing() {
    let mut world = World::new();
    let [a, b] = [0.0, 2.0].map(|x| add(&mut world, cube(), [x, 0.0, 0.0]));
    let joint = join(&mut world, JointKind::Fixed, [a, b], Vec3::X, Vec3::X);
    world.remove_body(a).unwrap();
    run(&mut world, 1);
    assert_eq!(add(&mut world, cube(), Vec3::ZERO).index(), a.index());
    assert_eq!((world.body(a), world.joint(joint)), (None, None));
    assert_eq!(world.remove_body(a), Err(Error::NoSuchBody(a)));
}

#[test]
fn a_body_that_overflows_stops_and_disturbs_no_other() {
    let bystander_after = |speed: f32| {
        let mut world = sleepless();
        add_floor(&mut world, slab());
        let bystander = add(&mut world, cube(), [0.0, 0.5, 0.0]);
        let wild = dynamic(random_collider(&mut Rng::with_seed(1)), [50.0, 0.0, 0.0]);
        let wild = wild
            .with_linear_velocity(Vec3::X * speed)
            .with_angular_velocity(Vec3::splat(speed));
        let wild = world.add_body(&wild).unwrap();
        run(&mut world, 300);
        assert!(
            state(&world, wild).position.is_finite()
                && state(&world, wild).rotation.is_normalized()
        );
        state(&world, bystander)
    };
    assert_eq!(bystander_after(1e12), bystander_after(0.0));
}

fn edit_at_random(world: &mut World, rng: &mut Rng) {
    let bodies: Vec<BodyId> = world.bodies().skip(1).collect();
    let place = random_vector(rng) * Vec3::new(3.0, 1.0, 3.0) + 1.5 * Vec3::Y;
    let (Some(&body), Some(&other)) = (rng.choice(&bodies), rng.choice(&bodies)) else {
        add(world, random_collider(rng), place);
        return;
    };
    match rng.u8(0..12) {
        0..3 if bodies.len() < 40 => drop(add(world, random_collider(rng), place)),
        0..4 => world.remove_body(body).unwrap(),
        4 => world.set_pose(body, place, random_rotation(rng)).unwrap(),
        5 => world
            .set_velocity(body, random_vector(rng), random_vector(rng))
            .unwrap(),
        6 => world.set_velocity(body, Vec3::ZERO, Vec3::ZERO).unwrap(),
        7 => world.set_kind(body, KINDS[rng.usize(0..3)]).unwrap(),
        8 => world
            .set_collider(
                body,
                Some(random_collider(rng)).filter(|_| rng.u8(0..5) > 0),
            )
            .unwrap(),
        9 if body != other => drop(join(
            world,
            JointKind::ball(),
            [body, other],
            place,
            Vec3::X,
        )),
        _ => {
            let joints: Vec<JointId> = world.joints().collect();
            if let Some(&joint) = rng.choice(&joints) {
                world.remove_joint(joint).unwrap();
            }
        }
    }
}

/// A world after a run of edits, which is shown to `look` after each step.
fn edited_world(seed: u64, mut look: impl FnMut(&World)) -> World {
    let (mut rng, mut world) = (Rng::with_seed(seed), World::new());
    add_floor(&mut world, slab());
    for _ in 0..150 {
        for _ in 0..rng.u8(0..6) {
            edit_at_random(&mut world, &mut rng);
        }
        world.validate().unwrap();
        for _ in 0..if rng.u8(0..10) == 0 { 70 } else { 1 } {
            run(&mut world, 1);
            look(&world);
        }
    }
    world
}

/// The fastest that a kinematic body moves any point at which a joint is anchored.
fn drive_speed(world: &World) -> f32 {
    let anchors = Vec::from_iter(
        world
            .joints()
            .flat_map(|id| world.joint(id).unwrap().anchors),
    );
    let kinematic = world
        .bodies()
        .filter(|&id| world.kind(id) == Some(BodyKind::Kinematic));
    largest(kinematic.flat_map(|id| {
        let body = state(world, id);
        let speed = move |anchor: &Vec3| {
            body.linear_velocity + body.angular_velocity.cross(*anchor - body.position)
        };
        anchors.iter().map(speed).map(Vec3::length)
    }))
}

/// The edits tear joints open, and set them against each other and against walls. What is lost falls
/// at up to 250 m/s by the end. If it then turns kinematic and is joined, it has an arm of kilometres.
#[test]
fn no_edits_make_the_bodies_run_away() {
    for seed in 0..200 {
        let mut driven = 0_f32;
        edited_world(seed, |world| {
            driven = driven.max(drive_speed(world));
            assert!(top_speed(world) < 300.0 + 3.0 * driven, "seed {seed}")
        });
    }
}

#[test]
fn after_any_edits_every_overlap_is_a_contact_and_every_sleeper_is_held() {
    for seed in 0..40 {
        let mut world = edited_world(seed, |_| {});
        for joint in world.joints().collect::<Vec<_>>() {
            world.remove_joint(joint).unwrap();
        }
        world.step(1e-6).unwrap();
        world.step(1e-6).unwrap();

        let touching: Vec<[BodyId; 2]> = world.contact_points().map(|point| point.bodies).collect();
        let solid: Vec<BodyId> = world
            .bodies()
            .filter(|&id| world.collider(id).is_some())
            .collect();
        for &a in world
            .bodies()
            .filter(|&id| world.kind(id) == Some(BodyKind::Dynamic))
            .collect::<Vec<_>>()
            .iter()
        {
            assert!(state(&world, a).position.is_finite());
            assert!(
                !state(&world, a).sleeping || touching.as_flattened().contains(&a),
                "seed {seed}"
            );
            for &b in solid.iter().filter(|&&b| b != a && solid.contains(&a)) {
                // Every random shape holds a ball of radius 0.12.
                let overlap = state(&world, a)
                    .position
                    .distance(state(&world, b).position)
                    < 0.24;
                assert!(
                    !overlap || touching.contains(&[a, b]) || touching.contains(&[b, a]),
                    "seed {seed}"
                );
            }
        }
    }
}
