//! The cheapest way to meet one island's needs.

use super::super::Elimination;
use super::super::islands::Island;
use super::survey::{Node, Reach, Survey};
use crate::state::body::{SolverChoice, Treatment};
use crate::tuning::choice::{
    CHURNED_SIZE, COLUMN_REFINEMENT, COST_PER_BODY, DIRECT_BODY_SIZE, JUMBLE_ALLOWANCE,
    JUMBLE_PATIENCE, LINGERING_PATIENCE, MAX_BODIES, MOST_REFINEMENT, MOST_ROCKING_BODIES,
    RESTLESS_COST, ROCKING_NEED, STRUCTURE_COST, SURROUNDINGS, USUAL_REFINEMENT,
};

#[derive(Clone, Debug, Default)]
pub(super) struct Verdict {
    /// For each of the island's bodies.
    pub picks: Vec<(u32, Treatment)>,
    pub direct_bodies: usize,
    /// The factor on the island's substeps.
    pub refinement: u8,
    /// The greatest need of what is solved directly, and the refinement that would meet it.
    pub need: f32,
    pub fallback: Option<u8>,
    /// It rests on velocities or loads, which change with no change to the graph.
    pub is_provisional: bool,
}

impl Verdict {
    pub fn refine_instead(&mut self, refinement: u8) {
        self.picks
            .iter_mut()
            .for_each(|(_, pick)| *pick = Treatment::Iterative);
        (self.direct_bodies, self.fallback) = (0, None);
        self.refinement = self.refinement.max(refinement);
    }
}

/// The factor on the substeps that meets `need`.
fn refinement_for(need: f32) -> u8 {
    need.max(1.0).sqrt().ceil() as u8
}

/// Room for one thread to look at islands in.
#[derive(Debug, Default)]
pub(super) struct Selector {
    pub survey: Survey,
    elimination: Elimination,
    picks: Vec<Treatment>,
    /// Each picked body's number among the picked.
    numbers: Vec<u32>,
}

impl Selector {
    /// Acts on the survey of `island`, which has stayed in place for `stay` seconds.
    pub fn decide(&mut self, island: &Island, stay: f32, verdict: &mut Verdict) {
        let is_small = island.bodies.len() <= MOST_ROCKING_BODIES;
        // Held firmly, it gives less. Were it then let go, it would sag and rise by turns for ever.
        let is_held = self
            .survey
            .nodes
            .iter()
            .any(|node| node.is_direct || node.refinement > 1.0);
        let patience = match is_small && self.survey.nodes.iter().any(|node| node.is_jumbled) {
            true => JUMBLE_PATIENCE,
            false => LINGERING_PATIENCE,
        };
        let is_rocking = stay > patience
            && (is_small && !island.has_joints()
                || is_held
                || self.survey.rocking_need > ROCKING_NEED);
        self.pick(is_rocking && is_small);
        let (survey, mut stack_need, mut joint_need) = (&self.survey, 0f32, 0f32);
        verdict.picks.clear();
        verdict.direct_bodies = 0;
        for (node, &pick) in survey.nodes.iter().zip(&self.picks) {
            verdict.picks.push((node.body, pick));
            if pick != Treatment::Iterative {
                verdict.direct_bodies += 1;
                stack_need = stack_need.max(node.stack_need);
                joint_need = joint_need.max(node.joint_need);
            }
        }
        // A kinematic pusher presses a jam together by as much however stiff it is.
        let is_churned = island.is_driven && survey.is_restless && island.size() > CHURNED_SIZE;
        let most = match is_churned {
            true => 1,
            false => (2 + (JUMBLE_ALLOWANCE / island.size()).min(2)) as u8,
        };
        verdict.refinement = refinement_for(survey.jumble_need).min(most);
        if is_rocking && verdict.direct_bodies == survey.nodes.len() {
            // A large structure that sways takes dozens of factorisations in a step.
            let firm = f32::from(USUAL_REFINEMENT * USUAL_REFINEMENT);
            stack_need = stack_need.max(if is_small { f32::MAX } else { firm });
            verdict.refinement = 1;
        } else if is_rocking {
            verdict.refinement = USUAL_REFINEMENT;
        }
        verdict.need = stack_need.max(joint_need);

        let (of_stack, of_linkage) = (refinement_for(stack_need), refinement_for(joint_need));
        let refinement = of_stack.max(of_linkage);
        let is_stable = of_linkage <= USUAL_REFINEMENT && of_stack <= MOST_REFINEMENT;
        let added = u32::from(refinement.saturating_sub(verdict.refinement)) * island.size();
        let cost = DIRECT_BODY_SIZE * if survey.is_restless { RESTLESS_COST } else { 1 };
        let is_cheaper = added <= cost * verdict.direct_bodies as u32;
        let is_column = !survey.is_restless
            && survey
                .nodes
                .iter()
                .any(|node| node.reach == Reach::Focused && node.stack_need >= stack_need);
        let most = if is_column {
            COLUMN_REFINEMENT
        } else {
            USUAL_REFINEMENT
        };
        verdict.fallback = (is_stable && verdict.direct_bodies > 0).then_some(refinement);
        if is_stable && of_stack <= most && is_cheaper {
            verdict.refine_instead(refinement);
        }
        verdict.is_provisional = verdict.direct_bodies > 0
            || survey.is_restless
            || verdict.refinement > 1 && !survey.touches.is_empty();
    }

