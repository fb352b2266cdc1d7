//! Draws each joint's anchors, and what it lets move.

use std::f32::consts::TAU;

use bevy::color::palettes::tailwind;
use bevy::prelude::*;
use cairn_solver::{Axis, Freedom, JointKind, JointVariant};

use super::{MARK_SIZE, PhysicsGizmos};
use crate::PhysicsWorlds;
use crate::space::Space;

const JOINT: Srgba = tailwind::CYAN_300;
const RANGE: Srgba = tailwind::YELLOW_300;

/// The radius of arcs and cones, and the most that is drawn of an endless rail, in m.
const REACH: f32 = 0.4;
const COILS: f32 = 8.0;

pub(super) fn draw_joints(
    mut gizmos: Gizmos<PhysicsGizmos>,
    worlds: PhysicsWorlds,
    space: Res<Space>,
) {
    if !gizmos.config.enabled || !gizmos.config_ext.joints {
        return;
    }
    let space = *space;
    let joints =
        (worlds.iter()).flat_map(|own| own.joints.all_attached().map(|joint| (&own.engine, joint)));
    for (engine, (id, definition)) in joints {
        let Some(joint) = engine.joint(*id) else {
            continue;
        };
        let frames = [0, 1].map(|end| {
            let (anchor, body) = (
                space.units(joint.anchors[end]),
                engine.body(definition.bodies[end]),
            );
            gizmos
                .sphere(anchor, space.units(MARK_SIZE / 2.0), JOINT)
                .resolution(12);
            let origin = body.map_or(anchor, |body| space.units(body.position));
            gizmos.line(origin, anchor, JOINT);
            let rotation = body.map_or(Quat::IDENTITY, |body| body.rotation);
            Transform::from_translation(anchor)
                .with_rotation(rotation * definition.frames[end].basis)
                .with_scale(space.units(Vec3::ONE))
        });
        let gizmos = &mut gizmos;
        Pen {
            gizmos,
            frames,
            space,
        }
        .kind(&definition.kind);
    }
}

/// Draws in a joint's two frames, in metres. Their main axis is x, but in the plane all turns are about z.
struct Pen<'a, 'w, 's> {
    gizmos: &'a mut Gizmos<'w, 's, PhysicsGizmos>,
    frames: [Transform; 2],
    space: Space,
}

impl Pen<'_, '_, '_> {
    fn kind(&mut self, kind: &JointKind) {
        let axle = if self.space.is_planar { 2 } else { 0 };
        match kind.into() {
            JointVariant::Ball(ball) => {
                if let Some(half_angle) = ball.cone {
                    self.cone(half_angle);
                }
                if let Some([min, max]) = ball.twist {
                    self.dial(0, Axis::limited(min, max));
                }
            }
            JointVariant::Hinge(axis) => self.dial(axle, *axis),
            JointVariant::Slider(axis) => self.rail(0, *axis),
            JointVariant::Fixed => {
                let weld = self.frames[0] * Transform::from_scale(Vec3::splat(1.5 * MARK_SIZE));
                self.gizmos.cube(weld, JOINT);
            }
            JointVariant::Distance(axis) if axis.freedom == Freedom::Free => {
                self.tie(MARK_SIZE / 2.0)
            }
            JointVariant::Distance(_) | JointVariant::Custom(_) => self.tie(0.0),
            JointVariant::Gear(_) => {
                self.tie(0.0);
                for end in [0, 1] {
                    self.fan(end, Vec3::AXES[axle], REACH * Vec3::Y, [0.0, TAU]);
                }
            }
            JointVariant::Generic(axes) => {
                for index in 0..3 {
                    self.rail(index, axes.linear[index]);
                    self.dial(index, axes.angular[index]);
                }
            }
        }
    }

    fn line(&mut self, end: usize, from: Vec3, to: Vec3, color: Srgba) {
        let frame = self.frames[end];
        self.gizmos.line(frame * from, frame * to, color);
    }

    /// The slice that `spoke` sweeps as it turns about `axle`.
    fn fan(&mut self, end: usize, axle: Vec3, spoke: Vec3, [min, max]: [f32; 2]) {
        let rim = samples(32).map(|part| Quat::from_axis_angle(axle, min.lerp(max, part)) * spoke);
        let outline = [Vec3::ZERO].into_iter().chain(rim).chain([Vec3::ZERO]);
        let frame = self.frames[end];
        (self.gizmos).linestrip(outline.map(|point| frame * point), RANGE);
    }

    /// The range of turning about an axis, and a pointer within it.
    fn dial(&mut self, index: usize, axis: Axis) {
        let range = match axis.freedom {
            Freedom::Locked => return,
            Freedom::Limited([min, max]) if max - min < TAU => [min, max],
            _ => [0.0, TAU],
        };
        let axle = Vec3::AXES[index];
        let spoke = REACH * if index == 0 { Vec3::Y } else { Vec3::X };
        self.line(0, -REACH * axle, REACH * axle, JOINT);
        self.fan(0, axle, spoke, range);
        self.line(1, Vec3::ZERO, spoke, JOINT);
    }

    /// The range of sliding along an axis.
    fn rail(&mut self, index: usize, axis: Axis) {
        let [from, to] = match axis.freedom {
            Freedom::Locked => return,
            Freedom::Limited(range) => range,
            _ => [-REACH, REACH],
        }
        .map(|stop| {
            Vec3::AXES[index]
                * if stop.is_finite() {
                    stop
                } else {
                    REACH.copysign(stop)
                }
        });
        self.line(0, from, to, RANGE);
    }

    fn cone(&mut self, half_angle: f32) {
        let edge = REACH * Vec2::from_angle(half_angle).extend(0.0);
        for quarters in [0.0, 1.0, 2.0, 3.0] {
            let start = quarters * TAU / 4.0;
            self.fan(0, Vec3::X, edge, [start, start + TAU / 4.0]);
        }
        self.line(1, Vec3::ZERO, REACH * Vec3::X, JOINT);
    }

    /// A coil of this radius from one anchor to the other. With no radius it is a line.
    fn tie(&mut self, radius: f32) {
        let [from, to] = self.frames.map(|frame| frame.translation);
        let along = (to - from).normalize_or(Vec3::Y);
        let spoke = self.space.units(radius) * along.any_orthonormal_vector();
        let coil = samples(if radius > 0.0 { 96 } else { 1 }).map(|part| {
            from.lerp(to, part) + Quat::from_axis_angle(along, TAU * COILS * part) * spoke
        });
        self.gizmos.linestrip(coil, RANGE);
    }
}

/// From 0 to 1 in equal steps, both ends included.
fn samples(steps: u8) -> impl Iterator<Item = f32> {
    (0..=steps).map(move |step| f32::from(step) / f32::from(steps))
}
