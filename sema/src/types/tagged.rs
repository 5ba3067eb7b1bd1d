//! Types that a declaration introduces: structs, unions, enums and typedefs.

use amdcc_diagnostics::{Reported, Span};
use amdcc_syntax::Symbol;
use la_arena::Idx;

use super::{Align, IntKind, Layout, QualType, RecordKind};

pub type RecordId = Idx<Record>;
pub type EnumId = Idx<Enum>;
pub type TypedefId = Idx<Typedef>;

#[derive(Debug)]
pub struct Record {
    pub kind: RecordKind,
    pub tag: Option<Symbol>,
    /// The first typedef of a record without a tag, which names it in symbols and metadata.
    pub typedef_name: Option<Symbol>,
    pub span: Span,
    /// `None` while the type is incomplete.
    pub body: Option<RecordBody>,
    /// Whether this stands for a [complex type](super::Types::complex_part).
    pub is_complex: bool,
    /// Set when a member was refused. Uses of the type are then excused, not reported.
    pub(crate) error: Option<Reported>,
}

#[derive(Debug)]
pub struct RecordBody {
    /// Every member in order, unnamed bit-fields too. A flexible array member is the last.
    pub fields: Vec<Field>,
    pub layout: Layout,
    pub(crate) extent: super::Extent,
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// `None` for an anonymous struct or union, and for an unnamed bit-field.
    pub name: Option<Symbol>,
    pub ty: QualType,
    /// In bytes. For a bit-field, the byte that holds its lowest bit.
    pub offset: u64,
    pub bits: Option<BitField>,
    /// What the offset is a multiple of: the type's alignment, or what attributes made of it.
    pub align: Align,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct BitField {
    /// The position of the lowest bit in its byte.
    pub shift: u32,
    pub width: u32,
}

#[derive(Debug)]
pub struct Enum {
    pub tag: Option<Symbol>,
    /// The first typedef of an enum without a tag, which names it in symbols and metadata.
    pub typedef_name: Option<Symbol>,
    pub span: Span,
    /// `None` while the type is incomplete.
    pub underlying: Option<IntKind>,
    /// From `aligned`.
    pub align: Option<Align>,
    pub enumerators: Vec<(Symbol, i128)>,
}

#[derive(Debug)]
pub struct Typedef {
    pub name: Symbol,
    pub ty: QualType,
    /// From `aligned`, which on a typedef may also lower the alignment.
    pub align: Option<Align>,
    /// From `align_value`.
    pub value_align: Option<Align>,
    pub may_alias: bool,
    pub span: Span,
}

impl Record {
    pub fn fields(&self) -> &[Field] {
        self.body.as_ref().map_or(&[], |body| &body.fields)
    }
}

impl Field {
    /// Whether this is an unnamed bit-field, which holds no value.
    pub fn is_padding(&self) -> bool {
        self.name.is_none() && self.bits.is_some()
    }
}
