//! A small game with no physics: crates above a floor.

use bevy::prelude::*;

/// A box with sides of these lengths.
#[derive(Component)]
pub struct Block {
    /// In m.
    pub size: Vec3,
    /// Whether it is meant to fall.
    pub loose: bool,
}

/// All of the game but its physics.
pub fn game() -> App {
    let mut app = App::new();
    app.add_plugins(DefaultPlugins).add_systems(Startup, spawn);
    app
}

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let looking_from = |x, y, z| Transform::from_xyz(x, y, z).looking_at(Vec3::Y, Vec3::Y);
    commands.spawn((Camera3d::default(), looking_from(0.0, 6.0, 14.0)));
    commands.spawn((DirectionalLight::default(), looking_from(3.0, 8.0, 5.0)));

    let mut block = |size, place, color, loose| {
        commands.spawn((
            Block { size, loose },
            Mesh3d(meshes.add(Cuboid::from_size(size))),
            MeshMaterial3d(materials.add(Color::hsl(color, 0.5, 0.4))),
            Transform::from_translation(place),
        ));
    };
    block(vec3(12.0, 1.0, 12.0), Vec3::NEG_Y, 120.0, false);
    for level in 0..8_u8 {
        let height = 1.5 * f32::from(level);
        block(Vec3::ONE, vec3(0.2 * height, 1.0 + height, 0.0), 30.0, true);
    }
}
