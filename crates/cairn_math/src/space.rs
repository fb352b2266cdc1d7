//! The plane as a special case of space: z = 0, with turns about z alone.
//!
//! A kernel is written once, and compiled for each [`Space`]. It passes what it reads and writes
//! through these masks, and the compiler drops the components that they make constant or unused.

use fearless_simd::Simd;

use crate::{Lanes, Part, Quaternion, Real, Vector, Wide};

/// Where things move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Space {
    /// Two dimensions.
    Plane,
    /// Three dimensions.
    #[default]
    Volume,
}

impl Space {
    /// Whether it has two dimensions.
    #[inline(always)]
    pub const fn is_plane(self) -> bool {
        matches!(self, Self::Plane)
    }

    /// The number of axes to move along.
    #[inline(always)]
    pub const fn dimensions(self) -> usize {
        if self.is_plane() { 2 } else { 3 }
    }

    /// The number of ways in which a rigid body can move.
    #[inline(always)]
    pub const fn degrees_of_freedom(self) -> usize {
        3 * (self.dimensions() - 1)
    }

    /// What it has of a place, a velocity or a force.
    #[inline(always)]
    pub fn linear<T: Real>(self, vector: Vector<T>) -> Vector<T> {
        match self {
            Self::Plane => Vector::in_plane(vector.x, vector.y),
            Self::Volume => vector,
        }
    }

    /// What it has of a spin or a torque.
    #[inline(always)]
    pub fn angular<T: Real>(self, vector: Vector<T>) -> Vector<T> {
        match self {
            Self::Plane => Vector::along_z(vector.z),
            Self::Volume => vector,
        }
    }

    /// What it has of a rotation.
    #[inline(always)]
    pub fn rotation<T: Real>(self, rotation: Quaternion<T>) -> Quaternion<T> {
        Quaternion::new(self.angular(rotation.vector()), rotation.w)
    }

    /// A [linear](Self::linear) vector, turned.
    #[inline(always)]
    pub fn rotate<T: Real>(self, rotation: Quaternion<T>, vector: Vector<T>) -> Vector<T> {
        match self {
            Self::Plane => {
                let twice = rotation.z + rotation.z;
                let (sine, versine) = (twice * rotation.w, twice * rotation.z);
                Vector::in_plane(
                    vector.x - (versine * vector.x + sine * vector.y),
                    vector.y + (sine * vector.x - versine * vector.y),
                )
            }
            Self::Volume => rotation.rotate(vector),
        }
    }

    /// A [linear](Self::linear) vector, turned back.
    #[inline(always)]
    pub fn unrotate<T: Real>(self, rotation: Quaternion<T>, vector: Vector<T>) -> Vector<T> {
        self.rotate(Quaternion::new(rotation.vector(), -rotation.w), vector)
    }

    /// The `first` rotation, and `then` another.
    #[inline(always)]
    pub fn compose<T: Real>(self, then: Quaternion<T>, first: Quaternion<T>) -> Quaternion<T> {
        match self {
            Self::Plane => Quaternion::new(
                Vector::along_z(first.z * then.w + then.z * first.w),
                then.w * first.w - then.z * first.z,
            ),
            Self::Volume => then * first,
        }
    }

    /// The dot product of two [linear](Self::linear) vectors.
    #[inline(always)]
    pub fn dot<T: Real>(self, a: Vector<T>, b: Vector<T>) -> T {
        match self {
            Self::Plane => a.x * b.x + a.y * b.y,
            Self::Volume => a.dot(b),
        }
    }

    /// The length of a [linear](Self::linear) vector.
    #[inline(always)]
    pub fn length<T: Real>(self, vector: Vector<T>) -> T {
        self.dot(vector, vector).sqrt()
    }

    /// The length of an [angular](Self::angular) vector.
    #[inline(always)]
    pub fn angle<T: Real>(self, vector: Vector<T>) -> T {
        match self {
            Self::Plane => vector.z.abs(),
            Self::Volume => vector.length(),
        }
    }

