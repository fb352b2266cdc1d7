//! Rotors and bivectors, and free rotation.

use cairn_4d::{Bivector, Rotor, Shape, Vec4};
use cairn_math::glam::{Quat, Vec3};
use fastrand::Rng;

use crate::solids::compound;
use crate::support::*;

const B: Bivector = Bivector::from_array([1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
const P: Vec4 = Vec4::new(1.0, 2.0, 3.0, 4.0);

#[test]
fn known_values() {
    assert_eq!(velocity_at(B, P), Vec4::new(-20.0, -31.0, -14.0, 31.0));
    let reversed = Bivector::from_array([6.0, 5.0, 4.0, 3.0, 2.0, 1.0]);
    assert_eq!(
        B.commutator(reversed).to_array(),
        [-28.0, 0.0, 56.0, -14.0, 0.0, -14.0]
    );
    assert_eq!(Bivector::XY.commutator(Bivector::YZ), -Bivector::XZ);
    let turned = Rotor::from_plane_angles(B * 0.1) * P;
    assert!(turned.abs_diff_eq(Vec4::new(-0.884_381, -1.195_973, 0.177_13, 5.268_41), 1e-5));
}

#[test]
fn matrices_and_plane_angles_give_the_rotor_back() {
    let mut rng = Rng::with_seed(1);
    let half_turns =
        [Bivector::XY, Bivector::XW, Bivector::XY + Bivector::ZW].map(|plane| turn(plane, 180.0));
    for rotor in (0..500).map(|_| random_rotor(&mut rng)).chain(half_turns) {
        let matrix = rotor.to_matrix();
        assert!((matrix * P).abs_diff_eq(rotor * P, 1e-5));
        for again in [
            Rotor::from_matrix(matrix),
            Rotor::from_plane_angles(rotor.to_plane_angles()),
        ] {
            assert!(again.to_matrix().abs_diff_eq(matrix, 1e-5), "{rotor}");
        }
        let moved = velocity_at(rotor * B, rotor * P);
        assert!(moved.abs_diff_eq(rotor * velocity_at(B, P), 2e-4));
    }
}

#[test]
fn interpolation_never_flips_one_quaternion_alone() {
    // The left quaternion is past a half turn, and the right one is not.
    let angles = Bivector::XY * 2.5 - Bivector::ZW * 1.5;
    let half = Rotor::IDENTITY.slerp(Rotor::from_plane_angles(angles), 0.5);
    assert!((half.to_plane_angles() - angles * 0.5).length() < 1e-5);
}

#[test]
fn a_3d_rotation_leaves_w_alone() {
    let axis = Vec3::new(0.3, -0.8, 0.5);
    let wanted = (Quat::from_scaled_axis(axis) * P.truncate()).extend(P.w);
    for rotor in [
        Rotor::from_quat(Quat::from_scaled_axis(axis)),
        Rotor::from_plane_angles(Bivector::from_axis(axis)),
    ] {
        assert!((rotor * P).abs_diff_eq(wanted, 1e-5));
    }
}

#[test]
fn a_tumbling_body_keeps_its_momentum_and_energy() {
    let brick = Shape::tesseract(Vec4::new(0.4, 0.9, 1.5, 2.2));
    for (shape, speed, band) in [
        (brick.clone(), 1.0, 1e-3),
        (compound(), 1.0, 1e-3),
        (brick, 30.0, 0.05),
    ] {
        let mut world = weightless();
        let body = world
            .add_body(&solid(shape, 0.0).with_angular_velocity(B * speed))
            .unwrap();
        let (momentum, start) = (angular_momentum(&world, body), energy(&world, body));
        watch(&mut world, 5.0, |world| {
            assert_within(energy(world, body), start, band)
        });
        assert!((angular_momentum(&world, body) - momentum).length() < 1e-3 * momentum.length());
    }
}

#[test]
fn spin_follows_eulers_equation() {
    let mut world = weightless();
    let def = solid(compound(), 0.0).with_angular_velocity(B);
    let (body, torque) = (world.add_body(&def).unwrap(), Bivector::XW * 2.0);
    world.set_load(body, Vec4::ZERO, torque).unwrap();
    world.step(1e-3).unwrap();
    let properties = def.collider.unwrap().mass_properties();
    let rate = (state(&world, body).angular_velocity - B) * 1e3;
    let gyroscopic = B.commutator(properties.momentum(B));
    assert!(
        (properties.momentum(rate) + gyroscopic - torque).length() < 0.02 * gyroscopic.length()
    );
}
