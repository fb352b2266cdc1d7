//! Data that only a few bodies have.

use serde::{Deserialize, Serialize};

/// Values by a body's index, in rising order of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Table<T>(pub Vec<(u32, T)>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Table<T> {
    fn place(&self, body: u32) -> Result<usize, usize> {
        self.0.binary_search_by_key(&body, |entry| entry.0)
    }

    pub fn is_in_order(&self) -> bool {
        self.0.is_sorted_by(|a, b| a.0 < b.0)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn bodies(&self) -> impl Iterator<Item = u32> {
        self.0.iter().map(|entry| entry.0)
    }

    pub fn get(&self, body: u32) -> Option<&T> {
        Some(&self.0[self.place(body).ok()?].1)
    }

    pub fn get_mut(&mut self, body: u32) -> Option<&mut T> {
        let place = self.place(body).ok()?;
        Some(&mut self.0[place].1)
    }

    /// Adds, replaces or removes a body's value.
    pub fn set(&mut self, body: u32, value: Option<T>) {
        match (self.place(body), value) {
            (Ok(place), Some(value)) => self.0[place].1 = value,
            (Ok(place), None) => _ = self.0.remove(place),
            (Err(place), Some(value)) => self.0.insert(place, (body, value)),
            (Err(_), None) => {}
        }
    }
}
