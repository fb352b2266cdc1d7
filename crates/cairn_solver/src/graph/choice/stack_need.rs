//! Whether soft contacts would hold a stack. Weight is passed down from the top through each
//! body's supports, and three things are estimated at each body:
//!
//! - **crush**: its sag as a share of its width;
//! - **dent**: the same, under the blow of a heavy body that lands;
//! - **buckling**: Dunkerley's sum of toppling moment over rocking stiffness, for it and all above
//!   it. A column falls over when that reaches 1: on the iterative solver, at about 17 unit cubes.

use cairn_collision::contact::ABSENT;
use cairn_math::{Space, Vector};

use super::super::islands::Island;
use super::survey::{Node, Reach, Survey, up_and_pull};
use crate::parameters::Parameters;
use crate::position::Position;
use crate::state::body::{Bodies, Kinematics};
use crate::state::contact::Patch;
use crate::tuning::TIME_TO_SLEEP;
use crate::tuning::choice::{
    CALM_SPEED, CALM_SPIN, HEAVY_COSINE, HEAVY_RATIO, HYSTERESIS, LEAST_LOAD_RATIO, LEVEL_COSINE,
    MAX_BUCKLING, MAX_CRUSH, MAX_DENT, MAX_GIVE, MAX_HEAVY_CRUSH, MAX_SWAY, PARALLEL_COSINE,
    SQUARE_COSINE,
};

/// A contact. An end that is not dynamic is `None`.
#[derive(Clone, Debug)]
pub(super) struct Touch {
    pub ends: [Option<usize>; 2],
    normal: Vector,
    position: Position,
    /// The least Σd² of its points about any line in its plane, in m².
    footing: f32,
    speed: f32,
    /// In N and in m.
    load: f32,
    depth: f32,
}

impl Touch {
    pub fn new(
        space: Space,
        ends: [Option<usize>; 2],
        patch: &Patch<f32>,
        [a, b]: [Kinematics; 2],
    ) -> Self {
        let (mut xx, mut xy, mut yy) = (0.0, 0.0, 0.0);
        for k in (0..patch.x.len()).filter(|&k| patch.separations[k] < 0.5 * ABSENT) {
            let (x, y) = (patch.x[k], patch.y[k]);
            (xx, xy, yy) = (xx + x * x, xy + x * y, yy + y * y);
        }
        let least = match space {
            // Two points are as stiff as four.
            Space::Plane => 2.0 * xx,
            Space::Volume => 0.5 * (xx + yy) - (0.25 * (xx - yy) * (xx - yy) + xy * xy).sqrt(),
        };
        let position = a.position + a.rotation.rotate(patch.center);
        // At the second body's centre, so that rocking and rolling count too.
        let slip = b.linear - a.linear - a.angular.cross(b.position - a.position);
        Self {
            ends,
            normal: a.rotation.rotate(patch.normal),
            position,
            footing: if least > 1e-3 * (xx + yy) { least } else { 0.0 },
            speed: slip.length(),
            load: patch.forces.iter().sum(),
            depth: -patch.separations.into_iter().fold(0.0, f32::min),
        }
    }
}

/// What a body passes down.
#[derive(Clone, Copy, Debug, Default)]
struct Burden {
    /// Its own mass and all that it carries.
    mass: f32,
    /// That mass times its place.
    moment: Vector,
    /// How far the tilts of the supports above it move the top aside, in m.
    sway: f32,
    top: f32,
    heaviest: f32,
    buckling: f32,
    /// Twice the kinetic energy of heavy bodies that are landing on it, in J.
    blow: f32,
    /// Some body above it stands on more than one.
    is_branched: bool,
    /// Toward a heavy neighbour, if it has one, with the need that it would cause.
    pressed: Option<(Vector, f32)>,
}

