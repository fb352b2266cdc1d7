//! The capsule of one limb, and how it is fitted to a cloud of points.

use bevy::math::{DMat3, DQuat, DVec3};

/// So small a share of the points may stick out at each side: a spike, or a vertex with a stray weight.
const STRAYS: f64 = 0.02;

/// Limbs that overlap shrink by at most this factor in each of so many rounds.
const LEAST_SHRINK: f64 = 0.93;
const SHRINK_ROUNDS: usize = 12;

/// In world space.
#[derive(Clone, Copy)]
pub(super) struct Capsule {
    pub center: DVec3,
    pub axis: DVec3,
    /// Of its straight part.
    pub length: f64,
    pub radius: f64,
}

pub(super) struct Segment {
    pub bone: usize,
    pub parent: Option<usize>,
    /// From its joint outward.
    pub direction: DVec3,
    pub capsule: Capsule,
}

impl Capsule {
    /// With its tips at the ends of `along`.
    pub fn from_tips(start: DVec3, along: DVec3, radius: f64) -> Self {
        Self {
            center: start + 0.5 * along,
            axis: along.normalize_or(DVec3::Y),
            length: (along.length() - 2.0 * radius).max(0.0),
            radius,
        }
    }

    /// Lies along the bone's `direction`, or along the points' own longest way if that fits them better.
    pub fn around(points: &[DVec3], direction: DVec3) -> Self {
        let mean = points.iter().sum::<DVec3>() / points.len() as f64;
        let spread = points.iter().fold(DMat3::ZERO, |sum, &point| {
            let arm = point - mean;
            sum + DMat3::from_cols(arm * arm.x, arm * arm.y, arm * arm.z)
        });
        // The power method, kept square to `held`.
        let widest = |start: DVec3, held: DVec3| {
            let step = |way: DVec3, _| {
                (spread * way)
                    .reject_from_normalized(held)
                    .normalize_or(way)
            };
            (0..32).fold(start, step)
        };
        let along = |axis: DVec3| {
            let side = widest(axis.any_orthonormal_vector(), axis);
            let mut spans = [axis, side, axis.cross(side)].map(|way| (way, span(points, way)));
            let center = spans
                .iter()
                .map(|&(way, [low, high])| way * (0.5 * (low + high)))
                .sum();
            spans.sort_by(|(_, [a, b]), (_, [c, d])| (d - c).total_cmp(&(b - a)));
            let [long, wide, thin] = spans.map(|(_, [low, high])| high - low);
            let radius = 0.25 * (wide + thin);
            let length = long - 2.0 * radius;
            (
                long * wide * thin,
                Self {
                    center,
                    axis: spans[0].0,
                    length,
                    radius,
                },
            )
        };
        let [(own_box, own), (free_box, free)] =
            [direction, widest(direction, DVec3::ZERO)].map(along);
        if free_box < 0.85 * own_box { free } else { own }
    }

    pub fn height(&self) -> f64 {
        self.length + 2.0 * self.radius
    }

    /// Over π.
    pub fn volume(&self) -> f64 {
        self.radius * self.radius * (self.length + 4.0 / 3.0 * self.radius)
    }

    fn core(&self) -> impl Iterator<Item = DVec3> {
        (-4..=4).map(|k| self.center + self.axis * (self.length * f64::from(k) / 8.0))
    }
}

/// The least and the greatest level along `way`, but for strays.
fn span(points: &[DVec3], way: DVec3) -> [f64; 2] {
    let mut levels = Vec::from_iter(points.iter().map(|point| point.dot(way)));
    let strays = (STRAYS * levels.len() as f64) as usize;
    [strays, levels.len() - 1 - strays]
        .map(|rank| *levels.select_nth_unstable_by(rank, f64::total_cmp).1)
}

/// The shortest turn of y to a unit vector.
pub(super) fn turn_to(direction: DVec3) -> DQuat {
    match direction.y > 0.0 {
        true => DQuat::from_rotation_arc(DVec3::Y, direction),
        false => {
            DQuat::from_rotation_arc(DVec3::NEG_Y, direction) * DQuat::from_xyzw(1.0, 0.0, 0.0, 0.0)
        }
    }
}

/// Shrinks the limbs that overlap and are not joined, which would otherwise shove each other.
pub(super) fn slim(segments: &mut [Segment]) {
    for _ in 0..SHRINK_ROUNDS {
        let mut shares = vec![1.0_f64; segments.len()];
        for (later, own) in segments.iter().enumerate() {
            for earlier in (0..later).filter(|&earlier| own.parent != Some(earlier)) {
                let (a, b) = (&segments[earlier].capsule, &own.capsule);
                if a.center.distance(b.center) < 0.5 * (a.height() + b.height()) {
                    let gaps = a
                        .core()
                        .flat_map(|from| b.core().map(move |to| from.distance(to)));
                    let share = 0.97 * gaps.fold(f64::MAX, f64::min) / (a.radius + b.radius);
                    for limb in [earlier, later] {
                        shares[limb] = shares[limb].min(share.max(LEAST_SHRINK));
                    }
                }
            }
        }
        if shares.iter().all(|&share| share > 0.99) {
            return;
        }
        for (Segment { capsule, .. }, share) in segments.iter_mut().zip(shares) {
            (capsule.radius, capsule.length) =
                (capsule.radius * share, capsule.length * share.sqrt());
        }
    }
}
