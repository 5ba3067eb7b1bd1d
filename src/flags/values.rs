//! Reads the values of flags that take a number or one of a few words.

use std::num::{NonZeroU32, NonZeroUsize};
use std::str::FromStr;
use std::time::Duration;

use amdcc_diagnostics::Format;
use amdcc_lower::{OptLevel, PassPattern, Sanitizer};
use amdcc_sema::tree::{Contraction, Visibility};
use amdcc_syntax::{CStandard, ClVersion, Language, MacroOption};

use super::Refusal;
use crate::SourceKind;
use crate::options::Runtime;

/// `None` goes back to judging by the file's extension.
pub(super) fn kind(name: &str) -> Result<Option<SourceKind>, Refusal> {
    match name {
        "cl" => Ok(Some(SourceKind::OpenCl)),
        "c" => Ok(Some(SourceKind::C)),
        "ir" => Ok(Some(SourceKind::Ir)),
        "none" => Ok(None),
        "c++" | "clcpp" | "hip" | "cuda" | "assembler" => Err(Refusal::OtherLanguage),
        _ => Err(Refusal::Expected("cl, c or ir")),
    }
}

/// The `-U` and `-D` flags that claim this version of GCC.
pub(super) fn gnu_macros(version: &str) -> Result<Vec<MacroOption>, Refusal> {
    const NAMES: [&str; 3] = ["__GNUC__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__"];
    let parts = version.split('.').map(str::parse).collect::<Result<Vec<u32>, _>>().ok();
    let parts = parts.filter(|it| it.len() <= NAMES.len());
    let parts = parts.ok_or(Refusal::Expected("a version such as 4.2.1"))?;
    let mut macros = NAMES.map(|name| MacroOption::Undefine(name.into())).to_vec();
    if parts.iter().any(|&part| part != 0) {
        let values = NAMES.iter().zip(parts.iter().chain([&0, &0]));
        macros.extend(values.map(|(name, part)| MacroOption::Define(format!("{name}={part}"))));
    }
    Ok(macros)
}

pub(super) fn opencl(name: &str) -> Result<Language, Refusal> {
    Ok(Language::OpenCl(match name.to_ascii_uppercase().as_str() {
        "CL" | "CL1.0" => ClVersion::V1_0,
        "CL1.1" => ClVersion::V1_1,
        "CL1.2" => ClVersion::V1_2,
        "CL2.0" => ClVersion::V2_0,
        "CL3.0" => ClVersion::V3_0,
        other if other.starts_with("CLC++") => return Err(Refusal::OtherLanguage),
        _ => return Err(Refusal::Expected("CL1.0, CL1.1, CL1.2, CL2.0 or CL3.0")),
    }))
}

pub(super) fn standard(name: &str) -> Result<Language, Refusal> {
    if name.starts_with("cl") || name.starts_with("CL") {
        return opencl(name);
    }
    let year = ["c", "gnu", "iso9899:"].iter().find_map(|prefix| name.strip_prefix(prefix));
    let standard = match year.unwrap_or_default() {
        "99" | "9x" | "1999" => CStandard::C99,
        "11" | "1x" | "2011" => CStandard::C11,
        "17" | "18" | "2017" | "2018" => CStandard::C17,
        "89" | "90" | "1990" => CStandard::C89,
        "23" | "2x" | "2024" => CStandard::C23,
        "2y" => return Err(Refusal::OtherLanguage),
        other if other.starts_with("++") => return Err(Refusal::OtherLanguage),
        _ => {
            return Err(Refusal::Expected("c89, c99, c11, c17 or c23, or the same with gnu for c"));
        }
    };
    Ok(Language::C { standard, gnu: name.starts_with("gnu") })
}

pub(super) fn runtime(name: &str) -> Result<Option<Runtime>, Refusal> {
    match name {
        "rocm" => Ok(Some(Runtime::Rocm)),
        "none" => Ok(None),
        _ => Err(Refusal::Expected("rocm or none")),
    }
}

pub(super) fn level(name: &str) -> Result<OptLevel, Refusal> {
    match name {
        "0" => Ok(OptLevel::O0),
        "1" | "g" | "" => Ok(OptLevel::O1),
        "2" => Ok(OptLevel::O2),
        "3" | "4" => Ok(OptLevel::O3),
        "s" => Ok(OptLevel::Os),
        "z" => Ok(OptLevel::Oz),
        _ => Err(Refusal::Expected("-O0, -O1, -O2, -O3, -Os or -Oz")),
    }
}

pub(super) fn contraction(name: &str) -> Result<Contraction, Refusal> {
    match name {
        "off" => Ok(Contraction::Off),
        "on" => Ok(Contraction::On),
        "fast" | "fast-honor-pragmas" => Ok(Contraction::Fast),
        _ => Err(Refusal::Expected("off, on or fast")),
    }
}

