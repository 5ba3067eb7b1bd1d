//! Declarations (C17 6.7): from specifiers and declarators to types, and to the things they name.

mod ambient;
mod block;
mod constexpr;
mod declarator;
mod definition;
mod enumeration;
mod function;
mod initial_value;
mod kernel;
mod linkage;
mod old_style;
mod parameter;
mod placement;
mod pragma;
mod record;
mod repeated_tag;
mod specifiers;
mod typedef;
mod variable;

pub(super) use block::BlockHeader;
pub(super) use pragma::PragmaState;

use amdcc_builtins::Extension;
use amdcc_syntax::ClVersion;
use amdcc_syntax::ast::{self, BaseType, FunctionSpecifiers, Name, StorageClass};

use self::specifiers::Specified;
use super::attribute::Attributes;
use super::{Checked, Checker, messages};
use crate::tree::StmtId;
use crate::types::QualType;

/// One declarator's name with all that its declaration says of it.
struct Declared {
    name: Name,
    ty: QualType,
    storage: Option<StorageClass>,
    function: FunctionSpecifiers,
    is_constexpr: bool,
    attributes: Attributes,
}

impl Checker<'_> {
    /// Returns what happens at run time when the declaration is reached.
    pub(super) fn declaration(&mut self, declaration: &ast::Declaration) -> Vec<StmtId> {
        let specifiers = &declaration.specifiers;
        if declaration.declarators.is_empty() {
            self.declaration_without_declarators(specifiers);
            return Vec::new();
        }
        let specified = self.specifiers(specifiers);
        let mut stmts = Vec::new();
        for entry in &declaration.declarators {
            let Some(name) = entry.declarator.name else { continue };
            if let Err(reported) =
                self.init_declarator(specifiers, &specified, entry, name, &mut stmts)
            {
                self.dropped += 1;
                self.bind(name, Err(reported));
            }
        }
        stmts
    }

    fn init_declarator(
        &mut self,
        specifiers: &ast::Specifiers,
        specified: &Specified,
        entry: &ast::InitDeclarator,
        name: Name,
        stmts: &mut Vec<StmtId>,
    ) -> Checked<()> {
        if let BaseType::Inferred = specifiers.base {
            return self.inferred_variable(specifiers, specified, entry, name, stmts);
        }
        let derived = self.derive(specified, &entry.declarator);
        self.evaluate_implied(stmts);
        let (ty, attributes) = derived?;
        let mut declared = self.declared(specifiers, name, ty, attributes);
        if let Some(label) = &entry.asm_label {
            declared.attributes.symbol.asm_label = Some(self.interned_text(label)?);
        }
        let is_typedef = declared.storage == Some(StorageClass::Typedef);
        let is_function = self.types().signature(ty.id).is_some();
        if !is_typedef && !is_function {
            return self.variable(
                declared,
                entry.initializer.as_ref().map(variable::Start::Written),
                stmts,
            );
        }
        if entry.initializer.is_some() {
            self.report(name.span, messages::OnlyVariablesAreInitialized);
        }
        if is_typedef {
            return self.typedef(declared);
        }
        let function = self.declare_function(&declared)?;
        if let Some(parameters) = entry.declarator.parameters() {
            self.check_kernel_prototype(function, parameters);
        }
        Ok(())
    }

    fn declared(
        &mut self,
        specifiers: &ast::Specifiers,
        name: Name,
        ty: QualType,
        attributes: Attributes,
    ) -> Declared {
        let mut declared = Declared {
            name,
            ty,
            storage: self.storage_class(specifiers),
            function: specifiers.function,
            is_constexpr: specifiers.is_constexpr,
            attributes,
        };
        if declared.attributes.is_internal && self.at_file_scope() {
            declared.storage.get_or_insert(StorageClass::Static);
        }
        self.apply_pragmas(&mut declared);
        declared
    }

    /// OpenCL 1.2 brought `static` and `extern`. No version has `auto` or `register`.
    fn storage_class(&mut self, specifiers: &ast::Specifiers) -> Option<StorageClass> {
        let class = specifiers.storage?;
        let is_in_language = match class.node {
            StorageClass::Typedef => true,
            StorageClass::Static | StorageClass::Extern => {
                !self.dialect.language.is_opencl_before(ClVersion::V1_2)
            }
            StorageClass::Auto | StorageClass::Register => false,
        };
        if !is_in_language && !self.dialect.allows(Extension::ClClangStorageClassSpecifiers) {
            self.report(
                class.span,
                messages::NotInThisVersion { what: format!("`{}`", class.node.spelling()) },
            );
            return None;
        }
        Some(class.node)
    }

    fn declaration_without_declarators(&mut self, specifiers: &ast::Specifiers) {
        let declares_something = match &specifiers.base {
            BaseType::Record(record) if record.members.is_none() => {
                let _ = self.declare_record_ahead(record);
                return;
            }
            BaseType::Record(record) => record.tag.is_some(),
            BaseType::Enum(_) | BaseType::Error(_) => true,
            BaseType::Missing => return,
            _ => false,
        };
        if self.specifiers(specifiers).ty.is_ok() && !declares_something {
            self.report(specifiers.span, messages::DeclaresNothing);
        }
    }

    pub(super) fn static_assert(&mut self, assertion: &ast::StaticAssert) -> Checked<()> {
        let condition = self.value(assertion.condition)?;
        let condition = self.as_condition(condition)?;
        self.settle_queries(condition);
        let span = self.ast.exprs[assertion.condition].span;
        match self.unit.known_condition(condition) {
            Some(true) => return Ok(()),
            Some(false) => {}
            None => {
                let what = "a static assertion's condition";
                return self.fail(span, messages::NotConstant { what });
            }
        }
        let text = assertion.message.as_ref().map(|message| self.text(message)).transpose()?;
        let reason = text.map(|text| format!(": {text}")).unwrap_or_default();
        self.fail(span, messages::StaticAssertFailed { reason })
    }

    /// Reports `inline`, `kernel` or `_Noreturn` on something that is no function.
    fn refuse_function_specifiers(&mut self, declared: &Declared) {
        if !declared.function.is_empty() {
            self.report(
                declared.name.span,
                messages::NotAFunction { name: self.name(declared.name.symbol) },
            );
        }
    }
}
