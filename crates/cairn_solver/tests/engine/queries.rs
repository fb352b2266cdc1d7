use crate::support::*;

fn down_from(world: &World, x: f32) -> Option<QueryHit> {
    let ray = Ray::new(Vec3::new(x, 10.0, 0.1), Vec3::NEG_Y, f32::INFINITY);
    world.cast_ray(&ray, &QueryFilter::default()).unwrap()
}

#[test]
fn queries_see_each_edit_at_once_and_each_step() {
    let mut world = weightless();
    let body = add(&mut world, cube(), Vec3::ZERO);
    for (old, new) in [(20.0, 0.0), (0.0, 5.0), (5.0, 10.0)] {
        world.set_pose(body, Vec3::X * new, Quat::IDENTITY).unwrap();
        for _ in 0..2 {
            let hit = down_from(&world, new).unwrap();
            assert_eq!((hit.body, hit.distance, hit.normal), (body, 9.5, Vec3::Y));
            assert_eq!(down_from(&world, old), None);
            run(&mut world, 1);
        }
    }
    world
        .set_velocity(body, Vec3::X * 90.0, Vec3::ZERO)
        .unwrap();
    for _ in 0..20 {
        run(&mut world, 1);
        assert!(down_from(&world, state(&world, body).position.x).is_some());
    }
    let x = state(&world, body).position.x;
    world.remove_body(body).unwrap();
    assert_eq!(down_from(&world, x), None);
}

#[test]
fn a_crowd_gives_what_its_bodies_give_one_by_one() {
    let (mut rng, mut world) = (Rng::with_seed(1), weightless());
    let mut lone_worlds = Vec::new();
    for index in 0..120 {
        let def = dynamic(random_solid(&mut rng), random_vector(&mut rng) * 4.0);
        let mut def = def.with_rotation(random_rotation(&mut rng));
        def.kind = [BodyKind::Static, BodyKind::Kinematic][index % 2];
        let mut lone = World::new();
        lone.add_body(&def).unwrap();
        lone_worlds.push((world.add_body(&def).unwrap(), lone));
        if index == 100 {
            run(&mut world, 1);
        }
    }
    let (all, mut hits) = (&QueryFilter::default(), 0);
    for _ in 0..200 {
        let ray = &Ray::new(random_vector(&mut rng) * 5.0, random_vector(&mut rng), 8.0);
        let (shape, turn) = (&random_solid(&mut rng).shape, random_rotation(&mut rng));
        let one_by_one = |query: &dyn Fn(&World) -> Result<Option<QueryHit>, Error>| {
            let mut hits: Vec<_> = (lone_worlds.iter())
                .filter_map(|(body, lone)| {
                    let mut hit = query(lone).unwrap()?;
                    hit.body = *body;
                    Some(hit)
                })
                .collect();
            hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
            assert_eq!(query(&world).unwrap(), hits.first().copied());
            hits
        };
        assert_eq!(
            world.cast_ray_all(ray, all).unwrap(),
            one_by_one(&|world| world.cast_ray(ray, all))
        );
        one_by_one(&|world| world.project_point(ray.origin, 3.0, all));
        let swept = one_by_one(&|world| world.cast_shape(shape, turn, ray, all));
        assert_eq!(world.cast_shape_all(shape, turn, ray, all).unwrap(), swept);
        let touched = swept
            .iter()
            .filter(|hit| hit.distance == 0.0)
            .map(|hit| hit.body);
        assert_eq!(
            world.overlaps(shape, ray.origin, turn, all).unwrap(),
            touched.collect::<Vec<_>>()
        );
        hits += swept.len();
    }
    assert!(hits > 200, "{hits}");
}

#[test]
fn grazing_casts_have_true_normals() {
    let mut world = World::new();
    add_static(&mut world, Shape::cuboid(10.0, 5.0, 0.1), Vec3::ZERO);
    for degrees in [0.5f32, 2.0, 10.0, 90.0] {
        let way = Quat::from_rotation_y(degrees.to_radians()) * Vec3::X;
        let path = Ray::new(Vec3::Z * 0.35 - way * 4.0, way, 20.0);
        let hit = world.cast_shape(
            &Shape::capsule(0.3, 1.2),
            Quat::IDENTITY,
            &path,
            &QueryFilter::default(),
        );
        let hit = hit.unwrap().unwrap();
        assert!(hit.normal.distance(Vec3::Z) < 1e-5, "{hit:?}");
        assert_near(hit.distance, 4.0, 1e-4);
    }
}

#[test]
fn a_cast_of_no_length_finds_spinning_bodies_at_every_step() {
    let mut world = weightless();
    for side in [-1.0, 1.0] {
        let def = BodyDef::new(BodyKind::Kinematic)
            .with_collider(cube())
            .with_position(Vec3::X * side);
        world
            .add_body(&def.with_angular_velocity(Vec3::new(1.0, 2.0 * side, 3.0)))
            .unwrap();
    }
    let (probe, path) = (
        Shape::cuboid(1.1, 1.0, 1.0),
        Ray::new(Vec3::ZERO, Vec3::ZERO, 0.0),
    );
    for _ in 0..6400 {
        run(&mut world, 1);
        let hits = world.cast_shape_all(&probe, Quat::IDENTITY, &path, &QueryFilter::default());
        let is_sound = |hit: &&QueryHit| (hit.normal.length() - 1.0).abs() < 1e-5;
        assert_eq!(hits.unwrap().iter().filter(is_sound).count(), 2);
    }
}

