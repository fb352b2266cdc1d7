//! Loads that soft constraints would not hold, at default settings.

use super::{at, floored, pin, square, under};
use crate::support::*;

#[test]
fn a_tower_of_a_hundred_stands() {
    for rate in RATES {
        let mut world = floored();
        for level in 0..100 {
            add(
                &mut world,
                square(),
                at(0.01 * (level as f32).sin(), level as f32 + 0.5),
            );
        }
        let drift = drift_from(&world);
        assert_near(worst(&mut world, 10.0, rate, drift), 0.0, 0.05);
    }
}

#[test]
fn a_pyramid_stands() {
    let mut world = floored();
    for (row, place) in
        (0..30).flat_map(|row| (0..30 - row).map(move |place| (row as f32, place as f32)))
    {
        add(&mut world, square(), at(place + 0.5 * row, row + 0.5));
    }
    let drift = drift_from(&world);
    assert_near(worst(&mut world, 5.0, 60.0, drift), 0.0, 0.1);
}

#[test]
fn light_blocks_carry_one_a_thousand_times_as_heavy() {
    for fall in [0.0, 1.0] {
        let mut world = floored();
        let light = [0.5, 1.5, 2.5].map(|height| add(&mut world, square(), at(0.0, height)));
        let heavy = add(
            &mut world,
            square().with_density(1000.0),
            at(0.0, 3.5 + fall),
        );
        run(&mut world, 300);
        assert_at(position(&world, heavy), at(0.0, 3.5), 0.02);
        let on_floor = world
            .contacts_of(light[0])
            .filter(|point| point.position.y < 0.5);
        assert_near(on_floor.map(|point| point.force).sum(), 1003.0 * G, 100.0);
    }
}

#[test]
fn a_chain_swings_a_weight_a_thousand_times_a_link() {
    for rate in RATES {
        let mut world = under(Vec3::NEG_Y * G);
        let mut last = BodyId::WORLD;
        for link in 0..=20 {
            let collider = match link {
                20 => Collider::new(Shape::circle(0.25)).with_mass(1000.0),
                _ => Collider::new(Shape::rectangle(0.5, 0.1)).with_mass(1.0),
            };
            let body = add(&mut world, collider, at(0.5 * link as f32 + 0.25, 20.0));
            pin(
                &mut world,
                JointKind::hinge(),
                [last, body],
                at(0.5 * link as f32, 20.0),
            );
            last = body;
        }
        let start = energy(&world);
        let gap = worst(&mut world, 10.0, rate, |world| {
            assert!(energy(world) < 1.01 * start);
            widest_gap(world)
        });
        assert_near(gap, 0.0, 0.01);
    }
}
