//! When a cylinder that moves square to its axis, as a wheel does, first meets a triangle.
//!
//! Only the part of the triangle between the cylinder's caps can be met. Seen along the axis, that is a
//! circle cast at a polygon, which has a closed form. The general search takes dozens of steps on a curved rim.

use cairn_math::glam::{DVec2, DVec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::{Convex, Core, Separation, triangle_normal};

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

/// `direction` is a unit vector.
pub(crate) fn cast_wheel(ground: &Convex, wheel: &Convex, direction: DVec3) -> WheelCast {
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
    let corners = corners.map(|corner| {
        let arm = ground.pose.point(corner) - hub;
        DVec3::new(arm.dot(direction), arm.dot(side), arm.dot(axis))
    });
    let Some((distance, at, normal)) = first_touch(corners, radius, half_height) else {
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
fn first_touch(corners: [DVec3; 3], radius: f64, half_width: f64) -> Option<(f64, DVec3, DVec3)> {
    let outline = between_caps(corners, half_width);
    let (mut least, mut best) = (f64::MAX, None);
    for (index, &from) in outline.iter().enumerate() {
        let (to, across) = (outline[(index + 1) % outline.len()], from.at.y);
        let depth = (radius * radius - across * across).sqrt();
        if from.at.x - depth < least {
            // At a rim, the normal is also square to the edge.
            let radial = DVec2::new(-depth, -across);
            let axial = from.cut.map_or(0.0, |edge| -radial.dot(edge.xy()) / edge.z);
            (least, best) = (from.at.x - depth, Some((from.at, radial.extend(axial))));
        }
        let edge = to.at - from.at;
        let length = edge.xy().length();
        let radial = edge.xy().perp() * (edge.y.signum() / length);
        let distance = (radius + radial.dot(from.at.xy())) / radial.x;
        let share = (DVec2::X * distance - from.at.xy()).dot(edge.xy()) / (length * length);
        if radial.x < 0.0 && distance < least && (0.0..=1.0).contains(&share) {
            let is_on_cap = from.cut.is_some() && to.cut.is_some() && from.at.z == to.at.z;
            let normal = match is_on_cap.then(|| triangle_normal(corners)) {
                Some(face) => face * -face.x.signum(),
                None => radial.extend(0.0),
            };
            (least, best) = (distance, Some((from.at + edge * share, normal)));
        }
    }
    best.map(|(at, normal)| (least, at, normal))
}

fn between_caps(corners: [DVec3; 3], half_width: f64) -> SmallVec<[Corner; 6]> {
    let mut outline = SmallVec::new();
    for (from, to) in [(0, 1), (1, 2), (2, 0)].map(|(from, to)| (corners[from], corners[to])) {
        let edge = to - from;
        if from.z.abs() <= half_width {
            outline.push(Corner {
                at: from,
                cut: None,
            });
        }
        for cap in [-half_width, half_width].map(|cap| cap * edge.z.signum()) {
            let share = (cap - from.z) / edge.z;
            if share > 0.0 && share < 1.0 {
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
