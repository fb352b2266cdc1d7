//! Follows entities whose [`TransformOrigin`] has changed, as from one cell of a grid to the next.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;

use super::pending::List;
use super::refusals::{Fault, Refusals};
use crate::TransformOrigin;
use crate::components::far::Unrounded;
use crate::disabling::AllowDisabled;
use crate::hierarchy::{Nodes, Places};
use crate::space::Space;
use crate::worlds::WorldsMut;

type Moved<'w, 's> = Query<
    'w,
    's,
    (Entity, &'static TransformOrigin, &'static Unrounded),
    (Changed<TransformOrigin>, AllowDisabled),
>;

type Written = (
    &'static mut Transform,
    &'static mut TransformOrigin,
    &'static mut Unrounded,
);

/// Measures all that remembers an entity's transform from its new origin. If the game has done the same
/// to the transform, no edit is seen. This comes before smoothed poses are replaced, which looks for edits.
pub(crate) fn follow_cells(
    mut queries: ParamSet<(Moved, Places, Nodes<Written>)>,
    (mut worlds, space): (WorldsMut, Res<Space>),
    mut refusals: Refusals,
) {
    let moved = Vec::from_iter(queries.p0().iter().filter_map(|(entity, origin, old)| {
        let origin = space.flatten_exact(origin.0);
        (origin != old.origin).then_some((entity, origin, *old))
    }));
    if moved.is_empty() {
        return;
    }
    let mut shifts = EntityHashMap::new();
    for (entity, origin, old) in moved {
        let (simulation, mut new) = (worlds.home(List::Bodies, entity), old);
        if let Some(link) = simulation.bodies.get(entity) {
            let mut places = queries.p1();
            let ancestry = places.ancestry(entity);
            ancestry.own = old;
            new.exact = link.exact_translation(&link.transform, ancestry, &simulation.engine);
            new.shown = space.flatten(&link.transform).translation;
        }
        let mut written = queries.p2();
        let Ok((mut transform, mut own, mut unrounded)) = written.get_mut(entity) else {
            continue;
        };
        if !space.holds(origin) {
            let cause = "its `TransformOrigin` must be finite and within ±1e12 m";
            refusals.report(entity, Fault::Transform, cause);
            own.0 = old.origin;
            continue;
        }
        let by = old.origin - origin;
        (new.origin, new.shown) = (origin, (new.shown.as_dvec3() + by).as_vec3());
        let rough = space.with_depth(new.shown, transform.translation);
        // One that was far from its old origin can be shown better now.
        let mut better = None;
        if transform.translation == rough {
            new = new.at(new.exact);
            transform.translation = space.with_depth(new.shown, rough);
            better = Some((rough, transform.translation));
        }
        transform.set_changed();
        *unrounded = new;
        shifts.insert(entity, (by, better));
    }
    worlds.remeasure(|entity, place| {
        let (by, better) = *shifts.get(&entity)?;
        let place = (place.as_dvec3() + by).as_vec3();
        Some(better.map_or(place, |(rough, fine)| fine + (place - rough)))
    });
}
