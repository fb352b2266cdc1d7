//! Fills in the owners, bounds and masses that the game has asked for.

use bevy::prelude::*;
use cairn_solver::{LoneShape, MassProperties};

use super::pending::List;
use crate::face::{Face, Lower};
use crate::hierarchy::{MAX_DEPTH, Nodes};
use crate::space::Space;
use crate::{
    ColliderAabb, ColliderOf, ComputedAngularInertia, ComputedCenterOfMass, ComputedMass,
    PhysicsWorlds, RigidBody, Simulation,
};

type Masses<F> = AnyOf<(
    &'static mut ComputedMass,
    &'static mut <F as Face>::ComputedCenterOfMass,
    &'static mut <F as Face>::ComputedAngularInertia,
)>;

pub(crate) fn write_computed<F: Face>(
    (worlds, space): (PhysicsWorlds, Res<Space>),
    (parents, bodies): (Nodes<&ChildOf>, Nodes<Has<RigidBody>>),
    mut owners: Query<(Entity, &mut ColliderOf)>,
    mut bounds: Query<(Entity, &mut F::ColliderAabb)>,
    mut masses: Query<(Entity, Masses<F>)>,
) {
    for (entity, mut owner) in &mut owners {
        let mut line =
            std::iter::once(entity).chain(parents.iter_ancestors(entity).take(MAX_DEPTH));
        let body = line
            .find(|&own| bodies.get(own) == Ok(true))
            .unwrap_or(entity);
        owner.set_if_neq(ColliderOf { body });
    }
    for (entity, mut shown) in &mut bounds {
        let own = bounds_of(worlds.home(List::Bodies, entity), entity).unwrap_or_default();
        shown.set_if_neq(Lower::lower(own, *space));
    }
    for (entity, (mass, center, inertia)) in &mut masses {
        let own = mass_of(worlds.home(List::Bodies, entity), entity)
            .unwrap_or(MassProperties::new(0.0, Mat3::ZERO));
        mass.map(|mut shown| shown.set_if_neq(ComputedMass(own.mass)));
        center.map(|mut shown| {
            shown.set_if_neq(Lower::lower(ComputedCenterOfMass(own.center), *space))
        });
        inertia.map(|mut shown| {
            shown.set_if_neq(Lower::lower(ComputedAngularInertia(own.inertia), *space))
        });
    }
}

fn bounds_of(
    Simulation { engine, bodies, .. }: &Simulation,
    entity: Entity,
) -> Option<ColliderAabb> {
    let link = bodies.holding(entity)?;
    let (state, shape) = (engine.body(link.id)?, &engine.collider(link.id)?.shape);
    let is_wanted = |part| {
        link.entity == entity
            || bodies
                .side(link.id, part)
                .is_some_and(|side| side.collider == entity)
    };
    let [min, max] = LoneShape::new(shape, state.position, state.rotation)
        .ok()?
        .bounds(is_wanted);
    min.cmple(max).all().then_some(ColliderAabb { min, max })
}

fn mass_of(
    Simulation { engine, bodies, .. }: &Simulation,
    entity: Entity,
) -> Option<MassProperties> {
    let id = bodies.get(entity)?.id;
    match engine.collider(id) {
        Some(collider) => Some(collider.mass_properties()),
        None => Some(engine.dynamics(id)?.point_mass),
    }
}
