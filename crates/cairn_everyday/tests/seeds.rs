//! A few hundred everyday scenes keep their invariants.

use cairn_everyday::{Family, Scene, Trial};

fn faults(seeds: impl Iterator<Item = u64>, direct_solver: bool) -> Vec<String> {
    faults_of(Scene::generate, seeds, direct_solver)
}

fn faults_of(
    generate: fn(u64) -> Scene,
    seeds: impl Iterator<Item = u64>,
    direct_solver: bool,
) -> Vec<String> {
    let fault = |seed| {
        let mut scene = generate(seed);
        scene.direct_solver = direct_solver;
        let fault = Trial::new(&scene).unwrap().run().err()?;
        let flag = if direct_solver { "" } else { " --iterative" };
        let space = if scene.is_planar { " --planar" } else { "" };
        Some(format!(
            "{fault}; see `cargo run --release -p cairn_everyday -- {seed}{space}{flag} --write .`"
        ))
    };
    seeds.filter_map(fault).collect()
}

#[test]
fn everyday_scenes_hold_at_default_settings() {
    assert_eq!(faults(0..300, true), [""; 0]);
}

#[test]
fn planar_scenes_hold_at_default_settings() {
    assert_eq!(faults_of(Scene::generate_planar, 0..500, true), [""; 0]);
}

#[test]
fn loose_props_hold_without_the_direct_solver() {
    let is_loose =
        |&seed: &u64| matches!(Scene::generate(seed).family, Family::Drop | Family::Pile);
    assert_eq!(faults((300..800).filter(is_loose), false), [""; 0]);
}

#[test]
fn a_scene_that_was_written_runs_to_the_same_bits() {
    for seed in 0..5 {
        let scene = Scene::generate(seed);
        let read: Scene = serde_json::from_str(&serde_json::to_string(&scene).unwrap()).unwrap();
        let [first, second] = [&scene, &read].map(|scene| {
            let mut trial = Trial::new(scene).unwrap();
            trial.run().unwrap();
            trial.world().state_hash()
        });
        assert_eq!(first, second);
    }
}

/// In each, a contact under a great load turns or ends, and leaves its opposite unbalanced.
#[test]
fn a_prop_that_a_pusher_crushes_is_not_flung() {
    assert_eq!(faults([869, 6219, 13159].into_iter(), true), [""; 0]);
}
