//! Conversion as if by assignment (C17 6.5.16.1), which also serves arguments, results and
//! initializers.
//!
//! [`Checker::classify`] says how a value would get to a type, without building or reporting
//! anything, so that overload resolution can ask too.

use amdcc_diagnostics::{Reported, Span};

use crate::check::{Checked, Checker, messages};
use crate::tree::{Conversion, ExprId, ExprKind};
use crate::types::{FloatKind, Opaque, QualType, Type, TypeId, Vector, VectorFlavor};

/// What a conversion is for, which words its diagnostics and places them.
#[derive(Clone, Copy)]
pub(in crate::check) enum Purpose {
    Assignment {
        operator: Span,
    },
    Initialization,
    /// Initialization from a braced list.
    ListEntry,
    /// Counted from 0.
    Argument(usize),
    Return,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::check) enum Implicit {
    Same,
    /// Another type with the same representation.
    Relabel,
    Numeric,
    Splat,
    /// C lets a `vector_size` vector stand for any vector of its size.
    Reinterpret,
    Null,
    Pointer(Option<PointerFlaw>),
    PointerToBool,
    PointerToInteger,
    IntegerToPointer,
    Sampler,
}

/// What is wrong with a pointer conversion that is made all the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::check) enum PointerFlaw {
    DiscardsQualifiers,
    Sign,
    OtherType,
    OtherFunctionType,
}

