//! Shows everything from a new origin. The engine is told only what to measure from.
//!
//! The top entity of each hierarchy is shifted, and keeps its exact place in an [`Unrounded`]. All that
//! remembers its transform is shifted along, so that no edit is seen and none is lost.

use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::ecs::query::SpawnDetails;
use bevy::ecs::system::{SystemChangeTick, SystemParam};
use bevy::math::DVec3;
use bevy::prelude::*;

use super::casters::{cast_rays, cast_shapes};
use super::characters::write_character_states;
use super::computed::write_computed;
use super::exact::{read_exact_positions, write_exact_positions};
use super::links::Mover;
use super::pending::List;
use super::poses::{read_poses, write_poses};
use crate::components::far::{ShownExactPosition, Unrounded};
use crate::components::pose::ShownPose;
use crate::disabling::{AllowDisabled, run_alone, run_alone_with};
use crate::face::Face;
use crate::hierarchy::{Ancestry, Lineage, Nodes, Places};
use crate::interpolation::with_true_poses;
use crate::origin::Shift;
use crate::space::Space;
use crate::worlds::WorldsMut;
use crate::{Explosion, PhysicsWorld, Ragdoll, RigidBody, StaysInPlace, WheelState};

/// What is to get colliders once its meshes have loaded.
#[cfg(all(feature = "mesh", feature = "2d"))]
type Constructors = Or<(
    With<crate::ColliderConstructor>,
    With<crate::two_d::ColliderConstructor>,
)>;
#[cfg(all(feature = "mesh", not(feature = "2d")))]
type Constructors = With<crate::ColliderConstructor>;
#[cfg(not(feature = "mesh"))]
type Constructors = With<RigidBody>;

/// What keeps its place when the origin moves.
type IsPlaced<F> = Or<(
    With<RigidBody>,
    With<<F as Face>::Collider>,
    With<<F as Face>::Grid>,
    With<<F as Face>::ForceField>,
    With<<F as Face>::RayCaster>,
    With<<F as Face>::ShapeCaster>,
    With<Explosion>,
    With<Ragdoll>,
    With<ShownPose>,
    With<ShownExactPosition>,
    With<StaysInPlace>,
    Constructors,
)>;

pub(crate) fn shift<F: Face>(world: &mut World, shift: Shift) {
    with_true_poses(world, |world| {
        // These were written from the old origin, unless they came with the new.
        if shift.spares_after.is_none() {
            run_alone(world, read_poses::<F>);
            run_alone(world, read_exact_positions::<F>);
        }
        let unedited = run_alone_with(world, list_unedited, ()).unwrap_or_default();
        run_alone_with(world, shift_tops::<F>, shift);
        run_alone_with(world, shift_points::<F>, shift);
        world.resource_mut::<Space>().origin = shift.to;
        run_alone_with(world, settle, unedited);

        run_alone(world, write_poses::<F>);
        run_alone(world, write_exact_positions::<F>);
        run_alone(world, write_computed::<F>);
        run_alone(world, write_character_states::<F>);
        run_alone(world, cast_rays::<F>);
        run_alone(world, cast_shapes::<F>);
    });
}

#[derive(SystemParam)]
struct Ages<'w, 's> {
    spawns: Nodes<'w, 's, SpawnDetails>,
    now: SystemChangeTick,
}

impl Ages<'_, '_> {
    fn is_spared(&self, entity: Entity, shift: Shift) -> bool {
        (shift.spares_after.zip(self.spawns.get(entity).ok()))
            .is_some_and(|(then, own)| own.spawn_tick().is_newer_than(then, self.now.this_run()))
    }
}

/// The bodies that are where their transforms say.
fn list_unedited(In(()): In<()>, mut worlds: WorldsMut, mut places: Places) -> Vec<Entity> {
    let mut unedited = Vec::new();
    for simulation in worlds.iter() {
        for link in simulation.bodies.iter() {
            let local = places.local(link.entity);
            let ancestry = places.ancestry(link.entity);
            if link.mover != Mover::Carrier && link.is_at(&local, ancestry, &simulation.engine) {
                unedited.push(link.entity);
            }
        }
    }
    unedited
}

