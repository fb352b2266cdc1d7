//! A sweeping ray and a swept ball, picking, a sensor, and rings where things hit.

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use cairn_examples::*;
use fastrand::Rng;

const BEACON: Vec3 = vec3(0.0, 0.55, 0.0);
const GATE: Vec3 = vec3(-3.5, 1.3, -5.0);
const PROBE_RADIUS: f32 = 0.45;
/// How long an impact's ring lasts, in s.
const RING_TIME: f32 = 0.9;

/// The material of the sensor, and how many bodies have passed it.
#[derive(Resource)]
struct Gate(Handle<StandardMaterial>, u32);

fn main() {
    App::new()
        .add_plugins(ExamplePlugin {
            title: "queries",
            view: Orbit::new(vec3(-2.2, 1.2, -1.0), 27.0, 0.0, 0.5),
            sun: vec3(-0.55, 0.85, 0.7),
            shot: default(),
        })
        .add_plugins(PhysicsPickingPlugin)
        .add_systems(Startup, |mut store: ResMut<GizmoConfigStore>| {
            store.config_mut::<DefaultGizmoConfigGroup>().0.line.width = 3.5
        })
        .add_systems(BuildScene, spawn_scene)
        .add_systems(FixedUpdate, roll_balls)
        .add_systems(Update, (cast, light_gate, ring_impacts))
        .add_systems(EguiPrimaryContextPass, show_labels)
        .run();
}

fn spawn_scene(
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut commands: Commands,
) {
    let mut rng = Rng::with_seed(2);
    commands.spawn(ground());
    for index in 0..14 {
        let place = Quat::from_rotation_y(0.33 * index as f32 + 2.5)
            * vec3(0.0, 1.0, -4.0 - 1.3 * (index % 3) as f32);
        let color = PALETTE[index % PALETTE.len()];
        (commands.spawn(prop(&mut rng, index, 1.2, place * vec3(-1.0, 1.0, 1.0))))
            .observe(|over: On<Pointer<Over>>, mut commands: Commands| {
                _ = commands.entity(over.entity).try_insert(Paint(0xffffff))
            })
            .observe(move |out: On<Pointer<Out>>, mut commands: Commands| {
                _ = commands.entity(out.entity).try_insert(Paint(color))
            });
    }
    let chute = Transform::from_xyz(1.5, 2.0, GATE.z).with_rotation(Quat::from_rotation_z(0.3));
    commands.spawn((
        RigidBody::Static,
        Collider::cuboid(7.0, 0.25, 1.6),
        chute,
        Paint(0xf2efe8),
    ));

    let (size, glass) = (
        Cuboid::new(2.2, 2.6, 2.2),
        materials.add(StandardMaterial {
            alpha_mode: AlphaMode::Blend,
            ..default()
        }),
    );
    commands.insert_resource(Gate(glass.clone(), 0));
    let gate = (
        RigidBody::Static,
        Sensor,
        Collider::from(size),
        Transform::from_translation(GATE),
    );
    (commands.spawn((
        gate,
        Mesh3d(meshes.add(size)),
        MeshMaterial3d(glass),
        bevy::light::NotShadowCaster,
    )))
    .observe(|_: On<SensorEnter>, mut gate: ResMut<Gate>| gate.1 += 1);
}

fn roll_balls(
    time: Res<Time<Physics>>,
    mut balls: Local<Vec<Entity>>,
    mut wait: Local<f32>,
    mut commands: Commands,
) {
    *wait -= time.delta_secs();
    if *wait < 0.0 {
        *wait = 0.7;
        let ball = (
            RigidBody::Dynamic,
            Collider::sphere(0.35),
            Mass(8.0),
            Restitution::new(0.55),
            Paint(0x22252e),
        );
        balls.push(
            commands
                .spawn((ball, Transform::from_xyz(4.3, 6.0, GATE.z)))
                .id(),
        );
    }
    if balls.len() > 7 {
        commands.entity(balls.remove(0)).try_despawn();
    }
}

fn cast(query: SpatialQuery, cursor: Cursor, time: Res<Time>, mut gizmos: Gizmos) {
    let toward = |angle: f32| Ray3d::new(BEACON, Quat::from_rotation_y(angle) * Dir3::Z);
    let (filter, turn) = (SpatialFilter::default(), 0.4 * time.elapsed_secs());
    for ray in (0..24).map(|index| toward(turn + 0.06 * index as f32)) {
        let hit = query.cast_ray(ray, 9.0, &filter);
        gizmos.line(
            BEACON,
            ray.get_point(hit.map_or(9.0, |hit| hit.distance)),
            hex(if hit.is_some() { 0xff3b30 } else { 0xffd9a0 }),
        );
        if let Some(hit) = hit {
            gizmos.arrow(hit.point, hit.point + 0.6 * hit.normal, hex(0xffffff));
        }
    }
    let path = toward(-1.7 * turn);
    let hit = query.cast_shape(
        &Collider::sphere(PROBE_RADIUS),
        Quat::IDENTITY,
        path,
        9.0,
        &filter,
    );
    let end = path.get_point(hit.map_or(9.0, |hit| hit.distance));
    gizmos.line(BEACON, end, hex(0x0a4fd6));
    gizmos.sphere(end, PROBE_RADIUS, hex(0x0a4fd6));

    // The nearest point of anything but the ground, from where the cursor meets that.
    let under_cursor = cursor
        .ray()
        .and_then(|ray| ray.plane_intersection_point(Vec3::Y * 2.0, InfinitePlane3d::default()));
    if let Some(point) = under_cursor
        && let Some(nearest) = query.project_point(point, 1.95, &filter)
    {
        gizmos.arrow(point, nearest.point, hex(0x7a1fd0));
    }
}

fn light_gate(
    sensor: Single<Entity, With<Sensor>>,
    collisions: Collisions,
    gate: Res<Gate>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let is_occupied = collisions.touching(*sensor).next().is_some();
    if let Some(mut glass) = materials.get_mut(&gate.0) {
        glass.base_color = if is_occupied {
            hex(0xffd21f).with_alpha(0.55)
        } else {
            hex(0x40c8ff).with_alpha(0.3)
        };
    }
}

/// This is where a game would play a sound.
fn ring_impacts(
    mut hits: MessageReader<CollisionStart>,
    time: Res<Time>,
    mut rings: Local<Vec<(CollisionStart, f32)>>,
    mut gizmos: Gizmos,
) {
    rings.extend(
        hits.read()
            .filter(|hit| hit.speed > 1.0)
            .map(|&hit| (hit, 0.0)),
    );
    rings.retain_mut(|(hit, age)| {
        *age += time.delta_secs() / RING_TIME;
        let place = Isometry3d::new(
            hit.point + Vec3::Y * 0.03,
            Quat::from_rotation_arc(Vec3::Z, hit.normal),
        );
        gizmos.circle(
            place,
            0.2 + 0.15 * hit.speed * age.sqrt(),
            hex(0xff7a00).with_alpha(1.0 - *age),
        );
        *age < 1.0
    });
}

fn show_labels(mut contexts: EguiContexts, gate: Res<Gate>, callouts: Callouts) -> Result {
    let context = contexts.ctx_mut()?;
    callouts.show(
        context,
        GATE + Vec3::Y * 1.3,
        vec2(30.0, -45.0),
        format!("Sensor: {} have entered", gate.1),
    );
    scene_window("Queries").show(context, |ui| {
        for line in [
            "red: rays, with normals",
            "blue: a swept ball",
            "violet: the point nearest the cursor",
            "orange: impacts",
            "white: the prop that is picked",
        ] {
            ui.label(line);
        }
    });
    Ok(())
}
