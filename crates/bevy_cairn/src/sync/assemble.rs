//! Makes one engine collider of a body's own and those of the entities below it.

use std::sync::Arc;

use bevy::math::{DAffine3, DVec3};
use bevy::prelude::*;
use cairn_solver::{Part, Shape, ShapeError};

use super::assembly::{Assembly, Member};
use super::description::{BodyItem, Descriptions, Role};
use super::refusals::Refused;
use crate::RigidBody;
use crate::components::collider::affine;
use crate::hierarchy::MAX_DEPTH;

/// The members that are left out, and why.
pub(crate) type Rejects = Vec<(Entity, ShapeError)>;

impl Assembly {
    /// None if no member is sound.
    fn new(members: Vec<Member>, rejects: &mut Rejects) -> Result<Option<Self>, ShapeError> {
        let (mut parts, mut sources) = (Vec::new(), Vec::new());
        for (member, source) in members.iter().zip(0..) {
            match member.parts() {
                Ok(own) => parts.extend(own),
                Err(cause) => rejects.push((member.entity, cause)),
            }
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
        }))
    }

    fn collider(&self, descriptions: &Descriptions) -> cairn_solver::Collider {
        let mut own = Vec::from_iter(self.members.iter().map(|member| {
            let turn = |along: Vec3| {
                (member.map.matrix3 * along.as_dvec3())
                    .normalize_or_zero()
                    .as_vec3()
                    * along.length()
            };
            descriptions.collider(member.entity, self.shape.clone(), turn)
        }));
        let parts = Vec::from_iter(
            self.sources
                .iter()
                .map(|&source| Part::from(&own[source as usize])),
        );
        let uses_hook = own.iter().any(|collider| collider.uses_hook);
        let first = own
            .swap_remove(self.sources[0] as usize)
            .with_hook(uses_hook);
        match parts.iter().all(|part| *part == parts[0]) {
            true => first,
            false => first.with_parts(parts.into()),
        }
    }
}

impl Member {
    fn parts(&self) -> Result<Vec<(Shape, Vec3, Quat)>, ShapeError> {
        let reach = self.map.translation.abs().cmple(DVec3::splat(1e6)).all();
        if !(reach && self.map.is_finite()) {
            return Err(ShapeError::Placement);
        }
        self.collider.shape().parts_under(&self.map)
    }
}

/// The colliders below a body that are parts of it, in the order of the hierarchy.
fn members_below(body: Entity, map: DAffine3, descriptions: &Descriptions) -> Vec<Member> {
    let below = |entity, map, depth| {
        let children = descriptions
            .children
            .get(entity)
            .into_iter()
            .flatten()
            .rev();
        children.map(move |&child| (child, map, depth))
    };
    let (mut members, mut to_visit) = (Vec::new(), Vec::from_iter(below(body, map, 1)));
    while let Some((entity, above, depth)) = to_visit.pop() {
        let Some(own) = descriptions
            .bodies
            .get(entity)
            .ok()
            .filter(|own| own.rigid_body.is_none() && depth < MAX_DEPTH)
        else {
            continue;
        };
        let map = own
            .transform
            .map_or(above, |transform| above * affine(transform));
        if let Some(collider) = own
            .collider
            .filter(|_| !own.disabled && descriptions.role(&own) == Role::Part(body))
        {
            members.push(Member {
                entity,
                collider: collider.clone(),
                map,
            });
        }
        to_visit.extend(below(entity, map, depth + 1));
    }
    members
}

/// A body's whole collider at this scale in the world, and its assembly if it has parts below it.
/// `old` is reused if nothing has changed it.
pub(crate) fn assemble(
    body: &BodyItem,
    scale: Vec3,
    old: Option<&Arc<Assembly>>,
    descriptions: &Descriptions,
    rejects: &mut Rejects,
) -> Result<(Option<cairn_solver::Collider>, Option<Arc<Assembly>>), Refused> {
    let map = affine(&Transform::from_scale(scale));
    let mut members = match body.rigid_body {
        Some(RigidBody::Dynamic | RigidBody::Kinematic) => {
            members_below(body.entity, map, descriptions)
        }
        _ => Vec::new(),
    };
    let (mut collider, assembly) = if members.is_empty() {
        let shape = body
            .collider
            .map(|own| own.scaled_shape(scale))
            .transpose()?;
        (
            shape.map(|shape| {
                descriptions.collider(body.entity, shape, |along| along * scale.signum())
            }),
            None,
        )
    } else {
        members.splice(
            ..0,
            body.collider.map(|own| Member {
                entity: body.entity,
                collider: own.clone(),
                map,
            }),
        );
        let assembly = match old.filter(|old| old.members == members) {
            Some(old) => Some(old.clone()),
            None => Assembly::new(members, rejects)?.map(Arc::new),
        };
        (
            assembly
                .as_ref()
                .map(|assembly| assembly.collider(descriptions)),
            assembly,
        )
    };
    if let Some(collider) = &mut collider {
        body.traits.override_mass(collider, scale);
    }
    Ok((collider, assembly))
}
