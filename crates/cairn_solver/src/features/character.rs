//! Character controllers.
//!
//! A character is a dynamic body that cannot turn. It has contacts only with other dynamic bodies,
//! so the solve trades momentum with those. Afterwards it goes back to its start, and walks the way
//! that the solve took it, among everything else as that now lies.

mod settings;
mod walk;
mod walker;

use cairn_core::BodyKind;
use cairn_math::glam::{DQuat, DVec3, Quat};
use cairn_math::{Quaternion, Real, Vector};

use super::fields::Fields;
use super::kinematic::Movers;
use crate::collide::{PendingContact, QueryHit};
use crate::error::{Error, require};
use crate::id::BodyId;
use crate::precision::{narrow, wide};
use crate::state::body::Kinematics;
use crate::state::{ContactEvent, Impact, State};
use crate::table::Table;
use crate::tuning::features::LIFT_OFF;
use walk::{Outcome, Walk};
use walker::Walker;

pub use settings::{Character, CharacterState};

#[derive(Clone, Debug, Default)]
pub(crate) struct Characters {
    walkers: Table<Walker>,
}

/// A walk that has been found, and is yet to be made.
pub(crate) struct Arrival {
    index: usize,
    rotation: Quaternion,
    /// The body that it stood on.
    ground: Option<u32>,
    outcome: Outcome,
}

impl Characters {
    pub fn count(&self) -> usize {
        self.walkers.0.len()
    }

