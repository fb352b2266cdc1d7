//! The convex edges and vertices of a mesh near a solid, one to a lane, and the solid on them.

use cairn_math::glam::Vec3;
use cairn_math::{LANES, Mask, Part, Quad, Real, Simd, Vector, Wide, each_part, set_bits};

use super::triangles::{Triangles, outward};
use super::{GENTLE, Scene, Touch, Unsuited};
use crate::bvh::Aabb;
use crate::contact::Segment;

/// A normal may lean this much further than the mesh bends, as a sine, since the solid may turn by
/// as much while its manifold lasts.
const LEAN: f32 = 0.03;

/// Edges within this sine of each other have no normal of their own.
const PARALLEL_SINE: f32 = 0.005;

/// One end of an edge with its bend, the way to its other end, and the normal of a triangle at it. The
/// edge runs counter-clockwise around that. For a vertex, the way is zero and the bend is its drop.
type Record = [Quad; 3];

#[derive(Clone, Debug, Default)]
pub(super) struct Ridges {
    edges: Vec<Record>,
    peaks: Vec<Record>,
    /// The slot of each one's triangle.
    slots: [Vec<u32>; 2],
    /// The solid's edges that are within reach of a plane, by their ends.
    low_edges: Vec<[Vector; 2]>,
    /// Each with its place in an order that the lanes have no say in.
    found: Vec<(u64, Touch)>,
}

