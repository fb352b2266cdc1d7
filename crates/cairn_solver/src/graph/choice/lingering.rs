//! Finds islands that go nowhere, and yet do not fall asleep.
//!
//! A heavy body on soft contacts can rock for ever, fed by the iterative solver's own errors. No speed tells that
//! from a slow roll, but its place does.

use crate::state::body::{Bodies, Stay};
use crate::tuning::choice::{LINGERING_LEEWAY, LONGEST_WAIT};

/// Notes where these bodies are at `step`. Returns for how many seconds all have stayed, if all could sleep.
pub(super) fn watch(store: &mut Bodies, bodies: &[u32], step: u32, dt: f32) -> f32 {
    bodies.iter().fold(f32::MAX, |least, &body| {
        let (now, leeway) = (
            store
                .kinematics(body)
                .position
                .seen_from(store.aabb(body).sector),
            LINGERING_LEEWAY * store.radius(body),
        );
        // One that was not seen of late, as in sleep, starts anew.
        let goes_on = |stay: &Stay| {
            step.wrapping_sub(stay.steps[1]) <= LONGEST_WAIT
                && (now - stay.place).length_squared() < leeway * leeway
        };
        let stay = &mut store.reviews[body as usize].stay;
        let (place, first) = stay
            .filter(goes_on)
            .map_or((now, step), |stay| (stay.place, stay.steps[0]));
        *stay = Some(Stay {
            place,
            steps: [first, step],
        });
        let can_sleep = f32::from(store.properties[body as usize].can_sleep());
        least.min(step.wrapping_sub(first) as f32 * dt * can_sleep)
    })
}
