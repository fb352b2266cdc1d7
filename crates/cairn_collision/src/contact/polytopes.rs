//! Hulls against hulls, cuboids, capsules and spheres, one pair to a lane.
//!
//! It is the [general path](crate::general) in `f32`: a search for the normal, along the pair's path
//! if it is fast, and then the overlap of the two facing features. A lane whose search does not
//! settle, or ends deep, is left to that path.

mod overlap;
mod search;
mod side;

use cairn_math::{Mask, Part, Real, Simd, Vector, Wide, WideMask};

use super::{MAX_POINTS, Manifold, Pairing, Point};
use crate::general::{HEART, LOOK_AHEAD, PATH_MARGINS, will_close};
use overlap::Overlap;
use search::{Found, Query};
pub use side::Polytope;
use side::Side;

/// An overlap of more than this share of the thinner shape's half width may have a shorter way out
/// than the one found.
const SHALLOW: f32 = 0.25;

/// Rounds of a search that must settle, and of one that only looks for a gap.
const MOST_ROUNDS: usize = 16;
const QUICK_ROUNDS: usize = 2;

/// What a [`Pairing`] leaves out. Lengths are in m.
#[derive(Clone, Copy)]
pub struct Hints<T: Real> {
    /// The last normal, or zero.
    pub guess: Vector<T>,
    /// Whether they were in contact along it. If not, it may be a poor way out of an overlap.
    pub were_touching: T::Mask,
    /// Half the least width of each shape.
    pub thicknesses: [T; 2],
    /// The part of the pairing's margin that is for turning.
    pub swing: T,
    /// From 0 to 1, the first body's part in giving way to a push.
    pub first_share: T,
}

/// The shapes of a block of pairs, and room to collide them in.
#[derive(Clone, Debug, Default)]
pub struct Polytopes {
    sides: [Side; 2],
    overlap: Overlap,
}

impl Polytopes {
    /// Takes the shapes of one part's lanes. No pair may have two round ones.
    #[inline(always)]
    pub fn load<S: Simd>(&mut self, part: Part<S>, shapes: &[[Polytope; 2]; cairn_math::LANES]) {
        self.sides[0].load(part, |lane| &shapes[lane][0]);
        self.sides[1].load(part, |lane| &shapes[lane][1]);
    }

    /// Whether each shape has only flat faces.
    #[inline(always)]
    pub fn are_faceted<S: Simd>(&self, part: Part<S>) -> [WideMask<S>; 2] {
        let [first, second] = &self.sides;
        [
            !first.radius(part).above(0.0),
            !second.radius(part).above(0.0),
        ]
    }

    #[inline(always)]
    fn query<S: Simd>(
        &self,
        part: Part<S>,
        pairing: &Pairing<Wide<S>>,
        hints: &Hints<Wide<S>>,
    ) -> Query<S> {
        let (zero, [first, second]) = (part.splat(0.0), &self.sides);
        let axes = pairing.rotation.to_matrix();
        let between = first.way_to(part, pairing.position + axes * second.center(part));
        Query {
            position: pairing.position,
            axes,
            radii: first.radius(part) + second.radius(part),
            scale: hints.thicknesses[0].lesser(hints.thicknesses[1]),
            is_point: [zero.above(0.0); 2],
            guess: Vector::select(
                hints.guess.length_squared().above(0.5),
                hints.guess,
                between,
            ),
            travel: pairing.travel,
            margin: pairing.margin,
            cast: None,
            is_wanted: zero.below(1.0),
            rounds: MOST_ROUNDS,
        }
    }

    /// A normal along which the shapes are well apart, if they are, and their gap along it. It takes
    /// a fraction of the work of a manifold.
    #[inline(always)]
    pub fn separation<S: Simd>(
        &self,
        simd: S,
        part: Part<S>,
        pairing: &Pairing<Wide<S>>,
        hints: &Hints<Wide<S>>,
    ) -> (Vector<Wide<S>>, Wide<S>) {
        let query = Query {
            margin: part.splat(f32::MAX),
            rounds: QUICK_ROUNDS,
            ..self.query(part, pairing, hints)
        };
        let found = query.run(simd, part, &self.sides);
        (found.normal, found.gap)
    }

