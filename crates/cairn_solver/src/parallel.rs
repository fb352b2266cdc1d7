//! Threads take work, not roles: any free one claims the next batch, and the calling thread can
//! finish every job alone.

mod crew;
mod team;

pub use cairn_common::{Executor, SingleThread, ThreadPool};
pub(crate) use cairn_common::{lock, share};
pub(crate) use crew::{Crew, Disjoint, Relay};
pub(crate) use team::with_team;
