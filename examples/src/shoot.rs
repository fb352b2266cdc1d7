//! Fires a ball at the cursor with the right mouse button.

use bevy::{input::common_conditions::input_just_pressed, prelude::*};
use bevy_cairn::prelude::*;

use crate::orbit::{Cursor, Orbit};

/// The ball that an example fires. Without this resource, none is fired.
#[derive(Resource, Clone, Copy)]
pub struct Shot {
    /// In m.
    pub radius: f32,
    /// In kg.
    pub mass: f32,
    /// In m/s.
    pub speed: f32,
}

impl Default for Shot {
    fn default() -> Self {
        Self {
            radius: 0.2,
            mass: 25.0,
            speed: 45.0,
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    let fire = input_just_pressed(MouseButton::Right);
    app.add_systems(Update, shoot.run_if(resource_exists::<Shot>).run_if(fire));
}

fn shoot(
    cursor: Cursor,
    (shot, orbit, gravity): (Res<Shot>, Res<Orbit>, Res<Gravity>),
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut commands: Commands,
) {
    let Some(ray) = cursor.ray() else {
        return;
    };
    // Aimed high, so that it has fallen back to the cursor at the camera's focus.
    let flight_time = orbit.distance / shot.speed;
    let velocity = ray.direction * shot.speed - gravity.0 * flight_time / 2.0;
    let ball = Sphere::new(shot.radius);
    commands.spawn((
        RigidBody::Dynamic,
        Collider::from(ball),
        Mass(shot.mass),
        Restitution::new(0.2),
        LinearVelocity(velocity),
        Transform::from_translation(ray.get_point(3.0 * shot.radius)),
        Mesh3d(meshes.add(ball)),
        MeshMaterial3d(materials.add(StandardMaterial {
            base_color: Color::srgb(0.13, 0.14, 0.18),
            perceptual_roughness: 0.3,
            ..default()
        })),
    ));
}
