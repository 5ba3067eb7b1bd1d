//! How arguments and results are passed, as in clang's AMDGPU calling convention.
//!
//! A declaration, a prologue and a call site all read one [`Abi`].

use std::cell::RefCell;
use std::rc::Rc;

use amdcc_sema::types::{AddressSpace, Arity, Field, Length, Signature, Type, TypeId};
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::types::{BasicMetadataTypeEnum, BasicType, FunctionType, StructType};
use rustc_hash::FxHashMap;

use crate::IrType;
use crate::module::Generator;
use crate::types::has_flexible_array;

/// The 32-bit registers that aggregates may fill, as arguments and again as a result.
const REGISTER_BUDGET: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Convention {
    /// Launched by the runtime, with its arguments in constant memory.
    Kernel,
    Device,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Pass<'ctx> {
    Ignore,
    /// A scalar or vector as itself.
    Direct,
    /// An aggregate's bytes as one value of this type.
    Coerce(IrType<'ctx>),
    /// An aggregate as one argument for each element of this struct.
    Flatten(StructType<'ctx>),
    /// A pointer to an aggregate.
    Indirect(Indirection),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Indirection {
    /// `sret`
    Result,
    /// `byref`: the callee must copy the object before it changes it.
    Shared(AddressSpace),
    /// `byval`
    Copied,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Argument<'ctx> {
    pub ty: TypeId,
    pub pass: Pass<'ctx>,
    /// The first of the LLVM arguments that carry it.
    pub position: u32,
}

pub(crate) struct Abi<'ctx> {
    pub ty: FunctionType<'ctx>,
    /// An indirect result is the first LLVM argument.
    pub result: Argument<'ctx>,
    pub arguments: Vec<Argument<'ctx>>,
    /// Those of the result and the arguments.
    pub attributes: Vec<(AttributeLoc, Attribute)>,
}

#[derive(Default)]
pub(crate) struct Abis<'ctx>(RefCell<FxHashMap<(TypeId, Convention), Rc<Abi<'ctx>>>>);

impl Abi<'_> {
    pub fn passes_in_memory(&self) -> bool {
        let mut all = self.arguments.iter().chain([&self.result]);
        all.any(|argument| matches!(argument.pass, Pass::Indirect(_)))
    }
}

