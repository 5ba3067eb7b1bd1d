//! What a load from an array or a struct on the stack may give.
//!
//! That is known when the variable's address goes nowhere else, and whatever may be written over
//! the loaded bytes is a value of the same type in the same place.

use amdcc_llvm::ir::{Layout, Opcode::*, Type, Value};

use super::{Through, visit_uses};
use crate::analysis::linear::gcd;

/// The values of one type that lie `offset` plus any multiple of `stride` into an `alloca`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Slot<'m> {
    place: Place<'m>,
    ty: Type<'m>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Place<'m> {
    variable: Value<'m>,
    offset: i64,
    stride: u64,
}

/// One way for a slot to get its value. Clearing it is left out.
pub(crate) enum Fill<'m> {
    Store(Value<'m>),
    Copy(Slot<'m>),
}

impl<'m> Slot<'m> {
    /// Of a load that is not volatile.
    pub(crate) fn read_by(load: Value<'m>, layout: Layout<'m>) -> Option<Slot<'m>> {
        let address = load.operand(0).filter(|_| !load.is_volatile())?;
        Some(Slot { place: Place::of(address, layout)?, ty: load.ty() })
    }

    /// `None` if it may get its value in some other way.
    pub(crate) fn fills(self, layout: Layout<'m>) -> Option<Vec<Fill<'m>>> {
        let mut fills = Vec::new();
        visit_uses(self.place.variable, Through::Offsets, |address, user| {
            fills.extend(match user.opcode()? {
                LLVMLoad => None,
                LLVMStore => self.fill_by_store(user, address, layout)?,
                _ => self.fill_by_call(user, address, layout)?,
            });
            Some(())
        })?;
        Some(fills)
    }

    /// `Some(None)` if it leaves the slot alone, and `None` if the result is not known.
    fn fill_by_store(
        self,
        store: Value<'m>,
        address: Value<'m>,
        layout: Layout<'m>,
    ) -> Option<Option<Fill<'m>>> {
        let (ty, written) = (store.operand(0)?.ty(), Place::of(address, layout)?);
        if !self.overlaps(written, layout.stored_size_of(ty), layout) {
            return Some(None);
        }
        (ty == self.ty && self.is_in_step(written, layout)).then_some(Some(Fill::Store(store)))
    }

    /// Likewise.
    fn fill_by_call(
        self,
        call: Value<'m>,
        address: Value<'m>,
        layout: Layout<'m>,
    ) -> Option<Option<Fill<'m>>> {
        match &*call.as_call()?.callee()?.base_name() {
            "llvm.memset" if call.operand(1)?.is_zero() => Some(None),
            "llvm.memcpy" if call.operand(0)? != address => Some(None),
            "llvm.memcpy" => {
                let (to, length) = (Place::of(address, layout)?, call.operand(2)?.as_integer()?);
                if !self.overlaps(to, length.cast_unsigned(), layout) {
                    return Some(None);
                }
                let within = self.place.offset.checked_sub(to.offset)?;
                let is_covered = match (to.stride, self.place.stride) {
                    (0, 0) => {
                        (0..=length - layout.stored_size_of(self.ty) as i64).contains(&within)
                    }
                    (0, _) => {
                        to.offset == 0 && length as u64 == size_of_variable(to.variable, layout)?
                    }
                    _ => false,
                };
                let from = Place::of(call.operand(1)?, layout).filter(|_| is_covered)?;
                let offset = from.offset.checked_add(within)?;
                // Copies may lead from slot to slot, but only so far.
                let is_inside = (offset as u64) < size_of_variable(from.variable, layout)?;
                let place = Place { offset, stride: gcd(from.stride, self.place.stride), ..from };
                is_inside.then_some(Some(Fill::Copy(Slot { place, ..self })))
            }
            _ => None,
        }
    }

    fn overlaps(self, written: Place, length: u64, layout: Layout<'m>) -> bool {
        let (distance, period) = self.distance_to(written);
        let (size, length) = (i128::from(layout.stored_size_of(self.ty)), i128::from(length));
        match period {
            0 => -length < distance && distance < size,
            _ => distance < size || distance + length > period,
        }
    }

    /// Whether a value that is written there lies on one of the slot's, or beside all of them.
    fn is_in_step(self, written: Place, layout: Layout<'m>) -> bool {
        let (distance, period) = self.distance_to(written);
        distance == 0 && (period == 0 || period >= layout.stored_size_of(self.ty).into())
    }

    /// It is known only up to multiples of the period that comes with it, unless that is 0.
    fn distance_to(self, other: Place) -> (i128, i128) {
        let distance = i128::from(other.offset) - i128::from(self.place.offset);
        let period = i128::from(gcd(self.place.stride, other.stride));
        (distance.checked_rem_euclid(period).unwrap_or(distance), period)
    }
}

impl<'m> Place<'m> {
    fn of(mut address: Value<'m>, layout: Layout<'m>) -> Option<Place<'m>> {
        let (mut offset, mut stride) = (0i64, 0);
        // In code that nothing reaches, an address may be made of itself.
        for _ in 0..64 {
            match address.opcode()? {
                LLVMAlloca => return Some(Place { variable: address, offset, stride }),
                LLVMAddrSpaceCast => {}
                _ => {
                    let step = layout.offset_of(address)?;
                    offset = offset.checked_add(step.constant.cast_signed())?;
                    stride = step.scaled.iter().map(|&(_, scale)| scale).fold(stride, gcd);
                }
            }
            address = address.operand(0)?;
        }
        None
    }
}

fn size_of_variable<'m>(variable: Value<'m>, layout: Layout<'m>) -> Option<u64> {
    let count = variable.operand(0)?.as_integer()?.cast_unsigned();
    layout.size_of(variable.allocated_type()?).checked_mul(count)
}
