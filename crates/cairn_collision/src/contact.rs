//! Contact manifolds, one pair of shapes to a lane.
//!
//! A kernel has no branch that a lane's result depends on, and works in the first shape's axes.

mod cuboid_round;
mod cuboids;
mod face_clip;
pub mod planar;
mod polytopes;
mod primitive;
mod rounds;

use cairn_math::{Quaternion, Real, Space, Vector};

pub use cuboids::separation as cuboid_separation;
pub use polytopes::{Hints, Polytope, Polytopes};
pub use primitive::{Form, Primitive};
pub(crate) use rounds::Segment;

/// The separation of a point that is not there, in m: so far off that it never pushes.
pub const ABSENT: f32 = 1e9;

/// Most points in a manifold.
pub const MAX_POINTS: usize = 4;

/// Most points in a manifold of this space.
#[inline(always)]
pub const fn most_points(space: Space) -> usize {
    if space.is_plane() { 2 } else { MAX_POINTS }
}

/// Two shapes, with the second placed in the first one's axes.
#[derive(Clone, Copy, Debug)]
pub struct Pairing<T> {
    pub first: Primitive<T>,
    pub second: Primitive<T>,
    pub position: Vector<T>,
    pub rotation: Quaternion<T>,
    /// How far the second shape is about to move, in m.
    pub travel: Vector<T>,
    /// Points up to this far apart are kept, besides those that `travel` would close, in m.
    pub margin: T,
}

impl<T: Real> Pairing<T> {
    /// The widest separation along `normal` that is worth a point.
    #[inline(always)]
    pub fn reach(&self, normal: Vector<T>) -> T {
        self.margin + (-self.travel.dot(normal)).positive_part()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Point<T> {
    /// Midway between the two surfaces.
    pub position: Vector<T>,
    /// Negative in an overlap, and [`ABSENT`] for no point.
    pub separation: T,
}

impl<T: Real> Point<T> {
    #[inline(always)]
    pub fn is_present(self) -> T::Mask {
        self.separation.below(0.5 * ABSENT)
    }

    #[inline(always)]
    fn select(mask: T::Mask, yes: Self, no: Self) -> Self {
        Self {
            position: Vector::select(mask, yes.position, no.position),
            separation: T::select(mask, yes.separation, no.separation),
        }
    }

    #[inline(always)]
    fn is_clear_of(self, other: Self, spacing: T) -> T::Mask {
        let span = (self.position - other.position).length_squared();
        !other.is_present() | (spacing * spacing).less(span)
    }

    #[inline(always)]
    fn only_if(self, mask: T::Mask) -> Self {
        Self::select(mask, self, self.absent())
    }

    #[inline(always)]
    fn absent(self) -> Self {
        let separation = self.separation.constant(ABSENT);
        Self { separation, ..self }
    }
}

/// Where two shapes touch or soon will.
#[derive(Clone, Copy, Debug)]
pub struct Manifold<T> {
    /// The unit vector from the first shape to the second.
    pub normal: Vector<T>,
    /// Any of them may be absent.
    pub points: [Point<T>; MAX_POINTS],
    /// The shapes are at least this far apart, in m.
    pub gap: T,
}

impl<T: Real> Manifold<T> {
    #[inline(always)]
    fn single(normal: Vector<T>, point: Point<T>, reach: T) -> Self {
        let none = point.absent();
        let near = point.only_if(point.separation.less(reach));
        Self {
            normal,
            points: [near, none, none, none],
            gap: point.separation,
        }
    }

    /// A capsule's contact: its `closest` point, and the `ends` of the stretch that lies along the
    /// other shape. The ends stand in for the closest point when one is as close.
    #[inline(always)]
    fn along_line(
        pairing: &Pairing<T>,
        normal: Vector<T>,
        closest: Point<T>,
        ends: [Point<T>; 2],
    ) -> Self {
        let (radius, reach) = (pairing.second.radius, pairing.reach(normal));
        let spacing = radius * 0.1;
        let apart = ends[0].is_clear_of(ends[1], spacing) | !ends[0].is_present();
        let ends = [ends[0].only_if(apart), ends[1].only_if(apart)];
        let nearer_end = ends[0].separation.lesser(ends[1].separation);
        let deepest = closest.only_if((closest.separation + radius * 1e-3).less(nearer_end));
        let mut points = [
            deepest,
            ends[0].only_if(ends[0].is_clear_of(deepest, spacing)),
            ends[1].only_if(ends[1].is_clear_of(deepest, spacing)),
            closest.absent(),
        ];
        for point in &mut points[..3] {
            *point = point.only_if(point.separation.less(reach));
        }
        // The solver leaves out the last rows when no lane has a point there.
        for k in [1, 0, 1] {
            let (point, next) = (points[k], points[k + 1]);
            points[k] = Point::select(point.is_present(), point, next);
            points[k + 1] = next.only_if(point.is_present());
        }
        Self {
            normal,
            points,
            gap: closest.separation,
        }
    }
}

/// The kernel for a pair of forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PairKind {
    Cuboids,
    CuboidSphere,
    CuboidCapsule,
    Capsules,
    /// A capsule or a sphere, and a sphere.
    RoundSphere,
}

impl PairKind {
    pub const ALL: [Self; 5] = [
        Self::Cuboids,
        Self::CuboidSphere,
        Self::CuboidCapsule,
        Self::Capsules,
        Self::RoundSphere,
    ];

    /// The kernel for two forms, if they have one. `first` must not sort after `second`.
    pub fn of(first: Form, second: Form) -> Option<Self> {
        Some(match (first, second) {
            _ if second > Form::Sphere => return None,
            (Form::Cuboid, Form::Cuboid) => Self::Cuboids,
            (Form::Cuboid, Form::Sphere) => Self::CuboidSphere,
            (Form::Cuboid, Form::Capsule) => Self::CuboidCapsule,
            (_, Form::Sphere) => Self::RoundSphere,
            _ => Self::Capsules,
        })
    }

    #[inline(always)]
    pub fn collide<T: Real>(self, pairing: &Pairing<T>) -> Manifold<T> {
        match self {
            Self::Cuboids => cuboids::collide(pairing),
            Self::CuboidSphere => cuboid_round::with_sphere(pairing),
            Self::CuboidCapsule => cuboid_round::with_capsule(pairing),
            Self::Capsules => rounds::with_capsule(pairing),
            Self::RoundSphere => rounds::with_sphere(pairing),
        }
    }

    /// Whether its manifolds have no point but the first.
    #[inline(always)]
    pub fn has_one_point(self) -> bool {
        matches!(self, Self::CuboidSphere | Self::RoundSphere)
    }
}
