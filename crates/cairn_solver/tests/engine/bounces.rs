//! Bounces of several bodies at once, in both solvers.

use crate::support::*;

#[test]
fn a_heavy_ball_on_a_light_one_gains_no_energy() {
    for direct_solver in [true, false] {
        for (ratio, restitution) in [
            (16.0, 0.8),
            (100.0, 1.0),
            (3.0, 1.0),
            (1000.0, 0.5),
            (40.0, 0.9),
        ] {
            for rate in RATES {
                let mut world = floored(direct_solver);
                let ball = Collider::new(Shape::sphere(0.25)).with_restitution(restitution);
                add(
                    &mut world,
                    ball.clone().with_density(100.0),
                    [0.0, 2.0, 0.0],
                );
                add(
                    &mut world,
                    ball.with_density(100.0 * ratio),
                    [0.0, 2.6, 0.0],
                );
                // Soft contacts give way under the heavy ball, and then lift it again.
                let (start, most) = (energy(&world), if direct_solver { 0.02 } else { 0.1 });
                let mut least = start;
                let regained = worst(&mut world, 6.0, rate, |world| {
                    assert!(energy(world) < 1.02 * start);
                    least = least.min(energy(world));
                    (energy(world) - least) / start
                });
                assert!(
                    regained < most,
                    "{regained} at {ratio}, {restitution}, {rate} Hz, {direct_solver}"
                );
            }
        }
    }
}

#[test]
fn a_bouncy_chain_gains_no_energy() {
    for seed in 0..20 {
        let (mut rng, mut world) = (Rng::with_seed(seed), floored(true));
        let (mut place, mut last) = (Vec3::Y * 4.0, None);
        for index in 0..8 {
            let link = Collider::new(Shape::sphere(0.1)).with_restitution(0.9);
            let link = add(
                &mut world,
                link.with_density([100.0, 5000.0][index % 2]),
                place,
            );
            if let Some((last, anchor)) = last {
                join(&mut world, JointKind::ball(), [last, link], anchor, Vec3::X);
            }
            let reach = (random_vector(&mut rng) + Vec3::X).normalize() * 0.15;
            (last, place) = (Some((link, place + reach)), place + 2.0 * reach);
        }
        let regained = energy_regained(&mut world, 4.0, 60.0);
        assert!(regained < 0.03, "seed {seed}: {regained}");
    }
}
