//! Collides pairs that may need several manifolds: those with a mesh or a compound.

use std::sync::Mutex;

use cairn_collision::contact::MAX_POINTS;
use cairn_collision::general::{MAX_MANIFOLDS, ManifoldBuilder, Plane};
use cairn_math::{LANES, Vector};
use smallvec::SmallVec;

use super::narrow_phase::Stage;
use super::single::{Single, prefetch};
use crate::parallel::{Executor, lock, share};
use crate::state::contact::{ContactCache, Finding, Pairs, StoredManifold};

/// Each takes a microsecond or more, so a few are worth a thread's while.
const HEADS_PER_BATCH: usize = 16;

/// Finds manifolds while the pairs are only read, and files them afterwards.
#[derive(Clone, Debug, Default)]
pub(super) struct ManifoldBuffer {
    /// Each head, with its cache and how many of `manifolds` are its own.
    results: Vec<(usize, ContactCache, u8)>,
    /// Each with its pieces.
    manifolds: Vec<(StoredManifold, [u32; 2])>,
}

pub(super) type Builders = Mutex<Vec<Box<ManifoldBuilder>>>;

/// Updates the pairs of these `heads`, which are in rising order.
pub(super) fn update(
    (buffers, builders): (&mut Vec<ManifoldBuffer>, &Builders),
    heads: &[u32],
    pairs: &mut Pairs,
    stage: Stage,
    executor: &dyn Executor,
) {
    let batches = heads.chunks(HEADS_PER_BATCH);
    let count = batches.len();
    buffers.resize_with(count.max(buffers.len()), ManifoldBuffer::default);
    share(
        executor,
        batches.zip(buffers.iter_mut()),
        2,
        |(heads, buffer)| {
            let mut builder = lock(builders).pop().unwrap_or_default();
            for block in heads.chunks(LANES) {
                prefetch(
                    stage.simd,
                    stage.bodies,
                    (&pairs.links, &pairs.manifolds),
                    block,
                );
                for &head in block {
                    buffer.collide(&mut builder, pairs, head as usize, &[], stage);
                }
            }
            lock(builders).push(builder);
        },
    );
    for buffer in &mut buffers[..count] {
        buffer.file(pairs, stage);
    }
    for &head in heads {
        let link = &mut pairs.links[head as usize];
        link.is_fresh = link.is_touching();
    }
}

impl ManifoldBuffer {
    /// `known` holds the planes of other colliders, in the first body's axes.
    pub fn collide(
        &mut self,
        builder: &mut ManifoldBuilder,
        pairs: &Pairs,
        head: usize,
        known: &[Plane],
        stage: Stage,
    ) {
        let link = &pairs.links[head];
        let Some(single) = Single::new(stage.bodies, link.bodies, pairs.datum(head), stage.dt)
        else {
            return;
        };
        let siblings = (0..=link.extras).filter_map(|number| pairs.sibling(head, number));
        let mut unclaimed: SmallVec<[_; MAX_MANIFOLDS]> =
            siblings.map(|index| &pairs.manifolds[index]).collect();
        let (first, mut least_gap) = (self.manifolds.len(), f32::MAX);
        let is_unloaded = unclaimed
            .iter()
            .all(|old| old.unpack().forces == [0.0; MAX_POINTS]);
        let mut may_miss = false;
        let blend = |pieces| single.blend(pieces);
        let gap = builder.collide(
            &single.approach,
            known,
            stage.simd,
            &blend,
            |manifold, pieces| {
                // Each manifold takes over the forces of the old one that faced most nearly its way.
                let likeness = |k: usize| unclaimed[k].unpack().normal.dot(manifold.normal);
                let likest = (0..unclaimed.len())
                    .reduce(|a, b| if likeness(b) > likeness(a) { b } else { a });
                let old = match likest.filter(|&k| likeness(k) > 0.9) {
                    Some(k) => unclaimed.remove(k),
                    None => &StoredManifold::EMPTY,
                };
                self.manifolds
                    .push((single.succeed(old, manifold, pieces), pieces));
                least_gap = least_gap.min(manifold.gap);
                may_miss |= is_unloaded && single.may_spin_past(&manifold);
            },
        );
        if may_miss && least_gap > 0.0 && single.spins_past(Vector::ZERO, stage.simd) {
            self.manifolds.truncate(first);
            return self
                .results
                .push((head, single.cache(false, Vector::ZERO, 0.0), 0));
        }
        let count = self.manifolds.len() - first;
        let cache = single.cache(count > 0, Vector::ZERO, gap);
        self.results.push((head, cache, count as u8));
    }

    pub fn file(&mut self, pairs: &mut Pairs, stage: Stage) {
        let mut manifolds = self.manifolds.drain(..);
        for (head, cache, count) in self.results.drain(..) {
            let link = &mut pairs.links[head];
            let old_extras = core::mem::replace(&mut link.extras, count.saturating_sub(1));
            if count == 0 {
                link.note(stage.bodies, None);
                (pairs.caches[head], pairs.manifolds[head]) = (cache, StoredManifold::EMPTY);
            }
            for (number, (manifold, pieces)) in (0..count).zip(&mut manifolds) {
                let index = pairs.sibling_or_new(head, number);
                pairs.links[index].finding = Finding::Touching(manifold.points());
                pairs.surfaces[index].parts = pieces;
                (pairs.caches[index], pairs.manifolds[index]) = (cache, manifold);
            }
            for number in count.max(1)..=old_extras {
                if let Some(index) = pairs.sibling(head, number) {
                    pairs.links[index].finding = Finding::Parted;
                }
            }
        }
    }
}
