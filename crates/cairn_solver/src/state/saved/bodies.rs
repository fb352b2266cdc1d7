//! Bodies as they are saved.

use cairn_common::BodyKind;
use serde::{Deserialize, Serialize};

use super::{Catalogue, Cataloguer};
use crate::error::{Error, LARGEST, ensure};
use crate::id::{Slots, WORLD};
use crate::state::body::{
    Activity, Bodies, Bounds, Flag, Kinematics, Motion, RestPose, Review, Treatment,
};
use crate::state::{SectorAabb, State};
use crate::tuning::choice::MOST_REFINEMENT;

/// A slot, used or not: pairs may name a body until the step after its removal.
#[derive(Debug, Serialize, Deserialize)]
struct SavedBody {
    kind: BodyKind,
    collider: Option<u32>,
    dynamics: Option<u32>,
    can_sleep: bool,
    is_character: bool,
    motion: Kinematics,
    start: Kinematics,
    slow_time: f32,
    bounds: SectorAabb,
    is_in_traffic: bool,
    treatment: Treatment,
    refinement: u8,
    review: Review,
    rest_poses: [RestPose; 2],
    joints: Vec<u32>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct SavedBodies {
    slots: Slots,
    /// Of each slot after that of the world.
    list: Vec<SavedBody>,
    joints_of_world: Vec<u32>,
    awake: Vec<u32>,
    driven: Vec<u32>,
    /// Those that are due a search for neighbours.
    queue: Vec<u32>,
    /// Sorted, since threads list them in any order.
    candidates: Vec<[u32; 2]>,
}

impl SavedBody {
    fn of(State { bodies, .. }: &State, body: u32, catalogue: &mut Cataloguer) -> Self {
        let index = body as usize;
        Self {
            kind: bodies.kind(body),
            collider: catalogue.collider(&bodies.colliders[index]),
            dynamics: catalogue.dynamics(bodies.dynamics[index].as_deref()),
            can_sleep: bodies.properties[index].can_sleep(),
            is_character: bodies.has(body, Flag::Character),
            motion: bodies.kinematics(body),
            start: bodies.starts[index].unpack(),
            slow_time: bodies.slow_times[index],
            bounds: bodies.aabb(body),
            is_in_traffic: bodies.bounds[index].is_in_traffic(),
            treatment: bodies.treatments[index],
            refinement: bodies.refinements[index],
            review: bodies.reviews[index],
            rest_poses: bodies.rest_poses[index],
            joints: bodies.joints[index].to_vec(),
        }
    }

    fn load(&self, state: &mut State, is_used: bool, catalogue: &Catalogue) -> Result<(), Error> {
        let store = &mut state.bodies;
        let (id, collider) = (store.insert(), catalogue.collider(self.collider)?);
        let (body, index, is_dynamic) = (id.0.index, id.index(), self.kind == BodyKind::Dynamic);
        (collider.iter()).try_for_each(|own| own.validate(self.kind))?;
        let is_blank = self.kind == BodyKind::Static && collider.is_none();
        ensure(is_used || is_blank, "an unused slot holds nothing", body)?;
        let suits_kind = is_dynamic || !self.is_character && self.treatment == Treatment::Whole;
        ensure(suits_kind, "a body is treated as its kind is", body)?;
        let is_refined = (1..=MOST_REFINEMENT).contains(&self.refinement);
        ensure(is_refined, "a body's substeps are in range", body)?;
        let motions = [self.motion, self.start];
        ensure(
            motions.iter().all(is_sound),
            "a body has a sound motion",
            body,
        )?;
        ensure(self.bounds.is_sound(), "a body has sound bounds", body)?;

        store.set_dynamics(body, catalogue.dynamics(self.dynamics)?);
        store.rebuild(body, self.kind, collider, self.can_sleep);
        store.refilter(body, self.kind, self.is_character);
        store.motions[index] = Motion::new(self.motion);
        store.slow_times[index] = self.slow_time;
        store.starts[index] = Motion::new(self.start);
        store.bounds[index] = Bounds::new(self.bounds);
        store.bounds[index].set_traffic(self.is_in_traffic);
        store.treatments[index] = self.treatment;
        store.refinements[index] = self.refinement;
        store.reviews[index] = self.review;
        store.rest_poses[index] = self.rest_poses;
        Ok(())
    }
}

/// A step stops a body before any of its numbers is this large.
fn is_sound(motion: &Kinematics) -> bool {
    let numbers = motion.fields();
    (numbers.as_flattened().iter()).all(|number| number.abs() < 1e3 * LARGEST)
}

impl SavedBodies {
    pub fn of(state: &State, catalogue: &mut Cataloguer) -> Self {
        let (store, count) = (&state.bodies, state.bodies.filters.len() as u32);
        let mut candidates = Vec::from_iter(state.trees.candidates.iter());
        candidates.sort_unstable();
        Self {
            slots: store.slots.clone(),
            list: Vec::from_iter((1..count).map(|body| SavedBody::of(state, body, catalogue))),
            joints_of_world: store.joints[WORLD as usize].to_vec(),
            awake: store.awake.clone(),
            driven: store.driven.clone(),
            queue: state.trees.queue.clone(),
            candidates,
        }
    }

    /// Into an empty state. Sleepers are left idle.
    pub fn load(&self, state: &mut State, catalogue: &Catalogue) -> Result<(), Error> {
        let has_slots = self.slots.is_sound(1) && self.slots.count() == self.list.len() + 1;
        ensure(has_slots, "each body has a slot", 0)?;

        for (saved, body) in self.list.iter().zip(1..) {
            saved.load(state, self.slots.is_used(body), catalogue)?;
        }
        let store = &mut state.bodies;
        (store.slots, store.len) = (self.slots.clone(), self.slots.keys().count());
        (store.awake, store.driven) = (self.awake.clone(), self.driven.clone());
        for (&body, place) in self.awake.iter().zip(0..) {
            assign(store, body, Activity::Awake(place))?;
        }
        for (&body, place) in self.driven.iter().zip(0..) {
            assign(store, body, Activity::Driven(place))?;
        }
        let slots = self.slots.count();
        for &body in self.queue.iter().chain(self.candidates.as_flattened()) {
            ensure(
                (body as usize) < slots,
                "the broad phase's bodies have slots",
                body,
            )?;
        }
        self.queue
            .iter()
            .for_each(|&body| state.trees.search_again(body));
        for &[body, other] in &self.candidates {
            state.trees.candidates.add(body, &[other]);
        }
        Ok(())
    }

    /// Puts each body's joints back in their order, once they are attached.
    pub fn order_joints(&self, store: &mut Bodies) -> Result<(), Error> {
        let orders = self.list.iter().map(|own| &own.joints);
        for (body, order) in (0..).zip([&self.joints_of_world].into_iter().chain(orders)) {
            // They were attached in rising order.
            let (joints, mut sorted) = (&mut store.joints[body as usize], order.clone());
            sorted.sort_unstable();
            ensure(sorted == joints[..], "a body lists just its joints", body)?;
            joints.copy_from_slice(order);
        }
        Ok(())
    }
}

/// Gives a body that a list names its activity.
pub(super) fn assign(store: &mut Bodies, body: u32, activity: Activity) -> Result<(), Error> {
    let is_new = store.exists(body) && store.activity(body) == Activity::Idle;
    ensure(is_new, "a body is on one list", body)?;
    store.activities[body as usize] = activity;
    Ok(())
}
