//! Tnua's own walk and jump, on Cairn.

use bevy::{ecs::system::RunSystemOnce, prelude::*, time::TimeUpdateStrategy};
use bevy_cairn::prelude::*;
use bevy_cairn_tnua::{TnuaCairnPlugin, TnuaCairnSensorShape, TnuaSpatialExtCairn};
use bevy_tnua::builtins::{
    TnuaBuiltinJump, TnuaBuiltinJumpConfig, TnuaBuiltinWalk, TnuaBuiltinWalkConfig,
};
use bevy_tnua::radar_lens::TnuaRadarLens;
use bevy_tnua::{TnuaGhostPlatform, TnuaGravity, TnuaNotPlatform, TnuaObstacleRadar, prelude::*};

const FLOAT_HEIGHT: f32 = 1.5;
const SPEED: f32 = 5.0;
const JUMP_HEIGHT: f32 = 2.0;

#[derive(TnuaScheme)]
#[scheme(basis = TnuaBuiltinWalk)]
enum Moves {
    Jump(TnuaBuiltinJump),
}

#[derive(Resource, Default)]
struct Input {
    way: Vec3,
    jumps: bool,
}

fn control(input: Res<Input>, mut controller: Single<&mut TnuaController<Moves>>) {
    controller.initiate_action_feeding();
    controller.basis.desired_motion = input.way;
    if input.jumps {
        controller.action(Moves::Jump(default()));
    }
}

struct Game {
    app: App,
    player: Entity,
}

impl Game {
    fn new() -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin, AssetPlugin::default()))
            .add_plugins((PhysicsPlugin::default(), TnuaCairnPlugin::default()))
            .add_plugins(TnuaControllerPlugin::<Moves>::new(FixedUpdate))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
            .init_resource::<Input>()
            .add_systems(FixedUpdate, control.in_set(TnuaUserControlsSystems));
        app.finish();
        let config = app
            .world_mut()
            .resource_mut::<Assets<_>>()
            .add(MovesConfig {
                basis: TnuaBuiltinWalkConfig {
                    float_height: FLOAT_HEIGHT,
                    speed: SPEED,
                    ..default()
                },
                jump: TnuaBuiltinJumpConfig {
                    height: JUMP_HEIGHT,
                    ..default()
                },
            });
        let player = app.world_mut().spawn((
            (RigidBody::Dynamic, Collider::capsule(0.5, 1.0), Mass(70.0)),
            (Transform::from_xyz(0.0, 2.0, 0.0), LockedAxes::ROTATION),
            (
                TnuaController::<Moves>::default(),
                TnuaConfig::<Moves>(config),
            ),
        ));
        let player = player.id();
        Self { app, player }
    }

    fn add_slab(&mut self, place: [f32; 3], more: impl Bundle) -> Entity {
        let place = Transform::from_translation(Vec3::from(place) - Vec3::Y * 0.05);
        let slab = (Collider::cuboid(100.0, 0.1, 100.0), place, more);
        self.app.world_mut().spawn(slab).id()
    }

    fn give(&mut self, more: impl Bundle) {
        self.app.world_mut().entity_mut(self.player).insert(more);
    }

    fn run(&mut self, ticks: u32) -> bevy_cairn::BodyState {
        (0..ticks).for_each(|_| self.app.update());
        let player = self.player;
        let read = move |worlds: PhysicsWorlds| worlds.of(player)?.body(player);
        self.app.world_mut().run_system_once(read).unwrap().unwrap()
    }
}

#[track_caller]
fn assert_near(value: f32, right: f32, tolerance: f32) {
    assert!((value - right).abs() < tolerance, "{value} is not {right}");
}

#[test]
fn it_floats_walks_and_jumps_as_configured() {
    let mut game = Game::new();
    game.add_slab([0.0; 3], ());
    assert_near(game.run(128).position.y, FLOAT_HEIGHT, 0.01);
    game.app.world_mut().resource_mut::<Input>().way = Vec3::X;
    assert_near(game.run(64).linear_velocity.x, SPEED, 0.01);
    game.app.world_mut().resource_mut::<Input>().jumps = true;
    let top = (0..64).map(|_| game.run(1).position.y).fold(0.0, f32::max);
    assert_near(top - FLOAT_HEIGHT, JUMP_HEIGHT, 0.2);
}

