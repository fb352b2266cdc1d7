//! One island as a small graph of its own, in an order that no other island has a say in.

use cairn_common::BodyKind;
use cairn_math::Vector;

use super::super::islands::Island;
use super::is_torn;
use super::joint_need::slenderness;
use super::stack_need::{self, Touch};
use crate::parameters::Parameters;
use crate::state::Edge;
use crate::state::body::{Bodies, ReviewClock, SolverChoice, Treatment};
use crate::state::contact::Pairs;
use crate::state::joint::Joints;
use crate::tuning::choice::{HEAVY_RATIO, HYSTERESIS, ROD_MOBILITY};

/// How much would have to be solved directly to hold a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    None,
    /// It is deep in a large structure. Only solving the whole of that would help.
    Spread,
    /// It is in a column, or under something heavy.
    Focused,
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub body: u32,
    pub mass: f32,
    /// Its least and its greatest moment of inertia.
    pub moments: [f32; 2],
    /// The share of its mass that its joints feel, next to a rod that is joined at its ends. Found
    /// only in the plane: elsewhere a small body between long arms counts as slender.
    pub heft: f32,
    /// Of a ball that holds it, in m.
    pub length: f32,
    pub choice: SolverChoice,
    /// The factor on its needs, and the one on its substeps in the last step.
    pub weight: f32,
    pub refinement: f32,
    pub is_direct: bool,
    /// How many times as stiff its supports would have to be, and the joints of its linkage.
    pub stack_need: f32,
    pub joint_need: f32,
    pub reach: Reach,
    pub is_torn: bool,
    /// The normal of one of its contacts, and whether another is askew to that.
    pub axis: Option<Vector>,
    pub is_jumbled: bool,
}

impl Node {
    fn new(store: &Bodies, body: u32, clock: ReviewClock) -> Self {
        let (props, choice) = (
            &store.properties[body as usize],
            store.dynamics(body).solver_choice(),
        );
        let is_asked = choice == SolverChoice::Direct;
        Self {
            body,
            mass: props.mass(),
            moments: props.moment_range(),
            heft: 1.0,
            length: 2.0 * store.radius(body),
            choice,
            weight: match (choice, store.treatments[body as usize]) {
                (SolverChoice::Iterative, _) => 0.0,
                (_, Treatment::Iterative) => 1.0,
                _ => HYSTERESIS,
            },
            refinement: store.refinements[body as usize].into(),
            is_direct: store.treatments[body as usize] != Treatment::Iterative,
            stack_need: if is_asked { f32::MAX } else { 0.0 },
            joint_need: 0.0,
            reach: if is_asked {
                Reach::Focused
            } else {
                Reach::None
            },
            axis: None,
            is_jumbled: false,
            is_torn: is_torn(store, body, clock),
        }
    }

    pub fn has_overloaded_joints(&self) -> bool {
        self.joint_need > 1.0
    }

    pub fn note_stack_need(&mut self, need: f32, reach: Reach) {
        (self.stack_need, self.reach) = (self.stack_need.max(need), self.reach.max(reach));
    }
}

