//! The level: a paved square with a terrace, stairs and ramps, among hills.

use std::f32::consts::TAU;

use bevy::{mesh::VertexAttributeValues, prelude::*};
use cairn_examples::hex;

use crate::glb::Glb;

/// The height of the hills at a place, in m. They are flat under the square, and rise to a rim.
fn height(x: f32, z: f32) -> f32 {
    let past = |start: f32, end: f32| {
        EaseFunction::SmoothStep.sample_clamped((x.hypot(z) - start) / (end - start))
    };
    let waves = 1.7 * (0.13 * x + 1.0).sin() * (0.11 * z).cos()
        + 0.6 * (0.31 * x).sin() * (0.27 * z + 2.0).sin();
    past(21.0, 36.0) * (waves + 1.0) + past(48.0, 78.0) * (11.0 + 2.0 * waves) - 0.15
}

fn terrain() -> Mesh {
    let mut mesh = Plane3d::new(Vec3::Y, Vec2::splat(80.0))
        .mesh()
        .subdivisions(71)
        .build();
    let mut colors = Vec::new();
    if let Some(VertexAttributeValues::Float32x3(points)) =
        mesh.attribute_mut(Mesh::ATTRIBUTE_POSITION)
    {
        for [x, y, z] in points {
            *y = height(*x, *z);
            let shade =
                (0.3 + 0.13 * *y + 0.12 * (0.9 * *x).sin() * (0.7 * *z).sin()).clamp(0.0, 1.0);
            colors.push(
                hex(0x9dbd5e)
                    .mix(&hex(0x4f8f4a), shade)
                    .to_linear()
                    .to_f32_array(),
            );
        }
    }
    mesh.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
        .with_computed_smooth_normals()
}

/// Most of it is one cube, scaled: that mesh is cooked once.
pub fn add(glb: &mut Glb, boulder: usize) -> Vec<usize> {
    let [pale, paving, stone, brick, wood] = [0xeee6d4, 0xd9ccb2, 0xcfc8bd, 0xc9714f, 0xb98a55]
        .map(|color| glb.mesh(&Cuboid::default().into(), hex(color)));
    let hills = glb.mesh(&terrain(), Color::WHITE);
    let column = glb.mesh(
        &Cylinder::new(0.4, 1.0).mesh().resolution(16).build(),
        hex(0xf4f0e6),
    );
    let trunk = glb.mesh(
        &Cylinder::new(0.22, 2.0).mesh().resolution(8).build(),
        hex(0x7a5638),
    );
    let crown = glb.mesh(
        &Cone::new(1.5, 4.2).mesh().resolution(9).build(),
        hex(0x2f7a4b),
    );
    let mut nodes = Vec::new();
    let mut put =
        |name: &str, mesh: usize, place: Transform| nodes.push(glb.node(name, Some(mesh), place));
    let block = |size: Vec3, center: Vec3| Transform::from_translation(center).with_scale(size);

    put("terrain", hills, Transform::IDENTITY);
    for (x, z) in (0..7).flat_map(|x| (0..7).map(move |z| (x, z))) {
        let center = vec3(4.0 * x as f32 - 12.0, -0.5, 4.0 * z as f32 - 12.0);
        put(
            "tile",
            [pale, paving][(x + z) % 2],
            block(vec3(4.0, 1.0, 4.0), center),
        );
    }
    put(
        "terrace",
        brick,
        block(vec3(20.0, 3.0, 6.0), vec3(0.0, 1.5, -11.0)),
    );
    for step in 1..=14 {
        let top = 3.0 - 0.2 * step as f32;
        put(
            "stair",
            stone,
            block(
                vec3(5.0, top, 0.4),
                vec3(-5.0, 0.5 * top, -7.8 + 0.4 * (step - 1) as f32),
            ),
        );
    }
    // Each ramp's top meets the terrace's edge. The second is too steep to walk up.
    for (x, width, degrees) in [(5.5, 5.0, 20.0_f32), (0.2, 3.0, 58.0)] {
        let (turn, length) = (
            Quat::from_rotation_x(degrees.to_radians()),
            3.0 / degrees.to_radians().sin() + 0.3,
        );
        let center = vec3(x, 3.0, -8.0) + turn * vec3(0.0, -0.15, 0.5 * length);
        put(
            "ramp",
            wood,
            block(vec3(width, 0.3, length), center).with_rotation(turn),
        );
    }
    for x in [-9.0, -4.5, 0.0, 4.5, 9.0] {
        put(
            "column",
            column,
            block(vec3(1.0, 4.0, 1.0), vec3(x, 5.0, -13.0)),
        );
    }
    put(
        "lintel",
        stone,
        block(vec3(20.0, 0.6, 1.4), vec3(0.0, 7.3, -13.0)),
    );
    for side in [-1.0, 1.0] {
        put(
            "wall",
            brick,
            block(vec3(0.6, 1.1, 9.0), vec3(13.7 * side, 0.55, -3.0)),
        );
    }
    let jump = block(vec3(5.0, 0.3, 8.0), vec3(-10.0, 0.45, 19.0));
    put(
        "jump",
        wood,
        jump.with_rotation(Quat::from_rotation_x(-0.19)),
    );

    let mut rng = fastrand::Rng::with_seed(1);
    for index in 0..110 {
        let foot = Vec2::from_angle(TAU * rng.f32()) * (22.0 + 44.0 * rng.f32().sqrt());
        let (foot, size) = (
            vec3(foot.x, height(foot.x, foot.y), foot.y),
            0.8 + 0.8 * rng.f32(),
        );
        if foot.z > 0.0 && foot.x.abs() < 16.0 {
            continue;
        } else if index % 4 == 0 {
            put(
                "boulder",
                boulder,
                block(Vec3::splat(1.6 * size), foot)
                    .with_rotation(Quat::from_rotation_y(index as f32)),
            );
        } else {
            put(
                "trunk",
                trunk,
                block(Vec3::splat(size), foot + Vec3::Y * 0.8 * size),
            );
            put(
                "crown",
                crown,
                block(Vec3::splat(size), foot + Vec3::Y * 3.7 * size),
            );
        }
    }
    nodes
}
