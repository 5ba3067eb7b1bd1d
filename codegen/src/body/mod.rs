//! A function's body.
//!
//! An expression gives either a [`Place`](places::Place) or an [`Operand`], and only `load` and
//! `store` cross between the two. An address stays in the space where its object really is, and
//! becomes a flat pointer only when the program takes it as a value.

mod aggregates;
mod arithmetic;
mod assembly;
mod atomics;
mod bit_fields;
mod builtins;
mod calls;
mod choices;
mod conditions;
mod conversions;
mod expressions;
mod floats;
mod intrinsics;
mod lanes;
mod launch;
mod library;
mod locals;
mod loop_hints;
mod memory;
mod passing;
mod places;
mod pointers;
mod scopes;
mod statements;
mod vectors;

use amdcc_builtins::Target;
use amdcc_diagnostics::Span;
use amdcc_llvm::build;
use amdcc_sema::tree::{
    Contraction, ExprId, FloatRules, FunctionFlags, FunctionId, LabelId, Unit, VariableId,
};
use amdcc_sema::types::{Cvr, TypeId};
use inkwell::attributes::AttributeLoc;
use inkwell::values::{FastMathFlags, FunctionValue, InstructionValue, IntValue, MetadataValue};
use rustc_hash::FxHashMap;

use self::memory::Address;
use self::scopes::{Cleanup, Exit, GotoTarget, Scope};
use crate::abi::{Abi, Argument, Convention, Indirection, Pass};
use crate::builder::{Builder, splat_constant};
use crate::debug_info::{Debugging, Scopes};
use crate::module::Generator;
use crate::types::TypeMap;
use crate::{IrValue, Result, unexpected};

