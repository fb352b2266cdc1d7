//! Between an entity's [`Transform`] and world space.
//!
//! [`GlobalTransform`] is stale in a fixed tick and cannot be taken apart at a scale of zero, so
//! the ancestors' transforms are applied one by one. The arithmetic is in glam's `f64` types:
//! unlike [`Quat`] they use no SIMD, and so round alike on every platform.

use bevy::{
    ecs::{entity::EntityHashSet, system::SystemParam},
    math::{DAffine3, DMat3, DQuat, DVec3},
    prelude::*,
};

use crate::components::far::Unrounded;
use crate::{PhysicsWorld, TransformOrigin, disabling::AllowDisabled, pose::Pose, space::Space};

/// Far deeper than any scene. It ends the walk up a hierarchy that has a cycle.
pub(crate) const MAX_DEPTH: usize = 1024;

/// The entities that a walk through the hierarchy visits.
pub(crate) type Nodes<'w, 's, D> = Query<'w, 's, D, AllowDisabled>;

/// What entities hang from, and what their translations are measured from.
#[derive(SystemParam)]
pub(crate) struct Lineage<'w, 's> {
    parents: Nodes<'w, 's, &'static ChildOf>,
    unrounded: Nodes<'w, 's, (&'static Unrounded, Option<&'static TransformOrigin>)>,
    worlds: Nodes<'w, 's, Has<PhysicsWorld>>,
    space: Option<Res<'w, Space>>,
}

impl Lineage<'_, '_> {
    pub fn space(&self) -> Space {
        self.space.as_deref().copied().unwrap_or_default()
    }

    pub fn ancestors(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        self.parents.iter_ancestors(entity).take(MAX_DEPTH)
    }

    pub fn has_own_origin(&self, entity: Entity) -> bool {
        self.unrounded.get(entity).is_ok_and(|own| own.1.is_some())
    }

    /// The entity at or above this one that is measured from the origin. That is the root, but for
    /// ancestors with no transform and worlds that are not placed: those span all of space.
    pub fn top_of(&self, entity: Entity, transforms: &Nodes<&Transform>) -> Entity {
        (self.ancestors(entity))
            .filter(|&above| self.is_placed(above, transforms))
            .last()
            .unwrap_or(entity)
    }

    /// Whether it has a place, and does not span all of space.
    pub fn is_placed(&self, entity: Entity, transforms: &Nodes<&Transform>) -> bool {
        transforms.get(entity).is_ok_and(|own| {
            *own != Transform::IDENTITY
                || self.worlds.get(entity) != Ok(true)
                || self.unrounded.contains(entity)
        })
    }
}

/// The ancestors of one entity and their transforms, its parent first. Its world is the engine's: in
/// metres, and with no z if that is planar.
#[derive(Default)]
pub(crate) struct Ancestry {
    line: Vec<(Entity, Transform)>,
    /// What the translation of each stands for, with its origin added.
    exact: Vec<DVec3>,
    /// What gives that for the entity itself.
    pub own: Unrounded,
    is_exact: bool,
    has_own_origin: bool,
    pub space: Space,
}

impl Ancestry {
    /// Looks up the ancestors of `entity`, in place of those held before.
    pub fn gather(&mut self, entity: Entity, lineage: &Lineage, transforms: &Nodes<&Transform>) {
        let space = lineage.space();
        let transform_of =
            |ancestor| space.flatten(transforms.get(ancestor).unwrap_or(&Transform::IDENTITY));
        self.line.clear();
        (self.line).extend((lineage.ancestors(entity)).map(|own| (own, transform_of(own))));

        let top = (space.origin != DVec3::ZERO).then(|| lineage.top_of(entity, transforms));
        (self.space, self.is_exact, self.has_own_origin) = (space, top.is_some(), false);
        let mut unrounded = |entity| {
            let found = lineage.unrounded.get(entity).ok();
            let origin = match found.and_then(|own| own.1) {
                Some(own) => space.flatten_exact(own.0),
                None if top == Some(entity) => space.origin,
                None => DVec3::ZERO,
            };
            self.is_exact |= found.is_some();
            self.has_own_origin |= found.is_some_and(|own| own.1.is_some());
            (found.map_or_else(Unrounded::default, |own| *own.0)).seen_from(origin)
        };
        self.own = unrounded(entity);
        self.exact.clear();
        (self.exact)
            .extend((self.line.iter()).map(|own| unrounded(own.0).resolve(own.1.translation)));
    }

    pub fn ancestors(&self) -> &[(Entity, Transform)] {
        &self.line
    }

