use bevy::prelude::*;
use bevy_cairn::prelude::*;
use serde_json::{Value, json};

use crate::files::*;
use crate::game::*;
use crate::log::assert_one_warning;

/// A cube of 6 kg and 1 kg·m², joined at its centre to a post that it overlaps. The scene is moved.
fn joined(name: &str, joint: Value) -> (Game, Entity) {
    let cube = json!({"geometry": {"shape": 0}});
    let mut post = node("post", [0.0; 3], json!({"collider": cube}));
    post["children"] = json!([1]);
    let nodes = [
        post,
        node(
            name,
            [0.5, 0.0, 0.0],
            json!({"joint": {"connectedNode": 2, "joint": 0}}),
        ),
        node(
            "cube",
            [0.5, 0.0, 0.0],
            json!({"motion": {"mass": 6}, "collider": cube}),
        ),
    ];
    let mut game = load(
        &file(&nodes, &[], json!({"physicsJoints": [joint]})),
        at(-0.5, 0.0, 0.0),
    );
    let cube = named(&mut game, "cube");
    (game, cube)
}

fn locked(kind: &str, axes: &[usize]) -> Value {
    json!({format!("{kind}Axes"): axes, "min": 0, "max": 0})
}

#[test]
fn a_driven_hinge_turns_on_about_any_axis() {
    for axis in 0..3 {
        let drive = json!({"type": "angular", "mode": "force", "axis": axis, "velocityTarget": 6, "damping": 1});
        let limits = [
            locked("linear", &[0, 1, 2]),
            locked("angular", &[(axis + 1) % 3, (axis + 2) % 3]),
        ];
        let (mut game, cube) = joined("hinge", json!({"limits": limits, "drives": [drive]}));
        game.frames(180);
        assert_at(
            game.spin(cube),
            Vec3::AXES[axis] * 6.0 * (1.0 - (-3.0f32).exp()),
            0.02,
        );
        assert_at(game.position(cube), Vec3::ZERO, 1e-3);
    }
}

#[test]
fn a_drive_sags_by_the_weight_or_by_the_acceleration() {
    for (mode, sag) in [
        ("force", 6.0 * GRAVITY / 100.0),
        ("acceleration", GRAVITY / 100.0),
    ] {
        let drive = json!({"type": "linear", "mode": mode, "axis": 1, "positionTarget": 1, "stiffness": 100, "damping": 30});
        let limits = [locked("linear", &[0, 2]), locked("angular", &[0, 1, 2])];
        let (mut game, cube) = joined("slider", json!({"limits": limits, "drives": [drive]}));
        game.frames(300);
        assert_at(game.position(cube), [0.0, 1.0 - sag, 0.0], 5e-3);
    }
}

#[test]
fn a_limit_on_three_axes_is_a_rope() {
    let (mut game, cube) = joined(
        "rope",
        json!({"limits": [{"linearAxes": [0, 1, 2], "max": 2}]}),
    );
    game.edit::<LinearVelocity>(cube).0 = Vec3::new(3.0, 0.0, 3.0);
    let mut farthest = 0.0f32;
    for _ in 0..120 {
        game.update();
        farthest = farthest.max(game.position(cube).length());
    }
    assert_near(farthest, 2.0, 0.01);
}

#[test]
fn a_limit_on_two_angles_is_a_cone() {
    let limits = [
        locked("linear", &[0, 1, 2]),
        json!({"angularAxes": [0, 1], "max": 0.5}),
    ];
    let (mut game, cube) = joined("socket", json!({"limits": limits}));
    game.entity(cube)
        .insert(ConstantTorque::new(Vec3::new(3.0, 3.0, 0.0)));
    game.frames(120);
    assert_near(
        (game.rotation(cube) * Vec3::Z).angle_between(Vec3::Z),
        0.5,
        0.01,
    );
}

#[test]
fn what_is_approximated_is_said() {
    let limit = json!({"linearAxes": [1], "min": -1, "max": 1, "stiffness": 50});
    joined("spongy stop", json!({"limits": [limit]}));
    assert_one_warning("spongy stop", "soft limit");
}
