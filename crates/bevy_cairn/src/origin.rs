//! The floating origin, as a game sees it.

use bevy::ecs::change_detection::Tick;
use bevy::math::DVec3;
use bevy::prelude::*;

use crate::space::Space;

/// What `Transform`s are measured from, and with them every other place that is an `f32`: a
/// [`Position`](crate::Position), a ray, a hit. It is in the game's units from the world's centre, and
/// zero at first. All physics worlds share it.
///
/// Bodies behave alike anywhere, but what is far from here is shown coarsely. So keep it within a
/// kilometre or so of the camera, with [`move_physics_origin`](OriginCommands::move_physics_origin).
///
/// Save it with a scene. When it is replaced, as by loading that, the origin moves at the next tick or
/// frame, and what has been spawned since the last is taken to be measured from the new one.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Resource, Clone, Debug, Default, PartialEq)]
pub struct PhysicsOrigin(DVec3);

impl PhysicsOrigin {
    /// Where it is. In 2D its z is zero.
    pub const fn get(&self) -> DVec3 {
        self.0
    }
}

/// The [`PhysicsOrigin`] has moved. It is a message, and an event for observers, which run at once.
#[derive(Event, Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OriginMoved {
    /// Where it was.
    pub from: DVec3,
    /// Where it is.
    pub to: DVec3,
}

impl OriginMoved {
    /// Add this to each place that you keep yourself.
    pub fn shift(&self) -> Vec3 {
        (self.from - self.to).as_vec3()
    }
}

/// Moves the [`PhysicsOrigin`], from `Commands` or a `World`.
pub trait OriginCommands: sealed::Sealed {
    /// Measures all from here, at any time of the frame. No body moves or wakes.
    ///
    /// It shifts the root of each hierarchy that has physics in it, or an entity that
    /// [`StaysInPlace`](crate::StaysInPlace). For the rest it sends [`OriginMoved`].
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use bevy_cairn::prelude::*;
    /// fn follow(car: Single<&Transform, With<Vehicle>>, origin: Res<PhysicsOrigin>, mut commands: Commands) {
    ///     if car.translation.length() > 500.0 {
    ///         commands.move_physics_origin(origin.get() + car.translation.as_dvec3());
    ///     }
    /// }
    /// ```
    fn move_physics_origin(&mut self, to: DVec3);
}

impl OriginCommands for Commands<'_, '_> {
    fn move_physics_origin(&mut self, to: DVec3) {
        self.queue(move |world: &mut World| move_origin(world, to));
    }
}

impl OriginCommands for World {
    fn move_physics_origin(&mut self, to: DVec3) {
        move_origin(self, to);
    }
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for bevy::prelude::Commands<'_, '_> {}
    impl Sealed for bevy::prelude::World {}
}

/// A move of the origin.
#[derive(Clone, Copy)]
pub(crate) struct Shift {
    pub to: DVec3,
    /// What was spawned after this is measured from there already.
    pub spares_after: Option<Tick>,
}

#[derive(Resource)]
pub(crate) struct Shifter {
    /// That of the app's face.
    apply: fn(&mut World, Shift),
    /// When the resource was last seen to be the origin in use.
    checked: Tick,
}

pub(crate) fn add_origin(app: &mut App, apply: fn(&mut World, Shift)) {
    let checked = app.world_mut().increment_change_tick();
    app.insert_resource(Shifter { apply, checked })
        .init_resource::<PhysicsOrigin>()
        .register_type::<PhysicsOrigin>()
        .add_message::<OriginMoved>();
}

pub(crate) fn move_origin(world: &mut World, to: DVec3) {
    if !world.contains_resource::<Shifter>() {
        return warn!("the origin is not moved: the app has no `PhysicsPlugin`");
    }
    adopt_origin(world);
    shift(world, to, None);
}

/// Moves the origin to where the resource says, should that have been replaced.
pub(crate) fn adopt_origin(world: &mut World) {
    let now = world.increment_change_tick();
    let checked = std::mem::replace(&mut world.resource_mut::<Shifter>().checked, now);
    if let Some(&PhysicsOrigin(to)) = world.get_resource() {
        shift(world, to, Some(checked));
    }
}

fn shift(world: &mut World, to: DVec3, spares_after: Option<Tick>) {
    let space = *world.resource::<Space>();
    let (from, mut to) = (space.origin, space.flatten_exact(to));
    if !space.holds(to) {
        warn!("the origin stays where it is: it must be finite and within ±1e12 m, but is {to}");
        to = from;
    }
    (world.get_resource_or_init::<PhysicsOrigin>()).set_if_neq(PhysicsOrigin(to));
    if to != from {
        (world.resource::<Shifter>().apply)(world, Shift { to, spares_after });
        world.write_message(OriginMoved { from, to });
        world.trigger(OriginMoved { from, to });
        world.flush();
    }
}
