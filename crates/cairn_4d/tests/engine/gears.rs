//! Gears that drive each other by the contact of their teeth, with no gravity or friction.

use core::f32::consts::TAU;

use cairn_4d::{
    Bivector, BodyDef, BodyId, Collider, JointDef, JointFrame, JointId, JointKind, Motor, Part,
    Rotor, Shape, Vec4, World,
};

use crate::support::*;

const HALF_TOOTH: f32 = TAU / 16.0;

/// Eight teeth on a unit circle in xy, the first at `phase` degrees, and as many in zw if `is_double`.
fn teeth(phase: f32, is_double: bool) -> Vec<Vec4> {
    let circles = [(Bivector::XY, Vec4::X), (Bivector::ZW, Vec4::Z)]
        .into_iter()
        .take(1 + usize::from(is_double));
    circles
        .flat_map(|(plane, start)| {
            (0..8).map(move |k| turn(plane, phase + 45.0 * k as f32) * start)
        })
        .collect()
}

fn add_gear(
    world: &mut World,
    teeth: &[Vec4],
    frame: JointFrame,
    kind: JointKind,
) -> (BodyId, JointId) {
    let parts = teeth
        .iter()
        .map(|&at| Part::new(Shape::hypersphere(0.18), at, Rotor::IDENTITY));
    let collider =
        Collider::new(Shape::compound(parts).unwrap()).with_mass(0.1 * teeth.len() as f32);
    let def = BodyDef::default().with_collider(collider.with_friction(0.0));
    let body = world
        .add_body(&def.with_position(frame.anchor).with_rotation(frame.basis))
        .unwrap();
    let joint = JointDef::new(kind, BodyId::WORLD, body).with_frames(frame, JointFrame::default());
    (body, world.add_joint(&joint).unwrap())
}

/// A gear in yw and one in xz, each driven at its rate unless that is zero.
fn add_outer_gears(world: &mut World, green_at: Vec4, rates: [f32; 2]) -> [(BodyId, JointId); 2] {
    let frames = [
        JointFrame::new(Vec4::X + Vec4::W, wheel_basis()),
        JointFrame::new(green_at, turn(Bivector::YZ, 90.0)),
    ];
    [0, 1].map(|k| {
        let motor = (rates[k] != 0.0).then(|| Motor::velocity(rates[k], 2.0));
        add_gear(
            world,
            &teeth(22.5, false),
            frames[k],
            JointKind::Hinge(motor),
        )
    })
}

fn angles(world: &World, (_, joint): (BodyId, JointId)) -> [f32; 2] {
    world.joint(joint).unwrap().angles
}

#[test]
fn a_transmission_turns_xz_into_yw() {
    for rate in [1.0, -1.0] {
        let mut world = weightless();
        let middle = add_gear(
            &mut world,
            &teeth(0.0, false),
            JointFrame::default(),
            JointKind::Hinge(None),
        );
        let [yellow, green] = add_outer_gears(&mut world, Vec4::Z - Vec4::Y, [0.0, rate]);
        watch(&mut world, 10.0 * TAU + 0.5, |world| {
            for (gear, plane) in [
                (yellow, Bivector::YW),
                (middle, Bivector::XY),
                (green, Bivector::XZ),
            ] {
                assert!((angles(world, gear)[0] - angles(world, middle)[0]).abs() < HALF_TOOTH);
                let spin = state(world, gear.0).angular_velocity;
                assert!((spin - plane * spin.dot(plane)).length() < 0.01, "{spin}");
            }
        });
        assert_within(angles(&world, green)[0], rate * 10.0 * TAU, 0.01);
        assert_within(angles(&world, yellow)[0], angles(&world, green)[0], 0.01);
    }
}

#[test]
fn without_the_middle_gear_nothing_is_passed_on() {
    let mut world = weightless();
    let [yellow, green] = add_outer_gears(&mut world, Vec4::Z - Vec4::Y, [0.0, 1.0]);
    run(&mut world, 10.0);
    assert!(angles(&world, green)[0] > 9.0 && angles(&world, yellow)[0].abs() < 1e-4);
}

#[test]
fn a_synthesiser_makes_a_double_rotation_from_two_simple_ones() {
    const SECONDS: f32 = 30.0;
    for rates in [[1.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, -2.0]] {
        let mut world = weightless();
        let middle = add_gear(
            &mut world,
            &teeth(0.0, true),
            JointFrame::default(),
            JointKind::DoubleHinge([None; 2]),
        );
        add_outer_gears(&mut world, Vec4::X - Vec4::W, rates);
        run(&mut world, 2.0);
        let marks = [
            Vec4::X,
            Vec4::W,
            Vec4::splat(0.5),
            Vec4::new(0.0, 0.6, -0.8, 0.0),
        ];
        let places = |world: &World| marks.map(|mark| point(world, middle.0, mark));
        let (start, mut last, mut paths) = (angles(&world, middle), places(&world), [0.0; 4]);
        watch(&mut world, SECONDS, |world| {
            let now = places(world);
            (0..4).for_each(|k| paths[k] += now[k].distance(last[k]));
            last = now;
        });
        for (k, wanted) in [rates[0], -rates[1]].into_iter().enumerate() {
            let rate = (angles(&world, middle)[k] - start[k]) / SECONDS;
            assert!(
                (rate - wanted).abs() < 0.02 * wanted.abs().max(1.0),
                "{rate} for {rates:?}"
            );
        }
        if rates == [1.0, 1.0] {
            paths
                .into_iter()
                .for_each(|path| assert_within(path, paths[0], 0.02));
        }
    }
}
