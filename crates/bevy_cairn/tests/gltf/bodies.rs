use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use serde_json::{Value, json};

use crate::files::*;
use crate::game::*;
use crate::log::assert_one_warning;

fn floor(more: Value) -> Value {
    let mut collider = more;
    collider["geometry"] = json!({"shape": 1});
    node("floor", [0.0; 3], json!({"collider": collider}))
}

fn prop(name: &str, place: [f32; 3], collider: Value) -> Value {
    node(name, place, json!({"motion": {}, "collider": collider}))
}

#[test]
fn shapes_have_their_volumes() {
    let tapered = |kind: &str, bottom: f32, top: f32| json!({"type": kind, kind: {"height": 2.0, "radiusBottom": bottom, "radiusTop": top}});
    let cases = [
        (json!({"type": "sphere"}), PI / 6.0),
        (json!({"type": "box", "box": {"size": [1, 2, 3]}}), 6.0),
        (tapered("capsule", 1.0, 1.0), PI * 10.0 / 3.0),
        (tapered("capsule", 1.0, 0.0), PI * 1.5),
        (tapered("cylinder", 1.0, 1.0), PI * 2.0),
        (tapered("cylinder", 1.0, 0.0), PI * 2.0 / 3.0),
        (tapered("cylinder", 0.5, 1.0), PI * 3.5 / 3.0),
    ];
    for (shape, volume) in cases {
        let nodes = [prop("prop", [0.0; 3], json!({"geometry": {"shape": 2}}))];
        let mut game = load(&file(&nodes, &[shape], json!({})), default());
        game.update();
        let prop = named(&mut game, "prop");
        assert_near(game.mass(prop), volume, 0.05 * volume);
    }
}

#[test]
fn a_mesh_is_that_of_a_node_and_its_children_in_or_out_of_the_scene() {
    for is_hull in [false, true] {
        let geometry = json!({"geometry": {"node": 1, "convexHull": is_hull}});
        let nodes = [
            node("rock", [5.0, 1.0, 0.0], json!({"collider": geometry})),
            json!({"children": [2], "translation": [9, 9, 9]}),
            json!({"mesh": 0, "translation": [0, 2, 0]}),
        ];
        let mut game = load(&file(&nodes, &[], json!({})), default());
        game.update();
        assert_near(game.below(5.0, 9.0, 0.0).unwrap().point.y, 3.0, 1e-5);
    }
}

#[test]
fn a_motion_is_in_the_axes_of_its_node_wherever_the_scene_is_put() {
    let motion = json!({"mass": 5, "gravityFactor": 0, "centerOfMass": [0, 0.25, 0],
        "inertiaDiagonal": [1, 2, 4], "linearVelocity": [2, 0, 0]});
    let physics = json!({"motion": motion, "collider": {"geometry": {"shape": 0}}});
    let turned = at(0.0, 9.0, 0.0).with_rotation(Quat::from_rotation_y(FRAC_PI_2));
    let mut game = load(
        &file(&[node("box", [0.0; 3], physics)], &[], json!({})),
        turned,
    );
    let body = named(&mut game, "box");
    game.frames(60);
    assert_at(
        game.simulation().center_of_mass(body).unwrap(),
        [0.0, 9.25, -2.0],
        0.04,
    );
    assert_near(game.mass(body), 5.0, 1e-5);
    game.entity(body).apply_angular_impulse(Vec3::X);
    game.update();
    assert_at(game.spin(body), [0.25, 0.0, 0.0], 1e-3);
}

#[test]
fn a_material_sets_the_bounce_of_its_own_collider_only() {
    let tables =
        json!({"physicsMaterials": [{"restitution": 0.5, "restitutionCombine": "maximum"}]});
    let cube = json!({"geometry": {"shape": 0}});
    let bouncy = json!({"geometry": {"shape": 0}, "physicsMaterial": 0});
    let mut on_a_foot = prop("on a foot", [3.0, 5.5, 0.0], bouncy.clone());
    on_a_foot["children"] = json!([3]);
    let nodes = [
        floor(json!({})),
        prop("bouncy", [0.0, 4.5, 0.0], bouncy),
        on_a_foot,
        node("foot", [0.0, -1.0, 0.0], json!({"collider": cube})),
    ];
    let mut game = load(&file(&nodes, &[], tables), default());
    // It lands after 0.9 s, and is at its highest after half as long again.
    game.frames(81);
    assert_near(position(&mut game, "bouncy").y, 1.5, 0.03);
    assert_near(position(&mut game, "on a foot").y, 1.5, 0.01);
    assert_near(game.simulation().stats().bodies as f32, 3.0, 0.0);
}

