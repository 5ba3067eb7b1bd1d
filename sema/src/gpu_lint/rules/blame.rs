//! Where a warning goes, and the edits that go with it.

use amdcc_diagnostics::{Diagnostic, Fix, Message, Span};

use crate::gpu_lint::term::TermId;
use crate::gpu_lint::trace::{Operand, Tracer};
use crate::tree::{ExprId, ExprKind};

impl Tracer<'_> {
    /// Warns about `site`, or if a caller supplied the `cause`, about that caller's argument.
    pub(super) fn warn(
        &mut self,
        cause: TermId,
        site: ExprId,
        message: impl Message,
    ) -> &mut Diagnostic {
        let (blamed, _) = self.blamed(cause, site);
        self.warn_at(blamed, site, message)
    }

    /// Warns about `blamed`, whose value reaches an instruction at `site`.
    pub(super) fn warn_at(
        &mut self,
        blamed: ExprId,
        site: ExprId,
        message: impl Message,
    ) -> &mut Diagnostic {
        let mut warning = Diagnostic::new(self.span_of(blamed), message);
        if self.span_of(blamed) != self.span_of(site) {
            warning.note(self.span_of(site), format!("{} uses it here", self.function_name()));
        }
        self.warnings.push_mut(warning)
    }

    pub(super) fn warn_of(&mut self, operand: Operand, message: impl Message) -> &mut Diagnostic {
        self.warn(self.terms[operand.term].oldest_ingredient, operand.expr, message)
    }

    /// Warns about a constant operand, and offers `right` in its place.
    pub(super) fn correct(
        &mut self,
        operand: Operand,
        message: impl Message,
        right: String,
    ) -> &mut Diagnostic {
        let fix = self.spelling_of(operand).map(|span| Fix { span, replacement: right });
        let warning = self.warn_of(operand, message);
        warning.fix = fix;
        warning
    }

    /// The text that gives a constant operand its whole value.
    fn spelling_of(&self, operand: Operand) -> Option<Span> {
        let source = self.terms.unconverted(operand.term);
        let expr = self.terms[source].expr;
        // A zero may have other uses.
        if matches!(self.unit.exprs[expr].kind, ExprKind::Integer(1..)) {
            return Some(self.definition_of(expr));
        }
        let (blamed, passed) =
            self.blamed(self.terms[operand.term].oldest_ingredient, operand.expr);
        let is_whole =
            blamed == operand.expr || passed.map(|it| self.terms.unconverted(it)) == Some(source);
        is_whole.then(|| self.definition_of(blamed))
    }

    /// The outermost call, or its argument, through which `cause` came to `site`.
    pub(super) fn blamed(&self, cause: TermId, site: ExprId) -> (ExprId, Option<TermId>) {
        let mut entered = self.frames.iter().filter(|frame| cause < frame.first_term);
        let Some((call, frame)) = entered.find_map(|frame| Some((frame.call?, frame))) else {
            return (site, None);
        };
        let holds = |term| {
            let oldest = self.terms[term].oldest_ingredient;
            term == cause
                || self.terms[term].lane_origin == Some(cause)
                || oldest == self.terms[cause].oldest_ingredient
        };
        frame
            .arguments
            .iter()
            .find(|it| holds(it.1))
            .map_or((call, None), |&(expr, term)| (expr, Some(term)))
    }

    /// Where `expr` is spelled: in a macro's definition, if it is all there in numbers. A name
    /// may be a parameter, and then the definition serves other values too.
    pub(super) fn definition_of(&self, expr: ExprId) -> Span {
        let (sources, span) = (self.program.sources, self.span_of(expr));
        let steps = if sources.is_in_macro_body(span.start) {
            sources.expansions(span)
        } else {
            Vec::new()
        };
        let text = |span| sources.written(span).filter(|text| !text.is_empty());
        steps
            .iter()
            .map(|step| step.span)
            .find(|&it| text(it).is_some_and(has_no_names))
            .unwrap_or(sources.lifted_over_parentheses(span))
    }

    pub(super) fn text_of(&self, expr: ExprId) -> Option<&str> {
        self.program.sources.written(self.whole_span(expr))
    }

    /// The span of `expr`, with the calls of the macros that lie wholly in it.
    pub(super) fn whole_span(&self, expr: ExprId) -> Span {
        self.program.sources.lifted(self.span_of(expr))
    }

    /// The text of `outer` with `edits` made, which must lie within it in order.
    pub(super) fn rewritten(&self, outer: Span, edits: &[Fix]) -> Option<String> {
        let sources = self.program.sources;
        let (text, whole) = (sources.written(outer)?, sources.range(outer)?);
        let (mut result, mut done) = (String::new(), 0);
        for edit in edits {
            let part =
                sources.range(edit.span).filter(|it| std::ptr::eq(it.file, whole.file))?.bytes;
            result += text.get(done..part.start.checked_sub(whole.bytes.start)?)?;
            result += &edit.replacement;
            done = part.end - whole.bytes.start;
        }
        Some(result + text.get(done..)?)
    }

    /// Whether this is the first warning of its kind that `cause` leads to.
    pub(super) fn is_first<M: Message>(&mut self, _: &M, cause: TermId) -> bool {
        self.reported.insert((M::CODE, cause))
    }

    pub(super) fn span_of(&self, expr: ExprId) -> Span {
        self.unit.exprs[expr].span
    }

    fn function_name(&self) -> String {
        self.frames.last().map(|it| self.unit.mention(it.function)).unwrap_or_default()
    }
}

fn has_no_names(text: &str) -> bool {
    let mut words = text.split(|it: char| !it.is_alphanumeric() && it != '_');
    words.all(|word| word.chars().next().is_none_or(|it| it.is_ascii_digit()))
}