pub(super) fn visibility(name: &str) -> Result<Visibility, Refusal> {
    match name {
        "default" => Ok(Visibility::Default),
        "hidden" | "internal" => Ok(Visibility::Hidden),
        "protected" => Ok(Visibility::Protected),
        _ => Err(Refusal::Expected("default, hidden or protected")),
    }
}

/// Whether denormals are flushed.
pub(super) fn denormals(mode: &str) -> Result<bool, Refusal> {
    match mode {
        "ieee" | "ieee,ieee" => Ok(false),
        "preserve-sign" | "preserve-sign,preserve-sign" => Ok(true),
        _ => Err(Refusal::Expected("ieee or preserve-sign")),
    }
}

/// `None` leaves it to whether standard error is a terminal.
pub(super) fn color(when: &str) -> Result<Option<bool>, Refusal> {
    match when {
        "always" => Ok(Some(true)),
        "never" => Ok(Some(false)),
        "auto" => Ok(None),
        _ => Err(Refusal::Expected("always, never or auto")),
    }
}

pub(super) fn dwarf_version(text: &str) -> Result<u32, Refusal> {
    text.parse().ok().filter(|version| (2..=5).contains(version)).ok_or(Refusal::Expected("2 to 5"))
}

pub(super) fn prefixes(text: &str) -> Result<(&str, &str), Refusal> {
    text.split_once('=').ok_or(Refusal::Expected("`OLD=NEW`"))
}

pub(super) fn format(name: &str) -> Result<Format, Refusal> {
    match name {
        "human" => Ok(Format::Human),
        "clang" => Ok(Format::Clang),
        "json" => Ok(Format::Json),
        "sarif" => Ok(Format::Sarif),
        _ => Err(Refusal::Expected("human, clang, json or sarif")),
    }
}

pub(super) fn count(text: &str) -> Result<usize, Refusal> {
    text.parse().map_err(|_| Refusal::Expected("a number, or 0 for no limit"))
}

pub(super) fn sizes(text: &str) -> Result<Vec<u32>, Refusal> {
    let expected = Refusal::Expected("one to three sizes from 1 to 4294967295, as in `64,64`");
    Ok(dimensions(text).ok_or(expected)?.into_iter().map(NonZeroU32::get).collect())
}

pub(super) fn offsets(text: &str) -> Result<Vec<u64>, Refusal> {
    dimensions(text).ok_or(Refusal::Expected("one to three whole numbers, as in `0,64`"))
}

fn dimensions<T: FromStr>(text: &str) -> Option<Vec<T>> {
    let numbers: Option<Vec<_>> = text.split(',').map(|it| it.trim().parse().ok()).collect();
    numbers.filter(|numbers| numbers.len() <= 3)
}

pub(super) fn bytes(text: &str) -> Result<u32, Refusal> {
    text.parse().map_err(|_| Refusal::Expected("a number of bytes"))
}

pub(super) fn threads(text: &str) -> Result<NonZeroUsize, Refusal> {
    let count = text.parse().ok().filter(|count: &NonZeroUsize| count.get() <= 1024);
    count.ok_or(Refusal::Expected("a number from 1 to 1024"))
}

pub(super) fn seconds(text: &str) -> Result<Duration, Refusal> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or(Refusal::Expected("a number of seconds above 0"))
}

pub(super) fn tolerance(text: &str) -> Result<f64, Refusal> {
    let number = text.parse().ok().filter(|number| (0.0..f64::INFINITY).contains(number));
    number.ok_or(Refusal::Expected("a number that is not negative, such as `1e-5`"))
}

pub(super) fn passes(text: &str) -> Result<PassPattern, Refusal> {
    let pattern = text.parse().ok().filter(|_| !text.is_empty());
    pattern.ok_or(Refusal::Expected("a pass's name or a regular expression, such as `.*`"))
}

/// Of a list that has both, `address` counts.
pub(super) fn sanitizer(list: &str) -> Result<Sanitizer, Refusal> {
    let named = list.split(',').map(|name| match name {
        "address" => Ok(Sanitizer::Address),
        "lds" => Ok(Sanitizer::Lds),
        _ => Err(Refusal::Expected("address or lds")),
    });
    let has_address = named.collect::<Result<Vec<_>, _>>()?.contains(&Sanitizer::Address);
    Ok(if has_address { Sanitizer::Address } else { Sanitizer::Lds })
}

pub(super) fn without_sanitizers(
    chosen: Option<Sanitizer>,
    list: &str,
) -> Result<Option<Sanitizer>, Refusal> {
    list.split(',').try_fold(chosen, |chosen, name| match name {
        "all" => Ok(None),
        _ => sanitizer(name).map(|removed| chosen.filter(|&it| it != removed)),
    })
}
