//! `memset`, `memcpy` and `memmove` on a variable whose lanes move.
//!
//! A fill becomes one for each array, and a copy is made lane by lane. Padding that nothing writes is
//! zero or undefined, so a copy out of it gives zeros, and padding that nothing reads need not be
//! written. Only padding that is both written and read has to exist.

use amdcc_llvm::ir::{Builder, Call, Constant, Layout, Value};

use super::addressing::{Address, Rows};
use super::shape::Shape;
use super::storage::Arrangement;
use super::uses::Uses;
use crate::messages::LayoutReason as Reason;

/// In slots. A longer copy would need a loop.
const LONGEST_COPY: u64 = 256;

pub(super) struct Transfer<'m> {
    pub call: Call<'m>,
    to: End<'m>,
    from: Contents<'m>,
    /// In slots.
    length: u64,
}

#[derive(Clone, Copy)]
enum Contents<'m> {
    Byte(Value<'m>),
    Memory { from: End<'m>, may_overlap: bool },
}

#[derive(Clone, Copy)]
struct End<'m> {
    address: Address<'m>,
    /// `None` outside the variable.
    slot: Option<u64>,
}

impl<'m> Transfer<'m> {
    /// `user` is a call with a pointer into the variable among its operands.
    pub fn of(user: Value<'m>, uses: &Uses<'m>, shape: Shape<'m>) -> Result<Transfer<'m>, Reason> {
        let call = user.as_call().expect("it is a call");
        let name = call.callee().map(|callee| callee.base_name()).unwrap_or_default();
        let argument = |index| call.argument(index).expect("the intrinsic has it");
        let end = |index| {
            let (pointer, alignment) = (argument(index), call.argument_alignment(index));
            let slot =
                uses.offset_of(pointer).map(|it| shape.scalars_in(it).ok_or(Reason::Reinterpreted));
            let address =
                Address { pointer, alignment: alignment.unwrap_or(1).min(1 << 31) as u32 };
            Ok(End { address, slot: slot.transpose()? })
        };
        let from = match name.trim_end_matches(".inline") {
            "llvm.memset" => Contents::Byte(argument(1)),
            "llvm.memcpy" => Contents::Memory { from: end(1)?, may_overlap: false },
            "llvm.memmove" => Contents::Memory { from: end(1)?, may_overlap: true },
            _ => return Err(Reason::of_escape(user)),
        };
        let bytes = argument(2).as_integer().and_then(|it| u64::try_from(it).ok());
        let length =
            shape.scalars_in(bytes.ok_or(Reason::UnknownLength)?).ok_or(Reason::Reinterpreted)?;
        if length > LONGEST_COPY && matches!(from, Contents::Memory { .. }) {
            return Err(Reason::LongCopy);
        }
        Ok(Transfer { call, to: end(0)?, from, length })
    }

    /// Leaves the call itself, for the caller to erase.
    pub fn rewrite(&self, rows: &Rows<'_, 'm>) {
        let builder = Builder::before(self.call.value());
        match self.from {
            Contents::Byte(byte) => self.fill(&builder, rows, byte),
            Contents::Memory { from, may_overlap } => {
                let shape = rows.storage.shape;
                let batch = if may_overlap { self.length.max(1) } else { shape.slots.into() };
                for first in (0..self.length).step_by(batch as usize) {
                    let slots = first..self.length.min(first + batch);
                    let needed = slots.filter(|&at| !self.to.is_padding(shape, at));
                    let loaded: Vec<_> =
                        needed.map(|at| (at, self.read(&builder, rows, from, at))).collect();
                    loaded
                        .into_iter()
                        .for_each(|(at, value)| self.write(&builder, rows, value, at));
                }
            }
        }
    }

    fn fill(&self, builder: &Builder<'m>, rows: &Rows<'_, 'm>, byte: Value<'m>) {
        let (storage, first) = (rows.storage, rows.slot_of(self.to.address.pointer));
        let shape = storage.shape;
        for array in 0..storage.arrays.len() {
            let [start, end] = [first, first + self.length].map(|slot| match storage.arrangement {
                Arrangement::ByLane => {
                    slot.saturating_sub(array as u64).div_ceil(shape.slots.into())
                }
                _ => shape.lanes_before(slot),
            });
            if start < end {
                let pointer = rows.scalar(builder, self.to.address.pointer, array, start);
                let address = Address { pointer, alignment: shape.scalar_bytes };
                self.set_bytes(builder, address, byte, (end - start) * shape.bytes(1));
            }
        }
    }

    /// `None` for padding.
    fn read(
        &self,
        builder: &Builder<'m>,
        rows: &Rows<'_, 'm>,
        from: End<'m>,
        at: u64,
    ) -> Option<Value<'m>> {
        let shape = rows.storage.shape;
        (!from.is_padding(shape, at)).then(|| {
            let Address { pointer, alignment } = from.scalar(builder, rows, at);
            let load = builder.load(shape.scalar, pointer, alignment);
            load.set_volatile(self.is_volatile());
            load
        })
    }

