//! Regions with a gravity, wind or water of their own, and explosions.

mod explosion;
mod field;

use cairn_math::Vector;
use serde::{Deserialize, Serialize};

use crate::error::{Error, ensure};
use crate::id::{FieldId, Slots, put};
use crate::position::Origin;
use crate::state::State;
use crate::state::body::Bodies;

pub use explosion::Explosion;
pub(crate) use explosion::explode;
pub use field::{Falloff, Field, FieldKind, Region};

/// Every field of a world.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Fields {
    pub slots: Slots,
    pub list: Vec<Option<Field>>,
    pub len: usize,
}

impl Fields {
    pub fn validate(&self) -> Result<(), Error> {
        let listed = (0..).zip(&self.list).filter(|own| own.1.is_some());
        let has_slots = self.slots.is_sound(0)
            && self.slots.count() == self.list.len()
            && self.slots.keys().count() == self.len
            && (self.slots.keys().map(|key| key.index)).eq(listed.map(|own| own.0));
        ensure(has_slots, "each field has a slot", 0)?;
        (self.list.iter().flatten()).try_for_each(|own| own.checked(Origin::default()).map(drop))
    }

    pub fn acting_on(&self, store: &Bodies, body: u32) -> impl Iterator<Item = &Field> {
        self.list.iter().flatten().filter(move |field| {
            store.is_on(body, field.mask)
                && field.source.is_none_or(|source| source != store.id(body))
        })
    }

    /// The gravity at a body, before its own scale.
    pub fn gravity(&self, store: &Bodies, body: u32, of_world: Vector) -> Vector {
        let (point, mut sum, mut priority) = (store.kinematics(body).position, of_world, 0);
        for field in self.acting_on(store, body) {
            match field.gravity_at(point) {
                Some(own) if field.priority > priority => (sum, priority) = (own, field.priority),
                Some(own) if field.priority == priority => sum += own,
                _ => {}
            }
        }
        sum
    }

    /// The gravity at a body, before its own scale.
    pub fn gravity_at(&self, state: &State, body: u32) -> Vector {
        self.gravity(&state.bodies, body, state.settings.gravity.into())
    }

    /// A body's acceleration in free fall.
    pub fn fall_of(&self, state: &State, body: u32) -> Vector {
        self.gravity_at(state, body) * state.bodies.dynamics(body).gravity_scale
    }

    /// Like each edit below, it wakes the sleepers in the field's region.
    pub fn add(&mut self, state: &mut State, field: &Field) -> Result<FieldId, Error> {
        let field = field.checked(state.origin)?;
        let key = self.slots.take();
        state.disturb_region(field.bounds());
        put(&mut self.list, key.index, Some(field));
        self.len += 1;
        Ok(FieldId(key))
    }

    pub fn remove(&mut self, state: &mut State, id: FieldId) -> Result<(), Error> {
        self.replace(state, id, None)?;
        self.slots.retire(id.0.index);
        self.slots.reuse_retired();
        self.len -= 1;
        Ok(())
    }

    pub fn replace(
        &mut self,
        state: &mut State,
        id: FieldId,
        field: Option<Field>,
    ) -> Result<(), Error> {
        let index = self.slots.index_of(id.0).ok_or(Error::NoSuchField(id))?;
        let old = core::mem::replace(&mut self.list[index as usize], field.clone());
        if old != field {
            for changed in [old, field].into_iter().flatten() {
                state.disturb_region(changed.bounds());
            }
        }
        Ok(())
    }
}
