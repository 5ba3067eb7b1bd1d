//! Arithmetic and comparisons of scalars and vectors.

use amdcc_sema::tree::{ArithmeticOp, CompareOp, Contraction, ExprId};
use amdcc_sema::types::{FloatFormat, TypeId};
use inkwell::values::{BasicValue, InstructionOpcode as Opcode, InstructionValue};
use inkwell::{FloatPredicate, IntPredicate};

use super::{Body, Operand};
use crate::builder::{Extension, lane_type};
use crate::{IrValue, Math, Result};

/// The errors that OpenCL C allows in single precision, in ulps (OpenCL C 3.0, 7.4).
pub(super) const DIVISION_ERROR: f64 = 2.5;
pub(super) const SQRT_ERROR: f64 = 3.0;

/// A multiplication that nothing uses yet, and the negation of it if there is one.
struct Product<'ctx> {
    multiply: InstructionValue<'ctx>,
    result: IrValue<'ctx>,
    negate: Option<InstructionValue<'ctx>>,
    factors: [IrValue<'ctx>; 2],
}

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn arithmetic(
        &self,
        op: ArithmeticOp,
        left: IrValue<'ctx>,
        right: IrValue<'ctx>,
        ty: TypeId,
    ) -> IrValue<'ctx> {
        if self.is_floating(ty) {
            self.float_arithmetic(op, left, right, ty)
        } else {
            self.integer_arithmetic(op, left, right, ty)
        }
    }

    fn integer_arithmetic(
        &self,
        op: ArithmeticOp,
        left: IrValue<'ctx>,
        mut right: IrValue<'ctx>,
        ty: TypeId,
    ) -> IrValue<'ctx> {
        let by_sign = |signed, unsigned| self.by_sign(ty, signed, unsigned);
        let opcode = match op {
            ArithmeticOp::Add => Opcode::Add,
            ArithmeticOp::Subtract => Opcode::Sub,
            ArithmeticOp::Multiply => Opcode::Mul,
            ArithmeticOp::Divide => by_sign(Opcode::SDiv, Opcode::UDiv),
            ArithmeticOp::Remainder => by_sign(Opcode::SRem, Opcode::URem),
            ArithmeticOp::ShiftLeft => Opcode::Shl,
            ArithmeticOp::ShiftRight => by_sign(Opcode::AShr, Opcode::LShr),
            ArithmeticOp::And => Opcode::And,
            ArithmeticOp::Or => Opcode::Or,
            ArithmeticOp::Xor => Opcode::Xor,
        };
        // OpenCL C takes a shift's count modulo the width (OpenCL C 3.0, 6.5.10).
        if matches!(op, ArithmeticOp::ShiftLeft | ArithmeticOp::ShiftRight)
            && self.unit.language.is_opencl()
        {
            let bits = lane_type(right.get_type()).into_int_type().get_bit_width();
            let (reduce, by) =
                if bits.is_power_of_two() { (Opcode::And, bits - 1) } else { (Opcode::URem, bits) };
            right = self.with_constant(reduce, right, by.into());
        }
        let result = self.builder.binary(opcode, left, right);
        if matches!(opcode, Opcode::Add | Opcode::Sub | Opcode::Mul)
            && self.overflow_is_undefined(ty)
            && let Some(instruction) = result.as_instruction_value()
        {
            instruction.set_no_signed_wrap_flag(true).expect("these opcodes have the flag");
        }
        result
    }

    /// As in clang, the lanes of a vector wrap.
    fn overflow_is_undefined(&self, ty: TypeId) -> bool {
        !self.shared.options.signed_overflow_wraps
            && self.unit.types.integer(ty).is_some_and(|it| it.is_signed)
    }

    fn float_arithmetic(
        &self,
        op: ArithmeticOp,
        left: IrValue<'ctx>,
        right: IrValue<'ctx>,
        ty: TypeId,
    ) -> IrValue<'ctx> {
        let opcode = match op {
            ArithmeticOp::Add => Opcode::FAdd,
            ArithmeticOp::Subtract => Opcode::FSub,
            ArithmeticOp::Multiply => Opcode::FMul,
            ArithmeticOp::Divide => Opcode::FDiv,
            _ => Opcode::FRem,
        };
        if let Some(fused) = self.contract(opcode, left, right) {
            return fused;
        }
        let result = self.builder.binary(opcode, left, right);
        if opcode == Opcode::FDiv {
            self.allow_error(result, ty, DIVISION_ERROR);
        }
        result
    }

    /// Turns `a * b + c` and its variants into `llvm.fmuladd`. A product that has no use yet was
    /// computed by this very expression.
    fn contract(
        &self,
        opcode: Opcode,
        left: IrValue<'ctx>,
        right: IrValue<'ctx>,
    ) -> Option<IrValue<'ctx>> {
        if self.contraction != Contraction::On || !matches!(opcode, Opcode::FAdd | Opcode::FSub) {
            return None;
        }
        let subtracts = opcode == Opcode::FSub;
        let is_shared = |value: IrValue<'ctx>| {
            self.shared_values.iter().any(|it| matches!(*it, Operand::Scalar(it) if it == value))
        };
        let product_of =
            |value| Product::of(value).filter(|it| !is_shared(value) && !is_shared(it.result));
        let (product, negates_product, addend, negates_addend) = match product_of(left) {
            Some(product) => (product, false, right, subtracts),
            None => (product_of(right)?, subtracts, left, false),
        };
        let signed =
            |value, negates| if negates { self.builder.float_negate(value) } else { value };
        let [first, second] = product.factors;
        let first = signed(first, negates_product != product.negate.is_some());
        let operands = [first, second, signed(addend, negates_addend)];
        product
            .negate
            .into_iter()
            .chain([product.multiply])
            .for_each(InstructionValue::erase_from_basic_block);
        Some(self.apply("llvm.fmuladd", &operands))
    }

    pub(super) fn allow_error(&self, result: IrValue<'ctx>, ty: TypeId, ulps: f64) {
        let types = &self.unit.types;
        if self.unit.language.is_opencl()
            && !self.shared.options.math.contains(Math::EXACT_DIVIDE_SQRT)
            && types.float_format(types.lane(ty)) == Some(FloatFormat::Single)
        {
            let ulps = self.shared.context.f32_type().const_float(ulps);
            self.annotate(result.as_instruction_value(), "fpmath", self.shared.node([ulps.into()]));
        }
    }

    pub(super) fn negate(&mut self, operand: ExprId, ty: TypeId) -> Result<IrValue<'ctx>> {
        let value = self.scalar(operand)?;
        Ok(match self.is_floating(ty) {
            true => self.builder.float_negate(value),
            false => self.integer_arithmetic(
                ArithmeticOp::Subtract,
                value.get_type().const_zero(),
                value,
                ty,
            ),
        })
    }

    pub(super) fn compare(
        &mut self,
        op: CompareOp,
        left: ExprId,
        right: ExprId,
        ty: TypeId,
    ) -> Result<IrValue<'ctx>> {
        use {FloatPredicate as F, IntPredicate as I};
        let (float, signed, unsigned) = match op {
            CompareOp::Equal => (F::OEQ, I::EQ, I::EQ),
            CompareOp::NotEqual => (F::UNE, I::NE, I::NE),
            CompareOp::Less => (F::OLT, I::SLT, I::ULT),
            CompareOp::LessEqual => (F::OLE, I::SLE, I::ULE),
            CompareOp::Greater => (F::OGT, I::SGT, I::UGT),
            CompareOp::GreaterEqual => (F::OGE, I::SGE, I::UGE),
        };
        let operands = self.type_of(left);
        let (left, right) = (self.scalar(left)?, self.scalar(right)?);
        let holds = match self.is_floating(operands) {
            true => self.builder.compare_floats(float, left, right),
            false => {
                self.builder.compare_integers(self.by_sign(operands, signed, unsigned), left, right)
            }
        };
        Ok(self.builder.resize(holds, self.types.value(ty), Extension::Sign))
    }

    /// Of a scalar or of a vector's lanes.
    pub(super) fn is_floating(&self, ty: TypeId) -> bool {
        self.unit.types.is_float(self.unit.types.lane(ty))
    }

    /// How a scalar or a vector's lanes are widened.
    pub(super) fn extension(&self, ty: TypeId) -> Extension {
        match self.unit.types.integer(self.unit.types.lane(ty)) {
            Some(integer) if integer.is_signed => Extension::Sign,
            _ => Extension::Zero,
        }
    }
}

impl<'ctx> Product<'ctx> {
    fn of(value: IrValue<'ctx>) -> Option<Self> {
        let outer = value.as_instruction_value().filter(|it| it.get_first_use().is_none())?;
        let operand =
            |instruction: InstructionValue<'ctx>, index| instruction.get_operand(index)?.value();
        let (result, negate) = match outer.get_opcode() {
            Opcode::FNeg => (operand(outer, 0)?, Some(outer)),
            _ => (value, None),
        };
        let multiply = result.as_instruction_value()?;
        let has_other_uses =
            multiply.get_first_use().and_then(|first| first.get_next_use()).is_some();
        if multiply.get_opcode() != Opcode::FMul || has_other_uses {
            return None;
        }
        Some(Product {
            multiply,
            result,
            negate,
            factors: [operand(multiply, 0)?, operand(multiply, 1)?],
        })
    }
}
