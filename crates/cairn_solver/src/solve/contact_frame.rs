//! The six ways in which two bodies move at a contact.

use cairn_math::{Matrix, Real, Vector};

use super::slots::Spatial;

/// A manifold's place between its bodies, in world axes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Frame<T> {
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
        let (slip, roll) = (
            b.at(self.arms[1]) - a.at(self.arms[0]),
            b.angular - a.angular,
        );
        let (normal, [x, y]) = (self.normal, self.tangents);
        (
            Vector::new(slip.dot(normal), -roll.dot(y), roll.dot(x)),
            Vector::new(slip.dot(x), slip.dot(y), roll.dot(normal)),
        )
    }

    /// The transpose of [`project`](Self::project): the impulse on the second body, at the centre.
    #[inline(always)]
    pub fn impulse(&self, press: Vector<T>, grip: Option<Vector<T>>) -> Spatial<T> {
        let (normal, [x, y]) = (self.normal, self.tangents);
        let mut impulse = Spatial {
            linear: normal * press.x,
            angular: x * press.z - y * press.y,
        };
        if let Some(grip) = grip {
            impulse.linear += x * grip.x + y * grip.y;
            impulse.angular += normal * grip.z;
        }
        impulse
    }
}
