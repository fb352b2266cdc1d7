//! From a joint's definition to its rows.

use core::f32::consts::PI;

use cairn_common::UNLIMITED;
use cairn_math::{Quad, Space};
use smallvec::SmallVec;

use super::{Layout, MAX_ROWS, Measure, Parameters, Role};
use crate::error::LARGEST;
use crate::state::joint::{Axis, BallJoint, Freedom, JointDef, JointKind, Motor};

impl Layout {
    pub fn of(space: Space, def: &JointDef) -> (Self, Parameters) {
        const LOCKED: Axis = Axis::LOCKED;
        let mut rows = Rows {
            space,
            damping: def.damping,
            compliance: def.compliance,
            ..Rows::default()
        };
        match def.kind {
            JointKind::Ball(ball) => rows.ball(ball),
            JointKind::Hinge(axis) if space.is_plane() => {
                rows.six_axes([LOCKED; 3], [LOCKED, LOCKED, axis])
            }
            JointKind::Hinge(axis) => rows.six_axes([LOCKED; 3], [axis, LOCKED, LOCKED]),
            JointKind::Slider(axis) => rows.six_axes([axis, LOCKED, LOCKED], [LOCKED; 3]),
            JointKind::Fixed => rows.six_axes([LOCKED; 3], [LOCKED; 3]),
            JointKind::Generic(ref axes) => rows.six_axes(axes.linear, axes.angular),
            JointKind::Distance(axis) => rows.distance(axis),
            JointKind::Custom(ref custom) => {
                for (row, measure) in custom.iter().zip((0..).map(Measure::Custom)) {
                    rows.parameters.factors.push(row.quads());
                    rows.damped_axis(measure, row.axis);
                }
            }
            JointKind::Gear(ratio) => {
                rows.parameters.reference.0[0] = ratio;
                rows.axis(Measure::Mesh, LOCKED);
                rows.dampers(Measure::Gap);
                rows.dampers(Measure::Turn);
            }
        }
        rows.finish()
    }
}

#[derive(Default)]
struct Rows {
    space: Space,
    list: SmallVec<[(Role, Measure, [Quad; 2]); MAX_ROWS]>,
    parameters: Parameters,
    /// Each for lengths, and then for angles.
    damping: [f32; 2],
    compliance: [f32; 2],
}

impl Rows {
    /// Whether bodies can move that way.
    fn has(&self, measure: Measure) -> bool {
        use Measure::{Align, Gap, Slide, Swing, Turn};
        !self.space.is_plane()
            || !matches!(
                measure,
                Gap(2) | Slide(2) | Turn(0 | 1) | Align(_) | Swing(_)
            )
    }

    /// A lock that gives is a spring.
    fn lock(&mut self, measure: Measure) {
        let sort = usize::from(!measure.is_length());
        match self.compliance[sort] {
            0.0 => self.list.push((Role::Lock, measure, Default::default())),
            compliance => self.spring(measure, (1.0 / compliance).min(LARGEST), self.damping[sort]),
        }
    }

    fn spring(&mut self, measure: Measure, stiffness: f32, damping: f32) {
        let drive = Motor::spring(0.0, stiffness, damping).drive();
        self.list
            .push((Role::Spring, measure, drive.quads(UNLIMITED)));
    }

    /// An axis with no motor takes the joint's damping.
    fn damped_axis(&mut self, measure: Measure, axis: Axis) {
        if !self.has(measure) {
            return;
        }
        self.axis(measure, axis);
        let damping = self.damping[usize::from(!measure.is_length())];
        if damping > 0.0 && axis.motor.is_none() && axis.freedom != Freedom::Locked {
            self.spring(measure, 0.0, damping);
        }
    }

    /// Damps three axes that the joint otherwise leaves alone.
    fn dampers(&mut self, measure: fn(u8) -> Measure) {
        for measure in [0, 1, 2].map(measure) {
            self.damped_axis(measure, Axis::FREE);
        }
    }

    fn axis(&mut self, measure: Measure, axis: Axis) {
        let mut range = UNLIMITED;
        match axis.freedom {
            Freedom::Locked => return self.lock(measure),
            Freedom::Free => {}
            Freedom::Limited([low, high]) => {
                let (low, high) = (low.max(-LARGEST), high.min(LARGEST));
                range = [low, high];
                self.list.push((
                    Role::Limit,
                    measure,
                    [Quad([low, high, 0.0, 0.0]), Quad::default()],
                ));
                if measure == Measure::Twist {
                    let reach = PI.min(0.5 * (high - low));
                    self.parameters.expected_twist = 0f32.max(low + reach).min(high - reach);
                }
            }
        }
        if let Some(motor) = axis.motor {
            let drive = motor.drive();
            let role = if drive.is_spring() {
                Role::Spring
            } else {
                Role::Motor
            };
            self.list.push((role, measure, drive.quads(range)));
        }
    }

