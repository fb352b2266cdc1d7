//! The skeleton of the built-in figure.

use bevy::prelude::*;

use super::{Limbs, Ragdoll, Skeleton};
use crate::compat::GetEach;
use crate::hierarchy::{MAX_DEPTH, Nodes};

/// The bones of a built-in figure. They stay if its ragdoll is taken away.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Clone, Debug, Default)]
pub(crate) struct Bones(#[entities] pub Vec<Entity>);

/// Each bone with where it starts, over the figure's height. Each hangs from the one before.
type Line = &'static [(&'static str, [f32; 3])];

const TRUNK: Line = &[
    ("hips", [0.0, 0.49, 0.0]),
    ("chest", [0.0, 0.645, 0.0]),
    ("head", [0.0, 0.85, 0.0]),
    ("crown", [0.0, 1.0, 0.0]),
];
const ARM: Line = &[
    ("upper_arm", [0.11, 0.81, 0.0]),
    ("forearm", [0.135, 0.635, 0.0]),
    ("hand", [0.155, 0.49, 0.0]),
    ("fingers", [0.168, 0.39, 0.0]),
];
const LEG: Line = &[
    ("thigh", [0.052, 0.51, 0.0]),
    ("shin", [0.056, 0.28, 0.0]),
    ("foot", [0.06, 0.026, 0.02]),
    ("toes", [0.06, 0.026, -0.11]),
];

pub(super) fn spawn_bones(
    ragdolls: Query<(Entity, &Ragdoll, Option<&Bones>)>,
    parents: Nodes<&ChildOf>,
    (children, names): (Nodes<&Children>, Nodes<(Entity, &Name)>),
    mut commands: Commands,
) {
    for (root, ragdoll, own) in &ragdolls {
        // A clone's may be those of the figure that it was cloned from, and so may its limbs'.
        let is_own = |&bone: &Entity| {
            parents
                .iter_ancestors(bone)
                .take(MAX_DEPTH)
                .any(|above| above == root)
        };
        match own.and_then(|own| own.0.last()) {
            Some(last) if is_own(last) || !parents.contains(*last) => continue,
            Some(_) => _ = commands.entity(root).despawn_related::<Limbs>(),
            None => {}
        }
        let Skeleton::Humanoid { height } = ragdoll.skeleton else {
            continue;
        };
        let mut bones: Vec<(Entity, Vec3)> = Vec::new();
        let limbs = [(ARM, 1), (LEG, 0)].into_iter().flat_map(|(line, trunk)| {
            [
                (line, Some(trunk), ".L", -1.0),
                (line, Some(trunk), ".R", 1.0),
            ]
        });
        for (line, trunk, suffix, side) in [(TRUNK, None, "", 1.0)].into_iter().chain(limbs) {
            let mut above = trunk.map_or((root, Vec3::ZERO), |index: usize| bones[index]);
            for (name, start) in line {
                let start = Vec3::from(*start) * Vec3::new(side, 1.0, 1.0) * height;
                let name = Name::new(format!("{name}{suffix}"));
                let cloned = (names.get_each(children.get(above.0).into_iter().flatten()))
                    .find_map(|(bone, its)| (own.is_some() && *its == name).then_some(bone));
                let bone = (
                    name,
                    Transform::from_translation(start - above.1),
                    ChildOf(above.0),
                );
                above = (cloned.unwrap_or_else(|| commands.spawn(bone).id()), start);
                bones.push(above);
            }
        }
        commands
            .entity(root)
            .try_insert(Bones(bones.into_iter().map(|(bone, _)| bone).collect()));
    }
}
