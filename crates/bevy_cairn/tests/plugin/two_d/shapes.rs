//! Colliders of every kind, and their seams.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use bevy_cairn::two_d::{PolygonError, prelude::*};
use bevy_cairn::{Shape, ShapeError};

use super::{Plane, assert_at, in_each_unit};
use crate::game::assert_near;

fn area(collider: &Collider) -> f32 {
    collider.shape().mass_properties(1.0).mass
}

fn pieces(collider: &Collider) -> usize {
    match collider.shape() {
        Shape::Compound(compound) => compound.parts().len(),
        _ => 1,
    }
}

/// An L of area 3, clockwise.
fn corner() -> [Vec2; 6] {
    [
        [0.0, 0.0],
        [0.0, 2.0],
        [1.0, 2.0],
        [1.0, 1.0],
        [2.0, 1.0],
        [2.0, 0.0],
    ]
    .map(Vec2::from)
}

#[test]
fn each_primitive_and_its_mesh_have_its_area_and_come_to_rest() {
    macro_rules! solids {
        ($($primitive:expr),*) => {[$((
            stringify!($primitive),
            Collider::try_from($primitive).unwrap(),
            Collider::from_mesh(&Mesh::from($primitive)).unwrap(),
            $primitive.area(),
        )),*]};
    }
    #[allow(
        clippy::unnecessary_fallible_conversions,
        reason = "one list holds both kinds"
    )]
    let solids = solids![
        Circle::new(50.0),
        Rectangle::new(80.0, 30.0),
        Capsule2d::new(20.0, 60.0),
        Ellipse::new(60.0, 25.0),
        Triangle2d::new(vec2(-40.0, 0.0), vec2(0.0, 50.0), vec2(60.0, 0.0)),
        RegularPolygon::new(50.0, 5),
        Rhombus::new(90.0, 50.0),
        CircularSector::new(50.0, 0.7),
        CircularSector::new(50.0, 2.5),
        CircularSegment::new(50.0, 2.0),
        Annulus::new(30.0, 50.0),
        Ring::new(Rectangle::new(80.0, 60.0), Rectangle::new(60.0, 40.0)),
        Ring::new(RegularPolygon::new(50.0, 6), RegularPolygon::new(30.0, 6))
    ];
    for (name, collider, of_mesh, expected) in solids {
        println!("{name}");
        let bounds = [&collider, &of_mesh].map(|own| own.aabb(&default()).unwrap());
        assert_at(bounds[0].min, bounds[1].min, 1.0);
        assert_at(bounds[0].max, bounds[1].max, 1.0);
        for shape in [collider, of_mesh] {
            let mut game = Plane::new(100.0);
            game.floor();
            let body = game.put(
                [0.0, 1.0],
                (RigidBody::Dynamic, shape.clone(), AngularDamping(3.0)),
            );
            game.frames(600);
            assert_near(game.mass(body) * 1e4 / expected, 1.0, 0.02);
            assert!(game.is_asleep(body));
            let lowest = shape
                .project_point(&game.get(body), Vec2::NEG_Y * 1e5)
                .unwrap();
            assert_near(lowest.point.y, 0.0, 1.0);
        }
    }
}

#[test]
fn each_kind_of_line_holds_a_ball() {
    let ends = [vec2(-300.0, 100.0), vec2(300.0, 100.0)];
    let convex = ConvexPolygon::new([ends[1], ends[0], Vec2::ZERO]).unwrap();
    let grounds = [
        (Collider::try_from(Segment2d::new(ends[0], ends[1])), 1.0),
        (
            Collider::try_from(Polyline2d::new([ends[0], Vec2::Y * 100.0, ends[1]])),
            1.0,
        ),
        (Collider::segments(&ends, &[[1, 0]]), 1.0),
        (Collider::try_from(convex), 1.0),
        (Ok(Collider::capsule_endpoints(10.0, ends[0], ends[1])), 1.1),
        (Collider::try_from(Line2d { direction: Dir2::X }), 0.0),
        (Collider::try_from(Plane2d::new(Vec2::Y)), 0.0),
    ];
    for (ground, level) in grounds {
        let mut game = Plane::new(100.0);
        game.spawn(ground.unwrap());
        let bullet = (
            RigidBody::Dynamic,
            Collider::circle(10.0),
            LinearVelocity(Vec2::NEG_Y * 2e4),
        );
        let ball = game.put([0.0, 8.0], bullet);
        game.frames(60);
        assert_at(game.place(ball), [0.0, level + 0.1], 0.01);
    }
    let arc = Collider::try_from(Arc2d::new(2.0, PI / 2.0))
        .unwrap()
        .aabb(&default())
        .unwrap();
    assert_at(arc.size(), [4.0, 2.0], 1e-3);
}

