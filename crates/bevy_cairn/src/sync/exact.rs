//! Keeps [`ExactPosition`](crate::ExactPosition) equal to the true place.
//!
//! An edit goes into the `Transform` and its [`Unrounded`], and from there on is like any other move.

use bevy::math::DVec3;
use bevy::prelude::*;

use super::pending::List;
use super::refusals::{Fault, Refusals};
use crate::components::far::{ShownExactPosition, Unrounded};
use crate::face::{AsExact, Face};
use crate::hierarchy::{Nodes, Places};
use crate::space::Space;
use crate::worlds::{PhysicsWorlds, WorldsMut};

type Shown<F> = (
    Entity,
    &'static mut ShownExactPosition,
    &'static mut <F as Face>::ExactPosition,
);

/// What the game has written: the place that was there before, and the one that is now.
fn edit<P: AsExact>(shown: &ShownExactPosition, own: &P) -> Option<[DVec3; 2]> {
    let (unset, after) = (P::default().exact(), own.exact());
    let before = shown.position.unwrap_or(unset);
    (after != before && after != unset).then_some([before, after])
}

pub(crate) fn read_exact_positions<F: Face>(
    mut positions: Nodes<Shown<F>>,
    mut places: ParamSet<(Places, Nodes<(&mut Transform, &mut Unrounded)>)>,
    (mut worlds, space): (WorldsMut, Res<Space>),
    mut refusals: Refusals,
) {
    let mut edits = Vec::new();
    for (entity, mut shown, mut own) in &mut positions {
        if let Some(edit) = edit(&shown, &*own) {
            edits.push((places.p0().ancestry(entity).depth(), entity, edit));
            // They are filled in again at the end of the pass.
            (*shown, *own) = default();
        }
    }
    // Parents first.
    edits.sort_by_key(|&(depth, ..)| depth);
    for (_, entity, [before, after]) in edits {
        let (simulation, mut reader) = (worlds.home(List::Bodies, entity), places.p0());
        let local = reader.local(entity);
        let ancestry = reader.ancestry(entity);
        // As after a load, or a rollback that has brought the entity back.
        if space.exact_units(simulation.locate(entity, &local, ancestry)) == after {
            continue;
        }
        let present = match simulation.bodies.get(entity) {
            Some(link) => link.exact_translation(&local, ancestry, &simulation.engine),
            None => ancestry.own.resolve(space.flatten(&local).translation),
        };
        let wanted = DVec3::select(before.cmpeq(after), ancestry.up(present), after);
        let unrounded = Unrounded {
            is_written: true,
            ..ancestry.own.at(ancestry.down(wanted))
        };
        if !(space.holds(wanted) && unrounded.shown.is_finite()) {
            let cause =
                "its `ExactPosition` must be finite and within ±1e12 m, and no scale above it zero";
            refusals.report(entity, Fault::Transform, cause);
        } else if let Ok((mut transform, mut own)) = places.p1().get_mut(entity) {
            transform.translation = space.with_depth(unrounded.shown, transform.translation);
            *own = unrounded;
            worlds.touch_with_descendants(entity);
        }
    }
}

/// An edit that has yet to be read is left as it is.
pub(crate) fn write_exact_positions<F: Face>(
    mut positions: Nodes<Shown<F>>,
    (mut places, worlds): (Places, PhysicsWorlds),
) {
    let space = places.space();
    for (entity, mut shown, mut own) in &mut positions {
        if edit(&shown, &*own).is_some() {
            continue;
        }
        let place = worlds
            .home(List::Bodies, entity)
            .place_of(entity, &mut places);
        if place.is_finite() {
            own.set_if_neq(AsExact::of(space.exact_units(place)));
            let position = Some(own.exact());
            shown.set_if_neq(ShownExactPosition { position });
        }
    }
}
