//! Up to three differences of two cores' points, and the point among them nearest a target.

use cairn_math::glam::DVec3;

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    /// A point of the second core, less `on_first`.
    pub offset: DVec3,
    pub on_first: DVec3,
}

#[derive(Clone, Copy)]
pub(super) struct Simplex {
    vertices: [Vertex; 4],
    /// Of the nearest point. A vertex with none is not in use.
    weights: [f64; 4],
}

/// The way from the target to a point of the simplex, and that point's weights.
#[derive(Clone, Copy)]
struct Nearest {
    way: DVec3,
    weights: [f64; 4],
}

impl Nearest {
    #[inline]
    fn or_nearer(self, other: Self) -> Self {
        let is_nearer = other.way.length_squared() < self.way.length_squared();
        if is_nearer { other } else { self }
    }
}

impl Simplex {
    #[inline]
    pub fn new(vertex: Vertex) -> Self {
        Self {
            vertices: [vertex; 4],
            weights: [1.0, 0.0, 0.0, 0.0],
        }
    }

    /// The first core's point that goes with the nearest point.
    #[inline]
    pub fn on_first(&self) -> DVec3 {
        let parts = self.vertices.iter().zip(self.weights);
        parts.map(|(vertex, weight)| vertex.on_first * weight).sum()
    }

    /// Takes in `added`, keeps the vertices around the point nearest `target`, and returns the
    /// way from the target to it. The target is taken to lie outside.
    #[inline]
    pub fn approach(&mut self, target: DVec3, added: Option<Vertex>) -> DVec3 {
        let mut count = 0;
        for k in 0..4 {
            self.vertices[count] = self.vertices[k];
            count += usize::from(self.weights[k] > 0.0);
        }
        if let Some(added) = added {
            self.vertices[count] = added;
            count += 1;
        }
        let from_target = |k: usize| self.vertices[k].offset - target;
        let at = [
            from_target(0),
            from_target(1),
            from_target(2),
            from_target(3),
        ];
        let nearest = match count {
            ..=1 => on_segment(&at, 0, 0),
            2 => on_segment(&at, 0, 1),
            3 => on_triangle(&at, [0, 1, 2]),
            _ => on_triangle(&at, [0, 1, 3])
                .or_nearer(on_triangle(&at, [1, 2, 3]))
                .or_nearer(on_triangle(&at, [2, 0, 3])),
        };
        self.weights = nearest.weights;
        nearest.way
    }
}

#[inline(always)]
fn on_segment(at: &[DVec3; 4], from: usize, to: usize) -> Nearest {
    let edge = at[to] - at[from];
    let (along, length_squared) = (-at[from].dot(edge), edge.length_squared());
    let share = if along > 0.0 {
        (along / length_squared).min(1.0)
    } else {
        0.0
    };
    let mut weights = [0.0; 4];
    weights[to] = share;
    weights[from] = 1.0 - share;
    Nearest {
        way: at[from] + edge * share,
        weights,
    }
}

#[inline(always)]
fn on_triangle(at: &[DVec3; 4], [i, j, k]: [usize; 3]) -> Nearest {
    let (u, v) = (at[j] - at[i], at[k] - at[i]);
    let normal = u.cross(v);
    let (square, moment) = (normal.length_squared(), at[i].cross(normal));
    let (along_u, along_v) = (v.dot(moment), -u.dot(moment));
    let has_area = square > 1e-20 * u.length_squared() * v.length_squared();
    if has_area && along_u >= 0.0 && along_v >= 0.0 && along_u + along_v <= square {
        let (scale, mut weights) = (1.0 / square, [0.0; 4]);
        (weights[j], weights[k]) = (along_u * scale, along_v * scale);
        weights[i] = (square - along_u - along_v) * scale;
        return Nearest {
            way: normal * (at[i].dot(normal) * scale),
            weights,
        };
    }
    // The nearest point is on an edge that the target lies beyond.
    let mut nearest = Nearest {
        way: DVec3::INFINITY,
        weights: [1.0, 0.0, 0.0, 0.0],
    };
    if !has_area || along_u < 0.0 {
        nearest = on_segment(at, i, k);
    }
    if !has_area || along_u + along_v > square {
        nearest = nearest.or_nearer(on_segment(at, j, k));
    }
    if !has_area || along_v < 0.0 {
        nearest = nearest.or_nearer(on_segment(at, i, j));
    }
    nearest
}
