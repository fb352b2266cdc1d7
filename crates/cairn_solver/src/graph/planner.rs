//! Keeps the plan in step with the graph.

use cairn_common::Color;

use super::Plan;
use super::choice::Chooser;
use super::handover::drop_overloads;
use crate::compact::each_where;
use crate::parallel::Executor;
use crate::parameters::Parameters;
use crate::state::contact::{Finding, Points};
use crate::state::{Edge, State};

#[derive(Debug, Default)]
pub(crate) struct Planner {
    pub plan: Plan,
    chooser: Chooser,
}

impl Planner {
    /// Finds islands, chooses their solvers and lays them out, as far as anything has changed.
    pub fn update(&mut self, state: &mut State, parameters: &Parameters, executor: &dyn Executor) {
        let graph_changed = state.take_graph_change();
        if graph_changed {
            self.list_edges(state);
            self.plan.find_islands(state);
        }

        let choice_changed = self.chooser.choose(state, &self.plan, parameters, executor);
        drop_overloads(state, &self.plan, &mut self.chooser.released);
        if graph_changed || choice_changed {
            self.plan.lay_out(&state.bodies);
        }
        // A direct solve is stiff enough to feel the error of a reused manifold.
        for pair in self.plan.contacts.direct_items() {
            state.pairs.caches[pair as usize].expire();
        }
    }

    fn list_edges(&mut self, state: &State) {
        let (links, edges) = (&state.pairs.links, &mut self.plan.contacts.edges);
        edges.clear();
        each_where(
            links,
            |link| link.color.is_some(),
            |item| {
                let link = &links[item];
                edges.push(Edge {
                    item: item as u32,
                    bodies: link.bodies,
                    color: link.color.unwrap_or(Color::OVERFLOW),
                    variant: 0,
                    points: match link.finding {
                        Finding::Touching(points) => points,
                        _ => Points::More,
                    },
                });
            },
        );
        state
            .joints
            .list_awake(&state.bodies, &mut self.plan.joints.edges);
    }
}
