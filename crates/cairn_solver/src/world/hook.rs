//! The game's say in a contact, before it is solved.

use cairn_math::glam::Vec3;
use cairn_math::{Real, Vector};

use super::World;
use crate::BodyId;
use crate::body::Trait;
use crate::collide::{Placement, StoredManifold};
use crate::error::checked_vector;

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

/// Sees the world as it is at the start of the step, or for a character, as the solve left it.
pub(super) type Hook<'a> = &'a mut dyn FnMut(&World, &mut PendingContact);

impl World {
    pub(super) fn run_hook(&mut self, hook: Hook) {
        if !self.bodies.any_has(Trait::Hooked) {
            return;
        }
        let mut hooked = core::mem::take(&mut self.scratch);
        let links = &self.pairs.links;
        hooked.extend((0..links.len() as u32).filter(|&index| {
            let link = &links[index as usize];
            let uses_hook = |&body: &u32| self.bodies.has(body, Trait::Hooked);
            link.is_touching() && link.bodies.iter().any(uses_hook)
        }));
        hooked.sort_unstable_by_key(|&index| {
            (links[index as usize].bodies, links[index as usize].number)
        });
        for index in hooked.drain(..).map(|index| index as usize) {
            let pair = self.pairs.get(index);
            let (mut patch, [a, b]) = (
                pair.manifold.unpack(),
                pair.link.bodies.map(|body| self.bodies.kinematics(body)),
            );
            let mut contact = PendingContact {
                bodies: pair.link.bodies.map(|body| self.bodies.id(body)),
                normal: a.rotation.rotate(patch.normal).into(),
                separation: patch.gap_at(Placement::between(&a, &b), pair.anchor.placement()),
                parts: pair.finish.parts,
                surface_velocity: pair.finish.belt.into(),
                enabled: true,
                friction: patch.friction,
                restitution: patch.restitution,
            };
            hook(self, &mut contact);
            patch.friction = contact.friction.clamped(0.0, 1e6);
            patch.restitution = contact.restitution.clamped(0.0, 1.0);
            self.pairs.manifolds[index] = StoredManifold::new(&patch);
            self.set_belt(
                index,
                checked_vector("", contact.surface_velocity).unwrap_or(Vector::ZERO),
            );
            if !contact.enabled {
                self.pairs.disable(index);
            }
            // Colliding it again undoes the changes.
            self.pairs.anchors[index].expire();
        }
        self.scratch = hooked;
    }
}
