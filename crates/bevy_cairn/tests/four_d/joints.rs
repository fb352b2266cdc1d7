//! Joints wait for their bodies, and follow their components.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_cairn::{four_d::*, prelude::*};

use crate::{game::*, log::assert_one_warning};

#[test]
fn motors_turn_a_double_hinge_and_can_be_changed() {
    let mut game = Game::new();
    let body = game.spawn(block(0.0));
    let joint =
        game.spawn(Joint4d::double_hinge(None, body).with_motor(JointMotor::velocity(2.0, 100.0)));
    game.run_for(1.0);
    game.edit(joint).get_mut::<Joint4d>().unwrap().motors[1] =
        Some(JointMotor::velocity(-1.0, 100.0));
    game.run_for(1.0);
    let state = game.simulation().joint(joint).unwrap();
    assert_near(state.angles[0], 4.0, 0.02);
    assert_near(state.angles[1], -1.0, 0.02);
    assert_near(state.force.y, 9.81, 0.01);
}

#[test]
fn a_joint_waits_for_its_body_and_lets_go_when_it_is_removed() {
    let mut game = Game::new();
    let body = game.spawn(());
    let joint = game.spawn(Joint4d::fixed(None, body));
    game.update();
    assert!(game.simulation().joint(joint).is_none());
    game.edit(body).insert(block(0.0));
    game.update();
    game.edit(body).insert(Disabled);
    game.update();
    assert!(game.simulation().joint(joint).is_none());
    game.edit(body).remove::<Disabled>();
    game.run_for(1.0);
    assert_near(game.position(body).y, 0.0, 1e-3);

    game.edit(joint).despawn();
    game.run_for(1.0);
    assert_near(game.position(body).y, -9.81 / 2.0, 0.05);
}

#[test]
fn a_bad_joint_is_named() {
    let mut game = Game::new();
    let body = game.spawn(block(0.0));
    game.spawn((Name::new("knot"), Joint4d::ball(body, body)));
    game.run_for(0.1);
    assert_one_warning("knot", "a joint needs two bodies");
}
