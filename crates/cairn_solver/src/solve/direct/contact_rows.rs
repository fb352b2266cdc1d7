//! A manifold's rows in a direct solve: one for each point, then two slides and a twist.

use cairn_collision::contact::{ABSENT, MAX_POINTS};
use cairn_math::Vector;

use super::Goal;
use super::cholesky::Six;
use super::node::Node;
use super::row::{PUSHING, Row, State, UNBOUNDED};
use crate::solve::Parameters;
use crate::solve::contact_block::ContactBlock;
use crate::solve::contact_sweep::has_struck;
use crate::tuning::MAX_PUSH_OUT_SPEED;

pub(super) const ROWS: usize = MAX_POINTS + 3;

/// Stiffer rows make the choice of which points hold go round in circles.
const COMPLIANCE: f64 = 1e-4;

/// Gaps and overlaps within this share of the thinner body's thickness count as none, so that
/// rounding does not rock a face from corner to corner.
const SKIN: f32 = 2e-4;

/// A speed that does not matter, in thicknesses a second.
const TOLERANCE: f32 = 1e-3;

/// An overlap closes at this rate, in 1/s.
const PUSH_OUT_RATE: f64 = 9.0;

/// Friction within this factor of Coulomb's law stands until the next solve.
const FRICTION_SLACK: f64 = 1.5;

#[derive(Clone, Debug)]
pub(super) struct Contact {
    skin: f64,
    friction: f64,
    separations: [f64; MAX_POINTS],
    start_separations: [f32; MAX_POINTS],
    levers: [f64; MAX_POINTS],
    /// The impulses of the slides and the twist when this solve began.
    start_grip: [f64; 3],
    /// The least that the points together have carried in a substep of this step.
    steady_load: f64,
}

