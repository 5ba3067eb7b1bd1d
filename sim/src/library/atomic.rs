//! The atomic functions of OpenCL C 1.x, which are relaxed, and of 2.0.

use super::Symbol;
use super::combine::Combiner;
use super::synchronization::MemoryOrder;
use crate::memory::Pointer;
use crate::operation::{Decoded, Operation, Unsupported};
use crate::run::{Stop, Wave};
use crate::value::{Operand, Scalar};

pub(super) fn decode(symbol: &Symbol, op: &mut Operation) -> Decoded {
    let name = symbol.name.strip_prefix("atomic_").or(symbol.name.strip_prefix("atom_"));
    let name = name.ok_or(Unsupported::Operation)?.trim_end_matches("_explicit");
    let operand = op.arguments.get(1).copied().ok_or(Unsupported::Operation);
    let (zero, one) = (op.constant(Scalar::WORD, 0), op.constant(Scalar::WORD, 1));
    let access = Access { order: order(name, op), op };
    match name.trim_start_matches("fetch_") {
        "load" => {
            let len = bytes(access.op.result()?)?;
            access.add(move |wave, lane, at| wave.atomic_load(lane, at, len))
        }
        "init" | "store" | "exchange" | "xchg" => access.exchange(operand?),
        "flag_test_and_set" => access.exchange(one),
        "flag_clear" => access.exchange(zero),
        "inc" => access.update("add", symbol, one),
        "dec" => access.update("sub", symbol, one),
        "cmpxchg" => access.compare_with_value(),
        "compare_exchange_strong" | "compare_exchange_weak" => access.compare_with_memory(),
        operator => access.update(operator, symbol, operand?),
    }
}

/// An order that is stated follows the other arguments.
fn order(name: &str, op: &mut Operation) -> Operand {
    let place = match name.split('_').next() {
        Some("load" | "flag") => 1,
        Some("store" | "exchange" | "fetch") => 2,
        Some("compare") => 3,
        _ => return op.constant(Scalar::WORD, MemoryOrder::RELAXED.into()),
    };
    let stated = op.arguments.get(place).copied();
    stated.unwrap_or_else(|| op.constant(Scalar::WORD, MemoryOrder::SEQUENTIAL.into()))
}

/// An operation on what the first argument points to.
struct Access<'o, 'a> {
    op: &'o mut Operation<'a>,
    order: Operand,
}

impl Access<'_, '_> {
    fn exchange(self, new: Operand) -> Decoded {
        let len = bytes(new)?;
        self.add(move |wave, lane, at| wave.exchange(lane, at, len, wave.unsigned(new, lane)))
    }

    fn update(self, operator: &str, symbol: &Symbol, operand: Operand) -> Decoded {
        let result = self.op.result()?;
        let combiner = Combiner::new(operator, symbol, result.scalar);
        let (combiner, len) = (combiner.ok_or(Unsupported::Operation)?, bytes(result)?);
        self.add(move |wave, lane, at| {
            let operand = wave.unsigned(operand, lane);
            wave.update(lane, at, len, |old| combiner.apply(old, operand))
        })
    }

    /// Gives the old value.
    fn compare_with_value(self) -> Decoded {
        let [_, expected, new] = self.op.arguments()?;
        let len = bytes(new)?;
        self.add(move |wave, lane, at| {
            let [expected, new] = [expected, new].map(|it| wave.unsigned(it, lane));
            wave.update(lane, at, len, |old| if old == expected { new } else { old })
        })
    }

    /// Gives whether it exchanged, and otherwise leaves the old value in place of the expected one.
    fn compare_with_memory(self) -> Decoded {
        let &new = self.op.arguments.get(2).ok_or(Unsupported::Operation)?;
        let (pointer, len) = (self.op.pointer(1)?, bytes(new)?);
        self.add(move |wave, lane, at| {
            let (place, mut expected) = (pointer.get(wave, lane), [0; 16]);
            wave.read(lane, place, &mut expected[..len as usize])?;
            let (expected, new) = (u128::from_le_bytes(expected), wave.unsigned(new, lane));
            let old = wave.update(lane, at, len, |old| if old == expected { new } else { old })?;
            if old != expected {
                wave.write(lane, place, &old.to_le_bytes()[..len as usize])?;
            }
            Ok((old == expected).into())
        })
    }

    /// `access` gives the bits of the result, if there is one.
    fn add(
        self,
        access: impl Fn(&mut Wave, usize, Pointer) -> Result<u128, Stop> + Send + Sync + 'static,
    ) -> Decoded {
        let (pointer, result, order) = (self.op.pointer(0)?, self.op.result().ok(), self.order);
        self.op.each_lane(move |wave, lane| {
            let order = MemoryOrder(wave.get(order, lane));
            order.release(wave);
            let bits = access(wave, lane, pointer.get(wave, lane))?;
            order.acquire(wave);
            if let Some(result) = result {
                wave.set_bits(result, lane, bits);
            }
            Ok(())
        })
    }
}

fn bytes(value: Operand) -> Decoded<u32> {
    Some(value.bytes()).filter(|bytes| matches!(bytes, 4 | 8)).ok_or(Unsupported::Operation)
}
