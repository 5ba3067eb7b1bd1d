//! Turns a [`Loc`] back into a file, a line and the macros and includes that led there.
//!
//! Each inclusion of a file, each expansion of a macro and each use of a macro argument reserves a
//! region of one 32-bit space, and records only where its text came from. A region is one byte
//! longer than its text, so the end of a span lies in the same region as its last token.

use std::borrow::Cow;
use std::iter::successors;
use std::ops::Range;
use std::sync::Arc;

use crate::{Loc, SourceFile, Span};

#[derive(Debug, Default)]
pub struct SourceMap {
    /// Where each of `regions` starts, in rising order.
    starts: Vec<u32>,
    regions: Vec<Region>,
    inclusions: Vec<Inclusion>,
    last_used: u32,
}

#[derive(Clone, Copy, Debug)]
enum Region {
    File { inclusion: u32 },
    MacroBody { spelled: Loc, call: Span, name: Span },
    MacroArgument { spelled: Loc, parameter: Span },
}

#[derive(Debug)]
struct Inclusion {
    file: Arc<SourceFile>,
    included_at: Option<Span>,
    origin: Origin,
    /// The offsets at which a pragma or line marker gives the text another origin.
    origin_changes: Vec<(usize, Origin)>,
    line_directives: Vec<LineDirective>,
}

#[derive(Debug)]
struct LineDirective {
    /// The start of the line that is renumbered.
    offset: usize,
    line: u32,
    path: Option<Arc<str>>,
}

/// Who wrote a file, which decides whether its warnings are of use to the reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    User,
    System,
    /// Part of amdcc, and in no file on disk.
    BuiltIn,
}

/// A place as `#line` presents it. Lines and columns count from 1, and columns count bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position<'a> {
    pub path: &'a str,
    pub line: u32,
    pub column: u32,
}

#[derive(Clone, Debug)]
pub struct FileRange<'a> {
    pub file: &'a SourceFile,
    pub bytes: Range<usize>,
}

/// One macro through which a token passed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expansion<'a> {
    pub name: Cow<'a, str>,
    /// The part of the macro's definition that gave the token.
    pub span: Span,
}

/// Sorts locations as a reader of the preprocessed unit would meet them.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitOrder(Vec<u32>);

/// The unit's files and expansions need more than the 4 GiB that a [`Loc`] can address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfLocations;

