//! Initialization: making a value right in the object that is to hold it.

use amdcc_llvm::build::GepFlags;
use amdcc_sema::tree::{Aggregate, Conversion, ExprId, ExprKind, FieldIndex, Value};
use amdcc_sema::types::TypeId;

use super::memory::Address;
use super::places::Place;
use super::{Body, Operand};
use crate::{IrValue, Result};

/// A larger constant with few parts that are not zero is cheaper to store than to copy.
const ALWAYS_COPIED_SIZE: u64 = 32;
const MOST_STORED_PARTS: usize = 6;

/// What an object holds before it is initialized.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Prior {
    Unknown,
    Zero,
}

impl<'ctx> Body<'_, 'ctx> {
    /// Nothing else may refer to the object at `address` yet, since it is written piecemeal.
    pub(super) fn initialize(
        &mut self,
        address: Address<'ctx>,
        ty: TypeId,
        value: ExprId,
    ) -> Result<()> {
        self.initialize_place(Place::Whole(address), ty, value, Prior::Unknown)
    }

    fn initialize_place(
        &mut self,
        place: Place<'ctx>,
        ty: TypeId,
        value: ExprId,
        prior: Prior,
    ) -> Result<()> {
        if let (&Place::Whole(address), true) = (&place, self.types.is_aggregate(ty)) {
            let span = self.unit.exprs[value].span;
            return self.at(span, |this| this.initialize_aggregate(address, ty, value, prior));
        }
        let value = self.operand(value)?;
        // Initialization is not an atomic operation (C17 7.17.2.2).
        self.store(&place, self.unit.types.without_atomic(ty), value).map(drop)
    }

    fn initialize_aggregate(
        &mut self,
        address: Address<'ctx>,
        ty: TypeId,
        value: ExprId,
        prior: Prior,
    ) -> Result<()> {
        match self.unit.exprs[value].kind {
            ExprKind::Zero if prior == Prior::Zero => {}
            ExprKind::Zero if self.unit.types.is_variable_array(ty) => {
                self.clear_variable_array(address, ty)?
            }
            ExprKind::Zero => self.clear(address, ty),
            ExprKind::String(string) => {
                self.copy_constant(
                    address,
                    ty,
                    self.shared.constant(ty, &Value::String(string), self.span)?,
                );
            }
            ExprKind::Aggregate(ref aggregate) => match self.unit.evaluate(value) {
                Some(constant) if self.is_worth_copying(ty, &constant) => {
                    self.copy_constant(
                        address,
                        ty,
                        self.shared.constant(ty, &constant, self.span)?,
                    );
                }
                _ => self.initialize_parts(address, ty, aggregate, prior)?,
            },
            ExprKind::Convert(Conversion::Relabel, inner) => {
                self.initialize_aggregate(address, ty, inner, prior)?
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                self.choose(condition, |this, holds| {
                    this.initialize(address, ty, if holds { then } else { otherwise })
                })?;
            }
            ExprKind::Call(callee, ref arguments)
                if !address.is_volatile && address.align >= self.unit.types.align(ty) =>
            {
                if let Operand::Aggregate(result) =
                    self.call(value, callee, arguments, Some(address))?
                    && result.pointer != address.pointer
                {
                    self.copy(address, result, ty);
                }
            }
            _ => {
                let source = self.aggregate(value)?;
                self.copy(address, source, ty);
            }
        }
        Ok(())
    }

    fn is_worth_copying(&self, ty: TypeId, constant: &Value) -> bool {
        match nonzero_parts(constant) {
            0 => false,
            parts => parts > MOST_STORED_PARTS || self.types.size(ty) <= ALWAYS_COPIED_SIZE,
        }
    }

    fn initialize_parts(
        &mut self,
        address: Address<'ctx>,
        ty: TypeId,
        aggregate: &Aggregate,
        mut prior: Prior,
    ) -> Result<()> {
        if let Some(base) = aggregate.base {
            self.initialize_aggregate(address, ty, base, prior)?;
            prior = Prior::Unknown;
        } else if prior == Prior::Unknown && !self.is_covered(ty, aggregate) {
            self.clear(address, ty);
            prior = Prior::Zero;
        }
        for &(index, value) in &aggregate.parts {
            let (place, part) = self.part(address, ty, index)?;
            // The zero of a union is that of its first member only.
            let is_zero = prior == Prior::Zero
                && self.shared.is_zero_bits(ty)
                && self.shared.is_zero_bits(part);
            self.initialize_place(
                place,
                part,
                value,
                if is_zero { Prior::Zero } else { Prior::Unknown },
            )?;
        }
        Ok(())
    }

    /// Whether the parts that are given leave no byte out.
    fn is_covered(&self, ty: TypeId, aggregate: &Aggregate) -> bool {
        let fields = self.unit.types.record(ty).map_or(&[][..], |record| record.fields());
        let sizes = aggregate.parts.iter().map(|&(_, value)| self.types.size(self.type_of(value)));
        fields.iter().all(|field| field.bits.is_none()) && sizes.sum::<u64>() == self.types.size(ty)
    }

    /// The element or field at `index`, and its type.
    fn part(
        &self,
        address: Address<'ctx>,
        ty: TypeId,
        index: u64,
    ) -> Result<(Place<'ctx>, TypeId)> {
        let Some((element, _)) = self.unit.types.array(ty) else {
            let place = self.field(address, ty, FieldIndex(index as u32))?;
            let field =
                self.unit.types.record(ty).map(|record| record.fields()[index as usize].ty.id);
            return Ok((place, field.unwrap_or(ty)));
        };
        let indices = [self.index(0), self.index(index)];
        let pointer =
            self.builder.gep(self.types.memory(ty), address.pointer, &indices, GepFlags::INBOUNDS);
        let align = address.align.at_offset(index * self.types.size(element));
        Ok((
            Place::Whole(Address { pointer, align, alias: address.alias.element(), ..address }),
            element,
        ))
    }

    fn clear_variable_array(&mut self, address: Address<'ctx>, ty: TypeId) -> Result<()> {
        let size = self.run_time_size(ty)?;
        self.fill(address, self.types.bytes(1).const_zero(), size);
        Ok(())
    }

    pub(super) fn clear(&self, address: Address<'ctx>, ty: TypeId) {
        if self.shared.is_zero_bits(ty) {
            self.fill(address, self.types.bytes(1).const_zero(), self.index(self.types.size(ty)));
        } else {
            self.copy_constant(address, ty, self.shared.zero(ty));
        }
    }

    /// If the object is never written, the optimizer reads the constant in its place.
    fn copy_constant(&self, address: Address<'ctx>, ty: TypeId, contents: IrValue<'ctx>) {
        let source = self.shared.private_constant("__const", contents, address.align);
        let source = Address::new(source.as_pointer_value(), address.align);
        self.transfer("llvm.memcpy", address, source, self.index(self.types.size(ty)));
    }
}

fn nonzero_parts(value: &Value) -> usize {
    match value {
        Value::Aggregate(parts) => parts.iter().map(|(_, part)| nonzero_parts(part)).sum(),
        Value::Int(0) => 0,
        Value::Float(number) if number.to_bits() == 0 => 0,
        _ => 1,
    }
}
