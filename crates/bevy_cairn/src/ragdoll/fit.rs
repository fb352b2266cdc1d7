//! Picks the bones that get a limb, and sizes each: by its skin, or by the bones alone if there is none.
//!
//! The arithmetic is in `f64` and uses no platform's trigonometry, so that every machine builds the
//! same ragdoll.

use bevy::math::DVec3;

use super::anatomy::Role;
use super::bones::Choice;
use super::segment::{Capsule, Segment, slim};
use super::skeleton::{Bone, span_of};

/// A bone shorter than this share of the figure's size gets no limb.
const SHORTEST: f64 = 0.05;

/// Nor does skin that is shorter than this share of it, unless its name is known.
const SHORTEST_SKIN: f64 = 0.07;

/// No limb's radius is under this share of it. Skin that is thinner, as a finger's is, must be twice as long.
const THINNEST: f64 = 0.008;

/// Skin that covers less than this share of the way to the next joint is only a ring of a coarse mesh.
const LEAST_COVER: f64 = 0.7;

/// Fewer vertices enclose nothing.
const FEWEST_VERTICES: usize = 4;

/// Each comes after the one that it hangs from, and only the first hangs from none.
pub(super) fn segments_of(bones: &[Bone]) -> Vec<Segment> {
    let has_skin = bones.iter().any(|bone| bone.skin.len() >= FEWEST_VERTICES);
    let points = Vec::from_iter(bones.iter().flat_map(|bone| match has_skin {
        true => &bone.skin[..],
        false => std::slice::from_ref(&bone.start),
    }));
    let size = diameter(&points);
    let is_finite = |bone: &Bone| bone.start.is_finite() && bone.rotation.is_finite();
    if !(1e-3..1e6).contains(&size) || !bones.iter().all(is_finite) {
        return Vec::new();
    }
    let capsules = if has_skin {
        by_skin(bones, size)
    } else {
        by_bones(bones, size)
    };

    // For each bone, the segment that it moves with.
    let (mut segments, mut owners) = (Vec::<Segment>::new(), Vec::<Option<usize>>::new());
    for (index, (bone, capsule)) in bones.iter().zip(capsules).enumerate() {
        let above = bone.parent.and_then(|parent| owners[parent]);
        owners.push(capsule.map_or(above, |_| Some(segments.len())));
        let Some(capsule) = capsule else {
            continue;
        };
        // Under a root with no skin, a figure's parts hang from the nearest of each other.
        let distance = |other: &usize| segments[*other].capsule.center.distance(bone.start);
        let nearest = || (0..segments.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        segments.push(Segment {
            bone: index,
            parent: above.or_else(nearest),
            direction: direction_of(bones, index, capsule.center),
            capsule,
        });
    }
    slim(&mut segments);
    segments
}

/// By the two points that are farthest apart, or nearly.
fn diameter(points: &[&DVec3]) -> f64 {
    let farthest = |from: DVec3| {
        points
            .iter()
            .max_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))
    };
    let first = points.first().and_then(|start| farthest(**start));
    first
        .and_then(|first| Some(farthest(**first)?.distance(**first)))
        .unwrap_or(0.0)
}

/// To its child, if that lies the way of its limb's `center`.
fn direction_of(bones: &[Bone], index: usize, center: DVec3) -> DVec3 {
    let outward = (center - bones[index].start).normalize_or(DVec3::Y);
    let to_child = span_of(bones, index).and_then(DVec3::try_normalize);
    to_child
        .filter(|way| way.dot(outward) > 0.5)
        .unwrap_or(outward)
}

