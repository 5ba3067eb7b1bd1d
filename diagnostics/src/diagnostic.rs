//! A diagnostic as plain data, and the list that collects them.

use crate::{Code, Level, Message, Span};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub code: Code,
    pub message: String,
    /// Where the mistake is. Its start gives the reported line and column.
    pub span: Option<Span>,
    /// Remarks on parts of the same construct, such as each operand's type.
    pub labels: Vec<Label>,
    /// Other places that bear on the mistake, such as an earlier declaration.
    pub notes: Vec<Label>,
    pub help: Option<String>,
    pub fix: Option<Fix>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub span: Span,
    pub text: String,
}

/// An edit that removes the mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub span: Span,
    pub replacement: String,
}

impl Diagnostic {
    /// A diagnostic about no place in the source.
    pub fn unlocated<M: Message>(message: M) -> Diagnostic {
        Diagnostic {
            code: M::CODE,
            message: message.text(),
            span: None,
            labels: Vec::new(),
            notes: Vec::new(),
            help: message.help(),
            fix: None,
        }
    }

    pub fn new(span: Span, message: impl Message) -> Diagnostic {
        Diagnostic { span: Some(span), ..Diagnostic::unlocated(message) }
    }

    pub fn label(&mut self, span: Span, text: impl Into<String>) -> &mut Self {
        self.labels.push(Label { span, text: text.into() });
        self
    }

    pub fn note(&mut self, span: Span, text: impl Into<String>) -> &mut Self {
        self.notes.push(Label { span, text: text.into() });
        self
    }

    pub fn help(&mut self, text: impl Into<String>) -> &mut Self {
        self.help = Some(text.into());
        self
    }

    pub fn fix(&mut self, span: Span, replacement: impl Into<String>) -> &mut Self {
        self.fix = Some(Fix { span, replacement: replacement.into() });
        self
    }

    /// A fix that can be worded only for some sources.
    pub fn offer(&mut self, span: Span, replacement: Option<String>) -> &mut Self {
        self.fix = replacement.map(|replacement| Fix { span, replacement });
        self
    }

    /// Offers `name`, if there is one, in place of the misspelled text at `span`.
    pub fn suggest(&mut self, span: Span, name: Option<&str>) -> &mut Self {
        match name {
            Some(name) => self.help(format!("did you mean `{name}`?")).fix(span, name),
            None => self,
        }
    }

    pub fn reported(&self) -> Reported {
        debug_assert!(self.is_error(), "a flag could silence `{}`", self.code.name);
        Reported(())
    }

    /// Whether this is an error whatever the flags say.
    pub fn is_error(&self) -> bool {
        matches!(self.code.level, Level::Fatal | Level::Error)
    }
}

/// Proof that an error has been reported, so whoever holds it gives up without a second one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reported(());

/// The diagnostics of one translation unit, in the order found.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// Adds a diagnostic and returns it for labels, notes and a fix.
    #[cold]
    pub fn report(&mut self, span: Span, message: impl Message) -> &mut Diagnostic {
        self.push(Diagnostic::new(span, message))
    }

    /// Adds an error that needs no labels.
    #[cold]
    pub fn error(&mut self, span: Span, message: impl Message) -> Reported {
        self.report(span, message).reported()
    }

    pub fn push(&mut self, diagnostic: Diagnostic) -> &mut Diagnostic {
        self.0.push_mut(diagnostic)
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Diagnostic> {
        self.0.iter()
    }

    pub fn first_error(&self) -> Option<Reported> {
        self.iter().find(|diagnostic| diagnostic.is_error()).map(Diagnostic::reported)
    }

    pub fn has_errors(&self) -> bool {
        self.first_error().is_some()
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
