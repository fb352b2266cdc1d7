//! Each round shape rolls in as many directions as its contact leaves free.

use core::f32::consts::{FRAC_1_SQRT_2, TAU};

use cairn_4d::{Bivector, BodyDef, BodyId, BodyKind, Collider, Mat4, Rotor, Shape, Vec4, World};
use cairn_math::glam::{Vec2, Vec4Swizzles};

use crate::support::*;

const FRICTION: f32 = 0.3;
const SPEED: f32 = 3.0;

/// Launches a shape of unit radius with no spin. Gives its velocity and place once it has settled.
fn slide_in(mut world: World, shape: &Shape, rotation: Rotor, way: Vec4) -> (Vec4, Vec4) {
    let def = solid(shape.clone(), FRICTION)
        .with_position(Vec4::Y)
        .with_rotation(rotation);
    let body = world
        .add_body(&def.with_linear_velocity(way * SPEED))
        .unwrap();
    run(&mut world, 3.0);
    (
        state(&world, body).linear_velocity,
        state(&world, body).position,
    )
}

#[track_caller]
fn assert_rolls(shape: &Shape, rotation: Rotor, way: Vec4, share: f32) {
    let (velocity, _) = slide_in(on_ground(FRICTION), shape, rotation, way);
    assert!(
        velocity.distance(way * SPEED * share) < 0.02 * SPEED * share,
        "{velocity} along {way}"
    );
}

#[track_caller]
fn assert_stops(shape: &Shape, rotation: Rotor, way: Vec4) {
    let (velocity, position) = slide_in(on_ground(FRICTION), shape, rotation, way);
    assert!(velocity.length() < 0.01, "{velocity} along {way}");
    assert_within(position.dot(way), SPEED * SPEED / (2.0 * FRICTION * G), 0.1);
}

#[test]
fn a_hypersphere_rolls_three_ways() {
    for way in [
        Vec4::X,
        Vec4::Z,
        Vec4::W,
        Vec4::new(1.0, 0.0, -1.0, 1.0).normalize(),
    ] {
        assert_rolls(&Shape::hypersphere(1.0), Rotor::IDENTITY, way, 0.75);
    }
}

#[test]
fn a_spherinder_rolls_two_ways() {
    let shape = Shape::spherinder(1.0, 2.0);
    assert_rolls(&shape, Rotor::IDENTITY, Vec4::X, 5.0 / 7.0);
    assert_rolls(&shape, Rotor::IDENTITY, Vec4::Z, 5.0 / 7.0);
    assert_stops(&shape, Rotor::IDENTITY, Vec4::W);
}

#[test]
fn a_cubinder_rolls_one_way_and_none_when_upright() {
    let shape = Shape::cubinder(1.0, 2.0, 2.0);
    assert_rolls(&shape, Rotor::IDENTITY, Vec4::X, 2.0 / 3.0);
    assert_stops(&shape, Rotor::IDENTITY, Vec4::Z);
    assert_stops(&shape, Rotor::IDENTITY, Vec4::W);
    for way in [Vec4::X, Vec4::Z, Vec4::W] {
        assert_stops(&shape, turn(Bivector::YZ, 90.0), way);
    }
}

#[test]
fn a_duocylinder_rolls_one_way_on_each_side() {
    let (shape, other_side) = (Shape::duocylinder(1.0, 1.0), turn(Bivector::YZ, 90.0));
    for (rotation, [rolls, a, b]) in [
        (Rotor::IDENTITY, [Vec4::X, Vec4::Z, Vec4::W]),
        (other_side, [Vec4::W, Vec4::X, Vec4::Z]),
    ] {
        assert_rolls(&shape, rotation, rolls, 2.0 / 3.0);
        assert_stops(&shape, rotation, a);
        assert_stops(&shape, rotation, b);
    }
}

#[test]
fn a_wheel_is_as_round_on_another_round_shape() {
    let mut world = open_air();
    let floor = Collider::new(Shape::spherinder(30.0, 2.0)).with_friction(FRICTION);
    let floor = BodyDef::new(BodyKind::Static)
        .with_collider(floor)
        .with_position(-Vec4::Y);
    world
        .add_body(&floor.with_rotation(turn(Bivector::YW, 90.0)))
        .unwrap();
    let (velocity, _) = slide_in(
        world,
        &Shape::duocylinder(1.0, 1.0),
        Rotor::IDENTITY,
        Vec4::X,
    );
    assert_within(velocity.x, SPEED * 2.0 / 3.0, 0.02);
}

