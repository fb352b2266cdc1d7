//! The same calls give the same bits, whatever runs them.

use cairn_4d::{BodyId, JointDef, JointKind, Motor, Shape, SimdLevel, ThreadPool, Vec4, World};
use fastrand::Rng;

use crate::solids;
use crate::support::*;

/// The hash after each step of a heap with every shape and joint.
fn hashes(simd: SimdLevel, threads: usize) -> Vec<u64> {
    let (mut world, mut rng, pool) = (
        World::new(),
        Rng::with_seed(13),
        ThreadPool::new(threads).unwrap(),
    );
    tune(&mut world, |settings| settings.simd = simd);
    add_ground(&mut world, 0.6);
    let small = [Shape::tesseract(Vec4::splat(0.7)), Shape::hypersphere(0.4)]
        .into_iter()
        .cycle()
        .take(150);
    let bodies: Vec<BodyId> = (solids::all().into_iter().chain(small))
        .map(|shape| {
            let mut def = solid(shape, 0.5).with_rotation(random_rotor(&mut rng));
            def.collider = def
                .collider
                .map(|collider| collider.with_restitution(rng.f32().max(0.6) - 0.6));
            world
                .add_body(&def.with_position((random_vector(&mut rng) + Vec4::Y * 1.3) * 2.5))
                .unwrap()
        })
        .collect();
    let motor = Some(Motor::velocity(2.0, 5.0));
    let kinds = [
        JointKind::Ball,
        JointKind::Hinge(motor),
        JointKind::DoubleHinge([motor; 2]),
        JointKind::Fixed,
    ];
    for (kind, ends) in kinds.into_iter().zip(bodies.chunks(2)) {
        let pose = state(&world, ends[0]);
        let [a, b] = [0, 1].map(|k| {
            world
                .joint_frame(ends[k], pose.position, pose.rotation)
                .unwrap()
        });
        world
            .add_joint(&JointDef::new(kind, ends[0], ends[1]).with_frames(a, b))
            .unwrap();
    }
    let hash = |step: usize| {
        if step == 30 {
            world.remove_body(bodies[40]).unwrap();
        }
        world.step_on(DT, &pool).unwrap();
        assert!(world.stats().pairs > 256, "too few pairs for two threads");
        world.state_hash()
    };
    (0..60).map(hash).collect()
}

#[test]
fn every_simd_level_and_thread_count_agrees() {
    let wanted = hashes(SimdLevel::Baseline, 1);
    assert!(wanted.windows(2).all(|ends| ends[0] != ends[1]));
    for (simd, threads) in SimdLevel::supported().zip([3, 1, 2]) {
        assert_eq!(hashes(simd, threads), wanted, "{simd} on {threads} threads");
    }
}
