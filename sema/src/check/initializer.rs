//! Initializers (C17 6.7.9) and compound literals (6.5.2.5).
//!
//! A cursor runs over a braced list while the check walks the type. Where braces are left out, the
//! same cursor goes on into the subobject, and comes back when that is full or a designator
//! appears. The parts are gathered in a [`Draft`], since a designator may return to any of them.

use std::collections::BTreeMap;

use amdcc_diagnostics::Span;
use amdcc_syntax::ast::{self, Designator, Initializer, InitializerEntry, InitializerList};

use super::expr::Purpose;
use super::report::counted;
use super::{Checked, Checker, check_all, messages};
use crate::tree::{Aggregate, ExprId, ExprKind, Storage};
use crate::types::{AddressSpace, IntKind, Length, Opaque, RecordKind, Type, TypeId, VectorFlavor};

/// The most elements that `[first ... last]` may set.
const MAX_RANGE: u64 = 1 << 20;

/// An object's initializer so far.
#[derive(Clone, Default)]
struct Draft {
    whole: Option<ExprId>,
    /// These override `whole`.
    parts: BTreeMap<u64, Draft>,
    /// Whether designators named its parts, so that the others should keep their values.
    is_designated: bool,
}

struct Cursor<'a> {
    entries: &'a [InitializerEntry],
    /// Those of the first entry that have not been followed yet.
    designators: &'a [Designator],
    /// The first entry's expression, once it has been checked.
    checked: Option<ExprId>,
    outcome: Checked<()>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Braces {
    Written,
    Elided,
}

impl Draft {
    fn of(whole: ExprId) -> Draft {
        Draft { whole: Some(whole), ..Draft::default() }
    }
}

impl<'a> Cursor<'a> {
    fn new(entries: &'a [InitializerEntry]) -> Cursor<'a> {
        let designators = entries.first().map_or(&[][..], |entry| &entry.designators);
        Cursor { entries, designators, checked: None, outcome: Ok(()) }
    }

    /// Moves on from an entry, whether or not it was sound.
    fn advance<T>(&mut self, outcome: Checked<T>) -> Option<T> {
        *self = Cursor { outcome: self.outcome, ..Cursor::new(&self.entries[1..]) };
        outcome.map_err(|reported| self.outcome = Err(reported)).ok()
    }
}

impl Checker<'_> {
    /// The result has type `ty`, or for an array of unknown length, that array completed.
    pub(super) fn initializer(&mut self, ty: TypeId, initializer: &Initializer) -> Checked<ExprId> {
        match *initializer {
            Initializer::List(ref list) => self.listed_value(ty, list),
            Initializer::Expr(expr) => {
                let expr = self.expr(expr)?;
                self.whole_value(ty, expr)
            }
        }
    }

    pub(super) fn compound_literal(
        &mut self,
        name: &ast::TypeName,
        list: &InitializerList,
        span: Span,
    ) -> Checked<ExprId> {
        let mut ty = self.type_name(name)?;
        if self.types().is_variable_array(ty.id) {
            return self
                .fail(span, messages::CannotBeInitialized { what: "a variable-length array" });
        }
        let (storage, space) = match &self.body {
            Some(_) => (Storage::Automatic, self.dialect.automatic_space()),
            None if self.dialect.has_global_variables() => {
                (self.internal_storage(Default::default()), AddressSpace::Global)
            }
            None => (
                self.internal_storage(Default::default()),
                self.dialect.in_opencl(AddressSpace::Constant),
            ),
        };
        if ty.space == AddressSpace::Unnamed {
            ty.space = space;
        } else if self.body.is_some() && ty.space != space {
            return self.fail(span, messages::AutomaticInSpace { space: ty.space });
        }
        let value = self.listed_value(ty.id, list)?;
        let variable = self.add_variable(None, ty, span, storage);
        self.set_initializer(variable, value)?;
        Ok(self.place(ExprKind::CompoundLiteral(variable), self.unit.variables[variable].ty, span))
    }

    /// One expression for a whole object.
    fn whole_value(&mut self, ty: TypeId, expr: ExprId) -> Checked<ExprId> {
        let span = self.span_of(expr);
        match self.types().array(ty) {
            Some((element, length)) if self.is_string_for(element, expr) => {
                Ok(self.string_contents(expr, element, length))
            }
            Some(_) => self.fail(span, messages::ArrayNeedsList { ty: self.show(ty) }),
            None => {
                self.complete(ty, "an initializer", span)?;
                let value = self.value_of(expr)?;
                self.convert(value, ty, Purpose::Initialization)
            }
        }
    }

