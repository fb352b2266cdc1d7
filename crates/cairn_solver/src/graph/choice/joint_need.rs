//! Whether soft joints would hold a linkage.
//!
//! Each linkage is spanned by a tree, from its anchors or else from its heaviest body. A body
//! carries its branch; with no anchor, only as much of it as the rest could hold against.

use core::f32::consts::TAU;

use super::survey::{Survey, up_and_pull};
use crate::parameters::Parameters;
use crate::state::body::SolverChoice;
use crate::tuning::JOINT_HERTZ;
use crate::tuning::choice::{
    LONE_SHARE, MAX_FREE_LOAD, MAX_HUNG_LOAD, MAX_MASS_RATIO, MAX_MOMENT_RATIO, MOST_GAP,
    MOST_STRETCH, SPIN_SUBSTEPS, TAUTNESS, WELD_SHARE,
};

/// Above 1, a link with the `least` moment of inertia is too slender for the one `carried`.
pub(super) fn slenderness([least, carried]: [f32; 2]) -> f32 {
    carried / (MAX_MOMENT_RATIO * least)
}

#[derive(Clone, Copy, Debug, Default)]
struct Branch {
    /// The first body found of its linkage. None until the tree reaches it.
    linkage: Option<usize>,
    parent: Option<usize>,
    /// Of the body, of what hangs from it, and of the heaviest body that touches each.
    mass: f32,
    /// The greatest of those masses.
    heaviest: f32,
    constraints: u32,
    is_welded: bool,
    is_anchored: bool,
    /// One of its joints passes on a torque, and one leaves it more than one way to move.
    is_twisted: bool,
    is_loose: bool,
    ties: u32,
    /// The greatest moment of inertia of a body that hangs from it.
    moment: f32,
    /// These two are kept in the linkage's first body.
    total: f32,
    need: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Scratch {
    branches: Vec<Branch>,
    /// Both directions of each joint, sorted.
    arcs: Vec<[usize; 2]>,
    order: Vec<usize>,
    members: Vec<usize>,
}

impl Survey {
    pub(super) fn find_joint_needs(&mut self, parameters: &Parameters) {
        if self.ties.is_empty() {
            return;
        }
        self.list_branches();
        for first in 0..self.nodes.len() {
            if self.tree.branches[first].linkage.is_none() {
                self.span_linkage(first);
                self.weigh_linkage(
                    first,
                    up_and_pull(parameters).1 / parameters.joint_stiffness(),
                );
            }
        }
        let branches = &mut self.tree.branches;
        for &[light, heavy] in &self.tree.arcs {
            if branches[light].constraints > 1 {
                let (light, heavy, linkage) = (
                    &self.nodes[light],
                    &self.nodes[heavy],
                    branches[light].linkage.unwrap_or(light),
                );
                let need = light.weight * heavy.mass / (MAX_MASS_RATIO * light.mass * light.heft);
                branches[linkage].need = branches[linkage].need.max(need);
            }
        }
        // The limits above are for the default substep.
        let softness = (TAU * JOINT_HERTZ) * (TAU * JOINT_HERTZ) / parameters.joint_stiffness();
        for (node, branch) in self.nodes.iter_mut().zip(branches.iter()) {
            node.joint_need = branch
                .linkage
                .map_or(0.0, |first| branches[first].need * softness);
        }
    }

    fn list_branches(&mut self) {
        let Scratch { branches, arcs, .. } = &mut self.tree;
        branches.clear();
        branches.resize(self.nodes.len(), Branch::default());
        arcs.clear();
        for tie in self.ties.iter().filter(|tie| tie.is_firm) {
            for (end, other) in [(tie.ends[0], tie.ends[1]), (tie.ends[1], tie.ends[0])] {
                let Some(end) = end else { continue };
                branches[end].constraints += 1;
                branches[end].ties += 1;
                branches[end].is_welded |= tie.freedoms == 0;
                branches[end].is_twisted |= tie.has_turns;
                branches[end].is_loose |= tie.freedoms > 1;
                branches[end].is_anchored |= other.is_none();
                arcs.extend(other.map(|other| [end, other]));
            }
        }
        arcs.sort_unstable();
        for touch in &self.touches {
            for (end, other) in [
                (touch.ends[0], touch.ends[1]),
                (touch.ends[1], touch.ends[0]),
            ] {
                let Some(end) = end else { continue };
                branches[end].constraints += 1;
                branches[end].mass = branches[end]
                    .mass
                    .max(other.map_or(0.0, |other| self.nodes[other].mass));
            }
        }
    }

