//! The six ways in which two bodies move at a contact, of which the plane has three.

use cairn_math::{Lanes, Matrix, Part, Real, Simd, Space, Vector, Wide};

use super::slots::Spatial;

/// A manifold's place between its bodies, in world axes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame<T> {
    pub space: Space,
    pub normal: Vector<T>,
    pub tangents: [Vector<T>; 2],
    /// From each centre of mass to the manifold's centre.
    pub arms: [Vector<T>; 2],
}

impl<T: Real> Frame<T> {
    /// x and y are the tangents, and z is the normal.
    #[inline(always)]
    pub fn axes(&self) -> Matrix<T> {
        Matrix::new(self.tangents[0], self.tangents[1], self.normal)
    }

    /// The second body's motion on the first, as (push, tilt x, tilt y) and (slide, slide, twist).
    #[inline(always)]
    pub fn project(&self, [a, b]: [Spatial<T>; 2]) -> (Vector<T>, Vector<T>) {
        let (space, normal, [x, y]) = (self.space, self.normal, self.tangents);
        let (slip, roll) = (
            b.at(space, self.arms[1]) - a.at(space, self.arms[0]),
            b.angular - a.angular,
        );
        let (push, slide) = (space.dot(slip, normal), space.dot(slip, x));
        match space {
            Space::Plane => (Vector::in_plane(push, -roll.z), only_slide(slide)),
            Space::Volume => (
                Vector::new(push, -roll.dot(y), roll.dot(x)),
                Vector::new(slide, slip.dot(y), roll.dot(normal)),
            ),
        }
    }

    /// The transpose of [`project`](Self::project): the impulse on the second body, at the centre.
    #[inline(always)]
    pub fn impulse(&self, press: Vector<T>, grip: Option<Vector<T>>) -> Spatial<T> {
        let (normal, [x, y]) = (self.normal, self.tangents);
        let mut impulse = Spatial {
            linear: normal * press.x,
            angular: match self.space {
                Space::Plane => Vector::along_z(-press.y),
                Space::Volume => x * press.z - y * press.y,
            },
        };
        match (grip, self.space) {
            (None, _) => {}
            (Some(grip), Space::Plane) => impulse.linear += x * grip.x,
            (Some(grip), Space::Volume) => {
                impulse.linear += x * grip.x + y * grip.y;
                impulse.angular += normal * grip.z;
            }
        }
        impulse.within(self.space)
    }
}

/// The plane has one slide, and no twist.
#[inline(always)]
pub(super) fn only_slide<T: Real>(slide: T) -> Vector<T> {
    Vector::in_plane(slide, slide.constant(0.0))
}

/// One value for each slide and the twist.
#[derive(Clone, Debug, Default)]
pub(super) struct GripLanes(pub Vector<Lanes>);

impl GripLanes {
    #[inline(always)]
    pub fn load<S: Simd>(&self, part: Part<S>) -> Vector<Wide<S>> {
        match part.space() {
            Space::Plane => only_slide(self.0.x.load(part)),
            Space::Volume => self.0.load(part),
        }
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, part: Part<S>, value: Vector<Wide<S>>) {
        match part.space() {
            Space::Plane => self.0.x.store(part, value.x),
            Space::Volume => self.0.store(part, value),
        }
    }
}

/// A [`Frame`] for each lane of a block.
#[derive(Clone, Debug, Default)]
pub(super) struct FrameLanes {
    normal: Vector<Lanes>,
    /// The plane's follow from the normal.
    tangents: [Vector<Lanes>; 2],
    arms: [Vector<Lanes>; 2],
}

impl FrameLanes {
    #[inline(always)]
    pub fn load<S: Simd>(&self, part: Part<S>) -> Frame<Wide<S>> {
        let (space, normal) = (part.space(), self.normal.load_linear(part));
        Frame {
            space,
            normal,
            tangents: match space {
                Space::Plane => space.tangents(normal),
                Space::Volume => [self.tangents[0].load(part), self.tangents[1].load(part)],
            },
            arms: [self.arm(part, 0), self.arm(part, 1)],
        }
    }

    #[inline(always)]
    pub fn arm<S: Simd>(&self, part: Part<S>, end: usize) -> Vector<Wide<S>> {
        self.arms[end].load_linear(part)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, part: Part<S>, frame: &Frame<Wide<S>>) {
        self.normal.store_linear(part, frame.normal);
        for k in 0..2 {
            if !part.space().is_plane() {
                self.tangents[k].store(part, frame.tangents[k]);
            }
            self.arms[k].store_linear(part, frame.arms[k]);
        }
    }

    #[inline(always)]
    pub fn planar_fields(&self) -> [&Lanes; 6] {
        let (normal, [a, b]) = (&self.normal, &self.arms);
        [&normal.x, &normal.y, &a.x, &a.y, &b.x, &b.y]
    }

    pub fn lane(&self, space: Space, lane: usize) -> Frame<f32> {
        let normal = space.linear(self.normal.lane(lane));
        Frame {
            space,
            normal,
            tangents: match space {
                Space::Plane => space.tangents(normal),
                Space::Volume => self.tangents.each_ref().map(|tangent| tangent.lane(lane)),
            },
            arms: self.arms.each_ref().map(|arm| space.linear(arm.lane(lane))),
        }
    }
}
