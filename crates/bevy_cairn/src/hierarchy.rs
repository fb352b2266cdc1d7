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

use crate::{disabling::AllowDisabled, pose::Pose, space::Space};

/// Far deeper than any scene. It ends the walk up a hierarchy that has a cycle.
pub(crate) const MAX_DEPTH: usize = 1024;

/// The entities that a walk through the hierarchy visits.
pub(crate) type Nodes<'w, 's, D> = Query<'w, 's, D, AllowDisabled>;

/// The ancestors of one entity and their transforms, its parent first. Its world is the engine's: in
/// metres, and with no z if that is planar.
#[derive(Default)]
pub(crate) struct Ancestry {
    line: Vec<(Entity, Transform)>,
    pub space: Space,
}

impl Ancestry {
    /// Looks up the ancestors of `entity`, in place of those held before.
    pub fn gather(
        &mut self,
        entity: Entity,
        parents: &Nodes<&ChildOf>,
        transforms: &Nodes<&Transform>,
    ) {
        let space = self.space;
        let transform_of =
            |ancestor| space.flatten(transforms.get(ancestor).unwrap_or(&Transform::IDENTITY));
        let ancestors = parents.iter_ancestors(entity).take(MAX_DEPTH);
        self.line.clear();
        self.line
            .extend(ancestors.map(|ancestor| (ancestor, transform_of(ancestor))));
    }

    pub fn ancestors(&self) -> &[(Entity, Transform)] {
        &self.line
    }

    /// Whether they leave what is below them as it is, as the entity of a world mostly does.
    pub fn is_identity(&self) -> bool {
        self.line.iter().all(|own| own.1 == Transform::IDENTITY)
    }

    /// Where `local` is in the world. Shear is dropped: each axis keeps its stretched length.
    pub fn to_world(&self, local: &Transform) -> Transform {
        let local = self.space.flatten(local);
        self.space.place_in_metres(&match self.is_identity() {
            true => local,
            false => under(self.line.iter().map(|(_, parent)| parent), &local),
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
        let mut translation = world.translation.as_dvec3();
        let mut rotation = world.rotation.as_dquat();
        for (_, parent) in self.line.iter().rev() {
            let unturn = parent.rotation.as_dquat().normalize().conjugate();
            let offset = unturn * (translation - parent.translation.as_dvec3());
            translation = offset / parent.scale.as_dvec3();
            rotation = mirror_rotation(unturn * rotation, parent.scale);
        }
        let (translation, rotation) = (translation.as_vec3(), rotation.as_quat());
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
    parents: Nodes<'w, 's, &'static ChildOf>,
    transforms: Nodes<'w, 's, &'static Transform>,
    ancestry: Local<'s, Ancestry>,
    space: Option<Res<'w, Space>>,
}

impl Places<'_, '_> {
    pub fn space(&self) -> Space {
        self.space.as_deref().copied().unwrap_or_default()
    }

    pub fn ancestry(&mut self, entity: Entity) -> &Ancestry {
        self.ancestry.space = self.space();
        self.ancestry
            .gather(entity, &self.parents, &self.transforms);
        &self.ancestry
    }

    pub fn of(&mut self, entity: Entity) -> Transform {
        let local = self.transforms.get(entity).copied().unwrap_or_default();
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
