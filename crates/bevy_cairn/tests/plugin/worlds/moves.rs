//! Entities that change their world, and worlds that come and go.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_cairn::prelude::*;

use crate::{game::*, log::*};

#[test]
fn a_machine_moves_with_its_poses_velocities_and_joints() {
    let mut game = Game::weightless();
    let [first, second] = [(); 2].map(|()| game.spawn(PhysicsWorld));
    let machine = game.spawn(at(0.0, 3.0, 0.0));
    let ends = [1.0, -1.0].map(|side| {
        let motion = LinearVelocity(vec3(1.0, side, 0.0));
        let part = children![(Collider::sphere(0.2), at(0.0, 0.0, 1.0))];
        game.spawn((cube(side, 0.0, 0.0), motion, part, ChildOf(machine)))
    });
    let joint = game.spawn(FixedJoint::new(ends[0], ends[1]).with_anchor(Vec3::Y * 3.0));
    game.frames(30);
    let mut moves = |world, edit: &dyn Fn(&mut EntityWorldMut)| {
        let before = ends.map(|end| game.state(end));
        edit(&mut game.entity(machine));
        game.frames(1);
        assert!(game.holds(joint));
        for (end, before) in ends.into_iter().zip(before) {
            assert_eq!(game.worlds_with(end), [world]);
            let now = game.state(end);
            assert_at(
                now.position,
                before.position + before.linear_velocity / 60.0,
                1e-3,
            );
            assert_at(now.linear_velocity, before.linear_velocity, 0.03);
            assert_at(now.angular_velocity, before.angular_velocity, 0.03);
        }
    };
    moves(Some(first), &|own| _ = own.insert(ChildOf(first)));
    moves(Some(second), &|own| _ = own.insert(InPhysicsWorld(second)));
    moves(Some(first), &|own| _ = own.remove::<InPhysicsWorld>());
    moves(Some(machine), &|own| _ = own.insert(PhysicsWorld));
    moves(Some(first), &|own| _ = own.remove::<PhysicsWorld>());
    moves(None, &|own| _ = own.remove::<ChildOf>());
}

#[test]
fn a_sleeper_that_leaves_ends_its_contacts_and_falls() {
    let mut game = Game::new();
    let [room, void] = [game.room(), game.spawn(PhysicsWorld)];
    let body = game.spawn((cube(0.0, 0.5, 0.0), ChildOf(room)));
    game.frames(120);
    assert!(game.is_asleep(body));
    (game.entity(body).insert(ChildOf(void))).apply_impulse(Vec3::X);
    let ends = game.collect::<CollisionEnd>(60);
    assert!(matches!(ends[..], [only] if only.world == Some(room)));
    assert!(!game.is_asleep(body));
    assert_at(game.velocity(body), [1.0, -GRAVITY, 0.0], 0.01);
}

#[test]
fn a_joint_between_worlds_is_named_and_holds_once_they_are_together() {
    for last in [0, 1] {
        let mut game = Game::new();
        let world = game.spawn(PhysicsWorld);
        let ends = [0.0, 2.0].map(|x| game.spawn(cube(x, 0.0, 0.0)));
        let name = format!("bridge between worlds {last}");
        let joint = FixedJoint::new(ends[0], ends[1]).with_anchor(Vec3::X);
        let joint = game.spawn((joint, Name::new(name.clone())));
        game.frames(2);
        game.entity(ends[1 - last]).insert(InPhysicsWorld(world));
        game.frames(5);
        assert!(!game.holds(joint));
        assert_one_warning(&name, "are in different worlds");
        game.entity(ends[last]).insert(InPhysicsWorld(world));
        game.frames(1);
        assert!(game.holds(joint));
    }
}

#[test]
fn a_joint_finds_bodies_that_come_later_in_another_world() {
    let mut game = Game::new();
    let world = game.spawn(PhysicsWorld);
    let body = game.spawn(());
    let joint = game.spawn(SphericalJoint::to_world(body));
    game.frames(2);
    game.entity(body)
        .insert((cube(0.0, 0.0, 0.0), ChildOf(world)));
    game.frames(1);
    assert!(game.holds(joint));
}

