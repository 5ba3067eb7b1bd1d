//! Typed expressions.

use amdcc_builtins::Builtin;
use amdcc_diagnostics::Span;
use la_arena::Idx;
use thin_vec::ThinVec;

use super::{
    ArithmeticOp, CompareOp, Direction, FunctionId, LogicalOp, StmtId, StringId, VariableId, Yields,
};
use crate::types::{QualType, TypeId};

pub type ExprId = Idx<Expr>;

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    /// Only a place has qualifiers and an address space.
    pub ty: QualType,
    pub category: Category,
    pub span: Span,
}

const _: () = assert!(size_of::<Expr>() <= 48);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Value,
    /// Designates an object or a function: C's lvalue.
    Place,
}

#[derive(Debug)]
pub enum ExprKind {
    /// A literal, an enumerator, or the result of `sizeof` and its like. The bits are extended as
    /// the type's sign says.
    Integer(u64),
    /// Exactly a value of the expression's type.
    Float(f64),
    /// The null pointer of a pointer type, and all zero bits for any other.
    Zero,
    /// As a place, the literal's own array. As a value, the contents of an array that it
    /// initializes, cut or filled with zeros to that array's length.
    String(StringId),
    Variable(VariableId),
    Function(FunctionId),
    /// An unnamed variable. If automatic, it is initialized each time this is evaluated.
    CompoundLiteral(VariableId),

    Dereference(ExprId),
    /// `pointer[index]`, an array having decayed.
    Element {
        pointer: ExprId,
        index: ExprId,
    },
    /// A field by position. A place if the record is one; `p->x` is a member of a dereference.
    Member(ExprId, FieldIndex),
    /// `v.xy`. One lane gives a scalar. A place if the vector is one.
    Swizzle(ExprId, Lanes),
    /// `v[i]`. A place if the vector is one.
    Lane {
        vector: ExprId,
        index: ExprId,
    },

    /// An array that is a member of a struct value decays too, and is then a temporary.
    Convert(Conversion, ExprId),
    AddressOf(ExprId),
    Negate(ExprId),
    Complement(ExprId),
    /// Of a `bool`.
    Not(ExprId),
    /// Both operands have the expression's type, a shift's count too.
    Arithmetic(ArithmeticOp, ExprId, ExprId),
    /// Both operands have one type. Scalars give a `bool`; vectors give -1 or 0 in each lane.
    Compare(CompareOp, ExprId, ExprId),
    /// Of two `bool`s, the second evaluated only if needed.
    Logical(LogicalOp, ExprId, ExprId),
    /// Moves by elements, or by bytes for a pointer to void or a function. Here and in a subscript
    /// the index keeps its own integer type.
    PointerOffset {
        pointer: ExprId,
        direction: Direction,
        index: ExprId,
    },
    /// In elements.
    PointerDifference(ExprId, ExprId),
    Conditional {
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
    },
    /// `?:` with a vector condition: evaluates all three, and picks by each lane's highest bit.
    Select {
        mask: ExprId,
        then: ExprId,
        otherwise: ExprId,
    },
    Comma(ExprId, ExprId),

    /// Evaluates `value` first. The result is what `target` then holds.
    Assign {
        target: ExprId,
        value: ExprId,
    },
    /// `a += b` and `a++`. Evaluates `operand`, loads `target`, and stores `value`, in which both
    /// appear as [`ExprKind::Evaluated`]. Indivisible if the target is atomic.
    Update {
        target: ExprId,
        operand: ExprId,
        value: ExprId,
        yields: Yields,
    },
    /// Evaluates `bound` once, then `body`, in which it appears as [`ExprKind::Evaluated`].
    Bind {
        bound: ExprId,
        body: ExprId,
    },
    /// The value that an enclosing `Update` or `Bind` has already computed for that expression.
    Evaluated(ExprId),

    Call(Callee, ThinVec<ExprId>),
    /// An array, struct or union, from a braced list.
    Aggregate(Box<Aggregate>),
    /// A vector from scalars and shorter vectors of its element type. Lanes left over are zero.
    VectorParts(ThinVec<ExprId>),
    Shuffle(Box<Shuffle>),
    /// `({ ... })`. The result, if any, is evaluated last, inside the block's scope.
    Statements {
        block: StmtId,
        result: Option<ExprId>,
    },
    /// `sizeof` of a variable-length array type.
    SizeOfVariableArray(TypeId),
    /// The handle by which the runtime launches a block, whose body is this function. The first
    /// parameter of that points to the block's literal, and the others into local memory.
    BlockKernel(FunctionId),
    /// The operand is the place of the `va_list`.
    VaArg(ExprId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    /// Reads a place. An atomic is read atomically and gives its plain type.
    Load,
    /// From an array to a pointer to its first element, or from a function to a pointer to it.
    Decay,
    /// The same bits as another type of the same representation.
    Relabel,
    /// By value, between arithmetic types or lane by lane between vectors. To `bool` it tests for
    /// zero.
    Numeric,
    /// From the element type to every lane of a vector.
    Splat,
    /// The same bits, between types of one size. Three lanes count as four, the last undefined.
    Reinterpret,
    /// Between pointer types, perhaps of different address spaces.
    Pointer,
    PointerToBool,
    PointerToInteger,
    IntegerToPointer,
    /// From an `int` constant.
    IntegerToSampler,
    /// To void. The operand is a value, or a place that is not read.
    Discard,
}

#[derive(Clone, Copy, Debug)]
pub enum Callee {
    Function(FunctionId),
    Pointer(ExprId),
    /// Each argument that the builtin's row requires to be constant is an [`ExprKind::Integer`].
    Builtin(Builtin),
}

/// A position in [`Record::fields`](crate::types::Record::fields).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldIndex(pub u32);

/// The lanes that a swizzle names. `.hi` and `.odd` of three lanes name a fourth, which is
/// undefined when read and ignored when written.
pub type Lanes = ThinVec<u16>;

/// Lanes picked from two vectors of one type.
#[derive(Debug)]
pub struct Shuffle {
    pub vectors: [ExprId; 2],
    /// Counted across both. `None` leaves a lane undefined.
    pub picks: Vec<Option<u32>>,
}

/// What is not given is zero, or comes from `base`.
#[derive(Debug)]
pub struct Aggregate {
    /// A whole value that later designators overwrite in part.
    pub base: Option<ExprId>,
    /// By element or field position, ascending. A union has at most one.
    pub parts: Vec<(u64, ExprId)>,
}
