//! A server's bodies and joints reach a client by `bevy_replicon`.

use bevy::{prelude::*, state::app::StatesPlugin, time::TimeUpdateStrategy};
use bevy_cairn::prelude::*;
use bevy_replicon::{prelude::*, test_app::ServerTestAppExt};

fn peer() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, StatesPlugin))
        .add_plugins((
            PhysicsPlugin::default(),
            RepliconPlugins.set(ServerPlugin::new(PostUpdate)),
        ))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .replicate::<RigidBody>()
        .replicate::<Collider>()
        .replicate::<Mass>()
        .replicate::<SphericalJoint>()
        .replicate::<Position>()
        .replicate::<Rotation>()
        .replicate::<LinearVelocity>()
        .replicate::<AngularVelocity>();
    app.finish();
    app
}

#[test]
fn a_client_follows_a_pendulum_and_goes_on_alone() {
    let (mut server, mut client) = (peer(), peer());
    // So that the two number their entities differently.
    client
        .world_mut()
        .spawn_batch((0..7).map(|_| Transform::default()));
    server.connect_client(&mut client);
    let corners = [Vec3::X, Vec3::Y, Vec3::Z, -Vec3::ONE].map(|corner| corner * 0.2);
    let world = server.world_mut();
    let post = world
        .spawn((Replicated, RigidBody::Static, Position(Vec3::Y * 5.0)))
        .id();
    let bob = world.spawn((
        (
            Replicated,
            RigidBody::Dynamic,
            Collider::convex_hull(&corners).unwrap(),
            Mass(3.0),
        ),
        (Position(Vec3::new(2.0, 5.0, 0.0)), Rotation(Quat::IDENTITY)),
    ));
    let bob = bob.id();
    world.spawn((
        Replicated,
        SphericalJoint::new(post, bob).with_anchor(Vec3::Y * 5.0),
    ));

    for _ in 0..30 {
        server.update();
        server.exchange_with_client(&mut client);
        client.update();
        server.exchange_with_client(&mut client);
    }
    let mut joints = client.world_mut().query::<&SphericalJoint>();
    let copy = joints.single(client.world()).unwrap().body2();
    assert_ne!(copy, bob);
    assert_eq!(
        client.world().resource::<Simulation>().mass(copy),
        Some(3.0)
    );

    // The client has stepped once from what it was last sent.
    server.update();
    let position = |app: &App, body| app.world().get::<Position>(body).unwrap().0;
    for _ in 0..30 {
        let [own, true_one] = [position(&client, copy), position(&server, bob)];
        assert!(own.distance(true_one) < 0.01, "{own} is not {true_one}");
        assert!(
            own.y < 4.5 && (own.distance(Vec3::Y * 5.0) - 2.0).abs() < 0.01,
            "{own}"
        );
        server.update();
        client.update();
    }
}
