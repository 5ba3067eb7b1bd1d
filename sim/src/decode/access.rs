//! The instructions that make, move and use pointers.

use amdcc_llvm::ir::{self, AtomicOperation, Opcode::LLVMLoad, Ordering};

use super::emitter::{Emitter, check_pointer, is_packed};
use super::function::{Body, origin};
use super::undefined::is_followed_load;
use super::{Decoded, Operation, Unsupported, arithmetic};
use crate::memory::{Direction, Space, Transfer};
use crate::run::{Stop, Wave};
use crate::value::{Operand, Scalar, float_from_bits, float_to_bits};

impl<'m> Body<'_, 'm> {
    pub fn alloca(&mut self, instruction: ir::Value<'m>) -> Decoded {
        let ty = instruction.allocated_type().ok_or(Unsupported::Operation)?;
        let (size, name) = (self.decoder.layout.size_of(ty), instruction.describe_private());
        let result = self.operand(Some(instruction))?;
        let private = match result.space() {
            Some(Space::Private) => result,
            _ => self.decoder.emitter.temporary(Scalar::Pointer(Space::Private), 1),
        };
        let count = instruction.operand(0);
        let count = match count.and_then(ir::Value::as_integer) {
            Some(1) => None,
            _ => Some(self.operand(count)?),
        };
        self.allocate(private, name, size, count)?;
        if private == result {
            Ok(())
        } else {
            self.decoder.emitter.convert_pointer(result, private)
        }
    }

    /// Makes a private object of `size` bytes, times `count` if there is one.
    pub fn allocate(
        &mut self,
        result: Operand,
        name: String,
        size: u64,
        count: Option<Operand>,
    ) -> Decoded {
        let variable = self.decoder.variables.private.len();
        self.decoder.variables.private.push(name);
        let bytes =
            move |count: u128| count.saturating_mul(size.into()).try_into().unwrap_or(u32::MAX);
        self.decoder.emitter.act(move |wave| {
            let sizes = count.map(|count| {
                let size = |lane| bytes(wave.unsigned(count, lane));
                Box::new(std::array::from_fn(
                    |it| if wave.active().contains(it) { size(it) } else { 0 },
                ))
            });
            let largest =
                sizes.as_deref().and_then(|sizes: &[u32; 64]| sizes.iter().copied().max());
            let address = wave.allocate_private(variable, largest.unwrap_or(bytes(1)), sizes)?;
            let lanes = wave.active();
            wave.broadcast(result.first, address, lanes);
            Ok(())
        })
    }

    pub fn element_pointer(&mut self, instruction: ir::Value<'m>) -> Decoded {
        let offset = self.decoder.layout.offsets_of(instruction).ok_or(Unsupported::Operation)?;
        let (base, result) =
            (self.operand(instruction.operand(0))?, self.operand(Some(instruction))?);
        let mut terms = Vec::new();
        for (index, scale) in offset.scaled {
            terms.push((self.operand(Some(index))?, scale));
        }
        let emitter = &mut self.decoder.emitter;
        if terms.is_empty() {
            terms.push((emitter.constant(Scalar::WORD, 0), 0));
        }
        (0..result.len).try_for_each(|element| {
            let (mut from, mut to) = (base.element(element), result.element(element));
            if to.space() == Some(Space::BufferPointer) {
                emitter.copy(to, from)?;
                (from, to) = (from.word(0), to.word(0));
            }
            let mut constant = offset.constant;
            terms.iter().try_for_each(|&(index, scale)| {
                let from = std::mem::replace(&mut from, to);
                emitter.add_scaled(
                    to,
                    from,
                    index.element(element),
                    scale,
                    std::mem::take(&mut constant),
                )
            })
        })
    }

    pub fn load_or_store(&mut self, instruction: ir::Value<'m>) -> Decoded {
        let (direction, value, pointer) = match instruction.opcode() {
            Some(LLVMLoad) => (Direction::Read, Some(instruction), instruction.operand(0)),
            _ => (Direction::Write, instruction.operand(0), instruction.operand(1)),
        };
        if instruction.ordering().is_some() {
            let op = &mut self.operation(instruction)?;
            return if direction == Direction::Read { atomic_load(op) } else { atomic_store(op) };
        }
        let shape = self.shape(value.ok_or(Unsupported::Operation)?)?;
        let (address, origin) = (self.operand(pointer)?, self.operand(pointer.map(origin))?);
        if is_followed_load(instruction) && shape.words != 0 && !shape.operands().any(is_packed) {
            let load = Transfer::new(direction, address, origin, &shape.fields).marking();
            check_pointer(address)?;
            return self.decoder.emitter.act(move |wave| load.run(wave));
        }
        self.decoder.emitter.transfer(direction, &shape.fields, address, origin)
    }
}

