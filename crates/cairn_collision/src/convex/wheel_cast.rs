//! When a cylinder that moves square to its axis, as a wheel does, first meets a triangle.
//!
//! Only the part of the triangle between the cylinder's caps can be met. Seen along the axis, that is a
//! circle cast at a polygon, which has a closed form. The general search takes dozens of steps on a curved rim.

use cairn_math::glam::{DMat3, DVec2, DVec3, Vec3Swizzles};

use super::{Convex, Core, Separation};
use crate::Pose;

/// A direction is square to the axis within this cosine.
const SQUARE: f64 = 1e-9;

/// One such move, at the triangles of one mesh.
pub(crate) struct WheelCast {
    /// Its x is along the way, and its z along the cylinder's axis. All below is in these axes.
    frame: Pose,
    mesh: Pose,
    radius: f64,
    half_width: f64,
}

/// Where a cylinder meets a triangle.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    /// Negative if the triangle is not all ahead.
    pub distance: f64,
    at: DVec3,
    /// Of any length.
    normal: DVec3,
}

impl WheelCast {
    /// None for another kind of solid or move. `direction` is a unit vector.
    #[inline]
    pub fn new(mesh: &Pose, wheel: &Convex, direction: DVec3) -> Option<Self> {
        let Core::Cylinder {
            radius,
            half_height,
        } = wheel.core
        else {
            return None;
        };
        let axis = wheel.pose.axes.y_axis;
        let frame = Pose {
            origin: wheel.pose.origin,
            axes: DMat3::from_cols(direction, axis.cross(direction), axis),
        };
        (axis.dot(direction).abs() <= SQUARE).then(|| Self {
            frame,
            mesh: Pose {
                origin: frame.local_point(mesh.origin),
                axes: frame.axes.transpose() * mesh.axes,
            },
            radius,
            half_width: half_height,
        })
    }

    /// In the world's axes.
    pub fn separation(&self, touch: Touch) -> Separation {
        Separation {
            normal: (self.frame.axes * touch.normal).normalize(),
            gap: 0.0,
            on_first: self.frame.point(touch.at),
        }
    }

    /// With a triangle in the mesh's axes, within `limit`.
    #[inline]
    pub fn touch(&self, [a, b, c]: [DVec3; 3], limit: f64) -> Option<Touch> {
        let [a, b, c] = [self.mesh.point(a), self.mesh.point(b), self.mesh.point(c)];
        let reach = DVec2::new(self.radius, self.half_width);
        let beyond = |corner: DVec3| {
            corner.yz().cmpgt(reach).bitmask() | corner.yz().cmplt(-reach).bitmask() << 2
        };
        if beyond(a) & beyond(b) & beyond(c) != 0 {
            return None;
        }
        // It meets the triangle no sooner than its plane, and mostly just then.
        let face = (b - a).cross(c - a);
        let normal = face * -face.x.signum();
        if normal.x < 0.0 {
            let sunk = a.dot(normal) + self.half_width * normal.z.abs() - limit * normal.x;
            let spread = normal.xy().length_squared();
            if sunk < 0.0 && sunk * sunk > self.radius * self.radius * spread {
                return None;
            }
            let rim = (normal.xy() * (-self.radius / spread.sqrt()))
                .extend(-self.half_width * normal.z.signum());
            let is_within = |from: DVec3, to: DVec3| {
                (to - from).yz().perp_dot((rim - from).yz()) * face.x >= 0.0
            };
            if is_within(a, b) & is_within(b, c) & is_within(c, a) {
                let distance = ((a - rim).dot(normal) / normal.x).min(limit);
                return Some(Touch {
                    distance,
                    at: rim + DVec3::X * distance,
                    normal,
                });
            }
        }
        let mut first: Option<Touch> = None;
        for (from, to) in [(a, b), (b, c), (c, a)] {
            let limit = first.map_or(limit, |first| first.distance);
            first = self.touch_edge(from, to - from, limit).or(first);
        }
        first
    }

    /// The distance to a point of the edge is x − √(r² − y²). That is convex along the edge, so its
    /// least between the caps is at the point nearest to where the circle is tangent.
    #[inline(always)]
    fn touch_edge(&self, from: DVec3, edge: DVec3, limit: f64) -> Option<Touch> {
        let (mut enter, mut leave) = (0.0, 1.0);
        if edge.z != 0.0 {
            let (cap, pace) = (self.half_width.copysign(edge.z), 1.0 / edge.z);
            (enter, leave) = ((-cap - from.z) * pace, (cap - from.z) * pace);
        } else if from.z.abs() > self.half_width {
            return None;
        }
        let (least, most) = (enter.max(0.0), leave.min(1.0));
        if least > most {
            return None;
        }
        let tangent = match edge.y == 0.0 {
            true => f64::MAX.copysign(-edge.x),
            false => {
                (self.radius * edge.x * -edge.y.signum() / edge.xy().length() - from.y) / edge.y
            }
        };
        let share = tangent.max(least).min(most);
        let at = from + edge * share;
        let room = self.radius * self.radius - at.y * at.y;
        let radial = DVec2::new(-room.max(0.0).sqrt(), -at.y);
        let distance = at.x + radial.x;
        (room >= 0.0 && distance <= limit).then(|| {
            // At a rim, the normal is also square to the edge.
            let is_at_rim = share != tangent && share > 0.0 && share < 1.0;
            let axial = match is_at_rim {
                true => -radial.dot(edge.xy()) / edge.z,
                false => 0.0,
            };
            Touch {
                distance,
                at,
                normal: radial.extend(axial),
            }
        })
    }
}
