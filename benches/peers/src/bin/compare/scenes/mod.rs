//! The timed scenes. To add one, write a function that returns a [`Benchmark`] and list it here.

mod figures;
mod heaps;
mod joint_grid;
mod levels;
mod linkages;
mod open_world;
mod parts;
mod planar;
mod props;
mod pyramids;
mod ragdolls;
mod toppling;

use cairn_scene::{Body, BodyKind, BodyState, Quat, Scene, Shape, Vec3};
use fastrand::Rng;

pub use figures::Figure;
use planar::PLANAR;

/// A scene's name, and its builder.
pub type Entry = (&'static str, fn(&mut Rng) -> Benchmark);

const SETS: [(&str, &[Entry]); 3] = [("stress", STRESS), ("games", GAMES), ("2d", PLANAR)];

/// Thousands of bodies, which load one part of an engine at a time.
const STRESS: &[Entry] = &[
    ("thousand_boxes", heaps::thousand_boxes),
    ("large_pyramid", pyramids::large_pyramid),
    ("many_pyramids", pyramids::many_pyramids),
    ("mixed_pile", heaps::mixed_pile),
    ("hull_pile", heaps::hull_pile),
    ("mixer", heaps::mixer),
    ("joint_grid", joint_grid::joint_grid),
    ("ragdolls", ragdolls::ragdolls),
    ("open_world", open_world::open_world),
];

/// What games hold, from ten bodies up.
const GAMES: &[Entry] = &[
    ("small_game", levels::small_game),
    ("toppling_towers", toppling::toppling_towers),
    ("swinging_chains", linkages::swinging_chains),
    ("junk_heap", props::junk_heap),
    ("carts", linkages::carts),
    ("rockslide", levels::rockslide),
    ("fine_floor", levels::fine_floor),
    ("shrapnel", props::shrapnel),
    ("demolition", toppling::demolition),
    ("seesaw", linkages::seesaw),
    ("tabletop", props::tabletop),
    ("knocked_stack", toppling::knocked_stack),
    ("crate_wall", toppling::crate_wall),
    ("block_towers", toppling::block_towers),
    ("dominoes", toppling::dominoes),
    ("barrel_stairs", levels::barrel_stairs),
    ("rope_bridges", linkages::rope_bridges),
    ("shop_fronts", linkages::shop_fronts),
    ("furniture_pile", linkages::furniture_pile),
    ("coin_bowl", levels::coin_bowl),
    ("ragdoll_slope", levels::ragdoll_slope),
    ("ruins", props::ruins),
];

/// Every set's name, then every scene's.
pub fn names() -> impl Iterator<Item = &'static str> {
    let sets = SETS.iter().map(|set| set.0);
    sets.chain(chosen(&[]).map(|entry| entry.0))
}

/// The scenes that are named, or whose set is. With no names, all of them.
pub fn chosen(names: &[String]) -> impl Iterator<Item = Entry> {
    let named = |name: &str| names.is_empty() || names.iter().any(|given| given == name);
    SETS.into_iter().flat_map(move |(set, entries)| {
        let entries = entries.iter().copied();
        entries.filter(move |entry| named(set) || named(entry.0))
    })
}

type Judge = dyn Fn(&Scene, &[BodyState]) -> Vec<Figure>;

/// A scene, and how to tell from its last frame that an engine really did the work.
pub struct Benchmark {
    pub scene: Scene,
    judge: Box<Judge>,
}

impl Benchmark {
    fn new(scene: Scene, judge: impl Fn(&Scene, &[BodyState]) -> Vec<Figure> + 'static) -> Self {
        let judge = Box::new(judge);
        Self { scene, judge }
    }

    pub fn figures(&self, last_frame: &[BodyState]) -> Vec<Figure> {
        (self.judge)(&self.scene, last_frame)
    }
}

/// Sleep is off, or the engine that gives up first would win.
fn sleepless(steps: u32) -> Scene {
    let mut scene = Scene::new(steps);
    scene.sleep = false;
    scene
}

fn add_cube(scene: &mut Scene, edge: f32) -> usize {
    let size = Vec3::splat(edge);
    scene.add_shape(Shape::Cuboid { size })
}