    /// More than that of any ancestor, and than zero.
    pub fn depth(&self) -> usize {
        self.line.len() + 1
    }

    /// Whether the entity's transform is its place from the origin, as below a world's entity it mostly is.
    pub fn is_plain(&self) -> bool {
        !self.has_own_origin && self.line.iter().all(|own| own.1 == Transform::IDENTITY)
    }

    /// Whether the transforms alone do not tell where it is from the world's centre.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// Where `local` is in the world, from the origin. Shear is dropped: each axis keeps its stretched length.
    pub fn to_world(&self, local: &Transform) -> Transform {
        let local = self.space.flatten(local);
        // By the exact translations, so that the origin has no say in how a rotation is rounded.
        let is_identity = self.exact.iter().all(|own| *own == DVec3::ZERO)
            && (self.line.iter())
                .all(|own| own.1.with_translation(Vec3::ZERO) == Transform::IDENTITY);
        let mut world = match is_identity {
            true => local,
            false => under(self.line.iter().map(|(_, parent)| parent), &local),
        };
        if self.is_exact {
            world.translation = match self.is_plain() {
                true => local.translation,
                false => {
                    (self.up(self.own.resolve(local.translation)) - self.space.origin).as_vec3()
                }
            };
        }
        self.space.place_in_metres(&world)
    }

    /// The same from the world's centre, with no scale.
    pub fn exact_pose(&self, local: &Transform) -> (DVec3, Quat) {
        let exact = self.up(self.own.resolve(self.space.flatten(local).translation));
        (
            self.space.exact_metres(exact),
            self.to_world(local).rotation,
        )
    }

    /// Where `local` is in the own space of an ancestor.
    pub fn exact_in(&self, ancestor: Entity, local: &Transform) -> DVec3 {
        let between = self.line.iter().take_while(|own| own.0 != ancestor);
        let exact = self.own.resolve(self.space.flatten(local).translation);
        self.climb(exact, between.count())
    }

    /// A point of the parent's space, in the game's units from the world's centre.
    pub fn up(&self, point: DVec3) -> DVec3 {
        self.climb(point, self.line.len())
    }

    fn climb(&self, point: DVec3, steps: usize) -> DVec3 {
        let parents = self.line.iter().zip(&self.exact).take(steps);
        parents.fold(point, |point, ((_, parent), exact)| {
            exact + parent.rotation.as_dquat().normalize() * (parent.scale.as_dvec3() * point)
        })
    }

    /// The inverse of [`up`](Self::up).
    pub fn down(&self, point: DVec3) -> DVec3 {
        let parents = self.line.iter().zip(&self.exact).rev();
        parents.fold(point, |point, ((_, parent), exact)| {
            let unturn = parent.rotation.as_dquat().normalize().conjugate();
            unturn * (point - exact) / parent.scale.as_dvec3()
        })
    }

    /// The map from the axes of `local` to those of `world`, which is [`to_world`](Self::to_world) of
    /// it, if an uneven scale above has made that more than a scale.
    pub fn shear(&self, local: &Transform, world: &Transform) -> Option<DMat3> {
        let is_even = |scale: Vec3| scale.abs() == Vec3::splat(scale.x.abs());
        if self.line.iter().all(|(_, parent)| is_even(parent.scale)) {
            return None;
        }
        let own = affine(&self.space.flatten(local));
        let whole = (self.line.iter()).fold(own, |below, (_, above)| affine(above) * below);
        let map = DMat3::from_quat(world.rotation.as_dquat().normalize().conjugate())
            * whole.matrix3
            * f64::from(self.space.scale().x);
        let scale = DMat3::from_diagonal(world.scale.as_dvec3());
        (map.is_finite() && !is_alike(&map, &scale)).then_some(map)
    }

    /// Where `local` is from an ancestor's origin and in its axes, given that one's world `scale`.
    pub fn to_axes_of(&self, ancestor: Entity, scale: Vec3, local: &Transform) -> Transform {
        let between = self
            .line
            .iter()
            .take_while(|(entity, _)| *entity != ancestor);
        under(
            between
                .map(|(_, parent)| parent)
                .chain([&Transform::from_scale(scale)]),
            &self.space.flatten(local),
        )
    }

    /// The local pose that lies at `world`. There is none under an ancestor of zero scale.
    pub fn to_local(&self, world: Pose) -> Option<Pose> {
        let world = self.space.pose_in_units(world);
        let translation = match self.is_plain() {
            true => world.translation,
            false => (self.own).round(self.down(self.space.origin + world.translation.as_dvec3())),
        };
        self.local_pose(translation, world.rotation)
    }

