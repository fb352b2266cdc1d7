//! How a mesh bends at each edge and vertex, found once, so that a contact can tell an internal edge
//! from a ridge or a rim.
//!
//! Vertices at the same place are one. A triangle's front is where its corners run counter-clockwise.

use cairn_math::glam::Vec3;

/// The bend of an edge that does not join two triangles of one winding.
const OPEN: i16 = i16::MIN;

/// A sine of 1.
const UNIT: f32 = i16::MAX as f32;

/// A vertex with more triangles than this counts as sharp, which bounds the work.
const MOST_VALENCE: usize = 32;

/// One triangle's neighbourhood. Edge k runs from corner k to the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Adjacency {
    /// The sine of the angle by which the next triangle falls behind this one's front.
    bends: [i16; 3],
    /// For each side, the sine of the steepest fall from a corner to any of its neighbours. Only one
    /// triangle at each vertex has it, and the others have zero.
    drops: [[u8; 3]; 2],
    /// A bit for each edge that this triangle stands for, and not its neighbour.
    owned: u8,
}

impl Adjacency {
    /// As seen from the front or else the back: positive if convex, and infinite at a rim.
    #[inline(always)]
    pub fn bend(&self, edge: usize, is_front: bool) -> f32 {
        match self.bends[edge] {
            OPEN => f32::INFINITY,
            bend => f32::from(if is_front { bend } else { -bend }) * (1.0 / UNIT),
        }
    }

    #[inline(always)]
    pub fn drop(&self, corner: usize, is_front: bool) -> f32 {
        f32::from(self.drops[usize::from(!is_front)][corner]) * (1.0 / 255.0)
    }

    #[inline(always)]
    pub fn owns(&self, edge: usize) -> bool {
        self.owned >> edge & 1 == 1
    }
}

/// A corner of a triangle, with its vertex and the next corner's, both welded.
#[derive(Clone, Copy)]
struct Spoke {
    from: u32,
    to: u32,
    triangle: u32,
    corner: u8,
}

/// For each vertex, the first of those at its place.
fn weld(vertices: &[Vec3]) -> Vec<u32> {
    // Adding zero drops the sign of a zero.
    let place = |vertex: u32| {
        (vertices[vertex as usize] + 0.0)
            .to_array()
            .map(f32::to_bits)
    };
    let mut order =
        Vec::from_iter((0..vertices.len() as u32).map(|vertex| (place(vertex), vertex)));
    order.sort_unstable();
    let mut firsts = vec![0; vertices.len()];
    for alike in order.chunk_by(|a, b| a.0 == b.0) {
        alike
            .iter()
            .for_each(|&(_, vertex)| firsts[vertex as usize] = alike[0].1);
    }
    firsts
}

/// For each triangle. Only those that are listed in `solid` have an area, and count.
pub(super) fn find(vertices: &[Vec3], triangles: &[[u32; 3]], solid: &[u32]) -> Vec<Adjacency> {
    let firsts = weld(vertices);
    let corner =
        |triangle: u32, k: u8| firsts[triangles[triangle as usize][usize::from(k % 3)] as usize];
    let at = |vertex: u32| vertices[vertex as usize].as_dvec3();
    let normal =
        |triangle: u32| crate::convex::triangle_normal(triangles[triangle as usize].map(at));
    let spoke = |triangle: u32, k: u8| Spoke {
        from: corner(triangle, k),
        to: corner(triangle, k + 1),
        triangle,
        corner: k,
    };
    let mut spokes = Vec::from_iter(
        solid
            .iter()
            .flat_map(|&triangle| [0, 1, 2].map(|k| spoke(triangle, k))),
    );
    let alone = Adjacency {
        bends: [OPEN; 3],
        drops: [[0; 3]; 2],
        owned: 0,
    };
    let mut all = vec![alone; triangles.len()];

    spokes.sort_unstable_by_key(|spoke| (spoke.from, spoke.triangle));
    for fan in spokes.chunk_by(|a, b| a.from == b.from) {
        let (owner, up) = (fan[0], normal(fan[0].triangle));
        let rises = (fan.iter()).map(|spoke| (at(spoke.to) - at(spoke.from)).normalize().dot(up));
        let drops = match fan.len() <= MOST_VALENCE {
            true => rises.fold([0f64; 2], |[front, back], rise| {
                [front.max(-rise), back.max(rise)]
            }),
            false => [1.0; 2],
        };
        for (side, drop) in all[owner.triangle as usize].drops.iter_mut().zip(drops) {
            // Rounded up, but for rounding noise.
            side[usize::from(owner.corner)] = (255.0 * drop + 0.99) as u8;
        }
    }

    let ends = |spoke: &Spoke| (spoke.from.min(spoke.to), spoke.from.max(spoke.to));
    spokes.sort_unstable_by_key(|spoke| (ends(spoke), spoke.triangle));
    for edge in spokes.chunk_by(|a, b| ends(a) == ends(b)) {
        if let [first, second] = *edge
            && first.from == second.to
        {
            let (own, other) = (normal(first.triangle), normal(second.triangle));
            let sine = own
                .cross(other)
                .dot((at(first.to) - at(first.from)).normalize());
            let bend = match own.dot(other) {
                0.0.. => (sine as f32 * UNIT).round() as i16,
                // Folded flat, it is a rim from both sides.
                ..-0.99 => OPEN,
                _ => UNIT.copysign(sine as f32) as i16,
            };
            for spoke in edge {
                all[spoke.triangle as usize].bends[usize::from(spoke.corner)] = bend;
            }
            all[first.triangle as usize].owned |= 1 << first.corner;
        }
    }
    all
}
