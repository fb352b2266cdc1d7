//! Continuous collision detection (CCD): catches bodies that passed into or through something.
//!
//! Speculative contacts are found for a straight path and a small turn. A body that was struck, rebounded or
//! spun far may have met what it had no contact with. Its true path is followed, and if that goes
//! deep into something, it is rewound to the time of impact. It keeps its velocity, for the next
//! step's contact to deal with. It is not rewound for that overlap again, or it would stand still
//! while it gathered speed.

use cairn_collision::path::Path;
use cairn_common::BodyKind;
use cairn_math::glam::Vec3;
use cairn_math::{Quaternion, Vector};

use super::broad_phase::may_meet;
use super::containment::{contain, core_intrusion};
use super::obstacles::{BodyList, can_rewind, is_obstacle, near_path, parts_meet};
use crate::compact::each_where;
use crate::parallel::{Executor, share};
use crate::precision::wide;
use crate::state::State;
use crate::state::body::{Kinematics, Motion, StoredProperties};
use crate::state::contact::{Link, Route};
use crate::tuning::collision::{CCD_DEPTH, MOST_LINKED, PLAIN_TURN, REWOUND_DEPTH};
use crate::tuning::contact_margin;

const SUSPECTS_PER_BATCH: usize = 32;

/// A body that may have passed into `other`, or with none, into anything.
#[derive(Clone, Copy, Debug)]
struct Suspect {
    body: u32,
    other: Option<u32>,
    /// The normal from the other when the step began, or zero.
    guess: Vector,
    /// If not, only its centres are followed.
    may_rewind: bool,
    /// It sank deep, and a centre of it crossed into what is not dynamic.
    has_sunk: bool,
    has_crossed: bool,
}

/// How a body left the straight path that its speculative contacts were found for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PathFlags {
    /// It may have met anything.
    pub is_deflected: bool,
    /// It only turned far, within its bounds.
    pub spins_fast: bool,
    /// It moved far for its thinnest part, whose centre may have crossed the ground unseen.
    pub skims: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Marks {
    path: PathFlags,
    /// It began the step deep in another dynamic body. Being pushed out, it will meet more.
    is_lodged: bool,
}

/// Scratch for CCD.
#[derive(Debug, Default)]
pub(crate) struct Ccd {
    suspects: Vec<Suspect>,
    /// By body, or empty if there are no suspects.
    marks: Vec<Marks>,
    bodies: Vec<u32>,
    pairs: Vec<usize>,
}

impl Ccd {
    /// Checks the paths of the `flagged` bodies. Those that are `sunk` in what is not dynamic are moved out.
    pub fn run(
        &mut self,
        state: &mut State,
        flagged: impl Iterator<Item = (u32, PathFlags)>,
        sunk: &mut Vec<u32>,
        dt: f32,
        executor: &dyn Executor,
    ) {
        self.list_suspects(state, flagged);
        let Self {
            suspects,
            marks,
            bodies,
            ..
        } = self;
        share(
            executor,
            suspects.chunks_mut(SUSPECTS_PER_BATCH),
            2,
            |batch| {
                for suspect in batch.iter_mut().filter(|own| can_rewind(state, own.body)) {
                    suspect.check(state, marks[suspect.body as usize].is_lodged, dt);
                }
            },
        );
        sunk.extend(
            suspects
                .iter()
                .filter(|own| own.has_crossed)
                .map(|own| own.body),
        );
        bodies.extend(
            suspects
                .iter()
                .filter(|own| own.has_sunk)
                .map(|own| own.body),
        );
        bodies.sort_unstable();
        bodies.dedup();
        // Each is looked at again, since those before it have moved.
        for &body in &*bodies {
            if let Some((share, other)) = first_impact(state, body, dt) {
                let mut linked = BodyList::from_slice(&[body]);
                linked.extend(Some(other).filter(|&other| can_rewind(state, other)));
                add_linked(state, &mut linked);
                let frame = frame_shift(state, body, other, dt);
                rewind(state, &linked, share, frame, dt);
                sunk.extend(linked);
            }
        }
        bodies.append(sunk);
        bodies.sort_unstable();
        bodies.dedup();
        for body in bodies.drain(..) {
            if can_rewind(state, body) {
                contain(state, body, dt);
            }
        }
    }

