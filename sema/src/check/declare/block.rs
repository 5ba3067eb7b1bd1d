//! The types of blocks, and the variables that hold them (OpenCL C 6.14).

use amdcc_builtins::Extension;
use amdcc_diagnostics::Span;
use amdcc_syntax::ast::{self, StorageClass};

use super::Declared;
use super::variable::Start;
use crate::check::attribute::Attributes;
use crate::check::{Checked, Checker, messages};
use crate::tree::{FunctionFlags, VariableId};
use crate::types::{Arity, Cvr, Opaque, QualType, Type, TypeId};

/// What stands between a block literal's `^` and its body.
pub(in crate::check) struct BlockHeader {
    /// `None` if it is to be inferred.
    pub result: Option<QualType>,
    pub parameters: Vec<VariableId>,
    pub arity: Arity,
    pub flags: FunctionFlags,
}

impl Checker<'_> {
    pub(in crate::check) fn require_blocks(&mut self, span: Span) -> Checked<()> {
        if !self.dialect.is_opencl() {
            return self.fail(span, messages::Unsupported { what: "a block in C".into() });
        }
        self.require_feature(Extension::OpenclCDeviceEnqueue, "blocks", span)
    }

    pub(in crate::check) fn declared_block(
        &mut self,
        function: TypeId,
        span: Span,
    ) -> Checked<TypeId> {
        self.require_blocks(span)?;
        match self.types().signature(function).map(|signature| signature.arity) {
            None => self.fail(span, messages::BlockOfOther { ty: self.show(function) }),
            Some(Arity::Variadic) => self.fail(span, messages::VariadicBlock),
            Some(_) => Ok(self.unit.types.intern(Type::Opaque(Opaque::Block(function)))),
        }
    }

    /// Such a variable never changes, so that each call can go straight to the block's body.
    pub(super) fn check_block_variable(
        &mut self,
        declared: &mut Declared,
        start: Option<Start>,
    ) -> Checked<()> {
        if start.is_none() || declared.storage == Some(StorageClass::Extern) {
            return self.fail(declared.name.span, messages::BlockWithoutValue);
        }
        declared.ty.cvr |= Cvr::CONST;
        Ok(())
    }

    /// Declares the parameters in the current scope.
    pub(in crate::check) fn block_header(
        &mut self,
        ast::BlockLiteral { specifiers, declarator, .. }: &ast::BlockLiteral,
    ) -> Checked<BlockHeader> {
        let specified = specifiers.as_ref().map(|specifiers| self.specifiers(specifiers));
        let (base, mut attributes) =
            specified.map_or((None, Attributes::default()), |it| (Some(it.ty), it.attributes));
        self.read_attributes(&declarator.attributes, &mut attributes);
        let list = declarator.parameters();
        let of_result = &declarator.derivations[usize::from(list.is_some())..];
        let result = match (base, of_result.first()) {
            (Some(base), _) => Some(self.apply_derivations(base?, of_result)?),
            (None, Some(stray)) => return self.fail(stray.span, messages::BlockResultUnnamed),
            (None, None) => None,
        };
        Ok(BlockHeader {
            result,
            parameters: list.map_or(Ok(Vec::new()), |list| self.parameters(list))?,
            arity: list.map_or(Arity::Fixed, |list| list.arity),
            flags: attributes.function - FunctionFlags::KERNEL - FunctionFlags::OVERLOADABLE,
        })
    }
}