    fn is_string_for(&self, element: TypeId, expr: ExprId) -> bool {
        let types = self.types();
        let ExprKind::String(_) = self.unit.exprs[expr].kind else { return false };
        let unit = types.innermost(self.type_of(expr));
        let is_character = matches!(
            types.int_kind(element),
            Some(IntKind::Char | IntKind::SignedChar | IntKind::UnsignedChar)
        );
        types.compatible(element, unit) || (unit == TypeId::CHAR && is_character)
    }

    fn string_contents(&mut self, literal: ExprId, element: TypeId, length: Length) -> ExprId {
        let ExprKind::String(string) = self.unit.exprs[literal].kind else { return literal };
        let (units, span) = (self.unit.strings[string].units.len() as u64, self.span_of(literal));
        let length = if let Length::Fixed(length) = length { length } else { units + 1 };
        if units > length {
            self.report(span, messages::StringTooLong { units, length });
        }
        let ty = self.unit.types.intern(Type::Array(element, Length::Fixed(length)));
        self.add(ExprKind::String(string), ty, span)
    }

    fn listed_value(&mut self, ty: TypeId, list: &InitializerList) -> Checked<ExprId> {
        let draft = self.braced(ty, list)?;
        self.finished(ty, draft, list.span)
    }

    fn braced(&mut self, ty: TypeId, list: &InitializerList) -> Checked<Draft> {
        self.nested(list.span, |checker| {
            if checker.types().array(ty).is_none() {
                checker.complete(ty, "an initializer", list.span)?;
            }
            let (mut cursor, mut draft) = (Cursor::new(&list.entries), Draft::default());
            match *checker.types().kind(ty) {
                Type::Array(element, _) if checker.starts_with_string(element, list) => {
                    checker.fill(ty, &mut cursor, &mut draft)
                }
                Type::Array(..) | Type::Record(_) => {
                    checker.fill_parts(ty, &mut cursor, &mut draft, Braces::Written)
                }
                Type::Vector(_) => return checker.braced_vector(ty, list).map(Draft::of),
                Type::Opaque(Opaque::BufferResource) => {
                    return checker.misuse(list.span, messages::BracedResource, &[ty]);
                }
                _ if list.entries.is_empty() => {}
                _ => checker.fill(ty, &mut cursor, &mut draft),
            }
            if let Some(excess) = cursor.entries.first().filter(|_| cursor.outcome.is_ok()) {
                checker.report(
                    checker.entry_span(excess),
                    messages::ExcessInitializers { ty: checker.show(ty) },
                );
            }
            cursor.outcome.map(|()| draft)
        })
    }

    fn starts_with_string(&self, element: TypeId, list: &InitializerList) -> bool {
        let is_string =
            |expr: ast::ExprId| matches!(self.ast.exprs[expr].kind, ast::ExprKind::String(_));
        self.types().is_integer(element)
            && matches!(list.entries.first(), Some(InitializerEntry { designators, value: Initializer::Expr(expr) }) if designators.is_empty() && is_string(*expr))
    }

    /// Takes at least one entry for an object of type `ty`.
    fn fill(&mut self, ty: TypeId, cursor: &mut Cursor, draft: &mut Draft) {
        if !cursor.designators.is_empty() {
            draft.is_designated |= draft.parts.is_empty();
            return self.fill_parts(ty, cursor, draft, Braces::Elided);
        }
        let filled = match cursor.entries[0].value {
            Initializer::List(ref list) => self.braced(ty, list),
            Initializer::Expr(expr) => {
                match cursor.checked.map_or_else(|| self.expr(expr), Checked::Ok) {
                    Ok(expr) if self.is_first_part(ty, expr) => {
                        cursor.checked = Some(expr);
                        return self.fill_parts(ty, cursor, draft, Braces::Elided);
                    }
                    expr => expr.and_then(|expr| self.whole_value(ty, expr)).map(Draft::of),
                }
            }
        };
        if let Some(filled) = cursor.advance(filled) {
            *draft = filled;
        }
    }

    /// Whether `expr` begins the parts of a `ty` whose braces are left out.
    fn is_first_part(&self, ty: TypeId, expr: ExprId) -> bool {
        let types = self.types();
        self.part_at(ty, 0).is_some()
            && match *types.kind(ty) {
                Type::Array(element, _) => !self.is_string_for(element, expr),
                Type::Vector(vector) => {
                    vector.flavor == VectorFlavor::Gnu && types.vector(self.type_of(expr)).is_none()
                }
                _ => !types.same(ty, self.type_of(expr)),
            }
    }

