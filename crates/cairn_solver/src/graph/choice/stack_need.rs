//! Whether soft contacts would hold a stack. Weight is passed down from the top through each
//! body's supports, and two things are estimated at each body:
//!
//! - **crush**: its sag as a share of its width;
//! - **buckling**: Dunkerley's sum of toppling moment over rocking stiffness, for it and all above
//!   it. A column falls over when that reaches 1: on the sweep, at about 17 unit cubes.

use cairn_collision::contact::ABSENT;
use cairn_math::Vector;

use super::super::islands::Island;
use super::survey::{HEAVY_RATIO, Need, Survey, up_and_pull};
use crate::body::{Bodies, Kinematics};
use crate::collide::Patch;
use crate::solve::Parameters;

const MAX_CRUSH: f32 = 0.015;
const MAX_BUCKLING: f32 = 0.5;

/// Under a heavy body the sag is the same all the way down, so it adds up faster.
const MAX_HEAVY_CRUSH: f32 = 0.004;

/// A body that carries less than this many times its own mass is never needy.
const LEAST_LOAD_RATIO: f32 = 3.5;

/// A contact carries weight if its normal is within this cosine of vertical. A jumble of like
/// bodies spreads its load sideways, and is not worth a direct solve.
const LEVEL_COSINE: f32 = 0.97;

/// The same under a heavy body.
const HEAVY_COSINE: f32 = 0.5;

/// Bodies that move faster on each other, in m/s, are falling or sliding, not standing.
const CALM_SPEED: f32 = 0.6;

/// A contact. An end that is not dynamic is `None`.
#[derive(Clone, Debug)]
pub(super) struct Touch {
    pub ends: [Option<usize>; 2],
    normal: Vector,
    position: Vector,
    /// The least Σd² of its points about any line in its plane, in m².
    footing: f32,
    speed: f32,
}

impl Touch {
    pub fn new(ends: [Option<usize>; 2], patch: &Patch<f32>, [a, b]: [Kinematics; 2]) -> Self {
        let (mut xx, mut xy, mut yy) = (0.0, 0.0, 0.0);
        for k in (0..patch.x.len()).filter(|&k| patch.separations[k] < 0.5 * ABSENT) {
            let (x, y) = (patch.x[k], patch.y[k]);
            (xx, xy, yy) = (xx + x * x, xy + x * y, yy + y * y);
        }
        let least = 0.5 * (xx + yy) - (0.25 * (xx - yy) * (xx - yy) + xy * xy).sqrt();
        let position = a.position + a.rotation.rotate(patch.center);
        // At the second body's centre, so that rocking and rolling count too.
        let slip = b.linear - a.linear - a.angular.cross(b.position - a.position);
        Self {
            ends,
            normal: a.rotation.rotate(patch.normal),
            position,
            footing: if least > 1e-3 * (xx + yy) { least } else { 0.0 },
            speed: slip.length(),
        }
    }
}

