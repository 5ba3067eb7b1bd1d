//! Itanium C++ names for `overloadable` functions, as clang forms them in C and OpenCL C.
//!
//! A type that is not built in is written once. Later it is a substitution, `S_`, `S0_`, `S1_`,
//! numbered in the order in which the types were completed.

use std::borrow::Cow;

use amdcc_sema::tree::{Function, FunctionFlags, Linkage, Unit};
use amdcc_sema::types::{
    Access, AddressSpace, Arity, Cvr, FloatKind, IntKind, Length, Opaque, QualType, Signature,
    Type, TypeId,
};
use amdcc_syntax::Symbol;

pub fn symbol_name<'a>(unit: &'a Unit, function: &Function) -> Cow<'a, str> {
    match (function.symbol.asm_label, unit.types.signature(function.ty)) {
        (Some(label), _) => unit.names.name(label).into(),
        (None, Some(signature)) if function.flags.contains(FunctionFlags::OVERLOADABLE) => {
            mangle(unit, function, signature).into()
        }
        _ => unit.names.name(function.name).into(),
    }
}

fn mangle(unit: &Unit, function: &Function, signature: &Signature) -> String {
    let mut mangler = Mangler { unit, text: String::from("_Z"), seen: Vec::new() };
    if function.linkage == Linkage::Internal {
        mangler.text.push('L');
    }
    mangler.name(unit.names.name(function.name));
    mangler.parameters(signature);
    mangler.text
}

struct Mangler<'a> {
    unit: &'a Unit,
    text: String,
    /// Canonical types.
    seen: Vec<QualType>,
}

