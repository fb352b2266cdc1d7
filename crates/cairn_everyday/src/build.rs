//! From a scene's data to a world.

use core::f32::consts::TAU;

use cairn_solver::{
    Axis, BVec3, BallJoint, BallMotor, BodyDef, BodyId, BodyKind, Collider, Dynamics, Error,
    JointDef, JointId, JointKind, Motor, Polygon, Polyline, Quat, Shape, Vec2, Vec3, World,
};

use crate::scene::{Drive, Ground, Joint, Kind, Prop, Scene, Solid, Stroke, Surface};

/// A scene's world, and its ids in the scene's order.
pub(crate) struct Built {
    pub world: World,
    pub pusher: Option<BodyId>,
    pub props: Vec<BodyId>,
    pub joints: Vec<JointId>,
}

impl Built {
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        let mut world = if scene.is_planar {
            World::planar()
        } else {
            World::new()
        };
        let mut settings = world.settings().clone();
        settings.direct_solver = scene.direct_solver;
        world.set_settings(settings)?;
        if let Some(ground) = &scene.ground {
            for def in ground.defs(scene.is_planar)? {
                world.add_body(&def)?;
            }
        }
        let pusher = scene.pusher.as_ref().map(|pusher| {
            let def = BodyDef::new(BodyKind::Kinematic).with_position(pusher.position.into());
            world.add_body(&def.with_collider(Collider::new(pusher.solid.shape()?)))
        });
        let pusher = pusher.transpose()?;
        let props = scene.props.iter().map(|prop| world.add_body(&prop.def()?));
        let props = props.collect::<Result<Vec<_>, _>>()?;
        let joints = (scene.joints.iter()).map(|joint| joint.add_to(&mut world, &props));
        let joints = joints.collect::<Result<_, _>>()?;
        Ok(Self {
            world,
            pusher,
            props,
            joints,
        })
    }
}

impl Ground {
    fn defs(&self, is_planar: bool) -> Result<Vec<BodyDef>, Error> {
        let from_middle = |place: usize| place as f32 - (Surface::CELLS / 2) as f32;
        let def = |shape| {
            BodyDef::new(BodyKind::Static)
                .with_collider(Collider::new(shape).with_friction(self.friction))
        };
        let (shape, slope, depth) = match self.surface {
            Surface::Tiles { cell } => {
                let place = |k| Vec3::new(from_middle(k), -0.5, 0.0) * cell;
                let tile = |k| def(Shape::rectangle(cell, cell)).with_position(place(k));
                return Ok((0..=Surface::CELLS).map(tile).collect());
            }
            Surface::Slab { slope } if is_planar => (
                Shape::rectangle(3.0 * self.surface.reach(), 2.0),
                slope,
                1.0,
            ),
            Surface::HalfSpace { slope } if is_planar => (Shape::half_plane(Vec2::Y)?, slope, 0.0),
            Surface::Field { cell, bumps } if is_planar => {
                let corner = |k: f32| Vec2::new(k * cell, Surface::corner(bumps, [k, 0.0]));
                let points = Vec::from_iter((0..=Surface::CELLS).map(from_middle).map(corner));
                (Shape::Polyline(Polyline::through(&points)?), 0.0, 0.0)
            }
            Surface::Slab { slope } => {
                let side = 3.0 * self.surface.reach();
                (Shape::cuboid(side, 2.0, side), slope, 1.0)
            }
            Surface::HalfSpace { slope } => (Shape::half_space(Vec3::Y), slope, 0.0),
            Surface::Field { cell, bumps } => {
                let side = Surface::CELLS + 1;
                let corner = |k| Surface::corner(bumps, [k % side, k / side].map(from_middle));
                let heights = Vec::from_iter((0..side * side).map(corner));
                let scale = Vec3::new(cell, 1.0, cell);
                (Shape::height_field(&heights, side, scale)?, 0.0, 0.0)
            }
        };
        let rotation = Quat::from_rotation_z(slope);
        Ok(vec![
            def(shape)
                .with_position(rotation * Vec3::NEG_Y * depth)
                .with_rotation(rotation),
        ])
    }
}

impl Stroke {
    /// The linear and angular velocity at a time.
    pub fn velocity(self, seconds: f32) -> (Vec3, Vec3) {
        match self {
            Self::Plough { speed } => (Vec3::X * speed, Vec3::ZERO),
            Self::Stir { spin } => (Vec3::ZERO, Vec3::Y * spin),
            Self::Tumble { spin } => (Vec3::ZERO, Vec3::Z * spin),
            Self::Shake { velocity, hertz } => {
                let share = (TAU * hertz * seconds).sin();
                (Vec3::from(velocity) * share, Vec3::ZERO)
            }
        }
    }
}

