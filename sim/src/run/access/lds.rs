//! Turns what is wrong with an access to LDS into marks or warnings.

use std::ops::Range;

use crate::memory::{Batch, Home, LocalAccess, Object, Stamp};
use crate::run::{Cause, Race, Wave};
use crate::value::Register;

impl Wave<'_> {
    /// Records accesses, and finds those that race or that read what nothing wrote. They mark the
    /// registers `marked`, or without any are warned of now.
    #[inline(always)]
    pub(super) fn watch_local(
        &mut self,
        object: Object,
        access: LocalAccess,
        marked: Option<&Range<Register>>,
    ) {
        let Home::Local(index) = object.home else { return };
        let (wave, site) = (self.state.index, self.site());
        let known = self.group.order.known(wave);
        let now = Stamp::new(known[wave], site, access.atomicity, wave);
        let verdict = self.group.local[index].record(&access, now, known);
        if verdict.unwritten != 0 {
            self.accuse(object, access.batch, verdict.unwritten, marked, Cause::UnwrittenLds);
        }
        if let Some((stamp, earlier)) = verdict.first_race {
            let (direction, site, wave) = (access.direction, stamp.site(), stamp.wave() as u32);
            let race = |address| Cause::Race(Race { address, direction, earlier, site, wave });
            self.accuse(object, access.batch, verdict.racing, marked, race);
        }
    }

    /// `cause` gets a lane's flat address.
    #[cold]
    fn accuse(
        &mut self,
        object: Object,
        batch: &Batch,
        mask: u32,
        marked: Option<&Range<Register>>,
        cause: impl Fn(u64) -> Cause,
    ) {
        for lane in batch.lanes_like(mask) {
            let cause = cause(object.base + u64::from(batch.offset(lane)));
            match marked {
                Some(result) => self.mark_undefined(result.clone(), lane, cause),
                None => _ = self.report_cause(self.site(), lane, cause),
            }
        }
    }
}
