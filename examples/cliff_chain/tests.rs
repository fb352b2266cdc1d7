//! The example's own scene, with no window.

use bevy::prelude::*;
use bevy_cairn::{JointState, prelude::*};
use cairn_examples::Headless;

use crate::{
    chain::{self, Figure, Grip, LetGo, MASS},
    conditions::Conditions,
};

fn settled_chain() -> Headless {
    let mut app = Headless::new(chain::plugin);
    app.run_for(3.0);
    app
}

/// How far each figure moves in the next `seconds`, from T3 to B3.
fn travel(app: &mut Headless, seconds: f32) -> [Vec3; 6] {
    let mut travel = [Vec3::NAN; 6];
    for (index, moved) in app.travel(seconds, |figure: &Figure| figure.index) {
        travel[index] = moved;
    }
    travel
}

fn conditions(app: &mut Headless) -> Mut<'_, Conditions> {
    app.world_mut().resource_mut()
}

/// The grips of B1, B2 and B3, where they hold.
fn hanging_grips(app: &mut Headless) -> [Option<JointState>; 3] {
    let world = app.world_mut();
    let mut grips = world.query::<(Entity, &Grip)>();
    [0, 1, 2].map(|below| {
        let (entity, _) = (grips.iter(world)).find(|(_, grip)| grip.0 == Grip::OF_B1.0 + below)?;
        world.resource::<Simulation>().joint(entity)
    })
}

#[track_caller]
fn assert_grips_carry(app: &mut Headless, weights: [f32; 3]) {
    let weight = MASS * Gravity::default().length();
    for (grip, expected) in hanging_grips(app).into_iter().zip(weights) {
        let grip = grip.unwrap();
        let carried = grip.force.length() / weight;
        assert!((carried / expected - 1.0).abs() < 0.02, "{carried}");
        assert!(grip.offset.length() < 0.003, "{grip:?}");
    }
}

#[test]
fn the_hanging_grips_carry_three_two_and_one_body_weights() {
    assert_grips_carry(&mut settled_chain(), [3.0, 2.0, 1.0]);
}

#[test]
fn a_grip_just_too_weak_slips_and_then_breaks() {
    let mut app = settled_chain();
    conditions(&mut app).grip = 3.1;
    app.run_for(5.0);
    assert_grips_carry(&mut app, [3.0, 2.0, 1.0]);

    // A thirtieth of the weight is left over, so in half a second they slide g/240.
    conditions(&mut app).grip = 2.9;
    app.run_for(0.5);
    let slip = hanging_grips(&mut app)[0].unwrap().offset.length();
    assert!((slip - 0.041).abs() < 0.005, "{slip}");

    let moved = travel(&mut app, 2.0);
    assert!(hanging_grips(&mut app)[0].is_none());
    assert!(moved[2].length() < 0.01 && moved[3].y < -5.0, "{moved:?}");
}

#[test]
fn the_grips_hold_a_thousand_weights_if_the_top_can() {
    let mut changed_live = settled_chain();
    *conditions(&mut changed_live) = Conditions::HEAVIEST;
    let from_the_start = Headless::new(|app: &mut App| {
        app.insert_resource(Conditions::HEAVIEST)
            .add_plugins(chain::plugin);
    });
    for mut app in [changed_live, from_the_start] {
        let moved = travel(&mut app, 10.0);
        assert!(moved.iter().all(|moved| moved.length() < 0.02), "{moved:?}");
        assert_grips_carry(&mut app, [1002.0, 1001.0, 1000.0]);

        conditions(&mut app).friction = 1.0;
        let slid = travel(&mut app, 4.0);
        assert!(slid.iter().all(|moved| moved.y < -10.0), "{slid:?}");
    }
}

#[test]
fn friction_alone_holds_the_chain() {
    let mut app = settled_chain();
    let held = travel(&mut app, 10.0);
    assert!(
        held[..3].iter().all(|moved| moved.length() < 0.005),
        "{held:?}"
    );

    conditions(&mut app).friction = 0.5;
    let slid = travel(&mut app, 6.0);
    assert!(slid.iter().all(|moved| moved.y < -10.0), "{slid:?}");
}

#[test]
fn the_lower_three_fall_when_b1_lets_go() {
    let mut app = settled_chain();
    app.world_mut().trigger(LetGo);
    let moved = travel(&mut app, 1.0);
    let free_fall = app.world().resource::<Gravity>().0 / 2.0;
    assert!(
        moved[..3].iter().all(|moved| moved.length() < 0.01),
        "{moved:?}"
    );
    assert!(
        moved[3..]
            .iter()
            .all(|moved| moved.distance(free_fall) < 0.1),
        "{moved:?}"
    );
}
