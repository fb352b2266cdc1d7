//! Which way a rig faces, by its feet.

use bevy::math::DVec3;

use super::anatomy::Anatomy;
use super::segment::Segment;
use super::skeleton::Bone;

/// Feet that stick out from their shins by less than this sine tell nothing: hooves, or those of a kneeler.
const LEAST_POINTING: f64 = 0.4;

/// Feet within this cosine of the `assumed` way are only turned out.
const TURNED_OUT: f64 = 0.5;

/// The `assumed` way, unless the feet clearly point in another. All is in the world's axes.
pub(super) fn facing(bones: &[Bone], segments: &[Segment], assumed: DVec3, up: DVec3) -> DVec3 {
    let foot = Anatomy::of("foot");
    let pointing = |own: &Segment| {
        let bone = Some(&bones[own.bone]).filter(|bone| bone.anatomy == foot)?;
        let toes = (own.capsule.center - bone.start).normalize_or_zero();
        Some(toes.reject_from_normalized(segments[own.parent?].direction))
    };
    let feet = Vec::from_iter(segments.iter().filter_map(pointing));
    let way = (feet.iter().sum::<DVec3>() / feet.len().max(1) as f64).reject_from_normalized(up);
    match way.length() > LEAST_POINTING && way.dot(assumed) < TURNED_OUT * way.length() {
        true => way.normalize(),
        false => assumed,
    }
}
