//! How each island is held: by the world's substeps, by more, or directly.
//!
//! A soft row sags by its load over its own effective mass, however many iterations it gets. An island's
//! *need* is how many times as stiff its rows would have to be. k times the substeps buy k² times
//! the stiffness. A direct solve holds any load, but costs ten times an iterative one or more, and is cheap
//! only for thin graphs.
//!
//! The choice follows from the graph, the masses and the velocities, never from the clock.

mod joint_need;
mod lingering;
mod stack_need;
mod survey;
mod verdict;

use std::sync::Mutex;

use cairn_math::Real;

use super::Plan;
use super::islands::Island;
use crate::parallel::{Executor, lock, share};
use crate::parameters::Parameters;
use crate::state::body::{Bodies, Review, ReviewClock, SolverChoice, Treatment};
use crate::state::{Edge, State};
use crate::tuning::choice::{
    BODIES_PER_DIRECT_BODY, BODIES_PER_STEP, DIRECT_BUDGET, HEAVY_NEWCOMER, LINGERING_PATIENCE,
    LINKS_PER_STEP, LONGEST_WAIT, RECHECK_WAIT, TEAR_MEMORY,
};
use verdict::{Selector, Verdict};

const CASES_PER_BATCH: usize = 8;

fn is_torn(store: &Bodies, body: u32, clock: ReviewClock) -> bool {
    let torn_in = store.reviews[body as usize].torn_in;
    torn_in.is_some_and(|step| clock.step.wrapping_sub(step) <= TEAR_MEMORY)
}

/// Scratch for the choice.
#[derive(Debug, Default)]
pub(crate) struct Chooser {
    /// For each island, its place in `due`.
    places: Vec<Option<u32>>,
    due: Vec<Case>,
    selectors: Mutex<Vec<Selector>>,
    /// The bodies of which the last choice left more to the iterative solver.
    pub released: Vec<u32>,
}

/// An island to look at.
#[derive(Debug, Default)]
struct Case {
    island: usize,
    /// Its contacts and its joints.
    edges: [Vec<Edge>; 2],
    /// For how long it has stayed in place, in s.
    stay: f32,
    verdict: Verdict,
}

impl Chooser {
    /// Updates the treatment of the islands that are due a look. Says whether any changed.
    pub fn choose(
        &mut self,
        state: &mut State,
        plan: &Plan,
        parameters: &Parameters,
        executor: &dyn Executor,
    ) -> bool {
        state.clock.step = state.clock.step.wrapping_add(1);
        let (store, constraints, clock) = (
            &mut state.bodies,
            (&state.pairs, &state.joints),
            state.clock,
        );
        let (mut changed, mut due) = (false, 0);
        self.places.clear();
        self.released.clear();
        for (index, island) in plan.islands.list.iter().enumerate() {
            self.places.push(None);
            let bodies = plan.islands.bodies_of(island);
            let is_alone = matches!(*bodies, [body] if !island.has_joints()
                && store.dynamics(body).solver_choice() != SolverChoice::Direct);
            let may_sleep = parameters.sleeping && !island.is_driven && bodies.len() > 1;
            if parameters.direct_solver
                && !is_alone
                && !is_due(clock, store, island, bodies, may_sleep)
            {
                continue;
            }
            let stay = if may_sleep {
                lingering::watch(store, bodies, clock.step, parameters.dt)
            } else {
                0.0
            };
            if parameters.direct_solver
                && (stay > LINGERING_PATIENCE
                    || survey::may_be_overloaded(store, island, bodies, clock, parameters))
            {
                if self.due.len() == due {
                    self.due.push(Default::default());
                }
                (self.due[due].island, self.due[due].stay) = (index, stay);
                self.due[due].edges.iter_mut().for_each(Vec::clear);
                self.places[index] = Some(due as u32);
                due += 1;
            } else {
                let picks = bodies.iter().map(|&body| (body, Treatment::Iterative));
                changed |= treat(store, picks, 1, &mut self.released);
                note_review(clock, store, plan, island, false);
            }
        }
        if due == 0 {
            return changed;
        }
        for (kind, edges) in [&plan.contacts.edges, &plan.joints.edges]
            .into_iter()
            .enumerate()
        {
            for edge in edges {
                if let Some(place) = self.places[plan.islands.of_edge(edge)] {
                    self.due[place as usize].edges[kind].push(*edge);
                }
            }
        }
        let batches = self.due[..due].chunks_mut(CASES_PER_BATCH);
        share(executor, batches, 1, |cases| {
            let mut selector = lock(&self.selectors).pop().unwrap_or_default();
            for case in cases {
                let island = &plan.islands.list[case.island];
                (selector.survey).take(
                    store,
                    plan.islands.bodies_of(island),
                    &mut case.edges,
                    constraints,
                    clock,
                    parameters,
                );
                selector.decide(island, case.stay, &mut case.verdict);
            }
            lock(&self.selectors).push(selector);
        });
        self.keep_to_budget(store, plan, due);
        for Case {
            island, verdict, ..
        } in &self.due[..due]
        {
            let picks = verdict.picks.iter().copied();
            changed |= treat(store, picks, verdict.refinement, &mut self.released);
            note_review(
                clock,
                store,
                plan,
                &plan.islands.list[*island],
                verdict.is_provisional,
            );
        }
        changed
    }

