//! The gap or overlap of two convex sets, from their support points alone.
//!
//! The gap is by the method of Gilbert, Johnson and Keerthi, with Wolfe's rule for dropping
//! corners. An overlap is measured by drawing the sets just apart and taking the gap's normal,
//! again and again. Each round can only lessen the depth, and there is no polytope to expand,
//! whose horizon rounding could break.

use cairn_math::glam::DVec4;

/// Round sides are approached without end.
const MAX_STEPS: usize = 48;

/// The gap is known when its bounds differ by this share of it.
const TOLERANCE: f64 = 1e-7;

/// Rounds of drawing apart.
const MAX_ROUNDS: usize = 12;

/// For a unit vector, the first set's farthest point along it and the second's against it.
pub(super) trait Support: Fn(DVec4) -> [DVec4; 2] {}

impl<F: Fn(DVec4) -> [DVec4; 2]> Support for F {}

#[derive(Clone, Copy, Debug)]
pub(super) struct Gap {
    /// From the first set to the second.
    pub normal: DVec4,
    /// Along the normal; negative in an overlap.
    pub distance: f64,
    /// On each set.
    pub points: [DVec4; 2],
}

/// Up to five points of the second set less the first, and the weights of their nearest mean.
#[derive(Default)]
struct Simplex {
    corners: [[DVec4; 2]; 5],
    weights: [f64; 5],
    len: usize,
}

impl Simplex {
    fn points(&self) -> [DVec4; 2] {
        [0, 1].map(|side| {
            (0..self.len)
                .map(|k| self.corners[k][side] * self.weights[k])
                .sum()
        })
    }

    /// The nearest point of the corners' whole flat, and its weights. None if they are degenerate.
    fn project(&self) -> Option<(DVec4, [f64; 5])> {
        let corner = |k: usize| self.corners[k][1] - self.corners[k][0];
        let (mut basis, mut factors) = ([DVec4::ZERO; 5], [[0.0; 5]; 5]);
        let (mut nearest, mut weights) = (corner(0), [0.0; 5]);
        // Gram and Schmidt's method, which unlike the normal equations does not square the error.
        for k in 1..self.len {
            let edge = corner(k) - corner(0);
            let mut rest = edge;
            for j in 1..k {
                factors[j][k] = rest.dot(basis[j]);
                rest -= basis[j] * factors[j][k];
            }
            factors[k][k] = rest.length();
            basis[k] = (factors[k][k] > 1e-11 * edge.length()).then(|| rest / factors[k][k])?;
            weights[k] = -nearest.dot(basis[k]);
            nearest += basis[k] * weights[k];
        }
        for k in (1..self.len).rev() {
            let later: f64 = (k + 1..self.len).map(|j| factors[k][j] * weights[j]).sum();
            weights[k] = (weights[k] - later) / factors[k][k];
        }
        weights[0] = 1.0 - weights.iter().sum::<f64>();
        Some((nearest, weights))
    }

    /// Adds a corner, drops those that are no longer needed, and returns the nearest point.
    fn add(&mut self, corner: [DVec4; 2]) -> Option<DVec4> {
        (self.corners[self.len], self.weights[self.len]) = (corner, 0.0);
        self.len += 1;
        loop {
            let (nearest, wanted) = self.project()?;
            // Go toward the wanted weights until the first one reaches zero.
            let blocked = (0..self.len).filter(|&k| wanted[k] < 0.0);
            let shares = blocked.map(|k| (k, self.weights[k] / (self.weights[k] - wanted[k])));
            let Some((dropped, share)) = shares.min_by(|a, b| a.1.total_cmp(&b.1)) else {
                self.weights = wanted;
                return Some(nearest);
            };
            for (weight, wanted) in self.weights.iter_mut().zip(wanted) {
                *weight += (wanted - *weight) * share;
            }
            self.len -= 1;
            self.corners[dropped] = self.corners[self.len];
            self.weights[dropped] = self.weights[self.len];
        }
    }
}

/// The gap between two sets, or none if they meet. Past `far`, it is only a lower bound.
pub(super) fn gap(support: &impl Support, guess: DVec4, far: f64) -> Option<Gap> {
    let mut normal = guess.normalize_or(DVec4::Y);
    let (mut simplex, mut upper) = (Simplex::default(), f64::INFINITY);
    let (mut lower, mut best_normal) = (0.0, None);
    for _ in 0..MAX_STEPS {
        let corner = support(normal);
        let clear = normal.dot(corner[1] - corner[0]);
        if clear > lower {
            (lower, best_normal) = (clear, Some(normal));
        }
        if lower > far {
            return Some(Gap {
                normal,
                distance: lower,
                points: corner,
            });
        }
        if lower >= upper * (1.0 - TOLERANCE) {
            break;
        }
        let Some(nearest) = simplex.add(corner) else {
            break;
        };
        let distance = nearest.length();
        if simplex.len == 5 || distance == 0.0 {
            return None;
        }
        if distance >= upper {
            break;
        }
        (upper, normal) = (distance, nearest / distance);
    }
    Some(Gap {
        normal: best_normal?,
        distance: lower,
        points: simplex.points(),
    })
}

/// The [`gap`], or else the overlap. That is least among the directions near the best of `guesses`.
pub(super) fn separation(
    support: &impl Support,
    guess: DVec4,
    guesses: impl Iterator<Item = DVec4>,
    thickness: f64,
    far: f64,
) -> Gap {
    if let Some(gap) = gap(support, guess, far) {
        return gap;
    }
    let along = |normal: DVec4| {
        let points = support(normal);
        Gap {
            normal,
            distance: normal.dot(points[1] - points[0]),
            points,
        }
    };
    let mut best = guesses
        .map(along)
        .fold(along(guess.normalize_or(DVec4::Y)), |best, next| {
            if next.distance > best.distance {
                next
            } else {
                best
            }
        });
    for _ in 0..MAX_ROUNDS {
        let shift = best.normal * (1e-3 * thickness - 1.1 * best.distance);
        let apart = |direction| {
            let [first, second] = support(direction);
            [first, second + shift]
        };
        let Some(found) = gap(&apart, best.normal, f64::INFINITY) else {
            break;
        };
        let distance = found.distance - found.normal.dot(shift);
        let gain = distance - best.distance;
        best = Gap {
            distance,
            points: [found.points[0], found.points[1] - shift],
            ..found
        };
        if gain < 1e-7 * thickness {
            break;
        }
    }
    best
}
