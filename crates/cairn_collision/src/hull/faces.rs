//! Joins a hull's triangles into flat faces, so that it can rest on the whole of one.

use cairn_math::glam::{DVec3, Vec3};
use smallvec::SmallVec;

use super::wrap::Facet;
use crate::convex::MOST_CORNERS;

/// Triangles are one face if within this share of the hull's width of its plane...
const FLATNESS: f64 = 2e-4;
/// ...and within this cosine of its normal.
const FLAT_COSINE: f64 = 0.999;

#[derive(Clone)]
pub(crate) struct Face {
    pub normal: DVec3,
    /// The hull's lowest and highest vertex along the normal.
    pub extremes: [u8; 2],
    /// Counter-clockwise from outside. A face with very many keeps an even share of them.
    pub corners: SmallVec<[u8; MOST_CORNERS]>,
}

/// The faces, and for each vertex those that meet there.
pub(super) fn merge(vertices: &[Vec3], facets: &[Facet]) -> (Vec<Face>, Vec<SmallVec<[u16; 8]>>) {
    let at = |corner: u32| vertices[corner as usize].as_dvec3();
    let normal_of = |facet: &Facet| facet.normal.as_dvec3().normalize();
    // The largest triangles have the truest normals.
    let mut left: Vec<_> = facets.iter().collect();
    let area = |facet: &Facet| facet.normal.as_dvec3().length_squared();
    left.sort_by(|a, b| area(a).total_cmp(&area(b)));

    let (mut faces, mut faces_at) = (Vec::new(), vec![SmallVec::new(); vertices.len()]);
    while let Some(seed) = left.pop() {
        let normal = normal_of(seed);
        let heights = vertices.iter().map(|vertex| vertex.as_dvec3().dot(normal));
        let (mut lowest, mut highest) = ((f64::MAX, 0), (f64::MIN, 0));
        for own in heights.zip(0..=u8::MAX) {
            lowest = if own.0 < lowest.0 { own } else { lowest };
            highest = if own.0 > highest.0 { own } else { highest };
        }
        let (level, width) = (highest.0, highest.0 - lowest.0);
        let is_level = |&corner: &u32| level - at(corner).dot(normal) <= FLATNESS * width;
        let joined = left.extract_if(.., |facet| {
            facet.corners.iter().all(is_level) && normal_of(facet).dot(normal) > FLAT_COSINE
        });
        let mut members: Vec<_> = (joined.chain([seed]))
            .flat_map(|facet| facet.corners)
            .collect();
        members.sort_unstable();
        members.dedup();
        for &vertex in &members {
            faces_at[vertex as usize].push(faces.len() as u16);
        }
        let rim = outline(members, normal, at);
        let count = rim.len().min(MOST_CORNERS);
        faces.push(Face {
            normal,
            extremes: [lowest.1, highest.1],
            corners: (0..count)
                .map(|k| rim[k * rim.len() / count] as u8)
                .collect(),
        });
    }
    (faces, faces_at)
}

pub(super) fn edges(faces: &[Face]) -> Vec<[u8; 2]> {
    let mut edges = Vec::new();
    for Face { corners, .. } in faces {
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        edges.extend(sides.map(|(&from, &to)| [from.min(to), from.max(to)]));
    }
    edges.sort_unstable();
    edges.dedup();
    edges
}

/// The convex outline of points seen from along `normal`, by Andrew's monotone chain.
fn outline(mut points: Vec<u32>, normal: DVec3, at: impl Fn(u32) -> DVec3) -> Vec<u32> {
    let (u, v) = normal.any_orthonormal_pair();
    let order =
        |a: u32, b: u32, axis: DVec3| (at(a).dot(axis) + 0.0).total_cmp(&(at(b).dot(axis) + 0.0));
    points.sort_by(|&a, &b| order(a, b, u).then(order(a, b, v)));
    let mut rim = Vec::new();
    for _ in 0..2 {
        let start = rim.len();
        for &next in &points {
            while let [.., a, b] = rim[start..]
                && (at(b) - at(a)).cross(at(next) - at(a)).dot(normal) <= 0.0
            {
                rim.pop();
            }
            rim.push(next);
        }
        rim.pop();
        points.reverse();
    }
    rim
}
