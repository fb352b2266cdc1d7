//! What air and water meet of a solid: its cross-section, and its volume below a level.

use core::f64::consts::PI;

use cairn_math::atan2;
use cairn_math::glam::{DVec3, Vec3};

use crate::convex::Convex;
use crate::planar::Outline;
use crate::{Pose, Shape};

impl Shape {
    /// The area of its shadow along a direction in its own axes, in m². In the plane it is a width.
    ///
    /// A compound's parts do not shade each other, but it takes no more than the box around it.
    /// A shape with no [volume](Self::has_volume) has none.
    pub fn cross_section(&self, direction: Vec3) -> f32 {
        self.shadow(direction.as_dvec3().normalize_or(DVec3::Y)) as f32
    }

    fn shadow(&self, way: DVec3) -> f64 {
        let (along, across) = (way.y.abs(), way.with_y(0.0).length());
        let disc = |radius: f32| PI * f64::from(radius) * f64::from(radius);
        let band = |radius: f32, height: f32| 2.0 * f64::from(radius * height) * across;
        let of_box = |s: DVec3| DVec3::new(s.y * s.z, s.x * s.z, s.x * s.y).dot(way.abs());
        match *self {
            Self::Rectangle { .. } | Self::Polygon(_) | Self::Compound(_) if self.is_planar() => {
                let across = way.truncate().perp().extend(0.0).normalize_or(DVec3::X);
                self.level(&Pose::IDENTITY, across) + self.level(&Pose::IDENTITY, -across)
            }
            Self::Sphere { radius } => disc(radius),
            Self::Capsule { radius, length } => disc(radius) + band(radius, length),
            Self::Cylinder { radius, height } => disc(radius) * along + band(radius, height),
            Self::Cuboid { size } => of_box(size.as_dvec3()),
            Self::Cone { radius, height } => {
                // The base's ellipse, and the two tangents to it from the tip if that sticks out.
                let (minor, tip) = (f64::from(radius) * along, f64::from(height) * across);
                let tangent = (tip * tip - minor * minor).max(0.0).sqrt();
                let hidden = f64::from(atan2(tangent as f32, minor as f32));
                f64::from(radius) * (minor * (PI - hidden) + tangent)
            }
            Self::Hull(_) => {
                let mut both_sides = 0.0;
                self.each_facet(|[a, b, c]| both_sides += (b - a).cross(c - a).dot(way).abs());
                0.25 * both_sides
            }
            Self::Compound(ref compound) => {
                let parts = compound.parts().iter().zip(&compound.0.poses);
                let shadows =
                    parts.map(|((part, ..), pose)| part.shadow(pose.local_direction(way)));
                let [min, max] = compound.0.bounds.corners();
                shadows.sum::<f64>().min(of_box(max - min))
            }
            Self::Rounded(ref rounded) => rounded.core().shadow(way),
            _ => 0.0,
        }
    }

    /// The volume below `level` along the unit vector `up`, and that times its centre. All are in
    /// the shape's own axes.
    #[doc(hidden)]
    pub fn submerged(&self, up: DVec3, level: f64) -> (f64, DVec3) {
        if let Self::Rounded(rounded) = self {
            return rounded.core().submerged(up, level);
        }
        if let Self::Compound(compound) = self {
            let parts = compound.parts().iter().zip(&compound.0.poses);
            return parts.fold(Default::default(), |(total, sum), ((part, ..), pose)| {
                let own_level = level - pose.origin.dot(up);
                let (volume, moment) = part.submerged(pose.local_direction(up), own_level);
                (
                    total + volume,
                    sum + pose.origin * volume + pose.axes * moment,
                )
            });
        }
        let Some(solid) = Convex::of(self, &Pose::IDENTITY) else {
            return Default::default();
        };
        let whole = f64::from(self.mass_properties(1.0).mass);
        if level <= -solid.level(-up) {
            Default::default()
        } else if level >= solid.level(up) {
            (whole, solid.center() * whole)
        } else if let Some(outline) = Outline::of(self) {
            let (share, moment) = outline.submerged(up.truncate(), level);
            (share * whole, moment.extend(0.0) * whole)
        } else if let Self::Sphere { radius } = *self {
            let (radius, depth) = (f64::from(radius), f64::from(radius) + level);
            let waterline = radius * radius - level * level;
            let volume = PI * depth * depth * (radius - depth / 3.0);
            (volume, up * (-0.25 * PI * waterline * waterline))
        } else {
            self.submerged_facets(up, level, whole)
        }
    }

    /// Sums tetrahedra from a point at the level, so that the waterline's own face adds nothing.
    fn submerged_facets(&self, up: DVec3, level: f64, whole: f64) -> (f64, DVec3) {
        let apex = up * level;
        let (mut faceted, mut volume, mut moment) = (0.0, 0.0, DVec3::ZERO);
        let mut add = |a: DVec3, b: DVec3, c: DVec3| {
            let own = a.dot(b.cross(c));
            volume += own;
            moment += (0.25 * (a + b + c) + apex) * own;
        };
        self.each_facet(|corners| {
            let [a, b, c] = corners.map(|corner| corner - apex);
            faceted += a.dot(b.cross(c));
            let (mut wet, mut count) = ([DVec3::ZERO; 4], 0);
            for (from, to) in [(c, a), (a, b), (b, c)] {
                let (before, after) = (from.dot(up), to.dot(up));
                let crossing = (before > 0.0) != (after > 0.0);
                let crossing = crossing.then(|| from.lerp(to, before / (before - after)));
                for corner in crossing.into_iter().chain((after <= 0.0).then_some(to)) {
                    wet[count] = corner;
                    count += 1;
                }
            }
            (2..count).for_each(|k| add(wet[0], wet[k - 1], wet[k]));
        });
        // The facets of a round shape hold a little less than it does.
        (volume * whole / faceted, moment * whole / faceted)
    }
}
