//! Constant evaluation (C17 6.6).
//!
//! Like clang, this folds more than the standard asks: constants in `const` variables, floating
//! arithmetic and addresses. It gives up on anything with a side effect or without a defined value,
//! so a caller may drop an expression that folds.

mod aggregate;
mod arithmetic;
mod builtin;
mod conversion;
pub(crate) mod float;
mod place;
mod strict;

use crate::tree::{Address, Base, Callee, Direction, ExprId, ExprKind, LogicalOp, Unit, Value};
use crate::types::{Type, TypeId};

impl Unit {
    /// The value of `expr`, if it is a constant.
    pub fn evaluate(&self, id: ExprId) -> Option<Value> {
        let expr = &self.exprs[id];
        let ty = expr.ty.id;
        match expr.kind {
            ExprKind::Integer(bits) => {
                let integer = self.types.integer(ty)?;
                Some(Value::Int(integer.wrap(if integer.is_signed {
                    (bits as i64).into()
                } else {
                    bits.into()
                })))
            }
            ExprKind::Float(value) => Some(Value::Float(value)),
            ExprKind::Zero => Some(self.zero(ty)),
            ExprKind::String(string) => Some(Value::String(string)),
            ExprKind::Member(..) | ExprKind::Swizzle(..) | ExprKind::Lane { .. } => self.read(id),
            ExprKind::Convert(conversion, operand) => self.converted(conversion, operand, ty),
            ExprKind::AddressOf(place) => self.address_of(place).map(Value::Address),
            ExprKind::Negate(operand) => self.negated(ty, self.evaluate(operand)?),
            ExprKind::Complement(operand) => self.complemented(ty, self.evaluate(operand)?),
            ExprKind::Not(operand) => Some(truth(!self.known_condition(operand)?)),
            ExprKind::Arithmetic(op, a, b) => {
                self.computed(op, ty, self.evaluate(a)?, self.evaluate(b)?)
            }
            ExprKind::Compare(op, a, b) => {
                self.compared(op, self.exprs[a].ty.id, self.evaluate(a)?, self.evaluate(b)?)
            }
            ExprKind::Logical(op, a, b) => match self.known_condition(a)? {
                first if first == (op == LogicalOp::Or) => Some(truth(first)),
                _ => self.evaluate(b),
            },
            ExprKind::PointerOffset { pointer, direction, index } => {
                self.moved(pointer, direction, index).map(Value::Address)
            }
            ExprKind::PointerDifference(a, b) => self.distance(a, b).map(Value::Int),
            ExprKind::Conditional { condition, then, otherwise } => {
                self.evaluate(if self.known_condition(condition)? { then } else { otherwise })
            }
            ExprKind::Comma(first, second) => {
                self.evaluate(first).and_then(|_| self.evaluate(second))
            }
            ExprKind::Bind { bound, body } => {
                self.evaluate(bound).and_then(|_| self.evaluate(body))
            }
            ExprKind::Evaluated(bound) => self.evaluate(bound),
            ExprKind::Call(Callee::Builtin(builtin), ref arguments) => {
                self.folded(builtin.fold()?, arguments, ty)
            }
            ExprKind::Aggregate(ref aggregate) => self.aggregate(aggregate, ty),
            ExprKind::VectorParts(ref parts) => self.concatenated(parts).map(vector),
            ExprKind::Shuffle(ref shuffle) => {
                let lanes = self.concatenated(&shuffle.vectors)?;
                let picked = shuffle.picks.iter().map(|&pick| lanes.get(pick? as usize).cloned());
                picked.collect::<Option<_>>().map(vector)
            }
            _ => None,
        }
    }

    pub fn evaluate_integer(&self, expr: ExprId) -> Option<i128> {
        match self.evaluate(expr)? {
            Value::Int(value) => Some(value),
            _ => None,
        }
    }

