//! The triangles near a solid, one to a lane, and the solid's vertices on them.

use cairn_math::glam::Vec3;
use cairn_math::{
    LANES, Lanes, Part, Quad, Real, Simd, SimdLevel, Vector, Wide, each_part, set_bits,
};

use super::{GENTLE, Scene, Touch, Unsuited};
use crate::Placed;
use crate::bvh::Aabb;
use crate::convex::triangle_normal;
use crate::general::{FLUSH, HEART};

/// A triangle with a corner this many margins away is too large for `f32`.
const MOST_MARGINS: f32 = 1e5;

#[derive(Clone, Debug, Default)]
struct Block {
    corners: [Vector<Lanes>; 3],
    /// Toward the front, until the side is known.
    normal: Vector<Lanes>,
    /// How far the solid reaches in front of each plane, and behind it.
    extents: [Lanes; 2],
    /// A bit for each lane whose plane is within reach.
    near: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Triangles {
    /// Each slot's index in the mesh.
    indices: Vec<u32>,
    blocks: Vec<Block>,
    /// The slots whose planes are within reach.
    pub near: Vec<u32>,
    /// The side that the solid is on, before the mesh is mirrored.
    pub is_front: bool,
    /// A bit for each vertex of the solid that is within reach of a plane.
    low: [u64; 4],
    /// Slots, each with a vertex that may be over it in the low byte.
    hits: Vec<u64>,
}

/// The unit vectors out of each edge, in the plane of a triangle with this front.
#[inline(always)]
pub(super) fn outward<T: Real>(
    corners: &[Vector<T>; 3],
    front: Vector<T>,
    edge: usize,
) -> Vector<T> {
    (corners[(edge + 1) % 3] - corners[edge])
        .cross(front)
        .normalize_or(front)
}

impl Triangles {
    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    #[inline(always)]
    pub fn index(&self, slot: u32) -> u32 {
        self.indices[slot as usize]
    }

    #[inline(always)]
    pub fn corners(&self, slot: u32) -> [Vector; 3] {
        let ([a, b, c], lane) = (
            &self.blocks[slot as usize / LANES].corners,
            slot as usize % LANES,
        );
        [a.lane(lane), b.lane(lane), c.lane(lane)]
    }

    /// Toward the solid.
    #[inline(always)]
    pub fn normal(&self, slot: u32) -> Vector {
        self.blocks[slot as usize / LANES]
            .normal
            .lane(slot as usize % LANES)
    }

    #[inline(always)]
    pub fn is_low(&self, vertex: u8) -> bool {
        self.low[usize::from(vertex / 64)] >> (vertex % 64) & 1 == 1
    }

    /// Lists those whose boxes the solid may reach.
    #[inline]
    pub fn list(&mut self, scene: &Scene, mesh: &Placed, simd: SimdLevel) {
        let Aabb { min, max } = scene
            .solid
            .bounds()
            .swept(scene.travel)
            .grown(scene.margin + scene.swing);
        let [min, max] =
            [min, max].map(|corner| scene.origin.as_dvec3() + Vec3::from(corner).as_dvec3());
        self.indices.clear();
        self.near.clear();
        mesh.each_piece_in(simd, Aabb::enclosing(min, max), |index| {
            self.indices.push(index)
        });
    }

    /// Finds the planes within reach, the side that the solid is on, and the vertices that may touch.
    #[inline(always)]
    pub fn find_near<S: Simd>(&mut self, simd: S, scene: &Scene) -> Result<(), Unsuited> {
        let count = self.indices.len().div_ceil(LANES);
        if self.blocks.len() < count {
            self.blocks.resize(count, Block::default());
        }
        let mut sides = [0; 2];
        for ((block, indices), first) in self
            .blocks
            .iter_mut()
            .zip(self.indices.chunks(LANES))
            .zip((0..).step_by(LANES))
        {
            let (mut in_front, mut unsuited) = (0, 0);
            block.near = 0;
            for part in each_part(simd, indices.len()) {
                block.load(part, scene, indices);
                let ([a, b, c], normal) = (block.corners(part), block.normal.load(part));
                let size = a.abs().greater(b.abs()).greater(c.abs());
                unsuited |=
                    part.block_bits((size.x + size.y + size.z).above(MOST_MARGINS * scene.margin));
                // A bullet could pass between the features that are tested, and needs a guard.
                let closing = scene.travel.broadcast(a.x).dot(normal) * a.dot(normal).sign();
                unsuited |= part.block_bits(closing.above(HEART as f32 * scene.solid.thickness));
                in_front |= part.block_bits(a.dot(normal).below(0.0));
            }
            block.near &= (1 << indices.len()) - 1;
            if unsuited & block.near != 0 {
                return Err(Unsuited);
            }
            sides = [
                sides[0] | block.near & in_front,
                sides[1] | block.near & !in_front,
            ];
            self.near
                .extend(set_bits(block.near).map(|lane| first + lane as u32));
        }
        // The tree's shape has no say in the order of the contacts.
        (self.near).sort_unstable_by_key(|&slot| self.indices[slot as usize]);
        let is_front = match sides {
            [0, 0] => return Ok(()),
            [_, 0] => true,
            [0, _] => false,
            _ => self.side_of_center(scene)?,
        };
        self.is_front = is_front == (scene.mesh.scale.element_product() > 0.0);
        self.low = [0; 4];
        self.hits.clear();
        for index in 0..count {
            for part in each_part(simd, LANES) {
                self.find_hits(part, scene, index, if is_front { 1.0 } else { -1.0 });
            }
        }
        let order = |&hit: &u64| u64::from(self.indices[(hit >> 8) as usize]) << 8 | hit & 0xff;
        self.hits.sort_unstable_by_key(order);
        Ok(())
    }