#[test]
fn a_concave_outline_becomes_few_pieces() {
    let bent = Collider::try_from(Polygon::new(corner())).unwrap();
    assert_eq!(pieces(&bent), 2);
    assert_near(area(&bent), 3.0, 1e-5);
    assert!(!bent.contains_point(&default(), vec2(1.3, 1.3)));
    let closed = [&corner()[..], &corner()[..1]].concat();
    assert_near(area(&Collider::polygon(&closed).unwrap()), 3.0, 1e-5);
    assert_eq!(
        pieces(&Collider::from_mesh(&CircularSector::new(1.0, 1.0).into()).unwrap()),
        1
    );
}

#[test]
fn random_stars_are_covered_exactly() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..200 {
        let count = random.usize(4..60);
        let spokes = (0..count).map(|k| Vec2::from_angle(TAU * k as f32 / count as f32));
        let star = Vec::from_iter(spokes.map(|way| way * (20.0 + 80.0 * random.f32())));
        let edges = || (0..count).map(|k| [star[k], star[(k + 1) % count]]);
        let collider = Collider::polygon(&star).unwrap();
        let expected: f32 = edges().map(|[a, b]| 0.5 * a.perp_dot(b)).sum();
        assert_near(area(&collider) / expected, 1.0, 1e-3);
        for middle in edges().map(|[a, b]| a.midpoint(b)) {
            assert!(!collider.contains_point(&default(), middle * 1.01));
        }
        // Hertel and Mehlhorn's bound.
        let turn = |k: usize| {
            (star[(k + 1) % count] - star[k])
                .perp_dot(star[(k + 2) % count] - star[(k + 1) % count])
        };
        assert!(pieces(&collider) <= 2 * (0..count).filter(|&k| turn(k) < 0.0).count() + 1);
    }
}

