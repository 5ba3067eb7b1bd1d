//! How messages name a work-item or a work-group.

use std::fmt;

/// Shown as `5` or `(5, 2)`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Id {
    pub id: [u64; 3],
    pub dimensions: usize,
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, z] = self.id;
        match self.dimensions {
            1 => write!(f, "{x}"),
            2 => write!(f, "({x}, {y})"),
            _ => write!(f, "({x}, {y}, {z})"),
        }
    }
}

/// Shown by its global id, as `work-item (5, 2)`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WorkItem(pub Id);

impl fmt::Display for WorkItem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "work-item {}", self.0)
    }
}
