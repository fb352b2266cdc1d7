//! A row of plinths, with one kind of joint on each.

use bevy::prelude::*;
use bevy_cairn::prelude::*;

use crate::parts::*;

const SPACING: f32 = 2.9;
const PLINTH: Vec3 = vec3(2.5, 0.3, 2.2);
/// Where things hang from, above the ground.
const HOOK: Vec3 = vec3(0.0, 3.3, 0.0);
const AXLE: Vec3 = vec3(0.0, 1.9, 0.0);

/// Builds an exhibit on the ground at a point, in a colour, and returns its joint.
type Build = fn(&mut Workshop, Vec3, u32) -> Entity;

const EXHIBITS: [(&str, Build, u32); 8] = [
    ("Spherical", spherical, 0xe0173c),
    ("Revolute", revolute, 0xff6a13),
    ("Prismatic", prismatic, 0xffc21a),
    ("Fixed", fixed, 0x7fb52b),
    ("Distance", distance, 0x0aa57a),
    ("Spring", spring, 0x1e9be0),
    ("Gear", gear, 0x3554d8),
    ("Generic", generic, 0x9a3fd1),
];

/// On the joints whose motors [`steer_motors`] aims.
#[derive(Component)]
pub struct Steered;

pub fn spawn(mut shop: Workshop) {
    for (index, (text, build, color)) in EXHIBITS.into_iter().enumerate() {
        let site = vec3((index as f32 - 3.5) * SPACING, 0.0, 9.0);
        shop.fixture(PLINTH, site + Vec3::Y * PLINTH.y / 2.0, STONE);
        let joint = build(&mut shop, site, color);
        shop.entity(joint).insert(Label {
            text,
            point: site + Vec3::Z * PLINTH.z / 2.0,
            offset: Vec2::Y * 16.0,
        });
    }
}

pub fn steer_motors(
    mut arms: Query<&mut SphericalJoint, With<Steered>>,
    mut lifts: Query<&mut PrismaticJoint, With<Steered>>,
    clock: Res<Time<Physics>>,
) {
    let time = clock.elapsed_secs();
    for mut arm in &mut arms {
        let lean = Quat::from_axis_angle(Quat::from_rotation_y(2.0 * time) * Vec3::X, 0.35);
        arm.motor = Some(SphericalMotor::position(lean, 3.0, 400.0));
    }
    for mut lift in &mut lifts {
        let floor = if time % 6.0 < 3.0 { 1.6 } else { 0.0 };
        lift.motor = Some(JointMotor::position(floor, 1.0, 600.0));
    }
}

/// A post at the back of the plinth, with an arm that reaches forward to `tip`.
fn stand(shop: &mut Workshop, tip: Vec3) {
    let post = vec3(0.2, tip.y, 0.2);
    shop.fixture(post, vec3(tip.x, tip.y / 2.0, tip.z - 1.0), STEEL);
    let arm = shop.fixture(vec3(0.2, 0.2, 1.2), tip - 0.5 * Vec3::Z, STEEL);
    // What is jointed to the tip overlaps it.
    shop.entity(arm).insert(CollisionLayers::NONE);
}

/// A servo leads a club round in a circle, inside a cone.
fn spherical(shop: &mut Workshop, site: Vec3, color: u32) -> Entity {
    stand(shop, site + HOOK);
    let club = shop.body(
        Capsule3d::new(0.24, 1.4),
        10.0,
        at(site + HOOK - Vec3::Y),
        color,
    );
    let joint = SphericalJoint::to_world(club).with_anchor(site + HOOK);
    let joint = joint.with_swing_limit(0.6).with_twist_limits(-0.5, 0.5);
    shop.spawn((joint, Steered)).id()
}

/// A motor turns a propeller.
fn revolute(shop: &mut Workshop, site: Vec3, color: u32) -> Entity {
    stand(shop, site + AXLE);
    let blade = shop.body(Cuboid::new(2.4, 0.4, 0.12), 10.0, at(site + AXLE), color);
    let joint = RevoluteJoint::to_world(blade).with_anchor(site + AXLE);
    shop.spawn(joint.with_motor(JointMotor::velocity(2.0, 50.0)))
        .id()
}

/// A lift takes a crate between two floors.
fn prismatic(shop: &mut Workshop, site: Vec3, color: u32) -> Entity {
    shop.fixture(
        vec3(0.3, HOOK.y, 0.2),
        site + HOOK / 2.0 - 0.75 * Vec3::Z,
        STEEL,
    );
    let bottom = site + 0.5 * Vec3::Y;
    let floor = shop.body(Cuboid::new(1.6, 0.2, 1.2), 10.0, at(bottom), color);
    shop.body(
        Cuboid::from_length(0.7),
        10.0,
        at(bottom + 0.45 * Vec3::Y),
        IRON,
    );
    let joint = PrismaticJoint::to_world(floor).with_anchor(bottom);
    let joint = joint.with_slider_axis(Vec3::Y).with_limits(0.0, 2.0);
    shop.spawn((joint, Steered)).id()
}

