//! Small steps that operators, builtins and library functions share.
//!
//! Nearly all take a scalar and a vector alike.

use amdcc_llvm::build;
use amdcc_sema::types::TypeId;
use inkwell::IntPredicate;
use inkwell::types::{BasicType, VectorType};
use inkwell::values::InstructionOpcode as Opcode;

use super::Body;
use crate::builder::{Extension, built, lane_type, splat_constant};
use crate::{IrType, IrValue};

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn with_constant(
        &self,
        opcode: Opcode,
        left: IrValue<'ctx>,
        right: i128,
    ) -> IrValue<'ctx> {
        self.builder.binary(opcode, left, splat_constant(left.get_type(), right))
    }

    pub(super) fn compare_with(
        &self,
        predicate: IntPredicate,
        left: IrValue<'ctx>,
        right: i128,
    ) -> IrValue<'ctx> {
        self.builder.compare_integers(predicate, left, splat_constant(left.get_type(), right))
    }

    pub(super) fn is_zero(&self, x: IrValue<'ctx>) -> IrValue<'ctx> {
        self.builder.compare_integers(IntPredicate::EQ, x, x.get_type().const_zero())
    }

    pub(super) fn is_negative(&self, x: IrValue<'ctx>) -> IrValue<'ctx> {
        self.builder.compare_integers(IntPredicate::SLT, x, x.get_type().const_zero())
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

    pub(super) fn as_uint(&self, value: IrValue<'ctx>) -> IrValue<'ctx> {
        self.builder.resize(value, self.shared.context.i32_type(), Extension::Zero)
    }

    pub(super) fn least(&self, pair: [IrValue<'ctx>; 2], ty: TypeId) -> IrValue<'ctx> {
        self.apply(self.by_kind(ty, ["llvm.minnum", "llvm.smin", "llvm.umin"]), &pair)
    }

    pub(super) fn greatest(&self, pair: [IrValue<'ctx>; 2], ty: TypeId) -> IrValue<'ctx> {
        self.apply(self.by_kind(ty, ["llvm.maxnum", "llvm.smax", "llvm.umax"]), &pair)
    }

    pub(super) fn by_sign<T>(&self, ty: TypeId, signed: T, unsigned: T) -> T {
        if self.extension(ty) == Extension::Sign { signed } else { unsigned }
    }

    pub(super) fn by_kind<T>(&self, ty: TypeId, [float, signed, unsigned]: [T; 3]) -> T {
        if self.is_floating(ty) { float } else { self.by_sign(ty, signed, unsigned) }
    }

    pub(super) fn lane_bits(&self, ty: IrType<'ctx>) -> u64 {
        self.types.stride(lane_type(ty)) * 8
    }

    /// The same bits as integers.
    pub(super) fn bits_of(&self, value: IrValue<'ctx>) -> IrValue<'ctx> {
        let ty = value.get_type();
        let integers = shaped_like(ty, self.types.integer(self.lane_bits(ty)));
        self.builder.cast(Opcode::BitCast, value, integers)
    }

    pub(super) fn has_top_bit(&self, value: IrValue<'ctx>) -> IrValue<'ctx> {
        self.is_negative(self.bits_of(value))
    }

    pub(super) fn split(&self, value: IrValue<'ctx>) -> Vec<IrValue<'ctx>> {
        match value.get_type() {
            IrType::VectorType(ty) => (0..ty.get_size())
                .map(|lane| self.builder.extract_lane(value, self.index(lane.into())))
                .collect(),
            _ => vec![value],
        }
    }

    pub(super) fn join(&self, lanes: &[IrValue<'ctx>]) -> IrValue<'ctx> {
        if let &[only] = lanes {
            return only;
        }
        let ty = build::vector_type(lanes[0].get_type(), lanes.len() as u32);
        (0..).zip(lanes).fold(ty.get_poison().into(), |vector, (index, &lane)| {
            self.builder.insert_lane(vector, lane, self.index(index))
        })
    }
}

/// As many lanes as `shape` has, each a `lane`.
pub(super) fn shaped_like<'ctx>(shape: IrType<'ctx>, lane: impl BasicType<'ctx>) -> IrType<'ctx> {
    match shape {
        IrType::VectorType(shape) => {
            build::vector_type(lane.as_basic_type_enum(), shape.get_size()).into()
        }
        _ => lane.as_basic_type_enum(),
    }
}

/// The nearest floating-point constant of the type of `like`.
pub(super) fn real(like: IrValue, value: f64) -> IrValue {
    let lane = lane_type(like.get_type()).into_float_type().const_float(value);
    match like.get_type() {
        IrType::VectorType(ty) => {
            VectorType::const_vector(&vec![lane; ty.get_size() as usize]).into()
        }
        _ => lane.into(),
    }
}
