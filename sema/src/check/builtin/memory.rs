//! Builtins that allocate memory, or say how it is accessed.

use super::Typed;
use crate::check::expr::Purpose;
use crate::check::{Checked, Checker};
use crate::tree::ExprId;
use crate::types::{Align, Cvr, QualType, TypeId};

impl Checker<'_> {
    pub(super) fn alloca(&mut self, size: ExprId) -> Checked<Typed> {
        let size = self.convert(size, TypeId::SIZE, Purpose::Argument(0))?;
        let bytes = QualType::from(TypeId::VOID).in_space(self.dialect.automatic_space());
        Ok((vec![size], self.unit.types.pointer_to(bytes)))
    }

    /// Unless the call says otherwise, it is for a read, and the data stays in every cache.
    pub(super) fn prefetch(&mut self, values: &[ExprId]) -> Checked<Typed> {
        self.accessed_through(values[0])?;
        let mut arguments = vec![values[0]];
        for (index, default, most) in [(1, 0, 1), (2, 3, 3)] {
            arguments.push(match values.get(index) {
                Some(&given) => self.constant_up_to(given, most)?,
                None => self.integer(default, TypeId::INT, self.span_of(values[0])),
            });
        }
        Ok((arguments, TypeId::VOID))
    }

    pub(super) fn nontemporal_object(&mut self, pointer: ExprId) -> Checked<QualType> {
        let object = self.accessed_through(pointer)?;
        if !self.types().is_scalar(self.types().lane(object.id)) {
            return self.wrong_operand(pointer, "a pointer to a number, a pointer or a vector");
        }
        Ok(object)
    }

    pub(super) fn nontemporal_store(&mut self, value: ExprId, pointer: ExprId) -> Checked<Typed> {
        let object = self.nontemporal_object(pointer)?;
        self.require_writable(pointer)?;
        Ok((vec![self.convert(value, object.id, Purpose::Argument(0))?, pointer], TypeId::VOID))
    }

    pub(super) fn assume_aligned(&mut self, values: &[ExprId]) -> Checked<Typed> {
        let Some(pointee) = self.types().pointee(self.type_of(values[0])) else {
            return self.wrong_operand(values[0], "a pointer");
        };
        let bytes = self
            .unit
            .integer_constant(values[1])
            .and_then(|bytes| Align::new(bytes.try_into().ok()?));
        let Some(bytes) = bytes else {
            return self.wrong_operand(values[1], "a constant power of two");
        };
        let mut arguments = vec![
            values[0],
            self.integer(bytes.bytes().into(), TypeId::SIZE, self.span_of(values[1])),
        ];
        if let Some(&offset) = values.get(2) {
            arguments.push(self.convert(offset, TypeId::SIZE, Purpose::Argument(2))?);
        }
        Ok((
            arguments,
            self.unit.types.pointer_to(QualType { id: TypeId::VOID, cvr: Cvr::empty(), ..pointee }),
        ))
    }
}
