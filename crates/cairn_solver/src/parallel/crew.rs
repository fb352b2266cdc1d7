//! Several threads on one run of stages, each of which must end before the next begins.
//!
//! Every thread runs the same code. At each stage it claims what batches it can, then waits until
//! all are *done*, not until all threads have arrived. One that comes late skips ahead.

#![expect(
    unsafe_code,
    reason = "threads write disjoint parts of one array with no locks"
)]

use core::cell::Cell;
use core::marker::PhantomData;
use core::ops::Range;
use core::ptr::NonNull;
use core::sync::atomic::{AtomicUsize, Ordering};

/// Most batches in a stage.
const MAX_BATCHES: usize = 64;

/// Batches for each thread, so that a slow one can be relieved of some.
const BATCHES_PER_THREAD: usize = 4;

/// A smaller batch costs more to claim than to do.
const MIN_BLOCKS_PER_BATCH: usize = 4;

/// Spins before a waiting thread yields its core, perhaps to the one that it waits for.
const SPINS: u32 = 200;

/// A slice that several threads write at once, each in its own places.
pub(crate) struct Disjoint<'a, T> {
    items: NonNull<[T]>,
    borrow: PhantomData<&'a mut [T]>,
}

// SAFETY: the items are reached only through `cells` and `part`, whose contracts rule out
// two threads at one item.
unsafe impl<T: Send + Sync> Sync for Disjoint<'_, T> {}

impl<'a, T> Disjoint<'a, T> {
    pub fn new(items: &'a mut [T]) -> Self {
        Self {
            items: NonNull::from(items),
            borrow: PhantomData,
        }
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// # Safety
    ///
    /// Nothing else may use these items while the result lives.
    #[expect(clippy::mut_from_ref, reason = "that is the type's purpose")]
    unsafe fn part(&self, range: Range<usize>) -> &mut [T] {
        assert!(range.start <= range.end && range.end <= self.len());
        // SAFETY: it is in bounds, the borrow is ours, and the caller rules out other users.
        unsafe {
            core::slice::from_raw_parts_mut(
                self.items.as_ptr().cast::<T>().add(range.start),
                range.len(),
            )
        }
    }

    /// # Safety
    ///
    /// While one thread writes an item, no other may read or write it. The slice must not also
    /// be given to a [`Crew`].
    pub unsafe fn cells(&self) -> &[Cell<T>] {
        // SAFETY: `Cell<T>` has `T`'s layout, the borrow is ours, and the caller rules out races.
        unsafe { core::slice::from_raw_parts(self.items.as_ptr().cast(), self.len()) }
    }
}

#[derive(Default)]
#[repr(align(64))]
struct Counter(AtomicUsize);

/// What the threads of one run share.
pub(crate) struct Relay {
    threads: usize,
    arrivals: AtomicUsize,
    /// Batches finished, over all stages so far.
    done: Counter,
    /// For each batch, the end of the last stage in which it was claimed.
    claims: [Counter; MAX_BATCHES],
}

impl Relay {
    pub fn new(threads: usize) -> Self {
        Self {
            threads,
            arrivals: AtomicUsize::new(0),
            done: Counter::default(),
            claims: core::array::from_fn(|_| Counter::default()),
        }
    }
}

/// One thread's place in a run.
pub(crate) struct Crew<'a> {
    relay: Option<&'a Relay>,
    seat: usize,
    /// Batches in the stages that this thread has passed.
    passed: usize,
}

impl<'a> Crew<'a> {
    /// Joins the threads at `relay`, or with none works alone.
    ///
    /// # Safety
    ///
    /// All crews of one relay must run the same stages on the same slices and ranges in the
    /// same order, nothing else may use those slices meanwhile, and no stage may name one twice.
    pub unsafe fn new(relay: Option<&'a Relay>) -> Self {
        let seat = relay.map_or(0, |relay| {
            relay.arrivals.fetch_add(1, Ordering::Relaxed) % relay.threads
        });
        Self {
            relay,
            seat,
            passed: 0,
        }
    }

    /// One stage: `work` gets each batch of `blocks[range]`, with its first block's index.
    pub fn each<T>(
        &mut self,
        blocks: &Disjoint<T>,
        range: Range<usize>,
        mut work: impl FnMut(usize, &mut [T]),
    ) {
        let (first, len) = (range.start, range.len());
        self.stage(len, |batch, batches| {
            let range = first + len * batch / batches..first + len * (batch + 1) / batches;
            // SAFETY: batches do not overlap, each is claimed by one thread, and every earlier
            // stage is done.
            work(range.start, unsafe { blocks.part(range) });
        });
    }

    /// One stage, in which one thread gets the whole of four slices.
    pub fn alone<A, B, C, D>(
        &mut self,
        (a, b, c, d): (&Disjoint<A>, &Disjoint<B>, &Disjoint<C>, &Disjoint<D>),
        mut work: impl FnMut(&mut [A], &mut [B], &mut [C], &mut [D]),
    ) {
        // SAFETY: one thread claims the only batch, and every earlier stage is done. The slices
        // differ, by the contract of `new`.
        self.stage(1, |_, _| unsafe {
            work(
                a.part(0..a.len()),
                b.part(0..b.len()),
                c.part(0..c.len()),
                d.part(0..d.len()),
            );
        });
    }

    /// Splits `len` blocks into batches. `run` gets a batch's number, and how many there are.
    fn stage(&mut self, len: usize, mut run: impl FnMut(usize, usize)) {
        let relay = match self.relay {
            _ if len == 0 => return,
            None => return run(0, 1),
            Some(relay) => relay,
        };
        let most = (BATCHES_PER_THREAD * relay.threads).min(MAX_BATCHES);
        let batches = (len / MIN_BLOCKS_PER_BATCH).clamp(1, most);
        self.passed += batches;
        let is_done = || relay.done.0.load(Ordering::Acquire) >= self.passed;
        if is_done() {
            return;
        }
        // Each thread starts at its own share, which its cache still holds from the last iteration.
        let home = self.seat * batches / relay.threads;
        let mut finished = 0;
        for batch in (home..batches).chain((0..home).rev()) {
            let claim = &relay.claims[batch].0;
            if claim.load(Ordering::Relaxed) < self.passed
                && claim.fetch_max(self.passed, Ordering::Relaxed) < self.passed
            {
                run(batch, batches);
                finished += 1;
            }
        }
        if finished > 0 {
            relay.done.0.fetch_add(finished, Ordering::Release);
        }
        let mut backoff = Backoff::default();
        while !is_done() {
            assert!(
                relay.arrivals.load(Ordering::Relaxed) < ABANDONED,
                "another thread panicked"
            );
            backoff.wait();
        }
    }
}

/// Passes the time while another thread works.
#[derive(Default)]
pub(super) struct Backoff {
    spins: u32,
}

impl Backoff {
    pub fn wait(&mut self) {
        if self.spins < SPINS {
            self.spins += 1;
            core::hint::spin_loop();
        } else {
            std::thread::yield_now();
        }
    }
}

/// In [`Relay::arrivals`], tells the others not to wait for a thread that has panicked.
const ABANDONED: usize = usize::MAX / 2;

impl Drop for Crew<'_> {
    fn drop(&mut self) {
        if let Some(relay) = self.relay.filter(|_| std::thread::panicking()) {
            relay.arrivals.store(ABANDONED, Ordering::Relaxed);
        }
    }
}
