//! A polytope on a mesh that bends gently: triangles, vertices and edges in lanes.
//!
//! Such a surface can be touched in three ways: by a vertex of the solid on a triangle, by a face of
//! it on a convex vertex, and by an edge of it on a convex edge. Flat and concave edges need no test,
//! and so cannot be bumped into. Near a rim or a sharp ridge, deep in, or at a bullet's speed, it
//! gives up, and [each triangle](super::internal_edges) is collided alone.

mod ridges;
mod solid;
mod triangles;

use cairn_math::glam::{DVec3, Vec3};
use cairn_math::{Real, SimdLevel, Vector, dispatch};

use super::Approach;
use crate::convex::{Candidate, Convex};
use crate::{Mesh, Shape};
use ridges::Ridges;
use solid::Solid;
use triangles::Triangles;

/// A mesh that falls away more steeply than this sine, 30°, is sharp there.
const GENTLE: f32 = 0.5;

/// An overlap of more than this share of the solid's half width is deep.
const SHALLOW: f32 = 0.5;

/// Any point may come this share of the solid's swing nearer, when a blow changes its spin.
const STRAY_SWING: f32 = 0.25;

/// A contact point with a normal of its own.
#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    pub candidate: Candidate,
    pub normal: DVec3,
    pub triangle: u32,
}

/// Room to work in, kept from one pair to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Terrain {
    solid: Solid,
    triangles: Triangles,
    ridges: Ridges,
    pub touches: Vec<Touch>,
}

/// One solid at one mesh. Places are in the mesh's axes, from an `origin` at the solid's centre.
struct Scene<'a> {
    mesh: &'a Mesh,
    solid: &'a Solid,
    origin: Vec3,
    travel: Vector,
    turn: Vector,
    pivot: Vector,
    margin: f32,
    swing: f32,
    /// The most that the mesh's scale multiplies a bend by.
    stretch: f32,
}

/// The general path is needed.
struct Unsuited;

impl Scene<'_> {
    /// Whether a point of the solid that is `gap` from the mesh is worth a contact.
    #[inline(always)]
    fn is_within_reach(&self, point: Vector, normal: Vector, gap: f32) -> bool {
        let swinging = -self.turn.cross(point - self.pivot).dot(normal);
        let swing = (swinging.max(0.0) + STRAY_SWING * self.swing).min(self.swing);
        gap < self.margin + (-self.travel.dot(normal)).max(0.0) + swing
    }

    #[inline(always)]
    fn is_deep<T: Real>(&self, gap: T) -> T::Mask {
        gap.below(-SHALLOW * self.solid.thickness)
    }

    /// A contact of the solid's surface at `point`, in the mesh's axes and from its origin.
    #[inline(always)]
    fn touch(&self, point: Vector, normal: DVec3, gap: f64, triangle: u32) -> Touch {
        let position = self.origin.as_dvec3() + Vec3::from(point).as_dvec3() - normal * (0.5 * gap);
        let candidate = Candidate {
            position,
            separation: gap,
            is_guard: false,
        };
        Touch {
            candidate,
            normal,
            triangle,
        }
    }
}

impl Terrain {
    /// Fills `touches`, and returns how far apart the shapes are at least if there are none. None if
    /// the pair is not one for this path.
    pub fn collide(&mut self, approach: &Approach, solid: &Convex, simd: SimdLevel) -> Option<f64> {
        let (Shape::Mesh(mesh), frame) = (approach.first.shape, &approach.first.pose) else {
            return None;
        };
        let origin = self.solid.load(solid, frame)?;
        let local = |vector: DVec3| Vector::from(frame.local_direction(vector).as_vec3());
        let scale = mesh.scale.abs();
        let scene = Scene {
            mesh,
            solid: &self.solid,
            origin,
            travel: local(approach.travel),
            turn: local(approach.turn),
            pivot: (frame.local_point(approach.pivot) - origin.as_dvec3())
                .as_vec3()
                .into(),
            margin: approach.margin as f32,
            swing: approach.swing as f32,
            stretch: scale.max_element() / scale.min_element(),
        };
        let (triangles, ridges, touches) =
            (&mut self.triangles, &mut self.ridges, &mut self.touches);
        touches.clear();
        triangles.list(&scene, &approach.first, simd);
        if !triangles.is_empty() {
            dispatch!(simd, simd => triangles.find_near(simd, &scene)).ok()?;
        }
        if !triangles.near.is_empty() {
            ridges.list(&scene, triangles).ok()?;
            triangles.touch(&scene, touches).ok()?;
            dispatch!(simd, simd => ridges.touch(simd, &scene, triangles, touches)).ok()?;
        }
        for touch in touches {
            (touch.candidate.position, touch.normal) = (
                frame.point(touch.candidate.position),
                frame.axes * touch.normal,
            );
        }
        Some((scene.margin + STRAY_SWING * scene.swing).into())
    }
}
