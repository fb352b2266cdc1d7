//! Reading contacts and their events.

use super::World;
use crate::error::Error;
use crate::id::BodyId;
use crate::state::{ContactEvent, ContactPoint, Overlap};

impl World {
    /// The contacts that started or ended in the last step: the ends and then the starts, each by
    /// their bodies. Solid contacts need [`Settings::contact_events`](crate::Settings::contact_events).
    pub fn contact_events(&self) -> &[ContactEvent] {
        &self.state.events.list
    }

    /// What the colliders that [detect overlaps](crate::Collider::detects_overlaps) overlapped at the
    /// end of the last step, or crossed within it, in order and for each pair of parts.
    ///
    /// A sensor detects every collider that its layers meet, sensors and static ones too. A solid that is not
    /// dynamic detects others of that sort, with which it has no contacts.
    pub fn detected_overlaps(&self) -> &[Overlap] {
        &self.state.events.overlaps
    }

    /// Has the next step end each contact of a body, and start anew those that go on. An end names
    /// the parts that its start did, so call this when a part has come to stand for something else.
    pub fn restart_contact_events(&mut self, id: BodyId) -> Result<(), Error> {
        self.state
            .restart_contact_events(self.state.bodies.index(id)?);
        Ok(())
    }

    /// The bodies whose contact with this one has [started](Self::contact_events) and not ended,
    /// by index.
    pub fn touching(&self, id: BodyId) -> impl Iterator<Item = BodyId> {
        self.state.touching(id)
    }

    /// The points of one body's contacts, with that body first.
    pub fn contacts_of(&self, id: BodyId) -> impl Iterator<Item = ContactPoint> {
        self.state.contacts_of(id)
    }

    /// The points of the last step's contacts, and those of sleeping bodies.
    pub fn contact_points(&self) -> impl Iterator<Item = ContactPoint> {
        self.state.contact_points()
    }
}
