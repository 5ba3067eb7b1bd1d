//! The layouts of a unit's structs, unions and typedefs, in a form that both compilers can give.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use amdcc::{Options, Source, SourceKind};
use amdcc_diagnostics::{Origin, SourceMap};
use amdcc_sema::tree::Unit;
use amdcc_sema::types::{Field, Record};
use amdcc_syntax::{Disk, FileSystem};
use anyhow::{Context, Result};

use crate::job::Job;

/// A complete type that the user declared, in any scope, and named.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Layout {
    pub name: String,
    pub size: u64,
    pub align: u64,
    pub members: Vec<Member>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Member {
    /// Empty for an unnamed bit-field, and for an anonymous struct or union.
    pub name: String,
    pub bit_offset: u64,
    pub bit_width: Option<u32>,
    /// Those of an anonymous struct or union.
    pub members: Vec<Member>,
}

pub fn of_amdcc(job: &Job) -> Result<BTreeSet<Layout>> {
    let (unit, sources) = &typed_tree(job)?;
    let Unit { types, names, .. } = unit;
    let records = types.records.values().filter_map(|record| {
        let name = record.tag.or(record.typedef_name)?;
        Some((name, record.span, record.body.as_ref()?.layout, Some(record)))
    });
    let typedefs = types.typedefs.values().filter_map(|typedef| {
        let mut layout = types.layout(typedef.ty.id)?;
        layout.align = typedef.align.unwrap_or(layout.align);
        Some((typedef.name, typedef.span, layout, types.record(typedef.ty.id)))
    });
    let is_users = |loc| sources.position(loc).is_some() && sources.origin(loc) == Origin::User;
    Ok((records.chain(typedefs))
        .filter(|(_, span, ..)| is_users(span.start))
        .map(|(name, _, layout, record)| Layout {
            name: names.name(name).to_owned(),
            size: layout.size,
            align: layout.align.bytes().into(),
            members: members(record, unit),
        })
        .collect())
}

fn typed_tree(job: &Job) -> Result<(Unit, SourceMap)> {
    let kind = if job.is_opencl() { SourceKind::OpenCl } else { SourceKind::C };
    let source = Source::read(&job.file, kind, File::open(job.directory.join(&job.file))?)?;
    let options = Options::from_flags(job.without_action().flags)?;
    let tree = amdcc::internal::typed_tree(&source, &options, &Within(&job.directory))?;
    tree.context("amdcc made no tree")
}

/// The disk as a process that runs in this directory sees it.
struct Within<'a>(&'a Path);

impl FileSystem for Within<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        Disk.read(&self.0.join(path))
    }

    fn read_bytes(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        Disk.read_bytes(&self.0.join(path), limit)
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        Disk.canonical(&self.0.join(path))
    }
}

fn members(record: Option<&Record>, unit: &Unit) -> Vec<Member> {
    let member = |field: &Field| Member {
        name: field.name.map_or("", |name| unit.names.name(name)).to_owned(),
        bit_offset: field.offset * 8 + field.bits.map_or(0, |bits| bits.shift.into()),
        bit_width: field.bits.map(|bits| bits.width),
        members: members(unit.types.record(field.ty.id).filter(|_| field.name.is_none()), unit),
    };
    record
        .filter(|record| !record.is_complex)
        .into_iter()
        .flat_map(Record::fields)
        .map(member)
        .collect()
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: size {}, alignment {}", self.name, self.size, self.align)?;
        self.members.iter().try_for_each(|member| member.fmt(f))
    }
}

impl fmt::Display for Member {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.bit_width.map(|width| format!(":{width}")).unwrap_or_default();
        write!(f, ", `{}{width}` at bit {}", self.name, self.bit_offset)?;
        self.members.iter().try_for_each(|member| member.fmt(f))
    }
}