impl SourceMap {
    /// Where `loc` is reported: a macro argument where it is written, and the rest of a macro at
    /// the outermost call. `None` for the default location, which is no place.
    pub fn position(&self, loc: Loc) -> Option<Position<'_>> {
        let (inclusion, offset) = self.inclusion(self.reported(loc, |call| call.start))?;
        let file = &inclusion.file;
        let line = file.line_of(offset);
        let column = (offset - file.line_range(line).start) as u32 + 1;
        let directives = &inclusion.line_directives;
        Some(match directives[..directives.partition_point(|it| it.offset <= offset)].last() {
            Some(directive) => Position {
                path: directive.path.as_deref().unwrap_or(file.path()),
                line: directive.line.saturating_add(line - file.line_of(directive.offset)),
                column,
            },
            None => Position { path: file.path(), line, column },
        })
    }

    /// The first location whose [`position`](Self::position) has this path and line. A column that
    /// the line does not have gives its start or its end.
    pub fn find(&self, position: Position) -> Option<Loc> {
        let mut files = self.starts.iter().filter_map(|&at| Some((at, self.inclusion(Loc(at))?.0)));
        files.find_map(|(start, Inclusion { file, line_directives, .. })| {
            let numberings = line_directives.iter().map(|it| (file.line_of(it.offset), it.line));
            [(1, 1)].into_iter().chain(numberings).find_map(|(real, presented)| {
                let line =
                    file.line_range(real.checked_add(position.line.checked_sub(presented)?)?);
                let indent = (position.column as usize).min(line.len()).saturating_sub(1);
                let loc = Loc(start + (line.start + indent) as u32);
                let found = self.position(loc)?;
                (found.path == position.path && found.line == position.line).then_some(loc)
            })
        })
    }

    /// The text to underline for `span`. It starts at the [`position`](Self::position) of its start.
    pub fn range(&self, span: Span) -> Option<FileRange<'_>> {
        let start = self.reported(span.start, |call| call.start);
        let (inclusion, offset) = self.inclusion(start)?;
        let room = inclusion.file.text().len() - offset;
        let distance = |end: Loc| {
            end.0.checked_sub(start.0).map(|len| len as usize).filter(|&len| len <= room)
        };
        // A macro may reorder its arguments, and a span may end in another file.
        let len = distance(self.reported(span.end, |call| call.end))
            .or_else(|| distance(self.outermost(span.end, |call| call.end)));
        let whole_call = distance(self.reported(span.start, |call| call.end));
        let len = len.max(whole_call).unwrap_or(0);
        Some(FileRange { file: &inclusion.file, bytes: offset..offset + len })
    }

    /// The text of `span`, if it stands in a file as it was written, outside any macro's body.
    pub fn written(&self, span: Span) -> Option<&str> {
        let is_written =
            !self.is_in_macro_body(span.start) && !self.is_in_macro_body(span.last_byte().start);
        let FileRange { file, bytes } = self.range(span).filter(|_| is_written)?;
        str::from_utf8(&file.text()[bytes]).ok()
    }

    /// `span` with each end that is the end of a macro's body moved to that end of the macro's call,
    /// so that an edit there wraps or replaces the same tokens.
    pub fn lifted(&self, span: Span) -> Span {
        let start = self.resolve(span.start, |region, offset| match region {
            Region::MacroBody { call, .. } if offset == 0 => Some(call.start),
            _ => None,
        });
        let mut end = span.end;
        while let Some((Region::MacroBody { call, .. }, _)) = self.region(end)
            && (end.0 == self.last_used || self.starts.binary_search(&(end.0 + 1)).is_ok())
        {
            end = call.end;
        }
        Span { start, end }
    }

    /// As [`lifted`](Self::lifted), and over the parentheses around a whole body too. Text may
    /// replace the result, but text put beside it would land outside those parentheses.
    pub fn lifted_over_parentheses(&self, span: Span) -> Span {
        let spans = successors(Some(self.lifted(span)), |&it| Some(self.lifted(self.call_of(it)?)));
        spans.last().unwrap_or(span)
    }

    /// The call of the macro whose body is `span` and parentheses.
    fn call_of(&self, span: Span) -> Option<Span> {
        let index = self.region_index(span.start).filter(|_| self.len_in_region(span) != 0)?;
        let Region::MacroBody { spelled, call, .. } = self.regions[index] else { return None };
        let (start, len) = (span.start.0 - self.starts[index], self.len_in_region(span));
        let end = self.starts.get(index + 1).map_or(self.last_used, |next| next - 1);
        let rest = [
            Span::new(spelled, start),
            Span::new(spelled.advanced(start + len), end.saturating_sub(span.end.0)),
        ];
        let is_bare = |part| {
            self.range(part).is_some_and(|FileRange { file, bytes }| {
                file.text()[bytes].iter().all(|it| b"()\\".contains(it) || it.is_ascii_whitespace())
            })
        };
        rest.into_iter().all(is_bare).then_some(call)
    }

    /// The macros that produced the start of `span`, innermost first.
    pub fn expansions(&self, mut span: Span) -> Vec<Expansion<'_>> {
        let mut chain = Vec::new();
        loop {
            let (in_body, outer) = match self.region(span.start) {
                Some((Region::MacroBody { call, .. }, _)) => (span, call),
                Some((Region::MacroArgument { spelled, parameter }, offset)) => {
                    (parameter, Span::new(spelled.advanced(offset), self.len_in_region(span)))
                }
                _ => return chain,
            };
            chain.extend(self.expansion(in_body));
            span = outer;
        }
    }

    /// The `#include` operands that led to the file in which `loc` is reported, innermost first.
    pub fn includes(&self, loc: Loc) -> impl Iterator<Item = Span> {
        let includer = |loc| self.inclusion(self.reported(loc, |call| call.start))?.0.included_at;
        successors(includer(loc), move |span| includer(span.start))
    }

    /// Who wrote the place at which `loc` is reported.
    pub fn origin(&self, loc: Loc) -> Origin {
        self.origin_in_file(self.reported(loc, |call| call.start))
    }

    /// Whether `loc` is in a macro's body or in an argument that a macro used.
    pub fn is_from_macro(&self, loc: Loc) -> bool {
        !matches!(self.region(loc), None | Some((Region::File { .. }, _)))
    }

    /// Whether `loc` is text of a macro's definition, so that no edit at the call can change it.
    pub fn is_in_macro_body(&self, loc: Loc) -> bool {
        self.spelled(loc) != self.reported(loc, |call| call.start)
    }

    /// `span` itself in a file, and otherwise the outermost macro call that produced it.
    pub fn outermost_call(&self, span: Span) -> Span {
        Span {
            start: self.outermost(span.start, |call| call.start),
            end: self.outermost(span.end, |call| call.end),
        }
    }

    pub fn order(&self, loc: Loc) -> UnitOrder {
        let parent = |&loc: &Loc| match self.region(loc)?.0 {
            Region::File { inclusion } => self.inclusions[inclusion as usize].included_at,
            Region::MacroBody { call, .. } => Some(call),
            Region::MacroArgument { parameter, .. } => Some(parameter),
        };
        let ancestors = successors(Some(loc), |loc| parent(loc).map(|span| span.start));
        let mut path: Vec<u32> = ancestors.map(|loc| loc.0).collect();
        path.reverse();
        UnitOrder(path)
    }

    /// Gives `file` its locations and returns the first. Files that nothing includes are ordered as
    /// they are added.
    pub fn add_file(
        &mut self,
        file: Arc<SourceFile>,
        origin: Origin,
        included_at: Option<Span>,
    ) -> Result<Loc, OutOfLocations> {
        let len = u32::try_from(file.text().len()).map_err(|_| OutOfLocations)?;
        let start = self.reserve(len, Region::File { inclusion: self.inclusions.len() as u32 })?;
        self.inclusions.push(Inclusion {
            file,
            included_at,
            origin,
            origin_changes: Vec::new(),
            line_directives: Vec::new(),
        });
        Ok(start)
    }

    /// Reserves locations for one expansion of the macro defined as `name` and `body`.
    pub fn add_expansion(
        &mut self,
        name: Span,
        body: Span,
        call: Span,
    ) -> Result<Loc, OutOfLocations> {
        self.reserve(
            body.end.0 - body.start.0,
            Region::MacroBody { spelled: body.start, call, name },
        )
    }

    /// Reserves locations for `argument` where it replaces `parameter`, a span of an expansion.
    pub fn add_argument(&mut self, argument: Span, parameter: Span) -> Result<Loc, OutOfLocations> {
        let region = Region::MacroArgument { spelled: argument.start, parameter };
        self.reserve(argument.end.0 - argument.start.0, region)
    }

    /// Records that the line starting at `loc` has the number `line`, in `path` if one is given.
    pub fn renumber(&mut self, loc: Loc, line: u32, path: Option<&str>) {
        if let Some((Inclusion { line_directives, .. }, offset)) = self.inclusion_mut(loc) {
            let path = path.map(Arc::from).or_else(|| line_directives.last()?.path.clone());
            line_directives.push(LineDirective { offset, line, path });
        }
    }

    /// Records whether the rest of the file from `loc` counts as a system header.
    pub fn set_system_header(&mut self, loc: Loc, is_system: bool) {
        if let Some((inclusion, offset)) = self.inclusion_mut(loc) {
            let origin = if is_system { Origin::System } else { Origin::User };
            inclusion.origin_changes.push((offset, origin.max(inclusion.origin)));
        }
    }

    #[inline]
    fn reserve(&mut self, len: u32, region: Region) -> Result<Loc, OutOfLocations> {
        let start = self.last_used.checked_add(1).ok_or(OutOfLocations)?;
        self.last_used = start.checked_add(len).ok_or(OutOfLocations)?;
        self.starts.push(start);
        self.regions.push(region);
        Ok(Loc(start))
    }

    fn region_index(&self, loc: Loc) -> Option<usize> {
        self.starts.partition_point(|&start| start <= loc.0).checked_sub(1)
    }

    fn region(&self, loc: Loc) -> Option<(Region, u32)> {
        self.region_index(loc).map(|index| (self.regions[index], loc.0 - self.starts[index]))
    }

    /// The length of `span`, or 0 if it leaves the region in which it starts.
    fn len_in_region(&self, span: Span) -> u32 {
        let stays = self.region_index(span.start) == self.region_index(span.end);
        if stays { span.end.0.saturating_sub(span.start.0) } else { 0 }
    }

    fn inclusion(&self, loc: Loc) -> Option<(&Inclusion, usize)> {
        let (Region::File { inclusion }, offset) = self.region(loc)? else { return None };
        let inclusion = &self.inclusions[inclusion as usize];
        Some((inclusion, inclusion.file.text().len().min(offset as usize)))
    }

    fn inclusion_mut(&mut self, loc: Loc) -> Option<(&mut Inclusion, usize)> {
        let (Region::File { inclusion }, offset) = self.region(loc)? else { return None };
        Some((&mut self.inclusions[inclusion as usize], offset as usize))
    }

    fn origin_in_file(&self, loc: Loc) -> Origin {
        let Some((inclusion, offset)) = self.inclusion(loc) else { return Origin::User };
        let changes = &inclusion.origin_changes;
        let passed = &changes[..changes.partition_point(|&(from, _)| from <= offset)];
        passed.last().map_or(inclusion.origin, |&(_, origin)| origin)
    }

    fn expansion(&self, in_body: Span) -> Option<Expansion<'_>> {
        let (Region::MacroBody { spelled, name, .. }, offset) = self.region(in_body.start)? else {
            return None;
        };
        let FileRange { file, bytes } = self.range(name)?;
        Some(Expansion {
            name: String::from_utf8_lossy(&file.text()[bytes]),
            span: Span::new(spelled.advanced(offset), self.len_in_region(in_body)),
        })
    }

    fn reported(&self, loc: Loc, side: fn(Span) -> Loc) -> Loc {
        self.resolve(loc, |region, offset| match region {
            Region::File { .. } => None,
            Region::MacroBody { call, .. } => Some(side(call)),
            Region::MacroArgument { spelled, .. } => Some(spelled.advanced(offset)),
        })
    }

    fn outermost(&self, loc: Loc, side: fn(Span) -> Loc) -> Loc {
        self.resolve(loc, |region, _| match region {
            Region::File { .. } => None,
            Region::MacroBody { call, .. } => Some(side(call)),
            Region::MacroArgument { parameter, .. } => Some(parameter.start),
        })
    }

    fn spelled(&self, loc: Loc) -> Loc {
        self.resolve(loc, |region, offset| match region {
            Region::File { .. } => None,
            Region::MacroBody { spelled, .. } | Region::MacroArgument { spelled, .. } => {
                Some(spelled.advanced(offset))
            }
        })
    }

    /// Follows `step` to a file. Each step leads to an earlier region, so this ends.
    fn resolve(&self, mut loc: Loc, step: impl Fn(Region, u32) -> Option<Loc>) -> Loc {
        while let Some(next) = self.region(loc).and_then(|(region, offset)| step(region, offset)) {
            loc = next;
        }
        loc
    }
}
