//! Shapes under scale, mirrors and shear.

use std::sync::OnceLock;

use cairn_math::glam::{DAffine3, DMat3, DQuat, DVec3, Quat, Vec3};

use crate::{Hull, Pose, Shape, ShapeError};

/// Scale shrinks no width below this, in m, so that a body may grow from a scale of zero.
const LEAST_WIDTH: f32 = 1e-3;

/// Factors within this share of each other leave a round shape round. A hull is no truer.
const ROUND_TOLERANCE: f32 = 0.01;

/// Axes within this cosine of a right angle are not sheared.
pub(crate) const SHEAR_TOLERANCE: f64 = 1e-4;

/// A convex solid, with its position and rotation.
type Part = (Shape, Vec3, Quat);

pub(crate) fn is_like(a: f32, b: f32) -> bool {
    (a - b).abs() <= ROUND_TOLERANCE * a.max(b)
}

impl Shape {
    /// The shape stretched along its axes, about its origin. A negative factor mirrors it, and no
    /// factor makes a solid's width less than 1 mm.
    ///
    /// A round shape that does not stay round becomes a hull of up to 242 points. A capsule
    /// that is stretched along y keeps round ends. A border takes the least of the factors. A planar
    /// shape ignores z.
    pub fn scaled(&self, scale: Vec3) -> Result<Self, ShapeError> {
        self.validate()?;
        let scale = if self.is_planar() {
            scale.with_z(1.0)
        } else {
            scale
        };
        if scale == Vec3::ONE {
            return Ok(self.clone());
        } else if !scale.is_finite() {
            return Err(ShapeError::Scale(scale));
        }
        let [min, max] = self.bounds(&Pose::IDENTITY).corners();
        // A sheet may be flat, and must still move along its flat axis.
        let widths = match self.is_sheet() {
            true => DVec3::splat((max - min).max_element()),
            false => max - min,
        };
        let least = (LEAST_WIDTH / widths.as_vec3()).clamp(Vec3::splat(1e-6), Vec3::ONE);
        let size = scale.abs().max(least);
        let (scale, wide) = (size.copysign(scale), size.x.max(size.z));
        let stays_round = is_like(size.x, size.z);
        Ok(match *self {
            Self::Cuboid { size: own } => Self::Cuboid { size: own * size },
            Self::Sphere { radius } if stays_round && is_like(wide, size.y) => {
                Self::sphere(radius * size.max_element())
            }
            Self::Capsule { radius, length } if stays_round => {
                let height = (length + 2.0 * radius) * size.y;
                Self::capsule(radius * wide, (height - 2.0 * radius * wide).max(0.0))
            }
            Self::Cylinder { radius, height } if stays_round => {
                Self::cylinder(radius * wide, height * size.y)
            }
            Self::Cone { radius, height } if stays_round => {
                let cone = Self::cone(radius * wide, height * size.y);
                let upside_down = Quat::from_xyzw(1.0, 0.0, 0.0, 0.0);
                match scale.y < 0.0 {
                    true => Self::compound(&[(cone, Vec3::ZERO, upside_down)])?,
                    false => cone,
                }
            }
            Self::Hull(ref hull) => Self::Hull(hull.scaled(scale)?),
            Self::Mesh(ref mesh) => Self::Mesh(mesh.scaled(scale)?),
            Self::HalfSpace { normal } => Self::half_space(normal / scale),
            Self::Rounded(ref rounded) => {
                (rounded.core().scaled(scale)?).rounded(rounded.radius() * size.min_element())?
            }
            Self::Compound(_) => {
                Self::compound(&self.parts_under(&DAffine3::from_scale(scale.as_dvec3()))?)?
            }
            _ if self.is_planar() => self.scaled_in_plane(scale.truncate())?,
            _ => self.hull_under(&DMat3::from_diagonal(scale.as_dvec3()))?,
        })
    }

