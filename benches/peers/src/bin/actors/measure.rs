//! Times a scene's steps, and notes how its actors fared.

use std::time::Instant;

use anyhow::Result;
use cairn_peers::level::ground;
use cairn_scene::{Scene, Simulation};

pub struct Run {
    /// Of each step after the first, with its input, in ms.
    pub times: Vec<f64>,
    /// The actors' mean speed over the level, in m/s.
    pub speed: f64,
    /// How many ended under the terrain.
    pub lost: usize,
}

impl Run {
    pub fn mean(&self) -> f64 {
        self.times.iter().sum::<f64>() / self.times.len() as f64
    }

    /// The 99th percentile.
    pub fn worst(&self) -> f64 {
        let mut times = self.times.clone();
        times.sort_by(f64::total_cmp);
        times[times.len() * 99 / 100]
    }
}

/// `direct` gives the input of each step.
pub fn time_steps<S: Simulation>(
    scene: &Scene,
    simulation: &mut S,
    mut direct: impl FnMut(&mut S, u32) -> Result<()>,
) -> Result<Run> {
    let places = |simulation: &S| {
        Vec::from_iter((1..scene.bodies.len()).map(|body| simulation.body(body).position))
    };
    simulation.step(scene.dt)?;
    let (mut times, mut path, mut last) = (Vec::new(), 0.0, places(simulation));
    for step in 1..scene.steps {
        let start = Instant::now();
        direct(simulation, step)?;
        simulation.step(scene.dt)?;
        times.push(1e3 * start.elapsed().as_secs_f64());
        let before = std::mem::replace(&mut last, places(simulation));
        path += (before.iter().zip(&last))
            .map(|(a, b)| f64::from((b - a).with_y(0.0).length()))
            .sum::<f64>();
    }
    Ok(Run {
        speed: path / ((times.len() * last.len()) as f64 * f64::from(scene.dt)),
        lost: last
            .iter()
            .filter(|at| at.y < ground(at.x, at.z).y - 0.1)
            .count(),
        times,
    })
}
