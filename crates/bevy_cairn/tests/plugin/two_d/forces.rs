//! Pushes, fields and blasts.

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;

use super::{assert_at, in_each_unit};
use crate::game::assert_near;

#[test]
fn an_impulse_is_a_mass_times_a_change_of_velocity() {
    in_each_unit(|mut game, u| {
        game.lose_gravity();
        let bodies = [0.0, 5.0, 10.0, 15.0]
            .map(|x| game.square([x, 0.0], (Mass(2.0), AngularInertia(4.0 * u * u))));
        let (push, twist) = (Vec2::Y * 2.0 * u, 2.0 * u * u);
        game.entity(bodies[0])
            .apply_impulse(push)
            .apply_angular_impulse(twist);
        game.entity(bodies[1])
            .apply_impulse_at(push, Vec2::X * 6.0 * u);
        game.entity(bodies[2])
            .apply_force(60.0 * push)
            .apply_torque(60.0 * twist);
        game.entity(bodies[3])
            .apply_force_at(60.0 * push, Vec2::X * 16.0 * u);
        game.frames(3);
        for body in bodies {
            assert_at(game.velocity(body), [0.0, 1.0], 1e-3);
            assert_near(game.spin(body), 0.5, 1e-3);
        }
    });
}

#[test]
fn lasting_forces_act_in_the_world_or_in_the_body() {
    in_each_unit(|mut game, u| {
        game.lose_gravity();
        let rocket = game.square(
            [0.0, 0.0],
            (
                ConstantForce::local(Vec2::X * 2.0 * u),
                Rotation(90f32.to_radians()),
            ),
        );
        let lever = ConstantForce::local(Vec2::Y * u).with_point(Vec2::X * 2.0 * u);
        let turned = game.square(
            [9.0, 0.0],
            (lever, AngularInertia(10.0 * u * u), ConstantTorque(u * u)),
        );
        game.frames(60);
        assert_at(game.velocity(rocket), [0.0, 2.0], 1e-3);
        assert_near(game.spin(turned), 0.3, 1e-3);
    });
}

#[test]
fn fields_act_within_their_regions() {
    in_each_unit(|mut game, u| {
        game.lose_gravity();
        let planet =
            ForceField::point_gravity(8.0 * u).with_falloff(Falloff::InverseSquare(2.0 * u));
        game.put([0.0, 0.0], planet.with_region(FieldRegion::Circle(5.0 * u)));
        let shaft = FieldRegion::Rectangle(vec2(2.0, 8.0) * u);
        game.put(
            [20.0, 0.0],
            ForceField::gravity(Vec2::Y * 3.0 * u).with_region(shaft),
        );
        let cases = [
            ([4.0, 0.0], [-2.0, 0.0]),
            ([0.0, 6.0], [0.0, 0.0]),
            ([20.0, 3.0], [0.0, 3.0]),
            ([22.0, 0.0], [0.0, 0.0]),
        ];
        let bodies = cases.map(|(place, pull)| (game.square(place, ()), pull));
        game.frames(6);
        for (body, pull) in bodies {
            assert_at(game.velocity(body) * 10.0, pull, 0.02);
        }
    });
}

#[test]
fn a_float_sinks_by_its_density_and_drifts_with_the_current() {
    in_each_unit(|mut game, u| {
        game.spawn(ForceField::water(Vec2::X * 2.0 * u));
        let raft = (
            RigidBody::Dynamic,
            Collider::rectangle(4.0 * u, u),
            ColliderDensity(250.0),
        );
        let raft = game.put([0.0, 0.5], raft);
        game.frames(900);
        assert_near(game.place(raft).y, 0.25, 0.02);
        assert_near(game.velocity(raft).x, 2.0, 0.2);
    });
}

#[test]
fn a_blast_pushes_by_width_and_falls_off() {
    in_each_unit(|mut game, u| {
        game.lose_gravity();
        let [near, far] = [5.0, -12.0].map(|x| {
            game.put(
                [x, 0.0],
                (RigidBody::Dynamic, Collider::circle(0.1 * u), Mass(1.0)),
            )
        });
        game.spawn(Explosion::new(20.0, 10.0 * u));
        game.frames(2);
        assert_at(game.velocity(near), [20.0 * 0.2 * 0.5, 0.0], 0.1);
        assert_eq!(game.velocity(far), Vec2::ZERO);
    });
}

#[test]
fn bodies_attract_by_a_constant_in_the_game_s_units() {
    in_each_unit(|mut game, u| {
        game.lose_gravity();
        game.settings().gravitational_constant = 100.0 * u * u * u;
        let [moon, _] = [0.0, 10.0].map(|x| game.square([x, 0.0], Gravitation::default()));
        game.frames(6);
        assert_at(game.velocity(moon), [0.1, 0.0], 2e-3);
    });
}
