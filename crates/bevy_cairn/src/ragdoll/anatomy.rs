//! What a bone's name tells of its limb.

/// How a limb moves on the one above it. Angles are in rad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Articulation {
    /// By this much from its pose, and by this much about its own length.
    Ball { swing: f32, twist: f32 },
    /// From straight, by this much toward the front, or if negative toward the back.
    Hinge { bend: f32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Limb,
    Trunk,
    /// Its skin is a part of the limb above it: a collarbone, say.
    Minor,
    /// Hair or cloth, which bears nothing.
    Dangling,
    /// The rig's own.
    Root,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Anatomy {
    pub role: Role,
    pub articulation: Articulation,
    /// Its radius over the figure's height. With none, it goes by its own length.
    pub girth: Option<f32>,
    /// For the end of a line, which has no limbs below it: its length over the figure's height.
    pub reach: Option<f32>,
}

const fn ball(swing: f32, twist: f32, girth: f32, reach: Option<f32>) -> Anatomy {
    Anatomy {
        role: Role::Limb,
        articulation: Articulation::Ball { swing, twist },
        girth: Some(girth),
        reach,
    }
}

const fn hinge(bend: f32, girth: f32) -> Anatomy {
    Anatomy {
        role: Role::Limb,
        articulation: Articulation::Hinge { bend },
        girth: Some(girth),
        reach: None,
    }
}

const fn with_role(role: Role, anatomy: Anatomy) -> Anatomy {
    Anatomy { role, ..anatomy }
}

const UNKNOWN: Anatomy = Anatomy {
    girth: None,
    ..ball(0.6, 0.3, 0.0, None)
};

/// The first entry that has a part of the name counts.
const KNOWN: [(&[&str], Anatomy); 14] = [
    (
        &[
            "hair", "ponytail", "skirt", "cape", "cloth", "sleeve", "jsec",
        ],
        with_role(Role::Dangling, UNKNOWN),
    ),
    (
        &["twist", "breast", "eye", "pelvisl", "pelvisr"],
        with_role(Role::Minor, UNKNOWN),
    ),
    (&["hand", "wrist"], ball(0.9, 0.6, 0.022, Some(0.1))),
    (&["foot", "ankle"], ball(0.5, 0.2, 0.026, Some(0.11))),
    (&["head"], ball(0.7, 0.9, 0.06, Some(0.15))),
    (&["forearm", "lowerarm", "elbow"], hinge(2.5, 0.025)),
    (
        &[
            "spine", "chest", "torso", "abdomen", "waist", "hip", "pelvis", "body",
        ],
        with_role(Role::Trunk, ball(0.5, 0.4, 0.075, None)),
    ),
    (&["thigh", "upleg", "upperleg"], ball(1.2, 0.5, 0.042, None)),
    (&["shin", "calf", "knee", "leg"], hinge(-2.4, 0.032)),
    (
        &["clavicle", "collar", "shoulder"],
        with_role(Role::Minor, ball(0.3, 0.2, 0.025, None)),
    ),
    (&["tail"], ball(0.6, 0.3, 0.02, None)),
    (&["neck"], ball(0.3, 0.2, 0.025, None)),
    (
        &["root", "master", "armature"],
        with_role(Role::Root, UNKNOWN),
    ),
    (&["arm"], ball(1.9, 0.9, 0.028, None)),
];

impl Anatomy {
    pub fn of(name: &str) -> Self {
        // A rig's prefix, as in `Armature:Spine`, says nothing of the bone.
        let own = name.rsplit([':', '|']).next().unwrap_or(name);
        let letters =
            String::from_iter(own.chars().filter(char::is_ascii_alphabetic)).to_ascii_lowercase();
        let known = KNOWN
            .iter()
            .find(|(parts, _)| parts.iter().any(|part| letters.contains(part)));
        known.map_or(UNKNOWN, |&(_, anatomy)| anatomy)
    }

    /// Some rigs name a bone for the joint at its start: an upper arm is a shoulder, and a thigh a hip.
    /// That shows in its `child`.
    pub fn named_for_joint(name: &str, child: &str) -> Option<Self> {
        let has = |name: &str, part| name.to_ascii_lowercase().contains(part);
        [("shoulder", "elbow", "arm"), ("hip", "knee", "thigh")]
            .into_iter()
            .find(|&(joint, next, _)| has(name, joint) && has(child, next))
            .map(|(.., limb)| Self::of(limb))
    }
}
