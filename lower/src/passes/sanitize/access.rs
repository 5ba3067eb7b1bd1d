//! The bytes that an instruction reads or writes through each of its pointers.

use amdcc_llvm::ir::{Builder, Constant, Layout, Opcode::*, Value};

use super::calls::{self, Effect};
use super::helpers::Helpers;

#[derive(Clone, Copy, Debug)]
pub(super) struct Access<'m> {
    pub instruction: Value<'m>,
    /// The pointer's place among the operands.
    pub operand: usize,
    pub direction: Direction,
    /// `None` if it is not known which bytes are meant.
    pub span: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Read,
    Write,
}

/// `len` bytes that start `skip` bytes after the pointer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub skip: Amount,
    pub len: Amount,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Amount {
    Fixed(i64),
    /// An unsigned operand of the instruction, times `scale`.
    Operand {
        index: usize,
        scale: i64,
    },
    /// `start`, and `spacing` for each lane before this one.
    PerLane {
        start: i64,
        spacing: i64,
    },
}

pub(super) fn accesses_of<'m>(instruction: Value<'m>, layout: Layout<'m>) -> Vec<Access<'m>> {
    let (operand, direction) = match instruction.opcode() {
        Some(LLVMLoad) if reads_shadow(instruction) => return Vec::new(),
        Some(LLVMLoad) => (0, Direction::Read),
        Some(LLVMStore) => (1, Direction::Write),
        Some(LLVMAtomicRMW | LLVMAtomicCmpXchg) => (0, Direction::Write),
        _ => {
            return match instruction.as_call().map(|call| calls::effect(call, layout)) {
                Some(Effect::Accesses(accesses)) => accesses,
                _ => Vec::new(),
            };
        }
    };
    let value = instruction.accessed_value();
    let span = value.map(|value| Span::of(layout.stored_size_of(value.ty()) as i64));
    vec![Access { instruction, operand, direction, span }]
}

/// Recognizes the load in one of clang's checks.
fn reads_shadow(load: Value) -> bool {
    const SHADOW_START: i64 = 0x7fff_8000;
    let sum =
        load.operand(0).filter(|it| it.opcode() == Some(LLVMIntToPtr)).and_then(|it| it.operand(0));
    sum.and_then(|sum| sum.operand(1)?.as_integer()) == Some(SHADOW_START)
}

impl Span {
    pub fn of(bytes: i64) -> Span {
        Span { skip: Amount::Fixed(0), len: Amount::Fixed(bytes) }
    }
}

impl<'m> Access<'m> {
    pub fn pointer(self) -> Value<'m> {
        self.instruction.operand(self.operand).expect("the access has it")
    }

    pub fn space(self) -> Option<u32> {
        self.pointer().ty().address_space()
    }

    /// Whether the instruction is the same for a pointer of any address space.
    pub fn takes_any_space(self) -> bool {
        self.instruction.as_call().is_none_or(calls::is_memory_intrinsic)
    }

    /// Whether constant offsets alone lead from a variable to bytes inside it.
    pub fn is_provably_in_range(self, layout: Layout<'m>) -> bool {
        let Some(Span { skip: Amount::Fixed(mut offset), len: Amount::Fixed(len) }) = self.span
        else {
            return false;
        };
        for pointer in self.derivation() {
            if let Some(Constant::Variable(variable)) = pointer.as_constant() {
                return offset >= 0
                    && offset.saturating_add(len).cast_unsigned() <= variable.size(layout);
            }
            let step = layout.offset_of(pointer).unwrap_or_default();
            if !step.scaled.is_empty() {
                break;
            }
            offset = offset.wrapping_add(step.constant.cast_signed());
        }
        false
    }

    /// The pointer, and then each that it is made from by an offset or a cast. In code that nothing
    /// reaches, one may be made from itself.
    pub fn derivation(self) -> impl Iterator<Item = Value<'m>> {
        let base = |pointer: &Value<'m>| {
            pointer
                .operand(0)
                .filter(|_| matches!(pointer.opcode(), Some(LLVMGetElementPtr | LLVMAddrSpaceCast)))
        };
        std::iter::successors(Some(self.pointer()), base).take(64)
    }

    /// `skip` and `len` as `i64`s. A span that is not known is empty.
    pub fn extent(self, helpers: &Helpers<'m>, at: &Builder<'m>) -> [Value<'m>; 2] {
        let Span { skip, len } = self.span.unwrap_or(Span::of(0));
        let scaled = |count, scale| {
            let wide = at.cast(LLVMZExt, count, helpers.long(0).ty());
            if scale == 1 { wide } else { at.binary(LLVMMul, wide, helpers.long(scale)) }
        };
        [skip, len].map(|amount| match amount {
            Amount::Fixed(bytes) => helpers.long(bytes),
            Amount::Operand { index, scale } => {
                scaled(self.instruction.operand(index).expect("the call has it"), scale)
            }
            Amount::PerLane { start, spacing } => {
                let lane = helpers.call(at, "amdcc.lane", &[]);
                at.binary(LLVMAdd, scaled(lane, spacing), helpers.long(start))
            }
        })
    }
}
