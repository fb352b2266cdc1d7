//! Keeps an executor's threads at hand for a whole step.
//!
//! Waking a thread takes as long as a stage of a game-sized step. So the helpers are woken once,
//! and wait between stages for the next job.

#![expect(
    unsafe_code,
    reason = "threads that outlive a job borrow it while it runs"
)]

use core::cell::Cell;
use core::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, PoisonError, RwLock, TryLockError};

use send_wrapper::SendWrapper;

use super::crew::Backoff;
use super::{Executor, lock};

/// Looks for a job before a helper goes to sleep: about a third of a millisecond.
const PATIENCE: u32 = 1000;

/// In [`Team::round`], says that there will be no more jobs.
const DISMISSED: usize = usize::MAX;

type Job<'a> = &'a (dyn Fn() + Sync);

#[derive(Default)]
struct Team {
    threads: usize,
    /// A helper reads it for as long as it works on it.
    job: RwLock<Option<Job<'static>>>,
    /// How many jobs there have been.
    round: AtomicUsize,
    sleepers: Mutex<usize>,
    alarm: Condvar,
}

/// Runs `lead` once on this thread, with an executor that lends `executor`'s threads at little cost.
/// Its jobs may not start jobs of their own.
pub(crate) fn with_team(executor: &dyn Executor, lead: impl FnOnce(&dyn Executor)) {
    let team = Team {
        threads: executor.threads(),
        ..Team::default()
    };
    let lead = SendWrapper::new(Cell::new(Some(lead)));
    executor.run(team.threads - 1, &|| {
        let Some(lead) = lead.valid().then(|| Cell::take(&lead)).flatten() else {
            return team.serve();
        };
        let _dismissal = Finally(|| team.announce(DISMISSED));
        lead(&team);
    });
}

impl Team {
    fn announce(&self, round: usize) {
        self.round.store(round, Ordering::Release);
        if *lock(&self.sleepers) > 0 {
            self.alarm.notify_all();
        }
    }

    fn serve(&self) {
        let mut round = 0;
        loop {
            round = self.round_after(round);
            if round == DISMISSED {
                return;
            }
            if let Ok(Some(job)) = self.job.try_read().as_deref() {
                job();
            }
        }
    }

    fn round_after(&self, last: usize) -> usize {
        let (round, mut backoff) = (|| self.round.load(Ordering::Acquire), Backoff::default());
        for _ in 0..PATIENCE {
            if round() != last {
                return round();
            }
            backoff.wait();
        }
        let mut sleepers = lock(&self.sleepers);
        *sleepers += 1;
        let woken = self.alarm.wait_while(sleepers, |_| round() == last);
        *woken.unwrap_or_else(PoisonError::into_inner) -= 1;
        round()
    }

    /// Waits until no helper is at the last job.
    fn post(&self, job: Option<Job<'static>>) {
        let mut backoff = Backoff::default();
        loop {
            match self.job.try_write() {
                Ok(mut posted) => return *posted = job,
                Err(TryLockError::Poisoned(posted)) => return *posted.into_inner() = job,
                Err(TryLockError::WouldBlock) => backoff.wait(),
            }
        }
    }
}

impl Executor for Team {
    fn threads(&self) -> usize {
        self.threads
    }

    fn run(&self, _helpers: usize, work: &(dyn Fn() + Sync)) {
        let _withdrawal = Finally(|| self.post(None));
        // SAFETY: helpers use the job only under its lock, and it is withdrawn under that lock
        // before this call returns or unwinds.
        self.post(Some(unsafe {
            core::mem::transmute::<Job, Job<'static>>(work)
        }));
        self.announce(self.round.load(Ordering::Relaxed) + 1);
        work();
    }
}

/// Calls a function when it goes out of scope, by a panic too.
struct Finally<F: Fn()>(F);

impl<F: Fn()> Drop for Finally<F> {
    fn drop(&mut self) {
        self.0();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parallel::{ThreadPool, share};

    #[test]
    fn every_batch_of_every_job_is_done_once_before_the_job_returns() {
        let pool = ThreadPool::new(4).unwrap();
        let mut counts = [0; 64];
        with_team(&pool, |team| {
            for round in 1..=500 {
                share(team, counts.iter_mut(), 1, |count| *count += 1);
                assert_eq!(counts, [round; 64]);
                if round % 100 == 0 {
                    std::thread::sleep(core::time::Duration::from_millis(5));
                }
            }
        });
        assert_eq!(counts, [500; 64]);
    }

    #[test]
    #[should_panic(expected = "in a batch")]
    fn a_panic_reaches_the_caller_and_leaves_no_helper_waiting() {
        with_team(&ThreadPool::new(3).unwrap(), |team| {
            share(team, 0..64, 1, |batch| assert!(batch != 40, "in a batch"));
        });
    }
}
