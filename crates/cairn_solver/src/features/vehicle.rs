//! Vehicles: each wheel finds the ground, and their forces go to the body.

mod car;
mod drivetrain;
mod ground;
mod litter;
mod settings;
mod tyres;

use cairn_common::BodyKind;
use serde::{Deserialize, Serialize};

use super::footing::{Surroundings, foothold, is_asleep, is_roused};
use super::forces::Forcing;
use super::validate::validate_table;
use crate::collide::QueryHit;
use crate::error::{Error, ensure, require};
use crate::id::BodyId;
use crate::state::State;
use crate::table::Table;
use car::Car;
use ground::Road;

pub use drivetrain::{Drivetrain, DrivetrainState};
pub use settings::{Controls, Vehicle, Wheel, WheelState};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Vehicles {
    cars: Table<Car>,
}

impl Vehicles {
    pub fn count(&self) -> usize {
        self.cars.0.len()
    }

    pub fn validate(&self, state: &State) -> Result<(), Error> {
        let fits = self.cars.is_empty() || !state.bodies.space.is_plane();
        ensure(fits, "no vehicle is in the plane", 0)?;
        validate_table(state, &self.cars, BodyKind::Dynamic, |car| {
            car.validate(state)
        })
    }

    pub fn forget(&mut self, body: u32) {
        self.cars.set(body, None);
    }

    /// Its wheels' last places tell nothing of the ground where it is now.
    pub fn note_teleport(&mut self, body: u32) {
        let wheels = self
            .cars
            .get_mut(body)
            .into_iter()
            .flat_map(|car| &mut car.wheels);
        wheels.for_each(|wheel| wheel.track = None);
    }

    /// What each wheel stands on.
    pub fn hits_mut(&mut self) -> impl Iterator<Item = &mut QueryHit> {
        let wheels = self.cars.0.iter_mut().flat_map(|(_, car)| &mut car.wheels);
        wheels.flat_map(|wheel| &mut wheel.state.ground)
    }

    pub fn set(
        &mut self,
        state: &mut State,
        id: BodyId,
        vehicle: Option<&Vehicle>,
    ) -> Result<(), Error> {
        let body = state.bodies.index(id)?;
        if vehicle == self.cars.get(body).map(|car| &car.settings) {
            return Ok(());
        }
        if let Some(vehicle) = vehicle {
            vehicle.validate()?;
            let is_dynamic = state.bodies.kind(body) == BodyKind::Dynamic;
            require(is_dynamic, "a vehicle's body", "dynamic", "not")?;
        }
        let car = vehicle.map(|vehicle| Car::new(vehicle.clone(), self.cars.get(body)));
        self.cars.set(body, car);
        state.wake_body(body);
        Ok(())
    }

    pub fn set_controls(
        &mut self,
        state: &mut State,
        id: BodyId,
        controls: Controls,
    ) -> Result<(), Error> {
        let (car, controls) = (self.car_mut(state, id)?, controls.checked()?);
        if core::mem::replace(&mut car.controls, controls) != controls {
            state.wake_body(id.0.index);
        }
        Ok(())
    }

    pub fn set_wheel_controls(
        &mut self,
        state: &mut State,
        id: BodyId,
        index: usize,
        controls: Option<Controls>,
    ) -> Result<(), Error> {
        let wheels = &mut self.car_mut(state, id)?.wheels;
        require(
            index < wheels.len(),
            "a wheel's index",
            "under their number",
            index,
        )?;
        let controls = controls.map(Controls::checked).transpose()?;
        if core::mem::replace(&mut wheels[index].controls, controls) != controls {
            state.wake_body(id.0.index);
        }
        Ok(())
    }

    fn car_mut(&mut self, state: &State, id: BodyId) -> Result<&mut Car, Error> {
        (self.cars.get_mut(state.bodies.index(id)?)).ok_or(Error::NotAVehicle(id))
    }

    fn car(&self, state: &State, id: BodyId) -> Option<&Car> {
        self.cars.get(state.bodies.index(id).ok()?)
    }

    pub fn wheels(&self, state: &State, id: BodyId) -> impl Iterator<Item = WheelState> {
        let wheels = self.car(state, id).into_iter().flat_map(|car| &car.wheels);
        wheels.map(|wheel| wheel.state)
    }

    pub fn drivetrain(&self, state: &State, id: BodyId) -> Option<DrivetrainState> {
        let car = self.car(state, id)?;
        car.settings.drivetrain.as_ref().map(|_| car.gearbox.state)
    }

    /// Before edits are taken in: wakes those whose surroundings stir.
    pub fn rouse(&self, state: &mut State) {
        for (body, car) in &self.cars.0 {
            let grounds = car.wheels.iter().flat_map(|wheel| &wheel.state.ground);
            if is_asleep(state, *body) && is_roused(state, car.reach, grounds) {
                state.wake_body(*body);
            }
        }
    }

    /// Before pairs are found: what the wheels of the vehicle at `index` will meet in this step.
    pub fn feel(&self, index: usize, around: Surroundings, dt: f32) -> Option<Road> {
        let (body, car) = &self.cars.0[index];
        (!is_asleep(around.state, *body)).then(|| Road::find(around, index, *body, car, dt))
    }

    pub fn body(&self, index: usize) -> u32 {
        self.cars.0[index].0
    }

    /// Pushes the body, and what its wheels meet. `outside` is what else acts on it.
    pub fn drive(&mut self, state: &mut State, road: Road, outside: &Forcing, dt: f32) {
        let (body, car) = &mut self.cars.0[road.index];
        car.drive(state, *body, outside, road, dt);
    }

    /// After the narrow phase.
    pub fn shape_contacts(&self, state: &mut State) {
        for index in (0..state.pairs.links.len()).take_while(|_| self.count() > 0) {
            for end in 0..2 {
                let link = state.pairs.links[index];
                if link.is_touching()
                    && !link.is_anchored
                    && let Some(car) = self.cars.get(link.bodies[end])
                {
                    car.shape_contact(state, index, end);
                }
            }
        }
    }

    /// Lists where each wheel bears on its ground.
    pub fn report(&self, state: &mut State) {
        for (body, car) in &self.cars.0 {
            for WheelState { ground, load, .. } in car.wheels.iter().map(|wheel| wheel.state) {
                let point = ground.map(|ground| foothold(state, *body, &ground, load));
                state.footholds.extend(point);
            }
        }
    }
}