#[test]
fn filters_let_through_what_they_leave_out() {
    let tables = json!({"collisionFilters": [
        {"collisionSystems": ["ground"], "notCollideWithSystems": ["player"]},
        {"collisionSystems": ["debris"], "collideWithSystems": ["ground"]},
        {"collisionSystems": ["debris"], "collideWithSystems": ["debris"]},
    ]});
    let filtered = |index: u8| json!({"geometry": {"shape": 0}, "collisionFilter": index});
    let nodes = [
        floor(json!({"collisionFilter": 0})),
        prop("held", [0.0, 0.5, 0.0], filtered(1)),
        prop("falling", [2.0, 0.5, 0.0], filtered(2)),
    ];
    let mut game = load(&file(&nodes, &[], tables), default());
    let player = game.spawn((cube(4.0, 0.5, 0.0), CollisionLayers::new(PLAYER, u32::MAX)));
    let other = game.spawn(cube(6.0, 0.5, 0.0));
    game.frames(60);
    assert!(position(&mut game, "held").y.min(game.position(other).y) > 0.49);
    assert!(
        position(&mut game, "falling")
            .y
            .max(game.position(player).y)
            < -4.0
    );
}

#[test]
fn a_trigger_is_a_sensor_on_its_node() {
    let nodes = [node(
        "gate",
        [0.0; 3],
        json!({"trigger": {"geometry": {"shape": 0}}}),
    )];
    let mut game = load(&file(&nodes, &[], json!({})), default());
    let (gate, cube) = (named(&mut game, "gate"), game.spawn(cube(0.0, 1.5, 0.0)));
    game.frames(25);
    assert_eq!(game.touching(gate), [cube]);
    assert_near(game.velocity(cube).y, -GRAVITY * 25.0 / 60.0, 1e-3);
}

#[test]
fn a_bad_node_is_named_and_costs_the_others_nothing() {
    let solid = |geometry: Value| json!({"collider": {"geometry": geometry}});
    let joint = |other: u8, joint: u8| json!({"joint": {"connectedNode": other, "joint": joint}});
    let cases = [
        ("lost shape", solid(json!({"shape": 9})), "no entry 9"),
        ("strange shape", solid(json!({"shape": 2})), "torus"),
        ("inverted ball", solid(json!({"shape": 3})), "-1"),
        ("lost mesh", solid(json!({"node": 99})), "no node 99"),
        ("shapeless", solid(json!({})), "either"),
        ("wordy mass", json!({"motion": {"mass": "heavy"}}), "heavy"),
        ("loose end", joint(99, 0), "no node 99"),
        ("fourth axis", joint(0, 0), "is 3"),
    ];
    let mut nodes = vec![floor(json!({}))];
    nodes.extend(
        cases
            .iter()
            .map(|(name, physics, _)| node(name, [0.0; 3], physics.clone())),
    );
    let shapes = [
        json!({"type": "torus"}),
        json!({"type": "sphere", "sphere": {"radius": -1}}),
    ];
    let tables = json!({"physicsJoints": [{"limits": [{"linearAxes": [3]}]}]});
    let mut game = load(&file(&nodes, &shapes, tables), default());
    game.update();
    assert!(game.below(7.0, 1.0, 0.0).is_some());
    for (name, _, cause) in cases {
        assert_one_warning(name, cause);
    }
}

#[test]
fn frictions_with_no_rule_are_averaged() {
    let material = |friction: f32| json!({"staticFriction": friction, "dynamicFriction": friction});
    let tables = json!({"physicsMaterials": [material(0.0), material(0.5)]});
    let rough = json!({"geometry": {"shape": 0}, "physicsMaterial": 1});
    let nodes = [
        floor(json!({"physicsMaterial": 0})),
        prop("crate", [0.0, 0.5, 0.0], rough),
    ];
    let mut game = load(&file(&nodes, &[], tables), default());
    let body = named(&mut game, "crate");
    game.edit::<LinearVelocity>(body).x = 5.0;
    game.frames(60);
    assert_near(game.velocity(body).x, 5.0 - 0.25 * GRAVITY, 0.05);
}
