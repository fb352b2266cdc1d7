//! How each figure holds itself, in metres. On the cliff top, y = 0 is the rock and x is downhill.

use bevy::prelude::*;

/// A figure is one rigid box to the solver, and limbs to the eye.
pub struct Stance {
    /// The box.
    pub size: Vec3,
    pub centre: Vec3,
    /// Where it is joined to its neighbours towards T3 and towards B3.
    pub upper_grip: Vec3,
    pub lower_grip: Vec3,
    pub head: Vec3,
    /// Where the face points.
    pub gaze: Vec3,
    /// Shoulder, elbow and hand.
    pub arms: [[Vec3; 3]; 2],
    /// Hip, knee and ankle.
    pub legs: [[Vec3; 3]; 2],
}

/// A limb, and its mirror image along z.
const fn pair([a, b, c]: [Vec3; 3]) -> [[Vec3; 3]; 2] {
    [
        [a, b, c],
        [
            vec3(a.x, a.y, -a.z),
            vec3(b.x, b.y, -b.z),
            vec3(c.x, c.y, -c.z),
        ],
    ]
}

/// Heels dug in, pulling with both hands.
#[rustfmt::skip]
pub const LEANING_BACK: Stance = Stance {
    size: vec3(1.2, 1.3, 0.5),
    centre: vec3(-0.2, 0.65, 0.0),
    upper_grip: Vec3::ZERO,
    lower_grip: vec3(0.0, 0.78, 0.0),
    head: vec3(-0.63, 1.33, 0.0),
    gaze: vec3(1.0, 0.1, 0.4),
    arms: pair([vec3(-0.55, 1.1, 0.18), vec3(-0.29, 0.92, 0.14), vec3(-0.03, 0.78, 0.04)]),
    legs: [
        [vec3(-0.42, 0.62, 0.09), vec3(-0.04, 0.41, 0.16), vec3(0.26, 0.09, 0.18)],
        [vec3(-0.42, 0.62, -0.09), vec3(-0.08, 0.42, -0.2), vec3(-0.3, 0.08, -0.2)],
    ],
};

/// One hand on the ankles in front, and the other stretched back.
#[rustfmt::skip]
pub const SITTING: Stance = Stance {
    size: vec3(0.9, 0.85, 0.6),
    centre: vec3(-0.45, 0.425, 0.0),
    upper_grip: vec3(-1.34, 0.78, 0.0),
    lower_grip: vec3(0.0, 0.27, 0.0),
    head: vec3(-0.66, 0.83, 0.0),
    gaze: vec3(1.0, -0.1, 0.8),
    arms: [
        [vec3(-0.51, 0.57, -0.1), vec3(-0.27, 0.42, -0.05), vec3(-0.02, 0.3, 0.0)],
        [vec3(-0.8, 0.61, 0.1), vec3(-1.06, 0.68, 0.06), vec3(-1.31, 0.78, 0.0)],
    ],
    legs: pair([vec3(-0.66, 0.12, 0.1), vec3(-0.35, 0.33, 0.26), vec3(-0.05, 0.09, 0.36)]),
};

/// Face down, with the shoulders at the edge and both arms over it. The hands are under the rock,
/// so that no load on them can tip the body over the edge.
#[rustfmt::skip]
pub const LYING: Stance = Stance {
    size: vec3(1.66, 0.26, 0.45),
    centre: vec3(-0.53, 0.13, 0.0),
    upper_grip: vec3(-1.36, 0.27, 0.0),
    lower_grip: vec3(0.06, -0.37, 0.0),
    head: vec3(0.23, 0.2, 0.0),
    gaze: vec3(0.3, -1.0, 0.5),
    arms: pair([vec3(0.0, 0.14, 0.18), vec3(0.13, -0.09, 0.16), vec3(0.07, -0.34, 0.04)]),
    legs: pair([vec3(-0.54, 0.11, 0.09), vec3(-0.98, 0.08, 0.1), vec3(-1.36, 0.27, 0.06)]),
};

const HELD_LEG: [Vec3; 3] = [
    vec3(-0.09, -1.08, 0.0),
    vec3(-0.08, -1.5, 0.05),
    vec3(0.0, -1.9, 0.0),
];

/// By both hands, with the next figure on one ankle. Grips and centre are in one vertical line.
#[rustfmt::skip]
pub const HANGING: Stance = Stance {
    size: vec3(0.22, 1.5, 0.28),
    centre: vec3(0.0, -1.1, 0.0),
    upper_grip: Vec3::ZERO,
    lower_grip: vec3(0.0, -1.84, 0.0),
    head: vec3(0.0, -0.36, 0.05),
    gaze: vec3(0.3, 0.4, 1.0),
    arms: [
        [vec3(-0.17, -0.56, 0.0), vec3(-0.19, -0.28, 0.0), vec3(-0.05, -0.02, 0.0)],
        [vec3(0.17, -0.56, 0.0), vec3(0.21, -0.28, 0.0), vec3(0.05, -0.02, 0.0)],
    ],
    legs: [HELD_LEG, [vec3(0.09, -1.08, 0.0), vec3(0.27, -1.43, 0.14), vec3(0.3, -1.76, -0.12)]],
};

#[rustfmt::skip]
pub const KICKING: Stance = Stance {
    gaze: vec3(0.6, -0.2, 1.0),
    legs: [HELD_LEG, [vec3(0.09, -1.08, 0.0), vec3(0.44, -1.24, 0.18), vec3(0.5, -1.64, 0.08)]],
    ..HANGING
};

/// By one hand.
#[rustfmt::skip]
pub const FLAILING: Stance = Stance {
    head: vec3(0.13, -0.41, 0.04),
    gaze: vec3(0.2, -0.4, 1.0),
    arms: [
        [vec3(-0.1, -0.54, 0.0), vec3(-0.08, -0.27, 0.0), vec3(0.0, -0.01, 0.0)],
        [vec3(0.23, -0.65, 0.0), vec3(0.5, -0.7, 0.06), vec3(0.71, -0.52, 0.12)],
    ],
    legs: [
        [vec3(-0.1, -1.08, 0.0), vec3(-0.26, -1.45, 0.14), vec3(-0.42, -1.78, -0.06)],
        [vec3(0.08, -1.11, 0.0), vec3(0.22, -1.5, 0.1), vec3(0.16, -1.9, -0.02)],
    ],
    ..HANGING
};
