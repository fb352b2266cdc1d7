//! One shape of each pair of a block, laid out for finding its farthest points.

use cairn_math::{Lanes, Part, Quad, Real, Simd, Vector, Wide, WideMask};

use crate::Shape;

/// A shape whose core is the hull of a few points, as seen from its body's centre of mass. It is the
/// sum of its centre, the hull of its vertices and a rounded box.
#[derive(Clone, Copy)]
pub struct Polytope<'a> {
    pub(super) shape: &'a Shape,
    /// Where the shape's origin is.
    pub(super) origin: Vector,
    center: Quad,
    rounded_box: Quad,
    vertices: &'a [Quad],
}

impl<'a> Polytope<'a> {
    /// `center` is the body's centre of mass. Any other shape counts as a point.
    #[inline(always)]
    pub fn new(shape: &'a Shape, center: Vector) -> Self {
        const NONE: &[Quad] = &[Quad([0.0; 4])];
        let (own_center, rounded_box, vertices) = match *shape {
            Shape::Hull(ref hull) => (hull.0.mass.center.into(), NONE[0], &hull.0.arms[..]),
            Shape::Cuboid { size } => (Vector::ZERO, Vector::from(0.5 * size).quad(0.0), NONE),
            Shape::Sphere { radius } => (Vector::ZERO, Vector::ZERO.quad(radius), NONE),
            Shape::Capsule { radius, length } => {
                (Vector::ZERO, Quad([0.0, 0.5 * length, 0.0, radius]), NONE)
            }
            _ => (Vector::ZERO, NONE[0], NONE),
        };
        Self {
            shape,
            origin: -center,
            center: (own_center - center).quad(0.0),
            rounded_box,
            vertices,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Side {
    center: Vector<Lanes>,
    half_size: Vector<Lanes>,
    radius: Lanes,
    /// A lane with fewer than `count` repeats its last.
    vertices: Vec<Vector<Lanes>>,
    count: usize,
}

impl Side {
    #[inline(always)]
    pub fn load<'a, S: Simd>(&mut self, part: Part<S>, shape: impl Fn(usize) -> &'a Polytope<'a>) {
        let [center, rounded_box] =
            part.gather_record(|lane| [shape(lane).center, shape(lane).rounded_box]);
        self.center.store(part, Vector::truncate(center));
        self.half_size.store(part, Vector::truncate(rounded_box));
        self.radius.store(part, rounded_box[3]);
        let lanes = part.first()..part.first() + Wide::<S>::WIDTH;
        self.count = lanes.fold(0, |most, lane| shape(lane).vertices.len().max(most));
        if self.vertices.len() < self.count {
            self.vertices.resize(self.count, Vector::default());
        }
        for (index, lanes) in self.vertices[..self.count].iter_mut().enumerate() {
            let vertex = part.gather(|lane| {
                let vertices = shape(lane).vertices;
                vertices[index.min(vertices.len() - 1)]
            });
            lanes.store(part, Vector::truncate(vertex));
        }
    }

    #[inline(always)]
    pub fn center<S: Simd>(&self, part: Part<S>) -> Vector<Wide<S>> {
        self.center.load(part)
    }

    #[inline(always)]
    pub fn radius<S: Simd>(&self, part: Part<S>) -> Wide<S> {
        self.radius.load(part)
    }

    #[inline(always)]
    pub fn is_ball<S: Simd>(&self, part: Part<S>) -> WideMask<S> {
        self.radius(part).above(0.0) & !self.half_size.y.load(part).above(0.0)
    }

    /// A first guess at the normal toward `point`: from the nearest point of its box.
    #[inline(always)]
    pub fn way_to<S: Simd>(&self, part: Part<S>, point: Vector<Wide<S>>) -> Vector<Wide<S>> {
        let (offset, half_size) = (point - self.center(part), self.half_size.load(part));
        let outside = offset - offset.greater(-half_size).lesser(half_size);
        outside.normalize_or(Vector::Y.broadcast(offset.x))
    }

    /// The core's farthest point along `direction`, or in lanes that are `is_point`, its centre.
    #[inline(always)]
    pub fn support<S: Simd>(
        &self,
        part: Part<S>,
        direction: Vector<Wide<S>>,
        is_point: WideMask<S>,
    ) -> Vector<Wide<S>> {
        let (mut best, mut height) = (Vector::uniform(part.splat(0.0)), part.splat(f32::MIN));
        for vertex in &self.vertices[..self.count] {
            let vertex = vertex.load(part);
            let own = vertex.dot(direction);
            best = Vector::select(height.less(own), vertex, best);
            height = own.greater(height);
        }
        let corner = self.half_size.load(part).times(direction.signs());
        self.center(part) + (best + corner).or_zero(!is_point)
    }
}