#[test]
fn it_floats_in_a_named_world_while_the_default_one_is_paused() {
    let mut game = Game::new();
    let world = game.app.world_mut();
    world.resource_mut::<Time<Physics>>().pause();
    let moon = (world.spawn((PhysicsWorld, WorldGravity(Vec3::NEG_Y * 1.62)))).id();
    game.add_slab([0.0, 0.3, 0.0], ());
    game.add_slab([0.0; 3], InPhysicsWorld(moon));
    game.give(InPhysicsWorld(moon));
    assert_near(game.run(256).position.y, FLOAT_HEIGHT, 0.01);
}

#[test]
fn it_rides_a_platform() {
    let mut game = Game::new();
    game.add_slab(
        [0.0; 3],
        (RigidBody::Kinematic, LinearVelocity(Vec3::Z * 3.0)),
    );
    assert_near(game.run(128).linear_velocity.z, 3.0, 0.01);
}

#[test]
fn it_stands_only_on_what_it_would_hit() {
    let mut game = Game::new();
    game.add_slab([0.0; 3], ());
    game.add_slab([0.0, 0.1, 0.0], TnuaNotPlatform);
    game.add_slab([0.0, 0.2, 0.0], TnuaGhostPlatform);
    game.add_slab([0.0, 0.3, 0.0], Sensor);
    game.add_slab([0.0, 0.4, 0.0], CollisionLayers::new(2, 2));
    assert_near(game.run(128).position.y, FLOAT_HEIGHT, 0.01);
}

#[test]
fn a_sensor_shape_holds_it_past_an_edge() {
    let mut game = Game::new();
    game.add_slab([50.3, 0.0, 0.0], ());
    game.give(TnuaCairnSensorShape(Collider::cylinder(0.49, 0.0)));
    assert_near(game.run(128).position.y, FLOAT_HEIGHT, 0.01);
}

#[test]
fn its_own_gravity_stands_it_on_the_ceiling() {
    let mut game = Game::new();
    game.add_slab([0.0, 6.1, 0.0], ());
    game.give(TnuaGravity(Vec3::Y * 5.0));
    assert_near(game.run(256).position.y, 6.0 - FLOAT_HEIGHT, 0.01);
}

#[test]
fn its_radar_finds_the_nearest_point_of_a_wall() {
    let mut game = Game::new();
    game.add_slab([0.0; 3], ());
    let wall = (
        Collider::cuboid(1.0, 9.0, 9.0),
        Transform::from_xyz(1.5, 0.0, 0.0),
    );
    let wall = game.app.world_mut().spawn(wall).id();
    game.give(TnuaObstacleRadar::new(1.2, 1.0));
    game.run(128);
    let look = |radar: Single<&TnuaObstacleRadar>, world: TnuaSpatialExtCairn| {
        let lens = TnuaRadarLens::new(*radar, &world);
        Vec::from_iter(lens.iter_blips().map(|blip| {
            let from_within = blip.closest_point_from(Vec3::X * 1.2, false);
            (
                blip.entity(),
                [blip.closest_point().get(), from_within.get()],
            )
        }))
    };
    let [(seen, [nearest, way_out])] = game.app.world_mut().run_system_once(look).unwrap()[..]
    else {
        panic!("it should see one obstacle");
    };
    assert_eq!(seen, wall);
    assert_near(
        nearest.distance(Vec3::new(1.0, FLOAT_HEIGHT, 0.0)),
        0.0,
        0.01,
    );
    assert_near(way_out.distance(Vec3::X), 0.0, 0.01);
}

#[test]
fn it_floats_through_single_steps_over_the_solid_child_of_a_sensor() {
    let mut game = Game::new();
    let trigger = (RigidBody::Static, Collider::sphere(0.1), Sensor);
    let trigger = game.app.world_mut().spawn(trigger).id();
    game.add_slab([0.0; 3], ChildOf(trigger));
    game.run(120);
    for _ in 0..60 {
        game.app.world_mut().resource_mut::<Time<Physics>>().step();
        let height = game.run(2).position.y;
        assert!((height - FLOAT_HEIGHT).abs() < 0.02, "{height}");
    }
}
