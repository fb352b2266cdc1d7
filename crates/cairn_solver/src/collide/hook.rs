//! The game's say in a contact, before it is solved.

use cairn_math::glam::Vec3;
use cairn_math::{Real, Vector};

use crate::error::checked_vector;
use crate::id::BodyId;
use crate::state::State;
use crate::state::body::Flag;
use crate::state::contact::{Placement, StoredManifold};

/// A contact that is about to be solved. Changes to it last for one step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PendingContact {
    /// In no set order.
    pub bodies: [BodyId; 2],
    /// The triangle or part of each that touches. A change is ignored.
    pub parts: [u32; 2],
    /// The unit vector from the first body to the second. A change is ignored.
    pub normal: Vec3,
    /// The least, in m; negative in an overlap. A change is ignored.
    pub separation: f32,
    /// Clear it to let the bodies pass through each other.
    pub enabled: bool,
    /// It is held within 0 to 1,000,000.
    pub friction: f32,
    /// It is held within 0 to 1.
    pub restitution: f32,
    /// How the second surface moves on the first, besides with its body: in m/s, in world axes.
    /// One that is not finite counts as zero.
    pub surface_velocity: Vec3,
}

/// Lists the contacts that the hook has a say in, each with its pair, in a fixed order.
pub(crate) fn list(state: &State, pending: &mut Vec<(usize, PendingContact)>) {
    if !state.bodies.any_has(Flag::Hooked) {
        return;
    }
    let (links, uses_hook) = (&state.pairs.links, |&body: &u32| {
        state.bodies.has(body, Flag::Hooked)
    });
    let hooked = (0..links.len())
        .filter(|&index| links[index].is_touching() && links[index].bodies.iter().any(uses_hook));
    pending.extend(hooked.map(|index| (index, pending_contact(state, index))));
    pending.sort_unstable_by_key(|&(index, _)| (links[index].bodies, links[index].number));
}

fn pending_contact(state: &State, index: usize) -> PendingContact {
    let pair = state.pairs.get(index);
    let (patch, [a, b]) = (pair.manifold.unpack(), pair.motions(&state.bodies));
    PendingContact {
        bodies: pair.link.bodies.map(|body| state.bodies.id(body)),
        normal: a.rotation.rotate(patch.normal).into(),
        separation: patch.gap_at(
            state.bodies.space,
            Placement::between(&a, &b),
            pair.cache.placement(),
        ),
        parts: pair.surface.parts,
        surface_velocity: pair.surface.belt.into(),
        enabled: true,
        friction: patch.friction,
        restitution: patch.restitution,
    }
}

/// Takes in what the hook made of a pair's contact.
pub(crate) fn apply(state: &mut State, index: usize, contact: &PendingContact) {
    let mut patch = state.pairs.manifolds[index].unpack();
    patch.friction = contact.friction.clamped(0.0, 1e6);
    patch.restitution = contact.restitution.clamped(0.0, 1.0);
    state.pairs.manifolds[index] = StoredManifold::new(&patch);
    state.set_belt(
        index,
        checked_vector("", contact.surface_velocity).unwrap_or(Vector::ZERO),
    );
    if !contact.enabled {
        state.pairs.disable(index);
    }
    // Colliding it again undoes the changes.
    state.pairs.caches[index].expire();
}
