//! Swizzles, lanes, and vectors built from parts.

use amdcc_llvm::build;
use amdcc_sema::tree::ExprId;
use amdcc_sema::types::TypeId;
use inkwell::types::VectorType;
use inkwell::values::IntValue;

use super::Body;
use super::places::{Place, Selection};
use crate::{IrType, IrValue, Result, unexpected};

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn swizzle_place(&mut self, vector: ExprId, lanes: &[u16]) -> Result<Place<'ctx>> {
        match self.place(vector)? {
            Place::Whole(address) => {
                Ok(Place::Lanes(address, self.type_of(vector), Selection::Named(lanes.into())))
            }
            Place::Lanes(address, ty, Selection::Named(outer)) => {
                let lanes = lanes
                    .iter()
                    .map(|&lane| outer.get(usize::from(lane)).map_or(u16::MAX, |&it| it));
                Ok(Place::Lanes(address, ty, Selection::Named(lanes.collect())))
            }
            _ => Err(unexpected(self.span, "a vector")),
        }
    }

    pub(super) fn lane_place(&mut self, vector: ExprId, index: ExprId) -> Result<Place<'ctx>> {
        let (place, index) = (self.place(vector)?, self.lane_index(index)?);
        match place {
            Place::Whole(address) => {
                Ok(Place::Lanes(address, self.type_of(vector), Selection::Indexed(index)))
            }
            Place::Lanes(address, ty, Selection::Named(outer)) => {
                let outer: Vec<_> = outer.iter().map(|&lane| self.index(lane.into())).collect();
                let index =
                    self.builder.extract_lane(VectorType::const_vector(&outer).into(), index);
                Ok(Place::Lanes(address, ty, Selection::Indexed(index.into_int_value())))
            }
            _ => Err(unexpected(self.span, "a vector")),
        }
    }

    pub(super) fn lane_index(&mut self, index: ExprId) -> Result<IntValue<'ctx>> {
        Ok(self.scalar(index)?.into_int_value())
    }

    pub(super) fn select_from(
        &self,
        vector: IrValue<'ctx>,
        selection: &Selection<'ctx>,
    ) -> IrValue<'ctx> {
        match *selection {
            Selection::Indexed(index) => self.builder.extract_lane(vector, index),
            Selection::Named(ref lanes) => self.swizzle(vector, lanes),
        }
    }

    pub(super) fn swizzle(&self, vector: IrValue<'ctx>, lanes: &[u16]) -> IrValue<'ctx> {
        match *lanes {
            [lane] => self.builder.extract_lane(vector, self.index(lane.into())),
            _ => self.pick(vector, lanes.iter().map(|&lane| lane.into())),
        }
    }

    /// A lane past the last is undefined.
    pub(super) fn pick(
        &self,
        vector: IrValue<'ctx>,
        lanes: impl Iterator<Item = u32>,
    ) -> IrValue<'ctx> {
        let count = lane_count(vector.get_type());
        let lanes = lanes.map(|lane| (lane < count).then_some(lane));
        self.builder.shuffle(vector, build::poison(vector.get_type()), lanes)
    }

    pub(super) fn replace_in(
        &self,
        vector: IrValue<'ctx>,
        selection: &Selection<'ctx>,
        value: IrValue<'ctx>,
    ) -> IrValue<'ctx> {
        match *selection {
            Selection::Indexed(index) => self.builder.insert_lane(vector, value, index),
            Selection::Named(ref lanes) => self.replace_lanes(vector, lanes, value),
        }
    }

    /// A lane past the last is left out.
    fn replace_lanes(
        &self,
        vector: IrValue<'ctx>,
        lanes: &[u16],
        value: IrValue<'ctx>,
    ) -> IrValue<'ctx> {
        let count = lane_count(vector.get_type());
        if !value.is_vector_value() {
            let lane = lanes.iter().find(|&&lane| u32::from(lane) < count);
            return lane.map_or(vector, |&lane| {
                self.builder.insert_lane(vector, value, self.index(lane.into()))
            });
        }
        let widened =
            if lane_count(value.get_type()) == count { value } else { self.pick(value, 0..count) };
        let source = |lane: u32| {
            let position = lanes.iter().position(|&named| u32::from(named) == lane);
            Some(position.map_or(lane, |position| count + position as u32))
        };
        self.builder.shuffle(vector, widened, (0..count).map(source))
    }

    pub(super) fn vector_from_parts(
        &mut self,
        parts: &[ExprId],
        ty: TypeId,
    ) -> Result<IrValue<'ctx>> {
        let ty = self.types.value(ty);
        let given: u32 =
            parts.iter().map(|&part| lane_count(self.types.value(self.type_of(part)))).sum();
        let mut vector = if given < lane_count(ty) { ty.const_zero() } else { build::poison(ty) };
        let mut next = 0;
        for &part in parts {
            let part = self.scalar(part)?;
            let lanes: Vec<_> = (next..).take(lane_count(part.get_type()) as usize).collect();
            vector = self.replace_lanes(vector, &lanes, part);
            next += lanes.len() as u16;
        }
        Ok(vector)
    }

    pub(super) fn splat(&self, value: IrValue<'ctx>, ty: IrType<'ctx>) -> IrValue<'ctx> {
        let first = self.builder.insert_lane(build::poison(ty), value, self.index(0));
        self.pick(first, (0..lane_count(ty)).map(|_| 0))
    }

    pub(super) fn select_by_sign(
        &mut self,
        mask: ExprId,
        then: ExprId,
        otherwise: ExprId,
    ) -> Result<IrValue<'ctx>> {
        let (mask, then, otherwise) =
            (self.scalar(mask)?, self.scalar(then)?, self.scalar(otherwise)?);
        Ok(self.builder.select_lanes(self.is_negative(mask), then, otherwise))
    }
}

/// 1 for a scalar.
pub(super) fn lane_count(ty: IrType) -> u32 {
    match ty {
        IrType::VectorType(vector) => vector.get_size(),
        _ => 1,
    }
}
