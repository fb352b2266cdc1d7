//! A small jointed figure.

use cairn_scene::{Body, Joint, JointKind, Quat, Scene, Shape, Vec3};

/// The indices of a figure's shapes.
#[derive(Clone, Copy)]
pub struct Parts {
    trunk: usize,
    head: usize,
    limb: usize,
}

impl Parts {
    /// Adds them to a scene.
    pub fn add(scene: &mut Scene) -> Self {
        Self {
            trunk: scene.add_shape(Shape::Cuboid {
                size: Vec3::new(0.4, 0.3, 0.22),
            }),
            head: scene.add_shape(Shape::Sphere { radius: 0.12 }),
            limb: scene.add_shape(Shape::Capsule {
                radius: 0.07,
                length: 0.26,
            }),
        }
    }
}

/// 11 bodies and 10 joints.
pub fn add_figure(scene: &mut Scene, parts: Parts, feet: Vec3, tilt: Quat) {
    let place = |x, y| feet + tilt * Vec3::new(x, y, 0.0);
    let hinge = |low, high| JointKind::hinge(tilt * Vec3::X, Some([low, high]));
    let mut add = |shape, center, joint: Option<(usize, JointKind, Vec3)>| {
        let mut body = Body::new(shape, center);
        body.rotation = tilt;
        let index = scene.add_body(body);
        let join = |(parent, kind, anchor)| Joint::new(kind, [parent, index], anchor);
        scene.joints.extend(joint.map(join));
        index
    };
    let hips = add(parts.trunk, place(0.0, 1.05), None);
    let waist = (hips, hinge(-0.5, 0.5), place(0.0, 1.22));
    let chest = add(parts.trunk, place(0.0, 1.4), Some(waist));
    let neck = (chest, hinge(-0.6, 0.6), place(0.0, 1.6));
    add(parts.head, place(0.0, 1.75), Some(neck));
    for side in [-1.0, 1.0] {
        for (root, x, top) in [(hips, 0.11 * side, 0.88), (chest, 0.3 * side, 1.55)] {
            let socket = (root, JointKind::Ball, place(x, top));
            let upper = add(parts.limb, place(x, top - 0.21), Some(socket));
            let bend = (upper, hinge(0.0, 2.2), place(x, top - 0.42));
            add(parts.limb, place(x, top - 0.63), Some(bend));
        }
    }
}
