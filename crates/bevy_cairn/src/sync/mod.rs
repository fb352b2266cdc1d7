//! Keeps the engine equal to the components.
//!
//! ```text
//! observers, change ticks ──▶ route ──▶ Pending ──▶ bodies, joints ──▶ step ──▶ write_back, loads
//!        (watch)          (to a world) (in order)    (into its engine)         (what moved)
//! ```
//!
//! Watching only notes which entities to look at. What to do is decided in one pass, from the
//! components as they are by then, so the order of inserts and removals in between cannot matter.

pub(crate) mod ancestors;
mod assemble;
pub(crate) mod assembly;
pub(crate) mod bodies;
pub(crate) mod casters;
pub(crate) mod cells;
pub(crate) mod changes;
pub(crate) mod characters;
pub(crate) mod colliding;
pub(crate) mod computed;
pub(crate) mod description;
pub(crate) mod events;
pub(crate) mod exact;
pub(crate) mod forces;
pub(crate) mod grids;
pub(crate) mod joints;
pub(crate) mod links;
pub(crate) mod loads;
mod part_mass;
pub(crate) mod pass;
pub(crate) mod pending;
mod places;
pub(crate) mod poses;
pub(crate) mod refusals;
pub(crate) mod rename;
pub(crate) mod route;
pub(crate) mod schedule;
pub(crate) mod settings;
mod shell;
pub(crate) mod shift;
pub(crate) mod update;
pub(crate) mod vehicles;
pub(crate) mod watch;
pub(crate) mod write_back;