    /// Zeros are a fill, which may be dropped in turn if they land in another variable's padding.
    fn write(&self, builder: &Builder<'m>, rows: &Rows<'_, 'm>, value: Option<Value<'m>>, at: u64) {
        let (to, shape) = (self.to.scalar(builder, rows, at), rows.storage.shape);
        match value {
            Some(value) => {
                builder.store(value, to.pointer, to.alignment).set_volatile(self.is_volatile())
            }
            None => self.set_bytes(builder, to, shape.scalar.integer(8).zero(), shape.bytes(1)),
        }
    }

    fn set_bytes(&self, builder: &Builder<'m>, to: Address<'m>, byte: Value<'m>, bytes: u64) {
        let length = byte.ty().integer(64).constant(bytes.cast_signed());
        let is_volatile = byte.ty().integer(1).constant(self.is_volatile().into());
        let arguments = [to.pointer, byte, length, is_volatile];
        let call = builder.intrinsic("llvm.memset", &[to.pointer.ty(), length.ty()], &arguments);
        call.set_argument_alignment(0, to.alignment);
    }

    fn is_volatile(&self) -> bool {
        self.call.argument(3).is_some_and(|flag| !flag.is_zero())
    }

    /// Whether it may put anything but zeros into the variable's padding.
    fn writes_padding(&self, shape: Shape<'m>, layout: Layout<'m>) -> bool {
        let is_harmless = match self.from {
            Contents::Byte(byte) => byte.is_zero(),
            Contents::Memory { from, .. } => {
                from.slot.or(from.slot_in_twin(shape, layout)) == self.to.slot
            }
        };
        !is_harmless && self.to.has_padding(shape, self.length)
    }

    fn reads_padding(&self, shape: Shape<'m>) -> bool {
        matches!(self.from, Contents::Memory { from, .. }
            if from.slot != self.to.slot && from.has_padding(shape, self.length))
    }
}

/// A copy that could show that the padding is gone.
pub(super) fn find_observer_of_padding<'m>(
    transfers: &[Transfer<'m>],
    shape: Shape<'m>,
    layout: Layout<'m>,
) -> Option<Value<'m>> {
    let reader = transfers.iter().find(|it| it.reads_padding(shape))?;
    transfers.iter().any(|it| it.writes_padding(shape, layout)).then(|| reader.call.value())
}

impl<'m> End<'m> {
    fn scalar(self, builder: &Builder<'m>, rows: &Rows<'_, 'm>, at: u64) -> Address<'m> {
        match self.slot {
            Some(_) => rows.lane(builder, self.address, at),
            None => self.address.advanced(builder, rows.storage.shape, at),
        }
    }

    fn is_padding(self, shape: Shape, at: u64) -> bool {
        self.slot.is_some_and(|slot| shape.is_padding(slot + at))
    }

    fn has_padding(self, shape: Shape, length: u64) -> bool {
        self.slot.is_some_and(|slot| shape.has_padding_in(slot, length))
    }

    /// The start of a constant with the same rows, as initializes a private array, has empty padding
    /// in the same places.
    fn slot_in_twin(self, shape: Shape<'m>, layout: Layout<'m>) -> Option<u64> {
        let Constant::Variable(variable) = self.address.pointer.as_constant()? else { return None };
        let twin = Shape::of(variable.content_type(), layout).ok()?;
        let is_fixed = variable.is_read_only() && !variable.is_visible();
        (is_fixed && Shape { rows: shape.rows, ..twin } == shape).then_some(0)
    }
}
