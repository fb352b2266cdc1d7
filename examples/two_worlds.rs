//! The same scene in two physics worlds, with different gravity and settings. What crosses the line
//! between them changes its world.

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use cairn_examples::*;

/// Of each world's slab, in m.
const WIDTH: f32 = 11.0;
/// The ticks between two throws of a fountain, and those that what it throws lasts.
const INTERVAL: u32 = 14;
const LIFE: u32 = 640;

/// The worlds to the left and to the right of x = 0.
#[derive(Resource)]
struct Sides([Entity; 2]);

/// The ticks that a body has left.
#[derive(Component)]
struct Life(u32);

fn main() {
    App::new()
        .add_plugins(ExamplePlugin {
            title: "two worlds",
            view: Orbit::new(vec3(-4.6, 2.6, 0.0), 33.0, 0.0, 0.3),
            sun: vec3(-0.55, 0.85, 0.7),
            shot: default(),
        })
        .add_plugins(scene)
        .add_systems(
            Startup,
            |sides: Res<Sides>, mut panel: ResMut<PhysicsPanel>| {
                panel.world = Some(sides.0[1]);
            },
        )
        .add_systems(EguiPrimaryContextPass, label_worlds)
        .run();
}

fn scene(app: &mut App) {
    let usual = PhysicsSettings::default().with_measure_residual(true);
    let cheap = usual.clone().with_substeps(2).with_direct_solver(false);
    let worlds = [
        ("Earth", -0.5, 9.81, usual, 0xd9c9a3),
        ("Moon", 0.5, 1.62, cheap, 0x8d93a3),
    ];
    let worlds = worlds.map(|(name, side, pull, settings, color)| {
        let slab = (Collider::cuboid(WIDTH, 0.6, 9.0), Paint(color));
        let world = (
            (PhysicsWorld, Name::new(name)),
            (WorldGravity(Vec3::NEG_Y * pull), WorldSettings(settings)),
            (
                Transform::from_xyz(side * WIDTH, 0.3, 0.0),
                Visibility::default(),
            ),
            children![
                (slab, Transform::from_xyz(0.0, -0.3, 0.0)),
                (
                    Collider::half_space(Vec3::Y),
                    Transform::from_xyz(0.0, -0.3, 0.0)
                ),
            ],
        );
        app.world_mut().spawn(world).id()
    });
    app.insert_resource(Sides(worlds))
        .add_systems(BuildScene, build_walls)
        .add_systems(FixedUpdate, (throw, cross_over));
}

fn build_walls(sides: Res<Sides>, mut commands: Commands) {
    commands.spawn(ground());
    for world in sides.0 {
        for (row, column) in (0..6).flat_map(|row| (row..6).map(move |column| (row, column))) {
            let x = 0.82 * (column as f32 - 0.5 * row as f32) - 0.5;
            commands.spawn((
                (RigidBody::Dynamic, Collider::cuboid(0.8, 0.8, 0.8)),
                (PhysicsMaterial::WOOD, Paint(PALETTE[row])),
                Transform::from_xyz(x, 0.4 + 0.8 * row as f32, -2.0),
                ChildOf(world),
            ));
        }
    }
}

/// Each fountain throws the same things at the same speed, while its world runs.
fn throw(
    clocks: Query<(Entity, &WorldTime)>,
    mut thrown: Query<(Entity, &mut Life)>,
    worlds: PhysicsWorlds,
    mut tick: Local<u32>,
    mut commands: Commands,
) {
    *tick += 1;
    let is_running = |world| clocks.get(world).is_ok_and(|(_, own)| own.will_step());
    for (entity, mut life) in &mut thrown {
        let world = worlds.of(entity).and_then(Simulation::world);
        life.0 -= u32::from(world.is_some_and(is_running));
        if life.0 == 0 {
            commands.entity(entity).try_despawn();
        }
    }
    for (world, clock) in &clocks {
        if tick.is_multiple_of(INTERVAL) && clock.will_step() {
            let mut rng = fastrand::Rng::with_seed((*tick).into());
            let kind = (*tick / INTERVAL) as usize;
            commands.spawn((
                prop(&mut rng, kind, 0.45, vec3(-4.0, 1.0, 2.0)),
                LinearVelocity(vec3(1.1, 4.6, 0.3 * (rng.f32() - 0.5))),
                (Life(LIFE), ChildOf(world)),
            ));
        }
    }
}

/// Shots too, which start in the default world. The hand that grabs goes with what it holds.
fn cross_over(
    bodies: Query<(Entity, &RigidBody, Option<&SphericalJoint>)>,
    (sides, worlds): (Res<Sides>, PhysicsWorlds),
    mut commands: Commands,
) {
    for (entity, _, grip) in bodies.iter().filter(|own| *own.1 == RigidBody::Dynamic) {
        let leader = grip.map_or(entity, SphericalJoint::body2);
        if let Some(simulation) = worlds.of(entity)
            && let Some(body) = worlds.of(leader).and_then(|own| own.body(leader))
        {
            let wanted = sides.0[usize::from(body.position.x > 0.0)];
            if simulation.world() != Some(wanted) {
                commands.entity(entity).try_insert(InPhysicsWorld(wanted));
            }
        }
    }
}

fn label_worlds(
    mut contexts: EguiContexts,
    worlds: Query<(&Name, &Transform, &WorldGravity, &WorldSettings)>,
    callouts: Callouts,
) -> Result {
    let context = contexts.ctx_mut()?;
    for (name, place, gravity, settings) in &worlds {
        let (pull, substeps) = (gravity.length(), settings.substeps);
        let text = format!("{name}: {pull:.2} m/s², {substeps} substeps");
        callouts.show(
            context,
            place.translation + Vec3::Z * 4.5,
            vec2(0.0, 26.0),
            text,
        );
    }
    Ok(())
}

#[test]
fn the_same_throw_goes_higher_on_the_moon_and_a_shot_joins_its_side() {
    let mut app = Headless::new(scene);
    let shot = (
        RigidBody::Dynamic,
        Collider::sphere(0.2),
        LinearVelocity(Vec3::X * 4.0),
    );
    let shot = (app
        .world_mut()
        .spawn((shot, Transform::from_xyz(-1.0, 3.0, 4.0))))
    .id();
    app.run_for(4.0);
    let world = app.world_mut();
    let [earth, moon] = world.resource::<Sides>().0;
    assert_eq!(world.get(shot), Some(&InPhysicsWorld(moon)));
    let mut thrown = world.query_filtered::<(&Transform, &ChildOf), With<Life>>();
    let [low, high] = [earth, moon].map(|side| {
        let own = thrown.iter(world).filter(|own| own.1.parent() == side);
        own.map(|own| own.0.translation.y).fold(0.0, f32::max)
    });
    assert!(low < 3.0 && high > 6.0, "{low} and {high}");
}
