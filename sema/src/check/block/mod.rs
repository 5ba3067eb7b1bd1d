//! Blocks (OpenCL C 6.14), which leave the tree as ordinary functions and structs.
//!
//! A block's value points to its *literal*: a struct with its own size and alignment, the address
//! of the body, and a copy of each variable that the body captures. The body is a function that
//! takes this pointer first. Symbols and layout are clang's, since the device libraries read them.

mod capture;
mod literal;

use std::mem;

use amdcc_diagnostics::Span;
use amdcc_syntax::{Symbol, ast};
use la_arena::IdxRange;
use rustc_hash::FxHashMap;

use self::capture::OpenBlock;
use super::declare::BlockHeader;
use super::{Checked, Checker};
use crate::tree::{
    Callee, Conversion, Definition, ExprId, ExprKind, Function, FunctionFlags, FunctionId, Linkage,
    StmtId, Storage, VariableId,
};
use crate::types::{AddressSpace, QualType, Signature, Type, TypeId};

#[derive(Default)]
pub(super) struct Blocks {
    /// The literals being checked, outermost first.
    open: Vec<OpenBlock>,
    /// The body of each literal, by the expression that is its value.
    bodies: FxHashMap<ExprId, FunctionId>,
    /// The function that they are in.
    owner: Option<Symbol>,
    /// The variable that the next literal initializes, which its body may name.
    next_variable: Option<VariableId>,
    /// The body of the literal that initializes each such variable.
    variables: FxHashMap<VariableId, FunctionId>,
    /// How many literals the functions of each name have had.
    counts: FxHashMap<Option<Symbol>, u32>,
}

