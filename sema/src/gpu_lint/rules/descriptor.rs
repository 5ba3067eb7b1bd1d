//! The operands that make a descriptor.

use amdcc_builtins::{DescriptorLayout, FlagsProblem, FlagsVerdict, Role, is_usual_flags_word};
use amdcc_diagnostics::Fix;

use crate::gpu_lint::messages;
use crate::gpu_lint::term::{Kind, Origin, Range, TermId};
use crate::gpu_lint::trace::{Operand, Operation, Tracer};
use crate::tree::{ArithmeticOp, ExprKind, Node};
use crate::types::TypeId;

const MAX_STRIDE: i128 = (1 << 14) - 1;
/// A factor that is no larger is taken for the size of an element.
const MAX_ELEMENT_SIZE: i128 = 16;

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

    /// A descriptor, or the member or element of one, that nothing has set.
    pub(super) fn check_set(&mut self, resource: Operand) -> Option<()> {
        let Kind::Unset(variable) = self.terms[resource.term].kind else { return None };
        let (name, declared) =
            (self.unit.variable_name(variable), self.unit.variables[variable].span);
        if self.faulted.insert(variable) {
            self.warn_of(resource, messages::UnsetDescriptor { name })
                .note(declared, "it is declared here, with no value");
        }
        Some(())
    }

    fn check_base(&mut self, base: Operand) -> Option<()> {
        let space = self.pointee_at_origin(base.term).space;
        let is_private =
            space.is_private() || self.automatic(self.terms.address(base.term)).is_some();
        let memory = if space.is_local() { "local" } else { is_private.then_some("private")? };
        self.warn(self.origin_of(base.term), base.expr, messages::UnaddressableBase { memory });
        Some(())
    }

    /// A variable's address is no term, so the pointer's age must do for it.
    pub(super) fn origin_of(&self, pointer: TermId) -> TermId {
        match self.terms.address(pointer).origin {
            Origin::Variable(_) => self.terms[pointer].oldest_ingredient,
            Origin::Pointer(origin, _) => origin,
        }
    }

    /// 0x20000 is a likely size too, but one that is computed or decimal, or comes with flags that work.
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
        let is_decimal = self.spelling(size.term).is_some_and(|it| it == word.to_string());
        if is_computed || is_decimal || could_be_flags {
            return None;
        }
        let mut passed =
            [size, flags].map(|it| self.blamed(self.terms[it.term].oldest_ingredient, it.expr).0);
        passed.sort_unstable();
        let [first, second] = passed;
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

    /// The text that gave a constant, without parentheses or a suffix.
    fn spelling(&self, term: TermId) -> Option<&str> {
        let span = self.definition_of(self.terms[self.terms.unconverted(term)].expr);
        Some(self.program.sources.written(span)?.trim_matches(['(', ')', 'u', 'U', 'l', 'L']))
    }

    fn check_stride(&mut self, stride: Operand) -> Option<()> {
        let written = self.terms.unconverted(stride.term);
        let value = self.terms.constant(written).filter(|it| !(0..=MAX_STRIDE).contains(it))?;
        let sets_top_bits =
            |part| self.terms.constant(part).is_some_and(|it| it != 0 && it & MAX_STRIDE == 0);
        let is_deliberate = match self.terms[written].kind {
            Kind::Arithmetic(ArithmeticOp::Or, ..) => true,
            Kind::Arithmetic(ArithmeticOp::Add, a, b) => sets_top_bits(a) || sets_top_bits(b),
            _ => self.spelling(written).is_some_and(|it| it.to_ascii_lowercase().starts_with("0x")),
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
                let is_count = |factor| {
                    self.terms.constant(factor).is_none()
                        && self.terms[factor].range.high > MAX_ELEMENT_SIZE
                };
                is_count(a) && is_count(b) && exact.is_none_or(|it| !it.fits(32))
            }
            _ => false,
        };
        let product = self.terms.find_factor(size.term, overflows)?;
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
        if types.is_pointer(types.innermost(self.pointee_at_origin(base.term).id)) {
            return None;
        }
        let measures_pointer =
            |term| self.unit.pointer_sizes.binary_search(&self.terms[term].expr).is_ok();
        let found = self.terms.find_factor(size.term, measures_pointer)?;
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
    pub(super) fn check_descriptor_words(
        &mut self,
        resource: Operand,
        access: &Operation,
    ) -> Option<()> {
        let [_, high, size, last] =
            [0, 4, 8, 12].map(|at| self.terms.read(resource.term, at, TypeId::UINT, resource.expr));
        let (flags, processor) = (self.terms.constant(last)? as u32, self.target.name());
        let is_raw = access.operand(Role::Index).is_none();
        let high = self.terms.constant(high).unwrap_or(if is_raw { 0 } else { 1 << 16 }) as u128;
        let bits = u128::from(flags) << 96 | high << 32;
        let verdict = self.target.ask(|it| FlagsVerdict::of_descriptor(it.processor(), bits));
        let (problem, right) = (self.gravest(&verdict, size)?, verdict.right);
        let mut source = self.terms.unconverted(last);
        while let Kind::Broadcast(data) = self.terms[source].kind {
            source = self.terms.unconverted(data);
        }
        let word = self.terms[source].expr;
        // A word that is part of a larger constant has no text of its own.
        let is_spelled = word != resource.expr && self.unit.types.is_integer(self.type_of(word));
        let span = is_spelled.then(|| self.definition_of(word));
        let message = messages::WrongFlags { flags, processor, problem, right };
        self.warn_at(word, resource.expr, message).fix =
            span.map(|span| Fix { span, replacement: format!("{right:#010x}") });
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
