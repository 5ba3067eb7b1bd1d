//! Evaluates terms in every work-item of the launch's first work-group.
//!
//! A range cannot tell that `id / 64` is the same across a wave, nor which work-items pass a test.
//! Trying them all can, and gives the warning a work-item to name.

use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Id, Kind, Range, TermId, Terms, Traits};
use crate::tree::{ArithmeticOp, CompareOp};

/// Stand-ins are multiples of this, as bases and sizes tend to be multiples of the wave's size.
const STAND_IN_ALIGNMENT: i128 = 4096;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::gpu_lint) struct Launch {
    pub size: [u32; 3],
    pub wave: u32,
    pub pass: Pass,
}

/// Which pass the enclosing loops are in. One that is not counted stays in its first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::gpu_lint) enum Pass {
    First,
    Last,
}

/// A term's value in one work-item.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::gpu_lint) enum Cell {
    Known(i128),
    /// A stand-in. Work-items with equal stand-ins have equal values.
    Like(i128),
}

pub(in crate::gpu_lint) struct Samples {
    columns: FxHashMap<(Launch, TermId), Rc<[Cell]>>,
    /// How many more cells may be computed. After that, every term is unknown.
    pub allowance: usize,
}

impl Samples {
    pub fn new(allowance: usize) -> Samples {
        Samples { columns: FxHashMap::default(), allowance }
    }

    /// The value of `term` in each work-item, by linear id.
    pub fn column(&mut self, terms: &Terms, launch: Launch, term: TermId) -> Rc<[Cell]> {
        if let Some(column) = self.columns.get(&(launch, term)) {
            return column.clone();
        }
        let items = launch.items();
        let Some(allowance) = self.allowance.checked_sub(items) else {
            return vec![stand_in(()); items].into();
        };
        self.allowance = allowance;
        let column: Rc<[Cell]> = match terms.constant(term) {
            Some(value) => vec![Cell::Known(value); items].into(),
            None if !terms[term].traits.intersects(Traits::SAMPLED) => {
                vec![stand_in(term); items].into()
            }
            None => {
                let mut parts = Vec::new();
                terms.for_each_ingredient(terms[term].kind, |part| {
                    parts.push(self.column(terms, launch, part));
                });
                let cell = |item| launch.cell(terms, term, &parts, item);
                (0..items).map(cell).collect()
            }
        };
        self.columns.insert((launch, term), column.clone());
        column
    }
}

impl Launch {
    pub fn items(self) -> usize {
        self.size.iter().product::<u32>() as usize
    }

    pub fn local_id(self, item: usize) -> [u32; 3] {
        let ([x, y, _], item) = (self.size, item as u32);
        [item % x, item / x % y, item / x / y]
    }

    fn cell(self, terms: &Terms, term: TermId, parts: &[Rc<[Cell]>], item: usize) -> Cell {
        use Cell::{Known, Like};
        let (part, ty) = (|index: usize| parts[index][item], terms[term].ty);
        let opaque =
            || parts.iter().fold(stand_in(term), |mixed, part| stand_in((mixed, part[item])));
        match terms[term].kind {
            Kind::Id(id) => self.id(id, item),
            Kind::Arithmetic(op, ..) => match (op, part(0), part(1)) {
                (ArithmeticOp::ShiftRight, _, Like(_)) => stand_in(term),
                (_, Known(a), Known(b)) => terms.computed(op, ty, a, b).map_or_else(opaque, Known),
                (_, a, b) => terms.computed(op, ty, a.value(), b.value()).map_or_else(opaque, Like),
            },
            Kind::Compare(op, left, right) => match (part(0), part(1)) {
                (Known(a), Known(b)) => {
                    Known((Range::single(a).compare(op, Range::single(b)) == Some(true)).into())
                }
                (a, b) => {
                    // `id < n * unit` is `id / unit < n`.
                    let (lead, bound) = match op {
                        CompareOp::Greater | CompareOp::LessEqual => (b.value() - a.value(), left),
                        _ => (a.value() - b.value(), right),
                    };
                    let is_order = !matches!(op, CompareOp::Equal | CompareOp::NotEqual);
                    let unit = if is_order { self.divisor(terms, bound, 4) } else { 1 };
                    stand_in(lead.div_euclid(unit))
                }
            },
            Kind::Convert(_) => match (part(0), terms.integer(ty)) {
                (Known(value), Some(integer)) => Known(integer.wrap(value)),
                (cell, _) => cell,
            },
            Kind::Not(_) if let Known(truth) = part(0) => Known(1 - truth),
            Kind::Both(..) | Kind::Either(..) => {
                let decisive = Known(matches!(terms[term].kind, Kind::Either(..)).into());
                match (part(0), part(1)) {
                    (a, b) if a == decisive || b == decisive => decisive,
                    (Known(_), other) | (other, Known(_)) => other,
                    _ => opaque(),
                }
            }
            Kind::Select { .. } if let Known(truth) = part(0) => {
                part(if truth != 0 { 1 } else { 2 })
            }
            Kind::Select { .. } if part(1) == part(2) => part(1),
            Kind::Carried { .. } => part(self.pass as usize),
            Kind::Broadcast(_) => {
                let wave = parts[0].chunks(self.wave as usize).nth(item / self.wave as usize);
                let wave = wave.unwrap_or(&parts[0]);
                if wave.iter().all(|&cell| cell == wave[0]) { wave[0] } else { stand_in(wave[0]) }
            }
            _ => opaque(),
        }
    }

    /// A positive number that `term` is a multiple of, as far as `depth` operators show.
    fn divisor(self, terms: &Terms, term: TermId, depth: u32) -> i128 {
        let of = |part| self.divisor(terms, part, depth - 1);
        let divisor = match terms[terms.unconverted(term)].kind {
            _ if let Some(value) = terms.constant(term) => value,
            _ if depth == 0 => 1,
            Kind::Id(Id::GroupSize(axis)) => self.size[usize::from(axis)].into(),
            Kind::Arithmetic(ArithmeticOp::Multiply, a, b) => of(a) * of(b),
            Kind::Arithmetic(ArithmeticOp::ShiftLeft, a, count) => {
                of(a) << terms.constant(count).unwrap_or(0).clamp(0, 31)
            }
            _ => 1,
        };
        if (1..1 << 32).contains(&divisor) { divisor } else { 1 }
    }

    fn id(self, id: Id, item: usize) -> Cell {
        let value = match id {
            Id::Local(axis) | Id::Global(axis) => self.local_id(item)[usize::from(axis)],
            Id::Group => 0,
            Id::GroupSize(axis) => self.size[usize::from(axis)],
            Id::LocalLinear => item as u32,
            Id::Lane => item as u32 % self.wave,
            Id::Wave => item as u32 / self.wave,
            Id::Own => return stand_in(item),
        };
        Cell::Known(value.into())
    }
}

impl Cell {
    pub fn known(self) -> Option<i128> {
        match self {
            Cell::Known(value) => Some(value),
            Cell::Like(_) => None,
        }
    }

    fn value(self) -> i128 {
        let (Cell::Known(value) | Cell::Like(value)) = self;
        value
    }
}

fn stand_in(of: impl std::hash::Hash) -> Cell {
    Cell::Like(STAND_IN_ALIGNMENT * i128::from(1 + FxBuildHasher.hash_one(of) % 65521))
}
