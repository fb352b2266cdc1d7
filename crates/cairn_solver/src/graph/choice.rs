//! Which bodies are solved directly.
//!
//! A soft row sags by its load over its own effective mass, however often it is swept. So bodies
//! that carry far more than themselves are *needy*. A direct solve holds them, but costs ten times
//! a sweep or more, and is cheap only for thin graphs. An island's needy part is solved directly,
//! with as much around it as a fixed budget allows.
//!
//! The choice follows from the graph, the masses and the velocities, never from the clock.

mod joint_need;
mod stack_need;
mod survey;

use std::sync::Mutex;

use super::islands::Island;
use super::{Edge, Elimination, Plan};
use crate::body::{Bodies, Treatment};
use crate::collide::Pairs;
use crate::joint::Joints;
use crate::parallel::{Executor, lock, share};
use crate::solve::Parameters;
use survey::{Need, Survey};

/// The most bodies solved directly in one island.
const MAX_BODIES: usize = 2048;

/// Block products in one factorisation that each body may cost. A chain costs 1, a ladder 3.
const COST_PER_BODY: usize = 8;

/// What a standing structure of any shape may cost: a pyramid of 80 boxes, or 25 crossed layers.
const STRUCTURE_COST: usize = 2400;

/// How many of the bodies nearest to the needy ones join them, when the whole island cannot. A
/// wider rigid footing would rock on the soft bed under it.
const SURROUNDINGS: usize = 5;

/// An island is looked at no more often than once in a step for each so many bodies.
const BODIES_PER_STEP: u32 = 32;

/// The same with joints. A linkage's contacts come and go all the time, and seldom change its need.
const LINKS_PER_STEP: u32 = 8;

/// The longest wait for a look, in steps.
const LONGEST_WAIT: u32 = 32;

/// Steps between looks at an island whose graph stays the same, but whose need may not.
const RECHECK_WAIT: u32 = 4;

/// Steps for which a linkage stays needy after it was torn.
const TEAR_MEMORY: u32 = 30;

const CASES_PER_BATCH: usize = 8;

/// The last look at an island, kept with its lowest body.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Review {
    signature: u32,
    step: u32,
    /// The outcome rested on velocities, which change with no change to the graph.
    is_provisional: bool,
    /// The last step after which a joint of this body was open, and the last after which it was
    /// still open from the step before. Any body may have these.
    open_in: Option<u32>,
    torn_in: Option<u32>,
}

/// All of a [`Chooser`] that outlasts a step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clock {
    step: u32,
    /// Part of every signature.
    epoch: u32,
    /// Some joint was torn after the last step.
    has_tears: bool,
}

