//! Mass, friction, bounce and bad input.

use core::f32::consts::PI;

use super::{at, disc, floored, floored_under, random_figure, spin, square, under};
use crate::support::*;

#[test]
fn mass_comes_from_area() {
    let triangle = Shape::polygon(&[Vec2::ZERO, Vec2::X * 3.0, Vec2::Y * 6.0]).unwrap();
    // Two half discs, each with its centre 4r/3π past an end.
    let capsule = 2.0 * 5.0 / 12.0 + PI * 0.25 * (0.125 + 1.0 + 4.0 / (3.0 * PI));
    for (shape, area, moment) in [
        (Shape::circle(2.0), 4.0 * PI, 8.0 * PI),
        (Shape::rectangle(2.0, 3.0), 6.0, 6.5),
        (Shape::stadium(0.5, 2.0), 2.0 + 0.25 * PI, capsule),
        (triangle.clone(), 9.0, 22.5),
        (Shape::ellipse(2.0, 1.0).unwrap(), 2.0 * PI, 2.5 * PI),
    ] {
        let own = shape.mass_properties(3.0);
        let share = if matches!(&shape, Shape::Polygon(own) if own.radius() > 0.0) {
            0.01
        } else {
            1e-5
        };
        assert_near(own.mass, 3.0 * area, 3.0 * area * share);
        assert_near(own.inertia.z_axis.z, 3.0 * moment, 3.0 * moment * share);
    }
    assert_at(triangle.mass_properties(1.0).center, at(1.0, 2.0), 1e-6);
}

#[test]
fn scale_multiplies_area_by_its_determinant() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..200 {
        let (shape, factor) = (random_figure(&mut rng), spread(&mut rng, 0.1, 10.0));
        let [before, after] = [Vec3::ONE, Vec3::new(-factor, factor, 0.0)]
            .map(|scale| shape.scaled(scale).unwrap().mass_properties(1.0));
        assert_near(
            after.mass / before.mass,
            factor * factor,
            1e-3 * factor * factor,
        );
        assert_at(
            after.center,
            before.center * Vec3::new(-factor, factor, 0.0),
            1e-4 * factor,
        );
    }
}

#[test]
fn scale_moves_a_flat_sheet_toward_its_origin() {
    let corners = [Vec3::X, Vec3::NEG_X, Vec3::Z].map(|at| at * 300.0 + Vec3::Y * 100.0);
    let line = Shape::polyline(&corners.map(Vec3::truncate), &[[0, 1]]).unwrap();
    for sheet in [line, Shape::mesh(&corners, &[[0, 1, 2]]).unwrap()] {
        let small = sheet.scaled(Vec3::splat(0.01)).unwrap();
        let placed = LoneShape::new(&small, Vec3::ZERO, Quat::IDENTITY).unwrap();
        assert_near(
            placed
                .project_point(Vec3::ZERO, 9.0)
                .unwrap()
                .unwrap()
                .distance,
            1.0,
            1e-5,
        );
    }
}

#[test]
fn a_block_slides_and_a_disc_rolls_as_the_slope_says() {
    for (angle, sliding) in [(0.4f32, 0.0), (0.7, 0.7f32.sin() - 0.5 * 0.7f32.cos())] {
        let mut world = under(tilted(angle));
        add_floor(
            &mut world,
            Collider::new(Shape::rectangle(400.0, 2.0)).with_friction(0.5),
        );
        let block = add(&mut world, square().with_friction(0.5), at(-5.0, 0.5));
        let wheel = add(&mut world, disc().with_friction(0.5), at(0.0, 0.5));
        run(&mut world, 120);
        assert_near(velocity(&world, block).x, 2.0 * G * sliding, 0.02);
        assert_near(
            velocity(&world, wheel).x,
            2.0 * G * angle.sin() * 2.0 / 3.0,
            0.03,
        );
        assert_near(spin(&world, wheel) * -0.5, velocity(&world, wheel).x, 0.03);
    }
}

