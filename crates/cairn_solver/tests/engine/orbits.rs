use std::f32::consts::TAU;

use crate::support::*;

fn space(constant: f32) -> World {
    let mut world = World::new();
    configure(&mut world, |settings| {
        (settings.gravity, settings.gravitational_constant) = (Vec3::ZERO, constant)
    });
    world
}

fn add_star(world: &mut World, mass: f32, position: Vec3, velocity: Vec3) -> BodyId {
    let dynamics = Dynamics::default()
        .with_gravitation(0)
        .with_point_mass(MassProperties::new(mass, Mat3::IDENTITY));
    world
        .add_body(
            &BodyDef::default()
                .with_position(position)
                .with_linear_velocity(velocity)
                .with_dynamics(dynamics),
        )
        .unwrap()
}

#[test]
fn two_bodies_keep_keplers_period_and_their_energy_for_a_hundred_turns() {
    for (eccentricity, share, period) in
        [(0.0_f32, 0.5_f32, 4.0), (0.3, 0.01, 6.0), (0.6, 0.2, 15.0)]
    {
        let (axis, total) = (10.0, 1000.0);
        let pull = (TAU / period).powi(2) * axis * axis * axis;
        let mut world = space(pull / total);
        let (far, slow) = (
            axis * (1.0 + eccentricity),
            (pull / axis * (1.0 - eccentricity) / (1.0 + eccentricity)).sqrt(),
        );
        let [a, b] = [-share, 1.0 - share].map(|part| {
            add_star(
                &mut world,
                total * (1.0 - part.abs()),
                Vec3::X * far * part,
                Vec3::Z * slow * part,
            )
        });
        let (mut turned, mut last) = (0.0_f64, Vec3::X);
        let error = worst(&mut world, 100.0 * period, 60.0, |world| {
            let (offset, pace) = (
                position(world, b) - position(world, a),
                velocity(world, b) - velocity(world, a),
            );
            turned += f64::from(offset.cross(last).y.atan2(offset.dot(last)));
            last = offset;
            ((0.5 * pace.length_squared() - pull / offset.length()) / (-0.5 * pull / axis) - 1.0)
                .abs()
        });
        println!(
            "e = {eccentricity}: energy off by {error:e}, {} turns",
            turned / f64::from(TAU)
        );
        assert!(error < 1e-3, "{error}");
        assert_near(turned as f32 / TAU, 100.0, 0.1);
    }
}

#[test]
fn the_tree_is_near_the_direct_sum() {
    for (count, most) in [(200, 1e-5), (10_000, 0.01)] {
        let (mut rng, mut world) = (Rng::with_seed(1), space(1.0));
        let stars = Vec::from_iter((0..count).map(|_| {
            // Denser toward the middle, as a cluster is.
            let (mass, place) = (
                0.5 + rng.f32(),
                random_vector(&mut rng) * (0.1 + rng.f32()) * 100.0,
            );
            (add_star(&mut world, mass, place, Vec3::ZERO), mass, place)
        }));
        run(&mut world, 1);
        let errors = Vec::from_iter(stars.iter().step_by(count / 200).map(|&(body, _, place)| {
            let pulls = stars
                .iter()
                .filter(|other| other.0 != body)
                .map(|&(_, mass, other)| {
                    let offset = (other - place).as_dvec3();
                    offset * f64::from(mass) / offset.length().powi(3)
                });
            let right = pulls.reduce(|a, b| a + b).unwrap().as_vec3();
            (velocity(&world, body) / DT).distance(right) / right.length()
        }));
        let rms =
            (errors.iter().map(|error| error * error).sum::<f32>() / errors.len() as f32).sqrt();
        println!(
            "{count} bodies: {rms:e} rms, {:e} at worst",
            largest(errors.into_iter())
        );
        assert!(rms < most, "{rms}");
    }
}

#[test]
fn a_static_planet_pulls_its_own_group_however_faintly_and_wakes_it() {
    let mut world = space(1e-3);
    let rocks = [0, 1].map(|group| {
        add_with(
            &mut world,
            ball(),
            [10.0, 0.0, group as f32 * 3.0],
            Dynamics::default().with_gravitation(group),
        )
    });
    run(&mut world, 60);
    assert!(state(&world, rocks[0]).sleeping);
    let planet = BodyDef::new(BodyKind::Static).with_collider(ball().with_mass(100.0));
    world
        .add_body(&planet.with_dynamics(Dynamics::default().with_gravitation(0)))
        .unwrap();
    run(&mut world, 300);
    assert_near(velocity(&world, rocks[0]).x, -5e-3, 2e-5);
    assert_eq!(velocity(&world, rocks[1]), Vec3::ZERO);
}
