//! Keeps an access from reaching across the start of its buffer.
//!
//! The hardware checks each dword on its own, but their offsets do not wrap: 8 bytes at offset -4
//! are all out of range. So `p[i]` and `p[i + 1]` must be two instructions wherever `i` may be -1.
//! LLVM's vectorizers have made one access of them by now, and its back end would do so again.

use amdcc_builtins::Processor;
use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{Builder, Layout, Opcode::*, Value};
use rustc_hash::FxHashMap;

use super::pieces::KEPT_METADATA;
use super::types;
use crate::analysis::{Alignment, KnownAlignment, Linear, upper_bound};
use crate::bits::{from_bits, to_bits};
use crate::buffer_access::{AccessKind, BufferAccess, buffer_accesses};

/// The metadata of an access that must not be merged with the one before it in memory.
const APART: &str = "amdcc.apart";
const DWORD: u32 = 4;
const WIDEST: u32 = 16;

/// A plain load or store that a fat pointer has become.
#[derive(Clone, Copy)]
pub(super) struct Piece<'m> {
    pub access: BufferAccess<'m>,
    /// Of the address.
    pub alignment: Alignment,
}

/// Splits the pieces that the start may lie in, and marks those that it may lie before.
pub(super) fn separate_at_start<'m>(module: &'m Module, mut pieces: Vec<Piece<'m>>) {
    let (layout, mut known) = (Layout::of(module), KnownAlignment::new(module));
    pieces.retain(|piece| piece.bytes(layout) >= DWORD);
    let offset = |it: &Piece<'m>| Linear::of(it.access.offset(), it.call(), &mut known);
    let offsets = Vec::from_iter(pieces.iter().map(offset));
    let place = |piece: &Piece<'m>, at: i32| (piece.call().function(), piece.is_load(), at);
    let mut ending_at = FxHashMap::<_, Vec<_>>::default();
    for (piece, offset) in pieces.iter().zip(&offsets) {
        let end = offset.constant.wrapping_add_unsigned(piece.bytes(layout));
        ending_at.entry(place(piece, end)).or_default().push(offset);
    }

    // For each dword, whether it may be the buffer's first and follow another.
    let judge = |(piece, offset): (&Piece<'m>, &Linear<'m>)| {
        let least = offset.terms.iter().all(|&it| is_never_negative(it)).then_some(offset.constant);
        let may_be_first = |within: u32| {
            within.is_multiple_of(piece.alignment.bytes())
                && least.is_none_or(|least| least <= -within.cast_signed())
                && offset.may_be(-within.cast_signed(), piece.call(), &mut known)
        };
        let dwords = (0..piece.bytes(layout)).step_by(DWORD as usize);
        let mut apart = Vec::from_iter(dwords.map(may_be_first));
        let mut before = ending_at.get(&place(piece, offset.constant)).into_iter().flatten();
        apart[0] = apart[0] && before.any(|other| other.has_terms_of(offset));
        apart
    };
    // All are judged before any changes, since the analysis keeps handles.
    let verdicts = Vec::from_iter(pieces.iter().zip(&offsets).map(judge));
    for (piece, apart) in pieces.into_iter().zip(verdicts) {
        if apart[1..].contains(&true) {
            piece.split(&apart, layout);
        } else if apart[0] && piece.bytes(layout) < WIDEST {
            piece.call().mark(APART);
        }
    }
}

/// A fat pointer that a kernel is launched with does not point before its buffer.
fn is_never_negative((value, factor): (Value, i32)) -> bool {
    let pair = value.operand(0).filter(|_| value.opcode() == Some(LLVMExtractValue));
    let is_launched = pair.is_some_and(|it| {
        it.ty() == types::pair(it.ty()) && it.as_parameter().is_some_and(|(it, _)| it.is_kernel())
    });
    let is_small = || {
        value.ty().integer_bits() <= Some(64) && upper_bound(value) <= (i32::MAX / factor) as u64
    };
    factor > 0 && (is_launched || is_small())
}

/// Gives the marked accesses the swizzle bit, which is in no instruction and only stops the back
/// end from merging. That would also stop their promotion to scalar loads, so it comes after.
pub(crate) fn forbid_merging(module: &Module, processor: Processor) {
    for access in buffer_accesses(module).filter(|it| it.call.value().metadata(APART).is_some()) {
        access.call.value().remove_metadata(APART);
        access.set_aux(access.aux().ty().constant(processor.swizzle_bit().into()));
    }
}

impl<'m> Piece<'m> {
    fn call(self) -> Value<'m> {
        self.access.call.value()
    }

    fn is_load(self) -> bool {
        self.access.kind == AccessKind::Load
    }

    fn data(self) -> Value<'m> {
        if self.is_load() { self.call() } else { self.call().operand(0).expect("a store has it") }
    }

    fn bytes(self, layout: Layout<'m>) -> u32 {
        layout.stored_size_of(self.data().ty()) as u32
    }

    /// Into dwords, which the back end merges again unless they are `apart`.
    fn split(self, apart: &[bool], layout: Layout<'m>) {
        let (old, access) = (self.call(), self.access);
        let (b, word) = (Builder::before(old), access.offset().ty());
        let dwords = word.vector(apart.len() as u32);
        let name = access.call.callee().expect("it is an intrinsic").base_name();
        let mark = access.call.argument_alignment(access.resource_at).unwrap_or(1);
        let stored = (!self.is_load()).then(|| to_bits(&b, layout, self.data(), dwords));
        let dword = |(index, &is_apart): (u32, &bool)| {
            let mut arguments = Vec::from_iter(access.call.arguments());
            if index > 0 {
                let within = word.constant((index * DWORD).into());
                arguments[access.offset_at] = b.binary(LLVMAdd, access.offset(), within);
            }
            if let Some(stored) = stored {
                arguments[0] = b.member(stored, index);
            }
            let new = b.intrinsic(&name, &[word], &arguments);
            new.set_argument_alignment(access.resource_at, mark.min(DWORD.into()) as u32);
            KEPT_METADATA.iter().for_each(|kind| new.value().copy_metadata(old, kind));
            if is_apart {
                new.value().mark(APART);
            }
            new.value()
        };
        let parts = Vec::from_iter((0..).zip(apart).map(dword));
        if self.is_load() {
            old.replace_uses_with(from_bits(&b, layout, b.assemble(dwords, parts), old.ty()));
        }
        old.erase();
    }
}
