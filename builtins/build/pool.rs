//! Fills the flat arrays that rows refer to by position. Equal contents are stored once.

use std::collections::HashMap;

use crate::emit;

/// The elements of one array, as Rust expressions.
#[derive(Default)]
pub struct Pool {
    items: Vec<String>,
    starts: HashMap<Vec<String>, usize>,
}

impl Pool {
    /// The `Run` that holds `items`.
    pub fn run(&mut self, items: Vec<String>) -> String {
        let len = items.len();
        format!("Run({}, {len})", self.start(items))
    }

    pub fn index(&mut self, item: String) -> usize {
        self.start(vec![item])
    }

    pub fn generate(&self, name: &str, element: &str) -> String {
        emit::array(name, element, &self.items)
    }

    fn start(&mut self, items: Vec<String>) -> usize {
        *self.starts.entry(items).or_insert_with_key(|items| {
            self.items.extend_from_slice(items);
            self.items.len() - items.len()
        })
    }
}

#[derive(Default)]
pub struct Text {
    all: String,
    starts: HashMap<String, usize>,
}

impl Text {
    /// The `Text` that holds `piece`.
    pub fn add(&mut self, piece: &str) -> String {
        let start = self.starts.entry(piece.to_owned()).or_insert_with(|| {
            self.all.push_str(piece);
            self.all.len() - piece.len()
        });
        format!("Text({start}, {})", piece.len())
    }

    pub fn finish(self) -> String {
        self.all
    }
}