    fn list_suspects(&mut self, state: &State, flagged: impl Iterator<Item = (u32, PathFlags)>) {
        let (
            Self {
                suspects: list,
                marks,
                pairs,
                ..
            },
            store,
        ) = (self, &state.bodies);
        let suspect = |body: u32, other: Option<u32>, guess: Vector| Suspect {
            body,
            other,
            guess,
            may_rewind: true,
            has_sunk: false,
            has_crossed: false,
        };
        list.clear();
        marks.clear();
        for (body, flags) in flagged {
            list.extend(
                flags
                    .is_deflected
                    .then(|| suspect(body, None, Vector::ZERO)),
            );
            marks.resize(store.filters.len(), Marks::default());
            marks[body as usize].path = flags;
        }
        if marks.is_empty() {
            return;
        }
        let is_suspect = |link: &Link| {
            let [a, b] = link.bodies;
            let [a, b] = [marks[a as usize].path, marks[b as usize].path];
            a.spins_fast
                | b.spins_fast
                | (a.is_deflected | b.is_deflected) & link.is_touching()
                | (a.skims | b.skims) & (link.route == Route::Pieces)
        };
        each_where(&state.pairs.links, is_suspect, |pair| pairs.push(pair));
        for pair in pairs.drain(..) {
            let (link, manifold) = (&state.pairs.links[pair], &state.pairs.manifolds[pair]);
            let [a, b] = link.bodies;
            for (body, other, sign) in [(a, b, -1.0), (b, a, 1.0)] {
                let own = &mut marks[body as usize];
                if (own.path.is_deflected | own.path.spins_fast)
                    && link.is_touching()
                    && store.kind(other) == BodyKind::Dynamic
                {
                    own.is_lodged |= manifold.unpack().separations[0] < -store.thickness(body);
                }
                // What only turned can have met nothing but its pairs.
                if own.path.spins_fast && link.number == 0 {
                    let has_normal = link.is_touching() && link.route != Route::Pieces;
                    let normal = has_normal
                        .then(|| store.start(a).rotation.rotate(manifold.unpack().normal) * sign);
                    list.push(suspect(body, Some(other), normal.unwrap_or(Vector::ZERO)));
                } else if own.path.skims
                    && link.number == 0
                    && link.route == Route::Pieces
                    && store.kind(other) != BodyKind::Dynamic
                {
                    list.push(Suspect {
                        may_rewind: false,
                        ..suspect(body, Some(other), Vector::ZERO)
                    });
                }
            }
        }
    }
}

impl Suspect {
    fn check(&mut self, state: &State, is_lodged: bool, dt: f32) {
        let body = self.body;
        for other in self.other.map_or_else(
            || near_path(state, body),
            |other| BodyList::from_slice(&[other]),
        ) {
            if !(is_lodged && state.bodies.kind(other) == BodyKind::Dynamic) {
                self.has_sunk = self.has_sunk
                    || self.may_rewind
                        && time_of_impact(state, [body, other], self.guess, dt).is_some();
                self.has_crossed =
                    self.has_crossed || core_intrusion(state, [body, other]).is_some();
            }
        }
    }
}

/// Adds the bodies that are joined to these, nearest first, so that none is torn away.
fn add_linked(state: &State, linked: &mut BodyList) {
    let mut next = 0;
    while let Some(&member) = linked.get(next) {
        for &joint in &state.bodies.joints[member as usize] {
            for end in state.joints.list[joint as usize].bodies {
                if linked.len() < MOST_LINKED && can_rewind(state, end) && !linked.contains(&end) {
                    linked.push(end);
                }
            }
        }
        next += 1;
    }
}

/// A body's motion when the step began, and its shift and turn since.
fn journey(state: &State, body: u32, dt: f32) -> (Kinematics, Vector, Vector) {
    let (start, end) = (state.bodies.start(body), state.bodies.kinematics(body));
    let spin = (start.angular + end.angular) * (0.5 * dt);
    let turn = if spin.length() > PLAIN_TURN {
        spin
    } else {
        end.turn_since(&start)
    };
    (start, end.position - start.position, turn)
}

fn path_of(state: &State, body: u32, dt: f32) -> Option<Path<'_>> {
    let (start, shift, turn) = journey(state, body, dt);
    state.bodies.path(body, &start, shift, turn)
}

/// The share of the step at which a body met the first that it then sank deep into.
fn first_impact(state: &State, body: u32, dt: f32) -> Option<(f32, u32)> {
    let impact = |other: u32| {
        Some((
            time_of_impact(state, [body, other], Vector::ZERO, dt)?,
            other,
        ))
    };
    let impacts = near_path(state, body).into_iter().filter_map(impact);
    impacts.reduce(|first, own| if first < own { first } else { own })
}

