//! What a kernel may take and return (OpenCL C 6.11).

use amdcc_diagnostics::Span;
use amdcc_syntax::ClVersion;
use amdcc_syntax::ast;

use crate::check::{Checker, messages};
use crate::tree::{Function, FunctionId};
use crate::types::{AddressSpace, Arity, IntKind, Opaque, Type, TypeId};

/// Types whose size may differ between the host and the device.
const SIZE_DEPENDENT: [&str; 4] = ["size_t", "ptrdiff_t", "intptr_t", "uintptr_t"];

/// Why the host could not pass a value.
enum Obstacle {
    Type(TypeId),
    UnreachableSpace(AddressSpace),
    /// Pointers inside other data need OpenCL 2.0's shared virtual memory.
    NestedPointer,
}

impl Checker<'_> {
    pub(super) fn check_kernel_prototype(
        &mut self,
        function: FunctionId,
        written: &ast::Parameters,
    ) {
        let Function { ty, span, .. } = self.unit.functions[function];
        let Some(signature) = self
            .types()
            .signature(ty)
            .filter(|_| self.unit.functions[function].is_kernel())
            .cloned()
        else {
            return;
        };
        if !self.types().is_void(signature.result) {
            self.report(span, messages::KernelResult { ty: self.show(signature.result) });
        }
        if signature.arity == Arity::Variadic {
            self.report(span, messages::VariadicKernel);
        }
        if self.dialect.is_opencl() {
            for (&ty, parameter) in signature.parameters.iter().zip(&written.list) {
                self.check_kernel_parameter(
                    ty,
                    parameter.declarator.name.map_or(parameter.specifiers.span, |name| name.span),
                );
            }
        }
    }

    fn check_kernel_parameter(&mut self, ty: TypeId, span: Span) {
        let (obstacle, member) = match self.types().record(ty) {
            Some(_) => self
                .obstacle_in_record(ty)
                .map(|(obstacle, member)| (obstacle, Some(member)))
                .unzip(),
            None => (self.obstacle(ty), None),
        };
        let report = match obstacle {
            None => return,
            Some(Obstacle::Type(ty)) => {
                self.report(span, messages::KernelParameterType { ty: self.show(ty) })
            }
            Some(Obstacle::UnreachableSpace(space)) => {
                self.report(span, messages::KernelPointerSpace { space })
            }
            Some(Obstacle::NestedPointer) => self.report(span, messages::KernelNestedPointer),
        };
        if let Some(member) = member.flatten() {
            report.note(member, "it holds this member");
        }
    }

    fn obstacle(&self, ty: TypeId) -> Option<Obstacle> {
        match *self.types().kind(ty) {
            Type::Pointer(pointee)
                if matches!(pointee.space, AddressSpace::Private | AddressSpace::Generic) =>
            {
                Some(Obstacle::UnreachableSpace(pointee.space))
            }
            Type::Pointer(pointee) if self.types().is_pointer(pointee.id) => {
                self.obstacle(pointee.id).or_else(|| self.nested_pointer())
            }
            Type::Int(IntKind::Bool) | Type::Opaque(Opaque::Event | Opaque::ReserveId) => {
                Some(Obstacle::Type(ty))
            }
            _ => self.is_size_dependent(ty).then_some(Obstacle::Type(ty)),
        }
    }

    fn obstacle_in_record(&self, ty: TypeId) -> Option<(Obstacle, Span)> {
        self.types().record(ty)?.fields().iter().find_map(|field| {
            let ty = self.types().innermost(field.ty.id);
            let obstacle = match self.types().kind(ty) {
                Type::Record(_) => return self.obstacle_in_record(ty),
                Type::Pointer(_) => self.nested_pointer().or_else(|| self.obstacle(ty)),
                _ => self.obstacle(ty),
            };
            obstacle.map(|obstacle| (obstacle, field.span))
        })
    }

    fn nested_pointer(&self) -> Option<Obstacle> {
        self.dialect.language.is_opencl_before(ClVersion::V2_0).then_some(Obstacle::NestedPointer)
    }

    fn is_size_dependent(&self, ty: TypeId) -> bool {
        let &Type::Typedef(id) = self.types().written(ty) else { return false };
        let typedef = &self.types().typedefs[id];
        SIZE_DEPENDENT.contains(&self.unit.names.name(typedef.name))
            || self.is_size_dependent(typedef.ty.id)
    }
}
