//! From fitted segments to bodies and joints.

use bevy::math::{DQuat, DVec3};
use bevy::prelude::*;
use cairn_solver::atan2;

use super::Limb;
use super::anatomy::{Articulation, Role};
use super::bones::{BoneSettings, Choice, Limits};
use super::segment::{Segment, turn_to};
use super::skeleton::Bone;
use crate::{AngularInertia, Collider, Mass, RevoluteJoint, Shape, SphericalJoint};

/// The most that a limb's parent, and all that hangs from it, weigh in its own masses; and the most
/// that a moment of inertia is above a neighbour's. Past these, joints need a direct solve.
const MOST_MASS_RATIO: f64 = 8.0;
const MOST_LOAD_RATIO: f64 = 4.0;
const MOST_MOMENT_RATIO: f64 = 15.0;

/// The gravity that a joint's strength is measured against, in m/s².
const STANDARD_GRAVITY: f64 = 9.81;

pub(super) struct Figure<'a> {
    pub bones: &'a [Bone],
    pub segments: &'a [Segment],
    /// The way that it faces, in the world.
    pub forward: DVec3,
}

impl Figure<'_> {
    fn settings(&self, segment: &Segment) -> Option<&BoneSettings> {
        match &self.bones[segment.bone].choice {
            Choice::Limb(settings) => Some(settings),
            _ => None,
        }
    }

    /// By volume, but a neck or a collarbone is weighted to pass on what hangs from it.
    fn masses(&self, total: f64) -> Vec<f64> {
        let mut masses = Vec::from_iter(self.segments.iter().map(|own| own.capsule.volume()));
        for (index, own) in self.segments.iter().enumerate() {
            let above = own.parent.map_or(0.0, |parent| masses[parent]);
            masses[index] = masses[index].max(above / MOST_MASS_RATIO);
        }
        let mut carried = vec![0.0; masses.len()];
        for (index, own) in self.segments.iter().enumerate().rev() {
            if let Some(parent) = own.parent {
                masses[index] = masses[index].max(carried[index] / MOST_LOAD_RATIO);
                carried[parent] += carried[index] + masses[index];
            }
        }
        // What hangs from the first is shared among its joints.
        masses[0] = masses[0].max(carried[0] / (3.0 * MOST_LOAD_RATIO));
        let given = Vec::from_iter(
            self.segments
                .iter()
                .map(|own| self.settings(own)?.mass.map(f64::from)),
        );
        let open: f64 = masses
            .iter()
            .zip(&given)
            .filter(|own| own.1.is_none())
            .map(|own| own.0)
            .sum();
        let density = match total - given.iter().flatten().sum::<f64>() {
            left if left > 0.0 => left / open,
            _ => total / masses.iter().sum::<f64>(),
        };
        (masses.iter().zip(given))
            .map(|(volume, given)| given.unwrap_or(volume * density))
            .collect()
    }

    /// The principal moments of each capsule, but none far below those of a limb that hangs from it.
    fn moments(&self, masses: &[f64]) -> Vec<DVec3> {
        let mut moments = Vec::from_iter(self.segments.iter().zip(masses).map(|(own, mass)| {
            let unit = Shape::capsule(own.capsule.radius as f32, own.capsule.length as f32)
                .mass_properties(1.0);
            DVec3::from([0, 1, 2].map(|k| f64::from(unit.inertia.col(k)[k] / unit.mass) * mass))
        }));
        for (index, own) in self.segments.iter().enumerate().rev() {
            let least = DVec3::splat(moments[index].max_element() / MOST_MOMENT_RATIO);
            for limb in own.parent.into_iter().chain([index]) {
                moments[limb] = moments[limb].max(least);
            }
        }
        moments
    }

    /// The moment of what hangs from each joint, with the limbs stretched out, in kg·m.
    fn burdens(&self, masses: &[f64]) -> Vec<f64> {
        let start = |own: &Segment| self.bones[own.bone].start;
        let lever = |own: &Segment| {
            own.capsule
                .center
                .distance(start(own))
                .max(own.capsule.radius)
        };
        let mut loads = Vec::from_iter(
            self.segments
                .iter()
                .zip(masses)
                .map(|(own, &mass)| (mass, mass * lever(own))),
        );
        for (index, own) in self.segments.iter().enumerate().rev() {
            if let (Some(parent), (mass, moment)) = (own.parent, loads[index]) {
                loads[parent].0 += mass;
                loads[parent].1 +=
                    moment + mass * start(own).distance(start(&self.segments[parent]));
            }
        }
        loads.into_iter().map(|(_, moment)| moment).collect()
    }

    pub fn spawn(&self, mass: f64, shared: impl Bundle + Clone, commands: &mut Commands) {
        let masses = self.masses(mass);
        let (moments, burdens, mut limbs) =
            (self.moments(&masses), self.burdens(&masses), Vec::new());
        for (index, own) in self.segments.iter().enumerate() {
            let (bone, capsule) = (&self.bones[own.bone], own.capsule);
            let above = own
                .parent
                .map(|parent| &self.bones[self.segments[parent].bone]);
            let (rotation, basis) = (turn_to(capsule.axis), turn_to(own.direction));
            let collider = self
                .settings(own)
                .and_then(|settings| settings.collider.clone());
            let mut limb = commands.spawn((
                shared.clone(),
                Name::new(bone.name.clone()),
                collider.unwrap_or(Collider::capsule(
                    capsule.radius as f32,
                    capsule.length as f32,
                )),
                Mass(masses[index] as f32),
                AngularInertia(Mat3::from_diagonal(moments[index].as_vec3())),
                Transform::from_translation(capsule.center.as_vec3())
                    .with_rotation(rotation.as_quat()),
                Limb {
                    bone: bone.entity,
                    parent_bone: above.map(|above| above.entity),
                    offset: (
                        (rotation.inverse() * (bone.start - capsule.center)).as_vec3(),
                        (rotation.inverse() * bone.rotation).as_quat(),
                    ),
                    to_joint: [
                        basis.inverse() * above.map_or(DQuat::IDENTITY, |above| above.rotation),
                        bone.rotation.inverse() * basis,
                    ]
                    .map(DQuat::as_quat),
                    burden: (burdens[index] * STANDARD_GRAVITY) as f32,
                    wanted: bone.local.rotation,
                    written: bone.local.rotation,
                    wanted_translation: Some(bone.local.translation),
                    rank: index as u32,
                },
            ));
            limbs.push(limb.id());
            if let Some(parent) = own.parent {
                self.join(own, &self.segments[parent], limbs[parent], &mut limb);
            }
        }
    }

    fn join(&self, own: &Segment, above: &Segment, parent: Entity, limb: &mut EntityCommands) {
        let (bone, basis) = (&self.bones[own.bone], turn_to(own.direction));
        let (anchor, id) = (bone.start.as_vec3(), limb.id());
        let ball = |swing: f32, twist: f32| {
            let joint = SphericalJoint::new(parent, id)
                .with_anchor(anchor)
                .with_basis(basis.as_quat());
            joint
                .with_swing_limit(swing)
                .with_twist_limits(-twist, twist)
        };
        let hinge = |axis: DVec3, min: f32, max: f32| {
            let joint = RevoluteJoint::new(parent, id)
                .with_anchor(anchor)
                .with_basis(basis.as_quat());
            joint
                .with_hinge_axis((basis.inverse() * axis).as_vec3())
                .with_angle_limits(min, max)
        };
        let given = self.settings(own).and_then(|settings| settings.joint);
        match (given.map(|joint| joint.0), bone.anatomy.articulation) {
            (Some(Limits::Ball { swing, twist }), _)
            | (None, Articulation::Ball { swing, twist }) => limb.insert(ball(swing, twist)),
            (Some(Limits::Hinge { axis, min, max }), _) => {
                limb.insert(hinge(bone.rotation * axis.as_dvec3(), min, max))
            }
            // A "leg" that hangs from the trunk is a thigh.
            (None, _) if self.bones[above.bone].anatomy.role == Role::Trunk => {
                limb.insert(ball(1.0, 0.4))
            }
            (None, Articulation::Hinge { bend }) => {
                // A joint that is bent already shows its own axis.
                let (crook, front) = (
                    above.direction.cross(own.direction),
                    self.forward * f64::from(bend.signum()),
                );
                let axis = if crook.length() > 0.3 {
                    crook
                } else {
                    own.direction.cross(front)
                };
                let axis = axis.normalize_or(basis * DVec3::X);
                let bent = atan2(
                    crook.dot(axis) as f32,
                    above.direction.dot(own.direction) as f32,
                );
                limb.insert(hinge(axis, (-bent).min(0.0), (bend.abs() - bent).max(0.0)))
            }
        };
    }
}