impl Ridges {
    /// Lists those of the near triangles. It fails if the solid may reach a sharp edge.
    pub fn list(&mut self, scene: &Scene, triangles: &Triangles) -> Result<(), Unsuited> {
        self.edges.clear();
        self.peaks.clear();
        self.slots.iter_mut().for_each(Vec::clear);
        let (is_front, has_faces) = (triangles.is_front, !scene.solid.planes.is_empty());
        let is_reversed = is_front != (scene.mesh.scale.element_product() > 0.0);
        for &slot in &triangles.near {
            let adjacency = scene.mesh.adjacency(triangles.index(slot));
            let (corners, normal) = (triangles.corners(slot), triangles.normal(slot));
            for k in 0..3 {
                let (bend, drop) = (
                    scene.stretch * adjacency.bend(k, is_front),
                    scene.stretch * adjacency.drop(k, is_front),
                );
                let (mut from, mut to) = (corners[k], corners[(k + 1) % 3]);
                if has_faces && drop > 0.0 {
                    self.peaks
                        .push([from.quad(drop), Quad([0.0; 4]), normal.quad(0.0)]);
                    self.slots[1].push(slot);
                }
                if bend > GENTLE {
                    if may_reach(scene, [from, to], outward(&corners, normal, k)) {
                        return Err(Unsuited);
                    }
                } else if bend > 0.0 && adjacency.owns(k) {
                    if is_reversed {
                        (from, to) = (to, from);
                    }
                    self.edges
                        .push([from.quad(bend), (to - from).quad(0.0), normal.quad(0.0)]);
                    self.slots[0].push(slot);
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn touch<S: Simd>(
        &mut self,
        simd: S,
        scene: &Scene,
        triangles: &Triangles,
        touches: &mut Vec<Touch>,
    ) -> Result<(), Unsuited> {
        self.found.clear();
        for first in (0..self.peaks.len()).step_by(LANES) {
            for part in each_part(simd, self.peaks.len() - first) {
                self.touch_peaks(part, first, scene, triangles)?;
            }
        }
        self.low_edges.clear();
        for &ends in scene.solid.edges.iter().filter(|_| !self.edges.is_empty()) {
            if triangles.is_low(ends[0]) | triangles.is_low(ends[1]) {
                self.low_edges
                    .push(ends.map(|end| scene.solid.vertices[usize::from(end)]));
            }
        }
        for first in (0..self.edges.len()).step_by(LANES) {
            for part in each_part(simd, self.edges.len() - first) {
                match scene.solid.planes.is_empty() {
                    true => self.touch_round(part, first, scene, triangles)?,
                    false => self.touch_edges(part, first, scene, triangles)?,
                }
            }
        }
        self.found.sort_unstable_by_key(|&(order, _)| order);
        touches.extend(self.found.iter().map(|&(_, touch)| touch));
        Ok(())
    }

    /// The face of the solid that each vertex is farthest outside.
    #[inline(always)]
    fn touch_peaks<S: Simd>(
        &mut self,
        part: Part<S>,
        first: usize,
        scene: &Scene,
        triangles: &Triangles,
    ) -> Result<(), Unsuited> {
        let (solid, zero) = (scene.solid, part.splat(0.0));
        let (
            Feature {
                from: peak,
                bend: drop,
                up,
                ..
            },
            present,
        ) = Feature::gather(part, &self.peaks[first..]);
        let axes = solid.axes().broadcast(zero);
        let local = axes.project(peak - solid.center.broadcast(zero));
        let (mut gap, mut facing) = (part.splat(f32::MIN), local);
        for plane in &solid.planes {
            let normal = Vector::truncate(plane.0).broadcast(zero);
            let own = local.dot(normal) - plane.0[3];
            facing = Vector::select(gap.less(own), normal, facing);
            gap = own.greater(gap);
        }
        let normal = -(axes * facing);
        let is_near = gap.less(reach(scene, normal));
        let is_unsuited = is_near & drop.above(GENTLE) | scene.is_deep(gap);
        if part.block_bits(is_unsuited) & present != 0 {
            return Err(Unsuited);
        }
        let lean = drop + LEAN;
        let fits = normal.dot(up).above(0.0) & normal.cross(up).length_squared().less(lean * lean);
        let lanes = part.block_bits(is_near & fits) & present;
        self.add(
            part,
            lanes,
            (1, first, 0),
            (peak + normal * gap, normal, gap),
            scene,
            triangles,
        )
    }

    /// Where the solid's edges cross each ridge.
    #[inline(always)]
    fn touch_edges<S: Simd>(
        &mut self,
        part: Part<S>,
        first: usize,
        scene: &Scene,
        triangles: &Triangles,
    ) -> Result<(), Unsuited> {
        let (ridge, present) = Feature::gather(part, &self.edges[first..]);
        let (zero, length_squared, side) =
            (part.splat(0.0), ridge.way.length_squared(), ridge.side());
        for number in 0..self.low_edges.len() {
            let [from, to] = self.low_edges[number];
            let (way, offset) = (
                (to - from).broadcast(zero),
                from.broadcast(zero) - ridge.from,
            );
            let across = ridge.way.cross(way);
            let (square, moment) = (across.length_squared(), offset.cross(across));
            let (on_ridge, on_edge) = (-way.dot(moment), -ridge.way.dot(moment));
            let least =
                length_squared * ((to - from).length_squared() * PARALLEL_SINE * PARALLEL_SINE);
            let crosses = least.less(square)
                & !on_ridge.lesser(on_edge).below(0.0)
                & on_ridge.greater(on_edge).at_most(square);
            if !crosses.any() {
                continue;
            }
            let normal = across * (across.dot(ridge.up).sign() / square.sqrt());
            let gap = offset.dot(normal);
            let lanes = part.block_bits(
                crosses & ridge.admits(normal, side, LEAN) & gap.less(reach(scene, normal)),
            ) & present;
            let point = from.broadcast(zero) + way * (on_edge / square);
            self.add(
                part,
                lanes,
                (0, first, number),
                (point, normal, gap),
                scene,
                triangles,
            )?;
        }
        Ok(())
    }

    /// The nearest points of a round solid's core and each ridge, where no triangle is nearer.
    #[inline(always)]
    fn touch_round<S: Simd>(
        &mut self,
        part: Part<S>,
        first: usize,
        scene: &Scene,
        triangles: &Triangles,
    ) -> Result<(), Unsuited> {
        let Some(&[from, to]) = self.low_edges.first() else {
            return Ok(());
        };
        let ((ridge, present), zero) =
            (Feature::gather(part, &self.edges[first..]), part.splat(0.0));
        let (on_ridge, on_core) = segment(ridge.from, ridge.way)
            .closest_points(segment(from.broadcast(zero), (to - from).broadcast(zero)));
        let (normal, radius) = (
            (on_core - on_ridge).normalize_or(ridge.up),
            scene.solid.radius,
        );
        let gap = (on_core - on_ridge).dot(normal) - radius;
        let is_at_end = !(normal.dot(ridge.way).abs() * 1e3).less(ridge.way.length());
        let is_near = gap.less(reach(scene, normal));
        let mut lanes = part
            .block_bits(is_near & !is_at_end & ridge.admits(normal, ridge.side(), 1e-3))
            & present;
        let ends = part.block_bits(is_near & is_at_end) & present;
        if ends != 0 {
            part.scatter(
                [on_ridge.extend(zero), normal.extend(zero)],
                |lane, [vertex, normal]| {
                    let is_peak = ends >> lane & 1 == 1
                        && is_highest(
                            triangles,
                            Vector::truncate(vertex.0),
                            Vector::truncate(normal.0),
                        );
                    lanes |= u32::from(is_peak) << lane;
                },
            );
        }
        self.add(
            part,
            lanes,
            (0, first, 0),
            (on_core - normal.scaled(radius), normal, gap),
            scene,
            triangles,
        )
    }

    /// Keeps these `lanes` of a block of edges (0) or vertices (1), against a feature of the solid.
    #[inline(always)]
    fn add<S: Simd>(
        &mut self,
        part: Part<S>,
        lanes: u32,
        (kind, first, feature): (usize, usize, usize),
        (point, normal, gap): (Vector<Wide<S>>, Vector<Wide<S>>, Wide<S>),
        scene: &Scene,
        triangles: &Triangles,
    ) -> Result<(), Unsuited> {
        if lanes == 0 {
            return Ok(());
        }
        let mut quads = [[Quad([0.0; 4]); 2]; LANES];
        part.scatter([point.extend(gap), normal.extend(gap)], |lane, own| {
            quads[lane] = own
        });
        for lane in set_bits(lanes) {
            let ([point, normal], gap) = (
                quads[lane].map(|quad| Vector::truncate(quad.0)),
                quads[lane][0].0[3],
            );
            if scene.is_deep(gap) {
                return Err(Unsuited);
            } else if scene.is_within_reach(point, normal, gap) {
                let triangle = triangles.index(self.slots[kind][first + lane]);
                let touch = scene.touch(point, Vec3::from(normal).as_dvec3(), gap.into(), triangle);
                self.found.push((
                    ((first + lane) as u64) << 32 | (feature << 1 | kind) as u64,
                    touch,
                ));
            }
        }
        Ok(())
    }
}

/// A [`Record`], unpacked.
struct Feature<T> {
    from: Vector<T>,
    way: Vector<T>,
    up: Vector<T>,
    bend: T,
}

impl<S: Simd> Feature<Wide<S>> {
    /// With a bit for each lane that has a record.
    #[inline(always)]
    fn gather(part: Part<S>, records: &[Record]) -> (Self, u32) {
        let [from, way, up] = part.gather_record(|lane| records[lane.min(records.len() - 1)]);
        let feature = Self {
            from: Vector::truncate(from),
            way: Vector::truncate(way),
            up: Vector::truncate(up),
            bend: from[3],
        };
        (feature, (1 << records.len().min(LANES)) - 1)
    }
}

impl<T: Real> Feature<T> {
    /// Out of the edge's triangle.
    #[inline(always)]
    fn side(&self) -> Vector<T> {
        self.way.cross(self.up).normalize_or(self.up)
    }

    /// Whether a normal across the edge lies between those of its two triangles, within `leeway`.
    #[inline(always)]
    fn admits(&self, normal: Vector<T>, side: Vector<T>, leeway: f32) -> T::Mask {
        let lean = normal.dot(side);
        lean.above(-leeway) & lean.less(self.bend + leeway) & normal.dot(self.up).above(0.0)
    }
}

#[inline(always)]
fn segment<T: Real>(from: Vector<T>, way: Vector<T>) -> Segment<T> {
    Segment {
        center: from + way.scaled(0.5),
        direction: way.normalize_or(Vector::Y.broadcast(way.x)),
        half_length: way.length() * 0.5,
    }
}

#[inline(always)]
fn reach<T: Real>(scene: &Scene, normal: Vector<T>) -> T {
    (-scene.travel.broadcast(normal.x).dot(normal)).positive_part() + (scene.margin + scene.swing)
}

/// Whether no edge from a `vertex` of the mesh rises along `normal`.
fn is_highest(triangles: &Triangles, vertex: Vector, normal: Vector) -> bool {
    triangles.near.iter().all(|&slot| {
        let arms = triangles.corners(slot).map(|corner| corner - vertex);
        let [a, b, c] = arms.map(Vector::length_squared);
        let is_at_vertex = a.min(b).min(c) < 1e-8 * a.max(b).max(c);
        !is_at_vertex
            || arms
                .iter()
                .all(|arm| arm.dot(normal) <= 1e-3 * a.max(b).max(c).sqrt())
    })
}

/// False if the solid stays clear of an edge: of its box, or to one `side` of it.
fn may_reach(scene: &Scene, [from, to]: [Vector; 2], side: Vector) -> bool {
    let (near, slide) = (scene.margin + scene.swing, scene.travel.dot(side));
    let (least, greatest) = scene.solid.span(side);
    let bounds = Aabb {
        min: from.lesser(to),
        max: from.greater(to),
    };
    (least + slide.min(0.0) - near..=greatest + slide.max(0.0) + near).contains(&from.dot(side))
        && scene
            .solid
            .bounds()
            .swept(scene.travel)
            .grown(near)
            .meets(bounds)
}
