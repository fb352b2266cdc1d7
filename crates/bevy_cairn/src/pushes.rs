//! Forces and impulses that act once.

use bevy::prelude::*;
use cairn_solver::Push;

macro_rules! pushes {
    ($($(#[$doc:meta])* $method:ident($($argument:ident),*) => $push:ident;)*) => {
        /// Pushes the body that an entity is, or is a part of. Vectors and points are in world space.
        ///
        /// A push wakes the body, and works in the frame of its spawn. A force lasts for the next
        /// step, so apply it from `FixedUpdate`; while physics is paused it is dropped. For one
        /// that lasts, see [`ConstantForce`](crate::ConstantForce).
        ///
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_cairn::prelude::*;
        /// fn throw(mut commands: Commands) {
        ///     let ball = (RigidBody::Dynamic, Collider::sphere(0.1), Mass(0.5));
        ///     commands.spawn(ball).apply_impulse(Vec3::new(0.0, 2.0, -6.0));
        /// }
        /// ```
        pub trait PhysicsCommands: sealed::Pushable {$(
            $(#[$doc])*
            fn $method(&mut self, $($argument: Vec3),*) -> &mut Self {
                self.queue_push(Push::$push($($argument),*));
                self
            }
        )*}
    };
}

pushes! {
    /// In N, at the centre of mass.
    apply_force(force) => Force;
    /// In N, at a point.
    apply_force_at(force, point) => ForceAt;
    /// In N·m.
    apply_torque(torque) => Torque;
    /// In N·s, at the centre of mass.
    apply_impulse(impulse) => Impulse;
    /// In N·s, at a point.
    apply_impulse_at(impulse, point) => ImpulseAt;
    /// In N·m·s.
    apply_angular_impulse(impulse) => AngularImpulse;
}

impl PhysicsCommands for EntityCommands<'_> {}
impl PhysicsCommands for EntityWorldMut<'_> {}

pub(crate) mod sealed {
    use bevy::prelude::*;
    use cairn_solver::Push;

    use crate::space::Space;
    use crate::sync::pending::List;
    use crate::worlds::{home_in, simulation_in_mut};

    fn in_metres(push: Push, space: Space) -> Push {
        let metres = |vector: Vec3| space.metres(vector);
        match push {
            Push::Force(force) => Push::Force(metres(force)),
            Push::ForceAt(force, point) => Push::ForceAt(metres(force), metres(point)),
            Push::Torque(torque) => Push::Torque(metres(metres(torque))),
            Push::Impulse(impulse) => Push::Impulse(metres(impulse)),
            Push::ImpulseAt(impulse, point) => Push::ImpulseAt(metres(impulse), metres(point)),
            Push::AngularImpulse(impulse) => Push::AngularImpulse(metres(metres(impulse))),
            other => other,
        }
    }

    pub trait Pushable {
        fn queue_push(&mut self, push: Push);
    }

    impl Pushable for EntityCommands<'_> {
        fn queue_push(&mut self, push: Push) {
            self.queue_silenced(move |mut entity: EntityWorldMut| entity.queue_push(push));
        }
    }

    impl Pushable for EntityWorldMut<'_> {
        fn queue_push(&mut self, push: Push) {
            let entity = self.id();
            let push = self
                .get_resource()
                .map_or(push, |&space| in_metres(push, space));
            self.world_scope(|world| {
                let home = home_in(world, List::Bodies, entity);
                if let Some(simulation) = simulation_in_mut(world, home) {
                    simulation.pushes.push((entity, push));
                }
            });
        }
    }
}