/// The time of impact, as a share of the step, at which a body met another, if it then sank deep into it.
fn time_of_impact(state: &State, [body, other]: [u32; 2], guess: Vector, dt: f32) -> Option<f32> {
    let store = &state.bodies;
    let before = store.start(other).position - store.start(body).position;
    let after = store.kinematics(other).position - store.kinematics(body).position;
    // Limbs in a heap sink into each other at every blow, and come apart again.
    let is_limb = !store.joints[body as usize].is_empty() && store.kind(other) == BodyKind::Dynamic;
    let (thickness, simd) = (store.thickness(body), state.settings.simd);
    // The factor covers the rounding of the distance to a planet's centre.
    let distance = (store.radius(body) + store.radius(other)) * (1.0 + 4.0 * f32::EPSILON)
        - CCD_DEPTH * thickness;
    if is_limb || !may_meet(before, after - before, distance) || !is_obstacle(state, body, other) {
        return None;
    }
    let (path, obstacle) = (path_of(state, body, dt)?, path_of(state, other, dt)?);
    let (shallow, parts_meet) = (REWOUND_DEPTH * contact_margin(thickness), |pieces| {
        parts_meet(state, [other, body], pieces)
    });
    let stop = |depth: f32| {
        let depths = [depth, 0.5 * shallow].map(f64::from);
        obstacle
            .stop(
                &path,
                wide(guess).normalize_or_zero(),
                depths,
                simd,
                &parts_meet,
            )
            .filter(|stop| stop.is_sure)
    };
    let deep = stop(CCD_DEPTH * thickness)?;
    Some(stop(shallow).unwrap_or(deep).share as f32)
}

/// How far the surroundings of a `body` that met `other` have moved in this step.
///
/// Only its motion on them is rewound. Cargo that lost time on the world would be left behind by its truck.
fn frame_shift(state: &State, body: u32, other: u32, dt: f32) -> Vector {
    let store = &state.bodies;
    let (start, own, _) = journey(state, body, dt);
    let shift_of = |carrier: u32| store.kinematics(carrier).velocity_at(start.position) * dt;
    if store.kind(other) != BodyKind::Dynamic {
        return shift_of(other);
    }
    let theirs = journey(state, other, dt).1;
    let is_alone = |end: u32| {
        let is_stranger =
            |near: u32| near != body && near != other && is_obstacle(state, end, near);
        store.joints[end as usize].is_empty() && !near_path(state, end).into_iter().any(is_stranger)
    };
    // With nothing around them, their common centre of mass keeps its course.
    if is_alone(body) && is_alone(other) {
        let [a, b] = [body, other].map(|end| store.properties[end as usize].mass());
        return own + (theirs - own) * (b / (a + b));
    }
    let mean = (own + theirs) * 0.5;
    let is_carrier =
        |&near: &u32| store.kind(near) == BodyKind::Kinematic && is_obstacle(state, body, near);
    let mut carriers = near_path(state, body);
    carriers.sort_unstable();
    let nearer =
        |best: Vector, shift: Vector| match (shift - mean).length() < (best - mean).length() {
            true => shift,
            false => best,
        };
    (carriers.into_iter().filter(is_carrier).map(shift_of)).fold(Vector::ZERO, nearer)
}

/// The bodies pay for the height that they regain with speed, so that their energy does not grow.
/// All of it is as seen from a frame that has made this shift.
fn rewind(state: &mut State, linked: &[u32], share: f32, frame: Vector, dt: f32) {
    let carried = frame * (1.0 / dt);
    let energy = |props: &StoredProperties, motion: Kinematics| {
        props.kinetic_energy(&Kinematics {
            linear: motion.linear - carried,
            ..motion
        })
    };
    let (mut allowed, mut kinetic) = (0.0, 0.0);
    for &body in linked {
        let ((start, shift, turn), end) = (journey(state, body, dt), state.bodies.kinematics(body));
        let (props, dynamics) = (
            &state.bodies.properties[body as usize],
            state.bodies.dynamics(body),
        );
        let rotation =
            (Quaternion::from_rotation_vector(turn * share) * start.rotation).normalize();
        // A spin about a stick's own axis must stay about that axis.
        let spin = rotation.rotate(end.rotation.unrotate(end.angular));
        let motion = Kinematics {
            position: start.position + shift * share + frame * (1.0 - share),
            rotation,
            angular: Vec3::select(dynamics.locked_rotation, Vec3::ZERO, spin.into()).into(),
            ..end
        };
        let weight = Vector::from(state.settings.gravity) * (props.mass() * dynamics.gravity_scale);
        allowed += energy(props, end) - weight.dot(shift - frame) * (1.0 - share);
        kinetic += energy(props, motion);
        state.bodies.motions[body as usize] = Motion::new(motion);
        state.bodies.slow_times[body as usize] = 0.0;
    }
    let kept = if allowed < kinetic {
        (allowed / kinetic).max(0.0).sqrt()
    } else {
        1.0
    };
    for &body in linked.iter() {
        state.bodies.motions[body as usize].edit(|motion| {
            motion.linear = carried + (motion.linear - carried) * kept;
            motion.angular = motion.angular * kept;
        });
        state.follow_with_bounds(body, dt);
    }
    state.trees.commit();
}
