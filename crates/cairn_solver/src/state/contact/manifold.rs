//! A manifold as it lasts between steps: a plane, and points by their coordinates in it.

use core::cell::Cell;

use cairn_collision::contact::{ABSENT, MAX_POINTS, Manifold, most_points};
use cairn_math::{Part, Quad, Real, Simd, Space, Vector, Wide};
use serde::{Deserialize, Serialize};

use super::Placement;

/// Geometry is in the first body's axes, from its centre of mass.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Patch<T> {
    pub normal: Vector<T>,
    /// Where friction acts.
    pub center: Vector<T>,
    /// Each point's distance from the centre along the normal's [tangents](Space::tangents).
    pub x: [T; MAX_POINTS],
    pub y: [T; MAX_POINTS],
    pub separations: [T; MAX_POINTS],
    pub friction: T,
    pub restitution: T,
    /// Along the normal at each point, in N. Forces, unlike impulses, outlast a change of step.
    pub forces: [T; MAX_POINTS],
    /// The sliding friction on the second body in world axes, in N, then the twisting, in N·m.
    pub grip: [T; 4],
}

impl<T: Real> Patch<T> {
    #[inline(always)]
    fn from_fields([place, first, loads, rest, later, later_loads, y]: [[T; 4]; 7]) -> Self {
        Self {
            normal: Vector::new(place[0], place[1], rest[0]),
            center: Vector::new(place[2], place[3], rest[1]),
            x: [first[0], first[1], later[0], later[1]],
            y,
            separations: [first[2], first[3], later[2], later[3]],
            friction: rest[2],
            restitution: rest[3],
            forces: [loads[0], loads[1], later_loads[0], later_loads[1]],
            grip: [loads[2], loads[3], later_loads[2], later_loads[3]],
        }
    }

    /// The plane needs only the first four, which make one cache line.
    #[inline(always)]
    pub fn fields(&self) -> [[T; 4]; 7] {
        let (normal, center, x, gaps) = (self.normal, self.center, self.x, self.separations);
        let [loads, later_loads] = Self::load_fields(self.forces, self.grip);
        [
            [normal.x, normal.y, center.x, center.y],
            [x[0], x[1], gaps[0], gaps[1]],
            loads,
            [normal.z, center.z, self.friction, self.restitution],
            [x[2], x[3], gaps[2], gaps[3]],
            later_loads,
            self.y,
        ]
    }

    /// For [`StoredManifold::with_loads`].
    #[inline(always)]
    pub fn load_fields([a, b, c, d]: [T; MAX_POINTS], [x, y, z, twist]: [T; 4]) -> [[T; 4]; 2] {
        [[a, b, x, y], [c, d, z, twist]]
    }

    #[inline(always)]
    pub fn position(&self, space: Space, point: usize) -> Vector<T> {
        let [tangent, bitangent] = space.tangents(self.normal);
        let on_line = self.center + tangent * self.x[point];
        match space {
            Space::Plane => space.linear(on_line),
            Space::Volume => on_line + bitangent * self.y[point],
        }
    }

    /// With constants for all that a patch of this space lacks.
    #[inline(always)]
    fn within(mut self, space: Space) -> Self {
        if space.is_plane() {
            let zero = self.friction.constant(0.0);
            (self.normal, self.center) = (space.linear(self.normal), space.linear(self.center));
            self.y = [zero; MAX_POINTS];
            for k in most_points(space)..MAX_POINTS {
                (self.x[k], self.forces[k], self.grip[k]) = (zero, zero, zero);
                self.separations[k] = zero.constant(ABSENT);
            }
        }
        self
    }

    #[inline(always)]
    pub fn has_several_points(&self) -> T::Mask {
        let [_, b, c, d] = self.separations;
        b.lesser(c).lesser(d).below(0.5 * ABSENT)
    }

    /// The separations now, to first order in the motion since the patch was found.
    #[inline(always)]
    pub fn separations_at(
        &self,
        space: Space,
        now: Placement<T>,
        then: Placement<T>,
    ) -> [T; MAX_POINTS] {
        let (shift, turn) = now.since(space, then);
        let [tangent, bitangent] = space.tangents(self.normal);
        let lift = space.dot(
            shift + space.swing(turn, self.center - then.position),
            self.normal,
        );
        let (slope_x, slope_y) = (-turn.dot(bitangent), turn.dot(tangent));
        let mut separations = self.separations;
        for (k, separation) in separations[..most_points(space)].iter_mut().enumerate() {
            *separation += match space {
                Space::Plane => lift - turn.z * self.x[k],
                Space::Volume => lift + slope_x * self.x[k] + slope_y * self.y[k],
            };
        }
        separations
    }

