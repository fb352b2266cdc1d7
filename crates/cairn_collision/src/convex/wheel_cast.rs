//! When a cylinder that moves square to its axis, as a wheel does, first meets a triangle.
//!
//! Only the part of the triangle between the cylinder's caps can be met. Seen along the axis, that is a
//! circle cast at a polygon, which has a closed form. The general search takes dozens of steps on a curved rim.

use cairn_math::glam::{DVec2, DVec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::{Convex, Core, Separation};

/// A direction is square to the axis within this cosine.
const SQUARE: f64 = 1e-9;

/// In the cylinder's axes: x is along its way, and z along its axis.
#[derive(Clone, Copy)]
struct Corner {
    at: DVec3,
    /// For one made by a cap, the edge that the cap cut.
    cut: Option<DVec3>,
}

/// What [`cast_wheel`] found.
pub(crate) enum WheelCast {
    /// After this distance.
    Hit(f64, Separation),
    Miss,
    /// The pieces or the move are of another kind, or the triangle is not all ahead.
    Undecided,
}

/// `direction` is a unit vector. What lies past `limit` may be taken for a miss.
pub(crate) fn cast_wheel(
    ground: &Convex,
    wheel: &Convex,
    direction: DVec3,
    limit: f64,
) -> WheelCast {
    let (
        Core::Triangle(corners),
        Core::Cylinder {
            radius,
            half_height,
        },
    ) = (ground.core, wheel.core)
    else {
        return WheelCast::Undecided;
    };
    let (axis, hub) = (wheel.pose.axes.y_axis, wheel.pose.origin);
    if axis.dot(direction).abs() > SQUARE {
        return WheelCast::Undecided;
    }
    let side = axis.cross(direction);
    let own = |corner: DVec3| {
        let arm = ground.pose.point(corner) - hub;
        DVec3::new(arm.dot(direction), arm.dot(side), arm.dot(axis))
    };
    let corners = [own(corners[0]), own(corners[1]), own(corners[2])];
    let Some((distance, at, normal)) = first_touch(corners, radius, half_height, limit) else {
        return WheelCast::Miss;
    };
    if distance < 0.0 {
        return WheelCast::Undecided;
    }
    let in_world = |own: DVec3| direction * own.x + side * own.y + axis * own.z;
    let separation = Separation {
        normal: in_world(normal).normalize(),
        gap: 0.0,
        on_first: hub + in_world(at),
    };
    WheelCast::Hit(distance, separation)
}

/// The distance, the point, and a normal of any length.
fn first_touch(
    corners: [DVec3; 3],
    radius: f64,
    half_width: f64,
    limit: f64,
) -> Option<(f64, DVec3, DVec3)> {
    let ([a, b, c], reach) = (corners, DVec3::new(f64::MAX, radius, half_width));
    if a.min(b).min(c).cmpgt(reach).any() || a.max(b).max(c).cmplt(-reach).any() {
        return None;
    }
    // It meets the triangle no sooner than its plane, and mostly just then.
    let face = (b - a).cross(c - a);
    let normal = face * -face.x.signum();
    if normal.x < 0.0 {
        let rim = (normal.xy() * (-radius / normal.xy().length()))
            .extend(-half_width * normal.z.signum());
        let distance = (a - rim).dot(normal) / normal.x;
        let is_within =
            |from: DVec3, to: DVec3| (to - from).yz().perp_dot((rim - from).yz()) * face.x >= 0.0;
        if distance > limit {
            return None;
        } else if is_within(a, b) && is_within(b, c) && is_within(c, a) {
            return Some((distance, rim + DVec3::X * distance, normal));
        }
    }
    touch_at_edge(corners, normal, radius, half_width)
}

/// `face` is the triangle's normal.
fn touch_at_edge(
    corners: [DVec3; 3],
    face: DVec3,
    radius: f64,
    half_width: f64,
) -> Option<(f64, DVec3, DVec3)> {
    let outline = between_caps(corners, half_width);
    let (mut least, mut best) = (f64::MAX, None);
    let mut from = outline.last()?;
    for to in &outline {
        let (from, across) = (core::mem::replace(&mut from, to), to.at.y);
        // Even its foremost point could not meet this edge any sooner.
        let is_aside = from.at.y.min(across) > radius || from.at.y.max(across) < -radius;
        if is_aside || from.at.x.min(to.at.x) - radius >= least {
            continue;
        }
        let room = radius * radius - across * across;
        if room >= 0.0 && to.at.x - room.sqrt() < least {
            // At a rim, the normal is also square to the edge.
            let radial = DVec2::new(-room.sqrt(), -across);
            let axial = to.cut.map_or(0.0, |edge| -radial.dot(edge.xy()) / edge.z);
            (least, best) = (to.at.x + radial.x, Some((to.at, radial.extend(axial))));
        }
        let edge = to.at - from.at;
        let length = edge.xy().length();
        // The tangent point is at this level across the way.
        let level = radius * edge.x * -edge.y.signum();
        if (from.at.y * length - level) * (across * length - level) > 0.0 || edge.y == 0.0 {
            continue;
        }
        let radial = edge.xy().perp() * (edge.y.signum() / length);
        let at = from.at + edge * ((-radius * radial.y - from.at.y) / edge.y);
        let distance = at.x + radius * radial.x;
        if distance < least {
            let is_on_cap = from.cut.is_some() && to.cut.is_some() && from.at.z == to.at.z;
            let normal = if is_on_cap { face } else { radial.extend(0.0) };
            (least, best) = (distance, Some((at, normal)));
        }
    }
    best.map(|(at, normal)| (least, at, normal))
}

fn between_caps(corners: [DVec3; 3], half_width: f64) -> SmallVec<[Corner; 6]> {
    let mut outline = SmallVec::new();
    for (from, to) in (0..3).map(|k| (corners[k], corners[(k + 1) % 3])) {
        let edge = to - from;
        if from.z.abs() <= half_width {
            outline.push(Corner {
                at: from,
                cut: None,
            });
        }
        for cap in [-half_width * edge.z.signum(), half_width * edge.z.signum()] {
            if (from.z - cap) * (to.z - cap) < 0.0 {
                let share = (cap - from.z) / edge.z;
                let at = (from + edge * share).with_z(cap);
                outline.push(Corner {
                    at,
                    cut: Some(edge),
                });
            }
        }
    }
    outline
}
