//! Combines the materials of contacts that the narrow phase's plain mix does not cover.

use cairn_math::Vector;

use super::World;
use crate::body::Trait;
use crate::collide::{Finish, StoredManifold};
use crate::tuning::sleep_speed;
use crate::{BodyKind, Material};

/// Surfaces slide when they slip faster than this share of the speed at which a body sleeps.
const SLIDING: f32 = 0.1;

impl World {
    pub(super) fn finish_contacts(&mut self) {
        if !self.bodies.any_has(Trait::Finished) {
            return;
        }
        for index in 0..self.pairs.links.len() {
            let link = self.pairs.links[index];
            if link.is_touching()
                && link
                    .bodies
                    .iter()
                    .any(|&body| self.bodies.has(body, Trait::Finished))
            {
                self.finish_contact(index, link.bodies);
            }
        }
    }

    fn finish_contact(&mut self, index: usize, bodies: [u32; 2]) {
        let (store, finish) = (&self.bodies, self.pairs.finishes[index]);
        let mut patch = self.pairs.manifolds[index].unpack();
        if bodies.iter().any(|&body| store.has(body, Trait::Character)) {
            (patch.friction, patch.restitution) = (0.0, 0.0);
            self.pairs.manifolds[index] = StoredManifold::new(&patch);
            if self.stands_on(bodies[0], bodies[1]) || self.stands_on(bodies[1], bodies[0]) {
                self.pairs.disable(index);
            }
            return;
        }
        let [a, b] = [0, 1].map(|end| {
            store
                .part(bodies[end], finish.parts[end])
                .map_or(Material::DEFAULT, |part| part.material)
        });
        let motions = bodies.map(|body| store.kinematics(body));
        let [first, second] = &motions;
        let (normal, point) = (
            first.rotation.rotate(patch.normal),
            first.position + first.rotation.rotate(patch.center),
        );
        let belt = second.rotation.rotate(b.surface_velocity.into())
            - first.rotation.rotate(a.surface_velocity.into());
        let slip = (second.velocity_at(point) - first.velocity_at(point) + belt).cross(normal);
        let thickness = store.thickness(bodies[0]).min(store.thickness(bodies[1]));
        patch.friction = a.friction_with(&b, slip.length() > SLIDING * sleep_speed(thickness));
        patch.restitution = a.restitution_with(&b);

        // Of two dynamic bodies, the smaller does the rolling.
        let size = |end: usize| {
            (
                store.kind(bodies[end]) != BodyKind::Dynamic,
                store.radius(bodies[end]),
            )
        };
        let radius = (motions[usize::from(size(1) < size(0))].position - point)
            .dot(normal)
            .abs();
        let resistance = [
            a.rolling_resistance.max(b.rolling_resistance) * radius,
            a.spinning_resistance.max(b.spinning_resistance) * radius,
        ];
        self.pairs.manifolds[index] = StoredManifold::new(&patch);
        self.pairs.finishes[index] = Finish {
            resistance,
            ..finish
        };
        self.set_belt(index, belt);
    }

    /// However slow a belt is, what is on it stays awake.
    pub(super) fn set_belt(&mut self, index: usize, belt: Vector) {
        self.pairs.finishes[index].belt = belt;
        if belt != Vector::ZERO {
            for body in self.pairs.links[index].bodies {
                self.bodies.motions[body as usize].edit(|motion| motion.slow_time = 0.0);
            }
        }
    }
}
