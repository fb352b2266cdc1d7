//! Draws a figure as a climber. None of this is seen by the solver.

use bevy::prelude::*;
use cairn_examples::{hex, matte};

use crate::chain::Figure;

const JACKETS: [u32; 6] = [0x7b3fd1, 0x1565d8, 0x0aa57a, 0xffc21a, 0xff6a13, 0xe0173c];
const SKINS: [u32; 6] = [0xe2a97e, 0x8a5636, 0xf0c29c, 0xb97a4e, 0xedb78f, 0x6e4229];
const TROUSERS: u32 = 0x24304d;
const BOOTS: u32 = 0x2b1c14;
const HELMET: u32 = 0xf7f7f2;

/// Capsules from one point to another, each with its radius and colour.
fn parts(figure: &Figure) -> Vec<(Vec3, Vec3, f32, u32)> {
    let stance = figure.stance;
    let (jacket, skin) = (JACKETS[figure.index], SKINS[figure.index]);
    let chest = stance.arms[0][0].midpoint(stance.arms[1][0]);
    let pelvis = stance.legs[0][0].midpoint(stance.legs[1][0]);
    let (head, gaze) = (stance.head, stance.gaze.normalize());
    let up = (head - chest).reject_from(gaze).normalize();
    let crown = head + 0.04 * up - 0.025 * gaze;

    let mut parts = vec![
        (chest, head, 0.05, skin),
        (head, head, 0.12, skin),
        (crown, crown, 0.13, HELMET),
        (stance.legs[0][0], stance.legs[1][0], 0.1, TROUSERS),
    ];
    for side in [-1.0, 1.0] {
        let eye = head + 0.108 * gaze + 0.042 * side * gaze.cross(up);
        parts.push((eye, eye, 0.016, BOOTS));
    }
    for ([shoulder, elbow, hand], [hip, knee, ankle]) in stance.arms.into_iter().zip(stance.legs) {
        let flank = chest.midpoint(shoulder).lerp(hip, 0.06);
        let waist = pelvis.lerp(hip, 0.6).lerp(chest, 0.2);
        let toe = ankle + 0.15 * gaze.reject_from(knee - ankle).normalize();
        parts.extend([
            (flank, waist, 0.115, jacket),
            (shoulder, elbow, 0.062, jacket),
            (elbow, elbow.lerp(hand, 0.7), 0.052, jacket),
            (hand, hand, 0.056, skin),
            (hip, knee, 0.085, TROUSERS),
            (knee, ankle, 0.064, TROUSERS),
            (ankle, toe, 0.066, BOOTS),
        ]);
    }
    parts
}

pub fn dress(
    figures: Query<(Entity, &Figure), Added<Figure>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut commands: Commands,
) {
    for (entity, figure) in &figures {
        commands.entity(entity).insert(Visibility::default());
        for (from, to, radius, color) in parts(figure) {
            let capsule = Capsule3d::new(radius, from.distance(to));
            let turn = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
            commands.spawn((
                ChildOf(entity),
                Transform::from_translation(from.midpoint(to) - figure.stance.centre)
                    .with_rotation(turn),
                Mesh3d(meshes.add(capsule.mesh().longitudes(16).latitudes(8))),
                MeshMaterial3d(materials.add(matte(hex(color)))),
            ));
        }
    }
}
