//! How a crate declares its diagnostics: code, level, wording and typed fields in one entry.

/// The stable name of a kind of diagnostic. For a warning it is also the name that `-W` takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Code {
    pub name: &'static str,
    pub level: Level,
}

/// How serious a diagnostic is before flags and pragmas have their say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Level {
    /// An error after which nothing more is checked, such as a missing header.
    Fatal,
    Error,
    /// An error that `-Wno-<name>` or `-Wno-error=<name>` may lift, so checking carries on as if
    /// the construct were valid.
    Strict,
    Warning,
    /// A warning that `-Wall` or its own name turns on.
    Optional,
    /// A fact that is no mistake. It can be turned off like a warning, but is never an error.
    Note,
    /// What a pass did. The code is the pass's name, and only `-Rpass` asks for it.
    Remark,
    /// What a pass could not do, for `-Rpass-missed`. The code is its name and then `-missed`.
    Missed,
}

/// An entry of a [`diagnostics!`](crate::diagnostics) catalog, with its fields filled in.
pub trait Message {
    const CODE: Code;

    fn text(&self) -> String;

    /// What to do about it.
    fn help(&self) -> Option<String>;
}

/// Declares one struct for each entry, and `CODES`, the list of all their codes.
///
/// Entries may share a code when they word one mistake for different places.
///
/// ```
/// amdcc_diagnostics::diagnostics! {
///     OutOfRange { value: i64, max: i64 }
///         => Error("out-of-range", "{value} is more than {max}", help: "use at most {max}");
///     Empty => Warning("empty", "there is nothing here");
/// }
/// use amdcc_diagnostics::Message;
/// assert_eq!(OutOfRange { value: 9, max: 7 }.text(), "9 is more than 7");
/// assert_eq!(CODES[1].name, "empty");
/// ```
#[macro_export]
macro_rules! diagnostics {
    ($(
        $(#[$attribute:meta])*
        $name:ident $({ $($field:ident: $type:ty),+ $(,)? })?
            => $level:ident($code:literal, $text:literal $(, help: $help:literal)? $(,)?);
    )+) => {
        pub const CODES: &[$crate::Code] = &[$(<$name as $crate::Message>::CODE),+];
        $(
            $crate::diagnostics!(@struct $(#[$attribute])* $name $({ $($field: $type),+ })?);

            // A field may appear in the text alone or in the help alone.
            #[allow(unused_variables)]
            impl $crate::Message for $name {
                const CODE: $crate::Code = $crate::Code { name: $code, level: $crate::Level::$level };

                fn text(&self) -> String {
                    $(let Self { $($field),+ } = self;)?
                    format!($text)
                }

                fn help(&self) -> Option<String> {
                    $(let Self { $($field),+ } = self;)?
                    None$(.or(Some(format!($help))))?
                }
            }
        )+
    };
    (@struct $(#[$attribute:meta])* $name:ident) => {
        $(#[$attribute])*
        pub struct $name;
    };
    (@struct $(#[$attribute:meta])* $name:ident { $($field:ident: $type:ty),+ }) => {
        $(#[$attribute])*
        pub struct $name { $(pub $field: $type),+ }
    };
}
