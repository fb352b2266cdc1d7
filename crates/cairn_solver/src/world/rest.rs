//! Whether an island has stopped, and is not just slow.
//!
//! A velocity alone cannot tell: a heap that lies still may report a few centimetres a second of
//! noise, at which a drifting crate or a motor's arm goes far. So once all its bodies are slow, their
//! poses are marked, and the island has stopped if they stay there.

use crate::body::{Bodies, Mark};
use crate::force::Forcing;
use crate::graph::Island;
use crate::joint::Joints;
use crate::tuning::TIME_TO_SLEEP;

/// How long the bodies must keep to their marks, in s. Either will do: the longer allows more play,
/// for a body that rocks in place by a hair.
const WINDOWS: [f32; 2] = [0.5 * TIME_TO_SLEEP, 4.0 * TIME_TO_SLEEP];

/// A body that nothing touches has no noise, so it may drift only this share as fast.
const COASTING_SHARE: f32 = 0.01;

/// A large heap may creep this many times as fast as a lone body on the floor.
const MOST_SHARE: f32 = 8.0;

pub(super) fn has_stopped(
    island: &Island,
    bodies: &[u32],
    (store, joints, forcings): (&mut Bodies, &Joints, &[Forcing]),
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
    let has_stayed = (0..WINDOWS.len()).any(|window| keeps_to_marks(store, bodies, window, share));
    let is_run = |&body: &u32| {
        (store.joints[body as usize].iter()).any(|&joint| joints.is_running(store, joint))
    };
    has_stayed && !bodies.iter().any(is_run)
}

/// Whether all have kept to their marks for a whole window. If one has strayed, all are marked anew.
fn keeps_to_marks(store: &mut Bodies, bodies: &[u32], window: usize, share: f32) -> bool {
    let mut youngest = f32::MAX;
    let holds = bodies.iter().all(|&body| {
        let (now, mark) = (store.kinematics(body), &store.marks[body as usize][window]);
        let radius = now.lever(store.builds[body as usize].primitive());
        youngest = youngest.min(mark.age(&now));
        mark.holds(&now, radius, share * WINDOWS[window])
    });
    if !holds {
        for &body in bodies {
            store.marks[body as usize][window] = Mark::new(&store.kinematics(body));
        }
    }
    // The times are sums of steps, and may round just short.
    holds && youngest >= 0.999 * WINDOWS[window]
}