fn by_skin(bones: &[Bone], size: f64) -> Vec<Option<Capsule>> {
    // All below a hand, a foot or a head is a part of it. What dangles is left out.
    let (mut is_past_end, mut dangles) = (Vec::<bool>::new(), Vec::<bool>::new());
    for bone in bones {
        let is_end = |bone: &Bone| bone.anatomy.reach.is_some() && !bone.skin.is_empty();
        is_past_end.push(
            bone.parent
                .is_some_and(|parent| is_past_end[parent] || is_end(&bones[parent])),
        );
        dangles.push(
            bone.anatomy.role == Role::Dangling
                || bone.parent.is_some_and(|parent| dangles[parent]),
        );
    }
    let mut skins = Vec::from_iter(bones.iter().map(|bone| bone.skin.clone()));
    let mut capsules = vec![None; bones.len()];
    for (index, bone) in bones.iter().enumerate().rev() {
        let skin = std::mem::take(&mut skins[index]);
        let is_minor = is_past_end[index] || dangles[index] || bone.anatomy.role == Role::Minor;
        let is_large = |own: &Capsule| {
            let least = SHORTEST_SKIN
                * if own.radius > THINNEST * size {
                    1.0
                } else {
                    2.0
                };
            own.height() > least * size
        };
        capsules[index] = match bone.choice {
            Choice::NoLimb => None,
            Choice::Limb(_) => Some(around_skin(bones, index, &skin, size)),
            Choice::Open if is_minor || !bone.bends_skin => None,
            Choice::Open if bone.anatomy.girth.is_some() => {
                Some(around_skin(bones, index, &skin, size))
                    .filter(|own| own.height() > SHORTEST * size)
            }
            Choice::Open if bone.skin.is_empty() || skin.len() < FEWEST_VERTICES => None,
            Choice::Open => Some(around_skin(bones, index, &skin, size)).filter(is_large),
        };
        if let Some(parent) = bone
            .parent
            .filter(|_| capsules[index].is_none() && !dangles[index])
        {
            skins[parent].extend(skin);
        }
    }
    capsules
}

fn around_skin(bones: &[Bone], index: usize, skin: &[DVec3], size: f64) -> Capsule {
    let (bone, along) = (&bones[index], reach_of(bones, index, size));
    let mean = skin.iter().sum::<DVec3>() / skin.len() as f64;
    let fitted = (skin.len() >= FEWEST_VERTICES)
        .then(|| Capsule::around(skin, direction_of(bones, index, mean)));
    let usual = f64::from(bone.anatomy.girth.unwrap_or(0.0)) * size;
    let radius = fitted
        .map_or(0.5 * usual, |own| own.radius)
        .max(THINNEST * size);
    // What hangs from an unknown bone or a trunk may lie anywhere.
    let is_link = bone.anatomy.role == Role::Limb
        && bone.anatomy.girth.is_some()
        && bone.anatomy.reach.is_none();
    match fitted {
        Some(own) if !is_link || own.height() >= LEAST_COVER * along.length() => {
            Capsule { radius, ..own }
        }
        _ => Capsule::from_tips(bone.start, along, radius),
    }
}

fn by_bones(bones: &[Bone], size: f64) -> Vec<Option<Capsule>> {
    // For each bone, the one whose limb it moves with.
    let (mut capsules, mut owners) = (Vec::new(), Vec::<Option<usize>>::new());
    for (index, bone) in bones.iter().enumerate() {
        let above = bone.parent.and_then(|parent| owners[parent]);
        let along = reach_of(bones, index, size);
        let is_past_end = above.is_some_and(|above| bones[above].anatomy.reach.is_some());
        // A rig's own root lies on the floor, and is no part of the figure.
        let is_rig_root = above.is_none() && bone.anatomy.role == Role::Root;
        let is_trunk = above.is_none() && bone.anatomy.girth.is_some();
        let is_long = along.length() >= if is_trunk { 1e-6 } else { SHORTEST } * size;
        let has_limb = match bone.choice {
            Choice::Open => {
                is_long && !is_past_end && !is_rig_root && bone.anatomy.role != Role::Dangling
            }
            Choice::NoLimb => false,
            Choice::Limb(_) => true,
        };
        let radius =
            (bone.anatomy.girth).map_or(0.2 * along.length(), |girth| f64::from(girth) * size);
        capsules.push(
            has_limb.then(|| Capsule::from_tips(bone.start, along, radius.max(THINNEST * size))),
        );
        owners.push(if has_limb { Some(index) } else { above });
    }
    capsules
}

/// From a bone's start to its end. The end of a line takes its usual length.
fn reach_of(bones: &[Bone], index: usize, size: f64) -> DVec3 {
    let (bone, along) = (&bones[index], span_of(bones, index));
    let Some(reach) = bone.anatomy.reach.map(|reach| f64::from(reach) * size) else {
        return along.unwrap_or_default();
    };
    let along = along
        .or(bone.parent.map(|parent| bone.start - bones[parent].start))
        .unwrap_or(DVec3::Y);
    along.normalize_or_zero() * along.length().clamp(reach, 1.3 * reach)
}
