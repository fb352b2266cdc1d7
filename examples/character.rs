//! A character in the glTF level, with a lift, a turntable, a low beam and litter. It tours by itself
//! until you steer it. A second one is kinematic, and paces by `MoveAndSlide`.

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

/// What is drawn of the character.
#[derive(Component)]
struct Figure;

/// A kinematic character, with its velocity.
#[derive(Component)]
struct Sentry(Vec3);

fn main() {
    App::new()
        .add_plugins(ExamplePlugin {
            title: "character",
            view: Orbit::new(Vec3::ZERO, 22.0, 0.45, 0.36),
            sun: vec3(-0.55, 0.85, 0.7),
            shot: default(),
        })
        .add_plugins(scene)
        .add_systems(Update, (steer, follow, duck))
        .add_systems(EguiPrimaryContextPass, show_state)
        .run();
}

fn scene(app: &mut App) {
    app.add_systems(BuildScene, load_level)
        .add_systems(FixedUpdate, (tour, move_lift, face_the_way, pace))
        .add_observer(spawn_cast)
        .add_observer(spawn_litter);
}

fn spawn_cast(_: On<LevelReady>, mut commands: Commands) {
    let shown = |shape, color| (shape, Sensor, CollisionLayers::NONE, Paint(color));
    let visor = (
        shown(Collider::cuboid(0.42, 0.16, 0.2), 0x22252e),
        Transform::from_xyz(0.0, 0.52, -0.22),
    );
    let figure = (
        shown(Collider::capsule(0.3, 1.2), PALETTE[4]),
        Figure,
        children![visor],
    );
    commands.spawn((
        CharacterController::default().with_air_jumps(1),
        Touring(0),
        Transform::from_xyz(-5.0, 1.0, 3.0),
        Visibility::default(),
        children![figure],
    ));
    commands.spawn((
        RigidBody::Kinematic,
        Collider::cylinder(0.35, 1.2),
        Sentry(Vec3::NEG_Z * 2.0),
        Transform::from_xyz(-6.3, 1.0, -1.0),
        Paint(PALETTE[2]),
    ));
    for (size, place) in [
        (vec3(3.0, 0.2, 1.0), vec3(-5.0, 1.35, 1.0)),
        (vec3(0.2, 1.25, 1.0), vec3(-6.4, 0.625, 1.0)),
        (vec3(0.2, 1.25, 1.0), vec3(-3.6, 0.625, 1.0)),
    ] {
        let beam = Collider::from(Cuboid::from_size(size));
        commands.spawn((beam, Transform::from_translation(place), Paint(PALETTE[1])));
    }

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

fn spawn_litter(_: On<LevelReady>, mut commands: Commands) {
    let mut rng = fastrand::Rng::with_seed(2);
    for index in 0..36 {
        let place = vec3(
            -7.0 + 1.1 * (index % 4) as f32,
            0.0,
            8.0 - 1.2 * (index / 4) as f32,
        );
        commands.spawn(litter(&mut rng, place + Vec3::X * 0.4 * (index % 3) as f32));
    }
}

/// Up the stairs and down again. It turns at a wall, or at the end of its beat.
fn pace(
    mover: MoveAndSlide,
    time: Res<Time>,
    sentry: Single<(Entity, &Collider, &mut Transform, &mut Sentry)>,
) {
    let (entity, shape, mut place, mut sentry) = sentry.into_inner();
    let velocity = sentry.0 + Vec3::NEG_Y * 9.81 * time.delta_secs();
    let filter = SpatialFilter::default().without([entity]);
    let end = mover.move_and_slide(shape, &place, velocity, time.delta(), &default(), &filter);
    let is_blocked = end.hits.iter().any(|hit| hit.normal.z * velocity.z < -1.8);
    let is_done = (end.position.z + 5.0) * velocity.z.signum() > 4.0;
    place.translation = end.position;
    sentry.0 = vec3(
        0.0,
        end.velocity.y,
        if is_blocked || is_done {
            -velocity.z
        } else {
            velocity.z
        },
    );
}

/// The body's origin stays put in a crouch, so only what is drawn has to sink.
fn duck(
    walker: Single<(&CharacterController, &CharacterState)>,
    mut figure: Single<&mut Transform, With<Figure>>,
    time: Res<Time>,
) {
    let (settings, state) = *walker;
    let height = if state.is_crouching {
        settings.crouch_height
    } else {
        1.0
    };
    figure
        .scale
        .y
        .smooth_nudge(&height, 25.0, time.delta_secs());
    figure.translation.y = 0.9 * (figure.scale.y - 1.0);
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
    // Once under the beam, it stays down by itself.
    input.crouch = place.translation.xz().distance(vec2(-5.0, 1.8)) < 0.6;
}

fn face_the_way(walker: Single<(&CharacterInput, &mut Transform)>, time: Res<Time>) {
    let (input, mut place) = walker.into_inner();
    if input.velocity.xz() != Vec2::ZERO {
        let facing = place
            .looking_to(input.velocity.with_y(0.0), Vec3::Y)
            .rotation;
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
    input.is_free ^= keys.just_pressed(KeyCode::KeyF);
    if way != Vec3::ZERO || input.is_free || keys.pressed(KeyCode::KeyC) || !is_touring {
        commands.entity(walker).remove::<Touring>();
        input.velocity = Quat::from_rotation_y(orbit.yaw) * way * WALKING_SPEED;
        input.velocity.y = axis(KeyCode::Space, KeyCode::KeyC) * WALKING_SPEED;
        input.crouch = keys.pressed(KeyCode::KeyC) && !input.is_free;
    }
    if keys.just_pressed(KeyCode::Space) && !input.is_free {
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
        if state.is_crouching {
            ui.label("crouching");
        }
        ui.label(
            "W A S D: walk\nSpace: jump, twice if you like\nC: crouch\nF: fly, with Space and C",
        );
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
