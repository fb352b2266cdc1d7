//! A rover comes down on the far side of a planet of 1,000 km radius, 10,000 km from the world's centre.
//! The origin follows it. It drives by itself until you take the wheel.

mod planet;
mod rover;

use bevy::{math::DVec3, prelude::*};
use bevy_cairn::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use cairn_examples::*;

use crate::planet::{CENTER, RADIUS, on_ground};

/// The origin is moved once the rover is this far from it, in m.
const LEASH: f64 = 40.0;
const WALL_SPACING: f64 = 45.0;

#[derive(Component)]
struct Crate;

#[derive(Resource, Default)]
struct Moves(usize);

fn main() {
    App::new()
        .add_plugins(ExamplePlugin {
            title: "far side",
            view: Orbit::new(Vec3::ZERO, 24.0, 0.4, 0.15),
            sun: vec3(-0.8, 0.6, 0.45),
            shot: default(),
        })
        .add_plugins((scene, planet::looks, rover::controls))
        .init_resource::<Moves>()
        .add_observer(shift_camera)
        .add_systems(Update, follow)
        .add_systems(EguiPrimaryContextPass, show_place)
        .run();
}

fn scene(app: &mut App) {
    app.insert_resource(Gravity::ZERO)
        .add_systems(Startup, planet::spawn)
        .add_systems(BuildScene, (spawn_site, rover::spawn))
        .add_systems(FixedUpdate, (rover::pilot, move_origin));
}

fn spawn_site(mut commands: Commands) {
    commands.move_physics_origin(on_ground(0.0, 0.0, 0.0));
    commands.spawn((
        ForceField::point_gravity(planet::GRAVITY),
        ExactPosition(CENTER),
    ));
    for wall in 0..6 {
        let z = -22.0 - WALL_SPACING * f64::from(wall);
        for (row, column) in (0..5).flat_map(|row| (0..6 - row).map(move |column| (row, column))) {
            let x = 0.95 * (f64::from(column) + 0.5 * f64::from(row) - 2.5);
            commands.spawn((
                (
                    Crate,
                    RigidBody::Dynamic,
                    Collider::cuboid(0.9, 0.9, 0.9),
                    Mass(8.0),
                ),
                ExactPosition(on_ground(x, 0.45 + 0.9 * f64::from(row), z)),
                Paint([0xf2efe8, PALETTE[4], PALETTE[2]][(row + column + wall) as usize % 3]),
            ));
        }
    }
}

fn move_origin(
    rover: Single<&ExactPosition, With<Vehicle>>,
    origin: Res<PhysicsOrigin>,
    mut commands: Commands,
) {
    if rover.xz().distance(origin.get().xz()) > LEASH {
        let from_site = rover.0 - on_ground(0.0, 0.0, 0.0);
        commands.move_physics_origin(on_ground(from_site.x, 0.0, from_site.z));
    }
}

/// The camera's focus is a place that the game keeps itself.
fn shift_camera(moved: On<OriginMoved>, (mut orbit, mut moves): (ResMut<Orbit>, ResMut<Moves>)) {
    if moved.from != DVec3::ZERO {
        orbit.focus += moved.shift();
        moves.0 += 1;
    }
}

fn follow(rover: Single<&Transform, With<Vehicle>>, time: Res<Time>, mut orbit: ResMut<Orbit>) {
    let ahead = rover.translation + 1.5 * Vec3::Y;
    orbit.focus.smooth_nudge(&ahead, 8.0, time.delta_secs());
}

fn show_place(
    mut contexts: EguiContexts,
    rover: Single<(&ExactPosition, &Transform, &LinearVelocity), With<Vehicle>>,
    crates: Query<Has<Sleeping>, With<Crate>>,
    moves: Res<Moves>,
) -> Result {
    let (exact, transform, velocity) = *rover;
    let rows = |place: DVec3| {
        format!(
            "x {:13.3} m\ny {:13.3} m\nz {:13.3} m",
            place.x, place.y, place.z
        )
    };
    scene_window("Far side").show(contexts.ctx_mut()?, |ui| {
        let height = exact.distance(CENTER) - RADIUS;
        ui.heading(format!("{:.0} km/h", 3.6 * velocity.length()));
        ui.label(format!("{height:.2} m up"));
        ui.label("ExactPosition");
        ui.monospace(rows(exact.0));
        ui.label("Transform");
        ui.monospace(rows(transform.translation.as_dvec3()));
        let asleep = crates.iter().filter(|&is_asleep| is_asleep).count();
        ui.label(format!("Origin moves: {}", moves.0));
        ui.label(format!("{asleep} of {} crates sleep", crates.iter().len()));
        ui.label("W A S D: drive\nSpace: thrusters");
    });
    Ok(())
}

#[test]
fn the_rover_lands_and_breaks_through_walls_while_those_ahead_sleep() {
    let mut site = Headless::new(scene);
    site.run_for(14.0);
    let rover = site.wait_for::<Vehicle>();
    let (world, start) = (site.world_mut(), on_ground(0.0, 0.0, 0.0));
    let place = *world.get::<Transform>(rover).unwrap();
    let exact = world.get::<ExactPosition>(rover).unwrap().0;
    assert!(exact.z - start.z < -22.0 - WALL_SPACING && place.up().y > 0.9);
    assert!(f64::from(place.translation.length()) < LEASH + 2.0);
    let mut crates = world.query_filtered::<(&ExactPosition, Has<Sleeping>), With<Crate>>();
    let ahead = crates.iter(world).filter(|own| own.0.z - start.z < -240.0);
    assert_eq!(ahead.filter(|own| own.1).count(), 20);
}
