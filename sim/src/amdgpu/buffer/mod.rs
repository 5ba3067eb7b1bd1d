//! Accesses through buffer descriptors.
//!
//! Each lane's descriptor turns its offsets into an address, or drops the access. What is left is an
//! ordinary access to memory, so a descriptor that is larger than its allocation can still fault.

mod addressing;

use amdcc_builtins::DescriptorLayout;
use amdcc_llvm::ir::AtomicOperation;

use addressing::{Addressing, Form};

use super::lds;
use super::messages::{DroppedAtomics, DroppedLoads, DroppedStores};
use crate::memory::{Direction, Pointer};
use crate::operation::{Decoded, Operation, Unsupported};
use crate::run::{PointerOperand, Stop, Transfer, Wave};
use crate::space::Space;
use crate::value::{AtomicChange, Lanes, Operand, Scalar};

pub(super) fn decode(name: &str, op: &mut Operation) -> Decoded {
    // A descriptor is four words, whether its type is a pointer or a vector.
    let (form, action) = name.split_once(".buffer.").ok_or(Unsupported::Operation)?;
    let form = match (form.split('.').next(), action) {
        (Some("make"), "rsrc") => return make(op),
        (Some("raw"), _) => Form::Raw,
        (Some("struct"), _) => Form::Indexed,
        (Some("s"), "load") => Form::Scalar,
        _ => return Err(Unsupported::Operation),
    };
    let (resource, offsets) = match action {
        "load" => (0, 1),
        "load.lds" => (0, 3),
        "atomic.cmpswap" => (2, 3),
        _ => (1, 2),
    };
    let addressing = Addressing::new(op, form, resource, offsets)?;
    match action {
        "load" => load(op, addressing, op.result()?),
        "store" => store(op, addressing),
        "load.lds" => load_to_lds(op, addressing),
        "atomic.cmpswap" => compare_and_swap(op, addressing),
        _ => read_modify_write(op, addressing, action),
    }
}

fn make(op: &mut Operation) -> Decoded {
    let [base, stride, num_records, flags] = op.arguments()?;
    if op.result()?.space() != Some(Space::BufferResource) {
        return Err(Unsupported::Operation);
    }
    let layout = DescriptorLayout::of(op.target.processor());
    op.produce(move |wave, lane| {
        let [base, num_records] = [base, num_records].map(|it| wave.unsigned(it, lane) as u64);
        layout.pack(base, wave.get(stride, lane), num_records, wave.get(flags, lane))
    })
}

fn load(op: &mut Operation, addressing: Addressing, result: Operand) -> Decoded {
    let parts = Parts::new(op, addressing, Direction::Read, result)?;
    let words = parts.words;
    op.act(move |wave| {
        let lanes = wave.active();
        words.registers().for_each(|register| wave.broadcast(register, 0, lanes));
        let dropped = parts.transfer(wave)?;
        wave.tally(dropped.len(), |count| DroppedLoads { loads: counted(count, "load") });
        Ok(())
    })?;
    op.repack(result, words)
}

fn store(op: &mut Operation, addressing: Addressing) -> Decoded {
    let value = op.arguments[0];
    let parts = Parts::new(op, addressing, Direction::Write, value)?;
    op.repack(parts.words, value)?;
    op.act(move |wave| {
        let dropped = parts.transfer(wave)?;
        wave.tally(dropped.len(), |count| DroppedStores { stores: counted(count, "store") });
        Ok(())
    })
}

fn load_to_lds(op: &mut Operation, mut addressing: Addressing) -> Decoded {
    let immediate = op.immediate(op.arguments.len() - 2)? as u32;
    let (given, data) = (addressing.offset, lds::copied_data(op)?);
    addressing.offset = op.temporary(Scalar::WORD, 1);
    op.sweep(addressing.offset, &[given], move |offset: u32| offset.wrapping_add(immediate))?;
    load(op, addressing, data)?;
    lds::store_block(op, data, immediate)
}

fn atomic_operation(action: &str) -> Option<AtomicOperation> {
    use AtomicOperation::*;
    Some(match action.strip_prefix("atomic.")? {
        "swap" => LLVMAtomicRMWBinOpXchg,
        "add" => LLVMAtomicRMWBinOpAdd,
        "sub" => LLVMAtomicRMWBinOpSub,
        "smin" => LLVMAtomicRMWBinOpMin,
        "umin" => LLVMAtomicRMWBinOpUMin,
        "smax" => LLVMAtomicRMWBinOpMax,
        "umax" => LLVMAtomicRMWBinOpUMax,
        "and" => LLVMAtomicRMWBinOpAnd,
        "or" => LLVMAtomicRMWBinOpOr,
        "xor" => LLVMAtomicRMWBinOpXor,
        "inc" => LLVMAtomicRMWBinOpUIncWrap,
        "dec" => LLVMAtomicRMWBinOpUDecWrap,
        "cond.sub.u32" => LLVMAtomicRMWBinOpUSubCond,
        "sub.clamp.u32" => LLVMAtomicRMWBinOpUSubSat,
        "fadd" => LLVMAtomicRMWBinOpFAdd,
        "fmin" => LLVMAtomicRMWBinOpFMin,
        "fmax" => LLVMAtomicRMWBinOpFMax,
        _ => return None,
    })
}

