//! Characters through a step.
//!
//! A character is a dynamic body that cannot turn. It has contacts only with other dynamic bodies,
//! so the solve trades momentum with those. Afterwards it goes back to its start, and walks the way
//! that the solve took it, among everything else as that now lies.

use cairn_math::glam::{DQuat, DVec3, Quat, Vec3};
use cairn_math::{Quaternion, Real, Vector};

use super::World;
use super::hook::Hook;
use super::walking::{Outcome, Walk};
use crate::character::Walker;
use crate::error::{checked_vector, require, require_amount};
use crate::precision::{narrow, wide};
use crate::{BodyId, BodyKind, Character, CharacterState, ContactEvent, Error, Impact, QueryHit};

/// A standing character that is given this much upward speed, in m/s, leaves the ground.
const LIFT_OFF: f32 = 0.3;

impl World {
    /// Makes a dynamic body a character, or an ordinary body again. A capsule suits it best.
    ///
    /// It slides along walls, climbs steps and slopes, rides on what it stands on, and pushes and is
    /// pushed by dynamic bodies. It never sleeps.
    pub fn set_character(
        &mut self,
        id: BodyId,
        character: Option<&Character>,
    ) -> Result<(), Error> {
        let body = self.bodies.index(id)?;
        if let Some(&settings) = character {
            settings.validate()?;
            require(
                self.bodies.kind(body) == BodyKind::Dynamic,
                "a character's body",
                "dynamic",
                "not",
            )?;
            if let Some(walker) = self.characters.get_mut(body) {
                walker.settings = settings;
                return Ok(());
            }
        } else if self.characters.get(body).is_none() {
            return Ok(());
        }
        let up = self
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
        self.characters.set(body, walker);
        self.replace(
            body,
            BodyKind::Dynamic,
            self.bodies.colliders[id.index()].clone(),
        );
        self.bodies
            .refilter(body, BodyKind::Dynamic, walker.is_some());
        Ok(())
    }

    /// Sets the velocity that a character walks at over its ground from now on, in m/s and world
    /// axes. The part along its up is ignored.
    pub fn steer(&mut self, id: BodyId, velocity: Vec3) -> Result<(), Error> {
        self.walker(id)?.wish = checked_vector("a character's velocity", velocity)?;
        Ok(())
    }

    /// Has a character jump at this speed in the next step, if it then stands on something.
    pub fn jump(&mut self, id: BodyId, speed: f32) -> Result<(), Error> {
        require_amount("a jump's speed", speed)?;
        self.walker(id)?.jump = Some(speed);
        Ok(())
    }

    /// How a character stands.
    pub fn character(&self, id: BodyId) -> Option<CharacterState> {
        Some(self.characters.get(self.bodies.index(id).ok()?)?.state)
    }

    fn walker(&mut self, id: BodyId) -> Result<&mut Walker, Error> {
        (self.characters.get_mut(self.bodies.index(id)?)).ok_or(Error::NotACharacter(id))
    }

    pub(super) fn stands_on(&self, body: u32, other: u32) -> bool {
        let ground = self
            .characters
            .get(body)
            .and_then(|walker| walker.state.ground);
        ground.is_some_and(|ground| ground.body == self.bodies.id(other))
    }

    pub(super) fn steer_characters(&mut self, dt: f32) {
        for index in 0..self.characters.0.len() {
            let (body, mut walker) = self.characters.0[index];
            self.wake_body(body);
            let (fall, state) = (self.fall_of(body), &mut walker.state);
            let up = walker
                .settings
                .up
                .map_or(-fall, Vector::from)
                .normalize_or(state.up.into());
            state.up = up.into();

            let mut own = self.bodies.kinematics(body).linear - walker.base;
            if let Some(speed) = walker
                .jump
                .take()
                .filter(|_| state.ground.is_some() || walker.is_wedged)
            {
                own += up * (speed - own.dot(up));
                state.ground = None;
            }
            let ground = state
                .ground
                .and_then(|ground| Some((self.bodies.index(ground.body).ok()?, ground.point)));
            let ground = ground.filter(|_| own.dot(up) < LIFT_OFF);
            let acceleration = if let Some((ground, point)) = ground {
                own = level(own, up);
                self.lean_on(
                    ground,
                    up * (-fall.length() / self.bodies.inverse_mass(body)),
                    point.into(),
                );
                walker.settings.acceleration
            } else {
                let rise = up * walker.base.dot(up);
                (state.ground, own, walker.base) = (None, own + rise, walker.base - rise);
                walker.settings.air_acceleration
            };
            let change = level(walker.wish - own, up);
            own += change * (acceleration * dt * change.length().inverse_or_zero()).min(1.0);
            self.bodies.motions[body as usize].edit(|motion| motion.linear = walker.base + own);
            self.characters.0[index].1 = walker;
        }
    }

