//! What is known of a value: a term over the work-item's coordinates and over unknowns.
//!
//! Terms are never simplified, so a rule can see how a constant was written. A term is a constant
//! when its range has one member. Ids rise with time, which tells a wrapper's terms from its caller's.

mod operators;
mod range;
mod record;
mod sample;

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

pub(super) use self::range::Range;
pub(super) use self::record::Bytes;
use self::record::Piece;
pub(super) use self::sample::{Cell, Launch, Pass, Samples};
use crate::tree::{ArithmeticOp, CompareOp, ExprId, Unit, VariableId};
use crate::types::{Integer, QualType, TypeId};

/// A deeper term keeps only its range, which bounds all recursion over terms.
const MAX_DEPTH: u8 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct TermId(NonZeroU32);

#[derive(Clone, Copy)]
pub(super) struct Term {
    pub kind: Kind,
    pub ty: TypeId,
    /// The expression that gave it.
    pub expr: ExprId,
    pub range: Range,
    pub traits: Traits,
    /// An ingredient that differs between work-items of itself.
    pub lane_origin: Option<TermId>,
    pub oldest_ingredient: TermId,
    depth: u8,
}

const _: () = assert!(size_of::<Term>() <= 80);

#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// The same in all work-items. So is whatever is not understood, which keeps the rules quiet.
    Unknown,
    /// What this variable, or a part of it, holds before anything is stored there.
    Unset(VariableId),
    /// An aggregate whose bytes are all 0.
    Zeros,
    Id(Id),
    /// Some function of two terms.
    Derived(TermId, TermId),
    Arithmetic(ArithmeticOp, TermId, TermId),
    Compare(CompareOp, TermId, TermId),
    Not(TermId),
    Both(TermId, TermId),
    Either(TermId, TermId),
    Select {
        condition: TermId,
        then: TermId,
        otherwise: TermId,
    },
    /// From one integer type to another.
    Convert(TermId),
    /// From a float to an integer, by value.
    Truncate(TermId),
    /// A float's bits, as an integer.
    Bits(TermId),
    /// A variable that a loop changes, in the loop's first and last pass.
    Carried {
        first: TermId,
        last: TermId,
    },
    /// One lane's value, in the whole wave.
    Broadcast(TermId),
    /// Another lane's value.
    Shuffled(TermId),
    /// Read at this offset from a buffer, which holds that type if its base says so.
    Fetched(TermId, Option<TypeId>),
    Pointer(Address),
    Descriptor(Descriptor),
    /// An array, struct, union or vector, by a run of the arena's pieces.
    Record {
        start: u32,
        len: u32,
    },
    /// The condition of a path that ends the program, and so parts no work-items.
    Halted,
}

/// What the launch decides.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Id {
    Local(u8),
    Global(u8),
    Group,
    GroupSize(u8),
    LocalLinear,
    Lane,
    Wave,
    /// Unknown, and different in each work-item.
    Own,
}

#[derive(Clone, Copy)]
pub(super) struct Address {
    pub origin: Origin,
    /// The byte offset is the sum of these two.
    pub bytes: u64,
    pub index: Option<TermId>,
}

#[derive(Clone, Copy)]
pub(super) enum Origin {
    Variable(VariableId),
    /// Another pointer, with what it pointed to before any conversion.
    Pointer(TermId, QualType),
}

/// The operands of `make_buffer_rsrc`.
#[derive(Clone, Copy)]
pub(super) struct Descriptor {
    pub base: TermId,
    pub stride: TermId,
    pub size: TermId,
    pub flags: TermId,
    /// It has had a warning, which would explain those about its accesses.
    pub is_faulty: bool,
}

