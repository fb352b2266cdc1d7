//! Resistance to rolling and to spinning: a torque that holds up to a length times the load.

use cairn_collision::contact::most_points;
use cairn_math::{Lanes, Part, Real, Simd, Vector, Wide, WideMask};

use super::contact_block::ContactBlock;
use super::group::Job;
use super::pending::Pending;
use super::slots::Spatial;
use crate::graph::Members;
use crate::state::contact::Surface;

#[derive(Clone, Debug, Default)]
pub(super) struct Resistance {
    /// For rolling and for spinning, in m.
    pub levers: [Lanes; 2],
    /// About the two tangents and the normal.
    pub impulse: Vector<Lanes>,
    /// A bit for each lane that has any.
    pub lanes: u32,
}

impl Resistance {
    #[inline(always)]
    pub fn prepare<S: Simd>(
        &mut self,
        part: Part<S>,
        levers: [Wide<S>; 2],
        impulse: Vector<Wide<S>>,
    ) {
        let resists = (levers[0] + levers[1]).above(0.0);
        self.lanes = self.lanes & ((1 << part.first()) - 1) | part.block_bits(resists);
        self.levers[0].store(part, levers[0]);
        self.levers[1].store(part, levers[1]);
        self.impulse.store(part, impulse.or_zero(resists));
    }
}

impl ContactBlock {
    /// It goes before friction, which then passes the change of spin on to the travel.
    #[inline(always)]
    pub(super) fn resist<S: Simd>(&mut self, part: Part<S>, members: &Members, job: Job) {
        let (axes, velocities) = (
            self.frame(part).axes(),
            job.slots.velocities(part, &members.slots),
        );
        let spin = axes.project(velocities[1].angular - velocities[0].angular);
        let [a, b] = &self.mobilities;
        let turn = (a.load(part).angular + b.load(part).angular).in_axes(axes);
        let mut load = part.splat(0.0);
        for point in &self.points[..most_points(part.space())] {
            load += point.impulse.load(part);
        }
        let Resistance {
            levers, impulse, ..
        } = &mut self.resistance;
        let (old, limits) = (
            impulse.load(part),
            [levers[0].load(part) * load, levers[1].load(part) * load],
        );

        // One mass for both tangents, no more than the least, so that the torque opposes the roll.
        let mass = (turn.xx.greater(turn.yy) + turn.xy.abs()).inverse_or_zero();
        let (x, y) = (old.x - mass * spin.x, old.y - mass * spin.y);
        let share = (limits[0] * (x * x + y * y).sqrt().inverse_or_zero()).lesser(part.splat(1.0));
        let twist = (old.z - turn.zz.inverse_or_zero() * spin.z).clamped(-limits[1], limits[1]);
        let new = Vector::new(x * share, y * share, twist);
        impulse.store(part, new);
        let change = Spatial {
            angular: axes * (new - old),
            ..Spatial::zero(load)
        };
        Pending::write(
            part,
            &members.slots,
            self.pushed(part, velocities, change, job),
            job.slots,
        );
    }

    #[inline(always)]
    pub(super) fn store_resistance<S: Simd>(
        &self,
        part: Part<S>,
        members: &Members,
        sound: WideMask<S>,
        job: Job,
    ) {
        let impulse = self.frame(part).axes() * self.resistance.impulse.load(part);
        let torque = impulse.scaled(job.parameters.substep_rate).or_zero(sound);
        part.scatter([torque.extend(torque.z)], |lane, [torque]| {
            if lane < members.count {
                let torque = Vector::truncate(torque.0);
                job.surfaces[members.items[lane] as usize].update(|old| Surface { torque, ..old });
            }
        });
    }
}
