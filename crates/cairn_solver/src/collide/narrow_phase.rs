//! Brings manifolds up to date: those of convex solids in batches, then those of many pieces.
//!
//! Contacts are speculative: a pair gets points where it may meet within the step, with a positive
//! separation that the solver lets it close.

use std::sync::Mutex;

use cairn_math::SimdLevel;

use super::batch::{Batch, PAIRS_PER_BATCH, Scratch};
use super::internal_edges::InternalEdges;
use super::pieces::{self, Builders, ManifoldBuffer};
use crate::parallel::{Executor, lock, share};
use crate::state::State;
use crate::state::body::Bodies;

/// What every part of the narrow phase reads.
#[derive(Clone, Copy)]
pub(super) struct Stage<'a> {
    pub bodies: &'a Bodies,
    pub dt: f32,
    pub simd: SimdLevel,
}

/// Scratch for the narrow phase.
#[derive(Debug, Default)]
pub(crate) struct NarrowPhase {
    heads: Vec<u32>,
    segments: Vec<(usize, u32)>,
    scratches: Mutex<Vec<Box<Scratch>>>,
    buffers: Vec<ManifoldBuffer>,
    builders: Builders,
    internal_edges: InternalEdges,
}

impl NarrowPhase {
    /// Updates every pair's manifold and finding.
    pub fn update(&mut self, state: &mut State, dt: f32, executor: &dyn Executor) {
        let (pairs, bodies, simd) = (&mut state.pairs, &state.bodies, state.settings.simd);
        self.heads.clear();
        let left = Mutex::new((&mut self.heads, &mut self.segments));
        let surfaces = if pairs.has_datums {
            &pairs.surfaces[..]
        } else {
            &[]
        };
        let batches = (pairs.links.chunks_mut(PAIRS_PER_BATCH))
            .zip(pairs.caches.chunks_mut(PAIRS_PER_BATCH))
            .zip(pairs.manifolds.chunks_mut(PAIRS_PER_BATCH));
        share(
            executor,
            batches.enumerate(),
            2,
            |(index, ((links, caches), manifolds))| {
                let first = index * PAIRS_PER_BATCH;
                let mut batch = Batch {
                    bodies,
                    dt,
                    simd,
                    links,
                    caches,
                    manifolds,
                    surfaces: surfaces.get(first..).unwrap_or_default(),
                };
                let mut scratch = lock(&self.scratches).pop().unwrap_or_default();
                batch.update(&mut scratch);
                let (mut left, place) = (lock(&left), |pair: u16| first + usize::from(pair));
                left.0
                    .extend(scratch.heads().iter().map(|&pair| place(pair) as u32));
                left.1.extend(
                    scratch
                        .segments()
                        .map(|(pair, segment)| (place(pair), segment)),
                );
                drop(left);
                lock(&self.scratches).push(scratch);
            },
        );
        for (pair, segment) in self.segments.drain(..) {
            pairs.surfaces[pair].parts = [segment, 0];
        }
        self.heads.sort_unstable();
        let stage = Stage { bodies, dt, simd };
        pieces::update(
            (&mut self.buffers, &self.builders),
            &self.heads,
            pairs,
            stage,
            executor,
        );
        self.internal_edges.smooth(pairs, stage);
    }
}
