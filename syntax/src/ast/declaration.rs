//! Declarations, declarators and type names.

use amdcc_diagnostics::{Reported, Span};

use super::{Block, ExprId, Initializer, Name, Pragma, Spanned, StringLiteral, TypeOrExpr};
use crate::Interner;
use crate::symbol::bare;

#[derive(Debug)]
pub struct Declaration {
    pub specifiers: Specifiers,
    pub declarators: Vec<InitDeclarator>,
}

#[derive(Debug)]
pub struct InitDeclarator {
    pub declarator: Declarator,
    pub asm_label: Option<StringLiteral>,
    pub initializer: Option<Initializer>,
}

#[derive(Debug)]
pub struct FunctionDefinition {
    pub specifiers: Specifiers,
    pub declarator: Declarator,
    /// What stands between an identifier list and the body: `int f(a) int a; { ... }`.
    pub parameter_declarations: Vec<Declaration>,
    pub body: Block,
}

#[derive(Debug)]
pub struct StaticAssert {
    pub condition: ExprId,
    pub message: Option<StringLiteral>,
}

#[derive(Debug)]
pub struct TypeName {
    pub specifiers: Specifiers,
    pub declarator: Declarator,
    pub span: Span,
}

/// Everything before the declarators. The parser has already refused contradictions among them.
#[derive(Debug)]
pub struct Specifiers {
    pub base: BaseType,
    pub is_complex: bool,
    pub qualifiers: Qualifiers,
    pub storage: Option<Spanned<StorageClass>>,
    pub is_constexpr: bool,
    pub function: FunctionSpecifiers,
    pub attributes: Vec<Attribute>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StorageClass {
    Typedef,
    Extern,
    Static,
    Auto,
    Register,
}

impl StorageClass {
    pub fn spelling(self) -> &'static str {
        match self {
            StorageClass::Typedef => "typedef",
            StorageClass::Extern => "extern",
            StorageClass::Static => "static",
            StorageClass::Auto => "auto",
            StorageClass::Register => "register",
        }
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct FunctionSpecifiers: u8 {
        const INLINE = 1;
        const NORETURN = 1 << 1;
        const KERNEL = 1 << 2;
    }

    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Cvr: u8 {
        const CONST = 1;
        const VOLATILE = 1 << 1;
        const RESTRICT = 1 << 2;
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Qualifiers {
    pub cvr: Cvr,
    pub atomic: bool,
    /// The type is that of a pipe's packets.
    pub pipe: bool,
    pub space: Option<Spanned<NamedSpace>>,
    pub access: Option<Spanned<Access>>,
}

/// An address space that OpenCL has a keyword for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NamedSpace {
    Global,
    Local,
    Constant,
    Private,
    Generic,
}

/// What a function may do with an image or a pipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    ReadOnly,
    WriteOnly,
    ReadWrite,
}

impl Access {
    pub fn spelling(self) -> &'static str {
        match self {
            Access::ReadOnly => "read_only",
            Access::WriteOnly => "write_only",
            Access::ReadWrite => "read_write",
        }
    }
}

#[derive(Debug)]
pub enum BaseType {
    Basic(BasicType),
    Typedef(Name),
    Record(Box<RecordSpecifier>),
    Enum(Box<EnumSpecifier>),
    Typeof(TypeOrExpr),
    TypeofUnqual(TypeOrExpr),
    /// `_Atomic(T)`
    Atomic(Box<TypeName>),
    /// `__auto_type`, or C23's `auto`.
    Inferred,
    /// No type was written, which once meant `int`.
    Missing,
    /// A name that stands where a type must, but names none.
    Unknown(Name),
    Error(Reported),
}

/// A type that keywords alone spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BasicType {
    Void,
    Int(IntKind),
    Float(FloatKind),
    BitInt { width: ExprId, is_signed: bool },
}

