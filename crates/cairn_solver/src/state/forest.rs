//! A bounding volume hierarchy for each sector that has bodies, and one over those sectors.

use cairn_collision::bvh::Bvh;
use cairn_math::{SimdLevel, Vector, clone_in_place, dispatch};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::sector::{SectorAabb, SectorProbe};
use crate::id::put;

#[derive(Debug, Default)]
struct Sector {
    middle: Vector,
    tree: Bvh,
    /// The body of each of the tree's items.
    bodies: Vec<u32>,
    unused_items: Vec<u32>,
    is_edited: bool,
}

clone_in_place!(Sector {
    middle,
    tree,
    bodies,
    unused_items,
    is_edited
});

impl Sector {
    fn bounds(&self) -> SectorAabb {
        SectorAabb {
            sector: self.middle,
            local: self.tree.bounds(),
        }
    }
}

/// Where a body's box is kept.
#[derive(Clone, Copy, Debug)]
struct Home {
    sector: u32,
    item: u32,
}

impl Home {
    const NONE: Self = Self {
        sector: u32::MAX,
        item: 0,
    };
}

/// Boxes by body. Edits are seen after a [`commit`](Self::commit).
#[derive(Debug, Default)]
pub(crate) struct Forest {
    sectors: Vec<Sector>,
    unused_sectors: Vec<u32>,
    /// By the bits of their middles. Never iterated.
    indices: FxHashMap<[u32; 3], u32>,
    /// The sectors' boxes, from the world's centre. It is not kept while there is only one.
    top: Bvh,
    edited: Vec<u32>,
    homes: Vec<Home>,
}

clone_in_place!(Forest {
    sectors,
    unused_sectors,
    indices,
    top,
    edited,
    homes
});

fn key(middle: Vector) -> [u32; 3] {
    middle.to_array().map(f32::to_bits)
}

impl Forest {
    /// Adds a body, or changes its box.
    #[inline]
    pub fn set(&mut self, body: u32, bounds: SectorAabb) {
        let mut home = *self.homes.get(body as usize).unwrap_or(&Home::NONE);
        if (self.sectors.get(home.sector as usize)).is_none_or(|own| own.middle != bounds.sector) {
            home = self.rehome(body, bounds.sector);
        }
        self.edit(home.sector).tree.set(home.item, bounds.local);
    }

    /// Removes a body, if it is there.
    pub fn remove(&mut self, body: u32) {
        if let Some(home) = self.homes.get_mut(body as usize)
            && home.sector != Home::NONE.sector
        {
            let home = core::mem::replace(home, Home::NONE);
            let sector = self.edit(home.sector);
            sector.tree.remove(home.item);
            sector.unused_items.push(home.item);
        }
    }

    #[inline]
    fn edit(&mut self, index: u32) -> &mut Sector {
        let sector = &mut self.sectors[index as usize];
        if !core::mem::replace(&mut sector.is_edited, true) {
            self.edited.push(index);
        }
        sector
    }

    fn rehome(&mut self, body: u32, middle: Vector) -> Home {
        self.remove(body);
        let known = self.indices.get(&key(middle)).copied();
        let index = known.unwrap_or_else(|| self.open_sector(middle));
        let sector = &mut self.sectors[index as usize];
        let item = (sector.unused_items.pop()).unwrap_or(sector.bodies.len() as u32);
        put(&mut sector.bodies, item, body);
        let home = Home {
            sector: index,
            item,
        };
        (self.homes).resize(self.homes.len().max(body as usize + 1), Home::NONE);
        self.homes[body as usize] = home;
        home
    }

    fn open_sector(&mut self, middle: Vector) -> u32 {
        let index = self.unused_sectors.pop().unwrap_or_else(|| {
            if self.sectors.len() == 1 {
                // The first has yet to enter the top tree.
                self.edit(0);
            }
            self.sectors.push(Sector::default());
            self.sectors.len() as u32 - 1
        });
        self.sectors[index as usize].middle = middle;
        self.indices.insert(key(middle), index);
        index
    }

    pub fn commit(&mut self) {
        let has_top = self.sectors.len() > 1;
        for index in self.edited.drain(..) {
            let sector = &mut self.sectors[index as usize];
            sector.is_edited = false;
            sector.tree.commit();
            if sector.unused_items.len() == sector.bodies.len() {
                self.indices.remove(&key(sector.middle));
                self.unused_sectors.push(index);
                self.top.remove(index);
            } else if has_top {
                (self.top).set(index, sector.bounds().enclosure_in(Vector::ZERO));
            }
        }
        self.top.commit();
    }

    /// A box that holds all of them.
    pub fn bounds(&self) -> SectorAabb {
        match &self.sectors[..] {
            [only] => only.bounds(),
            _ => SectorAabb {
                sector: Vector::ZERO,
                local: self.top.bounds(),
            },
        }
    }

    /// Visits each body whose box meets `region`, in no set order.
    #[inline(always)]
    pub fn query(&self, simd: SimdLevel, region: SectorAabb, mut visit: impl FnMut(u32)) {
        self.query_while(simd, region, None, |body| {
            visit(body);
            true
        });
    }

    /// The same, until a visit returns false, and only for boxes of at least the `least_girth`. Says
    /// whether it got to the end.
    #[inline(always)]
    pub fn query_while(
        &self,
        simd: SimdLevel,
        region: SectorAabb,
        least_girth: Option<f32>,
        mut visit: impl FnMut(u32) -> bool,
    ) -> bool {
        let several;
        let near: &[u32] = if self.sectors.len() <= 1 {
            &[0][..self.sectors.len()]
        } else {
            several = self.sectors_near(simd, region);
            &several
        };
        near.iter().all(|&index| {
            let sector = &self.sectors[index as usize];
            let (local, bodies) = (region.test_in(sector.middle), sector.bodies.as_slice());
            dispatch!(simd, simd => sector.tree.query_while(simd, local, least_girth, |item| {
                visit(bodies[item as usize])
            }))
        })
    }

    fn sectors_near(&self, simd: SimdLevel, region: SectorAabb) -> SmallVec<[u32; 8]> {
        let (mut near, region) = (SmallVec::new(), region.enclosure_in(Vector::ZERO));
        dispatch!(simd, simd => self.top.query(simd, region, |index| near.push(index)));
        near
    }

    /// Visits each body whose box is within a finite limit of `probe`, in no set order. That is
    /// `start` at first, and a visit returns it from then on.
    pub fn search(
        &self,
        simd: SimdLevel,
        probe: &SectorProbe,
        start: f32,
        visit: &mut dyn FnMut(u32) -> f32,
    ) {
        let mut limit = start;
        let mut search_sector = |index: u32| {
            let sector = &self.sectors[index as usize];
            (sector.tree).search(simd, &probe.in_sector(sector.middle), limit, &mut |item| {
                limit = visit(sector.bodies[item as usize]);
                limit
            });
            limit
        };
        match self.sectors.len() {
            1 => _ = search_sector(0),
            _ => (self.top).search(
                simd,
                &probe.in_sector(Vector::ZERO),
                start,
                &mut search_sector,
            ),
        }
    }
}