/// Welded steps stand out from the foot of the plinth, until they are hit.
fn fixed(shop: &mut Workshop, site: Vec3, color: u32) -> Entity {
    let mut below = None;
    let welds = [0.0, 1.0, 2.0, 3.0, 4.0].map(|index| {
        let foot = site + vec3(0.4 * index - 0.8, PLINTH.y + 0.02 + 0.55 * index, 0.0);
        let step = shop.body(
            Cuboid::new(0.7, 0.55, 0.7),
            5.0,
            at(foot + 0.275 * Vec3::Y),
            color,
        );
        let weld = match below.replace(step) {
            Some(below) => FixedJoint::new(below, step),
            None => FixedJoint::to_world(step),
        };
        (shop.spawn((weld.with_anchor(foot), JointStrength::torque(3000.0)))).id()
    });
    welds[0]
}

/// A double pendulum: a rod, and then a rope.
fn distance(shop: &mut Workshop, site: Vec3, color: u32) -> Entity {
    let hook = site + HOOK;
    stand(shop, hook);
    let [upper, lower] = [vec3(0.66, -0.88, 0.0), vec3(0.66, -2.08, 0.0)]
        .map(|offset| shop.body(Sphere::new(0.3), 5.0, at(hook + offset), color));
    shop.spawn(DistanceJoint::new(upper, lower).with_max_length(1.2));
    let rod = DistanceJoint::to_world(upper).with_anchor1(hook);
    shop.spawn(rod.with_length(1.1)).id()
}

/// A weight bobs.
fn spring(shop: &mut Workshop, site: Vec3, color: u32) -> Entity {
    let hook = site + HOOK;
    stand(shop, hook);
    let weight = shop.body(
        Cuboid::from_length(0.8),
        10.0,
        at(hook - 1.3 * Vec3::Y),
        color,
    );
    let joint = SpringJoint::to_world(weight)
        .with_anchor1(hook)
        .with_local_anchor2(0.4 * Vec3::Y)
        .with_rest_length(0.9)
        .with_stiffness(180.0);
    shop.spawn(joint).id()
}

/// A small wheel drives one of twice its size, against a brake.
fn gear(shop: &mut Workshop, site: Vec3, color: u32) -> Entity {
    let (drive, brake) = (
        JointMotor::velocity(2.0, 50.0),
        JointMotor::velocity(0.0, 20.0),
    );
    let wheels = [
        (0.45, vec3(0.6, 2.48, 0.0), drive),
        (0.9, vec3(-0.21, 1.4, 0.0), brake),
    ];
    let [small, large] = wheels.map(|(radius, centre, motor)| {
        stand(shop, site + centre);
        let hub = Cuboid::new(1.4 * radius, 1.4 * radius, 0.2);
        let wheel = shop.body(hub, 10.0, at(site + centre), color);
        shop.entity(wheel).insert(Cog(radius));
        let axle = RevoluteJoint::to_world(wheel).with_anchor(site + centre);
        shop.spawn(axle.with_motor(motor));
        wheel
    });
    shop.spawn(GearJoint::new(small, large).with_ratio(-0.5))
        .id()
}

/// A paddle spins about a pole, and bounces along it on a spring.
fn generic(shop: &mut Workshop, site: Vec3, color: u32) -> Entity {
    let pole = shop.fixture(vec3(0.14, HOOK.y, 0.14), site + HOOK / 2.0, STEEL);
    let top = site + 2.6 * Vec3::Y;
    let paddle = shop.body(Cuboid::new(1.7, 0.45, 0.5), 10.0, at(top), color);
    let bounce = JointAxis::FREE.with_motor(JointMotor::spring(0.0, 130.0, 0.0));
    let spin = JointAxis::FREE.with_motor(JointMotor::velocity(2.5, 50.0));
    let joint = GenericJoint::new(pole, paddle)
        .with_anchor(top)
        .with_basis(Quat::from_rotation_arc(Vec3::X, Vec3::Y))
        .with_linear_axes([bounce, JointAxis::LOCKED, JointAxis::LOCKED])
        .with_angular_axes([spin, JointAxis::LOCKED, JointAxis::LOCKED]);
    shop.spawn(joint).id()
}