#[test]
fn a_disc_bounces_to_the_square_of_its_restitution() {
    let mut world = floored();
    let ball = add(&mut world, disc().with_restitution(0.8), at(0.0, 5.5));
    run(&mut world, 70);
    assert_near(
        worst(&mut world, 1.2, 60.0, |world| position(world, ball).y),
        0.5 + 5.0 * 0.64,
        0.05,
    );
}

#[test]
fn rolling_resistance_brakes_a_disc() {
    let mut world = floored_under(Vec3::NEG_Y * G);
    let mut collider = disc();
    collider.material.rolling_resistance = 0.05;
    let wheel = add(&mut world, collider, at(0.0, 0.5));
    world
        .set_velocity(wheel, Vec3::X * 2.0, Vec3::NEG_Z * 4.0)
        .unwrap();
    run(&mut world, 60);
    assert_near(velocity(&world, wheel).x, 2.0 - G * 0.05 / 1.5, 0.03);
}

#[test]
fn collisions_keep_momentum_and_add_no_energy() {
    for seed in seeds(300) {
        let (mut rng, mut world) = (Rng::with_seed(seed), under(Vec3::ZERO));
        for side in [-1.0, 1.0] {
            let collider =
                Collider::new(random_figure(&mut rng)).with_density(spread(&mut rng, 1.0, 10.0));
            let def = dynamic(collider, at(side, 0.1 * rng.f32()))
                .with_rotation(turn_about_z(7.0 * rng.f32()))
                .with_linear_velocity(Vec3::X * -side * spread(&mut rng, 1.0, 5.0));
            world.add_body(&def).unwrap();
        }
        let (momentum, _, energy) = totals(&world);
        run(&mut world, 60);
        let (after, _, left) = totals(&world);
        assert_at(after, momentum, 1e-3);
        assert!(left < 0.999 * energy, "seed {seed}: {left} of {energy} J");
    }
}

/// The kernels in lanes place a contact, and a query finds the gap by another method.
#[test]
fn contacts_are_as_deep_as_a_query_says() {
    for seed in seeds(3000) {
        let (mut rng, mut world) = (Rng::with_seed(seed), under(Vec3::ZERO));
        let [fixed, moved] = [(); 2].map(|()| random_figure(&mut rng));
        let [turn, rotation] =
            [(); 2].map(|()| turn_about_z(7.0 * rng.f32() * f32::from(rng.u8(0..4) > 0)));
        let ground = BodyDef::new(BodyKind::Static).with_collider(Collider::new(fixed.clone()));
        world.add_body(&ground.with_rotation(turn)).unwrap();
        let way = turn_about_z(7.0 * rng.f32()) * Vec3::X;
        let (path, filter) = (Ray::new(way * -3.0, way, 6.0), QueryFilter::default());
        let Some(hit) = world.cast_shape(&moved, rotation, &path, &filter).unwrap() else {
            continue;
        };
        let place = way * (hit.distance - 3.0) - hit.normal * 0.0004;
        let def = dynamic(Collider::new(moved.clone()).with_mass(1.0), place);
        let body = world.add_body(&def.with_rotation(rotation)).unwrap();
        world.step(1e-5).unwrap();
        let gap = world
            .contacts_of(body)
            .map(|point| point.separation)
            .fold(1.0, f32::min);
        assert!(
            (-0.0008..0.0002).contains(&gap),
            "seed {seed}: {gap} m for {fixed:?} and {moved:?}"
        );
    }
}

