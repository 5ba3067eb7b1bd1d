//! Instructions and blocks of one function, for operands of any type.
//!
//! After a terminator the builder is *closed*, and callers skip what cannot be reached. An
//! instruction that is made all the same opens a block that nothing leads to. A [`Label`] gets a
//! block only if something jumps to it.

use std::cell::Cell;

use amdcc_llvm::Context;
use amdcc_llvm::build::{self, BuilderExt, GepFlags, debug};
use amdcc_sema::types::{AddressSpace, Align};
use inkwell::basic_block::BasicBlock;
use inkwell::builder::BuilderError;
use inkwell::types::{BasicType, FunctionType, VectorType};
use inkwell::values::{
    CallSiteValue, FastMathFlags, FunctionValue, InstructionOpcode, InstructionValue, IntValue,
    PhiValue, PointerValue,
};
use inkwell::{FloatPredicate, IntPredicate};

use crate::constants::integer;
use crate::{IrType, IrValue};

pub(crate) struct Builder<'ctx> {
    context: &'ctx Context,
    inner: inkwell::builder::Builder<'ctx>,
    /// Stays among the entry block's `alloca`s.
    frame: inkwell::builder::Builder<'ctx>,
    entry: BasicBlock<'ctx>,
    last_slot: Option<InstructionValue<'ctx>>,
    /// The block that was entered last, which is also the last in source order.
    current: Cell<BasicBlock<'ctx>>,
    is_open: Cell<bool>,
    labels: Vec<Option<BasicBlock<'ctx>>>,
    /// Given to every floating-point instruction.
    pub fast_math: FastMathFlags,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Label(usize);

/// Inkwell refuses only a builder with no position, and an alignment or index that cannot be.
pub(crate) fn built<T>(result: Result<T, BuilderError>) -> T {
    result.expect("the builder has a position")
}

impl<'ctx> Builder<'ctx> {
    pub fn new(context: &'ctx Context, function: FunctionValue<'ctx>) -> Self {
        let entry = context.append_basic_block(function, "");
        let inner = context.create_builder();
        inner.position_at_end(entry);
        Builder {
            context,
            inner,
            frame: context.create_builder(),
            entry,
            last_slot: None,
            current: Cell::new(entry),
            is_open: Cell::new(true),
            labels: Vec::new(),
            fast_math: FastMathFlags::empty(),
        }
    }

    /// Whether control may get here.
    pub fn is_open(&self) -> bool {
        self.is_open.get()
    }

