//! Combines the materials of contacts that the narrow phase's plain mix does not cover.

use cairn_common::BodyKind;

use crate::state::State;
use crate::state::body::{Flag, Material};
use crate::state::contact::{StoredManifold, Surface};
use crate::tuning::collision::SLIDING;
use crate::tuning::sleep_speed;

pub(crate) fn combine_materials(state: &mut State) {
    if !state.bodies.any_has(Flag::CombinesMaterials) {
        return;
    }
    for index in 0..state.pairs.links.len() {
        let link = state.pairs.links[index];
        if link.is_touching()
            && link
                .bodies
                .iter()
                .any(|&body| state.bodies.has(body, Flag::CombinesMaterials))
        {
            combine(state, index, link.bodies);
        }
    }
}

fn combine(state: &mut State, index: usize, bodies: [u32; 2]) {
    let (store, surface) = (&state.bodies, state.pairs.surfaces[index]);
    let mut patch = state.pairs.manifolds[index].unpack();
    // A character's feet and steering stand in for its friction.
    if bodies.iter().any(|&body| store.has(body, Flag::Character)) {
        (patch.friction, patch.restitution) = (0.0, 0.0);
        state.pairs.manifolds[index] = StoredManifold::new(&patch);
        return;
    }
    let [a, b] = [0, 1].map(|end| {
        store
            .part(bodies[end], surface.parts[end])
            .map_or(Material::DEFAULT, |part| part.material)
    });
    let motions = store.motions_at(bodies, surface.datum);
    let [first, second] = &motions;
    let (normal, point) = (
        first.rotation.rotate(patch.normal),
        first.position + first.rotation.rotate(patch.center),
    );
    let belt = second.rotation.rotate(b.surface_velocity.into())
        - first.rotation.rotate(a.surface_velocity.into());
    let slip = (second.velocity_at(point) - first.velocity_at(point) + belt).cross(normal);
    let thickness = store.thickness(bodies[0]).min(store.thickness(bodies[1]));
    patch.friction = a.friction_with(&b, slip.length() > SLIDING * sleep_speed(thickness));
    patch.restitution = a.restitution_with(&b);

    // Of two dynamic bodies, the smaller does the rolling.
    let size = |end: usize| {
        (
            store.kind(bodies[end]) != BodyKind::Dynamic,
            store.radius(bodies[end]),
        )
    };
    let radius = (motions[usize::from(size(1) < size(0))].position - point)
        .dot(normal)
        .abs();
    let resistance = [
        a.rolling_resistance.max(b.rolling_resistance) * radius,
        a.spinning_resistance.max(b.spinning_resistance) * radius,
    ];
    state.pairs.manifolds[index] = StoredManifold::new(&patch);
    state.pairs.surfaces[index] = Surface {
        resistance,
        ..surface
    };
    state.set_belt(index, belt);
}