impl Checker<'_> {
    pub(super) fn block_literal(
        &mut self,
        written: &ast::BlockLiteral,
        span: Span,
    ) -> Checked<ExprId> {
        self.require_blocks(span)?;
        let name = self.next_block_name();
        let function = self.unit.functions.alloc(Function {
            linkage: Linkage::Internal,
            flags: FunctionFlags::BLOCK,
            target: self.enclosing_function().and_then(|outer| outer.target.clone()),
            span,
            ..Function::external(name, TypeId::VOID)
        });
        self.watch.uses.function(function);
        self.blocks.variables.extend(self.blocks.next_variable.take().map(|id| (id, function)));

        let outer_watch = mem::take(&mut self.watch.function);
        let implied = mem::take(&mut self.implied_assignments);

        let (dropped_before, first) = (self.dropped, self.next_expr());
        self.blocks.open.push(OpenBlock::new(&self.unit));
        let parts = self.scoped(|checker| checker.block_parts(function, written, span));
        let open = self.blocks.open.pop().expect("it was pushed above");
        let value = parts.map(|(header, body, ty)| {
            let literal = self.lay_out_literal(open.captures_in(&self.unit, body), span);
            let pointer = self.unit.types.pointer_to(literal.ty);
            let private = QualType::from(pointer).in_space(AddressSpace::Private);
            let own = self.add_variable(None, private, span, Storage::Parameter);
            self.unpack_literal(&literal, own, body);
            let parameters = [own].into_iter().chain(header.parameters).collect();
            let exprs = IdxRange::new(first..self.next_expr());
            let body_type = self.body_type(ty, pointer);
            let defined = &mut self.unit.functions[function];
            (defined.ty, defined.flags) = (body_type, header.flags | FunctionFlags::BLOCK);
            defined.definition = Some(Definition { parameters, body, exprs });
            let address = self.pack_literal(&literal, function, span);
            let value = self.converted(Conversion::Relabel, address, ty);
            self.blocks.bodies.insert(value, function);
            value
        });
        self.warn_of_function(Some(function).filter(|_| self.dropped == dropped_before));
        (self.watch.function, self.implied_assignments) = (outer_watch, implied);
        value
    }

    /// Lets a block call or enqueue itself through the variable `id`, which `start` initializes.
    pub(super) fn expect_block(&mut self, id: VariableId, start: &ast::Initializer) {
        if let ast::Initializer::Expr(value) = *start
            && let ast::ExprKind::BlockLiteral(_) = self.ast.exprs[value].kind
            && self.types().block(self.unit.variables[id].ty.id).is_some()
        {
            self.blocks.next_variable = Some(id);
        }
    }

    /// The header, the body and the type of the block.
    fn block_parts(
        &mut self,
        function: FunctionId,
        written: &ast::BlockLiteral,
        span: Span,
    ) -> Checked<(BlockHeader, StmtId, TypeId)> {
        let header = self.block_header(written)?;
        let (body, result) =
            self.block_body(function, header.result.map(|it| it.id), &written.body);
        let result = header.result.unwrap_or(result?.into());
        let ty = self.function_type(result, &header.parameters, header.arity, span)?;
        for &parameter in &header.parameters {
            let parameter = &self.unit.variables[parameter];
            self.complete(parameter.ty.id, "a parameter", parameter.span)?;
        }
        if !self.types().is_void(result.id) {
            self.complete(result.id, "a block's result", span)?;
        }
        Ok((header, body, self.declared_block(ty, span)?))
    }

    fn enclosing_function(&self) -> Option<&Function> {
        Some(&self.unit.functions[self.body.as_ref()?.heading.function?])
    }

    /// `__f_block_invoke`, `__f_block_invoke_2` and so on, for all the blocks within `f`.
    fn next_block_name(&mut self) -> Symbol {
        if self.blocks.open.is_empty() {
            self.blocks.owner = self.body.as_ref().map(|body| body.heading.name);
        }
        let owner = self.blocks.owner.map_or("global", |name| self.unit.names.name(name));
        let count = self.blocks.counts.entry(self.blocks.owner).or_default();
        *count += 1;
        let name = match *count {
            1 => format!("__{owner}_block_invoke"),
            count => format!("__{owner}_block_invoke_{count}"),
        };
        self.unit.names.intern(&name)
    }

    /// The type of the function behind a `block`, which takes a `literal` pointer first.
    fn body_type(&mut self, block: TypeId, literal: TypeId) -> TypeId {
        let signature = self.block_signature(block);
        let parameters = [literal].into_iter().chain(signature.parameters).collect();
        self.unit.types.intern(Type::Function(Signature { parameters, ..signature }))
    }

    pub(super) fn block_signature(&self, block: TypeId) -> Signature {
        let function = self.types().block(block).and_then(|it| self.types().signature(it));
        function.cloned().expect("callers pass the type of a block")
    }

    /// The body of the literal that `block` comes from, unless a cast has changed its type.
    pub(super) fn body_of_block(&self, mut block: ExprId) -> Option<FunctionId> {
        let ty = self.type_of(block);
        loop {
            if let Some(&function) = self.blocks.bodies.get(&block) {
                return self.types().same(ty, self.type_of(block)).then_some(function);
            }
            block = match self.unit.exprs[block].kind {
                ExprKind::Convert(Conversion::Load | Conversion::Relabel, inner) => inner,
                ExprKind::Variable(id) if let Some(&function) = self.blocks.variables.get(&id) => {
                    return self.types().same(ty, self.type_of(block)).then_some(function);
                }
                // A variable may be initialized with itself.
                ExprKind::Variable(id) => {
                    self.unit.variables[id].initializer.filter(|&it| it < block)?
                }
                _ => return None,
            };
        }
    }

    /// Makes `call`, which has been checked as one through the pointer `block`, a call of its body.
    pub(super) fn redirect_block_call(&mut self, call: ExprId, block: ExprId) {
        let ExprKind::Call(_, ref arguments) = self.unit.exprs[call].kind else { return };
        let (arguments, result, span) = (arguments.clone(), self.type_of(call), self.span_of(call));
        let with_first = |first| [first].into_iter().chain(arguments).collect();
        let bytes = self.generic_void_pointer();
        let literal = self.converted(Conversion::Relabel, block, bytes);
        self.unit.exprs[call].kind = match self.body_of_block(block) {
            Some(function) => ExprKind::Call(Callee::Function(function), with_first(literal)),
            None => {
                let [first, again] = [(); 2].map(|()| self.evaluated(literal, bytes));
                let ty = self.body_type(self.type_of(block), bytes);
                let callee = Callee::Pointer(self.body_in_literal(again, ty));
                let body = self.add(ExprKind::Call(callee, with_first(first)), result, span);
                ExprKind::Bind { bound: literal, body }
            }
        };
    }

    pub(super) fn generic_void_pointer(&mut self) -> TypeId {
        self.unit.types.pointer_to(QualType::from(TypeId::VOID).in_space(AddressSpace::Generic))
    }
}
