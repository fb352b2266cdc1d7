//! The scenes of two dimensions, and the shapes and bodies that they share.

mod churning;
mod impact;
mod linkages;
mod pyramids;
mod ragdoll;
mod tile_map;

use cairn_scene::{Body, BodyKind, Scene, Shape, Vec2};

use super::Entry;

pub const PLANAR: &[Entry] = &[
    ("large_pyramid_2d", pyramids::large_pyramid),
    ("many_pyramids_2d", pyramids::many_pyramids),
    ("joint_grid_2d", linkages::joint_grid),
    ("ragdoll_rain_2d", linkages::ragdoll_rain),
    ("smashed_wall_2d", impact::smashed_wall),
    ("spinner_2d", churning::spinner),
    ("tumbler_2d", churning::tumbler),
    ("tile_boxes_2d", tile_map::tile_boxes),
    ("tile_outlines_2d", tile_map::tile_outlines),
];

/// Sleep is off, or the engine that gives up first would win.
fn sleepless(steps: u32) -> Scene {
    let mut scene = Scene::planar(steps);
    scene.sleep = false;
    scene
}

fn body(shape: usize, position: Vec2) -> Body {
    Body::new(shape, position.extend(0.0))
}

fn add_static(scene: &mut Scene, shape: usize, position: Vec2) -> usize {
    scene.add_body(body(shape, position).with_kind(BodyKind::Static))
}

fn add_rectangle(scene: &mut Scene, size: [f32; 2]) -> usize {
    let size = size.into();
    scene.add_shape(Shape::Rectangle { size })
}

/// The corners of an upright rectangle, counter-clockwise.
fn corners(low: Vec2, high: Vec2) -> Vec<Vec2> {
    vec![low, low.with_x(high.x), high, high.with_x(low.x)]
}

/// The points of a grid with these counts along x and y, a row at a time from the bottom.
fn grid([across, up]: [u16; 2]) -> impl Iterator<Item = Vec2> {
    super::lattice([across, up, 1]).map(|point| point.truncate())
}
