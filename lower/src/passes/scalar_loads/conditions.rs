//! What must be proved of a load. `docs/scalar-loads.md` gives the reason for each condition.

use amdcc_builtins::DescriptorLayout;
use amdcc_llvm::ir::{Constant, Layout, TypeKind, Value};

use super::memory::Memory;
use crate::analysis::{Alignment, KnownAlignment, Maker, Uniformity, upper_bound};
use crate::buffer_access::{AccessKind, BufferAccess};
use crate::messages::VectorReason::{self, *};

const DWORD: u64 = 4;
const VOLATILE_BIT: i64 = 1 << 31;
/// The back end turns these into bits of `aux`.
const CACHE_HINTS: [&str; 2] = ["nontemporal", "amdgpu.last.use"];

type Proof = Result<(), VectorReason>;

pub(super) struct Prover<'a, 'm> {
    pub descriptors: DescriptorLayout,
    pub layout: Layout<'m>,
    pub alignment: KnownAlignment<'m>,
    pub memory: Memory<'a, 'm>,
}

impl<'m> Prover<'_, 'm> {
    /// Gives the bytes that the load reads.
    pub(super) fn prove(
        &mut self,
        load: BufferAccess<'m>,
        uniformity: &Uniformity<'m>,
    ) -> Result<u64, VectorReason> {
        let call = load.call.value();
        require(load.index().is_none(), Indexed)?;
        is_ordinary(load)?;
        require(uniformity.is_uniform(load.resource(), call), Divergent("resource"))?;
        require(uniformity.is_uniform(load.offset(), call), Divergent("offset"))?;
        require(uniformity.is_uniform(load.scalar_offset(), call), Divergent("`soffset`"))?;
        let bytes = self.size(call)?;
        let makers = Maker::all_of(load.resource()).ok_or(UnknownDescriptor)?;
        let is_unchanging = |maker: &Maker<'m>| self.memory.is_unchanging(maker.base);
        let is_invariant = call.metadata("invariant.load").is_some();
        require(is_invariant || makers.iter().all(is_unchanging), MayChange)?;
        require(self.divides(DWORD, load.resource(), load), Misaligned("base"))?;
        require(self.divides(DWORD, load.offset(), load), Misaligned("offset"))?;
        require(self.divides(DWORD, load.scalar_offset(), load), Misaligned("`soffset`"))?;
        for maker in makers {
            require(maker.is_plain(self.descriptors), NotPlain)?;
            self.is_checked_alike(load, bytes, maker)?;
            require(bytes != 3 * DWORD || self.may_load_three(maker), Widened)?;
        }
        Ok(bytes)
    }

    fn size(&self, call: Value<'m>) -> Result<u64, VectorReason> {
        let bits = self.layout.bits_of(call.ty());
        let is_aggregate = matches!(call.ty().kind(), TypeKind::Struct(_) | TypeKind::Array(..));
        let has_instruction = matches!(bits, 32 | 64 | 96 | 128 | 256 | 512) && !is_aggregate;
        require(has_instruction, Size).map(|()| bits / 8)
    }

    /// The mark on the load speaks for its base and for each of its offsets.
    fn divides(&mut self, bytes: u64, operand: Value<'m>, load: BufferAccess<'m>) -> bool {
        let marked = Alignment::promised(load.call.argument_alignment(load.resource_at));
        marked.max(self.alignment.of(operand, load.call.value())) >= Alignment::of(bytes)
    }

    /// Whether the two range checks drop the same dwords.
    fn is_checked_alike(&mut self, load: BufferAccess<'m>, bytes: u64, maker: Maker<'m>) -> Proof {
        let is_gfx1250 = self.descriptors == DescriptorLayout::Gfx1250;
        let size_mask = (1 << self.descriptors.num_records_bits()) - 1;
        require(!is_gfx1250 || upper_bound(maker.num_records) <= size_mask, SizeSetsStride)?;

        let end = load.offsets().map(upper_bound).sum::<u64>() + bytes;
        let size = maker.num_records.as_integer().map(|it| it.cast_unsigned() & size_mask);
        if size.is_some_and(|size| end <= size.min(1 << 32)) {
            return Ok(());
        }
        require(load.scalar_offset().is_zero(), ScalarOffset)?;
        let of_size = self.alignment.of(maker.num_records, maker.call);
        require(of_size >= Alignment::of(DWORD), RaggedEnd)?;
        // A load that is aligned to its own size, as the end is, lies wholly on one side of it.
        let is_on_one_side = bytes.is_power_of_two()
            && of_size >= Alignment::of(bytes)
            && self.divides(bytes, load.offset(), load);
        require(!is_gfx1250 || is_on_one_side, MayCrossEnd)
    }

    /// Before gfx12 a fourth dword is read too, which must not fault if the range check lets it.
    fn may_load_three(&self, maker: Maker<'m>) -> bool {
        let allocated = match maker.base.as_constant() {
            Some(Constant::Variable(variable)) => variable.size(self.layout),
            _ => 0,
        };
        self.descriptors >= DescriptorLayout::Gfx12 || upper_bound(maker.num_records) <= allocated
    }
}

fn is_ordinary(load: BufferAccess) -> Proof {
    let is_volatile = load.aux().as_integer().is_some_and(|aux| aux & VOLATILE_BIT != 0);
    require(!is_volatile, Volatile)?;
    require(load.kind == AccessKind::Load, Atomic)?;
    let has_hint = CACHE_HINTS.iter().any(|kind| load.call.value().metadata(kind).is_some());
    require(load.aux().is_zero() && !has_hint, CachePolicy)
}

fn require(holds: bool, otherwise: VectorReason) -> Proof {
    if holds { Ok(()) } else { Err(otherwise) }
}
