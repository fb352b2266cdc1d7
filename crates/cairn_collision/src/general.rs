//! Contact manifolds for any two shapes, one pair at a time.

mod groups;
mod internal_edges;
mod reduce;
mod terrain;

use cairn_math::glam::DVec3;
use cairn_math::{Real, Vector};
use smallvec::SmallVec;

use crate::contact::Manifold;
use crate::convex::{
    self, Candidate, Convex, Core, MOST_CORNERS, Separation, cast, clip, separation_until,
};
use crate::{Placed, Pose};
pub use groups::MAX_MANIFOLDS;
pub use internal_edges::{Blend, ManifoldBuilder, Plane};

/// Beside a curved piece, a normal within this cosine of a flat face's is that face's.
const SNAP_COSINE: f64 = 0.9999;

/// A pair with a wide kernel is followed along its path if it will slide by this many margins.
/// A slower one strays from its tangent plane by too little to see.
const GRAZE_MARGINS: f32 = 2.0;

/// Any other is followed if it will move by this many, whichever way: between two edges the normal
/// can swing right round.
pub(crate) const PATH_MARGINS: f64 = 0.25;

/// The solver brakes for a gap that would close up to a substep after the step ends. So a path is
/// followed for this many steps.
pub const LOOK_AHEAD: f32 = 2.0;

/// A ball of this share of a solid's half width, around its centre, lies well inside it.
pub const HEART: f64 = 0.4;

/// Free room around a solid is looked for up to this many times its thickness and travel.
pub const MOST_CLEARANCE: f32 = 16.0;

/// Surfaces that differ in level by less than this share of the margin are flush.
pub const FLUSH: f32 = 0.05;

/// Whether a gap is about to close while the shapes slide so far that its normal may change.
#[inline(always)]
pub fn is_graze<T: Real>(
    travel: Vector<T>,
    normal: Vector<T>,
    gap: T,
    margin: T,
    swing: T,
) -> T::Mask {
    let (closing, least_slide) = (-travel.dot(normal), margin * GRAZE_MARGINS);
    let slides = (least_slide * least_slide).less(travel.length_squared() - closing * closing);
    will_close(gap, closing, margin, swing) & slides
}

#[inline(always)]
pub(crate) fn will_close<T: Real>(gap: T, closing: T, margin: T, swing: T) -> T::Mask {
    swing.less(gap) & gap.less((closing * LOOK_AHEAD).lesser(closing + margin + swing))
}

/// Two shapes in common axes, and how they are about to move. Lengths are in m.
#[derive(Clone, Copy, Debug)]
pub struct Approach<'a> {
    pub first: Placed<'a>,
    /// It must have a volume.
    pub second: Placed<'a>,
    /// How far the second shape is about to move on the first.
    pub travel: DVec3,
    /// How far it is about to turn on the first, as a rotation vector, and about which point.
    pub turn: DVec3,
    pub pivot: DVec3,
    /// Points up to this far apart are kept, besides those that the motion would close.
    pub margin: f64,
    /// How far turning may bring the surfaces together.
    pub swing: f64,
    /// From 0 to 1, the first body's part in giving way to a push.
    pub first_share: f64,
    /// The last normal, or zero.
    pub guess: DVec3,
    /// Whether they were in contact along it. If not, it may be a poor way out of an overlap.
    pub were_touching: bool,
}

/// Where two pieces touch or soon will.
#[derive(Clone, Copy, Debug)]
struct Meeting {
    /// The share of the travel at which `then` holds.
    share: f64,
    then: Separation,
}

