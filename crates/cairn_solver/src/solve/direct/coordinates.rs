//! A body's velocity or momentum as `N` numbers: six, or in the plane three.

use cairn_math::{Space, Vector};

use crate::solve::slots::{Spatial, Spatials};

/// The linear part, then the angular part.
pub(super) type Coordinates<const N: usize> = [f64; N];

pub(super) const fn space_of<const N: usize>() -> Space {
    if N == Space::Plane.degrees_of_freedom() {
        Space::Plane
    } else {
        Space::Volume
    }
}

#[inline(always)]
pub(super) fn coordinates<const N: usize>(linear: Vector, angular: Vector) -> Coordinates<N> {
    let all = match space_of::<N>() {
        Space::Plane => [linear.x, linear.y, angular.z, 0.0, 0.0, 0.0],
        Space::Volume => [
            linear.x, linear.y, linear.z, angular.x, angular.y, angular.z,
        ],
    };
    core::array::from_fn(|k| all[k].into())
}

#[inline(always)]
pub(super) fn spatial<const N: usize>(values: &Coordinates<N>) -> Spatial<f32> {
    let three = |first: usize| {
        Vector::new(
            values[first] as f32,
            values[first + 1] as f32,
            values[first + 2] as f32,
        )
    };
    Spatial {
        linear: three(0),
        angular: three(N - 3),
    }
    .within(space_of::<N>())
}

#[inline(always)]
pub(super) fn read<const N: usize>(values: Spatials, slot: usize) -> Coordinates<N> {
    let Spatial { linear, angular } = values.get(space_of::<N>(), slot);
    coordinates(linear, angular)
}

/// The squared lengths of the linear part and of the angular part.
#[inline(always)]
pub(super) fn squares<const N: usize>(values: &Coordinates<N>) -> [f64; 2] {
    let (linear, angular) = values.split_at(space_of::<N>().dimensions());
    [linear, angular].map(|part| part.iter().map(|value| value * value).sum())
}

#[inline(always)]
pub(super) fn add_scaled<const N: usize>(
    sum: &mut Coordinates<N>,
    term: &Coordinates<N>,
    scale: f64,
) {
    for k in 0..N {
        sum[k] += term[k] * scale;
    }
}

#[inline(always)]
pub(super) fn times<const N: usize>(values: &Coordinates<N>, scale: f64) -> Coordinates<N> {
    let mut product = *values;
    for value in &mut product {
        *value *= scale;
    }
    product
}

/// As two sums side by side, which the compiler can pair.
#[inline(always)]
pub(super) fn dot<const N: usize>(a: &Coordinates<N>, b: &Coordinates<N>) -> f64 {
    let mut sums = [a[0] * b[0], a[1] * b[1]];
    for k in 2..N {
        sums[k % 2] += a[k] * b[k];
    }
    sums[0] + sums[1]
}
