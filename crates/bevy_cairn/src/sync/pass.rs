//! What a pass over the components knows of the time, and which worlds it is for.

use bevy::prelude::*;

/// The worlds that a pass hands their edits. Those of the others wait, since the batches in which
/// edits come may decide the bits.
#[derive(Clone, Copy, Default)]
pub(crate) enum Scope {
    #[default]
    All,
    /// Those that have had no pass since their last tick.
    Ticked,
    /// Those of the pass before.
    Again,
    /// That of this entity, or the default one.
    One(Option<Entity>),
}

/// What the passes of all worlds share.
#[derive(Resource, Default)]
pub(crate) struct Passes {
    pub scope: Scope,
    pub is_in_tick: bool,
    /// The game's time that the present pass's edits were made over, in s.
    pub edit_seconds: f32,
    /// Whether physics steps in a schedule of the game's own.
    pub has_own_schedule: bool,
    /// The length of the last tick that had one, in s.
    pub tick_seconds: Option<f32>,
    /// The length of the frame whose edits are yet to be read, in s.
    pub frame_seconds: f32,
}

/// How the present pass takes the moves of one world's kinematic bodies.
#[derive(Default)]
pub(crate) struct Pass {
    /// Whether the world is in the pass's [`Scope`].
    pub is_due: bool,
    /// Until the world's next pass, this tells that it has had none since its tick.
    pub is_in_tick: bool,
    /// The simulated time that such a move is spread over, in s; zero for the next step alone.
    pub move_seconds: f32,
    /// The game's time that it can have taken, in s; zero while nothing can move.
    pub longest_move: f32,
}