    fn fill_parts(&mut self, ty: TypeId, cursor: &mut Cursor, draft: &mut Draft, braces: Braces) {
        let is_union =
            self.types().record(ty).is_some_and(|record| record.kind == RecordKind::Union);
        let (mut next, mut may_designate) = (Some(0), true);
        while !cursor.entries.is_empty() {
            let (first, last, part) = match cursor.designators {
                [] => match next.and_then(|next| self.part_at(ty, next)) {
                    Some((position, part)) => (position, position, part),
                    None => return,
                },
                _ if !may_designate => return,
                _ => match self.designated(ty, cursor) {
                    Ok(designated) => designated,
                    Err(reported) => {
                        cursor.advance::<()>(Err(reported));
                        continue;
                    }
                },
            };
            if is_union && !draft.parts.contains_key(&first) {
                *draft = Draft::default();
            }
            self.fill(part, cursor, draft.parts.entry(first).or_default());
            for position in first + 1..=last {
                draft.parts.insert(position, draft.parts[&first].clone());
            }
            (next, may_designate) = ((!is_union).then_some(last + 1), braces == Braces::Written);
        }
    }

    /// The first element, lane or named member at `position` or after it.
    fn part_at(&self, ty: TypeId, position: u64) -> Option<(u64, TypeId)> {
        match *self.types().kind(ty) {
            Type::Array(_, Length::Fixed(length)) if position >= length => None,
            Type::Array(element, _) => Some((position, element)),
            Type::Vector(vector) => {
                (position < vector.lanes.into()).then_some((position, vector.element))
            }
            Type::Record(id) => {
                let mut fields =
                    (0..).zip(self.types().records[id].fields()).skip(position as usize);
                fields
                    .find(|(_, field)| !field.is_padding())
                    .map(|(position, field)| (position, field.ty.id))
            }
            _ => None,
        }
    }

    /// Follows one designator, to a range of positions and their type.
    fn designated(&mut self, ty: TypeId, cursor: &mut Cursor) -> Checked<(u64, u64, TypeId)> {
        let (designator, rest) = (cursor.designators[0], &cursor.designators[1..]);
        let (first, last, element, length) = match (designator, self.types().kind(ty)) {
            (Designator::Field(name), Type::Record(_)) => {
                let (index, field) = self.field_leading_to(ty, name)?;
                // An anonymous member has yet to look the name up itself.
                if field.name.is_some() {
                    cursor.designators = rest;
                }
                return Ok((index.0.into(), index.0.into(), field.ty.id));
            }
            (Designator::Index(index), &Type::Array(element, length)) => {
                (index, None, element, length)
            }
            (Designator::Range(first, last), &Type::Array(element, length)) => {
                (first, Some(last), element, length)
            }
            _ => {
                return self.fail(
                    self.designator_span(designator),
                    messages::WrongDesignator { ty: self.show(ty) },
                );
            }
        };
        cursor.designators = rest;
        let first = self.designated_index(first, length)?;
        let last = last.map_or(Ok(first), |last| self.designated_index(last, length))?;
        if last.checked_sub(first).is_none_or(|others| others >= MAX_RANGE) {
            return self.fail(
                self.designator_span(designator),
                messages::DesignatorRange { limit: MAX_RANGE },
            );
        }
        Ok((first, last, element))
    }

    fn designated_index(&mut self, index: ast::ExprId, length: Length) -> Checked<u64> {
        let value = self.folded_integer(index, "a designator")?;
        let length = if let Length::Fixed(length) = length {
            length
        } else {
            crate::types::Layout::MAX_SIZE
        };
        match u64::try_from(value) {
            Ok(position) if position < length => Ok(position),
            _ => self.fail(self.ast.exprs[index].span, messages::DesignatorPastEnd { value }),
        }
    }

    fn finished(&mut self, ty: TypeId, draft: Draft, span: Span) -> Checked<ExprId> {
        if let (Some(whole), true) = (draft.whole, draft.parts.is_empty()) {
            return Ok(whole);
        }
        let mut parts = Vec::with_capacity(draft.parts.len());
        for (position, part) in draft.parts {
            if let Some((_, part_type)) = self.part_at(ty, position) {
                if draft.whole.is_some() && part.whole.is_none() && part.is_designated {
                    let what = "designators that reach two levels into an object already set whole";
                    return self.fail(span, messages::Unsupported { what: what.into() });
                }
                let part = self.finished(part_type, part, span)?;
                self.refuse_flexible_array_elements(part, "a nested flexible array member")?;
                parts.push((position, part));
            }
        }
        self.refuse_repeated_effects(&parts)?;
        let length = parts.last().map_or(0, |&(position, _)| position + 1);
        let ty = match *self.types().kind(ty) {
            Type::Array(element, Length::Unknown) => {
                self.array_of(element, Length::Fixed(length), span)?
            }
            Type::Array(..) | Type::Record(_) => ty,
            Type::Vector(_) => {
                return Ok(self.add(
                    ExprKind::VectorParts(parts.iter().map(|part| part.1).collect()),
                    ty,
                    span,
                ));
            }
            _ => return Ok(self.add(ExprKind::Zero, self.types().without_atomic(ty), span)),
        };
        Ok(self.add(
            ExprKind::Aggregate(Box::new(Aggregate { base: draft.whole, parts })),
            ty,
            span,
        ))
    }

