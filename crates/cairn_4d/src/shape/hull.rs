//! The convex hull of points in four dimensions, by adding them one at a time.
//!
//! Regular polytopes have many points in each hyperplane, where rounding would tear the surface.
//! So the points are snapped to a grid, and every test is exact.

use core::array::from_fn;

use cairn_math::glam::DVec4;

/// Grid steps from the centre to the farthest coordinate. Products of four still fit an `i128`.
const GRID: f64 = (1 << 24) as f64;

/// Points that stray less than this many grid steps from a flat lie in it.
const FLATNESS: f64 = 64.0;

type Point = [i128; 4];

/// A tetrahedron of the surface.
pub(super) struct Facet {
    pub corners: [u32; 4],
    normal: Point,
    offset: i128,
}

impl Facet {
    /// `inside` is five times a point within the hull.
    fn new(corners: [u32; 4], points: &[Point], inside: Point) -> Self {
        let [origin, rest @ ..] = corners.map(|corner| points[corner as usize]);
        let edges = rest.map(|point| from_fn(|axis| point[axis] - origin[axis]));
        let mut normal = cross(edges);
        if dot(normal, inside) > 5 * dot(normal, origin) {
            normal = normal.map(|component| -component);
        }
        let offset = dot(normal, origin);
        Self {
            corners,
            normal,
            offset,
        }
    }

    /// The unit vector out of the hull.
    pub fn normal(&self) -> DVec4 {
        DVec4::from_array(self.normal.map(|component| component as f64)).normalize()
    }
}

fn dot(a: Point, b: Point) -> i128 {
    (0..4).map(|axis| a[axis] * b[axis]).sum()
}

/// A vector at right angles to three others: their 3×3 cofactors.
fn cross([a, b, c]: [Point; 3]) -> Point {
    let minor = |i: usize, j: usize, k: usize| {
        a[i] * (b[j] * c[k] - b[k] * c[j]) - a[j] * (b[i] * c[k] - b[k] * c[i])
            + a[k] * (b[i] * c[j] - b[j] * c[i])
    };
    [
        minor(1, 2, 3),
        -minor(0, 2, 3),
        minor(0, 1, 3),
        -minor(0, 1, 2),
    ]
}

/// `corners` but for the one at `skipped`, still in order.
fn without<const N: usize>(corners: &[u32], skipped: usize) -> [u32; N] {
    from_fn(|index| corners[index + usize::from(index >= skipped)])
}

/// Five points, each the farthest from the flat through those before it.
fn first_simplex(points: &[DVec4]) -> Option<[u32; 5]> {
    let mut offsets: Vec<DVec4> = points.iter().map(|&point| point - points[0]).collect();
    let mut simplex = [0; 5];
    for corner in &mut simplex[1..] {
        let length = |index: &usize| offsets[*index].length();
        let farthest = (0..points.len()).max_by(|a, b| length(a).total_cmp(&length(b)))?;
        let direction = (length(&farthest) > FLATNESS).then(|| offsets[farthest].normalize())?;
        for offset in &mut offsets {
            *offset -= direction * offset.dot(direction);
        }
        *corner = farthest as u32;
    }
    simplex.sort_unstable();
    Some(simplex)
}

/// The hull's surface, or none if the points are flat.
pub(super) fn wrap(points: &[DVec4]) -> Option<Vec<Facet>> {
    let center = points.iter().sum::<DVec4>() / points.len() as f64;
    let reach = points
        .iter()
        .map(|&point| (point - center).abs().max_element());
    let scale = GRID / reach.fold(f64::MIN_POSITIVE.sqrt(), f64::max);
    let snapped: Vec<DVec4> = points
        .iter()
        .map(|&point| ((point - center) * scale).round())
        .collect();
    let simplex = first_simplex(&snapped)?;
    let grid: Vec<Point> = snapped
        .iter()
        .map(|point| point.to_array().map(|value| value as i128))
        .collect();
    let inside = from_fn(|axis| {
        simplex
            .iter()
            .map(|&corner| grid[corner as usize][axis])
            .sum()
    });
    let mut facets: Vec<Facet> = (0..5)
        .map(|skipped| Facet::new(without(&simplex, skipped), &grid, inside))
        .collect();

    // The farthest go first, so that few of the others are ever on the surface.
    let mut order: Vec<u32> = (0..grid.len() as u32).collect();
    order.sort_by_key(|&index| -dot(grid[index as usize], grid[index as usize]));
    let mut ridges: Vec<[u32; 3]> = Vec::new();
    for index in order {
        ridges.clear();
        facets.retain(|facet| {
            let is_seen = dot(facet.normal, grid[index as usize]) > facet.offset;
            if is_seen {
                ridges.extend((0..4).map(|skipped| without(&facet.corners, skipped)));
            }
            !is_seen
        });
        // The horizon is the triangles that only one of the seen facets has.
        ridges.sort_unstable();
        for same in ridges.chunk_by(|a, b| a == b) {
            if let &[[a, b, c]] = same {
                let mut corners = [a, b, c, index];
                corners.sort_unstable();
                facets.push(Facet::new(corners, &grid, inside));
            }
        }
    }
    Some(facets)
}
