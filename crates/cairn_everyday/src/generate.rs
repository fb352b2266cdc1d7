//! Draws scenes over the whole range that games use.

mod dice;
mod linkages;
mod props;

use cairn_solver::Vec3;

use crate::scene::{Family, Ground, Pusher, Scene, Solid, Stroke, Surface};
use dice::Dice;

const FAMILIES: [Family; 5] = [
    Family::Drop,
    Family::Pile,
    Family::Heap,
    Family::Linkage,
    Family::Pusher,
];

const RATES: [f32; 8] = [30.0, 30.0, 50.0, 60.0, 64.0, 64.0, 120.0, 240.0];

impl Scene {
    /// The scene of a seed, at default settings.
    pub fn generate(seed: u64) -> Self {
        Self::draw(seed, false)
    }

    /// The same in two dimensions.
    pub fn generate_planar(seed: u64) -> Self {
        Self::draw(seed, true)
    }

    fn draw(seed: u64, is_planar: bool) -> Self {
        let mut dice = Dice::new(seed, is_planar);
        let mut scene = Self {
            family: FAMILIES[(seed % FAMILIES.len() as u64) as usize],
            is_planar,
            direct_solver: true,
            rate: dice.pick(&RATES),
            seconds: 4.0,
            ground: Some(ground(&mut dice)),
            pusher: None,
            props: Vec::new(),
            joints: Vec::new(),
        };
        match scene.family {
            Family::Drop => scene.drop(&mut dice),
            Family::Pile => scene.pile(&mut dice),
            Family::Heap => scene.heap(&mut dice),
            Family::Linkage => scene.linkage(&mut dice),
            Family::Pusher => scene.pushed(&mut dice),
        }
        scene
    }

    fn drop(&mut self, dice: &mut Dice) {
        let longest = dice.spread(0.05, 2.5);
        let mut prop = dice.any_prop(longest, Vec3::Y * (longest + 0.3));
        prop.position[1] += dice.between(0.0, 6.0);
        prop.restitution = dice.pick(&[0.0, 0.0, 0.3, 0.8]);
        if dice.chance(0.5) {
            prop.velocity = (dice.direction() * dice.between(0.0, 12.0)).into();
            prop.spin = (dice.axis() * dice.between(0.0, 15.0)).into();
        }
        if dice.chance(0.25) {
            dice.lock(&mut prop);
        }
        self.props.push(prop);
    }

    fn pile(&mut self, dice: &mut Dice) {
        let (longest, restitution) = (dice.spread(0.2, 1.5), dice.pick(&[0.0, 0.3, 0.8]));
        let locked_share = dice.pick(&[0.0, 0.0, 0.2]);
        for index in 0..dice.count(2..=24) {
            let (size, place) = (dice.between(0.3, 1.0), dice.in_column(index));
            let mut prop = dice.any_prop(size * longest, place * longest);
            prop.restitution = restitution;
            if dice.chance(locked_share) {
                dice.lock(&mut prop);
            }
            self.props.push(prop);
        }
    }

    fn heap(&mut self, dice: &mut Dice) {
        self.seconds = 15.0;
        if let Some(ground) = &mut self.ground {
            ground.friction = 0.6;
        }
        let longest = dice.spread(0.2, 1.0);
        for index in 0..dice.count(8..=32) {
            let size = [(); 3].map(|()| longest * dice.between(0.2, 1.0));
            let place = dice.in_column(index) * longest;
            let mut block = dice.prop(dice.block(size), place);
            block.friction = 0.6;
            self.props.push(block);
        }
    }