    /// Inkwell's builder, at the end of an open block.
    pub fn at_end(&self) -> &inkwell::builder::Builder<'ctx> {
        if !self.is_open() {
            self.enter(self.new_block());
        }
        &self.inner
    }

    pub fn block(&self) -> BasicBlock<'ctx> {
        self.at_end();
        self.current.get()
    }

    pub fn set_location(&self, location: debug::Node<'ctx>) {
        location.apply_to(&self.inner);
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(None);
        Label(self.labels.len() - 1)
    }

    /// Goes on at a label that only earlier code jumps to.
    pub fn bind(&mut self, label: Label) {
        if self.labels[label.0].is_some() {
            self.bind_for_later_jumps(label);
        }
    }

    pub fn bind_for_later_jumps(&mut self, label: Label) {
        self.jump(label);
        let block = self.target(label);
        if block != self.current.get() {
            block.move_after(self.current.get()).expect("both are in the function");
        }
        self.enter(block);
    }

    /// `None` if control cannot get here.
    pub fn jump(&mut self, label: Label) -> Option<InstructionValue<'ctx>> {
        let target = self.is_open().then(|| self.target(label))?;
        Some(self.close(self.inner.build_unconditional_branch(target)))
    }

    pub fn branch(&mut self, condition: IrValue<'ctx>, then: Label, otherwise: Label) {
        let (then, otherwise) = (self.target(then), self.target(otherwise));
        self.close(self.at_end().build_conditional_branch(
            condition.into_int_value(),
            then,
            otherwise,
        ));
    }

    pub fn switch(
        &mut self,
        value: IrValue<'ctx>,
        cases: &[(IntValue<'ctx>, Label)],
        default: Label,
    ) {
        let cases: Vec<_> =
            cases.iter().map(|&(value, label)| (value, self.target(label))).collect();
        let default = self.target(default);
        self.close(self.at_end().build_switch(value.into_int_value(), default, &cases));
    }

    pub fn ret(&self, value: Option<IrValue<'ctx>>) {
        self.close(self.at_end().build_return(value.as_ref().map(|value| value as _)));
    }

    pub fn unreachable(&self) {
        self.close(self.at_end().build_unreachable());
    }

    fn close(
        &self,
        terminator: Result<InstructionValue<'ctx>, BuilderError>,
    ) -> InstructionValue<'ctx> {
        self.is_open.set(false);
        built(terminator)
    }

    fn enter(&self, block: BasicBlock<'ctx>) {
        self.inner.position_at_end(block);
        self.current.set(block);
        self.is_open.set(true);
    }

    fn new_block(&self) -> BasicBlock<'ctx> {
        self.context.insert_basic_block_after(self.current.get(), "")
    }

    fn target(&mut self, label: Label) -> BasicBlock<'ctx> {
        let block = self.labels[label.0].unwrap_or_else(|| self.new_block());
        *self.labels[label.0].insert(block)
    }

    /// Room in the function's frame.
    pub fn slot(&mut self, ty: IrType<'ctx>, align: Align) -> PointerValue<'ctx> {
        let next = match self.last_slot {
            Some(last) => last.get_next_instruction(),
            None => self.entry.get_first_instruction(),
        };
        match next {
            Some(next) => self.frame.position_before(&next),
            None => self.frame.position_at_end(self.entry),
        }
        // Positioning took on the line of the next instruction.
        self.frame.unset_current_debug_location();
        let slot = built(self.frame.build_alloca(ty, ""));
        self.last_slot = slot.as_instruction();
        set_alignment(slot.as_instruction(), align);
        slot
    }

    pub fn binary(
        &self,
        opcode: InstructionOpcode,
        left: IrValue<'ctx>,
        right: IrValue<'ctx>,
    ) -> IrValue<'ctx> {
        self.relaxed(built(self.at_end().build_binop(opcode, left, right, "")))
    }

    /// Nothing, if `value` already has the type.
    pub fn cast(
        &self,
        opcode: InstructionOpcode,
        value: IrValue<'ctx>,
        to: impl BasicType<'ctx>,
    ) -> IrValue<'ctx> {
        if value.get_type() == to.as_basic_type_enum() {
            return value;
        }
        self.relaxed(built(self.at_end().build_cast(opcode, value, to, "")))
    }

    /// To another width, for an integer or a vector of them.
    pub fn resize(
        &self,
        value: IrValue<'ctx>,
        to: impl BasicType<'ctx>,
        extension: Extension,
    ) -> IrValue<'ctx> {
        let bits = |ty| lane_type(ty).into_int_type().get_bit_width();
        let opcode = match extension {
            _ if bits(to.as_basic_type_enum()) < bits(value.get_type()) => InstructionOpcode::Trunc,
            Extension::Sign => InstructionOpcode::SExt,
            Extension::Zero => InstructionOpcode::ZExt,
        };
        self.cast(opcode, value, to)
    }

    pub fn float_negate(&self, value: IrValue<'ctx>) -> IrValue<'ctx> {
        self.relaxed(match value {
            IrValue::VectorValue(vector) => built(self.at_end().build_float_neg(vector, "")).into(),
            _ => built(self.at_end().build_float_neg(value.into_float_value(), "")).into(),
        })
    }

    /// Also for pointers.
    pub fn compare_integers(
        &self,
        predicate: IntPredicate,
        left: IrValue<'ctx>,
        right: IrValue<'ctx>,
    ) -> IrValue<'ctx> {
        let builder = self.at_end();
        match left {
            IrValue::VectorValue(left) => {
                built(builder.build_int_compare(predicate, left, right.into_vector_value(), ""))
                    .into()
            }
            IrValue::PointerValue(left) => {
                built(builder.build_int_compare(predicate, left, right.into_pointer_value(), ""))
                    .into()
            }
            _ => {
                let (left, right) = (left.into_int_value(), right.into_int_value());
                built(builder.build_int_compare(predicate, left, right, "")).into()
            }
        }
    }

    pub fn compare_floats(
        &self,
        predicate: FloatPredicate,
        left: IrValue<'ctx>,
        right: IrValue<'ctx>,
    ) -> IrValue<'ctx> {
        let builder = self.at_end();
        self.relaxed(match left {
            IrValue::VectorValue(left) => {
                built(builder.build_float_compare(predicate, left, right.into_vector_value(), ""))
                    .into()
            }
            _ => {
                let (left, right) = (left.into_float_value(), right.into_float_value());
                built(builder.build_float_compare(predicate, left, right, "")).into()
            }
        })
    }

    pub fn select_lanes(
        &self,
        mask: IrValue<'ctx>,
        then: IrValue<'ctx>,
        otherwise: IrValue<'ctx>,
    ) -> IrValue<'ctx> {
        self.relaxed(built(self.at_end().build_select(
            mask.into_vector_value(),
            then,
            otherwise,
            "",
        )))
    }

    pub fn phi(
        &self,
        ty: IrType<'ctx>,
        incoming: &[(IrValue<'ctx>, BasicBlock<'ctx>)],
    ) -> PhiValue<'ctx> {
        let phi = built(self.at_end().build_phi(ty, ""));
        incoming.iter().for_each(|(value, block)| phi.add_incoming(&[(value, *block)]));
        self.relaxed(phi.as_basic_value());
        phi
    }

    pub fn extract_lane(&self, vector: IrValue<'ctx>, lane: IntValue<'ctx>) -> IrValue<'ctx> {
        built(self.at_end().build_extract_element(vector.into_vector_value(), lane, ""))
    }

    pub fn insert_lane(
        &self,
        vector: IrValue<'ctx>,
        value: IrValue<'ctx>,
        lane: IntValue<'ctx>,
    ) -> IrValue<'ctx> {
        built(self.at_end().build_insert_element(vector.into_vector_value(), value, lane, ""))
            .into()
    }

    /// Picks lanes, counted across both vectors. `None` leaves one undefined.
    pub fn shuffle(
        &self,
        first: IrValue<'ctx>,
        second: IrValue<'ctx>,
        lanes: impl IntoIterator<Item = Option<u32>>,
    ) -> IrValue<'ctx> {
        let int = self.context.i32_type();
        let lanes = lanes.into_iter().map(|lane| match lane {
            Some(lane) => int.const_int(lane.into(), false),
            None => int.get_poison(),
        });
        let mask = VectorType::const_vector(&lanes.collect::<Vec<_>>());
        let (first, second) = (first.into_vector_value(), second.into_vector_value());
        built(self.at_end().build_shuffle_vector(first, second, mask, "")).into()
    }

    pub fn extract_field(&self, value: IrValue<'ctx>, index: u32) -> IrValue<'ctx> {
        built(self.at_end().build_extract_value(value.into_struct_value(), index, ""))
    }

    pub fn gep(
        &self,
        element: IrType<'ctx>,
        base: PointerValue<'ctx>,
        indices: &[IntValue<'ctx>],
        flags: GepFlags,
    ) -> PointerValue<'ctx> {
        // A fat pointer may leave its buffer, and its offset wraps.
        let fat = u16::from(AddressSpace::FAT_POINTER.number());
        let is_fat = base.get_type().get_address_space() == fat.into();
        self.at_end().gep(element, base, indices, if is_fat { GepFlags::empty() } else { flags })
    }

    pub fn call(
        &self,
        ty: FunctionType<'ctx>,
        callee: PointerValue<'ctx>,
        arguments: &[IrValue<'ctx>],
    ) -> CallSiteValue<'ctx> {
        let arguments: Vec<_> = arguments.iter().map(|&argument| argument.into()).collect();
        let call = built(self.at_end().build_indirect_call(ty, callee, &arguments, ""));
        if let Some(result) = call.try_as_basic_value().basic() {
            self.relaxed(result);
        }
        call
    }

    /// The instruction that was made last in this block.
    pub fn last_instruction(&self) -> Option<InstructionValue<'ctx>> {
        self.current.get().get_last_instruction()
    }

    pub fn relaxed(&self, value: IrValue<'ctx>) -> IrValue<'ctx> {
        if !self.fast_math.is_empty() {
            build::set_fast_math(value, self.fast_math);
        }
        value
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extension {
    Sign,
    Zero,
}

pub(crate) fn set_alignment(instruction: Option<InstructionValue>, align: Align) {
    if let Some(instruction) = instruction {
        instruction.set_alignment(align.bytes()).expect("it allocates or accesses memory");
    }
}

/// The element of a vector, or any other type itself.
pub(crate) fn lane_type(ty: IrType) -> IrType {
    match ty {
        IrType::VectorType(vector) => vector.get_element_type(),
        _ => ty,
    }
}

/// An integer, or a vector with it in every lane.
pub(crate) fn splat_constant(ty: IrType, value: i128) -> IrValue {
    let lane = integer(lane_type(ty).into_int_type(), value);
    match ty {
        IrType::VectorType(vector) => {
            VectorType::const_vector(&vec![lane; vector.get_size() as usize]).into()
        }
        _ => lane.into(),
    }
}