    /// Spends the budget on the greatest needs among the first `due` cases.
    fn keep_to_budget(&mut self, store: &Bodies, plan: &Plan, due: usize) {
        let cases = &mut self.due[..due];
        if cases.iter().all(|case| case.verdict.fallback.is_none()) {
            return;
        }
        let is_direct = |&&body: &&u32| store.treatments[body as usize] != Treatment::Iterative;
        let settled = (plan.islands.list.iter().zip(&self.places))
            .filter(|(_, place)| place.is_none())
            .flat_map(|(island, _)| plan.islands.bodies_of(island));
        let mut spent = settled.filter(is_direct).count();
        let budget = DIRECT_BUDGET + store.awake.len() / BODIES_PER_DIRECT_BODY;
        let lowest_body = |case: &Case| plan.islands.list[case.island].lowest_body;
        cases.sort_unstable_by(|a, b| {
            (b.verdict.need.total_cmp(&a.verdict.need)).then(lowest_body(a).cmp(&lowest_body(b)))
        });
        for Case { verdict, .. } in cases {
            match verdict.fallback {
                Some(refinement) if spent + verdict.direct_bodies > budget => {
                    verdict.refine_instead(refinement);
                }
                _ => spent += verdict.direct_bodies,
            }
        }
    }
}

/// Notes the bodies whose joints the last step left open. A blow does that for one step. If it
/// lasts, the iterative solver has failed them, and would go on to spin them ever faster.
pub(crate) fn note_torn(state: &mut State, bodies: impl Iterator<Item = u32>) {
    let (store, clock) = (&mut state.bodies, &mut state.clock);
    clock.has_tears = false;
    for body in bodies {
        let (review, step) = (&mut store.reviews[body as usize], clock.step);
        if review.open_in.replace(step) == Some(step.wrapping_sub(1)) {
            (review.torn_in, clock.has_tears) = (Some(step), true);
        }
    }
}

fn is_due(
    clock: ReviewClock,
    store: &Bodies,
    island: &Island,
    bodies: &[u32],
    may_sleep: bool,
) -> bool {
    let is_failing = |&body: &u32| {
        store.treatments[body as usize] == Treatment::Iterative && is_torn(store, body, clock)
    };
    let has_failed = clock.has_tears && island.has_joints() && bodies.iter().any(is_failing);
    let review = store.reviews[island.lowest_body as usize];
    let age = clock.step.wrapping_sub(review.step);
    let per_step = if island.has_joints() {
        LINKS_PER_STEP
    } else {
        BODIES_PER_STEP
    };
    let mut wait = (island.bodies.len() as u32 / per_step).min(LONGEST_WAIT);
    if island.has_joints() && island.joints == review.joints && !has_failed {
        wait = wait.max(RECHECK_WAIT);
    }
    if review.signature == island.signature ^ clock.epoch && !has_failed {
        review.is_provisional && age >= wait.max(RECHECK_WAIT) || may_sleep && age >= LONGEST_WAIT
    } else {
        // A heavy newcomer cannot wait: it would crush or tear in its first step.
        age >= wait
            || review.signature == Review::default().signature
            || least_inverse_mass(store, bodies) * HEAVY_NEWCOMER < review.heaviest
    }
}

fn note_review(
    clock: ReviewClock,
    store: &mut Bodies,
    plan: &Plan,
    island: &Island,
    is_provisional: bool,
) {
    store.reviews[island.lowest_body as usize] = Review {
        signature: island.signature ^ clock.epoch,
        step: clock.step,
        heaviest: least_inverse_mass(store, plan.islands.bodies_of(island)),
        joints: island.joints,
        is_provisional,
        ..store.reviews[island.lowest_body as usize]
    };
}

fn least_inverse_mass(store: &Bodies, bodies: &[u32]) -> f32 {
    (bodies.iter().map(|&body| store.inverse_mass(body))).fold(f32::MAX, Real::lesser)
}

/// Says whether anything changed.
fn treat(
    store: &mut Bodies,
    picks: impl Iterator<Item = (u32, Treatment)>,
    refinement: u8,
    released: &mut Vec<u32>,
) -> bool {
    picks.fold(false, |changed, (body, pick)| {
        let old = (
            core::mem::replace(&mut store.treatments[body as usize], pick),
            core::mem::replace(&mut store.refinements[body as usize], refinement),
        );
        if pick < old.0 {
            released.push(body);
        }
        changed | (old != (pick, refinement))
    })
}
