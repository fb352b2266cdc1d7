//! Pixel art, as text: a letter for each pixel.

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use cairn_examples::hex;

pub type Rows = &'static [&'static str];

fn color_of(letter: char) -> Color {
    hex(match letter {
        'k' => 0x2b2440,
        'w' => 0xffffff,
        'r' => 0xe8503a,
        'R' => 0xa8323a,
        's' => 0xffd2a6,
        'b' => 0x3f6fd8,
        'B' => 0x2c469c,
        'y' => 0xffd84a,
        'Y' => 0xd98a1f,
        't' => 0xe8b56e,
        'n' => 0xc0853f,
        'N' => 0x70432b,
        'g' => 0xb9c2d4,
        'G' => 0x5d6480,
        _ => return Color::NONE,
    })
}

/// These pictures, one above the other.
pub fn image(parts: &[Rows]) -> Image {
    let rows = parts.concat();
    let letters = rows.iter().flat_map(|row| row.chars());
    let pixels = letters.flat_map(|letter| color_of(letter).to_srgba().to_u8_array());
    let size = Extent3d {
        width: rows[0].len() as u32,
        height: rows.len() as u32,
        depth_or_array_layers: 1,
    };
    let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default());
    Image {
        sampler: ImageSampler::nearest(),
        ..Image::new(size, TextureDimension::D2, pixels.collect(), format, usage)
    }
}

pub const HEAD: Rows = &[
    "....kkkkk.....",
    "...kyyyyykk...",
    "..kyyyyyykwk..",
    "..kyyyyyykwk..",
    ".kYYYYYYYYYYk.",
    "..kNNssssskk..",
    "..kNsssksksk..",
    "..kNsssksksk..",
    "..kksssssssk..",
    "...kkssssRk...",
];

pub const TORSO: Rows = &[
    "..krrrrrrrrk..",
    ".krRkRRrrRk...",
    "krRkbbbbbbbk..",
    ".kkbBbbbbybk..",
    "..kbBbbbbbbk..",
    "..kksskbbbbk..",
    "...kssNNyNk...",
    "...kBBBBBBk...",
];

pub const STANDING: Rows = &[
    "...kBBkkBBk...",
    "...kBBkkBBk...",
    "...kBBkkBBk...",
    "...kNNkkNNk...",
    "...kNNNkNNNk..",
    "...kkkkkkkkk..",
];

pub const STRIDING: Rows = &[
    "...kBBBBBBBk..",
    ".kkBBBkkkBBBk.",
    "kNNBBk...kBBk.",
    "kNNkk....kNNkk",
    "kNk......kNNNk",
    ".k.......kkkkk",
];

pub const PASSING: Rows = &[
    "....kBBBBk....",
    "....kBBBBBk...",
    "...kNNkBBBk...",
    "...kNkkNNk....",
    "....k.kNNNk...",
    "......kkkkk...",
];

#[rustfmt::skip]
pub const CROUCHING: Rows = &[
    ".krrrrrrrrrk..",
    "krkbbbbbbsssk.",
    ".kNNBBBBNNNk..",
    ".kkkkkkkkkkk..",
];

pub const COIN: Rows = &[
    "...YYYY...",
    ".YYyyyyYY.",
    ".YywwyyyY.",
    "YywyyYyyyY",
    "YywyyYyyyY",
    "YyyyyYyyyY",
    "YyyyyYyyyY",
    ".YyyyyyyY.",
    ".YYyyyyYY.",
    "...YYYY...",
];

pub const CRATE: Rows = &[
    "NNNNNNNNNNNNNN",
    "NgttttttttttgN",
    "NtNNNNNNNNNNtN",
    "NtNnnnnnnttNtN",
    "NtNnnnnntttNtN",
    "NtNnnnntttNNtN",
    "NtNnnntttNnNtN",
    "NtNnntttNnnNtN",
    "NtNntttNnnnNtN",
    "NtNtttNnnnnNtN",
    "NtNttNnnnnnNtN",
    "NtNNNNNNNNNNtN",
    "NgttttttttttgN",
    "NNNNNNNNNNNNNN",
];

pub const PLANK: Rows = &[
    "tttttttttttttttN",
    "nnnnnnnnnnnnnnnN",
    "nNnnnttnnnnnnNnN",
    "nnnnnnnnnnttnnnN",
    "NNNNNNNNNNNNNNNN",
    "..NN........NN..",
];

pub const PLATFORM: Rows = &[
    "wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww",
    "gggggggggggggggggggggggggggggggggggggggggggggggg",
    "rrrrwwwwrrrrwwwwrrrrwwwwrrrrwwwwrrrrwwwwrrrrwwww",
    "rrrwwwwrrrrwwwwrrrrwwwwrrrrwwwwrrrrwwwwrrrrwwwwr",
    "RRggggRRRRggggRRRRggggRRRRggggRRRRggggRRRRggggRR",
    "kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk",
];

pub const BELT: Rows = &[
    "kkkkkkkkkkkkkkkk",
    "yykkkkkkyykkkkkk",
    "kyykkkkkkyykkkkk",
    "yykkkkkkyykkkkkk",
    "kkkkkkkkkkkkkkkk",
];

pub const ROLLERS: Rows = &[
    "GGGGGggggggGGGGG",
    "GGGGggggggggGGGG",
    "GGGGgggkkgggGGGG",
    "GGGGgggkkgggGGGG",
    "GGGGggggggggGGGG",
    "GGGGGggggggGGGGG",
    "kkkkkkkkkkkkkkkk",
    "GGGGGGGGGGGGGGGG",
    "GgGGGGGGGGGGGGgG",
    "GGGGGGGGGGGGGGGG",
    "kkkkkkkkkkkkkkkk",
];
