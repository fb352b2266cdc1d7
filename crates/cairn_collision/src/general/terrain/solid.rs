//! A convex solid as its vertices, edges and planes, in a mesh's axes.

use cairn_math::glam::{DVec3, Vec3};
use cairn_math::{Matrix, Quad, Real, Vector};

use crate::Pose;
use crate::bvh::Aabb;
use crate::convex::{Convex, Core};

/// Corner k of a cuboid is on the positive side of each axis whose bit it has.
const CUBOID_EDGES: [[u8; 2]; 12] = {
    let (mut edges, mut k) = ([[0; 2]; 12], 0);
    while k < 12 {
        let (bit, rest) = (1 << (k / 4), k % 4);
        let low = rest & (bit - 1) | (rest & !(bit - 1)) << 1;
        edges[k as usize] = [low, low | bit];
        k += 1;
    }
    edges
};

#[derive(Clone, Debug, Default)]
pub(super) struct Solid {
    /// Of its core.
    pub vertices: Vec<Vector>,
    /// A ball has one, from its centre to itself.
    pub edges: Vec<[u8; 2]>,
    /// In its own axes and from its centre. A round solid has none.
    pub planes: Vec<Quad>,
    pub axes: [Vector; 3],
    pub center: Vector,
    pub radius: f32,
    pub thickness: f32,
}

impl Solid {
    /// Returns the point of `frame` from which places are measured. None for a curved solid,
    /// and for one with both faces and a radius.
    #[inline]
    pub fn load(&mut self, solid: &Convex, frame: &Pose) -> Option<Vec3> {
        let center = frame.local_point(solid.center());
        let origin = center.as_vec3();
        let turn = frame.axes.transpose() * solid.pose.axes;
        self.axes =
            [turn.x_axis, turn.y_axis, turn.z_axis].map(|axis: DVec3| axis.as_vec3().into());
        self.center = (center - origin.as_dvec3()).as_vec3().into();
        (self.radius, self.thickness) = (solid.radius as f32, solid.thickness as f32);
        let (axes, center) = (self.axes(), self.center);
        let place = |local: Vector| center + axes * local;
        self.vertices.clear();
        self.edges.clear();
        self.planes.clear();
        match solid.core {
            Core::Segment(half) => {
                let ends = [half, -half].map(|end| place(Vector::Y * end as f32));
                self.vertices.extend(&ends[..1 + usize::from(half > 0.0)]);
                self.edges.push([0, u8::from(half > 0.0)]);
            }
            Core::Cuboid(_) | Core::Hull(_) if solid.radius > 0.0 => return None,
            Core::Cuboid(half) => {
                let half = Vector::from(half.as_vec3());
                let signs = |k: u8| Vector::new(sign(k & 1), sign(k & 2), sign(k & 4));
                self.vertices
                    .extend((0..8).map(|k| place(half.times(signs(k)))));
                self.edges.extend(CUBOID_EDGES);
                for (axis, level) in Matrix::IDENTITY.columns().into_iter().zip(half.to_array()) {
                    self.planes.extend([axis.quad(level), (-axis).quad(level)]);
                }
            }
            Core::Hull(hull) => {
                self.vertices
                    .extend(hull.arms.iter().map(|arm| place(Vector::truncate(arm.0))));
                self.edges.extend_from_slice(&hull.edges);
                self.planes.extend(&hull.planes);
            }
            _ => return None,
        }
        Some(origin)
    }

    #[inline(always)]
    pub fn axes(&self) -> Matrix {
        Matrix::new(self.axes[0], self.axes[1], self.axes[2])
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        let points = self.vertices.iter().map(|&at| Aabb { min: at, max: at });
        points.fold(Aabb::EMPTY, Aabb::union).grown(self.radius)
    }

    /// The least and the greatest height of its surface along a unit vector.
    #[inline(always)]
    pub fn span<T: Real>(&self, direction: Vector<T>) -> (T, T) {
        let (mut least, mut greatest) = (
            direction.x.constant(f32::MAX),
            direction.x.constant(f32::MIN),
        );
        for vertex in &self.vertices {
            let height = vertex.broadcast(least).dot(direction);
            (least, greatest) = (least.lesser(height), greatest.greater(height));
        }
        (least - self.radius, greatest + self.radius)
    }
}

fn sign(bit: u8) -> f32 {
    if bit == 0 { -1.0 } else { 1.0 }
}
