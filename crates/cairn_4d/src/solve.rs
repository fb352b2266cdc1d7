//! The substeps: Temporal Gauss-Seidel with soft constraints, as in three dimensions.
//!
//! Contacts are solved sixteen pairs at a time, in lanes. Joints are solved one by one.

mod contact_block;
mod contact_iteration;
mod inertia;
mod joint_rows;
mod layout;
mod parameters;
mod twist;

use cairn_common::{BodyKind, Pace, Softness};
use cairn_math::four::{Rotor, Vector4};
use cairn_math::{LANES, dispatch, each_part};

use crate::Settings;
use crate::collide::{Pair, Touches};
use crate::store::{Bodies, Joint};
use inertia::Mobility;
use joint_rows::JointRows;
use layout::Layout;
use parameters::Parameters;

pub(crate) use inertia::{Inertia, MobilityRecord};
pub(crate) use twist::{Twist, TwistRecord};

/// A body's contacts are found again once its inertia has turned by this share within a step. With
/// the old inertia, an impulse would throw a stick's fast spin about its length into a cartwheel.
const MOST_SKEW: f32 = 0.3;

/// What one iteration does.
#[derive(Clone, Copy, Debug)]
struct Pass {
    /// It pushes errors out, softly. Otherwise it is rigid, and only stops motion.
    biased: bool,
    /// The bodies have moved since the contacts' separations were last found.
    after_move: bool,
}

/// Runs `$kernel` on each part of each of `$blocks`.
macro_rules! each_lane {
    ($parameters:expr, $blocks:expr, |$block:ident, $part:ident| $kernel:expr) => {
        dispatch!($parameters.simd, simd => {
            let mut blocks = IntoIterator::into_iter($blocks).peekable();
            while let Some($block) = blocks.next() {
                for $part in each_part(simd, $block.count) {
                    if let Some(next) = blocks.peek() {
                        next.prefetch($part);
                    }
                    $kernel;
                }
            }
        })
    };
}

/// What a step solves.
pub(crate) struct Scene<'a> {
    pub bodies: &'a mut Bodies,
    pub pairs: &'a mut [Pair],
    pub joints: &'a mut [Joint],
    pub awake_joints: &'a [u32],
}

#[derive(Debug, Default)]
pub(crate) struct Solver {
    layout: Layout,
    joints: Vec<JointRows>,
    /// By body, the velocity of its last move. Zero between steps.
    moves: Vec<TwistRecord>,
    /// By body, its turn in this step times its lopsidedness. Zero between steps.
    skews: Vec<f32>,
    touches: Touches,
    pace: Pace,
}

impl Solver {
    /// Puts the pairs that have a colour into lanes, and returns how many there are.
    pub fn lay_out(&mut self, pairs: &[Pair]) -> usize {
        self.layout.arrange(pairs)
    }

    pub fn solve(&mut self, mut scene: Scene, settings: &Settings, dt: f32) {
        let substeps = self.pace.substeps(dt, settings.substeps);
        let substep = dt / substeps as f32;
        let springs = self.pace.springs(dt, settings.substeps);
        let parameters = &Parameters {
            simd: settings.simd,
            gravity: settings.gravity.into(),
            substep,
            substep_rate: 1.0 / substep,
            contact: springs.contact(),
            anchored_contact: springs.anchored_contact(),
            joint: springs.joint(),
        };
        self.load(&mut scene, parameters, settings.warm_starting);
        self.bounce(scene.bodies, parameters);
        for index in 0..substeps {
            accelerate(scene.bodies, parameters.gravity, substep);
            self.warm_start(scene.bodies, parameters);
            for _ in 0..settings.iterations {
                self.iterate(
                    scene.bodies,
                    parameters,
                    Pass {
                        biased: true,
                        after_move: false,
                    },
                );
            }
            self.move_bodies(scene.bodies, substep);
            self.track_contacts(&mut scene, parameters, dt - index as f32 * substep);
            self.store_joints(&mut scene, parameters);
            self.load_joints(&mut scene, parameters, substep);
            self.bounce(scene.bodies, parameters);
            self.relax(scene.bodies, parameters, settings.relax_iterations);
        }
        self.finish(&mut scene, parameters);
    }

    fn load(&mut self, scene: &mut Scene, parameters: &Parameters, is_warm: bool) {
        let warmth = if is_warm { parameters.substep } else { 0.0 };
        self.moves
            .resize(scene.bodies.velocities.len(), TwistRecord::default());
        self.skews.resize(self.moves.len(), 0.0);
        for block in self.layout.blocks() {
            block.load_bodies(scene.pairs, scene.bodies);
            block.load_points(scene.pairs);
            each_lane!(parameters, [&mut *block], |block, part| {
                block.prepare(part, scene.bodies, warmth);
            });
        }
        self.load_joints(scene, parameters, warmth);
    }

    fn load_joints(&mut self, scene: &mut Scene, parameters: &Parameters, warmth: f32) {
        self.joints
            .resize_with(scene.awake_joints.len(), JointRows::default);
        for (rows, &joint) in self.joints.iter_mut().zip(scene.awake_joints) {
            rows.load(
                &mut scene.joints[joint as usize],
                scene.bodies,
                parameters.substep,
                warmth,
            );
        }
    }

    fn store_joints(&self, scene: &mut Scene, parameters: &Parameters) {
        for (rows, &joint) in self.joints.iter().zip(scene.awake_joints) {
            rows.store(&mut scene.joints[joint as usize], parameters.substep_rate);
        }
    }

