//! Taking the physics back in time.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_cairn::prelude::*;

use crate::game::*;

fn take(game: &mut Game) -> PhysicsSnapshot {
    PhysicsSnapshot::take(game.world_mut())
}

fn history(game: &mut Game, steps: usize) -> Vec<u64> {
    Vec::from_iter((0..steps).map(|_| {
        game.frames(1);
        game.hash()
    }))
}

#[test]
fn a_restore_in_mid_impact_replays_every_step() {
    let mut game = Game::with_floor();
    for index in 0..12 {
        game.spawn(cube(
            (index / 4) as f32 * 1.5,
            0.5 + (index % 4) as f32,
            0.0,
        ));
    }
    let sleeper = game.spawn(cube(7.0, 0.5, 0.0));
    game.spawn((
        body(RigidBody::Kinematic, Vec3::new(-3.8, 0.5, 0.2)),
        LinearVelocity(Vec3::X * 2.0),
    ));
    let play = |game: &mut Game, steps: std::ops::Range<usize>| {
        Vec::from_iter(steps.flat_map(|step| {
            if step == 150 {
                game.spawn(cube(2.0, 6.0, 0.3));
            }
            history(game, 1)
        }))
    };
    let (mut original, mut snapshots) = (vec![], vec![]);
    for steps in [0..90, 90..120] {
        original.extend(play(&mut game, steps));
        snapshots.push((original.len(), take(&mut game)));
    }
    assert!(game.is_asleep(sleeper));
    original.extend(play(&mut game, 120..360));
    assert!(game.position(sleeper).x > 7.1);
    for (step, snapshot) in &snapshots {
        snapshot.restore(game.world_mut());
        assert_eq!(
            (game.hash(), game.is_asleep(sleeper)),
            (snapshot.state_hash(), true)
        );
        assert_eq!(play(&mut game, *step..360), original[*step..]);
    }
}

#[test]
fn a_restore_undoes_despawns_and_edits() {
    let mut game = Game::with_floor();
    let parent = game.spawn(at(0.0, 3.0, 0.0));
    let compound = game.spawn((
        RigidBody::Dynamic,
        ChildOf(parent),
        children![wedge(), (Collider::sphere(0.4), at(0.0, 1.0, 0.0))],
    ));
    let [hung, edited] = [2.5, 5.0].map(|x| game.spawn(cube(x, 3.0, 0.0)));
    let joint =
        game.spawn(SphericalJoint::new(compound, hung).with_anchor(Vec3::new(1.8, 3.0, 0.0)));
    game.spawn((Ragdoll::humanoid(1.8), at(5.0, 4.0, 0.0)));
    game.frames(30);
    let snapshot = take(&mut game);
    let original = history(&mut game, 90);

    for _ in 0..2 {
        let stand_ins = snapshot.restore(game.world_mut());
        assert_eq!(history(&mut game, 90), original);
        let parent = stand_ins.get(&parent).copied().unwrap_or(parent);
        game.despawn(parent);
        game.entity(edited)
            .insert((Friction::ZERO, Disabled))
            .remove::<Collider>();
        game.insert_resource(Gravity::ZERO);
        game.frames(5);
    }
    let stand_ins = snapshot.restore(game.world_mut());
    assert_eq!(
        game.get::<SphericalJoint>(joint).body1(),
        Some(stand_ins[&compound])
    );
    assert_eq!(history(&mut game, 90), original);
}
