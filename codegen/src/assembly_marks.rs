//! Leads LLVM's complaints about inline assembly back to the source.
//!
//! LLVM's C API gives only their text. So each piece of assembly can be marked with its number in
//! two ways that show there: as `srcloc`, which a complaint about an operand prints as a line, and
//! in a line marker, which names the file in the assembler's complaints.

use amdcc_diagnostics::Span;
use amdcc_llvm::Position;
use amdcc_sema::tree::{AssemblyId, Unit};

use crate::module::Generator;

const MARKED_FILE: &str = "<inline asm> ";

/// The place of a complaint about marked assembly, and its message without the mark.
pub fn find_assembly<'a>(
    unit: &Unit,
    position: Option<&Position>,
    message: &'a str,
) -> Option<(Span, &'a str)> {
    let (mark, line, message) = match position {
        Some(position) => {
            (position.file.strip_prefix(MARKED_FILE)?, position.line as usize, message)
        }
        None => message.rsplit_once(" at line ").map(|(message, mark)| (mark, 1, message))?,
    };
    let assembly = unit.assemblies.values().nth(mark.parse::<usize>().ok()?.checked_sub(1)?)?;
    Some((*assembly.lines.iter().take(line).next_back()?, message))
}

impl Generator<'_, '_> {
    pub fn define_file_assembly(&self) {
        let texts = self.unit.file_assembly.iter().map(|&id| self.assembly_text(id));
        self.module.set_inline_assembly(&texts.collect::<Vec<_>>().join("\n"));
    }

    pub fn assembly_text(&self, id: AssemblyId) -> String {
        let text = &self.unit.assemblies[id].text;
        match self.assembly_mark(id) {
            // A marker must start its line, and LLVM indents the first.
            Some(mark) => format!("\n# 1 \"{MARKED_FILE}{mark}\"\n{text}"),
            None => text.clone(),
        }
    }

    /// Counted from 1, since a `srcloc` of 0 is not printed.
    pub fn assembly_mark(&self, id: AssemblyId) -> Option<u32> {
        self.options.marks_assembly.then(|| id.into_raw().into_u32() + 1)
    }
}
