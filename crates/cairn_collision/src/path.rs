//! Whether two shapes meet while they both travel and turn.

use cairn_math::glam::{DMat3, DVec3, Quat};
use cairn_math::{Quaternion, SimdLevel};

use crate::bvh::Aabb;
use crate::convex::separation;
use crate::{Placed, Pose};

/// A tip that passes a wall by a hair needs about a hundred.
const MOST_STEPS: usize = 160;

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
        if share == 0.0 {
            return self.start;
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

    /// Where `solid`, which must have a volume, first sinks into this shape by about `depth`
    /// more than it has already. Only pairs of pieces that `may_meet` count.
    ///
    /// It is Mirtich's conservative advancement: no step is longer than the gap allows.
    pub fn stop(
        &self,
        solid: &Self,
        depth: f64,
        simd: SimdLevel,
        may_meet: &dyn Fn([u32; 2]) -> bool,
    ) -> Option<Stop> {
        let mut stop: Option<Stop> = None;
        for part in 0..solid.start.solids().count() as u32 {
            let region = self.region_of(solid, part);
            self.start.each_piece_in(simd, region, |piece| {
                if may_meet([piece, part]) {
                    let own = self.stop_of_pieces(solid, [piece, part], &region, depth);
                    // A sure stop counts for more than an earlier doubt.
                    let rank = |stop: &Stop| (!stop.is_sure, stop.share.to_bits());
                    stop = stop.into_iter().chain(own).min_by_key(rank);
                }
            });
        }
        stop
    }

    /// Where in this shape's axes a part of `solid` goes, unless the shape has no use for that.
    fn region_of(&self, solid: &Self, part: u32) -> Aabb {
        if self.start.shape.is_convex_solid() {
            return Aabb::EMPTY;
        }
        let bounds = |sample: usize| {
            let share = sample as f64 / SAMPLES as f64;
            (solid.at(share).piece(part, &Aabb::EMPTY)).bounds_in(&self.at(share).pose)
        };
        let swing = solid.swing() + self.swing();
        let region = (0..=SAMPLES).map(bounds).fold(Aabb::EMPTY, Aabb::union);
        region.grown(0.5 * swing as f32 / SAMPLES as f32)
    }

    fn stop_of_pieces(
        &self,
        solid: &Self,
        [piece, part]: [u32; 2],
        region: &Aabb,
        depth: f64,
    ) -> Option<Stop> {
        let measure = |share: f64, guess: DVec3| {
            let (first, second) = (self.at(share), solid.at(share));
            separation(
                &first.piece(piece, region),
                &second.piece(part, region),
                guess,
            )
        };
        let (mut share, mut now) = (0.0, measure(0.0, DVec3::ZERO));
        let depth = depth.min(0.5 * solid.start.piece(part, region).thickness);
        let (floor, swing) = (now.gap.min(0.0) - depth, self.swing() + solid.swing());
        let mut is_sure = false;
        for _ in 0..MOST_STEPS {
            let room = now.gap - floor;
            let closing = (self.shift - solid.shift).dot(now.normal) + swing;
            is_sure = room <= 0.25 * depth;
            if is_sure {
                break;
            } else if room > closing * (1.0 - share) {
                return None;
            }
            share += room / closing;
            now = measure(share, now.normal);
        }
        Some(Stop { share, is_sure })
    }
}
