use crate::support::*;

/// The last sweep's residual and the top's sag, for a pyramid that has stood for a second.
fn pyramid_under(change: impl FnOnce(&mut Settings)) -> (f32, f32) {
    let mut world = sleepless();
    configure(&mut world, |settings| settings.measure_residual = true);
    configure(&mut world, change);
    add_floor(&mut world, slab());
    let top = *add_pyramid(&mut world, 15, 0.0).last().unwrap();
    run(&mut world, 60);
    (
        world.residuals().last().unwrap().impulse,
        14.5 - state(&world, top).position.y,
    )
}

#[test]
fn a_cold_start_sags_more_and_iterations_win_it_back() {
    let warm = pyramid_under(|_| {});
    let cold = pyramid_under(|settings| settings.warm_starting = false);
    let iterated = pyramid_under(|settings| {
        (
            settings.warm_starting,
            settings.iterations,
            settings.relax_iterations,
        ) = (false, 30, 30);
    });
    assert!(
        cold.1 > 2.0 * warm.1 && cold.1 > 2.0 * iterated.1,
        "{warm:?} {cold:?} {iterated:?}"
    );
    assert!(cold.0 > 2.0 * iterated.0, "{cold:?} {iterated:?}");
}

#[test]
fn the_residual_falls_from_sweep_to_sweep() {
    let mut world = sleepless();
    configure(&mut world, |settings| {
        (
            settings.measure_residual,
            settings.iterations,
            settings.substeps,
        ) = (true, 20, 2);
    });
    add_floor(&mut world, slab());
    add_pyramid(&mut world, 4, 0.0);
    run(&mut world, 1);
    let residuals = world.residuals();
    assert_eq!(residuals.len(), 42);
    assert!(residuals[20].relaxing && !residuals[21].relaxing && residuals[21].substep == 1);
    assert!(residuals[19].impulse < 0.1 * residuals[0].impulse);
}

#[test]
fn a_stack_keeps_still_while_its_settings_change_at_every_step() {
    let (mut rng, mut world) = (Rng::with_seed(5), sleepless());
    add_floor(&mut world, slab());
    let top = *add_pyramid(&mut world, 5, 0.0).last().unwrap();
    for _ in 0..600 {
        configure(&mut world, |settings| {
            settings.substeps = rng.u32(4..12);
            settings.iterations = rng.u32(1..4);
            settings.relax_iterations = rng.u32(0..3);
        });
        world.step(DT * (0.5 + 0.5 * rng.f32())).unwrap();
        assert!(
            state(&world, top)
                .position
                .distance(Vec3::new(2.0, 4.5, 0.0))
                < 0.01
        );
    }
}

#[test]
fn friction_works_with_no_relax_sweep() {
    let mut world = sleepless();
    configure(&mut world, |settings| settings.relax_iterations = 0);
    add_floor(&mut world, slab());
    let body = world
        .add_body(&dynamic(cube(), [0.0, 0.5, 0.0]).with_linear_velocity(Vec3::X * 3.0))
        .unwrap();
    run(&mut world, 60);
    assert_near(state(&world, body).position.x, 9.0 / (2.0 * 0.6 * G), 0.02);
}

#[test]
fn bad_settings_are_refused_with_their_cause() {
    let mut world = World::new();
    let mut settings = Settings::default();
    settings.substeps = 0;
    let error = world.set_settings(settings).unwrap_err();
    assert_eq!(
        error.to_string(),
        "substeps must be from 1 to 256, but is 0"
    );
    assert_eq!(world.settings(), &Settings::default());
    for dt in [-1.0, f32::NAN, f32::INFINITY] {
        assert!(
            world
                .step(dt)
                .unwrap_err()
                .to_string()
                .starts_with("a step must be")
        );
    }
}
