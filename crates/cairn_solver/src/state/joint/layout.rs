//! Every kind of joint as a list of rows. A row holds one measure of how two frames lie.

use core::f32::consts::PI;

use cairn_common::UNLIMITED;
use cairn_math::Quad;
use smallvec::SmallVec;

use super::{Axis, BallJoint, Freedom, JointDef, JointKind, Motor};
use crate::error::LARGEST;

/// Six axes, each with a motor and a limit.
pub(crate) const MAX_ROWS: usize = 12;

/// A number that tells how the second frame lies in the first. Axes are numbered 0 to 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    /// The gap between the anchors along a world axis.
    Gap(u8),
    /// The gap along one of the first frame's axes.
    Slide(u8),
    /// The gap's length, less the reference.
    Distance,
    /// The whole turn between the frames about one of the first's axes, while it is small.
    Turn(u8),
    /// The turn from the reference rotation about one of the first's axes, at any size.
    Aim(u8),
    /// The tilt between the x axes about the first frame's y or z, while it is small.
    Align(u8),
    /// The same at any size.
    Swing(u8),
    /// The angle between the x axes.
    Cone,
    /// The turn about x, with whole turns counted.
    Twist,
    /// The second body's turning, less the reference times the first's.
    Mesh,
    /// A sum of slides, twist and swings, by these of [`Parameters::factors`].
    Custom(u8),
}

impl Measure {
    #[inline(always)]
    pub fn is_length(self) -> bool {
        matches!(
            self,
            Self::Gap(_) | Self::Slide(_) | Self::Distance | Self::Custom(_)
        )
    }

    /// Whether its rate is the bodies' relative spin about one axis.
    #[inline(always)]
    pub fn is_turn(self) -> bool {
        !self.is_length() && self != Self::Mesh
    }
}

/// What a row does with its measure. Rows are solved in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// Holds it at zero.
    Lock,
    /// Pulls it to a target, or damps it, with any force. Such rows are solved together with the locks:
    /// one at a time, stiff ones on a light body would shake it apart.
    Spring,
    /// Drives it by any other [`Drive`](super::Drive).
    Motor,
    /// Holds it between two values.
    Limit,
}

/// The rows of a joint. Joints with equal layouts share blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub measures: [Measure; MAX_ROWS],
    pub len: usize,
    pub locks: usize,
    /// The locks and the springs.
    pub coupled: usize,
    first_limit: usize,
}

/// The numbers that fill a layout.
#[derive(Clone, Debug, Default)]
pub(crate) struct Parameters {
    /// A length, a rotation or a ratio, for the measures that take one.
    pub reference: Quad,
    /// A drive, or two limits, for each row after the locks.
    pub rows: SmallVec<[[Quad; 2]; 1]>,
    /// Those of each [`Measure::Custom`].
    pub factors: Vec<[Quad; 2]>,
    /// Of the twists that two frames could mean, a new joint takes the one nearest this.
    pub expected_twist: f32,
}

impl Layout {
    /// Three locks that hold the anchors together: a plain ball joint.
    pub const POINT: Self = {
        let mut measures = [Measure::Gap(0); MAX_ROWS];
        (measures[1], measures[2]) = (Measure::Gap(1), Measure::Gap(2));
        Self {
            measures,
            len: 3,
            locks: 3,
            coupled: 3,
            first_limit: 3,
        }
    };

    /// A hinge that turns freely.
    pub const HINGE: Self = Self::POINT.and(&[Measure::Align(1), Measure::Align(2)], 2);

    /// A hinge with two stops.
    pub const LIMITED_HINGE: Self =
        Self::POINT.and(&[Measure::Align(1), Measure::Align(2), Measure::Twist], 2);

    pub const FIXED: Self =
        Self::POINT.and(&[Measure::Turn(0), Measure::Turn(1), Measure::Turn(2)], 3);

    /// With more rows: so many `locks`, and then limits.
    const fn and(mut self, rows: &[Measure], locks: usize) -> Self {
        self.measures
            .split_at_mut(self.len)
            .1
            .split_at_mut(rows.len())
            .0
            .copy_from_slice(rows);
        (self.len, self.locks, self.first_limit) = (
            self.len + rows.len(),
            self.locks + locks,
            self.locks + locks,
        );
        self.coupled = self.locks;
        self
    }

    pub fn of(def: &JointDef) -> (Self, Parameters) {
        const LOCKED: Axis = Axis::LOCKED;
        let mut rows = Rows {
            damping: def.damping,
            compliance: def.compliance,
            ..Rows::default()
        };
        match def.kind {
            JointKind::Ball(ball) => rows.ball(ball),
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

    #[inline(always)]
    pub fn role(&self, row: usize) -> Role {
        if row < self.locks {
            Role::Lock
        } else if row < self.coupled {
            Role::Spring
        } else if row < self.first_limit {
            Role::Motor
        } else {
            Role::Limit
        }
    }

    /// Whether it keeps count of its twist's whole turns.
    #[inline(always)]
    pub fn counts_turns(&self) -> bool {
        (self.measures[..self.len].iter())
            .any(|own| matches!(own, Measure::Twist | Measure::Custom(_)))
    }

    /// How many [`Parameters::factors`] its rows read.
    #[inline(always)]
    pub fn custom_rows(&self) -> usize {
        let needed = |own: &Measure| match *own {
            Measure::Custom(index) => usize::from(index) + 1,
            _ => 0,
        };
        self.measures[..self.len]
            .iter()
            .map(needed)
            .max()
            .unwrap_or(0)
    }

    /// Whether it has a row that may give next to nothing, or whose lever grows as it gives.
    pub fn is_firm(&self) -> bool {
        let slides = |own: &Measure| matches!(own, Measure::Slide(_) | Measure::Custom(_));
        self.locks > 0
            || self.first_limit < self.len
            || self.measures[..self.len].iter().any(slides)
    }

    /// Whether it passes on a torque.
    pub fn has_turns(&self) -> bool {
        self.measures[..self.len]
            .iter()
            .any(|measure| measure.is_turn())
    }

    /// How many rows come first and hold the anchors together along the world's axes: 3 or none.
    /// The arms are all that there is to their Jacobians.
    #[inline(always)]
    pub fn pins(&self) -> usize {
        match self.locks >= 3 && self.measures[0] == Measure::Gap(0) {
            true => 3,
            false => 0,
        }
    }

    /// The row that limits the twist, unless locks keep the x axes together.
    #[inline(always)]
    pub fn twist_limit_of_swinging_joint(&self) -> Option<usize> {
        let mut limits = self.first_limit..self.len;
        (limits.find(|&row| self.measures[row] == Measure::Twist))
            .filter(|_| !self.has(Measure::Align(1)))
    }

    #[inline(always)]
    pub fn is_point(&self) -> bool {
        self.len == 3 && self.pins() == 3
    }

    #[inline(always)]
    pub fn has(&self, measure: Measure) -> bool {
        self.measures[..self.len].contains(&measure)
    }
}

#[derive(Default)]
struct Rows {
    list: SmallVec<[(Role, Measure, [Quad; 2]); MAX_ROWS]>,
    parameters: Parameters,
    /// Each for lengths, and then for angles.
    damping: [f32; 2],
    compliance: [f32; 2],
}

impl Rows {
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
    fn six_axes(&mut self, linear: [Axis; 3], angular: [Axis; 3]) {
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
        (0..3).for_each(|k| self.lock(Measure::Gap(k)));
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
        ] {
            let def = JointDef::new(kind, BodyId::WORLD, BodyId::WORLD);
            assert_eq!(Layout::of(&def).0, layout);
        }
    }
}
