//! Concave areas as a few convex pieces: triangles, merged by Hertel and Mehlhorn's method.

use bevy::math::DVec2;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use cairn_solver::{Polyline, Shape, ShapeError};
use earcut::Earcut;

/// Areas that differ by less than this share are the same, and a turn whose sine is less is none.
const ROUNDING: f64 = 1e-6;

/// A piece thinner than this share of its length is left out: the length unit could make it
/// thinner than any shape may be.
const SLIVER: f64 = 1e-4;

/// As many as a compound has parts.
const MOST_TRIANGLES: usize = 65_536;

/// A piece with more is slower to collide than two.
const MOST_CORNERS: usize = 32;

/// Why an outline gives no collider.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PolygonError {
    /// What it encloses is not well defined.
    #[error("an outline must not cross itself, and its holes must lie inside it and apart")]
    Crossing,
    /// Its points cannot be used.
    #[error(transparent)]
    Shape(#[from] ShapeError),
}

/// Positive if it is counter-clockwise.
fn area(mut ring: impl Iterator<Item = DVec2>) -> f64 {
    let first = ring.next().unwrap_or_default();
    let sweep =
        |(sum, last): (f64, DVec2), at: DVec2| (sum + last.perp_dot(at - first), at - first);
    0.5 * ring.fold((0.0, DVec2::ZERO), sweep).0
}

fn area_of(ring: &[Vec2]) -> f64 {
    area(ring.iter().map(|at| at.as_dvec2())).abs()
}

/// The area within an outline and outside its holes.
pub(super) fn within(outline: &[Vec2], holes: &[&[Vec2]]) -> Result<Shape, PolygonError> {
    let (mut points, mut starts) = (Vec::new(), Vec::new());
    for ring in [&outline].into_iter().chain(holes) {
        ShapeError::check_count("points in an outline", ring.len(), 3..=MOST_TRIANGLES)?;
        // It refuses points that are not finite.
        Polyline::through(ring)?;
        starts.push(points.len() as u32);
        points.extend_from_slice(ring);
    }
    let (mut indices, data) = (Vec::new(), points.iter().map(|at| at.as_dvec2().to_array()));
    Earcut::new().earcut(data, &starts[1..], &mut indices);
    let triangles = indices.as_chunks().0;
    // Where lines cross, the triangles do not add up to what the rings enclose.
    let covered: f64 = (triangles.iter())
        .map(|own: &[u32; 3]| area_of(&own.map(|k| points[k as usize])))
        .sum();
    let enclosed = area_of(outline) - holes.iter().map(|hole| area_of(hole)).sum::<f64>();
    if (covered - enclosed).abs() > ROUNDING * covered {
        return Err(PolygonError::Crossing);
    }
    if triangles.is_empty() {
        return Err(ShapeError::Collinear.into());
    }
    Ok(covered_by(&points, triangles)?)
}

/// The area of some triangles, whose indices are in range.
pub(super) fn covered_by(vertices: &[Vec2], triangles: &[[u32; 3]]) -> Result<Shape, ShapeError> {
    ShapeError::check_count("triangles in an area", triangles.len(), 1..=MOST_TRIANGLES)?;
    let corners = Vec::from_iter(
        triangles
            .as_flattened()
            .iter()
            .map(|&k| vertices[k as usize]),
    );
    let covered: f64 = corners.chunks(3).map(area_of).sum();
    match Shape::polygon(&corners) {
        Ok(hull) if (area_of(&hull.rim()) - covered).abs() <= ROUNDING * covered => {
            return Ok(hull);
        }
        // The pieces have fewer corners.
        Ok(_) | Err(ShapeError::Count { .. }) => {}
        Err(cause) => return Err(cause),
    }
    let parts = Vec::from_iter(convex_pieces(&corners).iter().filter_map(|piece| {
        let length = piece
            .iter()
            .map(|at| f64::from(at.distance(piece[0])))
            .fold(0.0, f64::max);
        let is_sliver = area_of(piece) < SLIVER * length * length;
        let shape = Shape::polygon(piece).ok().filter(|_| !is_sliver)?;
        Some((shape, Vec3::ZERO, Quat::IDENTITY))
    }));
    match parts.is_empty() {
        true => Err(ShapeError::Collinear),
        false => Shape::compound(&parts),
    }
}

/// Takes out each edge between two pieces if their union is convex. Each three `corners` are a triangle.
fn convex_pieces(corners: &[Vec2]) -> Vec<Vec<Vec2>> {
    // A corner is known by its place, since a mesh may repeat its vertices.
    let key = |from: Vec2, to: Vec2| [from, to].map(|at| (at + 0.0).to_array().map(f32::to_bits));
    let edges = |ring: &[Vec2]| {
        Vec::from_iter((0..ring.len()).map(|k| (ring[k], ring[(k + 1) % ring.len()])))
    };
    let (mut pieces, mut owners, mut all_edges) = (Vec::new(), HashMap::new(), Vec::new());
    for mut ring in corners
        .chunks(3)
        .filter(|own| area_of(own) > 0.0)
        .map(Vec::from)
    {
        if area(ring.iter().map(|at| at.as_dvec2())) < 0.0 {
            ring.reverse();
        }
        for (from, to) in edges(&ring) {
            owners.insert(key(from, to), pieces.len());
            all_edges.push((from, to));
        }
        pieces.push(ring);
    }
    // The longest first, which leaves short seams and stout pieces.
    all_edges.sort_by(|a, b| {
        b.0.distance_squared(b.1)
            .total_cmp(&a.0.distance_squared(a.1))
    });
    for (from, to) in all_edges {
        let (Some(&left), Some(&right)) = (owners.get(&key(from, to)), owners.get(&key(to, from)))
        else {
            continue;
        };
        let Some(union) = convex_union(&pieces[left], &pieces[right], from, to) else {
            continue;
        };
        owners.extend(
            edges(&union)
                .into_iter()
                .map(|(from, to)| (key(from, to), left)),
        );
        owners.remove(&key(from, to));
        (pieces[left], pieces[right]) = (union, Vec::new());
    }
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// Of the counter-clockwise rings to the `left` and the `right` of an edge.
fn convex_union(left: &[Vec2], right: &[Vec2], from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
    // All of a ring from `start` on, but for the edge's other end, which comes last.
    let around = |ring: &[Vec2], start: Vec2| {
        let first = ring.iter().position(|&at| at == start)?;
        Some(Vec::from_iter(
            ring.iter()
                .cycle()
                .skip(first)
                .take(ring.len() - 1)
                .copied(),
        ))
    };
    let union = [around(left, to)?, around(right, from)?].concat();
    let is_convex = |k: usize| {
        let [a, b, c] =
            [union.len() - 1, 0, 1].map(|step| union[(k + step) % union.len()].as_dvec2());
        let (before, after) = ((b - a).normalize(), (c - b).normalize());
        let sine = before.perp_dot(after);
        sine > ROUNDING || (sine >= -ROUNDING && before.dot(after) > 0.0)
    };
    (union.len() <= MOST_CORNERS && is_convex(0) && is_convex(left.len() - 1)).then_some(union)
}
