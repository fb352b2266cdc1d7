//! Draws the cliff, the sea and the rocks in it. None of this is seen by the solver.

use bevy::{asset::RenderAssetUsages, mesh::PrimitiveTopology, prelude::*};
use cairn_examples::{hex, matte};
use fastrand::Rng;

use crate::chain::{CLIFF_SIZE, cliff_centre, cliff_top};

const SEA_LEVEL: f32 = -26.0;
const STRATA: [u32; 5] = [0xb9683c, 0xcf8b55, 0xa55636, 0xdba571, 0xc4784a];
const TURF: u32 = 0x7da040;

pub fn spawn_landscape(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let mut spawn = |mesh: Mesh, color: Color, place: Transform| {
        let material = materials.add(matte(color));
        commands.spawn((Mesh3d(meshes.add(mesh)), MeshMaterial3d(material), place));
    };
    let random = &mut Rng::with_seed(3);
    let sea = Plane3d::new(Vec3::Y, Vec2::splat(2000.0));
    spawn(
        sea.into(),
        hex(0x0d6c99),
        Transform::from_xyz(0.0, SEA_LEVEL, 0.0),
    );
    spawn(
        rock(CLIFF_SIZE, 0.55, 0.0, random),
        Color::WHITE,
        cliff_centre(),
    );

    // Sea stacks: x, z, width and height.
    for (x, z, width, height) in [
        (6.0, -105.0, 11.0, 17.0),
        (17.0, -122.0, 7.0, 9.0),
        (-36.0, -250.0, 30.0, 21.0),
        (50.0, -420.0, 60.0, 24.0),
    ] {
        let mesh = rock(vec3(width, height, 0.8 * width), width / 9.0, 0.9, random);
        spawn(
            mesh,
            Color::WHITE,
            Transform::from_xyz(x, SEA_LEVEL + height / 2.0, z),
        );
    }

    // Pines: x, z and height.
    for (x, z, height) in [(-4.9, -1.1, 2.0), (-6.0, 0.7, 1.4), (-7.2, -0.6, 2.6)] {
        let foot = cliff_top() * vec3(x, 0.0, z);
        let at = |part: f32| Transform::from_translation(foot + Vec3::Y * part * height);
        spawn(
            Cylinder::new(0.04 * height, 0.5 * height).into(),
            hex(0x5a3a24),
            at(0.15),
        );
        for (part, radius) in [(0.42, 0.3), (0.62, 0.23), (0.82, 0.16)] {
            let cone = Cone::new(radius * height, 0.4 * height)
                .mesh()
                .resolution(7);
            spawn(faceted(cone.build()), hex(0x23683c), at(part));
        }
    }
}

fn faceted(mesh: Mesh) -> Mesh {
    mesh.with_duplicated_vertices().with_computed_flat_normals()
}

/// Layered rock that fits in a box of `size`, with a flat top and facets about `facet` across.
/// Its plan goes from a rectangle to an ellipse as `roundness` goes from 0 to 1.
fn rock(size: Vec3, facet: f32, roundness: f32, random: &mut Rng) -> Mesh {
    let half = size / 2.0;
    let corners = [
        vec2(1.0, 1.0),
        vec2(1.0, -1.0),
        vec2(-1.0, -1.0),
        vec2(-1.0, 1.0),
    ];
    let mut outline = Vec::new();
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let count = ((to - from) * half.xz())
            .length()
            .div_euclid(1.5 * facet)
            .max(1.0);
        let points = (0..count as u32).map(|index| from.lerp(to, index as f32 / count));
        outline.extend(points.map(|point| point.lerp(point.normalize(), roundness)));
    }
    // `wear` is how far the ring is worn into the box, in facets.
    let ring = |depth: f32, wear: f32, random: &mut Rng| {
        Vec::from_iter(outline.iter().map(|&point| {
            // Sea stacks are wider at the foot.
            let taper = 0.3 * roundness * (1.0 - depth / size.y) * half.x;
            let inset = taper + wear * facet * (0.5 + random.f32());
            let plan = point * (half.xz() - inset);
            let ripple = 0.5 * depth.min(facet) * (random.f32() - 0.5);
            vec3(plan.x, half.y - depth + ripple, plan.y)
        }))
    };

    let mut triangles: Vec<([Vec3; 3], Color)> = Vec::new();
    let mut upper = ring(0.0, 0.0, random);
    let edges = || (0..outline.len()).map(|index| (index, (index + 1) % outline.len()));
    triangles.extend(edges().map(|(a, b)| ([Vec3::Y * half.y, upper[a], upper[b]], hex(TURF))));
    let (mut depth, mut color, mut wear) = (0.25 * facet, hex(TURF), 0.03);
    while depth < size.y + 2.0 * facet {
        let lower = ring(depth, wear, random);
        for (a, b) in edges() {
            triangles.push(([upper[a], lower[a], lower[b]], color));
            triangles.push(([upper[a], lower[b], upper[b]], color));
        }
        upper = lower;
        depth += facet * (0.5 + random.f32());
        color = hex(STRATA[random.usize(..STRATA.len())]);
        wear = 0.15 + 0.45 * random.f32();
    }

    let positions = triangles.iter().flat_map(|&(corners, _)| corners);
    let colors = (triangles.iter()).flat_map(|(_, color)| [color.to_linear().to_f32_array(); 3]);
    Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::default(),
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, Vec::from_iter(positions))
    .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, Vec::from_iter(colors))
    .with_computed_flat_normals()
}
