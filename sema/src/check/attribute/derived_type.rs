//! Attributes that make a new type from the one that they stand beside.

use amdcc_syntax::ast;

use super::AttributeKind;
use crate::check::{Checked, Checker, messages};
use crate::types::{AddressSpace, IntKind, QualType, Type, TypeId, Vector, VectorFlavor};

/// The lanes of the longest vector.
const MAX_LANES: u32 = 1024;

#[derive(Clone, Copy)]
pub(in crate::check) enum TypeAttribute {
    VectorLanes,
    VectorBytes,
    Space(AddressSpace),
    NumberedSpace,
    Mode,
}

impl Checker<'_> {
    pub(in crate::check) fn with_type_attributes(
        &mut self,
        ty: QualType,
        list: &[ast::Attribute],
    ) -> Checked<QualType> {
        list.iter().try_fold(ty, |ty, attribute| {
            let Some(AttributeKind::Type(kind)) =
                AttributeKind::named(attribute.word(&self.unit.names))
            else {
                return Ok(ty);
            };
            match kind {
                TypeAttribute::VectorLanes => {
                    self.declared_vector(ty, attribute, VectorFlavor::OpenCl)
                }
                TypeAttribute::VectorBytes => {
                    self.declared_vector(ty, attribute, VectorFlavor::Gnu)
                }
                TypeAttribute::Space(space) => self.placed(ty, space, attribute.name.span),
                TypeAttribute::NumberedSpace => {
                    let space = self.numbered_space(attribute)?;
                    self.placed(ty, space, attribute.name.span)
                }
                TypeAttribute::Mode => Ok(ty.with_type(self.with_mode(ty.id, attribute)?)),
            }
        })
    }

    fn declared_vector(
        &mut self,
        ty: QualType,
        attribute: &ast::Attribute,
        flavor: VectorFlavor,
    ) -> Checked<QualType> {
        let element = ty.id;
        if self.types().is_bool(element)
            && flavor == VectorFlavor::OpenCl
            && !self.dialect.is_opencl()
        {
            return self.fail(
                attribute.name.span,
                messages::Unsupported { what: "vectors of `_Bool`".into() },
            );
        }
        let is_number = match *self.types().kind(element) {
            Type::Int(IntKind::Precise(bits) | IntKind::UnsignedPrecise(bits)) => {
                if bits < 8 && bits.is_power_of_two() {
                    let what = "vectors whose lanes have less than a byte".into();
                    return self.fail(attribute.name.span, messages::Unsupported { what });
                }
                bits.is_power_of_two()
            }
            ref other => matches!(other, Type::Int(_) | Type::Float(_)),
        };
        let Some(layout) =
            self.types().layout(element).filter(|_| is_number && !self.types().is_bool(element))
        else {
            return self.misuse(
                attribute.name.span,
                messages::InvalidVectorElement { ty: self.show(element) },
                &[element],
            );
        };
        let count = self.integer_argument(attribute)?;
        let lanes = match flavor {
            VectorFlavor::OpenCl => count,
            VectorFlavor::Gnu if count.is_multiple_of(layout.size as u32) => {
                count / layout.size as u32
            }
            VectorFlavor::Gnu => {
                return self.bad_argument(attribute, "a multiple of the element's size");
            }
        };
        Ok(ty.with_type(self.asked_vector(element, lanes, flavor, attribute)?))
    }

    pub(super) fn asked_vector(
        &mut self,
        element: TypeId,
        lanes: u32,
        flavor: VectorFlavor,
        attribute: &ast::Attribute,
    ) -> Checked<TypeId> {
        if !(1..=MAX_LANES).contains(&lanes) {
            return self
                .bad_argument(attribute, &format!("a size that gives 1 to {MAX_LANES} lanes"));
        }
        Ok(self.unit.types.intern(Type::Vector(Vector { element, lanes, flavor })))
    }

    fn numbered_space(&mut self, attribute: &ast::Attribute) -> Checked<AddressSpace> {
        match u8::try_from(self.integer_argument(attribute)?).map(AddressSpace::Numbered) {
            Ok(AddressSpace::STRIDED_POINTER) => self.fail(
                attribute.name.span,
                messages::Unsupported { what: "address space 9".into() },
            ),
            Ok(space @ AddressSpace::Numbered(0..=8)) => Ok(space),
            _ => self.bad_argument(attribute, "the number of an AMDGPU address space, from 0 to 9"),
        }
    }
}
