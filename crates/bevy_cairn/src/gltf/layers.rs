//! Gives the files' named collision systems their layers.

use std::sync::{Arc, Mutex, PoisonError};

use super::schema::Filter;
use crate::CollisionLayers;
use crate::sync::refusals::Refused;

/// Shared by all files, so that a name means the same in each.
#[derive(Clone)]
pub(super) struct Layers(Arc<Mutex<Vec<(String, u32)>>>);

impl Layers {
    pub fn new(named: Vec<(String, u32)>) -> Self {
        Self(Arc::new(Mutex::new(named)))
    }

    pub fn of(&self, filter: &Filter) -> Result<CollisionLayers, Refused> {
        // What is in no system meets everything.
        let unnamed = CollisionLayers::default().memberships();
        let memberships = match self.bits(&filter.collision_systems)? {
            0 => unnamed,
            bits => bits,
        };
        let wanted = match &filter.collide_with_systems {
            Some(systems) => self.bits(systems)? | unnamed,
            None => u32::MAX,
        };
        let shunned = self.bits(&filter.not_collide_with_systems)?;
        Ok(CollisionLayers::new(memberships, wanted & !shunned))
    }

    fn bits(&self, systems: &[String]) -> Result<u32, Refused> {
        let mut named = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut all = 0;
        for system in systems {
            if let Some((_, bits)) = named.iter().find(|(name, _)| name == system) {
                all |= bits;
                continue;
            }
            let unnamed = CollisionLayers::default().memberships();
            let taken = named.iter().fold(unnamed, |taken, (_, bits)| taken | bits);
            let free = (!taken).checked_ilog2();
            let bit = 1 << free.ok_or(format!("no layer is left for the system `{system}`"))?;
            named.push((system.clone(), bit));
            all |= bit;
        }
        Ok(all)
    }
}
