//! How vectors meet each other and scalars (OpenCL C 6.4.6, 6.5).

use amdcc_diagnostics::Span;

use crate::check::{Checked, Checker, messages};
use crate::evaluate::float;
use crate::tree::{Conversion, ExprId, ExprKind, Value};
use crate::types::{IntKind, Type, TypeId, Vector, VectorFlavor};

impl Checker<'_> {
    pub(in crate::check) fn vector_of(&mut self, element: TypeId, lanes: u32) -> TypeId {
        self.unit.types.intern(Type::Vector(Vector {
            element,
            lanes,
            flavor: VectorFlavor::OpenCl,
        }))
    }

    /// The type of a comparison of two `vector`s: signed integers as wide as their lanes.
    pub(in crate::check) fn mask_type(&mut self, vector: Vector) -> TypeId {
        let kind = match self.types().lane_size(vector.element) {
            1 => IntKind::Char,
            2 => IntKind::Short,
            4 => IntKind::Int,
            8 => IntKind::Long,
            _ => IntKind::Int128,
        };
        self.unit.types.intern(Type::Vector(Vector { element: TypeId::int(kind), ..vector }))
    }

    /// C, but not OpenCL, takes one vector for another of the same size.
    pub(super) fn converts_laxly(&self, from: TypeId, to: TypeId) -> bool {
        !self.dialect.is_opencl() && self.types().packed_size(from) == self.types().packed_size(to)
    }

    pub(super) fn splat(&mut self, scalar: ExprId, to: TypeId) -> ExprId {
        let lane = self.numeric(scalar, self.types().lane(to));
        self.converted(Conversion::Splat, lane, to)
    }

    /// Here, but not beside an operator, `true` sets every bit, as a vector comparison does.
    pub(super) fn splat_for_assignment(&mut self, mut scalar: ExprId, to: TypeId) -> ExprId {
        if self.types().is_bool(self.type_of(scalar)) {
            let one = self.numeric(scalar, TypeId::INT);
            scalar = self.add(ExprKind::Negate(one), TypeId::INT, self.span_of(scalar));
        }
        self.splat(scalar, to)
    }

    /// Brings two operands, of which at least one is a vector, to one type.
    pub(super) fn vector_operands(
        &mut self,
        a: ExprId,
        b: ExprId,
        operator: &'static str,
        at: Span,
    ) -> Checked<(ExprId, ExprId)> {
        let (left, right) = (self.type_of(a), self.type_of(b));
        let types = self.types();
        match (types.vector(left), types.vector(right)) {
            _ if types.same(left, right) => Ok((a, b)),
            (Some(_), Some(vector)) if types.compatible(left, right) => Ok(match vector.flavor {
                VectorFlavor::OpenCl => (self.converted(Conversion::Relabel, a, right), b),
                VectorFlavor::Gnu => (a, self.converted(Conversion::Relabel, b, left)),
            }),
            (Some(_), Some(_)) if self.converts_laxly(left, right) => {
                Ok((a, self.converted(Conversion::Reinterpret, b, left)))
            }
            (Some(_), None) if types.is_arithmetic(right) => Ok((a, self.widened(b, left, at)?)),
            (None, Some(_)) if types.is_arithmetic(left) => Ok((self.widened(a, right, at)?, b)),
            _ => self.invalid_operands(operator, a, b, at),
        }
    }

    /// A scalar operand in every lane of the other operand's type.
    fn widened(&mut self, scalar: ExprId, to: TypeId, at: Span) -> Checked<ExprId> {
        let (from, lane) = (self.type_of(scalar), self.types().lane(to));
        let is_allowed = match self.types().vector(to).map(|vector| vector.flavor) {
            Some(VectorFlavor::Gnu) => self.converts_without_loss(scalar, lane),
            _ if self.dialect.is_opencl() => !self.outranks(from, lane),
            _ => self.types().is_float(lane) || self.types().is_integer(from),
        };
        if is_allowed {
            return Ok(self.splat(scalar, to));
        }
        let message =
            messages::ScalarOutranksLane { scalar: self.show(from), vector: self.show(to) };
        let advice = match self.unit.exprs[scalar].kind {
            ExprKind::Float(_) if self.types().same(lane, TypeId::FLOAT) => {
                "end the literal with `f`".to_owned()
            }
            _ => format!("cast the scalar to {}", self.show(self.types().canonical(lane))),
        };
        let scalar = self.span_of(scalar);
        Err(self.report(at, message).label(scalar, "the scalar").help(advice).reported())
    }

    fn outranks(&self, a: TypeId, b: TypeId) -> bool {
        let types = self.types();
        match types.int_kind(a).zip(types.int_kind(b)) {
            Some((a, b)) => types.outranks(a, b),
            None => types.float_kind(a) > types.float_kind(b),
        }
    }

    /// GCC's rule for its vectors: the scalar's type fits the lane, or its constant value does.
    fn converts_without_loss(&self, scalar: ExprId, lane: TypeId) -> bool {
        let (types, from) = (self.types(), self.type_of(scalar));
        match (self.unit.evaluate(scalar), types.float_format(lane), types.integer(from)) {
            (Some(Value::Float(value)), Some(format), _) => {
                float::round(value, format) == value || value.is_nan()
            }
            (Some(Value::Int(value)), Some(format), Some(integer)) => {
                float::from_integer(value, integer, format) as i128 == value
            }
            (Some(Value::Int(value)), None, _) => {
                (value >> (self.types().lane_size(lane) * 8 - 1)).abs() <= 1
            }
            (_, Some(_), Some(_)) => self.types().lane_size(from) < self.types().lane_size(lane),
            (_, None, None) => self.types().lane_size(from) == self.types().lane_size(lane),
            _ => !self.outranks(from, lane),
        }
    }

    /// A shift's count takes the type of the shifted vector, whatever its own lanes are.
    pub(super) fn vector_shift_operands(
        &mut self,
        a: ExprId,
        b: ExprId,
        operator: &'static str,
        at: Span,
    ) -> Checked<(ExprId, ExprId)> {
        let (left, right) = (self.type_of(a), self.type_of(b));
        let is_opencl = self.dialect.is_opencl();
        match (self.types().vector(left), self.types().vector(right)) {
            (Some(_), None) => Ok((a, self.splat(b, left))),
            (None, Some(counts)) if !is_opencl => {
                let ty = self
                    .unit
                    .types
                    .intern(Type::Vector(Vector { element: self.promoted_type(a), ..counts }));
                Ok((self.splat(a, ty), self.numeric(b, ty)))
            }
            (Some(shifted), Some(counts))
                if shifted.lanes == counts.lanes
                    && (is_opencl
                        || self.types().lane_size(left) == self.types().lane_size(right)) =>
            {
                Ok((a, self.numeric(b, left)))
            }
            _ => self.invalid_operands(operator, a, b, at),
        }
    }
}