    /// A range designator shares one expression between elements, and each would evaluate it.
    fn refuse_repeated_effects(&mut self, parts: &[(u64, ExprId)]) -> Checked<()> {
        match parts
            .windows(2)
            .find(|pair| pair[0].1 == pair[1].1 && self.unit.has_side_effects(pair[0].1))
        {
            Some(pair) => self.fail(
                self.span_of(pair[0].1),
                messages::Unsupported {
                    what: "side effects in the value of a range designator".into(),
                },
            ),
            None => Ok(()),
        }
    }

    fn braced_vector(&mut self, ty: TypeId, list: &InitializerList) -> Checked<ExprId> {
        let lane = self.types().lane(ty);
        let parts = check_all(list.entries.iter().map(|entry| {
            match (entry.designators.first(), &entry.value) {
                (Some(&designator), _) => self.fail(
                    self.designator_span(designator),
                    messages::WrongDesignator { ty: self.show(ty) },
                ),
                (None, &Initializer::Expr(expr)) => self.value(expr),
                (None, Initializer::List(inner)) => self.listed_value(lane, inner),
            }
        }))?;
        match parts[..] {
            [] => Ok(self.add(ExprKind::Zero, ty, list.span)),
            [whole] if self.types().vector(self.type_of(whole)).is_some() => {
                self.convert(whole, ty, Purpose::Initialization)
            }
            _ => self.vector_from_parts(&parts, ty, list.span),
        }
    }

    /// OpenCL takes shorter vectors among the scalars, and wants every lane given.
    pub(super) fn vector_from_parts(
        &mut self,
        parts: &[ExprId],
        ty: TypeId,
        span: Span,
    ) -> Checked<ExprId> {
        let (lane, is_opencl) = (self.types().lane(ty), self.dialect.is_opencl());
        let lanes_of =
            |checker: &Self, ty| checker.types().vector(ty).map_or(1, |vector| vector.lanes);
        let mut parts = check_all(parts.iter().map(|&part| {
            let to = match self.types().vector(self.type_of(part)) {
                Some(vector) if is_opencl => self.vector_of(lane, vector.lanes),
                _ => lane,
            };
            self.convert(part, to, Purpose::Initialization)
        }))?;
        let (given, needed) = (
            parts.iter().map(|&part| lanes_of(self, self.type_of(part))).sum(),
            lanes_of(self, ty),
        );
        if is_opencl && given != needed {
            return self.fail(
                span,
                messages::VectorLaneCount {
                    ty: self.show(ty),
                    needed: counted(needed, "lane"),
                    given,
                },
            );
        }
        if given > needed {
            self.report(
                self.span_of(parts[needed as usize]),
                messages::ExcessInitializers { ty: self.show(ty) },
            );
            parts.truncate(needed as usize);
        }
        Ok(self.add(ExprKind::VectorParts(parts.into()), ty, span))
    }

    /// Only a static object has room after it for the elements of a flexible array member.
    pub(super) fn refuse_flexible_array_elements(
        &mut self,
        value: ExprId,
        what: &'static str,
    ) -> Checked<()> {
        let ExprKind::Aggregate(aggregate) = &self.unit.exprs[value].kind else { return Ok(()) };
        let Some(&(position, last)) = aggregate.parts.last() else { return Ok(()) };
        let declared = self
            .part_at(self.type_of(value), position)
            .and_then(|(_, part)| self.types().array(part));
        if matches!(declared, Some((_, Length::Unknown)))
            && self.types().layout(self.type_of(last)).is_some_and(|layout| layout.size > 0)
        {
            return self.fail(self.span_of(last), messages::CannotBeInitialized { what });
        }
        Ok(())
    }

    fn entry_span(&self, entry: &InitializerEntry) -> Span {
        match entry.value {
            Initializer::Expr(expr) => self.ast.exprs[expr].span,
            Initializer::List(ref list) => list.span,
        }
    }

    fn designator_span(&self, designator: Designator) -> Span {
        match designator {
            Designator::Field(name) => name.span,
            Designator::Index(first) | Designator::Range(first, _) => self.ast.exprs[first].span,
        }
    }
}
