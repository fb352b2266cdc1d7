//! Turns a character's input into its velocity, and gives the ground the reaction.

use cairn_math::{Real, Vector};

use super::walker::Walker;
use super::{Characters, level};
use crate::features::fields::Fields;
use crate::features::footing::{is_asleep, lean};
use crate::state::State;
use crate::tuning::features::LIFT_OFF;

impl Characters {
    /// Before pairs are found.
    pub fn steer(&mut self, state: &mut State, fields: &Fields, dt: f32) {
        for (body, walker) in &mut self.walkers.0 {
            if !is_asleep(state, *body) {
                walker.steer(state, *body, fields.fall_of(state, *body), dt);
                state.follow_with_bounds(*body, dt);
            }
        }
    }
}

impl Walker {
    fn steer(&mut self, state: &mut State, body: u32, fall: Vector, dt: f32) {
        let up = self.settings.up.map_or(-fall, Vector::from);
        let up = up.normalize_or(self.state.up.into());
        let mass = 1.0 / state.bodies.inverse_mass(body);
        self.state.up = up.into();
        self.weight = mass * fall.length() * f32::from(!self.is_free);

        let mut own = state.bodies.kinematics(body).linear - self.base;
        if self.is_free {
            own += core::mem::take(&mut self.base);
            self.slip = Vector::ZERO;
            own += limited(self.wish - own, self.settings.acceleration * dt);
        }
        let foot = self.ground(state).zip(self.state.ground);
        let foot = foot.map(|(ground, hit)| (ground, hit.position()));
        if let Some(speed) = self.take_jump(foot.is_some(), dt) {
            let gain = speed - own.dot(up);
            own += up * gain;
            self.state.ground = None;
            if let Some((ground, point)) = foot {
                let mobility = state.mobility_at(ground, point, up) + 1.0 / mass;
                state.kick(ground, up * (-gain / mobility), point, dt);
            }
        }
        match foot.filter(|_| self.state.ground.is_some() && own.dot(up) < LIFT_OFF) {
            Some((ground, point)) => {
                let change = limited(level(self.wish - own, up), self.settings.acceleration * dt);
                own = level(own, up) + change;
                self.slip = self.slip - limited(self.slip, self.settings.acceleration * dt);
                let force = up * -self.weight - change * (mass / dt);
                lean(state, [body, ground], force, point, dt);
            }
            None if self.is_free => {}
            None => {
                let dropped = up * self.base.dot(up) + core::mem::take(&mut self.slip);
                (self.state.ground, own, self.base) = (None, own + dropped, self.base - dropped);
                let most = self.settings.air_acceleration * dt;
                own += limited(level(self.wish - own, up), most);
            }
        }
        state.bodies.motions[body as usize].edit(|motion| motion.linear = self.base + own);
    }

    /// The speed of the jump that it makes now, if any.
    fn take_jump(&mut self, stands: bool, dt: f32) -> Option<f32> {
        let is_supported = stands || self.is_wedged || self.is_free;
        if is_supported {
            (self.grace, self.air_jumps) = (self.settings.jump_grace, 0);
        } else {
            self.grace -= dt;
        }
        let (speed, age) = self.jump.take()?;
        if is_supported || self.grace > 0.0 {
            self.grace = 0.0;
        } else if self.air_jumps < self.settings.air_jumps {
            self.air_jumps += 1;
        } else {
            self.jump = Some((speed, age + dt)).filter(|_| age + dt < self.settings.jump_grace);
            return None;
        }
        Some(speed)
    }
}

fn limited(change: Vector, most: f32) -> Vector {
    change * (most * change.length().inverse_or_zero()).min(1.0)
}
