//! Every overload in the table can be decoded.

use std::collections::BTreeSet;

use amdcc_builtins::library::{Form, LibraryFunction, Overload, functions};
use amdcc_builtins::{AddressSpace, Extension, ExtensionSet, NamedType, Scalar, Type};

use super::call;
use crate::support::{decode, target};

#[test]
fn every_overload_decodes() {
    let mut all = ExtensionSet::default();
    Extension::ALL.iter().for_each(|&extension| all.insert(extension));
    let mut named_spaces = all;
    named_spaces.remove(Extension::from_name("__opencl_c_generic_address_space").unwrap());
    let mut without_runtime = all;
    without_runtime.remove(Extension::OpenclCDeviceEnqueue);
    without_runtime.remove(Extension::OpenclCPipes);
    for function in functions() {
        let overloads = [all, named_spaces].into_iter().flat_map(|it| function.overloads(300, it));
        let calls: BTreeSet<_> = overloads.map(|overload| call_to(function, overload)).collect();
        assert!(!calls.is_empty(), "{function:?} has no overloads");
        let (declarations, calls): (BTreeSet<_>, Vec<_>) = calls.into_iter().unzip();
        let (declarations, calls) = (Vec::from_iter(declarations).join("\n"), calls.join("\n"));
        let ir = format!("{declarations} define amdgpu_kernel void @k() {{ {calls} ret void }}");
        let needs_runtime = function.overloads(300, without_runtime).next().is_none();
        match decode(target("gfx1100"), &ir).err() {
            Some(error) if needs_runtime => assert!(format!("{error:?}").contains("cannot be run")),
            error => assert_eq!((error, needs_runtime), (None, false), "{function:?}"),
        }
    }
}

fn call_to(function: LibraryFunction, overload: Overload) -> (String, String) {
    let name = function.name();
    let symbol = match function.form() {
        Form::Overloaded => {
            format!("{name} {}", String::from_iter(overload.parameters().map(mangled)))
        }
        Form::AddressSpaceCast => format!("__{name}"),
        Form::Printf => name.to_owned(),
    };
    let arguments = overload.parameters().map(|ty| format!("{} zeroinitializer", in_ir(ty)));
    call(&in_ir(overload.result()), &symbol, &Vec::from_iter(arguments).join(", "))
}

fn in_ir(ty: Type) -> String {
    match ty {
        Type::Void => "void".to_owned(),
        Type::Scalar(scalar) => spellings(scalar).0.to_owned(),
        Type::Vector(scalar, lanes) => format!("<{lanes} x {}>", spellings(scalar).0),
        Type::Pointer(pointer) => format!("ptr addrspace({})", number(pointer.space)),
        Type::Image(..) | Type::Sampler => "ptr addrspace(4)".to_owned(),
        Type::Event => "ptr".to_owned(),
        Type::Named(NamedType::SizeT | NamedType::PtrdiffT) => "i64".to_owned(),
        _ => "i32".to_owned(),
    }
}

/// Without substitutions, which never stand for a first parameter.
fn mangled(ty: Type) -> String {
    let counted = |name: String| format!("{}{name}", name.len());
    match ty {
        Type::Void => "v".to_owned(),
        Type::Scalar(scalar) => spellings(scalar).1.to_owned(),
        Type::Vector(scalar, lanes) => format!("Dv{lanes}_{}", spellings(scalar).1),
        Type::Atomic(scalar) => format!("U7_Atomic{}", spellings(scalar).1),
        Type::Pointer(pointer) => {
            let qualifier = if pointer.is_volatile { "V" } else { "" };
            format!("PU3AS{}{qualifier}{}", number(pointer.space), mangled(pointer.pointee()))
        }
        Type::Image(kind, access) => counted(format!("ocl_{}_{access:?}", kind.name())),
        _ => counted(ty.to_string()),
    }
}

/// In IR, and in a mangled name.
fn spellings(scalar: Scalar) -> (&'static str, &'static str) {
    match scalar {
        Scalar::Bool => ("i1", "b"),
        Scalar::Char => ("i8", "c"),
        Scalar::UChar => ("i8", "h"),
        Scalar::Short => ("i16", "s"),
        Scalar::UShort => ("i16", "t"),
        Scalar::Int => ("i32", "i"),
        Scalar::UInt => ("i32", "j"),
        Scalar::Long => ("i64", "l"),
        Scalar::ULong => ("i64", "m"),
        Scalar::Half => ("half", "Dh"),
        Scalar::Float => ("float", "f"),
        Scalar::Double => ("double", "d"),
        other => panic!("the library has no {other:?}"),
    }
}

fn number(space: Option<AddressSpace>) -> u32 {
    space.unwrap_or(AddressSpace::Generic) as u32
}
