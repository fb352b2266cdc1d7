//! Adding, changing and removing fields. Each wakes the sleepers in the field's region.

use super::World;
use crate::id::put;
use crate::{Error, Field, FieldId};

impl World {
    /// Adds a field. Each costs a little for every awake body.
    pub fn add_field(&mut self, field: &Field) -> Result<FieldId, Error> {
        let field = field.checked()?;
        let key = self.fields.slots.take();
        self.disturb_region(field.bounds());
        put(&mut self.fields.list, key.index, Some(field));
        self.fields.len += 1;
        Ok(FieldId(key))
    }

    /// Changes or moves a field.
    pub fn set_field(&mut self, id: FieldId, field: &Field) -> Result<(), Error> {
        self.replace_field(id, Some(field.checked()?))
    }

    /// Removes a field.
    pub fn remove_field(&mut self, id: FieldId) -> Result<(), Error> {
        self.replace_field(id, None)?;
        self.fields.slots.retire(id.0.index);
        self.fields.slots.reuse_retired();
        self.fields.len -= 1;
        Ok(())
    }

    fn replace_field(&mut self, id: FieldId, field: Option<Field>) -> Result<(), Error> {
        let index = self
            .fields
            .slots
            .index_of(id.0)
            .ok_or(Error::NoSuchField(id))?;
        let old = core::mem::replace(&mut self.fields.list[index as usize], field.clone());
        if old != field {
            for changed in [old, field].into_iter().flatten() {
                self.disturb_region(changed.bounds());
            }
        }
        Ok(())
    }
}
