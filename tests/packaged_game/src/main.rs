//! Drops a ball on a floor, and fails unless it comes to rest there.

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_cairn::prelude::*;
use bevy_cairn_tnua::TnuaCairnPlugin;

fn main() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin))
        .add_plugins((PhysicsPlugin::default(), TnuaCairnPlugin::default()))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app.finish();
    app.world_mut().spawn(Collider::half_space(Vec3::Y));
    let above = Transform::from_xyz(0.0, 3.0, 0.0);
    let ball = (RigidBody::Dynamic, Collider::sphere(0.5), above);
    let ball = app.world_mut().spawn(ball).id();
    (0..128).for_each(|_| app.update());
    let body = app.world().resource::<Simulation>().body(ball);
    let height = body.map_or(f32::NAN, |body| body.position.y);
    assert!((height - 0.5).abs() < 0.01, "the ball is at {height} m");
    println!("The ball rests at {height:.3} m.");
}
