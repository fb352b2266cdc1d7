//! Manifolds against a shape of many pieces, with no bumps at its internal edges, or seams.
//!
//! Alone, a piece cannot tell a seam from a ledge: a box that slides toward it a hair too low
//! meets its side. So the surest contacts are taken first, and each leaves a plane that the body
//! stays above. A piece that is wholly behind such a plane can only help to hold the body there.
//! One whose nearest point is behind it, such as a ramp's foot, pushes with its face.
//!
//! This needs no record of which pieces adjoin, so it also serves meshes with unshared vertices,
//! and separate colliders.

use cairn_math::glam::DVec3;
use cairn_math::{SimdLevel, dispatch};

use super::groups::{Groups, OPPOSITE_COSINE};
use super::terrain::Terrain;
use super::{Approach, MOST_CLEARANCE, Meeting};
use crate::bvh::Aabb;
use crate::contact::Manifold;
use crate::convex::{Convex, Core, Separation, clip, edge_normal, triangle_normal};
use crate::{Placed, Shape};

/// A contact within this cosine, about 6°, of a face is held by that face.
const LEVEL_COSINE: f64 = 0.995;

/// Most planes that later pieces are tested against, which keeps the work linear.
const MOST_PLANES: usize = 16;

/// A surface that the second shape is held above.
#[derive(Clone, Copy, Debug)]
pub struct Plane {
    pub normal: DVec3,
    /// Its height along the normal.
    pub level: f64,
    /// How far the second shape is above it.
    pub gap: f64,
}

impl Plane {
    /// The plane of a convex ground's own face, if that is nearly this one. A body that is a
    /// little tilted gives its own normal to the contact, though it is the face that holds it.
    pub fn leveled_on(self, ground: &Placed) -> Option<Self> {
        self.leveled(&Convex::of(ground.shape, &ground.pose)?)
    }

    fn leveled(self, piece: &Convex) -> Option<Self> {
        let normal = piece.face_normal(self.normal);
        (normal.dot(self.normal) > LEVEL_COSINE).then(|| Self {
            normal,
            level: piece.level(normal),
            ..self
        })
    }
}

/// For a piece of each shape: none if they pass through each other, or else a number that is the
/// same for pairs whose points may share a manifold.
pub type Blend<'a> = &'a dyn Fn([u32; 2]) -> Option<u64>;

/// Room to work in, kept from one pair to the next.
#[derive(Clone, Debug, Default)]
pub struct ManifoldBuilder {
    terrain: Terrain,
    pieces: Vec<u32>,
    meetings: Vec<(f64, u32, Meeting)>,
    planes: Vec<Plane>,
    groups: Groups,
}

impl ManifoldBuilder {
    /// Visits the manifolds of any two shapes, each with its deepest pieces, given the `known`
    /// planes of other colliders.
    /// Returns how far apart the shapes are at least, which matters when there is none.
    pub fn collide(
        &mut self,
        approach: &Approach,
        known: &[Plane],
        simd: SimdLevel,
        blend: Blend,
        visit: impl FnMut(Manifold<f32>, [u32; 2]),
    ) -> f32 {
        self.groups.clear();
        let mut gap = f64::MAX;
        for (solid, part) in approach.second.solids().zip(0..) {
            self.groups.source.pieces[1] = part;
            if known.is_empty()
                && let Some(own) = self.collide_terrain(approach, &solid, simd, blend)
            {
                gap = gap.min(own);
                continue;
            }
            self.planes.clear();
            self.planes.extend(known);
            gap = gap.min(self.collide_solid(approach, &solid, simd, blend));
        }
        let space = approach.second.shape.space();
        self.groups.each_manifold(space, approach.margin, visit);
        gap as f32
    }

    /// Turns to a piece of the first shape. Says whether it meets the present solid at all.
    #[inline]
    fn take_up(&mut self, piece: u32, blend: Blend) -> bool {
        self.groups.source.pieces[0] = piece;
        blend(self.groups.source.pieces)
            .map(|blend| self.groups.source.blend = blend)
            .is_some()
    }

    /// None unless the first shape is a mesh that bends gently near the solid.
    fn collide_terrain(
        &mut self,
        approach: &Approach,
        solid: &Convex,
        simd: SimdLevel,
        blend: Blend,
    ) -> Option<f64> {
        let gap = self.terrain.collide(approach, solid, simd)?;
        for index in 0..self.terrain.touches.len() {
            let touch = self.terrain.touches[index];
            if self.take_up(touch.triangle, blend) {
                self.groups.candidates.push(touch.candidate);
                self.groups.file(touch.normal);
            }
        }
        Some(gap)
    }

