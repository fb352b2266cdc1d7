//! Runs a scene, and checks its invariants after each step.

use core::fmt;

use cairn_solver::{BodyId, BodyState, Error, Vec3, World};

use crate::build::Built;
use crate::energy::{GRAVITY, Totals};
use crate::scene::{Family, Kind, Scene};

/// The share of a scene's energy that may come back, since soft constraints store some.
const MOST_REGAINED: f64 = 0.1;

/// How many times as fast as the scene's pace a prop may go. A lever can flick a light one hard.
const MOST_PACES: f32 = 10.0;

/// How far under the ground a prop's centre may be for a moment, in m.
const MOST_DEPTH: f32 = 0.05;

/// How far apart joined anchors may be for a moment, in m.
const MOST_GAP: f32 = 0.1;

/// An invariant that a scene broke.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// The step after which it did, from 1.
    pub step: u32,
    /// What happened.
    pub message: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "step {}: {}", self.step, self.message)
    }
}

/// A scene on its way.
pub struct Trial<'a> {
    scene: &'a Scene,
    built: Built,
    steps: u32,
    totals: Totals,
    /// In J: all the work so far, the least that the energy less the work has been, and the most
    /// that has been in play.
    work: f64,
    least: f64,
    stake: f64,
    /// In m/s: the fastest that a prop could go by falling, or by being thrown or pushed.
    pace: f32,
    top: f32,
    /// The fastest that a blow has shot a prop out, in m/s.
    flung: f32,
    /// Which props have been past the ground's edge.
    is_gone: Vec<bool>,
}

impl<'a> Trial<'a> {
    /// Builds the scene's world.
    pub fn new(scene: &'a Scene) -> Result<Self, Error> {
        let built = Built::new(scene)?;
        let totals = Totals::new(scene, &built);
        let most = |values: &mut dyn Iterator<Item = f32>| values.fold(0.0, f32::max);
        Ok(Self {
            scene,
            built,
            steps: 0,
            work: 0.0,
            flung: 0.0,
            least: totals.energy,
            stake: totals.energy,
            totals,
            pace: most(
                &mut scene
                    .props
                    .iter()
                    .map(|prop| Vec3::from(prop.velocity).length()),
            ),
            top: most(&mut scene.props.iter().map(|prop| prop.position[1])),
            is_gone: vec![false; scene.props.len()],
        })
    }

    /// The world as it is now.
    pub fn world(&self) -> &World {
        &self.built.world
    }

    /// Each prop's id, in the scene's order.
    pub fn props(&self) -> &[BodyId] {
        &self.built.props
    }

    /// The energy less the work that was done on the scene, in J.
    pub fn energy(&self) -> f64 {
        self.totals.energy - self.work
    }

    /// Whether time is up, or nothing can move any more.
    pub fn is_over(&self) -> bool {
        let is_still = self.steps > 0 && self.world().stats().awake_bodies == 0;
        is_still || self.seconds() >= self.scene.seconds
    }

    /// Runs to the end, or to the first fault.
    pub fn run(&mut self) -> Result<(), Fault> {
        while !self.is_over() {
            self.step()?;
        }
        Ok(())
    }

    /// Takes one step, and checks it.
    pub fn step(&mut self) -> Result<(), Fault> {
        let before = self.energy();
        let checked = self
            .advance()
            .map_err(|error| error.to_string())
            .and_then(|()| {
                self.check_energy()?;
                self.check_props(before - self.energy())?;
                self.check_joints()?;
                self.check_rest()
            });
        let step = self.steps;
        checked.map_err(|message| Fault { step, message })
    }

    fn seconds(&self) -> f32 {
        self.steps as f32 / self.scene.rate
    }

    fn advance(&mut self) -> Result<(), Error> {
        let (seconds, world) = (self.seconds(), &mut self.built.world);
        if let Some((pusher, id)) = self.scene.pusher.as_ref().zip(self.built.pusher) {
            let (linear, angular) = pusher.stroke.velocity(seconds);
            world.set_velocity(id, linear, angular)?;
        }
        self.steps += 1;
        world.step(1.0 / self.scene.rate)?;
        world.validate()?;
        let totals = Totals::new(self.scene, &self.built);
        self.work += totals.work_since(&self.totals, self.scene, seconds);
        self.totals = totals;
        Ok(())
    }

    fn check_energy(&mut self) -> Result<(), String> {
        let (energy, regained) = (self.energy(), self.energy() - self.least);
        if !(..=MOST_REGAINED * self.stake).contains(&regained) {
            let percent = 100.0 * regained / self.stake;
            return Err(format!("the energy grew by {percent:.0}%"));
        }
        self.least = self.least.min(energy);
        self.stake = self.stake.max(self.totals.kinetic).max(self.work);
        Ok(())
    }

    fn states(&self) -> impl Iterator<Item = (BodyState, Vec3)> {
        let state = |&id: &BodyId| self.world().body(id).zip(self.world().center_of_mass(id));
        self.built.props.iter().filter_map(state)
    }

    /// The step `lost` this much energy, in J.
    fn check_props(&mut self, lost: f64) -> Result<(), String> {
        let driven = (2.0 * self.work.max(0.0) as f32 / self.totals.mass).sqrt();
        for (index, (state, center)) in Vec::from_iter(self.states()).into_iter().enumerate() {
            let fall = (2.0 * GRAVITY * (self.top - center.y.min(0.0))).sqrt();
            let speed = state.linear_velocity.length();
            if speed > MOST_PACES * (self.pace + fall + driven) + self.flung {
                // A heavy body that lands on a wedge shoots it out, and loses more than it gives.
                let mass = self
                    .world()
                    .mass(self.built.props[index])
                    .unwrap_or_default();
                if f64::from(0.5 * mass * speed * speed) > lost {
                    return Err(format!("prop {index} reached {speed:.0} m/s"));
                }
                self.flung = speed;
            }
            let Some(ground) = &self.scene.ground else {
                continue;
            };
            self.is_gone[index] |=
                center.x.abs().max(center.z.abs()) > ground.surface.reach() - 2.0;
            let depth = ground.surface.height(center.x, center.z) - center.y;
            if depth > MOST_DEPTH && !self.is_gone[index] {
                return Err(format!("prop {index} is {depth:.2} m under the ground"));
            }
        }
        Ok(())
    }

    fn check_joints(&self) -> Result<(), String> {
        for (index, (joint, &id)) in self.scene.joints.iter().zip(&self.built.joints).enumerate() {
            let offset = self
                .world()
                .joint(id)
                .map_or(Vec3::NAN, |state| state.offset);
            let gap = match joint.kind {
                Kind::Gear { .. } => 0.0,
                Kind::Distance { range } => offset.length() - range[1],
                Kind::Slider { limit } | Kind::Cardan { travel: limit, .. } => {
                    offset.distance(Vec3::X * offset.x.clamp(-limit, limit))
                }
                Kind::Ball { .. } | Kind::Hinge { .. } | Kind::Fixed => offset.length(),
            };
            if !(..=MOST_GAP).contains(&gap) {
                return Err(format!("joint {index} is {gap:.2} m open"));
            }
        }
        Ok(())
    }

    fn check_rest(&self) -> Result<(), String> {
        if self.scene.family != Family::Heap || !self.is_over() {
            return Ok(());
        }
        let mut states = self.states().zip(&self.is_gone);
        match states.position(|((state, _), &is_gone)| !state.sleeping && !is_gone) {
            Some(index) => Err(format!("prop {index} is still awake")),
            None => Ok(()),
        }
    }
}
