//! The scenes in `assets/scenes` do what the manual says of them.

use cairn_scene::{BodyState, CairnSimulation, Scene, Simulation, Vec3};

pub fn sample(name: &str) -> Scene {
    let package = env!("CARGO_MANIFEST_DIR");
    Scene::read(format!("{package}/../../assets/scenes/{name}.json")).unwrap()
}

/// One body's state in each frame.
fn track(name: &str, body: usize) -> Vec<BodyState> {
    let scene = sample(name);
    let mut simulation = CairnSimulation::new(&scene).unwrap();
    let frames = scene.run(&mut simulation, |_| {}).unwrap().frames;
    frames.iter().map(|frame| frame.bodies[body]).collect()
}

#[test]
fn the_ball_bounces_lower_and_lower() {
    let track = track("bouncing_ball", 1);
    let [after_first, at_end] = [1, 5].map(|frame| track[frame].position.y);
    assert!((0.9..1.2).contains(&after_first), "{after_first}");
    assert!((0.24..0.35).contains(&at_end), "{at_end}");
}

#[test]
fn the_wrecking_ball_fells_the_tower() {
    let top = track("wrecking_ball", 8);
    assert!(top[0].position.y > 2.75, "{:?}", top[0]);
    assert!(top[top.len() - 1].position.y < 1.5, "{top:?}");
}

#[test]
fn the_rough_cube_rides_the_turntable_and_the_smooth_one_slides_off() {
    let [rough, smooth] = [2, 3].map(|body| track("turntable", body).pop().unwrap().position);
    let five_radians_on = Vec3::new(2.0 * 5_f32.cos(), 1.25, -2.0 * 5_f32.sin());
    assert!(rough.distance(five_radians_on) < 0.15, "{rough}");
    assert!(smooth.y < 0.5, "{smooth}");
}

#[test]
fn ids_lead_from_the_file_to_the_world() {
    let mut simulation = CairnSimulation::new(&sample("wrecking_ball")).unwrap();
    let (ball, weld) = (simulation.body_ids()[4], simulation.joint_ids()[2]);
    let anchor = simulation.world().joint(weld).unwrap().anchors[1];
    assert!(anchor.distance(Vec3::new(-4.0, 6.0, 0.0)) < 1e-5);
    simulation.world_mut().remove_body(ball).unwrap();
    let printed = serde_json::to_string(&simulation.body(4)).unwrap();
    assert_eq!(printed, format!("[{}]", ["null"; 13].join(",")));
}

#[test]
fn the_rocks_come_to_rest_in_the_bowl() {
    for rock in 1..5 {
        let end = track("rocks_in_a_bowl", rock).pop().unwrap();
        assert!((0.1..1.2).contains(&end.position.y), "{end:?}");
        assert_eq!(end.velocity, Vec3::ZERO);
    }
}
