//! Tells the overlaps that need a pair now from those that can wait as candidates.

use cairn_math::{
    LANES, Quad, Real, SimdLevel, dispatch, dispatch_in, each_part, each_part_in, set_bits,
};

use super::sweep_ball::SweepBall;
use crate::id::WORLD;
use crate::picks::pick;
use crate::state::body::{Bodies, Motion, StoredProperties};
use crate::state::{Candidates, State};

/// The ball of a body that does not move. All its overlaps get pairs at once.
const BOUNDLESS: Quad = Quad([0.0, 0.0, 0.0, f32::INFINITY]);

/// A [`SweepBall`] for each body. That of a body that is due a search has a negative radius.
#[derive(Debug, Default)]
pub(super) struct Screen {
    balls: Vec<Quad>,
}

impl Screen {
    pub fn open(&mut self, state: &State, dt: f32) {
        let (store, balls) = (&state.bodies, &mut self.balls);
        balls.resize(store.filters.len(), BOUNDLESS);
        for moving in [&store.awake, &store.driven] {
            measure(store, moving, state.settings.simd, dt, balls);
        }
        for &body in &state.trees.queue {
            balls[body as usize].0[3] *= -1.0;
        }
    }

    /// Forgets all that [`open`](Self::open) noted.
    pub fn close(&mut self, state: &State) {
        for bodies in [
            &state.bodies.awake,
            &state.bodies.driven,
            &state.trees.queue,
        ] {
            for &body in bodies {
                self.balls[body as usize] = BOUNDLESS;
            }
        }
    }

    /// Moves the candidates that may meet in this step to `near`, with the lower body first. If they
    /// `are_old`, those of bodies that are due a search are dropped.
    pub fn sift(
        &self,
        simd: SimdLevel,
        candidates: &mut Candidates,
        are_old: bool,
        near: &mut Vec<[u32; 2]>,
    ) {
        let balls = self.balls.as_slice();
        dispatch!(simd, simd => candidates.retain(simd, #[inline(always)] |[first, second], present| {
            let (mut clear, mut stale) = (0, 0);
            for part in each_part(simd, LANES) {
                let (a, b) = (SweepBall::gather(part, balls, first), SweepBall::gather(part, balls, second));
                clear |= part.block_bits(a.is_clear_of(b, 1.0));
                stale |= part.block_bits(a.radius.lesser(b.radius).below(0.0));
            }
            let valid = if are_old { present & !stale } else { present };
            for lane in set_bits(valid & !clear) {
                let (a, b) = (first[lane % LANES], second[lane % LANES]);
                near.push([a.min(b), a.max(b)]);
            }
            valid & clear
        }));
    }
}

fn measure(store: &Bodies, bodies: &[u32], simd: SimdLevel, dt: f32, balls: &mut [Quad]) {
    let (blocks, rest) = bodies.as_chunks();
    let mut last = [WORLD; LANES];
    last[..rest.len()].copy_from_slice(rest);
    dispatch_in!(simd, store.space, simd, SPACE => for first in (0..bodies.len()).step_by(LANES) {
        let (block, count) = (blocks.get(first / LANES).unwrap_or(&last), bodies.len() - first);
        for part in each_part_in(SPACE, simd, count) {
            let (motions, properties) = (pick(part, &store.motions, block), pick(part, &store.properties, block));
            let ball = SweepBall::new(
                &Motion::gather(part, |lane| motions[lane]),
                &StoredProperties::gather(part, |lane| properties[lane]),
                dt,
            );
            part.scatter([ball.fields()], #[inline(always)] |lane, [ball]| {
                if lane < count {
                    balls[block[lane] as usize] = ball;
                }
            });
        }
    });
}
