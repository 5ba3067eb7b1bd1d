//! The functions of `cl_amd_media_ops` and `cl_amd_media_ops2`, most of them one instruction a lane.

use amdcc_builtins::library::Media;
use inkwell::values::InstructionOpcode::{Add, And, LShr, Shl, Sub, UIToFP};

use super::Call;
use crate::body::Body;
use crate::builder::splat_constant;
use crate::{IrType, IrValue};

const SAD: &str = "llvm.amdgcn.sad.u8";

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn media(&self, function: Media, call: &Call<'ctx>) -> IrValue<'ctx> {
        let (values, ty) = (call.values.as_slice(), call.result);
        let (x, y, z) = (values[0], || values[1], || values[2]);
        let each = |name| self.in_each_lane(name, &[], values);
        match function {
            Media::Bitalign => self.apply("llvm.fshr", values),
            Media::Bytealign => each("llvm.amdgcn.alignbyte"),
            Media::Lerp => each("llvm.amdgcn.lerp"),
            Media::Mqsad => each("llvm.amdgcn.mqsad.pk.u16.u8"),
            Media::Msad => each("llvm.amdgcn.msad.u8"),
            Media::Qsad => each("llvm.amdgcn.qsad.pk.u16.u8"),
            Media::Sad => each(SAD),
            Media::Sadhi => each("llvm.amdgcn.sad.hi.u8"),
            Media::Sadw => each("llvm.amdgcn.sad.u16"),
            Media::Sadd => self.builder.binary(Add, self.difference([x, y()], ty), z()),
            Media::Sad4 => (self.split(x).into_iter().zip(self.split(y())))
                .fold(z(), |sum, (left, right)| self.result_of(SAD, &[], &[left, right, sum])),
            Media::Bfe => {
                let name = self.by_sign(ty, "llvm.amdgcn.sbfe", "llvm.amdgcn.ubfe");
                self.in_each_lane(name, &[self.shared.context.i32_type().into()], values)
            }
            Media::Bfm => {
                let shift =
                    |value, by| self.builder.binary(Shl, value, self.with_constant(And, by, 31));
                let ones = self.with_constant(Sub, shift(splat_constant(x.get_type(), 1), x), 1);
                shift(ones, y())
            }
            Media::Max3 => self.greatest([self.greatest([x, y()], ty), z()], ty),
            Media::Min3 => self.least([self.least([x, y()], ty), z()], ty),
            Media::Median3 if self.is_floating(ty) => self.in_each_lane(
                "llvm.amdgcn.fmed3",
                &[self.shared.context.f32_type().into()],
                values,
            ),
            Media::Median3 => {
                let capped = self.least([self.greatest([x, y()], ty), z()], ty);
                self.greatest([self.least([x, y()], ty), capped], ty)
            }
            Media::Pack => (0..).zip(self.split(x)).fold(self.int(0), |packed, (byte, lane)| {
                self.result_of("llvm.amdgcn.cvt.pk.u8.f32", &[], &[lane, self.int(byte), packed])
            }),
            Media::Unpack(byte) => {
                let shifted = self.with_constant(LShr, x, 8 * i128::from(byte));
                self.builder.cast(
                    UIToFP,
                    self.with_constant(And, shifted, 0xff),
                    self.types.value(ty),
                )
            }
        }
    }

    /// For an intrinsic that takes no vectors.
    fn in_each_lane(
        &self,
        name: &str,
        overloads: &[IrType<'ctx>],
        operands: &[IrValue<'ctx>],
    ) -> IrValue<'ctx> {
        let operands = Vec::from_iter(operands.iter().map(|&operand| self.split(operand)));
        let lanes = (0..operands[0].len()).map(|lane| {
            self.result_of(name, overloads, &Vec::from_iter(operands.iter().map(|it| it[lane])))
        });
        self.join(&Vec::from_iter(lanes))
    }
}
