//! How soft constraints answer to the step and the substeps.

use crate::support::*;

fn tower(height: usize, change: impl FnOnce(&mut Settings)) -> (World, BodyId) {
    let mut world = sleepless();
    configure(&mut world, change);
    add_floor(&mut world, slab());
    let cubes = (0..height).map(|level| add(&mut world, cube(), [0.0, level as f32 + 0.5, 0.0]));
    let top = cubes.last().unwrap();
    (world, top)
}

#[test]
fn steps_of_two_lengths_by_turns_do_not_shake_a_stack() {
    for steps in [[60.0, 30.0], [120.0, 30.0], [144.0, 50.0]] {
        let (mut world, _) = tower(6, |_| {});
        let drift = drift_from(&world);
        for step in 0..600 {
            world.step(1.0 / steps[step % 2]).unwrap();
            assert!(
                drift(&world) < 0.01,
                "{} at step {step} of {steps:?}",
                drift(&world)
            );
        }
    }
}

#[test]
fn a_tower_sags_with_the_inverse_square_of_the_substeps() {
    let [coarse, fine] = [4, 16].map(|substeps| {
        let (mut world, top) = tower(12, |settings| {
            (settings.direct_solver, settings.substeps) = (false, substeps)
        });
        run(&mut world, 300);
        11.5 - position(&world, top).y
    });
    assert_near(coarse / fine, 16.0, 2.0);
}

#[test]
fn a_chain_stretches_with_the_inverse_square_of_the_substeps() {
    let [coarse, fine] = [4, 16].map(|substeps| {
        let mut world = sleepless();
        configure(&mut world, |settings| {
            (settings.direct_solver, settings.substeps) = (false, substeps)
        });
        let mut last = add_post(&mut world);
        for index in 0..12 {
            let link = add(&mut world, ball(), [0.0, -0.5 - index as f32, 0.0]);
            join(
                &mut world,
                JointKind::ball(),
                [last, link],
                [0.0, -index as f32, 0.0],
                Vec3::X,
            );
            last = link;
        }
        run(&mut world, 300);
        -11.5 - position(&world, last).y
    });
    assert_near(coarse / fine, 16.0, 2.0);
}
