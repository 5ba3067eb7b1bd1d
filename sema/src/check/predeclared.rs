//! The type names that exist before any source does, because no declaration could spell them.

use amdcc_diagnostics::Span;
use amdcc_syntax::ast::Name;
use amdcc_syntax::{ClVersion, Interner, Language, Symbol};

use super::Checker;
use super::scope::Binding;
use crate::types::{Access, ImageKind, IntKind, Opaque, Type, TypeId, Typedef};

pub(super) const VA_LIST: &str = "__builtin_va_list";

/// The name of a type that has no other, or a typedef.
enum Predeclared {
    Own(Opaque),
    Alias(Type),
}

fn predeclared(language: Language) -> Vec<(&'static str, Predeclared)> {
    let char_pointer = Type::Pointer(TypeId::CHAR.into());
    let mut list = vec![
        ("__buffer_rsrc_t", Predeclared::Alias(Type::Opaque(Opaque::BufferResource))),
        ("__int128_t", Predeclared::Alias(Type::Int(IntKind::Int128))),
        ("__uint128_t", Predeclared::Alias(Type::Int(IntKind::UnsignedInt128))),
        (VA_LIST, Predeclared::Alias(char_pointer)),
    ];
    let mut opaque = vec![Opaque::BufferResource, Opaque::Texture, Opaque::NamedBarrier];
    if language.is_opencl() {
        opaque.extend([Opaque::Sampler, Opaque::Event]);
        opaque.extend(ImageKind::ALL.map(|kind| Opaque::Image(kind, Access::ReadOnly)));
    }
    if language.is_opencl_from(ClVersion::V2_0) {
        opaque.extend([Opaque::DeviceEvent, Opaque::Queue, Opaque::ReserveId]);
    }
    list.extend(opaque.into_iter().map(|opaque| (opaque.name(), Predeclared::Own(opaque))));
    list
}

pub(super) fn type_names(language: Language, names: &mut Interner) -> Vec<Symbol> {
    predeclared(language).into_iter().map(|(name, _)| names.intern(name)).collect()
}

impl Checker<'_> {
    pub(super) fn predeclare_types(&mut self) {
        for (name, predeclared) in predeclared(self.dialect.language) {
            let name = Name { symbol: self.unit.names.intern(name), span: Span::default() };
            let types = &mut self.unit.types;
            let ty = match predeclared {
                Predeclared::Own(opaque) => Type::Opaque(opaque),
                Predeclared::Alias(ty) => {
                    let ty = types.intern(ty).into();
                    let typedef = Typedef {
                        name: name.symbol,
                        ty,
                        align: None,
                        value_align: None,
                        may_alias: false,
                        span: name.span,
                    };
                    Type::Typedef(types.typedefs.alloc(typedef))
                }
            };
            let ty = types.intern(ty);
            self.scopes.ordinary.declare(name, Binding::Type(ty.into()));
        }
    }

    /// A typedef of the compiler's own, whatever the program has since done with its name.
    pub(super) fn built_in_typedef(&mut self, name: &str) -> Option<TypeId> {
        let symbol = self.unit.names.find(name)?;
        let (id, _) = self.types().typedefs.iter().find(|(_, typedef)| typedef.name == symbol)?;
        Some(self.unit.types.intern(Type::Typedef(id)))
    }
}
