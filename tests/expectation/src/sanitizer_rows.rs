//! The kernels in `tests/sanitizers/rows`, each of which uses LDS in one way.
//!
//! Each has a kernel `k(out, skew, local arguments…)` for groups of [`GROUP`] work-items. It is
//! correct when `skew` is 0. With 1 the last work-item overruns an array by one element, and with
//! -1 the first underruns it. Comments say the rest:
//!
//! | Comment | Meaning |
//! | --- | --- |
//! | The first line | The title |
//! | ``// writes `tile` `` or ``// reads `tile` `` | The access that is skewed, and its object |
//! | `// element: 4` | The size of an element, if it is not that of the macro `T` |
//! | `// processors: A B` | One with waves of 32 and one with waves of 64, if not the usual |
//! | ``// stays: `tile` `` | What `-fsanitize=address` must leave in LDS |
//! | `// dynamic` | The launch has dynamic LDS |

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// Also in `row.h`. It leaves a wave of either size partly empty, and a granule of shadow too.
pub const GROUP: u32 = 97;
pub const GROUPS: u32 = 2;

#[derive(Debug)]
pub struct Row {
    pub path: PathBuf,
    pub text: String,
}

impl Row {
    pub fn all() -> Result<Vec<Row>> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../sanitizers/rows");
        let mut rows = Vec::new();
        for entry in fs::read_dir(folder.canonicalize()?)? {
            let path = entry?.path();
            if path.extension().is_some_and(|it| it != "h") {
                rows.push(Row { text: fs::read_to_string(&path)?, path });
            }
        }
        rows.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(rows)
    }

    pub fn title(&self) -> &str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("// ")
    }

    pub fn is_opencl(&self) -> bool {
        self.path.extension().is_some_and(|it| it == "cl")
    }

    /// Each `T` that is worth trying, with the size of an element.
    pub fn elements(&self) -> Vec<(&'static str, u32)> {
        match self.setting("element: ").and_then(|size| size.parse().ok()) {
            Some(size) => vec![("int", size)],
            None => vec![("int", 4), ("char", 1)],
        }
    }

    pub fn processors(&self) -> Vec<&str> {
        self.setting("processors: ").unwrap_or("gfx1100 gfx942").split(' ').collect()
    }

    pub fn stays_in_lds(&self) -> Option<&str> {
        self.setting("stays: ")
    }

    pub fn local_arguments(&self) -> usize {
        let kernel = self.text.lines().find(|line| line.starts_with("kernel void k("));
        kernel.map_or(0, |line| line.matches("local T").count())
    }

    pub fn has_dynamic_lds(&self) -> bool {
        self.setting("dynamic").is_some()
    }

    /// The line and the message of the error that a `skew` of 1 or -1 must give.
    pub fn fault(&self, skew: i32, element: u32) -> Result<(u32, String)> {
        let marked = self.text.lines().zip(1..).find_map(|(line, number)| {
            Some((number, line.split_once("; // ")?.1.split_once(' ')?))
        });
        let (line, (verb, object)) = marked.context("no access is marked")?;
        let size = GROUP * element;
        let (item, offset) =
            if skew > 0 { (GROUP - 1, size.into()) } else { (0, -i64::from(element)) };
        let bytes = if element == 1 { "1 byte".to_owned() } else { format!("{element} bytes") };
        let access = format!("work-item {item} {verb} {bytes} at offset {offset}");
        Ok((line, format!("{access} of {object}, which has {size} bytes of local memory")))
    }

    fn setting(&self, key: &str) -> Option<&str> {
        self.text.lines().find_map(|line| line.strip_prefix("// ")?.strip_prefix(key))
    }
}