/// The integer types, the standard ones in order of rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IntKind {
    Bool,
    Char,
    SignedChar,
    UnsignedChar,
    Short,
    UnsignedShort,
    Int,
    UnsignedInt,
    Long,
    UnsignedLong,
    LongLong,
    UnsignedLongLong,
    Int128,
    UnsignedInt128,
    /// `_BitInt(N)`, whose rank goes by its width of 1 to 128 bits.
    Precise(u8),
    UnsignedPrecise(u8),
}

/// The floating types, in order of rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FloatKind {
    BFloat16,
    Float16,
    /// OpenCL's `half`. C spells it `__fp16` and computes with it as `float`.
    Half,
    Float,
    Double,
    LongDouble,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordKind {
    Struct,
    Union,
}

impl RecordKind {
    pub fn spelling(self) -> &'static str {
        match self {
            RecordKind::Struct => "struct",
            RecordKind::Union => "union",
        }
    }
}

#[derive(Debug)]
pub struct RecordSpecifier {
    pub kind: RecordKind,
    pub keyword: Span,
    pub tag: Option<Name>,
    pub members: Option<Vec<Member>>,
    pub attributes: Vec<Attribute>,
}

#[derive(Debug)]
pub enum Member {
    /// With no declarators, an anonymous struct or union.
    Fields(Specifiers, Vec<FieldDeclarator>),
    StaticAssert(StaticAssert),
    Pragma(Pragma),
    Error(Reported),
}

#[derive(Debug)]
pub struct FieldDeclarator {
    pub declarator: Declarator,
    pub width: Option<ExprId>,
}

#[derive(Debug)]
pub struct EnumSpecifier {
    pub keyword: Span,
    pub tag: Option<Name>,
    /// `enum e : unsigned char`
    pub underlying: Option<TypeName>,
    pub enumerators: Option<Vec<Enumerator>>,
    pub attributes: Vec<Attribute>,
}

#[derive(Debug)]
pub struct Enumerator {
    pub name: Name,
    pub value: Option<ExprId>,
}

#[derive(Debug, Default)]
pub struct Declarator {
    pub name: Option<Name>,
    /// From the name outwards: `*a[3]` is an array, then a pointer.
    pub derivations: Vec<Spanned<Derivation>>,
    pub attributes: Vec<Attribute>,
    /// Set when the rest of the declarator did not parse. The name still enters scope.
    pub error: Option<Reported>,
}

#[derive(Debug)]
pub enum Derivation {
    Pointer(Qualifiers, Vec<Attribute>),
    /// `^`, which makes the type of a block from that of a function.
    Block(Qualifiers, Vec<Attribute>),
    /// Only a parameter may have qualifiers or `static` in its brackets.
    Array {
        length: ArrayLength,
        qualifiers: Qualifiers,
        is_static: bool,
    },
    Function(Parameters),
}

#[derive(Clone, Copy, Debug)]
pub enum ArrayLength {
    Unknown,
    /// `[*]`
    Unspecified,
    Expr(ExprId),
}

#[derive(Debug)]
pub struct Parameters {
    pub list: Vec<Parameter>,
    /// The identifier list of an old-style definition, which has no `list`.
    pub names: Vec<Name>,
    pub arity: Arity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arity {
    Fixed,
    Variadic,
    /// `f()` in C, which says nothing of the parameters.
    Unspecified,
}

#[derive(Debug)]
pub struct Parameter {
    pub specifiers: Specifiers,
    pub declarator: Declarator,
}

#[derive(Debug)]
pub struct Attribute {
    /// As written, so perhaps between double underscores. `_Alignas` is an attribute of that name.
    pub name: Name,
    pub arguments: Vec<TypeOrExpr>,
}

impl Attribute {
    /// The name without the underscores of `__name__`.
    pub fn word<'a>(&self, interner: &'a Interner) -> &'a str {
        bare(interner.name(self.name.symbol))
    }
}

impl Declarator {
    /// The parameters, if this declares a function without the help of a typedef.
    pub fn parameters(&self) -> Option<&Parameters> {
        match &self.derivations.first()?.node {
            Derivation::Function(parameters) => Some(parameters),
            _ => None,
        }
    }
}
