//! What a shape looks like from three dimensions: its cross-section, and its edges.

mod patches;

use cairn_math::four::Rotor;
use cairn_math::glam::{Vec3, Vec4};

use crate::shape::{PLANE_AXES, Polytope, Solid, circle};
use crate::{Error, Shape};

/// Steps round the equator of a hypersphere's section.
const BALL_STEPS: usize = 24;

/// How far a half-space's section reaches, in m.
const PLANE_REACH: f32 = 500.0;

/// A corner of a cross-section.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SectionVertex {
    /// In the 3D space of the cut.
    pub position: Vec3,
    /// The unit vector out of the section.
    pub normal: Vec3,
    /// The same point in the shape's axes. Colour by it, or a round shape's spin cannot be seen.
    pub local: Vec4,
}

#[derive(Clone, Copy, Debug)]
struct Vertex {
    position: Vec4,
    normal: Vec4,
}

/// A shape's surface, ready to be drawn. It takes no part in the physics.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    vertices: Vec<Vertex>,
    tetrahedra: Vec<[u32; 4]>,
    /// Centres and radii. Their sections are spheres, and need no tetrahedra.
    balls: Vec<(Vec4, f32)>,
    /// A half-space's unit normal.
    plane: Option<Vec4>,
    edges: Vec<[Vec4; 2]>,
    radius: f32,
}

impl Outline {
    /// The surface of a shape, if that is valid.
    pub fn new(shape: &Shape) -> Result<Self, Error> {
        shape.validate()?;
        let radius = Solid::of(shape).radius as f32;
        let mut outline = Self {
            radius,
            ..Self::default()
        };
        outline.add(shape);
        // Sides that meet each draw their common border.
        let grain = 1e4 / radius;
        let key = |edge: &[Vec4; 2]| ((edge[0] + edge[1]) * grain).round().as_ivec4().to_array();
        outline.edges.sort_by_key(key);
        outline.edges.dedup_by_key(|edge| key(edge));
        Ok(outline)
    }

    /// No point of it is farther than this from its origin, in m.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Segments for a wireframe in the shape's axes: its edges, lines round its round sides, and a
    /// ring's core.
    pub fn edges(&self) -> &[[Vec4; 2]] {
        &self.edges
    }

    /// Gives `triangle` each piece of the section at w = 0, for the shape at this pose. The corners
    /// go anticlockwise as seen from outside.
    pub fn cut(
        &self,
        position: Vec4,
        rotation: Rotor,
        triangle: &mut dyn FnMut([SectionVertex; 3]),
    ) {
        if position.w.abs() > self.radius {
            return;
        }
        let axes = rotation.to_matrix();
        let mut emit = |[a, b, c]: [SectionVertex; 3]| {
            let facing = (b.position - a.position).cross(c.position - a.position);
            match facing.dot(a.normal + b.normal + c.normal) {
                outward if outward > 0.0 => triangle([a, b, c]),
                inward if inward < 0.0 => triangle([a, c, b]),
                _ => {}
            }
        };
        let vertex_at = |point: Vec3, normal: Vec3| SectionVertex {
            position: point,
            normal,
            local: axes.transpose() * (point.extend(0.0) - position),
        };
        for &(center, radius) in &self.balls {
            let center = position + axes * center;
            if center.w.abs() < radius {
                let radius = (radius * radius - center.w * center.w).sqrt();
                sphere(
                    |normal| vertex_at(center.truncate() + normal * radius, normal),
                    &mut emit,
                );
            }
        }
        if let Some(normal) = self
            .plane
            .map(|normal| axes * normal)
            .filter(|normal| normal.w.abs() < 0.9999)
        {
            let unit = normal.truncate().normalize();
            let middle = unit * (normal.dot(position) / normal.truncate().length());
            let (u, v) = unit.any_orthonormal_pair();
            let [a, b, c, d] =
                [u, v, -u, -v].map(|way| vertex_at(middle + way * PLANE_REACH, unit));
            emit([a, b, c]);
            emit([a, c, d]);
        }

        let height = |vertex: &Vertex| axes.row(3).dot(vertex.position) + position.w;
        let heights: Vec<f32> = self.vertices.iter().map(height).collect();
        let crossing = |from: u32, to: u32| {
            let [a, b] = [from, to].map(|index| self.vertices[index as usize]);
            let share = heights[from as usize] / (heights[from as usize] - heights[to as usize]);
            let local = a.position.lerp(b.position, share);
            SectionVertex {
                position: (position + axes * local).truncate(),
                normal: (axes * a.normal.lerp(b.normal, share))
                    .truncate()
                    .normalize_or_zero(),
                local,
            }
        };
        for mut corners in self.tetrahedra.iter().copied() {
            let is_below = |corner: &u32| heights[*corner as usize] < 0.0;
            let below = corners.iter().filter(|corner| is_below(corner)).count();
            if below % 4 == 0 {
                continue;
            }
            corners.sort_unstable_by_key(|corner| !is_below(corner));
            let [a, b, c, d] = corners;
            match below {
                1 => emit([b, c, d].map(|above| crossing(a, above))),
                3 => emit([a, b, c].map(|below| crossing(below, d))),
                _ => {
                    let (first, last) = (crossing(a, c), crossing(b, d));
                    emit([first, crossing(a, d), last]);
                    emit([first, last, crossing(b, c)]);
                }
            }
        }
    }

