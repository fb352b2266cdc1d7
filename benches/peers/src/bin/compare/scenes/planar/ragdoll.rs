//! A jointed figure, seen from the side and facing along x.

use cairn_scene::{Joint, JointKind, Scene, Shape, Vec2, Vec3};

use super::body;

/// How far each limb starts from hanging straight, in rad. One of a pair is ahead, and one behind.
const STRIDE: f32 = 0.25;

/// From one joint of a limb to the next, in m.
const BONE: f32 = 0.42;

// The lowest and highest turn of each joint from standing straight, in rad.
const WAIST: [f32; 2] = [-0.8, 0.3];
const NECK: [f32; 2] = [-0.6, 0.5];
const HIP: [f32; 2] = [-0.5, 1.6];
const KNEE: [f32; 2] = [-2.2, 0.0];
const SHOULDER: [f32; 2] = [-0.9, 2.4];
const ELBOW: [f32; 2] = [0.0, 2.3];

/// Adds figures of 11 bodies and 10 hinges to one scene.
pub struct Ragdolls {
    trunk: usize,
    head: usize,
    limb: usize,
    count: u32,
}

impl Ragdolls {
    pub fn new(scene: &mut Scene) -> Self {
        let mut add_stadium = |radius, length| scene.add_shape(Shape::Stadium { radius, length });
        Self {
            trunk: add_stadium(0.13, 0.14),
            limb: add_stadium(0.07, 0.3),
            head: scene.add_shape(Shape::Circle { radius: 0.12 }),
            count: 0,
        }
    }

    /// Every part of it is within 1 m of its `hips`.
    pub fn add(&mut self, scene: &mut Scene, hips: Vec2, tilt: f32) {
        // Its limbs overlap, so it is not in its own mask. The first layer is left to the level.
        let layer = 2 << (self.count % 31);
        self.count += 1;
        let up = |angle: f32| Vec2::from_angle(angle).perp();
        let spine = |height: f32| hips + height * up(tilt);
        let mut add = |shape, center, angle, hinge: Option<(usize, Vec2, [f32; 2])>| {
            let mut part = body(shape, center);
            (part.angle, part.layers, part.mask) = (angle, layer, !layer);
            let index = scene.add_body(part);
            if let Some((parent, anchor, range)) = hinge {
                let bend = angle - scene.bodies[parent].angle;
                let kind = JointKind::hinge(Vec3::Z, Some(range.map(|limit| limit - bend)));
                let joint = Joint::new(kind, [parent, index], anchor.extend(0.0));
                scene.joints.push(joint);
            }
            index
        };
        let pelvis = add(self.trunk, hips, tilt, None);
        let waist = (pelvis, spine(0.16), WAIST);
        let chest = add(self.trunk, spine(0.32), tilt, Some(waist));
        let neck = (chest, spine(0.53), NECK);
        add(self.head, spine(0.66), tilt, Some(neck));
        for angle in [tilt - STRIDE, tilt + STRIDE] {
            for (root, socket, [swing, bend]) in [
                (pelvis, spine(-0.1), [HIP, KNEE]),
                (chest, spine(0.44), [SHOULDER, ELBOW]),
            ] {
                let down = |bones: f32| socket - bones * BONE * up(angle);
                let upper = add(self.limb, down(0.5), angle, Some((root, socket, swing)));
                add(self.limb, down(1.5), angle, Some((upper, down(1.0), bend)));
            }
        }
    }
}
