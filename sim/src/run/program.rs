//! A decoded kernel: the steps of every function that it reaches, in one list.

use std::ops::Range;

use amdcc_builtins::Target;

use super::{Meeting, Rule, Stop, Wave};
use crate::kernel::Kernel;
use crate::memory::Variables;
use crate::site::{Site, Sites};
use crate::value::{Operand, Register, Row};

pub struct Program {
    pub(crate) kernel: Kernel,
    pub(crate) target: Target,
    pub(crate) code: Code,
    /// The kernel comes first, and starts at step 0.
    pub(crate) functions: Vec<Function>,
    pub(crate) variables: Variables,
    /// Whether any load goes from global memory straight to LDS.
    pub(crate) loads_to_lds: bool,
    /// Whether it calls AddressSanitizer's runtime.
    pub(crate) has_shadow: bool,
}

impl Program {
    pub fn kernel(&self) -> &Kernel {
        &self.kernel
    }

    pub(crate) fn static_lds(&self) -> u64 {
        self.kernel.static_lds.map_or_else(|| self.variables.local_bytes(), u64::from)
    }
}

#[derive(Default)]
pub(crate) struct Code {
    pub steps: Vec<Step>,
    /// The first steps load the kernel's arguments, into registers that nothing else changes.
    pub argument_steps: usize,
    /// The source of each step.
    pub step_sites: Vec<Site>,
    /// For each step, those of the instructions that start there. The last steps may have no entry.
    pub rules: Vec<Vec<Rule>>,
    pub sites: Sites,
    pub register_count: u32,
    /// The registers that hold one word in every lane from start to end.
    pub constants: Vec<(Register, u32)>,
}

pub(crate) type Computation = Box<dyn Fn(&mut [Row], u32) + Send + Sync>;
pub(crate) type Action = Box<dyn Fn(&mut Wave) -> Result<(), Stop> + Send + Sync>;
pub(crate) type GroupAction = Box<dyn Fn(&mut Meeting) -> Result<(), Stop> + Send + Sync>;

pub(crate) enum Step {
    /// Needs only the registers of each lane, so a run of these is done for one half at a time.
    Compute(Computation),
    /// Anything else after which the same lanes go on to the next step.
    Act(Action),
    /// Waits for the group's other waves, and is then done once for all of them.
    Meet(GroupAction),
    Jump(Edge),
    Branch(Box<Branch>),
    Switch(Box<Switch>),
    Call(Box<Call>),
    Return,
}

/// The start of a block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Label {
    /// Of the lanes that wait, those with the lowest rank run first.
    pub rank: u32,
    pub step: u32,
}

/// The way from one block to another.
pub(crate) struct Edge {
    pub to: Label,
    /// Gives the target's phis their values: to, from.
    pub moves: Box<[(Register, Register)]>,
}

pub(crate) struct Branch {
    /// Lanes in which it holds 1 take the first edge.
    pub condition: Register,
    pub edges: [Edge; 2],
    /// Where the two ways meet again, if each goes straight there or only computes first.
    pub join: Option<Label>,
}

pub(crate) struct Switch {
    pub value: Operand,
    /// Sorted by value, each with an index into `edges`.
    pub cases: Vec<(u128, usize)>,
    /// The index for any other value, which is a fault if there is none.
    pub default: Option<usize>,
    pub edges: Vec<Edge>,
}

pub(crate) struct Call {
    pub callee: Callee,
    pub arguments: Vec<Register>,
    pub result: Range<Register>,
}

pub(crate) enum Callee {
    /// An index into the program's functions.
    Direct(usize),
    Indirect(Operand),
}

/// A function has registers of its own, which a recursive call saves and restores.
pub(crate) struct Function {
    pub name: String,
    pub entry: u32,
    pub parameters: Range<Register>,
    pub result: Range<Register>,
    pub registers: Range<Register>,
}