impl Clock {
    fn is_torn(self, store: &Bodies, body: u32) -> bool {
        let torn_in = store.reviews[body as usize].torn_in;
        torn_in.is_some_and(|step| self.step.wrapping_sub(step) <= TEAR_MEMORY)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Chooser {
    pub clock: Clock,
    /// For each island, its place in `due`.
    places: Vec<Option<u32>>,
    due: Vec<Case>,
    judges: Mutex<Vec<Judge>>,
    /// The bodies of which the last choice left more to the sweep.
    pub released: Vec<u32>,
}

/// An island to look at.
#[derive(Debug, Default)]
struct Case {
    island: usize,
    /// Its contacts and its joints.
    edges: [Vec<Edge>; 2],
    /// The bodies whose treatment is to change.
    changes: Vec<(u32, Treatment)>,
    is_provisional: bool,
}

/// Room for one thread to look at islands in.
#[derive(Debug, Default)]
struct Judge {
    survey: Survey,
    elimination: Elimination,
    picks: Vec<Treatment>,
    /// Each picked body's number among the picked.
    numbers: Vec<u32>,
}

impl Chooser {
    /// Has every island looked at again, after a change that its signature does not show.
    pub fn reconsider(&mut self) {
        self.clock.epoch = self.clock.epoch.wrapping_add(1);
    }

    /// Notes the bodies whose joints the last step left open. A blow does that for one step. If it
    /// lasts, the sweep has failed them, and would go on to spin them ever faster.
    pub fn note_torn(&mut self, store: &mut Bodies, bodies: impl Iterator<Item = u32>) {
        self.clock.has_tears = false;
        for body in bodies {
            let (review, step) = (&mut store.reviews[body as usize], self.clock.step);
            if review.open_in.replace(step) == Some(step.wrapping_sub(1)) {
                (review.torn_in, self.clock.has_tears) = (Some(step), true);
            }
        }
    }

    /// Updates the treatment of the islands that are due a look. Says whether any changed.
    pub fn choose(
        &mut self,
        store: &mut Bodies,
        plan: &Plan,
        constraints: (&Pairs, &Joints),
        parameters: &Parameters,
        executor: &dyn Executor,
    ) -> bool {
        self.clock.step = self.clock.step.wrapping_add(1);
        let (mut changed, mut due) = (false, 0);
        self.places.clear();
        self.released.clear();
        for (index, island) in plan.islands.list.iter().enumerate() {
            self.places.push(None);
            let is_alone = island.bodies.len() == 1 && !island.has_joints;
            let bodies = plan.islands.bodies_of(island);
            if parameters.direct_solver && !is_alone && !self.is_due(store, island, bodies) {
                continue;
            }
            if parameters.direct_solver
                && survey::may_be_needy(store, island, bodies, self.clock, parameters)
            {
                if self.due.len() == due {
                    self.due.push(Default::default());
                }
                self.due[due].island = index;
                self.due[due].edges.iter_mut().for_each(Vec::clear);
                self.places[index] = Some(due as u32);
                due += 1;
            } else {
                let picks = bodies.iter().map(|&body| (body, Treatment::Swept));
                changed |= treat(store, picks, &mut self.released);
                self.note_review(store, island, false);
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
                if let Some(place) = self.places[plan.islands.of_edge(store, edge)] {
                    self.due[place as usize].edges[kind].push(*edge);
                }
            }
        }
        let batches = self.due[..due].chunks_mut(CASES_PER_BATCH);
        share(executor, batches, 1, |cases| {
            let mut judge = lock(&self.judges).pop().unwrap_or_default();
            for case in cases {
                let bodies = plan.islands.bodies_of(&plan.islands.list[case.island]);
                (judge.survey).take(
                    store,
                    bodies,
                    &mut case.edges,
                    constraints,
                    self.clock,
                    parameters,
                );
                judge.decide(store, case);
            }
            lock(&self.judges).push(judge);
        });
        for case in &self.due[..due] {
            changed |= treat(store, case.changes.iter().copied(), &mut self.released);
            self.note_review(store, &plan.islands.list[case.island], case.is_provisional);
        }
        changed
    }

    fn is_due(&self, store: &Bodies, island: &Island, bodies: &[u32]) -> bool {
        let is_failing = |&body: &u32| {
            store.treatments[body as usize] == Treatment::Swept && self.clock.is_torn(store, body)
        };
        let has_failed = self.clock.has_tears && island.has_joints && bodies.iter().any(is_failing);
        let review = store.reviews[island.lowest_body as usize];
        let age = self.clock.step.wrapping_sub(review.step);
        let per_step = if island.has_joints {
            LINKS_PER_STEP
        } else {
            BODIES_PER_STEP
        };
        let wait = (island.bodies.len() as u32 / per_step).min(LONGEST_WAIT);
        if review.signature == island.signature ^ self.clock.epoch && !has_failed {
            review.is_provisional && age >= wait.max(RECHECK_WAIT)
        } else {
            age >= wait || review.signature == Review::default().signature
        }
    }

    fn note_review(&self, store: &mut Bodies, island: &Island, is_provisional: bool) {
        store.reviews[island.lowest_body as usize] = Review {
            signature: island.signature ^ self.clock.epoch,
            step: self.clock.step,
            is_provisional,
            ..store.reviews[island.lowest_body as usize]
        };
    }
}

impl Judge {
    /// Acts on the survey of `case`.
    fn decide(&mut self, store: &Bodies, case: &mut Case) {
        self.pick();
        let bodies = self.survey.nodes.iter().map(|node| node.body);
        let picks = bodies.zip(self.picks.iter().copied());
        case.changes.clear();
        (case.changes)
            .extend(picks.filter(|&(body, pick)| store.treatments[body as usize] != pick));
        let is_direct = self.picks.iter().any(|&pick| pick != Treatment::Swept);
        case.is_provisional = is_direct || self.survey.is_restless;
    }

    /// Fills `picks` with the widest choice that is worth its cost.
    fn pick(&mut self) {
        let has = |need: Need| self.survey.nodes.iter().any(|node| node.stack_need >= need);
        let (is_loaded, has_focus) = (has(Need::Spread), has(Need::Focused));
        let is_jointed = self.survey.nodes.iter().any(|node| node.has_needy_joints);

        // At rest one factorisation lasts a step. With joints or tumbling debris it takes dozens.
        if is_loaded && !is_jointed && !self.survey.is_restless {
            self.pick_each(|_| Treatment::Whole);
            if self.fits(STRUCTURE_COST) {
                return;
            }
        }
        if has_focus {
            self.pick_each(|node| Treatment::whole_if(node.stack_need == Need::Focused));
            self.survey.spread(&mut self.picks, SURROUNDINGS);
            self.survey.add_linkages(&mut self.picks);
            if self.fits(STRUCTURE_COST) {
                return;
            }
        }
        if is_jointed {
            self.pick_each(|_| Treatment::Swept);
            self.survey.add_linkages(&mut self.picks);
            if self.fits(0) {
                return;
            }
            self.pick_each(|node| {
                Treatment::whole_if(node.has_needy_joints).min(Treatment::Joints)
            });
            if self.fits(0) {
                return;
            }
        }
        self.pick_each(|_| Treatment::Swept);
    }

    fn pick_each(&mut self, pick: impl Fn(&survey::Node) -> Treatment) {
        self.picks.clear();
        self.picks.extend(self.survey.nodes.iter().map(pick));
    }

    fn fits(&mut self, allowance: usize) -> bool {
        let mut count = 0;
        self.numbers.clear();
        self.numbers.extend(self.picks.iter().map(|&pick| {
            count += u32::from(pick != Treatment::Swept);
            count.wrapping_sub(1)
        }));
        let count = count as usize;
        let links = self.survey.links().filter_map(|(ends, needed)| {
            let is_direct = ends.iter().all(|&end| self.picks[end] >= needed);
            is_direct.then(|| ends.map(|end| self.numbers[end]))
        });
        let budget = allowance.max(COST_PER_BODY * count);
        count <= MAX_BODIES && self.elimination.run(count, links, budget).is_some()
    }
}

fn treat(
    store: &mut Bodies,
    picks: impl Iterator<Item = (u32, Treatment)>,
    released: &mut Vec<u32>,
) -> bool {
    picks.fold(false, |changed, (body, pick)| {
        let old = core::mem::replace(&mut store.treatments[body as usize], pick);
        if pick < old {
            released.push(body);
        }
        changed | (pick != old)
    })
}
