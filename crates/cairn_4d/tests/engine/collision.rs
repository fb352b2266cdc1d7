//! Contacts between every two shapes, against their defining inequalities.

use cairn_4d::{BodyDef, BodyId, BodyKind, Collider, ContactPoint, Shape, Vec4, World};
use fastrand::Rng;

use crate::solids::{self, excess, reach};
use crate::support::*;

/// Brings two shapes together at random attitudes, and returns their first overlap.
fn first_overlap(shapes: [&Shape; 2], rng: &mut Rng) -> Option<(World, ContactPoint)> {
    let mut world = weightless();
    tune(&mut world, |settings| settings.substeps = 1);
    let fixed = BodyDef::new(BodyKind::Static).with_collider(Collider::new(shapes[0].clone()));
    world
        .add_body(&fixed.with_rotation(random_rotor(rng)))
        .unwrap();
    let body = world.add_body(&solid(shapes[1].clone(), 0.0)).unwrap();
    let (way, rotation) = (random_vector(rng).normalize(), random_rotor(rng));
    (0..300)
        .rev()
        .find_map(|step| {
            world
                .set_pose(body, way * (0.01 * step as f32), rotation)
                .unwrap();
            world.step(1e-6).unwrap();
            let deepest = world
                .contact_points()
                .min_by(|a, b| a.separation.total_cmp(&b.separation));
            deepest.filter(|point| point.separation < 0.0)
        })
        .map(|point| (world, point))
}

fn excess_in(world: &World, body: BodyId, point: Vec4) -> f32 {
    let state = state(world, body);
    excess(
        &world.collider(body).unwrap().shape,
        state.rotation.inverse() * (point - state.position),
    )
}

fn reach_of(world: &World, body: BodyId, direction: Vec4) -> f32 {
    let state = state(world, body);
    state.position.dot(direction)
        + reach(
            &world.collider(body).unwrap().shape,
            state.rotation.inverse() * direction,
        )
}

#[test]
fn contacts_lie_on_both_surfaces_and_part_the_shapes() {
    let mut rng = Rng::with_seed(6);
    let (shapes, convex) = (solids::all(), solids::convex().len());
    let mut overlaps = 0;
    for (i, j) in (0..shapes.len())
        .flat_map(|i| (0..shapes.len()).map(move |j| (i, j)))
        .cycle()
        .take(512)
    {
        let Some((world, deepest)) = first_overlap([&shapes[i], &shapes[j]], &mut rng) else {
            continue;
        };
        overlaps += 1;
        let [a, b] = deepest.bodies;
        // It came 10 mm nearer, so a deeper overlap was missed the time before.
        assert!(deepest.separation > -0.0125, "{i} and {j}: {deepest:?}");
        for point in world.contact_points() {
            let across = point.position + point.normal * point.separation;
            // A point that is still apart may be on any ball of a ring's tube, within its neighbours.
            let least = if point.separation > 0.0 && i.max(j) >= convex {
                -1.0
            } else {
                -0.012
            };
            let errors = [
                excess_in(&world, a, point.position),
                excess_in(&world, b, across),
            ];
            assert!(
                errors.iter().all(|error| (least..0.012).contains(error)),
                "{i} and {j}: {errors:?}"
            );
        }
        if i < convex && j < convex {
            let gap = -reach_of(&world, a, deepest.normal) - reach_of(&world, b, -deepest.normal);
            assert!(
                (gap - deepest.separation).abs() < 1e-3,
                "{i} and {j}: {gap} for {deepest:?}"
            );
        }
    }
    assert!(overlaps > 450, "{overlaps}");
}

#[test]
fn tesseracts_agree_with_their_hulls() {
    let size = Vec4::new(1.0, 0.6, 1.4, 0.8);
    let corners = (0..16)
        .map(|index| Vec4::from([0, 1, 2, 3].map(|bit| (index >> bit & 1) as f32 - 0.5)) * size);
    let (tesseract, hull) = (
        Shape::tesseract(size),
        Shape::polytope(&corners.collect::<Vec<_>>()).unwrap(),
    );
    for seed in 0..150 {
        let [(a, exact), (b, general)] = [&tesseract, &hull]
            .map(|shape| first_overlap([shape; 2], &mut Rng::with_seed(seed)).unwrap());
        // One may have gone a step further, if the other had only just touched.
        let steps = state(&a, exact.bodies[1])
            .position
            .distance(state(&b, general.bodies[1]).position);
        assert!(
            (exact.separation - general.separation).abs() < 1.5e-3 + steps && steps < 0.011,
            "seed {seed}"
        );
    }
}

#[test]
fn every_shape_lands_on_every_floor_and_loses_energy() {
    let floors = [
        (Shape::half_space(Vec4::Y), 0.0),
        (Shape::tesseract(Vec4::new(60.0, 2.0, 60.0, 60.0)), -1.0),
        (Shape::sphere_cone(40.0, 40.0), 0.0),
    ];
    let mut rng = Rng::with_seed(7);
    for (floor, height) in floors {
        for shape in solids::all() {
            let mut world = World::new();
            let is_cone = matches!(floor, Shape::SphereCone { .. });
            let base_up = turn(cairn_4d::Bivector::XY, if is_cone { 180.0 } else { 0.0 });
            let fixed = BodyDef::new(BodyKind::Static).with_collider(Collider::new(floor.clone()));
            world
                .add_body(&fixed.with_position(Vec4::Y * height).with_rotation(base_up))
                .unwrap();
            let def = solid(shape.clone(), 0.6)
                .with_position(Vec4::Y * 2.0)
                .with_rotation(random_rotor(&mut rng));
            let body = world.add_body(&def).unwrap();
            let mut least = energy(&world, body);
            watch(&mut world, 4.0, |world| {
                assert!(
                    reach_of(world, body, -Vec4::Y) < 0.02,
                    "{shape:?} sank into {floor:?}"
                );
                assert!(
                    energy(world, body) < least + 0.1,
                    "{shape:?} gained energy on {floor:?}"
                );
                least = least.min(energy(world, body));
            });
            assert!(
                reach_of(&world, body, -Vec4::Y).abs() < 0.005,
                "{shape:?} on {floor:?}"
            );
        }
    }
}
