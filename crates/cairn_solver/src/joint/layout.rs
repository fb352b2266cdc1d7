//! Every kind of joint as a list of rows. A row holds one measure of how two frames lie.

use cairn_math::Quad;
use smallvec::SmallVec;

use super::JointKind;

pub(crate) const MAX_ROWS: usize = 8;

/// A number that tells how the second frame lies in the first. Axes are numbered 0 to 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    /// The gap between the anchors along a world axis.
    Gap(u8),
    /// The whole turn between the frames, about one of the first's axes.
    Turn(u8),
    /// The tilt between the x axes, about the first frame's y or z.
    Swing(u8),
    /// The turn about x, with whole turns counted.
    Twist,
}

/// The rows of a joint. Joints with equal layouts share blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub measures: [Measure; MAX_ROWS],
    pub len: usize,
    /// The first rows hold their measures at zero. The rest hold theirs within limits.
    pub locks: usize,
}

/// The lower and upper limit of each row after the locks.
pub(crate) type Parameters = SmallVec<[Quad; 1]>;

impl Layout {
    /// Three locks that hold the anchors together: a ball joint, and the start of most others.
    pub const POINT: Self = {
        let mut measures = [Measure::Gap(0); MAX_ROWS];
        (measures[1], measures[2]) = (Measure::Gap(1), Measure::Gap(2));
        Self {
            measures,
            len: 3,
            locks: 3,
        }
    };

    pub fn of(kind: &JointKind) -> (Self, Parameters) {
        let (mut layout, mut parameters) = (Self::POINT, Parameters::new());
        match kind {
            JointKind::Ball(_) => {}
            JointKind::Fixed => layout.lock([0, 1, 2].map(Measure::Turn)),
            JointKind::Hinge(hinge) => {
                layout.lock([1, 2].map(Measure::Swing));
                if let Some([low, high]) = hinge.limits {
                    layout.push(Measure::Twist);
                    parameters.push(Quad([low, high, 0.0, 0.0]));
                }
            }
        }
        (layout, parameters)
    }

    #[inline(always)]
    pub fn is_point(&self) -> bool {
        self.len == 3 && self.measures[0] == Measure::Gap(0)
    }

    #[inline(always)]
    pub fn counts_turns(&self) -> bool {
        self.measures[..self.len].contains(&Measure::Twist)
    }

    fn lock(&mut self, measures: impl IntoIterator<Item = Measure>) {
        measures.into_iter().for_each(|measure| self.push(measure));
        self.locks = self.len;
    }

    fn push(&mut self, measure: Measure) {
        self.measures[self.len] = measure;
        self.len += 1;
    }
}
