//! Checks that the world's structures agree with each other.

use cairn_common::BodyKind;
use rustc_hash::FxHashSet;

use super::State;
use super::body::Activity;
use super::contact::Link;
use crate::error::{Error, ensure};
use crate::id::WORLD;

impl State {
    pub fn validate(&self) -> Result<(), Error> {
        self.validate_bodies()?;
        self.validate_contacts()?;
        self.joints.validate(&self.bodies)
    }

    fn validate_bodies(&self) -> Result<(), Error> {
        let store = &self.bodies;
        let mut counts = [0; 3];
        for body in store.slots.keys().map(|key| key.index) {
            let (motion, kind) = (store.kinematics(body), store.kind(body));
            let is_finite = motion.fields().as_flattened().iter().all(|x| x.is_finite());
            let is_unit = (motion.rotation.dot(motion.rotation) - 1.0).abs() < 1e-3;
            ensure(is_finite && is_unit, "a body has a sound motion", body)?;
            let is_within = motion.within(store.space) == motion;
            ensure(is_within, "a planar body is in the plane", body)?;
            let (list, is_listed) = match store.activity(body) {
                Activity::Idle => {
                    ensure(kind != BodyKind::Dynamic, "no idle body is dynamic", body)?;
                    continue;
                }
                Activity::Awake(place) => (0, store.awake.get(place as usize) == Some(&body)),
                Activity::Driven(place) => (1, store.driven.get(place as usize) == Some(&body)),
                Activity::Asleep(_) => (2, !motion.is_moving()),
            };
            let listed_kind = [BodyKind::Dynamic, BodyKind::Kinematic, BodyKind::Dynamic][list];
            let rule = "a body is where its activity says";
            ensure(is_listed && kind == listed_kind, rule, body)?;
            counts[list] += 1;
        }
        let mut sleepers = 0;
        for (island, index) in self.sleepers.islands.iter().zip(0..) {
            for &body in &island.bodies {
                let is_asleep = store.activity(body) == Activity::Asleep(index);
                ensure(is_asleep, "a sleeping island has only its own bodies", body)?;
            }
            sleepers += island.bodies.len();
        }
        let lengths = [store.awake.len(), store.driven.len(), sleepers];
        ensure(counts == lengths, "no list has a body too many", WORLD)
    }

    fn validate_contacts(&self) -> Result<(), Error> {
        let (store, sleeping) = (&self.bodies, self.sleepers.pairs().map(|pair| &pair.link));
        let links = self.pairs.links.iter().chain(sleeping);
        self.pairs.validate(links.clone())?;
        let mut seen = FxHashSet::default();
        for &Link { bodies, number, .. } in links.clone() {
            let is_new = bodies[0] != bodies[1] && seen.insert((bodies, number));
            ensure(is_new, "no manifold is kept twice", bodies[0])?;
        }
        // The next step ends the contacts of a body that has been edited.
        if self.edits.keeps_pairs() {
            let colored = links.filter_map(|link| Some((link.bodies, link.color?)));
            let is_dynamic = |body| store.kind(body) == BodyKind::Dynamic;
            let clash = self.contact_coloring.find_clash(colored, is_dynamic);
            let rule = "no two contacts of a colour share a dynamic body";
            ensure(clash.is_none(), rule, clash.unwrap_or(WORLD))?;
        }
        Ok(())
    }
}
