//! Limits that keep the time, the stack and the output bounded, whatever the source.

use amdcc_diagnostics::Span;

use super::{Checked, Checker, messages};
use crate::tree::VariableId;
use crate::types::TypeId;

/// The height of the tallest tree. Long chains such as `a + b + ...` reach it without nesting.
const MAX_DEPTH: u32 = 40_000;

const MAX_DATA_MEBIBYTES: u64 = 256;

/// The most elements that all range designators may set together, since nested ones multiply.
const MAX_REPEATED: u64 = 1 << 22;

/// How much of each limit is used.
#[derive(Default)]
pub(super) struct Spent {
    depth: u32,
    /// The size of the static variables whose bytes an object file holds.
    data_bytes: u64,
    repeated_elements: u64,
}

impl Checker<'_> {
    /// Runs a check that may call itself.
    pub(super) fn nested<T>(
        &mut self,
        span: Span,
        check: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        if self.spent.depth == MAX_DEPTH {
            return self.fail(span, messages::TooDeep { limit: MAX_DEPTH });
        }
        self.spent.depth += 1;
        let checked = check(self);
        self.spent.depth -= 1;
        checked
    }

    /// An object file spells out every byte of these, zeros too.
    pub(super) fn count_data(&mut self, id: VariableId, ty: TypeId) -> Checked<()> {
        let variable = &self.unit.variables[id];
        let total = self.spent.data_bytes + self.types().size_or_zero(ty);
        if total > MAX_DATA_MEBIBYTES << 20 {
            let error = messages::TooMuchData { mebibytes: MAX_DATA_MEBIBYTES };
            return self.fail(variable.span, error);
        }
        if variable.static_storage().is_some() {
            self.spent.data_bytes = total;
        }
        Ok(())
    }

    pub(super) fn count_repeated_elements(&mut self, count: u64, span: Span) -> Checked<()> {
        let total = self.spent.repeated_elements + count;
        if total > MAX_REPEATED {
            return self.fail(span, messages::TooManyRepeats { limit: MAX_REPEATED });
        }
        self.spent.repeated_elements = total;
        Ok(())
    }
}
