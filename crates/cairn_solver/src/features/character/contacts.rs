//! Fits the contacts between characters and dynamic bodies to the way that characters move.
//!
//! A character's feet keep it up, and the solve knows nothing of them. A contact that lifted it would
//! press the other body into the floor, and squeeze it out. So what is underfoot has no contact, and what
//! is in the way has a level one.

use cairn_math::{Space, Vector, sin_cos};

use super::walk::firmness;
use super::walker::Walker;
use super::{Characters, level};
use crate::features::footing::Meeting;
use crate::features::slide::skin_of;
use crate::position::Position;
use crate::precision::wide;
use crate::state::State;
use crate::state::body::Flag;
use crate::tuning::features::{ELBOW_ROOM, LIFT_OFF, MINGLED};

impl Characters {
    /// After the narrow phase.
    pub fn shape_contacts(&self, state: &mut State) {
        for index in (0..state.pairs.links.len()).take_while(|_| self.count() > 0) {
            let link = state.pairs.links[index];
            for end in 0..2 {
                if state.bodies.has(link.bodies[end], Flag::Character)
                    && let Some(walker) = self.walkers.get(link.bodies[end])
                    && state.pairs.links[index].is_touching()
                {
                    walker.shape_contact(state, index, end);
                }
            }
        }
    }
}

impl Walker {
    /// It is this `end` of the pair at `index`.
    fn shape_contact(&self, state: &mut State, index: usize, end: usize) {
        let (meeting, up) = (Meeting::new(state, index, end), Vector::from(self.state.up));
        let Meeting {
            body,
            other,
            normal,
            point,
            ..
        } = meeting;
        let [own, theirs] = [body, other].map(|body| state.bodies.kinematics(body));
        let is_firm = firmness(state, body, other) == 1.0;
        let is_thrown = !is_firm && theirs.velocity_at(point).dot(level(normal, up)) > LIFT_OFF;
        let is_underfoot = self
            .settings
            .slide()
            .gait(up.into())
            .is_walkable(wide(normal));

        if are_mingled(state, [body, other], own.position, up) {
            let apart = level(own.position - theirs.position, up);
            let width = state.bodies.thickness(body) + state.bodies.thickness(other);
            let space = state.bodies.space;
            let tie_break = (spread(space, body, up) - spread(space, other, up)) * (1e-3 * width);
            let way = (apart + tie_break).normalize_or(space.tangents(up)[0]);
            meeting.redirect(state, way, apart.length() - ELBOW_ROOM * width);
        } else if self.is_free {
        } else if self.ground(state) == Some(other) || is_underfoot && !is_thrown {
            state.pairs.disable(index);
        } else if self.state.ground.is_some() || !is_firm {
            meeting.level(state, up);
            if end == 0 && state.bodies.has(other, Flag::Character) {
                // Their walks stop this far apart. Left open, each gap would take up a push through a crowd.
                meeting.pad(state, 0.5 * skin_of(state.bodies.thickness(body)) as f32);
            }
        }
    }
}

/// Whether two characters are deep in each other, with the first at `center`. They then walk through
/// each other, and the solve parts them.
pub(super) fn are_mingled(state: &State, bodies: [u32; 2], center: Position, up: Vector) -> bool {
    let store = &state.bodies;
    if !store.has(bodies[1], Flag::Character) {
        return false;
    }
    let apart = store.kinematics(bodies[1]).position - center;
    let half_height = |body: u32| {
        let shape = store.properties[body as usize].primitive();
        shape.half_size.y + shape.radius
    };
    let [width, height] = [
        store.thickness(bodies[0]) + store.thickness(bodies[1]),
        half_height(bodies[0]) + half_height(bodies[1]),
    ];
    level(apart, up).length() < MINGLED[0] * width && apart.dot(up).abs() < MINGLED[1] * height
}

/// A body's own place on a level sunflower, so that any number at one point all know which way to go.
fn spread(space: Space, body: u32, up: Vector) -> Vector {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let seed = (body % 256) as f32;
    let ((sine, cosine), [x, y]) = (sin_cos(GOLDEN_ANGLE * seed), space.tangents(up));
    space.linear(x * cosine + y * sine) * seed.sqrt()
}
