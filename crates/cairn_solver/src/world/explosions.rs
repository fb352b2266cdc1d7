//! Sets off an explosion.

use core::f32::consts::TAU;

use cairn_collision::bvh::Probe;
use cairn_math::{Vector, sin_cos};

use super::World;
use crate::force::Load;
use crate::{BodyKind, Error, Explosion, QueryFilter, Ray};

/// Places on a body that the blast is measured at, each for an equal share of its area.
const SAMPLES: usize = 8;

/// They lie this far from its centre to its rim: half of a disc is nearer, and half farther.
const SAMPLE_RING: f32 = core::f32::consts::FRAC_1_SQRT_2;

impl World {
    /// Gives each dynamic body in reach an impulse away from the blast, at once. One that is partly
    /// sheltered gets its share, off centre.
    pub fn explode(&mut self, explosion: &Explosion) -> Result<(), Error> {
        explosion.validate()?;
        let probe = Probe::Point {
            at: explosion.position.into(),
            scale: Vector::uniform(1.0),
        };
        let (filter, mut reached) = (QueryFilter::default().with_mask(explosion.mask), Vec::new());
        self.search(&probe, explosion.radius, &filter, &mut |body, _| {
            reached.extend((self.bodies.kind(body) == BodyKind::Dynamic).then_some(body));
            explosion.radius
        });
        reached.sort_unstable();
        let blows: Vec<_> = reached
            .iter()
            .map(|&body| self.blow_on(body, explosion))
            .collect();
        for (body, blow) in reached.into_iter().zip(blows) {
            self.strike(body, blow);
        }
        Ok(())
    }

    fn blow_on(&self, body: u32, explosion: &Explosion) -> Load {
        let (motion, origin) = (
            self.bodies.kinematics(body),
            Vector::from(explosion.position),
        );
        let way = (motion.position - origin).normalize_or(Vector::Y);
        let facing = motion.rotation.unrotate(way);
        let area = self
            .bodies
            .placed(body)
            .map_or(0.0, |own| own.shape.cross_section(facing.into()));
        let (shape, across) = (
            self.bodies.builds[body as usize].primitive(),
            facing.perpendicular(),
        );
        let mut blow = Load::default();
        for sample in 0..SAMPLES {
            let (sine, cosine) = sin_cos(TAU * (sample as f32 + 0.5) / SAMPLES as f32);
            let spoke = across * cosine + facing.cross(across) * sine;
            // On the ellipsoid in its box, so that a plank's samples lie along the plank.
            let radii = shape.half_size + Vector::uniform(shape.radius);
            let rim = radii.times(radii.times(spoke).normalize_or(spoke));
            let arm = motion.rotation.rotate(rim * SAMPLE_RING);
            let offset = motion.position + arm - origin;
            if offset.length() <= explosion.radius && !self.is_sheltered(explosion, offset) {
                let size = explosion.strength * explosion.falloff.at(offset.length()) * area
                    / SAMPLES as f32;
                blow += Load::at(offset.normalize_or(way) * size, arm);
            }
        }
        blow
    }

    /// The wall that a blast goes off on shelters only what is behind it.
    fn is_sheltered(&self, explosion: &Explosion, offset: Vector) -> bool {
        if explosion.blocked_by == 0 {
            return false;
        }
        let is_wall = |id| self.kind(id) != Some(BodyKind::Dynamic);
        let filter = QueryFilter::default()
            .with_mask(explosion.blocked_by)
            .with_predicate(&is_wall);
        let start = Vector::from(explosion.position) + offset * 0.01;
        let ray = Ray::new(start.into(), offset.into(), 0.99 * offset.length());
        matches!(self.cast_ray(&ray, &filter), Ok(Some(_)))
    }
}