impl Emitter {
    /// `to = from + index * scale + constant`, for one pointer and a signed index of any width.
    pub fn add_scaled(
        &mut self,
        to: Operand,
        from: Operand,
        index: Operand,
        scale: u64,
        constant: u64,
    ) -> Decoded {
        let unused = 32u32.saturating_sub(index.scalar.bits());
        let extend = move |index: u32| (index << unused).cast_signed() >> unused;
        if to.scalar.words() == 1 {
            let (scale, constant) = (scale as u32, constant as u32);
            return self.sweep(to, &[from, index.word(0)], move |base: u32, index: u32| {
                let offset = extend(index).cast_unsigned().wrapping_mul(scale);
                base.wrapping_add(offset).wrapping_add(constant)
            });
        }
        let add = move |base: u64, index: i64| {
            base.wrapping_add(index.cast_unsigned().wrapping_mul(scale)).wrapping_add(constant)
        };
        if index.scalar.words() == 1 {
            return self
                .sweep(to, &[from, index], move |base, index| add(base, extend(index).into()));
        }
        let unused = 64u32.saturating_sub(index.scalar.bits());
        let index = Operand { scalar: Scalar::Integer(64), ..index };
        match unused {
            0 => self.sweep(to, &[from, index], add),
            _ => self
                .sweep(to, &[from, index], move |base, it: i64| add(base, it << unused >> unused)),
        }
    }

    pub(super) fn save_stack(&mut self, top: Operand) -> Decoded {
        self.each_lane(move |wave, lane| {
            let address = wave.state.stack.top();
            wave.set_bits(top, lane, address.into());
            Ok(())
        })
    }

    pub(super) fn restore_stack(&mut self, top: Operand) -> Decoded {
        self.each_lane(move |wave, lane| {
            let address = wave.get(top, lane);
            wave.state.stack.restore(address, crate::value::Lanes::only(lane));
            Ok(())
        })
    }
}

/// Whether an instruction orders LDS accesses before it, and after it, among the waves of a group.
fn releases_and_acquires(instruction: ir::Value) -> (bool, bool) {
    use Ordering::*;
    let narrow = ["singlethread", "singlethread-one-as", "wavefront", "wavefront-one-as"];
    if narrow.iter().any(|scope| instruction.has_sync_scope(scope)) || !covers_lds(instruction) {
        return (false, false);
    }
    match instruction.ordering() {
        Some(LLVMAtomicOrderingRelease) => (true, false),
        Some(LLVMAtomicOrderingAcquire) => (false, true),
        Some(LLVMAtomicOrderingAcquireRelease | LLVMAtomicOrderingSequentiallyConsistent) => {
            (true, true)
        }
        _ => (false, false),
    }
}

/// `!mmra` may limit a fence to some address spaces. It holds one pair of strings, or a list.
fn covers_lds(instruction: ir::Value) -> bool {
    let Some(node) = instruction.metadata("mmra") else { return true };
    let pairs = node.node_operands().into_iter().flatten().chain([node]);
    let spaces = pairs.filter_map(|pair| match pair.node_operands()[..] {
        [Some(tag), Some(space)] if tag.as_text()? == "amdgpu-synchronize-as" => space.as_text(),
        _ => None,
    });
    let spaces: Vec<_> = spaces.collect();
    spaces.is_empty() || spaces.iter().any(|space| space == "local")
}

pub(super) fn fence(op: &mut Operation) -> Decoded {
    let (releases, acquires) = releases_and_acquires(op.instruction);
    op.act(move |wave| {
        wave.fence();
        if acquires {
            wave.acquire();
        }
        if releases {
            wave.release();
        }
        Ok(())
    })
}

/// Adds an atomic access to `value`'s bytes, with the fences that its ordering stands for.
fn ordered(
    op: &mut Operation,
    value: Operand,
    access: impl Fn(&mut Wave, usize) -> Result<(), Stop> + Send + Sync + 'static,
) -> Decoded {
    if value.bytes() > 16 || !value.scalar.bits().is_multiple_of(8) {
        return Err(Unsupported::Operation);
    }
    let (releases, acquires) = releases_and_acquires(op.instruction);
    op.act(move |wave| {
        if releases {
            wave.release();
        }
        wave.active().into_iter().try_for_each(|lane| access(wave, lane))?;
        if acquires {
            wave.acquire();
        }
        Ok(())
    })
}

fn atomic_load(op: &mut Operation) -> Decoded {
    let (from, result) = (op.pointer(0)?, op.result()?);
    ordered(op, result, move |wave, lane| {
        let bits = wave.atomic_load(lane, from.get(wave, lane), result.bytes())?;
        wave.set_packed(result, lane, bits);
        Ok(())
    })
}

