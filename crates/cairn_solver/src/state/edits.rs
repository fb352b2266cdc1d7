//! What users changed since the last step, taken in all at once when the next begins.

use cairn_collision::contact::Form;
use cairn_common::BodyKind;
use cairn_math::Vector;
use serde::{Deserialize, Serialize};

use super::body::{Activity, Bounds};
use super::contact::{ContactCache, Surface};
use super::{SectorAabb, State};
use crate::error::{Error, ensure};
use crate::tuning::MOST_CONTACT_MARGIN;

/// How much of what is known about a body no longer holds. Each includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Edit {
    #[default]
    Untouched,
    /// Its velocity: its bounds may be too small.
    Pushed,
    /// Its pose: its bounds are wrong.
    Moved,
    /// Its size, material, layers or joints: its pairs must be checked and collided again.
    Reshaped,
    /// Its form, mass or kind: its pairs are void.
    Replaced,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Edits {
    by_body: Vec<Edit>,
    bodies: Vec<u32>,
    /// Those for which the broad phase has a wrong box, or none.
    misplaced: Vec<u32>,
    is_misplaced: Vec<bool>,
    /// Where something that sleepers may rest on has changed.
    disturbed: Vec<SectorAabb>,
}

impl Edits {
    /// Whether no body has a new kind or form that the pairs have yet to learn of.
    pub fn keeps_pairs(&self) -> bool {
        (self.bodies.iter()).all(|&body| self.by_body[body as usize] < Edit::Replaced)
    }
}

/// [`Edits`] as they are saved.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct SavedEdits {
    edits: Vec<(u32, Edit)>,
    misplaced: Vec<u32>,
    disturbed: Vec<SectorAabb>,
}

impl SavedEdits {
    pub fn of(edits: &Edits) -> Self {
        let edit = |&body: &u32| (body, edits.by_body[body as usize]);
        Self {
            edits: edits.bodies.iter().map(edit).collect(),
            misplaced: edits.misplaced.clone(),
            disturbed: edits.disturbed.clone(),
        }
    }

    /// For a state with so many `slots` for bodies.
    pub fn load(self, slots: usize) -> Result<Edits, Error> {
        let (mut by_body, mut is_misplaced) = (vec![Edit::Untouched; slots], vec![false; slots]);
        let bodies = Vec::from_iter(self.edits.iter().map(|own| own.0));
        for &body in bodies.iter().chain(&self.misplaced) {
            ensure((body as usize) < slots, "an edited body has a slot", body)?;
        }
        (self.edits.iter()).for_each(|&(body, edit)| by_body[body as usize] = edit);
        (self.misplaced.iter()).for_each(|&body| is_misplaced[body as usize] = true);
        Ok(Edits {
            by_body,
            bodies,
            misplaced: self.misplaced,
            is_misplaced,
            disturbed: self.disturbed,
        })
    }
}

impl State {
    pub(super) fn edit_of(&self, body: u32) -> Edit {
        (self.edits.by_body.get(body as usize).copied()).unwrap_or_default()
    }

    /// Whether it sleeps where the next step will wake it.
    pub(super) fn is_due_to_wake(&self, body: u32) -> bool {
        matches!(self.bodies.activity(body), Activity::Asleep(_))
            && !self.is_misplaced(body)
            && self.edit_of(body) == Edit::Untouched
            && self.bodies.colliders[body as usize].is_some()
            && (self.edits.disturbed.iter()).any(|own| own.meets(self.bodies.aabb(body)))
    }

    /// Fills empty trees, so that they find what they did before a save.
    pub(super) fn plant_trees(&mut self) {
        for body in 0..self.bodies.filters.len() as u32 {
            let bounds = match self.edit_of(body) >= Edit::Moved {
                true => self.bodies.present_bounds(body),
                false => self.bodies.aabb(body),
            };
            self.trees.show(&self.bodies, body, bounds);
        }
        self.trees.commit();
    }

    /// Whether the trees have a wrong box for a body, or none.
    pub fn is_misplaced(&self, body: u32) -> bool {
        self.edits.is_misplaced.get(body as usize) == Some(&true)
    }

    pub fn misplaced(&self) -> &[u32] {
        &self.edits.misplaced
    }

    /// Notes an edit that has been made, and wakes all that it may move.
    pub fn note_edit(&mut self, body: u32, edit: Edit) {
        let edits = &mut self.edits;
        edits
            .by_body
            .resize(self.bodies.filters.len(), Edit::Untouched);
        let noted = &mut edits.by_body[body as usize];
        if *noted == Edit::Untouched {
            edits.bodies.push(body);
        }
        *noted = edit.max(*noted);
        edits.is_misplaced.resize(edits.by_body.len(), false);
        if edit >= Edit::Moved && !core::mem::replace(&mut edits.is_misplaced[body as usize], true)
        {
            edits.misplaced.push(body);
        }

        let was_idle = self.bodies.activity(body) == Activity::Idle;
        self.wake_body(body);
        if was_idle {
            self.disturb(body);
            for index in 0..self.bodies.joints[body as usize].len() {
                let joint = self.bodies.joints[body as usize][index];
                for end in self.joints.list[joint as usize].bodies {
                    self.wake_body(end);
                }
            }
        }
    }