    /// The convex solids that this one becomes under an invertible map: one for each that it has.
    #[doc(hidden)]
    pub fn parts_under(&self, map: &DAffine3) -> Result<Vec<Part>, ShapeError> {
        self.validate()?;
        let Self::Compound(compound) = self else {
            return Ok(vec![self.part_under(map)?]);
        };
        let placed = compound.parts().iter().zip(&compound.0.poses);
        let mapped = placed.map(|((shape, ..), pose)| {
            shape.part_under(&(*map * DAffine3::from_mat3_translation(pose.axes, pose.origin)))
        });
        mapped.collect()
    }

    fn part_under(&self, map: &DAffine3) -> Result<Part, ShapeError> {
        if self.is_planar() {
            return self.planar_part_under(map);
        }
        let (position, matrix) = (map.translation.as_vec3(), map.matrix3);
        let columns = [matrix.x_axis, matrix.y_axis, matrix.z_axis];
        let [x, y, z] = columns.map(DVec3::normalize_or_zero);
        let shear = DVec3::new(x.dot(y), y.dot(z), z.dot(x)).abs().max_element();
        // What is too flat for a hull is too flat for its shear to show.
        if shear > SHEAR_TOLERANCE
            && let Ok(hull) = self.hull_under(&matrix)
        {
            return Ok((hull, position, Quat::IDENTITY));
        }
        // A mirror goes to x, where it leaves a cone as it is.
        let z = z
            .reject_from_normalized(y)
            .normalize_or(y.any_orthonormal_vector());
        let rotation = DQuat::from_mat3(&DMat3::from_cols(y.cross(z), y, z));
        let mut scale = DVec3::from(columns.map(DVec3::length));
        scale.x = scale.x.copysign(matrix.determinant());
        Ok((self.scaled(scale.as_vec3())?, position, rotation.as_quat()))
    }

    /// Each kind of solid is wrapped once, at a unit size. Wrapping takes milliseconds.
    fn hull_under(&self, matrix: &DMat3) -> Result<Self, ShapeError> {
        static WRAPPED: [OnceLock<Result<Hull, ShapeError>>; 5] = [const { OnceLock::new() }; 5];
        let upright = |radius: f32, height: f32| Vec3::new(radius, height, radius);
        let (kind, unit, size, lengthening) = match *self {
            Self::Hull(ref hull) => return hull.mapped(matrix, 0.0).map(Self::Hull),
            Self::Rounded(ref rounded) => {
                let least = DVec3::from([0, 1, 2].map(|k| matrix.col(k).length())).min_element();
                return (rounded.core().hull_under(matrix)?)
                    .rounded(rounded.radius() * least as f32);
            }
            Self::Cuboid { size } => (0, Self::cuboid(1.0, 1.0, 1.0), size, 0.0),
            Self::Capsule { radius, length } if length > ROUND_TOLERANCE * radius => (
                1,
                Self::capsule(1.0, 2.0),
                Vec3::splat(radius),
                0.5 * f64::from(length / radius) - 1.0,
            ),
            Self::Sphere { radius } | Self::Capsule { radius, .. } => {
                (2, Self::sphere(1.0), Vec3::splat(radius), 0.0)
            }
            Self::Cylinder { radius, height } => {
                (3, Self::cylinder(1.0, 1.0), upright(radius, height), 0.0)
            }
            Self::Cone { radius, height } => {
                (4, Self::cone(1.0, 1.0), upright(radius, height), 0.0)
            }
            // Any other solid is wrapped as it is. What is no solid has no facets, and is refused.
            _ => return self.wrapped()?.mapped(matrix, 0.0).map(Self::Hull),
        };
        let wrapped = WRAPPED[kind].get_or_init(|| unit.wrapped());
        let matrix = *matrix * DMat3::from_diagonal(size.as_dvec3());
        wrapped
            .clone()?
            .mapped(&matrix, lengthening)
            .map(Self::Hull)
    }

    fn wrapped(&self) -> Result<Hull, ShapeError> {
        let mut points = Vec::new();
        self.each_facet(|corners| points.extend(corners.map(|at| at.as_vec3())));
        match points.is_empty() {
            true => Err(ShapeError::Flat),
            false => Hull::new(&points),
        }
    }
}
