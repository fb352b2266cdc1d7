//! A scene as plain data, so that one that fails can be kept as a file and cut down in an editor.

use serde::{Deserialize, Serialize};

/// The kinds of scene. Seeds go through them in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Family {
    /// One prop is dropped or thrown.
    Drop,
    /// Props of mixed size, weight and bounce fall on each other.
    Pile,
    /// Blocks fall into a heap, and must fall asleep.
    Heap,
    /// Links with any joints fall from a hook, or onto the ground.
    Linkage,
    /// A kinematic body pushes, stirs or shakes props.
    Pusher,
}

/// Bodies and joints, and how they are stepped. Units are m, kg, s and rad, with y up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    /// What kind it is.
    pub family: Family,
    /// Whether it has two dimensions.
    #[serde(default)]
    pub is_planar: bool,
    /// Whether the direct solver is on.
    pub direct_solver: bool,
    /// Steps a second.
    pub rate: f32,
    /// How long it runs.
    pub seconds: f32,
    pub(crate) ground: Option<Ground>,
    pub(crate) pusher: Option<Pusher>,
    pub(crate) props: Vec<Prop>,
    pub(crate) joints: Vec<Joint>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ground {
    pub surface: Surface,
    pub friction: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Surface {
    /// A thick box that rises toward +x by this angle.
    Slab { slope: f32 },
    /// The same, as a half-space.
    HalfSpace { slope: f32 },
    /// A height field of square cells, with bumps of this height.
    Field { cell: f32, bumps: f32 },
    /// In the plane: a level row of separate square tiles.
    Tiles { cell: f32 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pusher {
    pub solid: Solid,
    pub position: [f32; 3],
    pub stroke: Stroke,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Stroke {
    /// Along x.
    Plough { speed: f32 },
    /// About the y axis.
    Stir { spin: f32 },
    /// About the z axis.
    Tumble { spin: f32 },
    /// To and fro, with this peak velocity.
    Shake { velocity: [f32; 3], hertz: f32 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Solid {
    Sphere { radius: f32 },
    Cuboid { size: [f32; 3] },
    Capsule { radius: f32, length: f32 },
    Cylinder { radius: f32, height: f32 },
    Cone { radius: f32, height: f32 },
    Hull { points: Vec<[f32; 3]> },
    Rectangle { size: [f32; 2], radius: f32 },
    Polygon { points: Vec<[f32; 2]>, radius: f32 },
    Ellipse { radii: [f32; 2] },
    Compound { parts: Vec<(Solid, [f32; 3])> },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Prop {
    pub solid: Solid,
    pub density: f32,
    pub friction: f32,
    pub restitution: f32,
    pub center_of_mass: Option<[f32; 3]>,
    pub position: [f32; 3],
    pub rotation: [f32; 4],
    pub velocity: [f32; 3],
    pub spin: [f32; 3],
    /// For moving and for turning.
    pub locks: [[bool; 3]; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Joint {
    /// A prop, or none for the world.
    pub first: Option<usize>,
    pub second: usize,
    /// On each body, in the world at the start.
    pub anchors: [[f32; 3]; 2],
    /// The frames' x axis.
    pub axis: [f32; 3],
    pub kind: Kind,
    pub motor: Option<Drive>,
}

/// Limits are as far each way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Kind {
    Ball {
        cone: Option<f32>,
        twist: Option<f32>,
    },
    Hinge {
        limit: Option<f32>,
    },
    Slider {
        limit: f32,
    },
    Fixed,
    Distance {
        range: [f32; 2],
    },
    Gear {
        ratio: f32,
    },
    /// A generic joint that slides along x, and turns about y and z.
    Cardan {
        travel: f32,
        swing: f32,
    },
}

/// It acts on the first free axis of its joint, or on all three of a ball's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Drive {
    Velocity {
        speed: f32,
        force: f32,
    },
    Position {
        target: f32,
        speed: f32,
        force: f32,
    },
    /// It is relaxed at the start.
    Spring {
        stiffness: f32,
        damping: f32,
    },
}

impl Surface {
    /// The cells along each side of a height field.
    pub const CELLS: usize = 40;

    /// How far it reaches from the origin along x and z.
    pub fn reach(self) -> f32 {
        match self {
            Self::Field { cell, .. } | Self::Tiles { cell } => 0.5 * Self::CELLS as f32 * cell,
            _ => 150.0,
        }
    }

    /// Of a field, the height of the corner so many cells from the origin. None is above zero.
    pub fn corner(bumps: f32, [i, j]: [f32; 2]) -> f32 {
        0.5 * bumps * ((1.3 * i).sin() * (0.9 * j + 0.4 * i).cos() - 1.0)
    }

    pub fn height(self, x: f32, z: f32) -> f32 {
        match self {
            Self::Slab { slope } | Self::HalfSpace { slope } => x * slope.tan(),
            Self::Tiles { .. } => 0.0,
            Self::Field { cell, bumps } => {
                let [i, j] = [x / cell, z / cell].map(f32::floor);
                let (u, v) = (x / cell - i, z / cell - j);
                let at = |right: f32, far: f32| Self::corner(bumps, [i + right, j + far]);
                let (right, far) = (at(1.0, 0.0), at(0.0, 1.0));
                match u + v < 1.0 {
                    true => at(0.0, 0.0) * (1.0 - u - v) + right * u + far * v,
                    false => at(1.0, 1.0) * (u + v - 1.0) + right * (1.0 - v) + far * (1.0 - u),
                }
            }
        }
    }
}
