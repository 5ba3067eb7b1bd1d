//! `-ffile-prefix-map`: keeps the directories of one machine out of the output.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PathMap(Vec<(String, String)>);

impl PathMap {
    pub fn add(&mut self, old: &str, new: &str) {
        self.0.push((old.to_owned(), new.to_owned()));
    }

    /// As in clang, the last prefix that matches wins.
    pub fn apply(&self, path: &str) -> String {
        let mapped =
            |(old, new): &(String, String)| Some(format!("{new}{}", path.strip_prefix(old)?));
        self.0.iter().rev().find_map(mapped).unwrap_or_else(|| path.to_owned())
    }
}
