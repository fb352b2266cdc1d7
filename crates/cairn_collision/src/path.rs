//! The time of impact of two shapes, while they both travel and turn.

use cairn_math::glam::{DMat3, DVec3, Quat};
use cairn_math::{Quaternion, SimdLevel};

use crate::bvh::Aabb;
use crate::convex::separation_until;
use crate::{Placed, Pose};

/// A tip that swings past a wall by a hair needs up to a hundred.
const MOST_STEPS: usize = 160;

/// The normal is sought anew this often, and whenever the old one shows no room.
const STEPS_PER_SEARCH: usize = 6;

/// Poses that mark out where one shape goes in the other's axes.
const SAMPLES: usize = 8;

/// A shape that travels and turns at steady rates.
#[derive(Clone, Copy, Debug)]
pub struct Path<'a> {
    pub start: Placed<'a>,
    /// What it turns about, at the start.
    pub pivot: DVec3,
    pub shift: DVec3,
    /// As a rotation vector.
    pub turn: DVec3,
    /// The most that its surface moves outward for each radian, in m.
    pub swing_radius: f64,
}

/// How far two shapes can go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    /// Of their paths.
    pub share: f64,
    /// If not, the search gave up there.
    pub is_sure: bool,
}

impl<'a> Path<'a> {
    fn at(&self, share: f64) -> Placed<'a> {
        if share == 0.0 || self.turn == DVec3::ZERO {
            let mut placed = self.start;
            placed.pose.origin += self.shift * share;
            return placed;
        }
        let turn = Quaternion::from_rotation_vector((self.turn * share).as_vec3().into());
        let axes = DMat3::from_quat(Quat::from(turn).as_dquat().normalize());
        let origin = self.pivot + self.shift * share - axes * self.pivot;
        Placed {
            shape: self.start.shape,
            pose: Pose { origin, axes }.then(&self.start.pose),
        }
    }

    fn swing(&self) -> f64 {
        self.turn.length() * self.swing_radius
    }

    /// The most that a point of its core accelerates, in m for each path squared.
    fn bend(&self) -> f64 {
        self.turn.length_squared() * self.swing_radius
    }

    /// Where `solid`, which must have a volume, first sinks into this shape by about `depth`
    /// more than it has already. Only pairs of pieces that `may_meet` count, and that start less
    /// than `lodged` deep. `guess` is a normal along which the two start apart, or zero.
    ///
    /// It is Mirtich's conservative advancement: no step is longer than the gap allows.
    pub fn stop(
        &self,
        solid: &Self,
        guess: DVec3,
        [depth, lodged]: [f64; 2],
        simd: SimdLevel,
        may_meet: &dyn Fn([u32; 2]) -> bool,
    ) -> Option<Stop> {
        let pair = Paths {
            paths: [self, solid],
            ends: [self.at(1.0), solid.at(1.0)],
        };
        let mut stop: Option<Stop> = None;
        for part in 0..solid.start.solids().count() as u32 {
            let region = pair.region(part);
            self.start.each_piece_in(simd, region, |piece| {
                if may_meet([piece, part]) {
                    let own = pair.stop_of_pieces([piece, part], &region, guess, [depth, lodged]);
                    // A sure stop counts for more than an earlier doubt.
                    let rank = |stop: &Stop| (!stop.is_sure, stop.share.to_bits());
                    stop = stop.into_iter().chain(own).min_by_key(rank);
                }
            });
        }
        stop
    }
}

/// The paths of a shape and of a solid.
struct Paths<'a> {
    paths: [&'a Path<'a>; 2],
    ends: [Placed<'a>; 2],
}

impl Paths<'_> {
    /// Where in the shape's axes a part of the solid goes, unless the shape has no use for that.
    fn region(&self, part: u32) -> Aabb {
        let [shape, solid] = self.paths;
        if shape.start.shape.is_convex_solid() {
            return Aabb::EMPTY;
        }
        let bounds =
            |[shape, solid]: [Placed; 2]| solid.piece(part, &Aabb::EMPTY).bounds_in(&shape.pose);
        let region = bounds([shape.start, solid.start]).union(bounds(self.ends));
        if shape.turn == DVec3::ZERO && solid.turn.length_squared() < 1.0 {
            // An arc is this near its chord.
            return region.grown(0.125 * solid.bend() as f32);
        }
        let between = (1..SAMPLES).map(|sample| {
            let share = sample as f64 / SAMPLES as f64;
            bounds([shape.at(share), solid.at(share)])
        });
        let swing = shape.swing() + solid.swing();
        (between.fold(region, Aabb::union)).grown(0.5 * swing as f32 / SAMPLES as f32)
    }

    fn stop_of_pieces(
        &self,
        [piece, part]: [u32; 2],
        region: &Aabb,
        guess: DVec3,
        [depth, lodged]: [f64; 2],
    ) -> Option<Stop> {
        let [shape, solid] = self.paths;
        let (swing, bend) = (shape.swing() + solid.swing(), shape.bend() + solid.bend());
        let closing = |normal: DVec3| (shape.shift - solid.shift).dot(normal) + swing;
        // A gap need not be the widest if it is `enough`, or would outlast the paths.
        let measure = |share: f64, guess: DVec3, enough: f64| {
            separation_until(
                &shape.at(share).piece(piece, region),
                &solid.at(share).piece(part, region),
                guess,
                guess != DVec3::ZERO,
                |normal, gap| gap > enough || gap > (closing(normal) * (1.0 - share)).max(0.0),
            )
        };
        let ends = [
            self.ends[0].piece(piece, region),
            self.ends[1].piece(part, region),
        ];
        let depth = depth.min(0.5 * ends[1].thickness);
        let (mut share, mut now) = (
            0.0,
            measure(
                0.0,
                guess,
                if guess == DVec3::ZERO { f64::MAX } else { 0.0 },
            ),
        );
        if now.gap < -lodged {
            return None;
        }
        let (floor, mut is_sure) = (now.gap.min(0.0) - depth, false);
        for step in 1..=MOST_STEPS {
            if now.gap - floor <= 0.25 * depth {
                // An old normal may have led to a way out that is not the shortest.
                let fresh = measure(share, DVec3::ZERO, f64::MAX);
                now = if fresh.gap > now.gap { fresh } else { now };
            }
            let (room, left) = (now.gap - floor, 1.0 - share);
            is_sure = room <= 0.25 * depth;
            if is_sure {
                break;
            } else if room > closing(now.normal) * left {
                return None;
            }
            let last_gap = -ends[1].level(-now.normal) - ends[0].level(now.normal);
            let curved = safe_share(room, now.gap - last_gap, bend * left * left)?;
            share += (curved * left).max(room / closing(now.normal));
            // Against a wall the old normal stays the best, and testing it is a fraction of a search.
            let enough = if step % STEPS_PER_SEARCH == 0 {
                f64::MAX
            } else {
                floor + 0.25 * depth
            };
            now = measure(share, now.normal, enough);
        }
        Some(Stop { share, is_sure })
    }
}

/// The share u of the way for which a gap keeps some `room`, or none if it does to the end. It
/// shrinks by `loss` in all, and so by no more than `loss` u + ½ `bend` u (1 − u) on the way.
fn safe_share(room: f64, loss: f64, bend: f64) -> Option<f64> {
    let rate = loss + 0.5 * bend;
    let discriminant = rate * rate - 2.0 * bend * room;
    let share = 2.0 * room / (rate + discriminant.sqrt());
    (0.0..=1.0).contains(&share).then_some(share)
}