fn atomic_store(op: &mut Operation) -> Decoded {
    let ([value, _], to) = (op.arguments()?, op.pointer(1)?);
    ordered(op, value, move |wave, lane| {
        wave.exchange(lane, to.get(wave, lane), value.bytes(), wave.packed(value, lane)).map(drop)
    })
}

pub(super) fn read_modify_write(op: &mut Operation) -> Decoded {
    let ([_, value], at, result) = (op.arguments()?, op.pointer(0)?, op.result()?);
    let operation = op.instruction.atomic_operation().ok_or(Unsupported::Operation)?;
    let change = AtomicChange::new(operation, value);
    ordered(op, value, move |wave, lane| {
        let (at, len, operand) = (at.get(wave, lane), value.bytes(), wave.packed(value, lane));
        let old = match operation {
            AtomicOperation::LLVMAtomicRMWBinOpXchg => wave.exchange(lane, at, len, operand),
            _ => wave.update(lane, at, len, |old| change.apply(old, operand)),
        }?;
        wave.set_packed(result, lane, old);
        Ok(())
    })
}

pub(super) fn compare_exchange(op: &mut Operation) -> Decoded {
    let ([_, expected, new], [found, is_equal]) = (op.arguments()?, op.results()?);
    let at = op.pointer(0)?;
    ordered(op, new, move |wave, lane| {
        let (expected, new) = (wave.unsigned(expected, lane), wave.unsigned(new, lane));
        let change = |old| if old == expected { new } else { old };
        let old = wave.update(lane, at.get(wave, lane), found.bytes(), change)?;
        wave.set_bits(found, lane, old);
        wave.set(is_equal, lane, old == expected);
        Ok(())
    })
}

/// What an `atomicrmw` operation makes of the bytes in memory, for a scalar or a packed vector.
#[derive(Clone, Copy)]
pub(crate) struct AtomicChange {
    operation: AtomicOperation,
    scalar: Scalar,
    len: u32,
}

impl AtomicChange {
    pub fn new(operation: AtomicOperation, value: Operand) -> AtomicChange {
        AtomicChange { operation, scalar: value.scalar, len: value.len }
    }

    #[inline]
    pub fn apply(self, old: u128, operand: u128) -> u128 {
        let bits = self.scalar.bits();
        let mask = u128::MAX >> (128 - bits);
        (0..self.len).map(|index| index * bits).fold(0, |all, shift| {
            all | (self.element(old >> shift & mask, operand >> shift & mask) & mask) << shift
        })
    }

    #[inline]
    fn element(self, old: u128, operand: u128) -> u128 {
        use AtomicOperation::*;
        let signed = |value: &u128| (value << (128 - self.scalar.bits())).cast_signed();
        let float = |function: fn(f64, f64) -> f64| {
            let [a, b] = [old, operand].map(|bits| float_from_bits(self.scalar, bits as u64));
            float_to_bits(self.scalar, function(a, b)).into()
        };
        match self.operation {
            LLVMAtomicRMWBinOpXchg => operand,
            LLVMAtomicRMWBinOpAdd => old.wrapping_add(operand),
            LLVMAtomicRMWBinOpSub => old.wrapping_sub(operand),
            LLVMAtomicRMWBinOpAnd => old & operand,
            LLVMAtomicRMWBinOpNand => !(old & operand),
            LLVMAtomicRMWBinOpOr => old | operand,
            LLVMAtomicRMWBinOpXor => old ^ operand,
            LLVMAtomicRMWBinOpMax => std::cmp::max_by_key(old, operand, signed),
            LLVMAtomicRMWBinOpMin => std::cmp::min_by_key(old, operand, signed),
            LLVMAtomicRMWBinOpUMax => old.max(operand),
            LLVMAtomicRMWBinOpUMin => old.min(operand),
            LLVMAtomicRMWBinOpUIncWrap if old >= operand => 0,
            LLVMAtomicRMWBinOpUIncWrap => old + 1,
            LLVMAtomicRMWBinOpUDecWrap if old == 0 || old > operand => operand,
            LLVMAtomicRMWBinOpUDecWrap => old - 1,
            LLVMAtomicRMWBinOpUSubCond => old.checked_sub(operand).unwrap_or(old),
            LLVMAtomicRMWBinOpUSubSat => old.saturating_sub(operand),
            LLVMAtomicRMWBinOpFAdd => float(|a, b| a + b),
            LLVMAtomicRMWBinOpFSub => float(|a, b| a - b),
            LLVMAtomicRMWBinOpFMax => float(arithmetic::maximum_number),
            LLVMAtomicRMWBinOpFMin => float(arithmetic::minimum_number),
            LLVMAtomicRMWBinOpFMaximum => float(arithmetic::maximum),
            LLVMAtomicRMWBinOpFMinimum => float(arithmetic::minimum),
        }
    }
}