    pub fn disturb(&mut self, body: u32) {
        if self.bodies.filters[body as usize].is_solid() {
            self.disturb_region(self.bodies.aabb(body));
        }
    }

    /// Wakes the sleepers there by the next step.
    pub fn disturb_region(&mut self, region: SectorAabb) {
        if !self.sleepers.is_empty() {
            self.edits.disturbed.push(region);
        }
    }

    /// Whether something that sleepers may rest on has changed there since the last step.
    pub fn is_disturbed(&self, region: SectorAabb) -> bool {
        let is_new = |&body: &u32| self.bodies.present_bounds(body).meets(region);
        self.edits.disturbed.iter().any(|own| own.meets(region))
            || self.misplaced().iter().any(is_new)
    }

    /// Puts the bodies that were added or moved since the last step in the trees, for queries.
    pub fn index_edits(&mut self) {
        for body in self.edits.misplaced.drain(..) {
            self.edits.is_misplaced[body as usize] = false;
            self.trees
                .show(&self.bodies, body, self.bodies.present_bounds(body));
        }
        self.trees.commit();
    }

    /// Keeps a body in its bounds when the end of a step moves it.
    pub fn follow_with_bounds(&mut self, body: u32, dt: f32) {
        self.refit_bounds(body, Edit::Pushed, dt);
    }

    /// Wakes what rests on a body, before it loses the collider that would tell.
    pub(super) fn note_support_lost(&mut self, body: u32) {
        self.disturb(body);
        self.note_edit(body, Edit::Replaced);
        self.trees.remove(body);
    }

    pub fn take_in_edits(&mut self, dt: f32, scratch: &mut Vec<u32>) {
        let mut edited = core::mem::take(&mut self.edits.bodies);
        let mut gravest = Edit::Untouched;
        for &body in &edited {
            let edit = self.edits.by_body[body as usize];
            gravest = gravest.max(edit);
            self.refit_bounds(body, edit, dt);
        }
        self.wake_disturbed(scratch);
        if gravest >= Edit::Reshaped || gravest == Edit::Moved && self.pairs.has_datums {
            self.review_pairs();
        }
        for body in edited.drain(..) {
            self.edits.by_body[body as usize] = Edit::Untouched;
        }
        self.edits.bodies = edited;
        for body in self.edits.misplaced.drain(..) {
            self.edits.is_misplaced[body as usize] = false;
        }
        self.bodies.slots.reuse_retired();
        self.joints.slots.reuse_retired();
    }

    fn refit_bounds(&mut self, body: u32, edit: Edit, dt: f32) {
        let (kinematics, size) = (self.bodies.kinematics(body), self.bodies.size(body));
        let reach = kinematics.reach(size, dt);
        if edit == Edit::Pushed && self.bodies.aabb(body).contains(kinematics.position, reach) {
            return;
        }
        self.bodies.bounds[body as usize] = Bounds::new(match self.bodies.kind(body) {
            BodyKind::Static => self
                .tight_bounds(body)
                .unwrap_or(SectorAabb::at(kinematics.position, reach)),
            _ => kinematics.fat_bounds(reach, size, true, dt),
        });
        self.trees.follow(&self.bodies, body);
        // What moves wakes sleepers by touching them. What does not must do so now.
        if self.bodies.activity(body) == Activity::Idle {
            self.disturb(body);
        }
    }

    /// For a shape whose envelope may be much larger than itself, or too large for its margin to show.
    fn tight_bounds(&self, body: u32) -> Option<SectorAabb> {
        self.bodies.filters[body as usize]
            .form
            .filter(|&form| form >= Form::Polytope || self.bodies.vast.get(body).is_some())?;
        let placed = self.bodies.placed(body)?;
        Some(SectorAabb::of_shape(&placed).grown(0.5 * MOST_CONTACT_MARGIN))
    }

    fn wake_disturbed(&mut self, near: &mut Vec<u32>) {
        for region in self.edits.disturbed.drain(..) {
            self.trees.movable_in(self.settings.simd, region, |body| {
                if matches!(self.bodies.activity(body), Activity::Asleep(_)) {
                    near.push(body);
                }
            });
        }
        near.sort_unstable();
        for body in near.drain(..) {
            self.wake_body(body);
        }
    }

    fn review_pairs(&mut self) {
        for index in (0..self.pairs.links.len()).rev() {
            let bodies = self.pairs.links[index].bodies;
            let [a, b] = bodies.map(|body| self.edits.by_body[body as usize]);
            let datum = self.pairs.surfaces[index].datum;
            match a.max(b) {
                // A datum does not turn with its body.
                _ if a >= Edit::Moved && datum != Vector::ZERO => self.remove_pair(index),
                Edit::Untouched | Edit::Pushed | Edit::Moved => {}
                Edit::Reshaped if self.may_collide(bodies) => {
                    self.pairs.caches[index] = ContactCache::EXPIRED;
                    self.pairs.surfaces[index] = Surface {
                        datum,
                        ..Surface::default()
                    };
                }
                Edit::Reshaped | Edit::Replaced => self.remove_pair(index),
            }
        }
    }
}
