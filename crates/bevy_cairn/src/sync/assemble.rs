//! Makes one engine collider of a body's own and those of the entities below it.

use std::sync::Arc;

use bevy::math::{DAffine3, DMat3, DVec3};
use bevy::prelude::*;
use cairn_solver::{MassProperties, Part, Shape, ShapeError};

use super::assembly::{Assembly, Member, Placed};
use super::description::{BodyItem, Descriptions, Role};
use super::part_mass::{mass_of_parts, weigh_members};
use super::refusals::{Fault, Refused};
use super::shell::{outline_shell, shell};
use crate::face::Face;
use crate::hierarchy::{MAX_DEPTH, affine};
use crate::{Collider, RigidBody};

/// The members that are left out or lose their margin, and why.
pub(crate) type Rejects = Vec<(Entity, Fault, ShapeError)>;

impl Assembly {
    /// None if no member is sound.
    fn new(members: Vec<Member>, rejects: &mut Rejects) -> Result<Option<Self>, ShapeError> {
        let (mut parts, mut sources, mut masses) = (Vec::new(), Vec::new(), Vec::new());
        for (member, source) in members.iter().zip(0..) {
            // A bad margin from above must not cost a compound all its parts.
            let made = member.parts().or_else(|cause| {
                if member.margin == 0.0 || members.len() == 1 {
                    return Err(cause);
                }
                let bare = Member {
                    margin: 0.0,
                    ..member.clone()
                };
                (bare.parts()).inspect(|_| rejects.push((member.entity, Fault::Margin, cause)))
            });
            let (own, mass) = made.unwrap_or_else(|cause| {
                rejects.push((member.entity, Fault::ChildCollider, cause));
                (Vec::new(), None)
            });
            masses.push(mass.unwrap_or_else(|| mass_of_parts(&own)));
            parts.extend(own);
            sources.resize(parts.len(), source);
        }
        let shape = match &parts[..] {
            [] => return Ok(None),
            [(shape, Vec3::ZERO, rotation)] if *rotation == Quat::IDENTITY => shape.clone(),
            parts => Shape::compound(parts)?,
        };
        Ok(Some(Self {
            members,
            sources,
            shape,
            masses,
        }))
    }

    fn collider<F: Face>(&self, descriptions: &Descriptions<F>) -> cairn_solver::Collider {
        let mut own = Vec::from_iter(self.members.iter().map(|member| {
            let turn = |along: Vec3| {
                (member.map.matrix3 * along.as_dvec3())
                    .normalize_or_zero()
                    .as_vec3()
                    * along.length()
            };
            descriptions.collider(member.entity, self.shape.clone(), turn)
        }));
        let whole = weigh_members(self, &mut own, descriptions);
        let parts = Vec::from_iter(
            self.sources
                .iter()
                .map(|&source| Part::from(&own[source as usize])),
        );
        let uses_hook = own.iter().any(|collider| collider.uses_hook);
        let mut first = own
            .swap_remove(self.sources[0] as usize)
            .with_hook(uses_hook);
        if let Some(whole) = whole {
            first = (first
                .with_mass(whole.mass)
                .with_center_of_mass(whole.center))
            .with_inertia(whole.inertia);
        }
        match parts.iter().all(|part| *part == parts[0]) {
            true => first,
            false => first.with_parts(parts.into()),
        }
    }
}

impl Member {
    fn new<F: Face>(
        entity: Entity,
        collider: &Collider,
        map: DAffine3,
        body: &BodyItem<F>,
        descriptions: &Descriptions<F>,
    ) -> Self {
        Self {
            entity,
            collider: collider.clone(),
            map,
            margin: descriptions.margin(entity),
            is_shell: body.rigid_body == Some(&RigidBody::Dynamic)
                && matches!(collider.shape(), Shape::Mesh(_) | Shape::Polyline(_)),
        }
    }

