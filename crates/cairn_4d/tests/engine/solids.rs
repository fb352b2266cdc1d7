//! Each shape by its defining inequalities and its support value, written apart from the engine.

use cairn_4d::{Bivector, Part, Shape, Vec4};
use cairn_math::glam::{Vec2, Vec4Swizzles};

use crate::support::turn;

/// The 24-cell: every arrangement of (±1, ±1, 0, 0), times `size`.
pub fn twenty_four_cell(size: f32) -> Shape {
    let ends: Vec<Vec4> = Vec4::AXES
        .into_iter()
        .flat_map(|axis| [axis, -axis])
        .collect();
    let sums = ends.iter().flat_map(|&a| {
        ends.iter()
            .filter(move |b| a.dot(**b) == 0.0)
            .map(move |&b| (a + b) * size)
    });
    Shape::polytope(&sums.collect::<Vec<_>>()).unwrap()
}

pub fn convex() -> Vec<Shape> {
    vec![
        Shape::hypersphere(0.6),
        Shape::tesseract(Vec4::new(1.0, 0.8, 1.2, 0.9)),
        twenty_four_cell(0.6),
        Shape::spherinder(0.5, 1.2),
        Shape::cubinder(0.5, 0.8, 1.2),
        Shape::duocylinder(0.5, 0.7),
        Shape::duocone(0.8, 1.0),
        Shape::sphere_cone(0.8, 1.1),
        Shape::cylinder_cone(0.8, 1.1, 1.4),
        Shape::cone_prism(0.8, 1.1, 1.2),
        Shape::dicone(0.9, 1.1, 1.6),
    ]
}

pub fn rings() -> Vec<Shape> {
    vec![
        Shape::spheritorus(0.8, 0.3),
        Shape::torisphere(0.8, 0.25),
        Shape::tiger(0.8, 0.5, 0.25),
        Shape::ditorus(0.8, 0.4, 0.2),
    ]
}

pub fn compound() -> Shape {
    Shape::compound([
        Part::new(
            Shape::hypersphere(0.4),
            Vec4::new(0.6, 0.1, 0.0, 0.4),
            turn(Bivector::XY, 0.0),
        ),
        Part::new(
            Shape::cubinder(0.3, 0.6, 1.0),
            Vec4::X * -0.5,
            turn(Bivector::YW + Bivector::XZ, 25.0),
        ),
    ])
    .unwrap()
}

pub fn all() -> Vec<Shape> {
    [convex(), rings(), vec![compound()]].concat()
}

/// Negative inside and positive outside. It grows about as fast as the distance does.
pub fn excess(shape: &Shape, p: Vec4) -> f32 {
    let most = |values: &[f32]| values.iter().copied().fold(f32::MIN, f32::max);
    let (xy, zw, xz, w) = (p.xy().length(), p.zw().length(), p.xz().length(), p.w.abs());
    let left = |height: f32| 1.0 - p.y / height;
    match *shape {
        Shape::Hypersphere { radius } => p.length() - radius,
        Shape::Tesseract { size } => (p.abs() - size / 2.0).max_element(),
        Shape::Polytope(ref cell) => {
            let size = cell.vertices().next().unwrap().abs().max_element();
            most(&[
                p.abs().max_element() - size,
                p.abs().element_sum() / 2.0 - size,
            ])
        }
        Shape::Spherinder { radius, length } => {
            most(&[p.xyz().length() - radius, w - length / 2.0])
        }
        Shape::Cubinder {
            radius,
            depth,
            length,
        } => most(&[xy - radius, p.z.abs() - depth / 2.0, w - length / 2.0]),
        Shape::Duocylinder {
            radius_xy,
            radius_zw,
        } => most(&[xy - radius_xy, zw - radius_zw]),
        Shape::Duocone {
            radius_xy,
            radius_zw,
        } => xy / radius_xy + zw / radius_zw - 1.0,
        Shape::SphereCone { radius, height } => {
            most(&[p.xzw().length() - radius * left(height), -p.y])
        }
        Shape::CylinderCone {
            radius,
            height,
            length,
        } => most(&[
            xz - radius * left(height),
            w - length / 2.0 * left(height),
            -p.y,
        ]),
        Shape::ConePrism {
            radius,
            height,
            length,
        } => most(&[xz - radius * left(height), w - length / 2.0, -p.y]),
        Shape::Dicone {
            radius,
            height,
            length,
        } => most(&[xz - radius * left(height), w - length / 2.0 * p.y / height]),
        Shape::Spheritorus { radius, tube } => Vec2::new(xy - radius, zw).length() - tube,
        Shape::Torisphere { radius, tube } => {
            Vec2::new(p.xyz().length() - radius, w).length() - tube
        }
        Shape::Tiger {
            radius_xy,
            radius_zw,
            tube,
        } => Vec2::new(xy - radius_xy, zw - radius_zw).length() - tube,
        Shape::Ditorus { major, minor, tube } => {
            Vec2::new(Vec2::new(xy - major, p.z).length() - minor, w).length() - tube
        }
        Shape::Compound(ref compound) => {
            let parts = compound.parts().iter();
            parts
                .map(|part| excess(&part.shape, part.rotation.inverse() * (p - part.position)))
                .fold(f32::MAX, f32::min)
        }
        _ => unreachable!("no test has {shape:?}"),
    }
}

/// How far a shape reaches along the unit vector `d`.
pub fn reach(shape: &Shape, d: Vec4) -> f32 {
    let (xy, zw, xz, xyz, w) = (
        d.xy().length(),
        d.zw().length(),
        d.xz().length(),
        d.xyz().length(),
        d.w.abs() / 2.0,
    );
    match *shape {
        Shape::Hypersphere { radius } => radius,
        Shape::Tesseract { size } => d.abs().dot(size) / 2.0,
        Shape::Polytope(ref polytope) => polytope
            .vertices()
            .map(|vertex| vertex.dot(d))
            .fold(f32::MIN, f32::max),
        Shape::Spherinder { radius, length } => radius * xyz + length * w,
        Shape::Cubinder {
            radius,
            depth,
            length,
        } => radius * xy + depth * d.z.abs() / 2.0 + length * w,
        Shape::Duocylinder {
            radius_xy,
            radius_zw,
        } => radius_xy * xy + radius_zw * zw,
        Shape::Duocone {
            radius_xy,
            radius_zw,
        } => (radius_xy * xy).max(radius_zw * zw),
        Shape::SphereCone { radius, height } => (height * d.y).max(radius * d.xzw().length()),
        Shape::CylinderCone {
            radius,
            height,
            length,
        } => (height * d.y).max(radius * xz + length * w),
        Shape::ConePrism {
            radius,
            height,
            length,
        } => (height * d.y).max(radius * xz) + length * w,
        Shape::Dicone {
            radius,
            height,
            length,
        } => (height * d.y + length * w).max(radius * xz),
        Shape::Spheritorus { radius, tube } => radius * xy + tube,
        Shape::Torisphere { radius, tube } => radius * xyz + tube,
        Shape::Tiger {
            radius_xy,
            radius_zw,
            tube,
        } => radius_xy * xy + radius_zw * zw + tube,
        Shape::Ditorus { major, minor, tube } => major * xy + minor * xyz + tube,
        Shape::Compound(ref compound) => {
            let parts = compound.parts().iter();
            parts
                .map(|part| part.position.dot(d) + reach(&part.shape, part.rotation.inverse() * d))
                .fold(f32::MIN, f32::max)
        }
        _ => unreachable!("no test has {shape:?}"),
    }
}
