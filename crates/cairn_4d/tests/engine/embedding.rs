//! A 3D scene, drawn out along w, moves as the 3D engine moves it.

use cairn_4d::{
    Bivector, BodyDef, BodyId, BodyKind, Collider, JointDef, JointKind, Rotor, Shape, World,
};
use cairn_solver::{self as flat, Quat, Vec3};

use crate::support::*;

/// One scene in both engines. Each shape is 1 m long in w, so that densities carry over.
#[derive(Default)]
struct Twins {
    flat: flat::World,
    world: World,
    bodies: Vec<(flat::BodyId, BodyId)>,
}

impl Twins {
    fn add(&mut self, def: flat::BodyDef, shape: Shape) {
        let source = def.collider.as_ref().unwrap();
        let collider = Collider::new(shape)
            .with_friction(source.material.friction)
            .with_restitution(source.material.restitution);
        let twin = BodyDef::new(def.kind)
            .with_collider(collider)
            .with_position(def.position.extend(0.0))
            .with_rotation(Rotor::from_quat(def.rotation))
            .with_linear_velocity(def.linear_velocity.extend(0.0))
            .with_angular_velocity(Bivector::from_axis(def.angular_velocity));
        self.bodies.push((
            self.flat.add_body(&def).unwrap(),
            self.world.add_body(&twin).unwrap(),
        ));
    }

    fn add_box(&mut self, def: flat::BodyDef, size: Vec3) {
        let collider = flat::Collider::new(flat::Shape::cuboid(size.x, size.y, size.z));
        self.add(
            def.with_collider(collider),
            Shape::tesseract(size.extend(1.0)),
        );
    }

    fn add_ball(&mut self, def: flat::BodyDef, restitution: f32) {
        let collider = flat::Collider::new(flat::Shape::sphere(0.4)).with_restitution(restitution);
        self.add(def.with_collider(collider), Shape::spherinder(0.4, 1.0));
    }
}

#[test]
fn a_3d_scene_moves_as_it_does_in_3d() {
    let mut twins = Twins::default();
    let at = |x: f32, y: f32, z: f32| flat::BodyDef::default().with_position(Vec3::new(x, y, z));
    let floor = flat::Collider::new(flat::Shape::cuboid(60.0, 1.0, 60.0));
    let fixed = flat::BodyDef::new(BodyKind::Static).with_position(Vec3::Y * -0.5);
    twins.add(
        fixed.with_collider(floor),
        Shape::tesseract(Vec3::new(60.0, 1.0, 60.0).extend(4.0)),
    );
    // A stack, a skid, a box that topples, a brick that tumbles high above, a roll and a bounce.
    (0..3).for_each(|level| {
        twins.add_box(at(0.1 * level as f32, 0.5 + level as f32, 0.0), Vec3::ONE)
    });
    twins.add_box(
        at(0.0, 0.25, 4.0).with_linear_velocity(Vec3::new(5.0, 0.0, 1.0)),
        Vec3::new(1.0, 0.5, 1.0),
    );
    twins.add_box(
        at(0.0, 1.0, 8.0).with_rotation(Quat::from_rotation_z(0.4)),
        Vec3::new(0.4, 2.0, 1.0),
    );
    twins.add_box(
        at(0.0, 99.0, 12.0).with_angular_velocity(Vec3::new(1.0, 3.0, 0.5)),
        Vec3::new(0.4, 1.0, 2.0),
    );
    twins.add_ball(
        at(0.0, 0.4, -4.0).with_linear_velocity(Vec3::new(3.0, 0.0, -1.0)),
        0.0,
    );
    twins.add_ball(at(-4.0, 3.0, 0.0), 0.6);
    // A pendulum that swings in a cone.
    twins.add_box(
        at(-7.0, 5.0, 0.0).with_linear_velocity(Vec3::Z * 2.0),
        Vec3::new(1.0, 0.4, 0.6),
    );
    let ((flat_bob, bob), pivot) = (*twins.bodies.last().unwrap(), Vec3::new(-8.0, 6.0, 0.0));
    let [a, b] = [flat::BodyId::WORLD, flat_bob]
        .map(|end| twins.flat.joint_frame(end, pivot, Quat::IDENTITY).unwrap());
    twins
        .flat
        .add_joint(
            &flat::JointDef::new(flat::JointKind::ball(), flat::BodyId::WORLD, flat_bob)
                .with_frames(a, b),
        )
        .unwrap();
    let [a, b] = [BodyId::WORLD, bob].map(|end| {
        twins
            .world
            .joint_frame(end, pivot.extend(0.0), Rotor::IDENTITY)
            .unwrap()
    });
    twins
        .world
        .add_joint(&JointDef::new(JointKind::Ball, BodyId::WORLD, bob).with_frames(a, b))
        .unwrap();

    let mut errors = vec![0f32; twins.bodies.len()];
    for _ in 0..180 {
        twins.flat.step(DT).unwrap();
        twins.world.step(DT).unwrap();
        for (error, &(flat_body, body)) in errors.iter_mut().zip(&twins.bodies) {
            let (wanted, corner) = (twins.flat.body(flat_body).unwrap(), Vec3::splat(0.25));
            let wanted = (wanted.position + wanted.rotation * corner).extend(0.0);
            *error = error.max(point(&twins.world, body, corner.extend(0.0)).distance(wanted));
        }
    }
    assert!(errors.iter().all(|&error| error < 0.03), "{errors:?}");
}
