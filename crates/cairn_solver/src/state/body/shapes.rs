//! Bodies' shapes, in the forms that collision and queries take.

use cairn_collision::contact::Polytope;
use cairn_collision::contact::planar::Ring;
use cairn_collision::path::Path;
use cairn_collision::{Placed, Pose, Shape};
use cairn_math::Vector;

use super::{Bodies, Kinematics};
use crate::precision::wide;
use crate::state::sector::SectorAabb;

impl Bodies {
    #[inline(always)]
    fn shape_or_point(&self, body: usize) -> &Shape {
        let collider = self.colliders[body].as_ref();
        collider.map_or(&Shape::Sphere { radius: 0.0 }, |collider| &collider.shape)
    }

    #[inline(always)]
    pub fn polytope(&self, body: usize) -> Polytope<'_> {
        Polytope::new(self.shape_or_point(body), self.centers[body])
    }

    #[inline(always)]
    pub fn ring(&self, body: usize) -> Ring<'_> {
        Ring::new(self.shape_or_point(body), self.centers[body])
    }

    /// A body's shape in the world.
    pub fn placed(&self, body: u32) -> Option<Placed<'_>> {
        self.placed_at(body, &self.kinematics(body))
    }

    /// A body's shape where it would be with this `motion`.
    pub fn placed_at(&self, body: u32, motion: &Kinematics) -> Option<Placed<'_>> {
        let shape = &self.colliders[body as usize].as_ref()?.shape;
        let mut pose = Pose::turned_at(motion.position.exact(), motion.rotation.into());
        pose.origin = pose.point(-wide(self.centers[body as usize]));
        Some(Placed { shape, pose })
    }

    /// The path of a body's shape, from `start` by this `shift` and `turn`.
    pub fn path(
        &self,
        body: u32,
        start: &Kinematics,
        shift: Vector,
        turn: Vector,
    ) -> Option<Path<'_>> {
        Some(Path {
            start: self.placed_at(body, start)?,
            pivot: start.position.exact(),
            shift: wide(shift),
            turn: wide(turn),
            swing_radius: self.swing_radii[body as usize].into(),
        })
    }

    /// A box around a body as it lies now.
    pub fn present_bounds(&self, body: u32) -> SectorAabb {
        let now = self.kinematics(body);
        SectorAabb::at(now.position, now.reach(self.size(body), 0.0))
    }
}
