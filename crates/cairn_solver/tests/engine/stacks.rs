//! Stacks that hold at default settings, and fall when they should.

use crate::support::*;

fn yard() -> World {
    let mut world = sleepless();
    add_floor(&mut world, slab());
    world
}

/// Cubes of this `edge` on top of `base`, each up to 2% off centre. Returns the top one.
fn add_column(
    world: &mut World,
    rng: &mut Rng,
    base: Vec3,
    count: usize,
    edge: f32,
    density: f32,
) -> BodyId {
    let collider = Collider::new(Shape::cuboid(edge, edge, edge)).with_density(density);
    let place = |y| base + (0.02 * random_vector(rng)).with_y(y as f32 + 0.5) * edge;
    let cubes: Vec<_> = (0..count)
        .map(place)
        .map(|place| add(world, collider.clone(), place))
        .collect();
    cubes[count - 1]
}

#[track_caller]
fn assert_stands(world: &mut World, rate: f32, tolerance: f32) {
    let drift = drift_from(world);
    let drift = worst(world, 10.0, rate, drift);
    assert!(drift < tolerance, "it moved {drift} m at {rate} Hz");
    assert!(top_speed(world) < 0.02, "it shakes at {rate} Hz");
}

#[test]
fn towers_of_any_height_and_scale_stand() {
    let mut rng = Rng::with_seed(1);
    for rate in RATES {
        // The first two sag on soft contacts. The others are solved directly, and hardly give.
        for (count, edge, tolerance) in [
            (8, 1.0, 0.04),
            (13, 1.0, 0.04),
            (30, 1.0, 2.5e-4),
            (100, 1.0, 0.004),
            (10, 0.016, 2.5e-5),
        ] {
            let mut world = yard();
            add_column(&mut world, &mut rng, Vec3::ZERO, count, edge, 1000.0);
            assert_stands(&mut world, rate, tolerance);
        }
    }
}

#[test]
fn a_leaning_tower_stands_just_inside_its_balance_and_falls_just_past_it() {
    for rate in RATES {
        for balance in [0.95, 1.05] {
            let mut world = yard();
            let place = |y: usize| [balance * y as f32 / 20.0, y as f32 + 0.5, 0.0];
            let top = (0..20)
                .fold(None, |_, y| Some(add(&mut world, cube(), place(y))))
                .unwrap();
            if balance < 1.0 {
                assert_stands(&mut world, rate, 0.007);
            } else {
                assert!(
                    worst(&mut world, 15.0, rate, |world| -state(world, top)
                        .position
                        .y)
                        > -10.0
                );
            }
        }
    }
}

#[test]
fn light_cubes_carry_a_heavy_one_at_any_scale_of_mass() {
    let mut rng = Rng::with_seed(2);
    for rate in RATES {
        for (light, ratio) in [(1.0, 100.0), (1.0, 1e4), (1e-4, 1e4)] {
            let mut world = yard();
            add_column(&mut world, &mut rng, Vec3::ZERO, 3, 1.0, light);
            add_column(&mut world, &mut rng, 3.0 * Vec3::Y, 1, 1.0, light * ratio);
            assert_stands(&mut world, rate, 8e-5);
        }
    }
}

#[test]
fn capsules_and_spheres_carry_a_heavy_load_too() {
    let quarter = std::f32::consts::FRAC_PI_2;
    let mut world = yard();
    for side in [-0.6, 0.6] {
        let log = Collider::new(Shape::capsule(0.2, 2.0));
        world
            .add_body(
                &dynamic(log.clone(), [0.0, 0.2, side])
                    .with_rotation(Quat::from_rotation_z(quarter)),
            )
            .unwrap();
        world
            .add_body(&dynamic(log, [side, 0.6, 0.0]).with_rotation(Quat::from_rotation_x(quarter)))
            .unwrap();
        for z in [-3.0, 3.0] {
            add(
                &mut world,
                Collider::new(Shape::sphere(0.4)),
                [side, 0.4, z],
            );
        }
    }
    add(
        &mut world,
        Collider::new(Shape::cuboid(2.0, 0.5, 8.0)).with_density(1000.0),
        [0.0, 1.05, 0.0],
    );
    assert_stands(&mut world, 60.0, 5e-5);
}

