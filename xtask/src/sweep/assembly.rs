//! Reads the instructions of each function, leaving out what depends on register allocation.

use std::collections::{BTreeMap, HashMap};

/// The starts of the opcodes that move a value or wait.
const MOVES_AND_WAITS: [&str; 13] = [
    "s_mov_",
    "s_movk_",
    "v_mov_",
    "v_dual_mov_",
    "v_pk_mov_",
    "v_accvgpr_",
    "v_readfirstlane_b32 ",
    "s_wait",
    "s_nop",
    "v_nop",
    "s_delay_alu",
    "s_clause",
    "s_set_vgpr_msb",
];

/// How often each instruction occurs, with its constants and modifiers but not its registers.
#[derive(Clone, Default)]
pub struct Instructions(BTreeMap<String, usize>);

pub fn functions(assembly: &str) -> HashMap<&str, Instructions> {
    let mut functions = HashMap::<_, Instructions>::new();
    let mut current = None;
    for line in assembly.lines().map(|line| line.split(';').next().unwrap_or(line).trim_end()) {
        match (line.strip_prefix('\t'), current) {
            (Some(text), Some(name)) if text.starts_with(char::is_lowercase) => {
                functions.entry(name).or_default().add(text);
            }
            (None, _) if line.starts_with(".Lfunc_end") => current = None,
            (None, None) if !line.starts_with('.') => current = line.strip_suffix(':'),
            _ => {}
        }
    }
    functions
}

impl Instructions {
    fn add(&mut self, text: &str) {
        let is_move = MOVES_AND_WAITS.iter().any(|start| text.starts_with(start));
        if !is_move || text.contains("_dpp") {
            let words = text.split([' ', ',']).filter(|word| !word.is_empty() && !is_place(word));
            // Whether the short encoding will do depends on the registers.
            let words = words.map(|word| word.trim_end_matches("_e32").trim_end_matches("_e64"));
            *self.0.entry(Vec::from_iter(words).join(" ")).or_default() += 1;
        }
    }

    /// Only the instructions that start with `prefix`, and of those only the opcodes.
    pub fn opcodes(&self, prefix: &str) -> Instructions {
        let mut opcodes = BTreeMap::new();
        for (text, count) in self.0.iter().filter(|(text, _)| text.starts_with(prefix)) {
            *opcodes.entry(text.split(' ').take(1).collect()).or_default() += count;
        }
        Instructions(opcodes)
    }

    pub fn difference(&self, theirs: &Instructions) -> Option<String> {
        let excess = |more: &Instructions, fewer: &Instructions| {
            let excess = more.0.iter().filter(|&(text, count)| Some(count) > fewer.0.get(text));
            Vec::from_iter(excess.take(4).map(|(text, _)| text.clone()))
        };
        let (ours, theirs) = (excess(self, theirs), excess(theirs, self));
        (ours != theirs).then(|| format!("amdcc has {ours:?} where clang has {theirs:?}"))
    }
}

/// A register that the allocator chooses, or a label.
fn is_place(word: &str) -> bool {
    let number = word.trim_start_matches(['-', '|']).strip_prefix(['s', 'v', 'a']);
    word.starts_with(".L")
        || word == "vcc"
        || number.is_some_and(|it| it.starts_with(|c: char| c == '[' || c.is_ascii_digit()))
}
