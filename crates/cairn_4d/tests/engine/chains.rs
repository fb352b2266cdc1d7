//! Chains of linked rings, held together by contact alone.

use cairn_4d::{Bivector, BodyId, JointDef, JointKind, Rotor, Shape, Vec4, World};
use cairn_math::glam::{Vec2, Vec4Swizzles};
use fastrand::Rng;

use crate::support::*;

const TUBE: f32 = 0.15;
const FRICTION: f32 = 0.2;
const LINKS: usize = 10;

/// Two kinds of ring by turns, of which the second is turned a quarter in `plane`.
struct Recipe {
    rings: [Shape; 2],
    plane: Bivector,
    way: Vec4,
    /// Between neighbours' centres, at the start and when taut.
    spacings: [f32; 2],
}

fn torisphere_and_spheritorus() -> Recipe {
    Recipe {
        rings: [Shape::torisphere(1.0, TUBE), Shape::spheritorus(1.0, TUBE)],
        plane: Bivector::YW,
        way: Vec4::X,
        spacings: [1.5, 1.7],
    }
}

impl Recipe {
    fn build(&self, tilt: Rotor) -> (World, Vec<BodyId>) {
        let mut world = open_air();
        tune(&mut world, |settings| settings.substeps = 16);
        let links: Vec<BodyId> =
            (0..LINKS)
                .map(|k| {
                    let def = solid(self.rings[k % 2].clone(), FRICTION)
                        .with_rotation(tilt * turn(self.plane, 90.0 * (k % 2) as f32));
                    world
                        .add_body(&def.with_position(
                            tilt * self.way.normalize() * (self.spacings[0] * k as f32),
                        ))
                        .unwrap()
                })
                .collect();
        world
            .add_joint(&JointDef::new(JointKind::Ball, BodyId::WORLD, links[0]))
            .unwrap();
        (world, links)
    }

    /// Lets it swing from the level for a minute, and shoots it ten times.
    fn torment(&self) {
        let ((mut world, links), mut rng) = (self.build(Rotor::IDENTITY), Rng::with_seed(8));
        // Measured from hanging taut and still.
        let rest = -G * self.spacings[1] * (0..LINKS).sum::<usize>() as f32;
        let total =
            |world: &World| links.iter().map(|&link| energy(world, link)).sum::<f32>() - rest;
        let (mut steps, mut hits) = (0, 0);
        let mut check = |world: &World| {
            for contact in world
                .contact_points()
                .filter(|contact| contact.bodies.iter().all(|body| links.contains(body)))
            {
                assert!(
                    contact.separation + 2.0 * TUBE > 1.5 * TUBE,
                    "at step {steps}: {contact:?}"
                );
            }
            steps += 1;
            assert!(
                steps % 10 > 0
                    || (1..LINKS).all(|k| are_linked(
                        world,
                        links[k - 1 + (k + 1) % 2],
                        links[k - (k + 1) % 2]
                    )),
                "at step {steps}"
            );
        };
        for _ in 0..10 {
            let (start, mut least) = (total(&world), f32::MAX);
            watch(&mut world, 5.5, |world| {
                check(world);
                least = least.min(total(world));
                assert!(
                    total(world) < least + 0.01 * start,
                    "{} after {least}, from {start}",
                    total(world)
                );
            });
            let link = links[rng.usize(1..LINKS)];
            let (target, way) = (
                point(&world, link, circle_point(&world, link, 0.0)),
                random_vector(&mut rng).normalize(),
            );
            let shot = solid(Shape::hypersphere(0.4), FRICTION)
                .with_position(clear_place(&world, &links, target, -way));
            let shot = world
                .add_body(&shot.with_linear_velocity(way * 10.0))
                .unwrap();
            let mut has_hit = false;
            watch(&mut world, 0.5, |world| {
                check(world);
                has_hit |= world
                    .contact_points()
                    .any(|contact| contact.bodies.contains(&shot) && contact.separation < 0.05);
            });
            hits += u32::from(has_hit);
            world.remove_body(shot).unwrap();
        }
        assert!(hits >= 7, "only {hits} shots hit");
    }
}

/// The first place from `target` along `way` with room for a shot.
fn clear_place(world: &World, links: &[BodyId], target: Vec4, way: Vec4) -> Vec4 {
    let is_clear = |place: &Vec4| {
        links.iter().all(|&link| {
            let local =
                state(world, link).rotation.inverse() * (*place - state(world, link).position);
            crate::solids::excess(&world.collider(link).unwrap().shape, local) > 0.45
        })
    };
    (1..)
        .map(|step| target + way * (0.05 * step as f32))
        .find(is_clear)
        .unwrap()
}

