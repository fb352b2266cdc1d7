//! Hands the input of characters to the engine, and writes back what they did.

use bevy::prelude::*;
use cairn_solver::BodyKind;

use super::refusals::{Fault, Refusals};
use crate::{CharacterController, CharacterInput, CharacterState, Simulation};

pub(crate) fn steer_characters(
    mut characters: Query<(Entity, &mut CharacterInput), With<CharacterController>>,
    mut simulation: ResMut<Simulation>,
    mut refusals: Refusals,
) {
    let Simulation { engine, bodies, .. } = &mut *simulation;
    // Each may wake its body, and the order of that decides the bits.
    let linked = characters
        .iter_mut()
        .filter_map(|own| Some((bodies.get(own.0)?.id, own)));
    let mut characters = Vec::from_iter(linked);
    characters.sort_unstable_by_key(|&(id, _)| id);
    for (id, (entity, mut input)) in characters {
        if engine.character(id).is_none() {
            if engine.kind(id) != Some(BodyKind::Dynamic) && *input != CharacterInput::default() {
                let cause = "a `CharacterController` walks only a dynamic body; move a kinematic one with `MoveAndSlide`";
                refusals.report(entity, Fault::NotDynamic, cause);
            }
            continue;
        }
        let jump = input.jump.and_then(|_| input.jump.take());
        let results = [
            engine.steer(id, input.velocity),
            jump.map_or(Ok(()), |speed| engine.jump(id, speed)),
            engine.crouch(id, input.crouch),
            engine.set_free(id, input.is_free),
        ];
        if let Some(cause) = results.into_iter().find_map(Result::err) {
            refusals.report(entity, Fault::Input, cause);
        }
    }
}

pub(crate) fn write_character_states(
    mut characters: Query<(Entity, &mut CharacterState)>,
    simulation: Res<Simulation>,
) {
    for (entity, mut shown) in &mut characters {
        let state = simulation
            .bodies
            .get(entity)
            .and_then(|link| simulation.engine.character(link.id));
        shown.set_if_neq(state.map_or_else(default, |state| CharacterState {
            ground: state.ground.and_then(|hit| simulation.bodies.hit(hit)),
            wall: state.wall.and_then(|hit| simulation.bodies.hit(hit)),
            up: Dir3::new(state.up).unwrap_or(Dir3::Y),
            is_crouching: state.is_crouching,
        }));
    }
}
