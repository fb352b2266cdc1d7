//! The direction along which two convex pieces are farthest apart, or overlap least.
//!
//! Apart, this is the distance algorithm of Gilbert, Johnson and Keerthi. In an overlap the same
//! search runs as if the pieces had been drawn just clear along the best direction so far, which
//! can only give a better one. From the last step's normal that takes a round or two. It finds a
//! local best, so a deep overlap starts again from the best face of either piece.

use cairn_math::glam::DVec3;

use super::Convex;
use super::simplex::{Simplex, Vertex};

/// How far clear overlapping pieces are drawn, as a share of the thinner one's half width.
const CLEARANCE: f64 = 1e-4;
/// The search ends when it could gain less than this share.
const PRECISION: f64 = 1e-7;
/// An overlap of more than this share is deep.
const SHALLOW: f64 = 0.1;

/// Flat faces need a few of each. Curved ones may use them all.
const MOST_ROUNDS: usize = 12;
const MOST_STEPS: usize = 48;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Separation {
    /// The unit vector from the first piece to the second.
    pub normal: DVec3,
    /// Between the surfaces along the normal; negative in an overlap.
    pub gap: f64,
    /// The first piece's point that is nearest the second, or deepest in it.
    pub on_first: DVec3,
}

/// The gap between the cores along one direction, and the points that set it.
#[derive(Clone, Copy)]
struct Probe {
    normal: DVec3,
    gap: f64,
    vertex: Vertex,
}

struct Search<'a, F> {
    pieces: [&'a Convex<'a>; 2],
    scale: f64,
    is_enough: F,
    best: Probe,
    simplex: Simplex,
}

/// `guess` is a unit vector, or zero for none.
pub(crate) fn separation(first: &Convex, second: &Convex, guess: DVec3) -> Separation {
    separation_until(first, second, guess, guess != DVec3::ZERO, |_, _| false)
}

/// Stops at any normal and gap that `is_enough`. The point is then of no use. Only a trusted
/// guess is taken to be near the best way out of a shallow overlap.
#[inline]
pub(crate) fn separation_until(
    first: &Convex,
    second: &Convex,
    guess: DVec3,
    is_trusted: bool,
    is_enough: impl Fn(DVec3, f64) -> bool,
) -> Separation {
    let radii = first.radius + second.radius;
    let guess = match guess == DVec3::ZERO {
        true => (second.center() - first.center()).normalize_or(DVec3::Y),
        false => guess,
    };
    let (best, thickness) = (
        probe([first, second], guess),
        first.thickness.min(second.thickness),
    );
    let mut search = Search {
        pieces: [first, second],
        scale: if thickness.is_finite() {
            thickness
        } else {
            1.0
        },
        is_enough: |probe: &Probe| is_enough(probe.normal, probe.gap - radii),
        best,
        simplex: Simplex::new(best.vertex),
    };
    if !(search.is_enough)(&best) {
        // A rounded piece is deep in by the time that its core is.
        let is_solid = radii == 0.0 && thickness.is_finite();
        let shallow = if is_solid && is_trusted {
            -SHALLOW * thickness
        } else {
            0.0
        };
        if best.gap > shallow {
            search.climb();
        } else {
            search.start_afresh();
        }
    }
    let normal = search.best.normal;
    Separation {
        normal,
        gap: search.best.gap - radii,
        on_first: search.simplex.on_first() + normal * first.radius,
    }
}

#[inline(never)]
fn probe([first, second]: [&Convex; 2], normal: DVec3) -> Probe {
    let on_first = first.support(normal);
    let offset = second.support(-normal) - on_first;
    Probe {
        normal,
        gap: offset.dot(normal),
        vertex: Vertex { offset, on_first },
    }
}

impl<F: Fn(&Probe) -> bool> Search<'_, F> {
    fn start_afresh(&mut self) {
        if self.close_in(DVec3::ZERO) || self.best.gap > CLEARANCE * self.scale {
            return;
        }
        let (pieces, mut best) = (self.pieces, self.best);
        // A point or a ball may meet a planar piece, and has ways out that the plane lacks.
        let is_planar = pieces[0].is_planar || pieces[1].is_planar;
        for (piece, sign) in pieces.into_iter().zip([1.0, -1.0]) {
            piece.each_way_out(|way| {
                let own = probe(pieces, way * sign);
                if own.gap > best.gap && !(is_planar && way.z != 0.0) {
                    best = own;
                }
            });
        }
        (self.best, self.simplex) = (best, Simplex::new(best.vertex));
        self.climb();
    }

    fn climb(&mut self) {
        let clearance = CLEARANCE * self.scale;
        for _ in 0..MOST_ROUNDS {
            let Probe { normal, gap, .. } = self.best;
            let is_apart = gap > clearance;
            let target = normal * if is_apart { 0.0 } else { gap - clearance };
            if self.close_in(target) || is_apart || is_same(self.best.normal, normal) {
                return;
            }
        }
    }

    /// Moves the simplex to the point of the cores' difference that is nearest `target`. Says
    /// whether it met a gap that is enough.
    fn close_in(&mut self, target: DVec3) -> bool {
        let precision = PRECISION * self.scale;
        let (mut added, mut nearest) = (None, f64::MAX);
        for _ in 0..MOST_STEPS {
            let way = self.simplex.approach(target, added);
            let distance = way.length();
            if !(distance > precision && distance < nearest) {
                break;
            }
            nearest = distance;
            let normal = way * (1.0 / distance);
            let own = match is_same(normal, self.best.normal) {
                true => self.best,
                false => probe(self.pieces, normal),
            };
            let is_nearest = distance - (own.vertex.offset - target).dot(normal) <= precision;
            if own.gap > self.best.gap - if is_nearest { precision } else { 0.0 } {
                self.best = own;
                if (self.is_enough)(&own) {
                    return true;
                }
            }
            if is_nearest {
                break;
            }
            added = Some(own.vertex);
        }
        false
    }
}

#[inline]
fn is_same(a: DVec3, b: DVec3) -> bool {
    a.distance_squared(b) < 1e-20
}
