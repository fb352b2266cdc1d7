//! Every shape as numbered convex pieces.

use cairn_math::glam::{DMat3, DVec3};
use cairn_math::{SimdLevel, dispatch};

use crate::Shape;
use crate::bvh::{Aabb, Bvh};
use crate::convex::{Convex, Core};
use crate::pose::Pose;

/// A shape and where it is.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "hidden, and serves only the solver")]
pub struct Placed<'a> {
    pub shape: &'a Shape,
    pub pose: Pose,
}

impl<'a> Placed<'a> {
    /// The pieces of a shape with a volume.
    pub(crate) fn solids(&self) -> impl Iterator<Item = Convex<'a>> {
        let count = match self.shape {
            Shape::Compound(compound) => compound.parts().len(),
            shape => usize::from(shape.has_volume()),
        };
        (0..count as u32).map(|index| self.piece(index, &Aabb::EMPTY))
    }

    /// The centre and the thickness of each piece of a shape with a volume.
    pub fn centers(&self) -> impl Iterator<Item = (DVec3, f64)> {
        self.solids().map(|solid| (solid.center(), solid.thickness))
    }

    /// Visits the pieces that may meet `region`, which is in the shape's own axes.
    #[inline]
    pub(crate) fn each_piece_in(&self, simd: SimdLevel, region: Aabb, mut visit: impl FnMut(u32)) {
        let Some(tree) = self.tree() else {
            return visit(0);
        };
        let scale = self.tree_scale();
        let region = if scale == DVec3::ONE {
            region
        } else {
            region.divided_by(scale)
        };
        dispatch!(simd, simd => tree.query(simd, region, &mut visit));
    }

    /// Whether it is a convex solid that turns a flat face, or that face's rim, toward a unit vector.
    pub fn has_face_toward(&self, direction: DVec3) -> bool {
        Convex::of(self.shape, &self.pose)
            .is_some_and(|solid| solid.radius == 0.0 && solid.face_normal(direction) != DVec3::ZERO)
    }

    /// The point on a round piece's axis that its surface at `point` rolls about.
    pub fn hub(&self, piece: u32, point: DVec3) -> Option<DVec3> {
        let piece = self.piece(piece, &Aabb::EMPTY);
        let (Core::Segment(half_height)
        | Core::Cylinder { half_height, .. }
        | Core::Cone { half_height, .. }) = piece.core
        else {
            return None;
        };
        let height = piece.pose.local_point(point).y;
        Some(
            piece
                .pose
                .point(DVec3::Y * height.clamp(-half_height, half_height)),
        )
    }

    /// None for a shape of one piece.
    pub(crate) fn tree(&self) -> Option<&'a Bvh> {
        match self.shape {
            Shape::Compound(compound) => Some(&compound.0.tree),
            Shape::Mesh(mesh) => Some(mesh.tree()),
            Shape::Polyline(line) => Some(line.tree()),
            _ => None,
        }
    }

    /// From the tree's coordinates to the shape's.
    pub(crate) fn tree_scale(&self) -> DVec3 {
        match self.shape {
            Shape::Mesh(mesh) => mesh.scale.as_dvec3(),
            _ => DVec3::ONE,
        }
    }

    /// A half-space is one block, so large that nothing in `region` can tell.
    #[inline(always)]
    pub(crate) fn piece(&self, index: u32, region: &Aabb) -> Convex<'a> {
        let (shape, pose) = match self.shape {
            Shape::Mesh(mesh) => {
                return Convex::bare(Core::Triangle(mesh.triangle(index)), self.pose);
            }
            Shape::Polyline(line) => {
                return Convex::bare(Core::Edge(line.segment(index)), self.pose);
            }
            Shape::Compound(compound) => (
                &compound.0.parts[index as usize].0,
                self.pose.then(&compound.0.poses[index as usize]),
            ),
            shape => (shape, self.pose),
        };
        Convex::of(shape, &pose).unwrap_or_else(|| block_under(shape, &pose, region))
    }
}

fn block_under(half_space: &Shape, pose: &Pose, region: &Aabb) -> Convex<'static> {
    let up = match half_space {
        Shape::HalfSpace { normal } => normal.as_dvec3().normalize(),
        _ => DVec3::Y,
    };
    let ([min, max], (z, x)) = (region.corners(), up.any_orthonormal_pair());
    let middle = 0.5 * (min + max);
    let half = 1.0 + 2.0 * (min.distance(max) + middle.dot(up).abs());
    let block = Pose {
        origin: middle.reject_from_normalized(up) - up * half,
        axes: DMat3::from_cols(x, up, z),
    };
    Convex::bare(Core::Cuboid(DVec3::splat(half)), pose.then(&block))
}
