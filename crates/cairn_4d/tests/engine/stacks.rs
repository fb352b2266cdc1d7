//! Resting contact, bounces and sleep.

use cairn_4d::{
    Bivector, BodyDef, BodyId, BodyKind, Collider, JointDef, JointFrame, JointKind, Rotor, Shape,
    Vec4, World,
};
use fastrand::Rng;

use crate::solids::twenty_four_cell;
use crate::support::*;

/// At the default settings.
pub fn column(
    shape: &Shape,
    height: usize,
    mut jog: impl FnMut(BodyDef) -> BodyDef,
) -> (World, Vec<BodyId>) {
    let mut world = World::new();
    add_ground(&mut world, 0.6);
    let place = |level| solid(shape.clone(), 0.6).with_position(Vec4::Y * (level as f32 + 0.5));
    let bodies = (0..height)
        .map(|level| world.add_body(&jog(place(level))).unwrap())
        .collect();
    (world, bodies)
}

#[track_caller]
fn assert_stands((mut world, bodies): (World, Vec<BodyId>), seconds: f32) {
    tune(&mut world, |settings| settings.sleeping = false);
    let starts: Vec<Vec4> = bodies
        .iter()
        .map(|&body| state(&world, body).position)
        .collect();
    run(&mut world, seconds);
    for (&body, start) in bodies.iter().zip(starts) {
        let end = state(&world, body);
        assert!(
            end.position.distance(start) < 0.03 && end.linear_velocity.length() < 0.01,
            "{end:?}"
        );
    }
    let on_ground = world
        .contact_points()
        .filter(|point| point.position.y < 0.1);
    assert_within(
        on_ground.map(|point| point.force).sum(),
        G * bodies.len() as f32,
        0.01,
    );
}

#[test]
fn a_column_of_ten_tesseracts_stands() {
    assert_stands(column(&Shape::tesseract(Vec4::ONE), 10, |def| def), 30.0);
}

#[test]
fn so_does_one_that_is_stacked_carelessly() {
    let mut rng = Rng::with_seed(9);
    let jog = |def: BodyDef| {
        let twist = Bivector {
            xy: 0.0,
            yz: 0.0,
            yw: 0.0,
            ..random_bivector(&mut rng)
        };
        let position = def.position + random_vector(&mut rng).with_y(0.0) * 0.03;
        def.with_position(position).with_rotation(turn(twist, 45.0))
    };
    assert_stands(column(&Shape::tesseract(Vec4::ONE), 10, jog), 30.0);
}

#[test]
fn other_flat_sided_shapes_stack() {
    for (shape, plane) in [
        (twenty_four_cell(0.5), Bivector::ZERO),
        (Shape::spherinder(0.6, 1.0), Bivector::YW),
        (Shape::cubinder(0.6, 1.0, 1.2), Bivector::YZ),
    ] {
        let jog = |def: BodyDef| {
            let twist = turn(Bivector::XW + Bivector::XZ, 20.0 * def.position.y);
            def.with_rotation(twist * turn(plane, 90.0))
        };
        assert_stands(column(&shape, 3, jog), 5.0);
    }
}

#[test]
fn a_bounce_gives_back_its_share_of_the_speed() {
    for shape in [
        Shape::hypersphere(0.5),
        Shape::tesseract(Vec4::ONE),
        Shape::duocylinder(0.5, 0.5),
    ] {
        let mut world = weightless();
        add_ground(&mut world, 0.0);
        let def = BodyDef::default().with_collider(Collider::new(shape).with_restitution(0.7));
        let body = world
            .add_body(
                &def.with_position(Vec4::Y * 2.03)
                    .with_linear_velocity(Vec4::Y * -6.0),
            )
            .unwrap();
        run(&mut world, 0.5);
        assert_within(state(&world, body).linear_velocity.y, 0.7 * 6.0, 0.01);
        assert!(state(&world, body).angular_velocity.length() < 0.1);
    }
}

#[test]
fn a_blow_keeps_momentum() {
    let (mut world, mut rng) = (weightless(), Rng::with_seed(10));
    let bodies = [
        (-2.0, Shape::tesseract(Vec4::new(1.0, 2.0, 1.5, 1.0))),
        (2.0, Shape::dicone(1.0, 1.0, 2.0)),
    ]
    .map(|(w, shape)| {
        let def = solid(shape, 0.5)
            .with_position(Vec4::W * w)
            .with_rotation(random_rotor(&mut rng));
        world
            .add_body(
                &def.with_linear_velocity(Vec4::W * -w)
                    .with_angular_velocity(random_bivector(&mut rng)),
            )
            .unwrap()
    });
    let spin_about_origin = |world: &World| {
        let [a, b] = bodies.map(|body| {
            let center = point(
                world,
                body,
                world.collider(body).unwrap().mass_properties().center,
            );
            angular_momentum(world, body)
                + Bivector::wedge(center.into(), state(world, body).linear_velocity.into())
        });
        a + b
    };
    let before = spin_about_origin(&world);
    run(&mut world, 2.0);
    let [a, b] = bodies.map(|body| state(&world, body).linear_velocity);
    assert!(a.w < 1.5 && (a + b).length() < 1e-4, "{a} and {b}");
    assert!((spin_about_origin(&world) - before).length() < 0.02);
}

