//! A sun, its planets and a belt of 2,000 rocks. Every body pulls every other.

use std::{collections::VecDeque, f32::consts::TAU};

use bevy::{light::NotShadowCaster, prelude::*};
use bevy_cairn::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use cairn_examples::*;

/// In kg, under a gravitational constant of 1.
const SUN_MASS: f32 = 4000.0;
const ROCKS: usize = 2000;
/// Each planet's farthest distance in m, eccentricity, mass in kg and radius in m.
const PLANETS: [(f32, f32, f32, f32); 4] = [
    (7.0, 0.1, 1.0, 0.45),
    (13.0, 0.25, 3.0, 0.65),
    (31.0, 0.02, 25.0, 1.3),
    (40.0, 0.45, 0.1, 0.4),
];
/// The ticks that a trail reaches back.
const TRAIL_TICKS: usize = 900;

#[derive(Component, Default)]
struct Trail(VecDeque<Vec3>);

fn main() {
    App::new()
        .add_plugins(ExamplePlugin {
            title: "orbits",
            view: Orbit::new(vec3(-9.0, -2.0, 0.0), 105.0, 0.0, 0.55),
            sun: vec3(-0.55, 0.85, 0.7),
            shot: default(),
        })
        .insert_resource(Gravity::ZERO)
        .insert_resource(
            PhysicsSettings::default()
                .with_gravitational_constant(1.0)
                .with_gravitation_softening(0.05),
        )
        .insert_resource(ClearColor(hex(0x070a18)))
        .add_systems(PostStartup, turn_to_night)
        .add_systems(BuildScene, spawn_system)
        .add_systems(FixedUpdate, extend_trails)
        .add_systems(Update, draw_trails)
        .add_systems(EguiPrimaryContextPass, show_periods)
        .run();
}

type Daylight = Or<(With<DirectionalLight>, With<NotShadowCaster>)>;

fn turn_to_night(
    day: Query<Entity, (Daylight, Without<RigidBody>)>,
    camera: Single<Entity, With<Camera3d>>,
    mut commands: Commands,
) {
    day.iter()
        .for_each(|entity| commands.entity(entity).despawn());
    commands.entity(*camera).remove::<DistanceFog>();
}

/// At its farthest from the sun, at this angle around it.
fn orbiter(distance: f32, eccentricity: f32, angle: f32) -> (impl Bundle, Vec3) {
    let turn = Quat::from_rotation_y(angle);
    let velocity = turn * Vec3::NEG_Z * (SUN_MASS * (1.0 - eccentricity) / distance).sqrt();
    let place = Transform::from_translation(turn * Vec3::X * distance);
    (
        (
            RigidBody::Dynamic,
            Gravitation::default(),
            place,
            LinearVelocity(velocity),
        ),
        velocity,
    )
}

fn spawn_system(assets: Res<AssetServer>, mut commands: Commands) {
    let (mut rng, mut momentum) = (fastrand::Rng::with_seed(1), Vec3::ZERO);
    for (index, (distance, eccentricity, mass, radius)) in PLANETS.into_iter().enumerate() {
        let (orbiter, velocity) = orbiter(distance, eccentricity, 2.0 * index as f32);
        commands.spawn((
            orbiter,
            Collider::sphere(radius),
            Mass(mass),
            Trail::default(),
            Paint(PALETTE[[0, 4, 1, 3][index]]),
        ));
        momentum += velocity * mass;
    }
    let shape = rock(&mut rng, 0.14);
    for _ in 0..ROCKS {
        let (orbiter, _) = orbiter(
            17.0 + 3.5 * (rng.f32() + rng.f32()),
            0.03 * rng.f32(),
            TAU * rng.f32(),
        );
        let (tilt, spin) = (
            Vec3::Y * 0.004 * (rng.f32() - 0.5),
            AngularVelocity(Vec3::X * rng.f32()),
        );
        commands
            .spawn((orbiter, shape.clone(), Mass(0.004), spin, Paint(0xd8cdbb)))
            .apply_impulse(tilt);
    }
    let glow = StandardMaterial {
        unlit: true,
        ..hex(0xffd75e).into()
    };
    commands.spawn((
        (
            RigidBody::Dynamic,
            Gravitation::default(),
            Collider::sphere(2.2),
            Mass(SUN_MASS),
            LinearVelocity(-momentum / SUN_MASS),
        ),
        (
            Mesh3d(assets.add(Sphere::new(2.2).into())),
            MeshMaterial3d(assets.add(glow)),
        ),
        PointLight {
            intensity: 1.5e7,
            range: 200.0,
            color: hex(0xfff0d0),
            ..default()
        },
    ));
}

fn extend_trails(mut planets: Query<(&Transform, &mut Trail)>) {
    for (place, mut trail) in &mut planets {
        trail.0.push_front(place.translation);
        trail.0.truncate(TRAIL_TICKS);
    }
}

fn draw_trails(planets: Query<(&Trail, &Paint)>, mut gizmos: Gizmos) {
    for (trail, paint) in &planets {
        let fade = |(age, &point)| {
            (
                point,
                hex(paint.0).with_alpha(1.0 - age as f32 / TRAIL_TICKS as f32),
            )
        };
        gizmos.linestrip_gradient(trail.0.iter().enumerate().step_by(3).map(fade));
    }
}

/// The vis-viva equation gives each orbit's size, and Kepler's third law its period.
fn show_periods(
    mut contexts: EguiContexts,
    planets: Query<(&Transform, &LinearVelocity), With<Trail>>,
    callouts: Callouts,
) -> Result {
    let context = contexts.ctx_mut()?;
    for (place, velocity) in &planets {
        let axis = 1.0 / (2.0 / place.translation.length() - velocity.length_squared() / SUN_MASS);
        let text = if axis > 0.0 {
            format!("a year of {:.1} s", TAU * (axis.powi(3) / SUN_MASS).sqrt())
        } else {
            "leaving".into()
        };
        callouts.show(context, place.translation, vec2(22.0, -18.0), text);
    }
    Ok(())
}
