//! The example's own scene, with no window: what it says of the settings is true.

use bevy_cairn::prelude::*;
use cairn_examples::Headless;

use crate::{
    hammer::CYCLE_TIME,
    scene::{self, Part, Structure},
};

/// The farthest that a box of each stack moves in `cycles` of the hammer, in m.
fn travel(scene: &mut Headless, cycles: f32) -> impl Fn(Structure) -> f32 + use<> {
    let moved = scene.travel::<Part, _>(cycles * CYCLE_TIME, |part| part.structure);
    move |structure| {
        let parts = moved.iter().filter(|(of, _)| *of == structure);
        parts.map(|(_, moved)| moved.length()).fold(0.0, f32::max)
    }
}

/// What the last solving sweep leaves, summed over one cycle of the hammer.
fn residual(scene: &mut Headless) -> f32 {
    scene.settings().measure_residual = true;
    let step = |_| {
        scene.update();
        let sweeps = scene.world().resource::<Simulation>().residuals();
        sweeps
            .iter()
            .rfind(|sweep| !sweep.relaxing)
            .unwrap()
            .impulse
    };
    (0..(64.0 * CYCLE_TIME) as u32).map(step).sum()
}

#[test]
fn everything_stands_until_the_iterations_are_turned_down() {
    use Structure::*;

    let mut scene = Headless::new(scene::plugin);
    let moved = travel(&mut scene, 6.0);
    for structure in [Pyramid, Wall, RoundTower, ThinTowers, Column] {
        assert!(
            moved(structure) < 0.25,
            "{structure:?} moved {}",
            moved(structure)
        );
    }
    let before = residual(&mut scene);

    scene.settings().iterations = 1;
    let after = residual(&mut scene);
    assert!(
        after > 2.0 * before,
        "the residual went from {before} to {after}"
    );
    assert!(travel(&mut scene, 4.0)(Column) > 2.0);
}

#[test]
fn the_stacks_give_without_warm_starting() {
    let mut scene = Headless::new(scene::plugin);
    let before = residual(&mut scene);
    scene.settings().warm_starting = false;
    assert!(travel(&mut scene, 2.0)(Structure::ThinTowers) > 0.5);
    assert!(residual(&mut scene) > 10.0 * before);
}

#[test]
fn solved_directly_the_column_stands_at_one_iteration() {
    let mut scene = Headless::new(scene::plugin);
    *scene.settings() = PhysicsSettings::default().with_sleeping(false);
    assert!(travel(&mut scene, 5.0)(Structure::Column) < 0.25);
}