    /// Whether the solid's centre is in front of the nearest triangle that it is over. A long solid
    /// on a hill has its centre behind the planes of the far slope, but not all of itself.
    fn side_of_center(&self, scene: &Scene) -> Result<bool, Unsuited> {
        let mut height = f32::MAX;
        for &slot in &self.near {
            let (corners, front) = (self.corners(slot), self.normal(slot));
            let is_over = (0..3).all(|k| corners[k].cross(corners[(k + 1) % 3]).dot(front) >= 0.0);
            let own = -corners[0].dot(front);
            if is_over && own.abs() < height.abs() {
                height = own;
            }
        }
        let side = usize::from(height < 0.0);
        let reaches = |&slot: &u32| {
            self.blocks[slot as usize / LANES].extents[side].0[slot as usize % LANES]
                > scene.solid.thickness
        };
        match height < f32::MAX && self.near.iter().all(reaches) {
            true => Ok(side == 0),
            false => Err(Unsuited),
        }
    }

    #[inline(always)]
    fn find_hits<S: Simd>(&mut self, part: Part<S>, scene: &Scene, index: usize, sign: f32) {
        let (block, zero) = (&mut self.blocks[index], part.splat(0.0));
        let near = block.near & part.block_bits(zero.below(1.0));
        if near == 0 {
            return;
        }
        let (corners, front, travel) = (
            block.corners(part),
            block.normal.load(part),
            scene.travel.broadcast(zero),
        );
        let normal = front.scaled(sign);
        block.normal.store(part, normal);
        let (level, closing) = (
            corners[0].dot(normal) + scene.solid.radius,
            -travel.dot(normal),
        );
        let (reach, pace) = (
            closing.positive_part() + (scene.margin + scene.swing),
            closing.inverse_or_zero(),
        );
        let sides = [
            outward(&corners, front, 0),
            outward(&corners, front, 1),
            outward(&corners, front, 2),
        ];
        let levels = [
            corners[0].dot(sides[0]),
            corners[1].dot(sides[1]),
            corners[2].dot(sides[2]),
        ];
        for (vertex, number) in scene.solid.vertices.iter().zip(0u64..) {
            let now = vertex.broadcast(zero);
            let gap = now.dot(normal) - level;
            let low = near & part.block_bits(gap.less(reach));
            if low == 0 {
                continue;
            }
            self.low[number as usize / 64 % 4] |= 1 << (number % 64);
            let then = now + travel * landing(gap, pace);
            let (mut outside, leeway) = ([part.splat(f32::MIN); 2], gap.abs() + scene.margin);
            for (&side, &level) in sides.iter().zip(&levels) {
                outside = [
                    outside[0].greater(now.dot(side) - level),
                    outside[1].greater(then.dot(side) - level),
                ];
            }
            let lanes = low & part.block_bits(outside[0].lesser(outside[1]).less(leeway));
            (self.hits)
                .extend(set_bits(lanes).map(|lane| ((index * LANES + lane) as u64) << 8 | number));
        }
    }

    /// Whether no near triangle faces against this `normal`, as the far side of a thin slab would.
    fn is_one_sheet(&self, normal: Vector) -> bool {
        (self.near.iter()).all(|&slot| self.normal(slot).dot(normal) > -GENTLE)
    }

