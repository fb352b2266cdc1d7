//! Where two solids touch: the choice of method for each pair of forms.

use super::{Placed, Touches, boxes, convex, flat, reduce, rings};
use crate::shape::{Form, Solid};

/// Most points between two solids that are not compounds: the corners of a cube.
const MAX_PIECE_POINTS: usize = 8;

/// Most points between two bodies. Compounds may have more, and keep the deepest.
const MAX_POINTS: usize = 64;

/// The solid of lower rank goes first. A second ring is searched, so it is the one with fewer samples.
fn rank(solid: &Solid) -> (u8, isize) {
    match &solid.form {
        Form::HalfSpace(_) => (0, 0),
        Form::Box(_) => (1, 0),
        Form::Polytope(_) => (2, 0),
        Form::Round(_) => (3, 0),
        Form::Ring(ring) => (4, -(ring.samples.len() as isize)),
        Form::Ball | Form::Compound(_) => (5, 0),
    }
}

impl Touches {
    /// Finds the places within `margin` of touching. Returns a distance that the solids are at
    /// least apart.
    pub fn find(&mut self, first: Placed, second: Placed, margin: f64) -> f64 {
        self.found.clear();
        self.margin = margin;
        let mut clearance = f64::INFINITY;
        first.each_piece(|first| {
            let apart = balls_apart(first, second);
            if apart > margin {
                clearance = clearance.min(apart);
            } else {
                second
                    .each_piece(|second| clearance = clearance.min(self.add_pieces(first, second)));
            }
        });
        if self.found.len() > MAX_POINTS {
            self.found
                .sort_by(|a, b| a.separation.total_cmp(&b.separation));
            self.found.truncate(MAX_POINTS);
        }
        clearance
    }

    fn add_pieces(&mut self, first: Placed, second: Placed) -> f64 {
        let apart = balls_apart(first, second);
        if apart > self.margin {
            return apart;
        }
        let (start, is_reversed) = (self.found.len(), rank(first.solid) > rank(second.solid));
        let clearance = match is_reversed {
            true => self.add_ranked(second, first),
            false => self.add_ranked(first, second),
        };
        let thickness = first.solid.thickness.min(second.solid.thickness);
        let kept = reduce::spread(&mut self.found[start..], MAX_PIECE_POINTS, thickness);
        self.found.truncate(start + kept);
        if is_reversed {
            for touch in &mut self.found[start..] {
                *touch = touch.reversed();
            }
        }
        clearance
    }

    fn add_ranked(&mut self, first: Placed, second: Placed) -> f64 {
        match (&first.solid.form, &second.solid.form) {
            (_, Form::Ball) => {
                let (distance, normal) = first.distance(second.pose.origin);
                let separation = distance - second.solid.radius;
                self.add(second.pose.origin - normal * distance, normal, separation);
                separation
            }
            (&Form::Box(a), &Form::Box(b)) => boxes::add(self, [a, b], [first.pose, second.pose]),
            (_, form) => flat::add(self, first, second).unwrap_or_else(|| match form {
                Form::Ring(ring) => rings::add(self, first, ring, second.pose),
                _ => convex::add(self, first, second),
            }),
        }
    }
}

fn balls_apart(first: Placed, second: Placed) -> f64 {
    first.pose.origin.distance(second.pose.origin) - first.solid.radius - second.solid.radius
}
