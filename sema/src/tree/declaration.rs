//! Functions and variables, each merged from all its declarations.

use std::num::NonZeroU32;

use amdcc_builtins::library::LibraryFunction;
use amdcc_builtins::{Target, TargetError};
use amdcc_diagnostics::Span;
use amdcc_syntax::Symbol;
use amdcc_syntax::ast::Name;
use la_arena::{Idx, IdxRange};

use super::{Expr, ExprId, StmtId, Value};
use crate::types::{Align, QualType, TypeId};

pub type FunctionId = Idx<Function>;
pub type VariableId = Idx<Variable>;

#[derive(Debug)]
pub struct Function {
    pub name: Symbol,
    pub ty: TypeId,
    /// The name in the definition, or else in the first declaration.
    pub span: Span,
    pub linkage: Linkage,
    pub symbol: SymbolAttributes,
    pub flags: FunctionFlags,
    pub launch: LaunchAttributes,
    pub target: Option<Box<FunctionTarget>>,
    pub format: Option<FormatArguments>,
    pub definition: Option<Definition>,
    /// The row of an overload from the OpenCL C library.
    pub library: Option<LibraryFunction>,
}

/// From `format(printf, ..)`: positions among the arguments, counted from 0.
#[derive(Clone, Copy, Debug)]
pub struct FormatArguments {
    pub format: u32,
    pub first_value: u32,
}

/// What a `target` attribute makes of the unit's target.
#[derive(Clone, Debug)]
pub struct FunctionTarget {
    pub target: Target,
    /// Why the function can be compiled only as far as IR.
    pub conflict: Option<TargetError>,
    pub span: Span,
}

/// A second symbol for a definition.
#[derive(Clone, Copy, Debug)]
pub struct Alias {
    /// Has no definition.
    pub own: Global,
    pub target: Global,
    pub linkage: Linkage,
}

#[derive(Clone, Copy, Debug)]
pub enum Global {
    Function(FunctionId),
    Variable(VariableId),
}

#[derive(Debug)]
pub struct Definition {
    pub parameters: Vec<VariableId>,
    /// A block. It begins by setting the lengths of parameters that are variable-length arrays.
    pub body: StmtId,
    /// Those of the body, and those that were made for it and then left out.
    pub exprs: IdxRange<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    External,
    Internal,
    /// An inline definition (C17 6.7.4p7): calls may use this body, but the symbol is elsewhere.
    InlineOnly,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct FunctionFlags: u32 {
        /// OpenCL's `kernel`, or C's `amdgpu_kernel` attribute.
        const KERNEL = 1;
        /// The symbol's name is mangled with the parameter types.
        const OVERLOADABLE = 1 << 1;
        const INLINE = 1 << 2;
        const ALWAYS_INLINE = 1 << 3;
        const NO_INLINE = 1 << 4;
        const NO_RETURN = 1 << 5;
        /// The result depends on the arguments alone.
        const CONST = 1 << 6;
        /// Writes no memory.
        const PURE = 1 << 7;
        const CONVERGENT = 1 << 8;
        const NO_DUPLICATE = 1 << 9;
        const OPT_NONE = 1 << 10;
        const COLD = 1 << 11;
        const HOT = 1 << 12;
        /// Every call in the body is inlined.
        const FLATTEN = 1 << 13;
        const GNU_INLINE = 1 << 14;
        const NO_SANITIZE = 1 << 15;
        /// What pipes and enqueueing call. LLVM drops arguments of some such calls but keeps their
        /// attributes, so they must have none.
        const RUNTIME = 1 << 16;
        /// The body of a block. Unlike OpenCL's functions, clang lets it call itself.
        const BLOCK = 1 << 17;
    }
}

/// What attributes and an asm label say of a function's or static variable's symbol.
#[derive(Clone, Debug, Default)]
pub struct SymbolAttributes {
    pub asm_label: Option<Symbol>,
    pub alias: Option<Name>,
    pub section: Option<Symbol>,
    pub visibility: Option<Visibility>,
    pub is_weak: bool,
    /// Kept even when nothing refers to it.
    pub is_used: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Default,
    Hidden,
    Protected,
}

/// What attributes say of how a kernel is launched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LaunchAttributes {
    pub required_group_size: Option<[u32; 3]>,
    pub group_size_hint: Option<[u32; 3]>,
    pub vector_type_hint: Option<TypeId>,
    pub flat_group_size: Option<Bounds>,
    pub waves_per_eu: Option<Bounds>,
    pub max_groups: Option<[u32; 3]>,
    pub vgprs: Option<NonZeroU32>,
    pub sgprs: Option<NonZeroU32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub min: u32,
    pub max: Option<u32>,
}

#[derive(Debug)]
pub struct Variable {
    /// `None` for a compound literal, an array's run-time length and an unnamed parameter.
    pub name: Option<Symbol>,
    pub ty: QualType,
    pub span: Span,
    pub storage: Storage,
    /// From `aligned` or `_Alignas`. It replaces the type's alignment.
    pub align: Option<Align>,
    /// What `align_value` promises of a parameter's address, or of the base of its buffer.
    pub value_align: Option<Align>,
    /// What an automatic variable is set to when its declaration is reached.
    pub initializer: Option<ExprId>,
    /// The initializer's value: always for static storage, and for a read-only automatic variable
    /// when it is a constant.
    pub constant: Option<Value>,
    pub is_constexpr: bool,
    /// The call that `cleanup` asks for at each way out of the scope.
    pub cleanup: Option<ExprId>,
}

#[derive(Debug)]
pub enum Storage {
    Automatic,
    /// Automatic, and its address is never taken.
    Register,
    Parameter,
    /// Also OpenCL's `local` and `constant` variables in a kernel. A static sampler is never
    /// referred to: its uses hold its value.
    Static(Box<StaticStorage>),
}

#[derive(Debug)]
pub struct StaticStorage {
    pub linkage: Linkage,
    /// The function in whose body the variable is defined.
    pub owner: Option<FunctionId>,
    /// Without an initializer a defined variable is zero, or undefined in local memory.
    pub is_defined: bool,
    pub symbol: SymbolAttributes,
}

impl Function {
    /// One that the compiler declares itself.
    pub(crate) fn external(name: Symbol, ty: TypeId) -> Function {
        Function {
            name,
            ty,
            span: Span::default(),
            linkage: Linkage::External,
            symbol: Default::default(),
            flags: FunctionFlags::empty(),
            launch: Default::default(),
            target: None,
            format: None,
            definition: None,
            library: None,
        }
    }

    pub fn is_kernel(&self) -> bool {
        self.flags.contains(FunctionFlags::KERNEL)
    }

    /// Whether the definition is compiled even when nothing in the unit refers to it.
    pub fn is_root(&self) -> bool {
        self.definition.is_some() && (self.linkage == Linkage::External || self.symbol.is_used)
    }
}

impl Variable {
    pub fn static_storage(&self) -> Option<&StaticStorage> {
        match &self.storage {
            Storage::Static(storage) => Some(storage),
            _ => None,
        }
    }

    /// Whether the definition is compiled even when nothing in the unit refers to it.
    pub fn is_root(&self) -> bool {
        self.static_storage().is_some_and(|storage| {
            storage.is_defined && (storage.linkage == Linkage::External || storage.symbol.is_used)
        })
    }
}
