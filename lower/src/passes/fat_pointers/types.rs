//! What stands in for each type that holds a fat pointer.

use std::cell::RefCell;

use amdcc_llvm::ir::{Function, Type, TypeKind, Value};
use rustc_hash::FxHashMap;

use crate::spaces::{FAT_POINTER, RESOURCE};

/// The attributes that name the type behind a pointer.
const TYPE_ATTRIBUTES: [&str; 3] = ["byref", "byval", "sret"];

/// In memory, a fat pointer is its offset and then the four words of its resource.
pub(super) const WORDS: u32 = 5;

#[derive(Default)]
pub(super) struct FatTypes<'m>(RefCell<FxHashMap<Type<'m>, bool>>);

impl<'m> FatTypes<'m> {
    pub(super) fn holds(&self, ty: Type<'m>) -> bool {
        if let Some(&known) = self.0.borrow().get(&ty) {
            return known;
        }
        let holds = match ty.kind() {
            TypeKind::Pointer(space) => space == FAT_POINTER,
            TypeKind::Vector(element, _) | TypeKind::Array(element, _) => self.holds(element),
            TypeKind::Struct(fields) => fields.into_iter().any(|field| self.holds(field)),
            _ => false,
        };
        self.0.borrow_mut().insert(ty, holds);
        holds
    }

    /// Whether an instruction or a constant expression has to be rebuilt.
    pub(super) fn touch(&self, value: Value<'m>) -> bool {
        let named = value.allocated_type().or(value.indexed_type());
        value.operands().chain([value]).map(Value::ty).chain(named).any(|ty| self.holds(ty))
    }

    pub(super) fn are_in_signature(&self, function: Function<'m>) -> bool {
        self.holds(function.result_type()) || function.parameters().any(|it| self.holds(it.ty()))
    }

    pub(super) fn occur_in(&self, function: Function<'m>) -> bool {
        let attribute = |index, name| function.parameter_type_attribute(index, name);
        self.are_in_signature(function)
            || !self.new_attributes(function.parameters().count(), attribute).is_empty()
            || function.instructions().any(|instruction| self.touch(instruction))
    }

    /// The type attributes of `count` parameters or arguments that have to change.
    pub(super) fn new_attributes(
        &self,
        count: usize,
        attribute: impl Fn(usize, &'static str) -> Option<Type<'m>>,
    ) -> Vec<(usize, &'static str, Type<'m>)> {
        let places = (0..count).flat_map(|index| TYPE_ATTRIBUTES.map(|name| (index, name)));
        let replace = |(index, name)| {
            Some((
                index,
                name,
                self.in_memory(attribute(index, name).filter(|&ty| self.holds(ty))?),
            ))
        };
        places.filter_map(replace).collect()
    }

    /// The pair is LLVM's own, so that code from the two compilers can call each other. A vector
    /// becomes an array of pairs.
    pub(super) fn in_registers(&self, ty: Type<'m>) -> Type<'m> {
        self.replace(ty, &|lanes| lanes.map_or(pair(ty), |lanes| pair(ty).array(lanes.into())))
    }

    /// A type with the same size, alignment and offsets.
    pub(super) fn in_memory(&self, ty: Type<'m>) -> Type<'m> {
        self.replace(ty, &|lanes| ty.integer(32).vector(WORDS * lanes.unwrap_or(1)))
    }

    /// `new` gives the type for a fat pointer, or for a vector of so many.
    fn replace(&self, ty: Type<'m>, new: &dyn Fn(Option<u32>) -> Type<'m>) -> Type<'m> {
        match ty.kind() {
            _ if !self.holds(ty) => ty,
            TypeKind::Vector(_, lanes) => new(Some(lanes)),
            TypeKind::Array(element, length) => self.replace(element, new).array(length),
            TypeKind::Struct(fields) => {
                ty.with_fields(&Vec::from_iter(fields.into_iter().map(|it| self.replace(it, new))))
            }
            _ => new(None),
        }
    }
}

/// `{ ptr addrspace(8), i32 }`, in the context of `any`.
pub(super) fn pair(any: Type) -> Type {
    let word = any.integer(32);
    word.with_fields(&[any.pointer(RESOURCE), word])
}

/// The way to each scalar or vector in `ty`, with its type.
pub(super) fn leaves(ty: Type) -> Vec<(Vec<u32>, Type)> {
    let members = match ty.kind() {
        TypeKind::Array(element, length) => vec![element; length as usize],
        TypeKind::Struct(fields) => fields,
        _ => return vec![(Vec::new(), ty)],
    };
    let within = |(member, index)| {
        leaves(member).into_iter().map(move |(path, leaf)| ([&[index], &path[..]].concat(), leaf))
    };
    members.into_iter().zip(0..).flat_map(within).collect()
}
