//! Joints that break.

use bevy::prelude::*;
use bevy_cairn::prelude::*;

use crate::game::*;

#[derive(Resource, Default)]
struct Heard {
    messages: Vec<JointBroken>,
    events: Vec<JointBroken>,
}

fn listening_game() -> Game {
    let mut game = Game::new();
    let read = |mut breaks: MessageReader<JointBroken>, mut heard: ResMut<Heard>| {
        heard.messages.extend(breaks.read());
    };
    let observe = |broken: On<JointBroken>, mut heard: ResMut<Heard>| heard.events.push(*broken);
    game.init_resource::<Heard>()
        .add_systems(Update, read)
        .add_observer(observe);
    game
}

/// The joints that have broken, which both ways of listening must agree on.
fn broken(game: &Game) -> Vec<Entity> {
    let heard = game.world().resource::<Heard>();
    assert_eq!(heard.messages, heard.events);
    heard.events.iter().map(|broken| broken.entity).collect()
}

/// A 1 kg cube, and the weld that holds it from 1 m away.
fn shelf(game: &mut Game, z: f32, strength: JointStrength) -> [Entity; 2] {
    let cube = game.spawn(cube(1.0, 0.0, z));
    let weld = FixedJoint::to_world(cube).with_anchor(Vec3::Z * z);
    [cube, game.spawn((weld, strength))]
}

#[test]
fn a_joint_breaks_once_past_its_force_or_its_torque() {
    for strength in [JointStrength::force, JointStrength::torque] {
        let mut game = listening_game();
        let [cube, joint] = shelf(&mut game, 3.0, strength(2.0 * GRAVITY));
        game.frames(120);
        assert_eq!(broken(&game), []);

        *game.edit(joint) = strength(0.9 * GRAVITY);
        game.frames(61);
        assert_eq!(broken(&game), [joint]);
        assert_near(game.velocity(cube).y, -GRAVITY, 0.05);
        let event = game.world().resource::<Heard>().events[0];
        assert_at(event.point, 3.0 * Vec3::Z, 0.005);
        assert_at(event.force / GRAVITY, Vec3::Y, 0.02);
        assert_at(event.torque / GRAVITY, Vec3::Z, 0.02);
    }
}

#[test]
fn a_joint_stays_broken_until_it_is_mended() {
    let mut game = listening_game();
    let [cube, joint] = shelf(&mut game, 0.0, JointStrength::force(1.0));
    game.frames(1);
    game.clock().pause();
    game.frames(5);
    game.clock().unpause();
    game.edit::<FixedJoint>(joint).set_changed();
    game.entity(joint).remove::<JointStrength>();
    game.frames(10);
    assert!(game.simulation().joint(joint).is_none());

    game.entity(joint).remove::<JointDisabled>();
    game.frames(120);
    assert_at(game.position(cube), Vec3::X, 0.01);
    assert_eq!(broken(&game), [joint]);

    game.entity(joint).insert(JointStrength::force(1.0));
    game.frames(10);
    assert_eq!(broken(&game), [joint, joint]);
}

#[test]
fn the_order_of_breaks_does_not_depend_on_entity_ids() {
    for unrelated in [0, 100] {
        let mut game = listening_game();
        for entity in Vec::from_iter((0..unrelated).map(|_| game.spawn(()))) {
            game.despawn(entity);
        }
        let weak = JointStrength::force(1.0);
        let joints = Vec::from_iter((0..20).map(|z| shelf(&mut game, 2.0 * z as f32, weak)[1]));
        game.frames(3);
        assert_eq!(broken(&game), joints);
    }
}

#[test]
fn an_observer_may_despawn_what_broke() {
    let mut game = listening_game();
    let parts = [0.0, 2.0].map(|z| shelf(&mut game, z, JointStrength::force(1.0)));
    let despawn_all = move |_: On<JointBroken>, mut commands: Commands| {
        for &entity in parts.as_flattened() {
            commands.entity(entity).try_despawn();
        }
    };
    game.entity(parts[0][1]).observe(despawn_all);
    game.frames(3);
    assert_eq!(broken(&game), parts.map(|[_, joint]| joint));
    assert_eq!(game.simulation().stats().bodies, 0);
}
