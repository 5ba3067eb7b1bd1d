//! Runs a launch: threads take batches of consecutive work-groups, in order.
//!
//! The batches' logs are joined in the order of groups, and end at the first group that faults, so
//! a report does not depend on the threads. A group only ever waits for groups that have started.

mod access;
mod call;
mod control;
mod dispatch;
mod grid;
mod group;
mod program;
mod report;
mod segments;
mod trap;
mod undefined;
mod wave;

use std::ops::Range;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

pub(crate) use access::{PointerOperand, Transfer};
pub(crate) use dispatch::{Dispatch, FixedObject, Storage};
pub(crate) use group::Meeting;
use group::Worker;
pub use program::Program;
pub(crate) use program::{Action, Branch, Call, Callee, Code, Edge, Function, Label, Step, Switch};
pub(crate) use report::Stop;
pub(crate) use trap::FAULT_RECORD;
pub(crate) use undefined::{Cause, Flow, Race, Rule};
pub(crate) use wave::Wave;

use crate::finding::Log;
use crate::launch::{Argument, End, Launch, LaunchError, Options, Outcome, Progress, Whereabouts};

const WATCH_PERIOD: Duration = Duration::from_millis(50);

/// Enough to keep every core busy to the end, and few enough that their logs stay small.
const MOST_BATCHES: u64 = 4096;

impl Program {
    /// Buffers and images are changed in place. Unless the launch finished, what they hold
    /// afterwards is not defined.
    pub fn run(
        &self,
        launch: &Launch,
        arguments: &mut [Argument],
        options: Options,
    ) -> Result<Outcome, LaunchError> {
        let mut storage = Storage::default();
        let dispatch = Dispatch::new(self, launch, arguments, &mut storage, options.checks)?;
        let schedule = Schedule::new(dispatch.grid.group_count());
        let mut batches = schedule.run(&dispatch, options);
        batches.sort_by_key(|batch| batch.first_group);
        let mut log = Log::default();
        let is_complete = schedule.done.load(Relaxed) == schedule.total;
        let mut end = if is_complete { End::Finished } else { End::Cancelled };
        let mut stopped = None;
        for batch in batches {
            stopped = stopped.or(batch.stopped);
            log.append(batch.log);
            if batch.has_faulted {
                end = End::Faulted;
                break;
            }
        }
        let (findings, printed) = log.finish(&self.code.sites);
        Ok(Outcome { end, printed, findings, stopped: stopped.filter(|_| end == End::Cancelled) })
    }
}

struct Schedule {
    total: u64,
    batch_size: u64,
    next_batch: AtomicU64,
    done: AtomicU64,
    /// The bytes that the batches which have ended keep of what they printed.
    printed: AtomicUsize,
    /// Groups from this one on are not wanted: they come after a fault, or the launch is cancelled.
    limit: AtomicU64,
}

struct Batch {
    first_group: u64,
    log: Log,
    has_faulted: bool,
    stopped: Option<Whereabouts>,
}

impl Schedule {
    fn new(total: u64) -> Schedule {
        let batch_size = total.div_ceil(MOST_BATCHES);
        let (next_batch, done, printed) = Default::default();
        Schedule { total, batch_size, next_batch, done, printed, limit: total.into() }
    }

    fn run(&self, dispatch: &Dispatch, options: Options) -> Vec<Batch> {
        let cores = options.threads.or(thread::available_parallelism().ok());
        let threads = self.total.min(cores.map_or(1, |cores| cores.get() as u64));
        let (sender, receiver) = mpsc::channel();
        thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, threads as usize) {
                scope.spawn(move || sender.send(self.work(dispatch)));
            }
            let mut batches = Vec::new();
            loop {
                match receiver.recv_timeout(WATCH_PERIOD) {
                    Ok(finished) => batches.extend(finished),
                    Err(RecvTimeoutError::Disconnected) => return batches,
                    Err(RecvTimeoutError::Timeout) => {
                        let progress =
                            Progress { done: self.done.load(Relaxed), total: self.total };
                        if (options.watch)(progress).is_break() {
                            self.limit.store(0, Relaxed);
                        }
                    }
                }
            }
        })
    }

    /// One thread's share. Gives the batches that have something to report.
    fn work(&self, dispatch: &Dispatch) -> Vec<Batch> {
        let mut worker = Worker::new(dispatch);
        let mut batches = Vec::new();
        loop {
            // Whatever has ended before a batch is taken comes before it.
            worker.log().printed_before = self.printed.load(SeqCst);
            let Some(groups) = self.take_batch() else { return batches };
            let batch = self.run_batch(&mut worker, groups);
            if !batch.log.is_empty() || batch.stopped.is_some() {
                self.printed.fetch_add(batch.log.printed.len(), SeqCst);
                batches.push(batch);
            }
        }
    }

    fn take_batch(&self) -> Option<Range<u64>> {
        let first = self.next_batch.fetch_add(1, SeqCst).saturating_mul(self.batch_size);
        let end = first.saturating_add(self.batch_size).min(self.total);
        (first < self.limit.load(Relaxed)).then_some(first..end)
    }

    fn run_batch(&self, worker: &mut Worker, groups: Range<u64>) -> Batch {
        let (first_group, mut has_faulted, mut stopped) = (groups.start, false, None);
        for group in groups {
            match worker.run(group, &|| group < self.limit.load(Relaxed)) {
                End::Finished => self.done.fetch_add(1, Relaxed),
                End::Cancelled => {
                    stopped = worker.whereabouts();
                    break;
                }
                End::Faulted => {
                    self.limit.fetch_min(group, Relaxed);
                    has_faulted = true;
                    break;
                }
            };
        }
        Batch { first_group, log: std::mem::take(worker.log()), has_faulted, stopped }
    }
}