fn add_static_box(scene: &mut Scene, size: Vec3, center: Vec3) {
    let shape = scene.add_shape(Shape::Cuboid { size });
    scene.add_body(Body::new(shape, center).with_kind(BodyKind::Static));
}

/// Its top is at y = 0.
fn add_ground(scene: &mut Scene) {
    add_static_box(scene, Vec3::new(400.0, 2.0, 400.0), Vec3::NEG_Y);
}

/// The points of a lattice with these counts along x, y and z, a layer at a time from the bottom.
fn lattice([across, up, deep]: [u16; 3]) -> impl Iterator<Item = Vec3> {
    let row = move |y, x| (0..deep).map(move |z| Vec3::from([x, y, z].map(f32::from)));
    (0..up).flat_map(move |y| (0..across).flat_map(move |x| row(y, x)))
}

/// Uniform between `-reach` and `reach`.
fn jitter(rng: &mut Rng, reach: f32) -> f32 {
    reach * (2.0 * rng.f32() - 1.0)
}

/// Uniform over all attitudes: the direction of a point in a four-dimensional ball.
fn random_rotation(rng: &mut Rng) -> Quat {
    loop {
        let point = Quat::from_array([(); 4].map(|()| jitter(rng, 1.0)));
        if (0.1..1.0).contains(&point.length()) {
            return point.normalize();
        }
    }
}

fn random_direction(rng: &mut Rng) -> Vec3 {
    random_rotation(rng) * Vec3::X
}

