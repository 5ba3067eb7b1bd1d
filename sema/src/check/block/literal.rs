//! The struct that a block's value points to: its layout, and the copies into and out of it.

use std::cmp::Reverse;

use amdcc_diagnostics::Span;

use super::capture::Capture;
use crate::check::Checker;
use crate::tree::{
    Conversion, Direction, ExprId, ExprKind, FieldIndex, FunctionId, StmtId, StmtKind, Storage,
    VariableId,
};
use crate::types::{
    AddressSpace, Align, Field, Layout, QualType, Record, RecordBody, RecordKind, Type, TypeId,
    Typedef,
};

/// Where the address of the body is, after the size and the alignment.
const BODY_OFFSET: u64 = 8;
const HEADER_SIZE: u64 = 16;
const HEADER_FIELDS: u32 = 3;

pub(super) struct Literal {
    /// In the generic space.
    pub ty: QualType,
    layout: Layout,
    /// In the order of their fields.
    captures: Vec<Capture>,
}

impl Checker<'_> {
    /// The most aligned captures come first, except that others fill any gap before them. Nothing
    /// pads the end: an enqueued block's `local` arguments follow right after.
    pub(super) fn lay_out_literal(&mut self, mut rest: Vec<Capture>, span: Span) -> Literal {
        let header =
            [(TypeId::INT, 0), (TypeId::INT, 4), (self.generic_void_pointer(), BODY_OFFSET)];
        let (types, variables) = (&self.unit.types, &self.unit.variables);
        let field = |ty: TypeId, offset| Field {
            name: None,
            ty: ty.into(),
            offset,
            bits: None,
            align: types.align(ty),
            span,
        };
        let mut fields = Vec::from_iter(header.map(|(ty, offset)| field(ty, offset)));
        let align_of = |capture: &Capture| {
            let variable = &variables[capture.copy];
            variable.align.unwrap_or_else(|| types.align(variable.ty.id))
        };
        rest.sort_by_key(|capture| Reverse(align_of(capture)));
        let align = rest.iter().map(align_of).fold(types.align(header[2].0), Align::max);
        let (mut captures, mut size) = (Vec::new(), HEADER_SIZE);
        let mut fills_gap = true;
        while !rest.is_empty() {
            let fits = |capture: &Capture| align.at_offset(size) >= align_of(capture);
            let next = if fills_gap { rest.iter().position(fits).unwrap_or(0) } else { 0 };
            fills_gap = next != 0;
            let capture = *captures.push_mut(rest.remove(next));
            let ty = variables[capture.copy].ty.id;
            let offset = size.next_multiple_of(align_of(&capture).bytes().into());
            fields.push(Field { name: variables[capture.copy].name, ..field(ty, offset) });
            size = offset.saturating_add(types.size_or_zero(ty));
        }
        let layout = Layout { size, align };
        let extent = types.extent_of_fields(&fields);
        let ty = self.literal_type(RecordBody { fields, layout, extent });
        Literal { ty: QualType::from(ty).in_space(AddressSpace::Generic), layout, captures }
    }

    /// It may alias anything, because the device libraries copy it as words.
    fn literal_type(&mut self, body: RecordBody) -> TypeId {
        let (name, span) = (self.unit.names.intern("__block_literal"), Span::default());
        let types = &mut self.unit.types;
        let record = types.records.alloc(Record {
            kind: RecordKind::Struct,
            tag: None,
            typedef_name: Some(name),
            span,
            body: Some(body),
            is_complex: false,
            error: None,
        });
        let ty = types.intern(Type::Record(record)).into();
        let typedef = Typedef { name, ty, align: None, value_align: None, may_alias: true, span };
        let typedef = types.typedefs.alloc(typedef);
        types.intern(Type::Typedef(typedef))
    }

    /// Begins `body` by copying each capture from where its `parameter` points.
    pub(super) fn unpack_literal(
        &mut self,
        literal: &Literal,
        parameter: VariableId,
        body: StmtId,
    ) {
        let span = self.unit.variables[parameter].span;
        let mut prologue = Vec::new();
        for (index, &Capture { copy, .. }) in (HEADER_FIELDS..).zip(&literal.captures) {
            let pointer = self.read_variable(parameter, span);
            let whole = self.place(ExprKind::Dereference(pointer), literal.ty, span);
            let ty = self.unit.variables[copy].ty.id;
            let member = ExprKind::Member(whole, FieldIndex(index));
            let member = self.place(member, literal.ty.with_type(ty), span);
            let value = self.converted(Conversion::Load, member, self.types().without_atomic(ty));
            self.unit.variables[copy].initializer = Some(value);
            prologue.push(self.add_stmt(StmtKind::Declare(copy), span));
        }
        if let StmtKind::Block(block) = &mut self.unit.stmts[body].kind {
            block.stmts = prologue.into_iter().chain(block.stmts.iter().copied()).collect();
        }
    }

    /// Makes the literal, and gives its generic address. One that captures nothing is a constant.
    pub(super) fn pack_literal(
        &mut self,
        literal: &Literal,
        body: FunctionId,
        span: Span,
    ) -> ExprId {
        let (body_type, bytes) = (self.unit.functions[body].ty, self.generic_void_pointer());
        let body = self.place(ExprKind::Function(body), body_type.into(), span);
        let pointer = self.unit.types.pointer_to(body_type.into());
        let body = self.converted(Conversion::Decay, body, pointer);
        let mut parts = vec![
            self.integer(literal.layout.size, TypeId::INT, span),
            self.integer(literal.layout.align.bytes().into(), TypeId::INT, span),
            self.converted(Conversion::Pointer, body, bytes),
        ];
        parts.extend(literal.captures.iter().map(|it| self.read_variable(it.source, span)));
        let contents = self.aggregate_of(parts, literal.ty.id, span);
        let object = if literal.captures.is_empty() {
            let ty = literal.ty.in_space(AddressSpace::Constant);
            let variable =
                self.add_variable(None, ty, span, self.internal_storage(Default::default()));
            let constant = self.unit.evaluate(contents);
            let declared = &mut self.unit.variables[variable];
            (declared.initializer, declared.constant) = (Some(contents), constant);
            self.place(ExprKind::CompoundLiteral(variable), ty, span)
        } else {
            self.private_object(contents)
        };
        self.generic_address(object)
    }

    /// The pointer to a function of type `ty` that is in the header of any `literal`.
    pub(super) fn body_in_literal(&mut self, literal: ExprId, ty: TypeId) -> ExprId {
        let (bytes, span) = (self.type_of(literal), self.span_of(literal));
        let index = self.integer(BODY_OFFSET, TypeId::SIZE, span);
        let moved = ExprKind::PointerOffset { pointer: literal, direction: Direction::Up, index };
        let moved = self.add(moved, bytes, span);
        let body = self.unit.types.pointer_to(ty.into());
        let field = QualType::from(body).in_space(AddressSpace::Generic);
        let pointer = self.unit.types.pointer_to(field);
        let pointer = self.converted(Conversion::Pointer, moved, pointer);
        let field = self.place(ExprKind::Dereference(pointer), field, span);
        self.converted(Conversion::Load, field, body)
    }

    /// An unnamed variable that holds `value` until the function returns.
    pub(in crate::check) fn private_object(&mut self, value: ExprId) -> ExprId {
        let ty = QualType::from(self.type_of(value)).in_space(AddressSpace::Private);
        let span = self.span_of(value);
        let variable = self.add_variable(None, ty, span, Storage::Automatic);
        self.unit.variables[variable].initializer = Some(value);
        self.place(ExprKind::CompoundLiteral(variable), ty, span)
    }

    pub(in crate::check) fn generic_address(&mut self, object: ExprId) -> ExprId {
        let pointer = self.unit.types.pointer_to(self.unit.exprs[object].ty);
        let address = self.add(ExprKind::AddressOf(object), pointer, self.span_of(object));
        let bytes = self.generic_void_pointer();
        self.converted(Conversion::Pointer, address, bytes)
    }
}
