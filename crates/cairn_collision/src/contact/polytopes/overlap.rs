//! The corners of the overlap of two facing features, as seen along the normal.
//!
//! The squarer face is the reference. Each corner is an end of a clipped edge of the other feature,
//! or a corner of the reference under it.

use cairn_math::glam::{DVec3, Vec3};
use cairn_math::{LANES, Lanes, Mask, Matrix, Part, Real, Simd, Vector, Wide, WideMask, set_bits};

use super::super::face_clip::widest_four;
use super::super::{MAX_POINTS, Point};
use super::Polytope;
use super::search::{Found, Query};
use crate::Pose;
use crate::convex::{Convex, Core, LEAST_SQUARENESS, MOST_CORNERS};
use crate::general::FLUSH;

/// A face, an edge or a point in each lane. One with fewer than `count` corners repeats its first.
#[derive(Clone, Debug, Default)]
struct Feature {
    corners: [Vector<Lanes>; MOST_CORNERS],
    /// Zero unless it is a face.
    normal: Vector<Lanes>,
    counts: [usize; LANES],
    count: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Overlap {
    /// Of each shape, in its own axes.
    features: [Feature; 2],
    /// The reference and the other feature, across the normal. Each ends with its first corner again,
    /// and the other has its heights over the reference in z.
    outlines: [[Vector<Lanes>; MOST_CORNERS + 1]; 2],
    candidates: Vec<Vector<Lanes>>,
}

impl Feature {
    #[inline(always)]
    fn load<'a>(
        &mut self,
        lanes: u32,
        shape: impl Fn(usize) -> &'a Polytope<'a>,
        toward: &Vector<Lanes>,
    ) {
        let counts = &mut self.counts;
        *counts = [0; LANES];
        for lane in set_bits(lanes) {
            let (shape, count) = (shape(lane), &mut counts[lane]);
            let core =
                Convex::of(shape.shape, &Pose::IDENTITY).map_or(Core::Segment(0.0), |own| own.core);
            let direction = Vec3::from(toward.lane(lane)).as_dvec3();
            let normal = core.face(direction, direction, |at: DVec3| {
                self.corners[*count].set_lane(lane, Vector::from(at.as_vec3()) + shape.origin);
                *count += 1;
            });
            self.normal.set_lane(lane, normal.as_vec3().into());
        }
        self.count = counts.iter().copied().fold(0, usize::max);
        for lane in set_bits(lanes) {
            let first = self.corners[0].lane(lane);
            for corner in &mut self.corners[counts[lane]..self.count] {
                corner.set_lane(lane, first);
            }
        }
    }

    #[inline(always)]
    fn corner<S: Simd>(&self, part: Part<S>, index: usize) -> Vector<Wide<S>> {
        self.corners[if index < self.count { index } else { 0 }].load(part)
    }
}

impl Overlap {
    /// The points of the wanted lanes that are within the query's margin. `margin` is its part that
    /// is for the shapes' size.
    #[inline(always)]
    pub fn points<S: Simd>(
        &mut self,
        part: Part<S>,
        shapes: &[[Polytope; 2]; LANES],
        query: &Query<S>,
        met: &Found<S>,
        margin: Wide<S>,
    ) -> [Point<Wide<S>>; MAX_POINTS] {
        let (normal, zero, lanes) = (
            met.normal,
            part.splat(0.0),
            part.block_bits(query.is_wanted),
        );
        let mut toward = Vector::<Lanes>::default();
        toward.store(part, normal);
        self.features[0].load(lanes, |lane| &shapes[lane][0], &toward);
        toward.store(part, -query.axes.project(normal));
        self.features[1].load(lanes, |lane| &shapes[lane][1], &toward);

        let [first, second] = &self.features;
        let facings = [
            first.normal.load(part),
            query.axes * second.normal.load(part),
        ];
        let flipped = (facings[0].dot(normal) + 1e-6).less(-facings[1].dot(normal));
        let up = Vector::select(flipped, -normal, normal);
        let across = up.perpendicular();
        let frame = Matrix::new(across, up.cross(across), up);
        let (facing, other_facing) = (
            frame.project(Vector::select(flipped, facings[1], facings[0])),
            frame.project(Vector::select(flipped, facings[0], facings[1])),
        );
        let is_square = query.is_wanted & facing.z.above(LEAST_SQUARENESS as f32);
        let slope = (facing * (part.splat(1.0) / facing.z)).or_zero(is_square);

        // From the second core's nearest point, so that a pebble stays exact on wide ground.
        let (flips, mut counts) = (part.block_bits(flipped), [0; 2]);
        for lane in set_bits(lanes) {
            let flip = flips as usize >> lane & 1;
            counts = [
                counts[0].max(self.features[flip].counts[lane]),
                counts[1].max(self.features[1 - flip].counts[lane]),
            ];
        }
        let ([reference, incident], shift, mut level) =
            (&mut self.outlines, query.position - met.on_second, zero);
        for index in 0..counts[0].max(counts[1]) {
            let of_first = frame.project(first.corner(part, index) - met.on_second);
            let of_second = frame.project(query.axes * second.corner(part, index) + shift);
            let (own, other) = (
                Vector::select(flipped, of_second, of_first),
                Vector::select(flipped, of_first, of_second),
            );
            if index == 0 {
                level = own.dot(slope);
            }
            reference[index].store(part, own);
            incident[index].store(
                part,
                Vector::new(other.x, other.y, other.dot(slope) - level - query.radii),
            );
        }
        let starts = [reference[0].load(part), incident[0].load(part)];
        reference[counts[0]].store(part, starts[0]);
        incident[counts[1]].store(part, starts[1]);
        let (reference, incident) = (&reference[..=counts[0]], &incident[..=counts[1]]);

        self.candidates
            .resize(3 * MOST_CORNERS + 2, Vector::default());
        let mut candidates = Candidates {
            part,
            list: &mut self.candidates,
            len: 0,
            deepest: part.splat(f32::MAX),
            reach: query.margin,
        };
        // A little slack keeps the corners of flush faces from being lost to rounding.
        clip_edges(
            reference,
            incident,
            query.scale * 1e-4,
            is_square,
            &mut candidates,
        );
        let is_face = is_square & other_facing.z.below(-0.1 * LEAST_SQUARENESS as f32);
        let rise = other_facing * (part.splat(-1.0) / other_facing.z) + slope;
        covered_corners(reference, incident, rise, is_face, &mut candidates);
        let is_missed = query.is_wanted & (met.gap + margin * FLUSH).less(candidates.deepest);
        candidates.reach = Wide::select(
            is_missed,
            query.margin.greater(met.gap + margin * FLUSH),
            query.margin,
        );
        candidates.add(is_missed, Vector::new(zero, zero, met.gap));

        let list = candidates.list[..candidates.len.max(1)].iter().map(
            #[inline(always)]
            |at| at.load(part),
        );
        let (corners, present) = widest_four(list, candidates.reach, margin * 0.1, 0.1);
        let mut points = [Point {
            position: up,
            separation: zero,
        }; MAX_POINTS];
        // The reference has no skin.
        let nearest_level = -(met.gap + query.radii).or_zero(!flipped);
        for k in 0..MAX_POINTS {
            let Vector { x, y, z } = corners[k];
            let is_nearest = is_missed & (x.abs() + y.abs()).at_most(zero);
            let surface =
                Wide::select(is_nearest, nearest_level, level - x * slope.x - y * slope.y);
            points[k] = Point {
                position: met.on_second + frame * Vector::new(x, y, surface + z * 0.5),
                separation: z,
            }
            .only_if(present[k] & query.is_wanted);
        }
        points
    }
}

