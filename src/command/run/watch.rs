//! Follows a launch: draws its progress on a terminal, and stops it when its time is up.

use std::cell::{Cell, OnceCell};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use amdcc_diagnostics::{Diagnostic, Report};
use amdcc_sim::Progress;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::messages::TimedOut;

/// A launch that is over by then draws nothing.
const QUIET_TIME: Duration = Duration::from_millis(500);

const TEMPLATE: &str = "{msg} {wide_bar} {human_pos}/{human_len} work-groups, {elapsed}";

pub(super) struct Watch {
    kernel: String,
    start: Instant,
    timeout: Duration,
    latest: Cell<Progress>,
    bar: OnceCell<ProgressBar>,
}

impl Watch {
    pub fn new(kernel: String, timeout: Option<Duration>) -> Watch {
        Watch {
            kernel,
            start: Instant::now(),
            timeout: timeout.unwrap_or(Duration::MAX),
            latest: Cell::new(Progress { done: 0, total: 0 }),
            bar: OnceCell::new(),
        }
    }

    pub fn see(&self, progress: Progress) -> ControlFlow<()> {
        self.latest.set(progress);
        let elapsed = self.start.elapsed();
        if elapsed >= QUIET_TIME {
            self.bar.get_or_init(|| self.new_bar(progress.total)).set_position(progress.done);
        }
        if elapsed < self.timeout { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    pub fn timed_out(&self) -> Report {
        let Progress { done, total } = self.latest.get();
        Diagnostic::unlocated(TimedOut { seconds: self.timeout.as_secs_f64(), done, total }).into()
    }

    /// The bar hides itself unless standard error is a terminal.
    fn new_bar(&self, total: u64) -> ProgressBar {
        ProgressBar::new(total)
            .with_style(ProgressStyle::with_template(TEMPLATE).expect("the template is valid"))
            .with_message(self.kernel.escape_debug().to_string())
            .with_elapsed(self.start.elapsed())
            .with_finish(ProgressFinish::AndClear)
    }
}