    /// The patch for `manifold`, which takes over this one's forces for a warm start.
    /// Points more than `band`
    /// above the deepest have no say in where friction acts.
    #[inline(always)]
    pub fn succeeded_by(&self, space: Space, manifold: &Manifold<T>, band: T) -> Self {
        let (points, zero) = (manifold.points, band.constant(0.0));
        let [a, b, c, d] = points;
        let (weights, deepest) = weights(
            [a.separation, b.separation, c.separation, d.separation],
            band,
        );
        // Measured from a point, the centre of one point is exact, and a capsule can balance.
        let (mut moment, mut total) = (Vector::uniform(zero), weights[0]);
        for (point, &weight) in points[1..most_points(space)].iter().zip(&weights[1..]) {
            moment += (point.position - a.position) * weight;
            total += weight;
        }
        let mut next = Self {
            normal: manifold.normal,
            center: a.position + moment * total.inverse_or_zero(),
            forces: [zero; MAX_POINTS],
            ..*self
        };
        let [tangent, bitangent] = space.tangents(next.normal);
        for (k, point) in points.iter().enumerate() {
            let offset = (point.position - next.center).or_zero(point.is_present());
            (next.x[k], next.y[k]) = (space.dot(offset, tangent), offset.dot(bitangent));
            next.separations[k] = point.separation;
        }
        next = next.within(space);
        next.inherit_forces(space, self, deepest.below(0.5 * ABSENT));
        next.within(space)
    }

    /// [`succeeded_by`](Self::succeeded_by), for a manifold with no point but the first.
    #[inline(always)]
    pub fn succeeded_by_point(&self, manifold: &Manifold<T>) -> Self {
        let (point, zero) = (manifold.points[0], manifold.gap.constant(0.0));
        let kept = point.is_present() & self.faces_like(manifold.normal);
        let ([a, b, c, d], [x, y, z, _]) = (self.forces, self.grip);
        let absent = zero.constant(ABSENT);
        Self {
            normal: manifold.normal,
            center: point.position,
            x: [zero; MAX_POINTS],
            y: [zero; MAX_POINTS],
            separations: [point.separation, absent, absent, absent],
            forces: [(a + b + c + d).or_zero(kept), zero, zero, zero],
            grip: Vector::new(x, y, z).or_zero(kept).extend(zero),
            ..*self
        }
    }

    /// Whether its forces are a fair guess for a contact with this normal.
    #[inline(always)]
    fn faces_like(&self, normal: Vector<T>) -> T::Mask {
        self.normal.dot(normal).above(0.5)
    }

    /// Gives each old point's force to the nearest new point, which keeps the total.
    #[inline(always)]
    fn inherit_forces(&mut self, space: Space, old: &Self, touching: T::Mask) {
        let kept = touching & old.faces_like(self.normal);
        let ([tangent, bitangent], len) = (space.tangents(self.normal), most_points(space));
        for from in 0..len {
            let offset = old.position(space, from) - self.center;
            let y = if space.is_plane() {
                self.y[0]
            } else {
                offset.dot(bitangent)
            };
            let x = space.dot(offset, tangent);
            let mut distances = self.x;
            let mut least = x.constant(f32::MAX);
            for (k, distance) in distances[..len].iter_mut().enumerate() {
                let (dx, dy) = (self.x[k] - x, self.y[k] - y);
                let present = self.separations[k].below(0.5 * ABSENT);
                *distance = T::select(present, dx * dx + dy * dy, x.constant(f32::MAX));
                least = least.lesser(*distance);
            }
            let mut unclaimed = kept;
            for (force, distance) in self.forces.iter_mut().zip(&distances[..len]) {
                let nearest = unclaimed & distance.at_most(least);
                *force += old.forces[from].or_zero(nearest);
                unclaimed = unclaimed & !nearest;
            }
        }
        for grip in &mut self.grip {
            *grip = grip.or_zero(kept);
        }
    }
}

impl Patch<f32> {
    /// The least separation now.
    pub fn gap_at(&self, space: Space, now: Placement<f32>, then: Placement<f32>) -> f32 {
        (self.separations_at(space, now, then).into_iter()).fold(f32::MAX, Real::lesser)
    }

    /// The separation that goes with the centre, when it was found with this `band`.
    pub fn separation_at_center(&self, band: f32) -> f32 {
        let (weights, _) = weights(self.separations, band);
        let weighted = weights
            .iter()
            .zip(self.separations)
            .map(|(weight, gap)| weight * gap);
        weighted.sum::<f32>() * weights.iter().sum::<f32>().inverse_or_zero()
    }
}

