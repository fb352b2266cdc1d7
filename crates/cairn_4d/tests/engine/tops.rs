//! Tops, spinning in xz. Spin resists a tilt in xy and zy, and does nothing for one in yw.

use cairn_4d::{Bivector, BodyId, Shape, Vec4, World};
use cairn_math::glam::Vec4Swizzles;

use crate::support::*;

const NUDGE: f32 = 0.03;
const ALL_PLANES: Bivector = Bivector::from_array([NUDGE; 6]);

/// The least spin that holds a top, from its centre's height and its mean x² and y².
fn critical_spin(height: f32, across: f32, along: f32) -> f32 {
    (G * height * (across + along + height * height)).sqrt() / across
}

struct Top {
    world: World,
    body: BodyId,
    is_duocone: bool,
}

impl Top {
    /// A cone stands on its tip, and a duocone on the rim of a circle in yw.
    fn new(shape: Shape, spin: Bivector) -> Self {
        let (mut world, is_duocone) = (on_ground(1.0), matches!(shape, Shape::Duocone { .. }));
        let rotation = if is_duocone {
            turn(Bivector::YZ, 90.0)
        } else {
            turn(Bivector::XY, 180.0)
        };
        let def = solid(shape, 1.0)
            .with_position(Vec4::Y)
            .with_rotation(rotation);
        let body = world
            .add_body(&turning_about(def, Vec4::ZERO, spin))
            .unwrap();
        Self {
            world,
            body,
            is_duocone,
        }
    }

    /// When its tilt first passes `degrees`, if that is within `seconds`.
    fn time_to_tilt(&mut self, degrees: f32, seconds: f32) -> Option<f32> {
        (1..=(seconds / DT) as u32).find_map(|step| {
            run(&mut self.world, DT);
            let up = state(&self.world, self.body).rotation.inverse() * Vec4::Y;
            let sine = if self.is_duocone {
                up.xy().length()
            } else {
                up.xzw().length()
            };
            (sine > degrees.to_radians().sin()).then_some(step as f32 * DT)
        })
    }
}

#[test]
fn tops_on_an_edge_stand_above_their_critical_spin() {
    for (shape, critical) in [
        (
            Shape::cone_prism(1.0, 1.0, 2.0),
            critical_spin(0.75, 0.15, 3.0 / 80.0),
        ),
        (Shape::dicone(1.0, 1.0, 2.0), critical_spin(0.6, 0.1, 0.04)),
    ] {
        let top = |share: f32| {
            Top::new(
                shape.clone(),
                Bivector::XZ * (share * critical) + ALL_PLANES,
            )
        };
        assert_eq!(top(2.0).time_to_tilt(5.0, 20.0), None, "{shape:?}");
        assert!(top(0.5).time_to_tilt(30.0, 3.0).is_some(), "{shape:?}");
    }
}

#[test]
fn tops_on_a_point_fall_in_yw_at_any_spin() {
    for (shape, time) in [
        (Shape::sphere_cone(1.0, 1.0), 1.5),
        (Shape::cylinder_cone(1.0, 1.0, 2.0), 1.56),
    ] {
        for spin in [0.0, 40.0] {
            let mut top = Top::new(shape.clone(), Bivector::XZ * spin + Bivector::YW * NUDGE);
            assert_within(top.time_to_tilt(30.0, 3.0).unwrap(), time, 0.1);
        }
    }
}

#[test]
fn a_fallen_sphere_cone_spins_on() {
    let mut top = Top::new(
        Shape::sphere_cone(1.0, 1.0),
        Bivector::XZ * 40.0 + Bivector::YW * NUDGE,
    );
    run(&mut top.world, 2.5);
    let (apex, spin) = (
        point(&top.world, top.body, Vec4::Y),
        state(&top.world, top.body).angular_velocity,
    );
    assert_within(state(&top.world, top.body).position.y, 0.5f32.sqrt(), 0.01);
    assert_within(spin.xz, 40.0, 0.1);
    run(&mut top.world, 5.0);
    assert!(state(&top.world, top.body).angular_velocity.xz > 0.9 * spin.xz);
    assert!(point(&top.world, top.body, Vec4::Y).distance(apex) < 0.05);
}

#[test]
fn a_duocone_stands_only_at_high_spin() {
    let top = |spin: f32| Top::new(Shape::duocone(1.0, 1.0), Bivector::XZ * spin + ALL_PLANES);
    assert!(top(10.0).time_to_tilt(30.0, 3.0).is_some());
    assert_eq!(top(50.0).time_to_tilt(5.0, 5.0), None);
}

#[test]
fn a_spinning_duocone_is_also_a_wheel() {
    let mut top = Top::new(
        Shape::duocone(1.0, 1.0),
        Bivector::XZ * 50.0 + Bivector::YW * 2.0 + ALL_PLANES,
    );
    assert_eq!(top.time_to_tilt(5.0, 5.0), None);
    assert_within(state(&top.world, top.body).position.w / 5.0, 2.0, 0.1);
}