    fn warm_start(&mut self, bodies: &mut Bodies, parameters: &Parameters) {
        let velocities = &mut bodies.velocities[..];
        for rows in &self.joints {
            rows.warm_start(velocities);
        }
        each_lane!(parameters, self.layout.blocks(), |block, part| block
            .warm_start(part, velocities));
    }

    fn iterate(&mut self, bodies: &mut Bodies, parameters: &Parameters, pass: Pass) {
        let (velocities, moves) = (&mut bodies.velocities[..], &self.moves[..]);
        each_lane!(parameters, self.layout.blocks(), |block, part| {
            if pass.after_move && !block.is_current {
                block.follow(part, moves, parameters.substep);
            }
            block.iterate(part, velocities, parameters, pass.biased);
        });
        // Joints go last, so that a blow from a contact does not leave one out of line.
        for rows in &mut self.joints {
            rows.iterate(
                velocities,
                if pass.biased {
                    parameters.joint
                } else {
                    Softness::RIGID
                },
            );
        }
    }

    fn relax(&mut self, bodies: &mut Bodies, parameters: &Parameters, iterations: u32) {
        for iteration in 0..iterations {
            self.iterate(
                bodies,
                parameters,
                Pass {
                    biased: false,
                    after_move: iteration == 0,
                },
            );
        }
        if iterations == 0 {
            let behind = self
                .layout
                .blocks()
                .iter_mut()
                .filter(|block| !block.is_current);
            each_lane!(parameters, behind, |block, part| {
                block.follow(part, &self.moves, parameters.substep);
            });
        }
    }

    fn move_bodies(&mut self, bodies: &mut Bodies, seconds: f32) {
        for &body in &bodies.awake {
            let index = body as usize;
            let (build, motion) = (&bodies.builds[index], &mut bodies.motions[index]);
            self.moves[index] = bodies.velocities[index];
            let mut velocity = Twist::from_record(bodies.velocities[index]);
            bodies.travels[index].past += velocity.fastest(build.lever) * seconds;
            motion.center += velocity.linear * seconds;
            if build.inertia.is_uniform() {
                let turn = Rotor::from_plane_angles(velocity.angular * seconds);
                motion.rotation = (turn * motion.rotation).normalize();
            } else {
                self.skews[index] +=
                    velocity.angular.length() * seconds * build.inertia.lopsidedness;
                (motion.rotation, velocity.angular) =
                    build
                        .inertia
                        .tumble(motion.rotation, velocity.angular, seconds);
                bodies.velocities[index] = velocity.record();
                bodies.mobilities[index] = build.inertia.mobility(motion.rotation);
            }
        }
    }

    /// Collides the pairs that are tracked or skewed again, for the `seconds` that are left.
    fn track_contacts(&mut self, scene: &mut Scene, parameters: &Parameters, seconds: f32) {
        let is_skewed = |bodies: &[[u32; LANES]; 2], lane: usize| {
            bodies
                .iter()
                .any(|side| self.skews[side[lane] as usize] > MOST_SKEW)
        };
        for block in self.layout.blocks() {
            block.is_current = block.is_tracked
                || block.mobilities.iter().any(|side| !side.are_uniform)
                    && (0..block.count).any(|lane| is_skewed(&block.bodies, lane));
            if !block.is_current {
                continue;
            }
            if !block.is_tracked {
                each_lane!(parameters, [&mut *block], |block, part| {
                    block.follow(part, &self.moves, parameters.substep);
                });
            }
            block.store(scene.pairs, parameters.substep_rate);
            for (lane, &pair) in block.pairs[..block.count].iter().enumerate() {
                if block.is_tracked || is_skewed(&block.bodies, lane) {
                    scene.pairs[pair as usize].track(scene.bodies, seconds, &mut self.touches);
                }
            }
            block.load_points(scene.pairs);
            each_lane!(parameters, [&mut *block], |block, part| block.prepare(
                part,
                scene.bodies,
                parameters.substep
            ));
        }
    }

    fn bounce(&mut self, bodies: &mut Bodies, parameters: &Parameters) {
        let bouncy = self
            .layout
            .blocks()
            .iter_mut()
            .filter(|block| block.bounces);
        each_lane!(parameters, bouncy, |block, part| block.bounce(
            part,
            &mut bodies.velocities,
            &self.moves,
            parameters
        ));
    }

    fn finish(&mut self, scene: &mut Scene, parameters: &Parameters) {
        for block in self.layout.blocks() {
            block.store(scene.pairs, parameters.substep_rate);
        }
        self.store_joints(scene, parameters);
        for &body in &scene.bodies.awake {
            self.moves[body as usize] = TwistRecord::default();
            self.skews[body as usize] = 0.0;
        }
    }
}

fn accelerate(bodies: &mut Bodies, gravity: Vector4, seconds: f32) {
    for &body in &bodies.awake {
        let index = body as usize;
        if bodies.builds[index].kind != BodyKind::Dynamic {
            continue;
        }
        let mut velocity = Twist::from_record(bodies.velocities[index]);
        velocity.linear += gravity * seconds;
        if let Some(load) = bodies.loads[index] {
            velocity += Mobility::from_record(bodies.mobilities[index]).response(load * seconds);
        }
        bodies.velocities[index] = velocity.record();
    }
}
