//! The example's own scene, with no window: what it says of the settings is true.

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use cairn_examples::Headless;

use crate::{
    hammer::CYCLE_TIME,
    junk::{Junk, TipJunk},
    scene::{
        self, Part, Size,
        Structure::{self, *},
    },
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
fn everything_stands_until_the_direct_solver_is_switched_off() {
    let mut scene = Headless::new(scene::plugin);
    let moved = travel(&mut scene, 5.0);
    for structure in [Pyramid, Wall, RoundTower, ThinTowers, Column] {
        assert!(moved(structure) < 0.05, "{structure:?}");
    }
    for structure in [TallTower, HeavyBlock] {
        assert!(moved(structure) < 0.005, "{structure:?}");
    }

    scene.settings().direct_solver = false;
    let moved = travel(&mut scene, 5.0);
    for structure in [TallTower, HeavyBlock, Column] {
        assert!(moved(structure) > 1.0, "{structure:?}");
    }
}

#[test]
fn with_no_direct_solver_the_column_stands_until_the_iterations_are_turned_down() {
    let mut scene = Headless::new(scene::plugin);
    *scene.settings() = (scene.settings().clone())
        .with_direct_solver(false)
        .with_iterations(4);
    // Their fall would drown the column's residual.
    let world = scene.world_mut();
    let mut parts = world.query::<(Entity, &Part)>();
    let doomed =
        (parts.iter(world)).filter(|(_, part)| matches!(part.structure, TallTower | HeavyBlock));
    for entity in Vec::from_iter(doomed.map(|(entity, _)| entity)) {
        world.despawn(entity);
    }
    assert!(travel(&mut scene, 6.0)(Column) < 0.25);
    let before = residual(&mut scene);

    scene.settings().iterations = 1;
    let after = residual(&mut scene);
    assert!(after > 2.0 * before, "from {before} to {after}");
    let fall = travel(&mut scene, 4.0)(Column);
    assert!(fall > 2.0, "{fall}");
}

#[test]
fn the_stacks_give_without_warm_starting() {
    let mut scene = Headless::new(scene::plugin);
    let before = residual(&mut scene);
    scene.settings().warm_starting = false;
    assert!(travel(&mut scene, 2.0)(ThinTowers) > 0.5);
    assert!(residual(&mut scene) > 10.0 * before);
}

#[test]
fn with_no_direct_solver_more_substeps_straighten_the_tall_tower() {
    let mut scene = Headless::new(scene::plugin);
    scene.settings().direct_solver = false;
    scene.settings().substeps = 8;
    assert!((0.5..1.0).contains(&travel(&mut scene, 3.0)(TallTower)));
    scene.settings().substeps = 16;
    let moved = scene.travel::<Part, _>(10.0, |part| part.structure == TallTower);
    let rises = moved
        .iter()
        .filter(|(is_tall, _)| *is_tall)
        .map(|(_, moved)| moved.y);
    assert!(rises.clone().all(|rise| rise > -0.01));
    assert!(rises.fold(0.0, f32::max) > 0.4);
}

/// Whether the junk of the box that is tipped after so many others falls asleep.
fn junk_lands(boxes_before: u8) -> bool {
    let mut scene = Headless::new(scene::plugin);
    let world = scene.world_mut();
    for _ in 0..boxes_before {
        world.trigger(TipJunk);
        world.flush();
        let mut all =
            world.query_filtered::<Entity, Or<(With<Junk>, With<crate::junk::JunkBox>)>>();
        for entity in Vec::from_iter(all.iter(world)) {
            world.despawn(entity);
        }
    }
    world.trigger(TipJunk);
    scene.run_for(20.0);
    let world = scene.world_mut();
    let mut junk =
        world.query_filtered::<(&Transform, &LinearVelocity, Has<Sleeping>), With<Junk>>();
    assert!(junk.iter(world).count() > 100);
    for (place, velocity, _) in junk.iter(world) {
        let place = place.translation;
        // A coin that rolls off on its edge at 10 m/s goes 64 m.
        assert!(place.y > 0.0 && place.length() < 70.0, "{place}");
        assert!(velocity.length() < 0.2, "{velocity:?} at {place}");
    }
    junk.iter(world).all(|(.., is_asleep)| is_asleep)
}

#[test]
fn the_first_box_of_junk_falls_asleep() {
    assert!(junk_lands(0));
}

#[test]
fn the_next_boxes_of_junk_fall_asleep() {
    assert_eq!([1, 2].map(junk_lands), [true; 2]);
}

#[test]
fn the_largest_scene_stands() {
    let mut scene = Headless::new(|app: &mut App| {
        app.insert_resource(Size(Size::LARGEST))
            .add_plugins(scene::plugin);
    });
    scene.settings().sleeping = true;
    let moved = travel(&mut scene, 3.0);
    for structure in [Pyramid, Wall, RoundTower, ThinTowers, TallTower, HeavyBlock] {
        assert!(
            moved(structure) < 0.2,
            "{structure:?}: {}",
            moved(structure)
        );
    }
}
