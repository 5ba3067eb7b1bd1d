//! A function's declaration, in the parts that an editor highlights.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    /// All that comes before the `(`.
    pub head: String,
    pub parameters: Vec<String>,
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({})", self.head, self.parameters.join(", "))
    }
}