/// A point of a ring's core, on its large circle in xy.
fn circle_point(world: &World, ring: BodyId, degrees: f32) -> Vec4 {
    let start = match world.collider(ring).unwrap().shape {
        Shape::Tiger {
            radius_xy,
            radius_zw,
            ..
        } => Vec4::new(radius_xy, 0.0, radius_zw, 0.0),
        Shape::Ditorus { major, minor, .. } => Vec4::X * (major + minor),
        _ => Vec4::X,
    };
    turn(Bivector::XY, degrees) * start
}

/// Whether the second's circle crosses, an odd number of times, the solid that the first's core bounds.
fn are_linked(world: &World, first: BodyId, second: BodyId) -> bool {
    let (pose, shape) = (state(world, first), &world.collider(first).unwrap().shape);
    // The side of the solid's 3D surface, and whether the point is within its rim.
    let locate = |step: u32| {
        let p = pose.rotation.inverse()
            * (point(
                world,
                second,
                circle_point(world, second, (step % 72) as f32 * 5.0),
            ) - pose.position);
        match *shape {
            Shape::Torisphere { radius, .. } => (p.w > 0.0, p.xyz().length() < radius),
            Shape::Ditorus { major, minor, .. } => (
                p.w > 0.0,
                Vec2::new(p.xy().length() - major, p.z).length() < minor,
            ),
            Shape::Tiger {
                radius_xy,
                radius_zw,
                ..
            } => (p.zw().length() > radius_zw, p.xy().length() < radius_xy),
            _ => unreachable!("a circle bounds no solid"),
        }
    };
    let walk: Vec<_> = (0..=72).map(locate).collect();
    walk.windows(2)
        .filter(|ends| ends[0].0 != ends[1].0 && ends[0].1)
        .count()
        % 2
        == 1
}

#[test]
fn torispheres_hold_spheritori() {
    torisphere_and_spheritorus().torment();
}

#[test]
fn torispheres_hold_tigers() {
    let rings = [Shape::torisphere(1.0, TUBE), Shape::tiger(1.0, 0.4, TUBE)];
    Recipe {
        rings,
        plane: Bivector::YW,
        way: Vec4::X,
        spacings: [1.4, 1.58],
    }
    .torment();
}

#[test]
fn tigers_hold_spheritori() {
    let rings = [Shape::tiger(1.0, 1.0, TUBE), Shape::spheritorus(1.0, TUBE)];
    Recipe {
        rings,
        plane: Bivector::YZ,
        way: Vec4::X + Vec4::Z,
        spacings: [1.9, 2.12],
    }
    .torment();
}

#[test]
fn tigers_hold_tigers() {
    let rings = [Shape::tiger(1.0, 1.0, TUBE), Shape::tiger(1.0, 0.4, TUBE)];
    Recipe {
        rings,
        plane: Bivector::YZ,
        way: Vec4::X + Vec4::Z,
        spacings: [1.8, 2.03],
    }
    .torment();
}

#[test]
fn ditori_hold_spheritori() {
    let rings = [
        Shape::ditorus(1.8, 0.9, TUBE),
        Shape::spheritorus(1.0, TUBE),
    ];
    Recipe {
        rings,
        plane: Bivector::YW,
        way: Vec4::X,
        spacings: [3.2, 3.41],
    }
    .torment();
}

#[test]
fn a_hanging_chain_is_taut() {
    let recipe = torisphere_and_spheritorus();
    let (mut world, links) = recipe.build(turn(Bivector::XY, -90.0));
    run(&mut world, 8.0);
    for ends in links.windows(2) {
        assert_within(
            state(&world, ends[0])
                .position
                .distance(state(&world, ends[1]).position),
            recipe.spacings[1],
            0.03,
        );
        assert!(state(&world, ends[1]).linear_velocity.length() < 0.1);
    }
}

#[test]
fn two_spheritori_come_apart_along_w() {
    let fall = |nudge: f32| {
        let (mut world, ring) = (open_air(), solid(Shape::spheritorus(1.0, TUBE), FRICTION));
        let upper = world.add_body(&ring).unwrap();
        world
            .add_joint(&JointDef::new(JointKind::Ball, BodyId::WORLD, upper))
            .unwrap();
        let lower = ring
            .with_position(Vec4::Y * -1.7)
            .with_rotation(turn(Bivector::XZ, 90.0));
        let lower = world
            .add_body(&lower.with_linear_velocity(Vec4::W * nudge))
            .unwrap();
        run(&mut world, 2.0);
        -state(&world, lower).position.y
    };
    assert_within(fall(0.0), 1.7, 0.01);
    // Enough to slide it past where friction would hold it.
    assert!(fall(1.0) > 5.0);
}
