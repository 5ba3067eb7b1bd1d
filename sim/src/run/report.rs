//! How a step reports a fault, a warning or a count.

use std::any::TypeId;

use amdcc_diagnostics::{Diagnostic, Message};
use amdcc_llvm::Position;

use super::Wave;
use crate::finding::Wording;
use crate::launch::Whereabouts;
use crate::site::Site;
use crate::value::Lanes;
use crate::work_item::WorkItem;

/// Proof that a fault has been reported, which ends the launch.
#[derive(Debug)]
pub(crate) struct Stop(pub(super) ());

impl Wave<'_> {
    /// Reports an error in `lanes`. The message is about the first of them.
    #[cold]
    pub fn fault<M: Message + 'static>(
        &mut self,
        lanes: Lanes,
        message: impl FnOnce(&Wave, WorkItem) -> M,
    ) -> Stop {
        self.report_at(self.site(), lanes, None, message);
        Stop(())
    }

    /// Reports an error of the active lanes that the running function was called to announce.
    pub(super) fn fault_in_caller<M: Message + 'static>(
        &mut self,
        at: Option<&Position>,
        message: M,
    ) -> Stop {
        let mut callers = self.callers().collect::<Vec<_>>().into_iter();
        let call = callers.next().map_or(self.site(), |(site, _)| site);
        let site = at.and_then(|at| self.dispatch.program.code.sites.find(at)).unwrap_or(call);
        let (diagnostic, count) =
            (Box::new(Diagnostic::unlocated(message)), self.active().len().into());
        let wording = || Wording::First { diagnostic, related: callers.collect() };
        self.group.log.add((site, TypeId::of::<M>()), count, wording);
        Stop(())
    }

    /// Warns of `lanes`, if checks are on. A repeat at the same place is only counted.
    pub fn warn<M: Message + 'static>(
        &mut self,
        lanes: Lanes,
        message: impl FnOnce(&Wave, WorkItem) -> M,
    ) {
        if self.checks() && !lanes.is_empty() {
            self.report_at(self.site(), lanes, None, message);
        }
    }

    /// Adds to a count for this source line, if checks are on. `message` words the final total.
    pub fn tally<M: Message + 'static>(&mut self, count: u32, message: fn(u64) -> M) {
        if self.checks() && count != 0 {
            let site = self.site();
            let key = (self.dispatch.program.code.sites.line(site), TypeId::of::<M>());
            let wording = move |total| Diagnostic::unlocated(message(total));
            self.group.log.add(key, count.into(), || Wording::Total(site, Box::new(wording)));
        }
    }

    pub(super) fn report_at<M: Message + 'static>(
        &mut self,
        site: Site,
        lanes: Lanes,
        related: Option<&dyn Fn() -> (Site, String)>,
        message: impl FnOnce(&Wave, WorkItem) -> M,
    ) {
        let mut log = std::mem::take(&mut self.group.log);
        log.add((site, TypeId::of::<M>()), lanes.len().into(), || {
            let message = message(self, self.work_item(lanes.first()));
            let related = related.map(|related| related()).into_iter().chain(self.callers());
            let diagnostic = Box::new(Diagnostic::unlocated(message));
            Wording::First { diagnostic, related: related.collect() }
        });
        self.group.log = log;
    }

    pub(super) fn whereabouts(&self) -> Whereabouts {
        let position = |site| self.dispatch.program.code.sites.position(site).cloned();
        Whereabouts {
            item: self.work_item(self.active().first()).to_string(),
            position: position(self.site()),
            callers: self.callers().filter_map(|it| Some((position(it.0)?, it.1))).collect(),
        }
    }

    /// The innermost calls that led here.
    fn callers(&self) -> impl Iterator<Item = (Site, String)> {
        const SHOWN: usize = 8;
        let sites = &self.dispatch.program.code.step_sites;
        let calls = self.state.control.calls.steps().rev().take(SHOWN);
        calls.map(|step| (sites[step], "called from here".to_owned()))
    }
}
