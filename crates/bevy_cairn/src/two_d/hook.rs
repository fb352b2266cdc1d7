//! The game's say in a contact.

use std::borrow::Borrow;

use bevy::prelude::*;

use super::vectors::{direction_in_plane, lift, lower};
use crate::space::Space;

/// A contact that is about to be solved. Changes to it last for one step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PendingContact {
    /// The collider that has the hook.
    pub collider: Entity,
    /// The body that it meets.
    pub other: Entity,
    /// The unit vector from the collider to the other. A change is ignored.
    pub normal: Vec2,
    /// Negative in an overlap. A change is ignored.
    pub separation: f32,
    /// Clear it to let the two pass through each other.
    pub enabled: bool,
    /// It is held within 0 to 1,000,000.
    pub friction: f32,
    /// It is held within 0 to 1.
    pub restitution: f32,
    /// How the collider's surface moves besides with its body, in units/s and world axes.
    pub surface_velocity: Vec2,
}

/// Gives the game a say in each of a collider's contacts, at every step.
///
/// It holds code, so scenes do not save it. While it runs, [`Simulation`](crate::Simulation) knows
/// no bodies.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct ContactHook(crate::ContactHook);

impl ContactHook {
    /// A hook that calls this, in the same order on every run.
    pub fn new(hook: impl Fn(&mut PendingContact, &World) + Send + Sync + 'static) -> Self {
        Self(crate::ContactHook::new(move |contact, world| {
            let space = *world.resource::<Space>();
            let belt = lower(contact.surface_velocity, space);
            let mut seen = PendingContact {
                collider: contact.collider,
                other: contact.other,
                normal: contact.normal.truncate(),
                separation: space.units(contact.separation),
                enabled: contact.enabled,
                friction: contact.friction,
                restitution: contact.restitution,
                surface_velocity: belt,
            };
            hook(&mut seen, world);
            (contact.enabled, contact.friction, contact.restitution) =
                (seen.enabled, seen.friction, seen.restitution);
            // There and back would round it.
            if seen.surface_velocity != belt {
                contact.surface_velocity = lift(seen.surface_velocity, space);
            }
        }))
    }

    /// A platform that is solid only to what lands on it from `up`, a direction in the world.
    pub fn one_way(up: Dir2) -> Self {
        Self(crate::ContactHook::one_way(direction_in_plane(up)))
    }
}

impl Borrow<crate::ContactHook> for ContactHook {
    fn borrow(&self) -> &crate::ContactHook {
        &self.0
    }
}
