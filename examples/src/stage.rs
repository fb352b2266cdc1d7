//! The camera, the sun and the sky.

use bevy::{
    core_pipeline::tonemapping::Tonemapping,
    light::{CascadeShadowConfigBuilder, NotShadowCaster},
    mesh::VertexAttributeValues,
    prelude::*,
};

use crate::orbit::Orbit;

const ZENITH: Color = Color::srgb(0.25, 0.55, 0.95);
const HORIZON: Color = Color::srgb(0.86, 0.92, 0.97);
const SUNLIGHT: Color = Color::srgb(1.0, 0.94, 0.84);
/// In m. The haze is complete before this, so the ground has no visible end.
const SKY_RADIUS: f32 = 2000.0;

/// Towards the sun.
#[derive(Resource)]
pub(crate) struct Sun(pub Vec3);

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(GlobalAmbientLight::NONE)
        .add_systems(Startup, (spawn_camera, spawn_sun, spawn_sky));
}

fn spawn_camera(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    let (sky, ground) = (Color::srgb(0.66, 0.78, 1.0), Color::srgb(0.62, 0.55, 0.48));
    commands.spawn((
        Camera3d::default(),
        Tonemapping::KhronosPbrNeutral,
        Projection::Perspective(PerspectiveProjection {
            fov: 35_f32.to_radians(),
            far: 2.0 * SKY_RADIUS,
            ..default()
        }),
        EnvironmentMapLight {
            intensity: 620.0,
            ..EnvironmentMapLight::hemispherical_gradient(
                &mut images,
                sky,
                sky.mix(&ground, 0.4),
                ground,
            )
        },
        DistanceFog {
            color: HORIZON,
            falloff: FogFalloff::Exponential { density: 0.0018 },
            ..default()
        },
    ));
}

fn spawn_sun(mut commands: Commands, view: Res<Orbit>, sun: Res<Sun>) {
    // WebGL 2 has one cascade, which would be coarse if it reached as far as two.
    let (num_cascades, reach) = match cfg!(target_arch = "wasm32") {
        true => (1, 2.0),
        false => (2, 5.0),
    };
    commands.spawn((
        DirectionalLight {
            color: SUNLIGHT,
            illuminance: 3300.0,
            shadow_maps_enabled: true,
            ..default()
        },
        CascadeShadowConfigBuilder {
            num_cascades,
            first_cascade_far_bound: 1.4 * view.distance,
            maximum_distance: reach * view.distance,
            ..default()
        }
        .build(),
        Transform::from_translation(sun.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
}

fn spawn_sky(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let mut dome = Sphere::new(SKY_RADIUS).mesh().uv(24, 48);
    dome.rotate_by(Quat::from_rotation_arc(Vec3::Z, Vec3::Y));
    let normals = dome.attribute(Mesh::ATTRIBUTE_NORMAL);
    let colors = (normals
        .and_then(VertexAttributeValues::as_float3)
        .into_iter()
        .flatten())
    .map(|&[_, up, _]| HORIZON.mix(&ZENITH, (2.2 * up).clamp(0.0, 1.0).powf(0.7)))
    .map(|color| color.to_linear().to_f32_array());
    dome.insert_attribute(Mesh::ATTRIBUTE_COLOR, Vec::from_iter(colors));
    commands.spawn((
        Mesh3d(meshes.add(dome)),
        MeshMaterial3d(materials.add(StandardMaterial {
            unlit: true,
            fog_enabled: false,
            cull_mode: None,
            ..default()
        })),
        NotShadowCaster,
    ));
}