#[test]
fn a_heap_of_tesseracts_falls_asleep_and_a_blow_wakes_it() {
    let (mut world, mut rng) = (World::new(), Rng::with_seed(11));
    add_ground(&mut world, 0.6);
    for level in 0..40 {
        let position = (random_vector(&mut rng) * 0.6).with_y(1.0 + 2.0 * level as f32 / 2.0 * 1.7);
        let def =
            solid(Shape::tesseract(Vec4::splat(0.8)), 0.6).with_rotation(random_rotor(&mut rng));
        world.add_body(&def.with_position(position)).unwrap();
    }
    run(&mut world, 15.0);
    assert_eq!((world.stats().awake_bodies, world.stats().pairs), (0, 0));
    assert!(
        world
            .contact_points()
            .all(|point| point.separation > -0.005)
    );

    let target = world.bodies().nth(1).unwrap();
    let shot = solid(Shape::hypersphere(0.3), 0.6)
        .with_position(state(&world, target).position + Vec4::Y * 6.0);
    world
        .add_body(&shot.with_linear_velocity(Vec4::Y * -20.0))
        .unwrap();
    run(&mut world, 0.4);
    assert!(world.stats().awake_bodies > 1);
}

#[test]
fn a_kinematic_platform_wakes_and_carries_its_load() {
    let mut world = World::new();
    let platform = BodyDef::new(BodyKind::Kinematic)
        .with_collider(Collider::new(Shape::tesseract(Vec4::splat(4.0))));
    let platform = world.add_body(&platform).unwrap();
    let load = world
        .add_body(&solid(Shape::tesseract(Vec4::ONE), 0.6).with_position(Vec4::Y * 2.5))
        .unwrap();
    run(&mut world, 1.0);
    assert!(state(&world, load).sleeping);
    world
        .set_velocity(platform, Vec4::W * 0.02, Bivector::ZERO)
        .unwrap();
    run(&mut world, 5.0);
    assert_within(state(&world, load).position.w, 0.1, 0.02);
}

#[test]
fn a_tesseract_that_lands_flat_stays_where_it_fell() {
    for height in [1.0, 1.3, 2.0, 2.7, 4.0] {
        let (mut world, bodies) = column(&Shape::tesseract(Vec4::ONE), 1, |def| {
            def.with_position(Vec4::Y * height)
        });
        run(&mut world, 2.0);
        let corner = point(&world, bodies[0], Vec4::splat(0.5));
        assert!(
            corner.distance(Vec4::splat(0.5).with_y(1.0)) < 0.005,
            "{corner} from {height}"
        );
    }
}

#[test]
fn steps_of_two_lengths_by_turns_do_not_pump_a_column() {
    let (mut world, bodies) = column(&Shape::tesseract(Vec4::ONE), 5, |def| def);
    tune(&mut world, |settings| settings.sleeping = false);
    let mut fastest = 0f32;
    for step in 0..800 {
        world.step([DT, 2.0 * DT][step % 2]).unwrap();
        if step >= 400 {
            fastest = fastest.max(state(&world, bodies[4]).linear_velocity.length());
        }
    }
    assert!(fastest < 0.005, "{fastest}");
}

#[test]
fn more_substeps_make_contacts_and_joints_stiffer() {
    let [few, many] = [4, 8].map(|substeps| {
        let (mut world, bodies) = column(&Shape::tesseract(Vec4::ONE), 5, |def| def);
        tune(&mut world, |settings| settings.substeps = substeps);
        let hung = solid(Shape::hypersphere(0.5), 0.6).with_position(Vec4::splat(3.0));
        let hung = world.add_body(&hung).unwrap();
        let hook = JointFrame::new(Vec4::splat(3.0), Rotor::IDENTITY);
        let joint = JointDef::new(JointKind::Ball, BodyId::WORLD, hung);
        world
            .add_joint(&joint.with_frames(hook, JointFrame::default()))
            .unwrap();
        run(&mut world, 3.0);
        [(bodies[4], 4.5), (hung, 3.0)].map(|(body, y)| y - state(&world, body).position.y)
    });
    assert!(
        many[0] < 0.35 * few[0] && many[1] < 0.35 * few[1],
        "sags of {few:?} and {many:?}"
    );
}
