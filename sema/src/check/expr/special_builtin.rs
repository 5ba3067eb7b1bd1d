//! Builtins that no prototype describes.

use std::ops::RangeInclusive;

use amdcc_builtins::{Builtin, DescriptorLayout, Lanewise, Special};
use amdcc_diagnostics::Span;
use amdcc_syntax::{CStandard, ast};

use super::Purpose;
use super::atomic_builtin::is_lock_free;
use crate::check::predeclared::VA_LIST;
use crate::check::{Checked, Checker, check_all, messages};
use crate::tree::{Callee, Category, ExprId, ExprKind};
use crate::types::{AddressSpace, Align, Arity, Cvr, QualType, Type, TypeId, Vector};

/// The arguments of a call as the tree holds them, and the type of its result.
pub(super) type Typed = (Vec<ExprId>, TypeId);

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
                if !self.body.as_ref().is_some_and(|body| body.arity == Arity::Variadic) =>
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

    fn any_value(&mut self, like: ExprId, span: Span) -> Checked<ExprId> {
        let ty = self.type_of(like);
        if !self.types().is_arithmetic(self.types().lane(ty)) {
            return self.wrong_operand(like, "a number or a vector");
        }
        Ok(self.add(ExprKind::Zero, ty, span))
    }

    fn lock_free(&mut self, size: ExprId, span: Span) -> Checked<ExprId> {
        let Some(bytes) = self.unit.evaluate_integer(size) else {
            return self.wrong_operand(size, "a constant size");
        };
        Ok(self.integer(is_lock_free(bytes as u64).into(), TypeId::BOOL, span))
    }

    fn alloca(&mut self, size: ExprId) -> Checked<Typed> {
        let size = self.convert(size, TypeId::SIZE, Purpose::Argument(0))?;
        let bytes = QualType::from(TypeId::VOID).in_space(self.dialect.automatic_space());
        Ok((vec![size], self.unit.types.pointer_to(bytes)))
    }

    /// Unless the call says otherwise, it is for a read, and the data stays in every cache.
    fn prefetch(&mut self, values: &[ExprId]) -> Checked<Typed> {
        self.accessed_through(values[0])?;
        let mut arguments = vec![values[0]];
        for (index, default, most) in [(1, 0, 1), (2, 3, 3)] {
            arguments.push(match values.get(index) {
                Some(&given) => self.constant_up_to(given, most)?,
                None => self.integer(default, TypeId::INT, self.span_of(values[0])),
            });
        }
        Ok((arguments, TypeId::VOID))
    }

    fn nontemporal_object(&mut self, pointer: ExprId) -> Checked<QualType> {
        let object = self.accessed_through(pointer)?;
        if !self.types().is_scalar(self.types().lane(object.id)) {
            return self.wrong_operand(pointer, "a pointer to a number, a pointer or a vector");
        }
        Ok(object)
    }

    fn nontemporal_store(&mut self, value: ExprId, pointer: ExprId) -> Checked<Typed> {
        let object = self.nontemporal_object(pointer)?;
        if object.space.number() == AddressSpace::Constant.number() {
            return self.wrong_operand(pointer, "a pointer to memory that can be written");
        }
        Ok((vec![self.convert(value, object.id, Purpose::Argument(0))?, pointer], TypeId::VOID))
    }

    fn shuffle_by_vector(&mut self, value: ExprId, indices: ExprId) -> Checked<Typed> {
        let Some(Vector { lanes, .. }) = self.types().vector(self.type_of(value)) else {
            return self.wrong_operand(value, "a vector");
        };
        match self.types().vector(self.type_of(indices)) {
            Some(picks) if picks.lanes == lanes && self.types().is_integer(picks.element) => {
                Ok((vec![value, indices], self.type_of(value)))
            }
            _ => self.wrong_operand(indices, &format!("a vector of {lanes} integers")),
        }
    }

    pub(super) fn accessed_through(&mut self, pointer: ExprId) -> Checked<QualType> {
        match self.types().pointee(self.type_of(pointer)) {
            Some(pointee) if pointee.space == AddressSpace::BUFFER_RESOURCE => {
                self.fail(self.span_of(pointer), messages::ResourcePointerUsed)
            }
            Some(pointee) => Ok(pointee),
            None => self.wrong_operand(pointer, "a pointer"),
        }
    }

    pub(super) fn constant_up_to(&mut self, value: ExprId, most: u64) -> Checked<ExprId> {
        match self.unit.integer_constant(value).map(u64::try_from) {
            Some(Ok(known)) if known <= most => {
                Ok(self.integer(known, TypeId::INT, self.span_of(value)))
            }
            _ => self.wrong_operand(value, &format!("a constant from 0 to {most}")),
        }
    }

    fn assume_aligned(&mut self, values: &[ExprId]) -> Checked<Typed> {
        let Some(pointee) = self.types().pointee(self.type_of(values[0])) else {
            return self.wrong_operand(values[0], "a pointer");
        };
        let bytes = self
            .unit
            .integer_constant(values[1])
            .and_then(|bytes| Align::new(bytes.try_into().ok()?));
        let Some(bytes) = bytes else {
            return self.wrong_operand(values[1], "a constant power of two");
        };
        let mut arguments = vec![
            values[0],
            self.integer(bytes.bytes().into(), TypeId::SIZE, self.span_of(values[1])),
        ];
        if let Some(&offset) = values.get(2) {
            arguments.push(self.convert(offset, TypeId::SIZE, Purpose::Argument(2))?);
        }
        Ok((
            arguments,
            self.unit.types.pointer_to(QualType { id: TypeId::VOID, cvr: Cvr::empty(), ..pointee }),
        ))
    }

    fn shuffle(&mut self, values: &[ExprId], span: Span) -> Checked<ExprId> {
        let (first, second) = (values[0], values[1]);
        let Some(vector) = self.types().vector(self.type_of(first)) else {
            return self.wrong_operand(first, "a vector");
        };
        if !self.types().same(self.type_of(first), self.type_of(second)) {
            return self.wrong_operand(second, &self.show_type_of(first));
        }
        let picks =
            check_all(values[2..].iter().map(|&index| match self.unit.integer_constant(index) {
                Some(-1) => Ok(None),
                Some(lane) if (0..i128::from(2 * vector.lanes)).contains(&lane) => {
                    Ok(Some(lane as u32))
                }
                _ => self.wrong_operand(
                    index,
                    &format!("a constant from -1 to {}", 2 * vector.lanes - 1),
                ),
            }))?;
        let ty =
            self.unit.types.intern(Type::Vector(Vector { lanes: picks.len() as u32, ..vector }));
        Ok(self.add(ExprKind::Shuffle(first, second, picks.into()), ty, span))
    }

    pub(super) fn va_arg(
        &mut self,
        list: ast::ExprId,
        name: &ast::TypeName,
        span: Span,
    ) -> Checked<ExprId> {
        let (list, ty) =
            (self.expr(list).and_then(|list| self.va_list(list)), self.type_name(name));
        let (list, ty) = (list?, ty?.id);
        self.complete(ty, "`va_arg`", name.span)?;
        if self.types().array(ty).is_some() {
            return self.fail(name.span, messages::InvalidResult { ty: self.show(ty) });
        }
        Ok(self.add(ExprKind::VaArg(list), self.types().without_atomic(ty), span))
    }

    fn va_list(&mut self, operand: ExprId) -> Checked<ExprId> {
        let is_list = self
            .built_in_typedef(VA_LIST)
            .is_some_and(|list| self.types().same(list, self.type_of(operand)));
        if is_list && self.unit.exprs[operand].category == Category::Place {
            Ok(operand)
        } else {
            self.wrong_operand(operand, "a `va_list` variable")
        }
    }

    pub(super) fn wrong_operand<T>(&mut self, operand: ExprId, expected: &str) -> Checked<T> {
        self.misuse(
            self.span_of(operand),
            messages::BuiltinOperand { expected: expected.to_owned() },
            &[self.type_of(operand)],
        )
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
