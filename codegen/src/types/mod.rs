//! The LLVM type of each C type, made once.

mod record;

pub(crate) use record::{RecordType, Storage};

use std::cell::RefCell;
use std::num::NonZeroU32;
use std::rc::Rc;

use amdcc_builtins::Target;
use amdcc_llvm::{Context, build};
use amdcc_sema::tree::Unit;
use amdcc_sema::types::{AddressSpace, FloatFormat, Length, Opaque, RecordId, Type, TypeId, Types};
use inkwell::targets::TargetData;
use inkwell::types::{IntType, PointerType};
use rustc_hash::FxHashMap;

use crate::IrType;

pub(crate) struct TypeMap<'a, 'ctx> {
    context: &'ctx Context,
    unit: &'a Unit,
    pub data: TargetData,
    in_memory: RefCell<Vec<Option<IrType<'ctx>>>>,
    records: RefCell<FxHashMap<RecordId, Rc<RecordType<'ctx>>>>,
}

impl<'a, 'ctx> TypeMap<'a, 'ctx> {
    pub fn new(context: &'ctx Context, unit: &'a Unit) -> Self {
        let data = TargetData::create(Target::DATA_LAYOUT);
        TypeMap { context, unit, data, in_memory: RefCell::default(), records: RefCell::default() }
    }

    /// The type of a value, in which a `bool` is one bit and a `_BitInt` has no padding.
    pub fn value(&self, ty: TypeId) -> IrType<'ctx> {
        let ty = self.unit.types.without_atomic(ty);
        match self.unit.types.integer(ty) {
            Some(integer) if !(integer.bits >= 8 && integer.bits.is_power_of_two()) => {
                self.integer(integer.bits.into()).into()
            }
            _ => self.memory(ty),
        }
    }

    /// The type of an object. Void and functions count as bytes, as in GNU pointer arithmetic.
    pub fn memory(&self, ty: TypeId) -> IrType<'ctx> {
        if let Some(&Some(known)) = self.in_memory.borrow().get(ty.index()) {
            return known;
        }
        let lowered = self.lower(ty);
        let mut cache = self.in_memory.borrow_mut();
        if cache.len() <= ty.index() {
            cache.resize(ty.index() + 1, None);
        }
        cache[ty.index()] = Some(lowered);
        lowered
    }

    /// The type of a variable in local memory. The back end numbers the named barriers among those.
    pub fn local(&self, ty: TypeId) -> IrType<'ctx> {
        match *self.unit.types.kind(ty) {
            Type::Opaque(Opaque::NamedBarrier) => build::named_barrier_type(self.context),
            Type::Array(element, Length::Fixed(length)) => {
                build::array_type(self.local(element), length).into()
            }
            _ => self.memory(ty),
        }
    }

    fn lower(&self, ty: TypeId) -> IrType<'ctx> {
        match *self.unit.types.kind(ty) {
            Type::Void | Type::Function(_) | Type::Typedef(_) => self.context.i8_type().into(),
            Type::Int(_) | Type::Enum(_) => self.integer(self.size(ty) * 8).into(),
            Type::Float(kind) => match FloatFormat::of(kind) {
                FloatFormat::BFloat => self.context.bf16_type().into(),
                FloatFormat::Half => self.context.f16_type().into(),
                FloatFormat::Single => self.context.f32_type().into(),
                FloatFormat::Double => self.context.f64_type().into(),
            },
            Type::Pointer(pointee) => self.pointer(pointee.space).into(),
            Type::Array(element, Length::Fixed(length)) => {
                build::array_type(self.memory(element), length).into()
            }
            Type::Array(element, _) => build::array_type(self.memory(element), 0).into(),
            Type::Vector(vector) => {
                build::vector_type(self.memory(vector.element), vector.lanes).into()
            }
            Type::Record(id) => self.record(id).ty.into(),
            Type::Atomic(value) => self.memory(value),
            Type::Opaque(Opaque::NamedBarrier) => self.integer(self.size(ty) * 8).into(),
            Type::Opaque(opaque) => self.pointer(space_of_handle(opaque)).into(),
        }
    }

    pub fn record(&self, id: RecordId) -> Rc<RecordType<'ctx>> {
        if let Some(known) = self.records.borrow().get(&id) {
            return Rc::clone(known);
        }
        let lowered = Rc::new(self.lower_record(&self.unit.types.records[id]));
        self.records.borrow_mut().insert(id, Rc::clone(&lowered));
        lowered
    }

    /// In bytes, and 0 for a type that has no fixed size.
    pub fn size(&self, ty: TypeId) -> u64 {
        self.unit.types.layout(ty).map_or(0, |layout| layout.size)
    }

    /// Whether values of `ty` are kept in memory rather than in an LLVM value.
    pub fn is_aggregate(&self, ty: TypeId) -> bool {
        matches!(self.unit.types.kind(ty), Type::Record(_) | Type::Array(..))
    }

    /// An integer of at least one bit.
    pub fn integer(&self, bits: u64) -> IntType<'ctx> {
        let bits = NonZeroU32::new(bits as u32).unwrap_or(NonZeroU32::MIN);
        self.context.custom_width_int_type(bits).expect("no C type is too wide for LLVM")
    }

    pub fn pointer(&self, space: AddressSpace) -> PointerType<'ctx> {
        self.context.ptr_type(u16::from(space.number()).into())
    }

    pub fn bytes(&self, count: u64) -> IrType<'ctx> {
        let byte = self.context.i8_type().into();
        if count == 1 { byte } else { build::array_type(byte, count).into() }
    }

    /// The distance between two of `ty` in an LLVM array.
    pub fn stride(&self, ty: IrType<'ctx>) -> u64 {
        self.data.get_abi_size(&ty)
    }

    fn natural_alignment(&self, ty: IrType<'ctx>) -> u64 {
        self.data.get_abi_alignment(&ty).into()
    }
}

/// Every opaque type but the named barrier is a pointer.
fn space_of_handle(opaque: Opaque) -> AddressSpace {
    match opaque {
        Opaque::BufferResource => AddressSpace::BUFFER_RESOURCE,
        Opaque::Image(..) | Opaque::Sampler => AddressSpace::Constant,
        Opaque::Event
        | Opaque::NullPointer
        | Opaque::Texture
        | Opaque::NamedBarrier
        | Opaque::Block(_) => AddressSpace::Generic,
        Opaque::DeviceEvent | Opaque::Queue | Opaque::ReserveId | Opaque::Pipe(..) => {
            AddressSpace::Global
        }
    }
}

/// Whether `ty` is a record with a flexible array member, its own or a member's.
pub(crate) fn has_flexible_array(types: &Types, ty: TypeId) -> bool {
    let fields = types.record(ty).map_or(&[][..], |record| record.fields());
    fields.iter().any(|field| match types.array(field.ty.id) {
        Some((_, length)) => length == Length::Unknown,
        None => has_flexible_array(types, field.ty.id),
    })
}
