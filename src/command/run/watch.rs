//! Follows a launch: draws its progress on a terminal, and stops it when its time is up.

use std::cell::{Cell, OnceCell};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use amdcc_diagnostics::Diagnostic;
use amdcc_sim::{Finding, FindingKind, Progress, Whereabouts};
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

    pub fn timed_out(&self, stopped: Option<Whereabouts>) -> Finding {
        let (Progress { done, total }, seconds) = (self.latest.get(), self.timeout.as_secs_f64());
        let (place, position, related) = match stopped {
            Some(Whereabouts { item, position: Some(position), callers }) => {
                (format!("; {item} was here"), Some(position), callers)
            }
            Some(Whereabouts { item, .. }) => (format!("; {item} had not ended"), None, Vec::new()),
            None => Default::default(),
        };
        let diagnostic = Diagnostic::unlocated(TimedOut { seconds, done, total, place });
        Finding { kind: FindingKind::Error, diagnostic, position, related, count: 1 }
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
