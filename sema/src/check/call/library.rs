//! Calls of the OpenCL C library.
//!
//! A name's overloads get their types when it is first called, and an overload becomes a function
//! of the unit when it is first chosen.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use amdcc_builtins::Builtin;
use amdcc_builtins::library::{self, Attribute, Form, LibraryFunction};
use amdcc_syntax::Symbol;
use rustc_hash::FxHashMap;

use super::Call;
use super::overload::Candidate;
use crate::check::{Checked, Checker, check_all, messages};
use crate::tree::{Address, Base, ExprId, Function, FunctionFlags, FunctionId, Value};
use crate::types::{AddressSpace, Arity, Signature, Type, TypeId};

#[derive(Default)]
pub(in crate::check) struct Library {
    overloads: FxHashMap<LibraryFunction, Rc<Overloads>>,
    /// By the overload's type.
    declared: FxHashMap<(LibraryFunction, TypeId), FunctionId>,
    /// The functions of the C library that builtins call.
    pub externals: FxHashMap<Builtin, FunctionId>,
    /// What pipes and enqueueing call, by symbol.
    pub(super) runtime: FxHashMap<Symbol, FunctionId>,
}

struct Overloads {
    /// Each with its result, and its part of `parameters`.
    signatures: Vec<(TypeId, Range<usize>)>,
    parameters: Vec<TypeId>,
    arity: Arity,
}

impl Checker<'_> {
    /// The library's function of this name, if this version and target have it.
    pub(in crate::check) fn library_function(&self, name: Symbol) -> Option<LibraryFunction> {
        let version = self.dialect.version()?.number();
        let function = library::function(self.unit.names.name(name))?;
        function.overloads(version, self.dialect.supported).next().map(|_| function)
    }

    pub(in crate::check) fn library_call(
        &mut self,
        function: LibraryFunction,
        call: Call,
    ) -> Checked<ExprId> {
        let overloads = self.library_overloads(function);
        let stand_ins = self.with_global_for_fat(function, call.arguments)?;
        let chosen = match self.resolve(overloads.candidates(), &stand_ins) {
            Ok(chosen) => chosen,
            Err(_) if overloads.signatures.len() == 1 => 0,
            Err(unresolved) => {
                let forms =
                    self.list_forms(&unresolved, &Vec::from_iter(overloads.candidates()), call);
                return self.refuse_unresolved(&unresolved, forms, call);
            }
        };
        let ty = self.overload_type(&overloads, chosen, call.arguments);
        let id = self.declare_overload(function, ty, call.name.symbol);
        let result = self.direct_call(id, call)?;
        match function.form() {
            Form::Overloaded => Ok(result),
            Form::Printf => self.require_literal_format(call.arguments[0]).map(|()| result),
            Form::AddressSpaceCast => {
                let pointee =
                    self.pointee_of(call.arguments[0]).in_space(self.pointee_of(result).space);
                let typed = self.unit.types.pointer_to(pointee);
                Ok(self.as_pointer(result, typed))
            }
        }
    }

    /// A fat pointer picks the overload that a global one would.
    fn with_global_for_fat<'c>(
        &mut self,
        function: LibraryFunction,
        arguments: &'c [ExprId],
    ) -> Checked<Cow<'c, [ExprId]>> {
        if !arguments.iter().any(|&argument| self.is_fat_pointer(self.type_of(argument))) {
            return Ok(arguments.into());
        }
        let stand_ins = check_all(arguments.iter().map(|&argument| {
            let ty = self.type_of(argument);
            if !self.is_fat_pointer(ty) {
                return Ok(argument);
            }
            if !self.takes_fat_pointers(function) {
                self.refuse_fat_argument(function.name(), argument)?;
            }
            let global = self.pointing_into(ty, AddressSpace::Global);
            Ok(self.as_pointer(argument, global))
        }));
        stand_ins.map(Cow::Owned)
    }

    /// The type of an overload, with a fat pointer wherever the call has one.
    fn overload_type(&mut self, overloads: &Overloads, chosen: usize, given: &[ExprId]) -> TypeId {
        let (result, parameters) = overloads.signatures[chosen].clone();
        let mut parameters: Box<[_]> = overloads.parameters[parameters].into();
        for (parameter, &argument) in parameters.iter_mut().zip(given) {
            if self.is_fat_pointer(self.type_of(argument)) {
                *parameter = self.pointing_into(*parameter, AddressSpace::FAT_POINTER);
            }
        }
        let signature = Signature { result, parameters, arity: overloads.arity };
        self.unit.types.intern(Type::Function(signature))
    }

    /// The back end moves the format to the host, so it must know the text.
    fn require_literal_format(&mut self, format: ExprId) -> Checked<()> {
        match self.unit.evaluate(format) {
            Some(Value::Address(Address { base: Base::String(_) | Base::Variable(_), .. })) => {
                Ok(())
            }
            _ => self.fail(
                self.span_of(format),
                messages::NotConstant { what: "the format of `printf`" },
            ),
        }
    }

    fn library_overloads(&mut self, function: LibraryFunction) -> Rc<Overloads> {
        if let Some(known) = self.library.overloads.get(&function) {
            return Rc::clone(known);
        }
        let arity = if function.form() == Form::Printf { Arity::Variadic } else { Arity::Fixed };
        let mut overloads = Overloads { signatures: Vec::new(), parameters: Vec::new(), arity };
        let version = self.dialect.version().map_or(0, |version| version.number());
        let any = self.dialect.pointee_space();
        for overload in function.overloads(version, self.dialect.supported) {
            let start = overloads.parameters.len();
            overloads.parameters.extend(overload.parameters().map(|ty| self.table_type(ty, any)));
            overloads
                .signatures
                .push((self.table_type(overload.result(), any), start..overloads.parameters.len()));
        }
        Rc::clone(self.library.overloads.entry(function).or_insert(Rc::new(overloads)))
    }

    fn declare_overload(
        &mut self,
        function: LibraryFunction,
        ty: TypeId,
        name: Symbol,
    ) -> FunctionId {
        if let Some(&id) = self.library.declared.get(&(function, ty)) {
            return id;
        }
        let mut declared = Function {
            flags: function.attribute().map_or(FunctionFlags::empty(), attribute_flags),
            library: Some(function),
            ..Function::external(name, ty)
        };
        if function.form() == Form::Overloaded {
            declared.flags |= FunctionFlags::OVERLOADABLE;
        }
        let id = self.unit.functions.alloc(declared);
        self.library.declared.insert((function, ty), id);
        id
    }
}

impl Overloads {
    fn candidates(&self) -> impl Iterator<Item = Candidate<'_>> + Clone {
        self.signatures.iter().map(|(_, range)| Candidate {
            parameters: &self.parameters[range.clone()],
            arity: self.arity,
        })
    }
}

fn attribute_flags(attribute: Attribute) -> FunctionFlags {
    match attribute {
        Attribute::Const => FunctionFlags::CONST,
        Attribute::Pure => FunctionFlags::PURE,
        Attribute::Convergent => FunctionFlags::CONVERGENT,
    }
}