/// Rolls a cone of unit radius and height once round its tip, which starts at the origin.
fn circle_the_tip(shape: Shape, tips: &[Vec4], roll: Bivector, sideways: Vec4) {
    let (mut world, lying) = (on_ground(1.0), turn(Bivector::XY, 135.0));
    let def = solid(shape, 1.0)
        .with_rotation(lying)
        .with_position(lying * -Vec4::Y);
    let body = world
        .add_body(&turning_about(def, Vec4::ZERO, roll))
        .unwrap();
    // Where its axis points on the ground, and where the ground is round its axis.
    let bearings = |world: &World| {
        let rotation = state(world, body).rotation;
        let (axis, down) = (rotation * -Vec4::Y, rotation.inverse() * -Vec4::Y);
        [axis, down].map(|vector| Vec2::new(vector.x, vector.dot(sideways)))
    };
    let (starts, mut last) = (
        tips.iter()
            .map(|&tip| point(&world, body, tip))
            .collect::<Vec<_>>(),
        bearings(&world),
    );
    let mut angles = [0f32; 2];
    for _ in 0..1200 {
        run(&mut world, DT);
        let now = bearings(&world);
        (0..2).for_each(|k| angles[k] += last[k].angle_to(now[k]));
        last = now;
        for (&tip, start) in tips.iter().zip(&starts) {
            assert!(
                point(&world, body, tip).distance(*start) < 0.02,
                "after {angles:?}"
            );
        }
        if angles[0].abs() > TAU {
            return assert_within((angles[0] / angles[1]).abs(), FRAC_1_SQRT_2, 0.03);
        }
    }
    panic!("it swept only {}", angles[0]);
}

#[test]
fn a_dicone_and_a_cone_prism_circle_their_tip_edges() {
    for shape in [
        Shape::dicone(1.0, 1.0, 2.0),
        Shape::cone_prism(1.0, 1.0, 2.0),
    ] {
        circle_the_tip(
            shape,
            &[Vec4::Y + Vec4::W, Vec4::Y - Vec4::W],
            Bivector::YZ,
            Vec4::Z,
        );
    }
}

#[test]
fn a_sphere_cone_circles_its_apex_two_ways() {
    for (roll, sideways) in [(Bivector::YZ, Vec4::Z), (Bivector::YW, Vec4::W)] {
        circle_the_tip(Shape::sphere_cone(1.0, 1.0), &[Vec4::Y], roll, sideways);
    }
}

/// A duocone on its side, whose two circles roll at these rim speeds along z and w.
fn rolling_duocone(speeds: [f32; 2]) -> (World, BodyId) {
    let slope = |x: f32| Vec4::new(x, -1.0, 0.0, 0.0) * FRAC_1_SQRT_2;
    let axes = Mat4::from_cols(slope(1.0), Vec4::Z, slope(-1.0), Vec4::W);
    assert!(axes.determinant() > 0.0);
    let def = solid(Shape::duocone(1.0, 1.0), 1.0).with_rotation(Rotor::from_matrix(axes));
    let spin = (Bivector::YZ * speeds[0] + Bivector::YW * speeds[1]) * FRAC_1_SQRT_2;
    let mut world = on_ground(1.0);
    let body = world
        .add_body(&turning_about(
            def.with_position(Vec4::Y * FRAC_1_SQRT_2),
            Vec4::ZERO,
            spin,
        ))
        .unwrap();
    (world, body)
}

/// The lowest point of each of its circles.
fn contact_ends(world: &World, body: BodyId) -> [Vec4; 2] {
    let down = state(world, body).rotation.inverse() * -Vec4::Y;
    [down.with_zw(Vec2::ZERO), down.with_xy(Vec2::ZERO)]
        .map(|rim| point(world, body, rim.normalize()))
}

#[test]
fn a_duocone_rolls_one_circle_round_the_other() {
    let (mut world, body) = rolling_duocone([0.8, 0.0]);
    let (pivot, mut farthest) = (contact_ends(&world, body)[1], 0f32);
    watch(&mut world, 12.0, |world| {
        let center = state(world, body).position.with_y(0.0);
        assert!(contact_ends(world, body)[1].distance(pivot) < 0.02);
        assert_within(center.distance(pivot), FRAC_1_SQRT_2, 0.05);
        farthest = farthest.max(center.length());
    });
    assert_within(farthest, 2.0 * FRAC_1_SQRT_2, 0.05);
}

#[test]
fn a_duocone_rolls_straight_on_both_circles() {
    let (mut world, body) = rolling_duocone([0.8; 2]);
    let (mut last, mut paths) = (contact_ends(&world, body), [0.0; 2]);
    watch(&mut world, 8.0, |world| {
        let now = contact_ends(world, body);
        (0..2).for_each(|k| paths[k] += now[k].distance(last[k]));
        last = now;
    });
    paths
        .into_iter()
        .for_each(|path| assert_within(path / 8.0, 0.8, 0.05));
    let (velocity, wanted) = (
        state(&world, body).position.with_y(0.0) / 8.0,
        Vec4::new(0.0, 0.0, 0.4, 0.4),
    );
    assert!(
        velocity.distance(wanted) < 0.05 * wanted.length(),
        "{velocity}"
    );
}
