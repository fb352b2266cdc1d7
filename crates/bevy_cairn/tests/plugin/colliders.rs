//! Shapes, and bodies made of several colliders.

use std::f32::consts::PI;

use bevy::prelude::*;
use bevy_cairn::{Shape, prelude::*};

use crate::{game::*, log::*};

#[test]
fn a_mirrored_prefab_is_solid_where_it_is_drawn() {
    let halves = [-0.25, 0.25].map(|x| (at(x, 0.0, 0.0), Collider::cuboid(0.5, 1.0, 1.0)));
    let mesh = Collider::trimesh_from_mesh(&Cuboid::default().into()).unwrap();
    for collider in [
        Collider::default(),
        Collider::compound(halves).unwrap(),
        wedge(),
        mesh,
    ] {
        let mut game = Game::new();
        let is_wedge = matches!(collider.shape(), Shape::Hull(_));
        let prefab = children![(RigidBody::Static, collider, at(2.0, 0.0, 0.0))];
        game.spawn((Transform::from_scale(Vec3::new(-1.0, 1.0, 1.0)), prefab));
        game.frames(1);
        let hit = game.below(-2.0, 5.0, 0.0).unwrap();
        assert_at(hit.point, [-2.0, 0.5, 0.0], 1e-4);
        assert_at(hit.normal, Vec3::Y, 1e-4);
        assert_eq!(game.below(2.0, 5.0, 0.0), None);
        assert_eq!(game.below(-3.2, 5.0, 0.0).is_some(), is_wedge);
        assert_eq!(game.below(-0.8, 5.0, 0.0), None);

        let ball = game.spawn((
            RigidBody::Dynamic,
            Collider::sphere(0.2),
            at(-2.0, 2.0, 0.0),
        ));
        game.frames(90);
        assert_at(game.position(ball), [-2.0, 0.7, 0.0], 0.005);
    }
}

#[test]
fn a_primitive_has_the_volume_that_bevy_gives_it() {
    let mut game = Game::weightless();
    macro_rules! check {
        ($($primitive:expr),*) => {$(
            let body = game.spawn((RigidBody::Dynamic, Collider::from($primitive)));
            game.frames(1);
            assert_near(game.mass(body), $primitive.volume(), 1e-4);
            game.despawn(body);
        )*};
    }
    check!(
        Cuboid::new(1.0, 2.0, 3.0),
        Sphere::new(0.7),
        Capsule3d::new(0.3, 1.1),
        Cylinder::new(0.4, 1.5),
        Cone::new(0.6, 1.2)
    );
}

#[test]
fn child_colliders_make_one_body_and_may_come_and_go() {
    let mut game = Game::with_floor();
    let body = game.spawn((RigidBody::Dynamic, at(0.0, 1.0, 0.0)));
    let light = game.spawn((Collider::default(), at(-1.0, 0.0, 0.0), ChildOf(body)));
    let heavy = game.spawn((
        Collider::default(),
        ColliderDensity(3.0),
        at(1.0, 0.0, 0.0),
        ChildOf(body),
    ));
    game.frames(90);
    assert_near(game.mass(body), 4.0, 1e-5);
    assert_at(
        game.simulation().center_of_mass(body).unwrap(),
        [0.5, 0.5, 0.0],
        0.005,
    );
    let hit = game.below(1.0, 5.0, 0.0).unwrap();
    assert_eq!((hit.entity, hit.collider), (body, heavy));

    game.despawn(heavy);
    game.edit::<Transform>(light).translation.y = 1.0;
    game.frames(90);
    assert_near(game.mass(body), 1.0, 1e-5);
    assert_at(game.drawn_at(light), [-1.0, 0.5, 0.0], 0.005);
}

#[test]
fn each_part_slides_with_its_own_friction() {
    let slide = |icy_side: f32| {
        let mut game = Game::with_floor();
        let parts = children![
            (
                Collider::cuboid(2.0, 0.2, 2.0),
                at(0.0, -0.1 * icy_side, 0.0)
            ),
            (
                Collider::cuboid(2.0, 0.2, 2.0),
                Friction::ZERO,
                at(0.0, 0.1 * icy_side, 0.0)
            )
        ];
        let sledge = game.spawn((
            RigidBody::Dynamic,
            at(0.0, 0.2, 0.0),
            LinearVelocity(Vec3::X * 5.0),
            parts,
        ));
        game.frames(30);
        game.velocity(sledge).x
    };
    assert_near(slide(-1.0), 5.0, 0.01);
    assert_near(slide(1.0), 5.0 - 0.5 * 0.6 * GRAVITY, 0.1);
}

#[test]
fn overrides_set_the_mass_its_centre_and_the_inertia() {
    let mut game = Game::weightless();
    let overrides = (
        Mass(4.0),
        CenterOfMass(Vec3::X),
        AngularInertia::principal(Vec3::new(2.0, 3.0, 4.0)),
    );
    let body = game.spawn((cube(0.0, 0.0, 0.0), overrides));
    game.entity(body)
        .apply_impulse_at(Vec3::Y * 2.0, Vec3::X * 2.0);
    game.frames(1);
    assert_at(game.velocity(body), Vec3::Y * 0.5, 0.01);
    assert_at(game.spin(body), Vec3::Z * 0.5, 1e-4);
}

#[test]
fn a_half_space_on_a_dynamic_body_is_refused_by_name() {
    let mut game = Game::new();
    let plane = Collider::half_space(Vec3::Y);
    let body = game.spawn(cube(0.0, 0.0, 0.0));
    game.spawn((plane.clone(), ChildOf(body), Name::new("endless part")));
    game.spawn((RigidBody::Dynamic, plane, Name::new("endless body")));
    game.frames(3);
    assert_one_warning("endless part", "half-space");
    assert_one_warning("endless body", "half-space");
    assert_eq!(game.mass(body), 1.0);
}

#[test]
fn a_decomposed_ring_keeps_its_hole_and_its_volume() {
    let ring = Torus::new(0.6, 1.0);
    let collider = Collider::convex_decomposition_from_mesh(&ring.into()).unwrap();
    let mut game = Game::weightless();
    let body = game.spawn((RigidBody::Dynamic, collider));
    game.frames(1);
    assert_eq!(game.below(0.0, 2.0, 0.0), None);
    for turn in 0..12 {
        let (sin, cos) = (turn as f32 * PI / 6.0 + 0.1).sin_cos();
        assert_near(
            game.below(0.8 * cos, 2.0, 0.8 * sin).unwrap().point.y,
            0.2,
            0.03,
        );
    }
    assert_near(game.mass(body), ring.volume(), 0.25 * ring.volume());
}

#[test]
fn junk_triangles_are_decomposed_or_refused() {
    let mut rng = fastrand::Rng::with_seed(3);
    for round in 0..12 {
        let extent = [
            Vec3::ONE,
            Vec3::new(1.0, 0.0, 1.0),
            Vec3::X,
            Vec3::splat(1e-20),
            Vec3::new(1e5, 1.0, 1.0),
            Vec3::NAN,
        ][round % 6];
        let points =
            Vec::from_iter((0..6).map(|_| Vec3::new(rng.f32(), rng.f32(), rng.f32()) * extent));
        let triangles =
            Vec::from_iter((0..3).map(|_| [(); 3].map(|()| rng.u32(..6 + round as u32 / 6))));
        match Collider::convex_decomposition(&points, &triangles) {
            Ok(collider) => assert!(collider.shape().has_volume()),
            Err(cause) => assert!(!cause.to_string().is_empty()),
        }
    }
}
