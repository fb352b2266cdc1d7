//! A scene's energy, and the work that motors and kinematic bodies do on it.

use cairn_solver::{BodyId, JointState, Vec3, World};

use crate::build::Built;
use crate::scene::{Drive, Joint, Kind, Scene, Stroke};

pub(crate) const GRAVITY: f32 = 9.81;

/// Sums over the props, after a step.
#[derive(Clone, Debug, Default)]
pub(crate) struct Totals {
    pub mass: f32,
    /// In J: of motion, and with that of height and of springs.
    pub kinetic: f64,
    pub energy: f64,
    momentum: Vec3,
    /// About the origin.
    angular_momentum: Vec3,
    /// The sum of each mass times its place.
    moment: Vec3,
    /// The sum of each mass times its distance from the y axis.
    leverage: f32,
    /// The value of each joint's driven axis.
    values: Vec<f32>,
}

impl Totals {
    pub fn new(scene: &Scene, built: &Built) -> Self {
        let mut totals = Self::default();
        for &prop in &built.props {
            totals.add_prop(&built.world, prop);
        }
        for (joint, &id) in scene.joints.iter().zip(&built.joints) {
            let value = built
                .world
                .joint(id)
                .map_or(0.0, |state| joint.value(&state));
            if let Some(Drive::Spring { stiffness, .. }) = joint.motor {
                totals.energy += f64::from(0.5 * stiffness * value * value);
            }
            totals.values.push(value);
        }
        totals
    }

    fn add_prop(&mut self, world: &World, id: BodyId) {
        let (Some(body), Some(collider)) = (world.body(id), world.collider(id)) else {
            return;
        };
        let own = collider.mass_properties();
        let center = body.position + body.rotation * own.center;
        let spin = body.rotation.inverse() * body.angular_velocity;
        let (linear, angular) = (body.linear_velocity * own.mass, own.inertia * spin);
        let kinetic = 0.5 * f64::from(linear.dot(body.linear_velocity) + angular.dot(spin));
        self.mass += own.mass;
        self.kinetic += kinetic;
        self.energy += kinetic + f64::from(own.mass * GRAVITY * center.y);
        self.momentum += linear;
        self.angular_momentum += body.rotation * angular + center.cross(linear);
        self.moment += center * own.mass;
        self.leverage += own.mass * center.with_y(0.0).length();
    }

    /// The most work that was done since `before`, in the step that began at `seconds`.
    pub fn work_since(&self, before: &Self, scene: &Scene, seconds: f32) -> f64 {
        let travels = self
            .values
            .iter()
            .zip(&before.values)
            .map(|(now, then)| now - then);
        let of_motors = (scene.joints.iter().zip(travels))
            .map(|(joint, travel)| joint.most_work(travel, 1.0 / scene.rate));
        let of_pusher =
            (scene.pusher.iter()).map(|own| self.push(before, scene, own.stroke, seconds));
        of_motors.chain(of_pusher).map(f64::from).sum()
    }

    /// The pusher's work is its velocity times the impulse that it gave: the props' change of
    /// momentum, less what gravity and the ground's friction did.
    fn push(&self, before: &Self, scene: &Scene, stroke: Stroke, seconds: f32) -> f32 {
        let ((velocity, spin), dt) = (stroke.velocity(seconds), 1.0 / scene.rate);
        let impulse = self.momentum - before.momentum + Vec3::Y * (self.mass * GRAVITY * dt);
        let of_gravity = (self.moment + before.moment).cross(Vec3::NEG_Y) * (0.5 * GRAVITY * dt);
        let turning = spin.dot(self.angular_momentum - before.angular_momentum - of_gravity);
        let friction = scene
            .ground
            .as_ref()
            .map_or(0.0, |ground| ground.friction.sqrt());
        let dragging = velocity.length() + spin.length() * self.leverage / self.mass;
        velocity.dot(impulse) + turning + friction * impulse.y.abs() * dragging
    }
}

impl Joint {
    /// Of its driven axis, from where it began.
    fn value(&self, state: &JointState) -> f32 {
        match self.kind {
            Kind::Hinge { .. } => state.angle,
            Kind::Distance { .. } => state.offset.length() - self.span(),
            _ => state.offset.x,
        }
    }

    /// A motor does work only while its axis is slower than it wants.
    fn most_work(&self, travel: f32, dt: f32) -> f32 {
        match (self.motor, self.kind) {
            (None | Some(Drive::Spring { .. }), _) => 0.0,
            (Some(Drive::Velocity { speed, force }), Kind::Ball { .. }) => force * speed * dt,
            (Some(Drive::Position { speed, force, .. }), Kind::Ball { .. }) => {
                3.0 * force * speed * dt
            }
            (Some(Drive::Velocity { speed, force } | Drive::Position { speed, force, .. }), _) => {
                force * travel.abs().min(speed * dt)
            }
        }
    }
}
