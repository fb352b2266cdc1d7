//! From a posed skeleton to limbs and joints.
//!
//! The arithmetic is in `f64` and uses no platform's trigonometry, so that every machine builds the
//! same ragdoll.

use bevy::ecs::system::SystemParam;
use bevy::math::{DQuat, DVec3};
use bevy::prelude::*;
use cairn_solver::atan2;

use super::anatomy::{Anatomy, Articulation};
use super::humanoid::Bones;
use super::{Limb, LimbOf, Limbs, Ragdoll};
use crate::hierarchy::{MAX_DEPTH, Nodes, Places};
use crate::sync::refusals::{Fault, Refusals};
use crate::{
    AngularInertia, Collider, CollisionLayers, LinearVelocity, Mass, RevoluteJoint, RigidBody,
    SpawnOrder, SphericalJoint,
};

/// A bone shorter than this share of the figure's height gets no limb.
const SHORTEST: f64 = 0.05;

/// The most that a limb's parent, and all that hangs from it, weigh in its own masses; and the most
/// that a moment of inertia is above a neighbour's. Past these, joints need a direct solve.
const MOST_MASS_RATIO: f64 = 8.0;
const MOST_LOAD_RATIO: f64 = 4.0;
const MOST_MOMENT_RATIO: f64 = 15.0;

/// The gravity that a joint's strength is measured against, in m/s².
const STANDARD_GRAVITY: f64 = 9.81;

/// A bone in world space.
struct Bone {
    entity: Entity,
    name: String,
    anatomy: Anatomy,
    parent: Option<usize>,
    start: DVec3,
    rotation: DQuat,
    own_rotation: Quat,
}

/// A capsule along a bone.
struct Segment {
    bone: usize,
    parent: Option<usize>,
    ends: [DVec3; 2],
    radius: f64,
}

#[derive(SystemParam)]
pub(super) struct Skeletons<'w, 's> {
    places: Places<'w, 's>,
    nodes: Nodes<'w, 's, (&'static Transform, Option<&'static Name>)>,
    #[cfg(feature = "mesh")]
    children: Nodes<'w, 's, &'static Children>,
    #[cfg(feature = "mesh")]
    skins: Nodes<'w, 's, &'static bevy::mesh::skinning::SkinnedMesh>,
}

impl Skeletons<'_, '_> {
    fn bones_of(&self, _root: Entity, own: Option<&Bones>) -> Option<Vec<Entity>> {
        #[cfg(feature = "mesh")]
        if own.is_none() {
            let mut below = std::iter::once(_root).chain(
                self.children
                    .iter_descendants(_root)
                    .take(MAX_DEPTH * MAX_DEPTH),
            );
            return below.find_map(|entity| Some(self.skins.get(entity).ok()?.joints.clone()));
        }
        own.map(|bones| bones.0.clone())
    }

    /// Parents come first.
    fn read(&mut self, mut entities: Vec<Entity>) -> Vec<Bone> {
        entities.retain(|&entity| self.nodes.contains(entity));
        entities.sort_by_cached_key(|&entity| {
            self.places
                .ancestry(entity)
                .ancestors()
                .len()
                .min(MAX_DEPTH)
        });
        let read = |(index, &entity): (usize, &Entity)| {
            let (place, (own, name)) = (self.places.of(entity), self.nodes.get(entity).ok()?);
            let mut above = self.places.ancestry(entity).ancestors().iter();
            let name = name.map_or("", Name::as_str).to_owned();
            Some(Bone {
                entity,
                anatomy: Anatomy::of(&name),
                name,
                parent: above.find_map(|(ancestor, _)| {
                    entities[..index].iter().position(|bone| bone == ancestor)
                }),
                start: place.translation.as_dvec3(),
                rotation: place.rotation.as_dquat().normalize(),
                own_rotation: own.rotation,
            })
        };
        entities.iter().enumerate().filter_map(read).collect()
    }
}

