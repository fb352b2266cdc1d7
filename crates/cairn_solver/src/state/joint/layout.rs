//! Every kind of joint as a list of rows. A row holds one measure of how two frames lie.

mod rows;

use cairn_math::{Quad, Space};
use smallvec::SmallVec;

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
    /// The turn about x, or in the plane about z, with whole turns counted.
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
    pub space: Space,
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
    pub rows: SmallVec<[[Quad; 2]; 2]>,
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
            space: Space::Volume,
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

    /// In the plane, two locks make a hinge.
    pub const PIN: Self = {
        let mut pin = Self::POINT;
        (pin.space, pin.len, pin.locks, pin.coupled, pin.first_limit) = (Space::Plane, 2, 2, 2, 2);
        pin
    };

    pub const LIMITED_PIN: Self = Self::PIN.and(&[Measure::Twist], 0);

    /// With a motor and two stops, as a ragdoll's joints have.
    pub const DRIVEN_PIN: Self = {
        let mut pin = Self::PIN.and(&[Measure::Twist; 2], 0);
        pin.first_limit += 1;
        pin
    };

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

    /// A number that differs between layouts that need different solvers.
    #[inline(always)]
    pub fn signature(&self) -> u32 {
        let counts = [
            self.len,
            self.locks,
            self.coupled,
            self.first_limit,
            self.pins(),
        ];
        (counts.iter()).fold(0, |sum, &count| sum << 4 | count as u32)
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

    /// How many rows come first and hold the anchors together along the world's axes: one for each,
    /// or none. The arms are all that there is to their Jacobians.
    #[inline(always)]
    pub fn pins(&self) -> usize {
        match self.locks >= self.space.dimensions() && self.measures[0] == Measure::Gap(0) {
            true => self.space.dimensions(),
            false => 0,
        }
    }

    /// The row that limits the twist, unless locks keep the x axes together.
    #[inline(always)]
    pub fn twist_limit_of_swinging_joint(&self) -> Option<usize> {
        let mut limits = self.first_limit..self.len;
        (limits.find(|&row| self.measures[row] == Measure::Twist))
            .filter(|_| !self.space.is_plane() && !self.has(Measure::Align(1)))
    }

    #[inline(always)]
    pub fn is_point(&self) -> bool {
        self.len == self.space.dimensions() && self.pins() > 0
    }

    #[inline(always)]
    pub fn has(&self, measure: Measure) -> bool {
        self.measures[..self.len].contains(&measure)
    }
}