    fn collide_solid(
        &mut self,
        approach: &Approach,
        solid: &Convex,
        simd: SimdLevel,
        blend: Blend,
    ) -> f64 {
        let first = &approach.first;
        let near = approach.margin + approach.swing;
        let travel = first.pose.local_direction(approach.travel).as_vec3();
        let region: Aabb = (solid.bounds_in(&first.pose).swept(travel.into())).grown(near as f32);
        let mut pieces = core::mem::take(&mut self.pieces);
        first.each_piece_in(simd, region, |index| pieces.push(index));
        pieces.sort_unstable();
        if pieces.is_empty() && solid.is_planar {
            // The bounds of a planar level take in all that moves in it.
            self.pieces = pieces;
            let limit = MOST_CLEARANCE * (solid.thickness + approach.travel.length()) as f32;
            return near
                + first.tree().map_or(0.0, |tree| {
                    dispatch!(simd, simd => tree.clearance(simd, region, limit)).into()
                });
        }

        // A piece outside the region is at least this far off.
        let mut gap = if matches!(first.shape, Shape::HalfSpace { .. }) {
            f64::MAX
        } else {
            near
        };
        let center = solid.center();
        if first.shape.is_sheet() {
            pieces.retain(|&index| {
                let piece = first.piece(index, &region);
                self.take_up(index, blend) && !self.settles(approach, &piece, solid, center)
            });
        }
        for index in pieces.drain(..) {
            let piece = first.piece(index, &region);
            if !self.take_up(index, blend) || self.is_hidden(approach, &piece, solid) {
                continue;
            }
            let guess = piece.face_normal(center - piece.center());
            match approach.meet(&piece, solid, guess, false) {
                Err(miss) => gap = gap.min(miss.gap),
                Ok(meeting) => {
                    let travel = approach.travel * meeting.share;
                    // In a tie a seam loses, since it is at the body's rim.
                    let rim = 0.01 * (center + travel).distance(meeting.then.on_first);
                    // Nor is a face to be trusted that the centre is already behind.
                    let Separation {
                        normal,
                        gap,
                        on_first,
                    } = meeting.then;
                    let behind = (on_first - center - travel).dot(normal).max(0.0);
                    let doubt = if behind > 0.0 { near + behind } else { gap };
                    self.meetings
                        .push((doubt + travel.length() + rim, index, meeting));
                }
            }
        }
        self.pieces = pieces;

        let mut meetings = core::mem::take(&mut self.meetings);
        meetings.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        for (_, index, meeting) in meetings.drain(..) {
            let piece = first.piece(index, &region);
            if !self.take_up(index, blend) || self.is_hidden(approach, &piece, solid) {
                continue;
            }
            let other_face = (self.face_above_seam(approach, &piece, solid, &meeting.then))
                .or_else(|| self.open_way_out(approach, &piece, solid, &meeting.then));
            match other_face {
                // The body is not there yet, and a small one could pass under the face in one step.
                Some(normal) if meeting.share > 0.0 => {
                    let moved = solid.moved(approach.travel * meeting.share);
                    let then = Separation {
                        normal,
                        gap: -moved.level(-normal) - piece.level(normal),
                        ..meeting.then
                    };
                    self.add_meeting(approach, &piece, solid, &Meeting { then, ..meeting });
                }
                Some(normal) => self.add_clipped(approach, &piece, solid, normal),
                None => self.add_meeting(approach, &piece, solid, &meeting),
            }
        }
        self.meetings = meetings;
        if first.shape.is_sheet() {
            self.groups.drop_far_side(center, solid.thickness);
        }
        gap
    }

    /// Deals with a triangle or an edge that is out of reach, or right under the solid's lowest point.
    #[inline(always)]
    fn settles(
        &mut self,
        approach: &Approach,
        piece: &Convex,
        solid: &Convex,
        center: DVec3,
    ) -> bool {
        // Each rim is a point of it, and the way out past that.
        let (front, rims) = match piece.core {
            Core::Triangle(corners) => {
                let [a, b, c] = corners.map(|corner| piece.pose.point(corner));
                let front = triangle_normal([a, b, c]);
                let rim = |from: DVec3, to: DVec3| (from, (to - from).cross(front));
                (front, [rim(a, b), rim(b, c), rim(c, a)])
            }
            Core::Edge(ends) => {
                let [a, b] = ends.map(|end| piece.pose.point(end));
                (
                    edge_normal([a, b]),
                    [(a, a - b), (b, b - a), (a, DVec3::ZERO)],
                )
            }
            _ => return false,
        };
        let a = rims[0].0;
        let normal = if (center - a).dot(front) < 0.0 {
            -front
        } else {
            front
        };
        let lowest = solid.support(-normal);
        let gap = (lowest - a).dot(normal) - solid.radius;
        if gap >= approach.reach(normal) {
            return true;
        }
        let (closing, clearance) = (-approach.travel.dot(normal), (gap + solid.radius).max(0.0));
        let share = if approach.is_graze(normal, gap) {
            gap / closing
        } else {
            0.0
        };
        let height = gap + solid.radius - closing * share;
        // A core that pierces the plane may be reaching around the triangle, so the test is made
        // where it goes through.
        let (lowest, inward) = (lowest + approach.travel * share, center - lowest);
        let pierces = height < 0.0 && inward.dot(normal) > 0.0;
        let on_first = match pierces {
            true => lowest - inward * (height / inward.dot(normal)),
            false => lowest - normal * height,
        };
        let mut is_sure = true;
        for (from, outward) in rims {
            if (on_first - from).dot(outward) > 0.0 {
                if approach.is_clear_of_edge(solid, from, outward, normal * clearance) {
                    return true;
                }
                is_sure = false;
            }
        }
        if is_sure {
            // Its tip may lie under a neighbour that it does not touch. So it is pushed back by as much of
            // it as is under this piece.
            let run = lowest - on_first;
            let to_rim = |(from, outward): (DVec3, DVec3)| {
                let pace = run.dot(outward);
                (pierces && pace > 0.0).then(|| (from - on_first).dot(outward) / pace)
            };
            let under = rims.into_iter().filter_map(to_rim).fold(1.0, f64::min);
            let then = Separation {
                normal,
                gap: under * height - solid.radius,
                on_first: on_first + (run - normal * height) * under,
            };
            self.add_meeting(approach, piece, solid, &Meeting { share, then });
        }
        is_sure
    }

