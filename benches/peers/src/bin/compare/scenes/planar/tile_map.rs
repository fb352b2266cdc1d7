//! One game's level and props, with the level made in the two ways that games make it.

use std::f32::consts::{PI, TAU};

use cairn_scene::{Body, BodyState, JointKind, Scene, Shape, Vec2, Vec3};
use fastrand::Rng;

use super::ragdoll::Ragdolls;
use super::{add_rectangle, add_static, body, corners, grid};
use crate::scenes::figures::{dynamic, farthest, joint_gap};
use crate::scenes::parts::{BodySettings, STEEL, WOOD, join};
use crate::scenes::{Benchmark, Figure, jitter, pick};

// In tiles of 1 m.
const WIDTH: u16 = 160;
const HEIGHT: u16 = 40;
const HIGHEST_GROUND: f32 = 10.0;
const LEDGE_LENGTH: f32 = 6.0;

/// A static square for each solid tile.
pub fn tile_boxes(rng: &mut Rng) -> Benchmark {
    let (mut scene, map) = (Scene::planar(600), Map::new(rng));
    let tile = add_rectangle(&mut scene, [1.0; 2]);
    for cell in grid([WIDTH, HEIGHT]).filter(|&cell| map.is_solid(cell)) {
        add_static(&mut scene, tile, cell + 0.5);
    }
    play(scene, map, rng)
}

/// A polyline along the ground, and one around each ledge.
pub fn tile_outlines(rng: &mut Rng) -> Benchmark {
    let (mut scene, map) = (Scene::planar(600), Map::new(rng));
    // From right to left, which has the ground on its left hand.
    let mut points = Vec::new();
    for (x, pair) in (1..WIDTH).zip(map.ground.windows(2)).rev() {
        if pair[0] != pair[1] {
            points.extend([pair[1], pair[0]].map(|y| Vec2::new(x.into(), y)));
        }
    }
    let ground = scene.add_shape(Shape::Polyline { points });
    add_static(&mut scene, ground, Vec2::ZERO);
    let mut points = corners(Vec2::ZERO, Vec2::new(LEDGE_LENGTH, 1.0));
    points.push(Vec2::ZERO);
    let ledge = scene.add_shape(Shape::Polyline { points });
    for &corner in &map.ledges {
        add_static(&mut scene, ledge, corner);
    }
    play(scene, map, rng)
}

/// Terraces between two walls, with ledges over them.
struct Map {
    /// The height of each column.
    ground: Vec<f32>,
    /// The lower left corner of each.
    ledges: Vec<Vec2>,
}

impl Map {
    fn new(rng: &mut Rng) -> Self {
        let (mut ground, mut height) = (vec![HEIGHT.into()], 6.0_f32);
        while ground.len() < WIDTH.into() {
            height = (height + pick(rng, &[-2.0, -1.0, 1.0, 2.0])).clamp(3.0, HIGHEST_GROUND);
            ground.resize(ground.len() + pick(rng, &[2, 3, 5, 8]), height);
        }
        ground.truncate(usize::from(WIDTH) - 1);
        ground.push(HEIGHT.into());
        let ledge = |cell: Vec2| {
            let x = 6.0 + 15.0 * cell.x + 6.0 * cell.y + pick(rng, &[0.0, 1.0, 2.0]);
            Vec2::new(x, HIGHEST_GROUND + 4.0 + 6.0 * cell.y)
        };
        let ledges = grid([10, 2]).map(ledge).collect();
        Self { ground, ledges }
    }

    /// Of the tile with this lower left corner. All that is beside or under the map is solid.
    fn is_solid(&self, cell: Vec2) -> bool {
        let on_ledge = |at: &Vec2| cell.y == at.y && (0.0..LEDGE_LENGTH).contains(&(cell.x - at.x));
        let column = self.ground.get(cell.x as usize);
        column.is_none_or(|&height| cell.y < height) || self.ledges.iter().any(on_ledge)
    }

    /// How far a point is from open air, up to 1 m.
    fn depth(&self, point: Vec2) -> f32 {
        let around = grid([3; 2]).map(|offset| point.floor() + offset - 1.0);
        let open = around.filter(|&cell| !self.is_solid(cell));
        let distances = open.map(|cell| point.distance(point.clamp(cell, cell + 1.0)));
        distances.fold(1.0, f32::min)
    }

    fn judge(&self, scene: &Scene, states: &[BodyState]) -> Vec<Figure> {
        let is_lost =
            |(_, state): &(&Body, &BodyState)| self.is_solid(state.position.truncate().floor());
        let depths = |(body, state): (&Body, &BodyState)| {
            [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y].map(|direction| {
                let local = (state.rotation.conjugate() * direction).truncate();
                let tip = farthest(&scene.shapes[body.shape], local).extend(0.0);
                self.depth((state.position + state.rotation * tip).truncate())
            })
        };
        let props = dynamic(scene, states);
        let held = props.clone().filter(|prop| !is_lost(prop));
        vec![
            Figure::count("bodies inside the level", props.filter(is_lost)),
            Figure::greatest("deepest in the level, mm", held.flat_map(depths)),
            joint_gap(scene, states),
        ]
    }
}

/// 300 props and eight ragdolls are thrown among five swinging ropes, and may sleep.
fn play(mut scene: Scene, map: Map, rng: &mut Rng) -> Benchmark {
    let corner = |k: u8| Vec2::from_angle(TAU * f32::from(k) / 6.0) * (0.4 + jitter(rng, 0.08));
    let points = (0..6).map(corner).collect();
    let shapes = [
        add_rectangle(&mut scene, [0.9; 2]),
        add_rectangle(&mut scene, [1.2, 0.25]),
        scene.add_shape(Shape::Circle { radius: 0.3 }),
        scene.add_shape(Shape::Polygon { points }),
        scene.add_shape(Shape::Stadium {
            radius: 0.25,
            length: 0.7,
        }),
    ];
    for cell in grid([75, 4]) {
        let mut prop = body(pick(rng, &shapes), 2.0 * cell + Vec2::new(6.0, 23.0));
        prop.angle = jitter(rng, PI);
        let thrown = prop.moving(Vec3::new(jitter(rng, 6.0), jitter(rng, 3.0), 0.0));
        scene.add_body(thrown.made_of(pick(rng, &[100.0, WOOD, WOOD, STEEL])));
    }
    let mut ragdolls = Ragdolls::new(&mut scene);
    for cell in grid([8, 1]) {
        let hips = 19.0 * cell + Vec2::new(12.0, 33.0);
        ragdolls.add(&mut scene, hips, jitter(rng, PI));
    }
    let hook = scene.add_shape(Shape::Circle { radius: 0.1 });
    let link = scene.add_shape(Shape::Stadium {
        radius: 0.08,
        length: 0.3,
    });
    for ledge in map.ledges[10..].iter().step_by(2) {
        let top = *ledge + Vec2::new(LEDGE_LENGTH - 0.5, -0.1);
        let mut last = add_static(&mut scene, hook, top);
        for down in grid([1, 10]) {
            let anchor = top - 0.45 * down;
            let swinging = body(link, anchor - 0.225 * Vec2::Y).moving(0.3 * down.y * Vec3::X);
            let next = scene.add_body(swinging);
            let hinge = JointKind::hinge(Vec3::Z, None);
            join(&mut scene, hinge, [last, next], anchor.extend(0.0));
            last = next;
        }
    }
    Benchmark::new(scene, move |scene, states| map.judge(scene, states))
}
