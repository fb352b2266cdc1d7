//! The settings, and the step.

use super::World;
use crate::Error;
use crate::Executor;
use crate::Settings;
use crate::SingleThread;
use crate::Stats;
use crate::collide::Bounds;
use crate::solve::Scene;
use crate::solve::TwistRecord;
use cairn_common::LARGEST;
use cairn_common::StageTimes;
use cairn_common::Stopwatch;
use cairn_common::require_step;
use cairn_common::tuning::BOUNDS_LOOK_AHEAD;
use cairn_common::tuning::bounds_margin;
use cairn_common::tuning::contact_margin;
use cairn_math::four::Vector4;

impl World {
    /// An empty world with the default [`Settings`].
    pub fn new() -> Self {
        Self::default()
    }

    /// How it is stepped.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Takes effect at the next step. A change that could move a body wakes all sleepers.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        settings.validate()?;
        if !settings.simulates_like(&self.settings) {
            self.wake_all();
        }
        self.settings = settings;
        Ok(())
    }

    /// Advances by `dt` seconds on this thread: from 0.000001 to 10, or 0 to do nothing.
    pub fn step(&mut self, dt: f32) -> Result<(), Error> {
        self.step_on(dt, &SingleThread)
    }

    /// [`step`](Self::step), with contacts found on an executor's threads. The results are the same.
    pub fn step_on(&mut self, dt: f32, executor: &dyn Executor) -> Result<(), Error> {
        if !require_step(dt)? {
            return Ok(());
        }
        let (mut clock, mut times) = (Stopwatch::start(), StageTimes::default());

        self.bodies.prune_awake();
        self.bodies.slots.reuse_retired();
        self.update_bounds(dt);
        self.find_pairs();
        times.broad_phase = clock.lap();

        self.collide_pairs(dt, executor);
        times.narrow_phase = clock.lap();

        self.start_and_end_contacts();
        debug_assert_eq!(self.color_clash(), None);
        self.list_awake_joints();
        let contacts = self.solver.lay_out(&self.pairs.list);
        times.islands = clock.lap();

        self.note_starts();
        let scene = Scene {
            bodies: &mut self.bodies,
            pairs: &mut self.pairs.list,
            joints: &mut self.joints.items,
            awake_joints: &self.awake_joints,
        };
        self.solver.solve(scene, &self.settings, dt);
        times.solve = clock.lap();

        self.finish_bodies(dt);
        let pairs = self.pairs.list.len();
        self.put_resting_islands_to_sleep();
        times.finish = clock.lap();

        times.total = clock.total();
        self.stats = Stats {
            bodies: self.bodies.len,
            awake_bodies: self.moved.len(),
            joints: self.joints.len,
            pairs,
            contacts,
            times,
        };
        Ok(())
    }

    /// Makes each awake body's bounds hold all that it may touch in this step.
    fn update_bounds(&mut self, dt: f32) {
        let fall = Vector4::from(self.settings.gravity).length() * dt * dt;
        for index in 0..self.bodies.awake.len() {
            let body = self.bodies.awake[index];
            let (build, velocity) = (
                &self.bodies.builds[body as usize],
                self.bodies.velocity(body),
            );
            let (lever, thickness) = (build.lever, build.thickness());
            self.bodies.travels[body as usize].ahead = velocity.fastest(lever) * dt + fall;
            // However fast it turns, it stays within its ball.
            let swing = (velocity.angular.length() * dt).min(1.0) * lever;
            let room = 0.5 * contact_margin(thickness) + swing + fall;
            self.enclose(body, room, velocity.linear * dt);
        }
    }

    /// Gives a body new bounds, unless its present ones hold it with `room` all along a `path`.
    pub(super) fn enclose(&mut self, body: u32, room: f32, path: Vector4) {
        let Some(placed) = self.bodies.placed(body) else {
            return self.broad_phase.set(body, None);
        };
        let tight = Bounds::of(placed);
        if !self
            .broad_phase
            .bounds(body)
            .is_some_and(|bounds| bounds.holds(&tight.grown(room, path)))
        {
            let room = room + bounds_margin(placed.solid.thickness as f32);
            self.broad_phase
                .set(body, Some(tight.grown(room, path * BOUNDS_LOOK_AHEAD)));
        }
    }

    fn note_starts(&mut self) {
        self.moved.clear();
        for &body in &self.bodies.awake {
            self.moved.push((body, self.bodies.motions[body as usize]));
            self.bodies.travels[body as usize].past = 0.0;
        }
    }

    fn finish_bodies(&mut self, dt: f32) {
        for index in 0..self.moved.len() {
            let (body, start) = self.moved[index];
            self.rest.observe(&mut self.bodies, body, dt);
            let (bodies, index) = (&mut self.bodies, body as usize);
            let (velocity, build) = (bodies.velocity(body), &bodies.builds[index]);
            let motion = &mut bodies.motions[index];
            let turn = motion.rotation.left.dot(motion.rotation.right);
            let is_in_range = velocity.fastest(1.0) + motion.center.length() + turn < 4.0 * LARGEST;
            if !is_in_range {
                *motion = start;
                bodies.velocities[index] = TwistRecord::default();
                bodies.mobilities[index] = build.inertia.mobility(start.rotation);
                bodies.travels[index].past = f32::INFINITY;
            }
            bodies.poses[index] = bodies.pose(body);
            // A blow may have taken it out of its bounds, where a ray would miss it.
            self.enclose(body, 0.0, Vector4::ZERO);
        }
    }
}
