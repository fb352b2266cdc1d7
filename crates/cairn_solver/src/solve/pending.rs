//! New velocities, on their way from a constraint block to the slots.
//!
//! They are written one part late. Writes that wait for a long chain of arithmetic fill the CPU's
//! queues, and keep it from starting on the next part.

use core::cell::Cell;

use cairn_math::{LANES, Part, Quad, Simd, Space, Transposed, Wide, set_bits};

use super::slots::{Slots, Spatial, Spatials};
use crate::picks::{Picks, lanes_inside};

pub(super) struct Pending<'a, S: Simd> {
    /// The part that they are of, and each end's slots.
    place: Option<(Part<S>, &'a [[u32; LANES]; 2])>,
    /// For each end, the quads of its records.
    quads: [[Transposed<S>; 2]; 2],
}

impl<'a, S: Simd> Pending<'a, S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self {
            place: None,
            quads: [[Transposed::zero(simd); 2]; 2],
        }
    }

    /// Takes the place of any that it held.
    #[inline(always)]
    pub fn hold(
        &mut self,
        part: Part<S>,
        slots: &'a [[u32; LANES]; 2],
        velocities: [Spatial<Wide<S>>; 2],
    ) {
        self.place = Some((part, slots));
        for (quads, velocity) in self.quads.iter_mut().zip(&velocities) {
            let [first, second] = velocity.fields(part.space());
            quads[0] = Transposed::new(part, first);
            if !part.space().is_plane() {
                quads[1] = Transposed::new(part, second);
            }
        }
    }

    /// Writes those of the group's own bodies.
    #[inline(always)]
    pub fn flush(&self, space: Space, slots: Slots) {
        let Some((part, ends)) = self.place else {
            return;
        };
        let own = &slots.velocities.0[..slots.own * Spatials::quads(space)];
        for (at, quads) in ends.iter().zip(&self.quads) {
            match space {
                Space::Plane => scatter::<S, 1>(part, own.as_chunks().0, at, quads),
                Space::Volume => scatter::<S, 2>(part, own.as_chunks().0, at, quads),
            }
        }
    }

    /// With no wait.
    #[inline(always)]
    pub fn write(
        part: Part<S>,
        ends: &'a [[u32; LANES]; 2],
        velocities: [Spatial<Wide<S>>; 2],
        slots: Slots,
    ) {
        let mut pending = Self::new(part.simd());
        pending.hold(part, ends, velocities);
        pending.flush(part.space(), slots);
    }
}

/// Writes the lanes that are among `records`.
#[inline(always)]
fn scatter<S: Simd, const N: usize>(
    part: Part<S>,
    records: &[[Cell<Quad>; N]],
    at: &[u32; LANES],
    quads: &[Transposed<S>; 2],
) {
    let write = |record: &[Cell<Quad>; N], offset: usize| {
        for (cell, quads) in record.iter().zip(quads) {
            cell.set(quads.quad(offset));
        }
    };
    match Picks::checked(part, records, at) {
        Some(records) => (0..Wide::<S>::WIDTH).for_each(|offset| write(&records[offset], offset)),
        None => {
            for offset in set_bits(lanes_inside(part, records, at)) {
                write(
                    &records[at[(part.first() + offset) % LANES] as usize],
                    offset,
                );
            }
        }
    }
}
