//! The offsets and the constant operands of memory instructions.

use amdcc_builtins::{BufferAccess, BufferOperation, Role, WaitCounts, cache_policy_name};

use crate::gpu_lint::messages;
use crate::gpu_lint::term::{Descriptor, Kind};
use crate::gpu_lint::trace::{Operand, Operation, Tracer};
use crate::tree::ArithmeticOp;
use crate::types::TypeId;

/// Programs switch an access off with an offset of -1, or with one at least this far from 0.
const FAR_OFFSET: i32 = 1 << 30;

impl Tracer<'_> {
    pub(super) fn check_buffer_access(&mut self, access: &Operation) -> Option<()> {
        let resource = access.operand(Role::Resource)?;
        let Some(descriptor) = self.descriptor(access) else {
            return self.check_descriptor_words(resource, access.operand(Role::Index).is_none());
        };
        let is_write =
            matches!(access.buffer, Some(BufferOperation::Store | BufferOperation::Atomic));
        let space = self.pointee_at_origin(descriptor.base).space;
        if is_write && space.is_constant() {
            let made = self.span_of(self.terms[resource.term].expr);
            self.warn(self.origin_of(descriptor.base), resource.expr, messages::StoreToConstant)
                .note(made, "the descriptor is made here");
        }
        self.check_range(access, descriptor, is_write)
    }

    fn descriptor(&self, access: &Operation) -> Option<Descriptor> {
        match self.terms[access.operand(Role::Resource)?.term].kind {
            Kind::Descriptor(descriptor) => Some(descriptor),
            _ => None,
        }
    }

    /// The type of the numbers in the buffer, unless its base points to bytes or to anything.
    pub(in crate::gpu_lint) fn element_type(&self, access: &Operation) -> Option<TypeId> {
        let types = &self.unit.types;
        let ty =
            types.lane(types.innermost(self.pointee_at_origin(self.descriptor(access)?.base).id));
        (types.is_arithmetic(ty) && self.terms.size(ty) > 1).then_some(ty)
    }

    fn check_range(&mut self, access: &Operation, made: Descriptor, is_write: bool) -> Option<()> {
        let terms = &self.terms;
        let constant = |role| access.operand(role).and_then(|it| terms.constant(it.term));
        let size = terms.constant(made.size).filter(|&it| it != 0 && !made.is_faulty)?;
        let (offset, layout) = (constant(Role::Offset)? as i32, self.layout());
        let flags = terms.constant(made.flags).map_or(layout.raw_flags(), |it| it as u32);
        let descriptor =
            layout.unpack(layout.pack(0, terms.constant(made.stride)? as u16, size as u64, flags));
        let scalar_offset = constant(Role::ScalarOffset).unwrap_or(0) as i32;
        let is_mask = i128::from(offset) == size && self.is_picked(access.operand(Role::Offset)?);
        if is_mask || [offset, scalar_offset].iter().any(|it| !(0..FAR_OFFSET).contains(it)) {
            return None;
        }
        let offset =
            (offset as u32).wrapping_add(constant(Role::ImmediateOffset).unwrap_or(0) as u32);
        let data = access.operand(Role::Data).map_or(access.expr, |it| it.expr);
        let len = constant(Role::Size)
            .map_or(self.unit.types.packed_size(self.type_of(data)) as u32, |it| it as u32);
        let index = access.operand(Role::Index).map(|_| constant(Role::Index).unwrap_or(0) as u32);
        let (scalar_offset, part_len) = (scalar_offset as u32, len.min(4));
        let part = |part_start| BufferAccess {
            lane: 0,
            index,
            offset,
            scalar_offset,
            len,
            part_start,
            part_len,
        };
        let outcome =
            match [0, len - part_len].map(|start| descriptor.locate(part(start)).is_some()) {
                [_, true] => return None,
                [true, _] if is_write => "the last of them are not written",
                [true, _] => "the last of them read as 0",
                _ if is_write => "nothing is written",
                _ => "the load gives 0",
            };
        let operand = access.operand(Role::Offset)?;
        let cause = terms[operand.term].oldest_ingredient;
        let cause =
            if self.blamed(cause, operand.expr).0 == operand.expr { made.size } else { cause };
        let (offset, size) = (u64::from(offset) + u64::from(scalar_offset), descriptor.num_records);
        let at = self.span_of(terms[made.size].expr);
        let warning = if descriptor.extent(index.is_some()) == Some(size) {
            self.warn(
                cause,
                operand.expr,
                messages::OffsetPastSize { len: len.into(), offset, size, outcome },
            )
        } else {
            let (index, stride) = (index.unwrap_or(0), descriptor.stride);
            self.warn(
                cause,
                operand.expr,
                messages::RecordPastSize { index, offset, records: size, stride, outcome },
            )
        };
        warning.note(at, "the size is given here");
        Some(())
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