#[test]
fn a_ragdoll_and_a_field_follow_their_ancestor() {
    let mut game = Game::weightless();
    let world = game.spawn(PhysicsWorld);
    let group = game.spawn(at(0.0, 0.0, 0.0));
    let figure = game.spawn((Ragdoll::humanoid(1.8), ChildOf(group)));
    game.spawn((ForceField::gravity(Vec3::X), ChildOf(group)));
    let stays = game.spawn(cube(0.0, 9.0, 0.0));
    game.frames(30);
    game.entity(group).insert(ChildOf(world));
    game.frames(30);
    assert_at(game.velocity(stays), Vec3::X * 0.5, 0.01);
    let limbs = game.world().get::<Limbs>(figure).unwrap().to_vec();
    for &limb in &limbs {
        assert_eq!(game.worlds_with(limb), [Some(world)]);
        assert_near(game.velocity(limb).x, 1.0, 0.1);
    }
    let joints = game.read(move |worlds| worlds.get(world).unwrap().stats().joints);
    assert_eq!(joints, limbs.len() - 1);
}

#[test]
fn what_hangs_from_a_body_of_another_world_is_no_part_of_it() {
    let mut game = Game::weightless();
    let ship = game.spawn((cube(0.0, 0.0, 0.0), LinearVelocity(Vec3::X)));
    let cabin = game.spawn((PhysicsWorld, ChildOf(ship)));
    let wall = game.spawn((Collider::sphere(0.5), at(0.0, 5.0, 0.0), ChildOf(cabin)));
    let loose = game.spawn((cube(0.0, 0.0, 0.0), ChildOf(cabin)));
    game.frames(60);
    assert_near(game.mass(ship), 1.0, 1e-5);
    for (entity, y) in [(wall, 5.0), (loose, 0.0)] {
        assert_eq!(game.worlds_with(entity), [Some(cabin)]);
        assert_at(game.state(entity).position, Vec3::Y * y, 1e-4);
        assert_at(game.drawn_at(entity), Vec3::Y * y, 1e-4);
    }
}

#[test]
fn a_despawned_world_ends_its_contacts_and_strands_those_that_name_it() {
    let mut game = Game::new();
    let [room, refuge] = [game.room(), game.spawn(PhysicsWorld)];
    game.spawn((cube(5.0, 0.5, 0.0), ChildOf(room)));
    let name = Name::new("guest of a lost world");
    let guest = game.spawn((cube(0.0, 0.5, 0.0), InPhysicsWorld(room), name));
    assert_eq!(game.collect::<CollisionStart>(10).len(), 2);
    game.despawn(room);
    let ends = game.collect::<CollisionEnd>(30);
    assert_eq!(
        Vec::from_iter(ends.iter().map(|own| own.world)),
        [Some(room); 2]
    );
    assert_eq!(game.read(|worlds| worlds.iter().count()), 2);
    assert_eq!(game.worlds_with(guest), []);
    assert_at(game.drawn_at(guest), Vec3::Y * 0.5, 0.01);
    assert_one_warning("guest of a lost world", "is no `PhysicsWorld`");
    game.edit::<InPhysicsWorld>(guest).0 = refuge;
    game.frames(60);
    assert_near(game.velocity(guest).y, -GRAVITY, 0.01);
}

#[test]
fn an_entity_may_name_its_world_before_that_is_one() {
    let mut game = Game::new();
    let later = game.spawn(());
    let name = Name::new("early guest");
    let guest = game.spawn((cube(0.0, 0.0, 0.0), InPhysicsWorld(later), name));
    game.frames(10);
    assert_eq!(game.velocity(guest), Vec3::ZERO);
    assert_one_warning("early guest", "is no `PhysicsWorld`");
    game.entity(later).insert(PhysicsWorld);
    game.frames(60);
    assert_near(game.velocity(guest).y, -GRAVITY, 0.01);
    // A disabled world stands still.
    game.entity(later).insert(Disabled);
    game.frames(10);
    assert_near(game.velocity(guest).y, -GRAVITY, 0.01);
}
