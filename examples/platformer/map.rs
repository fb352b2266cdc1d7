//! The level, as text.

use bevy::prelude::*;

/// The side of a tile, in pixels.
pub const TILE: f32 = 16.0;
pub const WIDTH: f32 = TILE * MAP[0].len() as f32;

/// `#` earth, `/` and `\` slopes, `1` to `3` steps, `=` planks, `>` a conveyor, `H` a ferry, `L` a lift,
/// `c` crates, `o` coins, `T` trees, and `@` the start.
const MAP: [&str; 13] = [
    r"                                                           o    o       ",
    r"                     oo                          T o           /#\ oooT ",
    r"                    ====                        ####         ###########",
    r"               ooo                             ######      o ###########",
    r"               ===                             ######        ###   #####",
    r" T                        o o o  o o o         ######        ###oo #####",
    r"###               T    c                        o o o  c     ###########",
    r"####        /#######\ cc               T 123############## L ###########",
    r"####  T  @ /#############>>>>>> H      #################################",
    r"###############   #############        #################################",
    r"############## ooo ############        #################################",
    r"###############################        #################################",
    r"###############################        #################################",
];

/// The cells that hold any of these signs. Rows count upwards.
pub fn cells(signs: &str) -> impl Iterator<Item = IVec2> {
    MAP.iter().rev().zip(0..).flat_map(move |(row, y)| {
        let found = row.match_indices(move |sign| signs.contains(sign));
        found.map(move |(x, _)| ivec2(x as i32, y))
    })
}

/// The middle of a cell, in pixels.
pub fn center(cell: IVec2) -> Vec2 {
    (cell.as_vec2() + 0.5) * TILE
}
