//! The value of each kind of expression.

use amdcc_sema::tree::{Category, Conversion, ExprId, ExprKind, StmtId, Value, Yields};
use amdcc_sema::types::TypeId;
use inkwell::values::InstructionOpcode;

use super::memory::Address;
use super::places::Place;
use super::{Body, Operand};
use crate::builder::{Extension, splat_constant};
use crate::{IrValue, Result, unexpected};

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn operand(&mut self, id: ExprId) -> Result<Operand<'ctx>> {
        self.at(self.unit.exprs[id].span, |this| this.compute(id))
    }

    pub(super) fn scalar(&mut self, id: ExprId) -> Result<IrValue<'ctx>> {
        match self.operand(id)? {
            Operand::Scalar(value) => Ok(value),
            _ => Err(unexpected(self.unit.exprs[id].span, "a scalar or a vector")),
        }
    }

    pub(super) fn scalars(&mut self, arguments: &[ExprId]) -> Result<Vec<IrValue<'ctx>>> {
        arguments.iter().map(|&argument| self.scalar(argument)).collect()
    }

    pub(super) fn aggregate(&mut self, id: ExprId) -> Result<Address<'ctx>> {
        match self.operand(id)? {
            Operand::Aggregate(address) => Ok(address),
            _ => Err(unexpected(self.unit.exprs[id].span, "an array, a struct or a union")),
        }
    }

    /// Evaluates a value or a place for its side effects.
    pub(super) fn discard(&mut self, id: ExprId) -> Result<()> {
        let expr = &self.unit.exprs[id];
        match (expr.category, &expr.kind) {
            // A mere mention must not bring in a symbol.
            (_, ExprKind::Variable(_) | ExprKind::Function(_)) => Ok(()),
            (Category::Place, _) => self.place(id).map(drop),
            (Category::Value, _) => self.operand(id).map(drop),
        }
    }

    fn compute(&mut self, id: ExprId) -> Result<Operand<'ctx>> {
        let ty = self.type_of(id);
        match self.unit.exprs[id].kind {
            ExprKind::Convert(Conversion::Load, place) => self.load_expression(place),
            ExprKind::Convert(Conversion::Relabel, operand) => self.operand(operand),
            ExprKind::Convert(Conversion::Discard, operand) => {
                self.discard(operand).map(|()| Operand::Void)
            }
            ExprKind::Convert(Conversion::Reinterpret, operand) => self.reinterpret(operand, ty),
            ExprKind::Member(..) => {
                let place = self.place(id)?;
                self.load(&place, ty)
            }
            ExprKind::Comma(first, second) => {
                self.discard(first)?;
                self.operand(second)
            }
            ExprKind::Assign { target, value } => {
                let (value, place) = (self.operand(value)?, self.place(target)?);
                self.store(&place, self.type_of(target), value)
            }
            ExprKind::Update { target, operand, value, yields } => {
                self.bind(operand, |this| this.update(target, value, yields))
            }
            ExprKind::Bind { bound, body } => self.bind(bound, |this| {
                this.shared_values.push(this.recall(bound)?);
                let result = this.operand(body);
                this.shared_values.pop();
                result
            }),
            ExprKind::Evaluated(bound) => self.recall(bound),
            ExprKind::Call(callee, ref arguments) => self.call(id, callee, arguments, None),
            ExprKind::Statements { block, result } => self.statement_expression(block, result, ty),
            ExprKind::VaArg(list) => self.next_variable_argument(list, ty),
            ExprKind::Conditional { condition, then, otherwise } if self.unit.types.is_void(ty) => {
                self.choose(condition, |this, holds| {
                    this.discard(if holds { then } else { otherwise })
                })?;
                Ok(Operand::Void)
            }
            ExprKind::Aggregate(_)
            | ExprKind::String(_)
            | ExprKind::Zero
            | ExprKind::Conditional { .. }
                if self.types.is_aggregate(ty) =>
            {
                let temporary = self.temporary(ty);
                self.initialize(temporary, ty, id)?;
                Ok(Operand::Aggregate(temporary))
            }
            _ => self.compute_scalar(id, ty).map(Operand::Scalar),
        }
    }

    fn compute_scalar(&mut self, id: ExprId, ty: TypeId) -> Result<IrValue<'ctx>> {
        let plain = self.unit.types.without_atomic(ty);
        Ok(match self.unit.exprs[id].kind {
            ExprKind::Integer(bits) => splat_constant(
                self.types.value(ty),
                match self.extension(ty) {
                    Extension::Sign => bits.cast_signed().into(),
                    Extension::Zero => bits.into(),
                },
            ),
            ExprKind::Float(value) => self.scalar_constant(plain, &Value::Float(value))?,
            ExprKind::Zero => self.as_value(self.shared.zero(plain), self.types.value(ty)),
            ExprKind::Swizzle(vector, ref lanes) => {
                let vector = self.scalar(vector)?;
                self.swizzle(vector, lanes)
            }
            ExprKind::Lane { vector, index } => {
                let (vector, index) = (self.scalar(vector)?, self.lane_index(index)?);
                self.builder.extract_lane(vector, index)
            }
            ExprKind::AddressOf(place) | ExprKind::Convert(Conversion::Decay, place) => {
                let address = self.address(place)?;
                self.pointer_as(address.pointer, ty)
            }
            ExprKind::Convert(conversion, operand) => self.convert(conversion, operand, plain)?,
            ExprKind::Negate(operand) => self.negate(operand, ty)?,
            ExprKind::Complement(operand) | ExprKind::Not(operand) => {
                let value = self.scalar(operand)?;
                self.with_constant(InstructionOpcode::Xor, value, -1)
            }
            ExprKind::Arithmetic(op, left, right) => {
                let (left, right) = (self.scalar(left)?, self.scalar(right)?);
                self.arithmetic(op, left, right, ty)
            }
            ExprKind::Compare(op, left, right) => self.compare(op, left, right, ty)?,
            ExprKind::Logical(op, left, right) => self.logical(op, left, right)?,
            ExprKind::PointerOffset { pointer, direction, index } => {
                self.pointer_offset(pointer, direction, index)?
            }
            ExprKind::PointerDifference(left, right) => self.pointer_difference(left, right, ty)?,
            ExprKind::Conditional { condition, then, otherwise } => {
                self.choose_scalar(ty, condition, |this, holds| {
                    this.scalar(if holds { then } else { otherwise })
                })?
            }
            ExprKind::Select { mask, then, otherwise } => {
                self.select_by_sign(mask, then, otherwise)?
            }
            ExprKind::VectorParts(ref parts) => self.vector_from_parts(parts, ty)?,
            ExprKind::Shuffle(ref shuffle) => {
                let [first, second] = shuffle.vectors;
                let (first, second) = (self.scalar(first)?, self.scalar(second)?);
                self.builder.shuffle(first, second, shuffle.picks.iter().copied())
            }
            ExprKind::BlockKernel(body) => self.shared.block_kernel_handle(body)?.into(),
            ExprKind::SizeOfVariableArray(array) => self.run_time_size(array)?.into(),
            _ => return Err(unexpected(self.span, "a value")),
        })
    }

    pub(super) fn scalar_constant(&self, ty: TypeId, value: &Value) -> Result<IrValue<'ctx>> {
        Ok(self.as_value(self.shared.constant(ty, value, self.span)?, self.types.value(ty)))
    }

    fn load_expression(&mut self, place: ExprId) -> Result<Operand<'ctx>> {
        let ty = self.type_of(place);
        if let Some(value) = self.constant_number(place) {
            return self.scalar_constant(ty, value).map(Operand::Scalar);
        }
        let place = self.place(place)?;
        self.load(&place, ty)
    }

    /// The value of a variable that can never hold another.
    fn constant_number(&self, place: ExprId) -> Option<&Value> {
        let ExprKind::Variable(id) = self.unit.exprs[place].kind else { return None };
        let variable = &self.unit.variables[id];
        let is_fixed = variable.ty.is_read_only()
            && !variable.ty.is_volatile()
            && variable.static_storage().is_none_or(|storage| !storage.symbol.is_weak);
        variable
            .constant
            .as_ref()
            .filter(|_| is_fixed && self.unit.types.is_arithmetic(variable.ty.id))
    }

    fn update(&mut self, target: ExprId, value: ExprId, yields: Yields) -> Result<Operand<'ctx>> {
        let (place, ty) = (self.place(target)?, self.type_of(target));
        let (old, new) = match place {
            Place::Whole(address) if self.is_atomic(ty) => {
                self.update_atomic(address, target, value)?
            }
            _ => {
                let mut old = self.load(&place, ty)?;
                if let (Operand::Aggregate(_), Yields::Old) = (old, yields) {
                    let kept = Place::Whole(self.temporary(ty));
                    old = self.store(&kept, ty, old)?;
                }
                let new = self.with_evaluated(target, old, |this| this.operand(value))?;
                (old, self.store(&place, ty, new)?)
            }
        };
        Ok(if yields == Yields::Old { old } else { new })
    }

    fn bind(
        &mut self,
        bound: ExprId,
        emit: impl FnOnce(&mut Self) -> Result<Operand<'ctx>>,
    ) -> Result<Operand<'ctx>> {
        let value = self.operand(bound)?;
        self.with_evaluated(bound, value, emit)
    }

    pub(super) fn with_evaluated<T>(
        &mut self,
        expr: ExprId,
        value: Operand<'ctx>,
        emit: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.evaluated.push((expr, value));
        let result = emit(self);
        self.evaluated.pop();
        result
    }

    fn recall(&self, bound: ExprId) -> Result<Operand<'ctx>> {
        let found = self.evaluated.iter().rfind(|&&(expr, _)| expr == bound);
        found.map(|&(_, value)| value).ok_or_else(|| unexpected(self.span, "a value that is bound"))
    }

    fn statement_expression(
        &mut self,
        block: StmtId,
        result: Option<ExprId>,
        ty: TypeId,
    ) -> Result<Operand<'ctx>> {
        // An aggregate must outlive the block's variables.
        let outside = self.types.is_aggregate(ty).then(|| self.temporary(ty));
        self.block(block, |this| match (result, outside) {
            (Some(result), Some(outside)) => {
                this.initialize(outside, ty, result).map(|()| Operand::Aggregate(outside))
            }
            (Some(result), None) => this.operand(result),
            (None, _) => Ok(Operand::Void),
        })
    }
}
