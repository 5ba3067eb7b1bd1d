//! The type that declaration specifiers name, and the qualifiers on it.

use amdcc_builtins::Extension;
use amdcc_diagnostics::{Span, nearest};
use amdcc_syntax::Keyword;
use amdcc_syntax::ast::{self, BaseType, BasicType, Name, NamedSpace, Spanned, TypeOrExpr};

use crate::check::attribute::Attributes;
use crate::check::scope::Binding;
use crate::check::{Checked, Checker, messages};
use crate::types::{
    Access, AddressSpace, Cvr, FloatKind, ImageKind, Integer, Opaque, QualType, Type, TypeId,
};

/// What all the declarators of one declaration share.
pub(super) struct Specified {
    pub ty: Checked<QualType>,
    pub attributes: Attributes,
}

impl Checker<'_> {
    pub(in crate::check) fn type_name(&mut self, name: &ast::TypeName) -> Checked<QualType> {
        if let BaseType::Inferred = name.specifiers.base {
            return self.fail(name.span, messages::NothingToInfer);
        }
        let specified = self.specifiers(&name.specifiers);
        self.ignore_alignas(&specified.attributes, name);
        Ok(self.derive(&specified, &name.declarator)?.0)
    }

    pub(super) fn specifiers(&mut self, specifiers: &ast::Specifiers) -> Specified {
        let mut attributes = Attributes::default();
        let ty = self
            .base_type(specifiers)
            .and_then(|base| self.check_optional_type(base.id, specifiers.span).map(|()| base))
            .and_then(|base| self.complex_if_asked(base, specifiers))
            .and_then(|base| self.qualified(base, &specifiers.qualifiers, specifiers.span))
            .and_then(|ty| self.with_type_attributes(ty, &specifiers.attributes));
        self.read_attributes(&specifiers.attributes, &mut attributes);
        Specified { ty, attributes }
    }

    fn base_type(&mut self, specifiers: &ast::Specifiers) -> Checked<QualType> {
        let span = specifiers.span;
        Ok(match specifiers.base {
            BaseType::Basic(BasicType::Void) | BaseType::Inferred => TypeId::VOID.into(),
            BaseType::Basic(BasicType::Int(kind)) => TypeId::int(kind).into(),
            BaseType::Basic(BasicType::Float(FloatKind::LongDouble))
                if self.dialect.is_opencl() =>
            {
                return self.fail(span, messages::ReservedType);
            }
            BaseType::Basic(BasicType::BitInt { width, is_signed }) => {
                self.bit_precise(width, is_signed, span)?.into()
            }
            BaseType::Basic(BasicType::Float(kind)) => TypeId::float(kind).into(),
            BaseType::Typedef(name) | BaseType::Unknown(name) => self.named_type(name)?,
            BaseType::Record(ref record) => self.record_specifier(record)?.into(),
            BaseType::Enum(ref enumeration) => self.enum_specifier(enumeration)?.into(),
            BaseType::Typeof(ref operand) => self.type_of_operand(operand)?,
            BaseType::TypeofUnqual(ref operand) => self.type_of_operand(operand)?.id.into(),
            BaseType::Atomic(ref name) => {
                let value = self.type_name(name)?;
                self.atomic_of(value.id, name.span)?.into()
            }
            BaseType::Missing => {
                self.report_implicit_int(span);
                TypeId::INT.into()
            }
            BaseType::Error(reported) => return Err(reported),
        })
    }

    pub(super) fn report_implicit_int(&mut self, span: Span) {
        if !self.dialect.language.is_c89() {
            self.report(span, messages::ImplicitInt);
        }
    }

    fn bit_precise(&mut self, width: ast::ExprId, is_signed: bool, span: Span) -> Checked<TypeId> {
        let (min, max) = (1 + u8::from(is_signed), Integer::MAX_BITS);
        match u8::try_from(self.folded_integer(width, "the width of a `_BitInt`")?) {
            Ok(bits) if (min..=max).contains(&bits) => Ok(TypeId::precise(bits, is_signed)),
            _ => self.fail(span, messages::BitIntWidth { min, max }),
        }
    }

    fn complex_if_asked(
        &mut self,
        base: QualType,
        specifiers: &ast::Specifiers,
    ) -> Checked<QualType> {
        if !specifiers.is_complex {
            return Ok(base);
        }
        let is_part = match *self.types().written(base.id) {
            Type::Int(_) => base.id != TypeId::BOOL && !self.types().is_bit_precise(base.id),
            Type::Float(kind) => !matches!(kind, FloatKind::Half | FloatKind::BFloat16),
            _ => false,
        };
        if !is_part {
            return self.fail(specifiers.span, messages::CannotBeComplex { ty: self.show(base) });
        }
        Ok(self.unit.types.complex_of(base.id).into())
    }

    fn named_type(&mut self, name: Name) -> Checked<QualType> {
        match self.scopes.ordinary.find(name.symbol).map(|entry| entry.meaning) {
            Some(Binding::Type(ty)) => Ok(ty),
            Some(Binding::Invalid(reported)) => Err(reported),
            _ => self.unknown_type(name),
        }
    }

    fn unknown_type(&mut self, name: Name) -> Checked<QualType> {
        let spelling = self.name(name.symbol);
        let report =
            self.diagnostics.report(name.span, messages::UnknownType { name: spelling.clone() });
        if let Some(tag) = self.scopes.tags.find(name.symbol) {
            let keyword = tag.meaning.keyword(&self.unit.types);
            report
                .help(format!("write `{keyword} {spelling}`"))
                .fix(name.span.before(), format!("{keyword} "));
        } else {
            let typedefs = self
                .scopes
                .ordinary
                .names()
                .filter(|(_, binding)| matches!(binding, Binding::Type(_)));
            let typedefs = typedefs.map(|(symbol, _)| self.unit.names.name(symbol));
            let keywords = Keyword::all(self.dialect.language).map(|(word, _)| word);
            report.suggest(name.span, nearest(&spelling, typedefs.chain(keywords)));
        }
        Err(report.reported())
    }

    /// An expression is not evaluated, and keeps its qualifiers.
    fn type_of_operand(&mut self, operand: &TypeOrExpr) -> Checked<QualType> {
        match *operand {
            TypeOrExpr::Type(ref name) => self.type_name(name),
            TypeOrExpr::Expr(expr) => {
                let expr = self.expr(expr)?;
                if self.types().is_variably_modified(self.type_of(expr)) {
                    self.imply_operand(expr);
                }
                Ok(self.unit.exprs[expr].ty)
            }
        }
    }

    pub(super) fn qualified(
        &mut self,
        ty: QualType,
        qualifiers: &ast::Qualifiers,
        span: Span,
    ) -> Checked<QualType> {
        let mut ty = ty.with_cvr(qualifiers.cvr);
        let element = self.types().innermost(ty.id);
        if qualifiers.cvr.contains(Cvr::RESTRICT) && self.types().pointee(element).is_none() {
            return self.fail(span, messages::RestrictNeedsPointer { ty: self.show(ty.id) });
        }
        if qualifiers.atomic && !self.types().is_atomic(ty.id) {
            ty.id = self.atomic_of(ty.id, span)?;
        }
        if qualifiers.pipe {
            ty.id = self.pipe_of(ty.id, span)?;
        }
        if let Some(space) = qualifiers.space {
            if space.node == NamedSpace::Generic && !self.dialect.has_generic_space() {
                return self.fail(
                    space.span,
                    messages::NotInThisVersion { what: "the generic address space".into() },
                );
            }
            ty = self.placed(ty, space.node.into(), space.span)?;
        }
        if let Some(access) = qualifiers.access {
            ty.id = self.with_access(ty.id, access)?;
        }
        Ok(ty)
    }

    pub(in crate::check) fn placed(
        &mut self,
        ty: QualType,
        space: AddressSpace,
        span: Span,
    ) -> Checked<QualType> {
        if self.types().signature(ty.id).is_some() {
            return self.fail(span, messages::FunctionInSpace);
        }
        if ty.space != AddressSpace::Unnamed && ty.space != space {
            return self.fail(span, messages::SecondAddressSpace { first: ty.space });
        }
        Ok(ty.in_space(space))
    }

    fn pipe_of(&mut self, packet: TypeId, span: Span) -> Checked<TypeId> {
        self.require_feature(Extension::OpenclCPipes, "pipes", span)?;
        if let Type::Pointer(_) | Type::Opaque(_) = self.types().kind(packet) {
            let message =
                messages::HandleInDerivedType { ty: self.show(packet), place: "in a pipe" };
            return self.fail(span, message);
        }
        Ok(self.unit.types.intern(Type::Opaque(Opaque::Pipe(packet, Access::ReadOnly))))
    }

    fn with_access(&mut self, ty: TypeId, access: Spanned<Access>) -> Checked<TypeId> {
        let (own, changed) = match self.types().opaque(ty) {
            Some(Opaque::Image(kind, own)) => (own, Opaque::Image(kind, access.node)),
            Some(Opaque::Pipe(packet, own)) if access.node != Access::ReadWrite => {
                (own, Opaque::Pipe(packet, access.node))
            }
            _ => {
                let word = access.node.spelling();
                let what = if access.node == Access::ReadWrite { "" } else { " or a pipe" };
                return self.fail(access.span, messages::AccessNeedsImage { what, word });
            }
        };
        if own == access.node {
            return Ok(ty);
        }
        if let Type::Typedef(_) = self.types().written(ty) {
            return self.fail(access.span, messages::AccessFixedByTypedef { ty: self.show(ty) });
        }
        if access.node == Access::ReadWrite {
            let feature = Extension::OpenclCReadWriteImages;
            self.require_feature(feature, "`read_write` images", access.span)?;
        }
        if changed == Opaque::Image(ImageKind::Image3d, Access::WriteOnly) {
            self.require_support(Extension::ClKhr3dImageWrites, "writing a 3D image", access.span)?;
        }
        Ok(self.unit.types.intern(Type::Opaque(changed)))
    }

    fn atomic_of(&mut self, value: TypeId, span: Span) -> Checked<TypeId> {
        let is_plain = !matches!(
            self.types().kind(value),
            Type::Array(..) | Type::Atomic(_) | Type::Opaque(_)
        ) && !self.types().is_bit_precise(value);
        match self.types().layout(value).filter(|_| is_plain) {
            None => self.misuse(span, messages::CannotBeAtomic { ty: self.show(value) }, &[value]),
            Some(layout)
                if !matches!(layout.size, 1 | 2 | 4 | 8)
                    || self.types().vector(value).is_some() =>
            {
                self.fail(
                    span,
                    messages::Unsupported {
                        what: "atomic vectors, or atomic types that do not have 1, 2, 4 or 8 bytes"
                            .into(),
                    },
                )
            }
            Some(_) => Ok(self.unit.types.intern(Type::Atomic(value))),
        }
    }
}
