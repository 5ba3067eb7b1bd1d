//! The places in the source that steps come from.

use amdcc_llvm::Position;
use rustc_hash::FxHashMap;

/// A place in the source. Copies of one expression, as in an unrolled loop, share it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Site(pub u32);

#[derive(Default)]
pub(crate) struct Sites {
    places: Vec<Place>,
    index: FxHashMap<Position, Site>,
}

struct Place {
    position: Option<Position>,
    function: String,
    /// The first site that is on the same line.
    line: Site,
}

impl Sites {
    /// Without a position, each call gives a new site.
    pub fn add(&mut self, position: Option<Position>, function: &str) -> Site {
        let new = Site(self.places.len() as u32);
        let Some(position) = position else {
            self.places.push(Place { position: None, function: function.to_owned(), line: new });
            return new;
        };
        if let Some(&known) = self.index.get(&position) {
            return known;
        }
        let whole_line = Position { column: u32::MAX, ..position.clone() };
        let line = *self.index.entry(whole_line).or_insert(new);
        self.index.insert(position.clone(), new);
        self.places.push(Place { position: Some(position), function: String::new(), line });
        new
    }

    pub fn find(&self, position: &Position) -> Option<Site> {
        self.index.get(position).copied()
    }

    pub fn position(&self, site: Site) -> Option<&Position> {
        self.places[site.0 as usize].position.as_ref()
    }

    /// Known for a site that has no position.
    pub fn function(&self, site: Site) -> &str {
        &self.places[site.0 as usize].function
    }

    pub fn line(&self, site: Site) -> Site {
        self.places[site.0 as usize].line
    }
}