impl Approach<'_> {
    /// The manifold of two convex solids; none for other shapes.
    pub fn manifold(&self) -> Option<Manifold<f32>> {
        let first = Convex::of(self.first.shape, &self.first.pose)?;
        let second = Convex::of(self.second.shape, &self.second.pose)?;
        Some(
            match self.meet(&first, &second, self.guess, self.were_touching) {
                Err(miss) => reduce::empty(miss.normal, miss.gap),
                Ok(meeting) => {
                    let mut candidates = SmallVec::<[Candidate; 4 * MOST_CORNERS]>::new();
                    self.each_spot(&first, &second, &meeting, |candidate| {
                        candidates.push(candidate)
                    });
                    reduce::manifold(
                        self.second.shape.space(),
                        meeting.then.normal,
                        &candidates,
                        self.margin,
                    )
                }
            },
        )
    }

    /// The widest separation along `normal` that is worth a point.
    #[inline]
    fn reach(&self, normal: DVec3) -> f64 {
        self.margin + self.swing + (-self.travel.dot(normal)).max(0.0)
    }

    #[inline(always)]
    fn is_graze(&self, normal: DVec3, gap: f64) -> bool {
        let closing = -self.travel.dot(normal) as f32;
        will_close(gap as f32, closing, self.margin as f32, self.swing as f32)
            && self.travel.length() > PATH_MARGINS * self.margin
    }

    /// Whether `solid` is out of reach of a triangle, beyond the edge through `corner` that faces
    /// `outward`. Its core is at least `rise` from the triangle's plane.
    #[inline(always)]
    fn is_clear_of_edge(&self, solid: &Convex, corner: DVec3, outward: DVec3, rise: DVec3) -> bool {
        let beyond = (solid.support(-outward) - corner).dot(outward);
        let offset = rise + outward * (beyond / outward.length_squared());
        let distance = offset.length();
        beyond > 0.0 && distance - solid.radius >= self.reach(offset / distance)
    }

    /// How two pieces meet, or else how far apart they are at least.
    #[inline]
    fn meet(
        &self,
        first: &Convex,
        second: &Convex,
        guess: DVec3,
        is_trusted: bool,
    ) -> Result<Meeting, Separation> {
        let is_out_of_reach = |normal: DVec3, gap: f64| gap >= self.reach(normal);
        let now = separation_until(first, second, guess, is_trusted, is_out_of_reach);
        if is_out_of_reach(now.normal, now.gap) {
            return Err(now);
        }
        let (share, mut then) = match self.is_graze(now.normal, now.gap) {
            true => {
                let steps = f64::from(LOOK_AHEAD);
                let (share, then) =
                    cast(first, second, now, self.travel * steps, self.swing).ok_or(now)?;
                (share * steps, then)
            }
            false => (0.0, now),
        };
        if first.is_curved() || second.is_curved() {
            let flat = [
                first.face_normal(then.normal),
                -second.face_normal(-then.normal),
            ];
            let near = flat
                .into_iter()
                .find(|flat| flat.dot(then.normal) > SNAP_COSINE);
            then.normal = near.unwrap_or(then.normal);
        }
        Ok(Meeting { share, then })
    }

    /// Visits at least one point of a meeting, as it is now.
    #[inline]
    fn each_spot(
        &self,
        first: &Convex,
        second: &Convex,
        &Meeting { share, then }: &Meeting,
        mut visit: impl FnMut(Candidate),
    ) {
        let (normal, travel) = (then.normal, self.travel * share);
        let closing = -travel.dot(normal);
        // The point stays with the body that gives way, whose lever matters most.
        let slide = travel + normal * closing;
        let back = normal * (0.5 * closing) - slide * (1.0 - self.first_share);
        let mut visit_now = |candidate: Candidate| {
            visit(Candidate {
                position: candidate.position + back,
                separation: candidate.separation + closing,
                ..candidate
            });
        };
        let (reach, mut deepest) = (self.reach(normal) - closing, f64::MAX);
        clip(
            first,
            &second.moved(travel),
            normal,
            self.turn,
            |candidate| {
                if candidate.separation < reach {
                    deepest = deepest.min(candidate.separation);
                    visit_now(candidate);
                }
            },
        );
        if deepest > then.gap + self.flush() {
            visit_now(Candidate {
                position: then.on_first + normal * (0.5 * then.gap),
                separation: then.gap,
                is_guard: false,
            });
        }
        self.guard(first, second, normal)
            .into_iter()
            .for_each(visit);
    }

    /// A point under the centre of the body that gives way, if that is about to hit the other.
    ///
    /// Stopped only at a corner, a fast body would turn about it and carry on through.
    #[inline]
    fn guard(&self, first: &Convex, second: &Convex, normal: DVec3) -> Option<Candidate> {
        let (wall, bullet, normal, travel) = match self.first_share > 0.5 {
            true => (second, first, -normal, -self.travel),
            false => (first, second, normal, self.travel),
        };
        let (closing, radius) = (-travel.dot(normal), HEART * bullet.thickness);
        if closing < radius || matches!(bullet.core, Core::Segment(0.0)) {
            return None;
        }
        let center = bullet.center();
        let separation = center.dot(normal) - radius - wall.level(normal);
        if !(0.0..closing).contains(&separation) {
            return None;
        }
        let heart = Convex {
            radius,
            ..Convex::bare(Core::Segment(0.0), Pose::at(center))
        };
        cast(
            wall,
            &heart,
            convex::separation(wall, &heart, normal),
            travel,
            0.0,
        )?;
        Some(Candidate {
            position: center - normal * (radius + 0.5 * separation),
            separation,
            is_guard: true,
        })
    }

    #[inline]
    fn flush(&self) -> f64 {
        f64::from(FLUSH) * self.margin
    }
}
