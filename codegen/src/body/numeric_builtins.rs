//! The target-independent builtins that compute with numbers and vectors.

use amdcc_builtins::{Checked, Lanewise, Reduction, Relation};
use amdcc_llvm::build;
use amdcc_sema::tree::{ExprId, Value};
use amdcc_sema::types::{Integer, TypeId};
use inkwell::values::InstructionOpcode as Opcode;
use inkwell::{FloatPredicate, IntPredicate};

use super::Body;
use super::arithmetic::SQRT_ERROR;
use super::vectors::lane_count;
use crate::builder::{Extension, built, lane_type, splat_constant};
use crate::{IrType, IrValue, Result, unexpected};

/// Masks of `llvm.is.fpclass`.
const NAN: i128 = 0x003;
const NEGATIVE_INFINITY: i128 = 0x004;
const POSITIVE_INFINITY: i128 = 0x200;
const NORMAL: i128 = 0x108;
const SUBNORMAL: i128 = 0x090;
const ZERO: i128 = 0x060;

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn scalars(&mut self, arguments: &[ExprId]) -> Result<Vec<IrValue<'ctx>>> {
        arguments.iter().map(|&argument| self.scalar(argument)).collect()
    }

    pub(super) fn lanewise(
        &mut self,
        operation: Lanewise,
        arguments: &[ExprId],
        ty: TypeId,
    ) -> Result<IrValue<'ctx>> {
        let (values, operand) = (self.scalars(arguments)?, self.type_of(arguments[0]));
        let (x, name) = (values[0], self.lanewise_intrinsic(operation, operand));
        let result = match operation {
            Lanewise::Fmod => self.builder.binary(Opcode::FRem, x, values[1]),
            Lanewise::Abs if !self.is_floating(operand) => {
                self.compute_with(name, &[x, self.flag(false)])?
            }
            Lanewise::SwapBytes if self.types.size(self.unit.types.lane(operand)) == 1 => x,
            Lanewise::Ldexp | Lanewise::Powi => {
                let exponent = self.exponent(values[1], self.type_of(arguments[1]))?;
                self.value_of_intrinsic(name, &[x.get_type(), exponent.get_type()], &[x, exponent])?
            }
            Lanewise::LeadingZeros | Lanewise::TrailingZeros => {
                let count = self.as_value(
                    self.compute_with(name, &[x, self.flag(true)])?,
                    self.types.value(ty),
                );
                values
                    .get(1)
                    .map_or(count, |&for_zero| self.select(self.is_zero(x), for_zero, count))
            }
            _ => self.compute_with(name, &values)?,
        };
        if operation == Lanewise::Sqrt {
            self.allow_error(result, ty, SQRT_ERROR);
        }
        Ok(self.as_value(result, self.types.value(ty)))
    }

    fn lanewise_intrinsic(&self, operation: Lanewise, ty: TypeId) -> &'static str {
        use Lanewise::*;
        match operation {
            Abs => self.by_kind(ty, ["fabs", "abs", "abs"]),
            AddSat => self.by_kind(ty, ["", "sadd.sat", "uadd.sat"]),
            SubSat => self.by_kind(ty, ["", "ssub.sat", "usub.sat"]),
            Max => self.by_kind(ty, ["maxnum", "smax", "umax"]),
            Min => self.by_kind(ty, ["minnum", "smin", "umin"]),
            Acos => "acos",
            Asin => "asin",
            Atan => "atan",
            Atan2 => "atan2",
            Canonicalize => "canonicalize",
            Ceil => "ceil",
            CopySign => "copysign",
            Cos => "cos",
            Cosh => "cosh",
            CountOnes => "ctpop",
            Exp => "exp",
            Exp10 => "exp10",
            Exp2 => "exp2",
            Floor => "floor",
            Fma => "fma",
            Fmod => "frem",
            FunnelLeft => "fshl",
            FunnelRight => "fshr",
            Ldexp => "ldexp",
            LeadingZeros => "ctlz",
            Log => "log",
            Log10 => "log10",
            Log2 => "log2",
            MaxNum => "maxnum",
            Maximum => "maximum",
            MaximumNum => "maximumnum",
            MinNum => "minnum",
            Minimum => "minimum",
            MinimumNum => "minimumnum",
            NearbyInt => "nearbyint",
            Pow => "pow",
            Powi => "powi",
            ReverseBits => "bitreverse",
            Rint => "rint",
            Round => "round",
            RoundEven => "roundeven",
            Sin => "sin",
            Sinh => "sinh",
            Sqrt => "sqrt",
            SwapBytes => "bswap",
            Tan => "tan",
            Tanh => "tanh",
            TrailingZeros => "cttz",
            Trunc => "trunc",
        }
    }

    /// The back end takes only 32-bit exponents, and any beyond those act as the nearest.
    fn exponent(&self, mut value: IrValue<'ctx>, ty: TypeId) -> Result<IrValue<'ctx>> {
        let bound = |bound: i32, like: IrValue<'ctx>| splat_constant(like.get_type(), bound.into());
        let (size, extension) = (self.types.size(self.unit.types.lane(ty)), self.extension(ty));
        if extension == Extension::Sign && size > 4 {
            value = self.compute_with("smax", &[value, bound(i32::MIN, value)])?;
            value = self.compute_with("smin", &[value, bound(i32::MAX, value)])?;
        } else if extension == Extension::Zero && size >= 4 {
            value = self.compute_with("umin", &[value, bound(i32::MAX, value)])?;
        }
        let int = self.types.integer(32).into();
        let to: IrType = match value {
            IrValue::VectorValue(_) => build::vector_type(int, lane_count(value.get_type())).into(),
            _ => int,
        };
        Ok(self.builder.resize(value, to, extension))
    }

    pub(super) fn reduce(&mut self, reduction: Reduction, vector: ExprId) -> Result<IrValue<'ctx>> {
        let name = match reduction {
            Reduction::Add => "add",
            Reduction::Mul => "mul",
            Reduction::And => "and",
            Reduction::Or => "or",
            Reduction::Xor => "xor",
            Reduction::Max => self.by_kind(self.type_of(vector), ["fmax", "smax", "umax"]),
            Reduction::Min => self.by_kind(self.type_of(vector), ["fmin", "smin", "umin"]),
            Reduction::Maximum => "fmaximum",
            Reduction::Minimum => "fminimum",
        };
        let vector = self.scalar(vector)?;
        self.compute_with(&format!("vector.reduce.{name}"), &[vector])
    }

    /// An index is cut to the bits that the number of lanes needs.
    pub(super) fn shuffle_by_vector(
        &self,
        vector: IrValue<'ctx>,
        indices: IrValue<'ctx>,
    ) -> IrValue<'ctx> {
        let lanes = lane_count(vector.get_type());
        let mask = splat_constant(indices.get_type(), (lanes.next_power_of_two() - 1).into());
        let indices = self.builder.binary(Opcode::And, indices, mask);
        (0..lanes).map(|lane| self.index(lane.into())).fold(
            build::poison(vector.get_type()),
            |result, lane| {
                let index = self.builder.extract_lane(indices, lane).into_int_value();
                self.builder.insert_lane(result, self.builder.extract_lane(vector, index), lane)
            },
        )
    }

    pub(super) fn rotate(
        &mut self,
        funnel: Lanewise,
        arguments: &[ExprId],
        ty: TypeId,
    ) -> Result<IrValue<'ctx>> {
        let values = self.scalars(arguments)?;
        self.compute_with(self.lanewise_intrinsic(funnel, ty), &[values[0], values[0], values[1]])
    }

    pub(super) fn find_first_set(&self, x: IrValue<'ctx>) -> Result<IrValue<'ctx>> {
        let zeros = self.compute_with("cttz", &[x, self.flag(true)])?;
        let position = self.builder.binary(Opcode::Add, zeros, splat_constant(x.get_type(), 1));
        Ok(self.select(self.is_zero(x), x, position))
    }

    pub(super) fn parity(&self, x: IrValue<'ctx>) -> Result<IrValue<'ctx>> {
        let ones = self.compute_with("ctpop", &[x])?;
        Ok(self.builder.binary(Opcode::And, ones, splat_constant(x.get_type(), 1)))
    }

    pub(super) fn redundant_sign_bits(&self, x: IrValue<'ctx>) -> Result<IrValue<'ctx>> {
        let minus_one = splat_constant(x.get_type(), -1);
        let positive =
            self.select(self.is_negative(x), self.builder.binary(Opcode::Xor, x, minus_one), x);
        let zeros = self.compute_with("ctlz", &[positive, self.flag(false)])?;
        Ok(self.builder.binary(Opcode::Add, zeros, minus_one))
    }

    /// Computes in a type that holds every value of the operands and of the result.
    pub(super) fn overflow(
        &mut self,
        operation: Checked,
        arguments: &[ExprId],
    ) -> Result<IrValue<'ctx>> {
        let result = self.pointee_type(arguments[2])?;
        let types = [self.type_of(arguments[0]), self.type_of(arguments[1]), result.id];
        let integers = types.iter().filter_map(|&ty| self.unit.types.integer(ty));
        let is_signed = integers.clone().any(|integer| integer.is_signed);
        let bits = |integer: Integer| integer.bits + u32::from(is_signed && !integer.is_signed);
        let wide = self.types.integer(integers.map(bits).max().unwrap_or(1).into());

        let values = self.scalars(&arguments[..2])?;
        let address = self.pointee(arguments[2])?.qualified(result);
        let [x, y] =
            [0, 1].map(|at| self.builder.resize(values[at], wide, self.extension(types[at])));
        let extension = if is_signed { Extension::Sign } else { Extension::Zero };
        let [exact, mut overflowed] = self.with_overflow(operation, extension, x, y)?;
        let stored = self.as_value(exact, self.types.value(result.id));
        if stored != exact {
            let restored = self.builder.resize(stored, wide, self.extension(result.id));
            let lost = self.builder.compare_integers(IntPredicate::NE, exact, restored);
            overflowed = self.builder.binary(Opcode::Or, overflowed, lost);
        }
        self.write(address, result.id, stored);
        Ok(overflowed)
    }

    pub(super) fn with_carry(
        &mut self,
        operation: Checked,
        arguments: &[ExprId],
        ty: TypeId,
    ) -> Result<IrValue<'ctx>> {
        let (values, address) = (self.scalars(&arguments[..3])?, self.pointee(arguments[3])?);
        let [partial, first] =
            self.with_overflow(operation, Extension::Zero, values[0], values[1])?;
        let [result, second] =
            self.with_overflow(operation, Extension::Zero, partial, values[2])?;
        let carry = self.builder.binary(Opcode::Or, first, second);
        self.write(address, ty, self.as_value(carry, result.get_type()));
        Ok(result)
    }

    fn with_overflow(
        &self,
        operation: Checked,
        extension: Extension,
        x: IrValue<'ctx>,
        y: IrValue<'ctx>,
    ) -> Result<[IrValue<'ctx>; 2]> {
        let sign = if extension == Extension::Sign { "s" } else { "u" };
        let name = match operation {
            Checked::Add => "add",
            Checked::Sub => "sub",
            Checked::Mul => "mul",
        };
        let pair = self.compute_with(&format!("{sign}{name}.with.overflow"), &[x, y])?;
        Ok([0, 1].map(|index| self.builder.extract_field(pair, index)))
    }

    pub(super) fn frexp(&mut self, x: ExprId, exponent: ExprId) -> Result<IrValue<'ctx>> {
        let (x, address) = (self.scalar(x)?, self.pointee(exponent)?);
        let pair =
            self.value_of_intrinsic("frexp", &[x.get_type(), self.types.value(TypeId::INT)], &[x])?;
        self.write(address, TypeId::INT, self.builder.extract_field(pair, 1));
        Ok(self.builder.extract_field(pair, 0))
    }

    pub(super) fn ilogb(&self, x: IrValue<'ctx>) -> Result<IrValue<'ctx>> {
        let pair =
            self.value_of_intrinsic("frexp", &[x.get_type(), self.types.value(TypeId::INT)], &[x])?;
        let exponent =
            self.builder.binary(Opcode::Sub, self.builder.extract_field(pair, 1), self.int(1));
        let special = [(ZERO, i32::MIN), (NAN | NEGATIVE_INFINITY | POSITIVE_INFINITY, i32::MAX)];
        self.by_class(x, special.map(|(class, result)| (class, self.int(result.into()))), exponent)
    }

    pub(super) fn logb(&mut self, x: ExprId, ty: TypeId) -> Result<IrValue<'ctx>> {
        let x = self.scalar(x)?;
        let exponent = self.convert_number(self.ilogb(x)?, TypeId::INT, ty);
        let special = [
            (ZERO, self.scalar_constant(ty, &Value::Float(f64::NEG_INFINITY))?),
            (NAN | NEGATIVE_INFINITY | POSITIVE_INFINITY, self.compute_with("fabs", &[x])?),
        ];
        self.by_class(x, special, exponent)
    }

    pub(super) fn sincos(&mut self, arguments: &[ExprId]) -> Result<()> {
        let (x, ty) = (self.scalar(arguments[0])?, self.type_of(arguments[0]));
        let places = [self.pointee(arguments[1])?, self.pointee(arguments[2])?];
        for (name, place) in ["sin", "cos"].into_iter().zip(places) {
            self.write(place, ty, self.compute_with(name, &[x])?);
        }
        Ok(())
    }

    pub(super) fn compare_quietly(
        &self,
        relation: Relation,
        x: IrValue<'ctx>,
        y: IrValue<'ctx>,
    ) -> IrValue<'ctx> {
        let predicate = match relation {
            Relation::Greater => FloatPredicate::OGT,
            Relation::GreaterEqual => FloatPredicate::OGE,
            Relation::Less => FloatPredicate::OLT,
            Relation::LessEqual => FloatPredicate::OLE,
            Relation::LessGreater => FloatPredicate::ONE,
            Relation::Unordered => FloatPredicate::UNO,
        };
        self.builder.compare_floats(predicate, x, y)
    }

    /// `values` are the results for each class, and then the number.
    pub(super) fn fp_classify(&self, values: &[IrValue<'ctx>]) -> Result<IrValue<'ctx>> {
        let classes = [NAN, NEGATIVE_INFINITY | POSITIVE_INFINITY, NORMAL, SUBNORMAL];
        self.by_class(values[5], classes.into_iter().zip(values.iter().copied()), values[4])
    }

    pub(super) fn infinity_sign(&self, x: IrValue<'ctx>) -> Result<IrValue<'ctx>> {
        self.by_class(
            x,
            [(NEGATIVE_INFINITY, self.int(-1)), (POSITIVE_INFINITY, self.int(1))],
            self.int(0),
        )
    }

    fn by_class(
        &self,
        x: IrValue<'ctx>,
        results: impl IntoIterator<Item = (i128, IrValue<'ctx>)>,
        otherwise: IrValue<'ctx>,
    ) -> Result<IrValue<'ctx>> {
        results.into_iter().try_fold(otherwise, |otherwise, (mask, result)| {
            Ok(self.select(
                self.compute_with("is.fpclass", &[x, self.int(mask)])?,
                result,
                otherwise,
            ))
        })
    }

    pub(super) fn sign_bit(&self, x: IrValue<'ctx>) -> IrValue<'ctx> {
        let bits = self.types.integer(self.types.stride(lane_type(x.get_type())) * 8);
        self.is_negative(self.same_bits(x, bits.into()))
    }

    /// Calls `llvm.NAME`, which is overloaded on its first operand.
    pub(super) fn compute_with(
        &self,
        name: &str,
        operands: &[IrValue<'ctx>],
    ) -> Result<IrValue<'ctx>> {
        self.value_of_intrinsic(name, &[operands[0].get_type()], operands)
    }

    pub(super) fn value_of_intrinsic(
        &self,
        name: &str,
        overloads: &[IrType<'ctx>],
        operands: &[IrValue<'ctx>],
    ) -> Result<IrValue<'ctx>> {
        let result = self.intrinsic(&format!("llvm.{name}"), overloads, operands);
        result.ok_or_else(|| unexpected(self.span, "an intrinsic that gives a value"))
    }

    pub(super) fn by_kind(
        &self,
        ty: TypeId,
        [float, signed, unsigned]: [&'static str; 3],
    ) -> &'static str {
        match self.extension(ty) {
            _ if self.is_floating(ty) => float,
            Extension::Sign => signed,
            Extension::Zero => unsigned,
        }
    }

    pub(super) fn select(
        &self,
        condition: IrValue<'ctx>,
        then: IrValue<'ctx>,
        otherwise: IrValue<'ctx>,
    ) -> IrValue<'ctx> {
        match condition {
            IrValue::IntValue(condition) => {
                built(self.builder.at_end().build_select(condition, then, otherwise, ""))
            }
            _ => self.builder.select_lanes(condition, then, otherwise),
        }
    }

    pub(super) fn is_zero(&self, x: IrValue<'ctx>) -> IrValue<'ctx> {
        self.builder.compare_integers(IntPredicate::EQ, x, x.get_type().const_zero())
    }

    pub(super) fn is_negative(&self, x: IrValue<'ctx>) -> IrValue<'ctx> {
        self.builder.compare_integers(IntPredicate::SLT, x, x.get_type().const_zero())
    }

    pub(super) fn flag(&self, value: bool) -> IrValue<'ctx> {
        self.shared.context.bool_type().const_int(value.into(), false).into()
    }

    pub(super) fn int(&self, value: i128) -> IrValue<'ctx> {
        splat_constant(self.types.value(TypeId::INT), value)
    }
}
