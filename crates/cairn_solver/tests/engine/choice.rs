//! Each island is held in the cheapest way that will do.

use crate::support::*;

fn yard() -> World {
    let mut world = sleepless();
    add_floor(&mut world, slab());
    world
}

/// Returns its cubes, from the bottom.
fn add_tower(world: &mut World, height: usize, x: f32, z: f32) -> Vec<BodyId> {
    Vec::from_iter((0..height).map(|level| add(world, cube(), [x, level as f32 + 0.5, z])))
}

#[test]
fn a_taller_tower_takes_more_substeps_and_then_the_direct_solver() {
    for (height, refined, direct) in [(8, 0, 0), (20, 20, 0), (40, 0, 40)] {
        let mut world = yard();
        add_tower(&mut world, height, 0.0, 0.0);
        let drift = drift_from(&world);
        assert!(worst(&mut world, 3.0, 60.0, drift) < 0.002 * height as f32);
        let stats = world.stats();
        assert_eq!(
            (stats.refined_bodies, stats.direct_bodies),
            (refined, direct)
        );
    }
}

#[test]
fn towers_past_the_budget_stand_on_more_substeps() {
    let mut world = yard();
    for index in 0..25 {
        add_tower(
            &mut world,
            32,
            3.0 * (index % 5) as f32,
            3.0 * (index / 5) as f32,
        );
    }
    let drift = drift_from(&world);
    let moved = worst(&mut world, 4.0, 60.0, |world| {
        let stats = world.stats();
        assert!((200..=256 + 800 / 16).contains(&stats.direct_bodies));
        assert_eq!(stats.direct_bodies + stats.refined_bodies, 800);
        drift(world)
    });
    assert!(moved < 0.001 * 32.0, "{moved}");
}

#[test]
fn a_falling_tower_is_let_go() {
    let mut world = yard();
    let tower = add_tower(&mut world, 40, 0.0, 0.0);
    run(&mut world, 10);
    for (level, &cube) in tower.iter().enumerate() {
        let linear = Vec3::X * 0.5 * level as f32;
        world.set_velocity(cube, linear, Vec3::Z * -0.5).unwrap();
    }
    run(&mut world, 12);
    assert_eq!(world.stats().direct_bodies, 0);
}

#[test]
fn a_game_can_ask_for_the_direct_solver_or_rule_it_out() {
    let choose = |world: &mut World, body, choice| {
        world
            .set_dynamics(body, &Dynamics::default().with_solver(choice))
            .unwrap();
        run(world, 60);
    };
    let mut world = yard();
    let tower = add_tower(&mut world, 6, 0.0, 0.0);
    let sag = |world: &World| 5.5 - position(world, tower[5]).y;
    choose(&mut world, tower[0], SolverChoice::Direct);
    assert!(world.is_solved_directly(tower[5]) && sag(&world) < 0.001);
    choose(&mut world, tower[0], SolverChoice::Auto);
    assert!(!world.is_solved_directly(tower[0]) && sag(&world) > 0.003);

    let light = add(&mut world, cube(), [5.0, 0.5, 0.0]);
    add(&mut world, cube().with_density(200.0), [5.0, 1.5, 0.0]);
    choose(&mut world, light, SolverChoice::Auto);
    assert!(world.is_solved_directly(light));
    choose(&mut world, light, SolverChoice::Iterative);
    assert!(!world.is_solved_directly(light));
}

#[test]
fn forces_and_damping_act_alike_on_more_substeps() {
    let mut world = sleepless();
    add_floor(&mut world, slab().with_friction(0.0));
    let dynamics = Dynamics::default()
        .with_force(Directed::World(Vec3::X * 0.2))
        .with_linear_damping(0.5);
    let tower = add_tower(&mut world, 20, 0.0, 0.0);
    for &cube in &tower {
        world.set_dynamics(cube, &dynamics).unwrap();
    }
    run(&mut world, 120);
    assert_eq!(world.stats().refined_bodies, 20);
    assert_near(
        velocity(&world, tower[10]).x,
        0.4 * (1.0 - (-1f32).exp()),
        0.002,
    );
}