#[derive(Clone, Copy, Debug)]
enum Operand<'ctx> {
    Void,
    /// Also a vector.
    Scalar(IrValue<'ctx>),
    /// Where the value is for now. It is not to be written.
    Aggregate(Address<'ctx>),
}

pub(crate) struct Body<'a, 'ctx> {
    shared: &'a Generator<'a, 'ctx>,
    unit: &'a Unit,
    types: &'a TypeMap<'a, 'ctx>,
    /// The unit's, unless the function has a `target` attribute.
    target: &'a Target,
    function: FunctionValue<'ctx>,
    flags: FunctionFlags,
    result: Argument<'ctx>,
    builder: Builder<'ctx>,
    locals: FxHashMap<VariableId, Address<'ctx>>,
    /// What the enclosing `Update` and `Bind` expressions have computed.
    evaluated: Vec<(ExprId, Operand<'ctx>)>,
    /// Those of `Bind`, which may have uses still to come.
    shared_values: Vec<Operand<'ctx>>,
    contraction: Contraction,
    floats: FloatRules,
    scope: Scope,
    cleanups: Vec<Cleanup<'ctx>>,
    labels: FxHashMap<LabelId, GotoTarget>,
    on_break: Option<Exit>,
    on_continue: Option<Exit>,
    /// What is being emitted.
    span: Span,
    debug_scopes: Option<Scopes<'a, 'ctx>>,
}

impl<'a, 'ctx> Body<'a, 'ctx> {
    pub fn define(
        shared: &'a Generator<'a, 'ctx>,
        id: FunctionId,
        convention: Convention,
        value: FunctionValue<'ctx>,
    ) -> Result<()> {
        let unit = shared.unit;
        let function = &unit.functions[id];
        let name = unit.names.name(function.name);
        let (definition, abi) = (function.definition.as_ref())
            .zip(shared.abi(function.ty, convention))
            .filter(|(definition, abi)| definition.parameters.len() == abi.arguments.len())
            .ok_or_else(|| unexpected(function.span, "a definition that fits its type"))?;
        for attribute in shared.definition_attributes(function, convention) {
            value.add_attribute(AttributeLoc::Function, attribute);
        }
        let is_described = unit.language.is_opencl() || shared.options.kernel_argument_names;
        if convention == Convention::Kernel && is_described {
            let parameters = definition.parameters.iter().map(|&id| &unit.variables[id]);
            shared.describe_kernel(function, &parameters.collect::<Vec<_>>(), value);
        }

        let mut body = Body {
            shared,
            unit,
            types: &shared.types,
            target: function.target.as_ref().map_or(shared.target, |own| &own.target),
            function: value,
            flags: function.flags,
            result: abi.result,
            builder: Builder::new(shared.context, value),
            locals: FxHashMap::default(),
            evaluated: Vec::new(),
            shared_values: Vec::new(),
            contraction: Contraction::Off,
            floats: FloatRules::default(),
            scope: Scope::new(definition.body),
            cleanups: Vec::new(),
            labels: FxHashMap::default(),
            on_break: None,
            on_continue: None,
            span: function.span,
            debug_scopes: shared.debugging.as_ref().map(|it| it.start_body(id, value)),
        };
        body.set_float_rules(FloatRules::default());
        body.locate(function.span);
        body.receive_parameters(&definition.parameters, &abi)?;
        body.block(definition.body, |_| Ok(()))?;
        if body.builder.is_open() {
            body.return_by_default(name);
        }
        Ok(())
    }

    fn receive_parameters(&mut self, parameters: &[VariableId], abi: &Abi<'ctx>) -> Result<()> {
        let noalias = self.shared.context.flag_attribute("noalias");
        if let Pass::Indirect(Indirection::Result) = abi.result.pass {
            self.function.add_attribute(AttributeLoc::Param(0), noalias);
        }
        let incoming = self.function.get_params();
        for (position, (&parameter, &argument)) in (1..).zip(parameters.iter().zip(&abi.arguments))
        {
            let ty = self.unit.variables[parameter].ty;
            if ty.cvr.contains(Cvr::RESTRICT) && self.unit.types.pointee(ty.id).is_some() {
                self.function.add_attribute(AttributeLoc::Param(argument.position), noalias);
            }
            let values = &incoming[argument.position as usize..];
            if let Some(name) = self.unit.variables[parameter].name
                && !matches!(argument.pass, Pass::Ignore)
            {
                values[0].set_name(self.unit.names.name(name));
            }
            if let Some(align) = self.unit.variables[parameter].value_align {
                self.promise_alignment(argument, values[0], align);
            }
            let home = self.local(parameter);
            self.receive(argument, values, home)?;
            self.describe_local(parameter, Some(position));
        }
        Ok(())
    }

    /// Only a use of the missing value is undefined (C17 6.9.1p12), and `main` gives 0 (5.1.2.2.3).
    fn return_by_default(&mut self, name: &str) {
        let is_main = name == "main" && self.unit.types.same(self.result.ty, TypeId::INT);
        let ty = self.function.get_type().get_return_type();
        self.builder.ret(ty.map(|ty| if is_main { ty.const_zero() } else { build::undef(ty) }));
    }

    fn set_float_rules(&mut self, rules: FloatRules) {
        let options = self.shared.options;
        (self.floats, self.contraction) = (rules, rules.contraction.unwrap_or(options.contraction));
        let mut flags = options.math.instruction_flags(self.contraction);
        if let Some(is_on) = rules.reassociates {
            flags.set(FastMathFlags::AllowReassoc, is_on);
        }
        if let Some(is_on) = rules.uses_reciprocals {
            flags.set(FastMathFlags::AllowReciprocal, is_on);
        }
        self.builder.fast_math = flags;
    }

    /// Runs `emit` with its instructions and errors attributed to `span`.
    fn at<T>(&mut self, span: Span, emit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.span;
        self.locate(span);
        let result = emit(self);
        self.locate(outer);
        result
    }

    fn locate(&mut self, span: Span) {
        self.span = span;
        if let Some((debugging, scopes)) = self.debugging() {
            self.builder.set_location(debugging.location(scopes, span));
        }
    }

    fn debugging(&self) -> Option<(&Debugging<'a, 'ctx>, &Scopes<'a, 'ctx>)> {
        self.shared.debugging.as_ref().zip(self.debug_scopes.as_ref())
    }

    /// Runs `emit` in a scope of its own, for a debugger.
    fn in_debug_scope<T>(&mut self, span: Span, emit: impl FnOnce(&mut Self) -> T) -> T {
        if let Some((debugging, scopes)) =
            self.shared.debugging.as_ref().zip(self.debug_scopes.as_mut())
        {
            debugging.open(scopes, span);
        }
        let result = emit(self);
        self.debug_scopes.iter_mut().for_each(Scopes::close);
        self.locate(self.span);
        result
    }

    fn type_of(&self, expr: ExprId) -> TypeId {
        self.unit.exprs[expr].ty.id
    }

    fn index(&self, value: u64) -> IntValue<'ctx> {
        self.shared.context.i64_type().const_int(value, false)
    }

    fn int(&self, value: i128) -> IrValue<'ctx> {
        splat_constant(self.types.value(TypeId::INT), value)
    }

    fn flag(&self, value: bool) -> IrValue<'ctx> {
        self.shared.context.bool_type().const_int(value.into(), false).into()
    }

    /// Does nothing for a value that was folded to a constant.
    fn annotate(
        &self,
        instruction: Option<InstructionValue<'ctx>>,
        kind: &str,
        node: MetadataValue<'ctx>,
    ) {
        if let Some(instruction) = instruction {
            let kind = self.shared.context.get_kind_id(kind);
            instruction.set_metadata(node, kind).expect("it is a node");
        }
    }
}
