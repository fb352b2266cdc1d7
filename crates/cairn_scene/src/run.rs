//! Steps an engine through a scene, with the same clock and recording for every engine.

use web_time::Instant;

use crate::{BodyState, Error, Frame, Report, Scene};

/// An engine with a scene loaded into it.
pub trait Simulation {
    /// The name for [`Report::engine`].
    fn engine(&self) -> &str;

    /// Advances by `dt` seconds. All of this call is timed, and nothing else is.
    fn step(&mut self, dt: f32) -> Result<(), Error>;

    /// The present state of the body at this index of [`Scene::bodies`].
    fn body(&self, index: usize) -> BodyState;
}

impl Scene {
    /// Runs all the steps on a simulation that was built from this scene.
    /// After each one, `progress` is told how many are done.
    pub fn run(
        &self,
        simulation: &mut impl Simulation,
        mut progress: impl FnMut(u32),
    ) -> Result<Report, Error> {
        self.validate()?;
        let mut step_ms = Vec::with_capacity(self.steps as usize);
        let mut frames = Vec::new();
        for step in 1..=self.steps {
            let start = Instant::now();
            simulation.step(self.dt)?;
            step_ms.push(start.elapsed().as_nanos() as f64 / 1e6);

            if step % self.frame_interval() == 0 || step == self.steps {
                let states = (0..self.bodies.len()).map(|index| simulation.body(index));
                let bodies = states.collect();
                frames.push(Frame { step, bodies });
            }
            progress(step);
        }
        Ok(Report {
            engine: simulation.engine().to_owned(),
            step_ms,
            frames,
        })
    }
}
