//! What one iteration of the solver does.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pass {
    /// It pushes errors out, softly. Otherwise it is rigid, and only stops motion.
    pub biased: bool,
    pub friction: bool,
    /// The bodies have moved since the contacts' separations were last found.
    pub after_move: bool,
    /// It changes nothing, and only notes what each constraint would apply.
    pub dry_run: bool,
}

impl Pass {
    /// The two iterations of a substep at default settings.
    pub const BIASED: Self = Self {
        biased: true,
        friction: false,
        after_move: false,
        dry_run: false,
    };
    pub const RELAX: Self = Self {
        biased: false,
        friction: true,
        after_move: true,
        dry_run: false,
    };
}
