//! A car on eight duocylinders, moved by wheel torque and friction alone. Forward is +w.

use cairn_4d::{
    Bivector, BodyDef, BodyId, Collider, JointDef, JointFrame, JointId, JointKind, Motor, Rotor,
    Shape, Vec4, World,
};
use cairn_math::glam::Vec2;

use crate::support::*;

const RADIUS: f32 = 0.8;
const WHEELBASE: f32 = 2.5;
const CHASSIS_MASS: f32 = 2.0;
const WHEEL_MASS: f32 = 0.3;

fn lock() -> f32 {
    20f32.to_radians().tan()
}

struct Car {
    world: World,
    chassis: BodyId,
    /// Each one's hub on the chassis, body and joint.
    wheels: Vec<(Vec4, BodyId, JointId)>,
}

impl Car {
    fn new(friction: f32) -> Self {
        let mut world = on_ground(friction);
        let mut add = |shape, mass, at: Vec4, rotation| {
            let collider = Collider::new(shape)
                .with_mass(mass)
                .with_friction(friction)
                .with_layers(2, 1);
            let def = BodyDef::default()
                .with_collider(collider)
                .with_rotation(rotation);
            world
                .add_body(&def.with_position(at + Vec4::Y * RADIUS))
                .unwrap()
        };
        let chassis = add(
            Shape::tesseract(Vec4::new(2.0, 0.5, 2.0, WHEELBASE)),
            CHASSIS_MASS,
            Vec4::ZERO,
            Rotor::IDENTITY,
        );
        let side = |index: u32, bit: u32| if index >> bit & 1 == 0 { -1.0 } else { 1.0 };
        let hubs =
            (0..8).map(|k| Vec4::new(side(k, 0), 0.0, side(k, 1), side(k, 2) * WHEELBASE / 2.0));
        let wheels: Vec<_> = hubs
            .map(|hub| {
                (
                    hub,
                    add(
                        Shape::duocylinder(RADIUS, 0.15),
                        WHEEL_MASS,
                        hub,
                        wheel_basis(),
                    ),
                )
            })
            .collect();
        let joined = |(hub, wheel)| {
            (
                hub,
                wheel,
                world
                    .add_joint(&axle(chassis, wheel, hub, Vec4::ZERO, 0.0))
                    .unwrap(),
            )
        };
        let wheels = wheels.into_iter().map(joined).collect();
        Self {
            world,
            chassis,
            wheels,
        }
    }

    /// One step. `aim` gives each hub's sideways travel for each metre forward.
    fn drive(&mut self, torque: f32, aim: impl Fn(Vec4) -> Vec4) {
        for &(hub, wheel, joint) in &self.wheels {
            let torque = if hub.w < 0.0 { torque } else { 0.0 };
            self.world
                .set_joint(joint, &axle(self.chassis, wheel, hub, aim(hub), torque))
                .unwrap();
        }
        run(&mut self.world, DT);
        for &(.., joint) in &self.wheels {
            let [a, b] = self.world.joint(joint).unwrap().anchors;
            assert!(a.distance(b) < 0.01, "a hub is off by {}", a.distance(b));
        }
    }

    /// Holds 2 m/s, with the wheels eased toward `aim`. Gives the chassis's path once it is steady.
    fn cruise(&mut self, aim: impl Fn(Vec4) -> Vec4) -> Vec<(Vec4, Rotor)> {
        let steps = (0..600).map(|step| {
            let speed = state(&self.world, self.chassis).linear_velocity.length();
            self.drive((8.0 * (2.0 - speed)).clamp(-2.0, 2.0), |hub| {
                aim(hub) * (step as f32 / 30.0).min(1.0)
            });
            (
                point(&self.world, self.chassis, Vec4::W * -WHEELBASE / 2.0),
                state(&self.world, self.chassis).rotation,
            )
        });
        let path = steps.collect::<Vec<_>>().split_off(240);
        assert_within(
            state(&self.world, self.chassis).linear_velocity.length(),
            2.0,
            0.1,
        );
        path
    }
}

