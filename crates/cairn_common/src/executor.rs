//! Where threads come from.

use core::sync::atomic::{AtomicBool, Ordering};
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Lends threads to a step. The results do not depend on how many come, or when.
pub trait Executor: Sync {
    /// How many threads may work at once, the caller's included.
    fn threads(&self) -> usize;

    /// Calls `work` on this thread and on up to `helpers` others, and returns when every call
    /// that began has returned.
    ///
    /// Any one call can finish the whole job, so helpers may come late or never.
    fn run(&self, helpers: usize, work: &(dyn Fn() + Sync));

    /// Whether other tasks may be waiting for these threads. If so they are given back after each stage
    /// of a step, at the price of waking them for the next.
    fn has_other_work(&self) -> bool {
        false
    }
}

/// Does all work on the calling thread.
#[derive(Clone, Copy, Debug, Default)]
pub struct SingleThread;

impl Executor for SingleThread {
    fn threads(&self) -> usize {
        1
    }

    fn run(&self, _helpers: usize, work: &(dyn Fn() + Sync)) {
        work();
    }
}

/// Threads for a program that has no pool of its own.
#[derive(Debug)]
pub struct ThreadPool {
    helpers: Option<rayon_core::ThreadPool>,
}

impl ThreadPool {
    /// Starts enough threads that `threads` work at once, the caller's included.
    pub fn new(threads: usize) -> io::Result<Self> {
        let start = || {
            rayon_core::ThreadPoolBuilder::new()
                .num_threads(threads - 1)
                .thread_name(|index| format!("cairn-{index}"))
                .build()
                .map_err(io::Error::other)
        };
        let helpers = (threads > 1).then(start).transpose()?;
        Ok(Self { helpers })
    }
}

impl Executor for ThreadPool {
    fn threads(&self) -> usize {
        1 + self
            .helpers
            .as_ref()
            .map_or(0, |pool| pool.current_num_threads())
    }

    fn run(&self, helpers: usize, work: &(dyn Fn() + Sync)) {
        let Some(pool) = &self.helpers else {
            return work();
        };
        pool.in_place_scope(|scope| {
            for _ in 0..helpers {
                scope.spawn(|_| work());
            }
            work();
        });
    }
}

/// Locks `mutex`. A panic elsewhere reaches the caller through the executor, so poison adds
/// nothing.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on each batch, with no more than one thread for each `per_thread` of them.
///
/// Threads work from both ends, so that each meets much the same data in job after job.
pub fn share<I>(
    executor: &dyn Executor,
    batches: I,
    per_thread: usize,
    work: impl Fn(I::Item) + Sync,
) where
    I: DoubleEndedIterator + ExactSizeIterator + Send,
{
    let threads = executor.threads().min(batches.len() / per_thread);
    if threads < 2 {
        return batches.for_each(work);
    }
    let (queue, from_back) = (Mutex::new(batches), AtomicBool::new(false));
    executor.run(threads - 1, &|| {
        let next = match from_back.fetch_not(Ordering::Relaxed) {
            true => I::next_back,
            false => I::next,
        };
        let next = || next(&mut lock(&queue));
        while let Some(batch) = next() {
            work(batch);
        }
    });
}