#[test]
fn a_heavy_block_lands_on_light_ones_and_rebounds_by_its_restitution() {
    for restitution in [0.0, 0.5] {
        let mut world = yard();
        add_column(&mut world, &mut Rng::with_seed(3), Vec3::ZERO, 3, 1.0, 1.0);
        let block = add(
            &mut world,
            cube().with_density(1000.0).with_restitution(restitution),
            [0.0, 5.5, 0.0],
        );
        assert!(
            worst(&mut world, 0.7, 60.0, |world| 3.5
                - state(world, block).position.y)
                < 0.002
        );
        let apex = worst(&mut world, 1.0, 60.0, |world| {
            state(world, block).position.y - 3.5
        });
        assert_near(apex / 2.0, restitution * restitution, 0.005);
    }
}

#[test]
fn towers_that_touch_stand() {
    for rate in RATES {
        let mut world = yard();
        for index in 0..4 * 25 {
            add(
                &mut world,
                cube(),
                [
                    (index % 2) as f32,
                    (index / 4) as f32 + 0.5,
                    (index / 2 % 2) as f32,
                ],
            );
        }
        assert_stands(&mut world, rate, 1.6e-4);
    }
}

#[test]
fn crossed_layers_stand_under_a_heavy_load() {
    for rate in RATES {
        let mut world = yard();
        for index in 0..3 * 18 {
            let (layer, across) = (index / 3, (index % 3) as f32 - 1.0);
            let turn = Quat::from_rotation_y(layer as f32 * std::f32::consts::FRAC_PI_2);
            let plank = Collider::new(Shape::cuboid(3.0, 0.6, 0.98));
            let place = turn * Vec3::new(0.0, 0.3 + 0.6 * layer as f32, across);
            world
                .add_body(&dynamic(plank, place).with_rotation(turn))
                .unwrap();
        }
        add(
            &mut world,
            Collider::new(Shape::cuboid(2.0, 2.0, 2.0)).with_density(200.0),
            [0.0, 11.8, 0.0],
        );
        assert_stands(&mut world, rate, 3e-5);
    }
}

#[test]
fn a_tower_stands_on_a_pyramid() {
    for rate in RATES {
        let mut world = yard();
        add_pyramid(&mut world, 10, 0.0);
        add_column(
            &mut world,
            &mut Rng::with_seed(4),
            Vec3::new(4.5, 10.0, 0.0),
            30,
            1.0,
            1.0,
        );
        assert_stands(&mut world, rate, 2.6e-4);
    }
}

#[test]
fn only_the_tower_is_solved_directly_on_a_pyramid_too_thick_for_it() {
    let mut world = yard();
    for layer in 0..8 {
        let side = 8 - layer;
        for index in 0..side * side {
            let [x, z] =
                [index % side, index / side].map(|i| 1.02 * (i as f32 - 0.5 * (side - 1) as f32));
            add(&mut world, cube(), [x, layer as f32 + 0.5, z]);
        }
    }
    add_column(
        &mut world,
        &mut Rng::with_seed(5),
        8.0 * Vec3::Y,
        25,
        1.0,
        1.0,
    );
    assert_stands(&mut world, 60.0, 0.012);
    assert!((25..40).contains(&world.stats().direct_bodies));
}

#[test]
fn a_ring_of_bricks_and_a_tall_wall_come_to_rest_on_the_sweep() {
    let brick = Collider::new(Shape::cuboid(1.6, 0.8, 1.0));
    let (mut ring, mut wall, mut rng) = (yard(), yard(), Rng::with_seed(6));
    for index in 0..11 * 16 {
        let course = (index / 11) as f32;
        let turn =
            Quat::from_rotation_y((index as f32 + 0.5 * course) * std::f32::consts::TAU / 11.0);
        let place = turn * Vec3::new(0.0, 0.4 + 0.8 * course, 3.3);
        ring.add_body(&dynamic(brick.clone(), place).with_rotation(turn))
            .unwrap();
    }
    for course in 0..24 {
        for x in 0..16 - course % 2 {
            let along = 1.64 * (x as f32 + 0.5 * (course % 2) as f32);
            add(
                &mut wall,
                brick.clone(),
                [along, 0.4 + 0.8 * course as f32, 0.01 * rng.f32()],
            );
        }
    }
    for mut world in [ring, wall] {
        assert_stands(&mut world, 60.0, 0.06);
        assert_eq!(world.stats().direct_bodies, 0);
    }
}

#[test]
fn a_tower_that_is_shot_down_gains_no_energy_and_goes_back_to_the_sweep() {
    for seed in 0..3 {
        let mut world = yard();
        add_column(
            &mut world,
            &mut Rng::with_seed(seed),
            Vec3::ZERO,
            40,
            1.0,
            1.0,
        );
        let shot = dynamic(ball().with_density(20.0), [-8.0, 8.0, 0.1]);
        world
            .add_body(&shot.with_linear_velocity(Vec3::X * 25.0))
            .unwrap();
        let start = energy(&world);
        let mut before = start;
        for _ in 0..1200 {
            run(&mut world, 1);
            let now = energy(&world);
            assert!(now < start * 1.0001);
            // Soft contacts give back some of what a blow stored in them. Direct ones store none.
            assert!(world.stats().direct_bodies < 30 || now - before < 0.0005 * start);
            before = now;
        }
        assert!(before < 0.15 * start && world.stats().direct_bodies == 0);
    }
}

