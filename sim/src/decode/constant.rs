//! Constants as words, and the addresses and first bytes of variables.

use amdcc_llvm::ir::{self, Constant, Opcode::*, TypeKind};

use super::Decoder;
use super::shape::{Shape, scalar};
use crate::kernel::Kernel;
use crate::memory::{
    FUNCTION_SPACING, FUNCTIONS_START, GLOBAL, GLOBAL_OBJECTS, HEAP, LOCAL, LOCAL_OBJECTS, Variable,
};
use crate::operation::{Decoded, Unsupported};
use crate::run::FAULT_RECORD;
use crate::space::{Space, convert_address};
use crate::value::{Operand, Scalar};

impl<'m> Decoder<'m> {
    /// What a constant's registers hold. An undefined value is 0.
    pub fn constant(&mut self, value: ir::Value<'m>) -> Decoded<Vec<u32>> {
        let count = Shape::of(value.ty(), self.layout)?.words as usize;
        let split = |bits: u128| (0..4).map(|word| (bits >> (32 * word)) as u32).collect();
        let mut words = match value.as_constant().ok_or(Unsupported::Operation)? {
            Constant::Zero | Constant::Undefined => Vec::new(),
            Constant::Bits(words) => words,
            Constant::Elements(elements) => {
                let words = elements.into_iter().map(|element| self.constant(element));
                words.collect::<Decoded<Vec<_>>>()?.concat()
            }
            Constant::Alias(other) => self.constant(other)?,
            Constant::Variable(variable) => split(self.address(variable)?.into()),
            Constant::Function(function) => split(self.function_address(function)?.into()),
            Constant::Label(block) => split(self.label(block).into()),
            Constant::Expression if involves_vector(value) => self.vector_expression(value)?,
            Constant::Expression => split(self.expression(value)?),
            Constant::Other => return Err(unsupported_constant(value)),
        };
        words.resize(count, 0);
        Ok(words)
    }

    /// The lowest 128 bits of a scalar constant.
    pub fn constant_bits(&mut self, value: ir::Value<'m>) -> Decoded<u128> {
        Ok(self.constant(value)?.iter().rfold(0, |bits, &word| bits << 32 | u128::from(word)))
    }

    /// LLVM folds the others, or splits them into elements.
    fn vector_expression(&mut self, value: ir::Value<'m>) -> Decoded<Vec<u32>> {
        let operand = |index| value.operand(index).ok_or_else(|| unsupported_constant(value));
        let field =
            |value: ir::Value<'m>| Shape::of(value.ty(), self.layout).map(|it| it.fields[0].1);
        let (from, to) = (field(operand(0)?)?, field(value)?);
        let (from_width, to_width) = (from.scalar.bits(), to.scalar.bits());
        let (start, stride) = match value.opcode() {
            Some(LLVMBitCast) => (0, to_width),
            Some(LLVMTrunc) => (0, from_width),
            Some(LLVMExtractElement) => {
                (self.constant_bits(operand(1)?)?.min(from.len.into()) as u32 * from_width, 0)
            }
            _ => return Err(unsupported_constant(value)),
        };
        let source = self.constant(operand(0)?)?;
        let mut words = vec![0; to.registers().len()];
        for (index, element) in (0..).zip(to.elements()) {
            for bit in 0..to_width {
                let is_set = bit_of(&source, from, start + index * stride + bit);
                words[(element.first + bit / 32) as usize] |= u32::from(is_set) << (bit % 32);
            }
        }
        Ok(words)
    }

    fn expression(&mut self, value: ir::Value<'m>) -> Decoded<u128> {
        let unsupported = || unsupported_constant(value);
        let first = value.operand(0).ok_or_else(unsupported)?;
        let (from, to) = (scalar(first.ty())?, scalar(value.ty())?);
        let a = self.constant_bits(first)?;
        let mut second = || self.constant_bits(value.operand(1).ok_or_else(unsupported)?);
        let bits = match (value.opcode().ok_or_else(unsupported)?, from, to) {
            (LLVMAdd, ..) => a.wrapping_add(second()?),
            (LLVMSub, ..) => a.wrapping_sub(second()?),
            (LLVMXor, ..) => a ^ second()?,
            (LLVMTrunc | LLVMPtrToInt | LLVMPtrToAddr | LLVMIntToPtr | LLVMBitCast, ..) => a,
            (LLVMAddrSpaceCast, Scalar::Pointer(from), Scalar::Pointer(to))
                if from.pointer_bits().max(to.pointer_bits()) <= 64 =>
            {
                convert_address(a as u64, from, to).into()
            }
            (LLVMGetElementPtr, ..) => {
                let offset = self.layout.offset_of(value).ok_or_else(unsupported)?;
                let mut sum = a.wrapping_add(offset.constant.into());
                for (index, scale) in offset.scaled {
                    sum = sum.wrapping_add(self.constant_bits(index)?.wrapping_mul(scale.into()));
                }
                sum
            }
            _ => return Err(unsupported()),
        };
        Ok(bits & to.mask())
    }

