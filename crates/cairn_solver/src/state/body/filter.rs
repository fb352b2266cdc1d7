//! The few bytes that decide which bodies make a pair, and which stages a step needs.

use cairn_collision::contact::Form;
use cairn_common::BodyKind;

use super::{Collider, Dynamics, Part};

/// Something about a body that takes extra work. A stage runs only if some body calls for it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Flag {
    /// Its contacts' materials are combined one by one.
    CombinesMaterials,
    Hooked,
    Bouncy,
    ResistsTurning,
    /// Its [`Dynamics`] are not the default.
    Forced,
    Locked,
    /// Its dominance is not zero.
    Dominant,
    Character,
}

impl Flag {
    pub const COUNT: usize = Self::Character as usize + 1;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Filter {
    pub kind: BodyKind,
    /// None without a collider.
    pub form: Option<Form>,
    /// A bit for each [`Flag`].
    pub flags: u8,
    pub dominance: i8,
    layers: u32,
    mask: u32,
}

impl Filter {
    pub const BLANK: Self = Self {
        kind: BodyKind::Static,
        form: None,
        flags: 0,
        dominance: 0,
        layers: 0,
        mask: 0,
    };

    pub fn new(
        kind: BodyKind,
        collider: Option<&Collider>,
        dynamics: Option<&Dynamics>,
        is_character: bool,
    ) -> Self {
        let solid = collider.filter(|collider| !collider.is_sensor);
        let any = |test: fn(Part) -> bool| solid.is_some_and(|solid| solid.each_part().any(test));
        let is_hooked = solid.is_some_and(|solid| solid.uses_hook);
        let has_parts = solid.is_some_and(|solid| solid.parts.is_some());
        let is_plain =
            !(is_hooked || has_parts || is_character || any(|part| !part.material.is_plain()));
        let dominance = dynamics.map_or(0, |own| own.dominance);
        let flags = [
            (Flag::CombinesMaterials, !is_plain),
            (Flag::Hooked, is_hooked),
            (
                Flag::Bouncy,
                is_hooked || any(|part| part.material.restitution > 0.0),
            ),
            (
                Flag::ResistsTurning,
                any(|part| part.material.resists_turning()),
            ),
            (Flag::Forced, is_character || dynamics.is_some()),
            (
                Flag::Locked,
                is_character || dynamics.is_some_and(Dynamics::has_locks),
            ),
            (Flag::Dominant, dominance != 0),
            (Flag::Character, is_character),
        ];
        let (layers, mask) = solid.map_or((0, 0), Collider::all_layers);
        Self {
            kind,
            form: collider.map(|collider| collider.form(kind)),
            flags: flags
                .iter()
                .map(|&(own, has)| u8::from(has) << own as u8)
                .sum(),
            dominance,
            layers,
            mask,
        }
    }

    #[inline(always)]
    pub fn has(self, wanted: Flag) -> bool {
        self.flags >> wanted as u8 & 1 == 1
    }

    pub fn is_solid(self) -> bool {
        self.layers != 0
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        (self.layers & other.mask != 0) & (other.layers & self.mask != 0)
    }

    /// Whether a contact with `other` leaves it unmoved, though both are dynamic.
    #[inline(always)]
    pub fn dominates(self, other: Self) -> bool {
        other.kind == BodyKind::Dynamic && self.dominance > other.dominance
    }

    /// Whether they make a pair. A character finds its own way among what is not dynamic.
    #[inline(always)]
    pub fn admits(self, other: Self) -> bool {
        let is_pushed = match (
            self.kind == BodyKind::Dynamic,
            other.kind == BodyKind::Dynamic,
        ) {
            (true, true) => true,
            (true, false) => !self.has(Flag::Character),
            (false, true) => !other.has(Flag::Character),
            (false, false) => false,
        };
        is_pushed && self.meets(other)
    }
}
