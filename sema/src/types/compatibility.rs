//! Compatible and composite types (C17 6.2.7).

use amdcc_syntax::CStandard;

use super::{Arity, FloatKind, Length, QualType, Signature, Type, TypeId, Types, scalar};

impl Types {
    pub(crate) fn compatible(&self, a: TypeId, b: TypeId) -> bool {
        if self.same(a, b) {
            return true;
        }
        match (self.kind(a), self.kind(b)) {
            (Type::Enum(_), Type::Int(_)) | (Type::Int(_), Type::Enum(_)) => {
                self.int_kind(a) == self.int_kind(b)
            }
            (&Type::Enum(a), &Type::Enum(b)) if self.language.is_c_from(CStandard::C23) => {
                let (a, b) = (&self.enums[a], &self.enums[b]);
                a.tag.is_some()
                    && (a.tag, a.underlying) == (b.tag, b.underlying)
                    && !a.enumerators.is_empty()
                    && a.enumerators == b.enumerators
            }
            (&Type::Pointer(a), &Type::Pointer(b)) => self.compatible_qualified(a, b),
            (&Type::Array(_, Length::Fixed(m)), &Type::Array(_, Length::Fixed(n))) if m != n => {
                false
            }
            (&Type::Array(a, _), &Type::Array(b, _)) | (&Type::Atomic(a), &Type::Atomic(b)) => {
                self.compatible(a, b)
            }
            (Type::Vector(a), Type::Vector(b)) => {
                a.lanes == b.lanes && self.same(a.element, b.element)
            }
            (Type::Function(a), Type::Function(b)) => {
                self.compatible(a.result, b.result) && self.compatible_parameters(a, b)
            }
            _ => false,
        }
    }

    pub(crate) fn compatible_qualified(&self, a: QualType, b: QualType) -> bool {
        a.cvr == b.cvr && a.space == b.space && self.compatible(a.id, b.id)
    }

    pub(crate) fn compatible_parameters(&self, a: &Signature, b: &Signature) -> bool {
        match (a.arity, b.arity) {
            (Arity::Unspecified, _) => self.callable_without_prototype(b),
            (_, Arity::Unspecified) => self.callable_without_prototype(a),
            _ => {
                a.arity == b.arity
                    && a.parameters.len() == b.parameters.len()
                    && a.parameters.iter().zip(&b.parameters).all(|(&a, &b)| self.compatible(a, b))
            }
        }
    }

    fn callable_without_prototype(&self, signature: &Signature) -> bool {
        let is_promoted = |&ty: &TypeId| {
            self.integer(ty).is_some_and(|integer| integer.bits < 32) && !self.is_bit_precise(ty)
                || self.float_kind(ty) == Some(FloatKind::Float)
        };
        signature.arity != Arity::Variadic && !signature.parameters.iter().any(is_promoted)
    }

    /// Whether two integer types differ only in their sign.
    pub(crate) fn differ_in_sign(&self, a: TypeId, b: TypeId) -> bool {
        let unsigned = |ty| self.int_kind(ty).map(scalar::unsigned);
        unsigned(a).is_some() && unsigned(a) == unsigned(b)
    }

    /// The type that says all that two compatible types say.
    pub(crate) fn composite(&mut self, a: TypeId, b: TypeId) -> TypeId {
        if self.same(a, b) {
            return a;
        }
        match (self.kind(a), self.kind(b)) {
            (&Type::Pointer(a), &Type::Pointer(b)) => {
                let pointee = self.composite(a.id, b.id);
                self.pointer_to(a.with_type(pointee))
            }
            (&Type::Array(a, a_length), &Type::Array(b, b_length)) => {
                let length = match (a_length, b_length) {
                    (Length::Unknown, length) | (_, length @ Length::Fixed(_)) => length,
                    _ => a_length,
                };
                let element = self.composite(a, b);
                self.intern(Type::Array(element, length))
            }
            (Type::Function(signature), _) if signature.arity == Arity::Unspecified => b,
            _ => a,
        }
    }
}
