//! The surfaces of boxes, cylinders, cones and rings. Each side is the image of a unit cube, which
//! is gridded and cut into tetrahedra.

use cairn_math::glam::{Vec2, Vec3, Vec4, Vec4Swizzles};

use super::{Outline, Vertex};
use crate::Shape;
use crate::shape::{Form, Solid, circle};

/// Grid steps round a circle, from pole to pole, round a tube, and along a cone's slope.
const ROUND: usize = 32;
const HALF: usize = ROUND / 2;
const TUBE: usize = 12;
const SLOPE: usize = 4;

/// Lines of a wireframe round a circle.
const WIRES: usize = 4;

/// The six ways along a cube's edges from its first corner to its last. Each is a tetrahedron.
const PATHS: [[usize; 2]; 6] = [[0, 1], [0, 2], [1, 0], [1, 2], [2, 0], [2, 1]];

fn disc(turns: f32) -> Vec2 {
    circle(turns).as_vec2()
}

/// A point of the unit sphere. `down` goes from pole to pole.
fn ball(turns: f32, down: f32) -> Vec3 {
    let meridian = disc(0.5 * down);
    (disc(turns) * meridian.y).extend(meridian.x)
}

fn pair(xy: Vec2, zw: Vec2) -> Vec4 {
    Vec4::new(xy.x, xy.y, zw.x, zw.y)
}

impl Outline {
    /// Adds one side. `surface` gives the point and the normal for three parameters from 0 to 1.
    fn add_patch(&mut self, steps: [usize; 3], surface: impl Fn([f32; 3]) -> (Vec4, Vec4)) {
        let (first, strides) = (
            self.vertices.len(),
            [1, steps[0] + 1, (steps[0] + 1) * (steps[1] + 1)],
        );
        for index in 0..strides[2] * (steps[2] + 1) {
            let cell = [0, 1, 2].map(|axis| index / strides[axis] % (steps[axis] + 1));
            let (position, normal) =
                surface([0, 1, 2].map(|axis| cell[axis] as f32 / steps[axis] as f32));
            self.vertices.push(Vertex {
                position,
                normal: normal.normalize(),
            });
            if (0..3).all(|axis| cell[axis] < steps[axis]) {
                self.tetrahedra.extend(PATHS.map(|[a, b]| {
                    let offsets = [0, strides[a], strides[a] + strides[b], strides.iter().sum()];
                    offsets.map(|offset| (first + index + offset) as u32)
                }));
            }
        }
    }

    /// Adds a side, and wires along its grid: a few round each circle, and else only its borders.
    fn add_wired(&mut self, steps: [usize; 3], surface: impl Fn([f32; 3]) -> (Vec4, Vec4)) {
        self.add_patch(steps, &surface);
        let stops = steps.map(|steps| match steps {
            ROUND => (0..WIRES).map(|wire| wire as f32 / WIRES as f32).collect(),
            HALF => vec![0.0, 0.5, 1.0],
            _ => vec![0.0, 1.0],
        });
        for (axis, steps) in steps.into_iter().enumerate() {
            let (next, last) = ((axis + 1) % 3, (axis + 2) % 3);
            for (&a, &b) in stops[next]
                .iter()
                .flat_map(|a| stops[last].iter().map(move |b| (a, b)))
            {
                self.add_curve(steps, |along| {
                    let mut at = [along; 3];
                    (at[next], at[last]) = (a, b);
                    surface(at).0
                });
            }
        }
    }

    /// Spins a flat quadrilateral, given as (distance from the axes, y, w), round the xz plane.
    /// Two of its corners may be the same. `order` then arranges the axes.
    fn add_spun(&mut self, [a, b, c, d]: [Vec3; 4], normal: Vec3, order: fn(Vec4) -> Vec4) {
        let steps = [ROUND, SLOPE, SLOPE];
        self.add_wired(steps, |[turns, u, v]| {
            let (way, point) = (disc(turns), a.lerp(b, u).lerp(d.lerp(c, u), v));
            let spin =
                |flat: Vec3| order(Vec4::new(way.x * flat.x, flat.y, way.y * flat.x, flat.z));
            (spin(point), spin(normal))
        });
    }

    /// A disc in xz of radius `base.x` and half length `base.y` along w, joined to `top` at `height`.
    fn add_frustum(
        &mut self,
        base: Vec2,
        top: Vec2,
        [floor, height]: [f32; 2],
        order: fn(Vec4) -> Vec4,
    ) {
        let corner =
            |size: Vec2, y: f32, out: f32, side: f32| Vec3::new(size.x * out, y, size.y * side);
        let ring = [(0.0, -1.0), (1.0, -1.0), (1.0, 1.0), (0.0, 1.0)];
        let [low, high] = [(base, floor), (top, height)]
            .map(|(size, y)| ring.map(|(out, side)| corner(size, y, out, side)));
        let (rise, taper) = (height - floor, base - top);
        let normals = [
            Vec3::new(0.0, taper.y, -rise),
            Vec3::new(rise, taper.x, 0.0),
            Vec3::new(0.0, taper.y, rise),
        ];
        for (k, normal) in normals.into_iter().enumerate() {
            self.add_spun([low[k], low[k + 1], high[k + 1], high[k]], normal, order);
        }
        for (size, corners, normal) in [(base, low, Vec3::NEG_Y), (top, high, Vec3::Y)] {
            if size.min_element() > 0.0 {
                self.add_spun(corners, normal, order);
            }
        }
    }