#[test]
fn mirrored_shapes_are_hit_and_stood_on_where_they_appear() {
    let Shape::Hull(hull) = block(Vec3::ONE, Vec3::X * 2.0) else {
        unreachable!()
    };
    let mesh = Mesh::new(hull.vertices(), hull.triangles()).unwrap();
    let scale = Vec3::new(-1.0, 3.0, 1.0);
    for shape in [
        Shape::Hull(hull.scaled(scale).unwrap()),
        Shape::Mesh(mesh.scaled(scale).unwrap()),
    ] {
        let mut world = World::new();
        add_static(&mut world, shape, Vec3::ZERO);
        assert_eq!(down_from(&world, 2.0), None);
        let hit = down_from(&world, -2.0).unwrap();
        assert!(
            hit.normal.distance(Vec3::Y) < 1e-6 && (hit.point.y - 1.5).abs() < 1e-5,
            "{hit:?}"
        );
        let nearest = world.project_point(Vec3::new(-2.0, 2.5, 0.0), 1.1, &QueryFilter::default());
        assert_near(nearest.unwrap().unwrap().distance, 1.0, 1e-5);
        let body = add(&mut world, ball(), [-2.0, 3.0, 0.1]);
        run(&mut world, 90);
        assert_near(state(&world, body).position.y, 2.0, 0.002);
    }
}

#[test]
fn no_ray_slips_between_triangles_or_past_a_half_space() {
    let mut rng = Rng::with_seed(2);
    for ground in [flat_field(20, 0.5), Shape::half_space(Vec3::Y)] {
        let mut world = World::new();
        add_static(&mut world, ground, Vec3::ZERO);
        run(&mut world, 1);
        for round in 0..4000 {
            let target = (random_vector(&mut rng) * 16.0).round().with_y(0.0) / 4.0;
            let way = (random_vector(&mut rng) * (round % 2) as f32).with_y(-1.0);
            let hit = world.cast_ray(&Ray::new(target - way, way, 9.0), &QueryFilter::default());
            assert!(hit.unwrap().unwrap().point.distance(target) < 1e-5);
        }
    }
}

#[test]
fn filters_hide_layers_sensors_and_chosen_bodies() {
    let mut world = World::new();
    let colliders = [
        cube().with_sensor(true),
        cube().with_layers(2, 0),
        cube(),
        cube(),
    ];
    let row: Vec<_> = (colliders.into_iter().zip(1..))
        .map(|(own, k)| add(&mut world, own, Vec3::X * 2.0 * k as f32))
        .collect();
    let first = |filter| {
        world
            .cast_ray(&Ray::new(Vec3::ZERO, Vec3::X, 20.0), &filter)
            .unwrap()
            .unwrap()
            .body
    };
    let all = QueryFilter::default();
    assert_eq!(first(all.with_sensors(true)), row[0]);
    assert_eq!(first(all), row[1]);
    assert_eq!(first(all.with_mask(1)), row[2]);
    let is_other = |body| body != row[2];
    assert_eq!(first(all.with_mask(1).with_predicate(&is_other)), row[3]);
}

#[test]
fn bad_queries_are_refused() {
    let (world, all) = (World::new(), &QueryFilter::default());
    for (origin, direction, length) in [
        (Vec3::NAN, Vec3::X, 1.0),
        (Vec3::ZERO, Vec3::ZERO, 1.0),
        (Vec3::ZERO, Vec3::INFINITY, 1.0),
        (Vec3::ZERO, Vec3::X, f32::NAN),
        (Vec3::ZERO, Vec3::X, -1.0),
    ] {
        assert!(
            world
                .cast_ray(&Ray::new(origin, direction, length), all)
                .is_err()
        );
    }
    for shape in [Shape::half_space(Vec3::Y), Shape::sphere(-1.0)] {
        assert!(
            world
                .overlaps(&shape, Vec3::ZERO, Quat::IDENTITY, all)
                .is_err()
        );
    }
}

#[test]
fn a_cylinder_cast_square_to_its_axis_stops_on_a_plane_that_parts_it_from_a_triangle() {
    let (mut rng, mut hits, all) = (Rng::with_seed(5), 0, QueryFilter::default());
    for round in 0..3000 {
        let (mut world, corners) = (World::new(), [(); 3].map(|()| random_vector(&mut rng)));
        add_static(
            &mut world,
            Shape::mesh(&corners, &[[0, 1, 2]]).unwrap(),
            Vec3::ZERO,
        );
        let (radius, half_width) = (0.1 + rng.f32(), 0.02 + 0.5 * rng.f32());
        let wheel = Shape::cylinder(radius, 2.0 * half_width);
        let (start, way) = (random_vector(&mut rng).with_x(-4.0), Vec3::X);
        let hit = world.cast_shape(&wheel, Quat::IDENTITY, &Ray::new(start, way, 9.0), &all);
        let Some(hit) = hit.unwrap() else {
            for x in (-20..20).map(|k| 0.1 * k as f32) {
                assert_eq!(
                    world.overlaps(&wheel, start.with_x(x), Quat::IDENTITY, &all),
                    Ok(vec![])
                );
            }
            continue;
        };
        hits += 1;
        let (normal, level) = (hit.normal, hit.point.dot(hit.normal));
        let reach = radius * normal.with_y(0.0).length() + half_width * normal.y.abs();
        let lowest = (start + way * hit.distance).dot(normal) - reach;
        let highest = largest(corners.iter().map(|corner| corner.dot(normal)));
        assert!(
            (lowest - level).abs().max(highest - level) < 1e-4,
            "round {round}"
        );
    }
    assert!(hits > 1000, "{hits}");
}
