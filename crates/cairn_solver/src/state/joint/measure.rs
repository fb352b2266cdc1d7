//! The value of each [`Measure`], and how fast it changes with the bodies' velocities.

use cairn_math::{Matrix, Quaternion, Real, Space, Vector, atan2, wrap_angle};

use super::Measure;
use crate::tuning::iterative::{MAX_GAIN, TWIST_FADE_START};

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

    #[inline(always)]
    pub fn along(linear: Vector<T>, arms: [Vector<T>; 2]) -> Self {
        let angular = [arms[0].cross(linear), arms[1].cross(linear)];
        Self { linear, angular }
    }
}

/// A joint's two frames, in world axes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frames<T> {
    pub space: Space,
    /// From each centre of mass to its anchor.
    pub arms: [Vector<T>; 2],
    pub bases: [Quaternion<T>; 2],
    /// From the first anchor to the second.
    pub gap: Vector<T>,
}

impl<T: Real> Frames<T> {
    #[inline(always)]
    fn relative(&self) -> Quaternion<T> {
        self.space.compose(self.bases[0].conjugate(), self.bases[1])
    }

    #[inline(always)]
    fn axis(&self, end: usize, axis: u8) -> Vector<T> {
        match (self.space, axis) {
            (Space::Plane, 2) => Vector::Z.broadcast(self.gap.x),
            (space, _) => space.linear(self.bases[end].to_matrix().columns()[usize::from(axis)]),
        }
    }

    /// What a frame twists about.
    #[inline(always)]
    fn axle(&self, end: usize) -> Vector<T> {
        self.axis(end, if self.space.is_plane() { 2 } else { 0 })
    }

    /// The turn about the axle that is nearest to `previous`.
    #[inline(always)]
    pub fn twist(&self, previous: T) -> T {
        let relative = self.relative();
        let sine = if self.space.is_plane() {
            relative.z
        } else {
            relative.x
        };
        let angle = atan2(sine, relative.w) * 2.0;
        previous + wrap_angle(angle - previous)
    }

    /// A measure's value and Jacobian. `count` is the value of a twist or a mesh, which the frames
    /// alone do not tell.
    #[inline(always)]
    pub fn measure(&self, measure: Measure, count: T, reference: [T; 4]) -> (T, Jacobian<T>) {
        match measure {
            Measure::Aim(_)
            | Measure::Align(_)
            | Measure::Swing(_)
            | Measure::Cone
            | Measure::Twist
                if self.space.is_plane() =>
            {
                // Of these, only a twist is ever made in the plane.
                (count, Jacobian::about(self.axle(0)))
            }
            Measure::Gap(axis) => {
                let linear = Matrix::IDENTITY.columns()[usize::from(axis)].broadcast(count);
                (
                    self.gap.to_array()[usize::from(axis)],
                    Jacobian::along(linear, self.arms),
                )
            }
            // The axis turns with the first body, so that body's arm reaches to the second anchor.
            Measure::Slide(axis) => {
                let linear = self.axis(0, axis);
                let arms = [self.arms[0] + self.gap, self.arms[1]];
                (self.gap.dot(linear), Jacobian::along(linear, arms))
            }
            Measure::Distance => {
                let linear = self.gap.normalize_or(Vector::X.broadcast(count));
                (
                    self.gap.length() - reference[0],
                    Jacobian::along(linear, self.arms),
                )
            }
            // 2 sin(θ/2) along the turn's axis, the shorter way round.
            Measure::Turn(axis) => {
                let relative = self.relative();
                self.about_first(
                    axis,
                    relative.vector() * count.constant(2.0).copysign(relative.w),
                )
            }
            Measure::Aim(axis) => {
                let miss = self.relative() * Quaternion::from_array(reference).conjugate();
                self.about_first(axis, miss.to_rotation_vector())
            }
            // 2 sin(θ/2) of what is left when the twist is taken out. It is zero only when the x
            // axes agree, not when they are opposed.
            Measure::Align(axis) => {
                let Quaternion { x, y, z, w } = self.relative();
                let scale = (w * w + x * x).sqrt().inverse_or_zero() * 2.0;
                self.about_first(axis, Vector::new(x, w * y - x * z, w * z + x * y) * scale)
            }
            // The swing is θe, about the unit vector e at right angles to the x axes a and b. Its
            // rate is (ω·e) e + (θ/sin θ)(ω·b×e) a×e, with ω = ω₂ − ω₁.
            Measure::Swing(axis) => {
                let (angle, sine, pivot) = self.swing();
                let (a, b, along) = (self.axis(0, 0), self.axis(1, 0), self.axis(0, axis));
                let gain = T::select(angle.above(1e-3), angle / sine, count.constant(1.0));
                let sideways = a.cross(pivot).dot(along) * gain.lesser(count.constant(MAX_GAIN));
                let share = pivot.dot(along);
                (
                    angle * share,
                    Jacobian::about(pivot * share + b.cross(pivot) * sideways),
                )
            }
            Measure::Cone => {
                let (angle, _, pivot) = self.swing();
                (angle, Jacobian::about(pivot))
            }
            // With x axes a and b, the twist's rate is (ω₂ − ω₁)·(a + b)/(1 + a·b). A row that
            // shrank as they come to be opposed would ask for any speed to take an error out.
            Measure::Twist => {
                let (a, b) = (self.axis(0, 0), self.axis(1, 0));
                let square = (a + b).length_squared();
                let divisor = (square * 0.5).greater(square.sqrt() * (1.0 / MAX_GAIN));
                (count, Jacobian::about((a + b) * divisor.inverse_or_zero()))
            }
            Measure::Mesh => {
                let mut jacobian = Jacobian::about(self.axle(1));
                jacobian.angular[0] = self.axle(0) * reference[0];
                (count, jacobian)
            }
            // It has factors of its own, and so goes through `custom`.
            Measure::Custom(_) => (count, Jacobian::about(Vector::ZERO.broadcast(count))),
        }
    }

