//! An IR type as scalars and vectors: where each is in registers and in memory.

use amdcc_llvm::ir::{Layout, Type, TypeKind};

use crate::operation::{Decoded, Unsupported};
use crate::space::Space;
use crate::value::{Operand, Register, Scalar};

/// Front ends copy larger aggregates through memory.
const LARGEST_VALUE: u64 = 1 << 16;

/// Each field has its offset in memory. A scalar or a vector is one field, and `void` has none.
#[derive(Clone, Debug, Default)]
pub(super) struct Shape {
    pub fields: Vec<(u32, Operand)>,
    pub words: u32,
}

impl Shape {
    /// With its registers counted from 0.
    pub fn of<'m>(ty: Type<'m>, layout: Layout<'m>) -> Decoded<Shape> {
        if layout.size_of(ty) > LARGEST_VALUE {
            return Err(Unsupported::Because(format!(
                "a value of more than {LARGEST_VALUE} bytes"
            )));
        }
        let mut shape = Shape::default();
        shape.add(ty, 0, layout).map(|()| shape)
    }

    fn add<'m>(&mut self, ty: Type<'m>, offset: u32, layout: Layout<'m>) -> Decoded {
        let (scalar, len) = match ty.kind() {
            TypeKind::Void | TypeKind::Token => return Ok(()),
            TypeKind::Array(..) | TypeKind::Struct(_) if layout.size_of(ty) == 0 => return Ok(()),
            TypeKind::Array(..) | TypeKind::Struct(_) => {
                let mut members = layout.members(ty).into_iter();
                return members.try_for_each(|(at, ty)| self.add(ty, offset + at as u32, layout));
            }
            TypeKind::Metadata => (Scalar::WORD, 0),
            TypeKind::Vector(element, len) => (scalar(element)?, len),
            _ => (scalar(ty)?, 1),
        };
        let field = Operand { first: self.words, scalar, len };
        self.words = field.registers().end;
        self.fields.push((offset, field));
        Ok(())
    }

    pub fn at(mut self, first: Register) -> Shape {
        self.fields.iter_mut().for_each(|(_, field)| field.first += first);
        self
    }

    pub fn operands(&self) -> impl Iterator<Item = Operand> {
        self.fields.iter().map(|field| field.1)
    }

    pub fn registers(&self) -> std::ops::Range<Register> {
        let first = self.fields.first().map_or(0, |field| field.1.first);
        first..first + self.words
    }
}

pub(super) fn scalar(ty: Type) -> Decoded<Scalar> {
    Ok(match ty.kind() {
        TypeKind::Integer(bits) => Scalar::Integer(bits),
        TypeKind::Half => Scalar::Half,
        TypeKind::BFloat => Scalar::BFloat,
        TypeKind::Float => Scalar::Float,
        TypeKind::Double => Scalar::Double,
        TypeKind::Pointer(number) => {
            Scalar::Pointer(Space::from_number(number).ok_or_else(|| {
                Unsupported::Because(format!("a pointer to address space {number}"))
            })?)
        }
        _ => return Err(Unsupported::Because(format!("a value of type `{ty}`"))),
    })
}
