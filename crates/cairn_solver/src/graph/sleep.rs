//! Whether an island has stopped, and is not just slow.
//!
//! A velocity alone cannot tell: a heap that lies still may report a few centimetres a second of
//! noise, at which a drifting crate or a motor's arm goes far. So once all its bodies are slow, their
//! poses are marked, and the island has stopped if they stay there.

use super::{Island, Islands};
use crate::state::State;
use crate::state::body::{Bodies, RestPose};
use crate::tuning::collision::MOST_CREEP_SHARE;
use crate::tuning::{COASTING_SHARE, REST_WINDOWS, TIME_TO_SLEEP};

/// `is_balanced` says whether the forces on a body cancel.
pub(crate) fn put_resting_islands_to_sleep(
    state: &mut State,
    islands: &Islands,
    is_balanced: impl Fn(u32) -> bool,
) {
    if state.settings.sleeping {
        let list = islands
            .list
            .iter()
            .map(|island| (island, islands.bodies_of(island)));
        state.put_to_sleep(list, |state, island, bodies| {
            has_stopped(state, island, bodies, &is_balanced)
        });
    }
}

fn has_stopped(
    state: &mut State,
    island: &Island,
    bodies: &[u32],
    is_balanced: impl Fn(u32) -> bool,
) -> bool {
    let (store, joints) = (&mut state.bodies, &state.joints);
    let is_slow = |&body: &u32| {
        store.slow_times[body as usize] >= TIME_TO_SLEEP - REST_WINDOWS[0]
            && store.properties[body as usize].can_sleep()
            // With nothing to hold it, it would only gather speed.
            && (island.is_anchored || is_balanced(body))
    };
    if island.is_driven || !bodies.iter().all(is_slow) {
        return false;
    }
    let share = match island.constraints {
        0 => COASTING_SHARE,
        // The constraints' errors add up like the steps of a random walk.
        count => (count as f32).sqrt().min(MOST_CREEP_SHARE),
    };
    let has_stayed =
        (0..REST_WINDOWS.len()).any(|window| keeps_to_marks(store, bodies, window, share));
    let is_run = |&body: &u32| {
        (store.joints[body as usize].iter()).any(|&joint| joints.is_running(store, joint))
    };
    has_stayed && !bodies.iter().any(is_run)
}

/// Whether all have kept to their marks for a whole window. If one has moved, all are marked anew.
fn keeps_to_marks(store: &mut Bodies, bodies: &[u32], window: usize, share: f32) -> bool {
    let mut youngest = f32::MAX;
    let holds = bodies.iter().all(|&body| {
        let (now, mark) = (
            store.kinematics(body),
            &store.rest_poses[body as usize][window],
        );
        let age = mark.age(store.slow_times[body as usize]);
        youngest = youngest.min(age);
        age >= 0.0 && mark.holds(&now, store.size(body).lever(), share * REST_WINDOWS[window])
    });
    if !holds {
        for &body in bodies {
            store.rest_poses[body as usize][window] =
                RestPose::new(&store.kinematics(body), store.slow_times[body as usize]);
        }
    }
    // The times are sums of steps, and may round just short.
    holds && youngest >= 0.999 * REST_WINDOWS[window]
}
