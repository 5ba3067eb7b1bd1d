//! Builtins that no prototype describes.

use std::ops::RangeInclusive;

use amdcc_builtins::{Builtin, DescriptorLayout, Lanewise, Special};
use amdcc_diagnostics::Span;
use amdcc_syntax::{CStandard, ast};

use crate::check::{Checked, Checker, check_all, messages};
use crate::tree::{Callee, ExprId, ExprKind};
use crate::types::{Arity, TypeId};

impl Checker<'_> {
    pub(super) fn special_builtin_call(
        &mut self,
        builtin: Builtin,
        special: Special,
        arguments: &[ast::ExprId],
        span: Span,
    ) -> Checked<ExprId> {
        let values = match special {
            Special::VaStart | Special::VaEnd | Special::VaCopy => {
                check_all(arguments.iter().map(|&argument| self.expr(argument)))?
            }
            _ => self.values(arguments)?,
        };
        let (callee, counts) = (Callee::Builtin(builtin), argument_counts(special));
        let names_last =
            special == Special::VaStart && !self.dialect.language.is_c_from(CStandard::C23);
        let count = if names_last { 2 } else { values.len().clamp(*counts.start(), *counts.end()) };
        self.check_argument_count(callee, count, Arity::Fixed, &values, span)?;
        let (arguments, result) = match special {
            Special::ShuffleVector if count == 2 => self.shuffle_by_vector(values[0], values[1])?,
            Special::ShuffleVector => return self.shuffle(&values, span),
            Special::ConstantP => return Ok(self.constant_p(callee, values[0], span)),
            Special::ClassifyType => return Ok(self.classify_type(values[0], span)),
            Special::Source(fact) => return self.source_fact(fact, span),
            Special::ObjectSize(_) => return self.object_size(callee, values[0], values[1], span),
            Special::Align(aligning) => return self.aligned(aligning, values[0], values[1], span),
            Special::Complex => return self.made_complex(values[0], values[1], span),
            Special::Conjugate(part) | Special::ImaginaryPart(part) | Special::RealPart(part) => {
                return self.complex_builtin(special, part, values[0], span);
            }
            Special::AnyValue => return self.any_value(values[0], span),
            Special::Printf => return self.builtin_printf(builtin, &values, span),
            Special::LockFree => return self.lock_free(values[0], span),
            Special::RawBufferFlags => {
                let flags = self.target.ask(|it| DescriptorLayout::of(it.processor()).raw_flags());
                return Ok(self.integer(flags.into(), TypeId::INT, span));
            }
            Special::HalfLoad(wide) => return self.half_load(values[0], wide, span),
            Special::HalfStore(wide) => return self.half_store(values[0], values[1], wide, span),
            Special::Alloca => self.alloca(values[0])?,
            Special::AssumeAligned => self.assume_aligned(&values)?,
            Special::Atomic(atomic) => self.atomic_arguments(atomic, &values)?,
            Special::Classify(mask) => self.class_test(mask, &values)?,
            Special::CompareFloats(_) => self.float_comparison(values[0], values[1])?,
            Special::CountBits(_) => self.bit_count(&values)?,
            Special::Elementwise(operation) => self.elementwise(operation, &values)?,
            Special::FpClassify | Special::InfinitySign | Special::SignBit => {
                self.float_query(&values)?
            }
            Special::NontemporalLoad => (values.clone(), self.nontemporal_object(values[0])?.id),
            Special::NontemporalStore => self.nontemporal_store(values[0], values[1])?,
            Special::Overflow(_) => self.overflow(&values)?,
            Special::Prefetch => self.prefetch(&values)?,
            Special::Reduce(reduction) => self.reduction(reduction, values[0])?,
            Special::VaStart
                if !self
                    .body
                    .as_ref()
                    .is_some_and(|body| body.heading.arity == Arity::Variadic) =>
            {
                return self.fail(span, messages::NotVariadic);
            }
            Special::VaStart | Special::VaEnd => (vec![self.va_list(values[0])?], TypeId::VOID),
            Special::VaCopy => {
                (vec![self.va_list(values[0])?, self.va_list(values[1])?], TypeId::VOID)
            }
        };
        Ok(self.add(ExprKind::Call(callee, arguments.into()), result, span))
    }
}

fn argument_counts(special: Special) -> RangeInclusive<usize> {
    use Special::*;
    let exactly = match special {
        CountBits(Lanewise::LeadingZeros | Lanewise::TrailingZeros)
        | Elementwise(Lanewise::LeadingZeros | Lanewise::TrailingZeros)
        | LockFree
        | VaStart => return 1..=2,
        AssumeAligned => return 2..=3,
        Prefetch => return 1..=3,
        Printf => return 1..=usize::MAX,
        ShuffleVector => return 2..=usize::MAX,
        Atomic(atomic) => atomic.parameters().len(),
        CountBits(operation) | Elementwise(operation) => operation.arity(),
        Alloca | AnyValue | Classify(Some(_)) | ConstantP | InfinitySign | NontemporalLoad
        | Reduce(_) | SignBit | VaEnd => 1,
        Classify(None) | CompareFloats(_) | NontemporalStore | VaCopy | Complex => 2,
        Conjugate(_) | ImaginaryPart(_) | RealPart(_) => 1,
        ClassifyType | HalfLoad(_) => 1,
        Align(_) | HalfStore(_) | ObjectSize(_) => 2,
        RawBufferFlags | Source(_) => 0,
        Overflow(_) => 3,
        FpClassify => 6,
    };
    exactly..=exactly
}
