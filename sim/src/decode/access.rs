//! The instructions that make, move and use pointers.

use amdcc_llvm::ir::{self, Opcode::LLVMLoad};

use super::atomic;
use super::function::{Body, origin};
use super::undefined::is_followed_load;
use crate::memory::Direction;
use crate::operation::{Decoded, Unsupported};
use crate::run::PointerOperand;
use crate::space::Space;
use crate::value::{MOST_LANES, Operand, Scalar};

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
                sizes.as_deref().and_then(|sizes: &[u32; MOST_LANES]| sizes.iter().copied().max());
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
            return if direction == Direction::Read { atomic::load(op) } else { atomic::store(op) };
        }
        let shape = self.shape(value.ok_or(Unsupported::Operation)?)?;
        let (address, origin) = (self.operand(pointer)?, self.operand(pointer.map(origin))?);
        let pointer = PointerOperand { address, origin };
        if is_followed_load(instruction) {
            return self.decoder.emitter.marking_load(&shape.fields, pointer);
        }
        self.decoder.emitter.transfer(direction, &shape.fields, pointer)
    }
}