#[test]
fn a_stack_changes_sides_without_a_jolt() {
    let mut world = yard();
    let top = add_column(&mut world, &mut Rng::with_seed(7), Vec3::ZERO, 15, 1.0, 1.0);
    run(&mut world, 30);
    let choose = |choice| Dynamics::default().with_solver(choice);
    world
        .set_dynamics(top, &choose(SolverChoice::Direct))
        .unwrap();
    for is_on in [false, true, false, true] {
        configure(&mut world, |settings| settings.direct_solver = is_on);
        let mut before = state(&world, top).position;
        let stride = worst(&mut world, 1.0, 60.0, |world| {
            let now = state(world, top).position;
            assert!(now.y < 14.501);
            now.distance(std::mem::replace(&mut before, now))
        });
        assert!(stride < 0.007, "{stride} m in one step");
        assert_eq!(world.stats().direct_islands, usize::from(is_on));
    }
}

#[test]
fn friction_under_a_heavy_load_holds_and_slides_by_coulombs_law() {
    for slope in [0.48f32, 0.52, 0.7] {
        let mut world = sleepless();
        let gravity = Vec3::new(0.6 * slope, -1.0, 0.8 * slope).normalize() * G;
        configure(&mut world, |settings| settings.gravity = gravity);
        add_floor(&mut world, slab().with_friction(0.125));
        let plate = Collider::new(Shape::cuboid(4.0, 0.5, 4.0)).with_friction(2.0);
        add(&mut world, plate.clone(), [0.0, 0.25, 0.0]);
        let load = add(&mut world, plate.with_density(1000.0), [0.0, 0.75, 0.0]);
        run(&mut world, 120);
        assert!(world.is_solved_directly(load));
        let right = 2.0 * -gravity.y * (slope - 0.5).max(0.0);
        let tolerance = if slope < 0.5 { 1e-4 } else { 0.02 };
        assert_near(velocity(&world, load).length(), right, tolerance);
    }
}

#[test]
fn ordinary_pyramids_stay_on_the_sweep() {
    let mut world = yard();
    for (base, z) in [(5, 0.0), (10, 2.0), (20, 4.0), (40, 6.0)] {
        add_pyramid(&mut world, base, z);
    }
    assert_eq!(
        worst(&mut world, 2.0, 60.0, |world| world.stats().direct_bodies
            as f32),
        0.0
    );
}

#[test]
fn a_heavy_newcomer_does_not_wait_for_a_large_islands_next_review() {
    let mut world = yard();
    add_column(
        &mut world,
        &mut Rng::with_seed(8),
        Vec3::ZERO,
        100,
        1.0,
        1.0,
    );
    run(&mut world, 1);
    let block = add(&mut world, cube().with_density(10.0), [0.0, 100.5, 0.0]);
    run(&mut world, 1);
    assert!(world.is_solved_directly(block));
}

#[test]
fn most_columns_stand_the_blow_of_a_heavy_block() {
    let mut rng = Rng::with_seed(3);
    let mut shifts = Vec::new();
    for round in 0..200 {
        let mut world = floored(true);
        let (edge, count) = (0.2 + rng.f32(), rng.u32(3..10));
        let block = |density: f32, y: f32| {
            let shape = Collider::new(Shape::cuboid(edge, edge, edge)).with_density(density);
            dynamic(shape, [0.0, y * edge, 0.0])
        };
        let column = (0..count).map(|k| world.add_body(&block(100.0, k as f32 + 0.5)).unwrap());
        let top = column.last().unwrap();
        let (start, ratio) = (position(&world, top), 10.0 * 30f32.powf(rng.f32()));
        world
            .add_body(&block(100.0 * ratio, count as f32 + 1.0 + 6.0 * rng.f32()))
            .unwrap();
        worst(&mut world, 5.0, RATES[round % 3], |_| 0.0);
        shifts.push(position(&world, top).distance(start) / edge);
    }
    // About one in nine is knocked askew or over, as the block rebounds from soft contacts.
    shifts.sort_by(f32::total_cmp);
    assert!(shifts[100] < 0.0016 && shifts[168] < 0.1, "{shifts:?}");
}
