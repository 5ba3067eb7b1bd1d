//! Aggregates as pieces at byte offsets, so that unions and `as_int4` need no rules of their own.

use super::{Kind, TermId, Terms};
use crate::tree::ExprId;
use crate::types::TypeId;

/// Past this, the oldest pieces are forgotten.
const MAX_PIECES: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::gpu_lint) struct Bytes {
    pub start: u64,
    pub len: u64,
}

/// A record's first piece covers all of it, a later one hides an earlier, and none is a record.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    bytes: Bytes,
    pub term: TermId,
}

impl Bytes {
    fn contains(self, inner: Bytes) -> bool {
        self.start <= inner.start && inner.end() <= self.end()
    }

    fn overlaps(self, other: Bytes) -> bool {
        self.start < other.end() && other.start < self.end()
    }

    fn end(self) -> u64 {
        self.start.saturating_add(self.len)
    }
}

impl Terms<'_> {
    /// The value of type `ty` that starts at byte `start` of `whole`.
    pub fn read(&mut self, whole: TermId, start: u64, ty: TypeId, expr: ExprId) -> TermId {
        let bytes = Bytes { start, len: self.size(ty) };
        let pieces = self.pieces_of(whole);
        let Some(under) = pieces.iter().rposition(|piece| piece.bytes.contains(bytes)) else {
            return self.add(Kind::Unknown, ty, expr);
        };
        let background = self.cut(pieces[under], bytes, ty, expr);
        let above = pieces[under + 1..].iter().filter(|piece| piece.bytes.overlaps(bytes));
        let mut inner = vec![Piece { bytes: Bytes { start: 0, ..bytes }, term: background }];
        for &Piece { bytes: part, term } in above {
            if !bytes.contains(part) || self.unit.types.is_scalar(ty) {
                return self.derived(term, ty, expr);
            }
            inner.push(Piece { bytes: Bytes { start: part.start - start, ..part }, term });
        }
        self.record(inner, ty, expr)
    }

    /// `whole` with `value` in place of these bytes.
    pub fn write(&mut self, whole: TermId, bytes: Bytes, value: TermId, expr: ExprId) -> TermId {
        let (ty, mut pieces) = (self[whole].ty, self.pieces_of(whole));
        if !pieces[0].bytes.contains(bytes) {
            return self.add(Kind::Unknown, ty, expr);
        }
        if self.unit.types.is_scalar(ty) {
            let is_whole = pieces[0].bytes == bytes;
            return if is_whole {
                self.reinterpret(value, ty, expr)
            } else {
                self.derived(value, ty, expr)
            };
        }
        pieces.retain(|piece| !bytes.contains(piece.bytes));
        let written = self.pieces_of(value).into_iter().map(|Piece { bytes: part, term }| Piece {
            bytes: Bytes { start: bytes.start + part.start, ..part },
            term,
        });
        pieces.extend(written);
        if pieces.len() > MAX_PIECES {
            pieces[0].term = self.add(Kind::Unknown, ty, expr);
            pieces.drain(1..=pieces.len() - MAX_PIECES);
        }
        self.record(pieces, ty, expr)
    }

    /// Applies `change` to each piece of a record, or to any other term itself.
    pub fn map_pieces(
        &mut self,
        whole: TermId,
        mut change: impl FnMut(&mut Self, TermId) -> TermId,
    ) -> TermId {
        if !matches!(self[whole].kind, Kind::Record { .. }) {
            return change(self, whole);
        }
        let mut pieces = self.pieces_of(whole);
        pieces.iter_mut().for_each(|piece| piece.term = change(self, piece.term));
        self.record(pieces, self[whole].ty, self[whole].expr)
    }

    pub(super) fn select_pieces(
        &mut self,
        condition: TermId,
        a: TermId,
        b: TermId,
        expr: ExprId,
    ) -> TermId {
        let sides = [a, b].map(|side| self.pieces_of(side));
        let mut pieces = sides.concat();
        pieces.sort_by_key(|piece| (u64::MAX - piece.bytes.len, piece.bytes.start));
        pieces.dedup_by_key(|piece| piece.bytes);
        if pieces.len() > MAX_PIECES {
            return self.add(Kind::Unknown, self[a].ty, expr);
        }
        for piece in &mut pieces {
            let ty = self[piece.term].ty;
            let [then, otherwise] = sides.each_ref().map(|side| {
                let top = side.iter().rfind(|it| it.bytes.contains(piece.bytes));
                self.cut(*top.unwrap_or(&side[0]), piece.bytes, ty, expr)
            });
            piece.term = self.select(condition, then, otherwise, expr);
        }
        self.record(pieces, self[a].ty, expr)
    }

    /// 0 for a type without a fixed size.
    pub fn size(&self, ty: TypeId) -> u64 {
        self.unit.types.size_or_zero(ty)
    }

    fn cut(&mut self, piece: Piece, bytes: Bytes, ty: TypeId, expr: ExprId) -> TermId {
        let (whole, integer) = (self[piece.term], self.integer(ty));
        let part = match (whole.kind, integer.zip(whole.range.constant())) {
            (Kind::Zeros, _) if integer.is_some() => self.number(0, ty, expr),
            (Kind::Zeros | Kind::Unset(_), _) => self.add(whole.kind, ty, expr),
            _ if piece.bytes == bytes => return self.reinterpret(piece.term, ty, expr),
            (_, Some((integer, value))) if piece.bytes.contains(bytes) => {
                let skipped = (bytes.start - piece.bytes.start).min(8);
                self.number(integer.wrap(value >> (8 * skipped)), ty, expr)
            }
            (Kind::Fetched(..), _) => self.input(whole.kind, ty, expr),
            _ => return self.input(Kind::Derived(piece.term, piece.term), ty, expr),
        };
        self[part].oldest_ingredient = whole.oldest_ingredient;
        part
    }

    /// The pieces of a record, or any other term itself.
    pub fn parts(&self, term: TermId) -> impl Iterator<Item = TermId> + use<> {
        self.pieces_of(term).into_iter().map(|piece| piece.term)
    }

    fn pieces_of(&self, term: TermId) -> Vec<Piece> {
        match self[term].kind {
            Kind::Record { start, len } => self.pieces[start as usize..][..len as usize].to_vec(),
            _ => vec![Piece { bytes: Bytes { start: 0, len: self.size(self[term].ty) }, term }],
        }
    }

    fn record(&mut self, pieces: Vec<Piece>, ty: TypeId, expr: ExprId) -> TermId {
        if let [only] = pieces[..] {
            return only.term;
        }
        let kind = Kind::Record { start: self.pieces.len() as u32, len: pieces.len() as u32 };
        self.pieces.extend(pieces);
        self.add(kind, ty, expr)
    }
}
