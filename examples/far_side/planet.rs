//! The planet: one sphere with some rocks on it, and how it looks from the ground.

use bevy::{
    asset::RenderAssetUsages, light::NotShadowCaster, math::DVec3, mesh::PrimitiveTopology,
    prelude::*,
};
use bevy_cairn::prelude::*;
use cairn_examples::*;
use fastrand::Rng;

pub const RADIUS: f64 = 1e6;
pub const CENTER: DVec3 = DVec3::new(0.0, 9e6, 0.0);
pub const GRAVITY: f32 = 5.0;

/// The ground is drawn in tiles of this size in m, so many to each side of the origin.
const TILE: f64 = 6.0;
const TILES: i64 = 70;

#[derive(Component)]
struct Ground;

/// So high above the ground, and so far along x and z from the landing site. That is the pole
/// which faces away from the world's centre.
pub fn on_ground(x: f64, height: f64, z: f64) -> DVec3 {
    CENTER + DVec3::new(x, RADIUS, z).normalize() * (RADIUS + height)
}

pub fn spawn(mut commands: Commands) {
    commands.spawn((Collider::sphere(RADIUS as f32), ExactPosition(CENTER)));
    let mut rng = Rng::with_seed(5);
    for _ in 0..260 {
        let side = if rng.bool() { 1.0 } else { -1.0 };
        let (x, z) = (
            side * (9.0 + 260.0 * rng.f64().powi(2)),
            100.0 - 700.0 * rng.f64(),
        );
        // They grow with the distance from the track.
        let size = (0.5 + 0.07 * x.abs() * rng.f64()) as f32;
        let tall = vec3(1.0, 0.8 + 1.8 * rng.f32(), 1.0);
        commands.spawn((
            rock(&mut rng, size),
            Transform::from_scale(tall),
            ExactPosition(on_ground(x, 0.1 * f64::from(size), z)),
            Paint([0x8a4a3c, 0x70403f, 0xa35c42][rng.usize(..3)]),
        ));
    }
}

pub fn looks(app: &mut App) {
    app.add_systems(PostStartup, paint_sky).add_systems(
        Update,
        draw_ground.run_if(resource_changed::<PhysicsOrigin>),
    );
}

/// Nothing shifts the sky, so it stays about the origin.
fn paint_sky(
    dome: Single<&MeshMaterial3d<StandardMaterial>, With<NotShadowCaster>>,
    mut fog: Single<&mut DistanceFog>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<StandardMaterial>>),
    mut commands: Commands,
) {
    let dusk = LinearRgba::rgb(1.2, 0.55, 0.4);
    if let Some(mut sky) = materials.get_mut(*dome) {
        sky.base_color = dusk.into();
    }
    fog.color = LinearRgba::from_vec4(fog.color.to_linear().to_vec4() * dusk.to_vec4()).into();
    fog.falloff = FogFalloff::Linear {
        start: 30.0,
        end: 380.0,
    };
    commands.spawn((
        Ground,
        Mesh3d::default(),
        MeshMaterial3d(materials.add(matte(Color::WHITE))),
    ));

    let place =
        Transform::from_xyz(-750.0, 125.0, -1550.0).with_rotation(Quat::from_rotation_z(0.35));
    let ring = Mesh::from(Annulus::new(120.0, 170.0).mesh().resolution(96))
        .rotated_by(Quat::from_rotation_x(-1.45));
    for (mesh, color) in [
        (Sphere::new(85.0).mesh().uv(48, 24), 0xf6dcc8),
        (ring, 0xfff3df),
    ] {
        let material = StandardMaterial {
            emissive: hex(0x9c7078).into(),
            fog_enabled: false,
            cull_mode: None,
            ..matte(hex(color))
        };
        let looks = (
            Mesh3d(meshes.add(mesh)),
            MeshMaterial3d(materials.add(material)),
        );
        commands.spawn((looks, place, NotShadowCaster));
    }
}

/// A mesh of the whole planet would be as coarse as its `f32`s, so this is the part about the origin.
fn draw_ground(
    origin: Res<PhysicsOrigin>,
    mut ground: Single<&mut Mesh3d, With<Ground>>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let middle = (origin.get() / TILE).as_i64vec3();
    let dice = |x: i64, z: i64| Rng::with_seed((x << 32 ^ z) as u64);
    let corner = |x, z| {
        let mut rng = dice(x, z);
        let [x, z] = [x, z].map(|own| TILE * (own as f64 + 0.6 * rng.f64()));
        (on_ground(x, 0.0, z) - origin.get()).as_vec3()
    };
    let (mut corners, mut colors) = (Vec::new(), Vec::new());
    for x in middle.x - TILES..middle.x + TILES {
        for z in middle.z - TILES..middle.z + TILES {
            let [a, b, c, d] = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(i, k)| corner(x + i, z + k));
            let (mut rng, dune) = (
                dice(z, x),
                (0.21 * x as f32 + (0.17 * z as f32).sin() * 2.0).sin(),
            );
            for triangle in [[a, b, c], [c, b, d]] {
                let shade = 0.3 + 0.3 * dune + 0.35 * rng.f32();
                let color = hex(0xb8623f).mix(&hex(0xe0a066), shade);
                corners.extend(triangle);
                colors.extend([color.to_linear().to_f32_array(); 3]);
            }
        }
    }
    let mesh = Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::default(),
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![Vec3::Y; corners.len()])
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners)
    .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors);
    ground.0 = meshes.add(mesh);
}
