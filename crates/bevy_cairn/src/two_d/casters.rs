//! Rays and shapes that are cast from an entity in every tick.

use bevy::prelude::*;
use cairn_solver::builders;

use super::hit::lower_hits;
use super::vectors::{direction_in_plane, in_plane, rotation_by};
use super::{Collider, SpatialHit};
use crate::InitialOverlap;
use crate::components::caster::caster;
use crate::face::{Lift, Lower};
use crate::space::Space;

caster! {
    /// Casts a ray from its entity after each step, into [`RayHits`]. By default it keeps all hits.
    #[type_path = "bevy_cairn::two_d"]
    #[type_name = "RayCaster2d"]
    RayCaster(Vec2, Dir2),
    #[type_path = "bevy_cairn::two_d"]
    #[type_name = "RayHits2d"]
    RayHits {}
}

caster! {
    /// Casts a solid from its entity after each step, into [`ShapeHits`]. By default it keeps the first hit.
    #[type_path = "bevy_cairn::two_d"]
    #[type_name = "ShapeCaster2d"]
    ShapeCaster(Vec2, Dir2),
    #[type_path = "bevy_cairn::two_d"]
    #[type_name = "ShapeHits2d"]
    ShapeHits {
        /// The entity's scale does not apply to it.
        shape: Collider,
        /// From the entity's axes, in rad.
        shape_rotation: f32,
    }
}

impl RayCaster {
    /// From this point and in this direction, both in the entity's own space.
    pub fn new(origin: Vec2, direction: Dir2) -> Self {
        Self::of(origin, direction, u32::MAX)
    }
}

impl ShapeCaster {
    /// From this pose and in this direction, all in the entity's own space.
    pub fn new(shape: Collider, origin: Vec2, shape_rotation: f32, direction: Dir2) -> Self {
        Self::of(origin, direction, 1, shape, shape_rotation)
    }
}

impl Default for RayCaster {
    /// Along x.
    fn default() -> Self {
        Self::new(Vec2::ZERO, Dir2::X)
    }
}

impl Default for ShapeCaster {
    /// The default collider, along x.
    fn default() -> Self {
        Self::new(default(), Vec2::ZERO, 0.0, Dir2::X)
    }
}

macro_rules! lifted {
    ($caster:ident, $space:ident, $name:ident { $($field:ident: $value:expr),* }) => {
        crate::$name {
            $($field: $value,)*
            origin: in_plane($caster.origin),
            direction: direction_in_plane($caster.direction),
            max_distance: $space.metres($caster.max_distance),
            max_hits: $caster.max_hits,
            layers: $caster.layers,
            sensors: $caster.sensors,
            ignore_self: $caster.ignore_self,
            excluded: $caster.excluded.clone(),
            initial_overlap: $caster.initial_overlap,
            enabled: $caster.enabled,
        }
    };
}

impl Lift for RayCaster {
    type Lifted = crate::RayCaster;

    fn lift(&self, space: Space) -> Self::Lifted {
        lifted!(self, space, RayCaster {})
    }
}

impl Lift for ShapeCaster {
    type Lifted = crate::ShapeCaster;

    fn lift(&self, space: Space) -> Self::Lifted {
        let (shape, turn) = (self.shape.0.clone(), rotation_by(self.shape_rotation));
        lifted!(
            self,
            space,
            ShapeCaster {
                shape: shape,
                shape_rotation: turn
            }
        )
    }
}

impl Lower for RayHits {
    type Lifted = crate::RayHits;

    fn lower(hits: Self::Lifted, space: Space) -> Self {
        Self(lower_hits(hits.0, space))
    }
}

impl Lower for ShapeHits {
    type Lifted = crate::ShapeHits;

    fn lower(hits: Self::Lifted, space: Space) -> Self {
        Self(lower_hits(hits.0, space))
    }
}
