//! A manifold's rows in a direct solve: one for each point, then two slides and a twist, and
//! for a material that resists them, two rolls and a spin. The plane has one slide and one roll.

use cairn_collision::contact::{ABSENT, MAX_POINTS, most_points};
use cairn_math::{Matrix, Vector};

use super::Goal;
use super::coordinates::{Coordinates, space_of};
use super::node::Node;
use super::row::{PUSHING, Row, State, UNBOUNDED};
use crate::parameters::Parameters;
use crate::solve::contact_block::ContactBlock;
use crate::solve::slots::Spatial;
use crate::tuning::MAX_PUSH_OUT_SPEED;
use crate::tuning::direct::{
    CONTACT_COMPLIANCE, CONTACT_PUSH_OUT_RATE, CONTACT_SKIN, CONTACT_SLOP, CONTACT_TOLERANCE,
    FRICTION_SLACK, SEATED_FIRMNESS,
};

#[derive(Clone, Debug)]
pub(super) struct Contact<const N: usize> {
    skin: f64,
    slop: f64,
    friction: f64,
    pub separations: [f64; MAX_POINTS],
    start_separations: [f32; MAX_POINTS],
    levers: [f64; MAX_POINTS],
    /// Against rolling and spinning, in m.
    resistance: [f64; 2],
    /// The impulses of the rows after the points when this solve began.
    start_grip: [f64; 6],
    /// The least that the points together have carried in a substep of this step.
    steady_load: f64,
}

impl<const N: usize> Contact<N> {
    /// How many rows come first, and are those of points.
    pub const POINTS: usize = most_points(space_of::<N>());

    pub fn row_count(block: &ContactBlock, lane: usize, parameters: &Parameters) -> usize {
        let resists = parameters.has_resistance && block.resistance.lanes >> lane & 1 == 1;
        let last = if resists {
            Grip::<N>::SPIN
        } else {
            Grip::TWIST
        };
        Self::POINTS + last.first + last.len
    }

    pub fn load(
        block: &ContactBlock,
        lane: usize,
        rows: &mut [Row<N>],
        ends: [&Node<N>; 2],
        velocities: [&Coordinates<N>; 2],
        thickness: f32,
        parameters: &Parameters,
    ) -> Self {
        let frame = block.frame.lane(space_of::<N>(), lane);
        let points = block
            .points
            .each_ref()
            .map(|point| Vector::new(1.0, point.x.0[lane], point.y.0[lane]));
        let start_separations = block.start_separations.map(|lanes| lanes.0[lane]);
        let levers = block.levers.map(|lanes| f64::from(lanes.0[lane]));
        let grip =
            [block.grip.0.lane(lane), block.resistance.impulse.lane(lane)].map(Vector::to_array);
        let touching = start_separations[..Self::POINTS]
            .iter()
            .filter(|&&gap| gap < CONTACT_SLOP * thickness);
        let (firmness, slop) = match touching.count() >= space_of::<N>().dimensions() {
            true => (SEATED_FIRMNESS, CONTACT_SKIN),
            false => (1.0, CONTACT_SLOP),
        };
        for (index, row) in rows.iter_mut().enumerate() {
            row.firmness *= firmness;
            let way = index.checked_sub(Self::POINTS).map(Grip::<N>::way);
            let unit = match way {
                None => frame.impulse(points[index], None),
                Some(k @ 0..3) => frame.impulse(Vector::ZERO, Some(Matrix::IDENTITY.columns()[k])),
                Some(k) => Spatial {
                    linear: Vector::ZERO,
                    angular: frame.axes().columns()[k - 3],
                },
            };
            row.aim(
                unit.linear,
                frame.arms.map(|arm| unit.angular + arm.cross(unit.linear)),
                ends,
            );
            row.tolerance = f64::from(CONTACT_TOLERANCE * thickness);
            let belt = way.and_then(|k| block.belt.get(k));
            row.drift = belt
                .filter(|_| parameters.has_surfaces)
                .map_or(0.0, |belt| belt.0[lane].into());
            row.rate = row.measure(velocities) + row.drift;
            if index < Self::POINTS {
                row.impulse = f64::from(block.points[index].impulse.0[lane]);
                row.bounds = PUSHING;
                row.state = if row.impulse > 0.0 {
                    State::Holding
                } else {
                    State::Low
                };
                row.mass *= f64::from(start_separations[index] < 0.5 * ABSENT);
            } else {
                (row.impulse, row.bounds, row.state) = (
                    f64::from(grip.as_flattened()[Grip::<N>::way(index - Self::POINTS)]),
                    UNBOUNDED,
                    State::Holding,
                );
            }
        }
        for grip in Grip::of(rows) {
            let own = grip.rows_mut(rows);
            let mass = own.iter().fold(f64::MAX, |least, row| least.min(row.mass));
            for row in own {
                row.mass = mass;
                if grip != Grip::SLIDE {
                    row.tolerance = f64::from(CONTACT_TOLERANCE);
                }
            }
        }
        for row in &mut rows[Self::POINTS..] {
            row.weight = if row.rate.abs() > row.tolerance {
                0.0
            } else {
                row.firm_weight(CONTACT_COMPLIANCE)
            };
        }
        Self {
            skin: f64::from(CONTACT_SKIN * thickness),
            slop: f64::from(slop * thickness),
            friction: f64::from(block.friction.0[lane]),
            separations: start_separations.map(f64::from),
            start_separations,
            levers,
            resistance: block
                .resistance
                .levers
                .map(|lanes| f64::from(lanes.0[lane])),
            start_grip: [0.0; 6],
            steady_load: f64::INFINITY,
        }
    }

