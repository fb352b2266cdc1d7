use crate::support::*;

/// Level ground at y = 0, from -24 to 24 along x and z, in five makes.
fn grounds() -> impl Iterator<Item = (&'static str, World)> {
    ["mesh", "loose triangles", "fields", "cuboids", "hulls"]
        .into_iter()
        .map(|make| {
            let mut world = sleepless();
            let grid = |count: i32| {
                (0..count * count).map(move |k| {
                    Vec3::new((k % count) as f32, 0.0, (k / count) as f32)
                        - Vec3::new(0.5, 0.0, 0.5) * (count - 1) as f32
                })
            };
            let (shape, places): (_, Vec<_>) = match make {
                "mesh" => (flat_field(48, 1.0), vec![Vec3::ZERO]),
                "loose triangles" => {
                    let Shape::Mesh(field) = flat_field(48, 1.0) else {
                        unreachable!()
                    };
                    let corners: Vec<_> = field.triangles().flatten().collect();
                    let triangles: Vec<_> = (0..corners.len() as u32)
                        .step_by(3)
                        .map(|k| [k, k + 1 + k % 2, k + 2 - k % 2])
                        .collect();
                    (Shape::mesh(&corners, &triangles).unwrap(), vec![Vec3::ZERO])
                }
                "fields" => (flat_field(16, 1.0), grid(3).map(|at| at * 16.0).collect()),
                "cuboids" => (cube().shape, grid(48).map(|at| at.with_y(-0.5)).collect()),
                _ => (block(Vec3::ONE, Vec3::Y * -0.5), grid(48).collect()),
            };
            for place in places {
                add_static(&mut world, shape.clone(), place);
            }
            (make, world)
        })
}

/// Each is 1 m high.
fn sliders() -> [Shape; 5] {
    [
        cube().shape,
        ball().shape,
        Shape::capsule(0.25, 0.5),
        Shape::cylinder(0.5, 1.0),
        block(Vec3::ONE, Vec3::ZERO),
    ]
}

fn launch(world: &mut World, shape: Shape, place: Vec3, velocity: Vec3) -> BodyId {
    let mut collider = Collider::new(shape).with_friction(0.0);
    // Upright on ice, a capsule would topple from rounding alone. A character's is held up.
    if matches!(collider.shape, Shape::Capsule { .. }) {
        collider.inertia = Some(Mat3::IDENTITY * 100.0);
    }
    let def = dynamic(collider, place);
    world.add_body(&def.with_linear_velocity(velocity)).unwrap()
}

#[test]
fn frictionless_bodies_cross_seams_as_if_there_were_none() {
    for (make, mut world) in grounds() {
        for shape in sliders() {
            for velocity in [
                Vec3::X * 10.0,
                Vec3::new(8.0, 0.0, 6.0),
                Vec3::new(0.6, 0.0, 0.2),
            ] {
                let start = Vec3::new(-2.0, 0.0, -2.0) * velocity
                    + Vec3::new(7.5 - 0.75 * velocity.x, 0.5, 0.5);
                let body = launch(&mut world, shape.clone(), start, velocity);
                for step in 1..=240 {
                    run(&mut world, 1);
                    let now = state(&world, body);
                    let drift = now.position - start - velocity * (step as f32 * DT);
                    let is_smooth = (step < 3 || now.linear_velocity.distance(velocity) < 0.01)
                        && drift.y.abs() < 0.005
                        && drift.length() < 0.01;
                    assert!(is_smooth, "{shape:?} on {make} at step {step}: {now:?}");
                }
                world.remove_body(body).unwrap();
            }
        }
    }
}

#[test]
fn landing_at_speed_near_a_seam_keeps_the_speed() {
    let mut rng = Rng::with_seed(1);
    for (make, mut world) in grounds() {
        for shape in sliders().iter().cycle().take(100) {
            let place = random_vector(&mut rng) * 0.5 + Vec3::new(6.5, 1.5, 0.0);
            let body = launch(&mut world, shape.clone(), place, Vec3::new(12.0, -8.0, 3.0));
            run(&mut world, 20);
            let velocity = state(&world, body).linear_velocity.with_y(0.0);
            assert!(
                velocity.distance(Vec3::new(12.0, 0.0, 3.0)) < 0.02,
                "{shape:?} on {make}: {velocity}"
            );
            world.remove_body(body).unwrap();
        }
    }
}

