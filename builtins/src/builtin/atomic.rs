//! The six families of atomic builtins, which spell the same few operations in different ways.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Atomic(pub AtomicFamily, pub AtomicOperation);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtomicFamily {
    /// `__atomic_*`, on plain objects.
    Gnu,
    /// `__scoped_atomic_*`, which add a scope to those.
    Scoped,
    /// `__hip_atomic_*`, with C11's operations on plain objects, and HIP's scopes.
    Hip,
    /// `__c11_atomic_*`, on `_Atomic` objects.
    C11,
    /// `__opencl_atomic_*`, which add a scope to those.
    OpenCl,
    /// `__sync_*`, on plain objects and with no choice of ordering.
    Sync,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtomicOperation {
    /// A store that is not atomic.
    Init,
    Load,
    LoadIndirect,
    Store,
    StoreIndirect,
    Exchange,
    ExchangeIndirect,
    /// An argument says whether it is weak.
    CompareExchange,
    CompareExchangeIndirect,
    CompareExchangeStrong,
    CompareExchangeWeak,
    /// Takes the expected value itself, and gives the old one.
    CompareSwapValue,
    /// Takes the expected value itself, and gives whether it was found.
    CompareSwapBool,
    /// Gives the old value.
    FetchThen(AtomicUpdate),
    /// Gives the new value.
    ThenFetch(AtomicUpdate),
    /// On the first byte of any object.
    TestAndSet,
    /// Stores zero: to the first byte, or with `__sync_*` to the whole object.
    Clear,
    ThreadFence,
    SignalFence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtomicUpdate {
    Add,
    Sub,
    And,
    Or,
    Xor,
    Nand,
    Min,
    Max,
    /// `__sync_*` names the sign, and has these four for 32 bits only.
    UnsignedMin,
    UnsignedMax,
    /// Counts up, and goes to 0 after the operand.
    Increment,
    /// Counts down, and goes to the operand after 0.
    Decrement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtomicParameter {
    /// A pointer to the object.
    Object,
    Value,
    /// A pointer to the value to store.
    Source,
    /// A pointer to where the old value goes.
    Destination,
    /// The expected value.
    Comparand,
    /// A pointer to the expected value, which a failure overwrites.
    Expected,
    Weak,
    Order,
    FailureOrder,
    Scope,
}

/// Its discriminant is the value of its `__ATOMIC_*` macro. 1, for `consume`, acts as `Acquire`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemoryOrder {
    Relaxed = 0,
    Acquire = 2,
    Release,
    AcquireRelease,
    Sequential,
}

impl MemoryOrder {
    /// The weakest first.
    pub const ALL: &[MemoryOrder] =
        &[Self::Relaxed, Self::Acquire, Self::Release, Self::AcquireRelease, Self::Sequential];

    /// Those that a load may have, and so a failed comparison.
    pub const OF_LOADS: &[MemoryOrder] = &[Self::Relaxed, Self::Acquire, Self::Sequential];

    /// The values of an argument that mean this order.
    pub fn numbers(self) -> std::ops::RangeInclusive<i128> {
        if self == MemoryOrder::Acquire { 1..=2 } else { self as i128..=self as i128 }
    }
}

impl Atomic {
    pub fn parameters(self) -> Vec<AtomicParameter> {
        use AtomicOperation::*;
        use AtomicParameter::*;
        let Atomic(family, operation) = self;
        let listed: &[_] = match operation {
            Init => return vec![Object, Value],
            Load | TestAndSet | Clear => &[Object, Order],
            LoadIndirect => &[Object, Destination, Order],
            Store | Exchange | FetchThen(_) | ThenFetch(_) => &[Object, Value, Order],
            StoreIndirect => &[Object, Source, Order],
            ExchangeIndirect => &[Object, Source, Destination, Order],
            CompareExchange => &[Object, Expected, Value, Weak, Order, FailureOrder],
            CompareExchangeIndirect => &[Object, Expected, Source, Weak, Order, FailureOrder],
            CompareExchangeStrong | CompareExchangeWeak => {
                &[Object, Expected, Value, Order, FailureOrder]
            }
            CompareSwapValue | CompareSwapBool => &[Object, Comparand, Value],
            ThreadFence | SignalFence => &[Order],
        };
        let is_written = |&parameter: &_| parameter != Order || family != AtomicFamily::Sync;
        let scope = (!family.scopes().is_empty()).then_some(Scope);
        listed.iter().copied().filter(is_written).chain(scope).collect()
    }

    /// The orders that the operation may have. The last is the strongest.
    pub fn orders(self) -> &'static [MemoryOrder] {
        use AtomicOperation::*;
        use MemoryOrder::*;
        match self.1 {
            Load | LoadIndirect => MemoryOrder::OF_LOADS,
            Store | StoreIndirect | Clear => &[Relaxed, Release, Sequential],
            _ => MemoryOrder::ALL,
        }
    }
}

impl AtomicFamily {
    /// The values of the scope argument with LLVM's names for them. The last is the widest.
    pub fn scopes(self) -> &'static [(i128, &'static str)] {
        match self {
            AtomicFamily::OpenCl => &[(4, "wavefront"), (1, "workgroup"), (2, "agent"), (3, "")],
            AtomicFamily::Scoped => &[
                (4, "singlethread"),
                (3, "wavefront"),
                (2, "workgroup"),
                (5, "cluster"),
                (1, "agent"),
                (0, ""),
            ],
            AtomicFamily::Hip => &[
                (1, "singlethread"),
                (2, "wavefront"),
                (3, "workgroup"),
                (6, "cluster"),
                (4, "agent"),
                (5, ""),
            ],
            AtomicFamily::Gnu | AtomicFamily::C11 | AtomicFamily::Sync => &[],
        }
    }

    pub fn takes_atomic_types(self) -> bool {
        matches!(self, AtomicFamily::C11 | AtomicFamily::OpenCl)
    }
}