    fn add(&mut self, shape: &Shape) {
        match shape {
            &Shape::Hypersphere { radius } => {
                self.balls.push((Vec4::ZERO, radius));
                for (i, j) in PLANE_AXES {
                    self.add_curve(BALL_STEPS, |turns| {
                        let at = circle(turns).as_vec2() * radius;
                        Vec4::AXES[i] * at.x + Vec4::AXES[j] * at.y
                    });
                }
            }
            Shape::HalfSpace { normal } => {
                self.plane = Some(normal.as_dvec4().normalize().as_vec4())
            }
            Shape::Polytope(polytope) => self.add_polytope(polytope),
            Shape::Compound(compound) => {
                for part in compound.parts() {
                    let first = (self.vertices.len(), self.balls.len(), self.edges.len());
                    self.add(&part.shape);
                    for vertex in &mut self.vertices[first.0..] {
                        vertex.normal = part.rotation * vertex.normal;
                    }
                    let points = (self.vertices[first.0..]
                        .iter_mut()
                        .map(|vertex| &mut vertex.position))
                    .chain(self.balls[first.1..].iter_mut().map(|(center, _)| center))
                    .chain(self.edges[first.2..].iter_mut().flatten());
                    for point in points {
                        *point = part.position + part.rotation * *point;
                    }
                }
            }
            _ => self.add_patches(shape),
        }
    }

    /// Adds a curve's edges, for its parameter from 0 to 1.
    fn add_curve(&mut self, steps: usize, point: impl Fn(f32) -> Vec4) {
        let at = |step: usize| point(step as f32 / steps as f32);
        let edges = (0..steps).map(|step| [at(step), at(step + 1)]);
        self.edges
            .extend(edges.filter(|[a, b]| !a.abs_diff_eq(*b, 1e-6)));
    }

    fn add_polytope(&mut self, polytope: &Polytope) {
        let mut edges = Vec::new();
        for &(corners, cell) in &polytope.tetrahedra {
            let (first, normal) = (
                self.vertices.len() as u32,
                polytope.cells[cell].normal.as_vec4(),
            );
            let positions = corners.map(|corner| polytope.vertices[corner as usize].as_vec4());
            self.vertices
                .extend(positions.map(|position| Vertex { position, normal }));
            self.tetrahedra
                .push([0, 1, 2, 3].map(|corner| first + corner));
            edges.extend(PLANE_AXES.map(|(i, j)| ([corners[i], corners[j]], cell)));
        }
        edges.sort_unstable();
        edges.dedup();
        // Three cells or more meet at a true edge. The others only cut a face or a cell.
        for cells in edges
            .chunk_by(|a, b| a.0 == b.0)
            .filter(|cells| cells.len() > 2)
        {
            self.edges.push(
                cells[0]
                    .0
                    .map(|end| polytope.vertices[end as usize].as_vec4()),
            );
        }
    }
}

/// Covers a sphere with triangles, given its vertex for each unit normal.
fn sphere(vertex: impl Fn(Vec3) -> SectionVertex, emit: &mut impl FnMut([SectionVertex; 3])) {
    let turns: [_; BALL_STEPS + 1] =
        core::array::from_fn(|step| circle(step as f32 / BALL_STEPS as f32).as_vec2());
    let row = |down: usize| {
        turns.map(|round| {
            vertex(Vec3::new(
                round.x * turns[down].y,
                turns[down].x,
                round.y * turns[down].y,
            ))
        })
    };
    let mut upper = row(0);
    for down in 1..=BALL_STEPS / 2 {
        let lower = row(down);
        for step in 0..BALL_STEPS {
            emit([upper[step], upper[step + 1], lower[step + 1]]);
            emit([upper[step], lower[step + 1], lower[step]]);
        }
        upper = lower;
    }
}
