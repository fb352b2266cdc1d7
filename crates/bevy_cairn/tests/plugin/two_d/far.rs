//! Far from the world's centre, in the plane.

use bevy::math::{DVec2, DVec3};
use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;

use super::{Plane, assert_at, in_each_unit};

const FAR: DVec2 = DVec2::new(8_000_000.3, -6_000_000.7);

/// A stack and a pendulum at `site`, in m. Returns each frame's hash, and where they end from there.
fn run(unit: f32, site: DVec2, jumps: Option<u64>) -> (Vec<u64>, Vec<Vec2>) {
    let (mut plane, scale) = (Plane::new(unit), f64::from(unit));
    let home = (site * scale).extend(0.0);
    plane.world_mut().move_physics_origin(home);
    let floor = plane.floor();
    let mut bodies = Vec::from_iter((0..4).map(|level| {
        plane.square(
            [0.03 * level as f32, 0.51 + 1.01 * level as f32],
            ExactPosition::default(),
        )
    }));
    let place = ExactPosition((site + DVec2::new(9.0, 5.0)) * scale);
    let bob = plane.square([0.0, 0.0], place);
    plane.edit::<Transform>(bob).translation.z = 7.0;
    plane.spawn(RevoluteJoint::to_world(bob).with_anchor(vec2(6.0, 5.0) * unit));
    plane.put([0.1, 0.3], ForceField::air(Vec2::ZERO));
    bodies.push(bob);

    let mut rng = jumps.map(fastrand::Rng::with_seed);
    let hashes = Vec::from_iter((0..120).map(|frame| {
        if let Some(rng) = rng.as_mut().filter(|_| frame % 5 == 1) {
            let to = DVec3::new(rng.f64(), rng.f64(), 1.0) * 10_f64.powi(rng.i32(0..9));
            plane.world_mut().move_physics_origin(to);
        }
        (plane.entity(bodies[frame % 5])).insert(GravityScale(1.0));
        plane.frames(1);
        plane.hash()
    }));
    plane.world_mut().move_physics_origin(home);
    assert!(plane.is_asleep(bodies[3]));
    assert_eq!(plane.get::<Transform>(bob).translation.z, 7.0);
    assert_at(
        plane.get::<Transform>(floor).translation.truncate() / unit,
        [0.0, -0.5],
        1e-6,
    );
    let end = |own| (plane.get::<ExactPosition>(own).0 / scale - site).as_vec2();
    (hashes, bodies.into_iter().map(end).collect())
}

#[test]
fn far_out_is_like_home_and_the_origin_changes_no_bit() {
    in_each_unit(|_, unit| {
        let [home, far] = [DVec2::ZERO, FAR].map(|site| {
            let still = run(unit, site, None);
            assert_eq!(still.0, run(unit, site, Some(3)).0);
            still.1
        });
        assert!(home[4].x < 8.0);
        for (home, far) in home.into_iter().zip(far) {
            assert_at(far, home, 1e-3);
        }
    });
}
