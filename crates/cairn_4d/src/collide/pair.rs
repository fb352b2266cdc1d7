//! Two nearby bodies, and their contacts from one step to the next.

use cairn_common::Color;
use cairn_common::tuning::{contact_margin, recycle_distance, rest_drift};
use cairn_math::glam::DVec4;

use super::anchor::Anchor;
use super::{Contact, Placed, Touches};
use crate::shape::Pose;
use crate::store::{Bodies, Travel};

/// A pair with a curved body is tracked when it may move by this share of its thickness in a step.
const TRACKED_TRAVEL: f32 = 0.03;

/// A force passes to a new contact only if their normals are within this cosine.
const SAME_NORMAL: f32 = 0.7;

#[derive(Clone, Debug)]
pub(crate) struct Pair {
    pub bodies: [u32; 2],
    pub contacts: Vec<Contact>,
    /// It has one while it is solved.
    pub color: Option<Color>,
    /// It is collided again after every substep. The arm of a spinning top's tip or a rolling rim
    /// is neither fixed in the body nor in the world, and a stale one feeds the wobble.
    pub is_tracked: bool,
    /// How far its contacts may drift before they are found again, or else how far apart its
    /// bodies are at least. Their travel uses it up.
    slack: f32,
    /// Points nearer than this are contacts, whatever the speed.
    margin: f32,
    /// Where its bodies were when its contacts were found, if those can be reused.
    anchor: Option<Box<Anchor>>,
}

impl Pair {
    pub fn new(bodies: [u32; 2], store: &Bodies) -> Self {
        let [a, b] = bodies.map(|body| store.builds[body as usize].thickness());
        let is_curved = bodies
            .iter()
            .any(|&body| store.builds[body as usize].is_curved);
        // A blow within the step must not carry one thin ring through another that was at rest.
        let margin = if is_curved {
            (0.5 * a.min(b)).min(0.1)
        } else {
            contact_margin(a.min(b))
        };
        Self {
            bodies,
            contacts: Vec::new(),
            color: None,
            is_tracked: false,
            slack: f32::NEG_INFINITY,
            margin,
            anchor: None,
        }
    }

    /// Brings the contacts up to date for a step of `dt`.
    #[inline]
    pub fn update(&mut self, store: &Bodies, dt: f32, touches: &mut Touches) {
        let [a, b]: [Travel; 2] = self.bodies.map(|body| store.travels[body as usize]);
        self.slack -= a.past + b.past;
        if self.slack <= a.ahead + b.ahead {
            self.renew(store, dt, touches);
        }
    }

    fn renew(&mut self, store: &Bodies, dt: f32, touches: &mut Touches) {
        let [a, b] = self.bodies.map(|body| &store.builds[body as usize]);
        let (thickness, is_curved) = (a.thickness().min(b.thickness()), a.is_curved || b.is_curved);
        let reach = store.closing_speed(self.bodies) * dt;
        let reuse = recycle_distance(thickness).min(self.margin);
        if let Some(anchor) = self.anchor.as_ref().filter(|_| !self.contacts.is_empty()) {
            // A body that overflowed has lost track of its separations.
            let is_sound = self.slack > f32::NEG_INFINITY;
            self.slack = reuse - anchor.drift(self.bodies, store);
            if is_sound && self.slack > reach {
                return;
            }
        }
        let poses = self.bodies.map(|body| &store.poses[body as usize]);
        let clearance = self.collide(store, poses, reach, touches);
        // A weight's righting moment that lagged the roll would rock it wider at every swing.
        let rocks = |body: u32| {
            let build = &store.builds[body as usize];
            build.rocks
                && store.velocity(body).angular.length() * build.lever > rest_drift(build.radius)
        };
        self.is_tracked =
            is_curved && (reach > TRACKED_TRAVEL * thickness || self.bodies.into_iter().any(rocks));
        self.slack = match (self.contacts.is_empty(), is_curved) {
            (true, _) => clearance - self.margin,
            (false, true) => f32::NEG_INFINITY,
            (false, false) => {
                // A ball is collided again sooner than its drift is measured.
                if a.lever.min(b.lever) > 0.0 {
                    let anchor = Anchor::of(self.bodies, store);
                    **self.anchor.get_or_insert_with(|| Box::new(anchor)) = anchor;
                }
                reuse
            }
        };
    }

    /// Finds the contacts again after a substep.
    pub fn track(&mut self, store: &Bodies, dt: f32, touches: &mut Touches) {
        let [first, second] = self.bodies.map(|body| store.pose(body));
        // The anchor is that of the contacts which these replace.
        self.slack = f32::NEG_INFINITY;
        self.collide(
            store,
            [&first, &second],
            store.closing_speed(self.bodies) * dt,
            touches,
        );
    }

    /// Returns the clearance.
    fn collide(
        &mut self,
        store: &Bodies,
        poses: [&Pose; 2],
        reach: f32,
        touches: &mut Touches,
    ) -> f32 {
        let [Some(a), Some(b)] = self
            .bodies
            .map(|body| store.builds[body as usize].solid.as_ref())
        else {
            return 0.0;
        };
        let (first, second) = (
            Placed {
                solid: a,
                pose: poses[0],
            },
            Placed {
                solid: b,
                pose: poses[1],
            },
        );
        let clearance = touches.find(first, second, f64::from(self.margin + reach)) as f32;
        if touches.found.is_empty() {
            self.contacts.clear();
            return clearance;
        }
        touches.old.clear();
        touches.old.append(&mut self.contacts);
        let centers = self
            .bodies
            .map(|body| DVec4::from(store.motions[body as usize].center));
        self.contacts
            .extend(touches.found.iter().map(|touch| Contact {
                arms: [
                    (touch.point - centers[0]).into(),
                    (touch.reversed().point - centers[1]).into(),
                ],
                normal: touch.normal.into(),
                separation: touch.separation as f32,
                ..Contact::default()
            }));
        self.inherit(&touches.old, usize::from(b.radius < a.radius));
        clearance
    }

    /// Hands each old force to the nearest new contact, so that the whole load is kept however the
    /// points change. Nearness is by the smaller body's arms, which neither rolling nor sliding moves.
    fn inherit(&mut self, old: &[Contact], side: usize) {
        for old in old {
            let mut nearest: Option<(f32, &mut Contact)> = None;
            for new in &mut self.contacts {
                let offset = new.arms[side] - old.arms[side];
                let distance = offset.dot(offset);
                let is_alike = new.normal.dot(old.normal) > SAME_NORMAL;
                if is_alike && nearest.as_ref().is_none_or(|(best, _)| distance < *best) {
                    nearest = Some((distance, new));
                }
            }
            if let Some((_, new)) = nearest {
                new.force += old.force;
            }
        }
    }
}