struct Candidates<'a, S: Simd> {
    part: Part<S>,
    list: &'a mut [Vector<Lanes>],
    len: usize,
    deepest: Wide<S>,
    reach: Wide<S>,
}

impl<S: Simd> Candidates<'_, S> {
    #[inline(always)]
    fn add(&mut self, is_valid: WideMask<S>, mut at: Vector<Wide<S>>) {
        let is_valid = is_valid & at.z.less(self.reach);
        at.z = Wide::select(is_valid, at.z, at.z.constant(f32::MAX));
        self.deepest = at.z.lesser(self.deepest);
        self.list[self.len].store(self.part, at);
        self.len += usize::from(is_valid.any());
    }
}

/// Adds the ends of what is left of each `incident` edge over the `reference`.
#[inline(always)]
fn clip_edges<S: Simd>(
    reference: &[Vector<Lanes>],
    incident: &[Vector<Lanes>],
    slack: Wide<S>,
    lanes: WideMask<S>,
    candidates: &mut Candidates<S>,
) {
    let part = candidates.part;
    for edge in incident.windows(2) {
        let (from, to) = (edge[0].load(part), edge[1].load(part));
        if !(lanes & from.z.lesser(to.z).less(candidates.reach)).any() {
            continue;
        }
        let (mut enter, mut leave, mut is_left) = (slack.constant(0.0), slack.constant(1.0), lanes);
        for side in reference.windows(2) {
            let side = [side[0].load(part), side[1].load(part)];
            let along = side[1] - side[0];
            let leeway = slack * along.x.abs().greater(along.y.abs());
            let start = along.cross(from - side[0]).z + leeway;
            let end = along.cross(to - side[0]).z + leeway;
            let share = start / (start - end);
            enter = Wide::select(start.below(0.0), enter.greater(share), enter);
            leave = Wide::select(end.below(0.0), leave.lesser(share), leave);
            is_left = is_left & !(start.below(0.0) & end.below(0.0));
        }
        is_left = is_left & enter.at_most(leave) & from.z.lesser(to.z).less(candidates.reach);
        candidates.add(is_left, from + (to - from) * enter);
        candidates.add(is_left & leave.below(1.0), from + (to - from) * leave);
    }
}

/// Adds the corners of the `reference` that are under the `incident` face, whose height grows by
/// `rise` for each step in x and y.
#[inline(always)]
fn covered_corners<S: Simd>(
    reference: &[Vector<Lanes>],
    incident: &[Vector<Lanes>],
    rise: Vector<Wide<S>>,
    lanes: WideMask<S>,
    candidates: &mut Candidates<S>,
) {
    let (part, start) = (candidates.part, incident[0].load(candidates.part));
    for corner in &reference[..reference.len() - 1] {
        let corner = corner.load(part);
        let height = start.z + (corner.x - start.x) * rise.x + (corner.y - start.y) * rise.y;
        let mut is_covered = lanes & height.less(candidates.reach);
        if !is_covered.any() {
            continue;
        }
        for side in incident.windows(2) {
            let side = [side[0].load(part), side[1].load(part)];
            is_covered = is_covered & !(side[1] - side[0]).cross(corner - side[0]).z.above(0.0);
        }
        candidates.add(is_covered, Vector::new(corner.x, corner.y, height));
    }
}