fn read_modify_write(op: &mut Operation, addressing: Addressing, action: &str) -> Decoded {
    let operation = atomic_operation(action).ok_or(Unsupported::Operation)?;
    let value = op.arguments[0];
    let change = AtomicChange::new(operation, value);
    atomic(op, addressing, [value, value], move |old, [operand, _]| change.apply(old, operand))
}

fn compare_and_swap(op: &mut Operation, addressing: Addressing) -> Decoded {
    let operands = [op.arguments[0], op.arguments[1]];
    atomic(op, addressing, operands, |old, [new, expected]| if old == expected { new } else { old })
}

/// An atomic passes or fails the range check whole.
fn atomic(
    op: &mut Operation,
    addressing: Addressing,
    operands: [Operand; 2],
    change: impl Fn(u128, [u128; 2]) -> u128 + Send + Sync + 'static,
) -> Decoded {
    let (result, len) = (op.result()?, op.result()?.bytes());
    if !matches!(len, 4 | 8) {
        return Err(Unsupported::Operation);
    }
    op.act(move |wave| {
        wave.active().into_iter().for_each(|lane| wave.set_packed(result, lane, 0));
        addressing.for_each_buffer(wave, |wave, buffer, lanes| {
            let mut dropped = 0;
            for lane in lanes {
                let Some(address) = buffer.address(wave, lane, len, 0, len) else {
                    dropped += 1;
                    continue;
                };
                let at = Pointer { origin: buffer.base(), address };
                let operands = operands.map(|operand| wave.packed(operand, lane));
                let old = wave.update(lane, at, len, |old| change(old, operands))?;
                wave.set_packed(result, lane, old);
            }
            wave.tally(dropped, |count| DroppedAtomics { atomics: counted(count, "atomic") });
            Ok(())
        })
    })
}

fn counted(count: u64, access: &str) -> String {
    format!("{count} buffer {access}{}", if count == 1 { "" } else { "s" })
}

/// A load or a store, as the dwords that are checked one at a time.
struct Parts {
    addressing: Addressing,
    /// The data: dwords, or one narrower integer.
    words: Operand,
    pointer: PointerOperand,
    transfers: Vec<Transfer>,
}

impl Parts {
    fn new(
        op: &mut Operation,
        addressing: Addressing,
        direction: Direction,
        value: Operand,
    ) -> Decoded<Parts> {
        let words = match value.bytes() {
            len @ (1 | 2) => op.temporary(Scalar::Integer(8 * len), 1),
            len if len % 4 == 0 && len != 0 => op.temporary(Scalar::WORD, len / 4),
            _ => return Err(Unsupported::Operation),
        };
        let [address, origin] = [(); 2].map(|()| op.temporary(Scalar::Pointer(Space::Global), 1));
        let pointer = PointerOperand { address, origin };
        let transfer = |word| Transfer::new(direction, pointer, &[(0, word)]);
        let transfers = words.elements().map(transfer).collect();
        Ok(Parts { addressing, words, pointer, transfers })
    }

    /// Gives the lanes of which the range check dropped a part.
    fn transfer(&self, wave: &mut Wave) -> Result<Lanes, Stop> {
        let (len, part_len) = (self.words.bytes(), self.words.element(0).bytes());
        let mut dropped = Lanes::default();
        self.addressing.for_each_buffer(wave, |wave, buffer, lanes| {
            wave.broadcast(self.pointer.origin.first, buffer.base() as u32, lanes);
            wave.broadcast(self.pointer.origin.first + 1, (buffer.base() >> 32) as u32, lanes);
            (0..).zip(&self.transfers).try_for_each(|(part, transfer)| {
                let in_range = lanes.those(|lane| {
                    let address = buffer.address(wave, lane, len, part * part_len, part_len);
                    address.map(|address| wave.set(self.pointer.address, lane, address)).is_some()
                });
                dropped.0 |= lanes.without(in_range).0;
                transfer.run_in(wave, in_range)
            })
        })?;
        Ok(dropped)
    }
}
