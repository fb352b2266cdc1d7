//! What is drawn.

use bevy::gizmos::GizmoPlugin;
use bevy::mesh::skinning::SkinnedMeshInverseBindposes;
use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;

use super::{Plane, assert_at};

/// The least and the greatest corner of all lines in the last frame.
fn extent(game: &Plane) -> [Vec2; 2] {
    let drawings = game.world().resource::<Assets<GizmoAsset>>();
    let points = drawings
        .iter()
        .flat_map(|(_, own)| own.list_positions.iter().chain(&own.strip_positions));
    (points.filter(|at| at.is_finite())).fold([Vec2::MAX, Vec2::MIN], |[min, max], at| {
        [min.min(at.xy()), max.max(at.xy())]
    })
}

#[test]
fn outlines_and_joints_are_drawn_in_the_game_s_units() {
    let mut game = Plane::with(100.0, |app| {
        app.add_plugins((AssetPlugin::default(), GizmoPlugin, PhysicsDebugPlugin))
            .init_asset::<Mesh>()
            .init_asset::<SkinnedMeshInverseBindposes>();
    });
    game.lose_gravity();
    let wheel = (Collider::circle(50.0), Transform::from_xyz(100.0, 0.0, 3.0));
    let body = game.square([2.0, 1.0], children![wheel]);
    game.put(
        [0.0, -1.0],
        Collider::segment(Vec2::ZERO, Vec2::ONE * 50.0).unwrap(),
    );
    game.frames(2);
    assert_at(extent(&game)[0], [0.0, -100.0], 0.01);
    assert_at(extent(&game)[1], [350.0, 150.0], 0.01);

    // Its dial has a radius of 0.4 m.
    game.spawn(RevoluteJoint::to_world(body).with_anchor(Vec2::splat(500.0)));
    game.frames(2);
    assert_at(extent(&game)[1], [540.0, 540.0], 0.1);
}