impl Contact {
    pub fn load(
        block: &ContactBlock,
        lane: usize,
        rows: &mut [Row],
        ends: [&Node; 2],
        velocities: [&Six; 2],
        thickness: f32,
    ) -> Self {
        let frame = block.frame_of(lane);
        let points = block
            .points
            .each_ref()
            .map(|point| Vector::new(1.0, point.x.0[lane], point.y.0[lane]));
        let start_separations = block.start_separations.map(|lanes| lanes.0[lane]);
        let levers = block.levers.map(|lanes| f64::from(lanes.0[lane]));
        let grip = block.grip.lane(lane).to_array();
        for (index, row) in rows.iter_mut().enumerate() {
            let unit = match index.checked_sub(MAX_POINTS) {
                None => frame.impulse(points[index], None),
                Some(k) => frame.impulse(
                    Vector::ZERO,
                    Some(cairn_math::Matrix::IDENTITY.columns()[k]),
                ),
            };
            row.aim(
                unit.linear,
                frame.arms.map(|arm| unit.angular + arm.cross(unit.linear)),
                ends,
            );
            row.tolerance = f64::from(TOLERANCE * thickness);
            row.rate = row.measure(velocities);
            if index < MAX_POINTS {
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
                    f64::from(grip[index - MAX_POINTS]),
                    UNBOUNDED,
                    State::Holding,
                );
            }
        }
        let [.., x, y, twist] = rows else {
            unreachable!("there are `ROWS` rows")
        };
        x.mass = x.mass.min(y.mass);
        y.mass = x.mass;
        twist.tolerance = f64::from(TOLERANCE);
        for row in [x, y, twist] {
            row.weight = if row.rate.abs() > row.tolerance {
                0.0
            } else {
                row.firm_weight(COMPLIANCE)
            };
        }
        Self {
            skin: f64::from(SKIN * thickness),
            friction: f64::from(block.friction.0[lane]),
            separations: start_separations.map(f64::from),
            start_separations,
            levers,
            start_grip: [0.0; 3],
            steady_load: f64::INFINITY,
        }
    }

    pub fn update_separations(&mut self, rows: &[Row], shifts: [&Six; 2]) {
        for (k, separation) in self.separations.iter_mut().enumerate() {
            *separation = f64::from(self.start_separations[k]) + rows[k].measure(shifts);
        }
    }

    /// Sets each row's law for one solve.
    pub fn demand(&mut self, rows: &mut [Row], goal: Goal, parameters: &Parameters) {
        for (row, &separation) in rows.iter_mut().zip(&self.separations) {
            row.is_apart = separation > self.skin;
            let bias = if row.is_apart {
                (separation - self.skin) * f64::from(parameters.substep_rate)
            } else if goal == Goal::Biased {
                (PUSH_OUT_RATE * (separation + self.skin))
                    .clamp(-f64::from(MAX_PUSH_OUT_SPEED), 0.0)
            } else {
                0.0
            };
            row.demand(COMPLIANCE, row.impulse.max(0.0), bias);
        }
        for (start, row) in self.start_grip.iter_mut().zip(&mut rows[MAX_POINTS..]) {
            *start = row.impulse;
        }
        for grip in [Grip::SLIDE, Grip::TWIST] {
            // What a stuck row slipped is how its impulse changed, which it starts from already.
            if grip.is_stuck(rows) {
                grip.rows_mut(rows)
                    .iter_mut()
                    .for_each(|row| row.rate = 0.0);
            }
            self.weigh(grip, rows, parameters);
        }
    }

    /// Asks the points that struck for their rebound. Says whether any did.
    pub fn demand_rebound(
        &self,
        block: &ContactBlock,
        lane: usize,
        rows: &mut [Row],
        substep: f32,
    ) -> bool {
        let (restitution, mut any) = (block.restitution.0[lane], false);
        for (k, row) in rows[..MAX_POINTS]
            .iter_mut()
            .enumerate()
            .filter(|_| restitution > 0.0)
        {
            let weights = Vector::new(1.0, block.points[k].x.0[lane], block.points[k].y.0[lane]);
            let impact = -block.approach.lane(lane).dot(weights);
            if has_struck(
                impact,
                self.separations[k] as f32,
                row.impulse as f32,
                substep,
            ) {
                row.demand(
                    COMPLIANCE,
                    row.impulse.max(0.0),
                    -f64::from(impact * restitution),
                );
                (row.state, any) = (State::Holding, true);
            }
        }
        any
    }

    /// Weighs friction again if the last solve was far from Coulomb's law, and says whether it was.
    pub fn correct_friction(
        &self,
        rows: &mut [Row],
        may_strengthen: bool,
        parameters: &Parameters,
    ) -> bool {
        let mut is_off = false;
        for grip in [Grip::SLIDE, Grip::TWIST] {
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

    fn limit(&self, grip: Grip, rows: &[Row]) -> f64 {
        let points = rows.iter().zip(self.levers);
        // A load too slight to matter gets no friction, whose weight would change at every solve.
        let loads = points.filter(|(row, _)| row.impulse > 0.1 * row.mass * row.tolerance);
        self.friction
            * loads
                .map(|(row, lever)| row.impulse * if grip == Grip::TWIST { lever } else { 1.0 })
                .sum::<f64>()
    }

    /// Sliding friction is a damper, just strong enough to give the limit at the last slip.
    fn weigh(&self, grip: Grip, rows: &mut [Row], parameters: &Parameters) {
        let (limit, start) = (self.limit(grip, rows), &self.start_grip[grip.first..]);
        let firm = grip.rows(rows)[0].firm_weight(COMPLIANCE);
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

    /// Keeps only the steady part of the impulses. If the next step sweeps this contact, it would
    /// start by repeating a blow that stopped a whole stack, and could not take that back in time.
    pub fn store(&mut self, block: &mut ContactBlock, lane: usize, rows: &[Row]) {
        let load: f64 = rows[..MAX_POINTS]
            .iter()
            .map(|row| row.impulse.max(0.0))
            .sum();
        self.steady_load = self.steady_load.min(load);
        let share = if load > 0.0 {
            self.steady_load / load
        } else {
            0.0
        };
        for (point, row) in block.points.iter_mut().zip(rows) {
            point.impulse.0[lane] = (share * row.impulse.max(0.0)) as f32;
        }
        let [x, y, twist] = [0, 1, 2].map(|k| (share * rows[MAX_POINTS + k].impulse) as f32);
        block.grip.set_lane(lane, Vector::new(x, y, twist));
    }
}

/// Friction rows that share one limit.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Grip {
    first: usize,
    len: usize,
}

impl Grip {
    const SLIDE: Self = Self { first: 0, len: 2 };
    const TWIST: Self = Self { first: 2, len: 1 };

    fn rows(self, rows: &[Row]) -> &[Row] {
        &rows[MAX_POINTS + self.first..][..self.len]
    }

    fn rows_mut(self, rows: &mut [Row]) -> &mut [Row] {
        &mut rows[MAX_POINTS + self.first..][..self.len]
    }

    fn is_stuck(self, rows: &[Row]) -> bool {
        self.rows(rows)
            .iter()
            .all(|row| row.weight == row.firm_weight(COMPLIANCE))
    }

    fn size(self, rows: &[Row], component: impl Fn(&Row, usize) -> f64) -> f64 {
        let components = self
            .rows(rows)
            .iter()
            .enumerate()
            .map(|(k, row)| component(row, k));
        components.map(|value| value * value).sum::<f64>().sqrt()
    }
}
