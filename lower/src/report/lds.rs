//! Where the back end puts each variable in a kernel's LDS.
//!
//! LLVM's pass packs the variables into structs and forgets their names. So it runs on a copy of
//! the module, in which each kernel first takes the address of each variable that it can reach.
//! What those instructions point to afterwards is the map.

use std::fmt::{self, Write};

use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::inkwell::targets::TargetMachine;
use amdcc_llvm::ir::{self, Builder, Constant, Function, Layout, Opcode, Value};

use crate::analysis::CallGraph;
use crate::machine;
use crate::spaces::LDS;

/// The name of an instruction that takes an address, before the variable's position in the map.
const MARK: &str = "amdcc.lds.";

#[derive(Debug)]
pub(super) struct LdsMap {
    variables: Vec<Variable>,
    /// The `local` pointers among the kernel's parameters.
    parameters: usize,
}

#[derive(Debug)]
struct Variable {
    name: String,
    /// 0 if the launch gives it.
    bytes: u64,
    offset: Option<u64>,
}

/// One for each kernel, in the module's order.
pub(super) fn maps(mut module: Module, machine: &TargetMachine) -> Vec<LdsMap> {
    let mut maps = mark(&module);
    machine::lay_out_lds(&mut module, machine);
    for (kernel, map) in ir::kernels(&module).zip(&mut maps) {
        for instruction in kernel.instructions() {
            let position = instruction.name().strip_prefix(MARK).and_then(|it| it.parse().ok());
            if let Some(variable) = position.and_then(|it: usize| map.variables.get_mut(it)) {
                variable.offset = instruction.operand(0).and_then(|it| address(it, &module));
            }
        }
    }
    maps
}

fn mark(module: &Module) -> Vec<LdsMap> {
    let (graph, layout) = (CallGraph::new(module), Layout::of(module));
    let is_local = |value: Value| value.ty().address_space() == Some(LDS);
    let locals = ir::variables(module).filter(|variable| is_local(variable.value()));
    let locals = Vec::from_iter(locals.map(|it| (it, graph.reaching_uses(it.value()))));
    let map = |kernel: Function| {
        let own = locals.iter().filter(|(_, reachers)| reachers.contains(&kernel));
        let prefix = format!("{}.", kernel.name());
        let variables = own.enumerate().map(|(position, (variable, _))| {
            take_address(kernel, variable.value(), position);
            let name = variable.value().name();
            let name = name.strip_prefix(&prefix).unwrap_or(&name).to_owned();
            Variable { name, bytes: variable.size(layout), offset: None }
        });
        let parameters = kernel.parameters().filter(|&it| is_local(it)).count();
        LdsMap { variables: variables.collect(), parameters }
    };
    ir::kernels(module).map(map).collect()
}

fn take_address<'m>(kernel: Function<'m>, variable: Value<'m>, position: usize) {
    let Some(first) = kernel.instructions().next() else { return };
    let builder = Builder::before(first);
    let number = builder.cast(Opcode::LLVMPtrToInt, variable, variable.ty().integer(32));
    builder.unfold(number).iter().for_each(|it| it.set_name(&format!("{MARK}{position}")));
}

/// Of a struct that the pass has placed, or of one of its members.
fn address(pointer: Value, module: &Module) -> Option<u64> {
    if let Some(Constant::Variable(_)) = pointer.as_constant() {
        let range = pointer.metadata("absolute_symbol")?.node_operands();
        return range.first().copied()??.as_integer()?.try_into().ok();
    }
    let offset = Layout::of(module).offset_of(pointer)?.constant;
    Some(address(pointer.operand(0)?, module)? + offset)
}

impl LdsMap {
    /// A line for each stretch of the `total` bytes, and for each that the launch adds.
    pub fn write(&self, f: &mut impl Write, total: u64) -> fmt::Result {
        let placed = self.variables.iter().filter(|it| it.bytes > 0);
        let placed = placed.filter_map(|it| Some((it.offset.filter(|&at| at < total)?, it)));
        let mut placed = Vec::from_iter(placed);
        placed.sort_by_key(|&(offset, _)| offset);
        let mut row = |start: u64, end: u64, what: &str| match end.saturating_sub(start) {
            0 => Ok(()),
            bytes => writeln!(f, "    at {start:>6}  {bytes:>6} bytes  {what}"),
        };
        let mut end = 0;
        for (offset, variable) in placed {
            row(end, offset, "(unused)")?;
            end = offset + variable.bytes;
            row(offset, end, &variable.name)?;
        }
        row(end, total, "(padding, or private arrays that the back end moved here)")?;
        for variable in self.variables.iter().filter(|it| it.bytes == 0) {
            writeln!(f, "    at {total:>6}  by the launch  {}", variable.name)?;
        }
        match self.parameters {
            0 => Ok(()),
            1 => writeln!(f, "    and what the launch gives its `local` parameter"),
            count => writeln!(f, "    and what the launch gives its {count} `local` parameters"),
        }
    }
}
