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

#[test]
fn a_throng_stays_on_a_floor_that_is_dynamic_and_gives_the_same_bits_after_any_query() {
    let hashes = [false, true].map(|is_indexed| {
        let mut world = World::new();
        add_floor(&mut world, slab());
        add(
            &mut world,
            Collider::new(Shape::cuboid(40.0, 1.0, 40.0)),
            Vec3::Y * 0.5,
        );
        let mut balls = Vec::new();
        for index in 0..2000 {
            balls.push(add(&mut world, ball(), Vec3::Y * 1.5));
            if is_indexed && index % 300 == 0 {
                world.index_edits();
            }
        }
        run(&mut world, 1);
        assert!(world.stats().pairs < 20 * 2000);
        run(&mut world, 20);
        assert!(balls.iter().all(|&ball| position(&world, ball).y > 0.9));
        world.state_hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn fragments_that_fly_apart_make_few_pairs() {
    let mut world = weightless();
    for index in 0..12 * 12 * 12 {
        let cell = Vec3::from([index % 12, index / 12 % 12, index / 144].map(|k| k as f32 - 5.5));
        let fragment = Collider::new(Shape::cuboid(0.1, 0.1, 0.1));
        add_moving(&mut world, fragment, cell * 0.12, cell.normalize() * 50.0);
    }
    let pairs = worst(&mut world, 0.5, 60.0, |world| world.stats().pairs as f32);
    assert!(pairs < 20.0 * 1728.0, "{pairs}");
}