impl Solid {
    pub fn shape(&self) -> Result<Shape, Error> {
        Ok(match *self {
            Self::Sphere { radius } => Shape::sphere(radius),
            Self::Cuboid { size: [x, y, z] } => Shape::cuboid(x, y, z),
            Self::Capsule { radius, length } => Shape::capsule(radius, length),
            Self::Cylinder { radius, height } => Shape::cylinder(radius, height),
            Self::Cone { radius, height } => Shape::cone(radius, height),
            Self::Hull { ref points } => {
                Shape::hull(&Vec::from_iter(points.iter().copied().map(Vec3::from)))?
            }
            Self::Rectangle {
                size: [x, y],
                radius,
            } => Shape::round_rectangle(x, y, radius),
            Self::Polygon { ref points, radius } => Shape::Polygon(Polygon::new(
                &Vec::from_iter(points.iter().copied().map(Vec2::from)),
                radius,
            )?),
            Self::Ellipse { radii: [x, y] } => Shape::ellipse(x, y)?,
            Self::Compound { ref parts } => {
                let place = |(solid, position): &(Self, [f32; 3])| {
                    Ok((solid.shape()?, Vec3::from(*position), Quat::IDENTITY))
                };
                Shape::compound(&parts.iter().map(place).collect::<Result<Vec<_>, Error>>()?)?
            }
        })
    }
}

impl Prop {
    fn def(&self) -> Result<BodyDef, Error> {
        let mut collider = Collider::new(self.solid.shape()?)
            .with_density(self.density)
            .with_friction(self.friction)
            .with_restitution(self.restitution);
        collider.center_of_mass = self.center_of_mass.map(Vec3::from);
        let dynamics = Dynamics::default()
            .with_locked_translation(BVec3::from(self.locks[0]))
            .with_locked_rotation(BVec3::from(self.locks[1]));
        Ok(BodyDef::new(BodyKind::Dynamic)
            .with_collider(collider)
            .with_position(self.position.into())
            .with_rotation(Quat::from_array(self.rotation))
            .with_linear_velocity(self.velocity.into())
            .with_angular_velocity(self.spin.into())
            .with_dynamics(dynamics))
    }
}

impl Drive {
    /// For an axis whose value is `start` at first.
    fn motor(self, start: f32) -> Motor {
        match self {
            Self::Velocity { speed, force } => Motor::velocity(speed, force),
            Self::Position {
                target,
                speed,
                force,
            } => Motor::position(start + target, speed, force),
            Self::Spring { stiffness, damping } => Motor::spring(start, stiffness, damping),
        }
    }

    fn ball_motor(self) -> BallMotor {
        match self {
            Self::Velocity { speed, force } => BallMotor::velocity(Vec3::X * speed, force),
            Self::Position {
                target,
                speed,
                force,
            } => BallMotor::position(Quat::from_rotation_y(target), speed, force),
            Self::Spring { stiffness, damping } => {
                BallMotor::spring(Quat::IDENTITY, stiffness, damping)
            }
        }
    }
}

impl Joint {
    /// The distance between its anchors at the start.
    pub fn span(&self) -> f32 {
        Vec3::from(self.anchors[0]).distance(self.anchors[1].into())
    }

    fn kind(&self) -> JointKind {
        let within = |limit: f32| Axis::limited(-limit, limit);
        let driven = |mut axis: Axis| {
            axis.motor = self.motor.map(|drive| drive.motor(self.span()));
            axis
        };
        match self.kind {
            Kind::Ball { cone, twist } => {
                let mut ball = BallJoint::default();
                (ball.cone, ball.twist) = (cone, twist.map(|limit| [-limit, limit]));
                ball.motor = self.motor.map(Drive::ball_motor);
                JointKind::Ball(ball)
            }
            Kind::Hinge { limit } => JointKind::Hinge(driven(limit.map_or(Axis::FREE, within))),
            Kind::Slider { limit } => JointKind::Slider(driven(within(limit))),
            Kind::Fixed => JointKind::Fixed,
            Kind::Distance { range: [low, high] } => {
                JointKind::Distance(driven(Axis::limited(low, high)))
            }
            Kind::Gear { ratio } => JointKind::Gear(ratio),
            Kind::Cardan { travel, swing } => JointKind::generic(
                [driven(within(travel)), Axis::LOCKED, Axis::LOCKED],
                [Axis::LOCKED, within(swing), within(swing)],
            ),
        }
    }

    fn add_to(&self, world: &mut World, props: &[BodyId]) -> Result<JointId, Error> {
        let first = self.first.map_or(BodyId::WORLD, |first| props[first]);
        let second = props[self.second];
        let basis = match world.is_planar() {
            true => Quat::from_rotation_z(self.axis[1].atan2(self.axis[0])),
            false => Quat::from_rotation_arc(Vec3::X, Vec3::from(self.axis).normalize()),
        };
        let frame =
            |body: BodyId, end: usize| world.joint_frame(body, self.anchors[end].into(), basis);
        let def = JointDef::new(self.kind(), first, second);
        world.add_joint(&def.with_frames(frame(first, 0)?, frame(second, 1)?))
    }
}
