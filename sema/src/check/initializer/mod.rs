//! Initializers (C17 6.7.9).
//!
//! A cursor runs over a braced list while the check walks the type. Where braces are left out, the
//! same cursor goes on into the subobject, and comes back when that is full or a designator
//! appears. The parts are gathered in a [`Draft`], since a designator may return to any of them.

mod designator;
mod range;
mod string;
mod vector;

use std::collections::BTreeMap;

use amdcc_diagnostics::Span;
use amdcc_syntax::ast::{Designator, Initializer, InitializerEntry, InitializerList};

use crate::check::expr::Purpose;
use crate::check::{Checked, Checker, messages};
use crate::tree::{Aggregate, ExprId, ExprKind};
use crate::types::{Length, Opaque, Type, TypeId, VectorFlavor};

/// An object's initializer so far.
#[derive(Clone, Default)]
struct Draft {
    whole: Option<ExprId>,
    /// These override `whole`.
    parts: BTreeMap<u64, Draft>,
    /// Whether designators named its parts, so that the others should keep their values.
    is_designated: bool,
    /// Whether it began with an expression or a braced list, which discards what came before.
    is_replacement: bool,
    /// Whether its entry has no designator, and only follows one that led into the same object.
    is_trailing: bool,
}

struct Cursor<'a> {
    entries: &'a [InitializerEntry],
    /// Those of the first entry that have not been followed yet.
    designators: &'a [Designator],
    /// The first entry's expression, once it has been checked.
    checked: Option<ExprId>,
    outcome: Checked<()>,
    order: Order,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    /// Each part is final once its entry has been read.
    Straight,
    /// This list or one around it has designators.
    Designated,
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

    /// As in clang, this discards a string or a whole value, but keeps the parts of a list.
    fn start_without_braces(&mut self) {
        if self.whole.is_some() {
            *self = Draft::default();
        }
    }
}

impl<'a> Cursor<'a> {
    fn new(entries: &'a [InitializerEntry], order: Order) -> Cursor<'a> {
        let designators = entries.first().map_or(&[][..], |entry| &entry.designators);
        Cursor { entries, designators, checked: None, outcome: Ok(()), order }
    }

    /// Moves on from an entry, whether or not it was sound.
    fn advance<T>(&mut self, outcome: Checked<T>) -> Option<T> {
        *self = Cursor { outcome: self.outcome, ..Cursor::new(&self.entries[1..], self.order) };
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
                self.whole_value(ty, expr, Purpose::Initialization)
            }
        }
    }

    /// One expression for a whole object.
    fn whole_value(&mut self, ty: TypeId, expr: ExprId, purpose: Purpose) -> Checked<ExprId> {
        let span = self.span_of(expr);
        match self.types().array(ty) {
            Some((element, length)) if self.is_string_for(element, expr) => {
                Ok(self.string_contents(expr, element, length))
            }
            // GNU C reads `int a[] = (int[]){1, 2}` as if the list stood alone.
            Some(_)
                if let ExprKind::CompoundLiteral(literal) = self.unit.exprs[expr].kind
                    && let Some(list) = self.unit.variables[literal].initializer
                    && self.types().compatible(ty, self.type_of(list)) =>
            {
                Ok(list)
            }
            Some(_) => self.fail(span, messages::ArrayNeedsList { ty: self.show(ty) }),
            None => {
                self.complete(ty, "an initializer", span)?;
                let value = self.value_of(expr)?;
                self.convert(value, ty, purpose)
            }
        }
    }

    pub(super) fn listed_value(&mut self, ty: TypeId, list: &InitializerList) -> Checked<ExprId> {
        let draft = self.braced(ty, list, Order::Straight)?;
        self.finished(ty, draft, list.span)
    }

    fn braced(&mut self, ty: TypeId, list: &InitializerList, outer: Order) -> Checked<Draft> {
        let has_designators = list.entries.iter().any(|entry| !entry.designators.is_empty());
        let order = if has_designators { Order::Designated } else { outer };
        self.nested(list.span, |checker| {
            if checker.types().array(ty).is_none() {
                checker.complete(ty, "an initializer", list.span)?;
            }
            let (mut cursor, mut draft) = (Cursor::new(&list.entries, order), Draft::default());
            match *checker.types().kind(ty) {
                Type::Array(element, _) if checker.starts_with_string(element, list) => {
                    checker.fill(ty, &mut cursor, &mut draft)
                }
                // Only two entries give the parts of a complex number.
                Type::Record(_) if checker.types().is_complex(ty) && list.entries.len() == 1 => {
                    checker.fill(ty, &mut cursor, &mut draft)
                }
                Type::Array(..) | Type::Record(_) => {
                    checker.fill_parts(ty, &mut cursor, &mut draft, Braces::Written)
                }
                Type::Vector(_) => return checker.braced_vector(ty, list).map(Draft::of),
                Type::Opaque(Opaque::BufferResource) => {
                    return checker.misuse(
                        list.span,
                        messages::BracedResource { ty: checker.show(ty) },
                        &[ty],
                    );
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

    /// Takes at least one entry for an object of type `ty`.
    fn fill(&mut self, ty: TypeId, cursor: &mut Cursor, draft: &mut Draft) {
        if !cursor.designators.is_empty() {
            draft.is_designated |= draft.parts.is_empty();
            return self.fill_parts(ty, cursor, draft, Braces::Elided);
        }
        let filled = match cursor.entries[0].value {
            // A draft takes many times the room of the finished value, and a table has many rows.
            Initializer::List(ref list) if cursor.order == Order::Straight => {
                self.listed_value(ty, list).map(Draft::of)
            }
            Initializer::List(ref list) => self.braced(ty, list, cursor.order),
            Initializer::Expr(expr) => {
                match cursor.checked.map_or_else(|| self.expr(expr), Checked::Ok) {
                    Ok(expr) if self.is_first_part(ty, expr) => {
                        cursor.checked = Some(expr);
                        draft.start_without_braces();
                        return self.fill_parts(ty, cursor, draft, Braces::Elided);
                    }
                    expr => expr
                        .and_then(|expr| self.whole_value(ty, expr, Purpose::ListEntry))
                        .map(Draft::of),
                }
            }
        };
        if let Some(filled) = cursor.advance(filled) {
            *draft = Draft { is_replacement: true, ..filled };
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
                _ => !types.same(ty, self.type_of(expr)) && !types.is_complex(ty),
            }
    }

    fn fill_parts(&mut self, ty: TypeId, cursor: &mut Cursor, draft: &mut Draft, braces: Braces) {
        let is_union = self.types().is_union(ty);
        let by_designator = braces == Braces::Elided && !cursor.designators.is_empty();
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
            if last > first {
                self.fill_range(part, first..=last, cursor, draft);
            } else {
                let filled = draft.parts.entry(first).or_default();
                self.fill(part, cursor, filled);
                filled.is_trailing = by_designator && !may_designate;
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

    /// Only a static object has room after it for the elements of a flexible array member.
    pub(super) fn refuse_flexible_array_elements(
        &mut self,
        value: ExprId,
        what: &'static str,
    ) -> Checked<()> {
        let ExprKind::Aggregate(aggregate) = &self.unit.exprs[value].kind else { return Ok(()) };
        let Some(&(position, last)) = aggregate.parts.last() else { return Ok(()) };
        let declared = self.part_at(self.type_of(value), position);
        if declared.is_some_and(|(_, part)| self.types().lacks_length(part))
            && self.types().size_or_zero(self.type_of(last)) > 0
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
}
