//! The offsets and the constant operands of memory instructions.

use amdcc_builtins::{BufferAccess, Role, WaitCounts, cache_policy_name};

use crate::gpu_lint::messages;
use crate::gpu_lint::term::{Descriptor, Kind};
use crate::gpu_lint::trace::{Operand, Operation, Tracer};
use crate::tree::ArithmeticOp;

/// Programs switch an access off with an offset of -1, or with one at least this far from 0.
const FAR_OFFSET: i32 = 1 << 30;

impl Tracer<'_> {
    pub(super) fn check_buffer_access(&mut self, access: &Operation) -> Option<()> {
        let resource = access.operand(Role::Resource)?;
        let Some(descriptor) = self.descriptor(access) else {
            return self.check_descriptor_words(resource, access);
        };

        let space = self.pointee_at_origin(descriptor.base).space;
        if access.writes() && space.is_constant() {
            let made = self.span_of(self.terms[resource.term].expr);
            self.warn(self.origin_of(descriptor.base), resource.expr, messages::StoreToConstant)
                .note(made, "the descriptor is made here");
        }
        self.check_range(access, descriptor)
    }

    fn check_range(&mut self, access: &Operation, made: Descriptor) -> Option<()> {
        let size = self.terms.constant(made.size).filter(|&it| it != 0 && !made.is_faulty)?;
        let (first, layout) = (self.first_part(access, size)?, self.layout());
        let flags = self.terms.constant(made.flags).map_or(layout.raw_flags(), |it| it as u32);
        let stride = self.terms.constant(made.stride)? as u16;
        let descriptor = layout.unpack(layout.pack(0, stride, size as u64, flags));
        let last = BufferAccess { part_start: first.len - first.part_len, ..first };
        let outcome = match [first, last].map(|part| descriptor.locate(part).is_some()) {
            [_, true] => return None,
            [true, _] if access.writes() => "the last of them are not written",
            [true, _] => "the last of them read as 0",
            _ if access.writes() => "nothing is written",
            _ => "the load gives 0",
        };
        let operand = access.operand(Role::Offset)?;
        let cause = self.terms[operand.term].oldest_ingredient;
        let cause =
            if self.blamed(cause, operand.expr).0 == operand.expr { made.size } else { cause };
        let offset = u64::from(first.offset) + u64::from(first.scalar_offset);
        let (size, at) = (descriptor.num_records, self.span_of(self.terms[made.size].expr));
        let warning = if descriptor.extent(first.index.is_some()) == Some(size) {
            let len = first.len.into();
            self.warn(cause, operand.expr, messages::OffsetPastSize { len, offset, size, outcome })
        } else {
            let (index, stride) = (first.index.unwrap_or(0), descriptor.stride);
            let message =
                messages::RecordPastSize { index, offset, records: size, stride, outcome };
            self.warn(cause, operand.expr, message)
        };
        warning.note(at, "the size is given here");
        Some(())
    }

    /// The first dword of an access at a constant offset, unless the program means it to miss a
    /// buffer of that `size`.
    fn first_part(&self, access: &Operation, size: i128) -> Option<BufferAccess> {
        let constant = |role| self.constant_operand(access, role);
        let offset = constant(Role::Offset)? as i32;
        let scalar_offset = constant(Role::ScalarOffset).unwrap_or(0) as i32;
        let is_mask = i128::from(offset) == size && self.is_picked(access.operand(Role::Offset)?);
        if is_mask || [offset, scalar_offset].iter().any(|it| !(0..FAR_OFFSET).contains(it)) {
            return None;
        }
        let data = self.type_of(access.operand(Role::Data).map_or(access.expr, |it| it.expr));
        let len = constant(Role::Size).unwrap_or(self.unit.types.packed_size(data).into()) as u32;
        let immediate = constant(Role::ImmediateOffset).unwrap_or(0) as u32;
        Some(BufferAccess {
            lane: 0,
            index: access.operand(Role::Index).map(|_| constant(Role::Index).unwrap_or(0) as u32),
            offset: (offset as u32).wrapping_add(immediate),
            scalar_offset: scalar_offset as u32,
            len,
            part_start: 0,
            part_len: len.min(4),
        })
    }

    pub(super) fn constant_operand(&self, operation: &Operation, role: Role) -> Option<i128> {
        self.terms.constant(operation.operand(role)?.term)
    }

    pub(super) fn check_offset(&mut self, operand: Operand) -> Option<()> {
        let terms = &self.terms;
        if let Some(cut) = self.cut_from_wide(operand.term) {
            let is_tested =
                |part| !terms[part].range.fits(32) && self.highest(part) <= u32::MAX.into();
            if terms.find_factor(cut, is_tested).is_none() {
                self.warn(cut, operand.expr, messages::OffsetCut);
            }
            return Some(());
        }
        let offset = terms.constant(operand.term)? as i32;
        // A large unsigned number is a mask, unless it came from going below 0.
        let is_negative = |part| match terms[part].kind {
            Kind::Convert(_) => false,
            Kind::Arithmetic(ArithmeticOp::Subtract, a, b) => {
                terms[a].range.high < terms[b].range.low
            }
            _ => terms[part].range.high < 0,
        };
        if (1 - FAR_OFFSET..-1).contains(&offset)
            && terms.find_factor(operand.term, is_negative).is_some()
            && !self.is_picked(operand)
        {
            self.warn_of(operand, messages::NegativeOffset { offset });
        }
        Some(())
    }

    /// A wrapper's `is_wanted ? offset : mask` gives a constant where a caller passes `false`.
    fn is_picked(&self, offset: Operand) -> bool {
        self.terms.find_factor(offset.term, |part| self.picked.contains(&part)).is_some()
    }

    pub(super) fn check_cache_policy(&mut self, operand: Operand) -> Option<()> {
        let (policy, processor) = (self.terms.constant(operand.term)? as u32, self.target.name());
        let bits = Some(self.target.ask(|it| policy & !it.processor().cache_policy_bits()))
            .filter(|&it| it != 0)?;
        let right = format!("{:#x}", policy ^ bits);
        match cache_policy_name(bits) {
            Some(name) => {
                self.correct(operand, messages::MissingCacheBit { bits, name, processor }, right)
            }
            None => self.correct(operand, messages::MissingCacheBits { bits, processor }, right),
        };
        Some(())
    }

    pub(super) fn check_wait_counts(&mut self, operand: Operand) -> Option<()> {
        let word = Some(self.terms.constant(operand.term)? as u16).filter(|&it| it != 0)?;
        let (processor, own) = (self.target.name(), self.target.ask(|it| it.processor().family()));
        let Some(actual) = WaitCounts::decode(own, word) else {
            self.correct(operand, messages::PackedWait { word, processor }, "0".to_owned());
            return Some(());
        };
        let (family, meant) = WaitCounts::foreign(own, word)?;
        let right = meant.encode(own)?;
        let message =
            messages::ForeignWait { word, family: family as u8, meant, processor, actual, right };
        self.correct(operand, message, format!("{right:#06x}"));
        Some(())
    }

    pub(super) fn check_bit_count(&mut self, operand: Operand) -> Option<()> {
        let count = self.terms.constant(operand.term).filter(|&it| it >= 32)?;
        self.warn_of(operand, messages::BitCountTooLarge { count, kept: count % 32 });
        Some(())
    }
}
