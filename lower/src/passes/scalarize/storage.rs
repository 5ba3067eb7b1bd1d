//! The variable that goes, and the arrays that come in its place.

use amdcc_llvm::Position;
use amdcc_llvm::ir::{Builder, Constant, Layout, Type, TypeKind, Value, Variable};

use super::shape::{self, Shape};
use crate::messages::Unfit;
use crate::spaces::{CONSTANT, GLOBAL, LDS};

#[derive(Clone, Copy)]
pub(super) enum Original<'m> {
    Global(Variable<'m>),
    /// An `alloca`.
    Private(Value<'m>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arrangement {
    /// One array, with the padding.
    SameBytes,
    /// One array, without it.
    Packed,
    /// An array for each lane, or a scalar if there is just one vector.
    ByLane,
}

pub(super) struct Storage<'m> {
    pub shape: Shape<'m>,
    pub arrangement: Arrangement,
    pub arrays: Vec<Value<'m>>,
    pub array_type: Type<'m>,
}

impl<'m> Original<'m> {
    pub fn holding_vectors(value: Value<'m>) -> Option<Original<'m>> {
        let original = match value.as_constant() {
            Some(Constant::Variable(it)) if !value.name().starts_with("llvm.") => {
                Original::Global(it)
            }
            _ => value.allocated_type().map(|_| Original::Private(value))?,
        };
        original.ty().contains(|ty| ty.lanes().is_some()).then_some(original)
    }

    pub fn value(self) -> Value<'m> {
        match self {
            Original::Global(variable) => variable.value(),
            Original::Private(alloca) => alloca,
        }
    }

    pub fn describe(self) -> String {
        match self {
            Original::Global(variable) => variable.describe(),
            Original::Private(alloca) => alloca.describe_private(),
        }
    }

    /// Its declaration if that is known, and otherwise its first use.
    pub fn position(self) -> Option<Position> {
        let uses = self.value().users().filter_map(Value::position);
        self.value().position().or_else(|| uses.min_by_key(|at| (at.line, at.column)))
    }

    pub fn is_one_vector(self) -> bool {
        let is_single = self.value().operand(0).is_none_or(|count| count.as_integer() == Some(1));
        matches!(self.ty().kind(), TypeKind::Vector(..)) && is_single
    }

    pub fn shape(self, layout: Layout<'m>) -> Result<Shape<'m>, Unfit> {
        let shape = Shape::of(self.ty(), layout)?;
        if let Original::Global(variable) = self {
            variable.initializer().map_or(Ok(()), |it| shape.check_initializer(it))?;
        }
        Ok(shape)
    }

    /// What suits it, if its uses allow. Work-items that share LDS read it best in whole rows, while
    /// small arrays of their own are more easily kept in registers.
    pub fn arrangement(self, shape: Shape, has_variable_lane: bool) -> Arrangement {
        let flat = if shape.is_padded() { Arrangement::Packed } else { Arrangement::SameBytes };
        match self {
            Original::Global(variable) if variable.is_visible() => Arrangement::SameBytes,
            _ if self.value().ty().address_space() == Some(LDS) => flat,
            _ if self.is_one_vector() && has_variable_lane => flat,
            _ => Arrangement::ByLane,
        }
    }

    fn ty(self) -> Type<'m> {
        match self {
            Original::Global(variable) => variable.content_type(),
            Original::Private(alloca) => alloca.allocated_type().expect("it is an `alloca`"),
        }
    }
}

impl<'m> Storage<'m> {
    pub fn new(
        original: Original<'m>,
        shape: Shape<'m>,
        arrangement: Arrangement,
        is_written: bool,
        layout: Layout<'m>,
    ) -> Storage<'m> {
        let mut storage =
            Storage { shape, arrangement, arrays: Vec::new(), array_type: shape.scalar };
        if arrangement != Arrangement::ByLane || !original.is_one_vector() {
            storage.array_type = shape.scalar.array(shape.rows * u64::from(storage.width()));
        }
        let alignment = match (arrangement, original.value().declared_alignment()) {
            (Arrangement::SameBytes, Some(bytes)) => bytes.try_into().unwrap_or(1 << 31),
            (Arrangement::SameBytes, None) => layout.alignment_of(original.ty()),
            _ => shape.scalar_bytes,
        };
        storage.arrays = match original {
            Original::Global(variable) => storage.add_globals(variable, alignment, is_written),
            Original::Private(alloca) => {
                let count = alloca.operand(0).expect("an `alloca` has a count");
                let add = |_| Builder::before(alloca).alloca(storage.array_type, count, alignment);
                (0..storage.array_count()).map(add).collect()
            }
        };
        storage
    }

    /// How many scalars of a row each array has.
    pub fn width(&self) -> u32 {
        match self.arrangement {
            Arrangement::SameBytes => self.shape.slots,
            Arrangement::Packed => self.shape.lanes,
            Arrangement::ByLane => 1,
        }
    }

    /// Takes the old variable's name and, if the bytes are the same, its remaining uses. Deletes it.
    pub fn supersede(&self, original: Original<'m>) {
        let (old, name) = (original.value(), original.value().name().into_owned());
        old.set_name("");
        if self.arrangement != Arrangement::ByLane {
            self.arrays[0].set_name(&name);
        } else if !name.is_empty() {
            self.arrays
                .iter()
                .zip(0..)
                .for_each(|(it, lane)| it.set_name(&format!("{name}.{lane}")));
        }
        if self.arrangement == Arrangement::SameBytes {
            old.replace_uses_with(self.arrays[0].in_space_of(old));
        }
        match original {
            Original::Global(variable) => variable.erase(),
            Original::Private(alloca) => alloca.erase(),
        }
    }

    fn array_count(&self) -> u32 {
        if self.arrangement == Arrangement::ByLane { self.shape.lanes } else { 1 }
    }

    /// A cast can make a write to a constant, and constant memory has no instruction for that.
    fn add_globals(&self, old: Variable<'m>, alignment: u32, is_written: bool) -> Vec<Value<'m>> {
        let space = match old.value().ty().address_space().expect("a global is a pointer") {
            GLOBAL if old.is_read_only() && !is_written => CONSTANT,
            space => space,
        };
        let initializers = old.initializer().map(|it| self.initializers(it));
        let add = |array: u32| {
            let initializer = initializers.as_ref().map(|all| all[array as usize]);
            let new = old.add_like(self.array_type, space, initializer, alignment);
            // A debugger would look for the lanes where they were.
            if self.arrangement != Arrangement::SameBytes {
                new.remove_debug_info();
            }
            new.value()
        };
        (0..self.array_count()).map(add).collect()
    }

    fn initializers(&self, old: Value<'m>) -> Vec<Value<'m>> {
        let ty = self.array_type;
        if shape::is_uniform(old) {
            return vec![
                if old.is_zero() { ty.zero() } else { ty.undef() };
                self.array_count() as usize
            ];
        }
        let slots = self.shape.slots_of(old).expect("the initializer was checked");
        let initializer = |first: u32| {
            let rows = slots.chunks(self.shape.slots as usize);
            let scalars: Vec<_> = rows
                .flat_map(|row| &row[first as usize..][..self.width() as usize])
                .copied()
                .collect();
            if ty == self.shape.scalar { scalars[0] } else { Value::array(&scalars) }
        };
        (0..self.array_count()).map(initializer).collect()
    }
}