    /// Axes that are locked together take cheaper measures, which have no bad angle.
    fn six_axes(&mut self, mut linear: [Axis; 3], mut angular: [Axis; 3]) {
        if self.space.is_plane() {
            // The twist is the turn about z, and what the plane lacks has no say.
            (linear[2], angular) = (linear[1], [angular[2], Axis::LOCKED, Axis::LOCKED]);
        }
        let locked = |axes: &[Axis]| axes.iter().all(|axis| axis.freedom == Freedom::Locked);
        for (index, axis) in (0..).zip(linear) {
            let measure = if locked(&linear) || pulls_alike(linear) {
                Measure::Gap
            } else {
                Measure::Slide
            };
            self.damped_axis(measure(index), axis);
        }
        for (index, axis) in (0..).zip(angular) {
            let measure = match index {
                _ if locked(&angular) => Measure::Turn(index),
                0 => Measure::Twist,
                _ if locked(&angular[1..]) => Measure::Align(index),
                _ => Measure::Swing(index),
            };
            self.damped_axis(measure, axis);
        }
    }

    fn ball(&mut self, ball: BallJoint) {
        (0..self.space.dimensions() as u8).for_each(|k| self.lock(Measure::Gap(k)));
        match ball.cone {
            // A cone with no width has no direction to push in.
            Some(0.0) => (1..3).for_each(|k| self.lock(Measure::Align(k))),
            Some(cone) => self.axis(Measure::Cone, Axis::limited(-LARGEST, cone)),
            None => {}
        }
        if let Some([low, high]) = ball.twist {
            self.axis(Measure::Twist, Axis::limited(low, high));
        }
        if let Some(motor) = ball.motor {
            let (target, motors) = motor.parts();
            self.parameters.reference = target.quad();
            for (index, motor) in (0..).zip(motors) {
                self.axis(Measure::Aim(index), Axis::FREE.with_motor(motor));
            }
        } else {
            self.dampers(Measure::Turn);
        }
    }

    fn distance(&mut self, axis: Axis) {
        match axis.freedom {
            // No length has no direction either.
            Freedom::Locked | Freedom::Limited([_, 0.0]) => return self.ball(BallJoint::default()),
            Freedom::Limited([low, high]) if low == high => {
                self.parameters.reference.0[0] = low;
                // The dampers below take in this axis too.
                let damping = core::mem::take(&mut self.damping);
                self.lock(Measure::Distance);
                self.damping = damping;
            }
            // A slack rope's ends may pass each other.
            Freedom::Limited([0.0, high]) => {
                let freedom = Freedom::Limited([-LARGEST, high]);
                self.axis(Measure::Distance, Axis { freedom, ..axis });
            }
            _ => self.axis(Measure::Distance, axis),
        }
        self.dampers(Measure::Gap);
        self.dampers(Measure::Turn);
    }

    fn finish(mut self) -> (Layout, Parameters) {
        self.list.sort_by_key(|&(role, ..)| role);
        let before = |role: Role| self.list.partition_point(|row| row.0 < role);
        let mut layout = Layout {
            space: self.space,
            len: self.list.len(),
            locks: before(Role::Spring),
            coupled: before(Role::Motor),
            first_limit: before(Role::Limit),
            ..Layout::POINT
        };
        for (slot, row) in layout.measures.iter_mut().zip(&self.list) {
            *slot = row.1;
        }
        self.parameters.rows = self.list[layout.locks..].iter().map(|row| row.2).collect();
        (layout, self.parameters)
    }
}

/// Whether three slides make one spring that is the same in every direction. Its rows need not turn with
/// the first body, which could spin too fast for them.
fn pulls_alike([x, y, z]: [Axis; 3]) -> bool {
    let is_centered = x
        .motor
        .is_some_and(|motor| motor.drive().is_centered_spring());
    x == y && y == z && x.freedom == Freedom::Free && is_centered
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::id::BodyId;

    #[test]
    fn the_commonest_joints_have_the_layouts_that_are_compiled_in() {
        for (kind, layout) in [
            (JointKind::ball(), Layout::POINT),
            (JointKind::hinge(), Layout::HINGE),
            (JointKind::limited_hinge(-1.0, 1.0), Layout::LIMITED_HINGE),
            (JointKind::Fixed, Layout::FIXED),
            (JointKind::hinge(), Layout::PIN),
            (JointKind::limited_hinge(-1.0, 1.0), Layout::LIMITED_PIN),
            (
                JointKind::Hinge(Axis::limited(-1.0, 1.0).with_motor(Motor::velocity(0.0, 1.0))),
                Layout::DRIVEN_PIN,
            ),
        ] {
            let def = JointDef::new(kind, BodyId::WORLD, BodyId::WORLD);
            assert_eq!(Layout::of(layout.space, &def).0, layout);
        }
    }
}