    /// The text that a constant pointer into a string literal points to.
    pub fn evaluate_string(&self, pointer: ExprId) -> Option<String> {
        let Value::Address(Address { base: Base::String(id), offset }) = self.evaluate(pointer)?
        else {
            return None;
        };
        let units = self.strings[id].units.get(offset.try_into().ok()?..)?;
        let bytes = units.iter().take_while(|&&unit| unit != 0).map(|&unit| unit as u8);
        Some(String::from_utf8_lossy(&Vec::from_iter(bytes)).into_owned())
    }

    /// The value of a `bool` expression, if it is a constant.
    pub fn known_condition(&self, condition: ExprId) -> Option<bool> {
        self.evaluate_integer(condition).map(|value| value != 0)
    }

    fn zero(&self, ty: TypeId) -> Value {
        match *self.types.kind(ty) {
            Type::Int(_) | Type::Enum(_) => Value::Int(0),
            Type::Float(_) => Value::Float(0.0),
            Type::Pointer(_) | Type::Opaque(_) => Value::Address(Address::NULL),
            Type::Atomic(value) => self.zero(value),
            _ => Value::Aggregate(Vec::new()),
        }
    }

    /// The lanes of scalars and vectors, one after another.
    fn concatenated(&self, parts: &[ExprId]) -> Option<Vec<Value>> {
        let mut lanes = Vec::with_capacity(parts.len());
        for &part in parts {
            match self.evaluate(part)? {
                value @ Value::Aggregate(_) => {
                    lanes.extend(self.lanes(self.exprs[part].ty.id, value))
                }
                scalar => lanes.push(scalar),
            }
        }
        Some(lanes)
    }

    /// Every lane of a vector, or a scalar alone.
    fn lanes(&self, ty: TypeId, value: Value) -> Vec<Value> {
        let (Some(vector), Value::Aggregate(given)) = (self.types.vector(ty), &value) else {
            return vec![value];
        };
        let mut lanes = vec![self.zero(vector.element); vector.lanes as usize];
        for (lane, value) in given {
            lanes[*lane as usize] = value.clone();
        }
        lanes
    }

    /// Applies `operation` to a scalar, or to each lane of a vector.
    fn lanewise(
        &self,
        ty: TypeId,
        value: Value,
        mut operation: impl FnMut(Value) -> Option<Value>,
    ) -> Option<Value> {
        if self.types.vector(ty).is_none() {
            return operation(value);
        }
        self.lanes(ty, value).into_iter().map(operation).collect::<Option<_>>().map(vector)
    }

    fn pointer(&self, expr: ExprId) -> Option<Address> {
        match self.evaluate(expr)? {
            Value::Address(address) => Some(address),
            _ => None,
        }
    }

    /// The size of what `pointer` points to. GNU C counts void and functions as one byte.
    fn stride(&self, pointer: ExprId) -> Option<i64> {
        let pointee = self.types.pointee(self.exprs[pointer].ty.id)?.id;
        match self.types.layout(pointee) {
            Some(layout) => Some(layout.size as i64),
            None => (!self.types.is_variable_array(pointee)).then_some(1),
        }
    }

    fn moved(&self, pointer: ExprId, direction: Direction, index: ExprId) -> Option<Address> {
        let address = self.pointer(pointer)?;
        let bytes = (self.evaluate_integer(index)? as i64).wrapping_mul(self.stride(pointer)?);
        Some(address.plus(if direction == Direction::Up { bytes } else { bytes.wrapping_neg() }))
    }

    fn distance(&self, a: ExprId, b: ExprId) -> Option<i128> {
        let (first, second) = (self.pointer(a)?, self.pointer(b)?);
        let bytes =
            (first.base == second.base).then(|| first.offset.wrapping_sub(second.offset))?;
        bytes.checked_div(self.stride(a)?).map(i128::from)
    }
}

impl Address {
    fn plus(self, bytes: i64) -> Address {
        Address { offset: self.offset.wrapping_add(bytes), ..self }
    }

    fn is_of_object(self) -> bool {
        !matches!(self.base, Base::Null | Base::Absolute)
    }
}

fn truth(value: bool) -> Value {
    Value::Int(value.into())
}

fn vector(lanes: Vec<Value>) -> Value {
    Value::Aggregate((0..).zip(lanes).collect())
}