fn shift_tops<F: Face>(
    In(shift): In<Shift>,
    placed: Query<Entity, (IsPlaced<F>, AllowDisabled)>,
    rooms: Query<Entity, (With<PhysicsWorld>, AllowDisabled)>,
    (lineage, mut transforms): (Lineage, Nodes<&mut Transform>),
    (mut worlds, ages): (WorldsMut, Ages),
    mut commands: Commands,
) {
    let (space, mut ancestry) = (lineage.space(), Ancestry::default());
    let top_of = |entity| lineage.top_of(entity, &transforms.as_readonly());
    let rooms = (rooms.iter()).filter(|&own| lineage.is_placed(own, &transforms.as_readonly()));
    let tops = EntityHashSet::from_iter(placed.iter().chain(rooms).map(top_of));
    let is_due = |entity| {
        !(ages.is_spared(entity, shift)
            || lineage.has_own_origin(entity)
            || lineage.ancestors(entity).any(|above| tops.contains(&above)))
    };

    let mut moves = EntityHashMap::new();
    for &entity in tops.iter().filter(|&&own| is_due(own)) {
        ancestry.gather(entity, &lineage, &transforms.as_readonly());
        let Ok(mut transform) = transforms.get_mut(entity) else {
            continue;
        };
        let known = (worlds.directory.ancestors.known.get(&entity)).map(|own| own.transform);
        let simulation = worlds.home(List::Bodies, entity);
        let (link, flat) = (simulation.bodies.get(entity), space.flatten(&transform));
        let exact = match link {
            Some(link) => link.exact_translation(&transform, &ancestry, &simulation.engine),
            None => ancestry.own.resolve(flat.translation),
        };
        let seen = link.map(|link| link.transform).or(known);
        let is_edited = seen.is_some_and(|seen| space.flatten(&seen) != flat);
        let unrounded = Unrounded {
            origin: shift.to,
            is_written: ancestry.own.is_written || is_edited,
            ..default()
        };
        let unrounded = unrounded.at(exact);
        if is_edited {
            worlds.touch_with_descendants(entity);
        }
        let before = transform.translation;
        transform.translation = space.with_depth(unrounded.shown, before);
        moves.insert(entity, [before, transform.translation].map(Vec3::as_dvec3));
        commands.entity(entity).insert(unrounded);
    }
    worlds.remeasure(|entity, place| {
        let [before, after] = moves.get(&entity)?;
        Some((after + (place.as_dvec3() - before)).as_vec3())
    });
}

/// Those that no transform holds.
fn shift_points<F: Face>(
    In(shift): In<Shift>,
    mut joints: Nodes<F::Joints>,
    mut wheels: Nodes<(Entity, &mut WheelState)>,
    (mut worlds, ages, space): (WorldsMut, Ages, Res<Space>),
) {
    for entity in worlds.iter().flat_map(|own| own.pending.joints.members()) {
        for mut joint in joints.get_mut(entity).into_iter().flat_map(F::joints) {
            if joint.attachment().is_from_origin() && !ages.is_spared(entity, shift) {
                joint.attachment_mut().pin(space.origin);
            }
        }
    }
    let by: DVec3 = space.exact_metres(space.origin - shift.to);
    let shift_point = |point: &mut Vec3| *point = (point.as_dvec3() + by).as_vec3();
    for (entity, mut wheel) in &mut wheels {
        if let (Some(hit), false) = (&mut wheel.ground, ages.is_spared(entity, shift)) {
            shift_point(&mut hit.point);
        }
    }
    for simulation in worlds.iter() {
        // The origin has been checked.
        let _ = simulation.engine.set_origin(space.exact_metres(shift.to));
        for (_, push) in &mut simulation.pushes {
            use cairn_solver::Push::{ForceAt, ImpulseAt};
            if let ForceAt(_, point) | ImpulseAt(_, point) = push {
                shift_point(point);
            }
        }
    }
}

/// Notes that the `unedited` bodies still are where their transforms say, which round otherwise now.
fn settle(In(unedited): In<Vec<Entity>>, mut worlds: WorldsMut, mut places: Places) {
    for simulation in worlds.iter() {
        for link in simulation.bodies.iter_mut().filter(|own| own.depth == 0) {
            let ancestry = places.ancestry(link.entity);
            if !ancestry.is_plain() {
                link.depth = ancestry.depth();
            }
        }
    }
    for entity in unedited {
        let local = places.local(entity);
        if let Some(link) = worlds.home(List::Bodies, entity).bodies.get_mut(entity) {
            link.placed = Some(places.ancestry(entity).exact_pose(&local));
        }
    }
}
