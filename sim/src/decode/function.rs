//! Decodes one function: gives its values registers, and its instructions steps.
//!
//! A value that is used only in its own block gives its registers back after its last use, which
//! keeps the registers of a loop in the host's nearest cache.

use amdcc_llvm::ir::{self, BlockOrder, Opcode::*};
use rustc_hash::{FxHashMap, FxHashSet};

use super::shape::Shape;
use super::undefined::Sources;
use super::{Decoder, arithmetic, atomic, cast, denormal, flow, vector};
use crate::operation::{Decoded, Operation, Unsupported};
use crate::run::Function;
use crate::value::Operand;

pub(super) struct Body<'d, 'm> {
    pub decoder: &'d mut Decoder<'m>,
    pub function: ir::Function<'m>,
    pub order: BlockOrder<'m>,
    /// The block that each edge so far leads to. Until the end, an edge's step is an index here.
    pub targets: Vec<ir::Block<'m>>,
    pub result: Shape,
    /// The pointer that a function with `...` gets after its parameters.
    pub variable_arguments: Option<Operand>,
    pub values: FxHashMap<ir::Value<'m>, Shape>,
    pub sources: Sources<'m>,
    /// For values that stay in their block.
    uses_left: FxHashMap<ir::Value<'m>, usize>,
}

pub(super) fn decode<'m>(decoder: &mut Decoder<'m>, function: ir::Function<'m>) -> Function {
    let (name, first) = (function.source_name(), decoder.emitter.code.register_count);
    let entry = decoder.emitter.code.steps.len();
    let (targets, result, values, uses_left) = Default::default();
    let (order, sources, variable_arguments) =
        (BlockOrder::of(function), Sources::of(function), None);
    let mut body = Body {
        decoder,
        function,
        order,
        targets,
        result,
        variable_arguments,
        values,
        sources,
        uses_left,
    };
    let start = body.order.blocks[0].instructions().find(|it| it.position().is_some());
    let start = start.unwrap_or(body.order.blocks[0].terminator());
    body.locate(start, &name);
    let parameters = body.begin().unwrap_or_else(|reason| {
        body.decoder.refuse(start, reason);
        0..0
    });
    if body.decoder.functions.is_empty() {
        let code = &mut body.decoder.emitter.code;
        code.argument_steps = code.steps.len();
    }
    let mut starts = FxHashMap::default();
    for block in body.order.blocks.clone() {
        starts.insert(block, body.decoder.emitter.code.steps.len() as u32);
        block.instructions().for_each(|instruction| body.add(instruction, &name));
    }
    body.link(entry, &starts);
    flow::find_joins(&mut body.decoder.emitter.code.steps, entry);
    let result = body.result.registers();
    decoder.emitter.end_function();
    let registers = first..decoder.emitter.code.register_count;
    Function { name, entry: entry as u32, parameters, result, registers }
}

