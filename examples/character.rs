//! A character in the glTF level, with a lift, a turntable and crates. It tours by itself until
//! you steer it.

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use cairn_examples::*;

/// In m/s.
const WALKING_SPEED: f32 = 4.0;
const JUMP_SPEED: f32 = 5.5;

/// The tour: up the stairs, along the terrace, down the ramp, over the turntable and through the crates.
const TOUR: [Vec2; 7] = [
    vec2(-5.0, -1.0),
    vec2(-5.0, -10.0),
    vec2(5.5, -10.0),
    vec2(5.5, 2.0),
    vec2(6.0, 7.0),
    vec2(0.0, 5.0),
    vec2(-5.0, 5.0),
];

/// The next stop of the tour.
#[derive(Component)]
struct Touring(usize);

#[derive(Component)]
struct Lift;

fn main() {
    App::new()
        .add_plugins(ExamplePlugin {
            title: "character",
            view: Orbit::new(Vec3::ZERO, 22.0, 0.45, 0.36),
            sun: vec3(-0.55, 0.85, 0.7),
            shot: default(),
        })
        .add_plugins(scene)
        .add_systems(Update, (steer, follow))
        .add_systems(EguiPrimaryContextPass, show_state)
        .run();
}

fn scene(app: &mut App) {
    app.add_systems(BuildScene, load_level)
        .add_systems(FixedUpdate, (tour, move_lift, face_the_way))
        .add_observer(spawn_cast);
}

fn spawn_cast(_: On<LevelReady>, mut commands: Commands) {
    let visor = (
        Collider::cuboid(0.42, 0.16, 0.2),
        Sensor,
        CollisionLayers::NONE,
        Transform::from_xyz(0.0, 0.52, -0.22),
        Paint(0x22252e),
    );
    commands.spawn((
        CharacterController::default(),
        Touring(0),
        Transform::from_xyz(-5.0, 1.0, 3.0),
        Paint(PALETTE[4]),
        children![visor],
    ));

    commands.spawn((
        RigidBody::Kinematic,
        Collider::cuboid(3.0, 0.2, 3.0),
        Lift,
        Transform::from_xyz(-11.6, 0.0, -10.0),
        Paint(PALETTE[2]),
    ));
    let post = (
        Collider::cuboid(0.3, 0.9, 0.3),
        Transform::from_xyz(2.2, 0.5, 0.0),
        Paint(0xf2efe8),
    );
    let turntable = (
        RigidBody::Kinematic,
        Collider::cylinder(2.6, 0.2),
        AngularVelocity(Vec3::Y * 0.7),
    );
    commands.spawn((
        turntable,
        Transform::from_xyz(6.0, 0.1, 7.0),
        Paint(PALETTE[3]),
        children![post],
    ));
    for index in 0..6 {
        let place = Transform::from_xyz(
            -1.0,
            0.45 + 0.9 * (index / 3) as f32,
            4.0 + 0.95 * (index % 3) as f32,
        );
        commands.spawn((
            RigidBody::Dynamic,
            Collider::cuboid(0.9, 0.9, 0.9),
            Mass(15.0),
            place,
            Paint(PALETTE[index % 2]),
        ));
    }
    let ball = (
        RigidBody::Dynamic,
        Collider::sphere(0.9),
        Mass(400.0),
        RollingResistance::new(0.05),
    );
    commands.spawn((ball, Transform::from_xyz(7.0, 3.6, -6.5), Paint(PALETTE[5])));
}

/// Its transform is all that moves it, as with an animation.
fn move_lift(mut lift: Single<&mut Transform, With<Lift>>, time: Res<Time<Physics>>) {
    lift.translation.y = 1.45 - 1.45 * (0.8 * time.elapsed_secs()).cos();
}

fn tour(walker: Single<(&mut CharacterInput, &mut Touring, &Transform)>) {
    let (mut input, mut touring, place) = walker.into_inner();
    let way = TOUR[touring.0 % TOUR.len()] - place.translation.xz();
    touring.0 += usize::from(way.length() < 0.5);
    input.velocity = vec3(way.x, 0.0, way.y).normalize_or_zero() * WALKING_SPEED;
}

fn face_the_way(walker: Single<(&CharacterInput, &mut Transform)>, time: Res<Time>) {
    let (input, mut place) = walker.into_inner();
    if input.velocity != Vec3::ZERO {
        let facing = place.looking_to(input.velocity, Vec3::Y).rotation;
        place
            .rotation
            .smooth_nudge(&facing, 12.0, time.delta_secs());
    }
}

fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    orbit: Res<Orbit>,
    walker: Single<(Entity, &mut CharacterInput, Has<Touring>)>,
    mut commands: Commands,
) {
    let (walker, mut input, is_touring) = walker.into_inner();
    let axis = |more, less| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let way = vec3(
        axis(KeyCode::KeyD, KeyCode::KeyA),
        0.0,
        axis(KeyCode::KeyS, KeyCode::KeyW),
    )
    .normalize_or_zero();
    if way != Vec3::ZERO || !is_touring {
        commands.entity(walker).remove::<Touring>();
        input.velocity = Quat::from_rotation_y(orbit.yaw) * way * WALKING_SPEED;
    }
    if keys.just_pressed(KeyCode::Space) {
        input.jump = Some(JUMP_SPEED);
    }
}

fn follow(
    walker: Single<&Transform, With<CharacterController>>,
    time: Res<Time>,
    mut orbit: ResMut<Orbit>,
) {
    orbit
        .focus
        .smooth_nudge(&walker.translation, 5.0, time.delta_secs());
}

fn show_state(mut contexts: EguiContexts, state: Single<&CharacterState>) -> Result {
    scene_window("Character").show(contexts.ctx_mut()?, |ui| {
        ui.label(match state.ground {
            Some(ground) => format!(
                "on ground of {:.0}°",
                ground.normal.angle_between(*state.up).to_degrees()
            ),
            None => "in the air".into(),
        });
        ui.label("W A S D: walk\nSpace: jump");
    });
    Ok(())
}

#[test]
fn the_character_walks_its_whole_tour() {
    let mut level = Headless::new(scene);
    let walker = level.wait_for::<CharacterController>();
    let mut highest = 0_f32;
    for _ in 0..80 {
        level.run_for(0.25);
        highest = highest.max(
            level
                .world()
                .get::<Transform>(walker)
                .unwrap()
                .translation
                .y,
        );
    }
    assert!((highest - 3.906).abs() < 0.01, "{highest}");
    assert!(level.world().get::<Touring>(walker).unwrap().0 > TOUR.len());
}
