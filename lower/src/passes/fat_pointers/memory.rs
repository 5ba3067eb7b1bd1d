//! Loads and stores through fat pointers, and of them.

use amdcc_llvm::ir::{Opcode::*, Type, TypeKind, Value};

use super::pointers::Parts;
use super::rewriter::{Rewriter, Rewritten};
use super::types::{WORDS, pair};
use crate::Finding;
use crate::analysis::Alignment;
use crate::buffer_access::is_fat_pointer;
use crate::messages::{AtomicLoops, FatAccessLowered};
use crate::spaces::FAT_POINTER;

/// Where an access, or a part of one, goes.
#[derive(Clone, Copy)]
pub(super) struct Place<'m> {
    pub pointer: Pointer<'m>,
    /// Of the address.
    pub alignment: Alignment,
}

#[derive(Clone, Copy)]
pub(super) enum Pointer<'m> {
    Fat(FatPointer<'m>),
    Plain(Value<'m>),
}

#[derive(Clone, Copy)]
pub(super) struct FatPointer<'m> {
    pub parts: Parts<'m>,
    pub base: Alignment,
}

impl<'m> Rewriter<'_, 'm> {
    pub(super) fn access(&self) -> Rewritten<'m> {
        let (pointer, alignment) = self.old.accessed_pointer().expect("it is an access");
        let place = self.place(pointer, Alignment::of(alignment.into()));
        if self.old.ordering().is_some() {
            return self.atomic(place);
        }
        if self.old.opcode() == Some(LLVMLoad) {
            return Ok(Some(self.load(self.old.ty(), place)));
        }
        self.store(self.operand(0).ty(), self.twin(0), place);
        Ok(None)
    }

    /// What `-Rpass` or `-Rpass-missed` says of the instruction.
    pub(super) fn remark(&self) -> Option<Finding> {
        let (pointer, own) = self.old.accessed_pointer().filter(|&(it, _)| is_fat_pointer(it))?;
        let base = self.pass.bases[&(self.old, pointer)].bytes();
        let access = match self.old.opcode()? {
            LLVMLoad => "load",
            LLVMStore => "store",
            _ if self.needs_loop() => return Some(Finding::about(self.old, AtomicLoops)),
            _ => "atomic",
        };
        Some(Finding::about(self.old, FatAccessLowered { access, alignment: own.min(base) }))
    }

    /// `pointer` is an operand of the instruction.
    pub(super) fn place(&self, pointer: Value<'m>, alignment: Alignment) -> Place<'m> {
        let pointer = match self.pass.bases.get(&(self.old, pointer)) {
            Some(&base) => {
                Pointer::Fat(FatPointer { parts: Parts::of(&self.b, self.twins.of(pointer)), base })
            }
            None => Pointer::Plain(pointer),
        };
        Place { pointer, alignment }
    }

    /// `bytes` is an `i32` that is a multiple of `step`.
    pub(super) fn advance(&self, place: Place<'m>, bytes: Value<'m>, step: Alignment) -> Place<'m> {
        let pointer = match place.pointer {
            _ if bytes.is_zero() => return place,
            Pointer::Fat(fat) => {
                Pointer::Fat(FatPointer { parts: fat.parts.plus(&self.b, bytes), ..fat })
            }
            Pointer::Plain(plain) => {
                let bytes = self.b.cast(LLVMZExt, bytes, bytes.ty().integer(64));
                Pointer::Plain(self.b.gep(bytes.ty().integer(8), plain, &[bytes]))
            }
        };
        Place { pointer, alignment: place.alignment.min(step) }
    }

    pub(super) fn at(&self, place: Place<'m>, bytes: u64) -> Place<'m> {
        self.advance(place, self.word(bytes as u32), Alignment::of(bytes))
    }

    /// Gives the twin of a `ty`.
    pub(super) fn load(&self, ty: Type<'m>, place: Place<'m>) -> Value<'m> {
        match (self.members(ty, place), place.pointer) {
            (Some(members), _) => {
                let load = |(offset, member)| self.load(member, self.at(place, offset));
                self.b.assemble(self.pass.types.in_registers(ty), members.into_iter().map(load))
            }
            (None, Pointer::Fat(_)) => self.load_pieces(ty, place),
            (None, Pointer::Plain(plain)) => {
                self.plain(self.b.load(ty, plain, place.alignment.bytes()))
            }
        }
    }

    /// `twin` is that of a `ty`.
    pub(super) fn store(&self, ty: Type<'m>, twin: Value<'m>, place: Place<'m>) {
        match (self.members(ty, place), place.pointer) {
            (Some(members), _) => {
                for (index, (offset, member)) in (0..).zip(members) {
                    self.store(member, self.b.member(twin, index), self.at(place, offset));
                }
            }
            (None, Pointer::Fat(_)) => self.store_pieces(twin, place),
            (None, Pointer::Plain(plain)) => {
                self.plain(self.b.store(twin, plain, place.alignment.bytes()));
            }
        }
    }

    /// The members of the twin, each with its offset in memory, unless `ty` can be accessed whole.
    fn members(&self, ty: Type<'m>, place: Place<'m>) -> Option<Vec<(u64, Type<'m>)>> {
        let holds_fat = self.pass.types.holds(ty);
        match ty.kind() {
            TypeKind::Pointer(FAT_POINTER) => {
                let fields = self.pass.layout.members(pair(ty)).into_iter().map(|(_, field)| field);
                Some([4, 0].into_iter().zip(fields).collect())
            }
            TypeKind::Vector(lane, count) if holds_fat => {
                Some((0..count).map(|index| (u64::from(4 * WORDS * index), lane)).collect())
            }
            TypeKind::Array(..) | TypeKind::Struct(_)
                if holds_fat || matches!(place.pointer, Pointer::Fat(_)) =>
            {
                Some(self.pass.layout.members(ty))
            }
            _ => None,
        }
    }

    fn plain(&self, access: Value<'m>) -> Value<'m> {
        access.set_volatile(self.is_volatile());
        access
    }

    /// The last argument of `memcpy` and its kin is their flag.
    pub(super) fn is_volatile(&self) -> bool {
        let transfer =
            self.old.as_call().filter(|it| it.callee().is_some_and(|it| it.is_intrinsic()));
        let flag = transfer.and_then(|call| call.arguments().last());
        flag.map_or(self.old.is_volatile(), |flag| !flag.is_zero())
    }
}
