//! Joints from lists of limits and drives.

use bevy::math::{DQuat, DVec3};
use bevy::prelude::*;

use super::inertia::Line;
use super::scene::Scene;
use super::schema::{Drive, DriveKind, DriveMode, Joint, JointEnds, Limit};
use crate::sync::refusals::Refused;
use crate::{DistanceJoint, GenericJoint, JointAxis, JointMotor, RigidBody, SphericalJoint};

/// Turns x to each axis, and the other two in their order.
const CYCLES: [DQuat; 3] = [
    DQuat::IDENTITY,
    DQuat::from_xyzw(0.5, 0.5, 0.5, 0.5),
    DQuat::from_xyzw(-0.5, -0.5, -0.5, 0.5),
];

/// A joint in Cairn's terms.
struct Plan {
    /// The linear ones, then the angular ones.
    axes: [[JointAxis; 3]; 2],
    /// The range of the distance between the anchors.
    tether: Option<(f32, f32)>,
    /// The middle axis of a cone, and its half angle.
    cone: Option<(usize, f32)>,
    /// What it does otherwise than the file says.
    liberties: Vec<&'static str>,
}

impl Plan {
    fn new(limits: &[Limit]) -> Result<Self, Refused> {
        let mut plan = Self {
            axes: [[JointAxis::FREE; 3]; 2],
            tether: None,
            cone: None,
            liberties: Vec::new(),
        };
        for limit in limits {
            for (kind, axes) in [&limit.linear_axes, &limit.angular_axes].iter().enumerate() {
                axes.iter().try_for_each(|&axis| check_axis(axis))?;
                plan.add_limit(kind, axes, limit);
            }
        }
        Ok(plan)
    }

    fn add_limit(&mut self, kind: usize, axes: &[usize], limit: &Limit) {
        let mut min = limit.min.unwrap_or(f32::NEG_INFINITY);
        let max = limit.max.unwrap_or(f32::INFINITY);
        // Over several axes it bounds a distance or an angle, which has no sign.
        if axes.len() > 1 {
            match (kind, axes, limit.stiffness) {
                _ if max == 0.0 => {}
                (0, [_, _, _], None) => return self.tether = Some((min.max(0.0), max)),
                (1, &[a, b], None) if a != b && min <= 0.0 => {
                    return self.cone = Some((3 - a - b, max));
                }
                _ => self.liberties.push("a round limit is made square"),
            }
            min = -max;
        }
        for &axis in axes {
            let own = &mut self.axes[kind][axis];
            match limit.stiffness.filter(|_| (max - min).is_finite()) {
                Some(stiffness) => {
                    let spring = JointMotor::spring(0.5 * (min + max), stiffness, limit.damping);
                    own.motor = Some(spring);
                }
                None => own.limits = Some((min, max)),
            }
        }
        if limit.stiffness.is_some() && !axes.is_empty() && min != max {
            self.liberties.push(match (max - min).is_finite() {
                true => "a soft limit is made a spring to its middle",
                false => "a soft limit with one end is made hard",
            });
        }
    }

    fn add_drive(&mut self, drive: &Drive, mass: f32) {
        let (stiffness, damping) = (drive.stiffness * mass, drive.damping * mass);
        let motor = JointMotor::spring(drive.position_target, stiffness, damping)
            .with_target_speed(drive.velocity_target)
            .with_max_force(drive.max_force.unwrap_or(f32::INFINITY));
        let axis = &mut self.axes[usize::from(drive.kind == DriveKind::Angular)][drive.axis];
        if axis.motor.replace(motor).is_some() {
            (self.liberties)
                .push("an axis with several drives and soft limits keeps the last drive");
        }
    }

    /// The axis to take for the twist: only that may turn by half a turn or more.
    fn twist_axis(&self) -> usize {
        let range = |axis: usize| match self.axes[1][axis].limits {
            Some((min, max)) => max - min,
            None => f32::INFINITY,
        };
        let locked = Vec::from_iter((0..3).filter(|&axis| range(axis) == 0.0));
        match (self.cone, &locked[..]) {
            (Some((axis, _)), _) | (_, &[axis]) => axis,
            _ => (0..3).fold(
                0,
                |best, own| if range(own) > range(best) { own } else { best },
            ),
        }
    }

