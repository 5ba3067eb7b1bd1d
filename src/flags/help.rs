//! Lays the table of flags out as the text of `--help`.

use super::{Flag, Spelling, groups};

pub(super) const INTRODUCTION: &str = "\
Checks and compiles C and OpenCL C kernels that use AMDGPU builtins.

Usage: amdcc [FLAGS] FILE...
       amdcc run FILE [FLAGS] --kernel NAME --global X[,Y[,Z]] --arg A...
       amdcc check [-p compile_commands.json] [FLAGS] [FILE...]
       amdcc explain BUILTIN|CODE|PROCESSOR|WORD... [FLAGS]
       amdcc lsp [FLAGS]

A FILE ends in .cl, .c, .ll or .bc; with -x it may have any name, or be - for standard input.
With no action, amdcc prints LLVM IR, or makes what -o ends in: .ll, .bc, .s, .o, .hsaco or .co.
Several inputs, and .o files, link into one code object. Several processors give an output each.
A later flag overrides an earlier one, and @FILE stands for the flags in FILE.
";

pub(super) const ENDING: &str = "
Forms of --arg, where a FILE is a NumPy array if it ends in .npy, and otherwise raw bytes:
  5, 0.5, 1,2,3,4                   A scalar or a vector
  value:FILE                        The bytes of a parameter that is passed by value
  [1,2,3], iota:COUNT, zeros:COUNT  A buffer, printed afterwards if the kernel changed it
  in:FILE                           A buffer read from a file
  out:FILE:COUNT                    A zeroed buffer, saved afterwards
  inout:FILE:RESULT                 A buffer read from FILE and saved to RESULT
  TYPE:BUFFER                       Any of those with elements of a given type, as in f32:iota:64
  local:BYTES                       Work-group memory
  null                              A null pointer
  image:ORDER:TYPE:WxHxD:BUFFER     An image, as in image:rgba:float:4x4:iota; BUFFER has no COUNT
  sampler:MODE,...                  A sampler, as in sampler:normalized,repeat,linear

Exit status: 0 success, 1 the input has errors, 2 wrong usage or a missing tool,
3 the kernel faulted or ran out of time.
";

const HELP_COLUMN: usize = 36;
const WIDTH: usize = 100;

pub(crate) fn help() -> String {
    let mut text = INTRODUCTION.to_owned();
    for group in groups() {
        text += &format!("\n{}:\n", group.title);
        text.extend(group.flags.iter().map(entry));
    }
    text + ENDING
}

fn entry(flag: &Flag) -> String {
    let mut lines = vec![" ".to_owned()];
    for (index, &spelling) in flag.spellings.iter().enumerate() {
        let comma = if index + 1 < flag.spellings.len() { "," } else { "" };
        let word = format!(" {}{comma}", usage(spelling, flag.value));
        match lines.last_mut().filter(|line| line.len() + word.len() <= WIDTH) {
            Some(line) => *line += &word,
            None => lines.push(format!(" {word}")),
        }
    }
    let last = lines.pop_if(|line| line.len() + 2 <= HELP_COLUMN).unwrap_or_default();
    lines.push(format!("{last:HELP_COLUMN$}{}\n", flag.help));
    lines.join("\n")
}

pub(super) fn usage(spelling: Spelling, value: &str) -> String {
    match spelling {
        Spelling::Alone(name) => name.to_owned(),
        Spelling::Joined(name) => format!("{name}{value}"),
        Spelling::Separate(name) | Spelling::Either(name) | Spelling::Long(name) => {
            format!("{name} {value}")
        }
    }
}