/// A joint. An end that is not dynamic is `None`.
#[derive(Clone, Debug)]
pub(super) struct Tie {
    pub ends: [Option<usize>; 2],
    /// A load on it could shake a light link. A soft spring between centres of mass could not.
    pub is_firm: bool,
    /// How many ways to move it leaves.
    pub freedoms: isize,
    /// It passes on a torque that could spin a slender link about its long axis.
    pub has_turns: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Survey {
    /// By rising body index.
    pub nodes: Vec<Node>,
    pub touches: Vec<Touch>,
    pub ties: Vec<Tie>,
    /// Some body moves too fast on its support to count as a load.
    pub is_restless: bool,
    /// How many times as stiff the contacts would have to be, by how far they have given.
    pub jumble_need: f32,
    /// The same, of those whose bodies keep the island awake.
    pub rocking_need: f32,
    pub stack: stack_need::Scratch,
    pub tree: super::joint_need::Scratch,
    /// For each body of the world, its node.
    places: Vec<u32>,
    frontier: Vec<usize>,
}

/// A quick test that clears most small islands.
pub(super) fn may_be_overloaded(
    store: &Bodies,
    island: &Island,
    bodies: &[u32],
    clock: ReviewClock,
    parameters: &Parameters,
) -> bool {
    let is_asked = |&body: &u32| store.dynamics(body).solver_choice() == SolverChoice::Direct;
    match *bodies {
        _ if bodies.iter().any(is_asked) => true,
        [body] => {
            island.has_joints()
                && (is_torn(store, body, clock)
                    || slenderness(store.properties[body as usize].moment_range()) * HYSTERESIS
                        > 1.0)
        }
        _ => island.has_joints() || stack_need::may_be_loaded(store, island, bodies, parameters),
    }
}

impl Survey {
    pub fn take(
        &mut self,
        store: &Bodies,
        bodies: &[u32],
        edges: &mut [Vec<Edge>; 2],
        (pairs, joints): (&Pairs, &Joints),
        clock: ReviewClock,
        parameters: &Parameters,
    ) {
        self.nodes.clear();
        (self.nodes).extend(bodies.iter().map(|&body| Node::new(store, body, clock)));
        self.nodes.sort_unstable_by_key(|node| node.body);
        self.places.resize(store.filters.len(), 0);
        for (node, place) in self.nodes.iter().zip(0..) {
            self.places[node.body as usize] = place;
        }
        let node_of = |body: u32| {
            (store.kind(body) == BodyKind::Dynamic).then(|| self.places[body as usize] as usize)
        };
        for edges in edges.iter_mut() {
            edges.sort_unstable_by_key(|edge| (edge.bodies, edge.item));
        }

        self.touches.clear();
        self.touches.extend(edges[0].iter().map(|edge| {
            let patch = pairs.manifolds[edge.item as usize].unpack();
            Touch::new(
                store.space,
                edge.bodies.map(node_of),
                &patch,
                pairs.motions(store, edge.item as usize),
            )
        }));
        self.ties.clear();
        self.ties.extend(edges[1].iter().map(|edge| {
            let layout = &joints.layouts[usize::from(edge.variant)];
            let ends = edge.bodies.map(node_of);
            let least = |of: fn(&Node) -> f32| {
                let nodes = ends.iter().flatten().map(|&end| &self.nodes[end]);
                nodes.map(of).fold(f32::MAX, f32::min)
            };
            let inertias = [least(|node| node.mass), least(|node| node.moments[0])];
            let stiff = joints.stiff_springs(edge.item, inertias, parameters.substep);
            Tie {
                ends,
                is_firm: layout.is_firm() || stiff > 0 || joints.has_lever(store, edge.item),
                freedoms: store.space.degrees_of_freedom() as isize
                    - (layout.locks + stiff) as isize,
                has_turns: layout.has_turns() && !store.space.is_plane(),
            }
        }));
        if store.space.is_plane() {
            for (tie, edge) in self.ties.iter().zip(&edges[1]) {
                for (end, [arm, _]) in tie
                    .ends
                    .into_iter()
                    .zip(joints.mounts[edge.item as usize].0)
                {
                    if let Some(node) = end.map(|end| &mut self.nodes[end]) {
                        let turning =
                            node.mass * Vector::truncate(arm.0).length_squared() / node.moments[0];
                        node.heft = node.heft.min(ROD_MOBILITY / (1.0 + turning));
                    }
                }
            }
        }
        self.find_stack_needs(store, parameters);
        self.find_joint_needs(parameters);
    }

    /// Each constraint between two dynamic bodies, with the treatment that makes it direct.
    pub fn links(&self) -> impl Iterator<Item = ([usize; 2], Treatment)> {
        let ties = self.ties.iter().map(|tie| (tie.ends, Treatment::Joints));
        let touches = self
            .touches
            .iter()
            .map(|touch| (touch.ends, Treatment::Whole));
        ties.chain(touches)
            .filter_map(|([a, b], needed)| Some(([a?, b?], needed)))
    }

    /// Picks the overloaded linkages, and the heavy bodies that touch them.
    pub fn add_linkages(&self, picks: &mut [Treatment]) {
        for (pick, node) in picks.iter_mut().zip(&self.nodes) {
            *pick = Treatment::whole_if(node.has_overloaded_joints()).max(*pick);
        }
        for ([a, b], _) in self.links() {
            for (link, other) in [(&self.nodes[a], b), (&self.nodes[b], a)] {
                if link.has_overloaded_joints() && self.nodes[other].mass >= HEAVY_RATIO * link.mass
                {
                    picks[other] = Treatment::Whole;
                }
            }
        }
    }

    /// Picks up to `count` more bodies, ring by ring around those that are picked.
    pub fn spread(&mut self, picks: &mut [Treatment], mut count: usize) {
        let mut ring = core::mem::take(&mut self.frontier);
        while count > 0 {
            ring.extend(
                self.links()
                    .filter_map(|([a, b], _)| match [picks[a], picks[b]] {
                        [Treatment::Whole, Treatment::Iterative] => Some(b),
                        [Treatment::Iterative, Treatment::Whole] => Some(a),
                        _ => None,
                    }),
            );
            ring.retain(|&node| !self.nodes[node].is_jumbled);
            ring.sort_unstable();
            ring.dedup();
            ring.truncate(count);
            count = if ring.is_empty() {
                0
            } else {
                count - ring.len()
            };
            for node in ring.drain(..) {
                picks[node] = Treatment::Whole;
            }
        }
        self.frontier = ring;
    }
}

/// The unit vector against gravity, and gravity's size.
pub(super) fn up_and_pull(parameters: &Parameters) -> (Vector, f32) {
    (
        (-parameters.gravity).normalize_or(Vector::Y),
        parameters.gravity.length(),
    )
}
