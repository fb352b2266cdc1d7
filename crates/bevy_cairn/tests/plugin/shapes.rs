//! Capsules by their ends, borders and margins, dynamic meshes and voxels.

use std::f32::consts::PI;

use bevy::prelude::*;
use bevy_cairn::{Shape, prelude::*};

use crate::{game::*, log::*};

fn distance(collider: &Collider, point: Vec3) -> f32 {
    collider
        .project_point(&Transform::IDENTITY, point)
        .unwrap()
        .distance
}

#[test]
fn a_capsule_lies_between_its_endpoints() {
    let a = vec3(1.0, 2.0, 3.0);
    for b in [a + Vec3::NEG_Y * 2.0, a + vec3(0.0, 1.2, -1.6), a] {
        let (capsule, along) = (
            Collider::capsule_endpoints(0.5, a, b),
            (b - a).normalize_or(Vec3::Y),
        );
        for point in [
            a - along * 2.0,
            b + along * 2.0,
            a.midpoint(b) + Vec3::X * 2.0,
        ] {
            assert_near(distance(&capsule, point), 1.5, 1e-5);
        }
    }
    let mut game = Game::new();
    game.spawn((
        Collider::capsule_endpoints(0.5, Vec3::NAN, a),
        Name::new("endless capsule"),
    ));
    game.frames(1);
    assert_one_warning("endless capsule", "capsule's length");
}

#[test]
fn a_border_is_as_wide_in_every_direction() {
    let mut rng = fastrand::Rng::with_seed(1);
    let pair = Collider::compound([
        (at(0.0, 0.0, 0.0), wedge()),
        (at(1.0, 0.0, 0.0), Collider::sphere(0.3)),
    ])
    .unwrap();
    for core in [
        Collider::default(),
        Collider::cylinder(0.5, 1.0),
        Collider::cone(0.5, 1.0),
        wedge(),
        pair,
    ] {
        let rounded = core.rounded(0.2).unwrap();
        for _ in 0..50 {
            let point = (vec3(rng.f32(), rng.f32(), rng.f32()) - 0.5).normalize() * 3.0;
            assert_near(
                distance(&rounded, point),
                distance(&core, point) - 0.2,
                1e-3,
            );
        }
    }
    assert_near(
        distance(
            &Collider::round_cuboid(2.0, 2.0, 2.0, 0.5),
            Vec3::splat(2.0),
        ),
        3f32.sqrt() - 0.5,
        1e-5,
    );
    assert!(Collider::half_space(Vec3::Y).rounded(0.1).is_err());
}

#[test]
fn rounded_bodies_rest_on_their_borders_and_weigh_what_their_cores_do() {
    for ground in [
        Collider::half_space(Vec3::Y),
        Collider::height_field(&[0.0; 900], 30, Vec3::ONE).unwrap(),
    ] {
        let mut game = Game::new();
        game.spawn(ground);
        let dynamic = |x, y| (RigidBody::Dynamic, at(x, y, 0.0));
        let bodies = [
            (
                game.spawn((
                    dynamic(0.0, 1.0),
                    Collider::round_cuboid(1.0, 1.0, 1.0, 0.1),
                )),
                0.6,
                1.0,
            ),
            (
                game.spawn((dynamic(0.1, 3.0), Collider::default(), CollisionMargin(0.2))),
                1.9,
                1.0,
            ),
            (
                game.spawn((
                    dynamic(3.0, 1.0),
                    Collider::cylinder(1.0, 1.0).rounded(0.1).unwrap(),
                )),
                0.6,
                PI,
            ),
            (
                game.spawn((
                    dynamic(6.0, 1.0),
                    Collider::sphere(0.5),
                    CollisionMargin(0.1),
                )),
                0.6,
                PI / 6.0,
            ),
            (
                game.spawn((
                    dynamic(9.0, 2.0),
                    CollisionMargin(0.1),
                    children![(Collider::default(), Transform::from_scale(Vec3::splat(2.0)))],
                )),
                1.1,
                8.0,
            ),
        ];
        game.frames(180);
        for (body, height, mass) in bodies {
            assert_near(game.position(body).y, height, 0.005);
            assert_near(game.mass(body), mass, 1e-4);
            assert!(game.is_asleep(body));
        }
    }
}

#[test]
fn a_margin_on_a_static_mesh_is_named_and_the_mesh_stays() {
    let mut game = Game::new();
    game.spawn((
        Collider::height_field(&[0.0; 4], 2, Vec3::ONE).unwrap(),
        CollisionMargin(0.1),
        Name::new("padded field"),
    ));
    game.frames(1);
    assert_one_warning("padded field", "margin");
    assert_eq!(game.below(0.0, 1.0, 0.0).unwrap().distance, 1.0);
}

#[test]
fn a_closed_dynamic_mesh_weighs_what_it_encloses_and_rests_on_its_faces() {
    for mirror in [1.0, -1.0] {
        let mut game = Game::new();
        game.spawn(Collider::height_field(&[0.0; 100], 10, Vec3::splat(2.0)).unwrap());
        let block = Collider::trimesh_from_mesh(&Cuboid::new(2.0, 1.0, 3.0).into()).unwrap();
        let [lower, upper] = [0.6, 1.8].map(|y| {
            let place = at(0.1 * y, y, 0.0).with_scale(vec3(mirror, 1.0, 1.0));
            game.spawn((
                RigidBody::Dynamic,
                block.clone(),
                place,
                ColliderDensity(2.0),
                ComputedAngularInertia::default(),
            ))
        });
        game.frames(180);
        assert_near(game.mass(lower), 12.0, 1e-4);
        assert_near(
            game.get::<ComputedAngularInertia>(lower).y_axis.y,
            13.0,
            1e-3,
        );
        assert_near(game.position(upper).y, 1.5, 0.01);
        assert!(game.is_asleep(upper));
    }
}

