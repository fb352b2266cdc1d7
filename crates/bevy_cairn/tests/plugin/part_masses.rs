//! Overrides of mass on a body's parts.

use bevy::prelude::*;
use bevy_cairn::prelude::*;

use crate::{game::*, log::*};

fn part(x: f32) -> impl Bundle {
    (Collider::default(), at(x, 0.0, 0.0))
}

fn weighed(game: &mut Game, parts: impl Bundle) -> (Entity, f32, Vec3, Mat3) {
    let body = game.spawn((
        RigidBody::Dynamic,
        ComputedCenterOfMass::default(),
        ComputedAngularInertia::default(),
        parts,
    ));
    game.frames(1);
    (
        body,
        game.mass(body),
        game.get::<ComputedCenterOfMass>(body).0,
        game.get::<ComputedAngularInertia>(body).0,
    )
}

#[test]
fn the_masses_of_parts_add_up() {
    let mut game = Game::weightless();
    let (body, mass, center, inertia) = weighed(
        &mut game,
        children![(part(0.0), Mass(5.0)), (part(11.0), Mass(50.0))],
    );
    assert_near(mass, 55.0, 1e-4);
    assert_at(center, Vec3::X * 10.0, 1e-4);
    assert_near(inertia.y_axis.y, 55.0 / 6.0 + 5.0 * 100.0 + 50.0, 0.01);

    let light = game.world().get::<Children>(body).unwrap()[0];
    game.edit::<Mass>(light).0 = 10.0;
    game.frames(1);
    assert_near(game.mass(body), 60.0, 1e-4);
    game.entity(body).insert(Mass(6.0));
    game.frames(1);
    assert_near(game.mass(body), 6.0, 1e-5);
    assert_at(
        game.get::<ComputedCenterOfMass>(body).0,
        Vec3::X * 55.0 / 6.0,
        1e-4,
    );
}

#[test]
fn a_node_shares_its_mass_among_the_colliders_below_it() {
    let node = (
        Mass(8.0),
        Transform::IDENTITY,
        children![part(0.0), (part(4.0), ColliderDensity(3.0))],
    );
    let (_, mass, center, _) = weighed(&mut Game::weightless(), children![node]);
    assert_near(mass, 8.0, 1e-5);
    assert_at(center, Vec3::X * 3.0, 1e-5);
}

#[test]
fn a_part_has_its_center_and_inertia_in_its_own_axes() {
    let place = at(2.0, 0.0, 0.0).with_rotation(Quat::from_rotation_z(std::f32::consts::FRAC_PI_2));
    let own = (
        Collider::default(),
        place,
        Mass(1.0),
        CenterOfMass(Vec3::NEG_Y * 2.0),
        AngularInertia::principal(vec3(3.0, 4.0, 5.0)),
    );
    let (_, mass, center, inertia) = weighed(&mut Game::weightless(), children![part(0.0), own]);
    assert_near(mass, 2.0, 1e-5);
    assert_at(center, Vec3::X * 2.0, 1e-5);
    let moments = vec3(inertia.x_axis.x, inertia.y_axis.y, inertia.z_axis.z);
    assert_at(moments, vec3(4.0, 3.0 + 8.0, 5.0 + 8.0) + 1.0 / 6.0, 1e-4);
}

#[test]
fn a_part_of_no_density_weighs_nothing_and_is_solid() {
    let mut game = Game::weightless();
    let (body, mass, center, _) = weighed(
        &mut game,
        children![
            (part(5.0), ColliderDensity(0.0)),
            part(1.0),
            (part(9.0), Mass(0.0))
        ],
    );
    assert_near(mass, 1.0, 1e-6);
    assert_at(center, Vec3::X, 1e-6);
    assert_eq!(game.below(5.0, 5.0, 0.0).unwrap().entity, body);

    let (_, mass, _, inertia) = weighed(&mut game, (part(20.0), ColliderDensity(0.0), Mass(6.0)));
    assert_near(mass, 6.0, 1e-6);
    assert_near(inertia.x_axis.x, 1.0, 1e-5);

    game.spawn((
        cube(30.0, 0.0, 0.0),
        ColliderDensity(0.0),
        Name::new("weightless crate"),
    ));
    game.frames(1);
    assert_one_warning("weightless crate", "mass");
}