#[derive(Clone, Copy, Debug)]
struct Support {
    /// The upper body's height: supports are taken from the top down.
    height: f32,
    upper: usize,
    lower: Option<usize>,
    touch: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Scratch {
    burdens: Vec<Burden>,
    supports: Vec<Support>,
}

/// False if the island could not be overloaded even as one column.
pub(super) fn may_be_loaded(
    store: &Bodies,
    island: &Island,
    bodies: &[u32],
    parameters: &Parameters,
) -> bool {
    let (mut total, mut lightest, mut thinnest, mut longest) = (0.0, f32::MAX, f32::MAX, 0f32);
    for &body in bodies {
        let props = &store.properties[body as usize];
        total += props.mass();
        lightest = lightest.min(props.mass());
        thinnest = thinnest.min(props.thickness());
        longest = longest.max(props.primitive().swing_radius());
    }
    let (ratio, count) = (total / lightest, bodies.len() as f32);
    let sag = 2.0 * ratio * up_and_pull(parameters).1 / parameters.contact_stiffness();
    let could_buckle = sag * count * count * longest > 4.0 * MAX_BUCKLING * thinnest * thinnest;
    let has_heavy = ratio - (count - 1.0) >= 0.5 * HEAVY_RATIO;
    has_heavy
        || island.is_anchored
            && ratio > LEAST_LOAD_RATIO
            && (sag > MAX_CRUSH * thinnest || could_buckle)
}

impl Survey {
    pub(super) fn find_stack_needs(&mut self, store: &Bodies, parameters: &Parameters) {
        let (up, pull) = up_and_pull(parameters);
        self.find_jumbles();
        self.find_supports(store, up);
        let center = self.center(store);
        let Scratch { burdens, supports } = &mut self.stack;
        for supports in supports.chunk_by(|a, b| a.upper == b.upper) {
            let (node, mut burden) = (supports[0].upper, burdens[supports[0].upper]);
            let own = self.nodes[node].mass;
            let width = 2.0 * store.properties[self.nodes[node].body as usize].thickness();
            // A sliver at an edge carries nothing where there is a face to stand on.
            let has_face = supports
                .iter()
                .any(|support| self.touches[support.touch].footing > 0.0);
            let bearing = supports
                .iter()
                .filter(|support| !has_face || self.touches[support.touch].footing > 0.0);
            let count = bearing.clone().count() as f32;
            let (mut pressing, mut rocking, mut base) = (0.0, 0.0, Vector::ZERO);
            let mut lightest = own;
            for support in bearing.clone() {
                let touch = &self.touches[support.touch];
                let below = support.lower.map(|lower| self.nodes[lower].mass);
                // Against the ground, a contact has twice the frequency and all of the body's mass.
                let stiffness = parameters.contact_stiffness()
                    * below.map_or(4.0 * own, |below| own / (1.0 + own / below));
                pressing += stiffness;
                // A small patch is a chance overlap in a heap, more often than a column's foot.
                rocking += 0.25 * stiffness * touch.footing.max(width * width / count);
                base += touch.position - center;
                lightest = lightest.min(below.unwrap_or(own));
            }
            let base = base * (1.0 / count);
            let moment = (burden.moment - base * burden.mass) * pull;
            let toppling = moment.dot(up).max(0.0);
            burden.buckling = if has_face {
                burden.buckling + toppling / rocking
            } else {
                0.0
            };
            burden.is_branched |= count > 1.0;

            let crush = pull * burden.mass / (pressing * width);

            if has_face && !burden.is_branched {
                burden.sway += moment.cross(up).length() / rocking * (burden.top - base.dot(up));
            }
            let is_loaded = burden.mass > LEAST_LOAD_RATIO * lightest * count;
            let is_under_heavy = burden.heaviest >= HEAVY_RATIO * lightest;
            let max_crush = if is_under_heavy {
                MAX_HEAVY_CRUSH
            } else {
                MAX_CRUSH
            };
            // A spring of stiffness k stops a blow within √(mv²/k).
            let dent_square = burden.blow / (pressing * width * width);
            let need = (crush / max_crush)
                .max(burden.buckling / MAX_BUCKLING)
                .max(dent_square / (MAX_DENT * MAX_DENT))
                * self.nodes[node].weight;
            if is_loaded && need > 1.0 {
                let need = need.max(burden.sway / (MAX_SWAY * width));
                let reach = match !burden.is_branched || is_under_heavy {
                    true => Reach::Focused,
                    false => Reach::Spread,
                };
                for end in bearing
                    .clone()
                    .filter_map(|support| support.lower)
                    .chain([node])
                {
                    self.nodes[end].note_stack_need(need, reach);
                }
            }
            for lower in bearing.filter_map(|support| support.lower) {
                let below = &mut burdens[lower];
                below.mass += burden.mass / count;
                below.moment += burden.moment * (1.0 / count);
                below.blow += burden.blow / count;
                below.sway = below.sway.max(burden.sway);
                below.top = below.top.max(burden.top);
                below.heaviest = below.heaviest.max(burden.heaviest);
                below.buckling = below.buckling.max(burden.buckling);
                below.is_branched |= burden.is_branched;
            }
        }
        self.extend_columns();
        self.find_pinches(store);
        self.measure_give(store, parameters);
    }

    /// What was built touches squarely: along one axis, and across it.
    fn find_jumbles(&mut self) {
        for touch in self.touches.iter().filter(|touch| touch.load > 0.0) {
            for &end in touch.ends.iter().flatten() {
                let node = &mut self.nodes[end];
                let cosine = node
                    .axis
                    .get_or_insert(touch.normal)
                    .dot(touch.normal)
                    .abs();
                node.is_jumbled |= (SQUARE_COSINE..PARALLEL_COSINE).contains(&cosine);
            }
        }
    }

    /// What moments and heights are measured from.
    fn center(&self, store: &Bodies) -> Position {
        (self.nodes.first()).map_or(Position::ZERO, |node| store.kinematics(node.body).position)
    }

