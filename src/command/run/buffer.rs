//! A buffer's first contents, and what becomes of it after the launch.

use amdcc_sim::Argument;

use super::Results;
use super::array::{self, Layout, SIZE_LIMIT, TOO_LARGE};
use super::element::{Element, Scalar};
use crate::Error;
use crate::command::destination::Destination;

pub(super) struct Buffer {
    /// Which argument it is.
    pub index: usize,
    pub name: String,
    pub contents: Contents,
}

pub(super) struct Contents {
    pub element: Element,
    pub layout: Option<Layout>,
    pub fate: Fate,
}

pub(super) enum Fate {
    Dropped,
    /// Printed if it no longer holds this.
    Printed(Pattern),
    Saved(Destination),
}

pub(super) enum Pattern {
    List(Vec<u8>),
    Iota,
    Zeros,
}

const FORMS: &str = "a buffer is `[1,2,3]`, `iota:COUNT`, `zeros:COUNT`, `in:FILE`, \
                     `out:FILE:COUNT`, `inout:FILE:RESULT` or `null`";

/// Printed text goes out in pieces of about this size.
const PIECE_BYTES: usize = 1 << 16;

/// Reads one of the forms of a buffer, whose elements have the type `declared` unless it names one.
pub(super) fn parse(text: &str, declared: Option<Element>) -> Result<(Vec<u8>, Contents), String> {
    let named = text.split_once(':').and_then(|(name, rest)| Some((Scalar::named(name)?, rest)));
    let (known, text) =
        named.map_or((declared, text), |(scalar, rest)| (Some(scalar.into()), rest));
    let element = || {
        known.ok_or(format!("its element type is not known, so give one first, as in `u32:{text}`"))
    };
    let made = |bytes, element, fate| Ok((bytes, Contents { element, layout: None, fate }));
    if let Some(list) = text.strip_prefix('[') {
        let list = list.trim_end().strip_suffix(']').ok_or("the list has no closing `]`")?;
        let bytes = element()?.parse_list(list)?;
        return made(bytes.clone(), element()?, Fate::Printed(Pattern::List(bytes)));
    }
    match text.split_once(':').ok_or(FORMS)? {
        ("iota", count) => {
            let element = element()?;
            let bytes = element.pack(parse_count(count, element)?, iota(element.scalar));
            made(bytes, element, Fate::Printed(Pattern::Iota))
        }
        ("zeros", count) => {
            made(zeros(count, element()?)?, element()?, Fate::Printed(Pattern::Zeros))
        }
        ("out", rest) => {
            let (path, count) = rest.rsplit_once(':').ok_or("write it as `out:FILE:COUNT`")?;
            made(zeros(count, element()?)?, element()?, saved_to(path)?)
        }
        ("in", path) => from_file(path, known, Fate::Dropped),
        ("inout", rest) => {
            let (path, result) = rest.split_once(':').ok_or("write it as `inout:FILE:RESULT`")?;
            from_file(path, known, saved_to(result)?)
        }
        _ => Err(FORMS.to_owned()),
    }
}

fn iota(scalar: Scalar) -> impl Iterator<Item = u128> {
    (0..).map(move |index| scalar.of_index(index))
}

fn zeros(count: &str, element: Element) -> Result<Vec<u8>, String> {
    Ok(vec![0; parse_count(count, element)? * element.size()])
}

fn parse_count(text: &str, element: Element) -> Result<usize, String> {
    let count: u128 = text.parse().map_err(|_| format!("`{text}` is not a number of elements"))?;
    let fits = count.saturating_mul(element.size() as u128) < SIZE_LIMIT.into();
    fits.then_some(count as usize).ok_or(TOO_LARGE.to_owned())
}

fn from_file(
    path: &str,
    known: Option<Element>,
    fate: Fate,
) -> Result<(Vec<u8>, Contents), String> {
    let (bytes, layout) = array::read(path, known)?;
    let own = layout.as_ref().and_then(Layout::scalar).unwrap_or(Scalar::BYTE);
    Ok((bytes, Contents { element: known.unwrap_or(own.into()), layout, fate }))
}

/// What is sure to fail is refused now, and not after a long launch.
fn saved_to(path: &str) -> Result<Fate, String> {
    let absolute = std::path::absolute(path).map_err(|_| "the file to save to has no name")?;
    if absolute.is_dir() || !absolute.parent().is_some_and(|directory| directory.is_dir()) {
        return Err(format!("`{path}` is not a file in a directory that exists"));
    }
    Ok(Fate::Saved(Destination::new(path)))
}

/// Saves and prints the buffers that ask for it.
pub(super) fn deliver(buffers: &[Buffer], results: &Results) -> Result<(), Error> {
    let mut is_mid_line = results.printed.last().is_some_and(|&byte| byte != b'\n');
    for buffer in buffers {
        let (Contents { element, layout, fate }, bytes) = (&buffer.contents, buffer.bytes(results));
        match fate {
            Fate::Saved(destination) => {
                array::write(destination, bytes, *element, layout.as_ref())?
            }
            Fate::Printed(pattern) if !pattern.matches(bytes, *element) => {
                let gap = if std::mem::take(&mut is_mid_line) { "\n" } else { "" };
                print(format!("{gap}{} = [", buffer.name), bytes, *element)?;
            }
            Fate::Printed(_) | Fate::Dropped => {}
        }
    }
    Ok(())
}

fn print(mut text: String, bytes: &[u8], element: Element) -> Result<(), Error> {
    for (index, bytes) in bytes.chunks_exact(element.size()).enumerate() {
        text += if index == 0 { "" } else { ", " };
        text += &element.show(bytes);
        if text.len() >= PIECE_BYTES {
            Destination::StandardOutput.write(std::mem::take(&mut text).as_bytes())?;
        }
    }
    Destination::StandardOutput.write_parts(&[text.as_bytes(), b"]\n"])
}

impl Buffer {
    pub fn bytes<'a>(&self, results: &'a Results) -> &'a [u8] {
        match &results.arguments[self.index] {
            Argument::Buffer(bytes) => bytes,
            Argument::Image(image) => &image.pixels,
            _ => unreachable!("only buffers and images have contents"),
        }
    }
}

impl Pattern {
    /// A pattern is worked out again, since a copy would double the memory of a launch.
    fn matches(&self, bytes: &[u8], element: Element) -> bool {
        let mut scalars = element.scalars(bytes);
        match self {
            Pattern::List(first) => scalars.eq(element.scalars(first)),
            Pattern::Zeros => scalars.all(|scalar| scalar.iter().all(|&byte| byte == 0)),
            Pattern::Iota => (scalars.zip(iota(element.scalar)))
                .all(|(scalar, bits)| bits.to_le_bytes().starts_with(scalar)),
        }
    }
}