    pub(super) fn move_characters(&mut self, dt: f32, mut hook: Option<Hook>) {
        for index in 0..self.characters.0.len() {
            let (body, mut walker) = self.characters.0[index];
            let (start, end) = (self.bodies.start(body), self.bodies.kinematics(body));
            let up = Vector::from(walker.state.up);
            let (mut travel, mut velocity) = (end.position - start.position, end.linear);
            let (mut carry, mut rotation) = (Vector::ZERO, upright(start.rotation, up));
            let ground = walker
                .state
                .ground
                .and_then(|ground| Some((self.bodies.index(ground.body).ok()?, ground)));
            if let Some((ground, hit)) = ground {
                let (before, now) = (self.bodies.start(ground), self.bodies.kinematics(ground));
                let foot = start.position - up * (start.position - hit.point.into()).dot(up);
                let arm = foot - before.position;
                let turned = now.rotation.rotate(before.rotation.unrotate(arm)) - arm;
                carry = now.position - before.position + self.belt_of(ground, &hit) * dt;
                if now.rotation != before.rotation {
                    carry += turned;
                    rotation =
                        Quaternion::from_rotation_vector(up * now.turn_since(&before).dot(up))
                            * rotation;
                }
                travel = level(travel - walker.base * dt, up);
                velocity = level(velocity - walker.base, up);
            }
            let from = crate::body::Kinematics {
                rotation: rotation.normalize(),
                ..start
            };
            let Some(walk) = Walk::new(
                self,
                body,
                &walker,
                &from,
                hook.as_mut().map(|hook| &mut **hook as Hook),
            ) else {
                continue;
            };
            let Outcome {
                shift,
                velocity,
                ground: landing,
                wall,
                is_wedged,
            } = walk.run(
                ground.map(|(ground, _)| (ground, wide(carry))),
                wide(travel),
                wide(velocity),
            );

            let mut velocity = narrow(velocity) + walker.base.or_zero(ground.is_some());
            if let Some(hit) = landing {
                let under = hit.body.0.index;
                let base = self.bodies.kinematics(under).velocity_at(hit.point.into())
                    + self.belt_of(under, &hit);
                // Its feet keep up with the ground that they are on, but not with one that they land on.
                let is_same = ground.is_some_and(|(ground, _)| ground == under);
                velocity = base + level(velocity - if is_same { walker.base } else { base }, up);
                walker.base = base;
            }
            self.bodies.motions[body as usize].edit(|motion| {
                (motion.position, motion.rotation) =
                    (start.position + narrow(shift), from.rotation);
                (motion.linear, motion.slow_time) = (velocity, 0.0);
            });
            self.follow_with_bounds(body, dt);
            self.broad_phase.commit();
            for hit in [landing, wall].into_iter().flatten() {
                self.list_touch(body, &hit, end.linear);
            }
            (walker.state.ground, walker.state.wall, walker.is_wedged) = (landing, wall, is_wedged);
            self.characters.0[index].1 = walker;
        }
    }

    /// How a surface moves on its body where it was hit.
    pub(super) fn belt_of(&self, body: u32, hit: &QueryHit) -> Vector {
        let belt = self
            .bodies
            .part(body, hit.part)
            .map_or(Vec3::ZERO, |part| part.material.surface_velocity);
        level(
            self.bodies.kinematics(body).rotation.rotate(belt.into()),
            hit.normal.into(),
        )
    }

    /// Has an event sent for what a character has no contact with.
    fn list_touch(&mut self, body: u32, hit: &QueryHit, velocity: Vector) {
        let other = hit.body.0.index;
        if self.settings.contact_events && self.bodies.kind(other) != BodyKind::Dynamic {
            let closing = self.bodies.kinematics(other).velocity_at(hit.point.into()) - velocity;
            let speed = closing.dot(hit.normal.into()).positive_part();
            let impact = Impact {
                position: hit.point,
                normal: hit.normal,
                speed,
                impulse: speed / self.bodies.inverse_mass(body),
            };
            let start = ContactEvent::start(
                [hit.body, self.bodies.id(body)],
                [hit.part, 0],
                Some(impact),
            );
            self.events.listing.push(start);
        }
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
