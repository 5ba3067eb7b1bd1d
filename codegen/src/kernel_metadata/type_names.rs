//! The names of the types of a kernel's parameters.
//!
//! Programs compare them as text, so they are spelled to the letter as clang does.

use amdcc_sema::types::{
    AddressSpace, Cvr, IntKind, Length, Opaque, QualType, Type, TypeId, VectorFlavor,
};

use crate::module::Generator;

/// Whether typedefs are shown by their names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sugar {
    Kept,
    Removed,
}

impl Generator<'_, '_> {
    pub(super) fn argument_type(&self, ty: TypeId, sugar: Sugar) -> String {
        let types = &self.unit.types;
        if let Some(Opaque::Pipe(packet, _)) = types.opaque(ty) {
            return self.argument_type(packet, sugar);
        }
        let (named, star) = types.pointee(ty).map_or((ty.into(), ""), |pointee| (pointee, "*"));
        // Clang drops the outermost qualifiers, but those of an array as written are its element's.
        let keeps_qualifiers =
            sugar == Sugar::Kept && matches!(types.written(named.id), Type::Array(..));
        let shown = if keeps_qualifiers { named } else { self.without_qualifiers(named.id).into() };
        let name = self.declare(shown, String::new());
        match name.strip_prefix("unsigned ") {
            Some(rest) => format!("u{rest}{star}"),
            None => format!("{}{star}", name.strip_prefix("signed ").unwrap_or(&name)),
        }
    }

    /// Looks through as many typedefs as it takes to be rid of the qualifiers in them.
    fn without_qualifiers(&self, mut ty: TypeId) -> TypeId {
        let types = &self.unit.types;
        while let Type::Typedef(id) = *types.written(ty)
            && types.typedefs[id].ty != types.typedefs[id].ty.id.into()
        {
            ty = types.typedefs[id].ty.id;
        }
        ty
    }

    /// Declares `declarator`, which grows from the name outwards, as a `ty`.
    fn declare(&self, ty: QualType, declarator: String) -> String {
        match *self.unit.types.written(ty.id) {
            Type::Pointer(pointee) => {
                self.declare(pointee, format!("*{}{declarator}", qualifiers(ty)))
            }
            Type::Array(element, length) => {
                let inner = if declarator.starts_with('*') {
                    format!("({declarator})")
                } else {
                    declarator
                };
                let declarator = match length {
                    Length::Fixed(length) => format!("{inner}[{length}]"),
                    _ => format!("{inner}[]"),
                };
                self.declare(ty.with_type(element), declarator)
            }
            Type::Vector(vector) if vector.flavor == VectorFlavor::OpenCl => {
                let inner = self.declare(ty.with_type(vector.element), declarator);
                format!("{inner} __attribute__((ext_vector_type({})))", vector.lanes)
            }
            _ => {
                let gap =
                    if declarator.is_empty() || declarator.starts_with('[') { "" } else { " " };
                format!("{}{}{gap}{declarator}", qualifiers(ty), self.specifier(ty.id))
            }
        }
    }

    fn specifier(&self, ty: TypeId) -> String {
        let types = &self.unit.types;
        let of = |ty: TypeId| self.declare(ty.into(), String::new());
        match *types.written(ty) {
            Type::Int(IntKind::UnsignedChar) => "unsigned char".to_owned(),
            Type::Int(IntKind::UnsignedShort) => "unsigned short".to_owned(),
            Type::Int(IntKind::UnsignedInt) => "unsigned int".to_owned(),
            Type::Int(IntKind::UnsignedLong) => "unsigned long".to_owned(),
            Type::Vector(vector) => {
                let (element, lanes) = (of(vector.element), vector.lanes);
                format!("__attribute__((__vector_size__({lanes} * sizeof({element})))) {element}")
            }
            Type::Atomic(value) => format!("_Atomic({})", of(value)),
            Type::Opaque(opaque) => opaque.name().to_owned(),
            Type::Record(id)
                if types.records[id].tag.or(types.records[id].typedef_name).is_none() =>
            {
                let record = &types.records[id];
                let place = self.sources.position(record.span.start);
                let place = place.map(|at| format!(" at {}:{}:{}", at.path, at.line, at.column));
                format!("{} (unnamed{})", record.kind.spelling(), place.unwrap_or_default())
            }
            _ => self.unit.spell(ty).to_string(),
        }
    }
}

/// Each qualifier with a space after it.
fn qualifiers(ty: QualType) -> String {
    let words =
        [(Cvr::CONST, "const "), (Cvr::VOLATILE, "volatile "), (Cvr::RESTRICT, "restrict ")];
    let cvr: String =
        words.into_iter().filter(|&(flag, _)| ty.cvr.contains(flag)).map(|it| it.1).collect();
    match ty.space {
        AddressSpace::Unnamed => cvr,
        AddressSpace::Numbered(number) => format!("{cvr}__attribute__((address_space({number}))) "),
        space => format!("{cvr}__{space} "),
    }
}
