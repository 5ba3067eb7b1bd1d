//! Function definitions (C17 6.9.1).

use amdcc_syntax::ast::{self, FunctionSpecifiers, Name, StorageClass};
use la_arena::IdxRange;

use super::specifiers::Specified;
use crate::check::stmt::Heading;
use crate::check::{Checked, Checker, messages};
use crate::tree::{Definition, FunctionId, VariableId};
use crate::types::{Arity, QualType};

impl Checker<'_> {
    /// The body is checked even when the function itself is refused.
    pub(in crate::check) fn function_definition(&mut self, definition: &ast::FunctionDefinition) {
        let ast::FunctionDefinition { specifiers, declarator, body, .. } = definition;
        let (Some(name), Some(parameters)) = (declarator.name, declarator.parameters()) else {
            return;
        };
        let specified = self.specifiers(specifiers);
        let result = specified
            .ty
            .and_then(|base| self.apply_derivations(base, &declarator.derivations[1..]));

        // The function's name belongs to the file, but only its parameters complete its type.
        self.scopes.open();
        let variables = match parameters.names[..] {
            [] => self.parameters(parameters),
            _ => self.old_style_parameters(
                name,
                &parameters.names,
                &definition.parameter_declarations,
            ),
        };
        let inner = self.scopes.suspend();
        let function = self.define_function(definition, &specified, result, &variables, name);
        if let Err(reported) = function {
            self.bind(name, Err(reported));
        }
        self.scopes.resume(inner);

        // A parameter list that did not parse may have lost names that the body uses.
        if declarator.error.is_none() {
            let is_kernel = match function {
                Ok(id) => self.unit.functions[id].is_kernel(),
                Err(_) => specifiers.function.contains(FunctionSpecifiers::KERNEL),
            };
            let heading = Heading {
                name: name.symbol,
                function: function.ok(),
                result: result.map(|ty| ty.id),
                arity: parameters.arity,
                is_kernel,
            };
            self.define_body(heading, variables, body);
        }
        self.implied_assignments.clear();
        self.scopes.close();
    }

    fn define_body(
        &mut self,
        heading: Heading,
        parameters: Checked<Vec<VariableId>>,
        block: &ast::Block,
    ) {
        let (function, dropped_before, first) = (heading.function, self.dropped, self.next_expr());
        let body = self.with_target_of(function, |checker| checker.function_body(heading, block));
        if let (Some(id), Ok(parameters)) = (function, parameters) {
            let exprs = IdxRange::new(first..self.next_expr());
            self.unit.functions[id].definition = Some(Definition { parameters, body, exprs });
        }
        self.warn_of_function(function.filter(|_| self.dropped == dropped_before));
    }

    fn define_function(
        &mut self,
        definition: &ast::FunctionDefinition,
        specified: &Specified,
        result: Checked<QualType>,
        variables: &Checked<Vec<VariableId>>,
        name: Name,
    ) -> Checked<FunctionId> {
        let ast::FunctionDefinition { specifiers, declarator, .. } = definition;
        let attributes = self.attributes_of(specified, declarator);
        declarator.error.map_or(Ok(()), Err)?;
        let (result, variables) = (result?, variables.as_deref().map_err(|&reported| reported)?);
        // In a definition, `()` says that there are no parameters.
        let is_variadic =
            declarator.parameters().is_some_and(|parameters| parameters.arity == Arity::Variadic);
        let ty = self.function_type(
            result,
            variables,
            if is_variadic { Arity::Variadic } else { Arity::Fixed },
            name.span,
        )?;
        let mut declared = self.declared(specifiers, name, ty.into(), attributes);
        self.check_positions(&mut declared.attributes, ty);
        if declared.storage == Some(StorageClass::Typedef) {
            return self.fail(
                name.span,
                messages::StorageClassHere { word: "typedef", what: "a function definition" },
            );
        }
        let id = self.declare_function(&declared)?;
        if self.unit.functions[id].definition.is_some() {
            return self.redefinition(name, self.unit.functions[id].span);
        }
        self.unit.functions[id].span = name.span;
        if !self.types().is_void(result.id) {
            self.complete(result.id, "a function's result", name.span)?;
        }
        for &variable in variables {
            let variable = &self.unit.variables[variable];
            self.complete(variable.ty.id, "a parameter", variable.span)?;
        }
        declarator
            .parameters()
            .into_iter()
            .for_each(|parameters| self.check_kernel_prototype(id, parameters));
        Ok(id)
    }
}
