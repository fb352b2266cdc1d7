//! Greedy colouring: no two constraints of one colour share a dynamic body, so a colour can be
//! solved in lanes and on threads at once. A constraint keeps its colour for life.

use serde::{Deserialize, Serialize};

/// Colours are solved in rising order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Color(pub u8);

impl Color {
    /// From here on, one end is not dynamic. These come last, so that nothing is left pushed into
    /// the ground.
    const FIRST_ANCHORED: u8 = 48;

    /// For a constraint whose bodies have used up the others. The schedule spreads these out.
    pub const OVERFLOW: Self = Self(64);

    /// Whether one end of its constraints is not dynamic.
    #[inline]
    pub fn is_anchored(self) -> bool {
        (Self::FIRST_ANCHORED..Self::OVERFLOW.0).contains(&self.0)
    }

    /// Whether it could have been assigned to a constraint with these `dynamic` ends.
    pub fn suits(self, dynamic: [bool; 2]) -> bool {
        self == Self::OVERFLOW || self.is_anchored() != (dynamic == [true; 2])
    }
}

/// The colours in use.
#[derive(Clone, Debug, Default)]
pub struct Coloring {
    /// For each body, a bit for each colour among its constraints.
    used: Vec<u64>,
}

impl Coloring {
    /// The first colour that is free at those of `bodies` that are `dynamic`.
    #[inline]
    pub fn assign(&mut self, bodies: [u32; 2], dynamic: [bool; 2]) -> Color {
        self.make_room(bodies);
        let anchored = u64::MAX << Color::FIRST_ANCHORED;
        let palette = if dynamic == [true; 2] {
            !anchored
        } else {
            anchored
        };
        let free = palette & !(self.used[bodies[0] as usize] | self.used[bodies[1] as usize]);
        for (body, dynamic) in bodies.into_iter().zip(dynamic) {
            if dynamic {
                self.used[body as usize] |= free & free.wrapping_neg();
            }
        }
        Color(free.trailing_zeros() as u8)
    }

    /// Takes a given colour at those of `bodies` that are `dynamic`. Says whether it was free.
    pub fn claim(&mut self, bodies: [u32; 2], dynamic: [bool; 2], color: Color) -> bool {
        self.make_room(bodies);
        let Some(bit) = 1u64.checked_shl(color.0.into()) else {
            return color == Color::OVERFLOW;
        };
        let mut ends = bodies.into_iter().zip(dynamic).filter(|end| end.1);
        ends.all(|(body, _)| {
            self.used[body as usize] ^= bit;
            self.used[body as usize] & bit != 0
        })
    }

    fn make_room(&mut self, bodies: [u32; 2]) {
        let len = bodies[0].max(bodies[1]) as usize + 1;
        self.used.resize(len.max(self.used.len()), 0);
    }

    /// A dynamic body that two of these `constraints` of one colour share, or any body whose
    /// colours are not the ones that are noted for it.
    pub fn find_clash(
        &self,
        constraints: impl Iterator<Item = ([u32; 2], Color)>,
        is_dynamic: impl Fn(u32) -> bool,
    ) -> Option<u32> {
        let mut left = self.used.clone();
        for (bodies, color) in constraints.filter(|&(_, color)| color != Color::OVERFLOW) {
            for body in bodies.into_iter().filter(|&body| is_dynamic(body)) {
                match left.get_mut(body as usize) {
                    Some(colors) if *colors >> color.0 & 1 == 1 => *colors ^= 1 << color.0,
                    _ => return Some(body),
                }
            }
        }
        left.iter()
            .position(|&colors| colors != 0)
            .map(|body| body as u32)
    }

    /// Frees a colour that [`assign`](Self::assign) gave these bodies.
    #[inline]
    pub fn release(&mut self, bodies: [u32; 2], color: Color) {
        if color != Color::OVERFLOW {
            for body in bodies {
                self.used[body as usize] &= !(1 << color.0);
            }
        }
    }
}
