//! Worlds of two dimensions, and the checks that keep all of one in its plane.

use cairn_collision::Shape;
use cairn_math::Space;
use cairn_math::glam::{Quat, Vec3};

use super::World;
use crate::collide::Ray;
use crate::error::{Error, require};
use crate::features::fields::{Field, FieldKind};
use crate::state::Push;
use crate::state::body::{Collider, Directed, Dynamics};
use crate::state::joint::{JointDef, JointKind};

impl World {
    /// An empty world of two dimensions, which is stepped with kernels of its own.
    ///
    /// It takes only [planar shapes](Shape::is_planar). Places, velocities and forces have a z of
    /// zero, and rotations, spins and torques are about z. Anything else is refused.
    ///
    /// ```
    /// use cairn_solver::{BodyDef, BodyKind, Collider, Shape, Vec3, World};
    ///
    /// let mut world = World::planar();
    /// let wheel = BodyDef::new(BodyKind::Dynamic).with_collider(Collider::new(Shape::circle(0.5)));
    /// assert!(world.add_body(&wheel).is_ok());
    /// assert!(world.add_body(&wheel.with_position(Vec3::Z)).is_err());
    /// ```
    pub fn planar() -> Self {
        let mut world = Self::default();
        world.state.bodies.space = Space::Plane;
        world
    }

    /// Whether it has two dimensions.
    pub fn is_planar(&self) -> bool {
        self.state.bodies.space.is_plane()
    }

    /// Checks that values suit the world's space. What is not finite is left to other checks.
    pub(super) fn fit(&self) -> Fit {
        Fit(self.state.bodies.space)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Fit(Space);

impl Fit {
    pub fn linear(self, name: &'static str, value: Vec3) -> Result<(), Error> {
        let fits = !self.0.is_plane() || value.z == 0.0 || !value.is_finite();
        require(fits, name, "in the plane, with a z of zero", value)
    }

    pub fn angular(self, name: &'static str, value: Vec3) -> Result<(), Error> {
        let fits = !self.0.is_plane() || [value.x, value.y] == [0.0; 2] || !value.is_finite();
        require(fits, name, "about z in a planar world", value)
    }

    pub fn rotation(self, name: &'static str, value: Quat) -> Result<(), Error> {
        let fits = !self.0.is_plane() || [value.x, value.y] == [0.0; 2] || !value.is_finite();
        require(fits, name, "about z in a planar world", value)
    }

    pub fn pose(self, position: Vec3, rotation: Quat) -> Result<(), Error> {
        self.linear("position", position)?;
        self.rotation("rotation", rotation)
    }

    pub fn velocity(self, linear: Vec3, angular: Vec3) -> Result<(), Error> {
        self.linear("linear velocity", linear)?;
        self.angular("angular velocity", angular)
    }

    pub fn shape(self, shape: &Shape) -> Result<(), Error> {
        let wanted = match self.0 {
            Space::Plane => "planar in a planar world",
            Space::Volume => "of three dimensions in a world of three",
        };
        require(
            shape.space() == self.0,
            "a shape",
            wanted,
            format_args!("{shape:?}"),
        )
    }

    pub fn ray(self, ray: &Ray) -> Result<(), Error> {
        self.linear("a ray's origin", ray.origin)?;
        self.linear("a ray's direction", ray.direction)
    }

    pub fn solid(self, shape: &Shape, position: Vec3, rotation: Quat) -> Result<(), Error> {
        self.shape(shape)?;
        self.pose(position, rotation)
    }

    pub fn collider(self, collider: &Collider) -> Result<(), Error> {
        self.shape(&collider.shape)?;
        self.linear(
            "a centre of mass",
            collider.center_of_mass.unwrap_or_default(),
        )?;
        (collider.each_part()).try_for_each(|part| {
            self.linear("a surface's velocity", part.material.surface_velocity)
        })
    }

    pub fn dynamics(self, dynamics: &Dynamics) -> Result<(), Error> {
        let [force, torque] = [dynamics.force, dynamics.torque].map(Directed::value);
        self.linear("a force", force)?;
        self.linear("a force's point", dynamics.force_point.unwrap_or_default())?;
        self.angular("a torque", torque)?;
        self.linear(
            "a magnet's moment",
            dynamics.magnet.map_or(Vec3::ZERO, |own| own.moment),
        )
    }

    pub fn push(self, push: Push) -> Result<(), Error> {
        match push {
            Push::Force(force) | Push::Impulse(force) => self.linear("a push", force),
            Push::ForceAt(force, point) | Push::ImpulseAt(force, point) => {
                self.linear("a push", force)?;
                self.linear("a push's point", point)
            }
            Push::Torque(torque) | Push::AngularImpulse(torque) => self.angular("a torque", torque),
        }
    }

    pub fn field(self, field: &Field) -> Result<(), Error> {
        self.pose(field.position, field.rotation)?;
        self.linear(
            "position",
            field.exact_position.unwrap_or_default().as_vec3(),
        )?;
        match field.kind {
            FieldKind::Gravity(acceleration) => self.linear("gravity", acceleration),
            FieldKind::PointGravity(_) => Ok(()),
            FieldKind::Air { wind, .. } => self.linear("the wind", wind),
            FieldKind::Water { current, .. } => self.linear("the current", current),
        }
    }

    pub fn joint(self, def: &JointDef) -> Result<(), Error> {
        for frame in def.frames {
            self.linear("a joint's anchor", frame.anchor)?;
            self.rotation("a joint's basis", frame.basis)?;
        }
        match &def.kind {
            _ if !self.0.is_plane() => Ok(()),
            JointKind::Ball(ball) => {
                let (fits, wanted) = (
                    ball.cone.is_none() && ball.motor.is_none(),
                    "a hinge in a planar world",
                );
                require(
                    fits,
                    "a joint that is driven or has a cone",
                    wanted,
                    "a ball joint",
                )
            }
            JointKind::Generic(axes) => {
                let lacking = [axes.linear[2], axes.angular[0], axes.angular[1]];
                let fits = lacking.iter().all(|axis| axis.motor.is_none());
                require(
                    fits,
                    "a joint's motor",
                    "on an axis that the plane has",
                    "on another",
                )
            }
            JointKind::Custom(rows) => rows.iter().try_for_each(|row| {
                self.linear("a row's factors on the slides", row.linear)?;
                self.angular("a row's factors on the turns", row.angular)
            }),
            _ => Ok(()),
        }
    }
}