#[test]
fn a_real_step_still_stops_a_box_and_a_ramp_does_not() {
    let wedge = [[0.0, 0.0], [20.0, 0.0], [20.0, 2.0]]
        .map(|[x, y]| [-5.0, 5.0].map(|z| Vec3::new(x, y, z)));
    let wedge = Shape::hull(wedge.as_flattened()).unwrap();
    for (obstacle, passes) in [
        (wedge, true),
        (
            block(Vec3::new(4.0, 0.01, 4.0), Vec3::new(2.0, 0.005, 0.0)),
            false,
        ),
    ] {
        for (make, mut world) in grounds() {
            add_static(&mut world, obstacle.clone(), Vec3::ZERO);
            let body = launch(
                &mut world,
                cube().shape,
                Vec3::new(-1.52, 0.5, 0.0),
                Vec3::X * 2.0,
            );
            run(&mut world, 90);
            let end = state(&world, body).position.x;
            assert!(if passes { end > 0.8 } else { end < 0.0 }, "{make}: {end}");
        }
    }
}

#[test]
fn a_body_that_passes_a_corner_by_a_hair_is_not_deflected() {
    let corner = [
        Vec3::ZERO,
        Vec3::new(-1.0, -2.0, 0.0),
        Vec3::new(1.0, -2.0, 0.0),
    ];
    let posts = [
        (cube().shape, Vec3::Y * -0.5),
        (ball().shape, Vec3::Y * -0.5),
        (block(Vec3::ONE, Vec3::Y * -0.5), Vec3::ZERO),
        (Shape::mesh(&corner, &[[0, 1, 2]]).unwrap(), Vec3::ZERO),
    ];
    for (post, place) in posts {
        for shape in sliders() {
            for speed in [5.0, 23.0, 290.0] {
                let mut world = weightless();
                let post_collider = Collider::new(post.clone());
                configure(&mut world, |settings| settings.contact_events = true);
                world
                    .add_body(
                        &BodyDef::new(BodyKind::Static)
                            .with_collider(post_collider)
                            .with_position(place),
                    )
                    .unwrap();
                let body = launch(
                    &mut world,
                    shape.clone(),
                    Vec3::new(-3.0, 0.501, 0.0),
                    Vec3::X * speed,
                );
                for _ in 0..60 {
                    run(&mut world, 1);
                    assert_eq!(
                        world.contact_events(),
                        [],
                        "{shape:?} past {post:?} at {speed}"
                    );
                }
                assert_eq!(
                    state(&world, body).linear_velocity,
                    Vec3::X * speed,
                    "{shape:?} past {post:?}"
                );
            }
        }
    }
}

#[test]
fn bullets_of_every_shape_stop_at_thin_walls_from_any_angle() {
    let mut rng = Rng::with_seed(2);
    let size = Vec3::new(400.0, 0.02, 400.0);
    let walls = [
        (flat_field(100, 4.0), BodyKind::Static),
        (block(size, Vec3::ZERO), BodyKind::Static),
        (Shape::Cuboid { size }, BodyKind::Static),
        (Shape::Cuboid { size }, BodyKind::Dynamic),
    ];
    for (wall, kind) in walls {
        for _ in 0..150 {
            let mut world = weightless();
            world
                .add_body(
                    &BodyDef::new(kind)
                        .with_collider(Collider::new(wall.clone()).with_density(1e4)),
                )
                .unwrap();
            let velocity =
                (random_vector(&mut rng).with_y(-0.5)).normalize() * (50.0 + 250.0 * rng.f32());
            let bullet = random_solid(&mut rng);
            let def = dynamic(bullet.clone(), Vec3::Y * (3.0 + rng.f32()))
                .with_rotation(random_rotation(&mut rng));
            let body = world.add_body(&def.with_linear_velocity(velocity)).unwrap();
            run(&mut world, 20);
            let end = state(&world, body);
            let center = end.position + end.rotation * bullet.mass_properties().center;
            assert!(
                center.y > 0.0,
                "{:?} through {wall:?} at {velocity}",
                bullet.shape
            );
        }
    }
}