#[test]
fn bullets_do_not_pass_a_line_or_a_thin_wall() {
    for seed in seeds(300) {
        let (mut rng, mut world) = (Rng::with_seed(seed), under(Vec3::ZERO));
        let wall = match seed % 2 {
            0 => Shape::rectangle(0.02, 2000.0),
            _ => Shape::Polyline(
                Polyline::through(&[-1000.0, 0.0, 1000.0].map(|y| Vec2::Y * y)).unwrap(),
            ),
        };
        add_static(&mut world, wall, Vec3::ZERO);
        let shape = random_figure(&mut rng)
            .scaled(Vec3::splat(spread(&mut rng, 0.1, 1.0)))
            .unwrap();
        let def = dynamic(Collider::new(shape), at(-3.0 - rng.f32(), 0.0))
            .with_rotation(turn_about_z(7.0 * rng.f32()))
            .with_angular_velocity(Vec3::Z * 40.0 * rng.f32())
            .with_linear_velocity(at(1.0, rng.f32() - 0.5) * spread(&mut rng, 10.0, 500.0));
        let bullet = world.add_body(&def).unwrap();
        let farthest = worst(&mut world, 0.6, 60.0, |world| {
            world.center_of_mass(bullet).unwrap().x
        });
        assert!(farthest < 0.0, "seed {seed}");
    }
}

#[test]
fn what_is_out_of_the_plane_is_refused() {
    let mut world = floored();
    let body = add(&mut world, square(), at(0.0, 0.5));
    let (before, tilt) = (world.state_hash(), Quat::from_rotation_x(0.1));
    assert_refused(
        world.add_body(&dynamic(cube(), Vec3::ZERO)),
        "a shape must be planar",
    );
    assert_refused(
        World::new().add_body(&dynamic(disc(), Vec3::ZERO)),
        "three dimensions",
    );
    assert_refused(
        world.set_pose(body, Vec3::Z, Quat::IDENTITY),
        "position must be in the plane",
    );
    assert_refused(
        world.set_pose(body, Vec3::ZERO, tilt),
        "rotation must be about z",
    );
    assert_refused(
        world.set_velocity(body, Vec3::ZERO, Vec3::X),
        "angular velocity",
    );
    assert_refused(
        world.push(body, Push::ImpulseAt(Vec3::X, Vec3::Z)),
        "a push's point",
    );
    assert_refused(
        world.add_field(&Field::new(FieldKind::Gravity(Vec3::Z))),
        "gravity",
    );
    assert_refused(
        world.cast_ray(&Ray::new(Vec3::ZERO, Vec3::Z, 1.0), &QueryFilter::default()),
        "direction",
    );
    let cone = JointKind::Ball(BallJoint::default().with_cone(1.0));
    assert_refused(
        world.add_joint(&JointDef::new(cone, BodyId::WORLD, body)),
        "a hinge",
    );
    let line = Shape::polyline(&[Vec2::ZERO, Vec2::X], &[[0, 1]]).unwrap();
    assert_refused(
        world.set_collider(body, Some(Collider::new(line))),
        "a polyline",
    );
    assert_eq!(world.state_hash(), before);

    let message = |shape: Result<Shape, ShapeError>| shape.unwrap_err().to_string();
    assert!(message(Shape::polygon(&[Vec2::ZERO, Vec2::X, Vec2::X * 2.0])).contains("one line"));
    assert!(
        message(Shape::polyline(&[Vec2::ZERO, Vec2::X], &[[0, 2]]))
            .contains("segment 0 uses vertex 2")
    );
    let parts = [disc(), ball()].map(|own| (own.shape, Vec3::ZERO, Quat::IDENTITY));
    assert!(message(Shape::compound(&parts)).contains("part 1"));
}

#[test]
fn a_world_takes_the_dimensions_of_a_snapshot() {
    let (mut planar, mut other) = (floored(), crate::support::floored(true));
    for level in 0..5 {
        add(
            &mut planar,
            square(),
            at(0.3 * level as f32, 1.2 * level as f32 + 0.5),
        );
        add(
            &mut other,
            cube(),
            Vec3::new(0.3, 1.2, 0.2) * level as f32 + Vec3::Y,
        );
    }
    run(&mut other, 60);
    other.restore(&planar.snapshot());
    assert!(other.is_planar());
    run(&mut planar, 120);
    run(&mut other, 120);
    assert_eq!(planar.state_hash(), other.state_hash());
}
