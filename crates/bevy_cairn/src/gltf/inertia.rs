//! The mass that a joint's axis moves, for drives that are given as accelerations.

use bevy::math::DVec3;

use super::scene::{Scene, inertia};
use crate::ColliderDensity;

/// An axis of a joint, in the scene's axes.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub point: DVec3,
    pub direction: DVec3,
    pub is_angular: bool,
}

impl Line {
    /// What a `mass` with this `center` adds, given its own `moment` about the direction.
    fn load(self, mass: f64, center: DVec3, moment: f64) -> f64 {
        let lever = (center - self.point).cross(self.direction);
        match self.is_angular {
            true => moment + mass * lever.length_squared(),
            false => mass,
        }
    }
}

impl Scene<'_> {
    /// Of the two bodies alone, in kg or kg·m².
    pub fn effective_mass(&self, bodies: [usize; 2], line: Line) -> f32 {
        let loads = bodies.into_iter().filter_map(|body| self.load(body, line));
        let mobility: f64 = loads.map(f64::recip).sum();
        if mobility > 0.0 {
            mobility.recip() as f32
        } else {
            1.0
        }
    }

    /// None for a body that does not give way.
    fn load(&self, body: usize, line: Line) -> Option<f64> {
        let document = self.document;
        let motion = (document.nodes[body].physics.motion.as_ref())
            .filter(|motion| !motion.is_kinematic && motion.mass != Some(0.0))?;
        let (mut mass, mut moment, mut load) = (0.0, DVec3::ZERO, 0.0);
        for (node, _) in document.family(body) {
            let (scale, rotation, origin) = document.place(node).to_scale_rotation_translation();
            if document.body_of(node) == Some(body)
                && let Some(volume) = &document.nodes[node].physics.collider
                && let Some(collider) = volume.geometry.and_then(|own| self.colliders.get(&own))
                && let Ok(shape) = collider.scaled_shape(scale.as_vec3())
            {
                let part = shape.mass_properties(ColliderDensity::default().0);
                let (own, axis) = (f64::from(part.mass), rotation.inverse() * line.direction);
                let center = origin + rotation * part.center.as_dvec3();
                load += line.load(own, center, axis.dot(part.inertia.as_dmat3() * axis));
                (mass, moment) = (mass + own, moment + center * own);
            }
        }
        let (place, given) = (document.place(body), motion.mass.map(f64::from));
        let center = match motion.center_of_mass {
            None if mass > 0.0 => moment / mass,
            center => place.transform_point3(center.unwrap_or_default().map(f64::from).into()),
        };
        let axis = place.to_scale_rotation_translation().1.inverse() * line.direction;
        let whole = given.unwrap_or(if mass > 0.0 { mass } else { 1.0 });
        let own_moment = match inertia(motion) {
            Some(inertia) => axis.dot(inertia.as_dmat3() * axis),
            None if mass > 0.0 => (load - line.load(mass, moment / mass, 0.0)) * whole / mass,
            // A body with no solid has the inertia of its mass at 1 m.
            None => whole,
        };
        Some(line.load(whole, center, own_moment)).filter(|&load| load > 0.0)
    }
}