    /// The ground is level, so that the work that the pusher does follows from the props' momentum.
    fn pushed(&mut self, dice: &mut Dice) {
        let (longest, restitution) = (dice.spread(0.2, 1.0), dice.pick(&[0.0, 0.0, 0.5]));
        for index in 0..dice.count(2..=16) {
            let (size, place) = (dice.between(0.3, 1.0), dice.in_column(index));
            let mut prop = dice.any_prop(size * longest, place * longest);
            prop.restitution = restitution;
            self.props.push(prop);
        }
        let cuboid = |dice: &Dice, size: [f32; 3]| dice.block(size.map(|length| length * longest));
        let pace = dice.spread(0.3, 6.0);
        let (solid, position, stroke) = match dice.count(0..=2) {
            0 => {
                let behind = -2.5 * longest - pace;
                let stroke = Stroke::Plough { speed: pace };
                (
                    cuboid(dice, [0.5, 3.0, 12.0]),
                    [behind, longest, 0.0],
                    stroke,
                )
            }
            1 if dice.is_planar => {
                let spin = pace / (32.0 * longest);
                (drum(dice, longest), [0.0; 3], Stroke::Tumble { spin })
            }
            1 => {
                let spin = pace / (5.0 * longest);
                (
                    cuboid(dice, [10.0, 1.6, 0.4]),
                    [0.0; 3],
                    Stroke::Stir { spin },
                )
            }
            _ => {
                let velocity = (dice.direction() * pace.min(2.0)).into();
                let hertz = dice.spread(0.3, 3.0);
                (
                    tray(dice, longest),
                    [0.0; 3],
                    Stroke::Shake { velocity, hertz },
                )
            }
        };
        let flat = [
            Surface::Slab { slope: 0.0 },
            Surface::Field {
                cell: 2.0,
                bumps: 0.0,
            },
        ];
        let (surface, friction) = (dice.pick(&flat), dice.pick(&[0.0, 0.6]));
        let has_ground = !matches!(stroke, Stroke::Shake { .. } | Stroke::Tumble { .. });
        self.ground = has_ground.then_some(Ground { surface, friction });
        self.pusher = Some(Pusher {
            solid,
            position,
            stroke,
        });
    }
}

fn ground(dice: &mut Dice) -> Ground {
    let slope = dice.pick(&[0.0, 1.0]) * dice.between(0.0, 0.35);
    let cell = dice.spread(0.4, 5.0);
    let bumps = dice.pick(&[0.0, 0.3]) * cell.min(2.0) * dice.between(0.0, 1.0);
    let field = Surface::Field { cell, bumps };
    let surfaces = [
        Surface::Slab { slope },
        Surface::HalfSpace { slope },
        field,
        if dice.is_planar {
            Surface::Tiles { cell }
        } else {
            field
        },
    ];
    Ground {
        surface: dice.pick(&surfaces),
        friction: dice.pick(&[0.05, 0.6, 0.6, 1.0]),
    }
}

/// An open box, with its floor's top at y = 0, for props up to `unit` long.
fn tray(dice: &Dice, unit: f32) -> Solid {
    let mut walls = vec![([7.0, 0.5, 7.0], [0.0, -0.25, 0.0])];
    for side in [-3.25, 3.25] {
        walls.push(([0.5, 12.0, 7.0], [side, 6.0, 0.0]));
        walls.extend((!dice.is_planar).then_some(([7.0, 12.0, 0.5], [0.0, 6.0, side])));
    }
    walled(dice, unit, &walls)
}

/// A closed square around the origin, with room for a planar column of props up to `unit` long.
fn drum(dice: &Dice, unit: f32) -> Solid {
    let walls = [-32.5, 32.5].map(|side| {
        [
            ([1.0, 66.0, 0.0], [side, 0.0, 0.0]),
            ([66.0, 1.0, 0.0], [0.0, side, 0.0]),
        ]
    });
    walled(dice, unit, walls.as_flattened())
}

/// Blocks by their sizes and places, in `unit`s.
fn walled(dice: &Dice, unit: f32, walls: &[([f32; 3], [f32; 3])]) -> Solid {
    let part = |&(size, position): &([f32; 3], [f32; 3])| {
        let [size, position] = [size, position].map(|lengths| lengths.map(|length| length * unit));
        (dice.block(size), position)
    };
    Solid::Compound {
        parts: walls.iter().map(part).collect(),
    }
}
