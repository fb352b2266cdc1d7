//! Pairs and sleeping islands as they are saved.

use cairn_common::{Color, Sleepers, SleepingIsland};
use cairn_math::{Quad, Vector};
use serde::{Deserialize, Serialize};

use super::bodies::assign;
use crate::error::{Error, ensure};
use crate::state::body::Activity;
use crate::state::contact::{
    ContactCache, Encounter, Finding, Link, Pair, Patch, Route, StoredManifold, Surface,
};
use crate::state::{Edit, State};

#[derive(Debug, Serialize, Deserialize)]
struct SavedPair {
    bodies: [u32; 2],
    finding: Finding,
    color: Option<Color>,
    number: u8,
    extras: u8,
    is_reported: bool,
    encounter: Encounter<f32>,
    patch: Patch<f32>,
    /// None for the default.
    surface: Option<Surface>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct SavedContacts {
    awake: Vec<SavedPair>,
    /// Each sleeping island's bodies and pairs.
    islands: Vec<(Vec<u32>, Vec<SavedPair>)>,
    unused_islands: Vec<u32>,
    churn: u32,
    has_datums: bool,
}

impl SavedPair {
    fn of(pair: &Pair) -> Self {
        let Link {
            bodies,
            finding,
            color,
            number,
            extras,
            is_reported,
            ..
        } = pair.link;
        Self {
            bodies,
            finding,
            color,
            number,
            extras,
            is_reported,
            encounter: pair.cache.unpack(),
            patch: pair.manifold.unpack(),
            surface: Some(pair.surface).filter(|own| *own != Surface::default()),
        }
    }

    /// Checks it, takes its colour and makes it known. It sleeps in `island`, if there is one.
    fn load(&self, state: &mut State, island: Option<u32>) -> Result<Pair, Error> {
        let (bodies, store) = (self.bodies, &state.bodies);
        let are_slots = bodies
            .iter()
            .all(|&body| (body as usize) < store.filters.len());
        ensure(are_slots, "a pair's bodies have slots", bodies[0])?;
        let (dynamic, surface) = (store.are_dynamic(bodies), self.surface.unwrap_or_default());
        // The next step ends a pair with such a body before it looks at it.
        let is_void = bodies.map(|body| state.edit_of(body) == Edit::Replaced);
        let route = match bodies.map(|body| store.filters[body as usize].form) {
            _ if self.number > 0 => Route::Extra,
            [Some(a), Some(b)] => Route::of([a, b], surface.datum != Vector::ZERO),
            _ => Route::Pieces,
        };
        let is_sound = match is_void {
            [false, false] => self.suits_bodies(state) && self.suits_sleep(state, island),
            _ => island.is_none() || bodies.iter().any(|&body| state.is_due_to_wake(body)),
        };
        ensure(is_sound, "a pair suits its bodies", bodies[0])?;
        let holders = [0, 1].map(|end| dynamic[end] && !is_void[end]);
        let is_free =
            (self.color).is_none_or(|own| state.contact_coloring.claim(bodies, holders, own));
        ensure(
            is_free,
            "no two contacts of a colour share a dynamic body",
            bodies[0],
        )?;
        if self.number == 0 {
            state.pairs.make_known(bodies);
        }
        Ok(Pair {
            link: Link {
                bodies,
                route,
                finding: self.finding,
                color: self.color,
                number: self.number,
                extras: self.extras,
                is_anchored: !dynamic[0],
                is_reported: self.is_reported,
                is_fresh: false,
            },
            cache: ContactCache(self.encounter.fields().map(Quad)),
            manifold: StoredManifold::new(&self.patch),
            surface,
        })
    }

    fn suits_bodies(&self, State { bodies: store, .. }: &State) -> bool {
        let dynamic = store.are_dynamic(self.bodies);
        dynamic != [false; 2]
            && (self.bodies.iter()).all(|&body| store.colliders[body as usize].is_some())
            && self.color.is_none_or(|color| color.suits(dynamic))
    }

    /// A constraint's dynamic bodies sleep with it, or are awake with it.
    fn suits_sleep(&self, state: &State, island: Option<u32>) -> bool {
        let activities = self.bodies.map(|body| state.bodies.activity(body));
        let is_with_it = |activity| match activity {
            Activity::Asleep(own) => island == Some(own),
            Activity::Awake(_) => island.is_none(),
            Activity::Idle | Activity::Driven(_) => true,
        };
        self.color.is_none() || activities.into_iter().all(is_with_it)
    }
}

impl SavedContacts {
    pub fn of(
        State {
            pairs, sleepers, ..
        }: &State,
    ) -> Self {
        let island = |own: &SleepingIsland<Pair>| {
            (
                own.bodies.clone(),
                own.pairs.iter().map(SavedPair::of).collect(),
            )
        };
        Self {
            awake: Vec::from_iter((0..pairs.links.len()).map(|own| SavedPair::of(&pairs.get(own)))),
            islands: sleepers.islands.iter().map(island).collect(),
            unused_islands: sleepers.unused().to_vec(),
            // It is only compared with the number of pairs.
            churn: pairs.churn.min(1 << 30) as u32,
            has_datums: pairs.has_datums,
        }
    }

    /// Into a state that has its bodies and edits.
    pub fn load(self, state: &mut State) -> Result<(), Error> {
        for ((bodies, _), index) in self.islands.iter().zip(0..) {
            for &body in bodies {
                assign(&mut state.bodies, body, Activity::Asleep(index))?;
            }
        }
        state.pairs.reserve(self.awake.len());
        for saved in &self.awake {
            let pair = saved.load(state, None)?;
            state.pairs.restore(pair);
        }
        let mut islands = Vec::new();
        for ((bodies, saved), index) in self.islands.into_iter().zip(0..) {
            let pairs = saved.iter().map(|own| own.load(state, Some(index)));
            let pairs = pairs.collect::<Result<_, _>>()?;
            islands.push(SleepingIsland { bodies, pairs });
        }
        let sleepers = Sleepers::new(islands, self.unused_islands);
        ensure(sleepers.is_some(), "just the empty islands are unused", 0)?;
        state.sleepers = sleepers.unwrap_or_default();
        (state.pairs.churn, state.pairs.has_datums) = (self.churn as usize, self.has_datums);
        Ok(())
    }
}