/// What a body passes down.
#[derive(Clone, Copy, Debug, Default)]
struct Burden {
    /// Its own mass and all that it carries.
    mass: f32,
    /// That mass times its height.
    moment: f32,
    heaviest: f32,
    buckling: f32,
    /// Some body above it stands on more than one.
    is_branched: bool,
    /// Toward a heavy neighbour, if it has one.
    pressed_from: Option<Vector>,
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

/// False if the island could not be needy even as one column.
pub(super) fn may_be_loaded(
    store: &Bodies,
    island: &Island,
    bodies: &[u32],
    parameters: &Parameters,
) -> bool {
    let (mut total, mut lightest, mut thinnest, mut longest) = (0.0, f32::MAX, f32::MAX, 0f32);
    for &body in bodies {
        let build = &store.builds[body as usize];
        total += build.mass();
        lightest = lightest.min(build.mass());
        thinnest = thinnest.min(build.thickness());
        longest = longest.max(build.primitive().swing_radius());
    }
    let (ratio, count) = (total / lightest, bodies.len() as f32);
    let sag = 2.0 * ratio * up_and_pull(parameters).1 / parameters.contact_stiffness;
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
        self.find_supports(store, up);
        let Scratch { burdens, supports } = &mut self.stack;
        for supports in supports.chunk_by(|a, b| a.upper == b.upper) {
            let (node, mut burden) = (supports[0].upper, burdens[supports[0].upper]);
            let own = self.nodes[node].mass;
            let width = 2.0 * store.builds[self.nodes[node].body as usize].thickness();
            // A sliver at an edge carries nothing where there is a face to stand on.
            let has_face = supports
                .iter()
                .any(|support| self.touches[support.touch].footing > 0.0);
            let bearing = supports
                .iter()
                .filter(|support| !has_face || self.touches[support.touch].footing > 0.0);
            let count = bearing.clone().count() as f32;
            let (mut pressing, mut rocking, mut base) = (0.0, 0.0, 0.0);
            let mut lightest = own;
            for support in bearing.clone() {
                let touch = &self.touches[support.touch];
                let below = support.lower.map(|lower| self.nodes[lower].mass);
                // Against the ground, a contact has twice the frequency and all of the body's mass.
                let stiffness = parameters.contact_stiffness
                    * below.map_or(4.0 * own, |below| own / (1.0 + own / below));
                pressing += stiffness;
                // A small patch is a chance overlap in a heap, more often than a column's foot.
                rocking += 0.25 * stiffness * touch.footing.max(width * width / count);
                base += touch.position.dot(up);
                lightest = lightest.min(below.unwrap_or(own));
            }
            let toppling = pull * (burden.moment - burden.mass * base / count).max(0.0);
            burden.buckling = if has_face {
                burden.buckling + toppling / rocking
            } else {
                0.0
            };
            burden.is_branched |= count > 1.0;

            let crush = pull * burden.mass / (pressing * width);

            let leniency = self.nodes[node].leniency;
            let is_loaded = burden.mass > LEAST_LOAD_RATIO * lightest * count;
            let is_under_heavy = burden.heaviest >= HEAVY_RATIO * lightest;
            let max_crush = if is_under_heavy {
                MAX_HEAVY_CRUSH
            } else {
                MAX_CRUSH
            };
            if is_loaded
                && (crush > max_crush * leniency || burden.buckling > MAX_BUCKLING * leniency)
            {
                let is_focused = !burden.is_branched || is_under_heavy;
                let need = if is_focused {
                    Need::Focused
                } else {
                    Need::Spread
                };
                for end in bearing
                    .clone()
                    .filter_map(|support| support.lower)
                    .chain([node])
                {
                    self.nodes[end].stack_need = need.max(self.nodes[end].stack_need);
                }
            }
            for lower in bearing.filter_map(|support| support.lower) {
                let below = &mut burdens[lower];
                below.mass += burden.mass / count;
                below.moment += burden.moment / count;
                below.heaviest = below.heaviest.max(burden.heaviest);
                below.buckling = below.buckling.max(burden.buckling);
                below.is_branched |= burden.is_branched;
            }
        }
        self.extend_columns();
        self.find_pinches();
    }

    fn find_supports(&mut self, store: &Bodies, up: Vector) {
        let height = |node: usize| store.kinematics(self.nodes[node].body).position.dot(up);
        self.stack.burdens.clear();
        self.stack
            .burdens
            .extend(self.nodes.iter().enumerate().map(|(index, node)| Burden {
                mass: node.mass,
                moment: node.mass * height(index),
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
            let is_calm = touch.speed * above.leniency < CALM_SPEED;
            self.is_restless |= !is_calm;
            if is_heavy && cosine.abs() > HEAVY_COSINE || is_calm && cosine.abs() > LEVEL_COSINE {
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
                .is_some_and(|lower| self.nodes[lower].stack_need == Need::Focused);
            if on_focus && !self.stack.burdens[support.upper].is_branched {
                self.nodes[support.upper].stack_need = Need::Focused;
            }
        }
    }

    /// Finds light bodies that a heavy one presses, in any direction, against another or a wall.
    fn find_pinches(&mut self) {
        for against_walls in [false, true] {
            for touch in &self.touches {
                for (end, toward) in [(0, touch.normal), (1, -touch.normal)] {
                    let (Some(light), other) = (touch.ends[end], touch.ends[1 - end]) else {
                        continue;
                    };
                    let heavy = 2.0 * HEAVY_RATIO * self.nodes[light].mass;
                    if other.map_or(!against_walls, |other| {
                        against_walls || self.nodes[other].mass < heavy
                    }) {
                        continue;
                    }
                    let pressed_from = &mut self.stack.burdens[light].pressed_from;
                    if pressed_from.is_some_and(|from| from.dot(toward) < -0.5) {
                        self.nodes[light].stack_need = Need::Focused;
                    } else if !against_walls {
                        *pressed_from = Some(toward);
                    }
                }
            }
        }
    }
}