    /// Returns the half angle of its cone if it is a ball joint. Any other joint gets a pyramid.
    fn take_cone(&mut self) -> Option<f32> {
        let (middle, angle) = self.cone?;
        let swings = [(middle + 1) % 3, (middle + 2) % 3];
        if self.axes[0] == [JointAxis::LOCKED; 3]
            && self.axes[1][middle].motor.is_none()
            && swings.map(|axis| self.axes[1][axis]) == [JointAxis::FREE; 2]
        {
            return Some(angle);
        }
        self.liberties.push("a round limit is made square");
        for axis in swings {
            self.axes[1][axis].limits.get_or_insert((-angle, angle));
        }
        None
    }
}

fn check_axis(axis: usize) -> Result<(), Refused> {
    match axis {
        0..3 => Ok(()),
        _ => Err(format!("an axis must be 0, 1 or 2, but is {axis}").into()),
    }
}

impl Scene<'_> {
    pub fn add_joint(&mut self, node: usize, ends: JointEnds) -> Result<(), Refused> {
        let (document, other) = (self.document, ends.connected_node);
        (self.entities.get(&other)).ok_or(format!("its scene has no node {other}"))?;
        let joint: Joint = document.entry("physicsJoints", ends.joint)?;
        let (nodes, mut plan) = ([node, other], Plan::new(&joint.limits)?);
        // An end that does not move holds on to the collider above it, so as not to collide with that.
        let holders = nodes.map(|end| {
            let is_solid = |&own: &usize| document.nodes[own].physics.collider.is_some();
            let holder = document.body_of(end);
            (holder.or_else(|| document.lineage(end).find(is_solid))).unwrap_or(end)
        });
        let (_, rotation, point) = document.place(node).to_scale_rotation_translation();
        for drive in &joint.drives {
            check_axis(drive.axis)?;
            let line = Line {
                point,
                direction: rotation * DVec3::AXES[drive.axis],
                is_angular: drive.kind == DriveKind::Angular,
            };
            let mass = match drive.mode {
                DriveMode::Force => 1.0,
                DriveMode::Acceleration => self.effective_mass(holders, line),
            };
            plan.add_drive(drive, mass);
        }

        let twist = plan.twist_axis();
        let [(anchor1, basis1), (anchor2, basis2)] = [0, 1].map(|end| {
            let [own, holder] = [nodes[end], holders[end]].map(|node| document.place(node));
            let [turn, holder_turn] =
                [own, holder].map(|map| map.to_scale_rotation_translation().1);
            let anchor = holder.inverse().transform_point3(own.translation);
            let basis = holder_turn.inverse() * turn * CYCLES[twist];
            (anchor.as_vec3(), basis.normalize().as_quat())
        });
        let [first, second] = holders.map(|holder| self.entities[&holder]);
        for body in [first, second] {
            self.world.entity_mut(body).insert_if_new(RigidBody::Static);
        }
        macro_rules! attached {
            ($joint:ident) => {
                $joint::new(first, second)
                    .with_local_anchor1(anchor1)
                    .with_local_anchor2(anchor2)
                    .with_local_basis1(basis1)
                    .with_local_basis2(basis2)
                    .with_collision(ends.enable_collision)
            };
        }
        let mut entity = self.world.entity_mut(self.entities[&node]);
        let cone = plan.take_cone();
        let [linear, angular] = (plan.axes).map(|axes| [0, 1, 2].map(|k| axes[(twist + k) % 3]));
        let tether = (plan.tether).map(|(min, max)| attached!(DistanceJoint).with_limits(min, max));
        match (cone, tether) {
            (Some(angle), _) => {
                let mut ball = attached!(SphericalJoint).with_twist_axis(Vec3::X);
                ball.twist_limits = angular[0].limits;
                entity.insert(ball.with_swing_limit(angle));
            }
            (None, Some(tether)) if plan.axes == [[JointAxis::FREE; 3]; 2] => {
                entity.insert(tether);
            }
            (None, tether) => {
                let joint = attached!(GenericJoint).with_linear_axes(linear);
                entity.insert(joint.with_angular_axes(angular));
                if let Some(tether) = tether {
                    let name = Name::new(format!("{}.tether", document.nodes[node].name));
                    entity.with_child((name, tether));
                }
            }
        }
        plan.liberties.dedup();
        for liberty in plan.liberties {
            document.warn(node, "has a joint that is only approximated", liberty);
        }
        Ok(())
    }
}