type Unbuilt = (
    Entity,
    &'static Ragdoll,
    Option<&'static Bones>,
    Option<&'static LinearVelocity>,
    Option<&'static CollisionLayers>,
    Option<&'static SpawnOrder>,
);

pub(super) fn build_ragdolls(
    ragdolls: Query<Unbuilt, Without<Limbs>>,
    mut skeletons: Skeletons,
    mut refusals: Refusals,
    mut commands: Commands,
) {
    // The order of the query must not decide that of the bodies.
    let mut due = Vec::from_iter(ragdolls.iter().map(|own| (skeletons.places.of(own.0), own)));
    due.sort_by_key(|(place, own)| {
        (
            own.5.map(|key| key.0),
            place.translation.to_array().map(f32::to_bits),
        )
    });
    for (place, (root, ragdoll, own, velocity, layers, _)) in due {
        let Some(bones) = skeletons
            .bones_of(root, own)
            .map(|entities| skeletons.read(entities))
        else {
            continue;
        };
        let segments = segments_of(&bones);
        let is_upright =
            !matches!(ragdoll.skeleton, super::Skeleton::Humanoid { height } if height <= 0.0);
        if segments.is_empty() || !is_upright {
            refusals.report(
                root,
                Fault::Ragdoll,
                "its height must be positive, and its bones finite and apart",
            );
        } else if !(1e-6..=1e12).contains(&ragdoll.mass) {
            refusals.report(
                root,
                Fault::Ragdoll,
                format!(
                    "its mass must be from 1e-6 to 1e12 kg, but is {}",
                    ragdoll.mass
                ),
            );
        } else {
            let forward = place.rotation.as_dquat().normalize() * ragdoll.forward.as_dvec3();
            let shared = (
                LimbOf(root),
                RigidBody::Dynamic,
                velocity.copied().unwrap_or_default(),
                layers.copied().unwrap_or_default(),
            );
            spawn_limbs(
                &bones,
                &segments,
                ragdoll.mass.into(),
                forward,
                shared,
                &mut commands,
            );
        }
    }
}

fn segments_of(bones: &[Bone]) -> Vec<Segment> {
    let spans = bones
        .iter()
        .flat_map(|a| bones.iter().map(|b| a.start.distance(b.start)));
    let height = spans.fold(0.0, f64::max);
    if !(1e-3..1e6).contains(&height)
        || !bones
            .iter()
            .all(|bone| bone.start.is_finite() && bone.rotation.is_finite())
    {
        return Vec::new();
    }
    // For each bone, the segment that it moves with.
    let (mut segments, mut owners) = (Vec::<Segment>::new(), Vec::<Option<usize>>::new());
    for (index, bone) in bones.iter().enumerate() {
        let parent = bone.parent.and_then(|parent| owners[parent]);
        let is_past_end =
            parent.is_some_and(|parent| bones[segments[parent].bone].anatomy.reach.is_some());
        let along = span_of(bones, index, height);
        // A rig's own root lies on the floor, and is no part of the figure.
        let is_rig_root = bone.parent.is_none() && bone.name.to_ascii_lowercase().ends_with("root");
        let is_trunk = parent.is_none() && bone.anatomy.girth.is_some();
        if is_past_end
            || is_rig_root
            || along.length() < if is_trunk { 1e-6 } else { SHORTEST } * height
        {
            owners.push(parent);
            continue;
        }
        let radius = bone
            .anatomy
            .girth
            .map_or(0.2 * along.length(), |girth| f64::from(girth) * height);
        owners.push(Some(segments.len()));
        segments.push(Segment {
            bone: index,
            parent,
            ends: [bone.start, bone.start + along],
            radius,
        });
    }
    slim(&mut segments);
    segments
}

