//! The command-line flags that control warnings.

/// One warning flag. A name is a diagnostic's code or one of clang's groups, such as `all`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WarningFlag {
    /// `-W<name>`
    Enable(String),
    /// `-Wno-<name>`
    Disable(String),
    /// `-Werror=<name>`
    Error(String),
    /// `-Wno-error=<name>`
    NoError(String),
    /// `-Werror`
    AllErrors,
    /// `-Wno-error`
    NoAllErrors,
    /// `-w`
    Silence,
}

impl WarningFlag {
    /// The flag that is spelled `-W` and then `text`.
    pub fn from_suffix(text: &str) -> WarningFlag {
        let named = |prefix, flag: fn(String) -> WarningFlag| {
            text.strip_prefix(prefix).map(|name| flag(name.to_owned()))
        };
        match text {
            "" => WarningFlag::Enable("extra".to_owned()),
            "error" => WarningFlag::AllErrors,
            "no-error" => WarningFlag::NoAllErrors,
            _ => named("error=", WarningFlag::Error)
                .or_else(|| named("error-", WarningFlag::Error))
                .or_else(|| named("no-error=", WarningFlag::NoError))
                .or_else(|| named("no-", WarningFlag::Disable))
                .unwrap_or_else(|| WarningFlag::Enable(text.to_owned())),
        }
    }

    /// Whether it may turn on a warning that is off by default.
    pub fn enables(&self) -> bool {
        matches!(self, Self::Enable(_) | Self::Error(_))
    }

    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Enable(name) | Self::Disable(name) | Self::Error(name) | Self::NoError(name) => {
                Some(name)
            }
            Self::AllErrors | Self::NoAllErrors | Self::Silence => None,
        }
    }
}