#[test]
fn a_dynamic_mesh_keeps_its_hollows() {
    let mut game = Game::with_floor();
    let ring = Mesh::from(
        Torus::new(0.6, 1.0)
            .mesh()
            .major_resolution(16)
            .minor_resolution(8),
    );
    let ring = game.spawn((
        RigidBody::Dynamic,
        Collider::trimesh_from_mesh(&ring).unwrap(),
        at(0.0, 0.5, 0.0),
    ));
    let ball = game.spawn((RigidBody::Dynamic, Collider::sphere(0.3), at(0.0, 2.0, 0.0)));
    // An open tray, which weighs what its thin shell does.
    let sheet = Collider::trimesh_from_mesh(&Plane3d::new(Vec3::Y, Vec2::ONE).into()).unwrap();
    let sheet = game.spawn((RigidBody::Dynamic, sheet, at(5.0, 0.5, 0.0)));
    game.frames(180);
    assert_near(game.position(ring).y, 0.2, 0.005);
    assert_near(game.position(ball).y, 0.3, 0.005);
    // Pappus: an octagon of radius 0.2, taken round a 16-gon of radius 0.8.
    assert_near(
        game.mass(ring),
        2.0 * 2f32.sqrt() * 0.04 * 16.0 * 0.8 * (PI / 8.0).sin(),
        1e-3,
    );
    assert_near(game.position(sheet).y, 0.01, 0.002);
    assert_near(game.mass(sheet), 4.0 * 0.02, 1e-4);
}

fn cells(size: IVec3) -> impl Iterator<Item = IVec3> {
    (0..size.element_product())
        .map(move |k| ivec3(k % size.x, k / size.x % size.y, k / size.x / size.y))
}

#[test]
fn voxels_are_solid_just_where_they_are_filled() {
    let mut rng = fastrand::Rng::with_seed(2);
    let (size, all) = (
        vec3(0.5, 1.0, 2.0),
        Vec::from_iter(cells(IVec3::splat(6)).map(|cell| cell - 3)),
    );
    let voxels = Voxels::new(size, all.iter().copied().filter(|_| rng.u8(..4) > 0));
    let mut game = Game::weightless();
    let chunk = game.spawn((RigidBody::Dynamic, voxels.clone()));
    game.frames(1);
    assert_near(game.mass(chunk), voxels.iter().count() as f32, 1e-3);
    for cell in all {
        let middle = (cell.as_vec3() + 0.5) * size;
        assert_eq!(voxels.cell_at(middle), cell);
        assert_eq!(
            game.get::<Collider>(chunk)
                .contains_point(&Transform::IDENTITY, middle),
            voxels.get(cell)
        );
    }
}

#[test]
fn digging_wakes_what_lies_above_and_a_restore_fills_the_hole() {
    let mut game = Game::new();
    let ground = game.spawn((
        Voxels::new(Vec3::ONE, cells(ivec3(8, 2, 8))),
        at(0.0, -2.0, 0.0),
    ));
    let ball = game.spawn((RigidBody::Dynamic, Collider::sphere(0.3), at(3.5, 0.3, 3.5)));
    game.frames(90);
    assert!(game.is_asleep(ball));
    assert!(
        matches!(game.get::<Collider>(ground).shape(), Shape::Compound(boxes) if boxes.parts().len() == 1)
    );
    let snapshot = PhysicsSnapshot::take(game.world_mut());
    game.edit::<Voxels>(ground).set(ivec3(3, 1, 3), false);
    game.frames(90);
    assert_at(game.position(ball), [3.5, -0.7, 3.5], 0.005);
    game.entity(ground).insert(Voxels::new(Vec3::ONE, []));
    game.frames(1);
    assert!(!game.is_simulated(ground));
    snapshot.restore(game.world_mut());
    game.frames(10);
    assert_eq!(game.hash(), snapshot.state_hash());
}

#[test]
fn a_box_slides_over_the_seams_of_voxels() {
    let mut game = Game::new();
    // Rows of uneven length cannot merge.
    let rows = cells(ivec3(30, 1, 5)).filter(|cell| cell.z < 4 || cell.x % 2 == 0);
    game.spawn((
        Voxels::new(Vec3::ONE, rows),
        at(0.0, -1.0, 0.0),
        Friction::new(0.0),
    ));
    let block = game.spawn((cube(1.0, 0.5, 2.0), LinearVelocity(Vec3::X * 10.0)));
    game.frames(120);
    assert_at(game.position(block), [21.0, 0.5, 2.0], 0.02);
}

#[test]
fn a_bad_margin_costs_a_compound_none_of_its_parts() {
    let mut game = Game::with_floor();
    let bench = game.spawn((RigidBody::Dynamic, at(0.0, 0.5, 0.0)));
    for (x, name) in [(-1.0, "near trestle"), (1.0, "far trestle")] {
        let leg = Collider::cuboid(1.0, 1.0, 1.0);
        game.spawn((leg, at(x, 0.0, 0.0), Name::new(name), ChildOf(bench)));
    }
    game.frames(5);
    game.entity(bench).insert(CollisionMargin(-0.01));
    game.frames(60);
    assert_near(game.position(bench).y, 0.5, 0.005);
    assert_eq!(crate::log::warnings_about("near trestle").len(), 1);
}