    /// Deals with a piece that is wholly behind a plane.
    #[inline]
    fn is_hidden(&mut self, approach: &Approach, piece: &Convex, solid: &Convex) -> bool {
        let hides = |plane: &&Plane| piece.level(plane.normal) <= plane.level + approach.flush();
        let Some(&plane) = self.planes.iter().find(hides) else {
            return false;
        };
        self.add_clipped(approach, piece, solid, plane.normal);
        true
    }

    /// The normal of the face that rises from a seam, if the piece was met at one.
    fn face_above_seam(
        &self,
        approach: &Approach,
        piece: &Convex,
        solid: &Convex,
        met: &Separation,
    ) -> Option<DVec3> {
        let flush = approach.flush();
        let buries = |plane: &&Plane| met.on_first.dot(plane.normal) <= plane.level + flush;
        self.planes.iter().filter(buries).find_map(|plane| {
            let normal = piece.face_normal(plane.normal);
            let is_other_face =
                normal.dot(plane.normal) > 0.5 && normal.dot(met.normal) < 0.999_999;
            let gap = -solid.level(-normal) - piece.level(normal);
            (is_other_face && gap >= plane.gap.min(0.0) - flush).then_some(normal)
        })
    }

    /// The shortest other way out of a solid piece, if it was met at a face that lies against a plane.
    ///
    /// A plate that is pressed into the foot of a wall is nearest to the wall's underside. Pushed that way,
    /// it would be wedged between two contacts that wind each other up.
    fn open_way_out(
        &self,
        approach: &Approach,
        piece: &Convex,
        solid: &Convex,
        met: &Separation,
    ) -> Option<DVec3> {
        if met.gap >= 0.0 || matches!(piece.core, Core::Triangle(_) | Core::Edge(_)) {
            return None;
        }
        let is_into = |plane: &Plane, way: DVec3| plane.normal.dot(way) < OPPOSITE_COSINE;
        let plane = self.planes.iter().find(|plane| {
            is_into(plane, met.normal)
                && met.on_first.dot(plane.normal) <= plane.level + approach.flush()
        })?;
        let (mut widest, mut best) = (f64::MIN, None);
        piece.each_way_out(|way| {
            let gap = -solid.level(-way) - piece.level(way);
            if gap > widest && !is_into(plane, way) {
                (widest, best) = (gap, Some(way));
            }
        });
        best
    }

    #[inline]
    fn add_meeting(
        &mut self,
        approach: &Approach,
        piece: &Convex,
        solid: &Convex,
        meeting: &Meeting,
    ) {
        approach.each_spot(piece, solid, meeting, |candidate| {
            self.groups.candidates.push(candidate)
        });
        let Separation {
            normal,
            gap,
            on_first,
        } = meeting.then;
        let level = on_first.dot(normal);
        let gap = (self
            .groups
            .candidates
            .iter()
            .map(|candidate| candidate.separation))
        .fold(gap, f64::min);
        if self.planes.len() < MOST_PLANES {
            let plane = Plane { normal, level, gap };
            self.planes.push(plane.leveled(piece).unwrap_or(plane));
        }
        self.groups.file(normal);
    }

    #[inline]
    fn add_clipped(&mut self, approach: &Approach, piece: &Convex, solid: &Convex, normal: DVec3) {
        let reach = approach.reach(normal);
        clip(piece, solid, normal, approach.turn, |candidate| {
            if candidate.separation < reach {
                self.groups.candidates.push(candidate);
            }
        });
        self.groups
            .candidates
            .extend(approach.guard(piece, solid, normal));
        self.groups.file(normal);
    }
}
