//! The functions that launch a block as a kernel, or ask about such a launch (OpenCL C 6.15.17).

use super::Call;
use crate::check::expr::Purpose;
use crate::check::report::counted;
use crate::check::{Checked, Checker, check_all, messages};
use crate::tree::{Conversion, ExprId, ExprKind};
use crate::types::{AddressSpace, Length, Opaque, QualType, Type, TypeId};

/// The position of the block in a call of `enqueue_kernel`, without and with events.
const AFTER_RANGE: usize = 3;
const AFTER_EVENTS: usize = 6;

#[derive(Clone, Copy)]
pub(super) enum EnqueueFunction {
    Launch,
    Query,
    QueryForRange,
}

impl EnqueueFunction {
    pub fn named(name: &str) -> Option<EnqueueFunction> {
        Some(match name {
            "enqueue_kernel" => EnqueueFunction::Launch,
            "get_kernel_work_group_size" | "get_kernel_preferred_work_group_size_multiple" => {
                EnqueueFunction::Query
            }
            "get_kernel_max_sub_group_size_for_ndrange"
            | "get_kernel_sub_group_count_for_ndrange" => EnqueueFunction::QueryForRange,
            _ => return None,
        })
    }
}

impl Checker<'_> {
    pub(super) fn enqueue_call(
        &mut self,
        function: EnqueueFunction,
        call: Call,
    ) -> Checked<ExprId> {
        let arguments = match (function, call.arguments) {
            (EnqueueFunction::Launch, _) => return self.enqueue_kernel(call),
            (EnqueueFunction::Query, &[block]) => self.kernel_and_literal(block)?.into(),
            (EnqueueFunction::Query, _) => return self.wrong_count(call, "1 argument"),
            (EnqueueFunction::QueryForRange, &[range, block]) => {
                let range = self.range(range).map(|range| self.private_object(range))?;
                let [kernel, literal] = self.kernel_and_literal(block)?;
                vec![self.generic_address(range), kernel, literal]
            }
            (EnqueueFunction::QueryForRange, _) => return self.wrong_count(call, "2 arguments"),
        };
        let symbol = format!("__{}_impl", self.name(call.name.symbol));
        Ok(self.call_device_library(&symbol, arguments, TypeId::UINT, call))
    }

    /// `enqueue_kernel(queue, flags, range, [count, wait list, event,] block, local sizes...)`
    fn enqueue_kernel(&mut self, call: Call) -> Checked<ExprId> {
        let given = call.arguments;
        let has_events = given
            .get(AFTER_RANGE)
            .is_some_and(|&it| self.types().block(self.type_of(it)).is_none());
        let position = match given.len() {
            ..=AFTER_RANGE => return self.wrong_count(call, "at least 4 arguments"),
            count if has_events && count > AFTER_EVENTS => AFTER_EVENTS,
            _ => AFTER_RANGE,
        };
        if self.types().opaque(self.type_of(given[0])) != Some(Opaque::Queue) {
            return self.wrong_operand(given[0], "a `queue_t`");
        }
        let mut arguments =
            vec![given[0], self.integer_operand(call, 1, TypeId::INT)?, self.range(given[2])?];
        if position == AFTER_EVENTS {
            arguments.push(self.integer_operand(call, 3, TypeId::UINT)?);
            arguments.extend([self.event_pointer(call, 4)?, self.event_pointer(call, 5)?]);
        }
        arguments.extend(self.kernel_and_literal(given[position])?);
        let sizes = self.local_sizes(call, position)?;
        let symbol = match (has_events, sizes.is_some()) {
            (false, false) => "__enqueue_kernel_basic",
            (true, false) => "__enqueue_kernel_basic_events",
            (false, true) => "__enqueue_kernel_varargs",
            (true, true) => "__enqueue_kernel_events_varargs",
        };
        arguments.extend(sizes.into_iter().flatten());
        Ok(self.call_device_library(symbol, arguments, TypeId::INT, call))
    }

    fn range(&mut self, value: ExprId) -> Checked<ExprId> {
        match self.built_in_typedef("ndrange_t") {
            Some(range) if self.types().same(range, self.type_of(value)) => Ok(value),
            _ => self.wrong_operand(value, "an `ndrange_t`"),
        }
    }

    fn event_pointer(&mut self, call: Call, index: usize) -> Checked<ExprId> {
        let (value, types) = (call.arguments[index], self.types());
        let event = types.pointee(self.type_of(value)).filter(|pointee| {
            types.opaque(pointee.id) == Some(Opaque::DeviceEvent)
                && AddressSpace::Generic.encloses(pointee.space)
        });
        let bytes = self.generic_void_pointer();
        match event {
            Some(_) => Ok(self.converted(Conversion::Pointer, value, bytes)),
            None if self.is_null_constant(value) => {
                self.convert(value, bytes, Purpose::Argument(index))
            }
            None => self.wrong_operand(value, "a pointer to `clk_event_t`, or `NULL`"),
        }
    }

    fn kernel_and_literal(&mut self, block: ExprId) -> Checked<[ExprId; 2]> {
        let (types, span) = (self.types(), self.span_of(block));
        if types.block(self.type_of(block)).is_none() {
            return self.wrong_operand(block, "a block");
        }
        let is_local_memory = |&ty: &TypeId| {
            types
                .pointee(ty)
                .is_some_and(|it| types.is_void(it.id) && it.space == AddressSpace::Local)
        };
        let signature = self.block_signature(self.type_of(block));
        if !signature.parameters.iter().all(is_local_memory) {
            return self.wrong_operand(block, "a block whose parameters are all `local void *`");
        }
        if !types.is_void(signature.result) && !types.is_scalar(types.lane(signature.result)) {
            return self.wrong_operand(block, "a block that returns `void`");
        }
        let Some(body) = self.body_of_block(block) else {
            return self.fail(span, messages::UnknownBlock);
        };
        let bytes = self.generic_void_pointer();
        Ok([
            self.add(ExprKind::BlockKernel(body), bytes, span),
            self.converted(Conversion::Relabel, block, bytes),
        ])
    }

    /// The number of sizes after the block at `position`, and a pointer to them, if there are any.
    fn local_sizes(&mut self, call: Call, position: usize) -> Checked<Option<[ExprId; 2]>> {
        let needed = self.block_signature(self.type_of(call.arguments[position])).parameters.len();
        let (given, count) = (position + 1..call.arguments.len(), needed as u64);
        if given.len() != needed {
            let needed = counted(count, "pointer");
            return self.fail(call.span, messages::LocalSizeCount { needed, given: given.len() });
        }
        if needed == 0 {
            return Ok(None);
        }
        let sizes = check_all(given.map(|index| self.integer_operand(call, index, TypeId::SIZE)))?;
        let array = self.unit.types.intern(Type::Array(TypeId::SIZE, Length::Fixed(count)));
        let array = self.aggregate_of(sizes, array, call.span);
        let array = self.private_object(array);
        let size = QualType::from(TypeId::SIZE).in_space(AddressSpace::Private);
        let pointer = self.unit.types.pointer_to(size);
        let first = self.converted(Conversion::Decay, array, pointer);
        Ok(Some([self.integer(count, TypeId::UINT, call.span), first]))
    }
}
