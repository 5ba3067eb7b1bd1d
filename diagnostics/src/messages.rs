//! Diagnostics about diagnostics.

crate::diagnostics! {
    UnknownWarning { name: String }
        => Warning("unknown-warning-option", "there is no warning named `{name}`");
    TooManyErrors { limit: usize }
        => Fatal("too-many-errors", "stopping at the limit of {limit} errors",
            help: "`-ferror-limit=0` shows them all");
}
