//! Casts, casters and picking.

use bevy::ecs::system::RunSystemOnce;
use bevy::picking::backend::PointerHits;
use bevy::picking::backend::ray::{RayId, RayMap};
use bevy::picking::pointer::PointerId;
use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;

use super::{Plane, assert_at, in_each_unit};
use crate::game::assert_near;

/// Squares of 1 m at x = 2 and 4.
fn row(game: &mut Plane) -> [Entity; 2] {
    let square = Collider::rectangle(game.unit, game.unit);
    let row = [2.0, 4.0].map(|x| game.put([x, 0.0], square.clone()));
    game.frames(1);
    row
}

#[test]
fn rays_shapes_and_points_find_colliders() {
    in_each_unit(|mut game, u| {
        let row = row(&mut game);
        let ask = move |query: SpatialQuery| {
            let (ray, all) = (Ray2d::new(vec2(-1.0, 0.25) * u, Dir2::X), &default());
            let hit = query.cast_ray(ray, 9.0 * u, all).unwrap();
            assert_eq!(hit.entity, row[0]);
            assert_at(hit.point / u, [1.5, 0.25], 1e-4);
            assert_at(hit.normal, [-1.0, 0.0], 1e-4);
            assert_near(hit.distance / u, 2.5, 1e-4);
            assert_eq!(
                [2.0, 3.0, 5.0].map(|reach| query.cast_ray_all(ray, reach * u, all).len()),
                [0, 1, 2]
            );

            let (stick, lying) = (Collider::capsule(0.1 * u, u), 90f32.to_radians());
            let hit = query.cast_shape(&stick, lying, ray, 9.0 * u, all).unwrap();
            assert_near(hit.distance / u, 1.9, 0.01);
            assert_eq!(
                query.cast_shape_all(&stick, 0.0, ray, 9.0 * u, all).len(),
                2
            );
            let between = Vec2::X * 3.0 * u;
            assert_eq!(
                [0.0, lying].map(|turn| query.overlaps(&stick, between, turn, all).len()),
                [0, 2]
            );

            let nearest = query
                .project_point(vec2(4.0, 2.0) * u, 2.0 * u, all)
                .unwrap();
            assert_at(nearest.point / u, [4.0, 0.5], 1e-4);
            let under = |x: f32| Some(query.project_point(Vec2::X * x * u, 0.0, all)?.entity);
            assert_eq!([under(2.0), under(3.0)], [Some(row[0]), None]);
        };
        game.world_mut().run_system_once(ask).unwrap();
    });
}

#[test]
fn casters_follow_their_entity_and_its_mirror() {
    in_each_unit(|mut game, u| {
        let row = row(&mut game);
        let flipped = Transform::from_xyz(7.0 * u, 0.0, 5.0).with_scale(vec3(-1.0, 1.0, 1.0));
        let ray = RayCaster::new(Vec2::X * u, Dir2::X).with_max_distance(3.0 * u);
        let ball = ShapeCaster::new(Collider::circle(0.5 * u), Vec2::ZERO, 0.0, Dir2::X);
        let eye = game.spawn((flipped, ray, ball));
        game.frames(1);
        let ([hit], [bump]) = (
            &game.get::<RayHits>(eye)[..],
            &game.get::<ShapeHits>(eye)[..],
        ) else {
            panic!("each hits one");
        };
        assert_eq!([hit.entity, bump.entity], [row[1]; 2]);
        assert_near(hit.distance / u, 1.5, 1e-4);
        assert_near(bump.distance / u, 2.0, 0.01);
    });
}

#[test]
fn a_lone_collider_answers_in_the_game_s_units() {
    let (disc, place) = (Collider::circle(10.0), Transform::from_xyz(50.0, 0.0, 9.0));
    let ray = Ray2d::new(Vec2::ZERO, Dir2::X);
    assert_near(
        disc.cast_ray(&place, ray, 99.0).unwrap().distance,
        40.0,
        1e-3,
    );
    assert_near(
        disc.cast_shape(&place, &disc, 0.0, ray, 99.0)
            .unwrap()
            .distance,
        30.0,
        0.01,
    );
    assert_eq!(
        [35.0, 25.0].map(|x| disc.overlaps(&place, &disc, &Transform::from_xyz(x, 0.0, -4.0))),
        [true, false]
    );
}

#[test]
fn a_pointer_hits_what_is_under_it_with_the_greatest_z_in_front() {
    let mut game = Plane::with(100.0, |app| {
        _ = app
            .add_plugins(PhysicsPickingPlugin)
            .add_message::<PointerHits>()
    });
    let [back, front, _] = [(200.0, -1.0), (220.0, 5.0), (300.0, 0.0)]
        .map(|(x, z)| game.spawn((Collider::circle(50.0), Transform::from_xyz(x, 0.0, z))));
    let camera = game.spawn(Camera::default());
    game.frames(1);
    let ray = Ray3d::new(vec3(210.0, 10.0, 1000.0), Dir3::NEG_Z);
    game.insert_resource(RayMap {
        map: [(RayId::new(camera, PointerId::Mouse), ray)].into(),
    });
    let mut picks = game.collect::<PointerHits>(1).remove(0).picks;
    picks.sort_by(|a, b| a.1.depth.total_cmp(&b.1.depth));
    assert_eq!(
        Vec::from_iter(picks.iter().map(|(entity, hit)| (*entity, hit.depth))),
        [(front, 995.0), (back, 1001.0)]
    );
    assert_eq!(picks[0].1.position, Some(vec3(210.0, 10.0, 5.0)));
}
