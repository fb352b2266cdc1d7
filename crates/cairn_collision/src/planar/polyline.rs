//! Lines in the plane.

use core::fmt;
use std::sync::Arc;

use cairn_math::Simd;
use cairn_math::glam::{DVec3, Vec2};

use crate::ShapeError;
use crate::bvh::{Aabb, Bvh};
use crate::error::{check_count, check_points};

/// Of vertices, and of segments.
const MOST_ITEMS: usize = 1 << 24;

/// Segments that collide on both sides. Clones share its data.
#[derive(Clone)]
pub struct Polyline(Arc<Lines>);

/// The segments of a polyline that a region may hold.
#[derive(Clone, Copy, Debug)]
pub enum Nearby {
    /// None, nor any within this distance of it.
    Room(f32),
    /// This one alone.
    One(u32),
    /// More than one.
    Several,
}

struct Lines {
    vertices: Vec<Vec2>,
    segments: Vec<[u32; 2]>,
    /// Of the segments that have a length.
    tree: Bvh,
    bounds: Aabb,
}

impl Polyline {
    /// Up to 16,777,216 vertices and as many segments.
    ///
    /// Segments may run either way, and need not share vertices. Those with no length are ignored.
    pub fn new(vertices: &[Vec2], segments: &[[u32; 2]]) -> Result<Self, ShapeError> {
        check_count("vertices in a polyline", vertices.len(), 2..=MOST_ITEMS)?;
        check_count("segments in a polyline", segments.len(), 1..=MOST_ITEMS)?;
        check_points(vertices.iter().map(|vertex| vertex.extend(0.0)))?;
        let (mut tree, mut bounds) = (Bvh::default(), Aabb::EMPTY);
        for (segment, ends) in segments.iter().enumerate() {
            if let Some(&vertex) = ends.iter().find(|&&k| k as usize >= vertices.len()) {
                return Err(ShapeError::Segment {
                    segment,
                    vertex,
                    vertices: vertices.len(),
                });
            }
            let [a, b] = ends.map(|end| vertices[end as usize]);
            if a != b {
                let own = Aabb {
                    min: a.min(b).extend(0.0).into(),
                    max: a.max(b).extend(0.0).into(),
                };
                tree.set(segment as u32, own.with_depth());
                bounds = bounds.union(own);
            }
        }
        if bounds == Aabb::EMPTY {
            return Err(ShapeError::NoLength);
        }
        tree.freeze();
        Ok(Self(Arc::new(Lines {
            vertices: vertices.to_vec(),
            segments: segments.to_vec(),
            tree,
            bounds,
        })))
    }

    /// The line through these points in turn.
    pub fn through(points: &[Vec2]) -> Result<Self, ShapeError> {
        check_count("vertices in a polyline", points.len(), 2..=MOST_ITEMS)?;
        Self::new(
            points,
            &Vec::from_iter((1..points.len() as u32).map(|k| [k - 1, k])),
        )
    }

    /// Its vertices, as given.
    pub fn vertices(&self) -> &[Vec2] {
        &self.0.vertices
    }

    /// Its segments, by indices into [`vertices`](Self::vertices).
    pub fn indices(&self) -> &[[u32; 2]] {
        &self.0.segments
    }

    #[inline(always)]
    pub(crate) fn segment(&self, index: u32) -> [DVec3; 2] {
        self.0.segments[index as usize]
            .map(|end| self.0.vertices[end as usize].as_dvec2().extend(0.0))
    }

    /// What it has in a `region`. Free room is looked for up to `limit`.
    #[doc(hidden)]
    #[inline(always)]
    pub fn nearby<S: Simd>(&self, simd: S, region: Aabb, limit: f32) -> Nearby {
        let mut found = None;
        match (
            self.tree()
                .query_while(simd, region, None, |own| found.replace(own).is_none()),
            found,
        ) {
            (false, _) => Nearby::Several,
            (true, Some(segment)) => Nearby::One(segment),
            (true, None) => Nearby::Room(self.tree().clearance(simd, region, limit)),
        }
    }

    pub(crate) fn tree(&self) -> &Bvh {
        &self.0.tree
    }

    pub(crate) fn bounds(&self) -> Aabb {
        self.0.bounds
    }
}

impl PartialEq for Polyline {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.vertices(), self.indices()) == (other.vertices(), other.indices())
    }
}

impl fmt::Debug for Polyline {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Polyline({} segments)", self.indices().len())
    }
}
