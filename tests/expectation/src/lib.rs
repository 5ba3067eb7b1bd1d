//! Finds the cases under `tests/cases`, and reads and writes their expectation files.
//!
//! The test harness and the oracle share this. `docs/testing.md` describes the format.

mod layout;
pub mod sanitizer_rows;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A source file, and the contents of the JSON file beside it: one expectation or a list.
#[derive(Debug)]
pub struct Case {
    pub source: PathBuf,
    pub expectations: Vec<Expectation>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Expectation {
    /// Split at spaces.
    pub flags: String,
    /// More flags. Each entry is a run of its own, and all must give the same result.
    pub variants: Vec<String>,
    /// The flags of a launch, split at spaces. With these, the command is `amdcc run`.
    pub launch: String,
    /// Every buffer that the launch changes, by its parameter's name. A string is a number in
    /// hexadecimal, or `inf`, `-inf` or `NaN`.
    pub buffers: Option<BTreeMap<String, Vec<Value>>>,
    /// How far a number in `buffers` may be off; relative if it is above 1.
    pub tolerance: Option<f64>,
    /// The exit status, if it is not 1 for an error and 0 otherwise.
    pub status: Option<i32>,
    /// Every diagnostic, in order.
    pub diagnostics: Vec<Diagnostic>,
    /// Text that the output has, in order, each on a later line than the one before.
    pub output: Vec<String>,
    /// Text that is nowhere in the output.
    pub absent: Vec<String>,
    /// Why clang's verdict or error lines differ on purpose.
    pub clang_differs: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Diagnostic {
    /// Left out for the case's own source file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<u32>,
    pub severity: Severity,
    pub code: String,
    pub message: String,
    /// Checked only if present.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    /// Labels, expansions and notes, each as `line:column: message`. Checked only if present.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notes: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
    Remark,
}

impl Case {
    pub fn all() -> Result<Vec<Case>> {
        files()?.iter().filter(|path| is_source(path)).map(|path| Case::load(path)).collect()
    }

    pub fn load(source: &Path) -> Result<Case> {
        let path = source.with_extension("json");
        let expectations = read(&path).with_context(|| format!("reading {}", path.display()))?;
        Ok(Case { source: source.to_owned(), expectations })
    }

    pub fn save(&self) -> Result<()> {
        Ok(fs::write(self.source.with_extension("json"), layout::file(&self.expectations)?)?)
    }

    /// Where the compiler runs, so that paths in flags and messages are short.
    pub fn directory(&self) -> &Path {
        self.source.parent().expect("a source file is in a directory")
    }

    pub fn file_name(&self) -> String {
        self.source.file_name().unwrap_or_default().display().to_string()
    }
}

impl Expectation {
    /// The flags of each run.
    pub fn runs(&self) -> Vec<Vec<String>> {
        let with = |variant: &str| {
            let flags = self.flags.split_whitespace().chain(variant.split_whitespace());
            flags.map(str::to_owned).collect()
        };
        match self.variants.as_slice() {
            [] => vec![with("")],
            variants => variants.iter().map(|variant| with(variant)).collect(),
        }
    }
}

/// Every file under `tests/cases`.
pub fn files() -> Result<Vec<PathBuf>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("cases");
    let entries = walkdir::WalkDir::new(root).sort_by_file_name().into_iter();
    let paths: Vec<_> = entries.map(|entry| Ok(entry?.into_path())).collect::<Result<_>>()?;
    Ok(paths.into_iter().filter(|path| path.is_file()).collect())
}

pub fn is_source(path: &Path) -> bool {
    path.extension().is_some_and(|extension| ["cl", "c", "ll"].iter().any(|it| extension == *it))
}

fn read(path: &Path) -> Result<Vec<Expectation>> {
    let text = fs::read_to_string(path)?;
    if !text.trim_start().starts_with('[') {
        return Ok(vec![serde_json::from_str(&text)?]);
    }
    let list: Vec<_> = serde_json::from_str(&text)?;
    anyhow::ensure!(!list.is_empty(), "an empty list expects nothing");
    Ok(list)
}
