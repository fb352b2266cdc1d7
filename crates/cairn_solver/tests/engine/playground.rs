//! A game that uses every feature at random. Its moves depend only on the world and a seed.

use crate::characters::add_walker;
use crate::planar::random_figure;
use crate::support::*;
use crate::vehicles::add_guide_car;

fn place(world: &World, rng: &mut Rng) -> Vec3 {
    let place = random_vector(rng) * Vec3::new(5.0, 1.5, 5.0) + Vec3::Y * 2.5;
    place.with_z(if world.is_planar() { 0.0 } else { place.z })
}

fn solid(world: &World, rng: &mut Rng) -> Collider {
    let shape = match world.is_planar() {
        true => random_figure(rng),
        false => random_solid(rng).shape,
    };
    let shape = match rng.u8(0..6) {
        0 => shape.scaled(Vec3::new(-1.3, 0.8, 1.0)).unwrap(),
        1 => shape.rounded(0.05).unwrap(),
        _ => shape,
    };
    let rolling = Material::default().with_rolling_resistance(0.1);
    let collider = Collider::new(shape).with_density(spread(rng, 1.0, 300.0));
    match rng.u8(0..12) {
        0 => collider.with_restitution(0.5),
        1 => collider.with_material(rolling),
        2 => collider.with_overlap_detection(true),
        _ => collider,
    }
}

/// By the seed it is planar or not, and near the centre, across eight sectors or far out on its floor.
pub fn playground(seed: u64) -> World {
    let (mut rng, is_planar) = (Rng::with_seed(seed), seed % 4 == 3);
    let mut world = if is_planar {
        World::planar()
    } else {
        World::new()
    };
    configure(&mut world, |settings| {
        settings.contact_events = true;
        settings.gravitational_constant = 1e-3;
    });
    let far = [
        DVec3::ZERO,
        DVec3::splat(2048.0),
        DVec3::new(4e5, 0.0, -3e5),
    ][seed as usize % 3];
    let far = far.with_z(if is_planar { 0.0 } else { far.z });
    world.set_origin(DVec3::Y * far.y).unwrap();
    let floor = if is_planar {
        Shape::rectangle(1e6, 2.0)
    } else {
        Shape::cuboid(1e6, 2.0, 1e6)
    };
    add_static(&mut world, floor, Vec3::NEG_Y);
    world.set_origin(far).unwrap();
    if is_planar {
        let line = [[-9.0, 3.0], [-4.0, 0.2], [0.0, 0.4], [9.0, -0.1]].map(Vec2::from);
        add_static(
            &mut world,
            Shape::Polyline(Polyline::through(&line).unwrap()),
            Vec3::ZERO,
        );
    } else {
        let heights = Vec::from_iter((0..64).map(|_| rng.f32()));
        let hills = Shape::height_field(&heights, 8, Vec3::ONE).unwrap();
        add_static(
            &mut world,
            hills.scaled(Vec3::new(1.1, 0.3, 0.9)).unwrap(),
            Vec3::ZERO,
        );
        let car = add_guide_car(&mut world, [8.0, 0.0, 3.0], 1.0);
        world
            .drive(
                car,
                Controls::default().with_throttle(0.2).with_steering(-0.6),
            )
            .unwrap();
        add_walker(&mut world, [-7.0, 0.0, 0.0]);
    }
    let brick = if is_planar {
        Shape::rectangle(1.0, 1.0)
    } else {
        Shape::cuboid(1.0, 1.0, 1.0)
    };
    for (level, density) in [1.0, 1.0, 1.0, 200.0].into_iter().enumerate() {
        let brick = Collider::new(brick.clone()).with_density(density);
        add(&mut world, brick, [-20.0, 0.5 + level as f32, 0.0]);
    }
    for _ in 0..12 {
        let def = dynamic(solid(&world, &mut rng), place(&world, &mut rng));
        world.add_body(&def).unwrap();
    }
    world
}

