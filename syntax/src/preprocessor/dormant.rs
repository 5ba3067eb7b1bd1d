//! Families of predefined macros that are read only once the unit spells a name like theirs.
//!
//! Most units use none of several hundred macros, and defining them all would be a twentieth of a
//! small check. Each new symbol is screened before anything can look it up, so no program can tell.

use std::sync::Arc;

use amdcc_diagnostics::{Origin, SourceFile};

use super::{MacroFamily, Preprocessor, messages};
use crate::lexer::{Lexer, Within};
use crate::{Punct, Symbol, TokenKind};

#[derive(Default)]
pub(super) struct Dormant<'a> {
    families: Vec<&'a MacroFamily>,
    /// A bit for the first two bytes of each prefix, which rules out most names at once.
    initials: u128,
    /// How many symbols are known to belong to none of them.
    screened: usize,
}

impl<'a> Preprocessor<'a> {
    /// As if `families` were defined here. The first `built_in` symbols are not their members.
    pub(super) fn offer(&mut self, families: &'a [MacroFamily], built_in: usize) {
        if self.options.lists_macros {
            return families.iter().for_each(|family| self.wake(family));
        }
        families.iter().for_each(|family| self.dormant.add(family));
        self.dormant.screened = built_in;
        self.screen_new_symbols();
    }

    /// Must come between the making of a name and its look-up.
    #[inline(always)]
    pub(super) fn screen(&mut self, name: Symbol) {
        if name.index() >= self.dormant.screened {
            self.screen_new_symbols();
        }
    }

    #[inline(never)]
    fn screen_new_symbols(&mut self) {
        while self.dormant.screened < self.interner.count() {
            match self.dormant.take_for(self.interner.bytes(Symbol::at(self.dormant.screened))) {
                Some(family) => self.wake(family),
                None => self.dormant.screened += 1,
            }
        }
    }

    /// A lexer of its own leaves alone the file, the directive or the expansion being read.
    fn wake(&mut self, family: &MacroFamily) {
        let file = Arc::new(SourceFile::new("<built-in>", family.definitions()));
        let Ok(start) = self.sources.add_file(file.clone(), Origin::BuiltIn, None) else {
            return self.stop_at(self.end, messages::OutOfLocations);
        };
        let mut lexer = Lexer::new(file, start, self.dialect);
        let mut line = self.buffer();
        while lexer.next(Within::File, self.interner, self.diagnostics).is(Punct::Hash) {
            let mut next = || lexer.next(Within::Line, self.interner, self.diagnostics);
            while line.push_mut(next()).kind != TokenKind::End {}
            self.define(&line[1..]);
            line.clear();
        }
        self.recycle(line);
    }
}

impl<'a> Dormant<'a> {
    fn add(&mut self, family: &'a MacroFamily) {
        family.prefixes.iter().for_each(|prefix| self.initials |= initials(prefix.as_bytes()));
        self.families.push(family);
    }

    /// A family that `name` may belong to.
    fn take_for(&mut self, name: &[u8]) -> Option<&'a MacroFamily> {
        if self.initials & initials(name) == 0 {
            return None;
        }
        // Most differ within three bytes, which is sooner than `memcmp` is under way.
        let starts = |prefix: &&str| prefix.bytes().eq(name.iter().copied().take(prefix.len()));
        let holds = |family: &mut &MacroFamily| family.prefixes.iter().any(starts);
        self.families.extract_if(.., holds).next()
    }
}

fn initials(name: &[u8]) -> u128 {
    match *name {
        [first, second, ..] => 1 << ((u32::from(first) * 5 + u32::from(second)) % u128::BITS),
        _ => 0,
    }
}
