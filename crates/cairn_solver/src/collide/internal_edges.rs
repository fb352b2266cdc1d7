//! Removes the bumps at internal edges: the seams between separate colliders that stand still.
//!
//! A body's contacts with them are taken surest first. One that lies in the surface of an earlier
//! one is collided again with that surface known, as the triangles of one mesh are.

use cairn_collision::general::{FLUSH, LOOK_AHEAD, ManifoldBuilder, Plane};
use cairn_math::glam::Vec3;
use cairn_math::{Real, Vector};

use super::narrow_phase::Stage;
use super::pieces::ManifoldBuffer;
use crate::compact::each_where;
use crate::position::Position;
use crate::state::body::{Activity, Bodies};
use crate::state::contact::{Pairs, Placement};
use crate::tuning::contact_margin;

const NONE: u32 = u32::MAX;

/// A manifold with still ground, in world axes and from the dynamic body's centre of mass.
#[derive(Clone, Copy, Debug)]
struct Footing {
    pair: usize,
    ground: u32,
    normal: Vector,
    /// On the ground's surface.
    point: Vector,
    gap: f32,
    /// Footings are taken in rising order of this, in m.
    doubt: f32,
    /// The normal and the point on the ground's own face, if it nearly is on that.
    face: Option<[Vector; 2]>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct InternalEdges {
    /// For each body, its last entry.
    last: Vec<u32>,
    /// A pair with still ground, and the entry before it of the same body.
    entries: Vec<(u32, u32)>,
    /// The pairs with ground that were collided in this step. Other bodies keep what they had.
    fresh: Vec<u32>,
    footings: Vec<Footing>,
    sure: Vec<Footing>,
    planes: Vec<Plane>,
    buffer: ManifoldBuffer,
    builder: ManifoldBuilder,
}

impl InternalEdges {
    pub fn smooth(&mut self, pairs: &mut Pairs, stage: Stage) {
        let store = stage.bodies;
        self.last.resize(store.filters.len(), NONE);
        self.entries.clear();
        each_where(
            &pairs.links,
            |link| link.is_anchored & link.is_touching(),
            |index| {
                let [ground, body] = pairs.links[index].bodies;
                if store.activity(ground) == Activity::Idle {
                    let before = core::mem::replace(
                        &mut self.last[body as usize],
                        self.entries.len() as u32,
                    );
                    self.entries.push((index as u32, before));
                }
                if pairs.links[index].is_fresh {
                    self.fresh.push(index as u32);
                }
            },
        );
        let mut fresh = core::mem::take(&mut self.fresh);
        for &pair in &fresh {
            let [ground, body] = pairs.links[pair as usize].bodies;
            let last = core::mem::replace(&mut self.last[body as usize], NONE);
            let entry = |entry: u32| self.entries.get(entry as usize);
            let own = core::iter::successors(entry(last), |&&(_, before)| entry(before));
            let own = own.map(|&(pair, _)| pair as usize);
            let normal = |pair: usize| {
                let turn = store.kinematics(pairs.links[pair].bodies[0]).rotation;
                turn.rotate(pairs.manifolds[pair].unpack().normal)
            };
            let neighbours = own.clone().zip(own.clone().skip(1));
            if own
                .clone()
                .any(|pair| pairs.links[pair].bodies[0] != ground)
                && neighbours
                    .into_iter()
                    .any(|(a, b)| differ(normal(a), normal(b)))
            {
                self.footings
                    .extend(own.map(|pair| Footing::new(store, pairs, pair)));
                self.smooth_under(body, pairs, stage);
            }
        }
        for &(pair, _) in &self.entries {
            self.last[pairs.links[pair as usize].bodies[1] as usize] = NONE;
        }
        for pair in fresh.drain(..) {
            pairs.links[pair as usize].is_fresh = false;
        }
        self.fresh = fresh;
        self.buffer.file(pairs, stage);
    }