impl<'m> Body<'_, 'm> {
    /// An instruction that the optimizer left with no line takes that of the one before.
    fn locate(&mut self, instruction: ir::Value<'m>, function: &str) {
        let (emitter, position) = (&mut self.decoder.emitter, instruction.position());
        let can_inherit =
            !self.values.is_empty() && emitter.code.sites.position(emitter.site).is_some();
        if position.is_some() || !can_inherit {
            emitter.site = emitter.code.sites.add(position, function);
        }
    }

    fn add(&mut self, instruction: ir::Value<'m>, function: &str) {
        self.locate(instruction, function);
        let step = self.decoder.emitter.code.steps.len();
        let decoded = self
            .instruction(instruction)
            .and_then(|()| self.add_rule(instruction, step))
            .and_then(|()| self.note_lanes(instruction));
        if let Err(reason) = decoded.and_then(|()| self.decoder.initialize_variables()) {
            self.decoder.refuse(instruction, reason);
        }
        self.decoder.emitter.end_instruction();
        for operand in instruction.operands() {
            if let Some(left) = self.uses_left.get_mut(&operand) {
                *left -= 1;
                if *left == 0 {
                    self.decoder.emitter.recycle(self.values[&operand].registers());
                }
            }
        }
    }

    fn instruction(&mut self, instruction: ir::Value<'m>) -> Decoded {
        let opcode = instruction.opcode().ok_or(Unsupported::Operation)?;
        let decode: &dyn Fn(&mut Operation) -> Decoded = match opcode {
            LLVMPHI => return Ok(()),
            LLVMBr | LLVMSwitch | LLVMIndirectBr | LLVMRet | LLVMUnreachable => {
                return self.terminator(instruction);
            }
            LLVMCall => return self.call(instruction),
            LLVMAlloca => return self.alloca(instruction),
            LLVMGetElementPtr => return self.element_pointer(instruction),
            LLVMLoad | LLVMStore => return self.load_or_store(instruction),
            LLVMExtractValue | LLVMInsertValue => return self.field(instruction),
            LLVMAtomicRMW => &atomic::read_modify_write,
            LLVMAtomicCmpXchg => &atomic::compare_exchange,
            LLVMFence => &atomic::fence,
            LLVMSelect => &vector::select,
            LLVMFreeze => &vector::freeze,
            LLVMExtractElement => &vector::extract,
            LLVMInsertElement => &vector::insert,
            LLVMShuffleVector => &vector::shuffle,
            LLVMICmp => &arithmetic::compare_integers,
            LLVMFCmp => &arithmetic::compare_floats,
            LLVMTrunc | LLVMZExt | LLVMSExt | LLVMPtrToInt | LLVMPtrToAddr | LLVMIntToPtr
            | LLVMBitCast | LLVMAddrSpaceCast | LLVMFPTrunc | LLVMFPExt | LLVMFPToUI
            | LLVMFPToSI | LLVMUIToFP | LLVMSIToFP => &|op| cast::decode(opcode, op),
            _ => &|op| arithmetic::decode(opcode, op),
        };
        denormal::instruction(opcode, &mut self.operation(instruction)?, decode)
    }

    pub fn operation(&mut self, instruction: ir::Value<'m>) -> Decoded<Operation<'_>> {
        let operands: Vec<_> = match instruction.as_call() {
            Some(call) => call.arguments().collect(),
            None => instruction.operands().collect(),
        };
        let (mut arguments, mut origins) = (Vec::new(), Vec::new());
        for operand in operands {
            arguments.extend(self.shape(operand)?.operands());
            origins.extend(self.shape(origin(operand))?.operands());
        }
        let results = self.shape(instruction)?.operands().collect();
        let Decoder { emitter, target, .. } = self.decoder;
        Ok(Operation { emitter, arguments, results, origins, instruction, target })
    }

    /// Where a value is. It gets its registers when it is first mentioned.
    pub fn shape(&mut self, value: ir::Value<'m>) -> Decoded<Shape> {
        if let Some(shape) = self.values.get(&value) {
            return Ok(shape.clone());
        }
        let shape = Shape::of(value.ty(), self.decoder.layout)?;
        let first = if shape.words == 0 {
            0
        } else if value.is_constant() {
            let words = self.decoder.constant(value)?;
            self.decoder.emitter.constant_words(words)
        } else if let Some(phi) = phi_to_fill(value) {
            self.shape(phi)?.registers().start
        } else if stays_in_block(value) {
            self.uses_left.insert(value, value.users().count());
            self.decoder.emitter.recycled(shape.words)
        } else {
            self.decoder.emitter.fresh(shape.words)
        };
        Ok(self.values.entry(value).or_insert(shape.at(first)).clone())
    }

    /// Where a scalar or a vector is.
    pub fn operand(&mut self, value: Option<ir::Value<'m>>) -> Decoded<Operand> {
        let shape = self.shape(value.ok_or(Unsupported::Operation)?)?;
        shape.operands().next().ok_or(Unsupported::Operation)
    }
}

/// The pointer that `value` is computed from by offsets and casts alone, or else `value`.
pub(super) fn origin(mut value: ir::Value) -> ir::Value {
    // In code that nothing reaches, a pointer may be computed from itself.
    let mut seen = FxHashSet::default();
    while let Some(base) = base_pointer(value).filter(|&base| seen.insert(base)) {
        value = base;
    }
    value
}

fn base_pointer(value: ir::Value) -> Option<ir::Value> {
    let is_derived = matches!(value.opcode()?, LLVMGetElementPtr | LLVMAddrSpaceCast);
    let is_plain = |value: &ir::Value| matches!(value.ty().address_space(), Some(0..=5));
    value.operand(0).filter(|base| is_derived && is_plain(base) && is_plain(&value))
}

/// The phi that alone uses `value`, if the result can go straight into its registers: the block
/// leads nowhere else, and nothing on the way there reads the phi's old value.
fn phi_to_fill(value: ir::Value) -> Option<ir::Value> {
    let (block, mut users) = (value.block()?, value.users());
    let phi = users.next().filter(|&user| is_phi(user) && users.next().is_none())?;
    let reads_on_the_way = |user: ir::Value| {
        // An access reads the origin of its pointer, wherever that pointer was computed.
        base_pointer(user).is_some()
            || user.block() == Some(block)
            || is_phi(user) && user.block() == phi.block()
    };
    let is_free = !is_phi(value)
        && block.successors().eq(phi.block())
        && phi.incoming().any(|way| way == (value, block))
        && !phi.users().any(reads_on_the_way);
    is_free.then_some(phi)
}

fn is_phi(value: ir::Value) -> bool {
    value.opcode() == Some(LLVMPHI)
}

fn stays_in_block(value: ir::Value) -> bool {
    // An origin is read by every access that derives from it.
    let is_origin = value.is_pointer()
        && base_pointer(value).is_none()
        && value.users().any(|user| base_pointer(user).is_some());
    value.block().is_some()
        && !is_phi(value)
        && !is_origin
        && value.users().all(|user| user.block() == value.block() && !is_phi(user))
}
