//! Thins out the neighbours of a body in a crowd, such as thousands spawned at one point.
//!
//! All their pairs would take memory by the square of their number. Each takes a few of the
//! others at a time, and so the crowd comes apart by degrees.

use core::cmp::Reverse;

use cairn_collision::bvh::Aabb;
use cairn_common::BodyKind;
use cairn_math::{SimdLevel, Vector};
use smallvec::SmallVec;

use crate::state::body::Bodies;
use crate::state::{Forest, SectorAabb};
use crate::tuning::collision::{COMPANIONS, FEW_NEIGHBOURS, LARGE, OVERFILL, SHORTLIST, THRONG};

pub(super) type Neighbours = SmallVec<[u32; FEW_NEIGHBOURS]>;

/// Lists the movable neighbours of a body, and says whether that is all of them. In a throng it takes
/// the large ones, and a few that follow it by index, so that the tree's shape has no say.
#[inline]
pub(super) fn gather(
    tree: &Forest,
    store: &Bodies,
    simd: SimdLevel,
    body: u32,
    near: &mut Neighbours,
) -> bool {
    let (own, center) = (store.aabb(body), store.kinematics(body).position);
    let mut list = |bounds: SectorAabb, least_girth: Option<f32>, most: usize| {
        near.clear();
        tree.query_while(simd, bounds, least_girth, |other| {
            near.push(other);
            near.len() < most
        })
    };
    let point = SectorAabb::of_ball(center, 0.0);
    if list(own, None, THRONG) || list(point, None, THRONG) && list(own, None, usize::MAX) {
        return true;
    }
    list(own, Some(LARGE * own.local.girth()), usize::MAX);
    let count = store.filters.len();
    let following = (1..count.min(THRONG)).map(|step| ((body as usize + step) % count) as u32);
    let is_peer =
        |&other: &u32| store.kind(other) == BodyKind::Dynamic && store.aabb(other).meets(own);
    near.extend(following.filter(is_peer).take(2 * COMPANIONS));
    false
}

/// Drops most of `neighbours` if they crowd `body`, whatever their order. Says whether it did.
pub(super) fn thin_out(store: &Bodies, body: u32, neighbours: &mut Neighbours) -> bool {
    let filter = store.filters[body as usize];
    neighbours.retain(|other| filter.admits(store.filters[*other as usize]));
    if !is_crowded(store, body, neighbours) {
        return false;
    }
    // Ranking thousands for each of thousands would take seconds, so most of its peers go first.
    let (stride, peer) = (
        (neighbours.len() as u32 / SHORTLIST).next_power_of_two(),
        4.0 * store.swing_radii[body as usize].max(store.thickness(body)),
    );
    neighbours.retain(|&mut other| {
        other.wrapping_sub(body) & (stride - 1) == 0
            || store.kind(other) != BodyKind::Dynamic
            || store.swing_radii[other as usize] > peer
    });
    // The largest may be the floor. Of equals, each body takes those that follow it by index.
    let by_size = |other: u32| {
        (
            Reverse(store.radius(other).to_bits()),
            other.wrapping_sub(body),
        )
    };
    let rest = keep(neighbours, |other| {
        (store.kind(other) == BodyKind::Dynamic, by_size(other))
    });
    let rest = keep(rest, by_size);
    let dropped = keep(rest, |other| other.wrapping_sub(body)).len();
    neighbours.truncate(neighbours.len() - dropped);
    true
}

/// Whether its box holds more bodies than fit, or its centre lies in many.
fn is_crowded(store: &Bodies, body: u32, neighbours: &[u32]) -> bool {
    let (own, center, thickness) = (
        store.aabb(body),
        store.kinematics(body).position,
        store.thickness(body),
    );
    let Vector { x, y, z } = own.local.max - own.local.min;
    let room = OVERFILL * x * y * z / (4.0 * thickness * thickness * thickness);
    let (mut inside, mut around) = (0.0, 0);
    neighbours.iter().any(|&other| {
        let (at, size) = (store.kinematics(other).position, store.thickness(other));
        inside += f32::from(
            size >= 0.5 * thickness && own.contains(at, Aabb::around(Vector::ZERO, Vector::ZERO)),
        );
        around +=
            usize::from(store.kind(other) == BodyKind::Dynamic && (at - center).length() < size);
        inside > room || around > 2 * COMPANIONS
    })
}

/// Puts the first few by `rank` at the front, and returns the rest.
fn keep<R: Ord>(bodies: &mut [u32], rank: impl Fn(u32) -> R) -> &mut [u32] {
    if bodies.len() <= COMPANIONS {
        return &mut [];
    }
    bodies.select_nth_unstable_by_key(COMPANIONS, |&body| rank(body));
    &mut bodies[COMPANIONS..]
}