    fn smooth_under(&mut self, body: u32, pairs: &Pairs, stage: Stage) {
        let (store, moving) = (stage.bodies, stage.bodies.kinematics(body));
        let margin = contact_margin(store.properties[body as usize].thickness());
        // A fast body's point is where it is now, not where it will touch.
        let (travel, pace) = (moving.linear * stage.dt, moving.linear.length() * stage.dt);
        let leeway = FLUSH * margin + pace * LOOK_AHEAD;
        for footing in &mut self.footings {
            // What the body meets sooner is surer, and so is a face that it hovers over. In a tie
            // a seam loses, being at the body's rim.
            footing.find_face(store, moving.position);
            let is_face = (footing.face).is_some_and(|[normal, _]| !differ(normal, footing.normal));
            let near = if is_face { margin } else { FLUSH * margin };
            let closing = (-travel.dot(footing.normal)).greater(1e-20);
            let steps = ((footing.gap - near).positive_part() / closing).lesser(LOOK_AHEAD);
            // Least sure is a face that the centre is already behind.
            let gap = match footing.point.dot(footing.normal) {
                behind if behind > 0.0 && footing.gap < 0.0 => margin + behind,
                _ => footing.gap.lesser(FLUSH * margin),
            };
            footing.doubt = gap + pace * steps + 0.01 * footing.point.length();
        }
        let order = |footing: &Footing| (footing.ground, pairs.links[footing.pair].number);
        (self.footings)
            .sort_unstable_by(|a, b| a.doubt.total_cmp(&b.doubt).then(order(a).cmp(&order(b))));
        self.footings.reverse();
        self.sure.clear();
        while let Some(footing) = self.footings.pop() {
            let others = self
                .sure
                .iter()
                .filter(|sure| sure.ground != footing.ground);
            let is_buried = others.clone().any(|sure| {
                differ(sure.normal, footing.normal)
                    && (footing.point - sure.point).dot(sure.normal) <= leeway
            });
            let Some(head) = pairs.sibling(footing.pair, 0).filter(|_| is_buried) else {
                let [normal, point] = footing.face.unwrap_or([footing.normal, footing.point]);
                self.sure.push(Footing {
                    normal,
                    point,
                    ..footing
                });
                continue;
            };
            let [ground, _] = pairs.motions(store, head);
            let center = Placement::between(&ground, &moving).position;
            self.planes.clear();
            self.planes.extend(others.map(|sure| {
                let normal = Vec3::from(ground.rotation.unrotate(sure.normal))
                    .as_dvec3()
                    .normalize();
                let plane = sure.plane();
                let level = plane.level + Vec3::from(center).as_dvec3().dot(normal);
                Plane {
                    normal,
                    level,
                    ..plane
                }
            }));
            self.buffer
                .collide(&mut self.builder, pairs, head, &self.planes, stage);
            // Two colliders must not each rely on the other.
            for footings in [&mut self.footings, &mut self.sure] {
                footings.retain(|other| other.ground != footing.ground);
            }
        }
    }
}

fn differ(a: Vector, b: Vector) -> bool {
    (a - b).length_squared() > 1e-12
}

impl Footing {
    fn new(store: &Bodies, pairs: &Pairs, pair: usize) -> Self {
        let (bodies, patch) = (pairs.links[pair].bodies, pairs.manifolds[pair].unpack());
        let [ground, body] = pairs.motions(store, pair);
        let [first, second] = bodies.map(|body| store.properties[body as usize].thickness());
        let now = Placement::between(&ground, &body);
        let height = 0.5 * patch.separation_at_center(contact_margin(first.min(second)));
        Self {
            pair,
            ground: bodies[0],
            normal: ground.rotation.rotate(patch.normal),
            point: ground
                .rotation
                .rotate(patch.center - patch.normal * height - now.position),
            gap: patch.gap_at(store.space, now, pairs.caches[pair].placement()),
            doubt: 0.0,
            face: None,
        }
    }

    /// `center` is the body's centre of mass.
    fn find_face(&mut self, store: &Bodies, center: Position) {
        let plane = store.placed(self.ground).and_then(|mut ground| {
            ground.pose.origin -= center.exact();
            self.plane().leveled_on(&ground)
        });
        self.face = plane.map(|plane| {
            let normal = Vector::from(plane.normal.as_vec3());
            [
                normal,
                self.point + normal * (plane.level as f32 - self.point.dot(normal)),
            ]
        });
    }

    fn plane(&self) -> Plane {
        Plane {
            normal: Vec3::from(self.normal).as_dvec3(),
            level: self.point.dot(self.normal).into(),
            gap: self.gap.into(),
        }
    }
}
