//! Newton's gravitation between many bodies, by the tree code of Barnes and Hut.
//!
//! The bodies are halved again and again, down to leaves that fill a block of lanes. Each leaf
//! walks the tree once for all its bodies, and takes a far cell as one mass at its centre.

use core::ops::Range;

use cairn_collision::bvh::Aabb;
use cairn_math::{LANES, Lanes, Real, Simd, Vector, dispatch, each_part};

use crate::parallel::{Executor, share};
use crate::settings::Settings;
use crate::tuning::features::{FEW_MASSES, OPENING_ANGLE};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mass {
    pub body: u32,
    pub position: Vector,
    /// In kg.
    pub mass: f32,
}

#[derive(Clone, Debug)]
struct Cell {
    center: Vector,
    mass: f32,
    /// From the centre to the farthest corner of its box.
    radius: f32,
    members: Range<usize>,
    /// The first cell after this one's own.
    next: usize,
}

/// Scratch.
#[derive(Clone, Debug, Default)]
pub(crate) struct Gravitation {
    pub masses: Vec<Mass>,
    /// Each cell comes before its two halves.
    cells: Vec<Cell>,
    /// For each block of masses.
    accelerations: Vec<Vector<Lanes>>,
}

impl Gravitation {
    /// The acceleration of each of `masses`, which it sorts.
    pub fn solve(
        &mut self,
        settings: &Settings,
        executor: &dyn Executor,
    ) -> impl Iterator<Item = (Mass, Vector)> {
        self.cells.clear();
        self.split(0..self.masses.len());
        let mut accelerations = core::mem::take(&mut self.accelerations);
        accelerations.resize(self.masses.len().div_ceil(LANES), Vector::default());
        let leaves = self.masses.chunks(LANES).zip(&mut accelerations);
        share(executor, leaves, FEW_MASSES / LANES, |(leaf, sums)| {
            *sums = dispatch!(settings.simd, simd => self.pull_on(simd, leaf, settings));
        });
        self.accelerations = accelerations;
        let masses = self.masses.iter().enumerate();
        masses.map(|(index, &mass)| (mass, self.accelerations[index / LANES].lane(index % LANES)))
    }

    fn split(&mut self, members: Range<usize>) {
        let (index, own) = (self.cells.len(), &mut self.masses[members.clone()]);
        let bounds = bounds_of(own);
        self.cells.push(Cell {
            center: bounds.min,
            mass: 0.0,
            radius: 0.0,
            members: members.clone(),
            next: 0,
        });
        let (center, mass) = if own.len() <= LANES {
            // The order that a selection leaves is not the same on every platform.
            own.sort_unstable_by_key(|mass| mass.body);
            center_of(bounds.min, own.iter().map(|own| (own.position, own.mass)))
        } else {
            let size = (bounds.max - bounds.min).to_array();
            let axis = (0..3).fold(
                0,
                |best, axis| if size[axis] > size[best] { axis } else { best },
            );
            let (half, along) = ((own.len() / 2).next_multiple_of(LANES), |mass: &Mass| {
                mass.position.to_array()[axis]
            });
            own.select_nth_unstable_by(half, |a, b| {
                along(a).total_cmp(&along(b)).then(a.body.cmp(&b.body))
            });
            self.split(members.start..members.start + half);
            self.split(members.start + half..members.end);
            let halves = [index + 1, self.cells[index + 1].next].map(|half| &self.cells[half]);
            center_of(
                bounds.min,
                halves.into_iter().map(|half| (half.center, half.mass)),
            )
        };
        let next = self.cells.len();
        let cell = &mut self.cells[index];
        cell.radius = (bounds.max - center).greater(center - bounds.min).length();
        (cell.center, cell.mass, cell.next) = (center, mass, next);
    }

    #[inline(always)]
    fn pull_on<S: Simd>(&self, simd: S, leaf: &[Mass], settings: &Settings) -> Vector<Lanes> {
        let (mut places, mut sums) = (Vector::<Lanes>::default(), Vector::<Lanes>::default());
        for (lane, own) in leaf.iter().enumerate() {
            places.set_lane(lane, own.position);
        }
        let (Aabb { min, max }, mut index) = (bounds_of(leaf), 0);
        let softening = settings.gravitation_softening * settings.gravitation_softening;
        while let Some(cell) = self.cells.get(index) {
            let distance = (cell.center - cell.center.greater(min).lesser(max)).length();
            let whole = [Mass {
                body: 0,
                position: cell.center,
                mass: cell.mass,
            }];
            let sources =
                if self.masses.len() > FEW_MASSES && cell.radius < OPENING_ANGLE * distance {
                    &whole[..]
                } else if cell.members.len() <= LANES {
                    &self.masses[cell.members.clone()]
                } else {
                    index += 1;
                    continue;
                };
            for part in each_part(simd, leaf.len()) {
                let (place, mut sum) = (places.load(part), sums.load(part));
                for source in sources {
                    // A body's own offset is zero, and so is its pull on itself.
                    let offset = source.position.broadcast(place.x) - place;
                    let nearness = (offset.length_squared() + softening)
                        .sqrt()
                        .inverse_or_zero();
                    sum += offset
                        * nearness
                        * (nearness * (source.mass * settings.gravitational_constant) * nearness);
                }
                sums.store(part, sum);
            }
            index = cell.next;
        }
        sums
    }
}

#[inline]
fn bounds_of(masses: &[Mass]) -> Aabb {
    let points = masses.iter().map(|own| Aabb {
        min: own.position,
        max: own.position,
    });
    points.fold(Aabb::EMPTY, Aabb::union)
}

/// The centre of some masses, and their sum. With no mass the centre is `start`.
fn center_of(start: Vector, masses: impl Iterator<Item = (Vector, f32)>) -> (Vector, f32) {
    masses.fold((start, 0.0), |(center, total), (position, mass)| {
        (
            center + (position - center) * (mass * (total + mass).inverse_or_zero()),
            total + mass,
        )
    })
}
