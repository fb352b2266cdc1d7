//! A small four-dimensional heap, with a shape of each family and a driven joint.

use cairn_4d::*;

const STEPS: u32 = 150;

/// The hash of the state at the end.
pub fn hash(simd: SimdLevel, executor: &dyn Executor) -> Result<u64, Error> {
    let mut world = World::new();
    let mut settings = world.settings().clone();
    settings.simd = simd;
    world.set_settings(settings)?;
    let floor = Collider::new(Shape::half_space(Vec4::Y));
    world.add_body(&BodyDef::new(BodyKind::Static).with_collider(floor))?;

    let corners = Vec4::AXES.map(|axis| [axis * 0.7, axis * -0.6]).concat();
    let shapes = [
        Shape::tesseract(Vec4::ONE),
        Shape::hypersphere(0.5),
        Shape::tesseract(Vec4::splat(0.7)),
        Shape::polytope(&corners)?,
        Shape::duocylinder(0.4, 0.5),
        Shape::sphere_cone(0.5, 0.8),
        Shape::spheritorus(0.5, 0.2),
    ];
    let mut bodies = Vec::new();
    for (shape, level) in shapes.into_iter().zip(1u8..) {
        let place = Vec4::new(0.07, 1.3, -0.05, 0.09) * f32::from(level);
        let def = BodyDef::default().with_collider(Collider::new(shape).with_restitution(0.3));
        bodies.push(world.add_body(&def.with_position(place))?);
    }
    let hinge = JointKind::Hinge(Some(Motor::velocity(2.0, 5.0)));
    let [below, above] =
        [bodies[1], bodies[2]].map(|body| world.joint_frame(body, Vec4::Y * 3.3, Rotor::IDENTITY));
    world.add_joint(&JointDef::new(hinge, bodies[1], bodies[2]).with_frames(below?, above?))?;

    for _ in 0..STEPS {
        world.step_on(1.0 / 60.0, executor)?;
    }
    Ok(world.state_hash())
}