/// Each point's say in where the centre is, and the least separation.
#[inline(always)]
fn weights<T: Real>(mut separations: [T; MAX_POINTS], band: T) -> ([T; MAX_POINTS], T) {
    let [a, b, c, d] = separations;
    let deepest = a.lesser(b).lesser(c).lesser(d);
    for separation in &mut separations {
        *separation = (band - (*separation - deepest)).positive_part();
    }
    (separations, deepest)
}

/// How far along its rows a manifold has points. The solver has a kernel for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Points {
    One,
    Two,
    More,
}

impl Points {
    pub const ALL: [Self; 3] = [Self::One, Self::Two, Self::More];

    #[inline(always)]
    pub fn new(has_second: bool, has_later: bool) -> Self {
        Self::ALL[usize::from(has_second | has_later) + usize::from(has_later)]
    }

    #[inline(always)]
    pub fn rows(self) -> usize {
        [1, 2, MAX_POINTS][self as usize]
    }
}

/// A [`Patch`], packed into two cache lines.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct StoredManifold([Quad; 8]);

impl StoredManifold {
    pub const EMPTY: Self = {
        let mut quads = [Quad([0.0; 4]); 8];
        quads[1] = Quad([0.0, 0.0, ABSENT, ABSENT]);
        quads[4] = quads[1];
        Self(quads)
    };

    #[inline]
    pub fn new(patch: &Patch<f32>) -> Self {
        let mut manifold = Self::EMPTY;
        manifold.set(Space::Volume, Quad::pack(patch.fields()));
        manifold
    }

    /// No points, and a normal to start the next search from.
    #[inline]
    pub fn apart(normal: Vector) -> Self {
        Self::new(&Patch {
            normal,
            ..Self::EMPTY.unpack()
        })
    }

    #[inline(always)]
    fn fields(self) -> [Quad; 7] {
        let [fields @ .., _] = self.0;
        fields
    }

    /// Takes a patch's [fields](Patch::fields).
    #[inline(always)]
    pub fn set(&mut self, space: Space, fields: [Quad; 7]) {
        match space {
            Space::Plane => self.0[..4].copy_from_slice(&fields[..4]),
            Space::Volume => self.0[..7].copy_from_slice(&fields),
        }
    }

    /// Starts to fetch as much of each lane's manifold as its space has.
    #[inline(always)]
    pub fn prefetch<S: Simd, T>(part: Part<S>, manifolds: &[T], index: impl Fn(usize) -> usize) {
        let lines = if part.space().is_plane() { 1 } else { 2 };
        part.prefetch_lines(lines, |lane| manifolds.as_ptr().wrapping_add(index(lane)));
    }

    #[inline]
    pub fn unpack(self) -> Patch<f32> {
        Patch::from_fields(Quad::unpack(self.fields()))
    }

    #[inline(always)]
    pub fn gather<S: Simd>(part: Part<S>, record: impl Fn(usize) -> Self) -> Patch<Wide<S>> {
        Patch::from_fields(part.gather_record(|lane| record(lane).fields())).within(part.space())
    }

    #[inline(always)]
    pub fn points(self) -> Points {
        let [_, second, third, fourth] = self.unpack().separations;
        Points::new(second < 0.5 * ABSENT, third.lesser(fourth) < 0.5 * ABSENT)
    }

    /// [`with_loads`](Self::with_loads), with no more writes than the space needs.
    #[inline(always)]
    pub fn set_loads(manifold: &Cell<Self>, space: Space, [loads, later]: [Quad; 2]) {
        let mut own = manifold.get();
        own.0[2] = loads;
        if !space.is_plane() {
            own.0[5] = later;
        }
        manifold.set(own);
    }

    /// The same geometry with these [loads](Patch::load_fields).
    #[inline(always)]
    pub fn with_loads(mut self, [loads, later]: [Quad; 2]) -> Self {
        (self.0[2], self.0[5]) = (loads, later);
        self
    }
}

/// The rest of a contact, which plain materials never read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Surface {
    /// How the second surface moves on the first, besides with its body: in m/s, in world axes.
    pub belt: Vector,
    /// The greatest torques against rolling and spinning for each newton of load, in m.
    pub resistance: [f32; 2],
    /// The torque that they put on the second body, in N·m and world axes.
    pub torque: Vector,
    /// The triangle or part of each shape that the deepest point is on.
    pub parts: [u32; 2],
    /// From the first body to where the manifold is [measured from](super::datum), in world axes.
    pub datum: Vector,
}

impl Surface {
    #[inline(always)]
    pub fn gather_datum<S: Simd>(part: Part<S>, record: impl Fn(usize) -> Self) -> Vector<Wide<S>> {
        let datum = Vector::truncate(part.gather(|lane| record(lane).datum.quad(0.0)));
        part.space().linear(datum)
    }
}
