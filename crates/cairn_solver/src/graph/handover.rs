//! Hands constraints from the direct solver back to the iterative solver.

use cairn_math::Quad;

use super::Plan;
use crate::state::{Edge, State};
use crate::tuning::choice::MOST_ACCELERATION;

/// Forgets the greatest forces on the bodies that have just left the direct solver.
///
/// Constraints that fight hold huge forces in exact balance. The iterative solver cannot keep that
/// balance, and what is left over would fling the bodies away.
pub(super) fn drop_overloads(state: &mut State, plan: &Plan, released: &mut [u32]) {
    let store = &state.bodies;
    if released.is_empty() {
        return;
    }
    released.sort_unstable();
    let is_released =
        |edge: &&Edge| (edge.bodies.iter()).any(|body| released.binary_search(body).is_ok());
    let is_overload = |edge: &Edge, forces: &[Quad]| {
        let [a, b] = edge.bodies.map(|body| store.inverse_mass(body));
        let mut forces = forces.iter().flat_map(|quad| quad.0);
        forces.any(|force| force.abs() * a.max(b) > MOST_ACCELERATION)
    };
    for edge in plan.contacts.edges.iter().filter(is_released) {
        let manifold = &mut state.pairs.manifolds[edge.item as usize];
        if is_overload(edge, &[Quad(manifold.unpack().forces)]) {
            *manifold = manifold.with_loads(Default::default());
        }
    }
    for edge in plan.joints.edges.iter().filter(is_released) {
        let forces = &mut state.joints.warm_starts[edge.item as usize].rows;
        if is_overload(edge, forces) {
            *forces = Default::default();
        }
    }
}
