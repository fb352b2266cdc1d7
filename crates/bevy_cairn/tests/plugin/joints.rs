//! Joints as components.

use std::f32::consts::FRAC_PI_2;

use bevy::{
    ecs::{entity::EntityHashMap, entity_disabling::Disabled},
    prelude::*,
};
use bevy_cairn::prelude::*;

use crate::game::*;

/// A hinge about z at the first body's origin, with the second 2 m along x.
fn lever(pivot: Entity, arm: Entity) -> RevoluteJoint {
    RevoluteJoint::new(pivot, arm).with_local_anchor2(Vec3::X * -2.0)
}

/// A static pivot at the origin, and a cube 2 m along x.
fn pivot_and_arm(game: &mut Game) -> [Entity; 2] {
    [
        game.spawn(RigidBody::Static),
        game.spawn(cube(2.0, 0.0, 0.0)),
    ]
}

/// Hangs five cubes from a hook at `z`, and returns their joints.
fn rope(game: &mut Game, z: f32) -> [Entity; 5] {
    let mut above = game.spawn((RigidBody::Static, Transform::from_xyz(0.0, 0.0, z)));
    [1.0, 2.0, 3.0, 4.0, 5.0].map(|index| {
        let link = game.spawn(cube(0.0, -1.5 * index, z));
        let joint = SphericalJoint::new(above, link).with_local_anchor2(Vec3::Y * 1.5);
        above = link;
        game.spawn(joint)
    })
}

#[test]
fn a_joint_carries_the_weight_below_it() {
    let mut game = Game::new();
    let joints = rope(&mut game, 0.0);
    game.frames(120);
    for (joint, cubes) in joints.into_iter().zip([5.0, 4.0, 3.0, 2.0, 1.0]) {
        let force = game.simulation().joint(joint).unwrap().force;
        assert_at(force / (cubes * GRAVITY), Vec3::Y, 0.02);
    }
}

#[test]
fn a_hinge_turns_about_its_axis_as_far_as_its_limit() {
    let mut game = Game::new();
    let [pivot, arm] = pivot_and_arm(&mut game);
    let joint = game.spawn(lever(pivot, arm).with_angle_limits(-0.5, 0.1));
    game.frames(120);
    assert_near(game.simulation().joint(joint).unwrap().angle, -0.5, 0.01);
    assert_at(
        game.position(arm),
        Vec2::from_angle(-0.5).extend(0.0) * 2.0,
        0.02,
    );

    *game.edit(joint) =
        (lever(pivot, arm).with_hinge_axis(Vec3::NEG_Z)).with_angle_limits(0.0, 1.0);
    game.frames(120);
    assert_at(
        game.position(arm),
        Vec2::from_angle(-1.0).extend(0.0) * 2.0,
        0.02,
    );
}

#[test]
fn a_fixed_joint_holds_its_frames_together() {
    let mut game = Game::new();
    let [pivot, arm] = pivot_and_arm(&mut game);
    let turn = Quat::from_rotation_y(FRAC_PI_2);
    game.edit::<Transform>(arm).rotation = turn;
    let weld = FixedJoint::new(pivot, arm).with_local_anchor1(Vec3::X * 2.0);
    game.spawn(weld.with_local_basis1(turn));
    game.edit::<AngularVelocity>(arm).0 = Vec3::ONE;
    game.frames(60);
    assert_at(game.position(arm), [2.0, 0.0, 0.0], 0.002);
    assert!(game.get::<Transform>(arm).rotation.angle_between(turn) < 0.01);
}

#[test]
fn anchors_and_limits_follow_a_scaled_and_mirrored_parent() {
    let mut game = Game::new();
    let root = game.spawn(Transform::from_scale(Vec3::new(-2.0, 2.0, 2.0)));
    let [pivot, arm] = pivot_and_arm(&mut game);
    game.entity(root).add_children(&[pivot, arm]);
    game.spawn(lever(pivot, arm).with_angle_limits(-0.5, 0.0));
    game.frames(150);
    let local = game.get::<Transform>(arm).translation;
    assert_at(local, Vec2::from_angle(-0.5).extend(0.0) * 2.0, 0.02);
}

#[test]
fn jointed_bodies_collide_only_on_request() {
    for collide in [false, true] {
        let mut game = Game::new();
        let [pivot, arm] = pivot_and_arm(&mut game);
        game.entity(pivot).insert(Collider::cuboid(2.8, 20.0, 1.0));
        game.spawn(lever(pivot, arm).with_collision(collide));
        game.frames(50);
        assert_eq!(game.position(arm).x > 1.5, collide);
    }
}

#[test]
fn a_joint_waits_for_its_bodies() {
    for kind in [RigidBody::Dynamic, RigidBody::Static] {
        let mut game = Game::new();
        let [pivot, arm] = [(); 2].map(|()| game.spawn(()));
        let joint = game.spawn(lever(pivot, arm));
        game.frames(3);
        assert!(game.simulation().joint(joint).is_none());
        game.entity(pivot).insert(RigidBody::Static);
        game.entity(arm).insert(body(kind, Vec3::X * 2.0));
        for _ in 0..120 {
            game.frames(1);
            assert!(game.gap(joint) < 0.001, "the gap is {}", game.gap(joint));
        }
    }
}

#[test]
fn a_joint_holds_again_when_it_or_its_body_is_enabled() {
    let mut game = Game::weightless();
    let [pivot, arm] = pivot_and_arm(&mut game);
    let joint = game.spawn(lever(pivot, arm));
    for entity in [pivot, arm, joint] {
        game.entity(entity).insert(Disabled);
        game.frames(2);
        assert_eq!(game.simulation().stats().joints, 0);
        game.entity(entity).remove::<Disabled>();
        game.frames(2);
        assert_eq!(game.simulation().stats().joints, 1);
    }
}