/// One move of the game, or none. What the world refuses is part of the game.
pub fn play(world: &mut World, seed: u64) {
    let (rng, ids) = (&mut Rng::with_seed(seed), Vec::from_iter(world.bodies()));
    let [body, other] = [(); 2].map(|()| ids[rng.usize(1..ids.len())]);
    let (at, collider, unturned) = (place(world, rng), solid(world, rng), Quat::IDENTITY);
    let here = state(world, body).position;
    let _ = match rng.u8(0..60) {
        0 | 1 => world.add_body(&dynamic(collider, at)).map(drop),
        2 if ids.len() > 10 => world.remove_body(body),
        3 => world.set_pose(body, at, unturned),
        4 => world.set_kind(
            body,
            [BodyKind::Dynamic, BodyKind::Static, BodyKind::Kinematic][rng.usize(0..3)],
        ),
        5 => world.set_collider(body, Some(collider.with_sensor(rng.bool()))),
        6 | 7 => {
            let kinds = [
                JointKind::hinge(),
                JointKind::Fixed,
                JointKind::rope(2.0),
                JointKind::Hinge(Axis::FREE.with_motor(Motor::velocity(1.0, 5.0))),
                JointKind::Slider(Axis::limited(-1.0, 1.0)),
            ];
            let other = if rng.bool() { other } else { BodyId::WORLD };
            let [a, b] = [body, other].map(|end| world.joint_frame(end, here, unturned).unwrap());
            let def = JointDef::new(rng.choice(kinds).unwrap(), body, other).with_frames(a, b);
            world
                .add_joint(&def.with_strength(spread(rng, 10.0, 1e6), f32::INFINITY))
                .map(drop)
        }
        8 => {
            let joint = world.joints().nth(rng.usize(0..4));
            joint.map_or(Ok(()), |joint| world.remove_joint(joint))
        }
        9 => world.push(body, Push::ForceAt(at * 3.0, here + Vec3::X * 0.1)),
        10 => world.explode(&Explosion::new(at, 20.0, 3.0).with_blocked_by(u32::MAX)),
        11 => world.set_character(body, rng.bool().then(Character::default).as_ref()),
        12 | 13 => (ids.iter()).try_for_each(|&id| match world.character(id) {
            Some(_) => (world.steer(id, at * 0.5))
                .and(world.crouch(id, rng.bool()))
                .and(world.jump(id, 2.0)),
            None => Ok(()),
        }),
        14 => (world.set_kind(body, BodyKind::Kinematic)).and(world.glide(
            body,
            here + at * 0.1,
            unturned,
            0.3,
        )),
        15 => (world.set_kind(body, BodyKind::Kinematic))
            .and(world.set_collider(body, Some(collider.with_sensor(true))))
            .and(world.set_carrier(body, Some((other, Vec3::X, unturned)))),
        16 => {
            let pool = FieldKind::Water {
                density: 50.0,
                current: Vec3::ZERO,
                damping: 1.0,
            };
            let field = Field::new(rng.choice([pool, FieldKind::PointGravity(3.0)]).unwrap());
            let id = world.add_field(&field.with_position(at).with_region(Region::Sphere(2.0)));
            id.and_then(|id| {
                if rng.bool() {
                    world.remove_field(id)
                } else {
                    Ok(())
                }
            })
        }
        17 => {
            let dynamics = Dynamics::default()
                .with_linear_damping(0.5)
                .with_gravitation(0);
            world.set_dynamics(body, &dynamics.with_magnet(Magnet::new(at * 50.0)))
        }
        18 => world.restart_contact_events(body),
        19 => world.set_velocity(body, at * 4.0, Vec3::Z * 30.0),
        20 => {
            let geared = Vehicle::new(
                [-0.5, 0.5].map(|x| Wheel::new(Vec3::X * x, 0.6).with_drive_torque(1.0)),
            );
            world.set_vehicle(body, Some(&geared.with_drivetrain(Drivetrain::default())))
        }
        21..30 => {
            world.index_edits();
            Ok(())
        }
        _ => Ok(()),
    };
}

/// All that a game can see.
pub fn observe(world: &World) -> String {
    let down = Ray::new(Vec3::new(0.3, 9.0, 0.0), Vec3::NEG_Y, 20.0);
    let hits = world.cast_ray_all(&down, &QueryFilter::default());
    let bodies = world.bodies().map(|id| {
        let wheels = Vec::from_iter(world.wheels(id));
        (
            id,
            world.body(id),
            world.character(id),
            wheels,
            world.drivetrain(id),
        )
    });
    let joints = Vec::from_iter(world.joints().map(|id| (id, world.joint(id))));
    let events = (
        world.contact_events(),
        world.detected_overlaps(),
        world.broken_joints(),
    );
    let (hash, points) = (world.state_hash(), Vec::from_iter(world.contact_points()));
    format!(
        "{:?}",
        (hash, hits, Vec::from_iter(bodies), joints, events, points)
    )
}