    /// With their mass at a density of 1, if that is not their own.
    fn parts(&self) -> Result<(Vec<Placed>, Option<MassProperties>), ShapeError> {
        let reach = self.map.translation.abs().cmple(DVec3::splat(1e6)).all();
        if !(reach && self.map.is_finite()) {
            return Err(ShapeError::Placement);
        }
        let in_place = |shape| vec![(shape, Vec3::ZERO, Quat::IDENTITY)];
        let (mut parts, mass) = match self.collider.shape() {
            Shape::Mesh(mesh) => {
                let mapped = |at: Vec3| self.map.transform_point3(at.as_dvec3()).as_vec3();
                let vertices = Vec::from_iter(mesh.vertices().map(mapped));
                match self.is_shell {
                    true => shell(&vertices, mesh.indices())?,
                    false => (in_place(Shape::mesh(&vertices, mesh.indices())?), None),
                }
            }
            Shape::Polyline(line) => {
                let mapped = |at: &Vec2| self.map.transform_point3(at.extend(0.0).as_dvec3());
                let vertices = Vec::from_iter(
                    line.vertices()
                        .iter()
                        .map(|at| mapped(at).as_vec3().truncate()),
                );
                match self.is_shell {
                    true => (outline_shell(&vertices, line.indices()), None),
                    false => (in_place(Shape::polyline(&vertices, line.indices())?), None),
                }
            }
            Shape::HalfSpace { normal } => {
                let normal = self.map.matrix3.inverse().transpose() * normal.as_dvec3();
                (
                    in_place(Shape::half_space(normal.normalize().as_vec3())),
                    None,
                )
            }
            solid => (solid.parts_under(&self.map)?, None),
        };
        for (shape, ..) in &mut parts {
            *shape = shape.rounded(self.margin)?;
        }
        Ok((parts, mass))
    }
}

/// The colliders below a body that are parts of it, in the order of the hierarchy.
fn members_below<F: Face>(
    body: &BodyItem<F>,
    map: DAffine3,
    descriptions: &Descriptions<F>,
) -> Vec<Member> {
    let below = |entity, map, depth| {
        let children = descriptions
            .children
            .get(entity)
            .into_iter()
            .flatten()
            .rev();
        children.map(move |&child| (child, map, depth))
    };
    let (mut members, mut to_visit) = (Vec::new(), Vec::from_iter(below(body.entity, map, 1)));
    while let Some((entity, above, depth)) = to_visit.pop() {
        let Some(own) = descriptions
            .bodies
            .get(entity)
            .ok()
            .filter(|own| own.rigid_body.is_none() && depth < MAX_DEPTH)
        else {
            continue;
        };
        let map = own.transform.map_or(above, |transform| {
            above * affine(&descriptions.space.flatten(transform))
        });
        if let Some(collider) = own
            .collider()
            .filter(|_| !own.is_disabled() && descriptions.role(&own) == Role::Part(body.entity))
        {
            members.push(Member::new(entity, collider, map, body, descriptions));
        }
        to_visit.extend(below(entity, map, depth + 1));
    }
    members
}

/// A body's whole collider under this scale or shear in the world, and its assembly if that takes
/// more than to scale its own. `old` is reused if nothing has changed it.
pub(crate) fn assemble<F: Face>(
    body: &BodyItem<F>,
    (scale, shear): (Vec3, Option<&DMat3>),
    old: Option<&Arc<Assembly>>,
    descriptions: &Descriptions<F>,
    rejects: &mut Rejects,
) -> Result<(Option<cairn_solver::Collider>, Option<Arc<Assembly>>), Refused> {
    let map = shear.map_or_else(
        || affine(&Transform::from_scale(scale)),
        |&shear| DAffine3::from_mat3(shear),
    );
    let mut members = match body.rigid_body {
        Some(RigidBody::Dynamic | RigidBody::Kinematic) => members_below(body, map, descriptions),
        _ => Vec::new(),
    };
    let mut own = body
        .collider()
        .map(|own| Member::new(body.entity, own, map, body, descriptions));
    // A level's meshes are not left out for the sake of a margin that they have from above.
    if let Some(own) = own
        .as_mut()
        .filter(|own| own.margin != 0.0 && !own.is_shell && !own.collider.shape().has_volume())
    {
        own.margin = 0.0;
        rejects.push((own.entity, Fault::Margin, ShapeError::Border));
    }
    let is_plain = |own: &Member| shear.is_none() && own.margin == 0.0 && !own.is_shell;
    let (mut collider, assembly) = if members.is_empty() && own.as_ref().is_none_or(is_plain) {
        let shape = body
            .collider()
            .map(|own| own.scaled_shape(scale))
            .transpose()?;
        (
            shape.map(|shape| {
                descriptions.collider(body.entity, shape, |along| along * scale.signum())
            }),
            None,
        )
    } else {
        let is_alone = members.is_empty();
        members.splice(..0, own);
        let assembly = match old.filter(|old| old.members == members) {
            Some(old) => Some(old.clone()),
            None => Assembly::new(members, rejects)?.map(Arc::new),
        };
        // A body's only collider is refused as a plain one would be.
        if let Some((.., cause)) = rejects.pop_if(|_| is_alone && assembly.is_none()) {
            return Err(cause.into());
        }
        (
            assembly
                .as_ref()
                .map(|assembly| assembly.collider(descriptions)),
            assembly,
        )
    };
    if let Some(collider) = &mut collider {
        body.traits
            .override_mass(collider, scale, *descriptions.space);
    }
    Ok((collider, assembly))
}
