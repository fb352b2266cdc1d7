//! What differs between the versions of Bevy that this source is built on.

use std::borrow::Borrow;

use bevy::ecs::query::{QueryData, QueryFilter, ROQueryItem};
use bevy::prelude::{Entity, Query};

/// Observers of a component's life, written `On<Add, T>` as in Bevy 0.19.
#[cfg(not(bevy_0_20))]
pub(crate) use bevy::prelude::{Add, Despawn, Insert, On, Remove};
#[cfg(bevy_0_20)]
pub(crate) use patterns::{Add, Despawn, Insert, On, Remove};

#[cfg(bevy_0_20)]
mod patterns {
    use std::marker::PhantomData;

    use bevy::ecs::event::EventPattern;
    pub(crate) use bevy::ecs::lifecycle::{
        AddEvent as Add, DespawnEvent as Despawn, InsertEvent as Insert, RemoveEvent as Remove,
    };
    use bevy::prelude::{Bundle, Event};

    pub(crate) type On<'w, 't, E, B = ()> = bevy::prelude::On<'w, 't, Pattern<E, B>>;

    pub(crate) struct Pattern<E, B>(PhantomData<(E, B)>);

    impl<E: Event, B: Bundle> EventPattern for Pattern<E, B> {
        type Event = E;
        type Components = B;
    }
}

/// In place of `Query::iter_many`, which in Bevy 0.20 yields errors too.
pub(crate) trait GetEach<'s, D: QueryData> {
    /// The items of those entities that match.
    fn get_each(
        &self,
        entities: impl IntoIterator<Item: Borrow<Entity>>,
    ) -> impl Iterator<Item = ROQueryItem<'_, 's, D>>;
}

impl<'s, D: QueryData, F: QueryFilter> GetEach<'s, D> for Query<'_, 's, D, F> {
    fn get_each(
        &self,
        entities: impl IntoIterator<Item: Borrow<Entity>>,
    ) -> impl Iterator<Item = ROQueryItem<'_, 's, D>> {
        (entities.into_iter()).filter_map(|entity| self.get(*entity.borrow()).ok())
    }
}
