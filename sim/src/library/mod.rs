//! Functions that a module only declares: the OpenCL C library under its mangled names, and ROCm's
//! device libraries. See [`Operation`] for how a meaning is written.
//!
//! A function is known by its name alone. The operands give its types, and the [`Symbol`] gives
//! what IR leaves out, such as whether integers are signed.

mod atomic;
mod collective;
mod combine;
mod conversion;
mod copy;
mod geometric;
mod hip;
mod image;
mod integer;
mod math;
mod media;
mod plain;
mod printf;
mod real;
mod relational;
mod runtime;
mod sanitizer;
mod synchronization;
mod work_item;

use amdcc_builtins::library::Symbol;

use crate::operation::{Decoded, Operation, first_that_knows};

pub(crate) fn decode(symbol: &str, op: &mut Operation) -> Decoded {
    let symbol = match Symbol::parse(symbol) {
        parsed if parsed.name == symbol => plain::overload(symbol, op),
        parsed => parsed,
    };
    let families = [
        work_item::decode,
        synchronization::decode,
        math::decode,
        integer::decode,
        geometric::decode,
        relational::decode,
        conversion::decode,
        copy::decode,
        atomic::decode,
        collective::decode,
        media::decode,
        image::decode,
        printf::decode,
        hip::decode,
        sanitizer::decode,
        runtime::decode,
    ];
    first_that_knows(families.into_iter().map(|decode| decode(&symbol, op)))
}
