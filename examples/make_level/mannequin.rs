//! A skinned figure in a T-pose that faces +z, with bones named as animation tools name them.

use bevy::{mesh::VertexAttributeValues, prelude::*};
use cairn_examples::hex;
use serde_json::json;

use crate::glb::Glb;

/// Each bone with where it starts and how thick its flesh is, in m. Each hangs from the one before.
type Line = &'static [(&'static str, [f32; 3], f32)];

const TRUNK: Line = &[
    ("Hips", [0.0, 0.93, 0.0], 0.14),
    ("Spine", [0.0, 1.08, 0.0], 0.125),
    ("Chest", [0.0, 1.26, 0.0], 0.15),
    ("Neck", [0.0, 1.48, 0.0], 0.05),
    ("Head", [0.0, 1.55, 0.0], 0.11),
    ("HeadTop", [0.0, 1.78, 0.0], 0.0),
];
const ARM: Line = &[
    ("Arm", [0.19, 1.42, 0.0], 0.055),
    ("ForeArm", [0.48, 1.42, 0.0], 0.045),
    ("Hand", [0.74, 1.42, 0.0], 0.04),
    ("Finger", [0.9, 1.42, 0.0], 0.0),
];
const LEG: Line = &[
    ("UpLeg", [0.1, 0.9, 0.0], 0.08),
    ("Leg", [0.1, 0.5, 0.0], 0.06),
    ("Foot", [0.1, 0.06, 0.0], 0.05),
    ("Toe", [0.1, 0.05, 0.19], 0.0),
];

pub fn add(glb: &mut Glb) -> Result<Vec<usize>> {
    let (mut bones, mut flesh) = (Vec::<(usize, Vec3)>::new(), None::<Mesh>);
    let limbs = [(ARM, 2), (LEG, 0)].into_iter().flat_map(|(line, on)| {
        [
            (line, Some(on), "Left", 1.0),
            (line, Some(on), "Right", -1.0),
        ]
    });
    for (line, on, prefix, side) in [(TRUNK, None, "", 1.0)].into_iter().chain(limbs) {
        let start = |index: usize| Vec3::from(line[index].1) * vec3(side, 1.0, 1.0);
        let mut above = on.map(|index: usize| bones[index]);
        for (index, &(name, _, radius)) in line.iter().enumerate() {
            let offset = start(index) - above.map_or(Vec3::ZERO, |(_, at)| at);
            let node = glb.node(
                &format!("{prefix}{name}"),
                None,
                Transform::from_translation(offset),
            );
            if let Some((parent, _)) = above {
                let mut children = glb.nodes[parent]["children"]
                    .as_array()
                    .cloned()
                    .unwrap_or_default();
                children.push(node.into());
                glb.nodes[parent]["children"] = children.into();
            }
            if radius > 0.0 {
                let limb = flesh_of([start(index), start(index + 1)], radius, bones.len() as u16);
                match &mut flesh {
                    Some(flesh) => flesh.merge(&limb)?,
                    None => flesh = Some(limb),
                }
            }
            above = Some((node, start(index)));
            bones.extend(above);
        }
    }
    let unbind = glb.matrices(&Vec::from_iter(
        bones.iter().map(|&(_, at)| Mat4::from_translation(-at)),
    ));
    glb.skins.push(json!({ "joints": Vec::from_iter(bones.iter().map(|bone| bone.0)), "inverseBindMatrices": unbind }));
    let mesh = glb.mesh(&flesh.ok_or("no bone has flesh")?, hex(0xd9a86c));
    let skin = glb.node("mannequin", Some(mesh), Transform::IDENTITY);
    glb.nodes[skin]["skin"] = 0.into();
    Ok(vec![bones[0].0, skin])
}

fn flesh_of([from, to]: [Vec3; 2], radius: f32, bone: u16) -> Mesh {
    let capsule = Capsule3d::new(radius, (from.distance(to) - 1.4 * radius).max(0.01))
        .mesh()
        .longitudes(12)
        .latitudes(8)
        .build();
    let count = capsule.count_vertices();
    (capsule
        .rotated_by(Quat::from_rotation_arc(Vec3::Y, (to - from).normalize()))
        .translated_by(from.midpoint(to)))
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_JOINT_INDEX,
        VertexAttributeValues::Uint16x4(vec![[bone, 0, 0, 0]; count]),
    )
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_JOINT_WEIGHT,
        vec![[1.0_f32, 0.0, 0.0, 0.0]; count],
    )
}