fn axle(chassis: BodyId, wheel: BodyId, hub: Vec4, aim: Vec4, torque: f32) -> JointDef {
    let plane = Bivector::wedge(Vec4::W.into(), aim.normalize_or_zero().into());
    let steering = Rotor::from_plane_angles(plane * aim.length().atan());
    let motor = Motor::velocity(1000f32.copysign(torque), torque.abs());
    JointDef::new(JointKind::Hinge(Some(motor)), chassis, wheel).with_frames(
        JointFrame::new(hub, steering * wheel_basis()),
        JointFrame::default(),
    )
}

/// The angle that the chassis's `axis` sweeps in the plane of `from` and `to`.
fn sweep(path: &[(Vec4, Rotor)], axis: Vec4, [from, to]: [Vec4; 2]) -> f32 {
    let bearing =
        |rotation: Rotor| Vec2::new((rotation * axis).dot(from), (rotation * axis).dot(to));
    path.windows(2)
        .map(|ends| bearing(ends[0].1).angle_to(bearing(ends[1].1)))
        .sum()
}

fn length(path: &[(Vec4, Rotor)]) -> f32 {
    path.windows(2)
        .map(|ends| ends[0].0.distance(ends[1].0))
        .sum()
}

#[test]
fn torque_speeds_up_the_car_and_its_wheels() {
    let mut car = Car::new(0.7);
    (0..300).for_each(|_| car.drive(0.5, |_| Vec4::ZERO));
    let end = state(&car.world, car.chassis);
    assert_within(
        end.linear_velocity.w / 5.0,
        (4.0 * 0.5 / RADIUS) / (CHASSIS_MASS + 12.0 * WHEEL_MASS),
        0.05,
    );
    assert!(end.position.x.hypot(end.position.z) < 0.01 * end.position.w);
}

#[test]
fn it_steers_alike_toward_x_and_z() {
    let [toward_x, toward_z] = [(Vec4::X, Vec4::Z), (Vec4::Z, Vec4::X)].map(|(side, unused)| {
        let path = Car::new(0.7).cruise(|hub| side * if hub.w > 0.0 { lock() } else { 0.0 });
        assert!(path.iter().all(|(place, _)| place.dot(unused).abs() < 0.1));
        length(&path) / sweep(&path, Vec4::W, [Vec4::W, side])
    });
    assert_within(toward_x, WHEELBASE / lock(), 0.2);
    assert_within(toward_z, toward_x, 0.02);
}

#[test]
fn it_corkscrews_without_changing_its_heading() {
    let path = Car::new(0.7).cruise(|hub| Vec4::new(-hub.z, 0.0, hub.x, 0.0) * lock());
    assert_within(
        sweep(&path, Vec4::X, [Vec4::X, Vec4::Z]) / length(&path),
        lock(),
        0.25,
    );
    assert!(
        path.iter()
            .all(|(_, rotation)| (*rotation * Vec4::W).w > 5f32.to_radians().cos())
    );
}

#[test]
fn it_goes_nowhere_without_friction() {
    let mut car = Car::new(0.0);
    (0..180).for_each(|_| car.drive(0.5, |_| Vec4::ZERO));
    let wheels = car
        .wheels
        .iter()
        .map(|&(_, wheel, _)| state(&car.world, wheel).position * WHEEL_MASS);
    let moment = wheels.sum::<Vec4>() + state(&car.world, car.chassis).position * CHASSIS_MASS;
    assert!(moment.with_y(0.0).length() < 1e-3, "{moment}");
    assert_within(
        state(&car.world, car.wheels[0].1).angular_velocity.yw,
        3.0 * 0.5 / (WHEEL_MASS * RADIUS * RADIUS / 2.0),
        0.01,
    );
}
