//! `__builtin_object_size`. What the expression itself does not show is left to the optimizer.
//!
//! Bit 0 of the mode asks about the innermost member or array in place of the whole object. Bit 1
//! asks for the least that the size may be, in place of the most.

use amdcc_diagnostics::Span;

use crate::check::{Checked, Checker};
use crate::tree::{Callee, Conversion, Direction, ExprId, ExprKind};
use crate::types::TypeId;

const INNERMOST: i128 = 1;
const LEAST: i128 = 2;

/// An object, and an offset from its start.
#[derive(Clone, Copy)]
struct Within {
    size: u64,
    offset: i128,
}

/// What an address is known to lie in.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    whole: Option<Within>,
    innermost: Option<Within>,
}

impl Within {
    fn bytes_left(self) -> u64 {
        u64::try_from(self.offset).map_or(0, |offset| self.size.saturating_sub(offset))
    }
}

impl Surroundings {
    fn moved(self, by: i128) -> Surroundings {
        let moved = |it: Within| Within { offset: it.offset.saturating_add(by), ..it };
        Surroundings { whole: self.whole.map(moved), innermost: self.innermost.map(moved) }
    }
}

pub(super) fn unknown_size(mode: i128) -> u64 {
    if mode & LEAST == 0 { u64::MAX } else { 0 }
}

impl Checker<'_> {
    pub(super) fn object_size(
        &mut self,
        callee: Callee,
        pointer: ExprId,
        mode: ExprId,
        span: Span,
    ) -> Checked<ExprId> {
        let is_null = self.is_null_constant(pointer);
        if !is_null {
            self.accessed_through(pointer)?;
        }
        let constant = self.constant_up_to(mode, 3)?;
        let mode = self.unit.evaluate_integer(constant).unwrap_or_default();
        let around = self.around_pointee(pointer);
        let known = if mode & INNERMOST == 0 { around.whole } else { around.innermost };
        // LLVM knows only whole objects, which say nothing of the least that a member has.
        let is_unknowable = is_null || mode == INNERMOST | LEAST;
        let size = match known {
            Some(known) => known.bytes_left(),
            None if is_unknowable || self.unit.has_side_effects(pointer) => unknown_size(mode),
            None => return Ok(self.open_query(callee, &[pointer, constant], TypeId::SIZE, span)),
        };
        Ok(self.integer(size, TypeId::SIZE, span))
    }

    fn around_pointee(&self, pointer: ExprId) -> Surroundings {
        match self.unit.exprs[pointer].kind {
            ExprKind::AddressOf(place) => self.around_place(place),
            ExprKind::Convert(Conversion::Decay, array) => {
                let mut around = self.around_place(array);
                if let ExprKind::Element { .. } = self.unit.exprs[array].kind
                    && around.innermost.is_some_and(|rows| rows.bytes_left() > 0)
                {
                    around.innermost = self.start_of(self.type_of(array));
                }
                around
            }
            ExprKind::Convert(Conversion::Pointer | Conversion::Relabel, from) => {
                self.around_pointee(from)
            }
            ExprKind::PointerOffset { pointer, direction, index } => {
                self.around_element(pointer, direction, index).unwrap_or_default()
            }
            _ => Surroundings::default(),
        }
    }

    fn around_place(&self, place: ExprId) -> Surroundings {
        let ty = self.type_of(place);
        match self.unit.exprs[place].kind {
            ExprKind::Variable(_) | ExprKind::CompoundLiteral(_) | ExprKind::String(_) => {
                Surroundings { whole: self.start_of(ty), innermost: self.start_of(ty) }
            }
            ExprKind::Dereference(pointer) => self.around_pointee(pointer),
            ExprKind::Element { pointer, index } => {
                self.around_element(pointer, Direction::Up, index).unwrap_or_default()
            }
            ExprKind::Member(outer, index)
                if let Some(record) = self.types().record(self.type_of(outer)) =>
            {
                let (fields, index) = (record.fields(), index.0 as usize);
                let whole = self.around_place(outer).moved(fields[index].offset.into()).whole;
                // An array at the end may stand for a longer one, in a larger allocation.
                let is_open_ended = !self.types().is_scalar(ty) && index + 1 == fields.len();
                let may_go_on = is_open_ended && whole.is_none();
                Surroundings { whole, innermost: self.start_of(ty).filter(|_| !may_go_on) }
            }
            _ => Surroundings::default(),
        }
    }

    fn around_element(
        &self,
        pointer: ExprId,
        direction: Direction,
        index: ExprId,
    ) -> Option<Surroundings> {
        let element = self.types().pointee(self.type_of(pointer))?.id;
        let step = match self.types().is_void(element) {
            true => 1,
            false => i128::from(self.types().layout(element)?.size),
        };
        let step = if direction == Direction::Up { step } else { -step };
        let by = self.unit.evaluate_integer(index)?.saturating_mul(step);
        Some(self.around_pointee(pointer).moved(by))
    }

    /// `None` if the type does not tell the size, as when an initializer may fill a flexible array.
    fn start_of(&self, ty: TypeId) -> Option<Within> {
        let types = self.types();
        let last = types.record(ty).and_then(|record| record.fields().last());
        let is_flexible = last.is_some_and(|field| types.lacks_length(field.ty.id));
        types.layout(ty).filter(|_| !is_flexible).map(|it| Within { size: it.size, offset: 0 })
    }
}