#[test]
fn a_heavy_block_that_is_left_rocking_on_a_light_one_falls_asleep() {
    let mut rng = Rng::with_seed(1);
    for round in 0..30 {
        let mut world = World::new();
        add_floor(&mut world, slab());
        add(
            &mut world,
            Collider::new(Shape::cuboid(0.8, 0.2, 0.8)),
            Vec3::Y * 0.1,
        );
        let block =
            Collider::new(Shape::cuboid(0.9, 0.3, 0.9)).with_density(10.0 + 100.0 * rng.f32());
        let def = dynamic(block, Vec3::Y * 0.5 + random_vector(&mut rng) * 0.1);
        world
            .add_body(&def.with_angular_velocity(random_vector(&mut rng) * 2.0))
            .unwrap();
        worst(&mut world, 8.0, RATES[round % 3], |_| 0.0);
        assert!(is_asleep(&world), "round {round}");
    }
}

#[test]
fn a_large_structure_that_sways_in_place_takes_substeps_and_then_sleeps() {
    let mut world = World::new();
    add_floor(&mut world, slab());
    let planks = Vec::from_iter((0..3 * 18).map(|index| {
        let (layer, across) = ((index / 3) as f32, (index % 3) as f32 - 1.0);
        let turn = Quat::from_rotation_y(layer * std::f32::consts::FRAC_PI_2);
        let place = turn * Vec3::new(0.0, 0.15 * (layer + 0.5), 0.25 * across);
        let plank = dynamic(Collider::new(Shape::cuboid(0.75, 0.15, 0.24)), place);
        world.add_body(&plank.with_rotation(turn)).unwrap()
    }));
    for _ in 0..20 {
        for &plank in &planks[51..] {
            world
                .set_velocity(plank, 0.1 * Vec3::X, Vec3::ZERO)
                .unwrap();
        }
        run(&mut world, 15);
        let stats = world.stats();
        assert_eq!((stats.refined_bodies, stats.direct_bodies), (54, 0));
    }
    run(&mut world, 300);
    assert_eq!(world.stats().awake_bodies, 0);
}

#[test]
fn a_large_heap_that_a_piston_jams_takes_no_more_substeps() {
    let (mut world, mut rng) = (yard(), fastrand::Rng::with_seed(1));
    let wall = Shape::cuboid(2.0, 30.0, 30.0);
    add_static(&mut world, wall.clone(), Vec3::X * -9.0);
    let roof = Shape::cuboid(40.0, 2.0, 40.0);
    add_static(&mut world, roof, Vec3::Y * 6.0);
    for z in [-9.0, 9.0] {
        add_static(&mut world, Shape::cuboid(40.0, 30.0, 2.0), Vec3::Z * z);
    }
    let piston = BodyDef::new(BodyKind::Kinematic)
        .with_collider(Collider::new(wall))
        .with_position(Vec3::X * 9.0);
    let piston = world.add_body(&piston).unwrap();
    let heap = Vec::from_iter((0..432).map(|index| {
        let cell = [index % 12, index / 144, index / 12 % 12].map(|own| own as f32);
        let place = Vec3::from(cell) * 1.3 + Vec3::new(-7.15, 0.8, -7.15);
        let turn = Quat::from_scaled_axis(0.3 * random_vector(&mut rng));
        (world.add_body(&dynamic(cube(), place).with_rotation(turn))).unwrap()
    }));
    (world.set_velocity(piston, Vec3::X * -3.0, Vec3::ZERO)).unwrap();
    run(&mut world, 180);
    for _ in 0..40 {
        run(&mut world, 1);
        assert!(world.stats().refined_bodies < 100, "{:?}", world.stats());
    }
    let depth = largest(world.contact_points().map(|point| -point.separation));
    assert!(depth > 0.25, "no jam, at {depth}");
    assert!(heap.iter().all(|&own| position(&world, own).y > 0.0));
}