    fn function_address(&mut self, function: ir::Function<'m>) -> Decoded<u64> {
        if !function.is_defined() {
            let name = function.source_name();
            return Err(Unsupported::Because(format!("the address of the undefined `{name}`")));
        }
        Ok(FUNCTIONS_START + self.reach(function) as u64 * FUNCTION_SPACING)
    }

    /// The address of a block, which is below every function's.
    pub fn label(&mut self, block: ir::Value<'m>) -> u64 {
        let next = FUNCTIONS_START - 4 * (self.labels.len() as u64 + 1);
        *self.labels.entry(block).or_insert(next)
    }

    fn address(&mut self, variable: ir::Variable<'m>) -> Decoded<u64> {
        if let Some(&address) = self.addresses.get(&variable) {
            return Ok(address);
        }
        if variable.value().name() == FAULT_RECORD {
            self.variables.has_fault_record = true;
            return Ok(HEAP.base(0));
        }
        let name = variable.describe();
        let size = u32::try_from(variable.size(self.layout))
            .map_err(|_| Unsupported::Because(format!("{name}, which has 4 GiB or more,")))?;
        let mut new = Variable { name, size, is_constant: false, initial: Vec::new() };
        let address = match (scalar(variable.value().ty())?, variable.initializer()) {
            (Scalar::Pointer(Space::Local), None) if size == 0 => {
                self.variables.dynamic_local.get_or_insert(new.name);
                self.kernel.dynamic_lds_address()
            }
            (Scalar::Pointer(Space::Local), _) => {
                let index = Kernel::local_object(self.kernel.parameters.len());
                LOCAL.base(add(&mut self.variables.local, new, index, LOCAL_OBJECTS)?)
            }
            (_, None) => return Err(Unsupported::Undefined(variable.value().name().into_owned())),
            (
                Scalar::Pointer(space @ (Space::Global | Space::Constant | Space::Flat)),
                Some(value),
            ) => {
                new.is_constant = space == Space::Constant || variable.is_read_only();
                let (list, parameters) = (&mut self.variables.global, self.kernel.parameters.len());
                let index = add(list, new, Kernel::global_object(parameters), GLOBAL_OBJECTS)?;
                self.uninitialized.push((list.len() - 1, value));
                GLOBAL.base(index)
            }
            _ => return Err(Unsupported::Because(format!("{}, in its address space,", new.name))),
        };
        self.addresses.insert(variable, address);
        Ok(address)
    }

    /// Works out the first bytes of the variables reached so far, which may reach more.
    pub fn initialize_variables(&mut self) -> Decoded {
        while let Some((index, value)) = self.uninitialized.pop() {
            let mut bytes = Vec::new();
            self.write_constant(value, 0, &mut bytes)?;
            self.variables.global[index].initial = bytes;
        }
        Ok(())
    }

    fn write_constant(&mut self, value: ir::Value<'m>, at: u64, bytes: &mut Vec<u8>) -> Decoded {
        match (value.as_constant(), value.ty().kind()) {
            (Some(Constant::Zero | Constant::Undefined), _) => Ok(()),
            (Some(Constant::Elements(elements)), TypeKind::Array(..) | TypeKind::Struct(_)) => {
                let mut members = self.layout.members(value.ty()).into_iter().zip(elements);
                members
                    .try_for_each(|((offset, _), it)| self.write_constant(it, at + offset, bytes))
            }
            _ => {
                let words = self.constant(value)?;
                for field in Shape::of(value.ty(), self.layout)?.operands() {
                    let start = at as usize;
                    bytes.resize(start + field.bytes() as usize, 0);
                    for bit in 0..field.len * field.scalar.bits() {
                        let is_set = bit_of(&words, field, bit);
                        bytes[start + bit as usize / 8] |= u8::from(is_set) << (bit % 8);
                    }
                }
                Ok(())
            }
        }
    }
}

fn involves_vector(expression: ir::Value) -> bool {
    let is_vector = |value: ir::Value| value.ty().lanes().is_some();
    is_vector(expression) || expression.operand(0).is_some_and(is_vector)
}

/// Counts through the elements of `field` as memory packs them. Past the last, bits are clear.
fn bit_of(words: &[u32], field: Operand, bit: u32) -> bool {
    let (index, bit) = (bit / field.scalar.bits(), bit % field.scalar.bits());
    index < field.len
        && words[(field.element(index).first + bit / 32) as usize] >> (bit % 32) & 1 == 1
}

/// Gives the index of the variable's object. `first` is that of the list's first.
fn add(list: &mut Vec<Variable>, variable: Variable, first: usize, limit: usize) -> Decoded<usize> {
    let index = first + list.len();
    if index >= limit {
        let what = format!("a kernel with more than {limit} variables and parameters");
        return Err(Unsupported::Because(what));
    }
    list.push(variable);
    Ok(index)
}

fn unsupported_constant(value: ir::Value) -> Unsupported {
    Unsupported::Because(format!("this kind of constant of type `{}`", value.ty()))
}
