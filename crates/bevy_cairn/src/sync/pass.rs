//! What a pass over the components knows of the time.

/// How the present pass takes the moves of kinematic bodies.
#[derive(Default)]
pub(crate) struct Pass {
    pub is_in_tick: bool,
    /// The simulated time that such a move is spread over, in s; zero for the next step alone.
    pub move_seconds: f32,
    /// The game's time that it can have taken, in s; zero while nothing can move.
    pub longest_move: f32,
    pub has_ticked: bool,
    /// Whether physics steps in a schedule of the game's own.
    pub has_own_schedule: bool,
    /// The length of the last tick that had one, in s.
    pub tick_seconds: Option<f32>,
    /// The length of the frame whose edits are yet to be read, in s.
    pub frame_seconds: f32,
}
