//! Whether a pair's contacts can be reused, after Erin Catto's contact recycling.
//!
//! It saves time, and it steadies a tall stack: soft contacts let that sway, and points that were
//! found again at every sway would keep it swaying.

use cairn_common::tuning::RECYCLE_ANGLE;
use cairn_math::four::{Rotor, Vector4};

use crate::store::Bodies;

/// How two bodies stood.
#[derive(Clone, Copy, Debug)]
pub(super) struct Anchor {
    rotations: [Rotor; 2],
    /// From the first's centre to the second's.
    offset: Vector4,
}

/// For a small turn, a bound on its angles.
fn angle(turn: Rotor) -> f32 {
    turn.left.vector().length() + turn.right.vector().length()
}

impl Anchor {
    pub fn of(bodies: [u32; 2], store: &Bodies) -> Self {
        let [a, b] = bodies.map(|body| &store.motions[body as usize]);
        Self {
            rotations: [a.rotation, b.rotation],
            offset: b.center - a.center,
        }
    }

    /// How far the bodies have moved on each other since, in m. It is infinite once they have turned
    /// together so far that the old normals and arms no longer serve.
    pub fn drift(&self, bodies: [u32; 2], store: &Bodies) -> f32 {
        let (now, levers) = (
            Self::of(bodies, store),
            bodies.map(|body| store.builds[body as usize].lever),
        );
        let turn = |side: usize| now.rotations[side] * self.rotations[side].inverse();
        let larger = usize::from(levers[1] > levers[0]);
        let (frame, other) = (turn(larger), turn(1 - larger));
        if angle(frame) > RECYCLE_ANGLE {
            return f32::INFINITY;
        }
        (now.offset - frame * self.offset).length()
            + angle(other * frame.inverse()) * levers[1 - larger]
    }
}
