//! The target-independent builtins that compute with numbers and vectors.

use amdcc_builtins::{Checked, Lanewise, Reduction, Relation};
use amdcc_llvm::build;
use amdcc_sema::tree::ExprId;
use amdcc_sema::types::{Integer, TypeId};
use inkwell::values::InstructionOpcode as Opcode;
use inkwell::{FloatPredicate, IntPredicate};

use crate::body::Body;
use crate::body::arithmetic::SQRT_ERROR;
use crate::body::lanes::{real, shaped_like};
use crate::body::vectors::lane_count;
use crate::builder::{Extension, splat_constant};
use crate::float_class::FloatClass;
use crate::{IrValue, Result};

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn lanewise(
        &mut self,
        operation: Lanewise,
        arguments: &[ExprId],
        ty: TypeId,
    ) -> Result<IrValue<'ctx>> {
        let (values, operand) = (self.scalars(arguments)?, self.type_of(arguments[0]));
        let (x, name) = (values[0], || self.lanewise_intrinsic(operation, operand));
        let result = match operation {
            Lanewise::Fmod => self.builder.binary(Opcode::FRem, x, values[1]),
            Lanewise::Abs if !self.is_floating(operand) => {
                self.apply(name(), &[x, self.flag(false)])
            }
            Lanewise::SwapBytes if self.types.size(self.unit.types.lane(operand)) == 1 => x,
            Lanewise::Ldexp | Lanewise::Powi => {
                let exponent = self.exponent(values[1], self.type_of(arguments[1]));
                self.result_of(name(), &[x.get_type(), exponent.get_type()], &[x, exponent])
            }
            Lanewise::LeadingZeros | Lanewise::TrailingZeros => {
                let count = self.apply(name(), &[x, self.flag(true)]);
                let count = self.as_value(count, self.types.value(ty));
                let for_zero = values.get(1);
                for_zero.map_or(count, |&given| self.select(self.is_zero(x), given, count))
            }
            _ => self.apply(name(), &values),
        };
        if operation == Lanewise::Sqrt {
            self.allow_error(result, ty, SQRT_ERROR);
        }
        Ok(self.as_value(result, self.types.value(ty)))
    }

    fn lanewise_intrinsic(&self, operation: Lanewise, ty: TypeId) -> &'static str {
        use Lanewise::*;
        match operation {
            Abs => self.by_kind(ty, ["llvm.fabs", "llvm.abs", "llvm.abs"]),
            AddSat => self.by_sign(ty, "llvm.sadd.sat", "llvm.uadd.sat"),
            SubSat => self.by_sign(ty, "llvm.ssub.sat", "llvm.usub.sat"),
            Max => self.by_kind(ty, ["llvm.maxnum", "llvm.smax", "llvm.umax"]),
            Min => self.by_kind(ty, ["llvm.minnum", "llvm.smin", "llvm.umin"]),
            Acos => "llvm.acos",
            Asin => "llvm.asin",
            Atan => "llvm.atan",
            Atan2 => "llvm.atan2",
            Canonicalize => "llvm.canonicalize",
            Ceil => "llvm.ceil",
            CopySign => "llvm.copysign",
            Cos => "llvm.cos",
            Cosh => "llvm.cosh",
            CountOnes => "llvm.ctpop",
            Exp => "llvm.exp",
            Exp10 => "llvm.exp10",
            Exp2 => "llvm.exp2",
            Floor => "llvm.floor",
            Fma => "llvm.fma",
            Fmod => unreachable!("it is an instruction"),
            FunnelLeft => "llvm.fshl",
            FunnelRight => "llvm.fshr",
            Ldexp => "llvm.ldexp",
            LeadingZeros => "llvm.ctlz",
            Log => "llvm.log",
            Log10 => "llvm.log10",
            Log2 => "llvm.log2",
            MaxNum => "llvm.maxnum",
            Maximum => "llvm.maximum",
            MaximumNum => "llvm.maximumnum",
            MinNum => "llvm.minnum",
            Minimum => "llvm.minimum",
            MinimumNum => "llvm.minimumnum",
            NearbyInt => "llvm.nearbyint",
            Pow => "llvm.pow",
            Powi => "llvm.powi",
            ReverseBits => "llvm.bitreverse",
            Rint => "llvm.rint",
            Round => "llvm.round",
            RoundEven => "llvm.roundeven",
            Sin => "llvm.sin",
            Sinh => "llvm.sinh",
            Sqrt => "llvm.sqrt",
            SwapBytes => "llvm.bswap",
            Tan => "llvm.tan",
            Tanh => "llvm.tanh",
            TrailingZeros => "llvm.cttz",
            Trunc => "llvm.trunc",
        }
    }

    /// The back end takes only 32-bit exponents, and any beyond those act as the nearest.
    fn exponent(&self, mut value: IrValue<'ctx>, ty: TypeId) -> IrValue<'ctx> {
        let (own, extension) = (value.get_type(), self.extension(ty));
        let is_too_wide = self.types.size(self.unit.types.lane(ty)) >= self.by_sign(ty, 8, 4);
        if is_too_wide && extension == Extension::Sign {
            value = self.greatest([value, splat_constant(own, i32::MIN.into())], ty);
        }
        if is_too_wide {
            value = self.least([value, splat_constant(own, i32::MAX.into())], ty);
        }
        self.builder.resize(value, shaped_like(own, self.types.integer(32)), extension)
    }

    pub(super) fn reduce(&mut self, reduction: Reduction, vector: ExprId) -> Result<IrValue<'ctx>> {
        let name = match reduction {
            Reduction::Add => "llvm.vector.reduce.add",
            Reduction::Mul => "llvm.vector.reduce.mul",
            Reduction::And => "llvm.vector.reduce.and",
            Reduction::Or => "llvm.vector.reduce.or",
            Reduction::Xor => "llvm.vector.reduce.xor",
            Reduction::Max => self.by_kind(
                self.type_of(vector),
                ["llvm.vector.reduce.fmax", "llvm.vector.reduce.smax", "llvm.vector.reduce.umax"],
            ),
            Reduction::Min => self.by_kind(
                self.type_of(vector),
                ["llvm.vector.reduce.fmin", "llvm.vector.reduce.smin", "llvm.vector.reduce.umin"],
            ),
            Reduction::Maximum => "llvm.vector.reduce.fmaximum",
            Reduction::Minimum => "llvm.vector.reduce.fminimum",
        };
        let vector = self.scalar(vector)?;
        Ok(self.apply(name, &[vector]))
    }

    /// An index is cut to the bits that the number of lanes needs.
    pub(super) fn shuffle_by_vector(
        &self,
        vector: IrValue<'ctx>,
        indices: IrValue<'ctx>,
    ) -> IrValue<'ctx> {
        let lanes = lane_count(vector.get_type());
        let mask = lanes.next_power_of_two() - 1;
        let indices = self.with_constant(Opcode::And, indices, mask.into());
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
        Ok(self.apply(self.lanewise_intrinsic(funnel, ty), &[values[0], values[0], values[1]]))
    }

    pub(super) fn find_first_set(&self, x: IrValue<'ctx>) -> IrValue<'ctx> {
        let zeros = self.apply("llvm.cttz", &[x, self.flag(true)]);
        let position = self.with_constant(Opcode::Add, zeros, 1);
        self.select(self.is_zero(x), x, position)
    }

    pub(super) fn parity(&self, x: IrValue<'ctx>) -> IrValue<'ctx> {
        self.with_constant(Opcode::And, self.apply("llvm.ctpop", &[x]), 1)
    }

    pub(super) fn redundant_sign_bits(&self, x: IrValue<'ctx>) -> IrValue<'ctx> {
        let positive = self.select(self.is_negative(x), self.with_constant(Opcode::Xor, x, -1), x);
        let zeros = self.apply("llvm.ctlz", &[positive, self.flag(false)]);
        self.with_constant(Opcode::Add, zeros, -1)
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
        let [exact, mut overflowed] = self.with_overflow(operation, extension, x, y);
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
        let [partial, first] = self.with_overflow(operation, Extension::Zero, values[0], values[1]);
        let [result, second] = self.with_overflow(operation, Extension::Zero, partial, values[2]);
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
    ) -> [IrValue<'ctx>; 2] {
        let name = match (operation, extension) {
            (Checked::Add, Extension::Sign) => "llvm.sadd.with.overflow",
            (Checked::Add, Extension::Zero) => "llvm.uadd.with.overflow",
            (Checked::Sub, Extension::Sign) => "llvm.ssub.with.overflow",
            (Checked::Sub, Extension::Zero) => "llvm.usub.with.overflow",
            (Checked::Mul, Extension::Sign) => "llvm.smul.with.overflow",
            (Checked::Mul, Extension::Zero) => "llvm.umul.with.overflow",
        };
        let pair = self.apply(name, &[x, y]);
        [0, 1].map(|index| self.builder.extract_field(pair, index))
    }

    pub(super) fn frexp(&mut self, x: ExprId, exponent: ExprId) -> Result<IrValue<'ctx>> {
        let (x, address) = (self.scalar(x)?, self.pointee(exponent)?);
        let pair = self.fraction_and_exponent(x);
        self.write(address, TypeId::INT, self.builder.extract_field(pair, 1));
        Ok(self.builder.extract_field(pair, 0))
    }

    pub(super) fn ilogb(&self, x: IrValue<'ctx>) -> IrValue<'ctx> {
        let exponent = self.builder.extract_field(self.fraction_and_exponent(x), 1);
        let special = [
            (FloatClass::ZERO, self.int(i32::MIN.into())),
            (FloatClass::NOT_FINITE, self.int(i32::MAX.into())),
        ];
        self.by_class(x, special, self.with_constant(Opcode::Sub, exponent, 1))
    }

    pub(super) fn logb(&self, x: IrValue<'ctx>, ty: TypeId) -> IrValue<'ctx> {
        let exponent = self.convert_number(self.ilogb(x), TypeId::INT, ty);
        let special = [
            (FloatClass::ZERO, real(x, f64::NEG_INFINITY)),
            (FloatClass::NOT_FINITE, self.apply("llvm.fabs", &[x])),
        ];
        self.by_class(x, special, exponent)
    }

    fn fraction_and_exponent(&self, x: IrValue<'ctx>) -> IrValue<'ctx> {
        self.result_of("llvm.frexp", &[x.get_type(), self.types.value(TypeId::INT)], &[x])
    }

    pub(super) fn sincos(&mut self, arguments: &[ExprId]) -> Result<()> {
        let (x, ty) = (self.scalar(arguments[0])?, self.type_of(arguments[0]));
        let places = [self.pointee(arguments[1])?, self.pointee(arguments[2])?];
        for (name, place) in ["llvm.sin", "llvm.cos"].into_iter().zip(places) {
            self.write(place, ty, self.apply(name, &[x]));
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
    pub(super) fn fp_classify(&self, values: &[IrValue<'ctx>]) -> IrValue<'ctx> {
        let classes =
            [FloatClass::NAN, FloatClass::INFINITE, FloatClass::NORMAL, FloatClass::SUBNORMAL];
        self.by_class(values[5], classes.into_iter().zip(values.iter().copied()), values[4])
    }

    pub(super) fn infinity_sign(&self, x: IrValue<'ctx>) -> IrValue<'ctx> {
        let signs = [
            (FloatClass::NEGATIVE_INFINITY, self.int(-1)),
            (FloatClass::POSITIVE_INFINITY, self.int(1)),
        ];
        self.by_class(x, signs, self.int(0))
    }

    fn by_class(
        &self,
        x: IrValue<'ctx>,
        results: impl IntoIterator<Item = (FloatClass, IrValue<'ctx>)>,
        otherwise: IrValue<'ctx>,
    ) -> IrValue<'ctx> {
        results.into_iter().fold(otherwise, |otherwise, (classes, result)| {
            self.select(self.is_in(x, classes), result, otherwise)
        })
    }
}
