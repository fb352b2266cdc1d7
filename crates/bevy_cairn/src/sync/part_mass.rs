//! What `Mass`, `CenterOfMass` and `AngularInertia` on a body's parts make of its mass.

use bevy::ecs::entity::EntityHashMap;
use bevy::math::{DAffine3, DMat3, DVec3};
use bevy::prelude::*;
use cairn_solver::MassProperties;

use super::assembly::{Assembly, Placed};
use super::description::Descriptions;
use crate::face::Face;
use crate::hierarchy::affine;

/// A sum of masses, with their first moment and their inertia about the body's origin.
#[derive(Clone, Copy)]
pub(super) struct Sum {
    pub mass: f64,
    pub moment: DVec3,
    pub inertia: DMat3,
}

/// The inertia of a unit mass at `arm`: |r|²·I − r·rᵀ.
pub(super) fn point_inertia(arm: DVec3) -> DMat3 {
    DMat3::IDENTITY * arm.length_squared() - DMat3::from_cols(arm * arm.x, arm * arm.y, arm * arm.z)
}

impl Sum {
    pub const ZERO: Self = Self {
        mass: 0.0,
        moment: DVec3::ZERO,
        inertia: DMat3::ZERO,
    };

    fn add(&mut self, own: &MassProperties, factor: f64) {
        let (mass, center) = (f64::from(own.mass) * factor, own.center.as_dvec3());
        self.mass += mass;
        self.moment += center * mass;
        self.inertia += own.inertia.as_dmat3() * factor + point_inertia(center) * mass;
    }

    pub fn properties(self) -> MassProperties {
        let center = if self.mass > 0.0 {
            self.moment / self.mass
        } else {
            DVec3::ZERO
        };
        let inertia = self.inertia - point_inertia(center) * self.mass;
        let mut properties = MassProperties::new(self.mass as f32, inertia.as_mat3());
        properties.center = center.as_vec3();
        properties
    }
}

fn turned(inertia: Mat3, axes: DMat3) -> Mat3 {
    (axes * inertia.as_dmat3() * axes.transpose()).as_mat3()
}

/// At a density of 1.
pub(super) fn mass_of_parts(parts: &[Placed]) -> MassProperties {
    let mut sum = Sum::ZERO;
    for (shape, position, rotation) in parts {
        let (mut own, axes) = (
            shape.mass_properties(1.0),
            DMat3::from_quat(rotation.as_dquat()),
        );
        own.center = (position.as_dvec3() + axes * own.center.as_dvec3()).as_vec3();
        own.inertia = turned(own.inertia, axes);
        sum.add(&own, 1.0);
    }
    sum.properties()
}

/// Scales the densities of the members' `colliders`, so that those at or below a `Mass` share it.
/// Returns the properties of the whole, if densities and shapes cannot tell them.
pub(super) fn weigh_members<F: Face>(
    assembly: &Assembly,
    colliders: &mut [cairn_solver::Collider],
    descriptions: &Descriptions<F>,
) -> Option<MassProperties> {
    let (mut groups, mut places) = (Vec::<(_, Vec<usize>)>::new(), EntityHashMap::new());
    let mut is_told = assembly.members.iter().any(|member| member.is_shell);
    let mut whole = Sum::ZERO;
    for (index, member) in assembly.members.iter().enumerate() {
        let Some((head, overrides)) = descriptions.mass_overrides(member.entity) else {
            whole.add(&assembly.masses[index], colliders[index].density.into());
            continue;
        };
        let place = *places.entry(head).or_insert(groups.len());
        if place == groups.len() {
            groups.push(((head, overrides), Vec::new()));
        }
        groups[place].1.push(index);
    }
    for ((head, overrides), members) in groups {
        let sum = |colliders: &[cairn_solver::Collider]| {
            let mut sum = Sum::ZERO;
            (members.iter())
                .for_each(|&k| sum.add(&assembly.masses[k], colliders[k].density.into()));
            sum
        };
        if let Some(wanted) = overrides.mass {
            if sum(colliders).mass == 0.0 {
                members.iter().for_each(|&k| colliders[k].density = 1.0);
            }
            let present = sum(colliders).mass as f32;
            if present > 0.0 {
                members
                    .iter()
                    .for_each(|&k| colliders[k].density *= wanted.0 / present);
            }
        }
        let mut own = sum(colliders).properties();
        if overrides.center.is_some() || overrides.inertia.is_some() {
            let first = &assembly.members[members[0]];
            let map = first.map * map_between(first.entity, head, descriptions).inverse();
            let axes = [0, 1, 2].map(|k| map.matrix3.col(k).normalize_or_zero());
            if let Some(center) = overrides.center {
                own.center = map.transform_point3(center.as_dvec3()).as_vec3();
            }
            if let Some(inertia) = overrides.inertia {
                own.inertia = turned(inertia.0, DMat3::from_cols(axes[0], axes[1], axes[2]));
            }
            is_told = true;
        }
        whole.add(&own, 1.0);
    }
    if is_told && whole.mass == 0.0 {
        // So that a `Mass` on the body has something to be spread over.
        assembly.masses.iter().for_each(|own| whole.add(own, 1.0));
        return descriptions
            .body_has_mass(assembly.members[0].entity)
            .then(|| whole.properties());
    }
    is_told.then(|| whole.properties())
}

/// From an entity's space to that of `top`, which is it or above it.
fn map_between<F: Face>(entity: Entity, top: Entity, descriptions: &Descriptions<F>) -> DAffine3 {
    let line = descriptions.path_up(entity).take_while(|&own| own != top);
    line.filter_map(|own| descriptions.bodies.get(own).ok()?.transform)
        .fold(DAffine3::IDENTITY, |below, above| {
            affine(&descriptions.space.flatten(above)) * below
        })
}
