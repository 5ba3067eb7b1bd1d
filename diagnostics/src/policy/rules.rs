//! The state of every warning at one point of a unit, changed by flags and pragmas as in clang.

use std::collections::HashMap;

use super::WarningFlag;
use super::names::Names;
use crate::{Code, Level, Origin, PragmaLevel, Severity};

#[derive(Clone, Debug, Default)]
pub(super) struct Rules {
    by_code: HashMap<&'static str, Rule>,
    all_errors: bool,
    silent: bool,
    in_system_headers: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Rule {
    state: State,
    /// Set by `-Wno-error=<name>` and by pragmas, which `-Werror` does not override.
    spared: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum State {
    #[default]
    Default,
    /// On, and still an error if it is one by default.
    Enabled,
    Off,
    Warning,
    Error,
}

impl Rules {
    /// `None` if the diagnostic is not shown.
    pub(super) fn severity(&self, code: Code, origin: Origin) -> Option<Severity> {
        match code.level {
            Level::Fatal | Level::Error => return Some(Severity::Error),
            Level::Remark | Level::Missed => return Some(Severity::Remark),
            Level::Strict | Level::Warning | Level::Optional | Level::Note => {}
        }
        let hidden = match origin {
            Origin::User => false,
            Origin::System => !self.in_system_headers,
            Origin::BuiltIn => true,
        };
        let Rule { state, spared } = self.by_code.get(code.name).copied().unwrap_or_default();
        match (state, code.level) {
            _ if hidden => None,
            (State::Off, _) | (State::Default, Level::Optional) => None,
            (State::Default | State::Enabled, Level::Strict) if !spared => Some(Severity::Error),
            (State::Error, Level::Strict) => Some(Severity::Error),
            _ if self.silent => None,
            (_, Level::Note) => Some(Severity::Note),
            (State::Error, _) => Some(Severity::Error),
            _ if self.all_errors && !spared => Some(Severity::Error),
            _ => Some(Severity::Warning),
        }
    }

    pub(super) fn apply_flag(&mut self, flag: &WarningFlag, names: Names) {
        match flag {
            WarningFlag::AllErrors => self.all_errors = true,
            WarningFlag::NoAllErrors => self.all_errors = false,
            WarningFlag::Silence => self.silent = true,
            WarningFlag::Enable(name) if name == "system-headers" => self.in_system_headers = true,
            WarningFlag::Disable(name) if name == "system-headers" => {
                self.in_system_headers = false
            }
            WarningFlag::Enable(name) => self.change(name, names, |rule| match rule.state {
                State::Default => rule.state = State::Enabled,
                State::Off => rule.state = State::Warning,
                State::Enabled | State::Warning | State::Error => {}
            }),
            WarningFlag::Disable(name) => self.change(name, names, |rule| rule.state = State::Off),
            WarningFlag::Error(name) => self.change(name, names, |rule| rule.state = State::Error),
            WarningFlag::NoError(name) => self.change(name, names, |rule| {
                rule.spared = true;
                if rule.state == State::Error {
                    rule.state = State::Warning;
                }
            }),
        }
    }

    pub(super) fn apply_pragma(&mut self, name: &str, level: PragmaLevel, names: Names) {
        let state = match level {
            PragmaLevel::Ignored => State::Off,
            PragmaLevel::Warning => State::Warning,
            PragmaLevel::Error => State::Error,
        };
        self.change(name, names, |rule| *rule = Rule { state, spared: true });
    }

    fn change(&mut self, name: &str, names: Names, change: impl Fn(&mut Rule)) {
        for code in names.codes(name) {
            change(self.by_code.entry(code).or_default());
        }
    }
}
