//! Builds each ragdoll that has no limbs yet.

use bevy::prelude::*;

use super::bones::{Choice, RagdollBones, is_name_of};
use super::facing::facing;
use super::fit::segments_of;
use super::get_up::{Recovery, Stand, lowest_level, up_of};
use super::humanoid::Bones;
use super::limbs::Figure;
use super::pose::Posed;
use super::segment::Segment;
use super::skeleton::{Bone, Skeletons};
#[cfg(feature = "mesh")]
use super::skin::Skins;
use super::{LimbOf, Limbs, Ragdoll, Skeleton};
use crate::compat::GetEach;
use crate::components::body::KnockedOut;
use crate::controls::Gravities;
use crate::hierarchy::Nodes;
use crate::sync::refusals::{Fault, Refusals};
use crate::{
    CharacterController, Collider, CollisionLayers, LinearVelocity, RigidBody, Shape, SpawnOrder,
};

type Unbuilt = (
    Entity,
    &'static Ragdoll,
    Option<&'static Limbs>,
    Option<&'static Bones>,
    Option<&'static RagdollBones>,
    Option<&'static SpawnOrder>,
);

type Host = (
    Option<&'static RigidBody>,
    Has<CharacterController>,
    Option<&'static LinearVelocity>,
    Option<&'static CollisionLayers>,
    Option<&'static Collider>,
);

pub(super) fn build_ragdolls(
    (ragdolls, hosts): (Query<Unbuilt>, Nodes<Host>),
    (mut skeletons, gravity): (Skeletons, Gravities),
    #[cfg(feature = "mesh")] skins: Skins,
    mut refusals: Refusals,
    mut commands: Commands,
) {
    // A clone has a list of limbs, with none in it.
    let unbuilt = ragdolls
        .iter()
        .filter(|own| own.2.is_none_or(|limbs| limbs.is_empty()));
    let mut due = Vec::from_iter(unbuilt.map(|own| (skeletons.places.of(own.0), own)));
    // The order of the query must not decide that of the bodies.
    due.sort_by_key(|(place, own)| {
        (
            own.5.map(|key| key.0),
            place.translation.to_array().map(f32::to_bits),
        )
    });
    for (place, (root, ragdoll, _, own, choices, _)) in due {
        let choices = &choices.cloned().unwrap_or_default();
        let bones = match own {
            Some(own) => Some(skeletons.read(own.0.clone(), choices)),
            #[cfg(feature = "mesh")]
            None => skins.read(root, &mut skeletons, choices, &mut refusals),
            #[cfg(not(feature = "mesh"))]
            None => None,
        };
        let Some(bones) = bones else {
            continue;
        };
        let segments = segments_of(&bones);
        if let Some(cause) = fault_of(ragdoll, choices, &segments) {
            refusals.report(root, Fault::Ragdoll, cause);
            continue;
        }
        if let Some(cause) = doubt_of(&bones, choices, &segments) {
            refusals.report(root, Fault::Rig, cause);
        }

        // The body that has stood for the figure: its own, or a character that it is the model of.
        let ancestors = skeletons
            .places
            .ancestry(root)
            .ancestors()
            .iter()
            .map(|above| above.0);
        let nearest = std::iter::once(root).chain(ancestors).find_map(|entity| {
            let (kind, is_character, .., collider) = hosts.get(entity).ok()?;
            Some((entity, *kind?, is_character, collider))
        });
        let host = nearest.and_then(|(entity, kind, is_character, collider)| {
            let (place, hips) = (skeletons.places.of(entity), segments[0].capsule.center);
            let is_own = entity == root
                || collider.is_some_and(|own| stands_for(own, &place, hips.as_vec3()));
            (is_character || is_own && kind != RigidBody::Static).then_some(entity)
        });
        let givers = || hosts.get_each([root].into_iter().chain(host));
        let shared = (
            LimbOf(root),
            RigidBody::Dynamic,
            givers().find_map(|own| own.2.copied()).unwrap_or_default(),
            givers().find_map(|own| own.3.copied()).unwrap_or_default(),
        );
        let (bones, segments) = (&bones[..], &segments[..]);
        let in_world = |way: Dir3| {
            place.rotation.as_dquat().normalize() * (*way * place.scale.signum()).as_dvec3()
        };
        // Many files do not keep to glTF's front.
        let forward = match ragdoll.forward == Dir3::Z {
            true => facing(bones, segments, in_world(Dir3::Z), in_world(Dir3::Y)),
            false => in_world(ragdoll.forward),
        };
        Figure {
            bones,
            segments,
            forward,
        }
        .spawn(ragdoll.mass.into(), shared, &mut commands);

        for segment in segments {
            commands
                .entity(bones[segment.bone].entity)
                .try_remove::<Posed>();
        }

        let (mover, up) = (host.unwrap_or(root), up_of(gravity.on(root)));
        let origin = skeletons.places.of(mover).translation.as_dvec3();
        let stand = Stand {
            mover,
            hips: (segments[0].capsule.center - origin).as_vec3(),
            sole: (lowest_level(segments.iter().map(|own| own.capsule), up) - origin.dot(up))
                as f32,
        };
        commands
            .entity(root)
            .try_insert(stand)
            .try_remove::<Recovery>();
        if let Some(host) = host {
            commands.entity(host).try_insert(KnockedOut(root));
        }
    }
}

/// Whether a collider is the capsule or cylinder of a player whose `hips` these are, and no car that it rides in.
fn stands_for(collider: &Collider, place: &Transform, hips: Vec3) -> bool {
    matches!(
        collider.shape(),
        Shape::Capsule { .. } | Shape::Cylinder { .. }
    ) && collider
        .project_point(place, hips)
        .is_some_and(|hit| hit.distance == 0.0)
}

/// Why it cannot be built.
fn fault_of(ragdoll: &Ragdoll, choices: &RagdollBones, segments: &[Segment]) -> Option<String> {
    let is_upright = !matches!(ragdoll.skeleton, Skeleton::Humanoid { height } if height <= 0.0);
    if segments.is_empty() || !is_upright {
        return Some(
            "its height must be positive, its bones finite and apart, and some of them chosen"
                .into(),
        );
    }
    let given = (choices.named.iter())
        .filter_map(|(name, own)| Some((format!("the mass of {name}"), own.as_ref()?.mass?)));
    let (what, mass) = given
        .chain([("its mass".into(), ragdoll.mass)])
        .find(|(_, mass)| !(1e-6..=1e12).contains(mass))?;
    Some(format!(
        "{what} must be from 1e-6 to 1e12 kg, but is {mass}"
    ))
}

/// Why it may not be what was meant.
fn doubt_of(bones: &[Bone], choices: &RagdollBones, segments: &[Segment]) -> Option<String> {
    let is_unknown = |name: &&String| !bones.iter().any(|bone| is_name_of(name, &bone.name));
    let is_understood = |own: &Segment| {
        bones[own.bone].anatomy.girth.is_some() || bones[own.bone].choice != Choice::Open
    };
    if let Some(name) = choices.named.iter().map(|(name, _)| name).find(is_unknown) {
        Some(format!(
            "its `RagdollBones` name \"{name}\", but it has no such bone"
        ))
    } else if segments.len() < 2 && !choices.is_exclusive {
        Some(
            "only one of its bones is large enough for a limb; choose more with `RagdollBones`"
                .into(),
        )
    } else if !segments.iter().any(is_understood) {
        let example = &bones[segments[0].bone].name;
        Some(format!(
            "no bone has a known name, as \"{example}\" has not, so all get ball joints; set them with `RagdollBones`"
        ))
    } else {
        None
    }
}