    pub fn update_separations(&mut self, rows: &[Row<N>], shifts: [&Coordinates<N>; 2]) {
        for (k, separation) in self.separations[..Self::POINTS].iter_mut().enumerate() {
            *separation = f64::from(self.start_separations[k]) + rows[k].measure(shifts);
        }
    }

    /// Sets each row's law for one solve.
    pub fn demand(&mut self, rows: &mut [Row<N>], goal: Goal, parameters: &Parameters) {
        for (row, &separation) in rows.iter_mut().zip(&self.separations[..Self::POINTS]) {
            row.is_apart = separation > self.skin;
            let bias = if row.is_apart {
                (separation - self.skin) * f64::from(parameters.substep_rate)
            } else if goal == Goal::Biased {
                (CONTACT_PUSH_OUT_RATE * (separation + self.slop))
                    .clamp(-f64::from(MAX_PUSH_OUT_SPEED), 0.0)
            } else {
                0.0
            };
            row.demand(CONTACT_COMPLIANCE, row.impulse.max(0.0), bias);
        }
        for (start, row) in self.start_grip.iter_mut().zip(&mut rows[Self::POINTS..]) {
            *start = row.impulse;
        }
        for grip in Grip::of(rows) {
            // What a stuck row slipped is how its impulse changed, which it starts from already.
            if grip.is_stuck(rows) {
                grip.rows_mut(rows)
                    .iter_mut()
                    .for_each(|row| row.rate = 0.0);
            }
            self.weigh(grip, rows, parameters);
        }
    }

    /// Asks a point to close no further.
    pub fn hold(row: &mut Row<N>) {
        row.demand(CONTACT_COMPLIANCE, row.impulse.max(0.0), 0.0);
        row.state = State::Holding;
    }

    /// Weighs friction again if the last solve was far from Coulomb's law, and says whether it was.
    pub fn correct_friction(
        &self,
        rows: &mut [Row<N>],
        may_strengthen: bool,
        parameters: &Parameters,
    ) -> bool {
        let mut is_off = false;
        for grip in Grip::of(rows) {
            let (limit, first) = (self.limit(grip, rows), &grip.rows(rows)[0]);
            let (size, slip) = (
                grip.size(rows, |row, _| row.impulse),
                grip.size(rows, |row, _| row.rate),
            );
            let too_strong = size > FRICTION_SLACK * limit + first.mass * first.tolerance;
            let too_weak =
                FRICTION_SLACK * size < limit && slip > first.tolerance && !grip.is_stuck(rows);
            if too_strong || too_weak && may_strengthen {
                self.weigh(grip, rows, parameters);
                is_off = true;
            }
        }
        is_off
    }

    #[inline(always)]
    fn limit(&self, grip: Grip<N>, rows: &[Row<N>]) -> f64 {
        let points = rows[..Self::POINTS].iter().zip(self.levers);
        // A load too slight to matter gets no friction, whose weight would change at every solve.
        let load = |row: &Row<N>| {
            [0.0, row.impulse][usize::from(row.impulse > 0.1 * row.mass * row.tolerance)]
        };
        let coefficient = match grip {
            _ if grip == Grip::ROLL => self.resistance[0],
            _ if grip == Grip::SPIN => self.resistance[1],
            _ => self.friction,
        };
        let moments =
            points.map(|(row, lever)| load(row) * if grip == Grip::TWIST { lever } else { 1.0 });
        coefficient * moments.sum::<f64>()
    }