    /// The manifolds, and the lanes in which they are not to be trusted.
    #[inline(always)]
    pub fn collide<S: Simd>(
        &mut self,
        simd: S,
        part: Part<S>,
        shapes: &[[Polytope; 2]; cairn_math::LANES],
        pairing: &Pairing<Wide<S>>,
        hints: &Hints<Wide<S>>,
    ) -> (Manifold<Wide<S>>, WideMask<S>) {
        let query = self.query(part, pairing, hints);
        let now = query.run(simd, part, &self.sides);
        let mut is_near = now.gap.less(pairing.reach(now.normal));
        let is_deep =
            (now.gap + query.radii).less((query.scale * -SHALLOW).or_zero(hints.were_touching));
        let mut is_unsure = !now.is_settled | is_deep;

        let (margin, mut met) = (pairing.margin - hints.swing, now);
        let grazes = is_near
            & !is_unsure
            & will_close(
                now.gap,
                -pairing.travel.dot(now.normal),
                margin,
                hints.swing,
            )
            & (margin * PATH_MARGINS as f32).less(pairing.travel.length());
        if grazes.any() {
            let path = Query {
                guess: now.normal,
                cast: Some((hints.swing, LOOK_AHEAD)),
                is_wanted: grazes,
                ..query
            };
            let then = path.run(simd, part, &self.sides);
            let hits = grazes & then.share.at_most(part.splat(LOOK_AHEAD));
            met = Found::select(hits, then, now);
            is_near = is_near & (hits | !grazes);
            is_unsure = is_unsure | grazes & !then.is_settled;
        }
        is_near = is_near & !is_unsure;

        let absent = Point {
            position: pairing.position,
            separation: now.gap,
        };
        let mut points = [absent.absent(); MAX_POINTS];
        if is_near.any() {
            let travel = pairing.travel * met.share;
            let closing = -travel.dot(met.normal);
            let moved = Query {
                position: query.position + travel,
                margin: pairing.reach(met.normal) - closing,
                is_wanted: is_near,
                ..query
            };
            // The point stays with the body that gives way, whose lever matters most.
            let slide = travel + met.normal * closing;
            let back = met.normal * (closing * 0.5) + slide * (hints.first_share - 1.0);
            let found = self.overlap.points(part, shapes, &moved, &met, margin);
            for (point, found) in points.iter_mut().zip(&found) {
                let shifted = Point {
                    position: found.position + back,
                    separation: found.separation + closing,
                };
                *point = Point::select(is_near & found.is_present(), shifted, *point);
            }
            let guard = self.guard(
                simd,
                part,
                Query {
                    guess: met.normal,
                    is_wanted: is_near,
                    ..query
                },
                hints,
            );
            points[MAX_POINTS - 1] =
                Point::select(guard.is_present(), guard, points[MAX_POINTS - 1]);
        }
        let [a, b, c, d] = points;
        let deepest = (a.separation.lesser(b.separation)).lesser(c.separation.lesser(d.separation));
        let manifold = Manifold {
            normal: Vector::select(is_near, met.normal, now.normal),
            points,
            gap: Wide::select(is_near, deepest, now.gap),
        };
        (manifold, is_unsure)
    }

    /// A point under the centre of the body that gives way, if that is about to hit the other.
    ///
    /// Stopped only at a corner, a fast body would turn about it and carry on through.
    #[inline(always)]
    fn guard<S: Simd>(
        &self,
        simd: S,
        part: Part<S>,
        query: Query<S>,
        hints: &Hints<Wide<S>>,
    ) -> Point<Wide<S>> {
        let (normal, is_first, [first, second]) =
            (query.guess, hints.first_share.above(0.5), &self.sides);
        let heart =
            Wide::select(is_first, hints.thicknesses[0], hints.thicknesses[1]) * HEART as f32;
        let closing = -query.travel.dot(normal);
        let is_ball = is_first & first.is_ball(part) | !is_first & second.is_ball(part);
        let is_fast = query.is_wanted & heart.at_most(closing) & !is_ball;
        let center = Vector::select(
            is_first,
            first.center(part),
            query.position + query.axes * second.center(part),
        );
        let mut point = Point {
            position: center,
            separation: closing,
        };
        if !is_fast.any() {
            return point.absent();
        }
        let query = Query {
            radii: heart + Wide::select(is_first, second.radius(part), first.radius(part)),
            is_point: [is_first, !is_first],
            cast: Some((part.splat(0.0), 1.0)),
            ..query
        };
        let gap = query.probe(part, &self.sides, normal).offset.dot(normal) - query.radii;
        let is_wanted = is_fast & !gap.below(0.0) & gap.less(closing);
        let then = Query { is_wanted, ..query }.run(simd, part, &self.sides);
        let depth = heart + gap * 0.5;
        point.position += normal * Wide::select(is_first, depth, -depth);
        point.separation = gap;
        point.only_if(is_wanted & then.share.at_most(part.splat(1.0)))
    }
}