impl Mangler<'_> {
    fn parameters(&mut self, signature: &Signature) {
        signature.parameters.iter().for_each(|&ty| self.unqualified(ty));
        match signature.arity {
            Arity::Variadic => self.text.push('z'),
            Arity::Fixed if signature.parameters.is_empty() => self.text.push('v'),
            Arity::Fixed | Arity::Unspecified => {}
        }
    }

    fn qualified(&mut self, ty: QualType) {
        let types = &self.unit.types;
        // The generic space is not written, but still makes a type of its own.
        if ty.cvr.is_empty() && ty.space == AddressSpace::Unnamed {
            return self.unqualified(ty.id);
        }
        self.substitutable(ty.with_type(types.canonical(ty.id)), |this| match types.array(ty.id) {
            Some((element, length)) => {
                this.array_prefix(length);
                this.qualified(ty.with_type(element));
            }
            None => {
                this.qualifiers(ty);
                this.unqualified(ty.id);
            }
        });
    }

    fn qualifiers(&mut self, QualType { cvr, space, .. }: QualType) {
        if let space @ 1.. = space.number() {
            self.text.push('U');
            self.name(&format!("AS{space}"));
        }
        let letters = [(Cvr::RESTRICT, 'r'), (Cvr::VOLATILE, 'V'), (Cvr::CONST, 'K')];
        self.text
            .extend(letters.into_iter().filter(|&(flag, _)| cvr.contains(flag)).map(|it| it.1));
    }

    fn unqualified(&mut self, ty: TypeId) {
        let types = &self.unit.types;
        match *types.kind(ty) {
            Type::Void | Type::Typedef(_) => self.text.push('v'),
            Type::Int(kind) => self.integer(ty, kind),
            Type::Float(kind) => self.text.push_str(float_code(kind)),
            Type::Opaque(Opaque::NullPointer) => self.text.push_str("Dn"),
            Type::Opaque(
                opaque @ (Opaque::BufferResource | Opaque::Texture | Opaque::NamedBarrier),
            ) => {
                self.text.push('u');
                self.name(opaque.name());
            }
            Type::Opaque(opaque) => self.compound(ty, |this| this.name(&opencl_name(opaque))),
            Type::Pointer(pointee) => self.compound(ty, |this| {
                this.text.push('P');
                this.qualified(pointee);
            }),
            Type::Array(element, length) => self.compound(ty, |this| {
                this.array_prefix(length);
                this.unqualified(element);
            }),
            Type::Vector(vector) => self.compound(ty, |this| {
                this.text.push_str(&format!("Dv{}_", vector.lanes));
                this.unqualified(vector.element);
            }),
            Type::Function(ref signature) => self.compound(ty, |this| {
                this.text.push('F');
                this.unqualified(signature.result);
                this.parameters(signature);
                this.text.push('E');
            }),
            Type::Atomic(value) => self.compound(ty, |this| {
                this.text.push_str("U7_Atomic");
                this.unqualified(value);
            }),
            Type::Record(_) if let Some(part) = types.complex_part(ty) => {
                self.compound(ty, |this| {
                    this.text.push('C');
                    this.unqualified(part);
                })
            }
            Type::Record(id) => {
                self.tagged(ty, types.records[id].tag.or(types.records[id].typedef_name))
            }
            Type::Enum(id) => self.tagged(ty, types.enums[id].tag.or(types.enums[id].typedef_name)),
        }
    }

    fn integer(&mut self, ty: TypeId, kind: IntKind) {
        let code = match kind {
            IntKind::Bool => 'b',
            IntKind::Char => 'c',
            IntKind::SignedChar => 'a',
            IntKind::UnsignedChar => 'h',
            IntKind::Short => 's',
            IntKind::UnsignedShort => 't',
            IntKind::Int => 'i',
            IntKind::UnsignedInt => 'j',
            IntKind::Long => 'l',
            IntKind::UnsignedLong => 'm',
            IntKind::LongLong => 'x',
            IntKind::UnsignedLongLong => 'y',
            IntKind::Int128 => 'n',
            IntKind::UnsignedInt128 => 'o',
            IntKind::Precise(bits) => {
                return self.compound(ty, |this| this.text += &format!("DB{bits}_"));
            }
            IntKind::UnsignedPrecise(bits) => {
                return self.compound(ty, |this| this.text += &format!("DU{bits}_"));
            }
        };
        self.text.push(code);
    }

    fn tagged(&mut self, ty: TypeId, name: Option<Symbol>) {
        self.compound(ty, |this| match name {
            Some(name) => this.name(this.unit.names.name(name)),
            // No other unit can name this type, so any name that is unique here will do.
            None => this.name(&format!("$_{}", this.unit.types.canonical(ty).index())),
        });
    }

    fn array_prefix(&mut self, length: Length) {
        match length {
            Length::Fixed(length) => self.text.push_str(&format!("A{length}_")),
            Length::Unknown | Length::Variable(_) => self.text.push_str("A_"),
        }
    }

    fn compound(&mut self, ty: TypeId, write: impl FnOnce(&mut Self)) {
        self.substitutable(self.unit.types.canonical(ty).into(), write);
    }

    fn substitutable(&mut self, ty: QualType, write: impl FnOnce(&mut Self)) {
        if let Some(position) = self.seen.iter().position(|&seen| seen == ty) {
            self.text.push('S');
            if let Some(number) = position.checked_sub(1) {
                self.base_36(number);
            }
            self.text.push('_');
        } else {
            write(self);
            self.seen.push(ty);
        }
    }

    fn base_36(&mut self, number: usize) {
        if number >= 36 {
            self.base_36(number / 36);
        }
        let digit = char::from_digit((number % 36) as u32, 36);
        self.text.extend(digit.map(|digit| digit.to_ascii_uppercase()));
    }

    fn name(&mut self, name: &str) {
        self.text.push_str(&name.len().to_string());
        self.text.push_str(name);
    }
}

fn float_code(kind: FloatKind) -> &'static str {
    match kind {
        FloatKind::BFloat16 => "DF16b",
        FloatKind::Float16 => "DF16_",
        FloatKind::Half => "Dh",
        FloatKind::Float => "f",
        FloatKind::Double => "d",
        FloatKind::LongDouble => "e",
    }
}

/// `ocl_image2d_ro`, `ocl_sampler`, `ocl_clkevent`
fn opencl_name(opaque: Opaque) -> String {
    let stem = opaque.name().trim_end_matches("_t");
    match opaque {
        Opaque::Image(_, Access::ReadOnly) => format!("ocl_{stem}_ro"),
        Opaque::Image(_, Access::WriteOnly) => format!("ocl_{stem}_wo"),
        Opaque::Image(_, Access::ReadWrite) => format!("ocl_{stem}_rw"),
        _ => format!("ocl_{}", stem.replace('_', "")),
    }
}