bitflags::bitflags! {
    /// What a term inherits from its ingredients.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) struct Traits: u8 {
        const LOCAL_ID = 1;
        const GROUP_ID = 1 << 1;
        const LOOP_PASS = 1 << 2;
        /// The program has made it the same across each wave.
        const PER_WAVE = 1 << 3;
        /// A constant that only the linker or the optimizer knows, such as a device library's
        /// processor number, or the memory that a generic pointer is in.
        const FOLDED_LATER = 1 << 4;
        /// It has 64 bits by the program's choice, unlike a `size_t` that counts work-items.
        const WIDE = 1 << 5;
        const LANE_MASK = 1 << 6;
        const SAMPLED = Self::LOCAL_ID.bits() | Self::GROUP_ID.bits() | Self::LOOP_PASS.bits();
    }
}

pub(super) struct Terms<'a> {
    unit: &'a Unit,
    terms: Vec<Term>,
    pieces: Vec<Piece>,
}

impl<'a> Terms<'a> {
    pub fn new(unit: &'a Unit) -> Terms<'a> {
        Terms { unit, terms: Vec::new(), pieces: Vec::new() }
    }

    pub fn next_id(&self) -> TermId {
        TermId(NonZeroU32::MIN.saturating_add(self.terms.len() as u32))
    }

    pub fn len(&self) -> usize {
        self.terms.len()
    }

    /// A term that may have any value of its type.
    pub fn add(&mut self, kind: Kind, ty: TypeId, expr: ExprId) -> TermId {
        self.bounded(kind, ty, expr, Range::ANY)
    }

    /// A `range` that the type does not hold says nothing, since values wrap.
    pub fn bounded(&mut self, kind: Kind, ty: TypeId, expr: ExprId, range: Range) -> TermId {
        let (id, integer) = (self.next_id(), self.integer(ty));
        let whole = integer.map_or(Range::ANY, Range::of);
        let range = if integer.is_some() && range.is_within(whole) { range } else { whole };
        let traits = kind.own_traits();
        let mut term = Term {
            kind,
            ty,
            expr,
            range,
            traits,
            lane_origin: None,
            oldest_ingredient: id,
            depth: 0,
        };
        self.for_each_ingredient(kind, |part| term.inherit(&self[part]));
        if matches!(kind, Kind::Id(id) if id.is_per_lane()) {
            term.lane_origin = Some(id);
        }
        if integer.is_none_or(|it| it.bits < 64) {
            term.traits -= Traits::WIDE | Traits::LANE_MASK;
        } else if !kind.keeps_lane_bits() {
            term.traits -= Traits::LANE_MASK;
        }
        if term.depth == MAX_DEPTH {
            (term.kind, term.lane_origin, term.depth) = (Kind::Unknown, None, 0);
        }
        if range.constant().is_some() {
            (term.traits, term.lane_origin) = (Traits::empty(), None);
        }
        self.terms.push(term);
        id
    }

    pub fn number(&mut self, value: i128, ty: TypeId, expr: ExprId) -> TermId {
        self.bounded(Kind::Unknown, ty, expr, Range::single(value))
    }

    /// Some function of `term`.
    pub fn derived(&mut self, term: TermId, ty: TypeId, expr: ExprId) -> TermId {
        self.add(Kind::Derived(term, term), ty, expr)
    }

    /// Keeps only which work-items agree on `term`.
    pub fn blurred(&mut self, term: TermId) -> TermId {
        self.derived(term, self[term].ty, self[term].expr)
    }

    /// A value that comes from outside, and may fill its type.
    pub fn input(&mut self, kind: Kind, ty: TypeId, expr: ExprId) -> TermId {
        let term = self.add(kind, ty, expr);
        if self.integer(ty).is_some_and(|it| it.bits == 64) {
            self[term].traits |= Traits::WIDE;
        }
        term
    }

    pub fn constant(&self, term: TermId) -> Option<i128> {
        self[term].range.constant()
    }

    /// `None` for an integer wider than 64 bits too.
    pub fn integer(&self, ty: TypeId) -> Option<Integer> {
        self.unit.types.integer(ty).filter(|it| it.bits <= 64)
    }

    /// The width of an integer term.
    pub fn bits(&self, term: TermId) -> Option<u32> {
        self.integer(self[term].ty).map(|it| it.bits)
    }

    pub fn offset(&self, address: Address) -> Option<u64> {
        let index = address.index.map_or(Some(0), |index| self.constant(index))?;
        Some(address.bytes.wrapping_add(index as u64))
    }

    /// Where a pointer points.
    pub fn address(&self, pointer: TermId) -> Address {
        if let Kind::Pointer(address) = self[pointer].kind {
            return address;
        }
        let pointee = self.unit.types.pointee(self[pointer].ty).unwrap_or(TypeId::VOID.into());
        Address::of(Origin::Pointer(pointer, pointee))
    }

    fn for_each_ingredient(&self, kind: Kind, mut visit: impl FnMut(TermId)) {
        use Kind::*;
        let mut each = |parts: &[TermId]| parts.iter().for_each(|&part| visit(part));
        match kind {
            // Shuffles often end with one value in all lanes.
            Unknown | Unset(_) | Zeros | Id(_) | Shuffled(_) | Halted => {}
            Not(a) | Convert(a) | Truncate(a) | Bits(a) | Broadcast(a) | Fetched(a, _) => {
                each(&[a])
            }
            Derived(a, b)
            | Arithmetic(_, a, b)
            | Compare(_, a, b)
            | Both(a, b)
            | Either(a, b)
            | Carried { first: a, last: b } => each(&[a, b]),
            Select { condition, then, otherwise } => each(&[condition, then, otherwise]),
            Descriptor(it) => each(&[it.base, it.stride, it.size, it.flags]),
            Pointer(Address { origin, index, .. }) => {
                each(index.as_slice());
                if let Origin::Pointer(pointer, _) = origin {
                    each(&[pointer]);
                }
            }
            Record { start, len } => {
                self.pieces[start as usize..][..len as usize]
                    .iter()
                    .for_each(|it| each(&[it.term]));
            }
        }
    }
}

impl Term {
    fn inherit(&mut self, part: &Term) {
        self.traits |= part.traits;
        self.lane_origin = part.lane_origin.or(self.lane_origin);
        self.oldest_ingredient = self.oldest_ingredient.min(part.oldest_ingredient);
        self.depth = self.depth.max(part.depth + 1);
    }
}

impl Kind {
    fn own_traits(self) -> Traits {
        match self {
            Kind::Id(Id::Global(_) | Id::Group | Id::GroupSize(_)) => Traits::GROUP_ID,
            Kind::Id(_) => Traits::LOCAL_ID,
            Kind::Carried { .. } => Traits::LOOP_PASS,
            Kind::Broadcast(_) => Traits::PER_WAVE,
            _ => Traits::empty(),
        }
    }

    fn keeps_lane_bits(self) -> bool {
        use ArithmeticOp::{And, Or, Xor};
        matches!(
            self,
            Kind::Arithmetic(And | Or | Xor, ..)
                | Kind::Convert(_)
                | Kind::Select { .. }
                | Kind::Carried { .. }
        )
    }
}

impl Id {
    fn is_per_lane(self) -> bool {
        !matches!(self, Id::Group | Id::GroupSize(_))
    }
}

impl Address {
    pub fn of(origin: Origin) -> Address {
        Address { origin, bytes: 0, index: None }
    }

    pub fn plus(self, bytes: u64) -> Address {
        Address { bytes: self.bytes.wrapping_add(bytes), ..self }
    }
}

impl Index<TermId> for Terms<'_> {
    type Output = Term;

    fn index(&self, id: TermId) -> &Term {
        &self.terms[id.0.get() as usize - 1]
    }
}

impl IndexMut<TermId> for Terms<'_> {
    fn index_mut(&mut self, id: TermId) -> &mut Term {
        &mut self.terms[id.0.get() as usize - 1]
    }
}
