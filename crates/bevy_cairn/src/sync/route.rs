//! Moves each entity that needs a look to the lists of the world that it now belongs to.
//!
//! To the world that it joins it is new. The one that it leaves finds that it has another home, and
//! treats it as gone.

use bevy::ecs::entity::EntityHashSet;
use bevy::prelude::*;

use super::changes::Changes;
use super::pending::{List, Rank};
use super::refusals::{Fault, Refusals};
use crate::compat::{Add, On, Remove};
use crate::disabling::Disablers;
use crate::face::Face;
use crate::hierarchy::{Descent, Nodes, Places};
use crate::membership::Membership;
use crate::simulation::{NOWHERE, WorldId};
use crate::space::Space;
use crate::worlds::WorldsMut;
use crate::{Explosion, InPhysicsWorld, Limbs, PhysicsWorld};

pub(crate) fn observe_worlds(app: &mut App) {
    app.add_observer(
        |added: On<Add, PhysicsWorld>, mut worlds: If<WorldsMut>, space: Res<Space>| {
            worlds.directory.open(added.entity, *space);
        },
    )
    .add_observer(
        |removed: On<Remove, PhysicsWorld>, mut worlds: If<WorldsMut>| {
            worlds.directory.close(removed.entity);
        },
    )
    .add_observer(
        |removed: On<Remove, InPhysicsWorld>, mut worlds: If<WorldsMut>| {
            worlds.touch_with_descendants(removed.entity);
            worlds.directory.revision += 1;
        },
    );
}

/// Asks for a look at what is in the worlds that have come and gone, and at what names another.
pub(crate) fn find_worlds(
    (mut worlds, space): (WorldsMut, Res<Space>),
    (founded, edits): (Changes<PhysicsWorld>, Changes<InPhysicsWorld>),
    (joiners, membership): (Nodes<(Entity, &InPhysicsWorld)>, Membership),
    mut refusals: Refusals,
) {
    // This takes in worlds that are older than the observers.
    founded.for_each(|entity, _| worlds.directory.open(entity, *space));
    let mut changed = EntityHashSet::new();
    for simulation in worlds.iter() {
        if std::mem::take(&mut simulation.is_new) || simulation.is_closed {
            changed.extend(simulation.world);
        }
        if simulation.is_closed {
            for list in List::ALL {
                simulation.pending.list_mut(list).touch_all();
            }
        }
    }
    for &world in &changed {
        worlds.touch_with_descendants(world);
    }
    let mut look_at = |entity, &InPhysicsWorld(named): &InPhysicsWorld| {
        worlds.touch_with_descendants(entity);
        worlds.directory.revision += 1;
        if membership.of(entity) == NOWHERE {
            let cause = format!("its `InPhysicsWorld` names {named}, which is no `PhysicsWorld`");
            refusals.report(entity, Fault::World, cause);
        }
    };
    edits.for_each(&mut look_at);
    if !changed.is_empty() {
        let affected = joiners.iter().filter(|(_, own)| changed.contains(&own.0));
        affected.for_each(|(entity, own)| look_at(entity, own));
    }
}

type IsField<F> = Or<(With<<F as Face>::ForceField>, With<Explosion>)>;

pub(crate) fn route<F: Face>(
    (mut worlds, space): (WorldsMut, Res<Space>),
    membership: Membership,
    mut joints: Query<(F::Joints, Disablers)>,
    fields: Query<Entity, IsField<F>>,
    (ragdolls, children): (Nodes<(Entity, &Limbs)>, Nodes<&Children>),
    (mut places, mut commands): (Places, Commands),
    mut router: Local<Router>,
) {
    if membership.is_unused() && !worlds.directory.has_named() {
        return;
    }
    let worlds = &mut worlds;
    // What is above these is not watched.
    for field in &fields {
        worlds.enlist(List::Fields, field);
    }
    for (root, limbs) in &ragdolls {
        let home = limbs
            .first()
            .and_then(|&own| worlds.holder(List::Bodies, own));
        if home.is_some_and(|home| home != membership.of(root)) {
            limbs.iter().for_each(|limb| router.limbs.add_root(limb));
        }
    }
    (router.limbs).walk(&children, |entity| worlds.touch(List::Bodies, entity));
    for list in [List::Bodies, List::Fields] {
        router.route(worlds, *space, list, |_, entity| membership.find(entity));
    }
    for (entity, from) in router.leavers.drain(..) {
        if let Some(place) = worlds.get(from).parting_place(entity, &mut places) {
            commands.entity(entity).try_insert(place);
        }
    }

    // A joint goes with its bodies, which may have come to be in any world.
    for simulation in worlds.iter() {
        (simulation.joints.waiting.iter()).for_each(|&own| simulation.pending.joints.touch(own));
    }
    router.route(worlds, *space, List::Joints, |worlds, entity| {
        let joint = F::joints(joints.get_mut(entity).ok()?.0).next()?;
        let mut ends = joint.attachment().bodies().into_iter().flatten().rev();
        ends.find_map(|body| worlds.holder(List::Bodies, body))
    });
    route_pushes(worlds);
}

#[derive(Default)]
pub(crate) struct Router {
    limbs: Descent,
    /// The bodies that have been routed, and from where.
    leavers: Vec<(Entity, WorldId)>,
    /// Each with its world's place among the worlds, and its rank there.
    touched: Vec<(usize, Rank, Entity)>,
}

impl Router {
    /// `wanted` gives the world that an entity belongs in, or none if it is to stay.
    fn route(
        &mut self,
        worlds: &mut WorldsMut,
        space: Space,
        list: List,
        mut wanted: impl FnMut(&mut WorldsMut, Entity) -> Option<WorldId>,
    ) {
        let (all, homes, _) = worlds.split();
        for (place, simulation) in all.enumerate() {
            let members = simulation.pending.list(list);
            let at_home = |&&own: &&Entity| homes.get(list, own) == simulation.world;
            let ranked = |&own| Some((place, members.rank(own)?, own));
            (self.touched).extend(members.touched().iter().filter(at_home).filter_map(ranked));
        }
        let moves = self.touched.drain(..).filter_map(|(place, rank, entity)| {
            let to = wanted(worlds, entity)?;
            (to != worlds.directory.homes.get(list, entity)).then_some((place, rank, entity, to))
        });
        // They arrive in the order in which they came to the world that they leave.
        let mut moves = Vec::from_iter(moves);
        moves.sort_unstable_by_key(|&(place, (_, arrival), ..)| (place, arrival));
        moves.dedup();
        for (_, (key, _), entity, to) in moves {
            if list == List::Bodies {
                let home = worlds.home(list, entity);
                home.touch_joints_of(entity);
                self.leavers.push((entity, home.world));
            }
            if to == NOWHERE {
                worlds.directory.open(Entity::PLACEHOLDER, space);
            }
            worlds.directory.homes.set(list, entity, to);
            worlds.directory.revision += 1;
            let members = worlds.get(to).pending.list_mut(list);
            members.enlist(entity);
            members.set_key(entity, key);
        }
    }
}

/// A push waits in the world that its entity was in.
fn route_pushes(worlds: &mut WorldsMut) {
    let (all, homes, _) = worlds.split();
    let mut strays = Vec::new();
    for simulation in all {
        let has_left = |own: &mut (Entity, _)| homes.get(List::Bodies, own.0) != simulation.world;
        strays.extend(simulation.pushes.extract_if(.., has_left));
    }
    for (entity, push) in strays {
        (worlds.home(List::Bodies, entity).pushes).push((entity, push));
    }
}
