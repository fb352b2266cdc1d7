//! What each joint holds, and what it leaves free.

use cairn_4d::{
    Bivector, BodyId, JointDef, JointFrame, JointId, JointKind, Motor, Rotor, Shape, Vec4, World,
};
use fastrand::Rng;

use crate::support::*;

/// A lopsided body on an arm of 1 m from a joint at the origin.
fn mounted(world: &mut World, kind: JointKind, basis: Rotor) -> (BodyId, JointId) {
    let def = solid(Shape::tesseract(Vec4::new(0.5, 0.7, 0.9, 1.1)), 0.0)
        .with_rotation(turn(Bivector::XW, 30.0));
    let body = world
        .add_body(&def.with_position(basis * Vec4::new(0.8, 0.0, 0.6, 0.0)))
        .unwrap();
    let [first, second] =
        [BodyId::WORLD, body].map(|end| world.joint_frame(end, Vec4::ZERO, basis).unwrap());
    (
        body,
        world
            .add_joint(&JointDef::new(kind, BodyId::WORLD, body).with_frames(first, second))
            .unwrap(),
    )
}

#[test]
fn each_kind_turns_only_in_its_own_planes() {
    let mut rng = Rng::with_seed(12);
    for (kind, free) in [
        (JointKind::Ball, [true; 6]),
        (
            JointKind::Hinge(None),
            [true, false, false, false, false, false],
        ),
        (
            JointKind::DoubleHinge([None; 2]),
            [true, false, false, false, false, true],
        ),
        (JointKind::Fixed, [false; 6]),
    ] {
        let (mut world, basis) = (open_air(), random_rotor(&mut rng));
        let (body, joint) = mounted(&mut world, kind, basis);
        world
            .set_load(body, Vec4::ZERO, random_bivector(&mut rng) * 0.2)
            .unwrap();
        let mut fastest = [0f32; 6];
        watch(&mut world, 4.0, |world| {
            let spin = (basis.inverse() * state(world, body).angular_velocity).to_array();
            (0..6).for_each(|plane| fastest[plane] = fastest[plane].max(spin[plane].abs()));
            assert!(world.joint(joint).unwrap().anchors[1].length() < 1e-3);
        });
        for (speed, is_free) in fastest.into_iter().zip(free) {
            assert!(
                if is_free { speed > 0.1 } else { speed < 1e-3 },
                "{kind:?}: {fastest:?}"
            );
        }
    }
}

#[test]
fn a_weld_reports_the_weight_and_its_moment() {
    let mut world = open_air();
    let (body, joint) = mounted(&mut world, JointKind::Fixed, turn(Bivector::XW, 50.0));
    run(&mut world, 1.0);
    let (carried, arm) = (world.joint(joint).unwrap(), state(&world, body).position);
    assert!(carried.force.distance(Vec4::Y * G) < 0.01);
    assert!((carried.torque - Bivector::wedge(arm.into(), (Vec4::Y * G).into())).length() < 0.01);
}

#[test]
fn motors_hold_a_speed_and_an_angle_against_gravity() {
    let mut world = open_air();
    let motors = [
        Motor::velocity(3.0, 100.0),
        Motor::position(-7.0, 5.0, 100.0),
    ]
    .map(Some);
    let (_, joint) = mounted(
        &mut world,
        JointKind::DoubleHinge(motors),
        turn(Bivector::YW, 40.0),
    );
    run(&mut world, 5.0);
    let [xy, zw] = world.joint(joint).unwrap().angles;
    assert_within(xy, 15.0, 0.01);
    assert_within(zw, -7.0, 0.001);
}

#[test]
fn joined_bodies_collide_only_if_asked() {
    let mut world = weightless();
    let [a, b] = [0.0, 0.9].map(|w| {
        world
            .add_body(&solid(Shape::hypersphere(0.5), 0.0).with_position(Vec4::W * w))
            .unwrap()
    });
    let frame = JointFrame::new(Vec4::W * 0.9, Rotor::IDENTITY);
    let mut def = JointDef::new(JointKind::Fixed, a, b).with_frames(frame, JointFrame::default());
    let joint = world.add_joint(&def).unwrap();
    for collide in [false, true, false] {
        def.collide = collide;
        world.set_joint(joint, &def).unwrap();
        run(&mut world, DT);
        assert_eq!(world.stats().contacts, usize::from(collide));
    }
    world.remove_joint(joint).unwrap();
    run(&mut world, 1.0);
    assert!(
        state(&world, a)
            .position
            .distance(state(&world, b).position)
            > 0.99
    );
}

#[test]
fn a_chain_whose_joints_cannot_close_stays_calm() {
    for kind in [JointKind::Ball, JointKind::Hinge(None), JointKind::Fixed] {
        let mut world = open_air();
        let link = solid(Shape::tesseract(Vec4::new(0.4, 0.1, 0.15, 0.2)), 0.0);
        let links = [0.25, 0.75, 1.25, 1.75].map(|x| {
            world
                .add_body(&link.clone().with_position(Vec4::X * x))
                .unwrap()
        });
        let at = |anchor: Vec4| JointFrame::new(anchor, Rotor::IDENTITY);
        let mut above = (BodyId::WORLD, at(Vec4::ZERO));
        for link in links {
            let def = JointDef::new(kind, above.0, link).with_frames(above.1, at(Vec4::X * -0.25));
            world.add_joint(&def).unwrap();
            above = (link, at(Vec4::X * 0.25));
        }
        let far = at(Vec4::new(12.0, 3.0, 2.0, 1.0));
        let def = JointDef::new(kind, above.0, BodyId::WORLD).with_frames(above.1, far);
        world.add_joint(&def).unwrap();
        watch(&mut world, 5.0, |world| {
            for link in links {
                let speed = state(world, link).linear_velocity.length();
                assert!(speed < 100.0, "{kind:?}: {speed}");
            }
        });
    }
}