/// Drawn as a `u32`, so that a seed gives the same scene on every platform.
fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.u32(..choices.len() as u32) as usize]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build(name: &str, seed: u64) -> Benchmark {
        let (_, build) = chosen(&[name.to_owned()]).next().unwrap();
        build(&mut Rng::with_seed(seed))
    }

    fn at_start(scene: &Scene) -> Vec<BodyState> {
        let state = |body: &Body| {
            let spin = body.angular_velocity;
            BodyState::new(body.position, body.orientation(), body.velocity, spin)
        };
        scene.bodies.iter().map(state).collect()
    }

    /// The named figure if the last body alone has moved, by `shift`.
    fn figure_after(scene: &str, shift: Vec3, figure: &str) -> f32 {
        let benchmark = build(scene, 1);
        let mut states = at_start(&benchmark.scene);
        states.last_mut().unwrap().position += shift;
        let figures = benchmark.figures(&states);
        figures.iter().find(|f| f.name == figure).unwrap().value
    }

    #[test]
    fn scenes_are_valid_and_of_the_documented_size() {
        let sizes = chosen(&[]).map(|(name, _)| {
            let scene = build(name, 1).scene;
            scene.validate().unwrap();
            let dynamic = figures::dynamic(&scene, &at_start(&scene)).count();
            (dynamic, scene.joints.len())
        });
        let documented = [
            (1000, 0),
            (5050, 0),
            (10_780, 0),
            (8000, 0),
            (2700, 0),
            (2744, 0),
            (9900, 19_701),
            (4400, 4000),
            (9200, 0),
            (164, 40),
            (2100, 0),
            (4000, 4000),
            (2000, 0),
            (1500, 1200),
            (1000, 0),
            (200, 0),
            (3000, 0),
            (2401, 0),
            (8, 1),
            (10, 0),
            (13, 0),
            (301, 0),
            (330, 0),
            (400, 0),
            (60, 0),
            (168, 248),
            (160, 140),
            (240, 192),
            (400, 0),
            (264, 240),
            (150, 0),
            (5050, 0),
            (22_000, 0),
            (9988, 19_800),
            (11_000, 10_000),
            (9601, 0),
            (3000, 0),
            (2025, 0),
            (438, 130),
            (438, 130),
        ];
        assert_eq!(sizes.collect::<Vec<_>>(), documented);
    }

    #[test]
    fn sets_and_scenes_are_chosen_by_name_and_once_each() {
        let choose = |names: &[&str]| {
            let names = Vec::from_iter(names.iter().map(|&name| name.to_owned()));
            Vec::from_iter(chosen(&names).map(|entry| entry.0))
        };
        assert_eq!(choose(&["carts", "mixer"]), ["mixer", "carts"]);
        assert_eq!(choose(&["games", "carts"]).len(), GAMES.len());
        assert_eq!(
            [choose(&["stress"]), choose(&["games"]), choose(&["2d"])].concat(),
            choose(&[])
        );
    }

    #[test]
    fn no_game_starts_with_an_error() {
        for (name, _) in GAMES {
            let benchmark = build(name, 1);
            for figure in benchmark.figures(&at_start(&benchmark.scene)) {
                let should_fall = figure.name.ends_with("standing");
                assert_eq!(figure.value > 0.1, should_fall, "{name}: {figure:?}");
            }
        }
    }

    #[test]
    fn no_planar_scene_starts_with_an_error() {
        for (name, _) in PLANAR {
            let benchmark = build(name, 1);
            for figure in benchmark.figures(&at_start(&benchmark.scene)) {
                assert!(figure.value.abs() < 0.1, "{name}: {figure:?}");
            }
        }
    }

    #[test]
    fn planar_figures_see_one_misplaced_body() {
        // The last body is put upright at a place. It is a limb, a brick, a square or a link.
        let ram = build("smashed_wall_2d", 1).scene.bodies[0].position;
        for (scene, [x, y], figure, expected) in [
            ("ragdoll_rain_2d", [0.0, 79.0], "fallen bodies", 1.0),
            (
                "ragdoll_rain_2d",
                [0.0, 80.2],
                "deepest in the ground",
                20.0,
            ),
            ("smashed_wall_2d", [ram.x, ram.y + 5.2], "deepest in", 50.0),
            ("spinner_2d", [20.0, 20.0], "escaped bodies", 1.0),
            ("tumbler_2d", [0.0, 8.9], "deepest in a wall", 25.0),
            ("tile_boxes_2d", [80.0, 2.0], "bodies inside", 1.0),
            ("tile_outlines_2d", [-9.0, 20.0], "bodies inside", 1.0),
            ("tile_outlines_2d", [1.05, 30.0], "deepest in", 30.0),
        ] {
            let benchmark = build(scene, 1);
            let mut states = at_start(&benchmark.scene);
            let last = states.last_mut().unwrap();
            (last.position, last.rotation) = (Vec3::new(x, y, 0.0), Quat::IDENTITY);
            let figures = benchmark.figures(&states);
            let found = figures.iter().find(|f| f.name.starts_with(figure)).unwrap();
            assert!((found.value - expected).abs() < 0.1, "{scene}: {found:?}");
        }
    }

    #[test]
    fn the_two_tile_maps_hold_the_same_props() {
        let [boxes, outlines] = ["tile_boxes_2d", "tile_outlines_2d"].map(|name| {
            let scene = build(name, 1).scene;
            let states = at_start(&scene);
            let props = figures::dynamic(&scene, &states);
            Vec::from_iter(props.map(|(body, state)| (scene.shapes[body.shape].clone(), *state)))
        });
        assert_eq!(boxes, outlines);
    }

    #[test]
    fn the_seed_alone_decides_a_scene() {
        for (name, _) in chosen(&[]) {
            assert!(build(name, 1).scene == build(name, 1).scene, "{name}");
            assert!(build(name, 1).scene != build(name, 2).scene, "{name}");
        }
    }

    #[test]
    fn figures_see_one_misplaced_body() {
        for (scene, shift, figure, before, after) in [
            ("large_pyramid", -0.25, "drift, mm", 0.0, 250.0),
            ("joint_grid", -0.5, "widest joint gap, mm", 0.0, 500.0),
            ("thousand_boxes", -50.0, "escaped bodies", 0.0, 1.0),
            ("mixer", 1.25, "deepest in a wall, mm", 0.0, 150.0),
            ("ragdolls", -20.0, "fallen bodies", 0.0, 1.0),
            ("open_world", -1.0, "fallen bodies", 0.0, 1.0),
            (
                "knocked_stack",
                -0.1,
                "deepest in the ground, mm",
                0.0,
                100.0,
            ),
            ("dominoes", -0.2, "dominoes left standing", 400.0, 399.0),
            ("barrel_stairs", -0.6, "fallen bodies", 0.0, 1.0),
        ] {
            for (shift, expected) in [(0.0, before), (shift, after)] {
                let value = figure_after(scene, Vec3::Y * shift, figure);
                assert!((value - expected).abs() < 0.1, "{scene}: {value}");
            }
        }
    }
}
