//! Overload resolution, which clang borrows from C++ for `overloadable` and the OpenCL library.
//!
//! Each argument's conversion gets a rank. The best candidate is no worse than any other on every
//! argument, and better on at least one.

use amdcc_syntax::ast::Name;
use la_arena::Idx;

use super::Call;
use crate::check::expr::Implicit;
use crate::check::scope::OverloadSet;
use crate::check::{Checked, Checker, messages};
use crate::tree::ExprId;
use crate::types::{Arity, FloatKind, QualType, TypeId};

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
    pub(super) fn overloaded_call(&mut self, set: Idx<OverloadSet>, call: Call) -> Checked<ExprId> {
        let functions = &self.scopes.overload_sets[set];
        let candidates = functions.iter().map(|&id| {
            let signature = self.signature_of(self.unit.functions[id].ty);
            Candidate { parameters: &signature.parameters, arity: signature.arity }
        });
        match self.resolve(candidates.clone(), call.arguments) {
            Ok(chosen) => self.direct_call(functions[chosen], call),
            Err(Unresolved::NoneViable)
                if let Some(library) = self.library_function(call.name.symbol) =>
            {
                self.library_call(library, call)
            }
            Err(Unresolved::NoneViable) if let [only] = functions[..] => {
                self.direct_call(only, call)
            }
            Err(unresolved) => {
                let forms = self.list_forms(&unresolved, &Vec::from_iter(candidates), call);
                self.refuse_unresolved(&unresolved, forms, call)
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
        // One row of ranks for each viable candidate.
        let (mut viable, mut ranks) = (Vec::new(), Vec::new());
        for (position, candidate) in candidates.enumerate() {
            match self.push_ranks(candidate, arguments, &mut ranks) {
                Some(()) => viable.push(position),
                None => ranks.truncate(viable.len() * arguments.len()),
            }
        }
        let rows = (0..viable.len()).map(|row| &ranks[row * arguments.len()..][..arguments.len()]);
        let is_beaten = |row| rows.clone().any(|other| beats(other, row));
        let unbeaten = viable.iter().zip(rows.clone()).filter(|&(_, row)| !is_beaten(row));
        let unbeaten = Vec::from_iter(unbeaten.map(|(&position, _)| position));
        match unbeaten[..] {
            [] => Err(Unresolved::NoneViable),
            [best] => Ok(best),
            _ => Err(Unresolved::Ambiguous(unbeaten)),
        }
    }

    /// Stops at the first argument that `candidate` cannot take.
    fn push_ranks(
        &self,
        candidate: Candidate,
        arguments: &[ExprId],
        ranks: &mut Vec<Rank>,
    ) -> Option<()> {
        if !candidate.takes(arguments.len()) {
            return None;
        }
        for (index, &argument) in arguments.iter().enumerate() {
            ranks.push(match candidate.parameters.get(index) {
                Some(&parameter) => self.rank(argument, parameter)?,
                None => Rank::Variadic,
            });
        }
        Some(())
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

    /// The candidates that a diagnostic about an unresolved call names.
    pub(super) fn list_forms(
        &self,
        unresolved: &Unresolved,
        candidates: &[Candidate],
        call: Call,
    ) -> String {
        let listed = match unresolved {
            Unresolved::Ambiguous(positions) => {
                positions.iter().map(|&it| candidates[it]).collect()
            }
            Unresolved::NoneViable => self.nearest_candidates(candidates, call.arguments),
        };
        let name = self.unit.names.name(call.name.symbol);
        let form = |it: &Candidate| format!("`{name}({})`", self.spell_list(it.parameters));
        let forms = Vec::from_iter(listed.iter().take(MOST_LISTED).map(form)).join(", ");
        match listed.len().saturating_sub(MOST_LISTED) {
            0 => forms,
            more => format!("{forms} and {more} more"),
        }
    }

    pub(super) fn refuse_unresolved<T>(
        &mut self,
        unresolved: &Unresolved,
        forms: String,
        call: Call,
    ) -> Checked<T> {
        let types = Vec::from_iter(call.arguments.iter().map(|&argument| self.type_of(argument)));
        let Name { symbol, span } = call.name;
        let (name, arguments) = (self.name(symbol), self.spell_list(&types));
        match unresolved {
            Unresolved::Ambiguous(_) => {
                self.fail(span, messages::AmbiguousCall { name, arguments, forms })
            }
            Unresolved::NoneViable => {
                self.misuse(span, messages::NoMatchingOverload { name, arguments, forms }, &types)
            }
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
