//! What the header of an object says about its target (AMDGPUUsage, "ELF Code Object").
//!
//! LLD only asks that its inputs agree on the processor, and names neither when they do not.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use amdcc_builtins::{CodeObjectVersion, Feature, Os, Processor, Target, Triple};
use object::LittleEndian;
use object::elf::{EM_AMDGPU, FileHeader64};
use object::read::elf::FileHeader;

use crate::Error;
use crate::messages::{MixedTargets, NotAnObject, TargetConflict};
use crate::target::TargetFlags;

type Header = FileHeader64<LittleEndian>;

const ARCHIVES: [&[u8]; 2] = [b"!<arch>", b"!<thin>"];

/// `ELFOSABI_AMDGPU_HSA` and the like.
const RUNTIMES: [(u8, Os); 3] = [(64, Os::AmdHsa), (65, Os::AmdPal), (66, Os::Mesa3d)];

/// `ELFABIVERSION_AMDGPU_HSA_V4` and later.
const VERSIONS: [(u8, CodeObjectVersion); 3] =
    [(2, CodeObjectVersion::V4), (3, CodeObjectVersion::V5), (4, CodeObjectVersion::V6)];

/// Where the flags have two bits for a setting: unsupported, either, off or on.
const SETTINGS: [(Feature, u32); 2] = [(Feature::Xnack, 8), (Feature::Sramecc, 10)];

/// An input of the linker whose target is known.
pub(super) struct Object {
    name: String,
    target: Target,
}

impl Object {
    /// `None` for an archive. Anything else is refused, since LLD would link objects for
    /// any machine, skip an empty file, and take text for a script.
    pub fn open(path: &Path) -> Result<Option<Object>, Error> {
        let (name, mut start) = (path.display().to_string(), Vec::new());
        let length = size_of::<Header>() as u64;
        let read = File::open(path).and_then(|file| file.take(length).read_to_end(&mut start));
        read.map_err(|error| Error::cannot_read(&name, &error))?;
        if header(&start).is_none() && !ARCHIVES.iter().any(|it| start.starts_with(it)) {
            return Err(Error::new(NotAnObject { path: name }));
        }
        Ok(Object::read(&name, &start))
    }

    /// `None` too for a processor that amdcc does not know.
    pub fn read(name: &str, bytes: &[u8]) -> Option<Object> {
        let header = header(bytes)?;
        let flags = header.e_flags(LittleEndian);
        let runtime = RUNTIMES.iter().find(|(abi, _)| *abi == header.e_ident.os_abi);
        let triple = Triple::of(runtime.map_or(Os::Unknown, |&(_, os)| os));
        let mut target =
            Target::new(triple, Processor::from_elf_number(flags as u8)?.name()).ok()?;
        // The other runtimes, and HSA before version 4, cannot tell "off" from "either".
        let version = VERSIONS.iter().find(|(abi, _)| *abi == header.e_ident.abi_version);
        if let (Os::AmdHsa, Some(&(_, version))) = (triple.os(), version) {
            target.set_code_object_version(version).ok()?;
            for (feature, shift) in SETTINGS {
                if let setting @ (2 | 3) = flags >> shift & 3 {
                    target.set_feature(feature, setting == 3).ok()?;
                }
            }
        }
        Some(Object { name: name.to_owned(), target })
    }

    /// Only what the flags name is compared, so objects alone need no `-mcpu`.
    pub fn check_against(&self, flags: &TargetFlags) -> Result<(), Error> {
        let mut asked =
            flags.resolve_with(Some(self.target.triple()), Some(self.target.processor()))?;
        if flags.code_object_version.is_none() {
            // A processor that cannot have this version is not the object's, as is reported below.
            _ = asked.set_code_object_version(self.target.code_object_version());
        }
        match difference(&self.target, &asked) {
            Some((own, asked)) => {
                let conflict = Error::new(TargetConflict { name: self.name.clone(), own, asked });
                Err(conflict.with_help("compile it again for that target, or leave the flag out"))
            }
            None => Ok(()),
        }
    }
}

pub(super) fn check_agreement(objects: &[Object]) -> Result<(), Error> {
    for (index, later) in objects.iter().enumerate() {
        for earlier in &objects[..index] {
            if let Some((own, others)) = difference(&earlier.target, &later.target) {
                let (name, other) = (earlier.name.clone(), later.name.clone());
                return Err(Error::new(MixedTargets { name, own, other, others }));
            }
        }
    }
    Ok(())
}

fn header(bytes: &[u8]) -> Option<&Header> {
    Header::parse(bytes).ok().filter(|header| header.e_machine(LittleEndian) == EM_AMDGPU)
}

/// Both triples, target IDs or versions, if code for one cannot be linked with code for the other.
fn difference(a: &Target, b: &Target) -> Option<(String, String)> {
    let is_opposed =
        |feature| a.setting(feature).zip(b.setting(feature)).is_some_and(|(a, b)| a != b);
    if a.triple().os() != b.triple().os() {
        return Some((a.triple().to_string(), b.triple().to_string()));
    }
    if a.processor() != b.processor() || Target::ID_FEATURES.into_iter().any(is_opposed) {
        return Some((a.id(), b.id()));
    }
    let flag = |it: &Target| format!("-mcode-object-version={}", it.code_object_version() as u8);
    let differs =
        a.triple().os() == Os::AmdHsa && a.code_object_version() != b.code_object_version();
    differs.then(|| (flag(a), flag(b)))
}
