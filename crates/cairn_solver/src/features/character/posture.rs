//! Changes of a character's shape, by crouching or by a new collider. Its feet stay put, and it stays
//! as it is until there is room over its head.

use cairn_collision::{Placed, Pose, Shape};
use cairn_math::glam::{DVec3, Quat, Vec3};

use super::Characters;
use super::walk::firmness;
use crate::features::footing::Surroundings;
use crate::precision::narrow;
use crate::state::body::Collider;
use crate::state::{Edit, State};

/// A change that there is room for.
pub(crate) struct Posture {
    index: usize,
    collider: Collider,
    shift: DVec3,
}

impl Characters {
    /// The collider that the game gave it, if the body is a character.
    pub fn collider_of(&self, body: u32) -> Option<&Option<Collider>> {
        Some(&self.walkers.get(body)?.collider)
    }

    /// Sets any body's collider. A character takes a new shape in a later step.
    pub fn set_collider(&mut self, state: &mut State, body: u32, collider: Option<Collider>) {
        let Some(walker) = self.walkers.get_mut(body) else {
            return state.set_collider(body, collider);
        };
        if walker.collider == collider {
            return;
        }
        let worn = state.bodies.colliders[body as usize].as_ref();
        walker.has_new_shape =
            (worn.zip(collider.as_ref())).is_some_and(|(a, b)| a.shape != b.shape);
        walker.collider.clone_from(&collider);
        if collider.is_none() {
            walker.lose_footing();
        }
        if walker.has_new_shape {
            state.wake_body(body);
        } else {
            walker.state.is_crouching = false;
            state.set_collider(body, collider);
        }
    }

    /// At the start of a step: the change that the character at `index` can make now, if any.
    pub fn find_posture(&self, index: usize, around: Surroundings) -> Option<Posture> {
        let (&(body, ref walker), state) = (&self.walkers.0[index], around.state);
        if !walker.has_new_shape && walker.wants_to_crouch == walker.state.is_crouching {
            return None;
        }
        let (given, worn) = (walker.collider.as_ref()?, state.bodies.placed(body)?);
        let collider = match walker.wants_to_crouch {
            true => crouched(given, walker.settings.crouch_height).unwrap_or_else(|| given.clone()),
            false => given.clone(),
        };
        let (up, shape) = (walker.state.up.as_dvec3(), &collider.shape);
        let [down, top] =
            [-up, up].map(|way| shape.level(&worn.pose, way) - worn.shape.level(&worn.pose, way));
        let room = |placed: Placed, way: DVec3, wanted: f64| {
            self.with_slider(index, around, placed, |slider| {
                let is_firm = |other, _: &_| way != up || firmness(state, body, other) == 1.0;
                let (limit, slack) = (wanted + slider.skin, 0.5 * slider.skin);
                let hit = slider.cast(DVec3::ZERO, way, limit, &is_firm);
                hit.map_or(wanted, |(_, found)| {
                    (found.distance - slack).min(wanted).max(0.0)
                })
            })
        };
        // A game that has moved it to suit the new shape has left the room, or taken it.
        let rise = match down {
            growth if growth > 0.0 => growth - room(worn, -up, growth),
            _ if walker.state.ground.is_none() => 0.0,
            growth => -room(Placed { shape, ..worn }, -up, -growth),
        };
        let fits = top + rise <= 0.0 || room(worn, up, top + rise) == top + rise;
        fits.then(|| Posture {
            index,
            collider: collider.clone(),
            shift: up * rise,
        })
    }

    pub fn take_posture(&mut self, state: &mut State, posture: Posture) {
        let &mut (body, ref mut walker) = &mut self.walkers.0[posture.index];
        (walker.has_new_shape, walker.state.is_crouching) = (false, walker.wants_to_crouch);
        state.set_collider(body, Some(posture.collider));
        state.bodies.motions[body as usize].edit(|motion| motion.position += narrow(posture.shift));
        state.note_edit(body, Edit::Moved);
    }
}

/// The same collider at this `share` of its height, with its feet and its mass as they were.
fn crouched(collider: &Collider, share: f32) -> Option<Collider> {
    let level = |shape: &Shape| shape.level(&Pose::IDENTITY, DVec3::NEG_Y) as f32;
    let shortened =
        |radius: f32, length: f32| (share * (length + 2.0 * radius) - 2.0 * radius).max(0.0);
    let low = match collider.shape {
        Shape::Capsule { radius, length } => Shape::capsule(radius, shortened(radius, length)),
        Shape::Rectangle { size, radius } if radius > 0.0 => {
            Shape::round_rectangle(size.x, shortened(radius, size.y), radius)
        }
        ref shape => shape.scaled(Vec3::new(1.0, share, 1.0)).ok()?,
    };
    let drop = Vec3::Y * (level(&low) - level(&collider.shape));
    let parts = match low {
        Shape::Compound(compound) => compound.parts().to_vec(),
        shape => vec![(shape, Vec3::ZERO, Quat::IDENTITY)],
    };
    let lowered = |(shape, place, rotation)| (shape, place + drop, rotation);
    Some(Collider {
        shape: Shape::compound(&Vec::from_iter(parts.into_iter().map(lowered))).ok()?,
        mass: Some(collider.mass_properties().mass),
        ..collider.clone()
    })
}
