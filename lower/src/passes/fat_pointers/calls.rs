//! Calls that take or give fat pointers, of functions and of intrinsics.

use amdcc_llvm::ir::{Builder, Call, Opcode::*, Value};

use super::pointers::Parts;
use super::rewriter::{Rewriter, Rewritten};
use super::transfers::Kind;
use crate::analysis::Alignment;
use crate::buffer_access::is_fat_pointer;
use crate::spaces::RESOURCE;

impl<'m> Rewriter<'_, 'm> {
    pub(super) fn call(&self, call: Call<'m>) -> Rewritten<'m> {
        if let Some(intrinsic) = call.callee().filter(|callee| callee.is_intrinsic()) {
            return self.intrinsic(call, &intrinsic.base_name());
        }
        if call.is_inline_assembly() || is_fat_pointer(call.called_value()) {
            return Err("this call".to_owned());
        }
        let fixed = call.fixed_argument_count().unwrap_or(usize::MAX);
        let pass = |(index, argument): (usize, Value<'m>)| match index < fixed {
            true => self.twins.of(argument),
            false => self.as_in_memory(argument),
        };
        let arguments = Vec::from_iter(call.arguments().enumerate().map(pass));
        Ok(Some(self.b.call_like(call, self.pass.types.in_registers(self.old.ty()), &arguments)))
    }

    /// `va_arg` is a load, so what is passed for `...` must be laid out as it expects.
    fn as_in_memory(&self, argument: Value<'m>) -> Value<'m> {
        let (ty, stored) = (argument.ty(), self.pass.types.in_memory(argument.ty()));
        if ty == stored {
            return argument;
        }
        let alignment = self.pass.layout.alignment_of(ty);
        let entry = self.old.function().and_then(|it| it.instructions().next());
        let slot =
            Builder::before(entry.expect("it is in one")).alloca(stored, self.word(1), alignment);
        let place = self.place(slot, Alignment::of(alignment.into()));
        self.store(ty, self.twins.of(argument), place);
        self.load(stored, place)
    }

    fn intrinsic(&self, call: Call<'m>, name: &str) -> Rewritten<'m> {
        let (b, ty) = (&self.b, self.old.ty());
        let transfer = |kind| {
            self.transfer(call, kind);
            None
        };
        Ok(match name.trim_start_matches("llvm.") {
            "memcpy" | "memcpy.inline" => transfer(Kind::Copy),
            "memmove" => transfer(Kind::Move),
            "memset" | "memset.inline" => transfer(Kind::Fill),
            "amdgcn.make.buffer.rsrc" if !is_fat_pointer(self.operand(0)) => {
                Some(self.make(call, name))
            }
            "amdgcn.load.to.lds" if is_fat_pointer(self.operand(0)) => self.load_to_lds(),
            "amdgcn.readfirstlane" if is_fat_pointer(self.old) => {
                let Parts { resource, offset } = self.parts(0, 0);
                let first = |part: Value<'m>| b.intrinsic(name, &[part.ty()], &[part]).value();
                Some(Parts { resource: first(resource), offset: first(offset) }.pair(b))
            }
            "ptrmask" => Some(self.each_lane(|lane| {
                let parts = self.parts(0, lane);
                Parts { offset: b.binary(LLVMAnd, parts.offset, self.lane(1, lane)), ..parts }
                    .pair(b)
            })),
            "launder.invariant.group" | "strip.invariant.group" => Some(self.twin(0)),
            "is.constant" => Some(ty.zero()),
            // The second argument asks for the least size that it may have, or else the greatest.
            "objectsize" => Some(ty.constant(-i64::from(self.operand(1).is_zero()))),
            "invariant.start" => Some(ty.poison()),
            "assume" | "prefetch" | "invariant.end" | "fake.use" => None,
            _ => return Err(format!("`{name}`")),
        })
    }

    fn make(&self, old: Call<'m>, name: &str) -> Value<'m> {
        let overloads = [self.old.ty().pointer(RESOURCE), self.operand(0).ty()];
        let new = self.b.intrinsic(name, &overloads, &Vec::from_iter(old.arguments()));
        if let Some(bytes) = old.argument_alignment(0).max(self.old.declared_alignment()) {
            new.set_argument_alignment(0, Alignment::of(bytes).bytes());
        }
        Parts::start_of(new.value()).pair(&self.b)
    }

    fn load_to_lds(&self) -> Option<Value<'m>> {
        let Parts { resource, offset } = self.parts(0, 0);
        let [destination, size, immediate, aux] = [1, 2, 3, 4].map(|at| self.operand(at));
        let arguments = [resource, destination, size, offset, self.word(0), immediate, aux];
        let call = self.b.intrinsic("llvm.amdgcn.raw.ptr.buffer.load.lds", &[], &arguments);
        call.set_argument_alignment(0, 1);
        None
    }
}