    /// The velocity that a `spin` gives the end of an `arm`.
    #[inline(always)]
    pub fn swing<T: Real>(self, spin: Vector<T>, arm: Vector<T>) -> Vector<T> {
        match self {
            Self::Plane => Vector::in_plane(-(spin.z * arm.y), spin.z * arm.x),
            Self::Volume => spin.cross(arm),
        }
    }

    /// The torque of a `force` at the end of an `arm`.
    #[inline(always)]
    pub fn moment<T: Real>(self, arm: Vector<T>, force: Vector<T>) -> Vector<T> {
        self.angular(arm.cross(force))
    }

    /// Two unit vectors that make right-handed axes with a `normal`. In the plane the second is z.
    #[inline(always)]
    pub fn tangents<T: Real>(self, normal: Vector<T>) -> [Vector<T>; 2] {
        match self {
            Self::Plane => [
                Vector::in_plane(-normal.y, normal.x),
                Vector::Z.broadcast(normal.x),
            ],
            Self::Volume => {
                let tangent = normal.perpendicular();
                [tangent, normal.cross(tangent)]
            }
        }
    }
}

#[doc(hidden)]
impl<T: Real> Vector<T> {
    #[inline(always)]
    pub fn in_plane(x: T, y: T) -> Self {
        Self::new(x, y, x.constant(0.0))
    }

    #[inline(always)]
    pub fn along_z(z: T) -> Self {
        Self::new(z.constant(0.0), z.constant(0.0), z)
    }
}

/// Each touches only the cache lines that the part's space has. The others stay zero.
#[doc(hidden)]
impl Vector<Lanes> {
    #[inline(always)]
    pub fn load_linear<S: Simd>(&self, part: Part<S>) -> Vector<Wide<S>> {
        part.space().linear(self.load(part))
    }

    #[inline(always)]
    pub fn load_angular<S: Simd>(&self, part: Part<S>) -> Vector<Wide<S>> {
        part.space().angular(self.load(part))
    }

    #[inline(always)]
    pub fn store_linear<S: Simd>(&mut self, part: Part<S>, value: Vector<Wide<S>>) {
        self.x.store(part, value.x);
        self.y.store(part, value.y);
        if !part.space().is_plane() {
            self.z.store(part, value.z);
        }
    }

    #[inline(always)]
    pub fn store_angular<S: Simd>(&mut self, part: Part<S>, value: Vector<Wide<S>>) {
        if !part.space().is_plane() {
            self.x.store(part, value.x);
            self.y.store(part, value.y);
        }
        self.z.store(part, value.z);
    }
}

#[doc(hidden)]
impl Quaternion<Lanes> {
    #[inline(always)]
    pub fn load_rotation<S: Simd>(&self, part: Part<S>) -> Quaternion<Wide<S>> {
        part.space().rotation(self.load(part))
    }

    #[inline(always)]
    pub fn store_rotation<S: Simd>(&mut self, part: Part<S>, value: Quaternion<Wide<S>>) {
        if !part.space().is_plane() {
            self.x.store(part, value.x);
            self.y.store(part, value.y);
        }
        self.z.store(part, value.z);
        self.w.store(part, value.w);
    }
}

/// [`dispatch!`](crate::dispatch), compiled for each [`Space`] too, with `$space` as a constant.
#[doc(hidden)]
#[macro_export]
macro_rules! dispatch_in {
    ($level:expr, $value:expr, $simd:ident, $space:ident => $body:expr) => {
        match $value {
            $crate::Space::Plane => {
                const $space: $crate::Space = $crate::Space::Plane;
                $crate::dispatch!($level, $simd => $body)
            }
            $crate::Space::Volume => {
                const $space: $crate::Space = $crate::Space::Volume;
                $crate::dispatch!($level, $simd => $body)
            }
        }
    };
}
