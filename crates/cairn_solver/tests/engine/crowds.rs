use crate::support::*;

#[test]
fn five_thousand_bodies_at_one_point_make_few_pairs() {
    let mut world = World::new();
    add_floor(&mut world, slab());
    let bodies = Vec::from_iter((0..5000).map(|index| {
        add(
            &mut world,
            [cube(), ball(), Collider::new(Shape::sphere(0.1))][index % 3].clone(),
            Vec3::Y,
        )
    }));
    let pairs = worst(&mut world, 0.5, 60.0, |world| world.stats().pairs as f32);
    println!("{pairs} pairs");
    assert!(pairs < 100.0 * 5000.0, "{pairs}");
    assert!(bodies.iter().all(|&body| position(&world, body).y > -0.5) && top_speed(&world) < 50.0);
}

#[test]
fn a_crowd_comes_wholly_apart() {
    let (mut rng, mut world) = (Rng::with_seed(1), World::new());
    add_floor(&mut world, slab());
    let bodies = Vec::from_iter(
        (0..200).map(|_| add(&mut world, ball(), Vec3::Y + random_vector(&mut rng) * 0.01)),
    );
    run(&mut world, 600);
    for (index, &body) in bodies.iter().enumerate() {
        assert!(position(&world, body).y > 0.45);
        assert!(
            bodies[..index]
                .iter()
                .all(|&other| position(&world, other).distance(position(&world, body)) > 0.95)
        );
    }
}