    /// The value and Jacobian of a [`Measure::Custom`]: the same sum of those of its six axes.
    #[inline(always)]
    pub fn custom(&self, [linear, angular]: [[T; 4]; 2], twist: T) -> (T, Jacobian<T>) {
        let along = self.bases[0].rotate(Vector::truncate(linear));
        let mut value = self.gap.dot(along) - linear[3];
        let mut jacobian = Jacobian::along(along, [self.arms[0] + self.gap, self.arms[1]]);
        let turns: &[_] = match self.space {
            Space::Plane => &[(Measure::Twist, 2)],
            Space::Volume => &[
                (Measure::Twist, 0),
                (Measure::Swing(1), 1),
                (Measure::Swing(2), 2),
            ],
        };
        for &(measure, axis) in turns {
            let factor = angular[axis];
            let (angle, own) = self.measure(measure, twist, angular);
            value += angle * factor;
            jacobian.angular[0] += own.angular[0] * factor;
            jacobian.angular[1] += own.angular[1] * factor;
        }
        (value, jacobian)
    }

    /// The twist `count` as a limit sees it: it fades to `center` as the x axes come to be opposed.
    ///
    /// There every twist is the same pose, so the limits' walls would meet in a point and throw what
    /// runs into it. With s = |a + b| and e = count − center, the value is center + e·s/s₀, and its
    /// rate is (ω₂ − ω₁)·(2(a + b) − e a×b)/(s s₀).
    #[inline(always)]
    pub fn faded_twist(&self, count: T, center: T) -> (T, Jacobian<T>) {
        let (a, b) = (self.axis(0, 0), self.axis(1, 0));
        let (size, excess) = ((a + b).length(), count - center);
        let is_fading = size.below(TWIST_FADE_START);
        let lean = a.cross(b) * excess.or_zero(is_fading);
        let axis = ((a + b).scaled(2.0) - lean)
            * (size * size.greater(size.constant(TWIST_FADE_START))).inverse_or_zero();
        let faded = center + excess * size * (1.0 / TWIST_FADE_START);
        (T::select(is_fading, faded, count), Jacobian::about(axis))
    }

    /// The angle between the x axes, its sine, and the unit vector that it is about.
    #[inline(always)]
    fn swing(&self) -> (T, T, Vector<T>) {
        let (a, b) = (self.axis(0, 0), self.axis(1, 0));
        let (across, fallback) = (a.cross(b), self.axis(0, 1));
        let sine = across.length();
        let pivot = Vector::select(sine.above(1e-4), across.normalize_or(fallback), fallback);
        (atan2(sine, a.dot(b)), sine, pivot)
    }

    #[inline(always)]
    fn about_first(&self, axis: u8, turn: Vector<T>) -> (T, Jacobian<T>) {
        (
            turn.to_array()[usize::from(axis)],
            Jacobian::about(self.axis(0, axis)),
        )
    }
}
