//! Whether a body has stopped, and is not just slow.
//!
//! A velocity alone cannot tell: a heap that lies still may report a few centimetres a second of
//! noise, at which a drifting crate or a motor's arm goes far. So a slow body's pose is marked, and
//! it has stopped if it stays there.

use cairn_common::tuning::{COASTING_SHARE, REST_WINDOWS, TIME_TO_SLEEP, rest_drift, sleep_speed};
use cairn_math::four::{Rotor, Vector4};

use crate::store::{Bodies, Motion};

#[derive(Clone, Copy, Debug, Default)]
struct RestPose {
    center: Vector4,
    rotation: Rotor,
    /// The body's `slow_time` when it was made.
    time: f32,
}

impl RestPose {
    fn new(now: &Motion) -> Self {
        Self {
            center: now.center,
            rotation: now.rotation,
            time: now.slow_time,
        }
    }

    /// Whether no point within `radius` has moved by over `play`, in m.
    fn holds(&self, now: &Motion, radius: f32, play: f32) -> bool {
        let turn = now.rotation * self.rotation.inverse();
        let angle = turn.left.vector().length() + turn.right.vector().length();
        let rounding = f32::EPSILON * (now.center.length() + 4.0 * radius);
        (now.center - self.center).length() + angle * radius <= play + rounding
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct RestWatch {
    /// By body, one for each window. Those of a body that is not slow mean nothing.
    marks: Vec<[RestPose; REST_WINDOWS.len()]>,
}

impl RestWatch {
    /// Follows a body through a step of `dt`.
    pub fn observe(&mut self, store: &mut Bodies, body: u32, dt: f32) {
        let index = body as usize;
        let radius = store.builds[index].radius;
        let is_slow =
            store.is_dynamic(body) && store.velocity(body).fastest(radius) < sleep_speed(radius);
        let now = &mut store.motions[index];
        if !is_slow {
            now.slow_time = 0.0;
            return;
        }
        let was_slow = now.slow_time > 0.0;
        now.slow_time += dt;
        if !was_slow {
            let len = self.marks.len().max(index + 1);
            self.marks.resize(len, Default::default());
            self.marks[index] = [RestPose::new(now); REST_WINDOWS.len()];
        }
    }

    /// Whether a body has kept to a mark for long enough. A mark that it has left is made anew.
    pub fn has_stopped(&mut self, store: &Bodies, body: u32, is_coasting: bool) -> bool {
        let index = body as usize;
        let (now, radius) = (&store.motions[index], store.builds[index].radius);
        if now.slow_time == 0.0 {
            return false;
        }
        let drift = rest_drift(radius) * if is_coasting { COASTING_SHARE } else { 1.0 };
        let mut has_stayed = false;
        for (mark, window) in self.marks[index].iter_mut().zip(REST_WINDOWS) {
            if !mark.holds(now, radius, drift * window) {
                *mark = RestPose::new(now);
            }
            has_stayed |= now.slow_time - mark.time >= window;
        }
        has_stayed && now.slow_time >= TIME_TO_SLEEP
    }
}