    /// The same, for a place in m from the world's centre.
    pub fn exact_to_local(&self, position: DVec3, rotation: Quat) -> Option<Pose> {
        let exact = self.down(self.space.exact_units(position));
        self.local_pose(self.own.round(exact), rotation)
    }

    fn local_pose(&self, translation: Vec3, in_world: Quat) -> Option<Pose> {
        let mut rotation = in_world.as_dquat();
        for (_, parent) in self.line.iter().rev() {
            let unturn = parent.rotation.as_dquat().normalize().conjugate();
            rotation = mirror_rotation(unturn * rotation, parent.scale);
        }
        let rotation = rotation.as_quat();
        (translation.is_finite() && rotation.is_finite()).then_some(Pose {
            translation,
            rotation,
        })
    }
}

/// A transform as a map that can be undone, whatever its scale.
pub(crate) fn affine(transform: &Transform) -> DAffine3 {
    let scale = transform.scale.as_dvec3();
    let is_flat = scale.abs().cmplt(DVec3::splat(1e-9));
    DAffine3::from_scale_rotation_translation(
        DVec3::select(is_flat, scale.signum() * 1e-9, scale),
        transform.rotation.as_dquat().normalize(),
        transform.translation.as_dvec3(),
    )
}

/// Whether two maps differ by no more than rounding could make them.
pub(crate) fn is_alike(a: &DMat3, b: &DMat3) -> bool {
    (0..3).all(|k| a.col(k).distance(b.col(k)) <= 1e-4 * a.col(k).length() + 1e-7)
}

/// `local`, carried through its `parents`, the nearest first.
fn under<'a>(parents: impl Iterator<Item = &'a Transform>, local: &Transform) -> Transform {
    let mut translation = local.translation.as_dvec3();
    let mut rotation = local.rotation.as_dquat().normalize();
    let mut scale = local.scale.as_dvec3();
    for parent in parents {
        let stretch = parent.scale.as_dvec3();
        let turn = parent.rotation.as_dquat().normalize();
        let lengths = DVec3::AXES.map(|axis| (stretch * (rotation * axis)).length());
        scale *= DVec3::from(lengths) * stretch.signum();
        translation = parent.translation.as_dvec3() + turn * (stretch * translation);
        rotation = turn * mirror_rotation(rotation, parent.scale);
    }
    Transform {
        translation: translation.as_vec3(),
        rotation: rotation.as_quat(),
        scale: scale.as_vec3(),
    }
}

/// Where entities are in the world.
#[derive(SystemParam)]
pub(crate) struct Places<'w, 's> {
    lineage: Lineage<'w, 's>,
    transforms: Nodes<'w, 's, &'static Transform>,
    ancestry: Local<'s, Ancestry>,
}

impl Places<'_, '_> {
    pub fn space(&self) -> Space {
        self.lineage.space()
    }

    pub fn ancestry(&mut self, entity: Entity) -> &mut Ancestry {
        (self.ancestry).gather(entity, &self.lineage, &self.transforms);
        &mut self.ancestry
    }

    pub fn local(&self, entity: Entity) -> Transform {
        self.transforms.get(entity).copied().unwrap_or_default()
    }

    pub fn of(&mut self, entity: Entity) -> Transform {
        let local = self.local(entity);
        self.ancestry(entity).to_world(&local)
    }
}

/// An axis of rotation, seen in the mirrors that are the negative parts of `scale`.
pub(crate) fn mirror_axis(axis: DVec3, scale: Vec3) -> DVec3 {
    let signs = scale.signum().as_dvec3();
    axis * signs * signs.element_product()
}

/// S·R·S, where S holds the signs of `scale`. It is its own inverse.
pub(crate) fn mirror_rotation(rotation: DQuat, scale: Vec3) -> DQuat {
    DQuat::from_vec4(mirror_axis(rotation.xyz(), scale).extend(rotation.w))
}

/// A walk down the hierarchy that keeps its memory between uses.
#[derive(Clone, Default)]
pub(crate) struct Descent {
    to_visit: Vec<Entity>,
    visited: EntityHashSet,
}

impl Descent {
    /// Makes the next walk cover `root` and all below it.
    pub fn add_root(&mut self, root: Entity) {
        self.to_visit.push(root);
    }

    /// Visits each entity at or below the roots once, and forgets the roots.
    pub fn walk(&mut self, children: &Nodes<&Children>, mut visit: impl FnMut(Entity)) {
        while let Some(entity) = self.to_visit.pop() {
            if self.visited.insert(entity) {
                visit(entity);
                self.to_visit
                    .extend(children.get(entity).into_iter().flatten());
            }
        }
        self.visited.clear();
    }
}
