//! Mass, centre of mass and inertia.

use core::f32::consts::PI;

use cairn_math::glam::{DMat3, DVec3, Mat3, Vec3};
use cairn_math::{Matrix, Quaternion, Vector, atan2};
use serde::{Deserialize, Serialize};

use crate::planar::Outline;
use crate::{Pose, Shape};

/// How a solid resists being moved and turned, in its own axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MassProperties {
    /// In kg.
    pub mass: f32,
    /// The centre of mass, in m from the shape's origin.
    pub center: Vec3,
    /// The inertia tensor about the centre of mass, in kg·m². In the plane only the moment about z
    /// counts.
    pub inertia: Mat3,
}

impl Shape {
    /// The properties of this shape, filled evenly at `density` kg/m³, or in the plane kg/m². All
    /// are zero for a shape with no [volume](Self::has_volume).
    pub fn mass_properties(&self, density: f32) -> MassProperties {
        let (mass, moments) = match *self {
            Self::Sphere { radius } => capsule(density, radius, 0.0),
            Self::Capsule { radius, length } => capsule(density, radius, length),
            Self::Cuboid { size } => {
                let mass = density * size.x * size.y * size.z;
                let [x, y, z] = (size * size).to_array();
                (mass, Vec3::new(y + z, x + z, x + y) * (mass / 12.0))
            }
            Self::Cylinder { radius, height } => {
                let (square, mass) = (radius * radius, density * PI * radius * radius * height);
                let across = square / 4.0 + height * height / 12.0;
                (mass, Vec3::new(across, square / 2.0, across) * mass)
            }
            Self::Cone { radius, height } => {
                let (square, mass) = (
                    radius * radius,
                    density * PI * radius * radius * height / 3.0,
                );
                let across = 0.15 * square + 0.0375 * height * height;
                (mass, Vec3::new(across, 0.3 * square, across) * mass)
            }
            Self::Hull(ref hull) => return hull.0.mass.times(density),
            Self::Polygon(ref polygon) => return polygon.0.mass.times(density),
            Self::Rectangle { .. } => {
                let own = Outline::of(self).map(|outline| outline.mass().times(density));
                own.map_or((0.0, Vec3::ZERO), |own| {
                    (own.mass, Vec3::splat(own.inertia.z_axis.z))
                })
            }
            Self::Compound(ref compound) => return compound.0.mass.times(density),
            Self::Rounded(ref rounded) => return rounded.core().mass_properties(density),
            Self::Mesh(_) | Self::Polyline(_) | Self::HalfSpace { .. } => (0.0, Vec3::ZERO),
        };
        MassProperties {
            mass,
            center: self.center(),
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

fn outer_square(vector: DVec3) -> DMat3 {
    DMat3::from_cols(vector * vector.x, vector * vector.y, vector * vector.z)
}

/// The inertia of a mass whose second moments, the integrals of x·xᵀ, are `spread`.
fn inertia_of(spread: DMat3) -> DMat3 {
    let trace = spread.x_axis.x + spread.y_axis.y + spread.z_axis.z;
    DMat3::from_diagonal(DVec3::splat(trace)) - spread
}

impl MassProperties {
    /// A mass in kg at the origin, with this inertia in kg·m².
    pub const fn new(mass: f32, inertia: Mat3) -> Self {
        let center = Vec3::ZERO;
        Self {
            mass,
            center,
            inertia,
        }
    }

    /// The same solid, `factor` times as dense.
    #[doc(hidden)]
    pub fn times(self, factor: f32) -> Self {
        Self {
            mass: self.mass * factor,
            center: self.center,
            inertia: self.inertia * factor,
        }
    }

    /// With its moment about z about every axis. The others then need no check, and it never tumbles.
    #[doc(hidden)]
    pub fn in_plane(self) -> Self {
        let inertia = Mat3::from_diagonal(Vec3::splat(self.inertia.z_axis.z));
        Self { inertia, ..self }
    }

    /// At a density of 1, as the sum of the tetrahedra from the first vertex to each triangle.
    pub(crate) fn of_polyhedron(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Self {
        let apex = vertices[0].as_dvec3();
        let (mut mass, mut moment, mut spread) = (0.0, DVec3::ZERO, DMat3::ZERO);
        for corners in triangles {
            let [a, b, c] = corners.map(|corner| vertices[corner as usize].as_dvec3() - apex);
            let (volume, sum) = (a.dot(b.cross(c)) / 6.0, a + b + c);
            mass += volume;
            moment += sum * (volume / 4.0);
            let squares = outer_square(a) + outer_square(b) + outer_square(c) + outer_square(sum);
            spread += squares * (volume / 20.0);
        }
        let center = moment / mass;
        Self {
            mass: mass as f32,
            center: (apex + center).as_vec3(),
            inertia: inertia_of(spread - outer_square(center) * mass).as_mat3(),
        }
    }

    /// Of the same solid under a linear map M. Its spread ∫rrᵀ dm becomes |det M|·M S Mᵀ.
    pub(crate) fn mapped(&self, matrix: &DMat3) -> Self {
        let (inertia, growth) = (self.inertia.as_dmat3(), matrix.determinant().abs());
        let half_trace = 0.5 * (inertia.x_axis.x + inertia.y_axis.y + inertia.z_axis.z);
        let spread = *matrix * (DMat3::IDENTITY * half_trace - inertia) * matrix.transpose();
        Self {
            mass: (f64::from(self.mass) * growth) as f32,
            center: (*matrix * self.center.as_dvec3()).as_vec3(),
            inertia: inertia_of(spread * growth).as_mat3(),
        }
    }

    /// Of solids with their densities, by the parallel axis theorem.
    pub(crate) fn of_parts<'a>(parts: impl Iterator<Item = ((&'a Shape, &'a Pose), f32)>) -> Self {
        let (mut mass, mut moment, mut inertia) = (0.0, DVec3::ZERO, DMat3::ZERO);
        for ((shape, pose), density) in parts {
            let own = shape.mass_properties(density);
            let (own_mass, center) = (f64::from(own.mass), pose.point(own.center.as_dvec3()));
            mass += own_mass;
            moment += center * own_mass;
            inertia += pose.axes * own.inertia.as_dmat3() * pose.axes.transpose()
                + inertia_of(outer_square(center) * own_mass);
        }
        let center = moment / mass;
        Self {
            mass: mass as f32,
            center: center.as_vec3(),
            inertia: (inertia - inertia_of(outer_square(center) * mass)).as_mat3(),
        }
    }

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