impl<'ctx> Generator<'_, 'ctx> {
    /// `None` unless `function` is a function type.
    pub fn abi(&self, function: TypeId, convention: Convention) -> Option<Rc<Abi<'ctx>>> {
        let signature = self.unit.types.signature(function)?;
        let mut known = self.abis.0.borrow_mut();
        let abi = known.entry((function, convention));
        Some(Rc::clone(abi.or_insert_with(|| Rc::new(self.classify(signature, &[], convention)))))
    }

    /// `extra` holds the types of what a call passes for `...`.
    pub fn classify(
        &self,
        signature: &Signature,
        extra: &[TypeId],
        convention: Convention,
    ) -> Abi<'ctx> {
        let result = Argument {
            ty: signature.result,
            pass: self.classify_result(signature.result),
            position: 0,
        };
        let mut lowered = Vec::new();
        if let Pass::Indirect(_) = result.pass {
            self.lower_argument(result.ty, result.pass, &mut lowered);
        }
        let mut registers = REGISTER_BUDGET;
        let mut arguments = Vec::with_capacity(signature.parameters.len() + extra.len());
        for &ty in &signature.parameters {
            let pass = match convention {
                Convention::Kernel => self.classify_kernel_argument(ty),
                Convention::Device => self.classify_argument(ty, &mut registers),
            };
            arguments.push(self.lower_argument(ty, pass, &mut lowered));
        }

        let is_variadic = signature.arity == Arity::Variadic;
        let ty = match result.pass {
            Pass::Direct => self.types.value(result.ty).fn_type(&lowered, is_variadic),
            Pass::Coerce(ty) => ty.fn_type(&lowered, is_variadic),
            _ => self.context.void_type().fn_type(&lowered, is_variadic),
        };
        for &ty in extra {
            let is_aggregate = self.types.is_aggregate(ty);
            let pass = if is_aggregate { Pass::Coerce(self.types.value(ty)) } else { Pass::Direct };
            arguments.push(self.lower_argument(ty, pass, &mut lowered));
        }
        let attributes = self.passing_attributes(result, &arguments, convention);
        Abi { ty, result, arguments, attributes }
    }

    fn lower_argument(
        &self,
        ty: TypeId,
        pass: Pass<'ctx>,
        lowered: &mut Vec<BasicMetadataTypeEnum<'ctx>>,
    ) -> Argument<'ctx> {
        let position = lowered.len() as u32;
        match pass {
            Pass::Ignore => {}
            Pass::Direct => lowered.push(self.types.value(ty).into()),
            Pass::Coerce(ty) => lowered.push(ty.into()),
            Pass::Flatten(ty) => {
                lowered.extend(ty.get_field_types_iter().map(BasicMetadataTypeEnum::from));
            }
            Pass::Indirect(Indirection::Shared(space)) => {
                lowered.push(self.types.pointer(space).into())
            }
            Pass::Indirect(_) => lowered.push(self.types.pointer(AddressSpace::Private).into()),
        }
        Argument { ty, pass, position }
    }

    fn classify_result(&self, ty: TypeId) -> Pass<'ctx> {
        if self.unit.types.is_void(ty) || self.is_empty(ty) {
            Pass::Ignore
        } else if !self.types.is_aggregate(ty) {
            Pass::Direct
        } else if has_flexible_array(&self.unit.types, ty) {
            Pass::Indirect(Indirection::Result)
        } else if let Some(coerced) =
            self.as_only_element(ty).or_else(|| self.as_small_integers(ty))
        {
            Pass::Coerce(coerced)
        } else if self.registers(ty) <= REGISTER_BUDGET {
            Pass::Coerce(self.types.value(ty))
        } else {
            Pass::Indirect(Indirection::Result)
        }
    }

    fn classify_kernel_argument(&self, ty: TypeId) -> Pass<'ctx> {
        match self.as_only_element(ty) {
            Some(element) => Pass::Coerce(element),
            None if self.types.is_aggregate(ty) => {
                Pass::Indirect(Indirection::Shared(AddressSpace::Constant))
            }
            None => Pass::Direct,
        }
    }

    /// Takes what the argument uses from the `free` registers.
    fn classify_argument(&self, ty: TypeId, free: &mut u64) -> Pass<'ctx> {
        if !self.types.is_aggregate(ty) {
            *free = free.saturating_sub(self.registers(ty));
            Pass::Direct
        } else if let Some(first) = self.unit.types.transparent_member(ty) {
            *free = free.saturating_sub(self.registers(first));
            Pass::Coerce(self.types.value(first))
        } else if self.is_empty(ty) {
            Pass::Ignore
        } else if has_flexible_array(&self.unit.types, ty) {
            Pass::Indirect(Indirection::Copied)
        } else if let Some(element) = self.as_only_element(ty) {
            Pass::Coerce(element)
        } else if let Some(integers) = self.as_small_integers(ty) {
            *free = free.saturating_sub(self.types.size(ty).div_ceil(4));
            Pass::Coerce(integers)
        } else if let (Some(left), IrType::StructType(elements)) =
            (free.checked_sub(self.registers(ty)), self.types.value(ty))
        {
            *free = left;
            Pass::Flatten(elements)
        } else {
            Pass::Indirect(Indirection::Shared(AddressSpace::Private))
        }
    }

    fn as_small_integers(&self, ty: TypeId) -> Option<IrType<'ctx>> {
        match self.types.size(ty) {
            0..=2 => Some(self.context.i16_type().into()),
            3..=4 => Some(self.context.i32_type().into()),
            5..=8 => Some(self.context.i32_type().array_type(2).into()),
            _ => None,
        }
    }

    /// The one scalar or vector that fills a record, however deeply it is wrapped.
    fn as_only_element(&self, ty: TypeId) -> Option<IrType<'ctx>> {
        let types = &self.unit.types;
        let mut filled =
            types.record(ty)?.fields().iter().filter(|field| !self.is_empty_field(field));
        let (Some(field), None) = (filled.next(), filled.next()) else { return None };
        let mut inner = field.ty.id;
        while let Some((element, Length::Fixed(1))) = types.array(inner) {
            inner = element;
        }
        if self.types.size(inner) != self.types.size(ty) {
            None
        } else if self.types.is_aggregate(inner) {
            self.as_only_element(inner)
        } else {
            Some(self.types.value(inner))
        }
    }

    /// A record of incomplete type counts too, as only a declaration can pass one.
    fn is_empty(&self, ty: TypeId) -> bool {
        let record = self.unit.types.record(ty);
        record.is_some_and(|record| record.fields().iter().all(|field| self.is_empty_field(field)))
    }

    fn is_empty_field(&self, field: &Field) -> bool {
        let mut ty = field.ty.id;
        while let Some((element, Length::Fixed(length))) = self.unit.types.array(ty) {
            if length == 0 {
                return true;
            }
            ty = element;
        }
        field.is_padding() || self.is_empty(ty)
    }

    /// Clang's estimate, which counts every member of a union and a whole register for a bit-field.
    fn registers(&self, ty: TypeId) -> u64 {
        match *self.unit.types.kind(ty) {
            Type::Vector(vector) => match self.types.size(vector.element) {
                2 => u64::from(vector.lanes).div_ceil(2),
                size => u64::from(vector.lanes) * size.div_ceil(4),
            },
            Type::Record(id) if !self.unit.types.is_complex(ty) => {
                let fields = self.unit.types.records[id].fields();
                fields.iter().map(|field| self.registers(field.ty.id)).fold(0, u64::saturating_add)
            }
            _ => self.types.size(ty).div_ceil(4),
        }
    }
}
