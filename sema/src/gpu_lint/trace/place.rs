//! The addresses of places, and reading and writing them. Only automatic variables hold terms.

use super::{Event, Tracer};
use crate::gpu_lint::term::{Address, Bytes, Kind, Origin, TermId, Traits};
use crate::tree::{ArithmeticOp, Category, Conversion, Direction, ExprId, ExprKind, VariableId};
use crate::types::{AddressSpace, QualType, TypeId};

impl Tracer<'_> {
    pub(super) fn place(&mut self, expr: ExprId) -> Address {
        self.nested(|tracer| tracer.place_of_kind(expr)).unwrap_or_else(|| self.somewhere(expr))
    }

    fn place_of_kind(&mut self, expr: ExprId) -> Address {
        match self.unit.exprs[expr].kind {
            _ if self.unit.exprs[expr].category == Category::Value => {
                self.value(expr);
                self.somewhere(expr)
            }
            ExprKind::Variable(variable) => Address::of(Origin::Variable(variable)),
            ExprKind::CompoundLiteral(variable) => {
                self.declare(variable);
                Address::of(Origin::Variable(variable))
            }
            ExprKind::Dereference(pointer) => self.pointee(pointer),
            ExprKind::Element { pointer, index } => self.moved(pointer, Direction::Up, index),
            ExprKind::Member(whole, _) | ExprKind::Swizzle(whole, _) => {
                self.place(whole).plus(self.part_offset(expr))
            }
            ExprKind::Lane { vector, index } => {
                let (address, size) = (self.place(vector), self.terms.size(self.type_of(expr)));
                self.indexed(address, index, size.into())
            }
            _ => self.somewhere(expr),
        }
    }

    fn somewhere(&mut self, expr: ExprId) -> Address {
        Address::of(Origin::Pointer(self.unknown(expr), self.unit.exprs[expr].ty))
    }

    /// An array that decays only to be indexed does not escape.
    fn pointee(&mut self, pointer: ExprId) -> Address {
        if let ExprKind::Convert(Conversion::Decay, array) = self.unit.exprs[pointer].kind {
            return self.place(array);
        }
        let pointer = self.value(pointer);
        self.terms.address(pointer)
    }

    /// What a pointer pointed to before it was converted.
    pub fn pointee_at_origin(&self, pointer: TermId) -> QualType {
        match self.terms.address(pointer).origin {
            Origin::Variable(variable) => self.unit.variables[variable].ty,
            Origin::Pointer(_, pointee) => pointee,
        }
    }

    pub(super) fn pointer_to(&mut self, place: ExprId, expr: ExprId) -> TermId {
        let address = self.place(place);
        self.pointer(address, expr)
    }

    pub(super) fn pointer(&mut self, address: Address, expr: ExprId) -> TermId {
        if let Some(variable) = self.automatic(address) {
            self.spend(self.store.escaped.len());
            self.store.escape(variable);
        }
        self.terms.add(Kind::Pointer(address), self.type_of(expr), expr)
    }

    pub(super) fn moved(
        &mut self,
        pointer: ExprId,
        direction: Direction,
        index: ExprId,
    ) -> Address {
        let element = self.unit.types.pointee(self.type_of(pointer));
        let size = i128::from(element.map_or(1, |it| self.terms.size(it.id).max(1)));
        let address = self.pointee(pointer);
        self.indexed(address, index, if direction == Direction::Up { size } else { -size })
    }

    fn indexed(&mut self, address: Address, expr: ExprId, scale: i128) -> Address {
        let count = self.value(expr);
        self.advanced(address, count, scale, expr)
    }

    /// `count` elements of `scale` bytes on. Their product is the last term of the index's sum.
    pub fn advanced(
        &mut self,
        address: Address,
        count: TermId,
        scale: i128,
        expr: ExprId,
    ) -> Address {
        let count = self.terms.convert(count, TypeId::PTRDIFF, expr);
        let step = self.terms.with_number(ArithmeticOp::Multiply, count, scale, expr);
        let index = match address.index {
            Some(earlier) => self.terms.arithmetic(ArithmeticOp::Add, earlier, step, expr),
            None => step,
        };
        Address { index: Some(index), ..address }
    }

    /// A member or lanes of a value that is no place.
    pub(super) fn part(&mut self, expr: ExprId) -> TermId {
        match self.unit.exprs[expr].kind {
            ExprKind::Member(whole, _) | ExprKind::Swizzle(whole, _) => {
                let whole = self.value(whole);
                self.read_part(whole, self.part_offset(expr), expr, expr)
            }
            ExprKind::Lane { vector, index } => {
                let operands = [self.value(vector), self.value(index)];
                self.function_of(operands, expr)
            }
            _ => self.unknown(expr),
        }
    }

    fn read_part(&mut self, whole: TermId, offset: u64, part: ExprId, expr: ExprId) -> TermId {
        match self.is_scattered(part) {
            true => self.function_of([whole], expr),
            false => self.terms.read(whole, offset, self.type_of(expr), expr),
        }
    }

    /// Where a member or a swizzle's lowest lane starts.
    fn part_offset(&self, expr: ExprId) -> u64 {
        match self.unit.exprs[expr].kind {
            ExprKind::Member(whole, field) => {
                self.unit.field(whole, field).map_or(0, |it| it.offset)
            }
            ExprKind::Swizzle(_, ref lanes) => {
                let lowest = lanes.iter().copied().min().unwrap_or(0);
                u64::from(lowest) * self.unit.types.lane_size(self.type_of(expr))
            }
            _ => 0,
        }
    }

    /// Whether `expr` is not simply the bytes of its type at its offset.
    fn is_scattered(&self, expr: ExprId) -> bool {
        match self.unit.exprs[expr].kind {
            ExprKind::Member(whole, field) => {
                self.unit.field(whole, field).is_none_or(|it| it.bits.is_some())
            }
            ExprKind::Swizzle(whole, ref lanes) => {
                lanes.len() == 3
                    || !lanes.is_sorted_by(|a, b| a + 1 == *b)
                    || matches!(self.unit.exprs[whole].kind, ExprKind::Swizzle(..))
            }
            ExprKind::Lane { vector, .. } => {
                matches!(self.unit.exprs[vector].kind, ExprKind::Swizzle(..))
            }
            _ => false,
        }
    }

    pub(super) fn load(&mut self, place: ExprId, address: Address, expr: ExprId) -> TermId {
        let Some(variable) = self.automatic(address) else {
            return self.load_memory(place, address, expr);
        };
        let whole = self.store.get(variable).filter(|_| !self.unit.exprs[place].ty.is_volatile());
        match whole.zip(self.terms.offset(address)) {
            Some((whole, _)) if matches!(self.unit.exprs[place].kind, ExprKind::Variable(_)) => {
                whole
            }
            Some((whole, offset)) => self.read_part(whole, offset, place, expr),
            None => self.function_of(address.index, expr),
        }
    }

    /// Work-items that read one address get one value.
    fn load_memory(&mut self, place: ExprId, address: Address, expr: ExprId) -> TermId {
        let ty = self.type_of(expr);
        self.show(Event::Access(place, address));
        let variable = match address.origin {
            Origin::Variable(variable) => Some(&self.unit.variables[variable]),
            Origin::Pointer(..) => None,
        };
        let constant = variable.filter(|it| it.ty.is_read_only());
        if constant.is_some()
            && let Some(value) = self.unit.evaluate_integer(expr)
        {
            return self.terms.number(value, ty, expr);
        }
        let at = self.terms.add(Kind::Pointer(address), TypeId::VOID, expr);
        let value = self.terms.input(Kind::Derived(at, at), ty, expr);
        if constant.and_then(|it| it.static_storage()).is_some_and(|it| !it.is_defined) {
            self.terms[value].traits |= Traits::FOLDED_LATER;
        }
        value
    }

    pub(super) fn store(&mut self, place: ExprId, address: Address, value: TermId) {
        let Some(variable) = self.automatic(address) else {
            self.show(Event::Access(place, address));
            self.show(Event::Stored(value));
            return self.clobber(address);
        };
        let new = match self.store.get(variable).zip(self.terms.offset(address)) {
            _ if matches!(self.unit.exprs[place].kind, ExprKind::Variable(_)) => value,
            Some((whole, start)) if !self.is_scattered(place) => {
                let len = self.terms.size(self.type_of(place));
                self.terms.write(whole, Bytes { start, len }, value, place)
            }
            _ => return self.forget(&[variable]),
        };
        self.store.set(variable, new);
    }

    /// Follows a `memcpy` of a whole automatic variable into another.
    pub(super) fn copy(
        &mut self,
        to: TermId,
        from: TermId,
        len: TermId,
        expr: ExprId,
    ) -> Option<()> {
        let [to, from] = [to, from].map(|pointer| self.terms.address(pointer));
        let (source, target) = (self.automatic(from)?, self.automatic(to)?);
        let (value, whole) = (self.store.get(source)?, self.store.get(target)?);
        let size = self.terms.size(self.terms[value].ty);
        let is_whole = self.terms.offset(from)? == 0 && self.terms.constant(len)? == size.into();
        let bytes = is_whole.then_some(Bytes { start: self.terms.offset(to)?, len: size })?;
        let new = self.terms.write(whole, bytes, value, expr);
        self.store.set(target, new);
        Some(())
    }

    /// Something unknown is written near `address`.
    pub(super) fn clobber(&mut self, address: Address) {
        match (self.automatic(address), address.origin) {
            (Some(variable), _) => self.forget(&[variable]),
            (None, Origin::Pointer(_, pointee)) if may_be_private(pointee.space) => {
                self.forget_escaped()
            }
            _ => {}
        }
    }

    pub(super) fn declare(&mut self, id: VariableId) {
        let variable = &self.unit.variables[id];
        if variable.static_storage().is_none() {
            let value = match variable.initializer {
                Some(initializer) => self.value(initializer),
                None => self.terms.add(Kind::Unset(id), variable.ty.id, self.nowhere),
            };
            self.store.set(id, value);
        }
    }

    pub fn automatic(&self, address: Address) -> Option<VariableId> {
        match address.origin {
            Origin::Variable(id) if self.unit.variables[id].static_storage().is_none() => Some(id),
            _ => None,
        }
    }
}

pub(super) fn may_be_private(space: AddressSpace) -> bool {
    space.is_private() || space.number() == AddressSpace::Generic.number()
}