    /// Sliding friction is a damper, just strong enough to give the limit at the last slip.
    #[inline(always)]
    fn weigh(&self, grip: Grip<N>, rows: &mut [Row<N>], parameters: &Parameters) {
        let (limit, start) = (self.limit(grip, rows), &self.start_grip[grip.first..]);
        let firm = grip.rows(rows)[0].firm_weight(CONTACT_COMPLIANCE);
        let needed = grip.size(rows, |row, k| start[k] - firm * row.rate);
        let share = if limit <= 0.0 {
            0.0
        } else if needed <= limit {
            1.0
        } else if grip.is_stuck(rows) {
            // It has no slip yet to go by, so guess one from how far it is past its limit.
            let fall = f64::from(parameters.gravity.length().max(1.0) * parameters.substep);
            let excess = (self.friction * (needed / limit - 1.0)).min(1.0);
            limit / (needed + firm * 3.0 * fall * excess)
        } else {
            limit / needed
        };
        for (row, start) in grip.rows_mut(rows).iter_mut().zip(start) {
            (row.weight, row.offset) = (share * firm, share * start);
        }
    }

    /// Keeps only the steady part of the impulses. If the next step solves this contact iteratively, it would
    /// start by repeating a blow that stopped a whole stack, and could not take that back in time.
    pub fn store(&mut self, block: &mut ContactBlock, lane: usize, rows: &[Row<N>]) {
        let load: f64 = rows[..Self::POINTS]
            .iter()
            .map(|row| row.impulse.max(0.0))
            .sum();
        self.steady_load = self.steady_load.min(load);
        let share = if load > 0.0 {
            self.steady_load / load
        } else {
            0.0
        };
        for ((point, row), &gap) in block.points[..Self::POINTS]
            .iter_mut()
            .zip(rows)
            .zip(&self.separations)
        {
            point.impulse.0[lane] = (share * row.impulse.max(0.0)) as f32;
            point.separation.0[lane] = (gap - 2.0 * self.skin) as f32;
        }
        for (index, row) in rows[Self::POINTS..].iter().enumerate() {
            let way = Grip::<N>::way(index);
            let Vector { x, y, z } = if way < 3 {
                &mut block.grip.0
            } else {
                &mut block.resistance.impulse
            };
            [x, y, z][way % 3].0[lane] = (share * row.impulse) as f32;
        }
    }
}

/// Friction rows that share one limit.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Grip<const N: usize> {
    first: usize,
    len: usize,
}

impl<const N: usize> Grip<N> {
    const TANGENTS: usize = space_of::<N>().dimensions() - 1;
    const SLIDE: Self = Self {
        first: 0,
        len: Self::TANGENTS,
    };
    const TWIST: Self = Self::SLIDE.and(Self::TANGENTS - 1);
    const ROLL: Self = Self::TWIST.and(Self::TANGENTS);
    const SPIN: Self = Self::ROLL.and(Self::TANGENTS - 1);

    /// The `len` rows after these.
    const fn and(self, len: usize) -> Self {
        Self {
            first: self.first + self.len,
            len,
        }
    }

    /// Which of the slides, the twist, the rolls and the spin a row after the points is. The
    /// plane's roll is about the second tangent.
    fn way(index: usize) -> usize {
        if space_of::<N>().is_plane() {
            [0, 4][index]
        } else {
            index
        }
    }

    /// Those that a contact with these rows has.
    #[inline(always)]
    fn of(rows: &[Row<N>]) -> impl Iterator<Item = Self> + use<N> {
        let count = if rows.len() > Contact::<N>::POINTS + Self::ROLL.first {
            4
        } else {
            2
        };
        [Self::SLIDE, Self::TWIST, Self::ROLL, Self::SPIN]
            .into_iter()
            .take(count)
            .filter(|grip| grip.len > 0)
    }

    #[inline(always)]
    fn rows(self, rows: &[Row<N>]) -> &[Row<N>] {
        &rows[Contact::<N>::POINTS + self.first..][..self.len]
    }

    #[inline(always)]
    fn rows_mut(self, rows: &mut [Row<N>]) -> &mut [Row<N>] {
        &mut rows[Contact::<N>::POINTS + self.first..][..self.len]
    }

    #[inline(always)]
    fn is_stuck(self, rows: &[Row<N>]) -> bool {
        self.rows(rows)
            .iter()
            .all(|row| row.weight == row.firm_weight(CONTACT_COMPLIANCE))
    }

    #[inline(always)]
    fn size(self, rows: &[Row<N>], component: impl Fn(&Row<N>, usize) -> f64) -> f64 {
        if self.len == 1 {
            return component(&self.rows(rows)[0], 0).abs();
        }
        let components = self
            .rows(rows)
            .iter()
            .enumerate()
            .map(|(k, row)| component(row, k));
        components.map(|value| value * value).sum::<f64>().sqrt()
    }
}