#[test]
fn any_order_of_despawns_spares_other_joints() {
    const PARENT: usize = 3;
    let orders: [&[usize]; 8] = [
        &[0, 1, 2],
        &[0, 2, 1],
        &[1, 0, 2],
        &[1, 2, 0],
        &[2, 0, 1],
        &[2, 1, 0],
        &[PARENT],
        &[0],
    ];
    for (order, frames_between) in orders
        .into_iter()
        .flat_map(|order| [(order, 0), (order, 1)])
    {
        let mut game = Game::new();
        let first_rope = rope(&mut game, -5.0);
        let [pivot, arm] = pivot_and_arm(&mut game);
        let parts = [pivot, arm, game.spawn(lever(pivot, arm))];
        let parent = game.spawn(Transform::IDENTITY);
        game.entity(parent).add_children(&parts);
        let second_rope = rope(&mut game, 5.0);
        game.frames(5);

        for &index in order {
            game.despawn(parts.get(index).copied().unwrap_or(parent));
            game.frames(frames_between);
        }
        let speed = |game: &Game| game.world().get::<LinearVelocity>(arm).map(|v| v.y);
        let before = speed(&game);
        game.frames(60);
        if let (Some(before), Some(after)) = (before, speed(&game)) {
            assert_near(after - before, -GRAVITY, 0.01);
        }
        assert_eq!(game.simulation().stats().joints, 10);
        for joint in first_rope.into_iter().chain(second_rope) {
            assert!(game.gap(joint) < 0.005);
        }
    }
}

#[test]
fn a_world_anchor_is_fixed_to_the_bodies_once() {
    let mut game = Game::weightless();
    let place = Transform::from_xyz(3.0, 1.0, 0.0)
        .with_rotation(Quat::from_rotation_y(0.7))
        .with_scale(Vec3::new(-2.0, 1.0, 0.5));
    let [first, second] = [0.0, 0.0].map(|x| game.spawn(cube(x, 0.0, 0.0)));
    game.entity(second).insert(place);
    let weld = FixedJoint::new(first, second).with_anchor(Vec3::new(1.0, 2.0, 3.0));
    let joint = game.spawn(weld.with_basis(Quat::from_rotation_x(1.0)));
    game.frames(30);
    assert_at(game.joint(joint).anchors[1], [1.0, 2.0, 3.0], 1e-4);
    assert_at(game.position(second), place.translation, 1e-4);
    assert!(game.rotation(second).abs_diff_eq(place.rotation, 1e-4));

    for body in [first, second] {
        game.edit::<LinearVelocity>(body).x = 1.0;
    }
    game.frames(60);
    game.edit::<FixedJoint>(joint).set_changed();
    game.frames(60);
    assert_at(game.joint(joint).anchors[1], [3.0, 2.0, 3.0], 1e-3);
}

#[test]
fn joint_forces_give_the_force_and_torque_until_the_joint_is_disabled() {
    let mut game = Game::new();
    let arm = game.spawn(cube(2.0, 0.0, 0.0));
    let weld = FixedJoint::to_world(arm).with_anchor(Vec3::ZERO);
    let joint = game.spawn((weld, JointForces::new()));
    game.frames(120);
    let load = game.get::<JointForces>(joint);
    assert_at(load.force() / GRAVITY, Vec3::Y, 0.01);
    assert_at(load.torque() / GRAVITY, 2.0 * Vec3::Z, 0.02);

    game.entity(joint).insert(JointDisabled);
    game.frames(60);
    assert_eq!(game.get::<JointForces>(joint), JointForces::new());
    assert_near(game.velocity(arm).y, -GRAVITY, 0.05);
}

#[track_caller]
fn assert_maps_entities<J>(joint: impl Fn(Entity, Entity) -> J)
where
    J: Component + Reflect + Clone + PartialEq + std::fmt::Debug,
{
    let mut game = Game::new();
    let [old, new] = [(); 2].map(|()| pivot_and_arm(&mut game));
    let saved = joint(old[0], old[1]).reflect_clone().unwrap();

    let registry = game.world().resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    let reflect = registry.get_type_data::<ReflectComponent>(std::any::TypeId::of::<J>());
    let loaded = game.spawn(());
    reflect.unwrap().apply_or_insert_mapped(
        &mut game.entity(loaded),
        saved.as_partial_reflect(),
        &registry,
        &mut EntityHashMap::from_iter(old.into_iter().zip(new)),
        bevy::ecs::relationship::RelationshipHookMode::Run,
    );
    assert_eq!(game.get::<J>(loaded), joint(new[0], new[1]));
}

#[test]
fn a_reflected_joint_names_the_mapped_entities() {
    let motor = JointMotor::position(0.1, 2.0, f32::INFINITY);
    let friction = SphericalMotor::velocity(Vec3::ZERO, 3.0);
    assert_maps_entities(|a, b| lever(a, b).with_angle_limits(-0.2, 0.2).with_motor(motor));
    assert_maps_entities(|_, b| SphericalJoint::to_world(b).with_motor(friction));
    assert_maps_entities(|a, b| FixedJoint::new(a, b).with_anchor(Vec3::ONE));
    assert_maps_entities(PrismaticJoint::new);
    assert_maps_entities(DistanceJoint::new);
    assert_maps_entities(SpringJoint::new);
    assert_maps_entities(GearJoint::new);
    assert_maps_entities(GenericJoint::new);
}
