//! From an instruction's operands to each lane's address, with the checks on the descriptor.

use amdcc_builtins::{BufferAccess, Descriptor, DescriptorLayout, FlagsVerdict, Unbound};

use crate::amdgpu::messages::{PastAllocation, UnboundDescriptor};
use crate::memory::Pointer;
use crate::messages::bytes;
use crate::operation::{Decoded, Operation, Unsupported};
use crate::run::{Stop, Wave};
use crate::value::{Lanes, Operand, Scalar};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Raw,
    Indexed,
    Scalar,
}

/// The operands that say where an access goes. Those that its form lacks are 0.
#[derive(Clone, Copy)]
pub(super) struct Addressing {
    layout: DescriptorLayout,
    form: Form,
    resource: Operand,
    index: Operand,
    pub offset: Operand,
    scalar_offset: Operand,
}

impl Addressing {
    /// The arguments from `offsets` on are the index if there is one, and then the two offsets.
    pub fn new(
        op: &mut Operation,
        form: Form,
        resource: usize,
        offsets: usize,
    ) -> Decoded<Addressing> {
        let zero = op.constant(Scalar::WORD, 0);
        let (index, offset, scalar_offset) = match (form, op.arguments.get(offsets..)) {
            (Form::Indexed, Some(&[index, offset, scalar, ..])) => (index, offset, scalar),
            (Form::Raw, Some(&[offset, scalar, ..])) => (zero, offset, scalar),
            (Form::Scalar, Some(&[offset, ..])) => (zero, offset, zero),
            _ => return Err(Unsupported::Operation),
        };
        let (layout, resource) =
            (DescriptorLayout::of(op.target.processor()), op.arguments[resource]);
        Ok(Addressing { layout, form, resource, index, offset, scalar_offset })
    }

    /// Visits each distinct descriptor with its lanes, as the loop that LLVM emits does. One that is
    /// unbound is skipped.
    pub fn for_each_buffer(
        mut self,
        wave: &mut Wave,
        mut visit: impl FnMut(&mut Wave, &Buffer, Lanes) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut remaining = wave.active();
        let first_offset = wave.get::<u32>(self.offset, remaining.first());
        let differs = |lane| wave.get::<u32>(self.offset, lane) != first_offset;
        if self.form == Form::Scalar && !remaining.those(differs).is_empty() {
            // LLVM uses a vector load for an offset that is not uniform.
            self.form = Form::Raw;
        }
        while !remaining.is_empty() {
            let bits: u128 = wave.get(self.resource, remaining.first());
            let lanes = match self.form {
                Form::Scalar => remaining,
                _ => remaining.those(|lane| wave.get::<u128>(self.resource, lane) == bits),
            };
            remaining = remaining.without(lanes);
            let buffer = Buffer { addressing: self, descriptor: self.layout.unpack(bits) };
            match buffer.descriptor.unbound().filter(|_| self.form != Form::Scalar) {
                Some(reason) => buffer.warn_unbound(wave, lanes, bits, reason),
                None => {
                    buffer.check_extent(wave, lanes);
                    visit(wave, &buffer, lanes)?;
                }
            }
        }
        Ok(())
    }
}

/// One descriptor, as one instruction uses it.
pub(super) struct Buffer {
    addressing: Addressing,
    descriptor: Descriptor,
}

impl Buffer {
    pub fn base(&self) -> u64 {
        match self.addressing.form {
            Form::Scalar => self.descriptor.scalar_base(),
            _ => self.descriptor.base,
        }
    }

    /// The address of a part of a lane's `len` bytes, unless it is out of range.
    #[inline]
    pub fn address(
        &self,
        wave: &Wave,
        lane: usize,
        len: u32,
        part_start: u32,
        part_len: u32,
    ) -> Option<u64> {
        let Addressing { form, index, offset, scalar_offset, .. } = self.addressing;
        let offset = wave.get(offset, lane);
        let distance = match form {
            Form::Scalar => self.descriptor.locate_scalar(offset, part_start, part_len),
            _ => self.descriptor.locate(BufferAccess {
                lane: lane as u32,
                index: (form == Form::Indexed).then(|| wave.get(index, lane)),
                offset,
                scalar_offset: wave.get(scalar_offset, lane),
                len,
                part_start,
                part_len,
            }),
        };
        distance.map(|distance| self.base() + distance)
    }

    fn warn_unbound(&self, wave: &mut Wave, lanes: Lanes, bits: u128, reason: Unbound) {
        // An empty descriptor is the usual way to bind nothing on purpose.
        if self.descriptor.num_records == 0 {
            return;
        }
        let processor = wave.dispatch.program.target.processor();
        let flags = FlagsVerdict::of_descriptor(processor, bits).right;
        wave.warn(lanes, |_, item| UnboundDescriptor { item, processor, reason, flags });
    }

    fn check_extent(&self, wave: &mut Wave, lanes: Lanes) {
        let extent = match self.addressing.form {
            Form::Scalar => Some(self.descriptor.scalar_extent()),
            form => self.descriptor.extent(form == Form::Indexed),
        };
        if let Some(extent) = extent.filter(|&extent| extent != 0 && wave.checks())
            && let Some(object) = wave.object_of(lanes.first(), Pointer::new(self.base()))
            && self.base().saturating_add(extent) > object.base + u64::from(object.size)
        {
            wave.warn(lanes, |wave, item| PastAllocation {
                item,
                extent,
                offset: self.base().wrapping_sub(object.base).cast_signed(),
                object: wave.name_of(object),
                size: bytes(object.size),
            });
        }
    }
}
