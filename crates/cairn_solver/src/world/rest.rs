//! Whether an island has stopped, and is not just slow.
//!
//! A velocity alone cannot tell: a heap that lies still may report a few centimetres a second of
//! noise, at which a drifting crate or a motor's arm goes far. So once all its bodies are slow, their
//! poses are marked, and the island has stopped if they stay there.

use cairn_math::{Quaternion, Vector};

use crate::body::{Bodies, Kinematics};
use crate::force::Forcing;
use crate::graph::Island;
use crate::joint::Joints;
use crate::tuning::{TIME_TO_SLEEP, rest_drift};

/// How long the bodies must keep to their marks, in s. Either will do: the longer allows more play,
/// for a body that rocks in place by a hair.
const WINDOWS: [f32; 2] = [0.5 * TIME_TO_SLEEP, 4.0 * TIME_TO_SLEEP];

/// A body that nothing touches has no noise, so it may drift only this share as fast.
const COASTING_SHARE: f32 = 0.01;

/// A large heap may creep this many times as fast as a lone body on the floor.
const MOST_SHARE: f32 = 8.0;

#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    position: Vector,
    rotation: Quaternion,
    /// On the watch's clock.
    time: f64,
}

impl Mark {
    fn new(now: &Kinematics, time: f64) -> Self {
        Self {
            position: now.position,
            rotation: now.rotation,
            time,
        }
    }

    /// Whether a body was marked since it became slow, and has drifted by no more than it may in
    /// so many `seconds`.
    fn holds(&self, store: &Bodies, body: u32, clock: f64, seconds: f32) -> bool {
        let now = store.kinematics(body);
        let radius = now.lever(store.builds[body as usize].primitive());
        let turn = now.rotation * self.rotation.conjugate();
        let drift = (now.position - self.position).length() + 2.0 * turn.vector().length() * radius;
        let rounding = f32::EPSILON * (now.position.length() + 4.0 * radius);
        (clock - self.time) as f32 + 0.5 * WINDOWS[0] < now.slow_time
            && drift <= rest_drift(radius) * seconds + rounding
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct RestWatch {
    /// In s.
    clock: f64,
    /// For each window, by body.
    marks: [Vec<Mark>; WINDOWS.len()],
}

impl RestWatch {
    pub fn advance(&mut self, dt: f32) {
        self.clock += f64::from(dt);
    }

    pub fn has_stopped(
        &mut self,
        island: &Island,
        bodies: &[u32],
        (store, joints, forcings): (&Bodies, &Joints, &[Forcing]),
    ) -> bool {
        let is_slow = |&body: &u32| {
            store.kinematics(body).slow_time >= TIME_TO_SLEEP - WINDOWS[0]
                && store.builds[body as usize].can_sleep()
                // With nothing to hold it, it would only gather speed.
                && (island.is_anchored || forcings.get(body as usize).is_none_or(Forcing::is_balanced))
        };
        if island.is_driven || !bodies.iter().all(is_slow) {
            return false;
        }
        let share = match island.constraints {
            0 => COASTING_SHARE,
            // The constraints' errors add up like the steps of a random walk.
            count => (count as f32).sqrt().min(MOST_SHARE),
        };
        let (clock, mut has_stayed) = (self.clock, false);
        for (marks, window) in self.marks.iter_mut().zip(WINDOWS) {
            marks.resize(store.filters.len(), Mark::default());
            let holds =
                |&body: &u32| marks[body as usize].holds(store, body, clock, share * window);
            if bodies.iter().all(holds) {
                let is_old = |&body: &u32| (clock - marks[body as usize].time) as f32 >= window;
                has_stayed |= bodies.iter().all(is_old);
            } else {
                for &body in bodies {
                    marks[body as usize] = Mark::new(&store.kinematics(body), clock);
                }
            }
        }
        let is_run = |&body: &u32| {
            (store.joints[body as usize].iter()).any(|&joint| joints.is_running(store, joint))
        };
        has_stayed && !bodies.iter().any(is_run)
    }
}
