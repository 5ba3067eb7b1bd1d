//! Members of structs and unions (C17 6.5.2.3).

use amdcc_diagnostics::{Span, nearest};
use amdcc_syntax::Symbol;
use amdcc_syntax::ast::{self, MemberOp, Name, Spanned};

use crate::check::{Checked, Checker, messages};
use crate::index::Entity;
use crate::tree::{ExprId, ExprKind, FieldIndex};
use crate::types::{Field, Type, TypeId, VectorFlavor};

impl Checker<'_> {
    pub(super) fn member_access(
        &mut self,
        base: ast::ExprId,
        op: Spanned<MemberOp>,
        name: Name,
        span: Span,
    ) -> Checked<ExprId> {
        let base = self.expr(base)?;
        let whole = self.accessed_object(base, op)?;
        let ty = self.type_of(whole);
        match *self.types().kind(ty) {
            Type::Vector(vector) if vector.flavor == VectorFlavor::OpenCl => {
                self.swizzle(whole, vector, name, span)
            }
            Type::Record(_) => {
                self.complete(ty, "member access", op.span)?;
                let mut member = whole;
                let mut record = ty;
                loop {
                    let (index, field) = self.field_leading_to(record, name)?;
                    member = self.part_of(member, ExprKind::Member(member, index), field.ty, span);
                    if field.name.is_some() {
                        return Ok(member);
                    }
                    record = field.ty.id;
                }
            }
            Type::Vector(_) => self.fail(op.span, messages::GnuVectorSwizzle { ty: self.show(ty) }),
            _ => self.misuse(op.span, messages::HasNoMembers { ty: self.show(ty) }, &[ty]),
        }
    }

    /// What stands before `.`, or what that before `->` points to.
    fn accessed_object(&mut self, base: ExprId, op: Spanned<MemberOp>) -> Checked<ExprId> {
        let (types, ty) = (self.types(), self.type_of(base));
        let has_members = |ty| matches!(types.kind(ty), Type::Record(_) | Type::Vector(_));
        let wanted = match op.node {
            MemberOp::Dot if types.pointee(ty).is_some_and(|pointee| has_members(pointee.id)) => {
                "->"
            }
            MemberOp::Dot => return Ok(base),
            MemberOp::Arrow if has_members(ty) => ".",
            MemberOp::Arrow => {
                let pointer = self.value_of(base)?;
                return match self.types().pointee(self.type_of(pointer)) {
                    Some(_) => self.dereference(pointer, self.span_of(pointer)),
                    None => self.invalid_operand("->", pointer, op.span),
                };
            }
        };
        let message = messages::WrongMemberOperator { ty: self.show(ty), wanted };
        Err(self.report(op.span, message).fix(op.span, wanted).reported())
    }

    /// The field of `record` called `name`, or else the anonymous member that has it.
    pub(in crate::check) fn field_leading_to(
        &mut self,
        record: TypeId,
        name: Name,
    ) -> Checked<(FieldIndex, Field)> {
        let fields = self.types().record(record).map_or(&[][..], |record| record.fields());
        if let Some(index) = fields.iter().position(|field| self.provides(field, name.symbol)) {
            let field = fields[index];
            if field.name.is_some() {
                self.record_reference(name.span, Entity::Field(field));
            }
            return Ok((FieldIndex(index as u32), field));
        }
        let spelling = self.name(name.symbol);
        let names =
            fields.iter().filter_map(|field| field.name).map(|name| self.unit.names.name(name));
        let guess = nearest(&spelling, names).map(str::to_owned);
        let message = messages::NoSuchMember { ty: self.show(record), name: spelling };
        Err(self.report(name.span, message).suggest(name.span, guess.as_deref()).reported())
    }

    fn provides(&self, field: &Field, name: Symbol) -> bool {
        match field.name {
            Some(own) => own == name,
            None => self.types().record(field.ty.id).is_some_and(|record| {
                record.fields().iter().any(|inner| self.provides(inner, name))
            }),
        }
    }
}