    /// Adds the solid's vertices that are over a triangle, or will be when they land.
    pub fn touch(&self, scene: &Scene, touches: &mut Vec<Touch>) -> Result<(), Unsuited> {
        let (solid, flush) = (scene.solid, FLUSH * scene.margin);
        for hits in self.hits.chunk_by(|a, b| a >> 8 == b >> 8) {
            let slot = (hits[0] >> 8) as u32;
            let (index, corners, rough) = (self.index(slot), self.corners(slot), self.normal(slot));
            let exact = scene.mesh.triangle(index);
            let front = triangle_normal(exact);
            let normal = if front.as_vec3().dot(rough.into()) > 0.0 {
                front
            } else {
                -front
            };
            let level = (exact[0] - scene.origin.as_dvec3()).dot(normal) + f64::from(solid.radius);
            let sides = [0, 1, 2].map(|edge| outward(&corners, front.as_vec3().into(), edge));
            let bends = [0, 1, 2]
                .map(|edge| scene.stretch * scene.mesh.adjacency(index).bend(edge, self.is_front));
            let pace = (-scene.travel.dot(rough)).inverse_or_zero();
            for &hit in hits {
                let now = solid.vertices[hit as u8 as usize];
                let gap = Vec3::from(now).as_dvec3().dot(normal) - level;
                // Two prisms leave a wedge between them: over a convex edge, and under a concave one.
                // In a room's corner, a vertex may also be a little way into the wall.
                let over = if solid.radius > 0.0 {
                    0.0
                } else {
                    (gap as f32).max(0.0)
                };
                let under = 0.5 * scene.margin - (gap as f32).min(0.0);
                let leeway = |edge: usize| {
                    (over * bends[edge].min(GENTLE)).max(-under * bends[edge]) + 0.1 * flush
                };
                let is_over =
                    |at: Vector| (0..3).all(|k| (at - corners[k]).dot(sides[k]) <= leeway(k));
                let (point, then) = (
                    now - rough * solid.radius,
                    now + scene.travel * landing(gap as f32, pace),
                );
                if (gap as f32 <= scene.margin && is_over(now)
                    || gap as f32 > -flush && is_over(then))
                    && scene.is_within_reach(point, rough, gap as f32)
                {
                    if scene.is_deep(gap as f32) && !self.is_one_sheet(rough) {
                        return Err(Unsuited);
                    }
                    touches.push(scene.touch(point, normal, gap, index));
                }
            }
        }
        Ok(())
    }
}

/// The share of the travel after which a `gap` has closed, at most all of it.
#[inline(always)]
fn landing<T: Real>(gap: T, pace: T) -> T {
    let whole = gap.constant(1.0);
    T::select(
        pace.above(0.0),
        (gap * pace).clamped(gap.constant(0.0), whole),
        whole,
    )
}

impl Block {
    #[inline(always)]
    fn corners<S: Simd>(&self, part: Part<S>) -> [Vector<Wide<S>>; 3] {
        let [a, b, c] = &self.corners;
        [a.load(part), b.load(part), c.load(part)]
    }

    #[inline(always)]
    fn load<S: Simd>(&mut self, part: Part<S>, scene: &Scene, indices: &[u32]) {
        let zero = part.splat(0.0);
        let mut quads = [[Quad([0.0; 4]); 3]; LANES];
        for (quads, &index) in quads
            .iter_mut()
            .zip(indices)
            .skip(part.first())
            .take(Wide::<S>::WIDTH)
        {
            let [a, b, c] = scene.mesh.corners(index);
            *quads = [
                Vector::from(a).quad(0.0),
                Vector::from(b).quad(0.0),
                Vector::from(c).quad(0.0),
            ];
        }
        let (scale, origin) = (
            Vector::from(scene.mesh.scale).broadcast(zero),
            Vector::from(scene.origin).broadcast(zero),
        );
        let corners = part.gather_record(|lane| quads[lane]);
        for (lanes, &corner) in self.corners.iter_mut().zip(&corners) {
            lanes.store(part, Vector::truncate(corner).times(scale) - origin);
        }
        let [a, b, c] = self.corners(part);
        let normal = (b - a).cross(c - a).normalize_or(Vector::Y.broadcast(zero));
        let ((least, greatest), level) = (scene.solid.span(normal), a.dot(normal));
        let (closing, near) = (
            -scene.travel.broadcast(zero).dot(normal),
            scene.margin + scene.swing,
        );
        let is_near = (least - level).less(closing.positive_part() + near)
            & (level - greatest).less((-closing).positive_part() + near);
        self.normal.store(part, normal);
        self.extents[0].store(part, greatest - level);
        self.extents[1].store(part, level - least);
        self.near |= part.block_bits(is_near);
    }
}
