//! The value of each [`Measure`], and how fast it changes with the bodies' velocities.

use cairn_math::{Matrix, Quaternion, Real, Vector, atan2, wrap_angle};

use super::Measure;

/// A measure's rate is `linear·(v₂ − v₁) + angular[1]·ω₂ − angular[0]·ω₁`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Jacobian<T> {
    pub linear: Vector<T>,
    pub angular: [Vector<T>; 2],
}

impl<T: Real> Jacobian<T> {
    #[inline(always)]
    fn about(axis: Vector<T>) -> Self {
        Self {
            linear: Vector::ZERO.broadcast(axis.x),
            angular: [axis; 2],
        }
    }
}

/// A joint's two frames, in world axes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frames<T> {
    /// From each centre of mass to its anchor.
    pub arms: [Vector<T>; 2],
    pub bases: [Quaternion<T>; 2],
    /// From the first anchor to the second.
    pub gap: Vector<T>,
}

impl<T: Real> Frames<T> {
    #[inline(always)]
    fn relative(&self) -> Quaternion<T> {
        self.bases[0].conjugate() * self.bases[1]
    }

    /// The turn about x that is nearest to `previous`.
    #[inline(always)]
    pub fn twist(&self, previous: T) -> T {
        let relative = self.relative();
        let angle = atan2(relative.x, relative.w) * 2.0;
        previous + wrap_angle(angle - previous)
    }

    /// A measure's value and Jacobian. `twist` is that of [`twist`](Self::twist).
    #[inline(always)]
    pub fn measure(&self, measure: Measure, twist: T) -> (T, Jacobian<T>) {
        match measure {
            Measure::Gap(axis) => {
                let linear = Matrix::IDENTITY.columns()[usize::from(axis)].broadcast(twist);
                let angular = [self.arms[0].cross(linear), self.arms[1].cross(linear)];
                let value = self.gap.to_array()[usize::from(axis)];
                (value, Jacobian { linear, angular })
            }
            // 2 sin(θ/2) along the turn's axis, the shorter way round.
            Measure::Turn(axis) => {
                let relative = self.relative();
                let turn = relative.vector() * twist.constant(2.0).copysign(relative.w);
                self.about_first(axis, turn)
            }
            // The same for what is left when the twist is taken out. It is zero only when the x
            // axes agree, not when they are opposed.
            Measure::Swing(axis) => {
                let Quaternion { x, y, z, w } = self.relative();
                let scale = (w * w + x * x).sqrt().inverse_or_zero() * 2.0;
                self.about_first(axis, Vector::new(x, w * y - x * z, w * z + x * y) * scale)
            }
            // With x axes a and b, the twist's rate is (ω₂ − ω₁)·(a + b)/(1 + a·b).
            Measure::Twist => {
                let (a, b) = (self.bases[0].to_matrix().x, self.bases[1].to_matrix().x);
                let scale = (a.dot(b) + 1.0)
                    .greater(twist.constant(0.1))
                    .inverse_or_zero();
                (twist, Jacobian::about((a + b) * scale))
            }
        }
    }

    #[inline(always)]
    fn about_first(&self, axis: u8, turn: Vector<T>) -> (T, Jacobian<T>) {
        let direction = self.bases[0].to_matrix().columns()[usize::from(axis)];
        (
            turn.to_array()[usize::from(axis)],
            Jacobian::about(direction),
        )
    }
}