    /// Fills `order` with the linkage of `first`, each body after its parent.
    fn span_linkage(&mut self, first: usize) {
        let tree = &mut self.tree;
        tree.order.clear();
        tree.order.push(first);
        tree.grow(first);
        core::mem::swap(&mut tree.order, &mut tree.members);
        tree.order.clear();
        for &member in &tree.members {
            (tree.branches[member].linkage, tree.branches[member].parent) = (None, None);
        }
        tree.order.extend(
            tree.members
                .iter()
                .filter(|&&member| tree.branches[member].is_anchored),
        );
        if tree.order.is_empty() {
            let by_mass =
                |a: &usize, b: &usize| self.nodes[*a].mass.total_cmp(&self.nodes[*b].mass);
            tree.order
                .extend(tree.members.iter().copied().max_by(by_mass));
        }
        tree.grow(first);
    }

    /// A joint opens by `give`, in m, for each of its effective masses that hangs from it.
    fn weigh_linkage(&mut self, first: usize, give: f32) {
        let Scratch {
            branches, order, ..
        } = &mut self.tree;
        let is_hung = branches[order[0]].is_anchored;
        let is_slung = order.get(1).is_some_and(|&node| branches[node].is_anchored);
        for &node in order.iter() {
            // What only touches a free linkage pushes it aside, or rests on the ground through it.
            branches[node].mass =
                self.nodes[node].mass + if is_hung { branches[node].mass } else { 0.0 };
            branches[node].heaviest = branches[node].mass;
            branches[first].total += branches[node].mass;
        }
        for &node in order.iter().rev() {
            let (branch, own) = (branches[node], self.nodes[node].mass);
            let (load, most) = match is_hung {
                true => (branch.mass - own, MAX_HUNG_LOAD),
                false => (
                    (branch.mass - own).min(branches[first].total - branch.mass),
                    MAX_FREE_LOAD,
                ),
            };
            let body = &self.nodes[node];
            let own = own * body.heft;
            // A jerk opens it further by the ratio of masses, which the iterative solver is slow to pass on.
            let gap = 2.0
                * give
                * (load / own)
                * (branch.heaviest / own)
                * if is_slung { TAUTNESS } else { 1.0 };
            let mut need = load / (most * own);
            if branch.is_welded {
                need = (need / WELD_SHARE) * (need / WELD_SHARE);
            } else if gap * body.weight < MOST_GAP.min(MOST_STRETCH * body.length) {
                need = 0.0;
            }
            let [least, greatest] = body.moments;
            if branch.is_twisted {
                let is_lone = !branch.is_loose && branch.ties == 1;
                let slender = slenderness([least, greatest.max(branch.moment)])
                    * if is_lone { LONE_SHARE } else { 1.0 };
                if slender > 1.0 {
                    need = need.max((SPIN_SUBSTEPS * slender) * (SPIN_SUBSTEPS * slender));
                }
            }
            if body.is_torn || body.choice == SolverChoice::Direct && branch.ties > 0 {
                need = 1e30;
            }
            branches[first].need = branches[first].need.max(need.min(1e30) * body.weight);
            if let Some(parent) = branch.parent {
                branches[parent].mass += branch.mass;
                branches[parent].heaviest = branches[parent].heaviest.max(branch.heaviest);
                branches[parent].moment = branches[parent].moment.max(greatest);
            }
        }
    }
}

impl Scratch {
    /// Extends `order` breadth first from the bodies in it.
    fn grow(&mut self, linkage: usize) {
        for &root in &self.order {
            self.branches[root].linkage = Some(linkage);
        }
        let mut next = 0;
        while let Some(&node) = self.order.get(next) {
            next += 1;
            let start = self.arcs.partition_point(|arc| arc[0] < node);
            for &[_, other] in self.arcs[start..].iter().take_while(|arc| arc[0] == node) {
                let branch = &mut self.branches[other];
                if branch.linkage.is_none() {
                    (branch.linkage, branch.parent) = (Some(linkage), Some(node));
                    self.order.push(other);
                }
            }
        }
    }
}