#[test]
fn a_bad_outline_is_refused() {
    let points = |list: &[[f32; 2]]| Vec::from_iter(list.iter().copied().map(Vec2::from));
    let bow_tie = points(&[[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 3.0]]);
    assert_eq!(Collider::polygon(&bow_tie), Err(PolygonError::Crossing));
    let outside = corner().map(|at| at * 0.1 + 5.0);
    assert_eq!(
        Collider::polygon_with_holes(&corner(), &[&outside]),
        Err(PolygonError::Crossing)
    );
    let line = points(&[[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]);
    assert_eq!(Collider::polygon(&line), Err(ShapeError::Collinear.into()));
    for bad in [
        vec![],
        line[..2].to_vec(),
        points(&[[0.0, 0.0], [1.0, 0.0], [f32::NAN, 1.0]]),
    ] {
        assert!(matches!(
            Collider::polygon(&bad),
            Err(PolygonError::Shape(_))
        ));
    }
    assert!(Collider::regular_polygon(1.0, u32::MAX).is_err());
    assert!(Collider::try_from(Annulus::new(2.0, 1.0)).is_err());
    assert!(Collider::try_from(CircularSector::new(1.0, f32::NAN)).is_err());
}

#[test]
fn the_parts_of_a_compound_may_have_any_z() {
    let place = Transform::from_xyz(3.0, 0.0, 9.0).with_scale(vec3(-2.0, 1.0, 0.0));
    let parts = [
        (place, Collider::polygon(&corner()).unwrap()),
        (default(), Collider::circle(0.1)),
    ];
    let whole = Collider::compound(parts).unwrap();
    assert_near(area(&whole), 6.0 + PI * 0.01, 1e-4);
    assert!(whole.contains_point(&default(), vec2(2.0, 1.9)));
}

#[test]
fn a_dynamic_polyline_is_a_hollow_shell() {
    in_each_unit(|mut game, u| {
        game.floor();
        let cup = [[-1.0, 1.0], [-1.0, 0.0], [1.0, 0.0], [1.0, 1.0]].map(|at| Vec2::from(at) * u);
        let cup = game.put(
            [0.0, 0.5],
            (
                RigidBody::Dynamic,
                Collider::polyline(&cup).unwrap(),
                Mass(1.0),
            ),
        );
        let load = game.square([0.0, 2.0], ());
        game.frames(180);
        assert_at(game.place(cup), [0.0, 0.01], 0.01);
        assert_at(game.place(load), [0.0, 0.52], 0.01);
    });
}

#[test]
fn nothing_catches_on_seams() {
    in_each_unit(|_, u| {
        // Teeth below keep the top row from being merged, and chunks meet too.
        let teeth = |x: i32| (-1 - x % 2..0).map(move |y| IVec2::new(x, y));
        let chunk = |first: i32| Tiles::new(vec2(0.5, 0.5) * u, (first..first + 8).flat_map(teeth));
        let line = Vec::from_iter((0..48).map(|k| vec2(0.5 * k as f32, 0.0) * u));
        for ground in 0..3 {
            for slider in [Collider::rectangle(u, u), Collider::circle(0.5 * u)] {
                let mut game = Plane::new(u);
                match ground {
                    0 => (0..6).for_each(|k| _ = game.spawn(chunk(8 * k))),
                    1 => _ = game.spawn(Collider::polyline(&line).unwrap()),
                    _ => (0..24)
                        .for_each(|k| _ = game.put([k as f32, -0.5], Collider::rectangle(u, u))),
                }
                let sliding = (Friction::ZERO, LinearVelocity(Vec2::X * 6.0 * u));
                let body = game.put([1.0, 0.5], (RigidBody::Dynamic, slider, sliding));
                game.frames(10);
                for _ in 0..170 {
                    game.update();
                    assert_at(game.velocity(body), [6.0, 0.0], 0.02);
                }
            }
        }
    });
}

#[test]
fn tiles_are_merged_and_can_be_dug_out() {
    in_each_unit(|mut game, u| {
        let cells = (-4..4).flat_map(|x| (0..3).map(move |row| IVec2::new(x, row)));
        let map = game.spawn(Tiles::new(vec2(2.0, -1.0) * u, cells));
        let body = game.square([1.0, 0.5], ());
        game.frames(90);
        assert_eq!(pieces(&game.get::<Collider>(map)), 1);
        assert!(game.is_asleep(body));
        let cell = game.get::<Tiles>(map).cell_at(vec2(1.0, -0.5) * u);
        game.edit::<Tiles>(map).set(cell, false);
        game.frames(90);
        assert_at(game.place(body), [1.0, -0.5], 0.01);
        *game.edit::<Tiles>(map) = Tiles::new(Vec2::ONE, []);
        game.frames(60);
        assert!(game.place(body).y < -4.0);
    });
}

#[test]
fn a_body_waits_for_its_mesh_and_takes_its_shape() {
    let mut game = Plane::with(100.0, |app| {
        _ = app.add_plugins(AssetPlugin::default()).init_asset::<Mesh>()
    });
    let mesh = game.world().resource::<Assets<Mesh>>().reserve_handle();
    let own = (
        RigidBody::Dynamic,
        Mesh2d(mesh.clone()),
        ColliderConstructor::Exact,
    );
    let exact = game.put([0.0, 0.0], own);
    let part = (Mesh2d(mesh.clone()), ColliderConstructor::ConvexHull);
    let hull = game.put([5.0, 0.0], (RigidBody::Dynamic, children![part]));
    game.frames(5);
    assert!(!game.is_simulated(exact) && !game.is_simulated(hull));
    let frame = Ring::new(Rectangle::new(200.0, 200.0), Rectangle::new(100.0, 100.0));
    let mut meshes = game.world_mut().resource_mut::<Assets<Mesh>>();
    meshes.insert(&mesh, frame.into()).unwrap();
    game.frames(1);
    assert_near(game.mass(exact), 3.0, 1e-4);
    assert_near(game.mass(hull), 4.0, 1e-4);
    assert!(!game.entity(exact).contains::<ColliderConstructor>());
}