    fn find_supports(&mut self, store: &Bodies, up: Vector) {
        let center = self.center(store);
        let place = |node: usize| store.kinematics(self.nodes[node].body).position - center;
        let height = |node: usize| place(node).dot(up);
        self.stack.burdens.clear();
        self.stack
            .burdens
            .extend(self.nodes.iter().enumerate().map(|(index, node)| Burden {
                mass: node.mass,
                moment: place(index) * node.mass,
                top: height(index),
                heaviest: node.mass,
                ..Burden::default()
            }));
        self.stack.supports.clear();
        self.is_restless = false;
        for (index, touch) in self.touches.iter().enumerate() {
            let (cosine, [first, second]) = (touch.normal.dot(up), touch.ends);
            let (Some(upper), lower) = (if cosine > 0.0 {
                (second, first)
            } else {
                (first, second)
            }) else {
                continue;
            };
            let (above, below) = (&self.nodes[upper], lower.map(|lower| &self.nodes[lower]));
            // A heavy body counts even as it lands, which is when it would crush.
            let is_heavy = below.is_some_and(|below| above.mass >= HEAVY_RATIO * below.mass);
            let slack = above.weight.max(1.0);
            let is_calm = touch.speed < CALM_SPEED * slack;
            let motion = store.kinematics(above.body);
            let rocking =
                motion.angular.cross(up).length() * store.swing_radii[above.body as usize];
            let is_upright = rocking < CALM_SPIN * slack * 0.5 * above.length;
            self.is_restless |= !is_calm;
            let is_level =
                is_heavy && cosine.abs() > HEAVY_COSINE || is_calm && cosine.abs() > LEVEL_COSINE;
            if is_level
                && is_upright
                && !above.is_jumbled
                && !below.is_some_and(|below| below.is_jumbled)
            {
                if is_heavy && !is_calm {
                    let blow = &mut self.stack.burdens[upper].blow;
                    *blow = blow.max(above.mass * touch.speed * touch.speed);
                }
                self.stack.supports.push(Support {
                    height: height(upper),
                    upper,
                    lower,
                    touch: index,
                });
            }
        }
        self.stack.supports.sort_unstable_by(|a, b| {
            b.height
                .total_cmp(&a.height)
                .then((a.upper, a.touch).cmp(&(b.upper, b.touch)))
        });
    }

    /// A column is only as stiff as its softest part, so its need reaches to its top.
    fn extend_columns(&mut self) {
        for support in self.stack.supports.iter().rev() {
            let on_focus = support
                .lower
                .is_some_and(|lower| self.nodes[lower].reach == Reach::Focused);
            if on_focus && !self.stack.burdens[support.upper].is_branched {
                self.nodes[support.upper].reach = Reach::Focused;
            }
        }
    }

    /// Finds light bodies that a heavy one presses, in any direction, against another or a wall.
    fn find_pinches(&mut self, store: &Bodies) {
        for against_walls in [false, true] {
            for touch in &self.touches {
                for (end, toward) in [(0, touch.normal), (1, -touch.normal)] {
                    let (Some(light), other) = (touch.ends[end], touch.ends[1 - end]) else {
                        continue;
                    };
                    let node = &self.nodes[light];
                    let need = other.map(|other| {
                        let is_steady = store.kinematics(self.nodes[other].body).angular.length()
                            < CALM_SPIN
                            && touch.footing > 0.0
                            && !node.is_jumbled
                            && !self.nodes[other].is_jumbled;
                        f32::from(is_steady) * node.weight * self.nodes[other].mass
                            / (2.0 * HEAVY_RATIO * node.mass)
                    });
                    if need.map_or(!against_walls, |need| against_walls || need < 1.0) {
                        continue;
                    }
                    let pressed = &mut self.stack.burdens[light].pressed;
                    match *pressed {
                        Some((from, need)) if from.dot(toward) < -LEVEL_COSINE => {
                            self.nodes[light].note_stack_need(need, Reach::Focused);
                        }
                        _ => *pressed = need.map(|need| (toward, need)).or(*pressed),
                    }
                }
            }
        }
    }

    /// In a jumble, weight takes ways that cannot be foreseen, so its need is measured. A blow has
    /// load and no depth, and an overlap that was spawned has depth and no load.
    fn measure_give(&mut self, store: &Bodies, parameters: &Parameters) {
        let refinement = (self.nodes.iter().map(|node| node.refinement)).fold(1.0, f32::max);
        let hysteresis = if refinement > 1.0 {
            HYSTERESIS * HYSTERESIS
        } else {
            1.0
        };
        (self.jumble_need, self.rocking_need) = (0.0, 0.0);
        let is_slow = |node: &Node| store.slow_times[node.body as usize] > TIME_TO_SLEEP;
        let is_creeping = self.nodes.iter().all(is_slow);
        for touch in &self.touches {
            let (mut inverse_mass, mut thickness, mut weight) = (0.0, f32::MAX, 1f32);
            let mut is_rocking = is_creeping;
            for node in touch.ends.iter().flatten().map(|&end| &self.nodes[end]) {
                inverse_mass += 1.0 / node.mass;
                thickness = thickness.min(store.thickness(node.body));
                weight = weight.min(node.weight);
                is_rocking |= !is_slow(node);
            }
            let by_load = touch.load * inverse_mass / parameters.contact_stiffness();
            let give = by_load.min(touch.depth * refinement * refinement);
            let need = hysteresis * weight * give / (MAX_GIVE * thickness);
            self.jumble_need = need.max(self.jumble_need);
            if is_rocking {
                self.rocking_need = need.max(self.rocking_need);
            }
        }
    }
}
