//! Why a shape was refused, and the checks that refuse it.

use core::ops::RangeInclusive;

use cairn_math::glam::Vec3;

/// Between these sizes, in m, mass and inertia stay well within the range of `f32`.
pub(crate) const LEAST_SIZE: f32 = 1e-5;
pub(crate) const MOST_SIZE: f32 = 1e6;

/// Why a shape cannot be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// A length is too small, too large or not a number.
    #[error("{name} must be from {least} to {MOST_SIZE} m, but is {value}")]
    #[non_exhaustive]
    Size {
        /// Which length.
        name: &'static str,
        /// What was given.
        value: f32,
        /// The least that it may be.
        least: f32,
    },
    /// A list is too short or too long.
    #[error("there must be from {least} to {most} {name}, but there are {count}")]
    #[non_exhaustive]
    Count {
        /// What is listed.
        name: &'static str,
        /// How many were given.
        count: usize,
        /// The fewest that there may be.
        least: usize,
        /// The most that there may be.
        most: usize,
    },
    /// A point is too far out, or not a number.
    #[error("point {index} must be finite and within ±{MOST_SIZE} m, but is {point}")]
    #[non_exhaustive]
    Point {
        /// Its place in the list.
        index: usize,
        /// What was given.
        point: Vec3,
    },
    /// A hull's points enclose no volume.
    #[error("a hull's points must enclose a volume, but they lie in one plane")]
    Flat,
    /// A triangle names a vertex that is not there.
    #[error("triangle {triangle} uses vertex {vertex}, but there are only {vertices} vertices")]
    #[non_exhaustive]
    Index {
        /// Its place in the list.
        triangle: usize,
        /// The index that it holds.
        vertex: u32,
        /// How many vertices were given.
        vertices: usize,
    },
    /// Every triangle of a mesh is a line or a point.
    #[error("a mesh needs a triangle with an area, but has none")]
    NoArea,
    /// A height field's last row is short.
    #[error("{heights} heights do not fill rows of {columns}")]
    #[non_exhaustive]
    Ragged {
        /// How many were given.
        heights: usize,
        /// How many make a row.
        columns: usize,
    },
    /// A scale is zero, huge or not a number.
    #[error("each part of a scale must be from 1e-6 to 1e6 in magnitude, but it is {0}")]
    Scale(Vec3),
    /// A half-space's normal is zero or not a number.
    #[error("a half-space's normal must be finite and not zero, but is {0}")]
    Normal(Vec3),
    /// A part lies too far out, or its transform is not a number.
    #[error("a part's transform must be finite and within ±{MOST_SIZE} m of its body")]
    Placement,
    /// A part of a compound cannot be used.
    #[error("part {index} of a compound {fault}")]
    #[non_exhaustive]
    Part {
        /// Its place in the list.
        index: usize,
        /// What is wrong with it.
        fault: &'static str,
    },
    /// What is no solid is to be rounded.
    #[error(
        "only a solid can have a border or a margin, but this is a mesh, a polyline or a half-space"
    )]
    Border,
    /// A polygon's points enclose no area.
    #[error("a polygon's points must enclose an area, but they lie on one line")]
    Collinear,
    /// A segment names a vertex that is not there.
    #[error("segment {segment} uses vertex {vertex}, but there are only {vertices} vertices")]
    #[non_exhaustive]
    Segment {
        /// Its place in the list.
        segment: usize,
        /// The index that it holds.
        vertex: u32,
        /// How many vertices were given.
        vertices: usize,
    },
    /// Every segment of a polyline is a point.
    #[error("a polyline needs a segment with a length, but has none")]
    NoLength,
    /// What was read from a file is no shape that Cairn could have made.
    #[error("a saved {0} is not sound")]
    Saved(&'static str),
}

impl ShapeError {
    /// Refuses a list whose length is out of `range`.
    #[doc(hidden)]
    pub fn check_count(
        name: &'static str,
        count: usize,
        range: RangeInclusive<usize>,
    ) -> Result<(), Self> {
        check_count(name, count, range)
    }
}

pub(crate) fn check_size(least: f32, name: &'static str, value: f32) -> Result<(), ShapeError> {
    let holds = (least..=MOST_SIZE).contains(&value);
    holds
        .then_some(())
        .ok_or(ShapeError::Size { name, value, least })
}

pub(crate) fn check_count(
    name: &'static str,
    count: usize,
    range: RangeInclusive<usize>,
) -> Result<(), ShapeError> {
    let holds = range.contains(&count);
    holds.then_some(()).ok_or(ShapeError::Count {
        name,
        count,
        least: *range.start(),
        most: *range.end(),
    })
}

pub(crate) fn is_in_range(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(MOST_SIZE)).all()
}

pub(crate) fn check_points(points: impl IntoIterator<Item = Vec3>) -> Result<(), ShapeError> {
    match (points.into_iter().enumerate()).find(|&(_, point)| !is_in_range(point)) {
        Some((index, point)) => Err(ShapeError::Point { index, point }),
        None => Ok(()),
    }
}

pub(crate) fn check_scale(scale: Vec3) -> Result<(), ShapeError> {
    let holds = is_in_range(scale) && scale.abs().min_element() >= 1e-6;
    holds.then_some(()).ok_or(ShapeError::Scale(scale))
}