/// From a bone's start to its end: to the child that carries its line on.
fn span_of(bones: &[Bone], index: usize, height: f64) -> DVec3 {
    let bone = &bones[index];
    let children = bones.iter().filter(|child| child.parent == Some(index));
    let mean = |children: &mut dyn Iterator<Item = &Bone>| {
        let (sum, count) = children.fold((DVec3::ZERO, 0.0), |(sum, count), child| {
            (sum + child.start - bone.start, count + 1.0)
        });
        (count > 0.0).then(|| sum / count)
    };
    let is_trunk = |child: &&Bone| {
        ["spine", "chest", "neck", "head"]
            .iter()
            .any(|part| child.name.to_ascii_lowercase().contains(part))
    };
    let along =
        mean(&mut children.clone().filter(is_trunk)).or_else(|| mean(&mut children.clone()));
    let Some(reach) = bone.anatomy.reach else {
        return along.unwrap_or_default();
    };
    let along = along
        .or(bone.parent.map(|parent| bone.start - bones[parent].start))
        .unwrap_or(DVec3::Y);
    along.normalize_or_zero()
        * along
            .length()
            .clamp(f64::from(reach) * height, 1.3 * f64::from(reach) * height)
}

/// Thins the limbs that overlap and are not joined, which would otherwise shove each other.
fn slim(segments: &mut [Segment]) {
    for later in 1..segments.len() {
        for earlier in (0..later)
            .filter(|&earlier| segments[later].parent != Some(earlier))
            .collect::<Vec<_>>()
        {
            let (a, b) = (&segments[earlier], &segments[later]);
            let distances = a
                .core()
                .flat_map(|from| b.core().map(move |to| from.distance(to)));
            let share =
                (0.95 * distances.fold(f64::MAX, f64::min) / (a.radius + b.radius)).clamp(0.5, 1.0);
            segments[earlier].radius *= share;
            segments[later].radius *= share;
        }
    }
}

impl Segment {
    fn center(&self) -> DVec3 {
        self.ends[0].midpoint(self.ends[1])
    }

    fn direction(&self) -> DVec3 {
        (self.ends[1] - self.ends[0]).normalize()
    }

    fn rotation(&self) -> DQuat {
        match self.direction() {
            direction if direction.y > 0.0 => DQuat::from_rotation_arc(DVec3::Y, direction),
            direction => {
                DQuat::from_rotation_arc(DVec3::NEG_Y, direction)
                    * DQuat::from_xyzw(1.0, 0.0, 0.0, 0.0)
            }
        }
    }

    /// Of the capsule's straight part.
    fn length(&self) -> f64 {
        (self.ends[0].distance(self.ends[1]) - 2.0 * self.radius).max(0.0)
    }

    fn core(&self) -> impl Iterator<Item = DVec3> {
        (-4..=4).map(|k| self.center() + self.direction() * (self.length() * f64::from(k) / 8.0))
    }

    /// Over π.
    fn volume(&self) -> f64 {
        self.radius * self.radius * (self.length() + 4.0 / 3.0 * self.radius)
    }
}

/// By volume, but a neck or a collarbone is weighted to pass on what hangs from it.
fn masses_of(segments: &[Segment], total: f64) -> Vec<f64> {
    let mut masses = Vec::from_iter(segments.iter().map(Segment::volume));
    for (index, own) in segments.iter().enumerate() {
        let above = own.parent.map_or(0.0, |parent| masses[parent]);
        masses[index] = masses[index].max(above / MOST_MASS_RATIO);
    }
    let mut carried = vec![0.0; segments.len()];
    for (index, own) in segments.iter().enumerate().rev() {
        if let Some(parent) = own.parent {
            masses[index] = masses[index].max(carried[index] / MOST_LOAD_RATIO);
            carried[parent] += carried[index] + masses[index];
        }
    }
    let density = total / masses.iter().sum::<f64>();
    masses.iter().map(|volume| volume * density).collect()
}

/// The principal moments of each capsule, but none far below those of a limb that hangs from it.
fn moments_of(segments: &[Segment], masses: &[f64]) -> Vec<DVec3> {
    let mut moments = Vec::from_iter(segments.iter().zip(masses).map(|(own, mass)| {
        let unit =
            crate::Shape::capsule(own.radius as f32, own.length() as f32).mass_properties(1.0);
        DVec3::from([0, 1, 2].map(|k| f64::from(unit.inertia.col(k)[k] / unit.mass) * mass))
    }));
    for (index, own) in segments.iter().enumerate().rev() {
        let least = DVec3::splat(moments[index].max_element() / MOST_MOMENT_RATIO);
        for limb in own.parent.into_iter().chain([index]) {
            moments[limb] = moments[limb].max(least);
        }
    }
    moments
}

