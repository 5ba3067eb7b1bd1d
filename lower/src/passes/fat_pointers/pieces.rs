//! Cuts a scalar or a vector into what buffer instructions move: a byte, two, or up to four dwords.

use amdcc_builtins::{Family, Os};
use amdcc_llvm::ir::{Opcode::*, Type, TypeKind, Value};

use super::cache_policy::Operation;
use super::memory::{Place, Pointer};
use super::rewriter::Rewriter;
use super::start::Piece;
use crate::bits::{from_bits, to_bits};
use crate::buffer_access::BufferAccess;

const STORE: &str = "buffer.store";
const SIZES: [u32; 6] = [16, 12, 8, 4, 2, 1];

/// What the back end and later passes read on a buffer intrinsic.
pub(super) const KEPT_METADATA: [&str; 3] = ["nontemporal", "invariant.load", "amdgpu.last.use"];

/// The pieces of a value, seen as a vector of the integers that every piece is made of.
struct Plan<'m> {
    unit: Type<'m>,
    unit_bytes: u32,
    /// The offset and the size of each.
    pieces: Vec<(u32, u32)>,
}

impl<'m> Rewriter<'_, 'm> {
    pub(super) fn load_pieces(&self, ty: Type<'m>, place: Place<'m>) -> Value<'m> {
        let (b, layout, plan) = (&self.b, self.pass.layout, self.plan(ty, place));
        // The optimizer merges, hoists and drops the plain intrinsic, whatever its volatile bit.
        let name = if self.is_pinned() { "atomic.buffer.load" } else { "buffer.load" };
        let load = |ty, offset: u32| self.buffer_call(name, ty, &[], self.at(place, offset.into()));
        if let [(_, size)] = plan.pieces[..] {
            return from_bits(
                b,
                layout,
                load(if has_instruction(ty) { ty } else { integers(ty, size) }, 0),
                ty,
            );
        }
        let units = plan.pieces.iter().flat_map(|&(offset, size)| {
            let piece = b.cast(LLVMBitCast, load(integers(ty, size), offset), plan.units(size));
            let count = size / plan.unit_bytes;
            (0..count).map(move |index| if count == 1 { piece } else { b.member(piece, index) })
        });
        from_bits(b, layout, b.assemble(plan.whole(), units), ty)
    }

    pub(super) fn store_pieces(&self, value: Value<'m>, place: Place<'m>) {
        let (b, ty, layout) = (&self.b, value.ty(), self.pass.layout);
        let plan = self.plan(ty, place);
        let store = |piece: Value<'m>, offset: u32| {
            self.buffer_call(STORE, piece.ty(), &[piece], self.at(place, offset.into()));
        };
        if let [(_, size)] = plan.pieces[..] {
            let carrier = if has_instruction(ty) { ty } else { integers(ty, size) };
            return store(to_bits(b, layout, value, carrier), 0);
        }
        let whole = to_bits(b, layout, value, plan.whole());
        for &(offset, size) in &plan.pieces {
            let first = offset / plan.unit_bytes;
            let piece = match size / plan.unit_bytes {
                1 => b.member(whole, first),
                count => b.assemble(
                    plan.units(size),
                    (first..first + count).map(|it| b.member(whole, it)),
                ),
            };
            store(b.cast(LLVMBitCast, piece, integers(ty, size)), offset);
        }
    }

    /// Calls `llvm.amdgcn.raw.ptr.NAME`. Its mark is the least of the address's alignment and the
    /// base's, since what divides those two divides the offset.
    pub(super) fn buffer_call(
        &self,
        name: &str,
        ty: Type<'m>,
        data: &[Value<'m>],
        place: Place<'m>,
    ) -> Value<'m> {
        let Pointer::Fat(fat) = place.pointer else {
            unreachable!("only a buffer is cut into pieces")
        };
        let aux = self.word(self.cache_policy(match data {
            [] => Operation::Load,
            _ if name == STORE => Operation::Store,
            _ => Operation::Update,
        }));
        let arguments = [data, &[fat.parts.resource, fat.parts.offset, self.word(0), aux]].concat();
        let call = self.b.intrinsic(&format!("llvm.amdgcn.raw.ptr.{name}"), &[ty], &arguments);
        call.set_argument_alignment(data.len(), place.alignment.min(fat.base).bytes());
        KEPT_METADATA.iter().for_each(|kind| call.value().copy_metadata(self.old, kind));
        if !self.is_pinned() {
            let access = BufferAccess::of(call.value()).expect("it is one");
            self.pass.pieces.borrow_mut().push(Piece { access, alignment: place.alignment });
        }
        call.value()
    }

    fn is_pinned(&self) -> bool {
        self.is_volatile() || self.old.ordering().is_some()
    }

    fn plan(&self, ty: Type<'m>, place: Place<'m>) -> Plan<'m> {
        let bytes = self.pass.layout.stored_size_of(ty) as u32;
        let (largest, mut pieces, mut offset) = (self.largest_piece(ty, place), Vec::new(), 0);
        while let Some(size) = SIZES.into_iter().find(|&size| size <= largest.min(bytes - offset)) {
            pieces.push((offset, size));
            offset += size;
        }
        let unit_bytes = pieces.iter().map(|&(_, size)| size).fold(4, u32::min);
        Plan { unit: ty.integer(8 * unit_bytes), unit_bytes, pieces }
    }

    /// A dword passes or fails the range check whole. So bytes or shorts that are not known to
    /// share one, as when the optimizer has gathered them, are each checked on their own.
    fn largest_piece(&self, ty: Type<'m>, place: Place<'m>) -> u32 {
        let lane_bytes = self.pass.layout.stored_size_of(ty.lane_type()) as u32;
        let allows_misaligned = self.target.triple().os() == Os::AmdHsa
            && self.target.processor().family() > Family::Gfx6;
        match place.alignment.bytes() {
            _ if self.old.ordering().is_some() => u32::MAX,
            4.. => u32::MAX,
            aligned if !allows_misaligned => aligned,
            aligned if lane_bytes < 4 => aligned.max(lane_bytes),
            _ => u32::MAX,
        }
    }
}

impl<'m> Plan<'m> {
    fn units(&self, bytes: u32) -> Type<'m> {
        if bytes == self.unit_bytes { self.unit } else { self.unit.vector(bytes / self.unit_bytes) }
    }

    fn whole(&self) -> Type<'m> {
        self.units(self.pieces.iter().map(|&(_, size)| size).sum())
    }
}

/// The integer, or the vector of dwords, that carries a piece. `any` gives the context.
fn integers(any: Type, bytes: u32) -> Type {
    if bytes <= 4 { any.integer(8 * bytes) } else { any.integer(32).vector(bytes / 4) }
}

/// Whether the back end takes one piece as this type on every processor.
fn has_instruction(ty: Type) -> bool {
    use TypeKind::*;
    match ty.kind() {
        Vector(lane, lanes) => matches!(
            (lane.kind(), lanes),
            (Integer(32) | Float, 2..=4) | (Integer(16) | Half, 2 | 4)
        ),
        scalar => matches!(scalar, Integer(8 | 16 | 32) | Half | Float),
    }
}
