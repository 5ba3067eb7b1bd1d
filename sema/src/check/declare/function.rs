//! Function declarations: linkage, `inline` (C17 6.7.4), redeclaration and overloading.

use amdcc_builtins::{Builtin, Extension};
use amdcc_syntax::ast::{FunctionSpecifiers, Name, StorageClass};

use super::Declared;
use crate::check::attribute::Attributes;
use crate::check::scope::Binding;
use crate::check::{Checked, Checker, messages};
use crate::tree::{Function, FunctionFlags, FunctionId, Linkage};
use crate::types::{Arity, Signature, Type, TypeId};

impl Checker<'_> {
    pub(super) fn declare_function(&mut self, declared: &Declared) -> Checked<FunctionId> {
        let name = declared.name;
        let mut flags = flags(declared);
        if self.dialect.language.is_c89() {
            flags |= FunctionFlags::GNU_INLINE;
        }
        self.check_function_declaration(declared, flags)?;
        let mut siblings = match self.earlier_with_linkage(name)? {
            None => Vec::new(),
            Some(Binding::Function(id)) => vec![id],
            Some(Binding::Overloads(set)) => self.scopes.overload_sets[set].clone(),
            Some(other) => return self.redefinition(name, self.declared_at(other)),
        };
        let id = match self.redeclared(&siblings, declared.ty.id, flags) {
            Some(id) => self.redeclare_function(id, declared, flags).map(|()| id)?,
            None => *siblings.push_mut(self.unit.functions.alloc(Function {
                span: name.span,
                linkage: linkage(declared, flags),
                symbol: declared.attributes.symbol.clone(),
                flags,
                launch: declared.attributes.launch,
                target: declared.attributes.target.clone(),
                ..Function::external(name.symbol, declared.ty.id)
            })),
        };
        if declared.attributes.may_be_unused {
            self.watch.uses.function(id);
        }
        let function = &mut self.unit.functions[id];
        function.format = declared.attributes.format.or(function.format);
        if !function.is_kernel() {
            self.refuse_kernel_attributes(&declared.attributes, name.span);
        }
        self.bind_function(name, siblings);
        Ok(id)
    }

    fn bind_function(&mut self, name: Name, siblings: Vec<FunctionId>) {
        let binding = match siblings[..] {
            [only] if !self.unit.functions[only].flags.contains(FunctionFlags::OVERLOADABLE) => {
                Binding::Function(only)
            }
            _ => Binding::Overloads(self.scopes.overload_sets.alloc(siblings)),
        };
        self.scopes.linked.insert(name.symbol, binding);
        self.bind(name, Ok(binding));
    }

    fn check_function_declaration(
        &mut self,
        declared: &Declared,
        flags: FunctionFlags,
    ) -> Checked<()> {
        let Name { symbol, span } = declared.name;
        self.check_function_storage(declared)?;
        self.refuse_alignas(&declared.attributes, "a function");
        let spelling = self.unit.names.name(symbol);
        if Builtin::from_name(spelling).is_some() {
            return self.fail(span, messages::BuiltinRedeclared { name: self.name(symbol) });
        }
        // Names that are reserved for the implementation escape OpenCL's rule.
        let may_be_variadic = spelling == "printf" || spelling.starts_with("__");
        if spelling == "main" && self.dialect.is_opencl() {
            self.report(span, messages::MainInOpenCl);
        }
        match self.types().signature(declared.ty.id).map(|signature| signature.arity) {
            Some(Arity::Variadic) if !may_be_variadic => self.require_extension(
                Extension::ClClangVariadicFunctions,
                "variadic functions",
                span,
            ),
            Some(Arity::Unspecified) if flags.contains(FunctionFlags::OVERLOADABLE) => {
                self.fail(span, messages::OverloadableNeedsPrototype)
            }
            _ => Ok(()),
        }
    }

    fn check_function_storage(&mut self, declared: &Declared) -> Checked<()> {
        let span = declared.name.span;
        let here = |word, what| messages::StorageClassHere { word, what };
        match declared.storage {
            Some(class @ (StorageClass::Auto | StorageClass::Register)) => {
                return self.fail(span, here(class.spelling(), "a function"));
            }
            Some(StorageClass::Static) if !self.at_file_scope() => {
                return self.fail(span, here("static", "a function declared in a block"));
            }
            Some(StorageClass::Static)
                if declared.function.contains(FunctionSpecifiers::KERNEL) =>
            {
                self.report(span, here("static", "a kernel"));
            }
            _ => {}
        }
        if declared.is_constexpr {
            return self.fail(span, here("constexpr", "a function"));
        }
        Ok(())
    }

    /// Which of the functions of one name a declaration is of. At most one is not overloadable.
    fn redeclared(
        &self,
        siblings: &[FunctionId],
        ty: TypeId,
        flags: FunctionFlags,
    ) -> Option<FunctionId> {
        let types = self.types();
        let has_same_parameters = |function: &Function| {
            types
                .signature(function.ty)
                .zip(types.signature(ty))
                .is_some_and(|(a, b)| types.compatible_parameters(a, b))
        };
        siblings.iter().copied().find(|&id| {
            let function = &self.unit.functions[id];
            !(function.flags | flags).contains(FunctionFlags::OVERLOADABLE)
                || has_same_parameters(function)
        })
    }

    fn redeclare_function(
        &mut self,
        id: FunctionId,
        declared: &Declared,
        flags: FunctionFlags,
    ) -> Checked<()> {
        let Function { ty: old, span: earlier, flags: old_flags, .. } = self.unit.functions[id];
        if !self.types().compatible(old, declared.ty.id) {
            return self.conflicting_types(declared, old.into(), earlier);
        }
        if (old_flags ^ flags).contains(FunctionFlags::OVERLOADABLE) {
            let message = messages::OverloadableMismatch { name: self.name(declared.name.symbol) };
            return self.fail_with_note(
                declared.name.span,
                message,
                earlier,
                "it was first declared here",
            );
        }
        let Some(linkage) = self.merged_linkage(&self.unit.functions[id], declared, flags) else {
            return self.conflicting_linkage(declared.name, earlier);
        };
        // The later spelling wins, since a definition's typedefs name its parameters' types.
        let ty = self.unit.types.composite(declared.ty.id, old);
        let function = &mut self.unit.functions[id];
        (function.ty, function.linkage) = (ty, linkage);
        function.flags |= flags;
        function.target = declared.attributes.target.clone().or(function.target.take());
        function.symbol.merge(&declared.attributes.symbol);
        function.launch.merge(declared.attributes.launch);
        Ok(())
    }

    /// `None` if `static` follows a declaration without it.
    fn merged_linkage(
        &self,
        old: &Function,
        declared: &Declared,
        flags: FunctionFlags,
    ) -> Option<Linkage> {
        let flags = flags | (old.flags & FunctionFlags::GNU_INLINE);
        let was_gnu = old.flags.contains(FunctionFlags::GNU_INLINE);
        Some(match (old.linkage, linkage(declared, flags)) {
            (Linkage::Internal, _) => Linkage::Internal,
            (_, Linkage::Internal) => return None,
            (_, new) if flags.contains(FunctionFlags::GNU_INLINE | FunctionFlags::INLINE) => new,
            (Linkage::InlineOnly, new) if self.at_file_scope() && !was_gnu => new,
            (old, _) => old,
        })
    }

    /// A call of an undeclared name declares `int name()`, as it did before C99.
    pub(in crate::check) fn declare_implicitly(&mut self, name: Name) -> Checked<FunctionId> {
        if let Some(&Binding::Function(id)) = self.scopes.linked.get(&name.symbol) {
            return Ok(id);
        }
        let signature = Signature {
            result: TypeId::INT,
            parameters: Box::default(),
            arity: Arity::Unspecified,
        };
        let ty = self.unit.types.intern(Type::Function(signature)).into();
        self.declare_function(&Declared {
            name,
            ty,
            storage: None,
            function: FunctionSpecifiers::empty(),
            is_constexpr: false,
            attributes: Attributes::default(),
        })
    }

    /// A function that is never defined is an external symbol, whatever it was declared as.
    pub(in crate::check) fn settle_undefined_functions(&mut self) {
        for function in
            self.unit.functions.values_mut().filter(|function| function.definition.is_none())
        {
            function.linkage = Linkage::External;
        }
    }
}

fn flags(declared: &Declared) -> FunctionFlags {
    let mut flags = declared.attributes.function;
    for (specifier, flag) in [
        (FunctionSpecifiers::INLINE, FunctionFlags::INLINE),
        (FunctionSpecifiers::NORETURN, FunctionFlags::NO_RETURN),
        (FunctionSpecifiers::KERNEL, FunctionFlags::KERNEL),
    ] {
        if declared.function.contains(specifier) {
            flags |= flag;
        }
    }
    flags
}

/// What this declaration alone would give. With `gnu_inline`, `extern` means the opposite.
fn linkage(declared: &Declared, flags: FunctionFlags) -> Linkage {
    let is_extern = declared.storage == Some(StorageClass::Extern);
    if declared.storage == Some(StorageClass::Static) {
        Linkage::Internal
    } else if flags.contains(FunctionFlags::INLINE)
        && is_extern == flags.contains(FunctionFlags::GNU_INLINE)
    {
        Linkage::InlineOnly
    } else {
        Linkage::External
    }
}
