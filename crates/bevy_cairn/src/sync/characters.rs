//! Hands the input of characters to the engine, and writes back what they did.

use bevy::prelude::*;
use cairn_solver::BodyKind;

use super::pending::List;
use super::refusals::{Fault, Refusals};
use crate::face::{Face, Lift, Lower};
use crate::space::Space;
use crate::worlds::WorldsMut;
use crate::{CharacterInput, CharacterState, PhysicsWorlds};

pub(crate) fn steer_characters<F: Face>(
    mut characters: Query<(Entity, &mut F::CharacterInput), With<F::CharacterController>>,
    space: Res<Space>,
    mut worlds: WorldsMut,
    mut refusals: Refusals,
) {
    // Each may wake its body, and the order of that decides the bits.
    let linked = characters
        .iter_mut()
        .filter_map(|own| Some((worlds.home(List::Bodies, own.0).bodies.get(own.0)?.id, own)));
    let mut characters = Vec::from_iter(linked);
    characters.sort_unstable_by_key(|&(id, _)| id);
    for (id, (entity, mut given)) in characters {
        let engine = &mut worlds.home(List::Bodies, entity).engine;
        let input = given.lift(*space);
        // In 3D it has a capsule by default.
        if space.is_planar && engine.collider(id).is_none() {
            refusals.report(
                entity,
                Fault::NoShape,
                "a `CharacterController` needs a collider",
            );
        }
        if engine.character(id).is_none() {
            if engine.kind(id) != Some(BodyKind::Dynamic) && input != CharacterInput::default() {
                let cause = "a `CharacterController` walks only a dynamic body; move a kinematic one with `MoveAndSlide`";
                refusals.report(entity, Fault::NotDynamic, cause);
            }
            continue;
        }
        if input.jump.is_some() {
            F::clear_jump(&mut given);
        }
        let results = [
            engine.steer(id, input.velocity),
            input.jump.map_or(Ok(()), |speed| engine.jump(id, speed)),
            engine.crouch(id, input.crouch),
            engine.set_free(id, input.is_free),
        ];
        if let Some(cause) = results.into_iter().find_map(Result::err) {
            refusals.report(entity, Fault::Input, cause);
        }
    }
}

pub(crate) fn write_character_states<F: Face>(
    mut characters: Query<(Entity, &mut F::CharacterState)>,
    space: Res<Space>,
    worlds: PhysicsWorlds,
) {
    for (entity, mut shown) in &mut characters {
        let simulation = worlds.home(List::Bodies, entity);
        let state = simulation
            .bodies
            .get(entity)
            .and_then(|link| simulation.engine.character(link.id));
        let state = state.map_or_else(default, |state| CharacterState {
            ground: state.ground.and_then(|hit| simulation.bodies.hit(hit)),
            wall: state.wall.and_then(|hit| simulation.bodies.hit(hit)),
            up: Dir3::new(state.up).unwrap_or(Dir3::Y),
            is_crouching: state.is_crouching,
        });
        shown.set_if_neq(Lower::lower(state, *space));
    }
}