    /// Fills `picks` with the widest direct solve that is worth its cost.
    fn pick(&mut self, is_all_wanted: bool) {
        let has = |reach: Reach| self.survey.nodes.iter().any(|node| node.reach >= reach);
        let (is_loaded, has_focus) = (has(Reach::Spread), has(Reach::Focused));
        let is_jointed = self.survey.nodes.iter().any(Node::has_overloaded_joints);

        // At rest one factorisation lasts a step. With joints or tumbling debris it takes dozens.
        let is_jumbled = self.survey.nodes.iter().any(|node| node.is_jumbled);
        if is_all_wanted || is_loaded && !is_jointed && !is_jumbled && !self.survey.is_restless {
            self.pick_each(|_| Treatment::Whole);
            if self.fits(STRUCTURE_COST) {
                return;
            }
        }
        if has_focus {
            self.pick_each(|node| Treatment::whole_if(node.reach == Reach::Focused));
            self.survey.spread(&mut self.picks, SURROUNDINGS);
            self.survey.add_linkages(&mut self.picks);
            if self.fits(STRUCTURE_COST) {
                return;
            }
        }
        if is_jointed {
            self.pick_each(|_| Treatment::Iterative);
            self.survey.add_linkages(&mut self.picks);
            if self.fits(0) {
                return;
            }
            self.pick_each(|node| {
                Treatment::whole_if(node.has_overloaded_joints()).min(Treatment::Joints)
            });
            if self.fits(0) {
                return;
            }
        }
        self.pick_each(|node| Treatment::whole_if(node.choice == SolverChoice::Direct));
        if !self.fits(STRUCTURE_COST) {
            self.pick_each(|_| Treatment::Iterative);
        }
    }

    fn pick_each(&mut self, pick: impl Fn(&Node) -> Treatment) {
        self.picks.clear();
        self.picks.extend(self.survey.nodes.iter().map(pick));
    }

    /// Drops the picks that the game has ruled out, and says whether the rest are cheap enough.
    fn fits(&mut self, allowance: usize) -> bool {
        let mut count = 0;
        self.numbers.clear();
        for (pick, node) in self.picks.iter_mut().zip(&self.survey.nodes) {
            if node.choice == SolverChoice::Iterative {
                *pick = Treatment::Iterative;
            }
            self.numbers.push(count);
            count += u32::from(*pick != Treatment::Iterative);
        }
        let count = count as usize;
        let links = self.survey.links().filter_map(|(ends, needed)| {
            let is_direct = ends.iter().all(|&end| self.picks[end] >= needed);
            is_direct.then(|| ends.map(|end| self.numbers[end]))
        });
        let budget = allowance.max(COST_PER_BODY * count);
        // So few cannot pass the budget, even if all touch each other.
        let is_surely_cheap = count * count * count <= 6 * budget;
        count <= MAX_BODIES
            && (is_surely_cheap || self.elimination.run(count, links, budget).is_some())
    }
}