    /// Sweeps the segments of a `profile`, which goes anticlockwise, by `place`.
    fn add_swept(
        &mut self,
        profile: &[Vec2],
        steps: usize,
        place: impl Fn(Vec2, f32, f32) -> Vec4,
    ) {
        for ends in profile.windows(2) {
            let normal = (ends[0] - ends[1]).perp();
            self.add_wired([ROUND, steps, SLOPE], |[u, v, along]| {
                (
                    place(ends[0].lerp(ends[1], along), u, v),
                    place(normal, u, v),
                )
            });
        }
    }

    pub(super) fn add_patches(&mut self, shape: &Shape) {
        let two_discs = |at: Vec2, u, v| pair(disc(u) * at.x, disc(v) * at.y);
        let ball_and_w = |at: Vec2, u, v| (ball(u, v) * at.x).extend(at.y);
        let (flat, same) = (Vec2::new, |vector| vector);
        match *shape {
            Shape::Tesseract { size } => {
                for (axis, side) in (0..8).map(|cell| (cell / 2, [1.0, -1.0][cell % 2])) {
                    self.add_wired([1; 3], |at| {
                        let mut point = Vec4::splat(0.5 * side);
                        (0..3).for_each(|k| point[(axis + 1 + k) % 4] = at[k] - 0.5);
                        (point * size, Vec4::AXES[axis] * side)
                    });
                }
            }
            Shape::Spherinder { radius, length } => {
                let profile = [(0.0, -0.5), (1.0, -0.5), (1.0, 0.5), (0.0, 0.5)];
                self.add_swept(
                    &profile.map(|(out, w)| flat(out * radius, w * length)),
                    HALF,
                    ball_and_w,
                );
            }
            Shape::SphereCone { radius, height } => {
                let profile = [Vec2::ZERO, flat(radius, 0.0), flat(0.0, height)];
                self.add_swept(&profile, HALF, |at, u, v| ball_and_w(at, u, v).xwzy());
            }
            Shape::Duocylinder {
                radius_xy: a,
                radius_zw: b,
            } => {
                self.add_swept(&[flat(a, 0.0), flat(a, b), flat(0.0, b)], ROUND, two_discs);
            }
            Shape::Duocone {
                radius_xy: a,
                radius_zw: b,
            } => self.add_swept(&[flat(a, 0.0), flat(0.0, b)], ROUND, two_discs),
            Shape::Cubinder {
                radius,
                depth,
                length,
            } => {
                let size = flat(radius, 0.5 * length);
                self.add_frustum(size, size, [-0.5 * depth, 0.5 * depth], Vec4::xzyw);
            }
            Shape::CylinderCone {
                radius,
                height,
                length,
            } => self.add_frustum(flat(radius, 0.5 * length), Vec2::ZERO, [0.0, height], same),
            Shape::ConePrism {
                radius,
                height,
                length,
            } => {
                self.add_frustum(
                    flat(radius, 0.5 * length),
                    flat(0.0, 0.5 * length),
                    [0.0, height],
                    same,
                );
            }
            Shape::Dicone {
                radius,
                height,
                length,
            } => self.add_frustum(
                flat(radius, 0.0),
                flat(0.0, 0.5 * length),
                [0.0, height],
                same,
            ),
            _ => self.add_ring(shape),
        }
    }

    fn add_ring(&mut self, shape: &Shape) {
        let Form::Ring(ring) = Solid::of(shape).form else {
            return;
        };
        let (core, tube) = (ring.core, ring.tube as f32);
        let middle = |u: f32, v: f32| core.point(circle(u), circle(v)).as_vec4();
        match shape {
            Shape::Spheritorus { .. } => {
                self.add_patch([ROUND, TUBE, TUBE / 2], |[u, v, down]| {
                    let way = ball(v, down);
                    let normal = pair(disc(u) * way.x, Vec2::new(way.y, way.z));
                    (middle(u, 0.0) + normal * tube, normal)
                });
                return self.add_curve(ROUND, |u| middle(u, 0.0));
            }
            Shape::Tiger { .. } => self.add_patch([ROUND, ROUND, TUBE], |[u, v, around]| {
                let way = disc(around);
                let normal = pair(disc(u) * way.x, disc(v) * way.y);
                (middle(u, v) + normal * tube, normal)
            }),
            _ => {
                // A sphere's meridian is half a circle, and a torus's a whole one.
                let (steps, span) = if let Shape::Torisphere { .. } = shape {
                    (HALF, 0.5)
                } else {
                    (ROUND, 1.0)
                };
                self.add_patch([ROUND, steps, TUBE], |[u, v, around]| {
                    let (v, way) = (v * span - 0.25, disc(around));
                    let normal = ((disc(u) * disc(v).x).extend(disc(v).y) * way.x).extend(way.y);
                    (middle(u, v) + normal * tube, normal)
                });
            }
        }
        for wire in (0..2 * WIRES).map(|wire| wire as f32 / (2 * WIRES) as f32) {
            self.add_curve(ROUND, |u| middle(u, wire));
            self.add_curve(ROUND, |v| middle(wire, v));
        }
    }
}
