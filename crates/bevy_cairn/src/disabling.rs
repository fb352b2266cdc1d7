//! Makes every disabling component count as Bevy's [`Disabled`] does.
//!
//! No query can name a game's own, and so none could see through it to an ancestor's transform. So
//! such an entity gets a marker, and the plugin's systems are built to be filtered by that instead.

use bevy::ecs::component::ComponentId;
use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::entity_disabling::{DefaultQueryFilters, Disabled};
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;

use crate::compat::{Add, On, Remove};

/// On each entity that has a disabling component other than [`Disabled`].
#[derive(Component, Clone, Copy, Debug)]
#[component(clone_behavior = Ignore)]
pub(crate) struct CustomDisabled;

/// Lets a query see disabled entities.
pub(crate) type AllowDisabled = (Allow<Disabled>, Allow<CustomDisabled>);

/// For a query that sees disabled entities, and tells them from the rest.
pub(crate) type Disablers = (Has<Disabled>, Has<CustomDisabled>);

/// The game's disabling components that are observed.
#[derive(Resource, Default)]
struct Observed(Vec<ComponentId>);

/// Starts to observe those that the game has registered since the last call.
pub(crate) fn observe_disablers(world: &mut World) {
    let known = world
        .get_resource::<Observed>()
        .map_or(&[][..], |own| &own.0);
    let all = world.get_resource::<DefaultQueryFilters>().into_iter();
    let is_new =
        |id: &ComponentId| Some(*id) != world.component_id::<Disabled>() && !known.contains(id);
    let new = Vec::from_iter(all.flat_map(|own| own.disabling_ids()).filter(is_new));
    for id in new {
        world.get_resource_or_init::<Observed>().0.push(id);
        world.spawn(Observer::new(mark_later::<Add>).with_component(id));
        world.spawn(Observer::new(mark_later::<Remove>).with_component(id));
        for entity in Vec::from_iter(having(world, id)) {
            mark(world, entity);
        }
    }
}

fn mark_later<E: EntityEvent>(event: On<E>, mut commands: Commands) {
    let entity = event.event_target();
    commands.queue(move |world: &mut World| mark(world, entity));
}

fn mark(world: &mut World, entity: Entity) {
    let (Ok(own), Some(observed)) = (world.get_entity(entity), world.get_resource::<Observed>())
    else {
        return;
    };
    match observed.0.iter().any(|&id| own.contains_id(id)) {
        true => world.entity_mut(entity).insert(CustomDisabled),
        false => world.entity_mut(entity).remove::<CustomDisabled>(),
    };
}

/// The entities that have the marker.
pub(crate) fn custom_disabled(world: &World) -> EntityHashSet {
    let id = world
        .component_id::<CustomDisabled>()
        .filter(|_| world.contains_resource::<Observed>());
    EntityHashSet::from_iter(id.into_iter().flat_map(|id| having(world, id)))
}

fn having(world: &World, id: ComponentId) -> impl Iterator<Item = Entity> {
    let archetypes = world
        .archetypes()
        .iter()
        .filter(move |own| own.contains(id));
    archetypes
        .flat_map(|own| own.entities())
        .map(|own| own.id())
}

/// The queries that are built within `build` are filtered by the marker.
fn with_own_filters(world: &mut World, build: impl FnOnce(&mut World)) {
    let mut filters = DefaultQueryFilters::empty();
    filters.register_disabling_component(world.register_component::<Disabled>());
    filters.register_disabling_component(world.register_component::<CustomDisabled>());
    let mut swap = |world: &mut World| {
        if let Some(mut present) = world.get_resource_mut::<DefaultQueryFilters>() {
            std::mem::swap(present.bypass_change_detection(), &mut filters);
        }
    };
    swap(world);
    build(world);
    swap(world);
}

/// Builds the queries of one of the plugin's schedules, once that has its systems.
pub(crate) fn build_queries(world: &mut World, label: impl ScheduleLabel) {
    world.schedule_scope(label, |world, schedule| {
        with_own_filters(world, |world| schedule.graph_mut().initialize(world));
    });
}

/// Runs one of the plugin's systems outside its schedules.
pub(crate) fn run_alone<M, S: IntoSystem<(), (), M> + 'static>(world: &mut World, system: S) {
    // It cannot fail: its resources come with the plugin.
    with_own_filters(world, |world| _ = world.run_system_cached(system));
}

/// [`run_alone`], with input and output.
pub(crate) fn run_alone_with<I: 'static, O: 'static, M, S: IntoSystem<In<I>, O, M> + 'static>(
    world: &mut World,
    system: S,
    input: I,
) -> Option<O> {
    let mut output = None;
    with_own_filters(world, |world| {
        output = world.run_system_cached_with(system, input).ok();
    });
    output
}
