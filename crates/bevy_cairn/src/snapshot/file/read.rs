//! From a file to a world that has been checked, and has yet to be given entities.

use std::any::TypeId;
use std::sync::Arc;

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use cairn_solver::ReadError;

use super::codecs::Codecs;
use super::error::{LoadError, ensure};
use super::layout::{FORMAT, File, Measure, SavedEntity};
use super::values::Reader;
use crate::PhysicsWorld;
use crate::snapshot::PhysicsSnapshot;
use crate::snapshot::kept::{Book, Kept, Recipe};
use crate::space::Space;

/// No clock gets this far, in s, and it is far from overflowing.
const LONGEST_RUN: u64 = 1 << 48;

/// A physics world that has been read from [bytes](PhysicsSnapshot::to_bytes), and found whole.
///
/// Its entities are those of the app that wrote it. They mean nothing in this one, until
/// [`restore`](Self::restore) maps them.
///
/// ```
/// # use bevy::{ecs::entity::EntityHashMap, prelude::*};
/// # use bevy_cairn::prelude::*;
/// fn save(world: &mut World) -> Result {
///     Ok(std::fs::write("quick.save", PhysicsSnapshot::take(world).to_bytes(world))?)
/// }
///
/// fn load(world: &mut World) -> Result {
///     let saved = SavedPhysics::from_bytes(world, &std::fs::read("quick.save")?)?;
///     Ok(saved.restore(world, &mut EntityHashMap::new())?)
/// }
/// ```
pub struct SavedPhysics {
    pub(super) measure: Measure,
    /// Never to be restored as it is.
    pub(super) snapshot: PhysicsSnapshot,
}

impl SavedPhysics {
    /// Reads what this or an earlier release wrote, and checks it against the plugin in `world`,
    /// which it leaves as it is.
    pub fn from_bytes(world: &World, bytes: &[u8]) -> Result<Self, LoadError> {
        let codecs = world.get_resource::<Codecs>().ok_or(LoadError::NoPlugin)?;
        let file = FORMAT.read::<Option<File>>(bytes)?;
        let file = file.ok_or(LoadError::Empty)?;
        file.measure.check(world.get_resource())?;
        let shapes = file.shapes.load().map_err(ReadError::from)?;
        let engine = file.engine.load(&shapes).map_err(ReadError::from)?;
        let mut checker = cairn_solver::World::new();
        checker.restore(&engine);
        let (space, origin) = (*world.resource::<Space>(), file.origin.into());
        let is_alike = checker.is_planar() == space.is_planar
            && checker.origin() == space.exact_metres(origin);
        ensure(is_alike, "all is in one space")?;
        ensure(file.elapsed.as_secs() < LONGEST_RUN, "time is within reach")?;
        let pace = crate::Physics::with_pace(file.pace);
        ensure(pace.is_some(), "time runs forward")?;

        let mut reader = Reader::new(codecs, &shapes, file.values);
        let disabled = file.entities.iter().filter(|own| own.is_disabled);
        let snapshot = PhysicsSnapshot {
            world: file.world.map(|own| own.0),
            engine,
            links: file.links.load(&checker, &mut reader)?,
            disabled: disabled.map(|own| own.id.0).collect(),
            book: Arc::new(read_book(file.entities, &mut reader)?),
            settings: (file.gravity.into(), reader.get(file.settings)?),
            origin,
            elapsed: file.elapsed,
            pace: pace.unwrap_or_default(),
            taken: None,
        };
        check_entities(&snapshot)?;
        Ok(Self {
            measure: file.measure,
            snapshot,
        })
    }

    /// What [`Simulation::state_hash`](crate::Simulation::state_hash) was.
    pub fn state_hash(&self) -> u64 {
        self.snapshot.state_hash()
    }

    /// The entity of its [`PhysicsWorld`] in the app that wrote it. `None` for the default world.
    pub fn world(&self) -> Option<Entity> {
        self.snapshot.world
    }
}

impl std::fmt::Debug for SavedPhysics {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            formatter,
            "SavedPhysics({} entities)",
            self.snapshot.book.len()
        )
    }
}

fn read_book(entities: Vec<SavedEntity>, reader: &mut Reader) -> Result<Book, LoadError> {
    let mut book = Book::default();
    for (saved, serial) in entities.into_iter().zip(0..) {
        let mut components = Vec::<Box<dyn Kept>>::new();
        for index in saved.components {
            let new = reader.component(index)?;
            let is_new = components.iter().all(|own| own.kind() != new.kind());
            ensure(is_new, "an entity has one component of a type")?;
            components.push(new);
        }
        components.extend(saved.name.map(|own| Box::new(Name::new(own)) as _));
        let recipe = Recipe {
            components,
            parent: saved.parent.map(|own| own.0),
            serial,
        };
        let is_new = book.insert(saved.id.0, Arc::new(recipe)).is_none();
        ensure(
            is_new && saved.id.0 != Entity::PLACEHOLDER,
            "entities differ",
        )?;
    }
    Ok(book)
}

fn check_entities(snapshot: &PhysicsSnapshot) -> Result<(), LoadError> {
    let book = &snapshot.book;
    let is_world = |recipe: &Recipe| {
        (recipe.components.iter()).any(|own| own.kind() == TypeId::of::<PhysicsWorld>())
    };
    let worlds = book.iter().filter(|own| is_world(own.1)).map(|own| *own.0);
    ensure(worlds.eq(snapshot.world), "it holds one world")?;
    let mut bodies = snapshot.links.bodies.iter();
    let has_all = bodies.all(|link| book.contains_key(&link.entity));
    ensure(has_all, "each body's entity is listed")?;

    // Each entity is marked by the first walk upwards that meets it.
    let mut walks = EntityHashMap::new();
    for &start in book.keys() {
        let mut next = Some(start);
        while let Some(entity) = next.filter(|own| !walks.contains_key(own)) {
            walks.insert(entity, start);
            next = book.get(&entity).and_then(|own| own.parent);
            let is_below_itself = next.is_some_and(|own| walks.get(&own) == Some(&start));
            ensure(!is_below_itself, "no entity is below itself")?;
        }
    }
    Ok(())
}
