//! Overload resolution, which clang borrows from C++ for `overloadable` and the OpenCL library.
//!
//! Each argument's conversion gets a rank. The best candidate is no worse than any other on every
//! argument, and better on at least one.

use amdcc_builtins::library::LibraryFunction;
use amdcc_diagnostics::Reported;

use super::Call;
use crate::check::expr::Implicit;
use crate::check::{Checked, Checker, messages};
use crate::tree::{ExprId, FunctionId};
use crate::types::{Arity, FloatKind, QualType, Signature, TypeId};

/// How many candidates a diagnostic lists.
const MOST_LISTED: usize = 4;

/// From best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// The same type, but for this many qualifiers added to a pointee.
    Exact(u8),
    Promotion,
    Conversion,
    /// To a pointer to `void`, with this many qualifiers added.
    ToVoid(u8),
    PointerToBool,
    ComplexAndReal,
    Splat,
    /// Allowed by C's assignment, but not by C++.
    OnlyInC,
    IncompatiblePointer,
    Variadic,
}

#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub parameters: &'a [TypeId],
    pub arity: Arity,
}

pub(super) enum Unresolved {
    NoneViable,
    /// The candidates that no other beats.
    Ambiguous(Vec<usize>),
}

impl Checker<'_> {
    /// The program's own overloads hide the library's, unless none of them can take the arguments.
    pub(super) fn overloaded_call(
        &mut self,
        functions: &[FunctionId],
        library: Option<LibraryFunction>,
        call: Call,
    ) -> Checked<ExprId> {
        let signatures: Vec<Signature> = functions
            .iter()
            .filter_map(|&id| self.types().signature(self.unit.functions[id].ty).cloned())
            .collect();
        let candidates = signatures.iter().map(|signature| Candidate {
            parameters: &signature.parameters,
            arity: signature.arity,
        });
        match (self.resolve(candidates.clone(), call.arguments), library) {
            (Ok(chosen), _) => self.direct_call(functions[chosen], call),
            (Err(Unresolved::NoneViable), Some(library)) => self.library_call(library, call),
            (Err(Unresolved::NoneViable), None) if functions.len() == 1 => {
                self.direct_call(functions[0], call)
            }
            (Err(unresolved), _) => {
                Err(self.report_unresolved(unresolved, &candidates.collect::<Vec<_>>(), call))
            }
        }
    }

    /// The position of the best candidate.
    pub(super) fn resolve<'c>(
        &self,
        candidates: impl Iterator<Item = Candidate<'c>> + Clone,
        arguments: &[ExprId],
    ) -> Result<usize, Unresolved> {
        let is_exact = |candidate: Candidate| {
            candidate.parameters.len() == arguments.len()
                && candidate
                    .parameters
                    .iter()
                    .zip(arguments)
                    .all(|(&ty, &argument)| self.types().same(ty, self.type_of(argument)))
        };
        if let Some(exact) = candidates.clone().position(is_exact) {
            return Ok(exact);
        }
        let viable: Vec<(usize, Vec<Rank>)> = candidates
            .enumerate()
            .filter_map(|(position, candidate)| Some((position, self.ranks(candidate, arguments)?)))
            .collect();
        let unbeaten =
            viable.iter().filter(|(_, ranks)| !viable.iter().any(|(_, other)| beats(other, ranks)));
        match unbeaten.map(|&(position, _)| position).collect::<Vec<_>>() {
            none if none.is_empty() => Err(Unresolved::NoneViable),
            one if one.len() == 1 => Ok(one[0]),
            several => Err(Unresolved::Ambiguous(several)),
        }
    }

    fn ranks(&self, candidate: Candidate, arguments: &[ExprId]) -> Option<Vec<Rank>> {
        let rank = |(index, &argument): (usize, &ExprId)| match candidate.parameters.get(index) {
            Some(&parameter) => self.rank(argument, parameter),
            None => Some(Rank::Variadic),
        };
        candidate
            .takes(arguments.len())
            .then(|| arguments.iter().enumerate().map(rank).collect())?
    }

    fn rank(&self, argument: ExprId, to: TypeId) -> Option<Rank> {
        Some(match self.classify(argument, to)? {
            Implicit::Same => Rank::Exact(0),
            Implicit::Numeric
                if self.types().is_complex(to)
                    != self.types().is_complex(self.type_of(argument)) =>
            {
                Rank::ComplexAndReal
            }
            Implicit::Numeric if self.is_promotion(argument, to) => Rank::Promotion,
            Implicit::Numeric | Implicit::Relabel | Implicit::Reinterpret | Implicit::Sampler => {
                Rank::Conversion
            }
            Implicit::Null if self.types().is_integer(self.type_of(argument)) => Rank::Conversion,
            Implicit::Null | Implicit::Pointer(None) => self.pointer_rank(argument, to),
            Implicit::Pointer(Some(_)) => Rank::IncompatiblePointer,
            Implicit::PointerToBool => Rank::PointerToBool,
            Implicit::Splat => Rank::Splat,
            Implicit::PointerToInteger | Implicit::IntegerToPointer => return None,
        })
    }

    fn is_promotion(&self, argument: ExprId, to: TypeId) -> bool {
        let types = self.types();
        match types.float_kind(self.type_of(argument)).zip(types.float_kind(to)) {
            Some(
                (FloatKind::Float, FloatKind::Double)
                | (FloatKind::Float | FloatKind::Double, FloatKind::LongDouble),
            ) => true,
            _ => types.same(self.promoted_type(argument), to),
        }
    }

    fn pointer_rank(&self, argument: ExprId, to: TypeId) -> Rank {
        let (types, from) = (self.types(), self.pointee_of(argument));
        let added = |to: QualType| {
            (to.cvr - from.cvr).bits().count_ones() as u8 + u8::from(from.space != to.space)
        };
        match types.pointee(to) {
            Some(to) if types.same(from.id, to.id) && to.space.encloses(from.space) => {
                Rank::Exact(added(to))
            }
            Some(to) if types.is_void(to.id) => Rank::ToVoid(added(to)),
            Some(_) if types.is_void(from.id) => Rank::OnlyInC,
            _ => Rank::Conversion,
        }
    }

    pub(super) fn report_unresolved(
        &mut self,
        unresolved: Unresolved,
        candidates: &[Candidate],
        call: Call,
    ) -> Reported {
        let types: Vec<_> = call.arguments.iter().map(|&argument| self.type_of(argument)).collect();
        let (name, arguments) = (self.name(call.name.symbol), self.spell_list(&types));
        let (listed, is_ambiguous) = match unresolved {
            Unresolved::Ambiguous(positions) => {
                (positions.into_iter().map(|position| candidates[position]).collect(), true)
            }
            Unresolved::NoneViable => (self.nearest_candidates(candidates, call.arguments), false),
        };
        let forms = listed
            .iter()
            .take(MOST_LISTED)
            .map(|candidate| format!("`{name}({})`", self.spell_list(candidate.parameters)));
        let more = if listed.len() > MOST_LISTED {
            format!(" and {} more", listed.len() - MOST_LISTED)
        } else {
            String::new()
        };
        let forms = forms.collect::<Vec<_>>().join(", ") + &more;
        if is_ambiguous {
            self.report(call.name.span, messages::AmbiguousCall { name, arguments, forms })
                .reported()
        } else {
            self.report_misuse(
                call.name.span,
                messages::NoMatchingOverload { name, arguments, forms },
                &types,
            )
            .reported()
        }
    }

    /// Those that take the most arguments as they are, and then the most with a conversion.
    fn nearest_candidates<'c>(
        &self,
        candidates: &[Candidate<'c>],
        arguments: &[ExprId],
    ) -> Vec<Candidate<'c>> {
        let lanes = |ty| self.types().lane_count(ty);
        let closeness = |candidate: &Candidate| {
            let pairs = || candidate.parameters.iter().zip(arguments);
            let exact = pairs()
                .filter(|&(&ty, &argument)| matches!(self.rank(argument, ty), Some(Rank::Exact(_))))
                .count();
            let convertible =
                pairs().filter(|&(&ty, &argument)| self.rank(argument, ty).is_some()).count();
            let same_shape = pairs()
                .filter(|&(&ty, &argument)| lanes(ty) == lanes(self.type_of(argument)))
                .count();
            (candidate.takes(arguments.len()), exact, same_shape, convertible)
        };
        let best = candidates.iter().map(closeness).max();
        candidates.iter().copied().filter(|candidate| Some(closeness(candidate)) == best).collect()
    }

    fn spell_list(&self, types: &[TypeId]) -> String {
        types.iter().map(|&ty| self.unit.spell(ty).to_string()).collect::<Vec<_>>().join(", ")
    }
}

/// Fewer incompatible pointers win outright, so `atomic_add(uint_pointer, 1)` is not ambiguous.
fn beats(a: &[Rank], b: &[Rank]) -> bool {
    let pairs = || a.iter().zip(b);
    let flaws =
        || pairs().map(|(&a, &b)| (a == Rank::IncompatiblePointer, b == Rank::IncompatiblePointer));
    if flaws().any(|(a, b)| a != b) {
        return flaws().all(|(a, b)| a <= b);
    }
    a != b && pairs().all(|(a, b)| a <= b)
}

impl Candidate<'_> {
    fn takes(self, count: usize) -> bool {
        count == self.parameters.len()
            || (count > self.parameters.len() && self.arity != Arity::Fixed)
    }
}
