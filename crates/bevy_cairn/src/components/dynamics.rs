//! How a body answers to forces, and the forces that it carries with it.

use bevy::prelude::*;
use cairn_solver::{Directed, builders};

/// The factor on a body's gravity, that of [fields](crate::ForceField) included.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct GravityScale(pub f32);

/// In 1/s, zero or more: left alone, a body's velocity falls as e^(−damping·t).
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct LinearDamping(pub f32);

/// In 1/s, zero or more: left alone, a body's spin falls as e^(−damping·t).
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct AngularDamping(pub f32);

/// The greatest speed of a dynamic body, in m/s.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct MaxLinearSpeed(pub f32);

impl Default for MaxLinearSpeed {
    fn default() -> Self {
        Self(f32::INFINITY)
    }
}

/// The greatest spin of a dynamic body, in rad/s.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct MaxAngularSpeed(pub f32);

impl Default for MaxAngularSpeed {
    fn default() -> Self {
        Self(f32::INFINITY)
    }
}

/// Of two dynamic bodies that touch, the one with more of this pushes the other and is not pushed
/// back. Joints take no notice of it. With any but the default of 0, a body is solved as
/// [`SolverChoice::Iterative`] says.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct Dominance(pub i8);

/// A body's coefficient in [air and water](crate::ForceField). Without it a ball has 0.47, a box
/// 1.05 and any other shape 0.8.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct DragCoefficient(pub f32);

/// Whether a dynamic body is held exactly, by the [direct solver](crate::PhysicsSettings::direct_solver).
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum SolverChoice {
    /// When more substeps would not hold it.
    #[default]
    Auto,
    /// Always, with its linkage and the bodies nearest to it, unless they are too thick a tangle.
    Direct,
    /// Never, and its load earns its island no more substeps. For debris and decoration.
    Iterative,
}

impl From<SolverChoice> for cairn_solver::SolverChoice {
    fn from(choice: SolverChoice) -> Self {
        match choice {
            SolverChoice::Auto => Self::Auto,
            SolverChoice::Direct => Self::Direct,
            SolverChoice::Iterative => Self::Iterative,
        }
    }
}

/// The world's axes along and about which a dynamic body cannot move.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct LockedAxes {
    /// Along x, y and z.
    pub translation: BVec3,
    /// About x, y and z.
    pub rotation: BVec3,
}

impl LockedAxes {
    /// It cannot turn.
    pub const ROTATION: Self = Self {
        translation: BVec3::FALSE,
        rotation: BVec3::TRUE,
    };
    /// It can only turn.
    pub const TRANSLATION: Self = Self {
        translation: BVec3::TRUE,
        rotation: BVec3::FALSE,
    };
    /// For a game seen from the side: it moves in x and y, and turns about z.
    pub const PLANE_XY: Self = Self {
        translation: BVec3::new(false, false, true),
        rotation: BVec3::new(true, true, false),
    };
    /// For a game seen from above: it moves in x and z, and turns about y.
    pub const PLANE_XZ: Self = Self {
        translation: BVec3::new(false, true, false),
        rotation: BVec3::new(true, false, true),
    };
}

/// A force on a body at every step. While it is not zero, the body stays awake.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ConstantForce {
    /// In N.
    pub force: Vec3,
    /// Whether it is in the body's axes, and so turns with it.
    pub is_local: bool,
    /// Where it acts, as a child's translation would be. With none, at the centre of mass.
    pub point: Option<Vec3>,
}

builders!(ConstantForce { with_point(point: Vec3) });

impl ConstantForce {
    /// In the world's axes.
    pub const fn new(force: Vec3) -> Self {
        Self {
            force,
            is_local: false,
            point: None,
        }
    }

    /// In the body's axes, as a thruster's is.
    pub const fn local(force: Vec3) -> Self {
        Self {
            is_local: true,
            ..Self::new(force)
        }
    }
}

/// A torque on a body at every step. While it is not zero, the body stays awake.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ConstantTorque {
    /// In N·m.
    pub torque: Vec3,
    /// Whether it is in the body's axes, and so turns with it.
    pub is_local: bool,
}

impl ConstantTorque {
    /// In the world's axes.
    pub const fn new(torque: Vec3) -> Self {
        Self {
            torque,
            is_local: false,
        }
    }

    /// In the body's axes.
    pub const fn local(torque: Vec3) -> Self {
        Self {
            torque,
            is_local: true,
        }
    }
}

pub(crate) fn directed(vector: Vec3, is_local: bool) -> Directed {
    if is_local {
        Directed::Local(vector)
    } else {
        Directed::World(vector)
    }
}

/// Makes a body attract the others that have it, by Newton's law. Set
/// [the constant](crate::PhysicsSettings::gravitational_constant) to suit your masses.
///
/// A static or kinematic body pulls too, with the mass that it would have.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Gravitation {
    /// Only bodies of one layer attract each other.
    pub layer: u8,
}

impl Gravitation {
    /// On this layer.
    pub const fn on_layer(layer: u8) -> Self {
        Self { layer }
    }
}

/// Makes a body a dipole at its centre of mass, which pushes, pulls and turns other magnets.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Magnet {
    /// From its south pole to its north in the body's axes, in A·m². Neodymium has about a million
    /// for each cubic metre.
    pub moment: Vec3,
    /// Two magnets act on each other within the lesser of their ranges, in m; any by default.
    pub range: f32,
    /// They act on each other if each is in a [layer](crate::CollisionLayers) that the other
    /// names here; all by default.
    pub layers: u32,
}

builders!(Magnet { with_range(range: f32), with_layers(layers: u32) });

impl Magnet {
    /// A magnet with this moment.
    pub const fn new(moment: Vec3) -> Self {
        Self {
            moment,
            range: f32::MAX,
            layers: u32::MAX,
        }
    }
}