impl Checker<'_> {
    pub(in crate::check) fn convert(
        &mut self,
        value: ExprId,
        to: TypeId,
        purpose: Purpose,
    ) -> Checked<ExprId> {
        let to = self.types().without_atomic(to);
        let Some(implicit) = self.classify(value, to) else {
            if let Purpose::Argument(_) = purpose
                && let Some((position, member)) = self.member_taking(value, to)
            {
                let converted = self.convert(value, member, purpose)?;
                return Ok(self.union_of(position, converted, to, self.span_of(value)));
            }
            return Err(self.refuse_conversion(value, to, purpose));
        };
        let conversion = match implicit {
            Implicit::Same => return Ok(value),
            Implicit::Numeric => {
                self.warn_of_narrowing(value, to, purpose);
                return Ok(self.numeric(value, to));
            }
            Implicit::Splat => return Ok(self.splat_for_assignment(value, to)),
            Implicit::Null => return Ok(self.zero_after(value, to)),
            Implicit::Sampler => {
                let bits = self.numeric(value, TypeId::INT);
                return Ok(self.converted(Conversion::IntegerToSampler, bits, to));
            }
            Implicit::Relabel => Conversion::Relabel,
            Implicit::Reinterpret => Conversion::Reinterpret,
            Implicit::Pointer(_) => Conversion::Pointer,
            Implicit::PointerToBool => Conversion::PointerToBool,
            Implicit::PointerToInteger => Conversion::PointerToInteger,
            Implicit::IntegerToPointer => Conversion::IntegerToPointer,
        };
        self.warn_of(implicit, value, to, purpose);
        Ok(self.converted(conversion, value, to))
    }

    /// The first member of a transparent union to which `value` converts with nothing amiss.
    fn member_taking(&self, value: ExprId, union: TypeId) -> Option<(u64, TypeId)> {
        self.types().transparent_member(union)?;
        let mut members = (0..).zip(self.types().record(union)?.fields().iter().map(|it| it.ty.id));
        members.find(|&(_, ty)| {
            matches!(
                self.classify(value, ty),
                Some(Implicit::Same | Implicit::Numeric | Implicit::Null | Implicit::Pointer(None))
            )
        })
    }

    pub(in crate::check) fn classify(&self, value: ExprId, to: TypeId) -> Option<Implicit> {
        let (types, from) = (self.types(), self.type_of(value));
        if types.same(from, to) {
            return (!types.is_void(to)).then_some(Implicit::Same);
        }
        // Builtins take vectors of `_Float16`, for which OpenCL's vectors of `half` may stand.
        let is_f16 = |vector: &Vector| {
            matches!(types.kind(vector.element), Type::Float(FloatKind::Half | FloatKind::Float16))
        };
        match (types.kind(to), types.kind(from)) {
            (Type::Vector(_), Type::Vector(_)) if types.compatible(from, to) => {
                Some(Implicit::Relabel)
            }
            (Type::Vector(a), Type::Vector(b))
                if self.dialect.is_opencl() && a.lanes == b.lanes && is_f16(a) && is_f16(b) =>
            {
                Some(Implicit::Relabel)
            }
            (Type::Vector(a), Type::Vector(b)) => {
                let has_gnu = [a, b].iter().any(|vector| vector.flavor == VectorFlavor::Gnu);
                (has_gnu && self.converts_laxly(from, to)).then_some(Implicit::Reinterpret)
            }
            (Type::Vector(vector), _) => (vector.flavor == VectorFlavor::OpenCl
                && types.is_arithmetic(from))
            .then_some(Implicit::Splat),
            _ if types.is_number(to) && types.is_number(from) => Some(Implicit::Numeric),
            (_, Type::Opaque(Opaque::NullPointer)) if types.is_bool(to) => Some(Implicit::Null),
            (
                Type::Pointer(_)
                | Type::Opaque(Opaque::Event | Opaque::NullPointer | Opaque::Queue),
                _,
            ) if self.is_null_constant(value) => Some(Implicit::Null),
            (&Type::Pointer(to), &Type::Pointer(from)) => {
                self.classify_pointer(from, to).map(Implicit::Pointer)
            }
            (&Type::Opaque(Opaque::Block(to)), &Type::Opaque(Opaque::Block(from))) => {
                types.compatible(from, to).then_some(Implicit::Relabel)
            }
            (Type::Pointer(_), _) if types.is_integer(from) => Some(Implicit::IntegerToPointer),
            (_, Type::Pointer(_)) if types.is_bool(to) => Some(Implicit::PointerToBool),
            (_, Type::Pointer(_)) if types.is_integer(to) => Some(Implicit::PointerToInteger),
            (Type::Opaque(Opaque::Sampler), _)
                if types.integer(from).is_some_and(|integer| integer.bits <= 32) =>
            {
                self.unit.evaluate(value).map(|_| Implicit::Sampler)
            }
            _ => None,
        }
    }

    /// `None` if the conversion would change an address space that it must not.
    fn classify_pointer(&self, from: QualType, to: QualType) -> Option<Option<PointerFlaw>> {
        let types = self.types();
        if !to.space.encloses(from.space) {
            return None;
        }
        if types.is_void(to.id) || types.is_void(from.id) || types.compatible(from.id, to.id) {
            return Some((!to.cvr.contains(from.cvr)).then_some(PointerFlaw::DiscardsQualifiers));
        }
        Some(Some(match (types.kind(from.id), types.kind(to.id)) {
            (Type::Function(_), Type::Function(_)) => PointerFlaw::OtherFunctionType,
            (&Type::Pointer(from), &Type::Pointer(to)) if from.space != to.space => return None,
            (&Type::Pointer(from), &Type::Pointer(to)) => match self.classify_pointer(from, to)? {
                None | Some(PointerFlaw::DiscardsQualifiers)
                    if types.is_void(from.id) == types.is_void(to.id) =>
                {
                    PointerFlaw::DiscardsQualifiers
                }
                _ => PointerFlaw::OtherType,
            },
            _ if types.differ_in_sign(from.id, to.id) => PointerFlaw::Sign,
            _ => PointerFlaw::OtherType,
        }))
    }

    /// The integer constant 0, that cast to a plain `void *`, or a `nullptr_t` (C23 6.3.2.3).
    pub(in crate::check) fn is_null_constant(&self, value: ExprId) -> bool {
        match self.types().pointee(self.type_of(value)) {
            Some(pointee) => {
                matches!(self.unit.exprs[value].kind, ExprKind::Zero)
                    && self.types().is_void(pointee.id)
                    && pointee.cvr.is_empty()
                    && pointee.space == self.dialect.pointee_space()
            }
            None => {
                self.is_nullptr(self.type_of(value)) || self.unit.integer_constant(value) == Some(0)
            }
        }
    }

    fn warn_of(&mut self, implicit: Implicit, value: ExprId, to: TypeId, purpose: Purpose) {
        if matches!(
            implicit,
            Implicit::Relabel
                | Implicit::Reinterpret
                | Implicit::Pointer(None)
                | Implicit::PointerToBool
        ) {
            return;
        }
        let (span, change) = (self.place_of(purpose, value), self.describe(purpose, value, to));
        match implicit {
            Implicit::Pointer(Some(PointerFlaw::DiscardsQualifiers)) => {
                self.report(span, messages::DiscardsQualifiers { change })
            }
            Implicit::Pointer(Some(PointerFlaw::Sign)) => {
                self.report(span, messages::PointerSign { change })
            }
            Implicit::Pointer(Some(PointerFlaw::OtherType)) => {
                self.report(span, messages::IncompatiblePointers { change })
            }
            Implicit::Pointer(_) => {
                self.report(span, messages::IncompatibleFunctionPointers { change })
            }
            _ => self.report(span, messages::IntConversion { change }),
        };
    }

    fn refuse_conversion(&mut self, value: ExprId, to: TypeId, purpose: Purpose) -> Reported {
        let from = self.type_of(value);
        let (span, change) = (self.place_of(purpose, value), self.describe(purpose, value, to));
        if let Some((source, target)) = self.types().pointee(from).zip(self.types().pointee(to)) {
            if let Err(reported) = self.check_fat_conversion(source.space, target.space, span) {
                return reported;
            }
            return self.report(span, messages::ChangesAddressSpace { change }).reported();
        }
        let advice = self.conversion_advice(from, to);
        let report = self.report_misuse(span, messages::IncompatibleTypes { change }, &[from, to]);
        if let Some(advice) = advice {
            report.help(advice);
        }
        report.reported()
    }

    /// How to get from one vector to another, to a sampler, or to a fat pointer.
    pub(in crate::check) fn conversion_advice(
        &mut self,
        from: TypeId,
        to: TypeId,
    ) -> Option<String> {
        if self.is_resource(from) && self.is_fat_pointer(to) {
            return Some(
                "`__builtin_amdcc_buffer_pointer` gives a fat pointer to its start".into(),
            );
        }
        if self.types().opaque(to) == Some(Opaque::Sampler) {
            return self
                .types()
                .is_integer(from)
                .then(|| "a sampler is made only from a 32-bit constant".to_owned());
        }
        let (source, target) = (self.types().vector(from)?, self.types().vector(to)?);
        let name = self.vector_of(target.element, target.lanes);
        let name = self.unit.spell(self.types().canonical(name)).to_string();
        let by_value = (source.lanes == target.lanes && source.flavor == VectorFlavor::OpenCl)
            .then(|| format!("`convert_{name}` converts each lane"));
        let by_bits = (self.types().layout(from) == self.types().layout(to))
            .then(|| format!("`as_{name}` keeps the bits"));
        let ways: Vec<_> = [by_value, by_bits].into_iter().flatten().collect();
        let has_functions = self.dialect.is_opencl() && !name.contains(' ');
        (has_functions && !ways.is_empty()).then(|| ways.join(", and "))
    }

    fn place_of(&self, purpose: Purpose, value: ExprId) -> Span {
        match purpose {
            Purpose::Assignment { operator } => operator,
            _ => self.span_of(value),
        }
    }

    fn describe(&self, purpose: Purpose, value: ExprId, to: TypeId) -> String {
        let (from, to) = (self.show_type_of(value), self.show(to));
        match purpose {
            Purpose::Assignment { .. } => format!("assigning {from} to {to}"),
            Purpose::Initialization | Purpose::ListEntry => {
                format!("initializing {to} with {from}")
            }
            Purpose::Argument(index) => {
                format!("passing {from} as argument {} of type {to}", index + 1)
            }
            Purpose::Return => format!("returning {from} as {to}"),
        }
    }
}
