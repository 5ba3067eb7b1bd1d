//! The operands that make a descriptor.

use amdcc_builtins::{DescriptorLayout, FlagsProblem, FlagsVerdict, Role, is_usual_flags_word};
use amdcc_diagnostics::Fix;

use crate::gpu_lint::messages;
use crate::gpu_lint::survey::is_local;
use crate::gpu_lint::term::{Kind, Origin, Range, TermId};
use crate::gpu_lint::trace::{Operand, Operation, Tracer};
use crate::tree::{ArithmeticOp, ExprKind, Node};
use crate::types::{AddressSpace, QualType, TypeId};

const MAX_STRIDE: i128 = (1 << 14) - 1;
/// How far into a size its factors are looked for.
const SEARCH_DEPTH: u32 = 8;

impl Tracer<'_> {
    pub(super) fn check_descriptor(&mut self, make: &Operation) -> Option<()> {
        let roles = [Role::Base, Role::Stride, Role::NumRecords, Role::Flags];
        let [Some(base), Some(stride), Some(size), Some(flags)] = roles.map(|it| make.operand(it))
        else {
            return None;
        };
        self.check_base(base);
        if self.check_order(size, flags).is_none() {
            self.check_stride(stride);
            self.check_size(size);
            self.check_product(size);
            self.check_sizeof(size, base);
            self.check_flags(flags, stride, size);
        }
        Some(())
    }

    fn check_base(&mut self, base: Operand) -> Option<()> {
        let space = self.pointee_at_origin(base.term).space;
        let is_private = space.number() == AddressSpace::Private.number()
            || self.automatic(self.terms.address(base.term)).is_some();
        let memory = if is_local(space) { "local" } else { is_private.then_some("private")? };
        self.warn(self.origin_of(base.term), base.expr, messages::UnaddressableBase { memory });
        Some(())
    }

    /// What a pointer pointed to before it was converted.
    pub(super) fn pointee_at_origin(&self, pointer: TermId) -> QualType {
        match self.terms.address(pointer).origin {
            Origin::Variable(variable) => self.unit.variables[variable].ty,
            Origin::Pointer(_, pointee) => pointee,
        }
    }

    /// A variable's address is no term, so the pointer's age must do for it.
    pub(super) fn origin_of(&self, pointer: TermId) -> TermId {
        match self.terms.address(pointer).origin {
            Origin::Variable(_) => self.terms[pointer].oldest_ingredient,
            Origin::Pointer(origin, _) => origin,
        }
    }

    /// 0x20000 is a likely size too, but one that is computed, or comes with flags that work.
    fn check_order(&mut self, size: Operand, flags: Operand) -> Option<()> {
        let word = u32::try_from(self.terms.constant(size.term)?)
            .ok()
            .filter(|&it| is_usual_flags_word(it))?;
        let is_computed = matches!(
            self.terms[self.terms.unconverted(size.term)].kind,
            Kind::Arithmetic(ArithmeticOp::Multiply | ArithmeticOp::ShiftLeft, ..)
        );
        let could_be_flags = match self.terms.constant(flags.term).map(|it| it as u32) {
            Some(other) if other == 0 || is_usual_flags_word(other) => true,
            Some(other) => {
                word >> 24 == 0
                    && self
                        .target
                        .ask(|it| FlagsVerdict::of(it.processor(), other, None).problems.is_empty())
            }
            None => matches!(self.terms[flags.term].kind, Kind::Select { .. }),
        };
        if is_computed || could_be_flags {
            return None;
        }
        let [first, second] =
            [size, flags].map(|it| self.blamed(self.terms[it.term].oldest_ingredient, it.expr).0);
        let swap = |to, from| {
            Some(Fix { span: self.whole_span(to), replacement: self.text_of(from)?.to_owned() })
        };
        let span = self.whole_span(first).to(self.whole_span(second));
        let edits = swap(first, second).zip(swap(second, first));
        let fix = edits
            .and_then(|(a, b)| Some(Fix { span, replacement: self.rewritten(span, &[a, b])? }));
        self.warn_of(size, messages::SwappedOperands { size: word }).fix = fix;
        Some(())
    }

    fn check_stride(&mut self, stride: Operand) -> Option<()> {
        let written = self.terms.unconverted(stride.term);
        let value = self.terms.constant(written).filter(|it| !(0..=MAX_STRIDE).contains(it))?;
        let sets_top_bits =
            |part| self.terms.constant(part).is_some_and(|it| it != 0 && it & MAX_STRIDE == 0);
        let is_deliberate = match self.terms[written].kind {
            Kind::Arithmetic(ArithmeticOp::Or, ..) => true,
            Kind::Arithmetic(ArithmeticOp::Add, a, b) => sets_top_bits(a) || sets_top_bits(b),
            _ => {
                let text =
                    self.program.sources.written(self.definition_of(self.terms[written].expr));
                text.is_some_and(|text| text.to_ascii_lowercase().starts_with("0x"))
            }
        };
        if is_deliberate && Range::single(value).fits(16) {
            return None;
        }
        let neighbour = match self.layout() {
            DescriptorLayout::Gfx1250 => "scale it",
            _ => "turn on swizzling",
        };
        let processor = self.target.name();
        self.warn_of(stride, messages::StrideTooLarge { stride: value, processor, neighbour });
        Some(())
    }

    /// Where LLVM cuts the size to 32 bits, -1 is a usual way to write the largest.
    fn check_size(&mut self, operand: Operand) -> Option<()> {
        let size = self.terms.constant(operand.term).filter(|&it| u32::try_from(it).is_err())?;
        let bits = self.layout().num_records_bits();
        let (processor, largest) = (self.target.name(), (1_u64 << bits) - 1);
        match self.layout() {
            DescriptorLayout::Gfx1250 if !(0..=largest.into()).contains(&size) => {
                self.correct(
                    operand,
                    messages::SizeSpills { size, bits, processor },
                    format!("{largest:#x}"),
                );
            }
            _ if !Range::single(size).fits(bits) => {
                let message =
                    messages::SizeTooLarge { size, bits, processor, kept: size as u64 & largest };
                self.correct(operand, message, format!("{largest:#x}"));
            }
            _ => {}
        }
        Some(())
    }

    fn check_product(&mut self, size: Operand) -> Option<()> {
        let overflows = |term| match self.terms[term].kind {
            Kind::Arithmetic(ArithmeticOp::Multiply, a, b) if self.terms.bits(term) == Some(32) => {
                let exact = self.terms[a].range.apply(ArithmeticOp::Multiply, self.terms[b].range);
                self.terms.constant(a).or(self.terms.constant(b)).is_none()
                    && exact.is_none_or(|it| !it.fits(32))
            }
            _ => false,
        };
        let product = self.find_factor(size.term, SEARCH_DEPTH, &overflows)?;
        let expr = self.terms[product].expr;
        let (blamed, passed) = self.blamed(product, size.expr);
        // A cast is of no use if a narrow variable or parameter holds the product.
        let stays_wide = matches!(self.unit.exprs[expr].kind, ExprKind::Arithmetic(..))
            && passed.is_none_or(|it| self.terms.bits(it) == Some(64))
            && self.unit.any_within(Node::Expr(blamed), &|node| node == Node::Expr(expr));
        let span = self.whole_span(expr);
        let warning = self.warn(product, size.expr, messages::SizeOverflows);
        match stays_wide {
            true => warning.fix(span.before(), "(long)"),
            false => warning.note(span, "it is multiplied here"),
        };
        Some(())
    }

    fn check_sizeof(&mut self, size: Operand, base: Operand) -> Option<()> {
        let types = &self.unit.types;
        if types.pointee(types.innermost(self.pointee_at_origin(base.term).id)).is_some() {
            return None;
        }
        let measures_pointer =
            |term| self.program.pointer_sizes.binary_search(&self.terms[term].expr).is_ok();
        let found = self.find_factor(size.term, SEARCH_DEPTH, &measures_pointer)?;
        let expr = self.terms[found].expr;
        // Beside a count, the size of one element was meant.
        let is_element_size = self.terms.constant(size.term) != self.terms.constant(found)
            && self.terms.size(self.pointee_at_origin(base.term).id) != 0;
        let name = self.text_of(expr).and_then(|text| text.strip_prefix("sizeof"));
        let name = name
            .map(|it| it.trim_matches(['(', ')', ' ']))
            .filter(|it| is_element_size && !it.contains(['(', ')', ' ']));
        let fix = name.map(|name| Fix {
            span: self.whole_span(expr),
            replacement: format!("sizeof(*{name})"),
        });
        self.warn(found, size.expr, messages::SizeOfPointer).fix = fix;
        Some(())
    }

    /// The innermost part of a size that passes `test`.
    fn find_factor(
        &self,
        term: TermId,
        depth: u32,
        test: &impl Fn(TermId) -> bool,
    ) -> Option<TermId> {
        use ArithmeticOp::{Add, Multiply, ShiftLeft, Subtract};
        let inside = |part| self.find_factor(part, depth.checked_sub(1)?, test);
        let inner = match self.terms[term].kind {
            Kind::Convert(part) => inside(part),
            Kind::Arithmetic(Add | Subtract | Multiply | ShiftLeft, a, b) => {
                inside(a).or_else(|| inside(b))
            }
            _ => None,
        };
        inner.or_else(|| test(term).then_some(term))
    }

    fn check_flags(&mut self, operand: Operand, stride: Operand, size: Operand) -> Option<()> {
        let (flags, processor) = (self.terms.constant(operand.term)? as u32, self.target.name());
        let stride = self.terms.constant(stride.term).map(|it| it as u16);
        let verdict = self.target.ask(|it| FlagsVerdict::of(it.processor(), flags, stride));
        let (problem, right) = (self.gravest(&verdict, size.term)?, verdict.right);
        self.correct(
            operand,
            messages::WrongFlags { flags, processor, problem, right },
            format!("{right:#010x}"),
        );
        Some(())
    }

    /// A descriptor that the program has put together from four integers. Where the second is not
    /// a constant, it holds the high bits of the address, and for a raw access no stride.
    pub(super) fn check_descriptor_words(&mut self, resource: Operand, is_raw: bool) -> Option<()> {
        let [_, high, size, last] =
            [0, 4, 8, 12].map(|at| self.terms.read(resource.term, at, TypeId::UINT, resource.expr));
        let (flags, processor) = (self.terms.constant(last)? as u32, self.target.name());
        let high = self.terms.constant(high).unwrap_or(if is_raw { 0 } else { 1 << 16 }) as u128;
        let bits = u128::from(flags) << 96 | high << 32;
        let verdict = self.target.ask(|it| FlagsVerdict::of_descriptor(it.processor(), bits));
        let (problem, right) = (self.gravest(&verdict, size)?, verdict.right);
        let word = self.terms[self.terms.unconverted(last)].expr;
        let span = self.definition_of(word);
        let message = messages::WrongFlags { flags, processor, problem, right };
        self.warn_at(word, resource.expr, message).fix(span, format!("{right:#010x}"));
        Some(())
    }

    /// An empty descriptor is the usual way to bind nothing on purpose.
    fn gravest(&self, verdict: &FlagsVerdict, size: TermId) -> Option<FlagsProblem> {
        verdict.problems.first().copied().filter(|_| self.terms.constant(size) != Some(0))
    }

    pub(super) fn layout(&self) -> DescriptorLayout {
        self.target.ask(|it| DescriptorLayout::of(it.processor()))
    }
}