    pub fn forget(&mut self, body: u32) {
        self.walkers.set(body, None);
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

    pub fn set(
        &mut self,
        state: &mut State,
        id: BodyId,
        character: Option<&Character>,
    ) -> Result<(), Error> {
        let body = state.bodies.index(id)?;
        if let Some(&settings) = character {
            settings.validate()?;
            require(
                state.bodies.kind(body) == BodyKind::Dynamic,
                "a character's body",
                "dynamic",
                "not",
            )?;
            if let Some(walker) = self.walkers.get_mut(body) {
                walker.settings = settings;
                return Ok(());
            }
        } else if self.walkers.get(body).is_none() {
            return Ok(());
        }
        let up = state
            .bodies
            .kinematics(body)
            .rotation
            .rotate(Vector::Y)
            .into();
        let walker = character.map(|&settings| Walker {
            settings,
            state: CharacterState {
                ground: None,
                wall: None,
                up,
            },
            wish: Vector::ZERO,
            jump: None,
            base: Vector::ZERO,
            is_wedged: false,
        });
        self.walkers.set(body, walker);
        state.set_is_character(body, walker.is_some());
        Ok(())
    }

    pub fn walker(&mut self, state: &State, id: BodyId) -> Result<&mut Walker, Error> {
        (self.walkers.get_mut(state.bodies.index(id)?)).ok_or(Error::NotACharacter(id))
    }

    /// After the narrow phase: a character leans on its ground, and has no contact with it.
    pub fn disable_ground_contacts(&self, state: &mut State) {
        let stands_on = |body: u32, other: BodyId| {
            self.state_of(body)
                .and_then(|own| own.ground)
                .is_some_and(|ground| ground.body == other)
        };
        for index in (0..state.pairs.links.len()).take_while(|_| self.count() > 0) {
            let link = state.pairs.links[index];
            let [a, b] = link.bodies;
            if link.is_touching()
                && (stands_on(a, state.bodies.id(b)) || stands_on(b, state.bodies.id(a)))
            {
                state.pairs.disable(index);
            }
        }
    }

    /// Before the forces are summed: gives each the velocity that it is steered at.
    pub fn steer(&mut self, state: &mut State, fields: &Fields, dt: f32) {
        for index in 0..self.walkers.0.len() {
            let (body, mut walker) = self.walkers.0[index];
            state.wake_body(body);
            let (fall, standing) = (fields.fall_of(state, body), &mut walker.state);
            let up = walker
                .settings
                .up
                .map_or(-fall, Vector::from)
                .normalize_or(standing.up.into());
            standing.up = up.into();

            let mut own = state.bodies.kinematics(body).linear - walker.base;
            if let Some(speed) = walker
                .jump
                .take()
                .filter(|_| standing.ground.is_some() || walker.is_wedged)
            {
                own += up * (speed - own.dot(up));
                standing.ground = None;
            }
            let ground = standing
                .ground
                .and_then(|ground| Some((state.bodies.index(ground.body).ok()?, ground.point)));
            let ground = ground.filter(|_| own.dot(up) < LIFT_OFF);
            let acceleration = if let Some((ground, point)) = ground {
                own = level(own, up);
                state.lean_on(
                    ground,
                    up * (-fall.length() / state.bodies.inverse_mass(body)),
                    point.into(),
                );
                walker.settings.acceleration
            } else {
                let rise = up * walker.base.dot(up);
                (standing.ground, own, walker.base) = (None, own + rise, walker.base - rise);
                walker.settings.air_acceleration
            };
            let change = level(walker.wish - own, up);
            own += change * (acceleration * dt * change.length().inverse_or_zero()).min(1.0);
            state.bodies.motions[body as usize].edit(|motion| motion.linear = walker.base + own);
            self.walkers.0[index].1 = walker;
        }
    }

    /// After the solve: finds where the character at `index` walks to.
    pub fn walk(
        &self,
        index: usize,
        state: &State,
        movers: &Movers,
        hook: &dyn Fn(&mut PendingContact),
        dt: f32,
    ) -> Option<Arrival> {
        let (body, walker) = self.walkers.0[index];
        let (start, end) = (state.bodies.start(body), state.bodies.kinematics(body));
        let up = Vector::from(walker.state.up);
        let (mut travel, mut velocity) = (end.position - start.position, end.linear);
        let (mut carry, mut rotation) = (Vector::ZERO, upright(start.rotation, up));
        let ground = walker
            .state
            .ground
            .and_then(|ground| Some((state.bodies.index(ground.body).ok()?, ground)));
        if let Some((ground, hit)) = ground {
            let (before, now) = (state.bodies.start(ground), state.bodies.kinematics(ground));
            let foot = start.position - up * (start.position - hit.point.into()).dot(up);
            let arm = foot - before.position;
            let turned = now.rotation.rotate(before.rotation.unrotate(arm)) - arm;
            carry = now.position - before.position + hit.belt_velocity(&state.bodies) * dt;
            if now.rotation != before.rotation {
                carry += turned;
                rotation = Quaternion::from_rotation_vector(up * now.turn_since(&before).dot(up))
                    * rotation;
            }
            travel = level(travel - walker.base * dt, up);
            velocity = level(velocity - walker.base, up);
        }
        let from = Kinematics {
            rotation: rotation.normalize(),
            ..start
        };

        let walk = Walk::new((state, movers), body, &walker, &from, hook)?;
        let ground = ground.map(|(ground, _)| ground);
        let outcome = walk.run(
            ground.map(|ground| (ground, wide(carry))),
            wide(travel),
            wide(velocity),
        );
        Some(Arrival {
            index,
            rotation: from.rotation,
            ground,
            outcome,
        })
    }

    pub fn arrive(
        &mut self,
        state: &mut State,
        Arrival {
            index,
            rotation,
            ground,
            outcome,
        }: Arrival,
        dt: f32,
    ) {
        let Outcome {
            shift,
            velocity,
            ground: landing,
            wall,
            is_wedged,
        } = outcome;
        let (body, walker) = &mut self.walkers.0[index];
        let (body, up) = (*body, Vector::from(walker.state.up));
        let (start, end) = (state.bodies.start(body), state.bodies.kinematics(body));
        let mut velocity = narrow(velocity) + walker.base.or_zero(ground.is_some());
        if let Some(hit) = landing {
            let under = hit.body.0.index;
            let base = state.bodies.kinematics(under).velocity_at(hit.point.into())
                + hit.belt_velocity(&state.bodies);
            // Its feet keep up with the ground that they are on, but not with one that they land on.
            let is_same = ground == Some(under);
            velocity = base + level(velocity - if is_same { walker.base } else { base }, up);
            walker.base = base;
        }
        state.bodies.motions[body as usize].edit(|motion| {
            (motion.position, motion.rotation) = (start.position + narrow(shift), rotation);
            (motion.linear, motion.slow_time) = (velocity, 0.0);
        });
        state.follow_with_bounds(body, dt);
        state.trees.commit();
        for hit in [landing, wall].into_iter().flatten() {
            list_touch(state, body, &hit, end.linear);
        }
        (walker.state.ground, walker.state.wall, walker.is_wedged) = (landing, wall, is_wedged);
    }
}

/// Has an event sent for what a character has no contact with.
fn list_touch(state: &mut State, body: u32, hit: &QueryHit, velocity: Vector) {
    let other = hit.body.0.index;
    if state.settings.contact_events && state.bodies.kind(other) != BodyKind::Dynamic {
        let closing = state.bodies.kinematics(other).velocity_at(hit.point.into()) - velocity;
        let speed = closing.dot(hit.normal.into()).positive_part();
        let impact = Impact {
            position: hit.point,
            normal: hit.normal,
            speed,
            impulse: speed / state.bodies.inverse_mass(body),
        };
        let start = ContactEvent::start(
            [hit.body, state.bodies.id(body)],
            [hit.part, 0],
            Some(impact),
        );
        state.events.listing.push(start);
    }
}

fn level(vector: Vector, up: Vector) -> Vector {
    vector - up * vector.dot(up)
}

/// The nearest rotation whose y is `up`.
fn upright(rotation: Quaternion, up: Vector) -> Quaternion {
    let own = rotation.rotate(Vector::Y);
    if (own - up).length_squared() < 1e-10 {
        return rotation;
    }
    let (own, up): (DVec3, DVec3) = (wide(own).normalize(), wide(up).normalize());
    let axis = match own.dot(up) > -0.999_999 {
        true => own.cross(up).extend(1.0 + own.dot(up)),
        false => own.any_orthonormal_vector().extend(0.0),
    };
    let turn: Quat = DQuat::from_vec4(axis.normalize()).as_quat();
    Quaternion::from(turn) * rotation
}