fn spawn_limbs(
    bones: &[Bone],
    segments: &[Segment],
    mass: f64,
    forward: DVec3,
    shared: impl Bundle + Clone,
    commands: &mut Commands,
) {
    let masses = masses_of(segments, mass);
    let moments = moments_of(segments, &masses);
    // The mass that hangs from each joint, and its moment with the limbs stretched out.
    let mut loads = Vec::from_iter(
        segments
            .iter()
            .zip(&masses)
            .map(|(own, &mass)| (mass, mass * own.center().distance(own.ends[0]))),
    );
    for (index, own) in segments.iter().enumerate().rev() {
        if let (Some(parent), (mass, moment)) = (own.parent, loads[index]) {
            loads[parent].0 += mass;
            loads[parent].1 += moment + mass * own.ends[0].distance(segments[parent].ends[0]);
        }
    }
    let mut limbs = Vec::new();
    for (index, (own, (_, moment))) in segments.iter().zip(loads).enumerate() {
        let (bone, above, rotation) = (
            &bones[own.bone],
            own.parent.map(|parent| &segments[parent]),
            own.rotation(),
        );
        let parent_rotation = above.map_or(DQuat::IDENTITY, |above| bones[above.bone].rotation);
        let mut limb = commands.spawn((
            shared.clone(),
            Name::new(bone.name.clone()),
            Collider::capsule(own.radius as f32, own.length() as f32),
            Mass(masses[index] as f32),
            AngularInertia(Mat3::from_diagonal(moments[index].as_vec3())),
            Transform::from_translation(own.center().as_vec3()).with_rotation(rotation.as_quat()),
            Limb {
                bone: bone.entity,
                parent_bone: above.map(|above| bones[above.bone].entity),
                offset: (
                    (rotation.inverse() * (bone.start - own.center())).as_vec3(),
                    (rotation.inverse() * bone.rotation).as_quat(),
                ),
                to_joint: [
                    rotation.inverse() * parent_rotation,
                    bone.rotation.inverse() * rotation,
                ]
                .map(DQuat::as_quat),
                burden: (moment * STANDARD_GRAVITY) as f32,
                wanted: bone.own_rotation,
                written: bone.own_rotation,
            },
        ));
        limbs.push(limb.id());
        let Some((parent, above)) = own.parent.zip(above) else {
            continue;
        };
        let (anchor, basis) = (bone.start.as_vec3(), rotation.as_quat());
        match bone.anatomy.articulation {
            Articulation::Ball { swing, twist } => {
                let joint = SphericalJoint::new(limbs[parent], limb.id())
                    .with_anchor(anchor)
                    .with_basis(basis);
                limb.insert(
                    joint
                        .with_swing_limit(swing)
                        .with_twist_limits(-twist, twist),
                );
            }
            Articulation::Hinge { bend } => {
                // A joint that is bent already shows its own axis.
                let (crook, front) = (
                    above.direction().cross(own.direction()),
                    forward * f64::from(bend.signum()),
                );
                let axis = if crook.length() > 0.3 {
                    crook
                } else {
                    own.direction().cross(front)
                }
                .normalize_or(rotation * DVec3::X);
                let bent = atan2(
                    crook.dot(axis) as f32,
                    above.direction().dot(own.direction()) as f32,
                );
                let joint = RevoluteJoint::new(limbs[parent], limb.id())
                    .with_anchor(anchor)
                    .with_basis(basis);
                limb.insert(
                    joint
                        .with_hinge_axis((rotation.inverse() * axis).as_vec3())
                        .with_angle_limits((-bent).min(0.0), (bend.abs() - bent).max(0.0)),
                );
            }
        }
    }
}
