//! A blast.

use core::f32::consts::TAU;

use cairn_common::BodyKind;
use cairn_math::glam::{DVec3, Vec3};
use cairn_math::{Vector, sin_cos};

use super::Falloff;
use crate::builders;
use crate::collide::{Cast, Queries, QueryFilter, Ray};
use crate::error::{Error, require, require_positive};
use crate::id::BodyId;
use crate::position::{Origin, Position};
use crate::state::{Load, SectorProbe, State};
use crate::tuning::features::{BLAST_SAMPLE_RING, BLAST_SAMPLES};

/// A blast that pushes each body by the area that it shows to it. See
/// [`World::explode`](crate::World::explode).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explosion {
    /// In m from the [world's origin](crate::World::set_origin).
    pub position: Vec3,
    /// In place of that: in m from the world's centre.
    pub exact_position: Option<DVec3>,
    /// The impulse on each square metre before any falloff, in N·s/m². A negative one pulls.
    pub strength: f32,
    /// Nothing farther than this is pushed, in m.
    pub radius: f32,
    /// By default linear, to nothing at the radius.
    pub falloff: Falloff,
    /// The layers that it pushes. The default is all.
    pub mask: u32,
    /// The layers whose static and kinematic bodies shelter what is behind them. The default is none.
    pub blocked_by: u32,
}

builders!(Explosion { with_exact_position(exact_position: DVec3),
 with_falloff(falloff: Falloff), with_mask(mask: u32), with_blocked_by(blocked_by: u32) });

impl Explosion {
    /// A blast that no wall blocks.
    pub const fn new(position: Vec3, strength: f32, radius: f32) -> Self {
        Self {
            position,
            exact_position: None,
            strength,
            radius,
            falloff: Falloff::Linear(radius),
            mask: u32::MAX,
            blocked_by: 0,
        }
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        require(
            self.strength.abs() <= 1e12,
            "an explosion's strength",
            "within ±1e12",
            self.strength,
        )?;
        require_positive("an explosion's radius", self.radius)?;
        self.falloff.validate()
    }
}

pub(crate) fn explode(state: &mut State, explosion: &Explosion) -> Result<(), Error> {
    explosion.validate()?;
    let center = state.origin.checked(
        "an explosion's position",
        explosion.position,
        explosion.exact_position,
    )?;
    let probe = SectorProbe::Point(center);
    let (filter, mut reached) = (QueryFilter::default().with_mask(explosion.mask), Vec::new());
    Queries(state).search(&probe, explosion.radius, &filter, &mut |body, _| {
        reached.extend((state.bodies.kind(body) == BodyKind::Dynamic).then_some(body));
        explosion.radius
    });
    reached.sort_unstable();
    let blows: Vec<_> = reached
        .iter()
        .map(|&body| blow_on(state, body, explosion, center))
        .collect();
    for (body, blow) in reached.into_iter().zip(blows) {
        state.strike(body, blow);
    }
    Ok(())
}

fn blow_on(state: &State, body: u32, explosion: &Explosion, center: DVec3) -> Load {
    let (motion, origin) = (state.bodies.kinematics(body), Position::from(center));
    let way = (motion.position - origin).normalize_or(Vector::Y);
    let facing = motion.rotation.unrotate(way);
    let area = state
        .bodies
        .placed(body)
        .map_or(0.0, |own| own.shape.cross_section(facing.into()));
    let (space, shape) = (
        state.bodies.space,
        state.bodies.properties[body as usize].primitive(),
    );
    let [x, y] = space.tangents(facing);
    let mut blow = Load::default();
    for sample in 0..BLAST_SAMPLES {
        let (sine, cosine) = sin_cos(TAU * (sample as f32 + 0.5) / BLAST_SAMPLES as f32);
        let spoke = x * cosine + y * sine;
        // On the ellipsoid in its box, so that a plank's samples lie along the plank.
        let radii = shape.half_size + Vector::uniform(shape.radius);
        let rim = radii.times(radii.times(spoke).normalize_or(spoke));
        let arm = motion
            .rotation
            .rotate(space.linear(rim) * BLAST_SAMPLE_RING);
        let offset = motion.position + arm - origin;
        if offset.length() <= explosion.radius && !is_sheltered(state, explosion, center, offset) {
            let size = explosion.strength * explosion.falloff.at(offset.length()) * area
                / BLAST_SAMPLES as f32;
            blow += Load::at(offset.normalize_or(way) * size, arm);
        }
    }
    blow
}

/// The wall that a blast goes off on shelters only what is behind it.
fn is_sheltered(state: &State, explosion: &Explosion, center: DVec3, offset: Vector) -> bool {
    if explosion.blocked_by == 0 {
        return false;
    }
    let is_wall = |id: BodyId| state.bodies.kind(id.0.index) != BodyKind::Dynamic;
    let filter = QueryFilter::default()
        .with_mask(explosion.blocked_by)
        .with_predicate(&is_wall);
    let start = offset * 0.01;
    let ray = Ray::new(start.into(), offset.into(), 0.99 * offset.length());
    Cast::of_ray(&ray, Origin(center))
        .is_ok_and(|cast| Queries(state).first_hit(&cast, &filter).is_some())
}
