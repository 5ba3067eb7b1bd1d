//! A trap, and the record that `-fsanitize=lds` leaves before one.
//!
//! The runner reads the record as a host would. Each work-group has its own, so that the report
//! does not depend on which thread fails first.

use amdcc_diagnostics::Message;
use amdcc_llvm::Position;

use super::{Stop, Wave};
use crate::memory::{Direction, HEAP, Pointer};
use crate::messages::{self, NoObject, OutsideObject, ThroughNull, Trapped};
use crate::space::Space;
use crate::work_item::WorkItem;

pub(crate) const FAULT_RECORD: &str = "__amdcc_lds_fault";
pub(crate) const FAULT_RECORD_BYTES: usize = 80;
const COMPLETE: u32 = 2;

/// An address this close to the null pointer of LDS was made from it.
const NEAR_NULL: u64 = 1 << 20;

struct Record([u8; FAULT_RECORD_BYTES]);

impl Record {
    fn word(&self, offset: usize) -> u32 {
        u32::from_le_bytes(self.0.as_chunks().0[offset / 4])
    }

    fn long(&self, offset: usize) -> u64 {
        u64::from_le_bytes(self.0.as_chunks().0[offset / 8])
    }
}

impl Wave<'_> {
    pub fn trap(&mut self) -> Result<(), Stop> {
        let mut record = Record([0; _]);
        if self.dispatch.program.variables.has_fault_record {
            self.read(self.active().first(), Pointer::new(HEAP.base(0)), &mut record.0)?;
        }
        if record.word(0) != COMPLETE {
            return Err(self.fault(self.active(), |_, item| Trapped { item }));
        }
        let global_id = |axis| {
            self.grid().global_id(axis, record.word(52 + 4 * axis), record.word(64 + 4 * axis))
        };
        let item = WorkItem(self.grid().show([0, 1, 2].map(global_id)));
        let direction = if record.word(4) == 0 { Direction::Read } else { Direction::Write };
        let (offset, bytes, space) =
            (record.long(32).cast_signed(), messages::bytes(record.long(40)), Space::Local);
        match self.text_at(record.long(24))? {
            Some(object) => {
                let size = messages::bytes(record.word(48));
                self.blame(
                    &record,
                    OutsideObject { item, direction, bytes, offset, object, size, space },
                )
            }
            None if offset.unsigned_abs() < NEAR_NULL => {
                self.blame(&record, ThroughNull { item, direction, bytes })
            }
            None => {
                let address = (offset as u32).into();
                self.blame(&record, NoObject { item, direction, bytes, address, space })
            }
        }
    }

    fn blame(&mut self, record: &Record, message: impl Message + 'static) -> Result<(), Stop> {
        let (line, column) = (record.word(16), record.word(20));
        let position = self.text_at(record.long(8))?.map(|file| Position { file, line, column });
        Err(self.fault_in_caller(position.as_ref(), message))
    }

    /// A C string, or `None` for null.
    fn text_at(&mut self, address: u64) -> Result<Option<String>, Stop> {
        if address == 0 {
            return Ok(None);
        }
        let bytes = self.read_string(self.active().first(), Pointer::new(address))?;
        Ok(Some(String::from_utf8_lossy(&bytes).into_owned()))
    }
}
