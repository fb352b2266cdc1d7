//! Moves a character as Tnua has decided.

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use bevy_tnua_physics_integration_layer::data_for_backends::{TnuaGravity, TnuaMotor, TnuaToggle};

use crate::worlds::Worlds;

type Driven = (
    Entity,
    &'static TnuaMotor,
    (&'static mut LinearVelocity, &'static mut AngularVelocity),
    (Option<&'static GravityScale>, Option<&'static TnuaGravity>),
    Option<&'static TnuaToggle>,
);

pub(crate) fn drive(
    mut characters: Query<Driven>,
    (worlds, time): (Worlds, Res<Time>),
    mut commands: Commands,
) {
    for (entity, motor, (mut linear, mut angular), (scale, own), toggle) in &mut characters {
        let weigh = |own: &Simulation| Some((own.mass(entity)?, worlds.gravity(own)));
        let Some((mass, gravity)) = worlds.running(entity).and_then(weigh) else {
            continue;
        };
        let usual = gravity * scale.map_or(1.0, |scale| scale.0);
        let mut acceleration = own.map_or(Vec3::ZERO, |own| own.0 - usual);
        if toggle.is_none_or(|toggle| *toggle == TnuaToggle::Enabled) {
            acceleration += motor.lin.acceleration;
            linear.0 += motor.lin.boost;
            angular.0 += motor.ang.calc_boost(time.delta_secs());
        }
        // As a force it acts through the substeps, as the gravity that it holds off does.
        commands.entity(entity).apply_force(acceleration * mass);
    }
}
