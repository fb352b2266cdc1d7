//! Mass, centre of mass and inertia.

use core::f32::consts::PI;

use cairn_math::glam::{Mat3, Vec3};
use cairn_math::{Matrix, Quaternion, Vector, atan2};

use crate::Shape;

/// How a solid resists being moved and turned, in its own axes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MassProperties {
    /// In kg.
    pub mass: f32,
    /// The centre of mass, in m from the shape's origin.
    pub center: Vec3,
    /// The inertia tensor about the centre of mass, in kg·m².
    pub inertia: Mat3,
}

impl Shape {
    /// The properties of this shape, filled evenly at `density` kg/m³.
    pub fn mass_properties(&self, density: f32) -> MassProperties {
        let (mass, moments) = match *self {
            Self::Sphere { radius } => capsule(density, radius, 0.0),
            Self::Capsule { radius, length } => capsule(density, radius, length),
            Self::Cuboid { size } => {
                let mass = density * size.x * size.y * size.z;
                let [x, y, z] = (size * size).to_array();
                (mass, Vec3::new(y + z, x + z, x + y) * (mass / 12.0))
            }
        };
        MassProperties {
            mass,
            center: Vec3::ZERO,
            inertia: Mat3::from_diagonal(moments),
        }
    }
}

/// A cylinder plus two half balls, each with its centre of mass 3r/8 past an end.
fn capsule(density: f32, radius: f32, length: f32) -> (f32, Vec3) {
    let square = radius * radius;
    let cylinder = density * PI * square * length;
    let ball = density * (4.0 / 3.0) * PI * square * radius;
    let along = cylinder * square / 2.0 + ball * (0.4 * square);
    let across = cylinder * (square / 4.0 + length * length / 12.0)
        + ball * (0.4 * square + length * length / 4.0 + 0.375 * length * radius);
    (cylinder + ball, Vec3::new(across, along, across))
}

impl MassProperties {
    /// The principal moments, with the middle one in y, and the rotation from their axes to the
    /// shape's. By Jacobi's method.
    #[doc(hidden)]
    pub fn principal(&self) -> (Vector, Quaternion) {
        const SWEEPS: usize = 6;
        let inertia = Matrix::from(self.inertia);
        let element = |axes: Quaternion, row: usize, column: usize| {
            let axes = axes.to_matrix().columns();
            axes[row].dot(inertia * axes[column])
        };
        let mut axes = Quaternion::IDENTITY;
        for turn in 0..3 * SWEEPS {
            let (about, i, j) = (turn % 3, (turn + 1) % 3, (turn + 2) % 3);
            let coupling = element(axes, i, j);
            if coupling != 0.0 {
                let spread = element(axes, i, i) - element(axes, j, j);
                let angle = 0.5 * atan2(2.0 * coupling * spread.signum(), spread.abs());
                let axis = Matrix::IDENTITY.columns()[about];
                axes = (axes * Quaternion::from_rotation_vector(axis * angle)).normalize();
            }
        }
        let [x, y, z] = [0, 1, 2].map(|axis| element(axes, axis, axis));
        let between = |middle: f32, a: f32, b: f32| a.min(b) <= middle && middle <= a.max(b);
        // A third of a turn about (1, 1, 1) takes x to y, y to z and z to x.
        let cycle = Quaternion::from_array([0.5; 4]);
        if between(y, x, z) {
            (Vector::new(x, y, z), axes)
        } else if between(z, x, y) {
            (Vector::new(y, z, x), axes * cycle)
        } else {
            (Vector::new(z, x, y), axes * cycle.conjugate())
        }
    }
}
