//! Bounding boxes that stay tight at any distance from the world's centre.
//!
//! Space is cut into cubic sectors. A box is measured from the middle of the one that its body is in,
//! though it may reach into others.

use cairn_collision::bvh::{Aabb, Probe};
use cairn_collision::{Placed, Pose};
use cairn_math::glam::DVec3;
use cairn_math::{Real, Vector};
use serde::{Deserialize, Serialize};

use crate::position::Position;
use crate::precision::{narrow, wide};
use crate::tuning::collision::SECTOR_SIZE;

/// The middle of the sector that a place is in.
#[inline(always)]
pub(crate) fn sector_of<T: Real>(place: Vector<T>) -> Vector<T> {
    // Floats of this size are a sector apart, so the sum is rounded to one.
    let rounder = Vector::uniform(place.x.constant(1.5 * SECTOR_SIZE / f32::EPSILON));
    (place + rounder) - rounder
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SectorAabb<T = f32> {
    /// Its middle.
    pub sector: Vector<T>,
    pub local: Aabb<T>,
}

impl<T: Real> SectorAabb<T> {
    /// `aabb` is measured from `center`.
    #[inline(always)]
    pub fn at(center: Position<T>, aabb: Aabb<T>) -> Self {
        let sector = sector_of(center.high);
        let local = aabb.shifted(center.seen_from(sector));
        Self { sector, local }
    }

    /// Whether it holds a box that is measured from `center`.
    #[inline(always)]
    pub fn contains(self, center: Position<T>, aabb: Aabb<T>) -> T::Mask {
        (self.local).contains(aabb.shifted(center.seen_from(self.sector)))
    }
}

impl SectorAabb {
    pub const EMPTY: Self = Self {
        sector: Vector::ZERO,
        local: Aabb::EMPTY,
    };

    pub fn of_ball(center: Position, radius: f32) -> Self {
        Self::at(center, Aabb::around(Vector::ZERO, Vector::uniform(radius)))
    }

    pub fn of_point(point: DVec3) -> Self {
        let sector = sector_of(narrow(point));
        let local = Aabb::enclosing(point - wide(sector), point - wide(sector));
        Self { sector, local }
    }

    pub fn of_shape(&Placed { shape, pose }: &Placed) -> Self {
        let sector = sector_of(narrow(pose.origin));
        let origin = pose.origin - wide(sector);
        let local = shape.bounds(&Pose { origin, ..pose });
        Self { sector, local }
    }

    /// Whether it is empty, or finite and the right way out.
    pub fn is_sound(self) -> bool {
        let Aabb { min, max } = self.local;
        let is_near = |corner: Vector| corner.abs().all_at_most(Vector::uniform(1e18));
        self == Self::EMPTY
            || min.all_at_most(max) && [min, max, self.sector].into_iter().all(is_near)
    }

    pub fn grown(self, margin: f32) -> Self {
        let local = self.local.grown(margin);
        Self { local, ..self }
    }

    pub fn swept(self, travel: Vector) -> Self {
        let local = self.local.swept(travel);
        Self { local, ..self }
    }

    /// In this one's sector.
    pub fn union(self, other: Self) -> Self {
        let local = self.local.union(other.enclosure_in(self.sector));
        Self { local, ..self }
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        match self.sector == other.sector {
            true => self.local.meets(other.local),
            false => self.meets_across(&other),
        }
    }

    #[cold]
    fn meets_across(&self, other: &Self) -> bool {
        self.test_in(other.sector).meets(other.local)
    }

    /// A box of another sector that holds it.
    #[inline(always)]
    pub fn enclosure_in(self, sector: Vector) -> Aabb {
        match sector == self.sector {
            true => self.local,
            false => self.rounded_in(sector, [round_down, round_up]),
        }
    }

    /// A box of another sector that meets just the boxes there that it does. It may be inside out.
    #[inline(always)]
    pub fn test_in(self, sector: Vector) -> Aabb {
        match sector == self.sector {
            true => self.local,
            false => self.rounded_in(sector, [round_up, round_down]),
        }
    }

    #[cold]
    fn rounded_in(self, sector: Vector, [of_min, of_max]: [fn(f64) -> f32; 2]) -> Aabb {
        let corner = |corner: Vector, round: fn(f64) -> f32| {
            let exact = wide(self.sector) - wide(sector) + wide(corner);
            Vector::new(round(exact.x), round(exact.y), round(exact.z))
        };
        Aabb {
            min: corner(self.local.min, of_min),
            max: corner(self.local.max, of_max),
        }
    }
}

fn round_up(value: f64) -> f32 {
    match value as f32 {
        nearest if f64::from(nearest) < value => nearest.next_up(),
        nearest => nearest,
    }
}

fn round_down(value: f64) -> f32 {
    -round_up(-value)
}

/// What the distance to a box is measured from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SectorProbe {
    /// A box that moves by this for each unit of distance.
    Sweep(SectorAabb, Vector),
    Point(DVec3),
}

impl SectorProbe {
    /// It is at no distance from what a box meets, and infinitely far from the rest.
    pub fn still(bounds: SectorAabb) -> Self {
        Self::Sweep(bounds, Vector::ZERO)
    }

    #[inline]
    pub fn in_sector(&self, sector: Vector) -> Probe {
        match *self {
            Self::Sweep(bounds, direction) => Probe::Sweep {
                bounds: bounds.enclosure_in(sector),
                direction,
            },
            Self::Point(at) => Probe::Point {
                at: narrow(at - wide(sector)),
                scale: Vector::uniform(1.0),
            },
        }
    }

    pub fn distance_to(&self, bounds: SectorAabb) -> f32 {
        self.in_sector(bounds.sector).distance_to(bounds.local)
    }
}
