//! What a body may have passed into within a step.

use cairn_common::BodyKind;
use smallvec::SmallVec;

use crate::state::body::Flag;
use crate::state::{SectorAabb, State};

pub(super) type BodyList = SmallVec<[u32; 64]>;

pub(super) fn can_rewind(state: &State, body: u32) -> bool {
    state.bodies.kind(body) == BodyKind::Dynamic
        && state.bodies.activity(body).is_moving()
        && !state.bodies.has(body, Flag::Character)
}

/// Whether two bodies collide, with no hook to say otherwise.
pub(super) fn is_obstacle(state: &State, body: u32, other: u32) -> bool {
    let is_hooked = |end: u32| state.bodies.has(end, Flag::Hooked);
    other != body && state.may_collide([body, other]) && !is_hooked(body) && !is_hooked(other)
}

pub(super) fn parts_meet(state: &State, bodies: [u32; 2], pieces: [u32; 2]) -> bool {
    let [a, b] = [0, 1].map(|end| state.bodies.part(bodies[end], pieces[end]));
    a.zip(b).is_some_and(|(a, b)| a.meets(&b))
}

/// The bodies whose boxes a body's path comes near, in no set order.
pub(super) fn near_path(state: &State, body: u32) -> BodyList {
    let (start, end) = (
        state.bodies.start(body).position,
        state.bodies.kinematics(body).position,
    );
    let region = SectorAabb::of_ball(start, state.bodies.radius(body)).swept(end - start);
    let mut near = BodyList::new();
    for tree in state.trees.both() {
        tree.query(state.settings.simd, region, |other| near.push(other));
    }
    near
}
