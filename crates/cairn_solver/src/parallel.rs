//! Threads take work, not roles: any free one claims the next batch, and the calling thread can
//! finish every job alone.

mod crew;
mod executor;

pub(crate) use crew::{Crew, Disjoint, Relay};
pub use executor::{Executor, SingleThread, ThreadPool};
pub(crate) use executor::{lock, share};
