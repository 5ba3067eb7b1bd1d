//! Atomics through fat pointers.
//!
//! The buffer intrinsics have no ordering, so fences of the same scope stand around them. An update
//! with no instruction is a loop of compare-and-swap, on the dword around it if it is narrower.

use amdcc_builtins::{Family, Feature};
use amdcc_llvm::ir::{AtomicOperation, IntegerPredicate::*, Opcode::*, Ordering, TypeKind, Value};

use super::cache_policy::Scope;
use super::memory::{Place, Pointer};
use super::rewriter::{Rewriter, Rewritten};
use crate::analysis::Alignment;
use crate::bits::{from_bits, to_bits};

const COMPARE_AND_SWAP: &str = "buffer.atomic.cmpswap";

impl<'m> Rewriter<'_, 'm> {
    pub(super) fn atomic(&self, place: Place<'m>) -> Rewritten<'m> {
        let ty = self.atomic_value().ty();
        if self.pass.types.holds(ty) || self.atomic_bits() > 64 {
            return Err(format!("an atomic access of `{ty}`"));
        }
        let (leading, trailing) = self.fences();
        self.fence(leading);
        let result = match self.old.opcode() {
            Some(LLVMLoad) => Some(self.load(ty, place)),
            Some(LLVMStore) => {
                self.store(ty, self.atomic_value(), place);
                None
            }
            Some(LLVMAtomicRMW) => Some(self.update(place)),
            _ => Some(self.compare_and_swap(place)),
        };
        self.fence(trailing);
        Ok(result)
    }

    fn atomic_value(&self) -> Value<'m> {
        self.old.accessed_value().expect("it is an access")
    }

    fn atomic_bits(&self) -> u32 {
        self.pass.layout.bits_of(self.atomic_value().ty()) as u32
    }

    /// The orderings of the fences before and after.
    fn fences(&self) -> (Option<Ordering>, Option<Ordering>) {
        use Ordering::{
            LLVMAtomicOrderingAcquire as Acquire, LLVMAtomicOrderingAcquireRelease as Both,
            LLVMAtomicOrderingRelease as Release,
            LLVMAtomicOrderingSequentiallyConsistent as Sequential,
        };
        let orderings = [self.old.ordering(), self.old.failure_ordering()];
        let has = |ordering| orderings.contains(&Some(ordering));
        let release = (has(Release) || has(Both)).then_some(Release);
        let acquires = self.old.opcode() != Some(LLVMStore)
            && [Acquire, Both, Sequential].into_iter().any(has);
        (has(Sequential).then_some(Sequential).or(release), acquires.then_some(Acquire))
    }

    fn fence(&self, ordering: Option<Ordering>) {
        if let Some(ordering) = ordering {
            self.b.fence_for(self.old, ordering).copy_metadata(self.old, "mmra");
        }
    }

    /// Of an `atomicrmw` or a `cmpxchg`.
    pub(super) fn needs_loop(&self) -> bool {
        let lacks = |operation| self.instruction_for(operation).is_none();
        self.atomic_bits() < 32 || self.old.atomic_operation().is_some_and(lacks)
    }

    fn update(&self, place: Place<'m>) -> Value<'m> {
        let (operation, value) =
            (self.old.atomic_operation().expect("it has one"), self.operand(1));
        let Some(name) = self.instruction_for(operation).filter(|_| !self.needs_loop()) else {
            return self.update_in_loop(place, |inner, old| inner.updated(operation, old, value));
        };
        let is_swap = operation == AtomicOperation::LLVMAtomicRMWBinOpXchg;
        let data = if is_swap { self.as_integer(value) } else { value };
        let old = self.buffer_call(&format!("buffer.atomic.{name}"), data.ty(), &[data], place);
        from_bits(&self.b, self.pass.layout, old, value.ty())
    }

    fn compare_and_swap(&self, place: Place<'m>) -> Value<'m> {
        let (b, expected, new) = (&self.b, self.operand(1), self.operand(2));
        let old = if self.needs_loop() {
            self.update_in_loop(place, |inner, old| {
                inner.b.select(inner.b.compare(LLVMIntEQ, old, expected), new, old)
            })
        } else {
            let data = [new, expected].map(|it| self.as_integer(it));
            let old = self.buffer_call(COMPARE_AND_SWAP, data[0].ty(), &data, place);
            from_bits(b, self.pass.layout, old, new.ty())
        };
        b.assemble(self.old.ty(), [old, b.compare(LLVMIntEQ, old, expected)])
    }

    /// Gives the value that `change` was last applied to.
    fn update_in_loop(
        &self,
        place: Place<'m>,
        change: impl Fn(&Self, Value<'m>) -> Value<'m>,
    ) -> Value<'m> {
        let (ty, bits) = (self.atomic_value().ty(), self.atomic_bits());
        let unit = ty.integer(bits.max(32));
        let (place, shift) =
            if bits < 32 { self.dword_around(place) } else { (place, unit.zero()) };
        let value_in = |it: &Self, word| {
            let low = if bits < 32 { it.b.binary(LLVMLShr, word, shift) } else { word };
            it.b.cast(LLVMTrunc, low, ty.integer(bits))
        };
        let typed = |it: &Self, bits| from_bits(&it.b, self.pass.layout, bits, ty);
        let last = self.repeat(None, self.load(unit, place), |inner, expected| {
            let (b, old) = (&inner.b, value_in(inner, expected));
            let mut new = inner.as_integer(change(inner, typed(inner, old)));
            if bits < 32 {
                let changed = b.cast(LLVMZExt, b.binary(LLVMXor, old, new), unit);
                new = b.binary(LLVMXor, expected, b.binary(LLVMShl, changed, shift));
            }
            let seen = inner.buffer_call(COMPARE_AND_SWAP, unit, &[new, expected], place);
            (seen, b.compare(LLVMIntNE, seen, expected))
        });
        typed(self, value_in(self, last))
    }

    /// The aligned dword that holds `place`, and the bits in it before that.
    fn dword_around(&self, place: Place<'m>) -> (Place<'m>, Value<'m>) {
        let (b, dword) = (&self.b, Alignment::of(4));
        let Pointer::Fat(fat) = place.pointer else { unreachable!("the value is not what is fat") };
        let low = if fat.base >= dword { fat.parts.offset } else { fat.parts.address(b) };
        let before = b.binary(LLVMAnd, b.cast(LLVMTrunc, low, self.word(0).ty()), self.word(3));
        let start = self.advance(place, b.binary(LLVMSub, self.word(0), before), dword);
        (Place { alignment: dword, ..start }, b.binary(LLVMShl, before, self.word(3)))
    }

    fn as_integer(&self, value: Value<'m>) -> Value<'m> {
        to_bits(&self.b, self.pass.layout, value, value.ty().integer(self.atomic_bits()))
    }

    /// The end of the intrinsic's name.
    fn instruction_for(&self, operation: AtomicOperation) -> Option<&'static str> {
        use AtomicOperation::*;
        Some(match operation {
            LLVMAtomicRMWBinOpXchg => "swap",
            LLVMAtomicRMWBinOpAdd => "add",
            LLVMAtomicRMWBinOpSub => "sub",
            LLVMAtomicRMWBinOpAnd => "and",
            LLVMAtomicRMWBinOpOr => "or",
            LLVMAtomicRMWBinOpXor => "xor",
            LLVMAtomicRMWBinOpMax => "smax",
            LLVMAtomicRMWBinOpMin => "smin",
            LLVMAtomicRMWBinOpUMax => "umax",
            LLVMAtomicRMWBinOpUMin => "umin",
            LLVMAtomicRMWBinOpUIncWrap => "inc",
            LLVMAtomicRMWBinOpUDecWrap => "dec",
            _ if !self.float_instructions_reach_memory() => return None,
            LLVMAtomicRMWBinOpFAdd if self.has_float_add() => "fadd",
            LLVMAtomicRMWBinOpFMin if self.has_float_bounds() => "fmin",
            LLVMAtomicRMWBinOpFMax if self.has_float_bounds() => "fmax",
            _ => return None,
        })
    }

    /// On fine-grained memory, only the newer processors have them, and only for their own agent.
    fn float_instructions_reach_memory(&self) -> bool {
        let is_newer = self.target.has(Feature::Gfx940Insts)
            || self.target.processor().family() >= Family::Gfx12;
        self.old.metadata("amdgpu.no.fine.grained.memory").is_some()
            || (is_newer && Scope::of(self.old) < Scope::System)
    }

    fn has_float_add(&self) -> bool {
        let (target, ty) = (self.target, self.old.ty());
        let keeps_subnormals =
            target.has(Feature::Gfx940Insts) || target.processor().family() >= Family::Gfx11;
        match (ty.lane_type().kind(), self.atomic_bits()) {
            (TypeKind::Float, 32) => {
                target.has(Feature::AtomicFaddRtnInsts)
                    && (keeps_subnormals
                        || self.old.metadata("amdgpu.ignore.denormal.mode").is_some())
            }
            (TypeKind::Double, 64) => target.has(Feature::Gfx90aInsts),
            (TypeKind::Half, 32) => target.has(Feature::AtomicBufferGlobalPkAddF16Insts),
            (TypeKind::BFloat, 32) => target.has(Feature::AtomicBufferPkAddBf16Inst),
            _ => false,
        }
    }

    fn has_float_bounds(&self) -> bool {
        match self.old.ty().kind() {
            TypeKind::Float => self.target.has(Feature::AtomicFminFmaxGlobalF32),
            TypeKind::Double => self.target.has(Feature::AtomicFminFmaxGlobalF64),
            _ => false,
        }
    }

    /// What `atomicrmw` leaves in memory that held `old`.
    fn updated(&self, operation: AtomicOperation, old: Value<'m>, value: Value<'m>) -> Value<'m> {
        use AtomicOperation::*;
        let (b, ty) = (&self.b, old.ty());
        let binary = |opcode| b.binary(opcode, old, value);
        let call = |name| b.intrinsic(name, &[ty], &[old, value]).value();
        let plus = |step| b.binary(LLVMAdd, old, ty.constant(step));
        match operation {
            LLVMAtomicRMWBinOpXchg => value,
            LLVMAtomicRMWBinOpAdd => binary(LLVMAdd),
            LLVMAtomicRMWBinOpSub => binary(LLVMSub),
            LLVMAtomicRMWBinOpAnd => binary(LLVMAnd),
            LLVMAtomicRMWBinOpNand => b.binary(LLVMXor, binary(LLVMAnd), ty.constant(-1)),
            LLVMAtomicRMWBinOpOr => binary(LLVMOr),
            LLVMAtomicRMWBinOpXor => binary(LLVMXor),
            LLVMAtomicRMWBinOpMax => call("llvm.smax"),
            LLVMAtomicRMWBinOpMin => call("llvm.smin"),
            LLVMAtomicRMWBinOpUMax => call("llvm.umax"),
            LLVMAtomicRMWBinOpUMin => call("llvm.umin"),
            LLVMAtomicRMWBinOpFAdd => binary(LLVMFAdd),
            LLVMAtomicRMWBinOpFSub => binary(LLVMFSub),
            LLVMAtomicRMWBinOpFMax => call("llvm.maxnum"),
            LLVMAtomicRMWBinOpFMin => call("llvm.minnum"),
            LLVMAtomicRMWBinOpFMaximum => call("llvm.maximum"),
            LLVMAtomicRMWBinOpFMinimum => call("llvm.minimum"),
            LLVMAtomicRMWBinOpUIncWrap => {
                b.select(b.compare(LLVMIntUGE, old, value), ty.zero(), plus(1))
            }
            // 0 wraps to the largest number, so it takes `value` too.
            LLVMAtomicRMWBinOpUDecWrap => {
                b.intrinsic("llvm.umin", &[ty], &[plus(-1), value]).value()
            }
            LLVMAtomicRMWBinOpUSubCond => {
                b.select(b.compare(LLVMIntUGE, old, value), binary(LLVMSub), old)
            }
            LLVMAtomicRMWBinOpUSubSat => call("llvm.usub.sat"),
        }
    }
}
