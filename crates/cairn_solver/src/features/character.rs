//! Character controllers.
//!
//! A character is a dynamic body that cannot turn. It has contacts only with other dynamic bodies,
//! so the solve trades momentum with those. Afterwards it goes back to its start, and walks the way
//! that the solve took it, among everything else as that now lies.

mod contacts;
mod posture;
mod settings;
mod steering;
mod walk;
mod walker;

use cairn_common::BodyKind;
use cairn_math::{Real, Vector};
use serde::{Deserialize, Serialize};

use super::footing::{foothold, is_asleep, is_roused};
use super::validate::{validate_hit, validate_numbers, validate_table};
use crate::collide::QueryHit;
use crate::error::{Error, checked_vector, ensure, require};
use crate::id::BodyId;
use crate::state::body::{Collider, Flag};
use crate::state::{ContactEvent, Impact, State};
use crate::table::Table;
use walker::Walker;

pub use settings::{Character, CharacterState};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Characters {
    walkers: Table<Walker>,
}

impl Characters {
    pub fn count(&self) -> usize {
        self.walkers.0.len()
    }

    /// Makes it an ordinary body, with the collider that the game last gave it.
    pub fn release(&mut self, state: &mut State, body: u32) {
        if let Some(walker) = self.walkers.get_mut(body) {
            let given = walker.collider.take();
            self.walkers.set(body, None);
            state.set_collider(body, given);
            state.set_is_character(body, false);
        }
    }

    pub fn note_teleport(&mut self, body: u32) {
        if let Some(walker) = self.walkers.get_mut(body) {
            walker.lose_footing();
        }
    }

    /// What each stands on and leans against.
    pub fn hits_mut(&mut self) -> impl Iterator<Item = &mut QueryHit> {
        let states = self.walkers.0.iter_mut().map(|(_, own)| &mut own.state);
        states.flat_map(|state| state.ground.iter_mut().chain(&mut state.wall))
    }

    /// The collider that the game gave each. A file keeps those apart, with the bodies' own.
    pub fn colliders_mut(&mut self) -> impl ExactSizeIterator<Item = &mut Option<Collider>> {
        self.walkers.0.iter_mut().map(|(_, own)| &mut own.collider)
    }

    pub fn validate(&self, state: &State) -> Result<(), Error> {
        validate_table(state, &self.walkers, BodyKind::Dynamic, |walker| {
            let CharacterState {
                ground, wall, up, ..
            } = walker.state;
            walker.settings.validate()?;
            (walker.collider.iter()).try_for_each(|own| own.validate(BodyKind::Dynamic))?;
            (ground.iter().chain(&wall)).try_for_each(|hit| validate_hit(state, hit))?;
            ensure(
                (up.length() - 1.0).abs() < 0.01,
                "a character has a way up",
                0,
            )?;
            checked_vector("a character's velocity", walker.wish.into())?;
            validate_numbers(
                [walker.base, walker.slip]
                    .into_iter()
                    .flat_map(Vector::to_array),
            )?;
            validate_numbers([walker.weight, walker.jump.unwrap_or_default().0])
        })?;
        let slots = 0..state.bodies.filters.len() as u32;
        let flagged = slots.filter(|&body| state.bodies.has(body, Flag::Character));
        ensure(
            flagged.eq(self.walkers.bodies()),
            "just characters are marked so",
            0,
        )
    }

    pub fn state_of(&self, body: u32) -> Option<CharacterState> {
        Some(self.walkers.get(body)?.state)
    }

    /// What is left of a body's free `fall`, if it is a character.
    pub fn fall_of(&self, body: u32, fall: Vector) -> Vector {
        self.walkers
            .get(body)
            .map_or(fall, |walker| walker.fall(fall))
    }

    /// Whether it is a character that air and water leave alone.
    pub fn is_free(&self, body: u32) -> bool {
        self.walkers.get(body).is_some_and(|walker| walker.is_free)
    }

    pub fn set(
        &mut self,
        state: &mut State,
        id: BodyId,
        character: Option<&Character>,
    ) -> Result<(), Error> {
        let body = state.bodies.index(id)?;
        let Some(&settings) = character else {
            self.release(state, body);
            return Ok(());
        };
        settings.validate()?;
        let is_dynamic = state.bodies.kind(body) == BodyKind::Dynamic;
        require(is_dynamic, "a character's body", "dynamic", "not")?;
        if self.walkers.get(body).is_some() {
            return self.edit(state, id, |walker| &mut walker.settings, settings);
        }
        self.walkers
            .set(body, Some(Walker::new(state, body, settings)));
        state.set_is_character(body, true);
        Ok(())
    }

    /// Sets one of a character's fields, and wakes it if that is a change.
    pub fn edit<T: PartialEq>(
        &mut self,
        state: &mut State,
        id: BodyId,
        field: fn(&mut Walker) -> &mut T,
        value: T,
    ) -> Result<(), Error> {
        let body = state.bodies.index(id)?;
        let old = field(self.walkers.get_mut(body).ok_or(Error::NotACharacter(id))?);
        if *old != value {
            *old = value;
            state.wake_body(body);
        }
        Ok(())
    }

    /// Before edits are taken in: wakes those whose surroundings stir.
    pub fn rouse(&self, state: &mut State) {
        for (body, walker) in &self.walkers.0 {
            let reach = state.bodies.aabb(*body);
            if is_asleep(state, *body) && is_roused(state, reach, walker.state.ground.iter()) {
                state.wake_body(*body);
            }
        }
    }

    /// Lists what each touches and has no contact with.
    pub fn report(&self, state: &mut State) {
        for (body, walker) in &self.walkers.0 {
            let CharacterState { ground, wall, .. } = walker.state;
            if let Some(ground) = &ground {
                let force = walker.weight * ground.normal.dot(walker.state.up);
                state.footholds.push(foothold(state, *body, ground, force));
            }
            if state.settings.contact_events {
                let is_fixed =
                    |hit: &QueryHit| state.bodies.kind(hit.body.0.index) != BodyKind::Dynamic;
                for hit in [ground, wall.filter(is_fixed)].iter().flatten() {
                    list_touch(state, *body, hit, walker.approach);
                }
            }
        }
    }
}

fn list_touch(state: &mut State, body: u32, hit: &QueryHit, velocity: Vector) {
    let (store, other) = (&state.bodies, hit.body.0.index);
    // A contact that the solve had goes on until the next step.
    if store.index(hit.body).is_err() || state.events.has_started([body, other]) {
        return;
    }
    let closing = store.kinematics(other).velocity_at(hit.position()) - velocity;
    let speed = closing.dot(hit.normal.into()).positive_part();
    let impact = Impact {
        position: hit.point,
        normal: hit.normal,
        speed,
        impulse: speed / (store.inverse_mass(body) + store.inverse_mass(other)),
    };
    let start = ContactEvent::start([hit.body, store.id(body)], [hit.part, 0], Some(impact));
    state.events.listing.push(start);
}

fn level(vector: Vector, up: Vector) -> Vector {
    vector - up * vector.dot(up)
}
