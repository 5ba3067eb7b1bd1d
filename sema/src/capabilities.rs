//! The answers to `__has_builtin` and its relatives.

use amdcc_builtins::Builtin;
use amdcc_syntax::{Capabilities, Keyword};

use crate::Options;
use crate::check::attribute_is_known;
use crate::target_view::TargetView;

pub(crate) struct Answers<'a> {
    pub options: &'a Options,
    pub target: TargetView<'a>,
}

impl Capabilities for Answers<'_> {
    fn has_builtin(&self, name: &str) -> bool {
        match Builtin::from_name(name) {
            Some(builtin) => self.target.meets(builtin.requires()),
            None => {
                name.starts_with("__builtin_")
                    && Keyword::all(self.options.preprocessor.language)
                        .any(|(word, _)| word == name)
            }
        }
    }

    fn has_attribute(&self, name: &str) -> bool {
        attribute_is_known(name)
    }

    /// The standard attributes have the dates of C23 6.7.13.
    fn c_attribute_version(&self, scope: Option<&str>, name: &str) -> u32 {
        match (scope, name) {
            (None, "deprecated") => 201904,
            (None, "fallthrough") => 201910,
            (None, "nodiscard") => 202003,
            (None, "maybe_unused") => 202106,
            (None, "noreturn" | "_Noreturn") => 202202,
            (Some("gnu" | "clang"), _) => attribute_is_known(name).into(),
            _ => 0,
        }
    }

    fn has_warning(&self, name: &str) -> bool {
        (self.options.is_warning)(name)
    }
}
