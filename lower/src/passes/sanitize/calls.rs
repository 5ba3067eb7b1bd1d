//! What a call does with its pointers, when the callee's body is not there to look at.

use amdcc_builtins::library::{self, Symbol};
use amdcc_llvm::ir::{Call, Function, Layout, Type};

use super::access::{Access, Amount, Direction, Direction::*, Span};
use crate::spaces::LDS;

pub(super) enum Effect<'m> {
    /// It may keep the pointers, or find others in memory and in integers.
    Unknown,
    /// All that it does to memory.
    Accesses(Vec<Access<'m>>),
}

/// For each pointer that is accessed, its place among the arguments.
type Uses = Vec<(usize, Direction, Span)>;

/// These only look at an address, or hand it on.
const HARMLESS: [&str; 16] = [
    "llvm.lifetime.",
    "llvm.invariant.",
    "llvm.launder.",
    "llvm.strip.",
    "llvm.assume",
    "llvm.var.annotation",
    "llvm.ptr.annotation",
    "llvm.fake.use",
    "llvm.prefetch",
    "llvm.amdgcn.flat.prefetch",
    "__to_",
    "get_fence",
    "is_local_addr",
    "is_private_addr",
    "prefetch",
    "printf",
];

/// These take addresses in LDS as integers, or in vectors.
const UNTRACEABLE: [&str; 4] =
    ["llvm.amdgcn.tensor.", "llvm.amdgcn.ds.bvh.", "llvm.masked.gather", "llvm.masked.scatter"];

const RUNTIME_PREFIXES: [&str; 4] = ["__asan_", "__ockl_", "__ocml_", "__printf_"];

/// Whether the sanitizers look into `function`. The runtime may have been linked already.
pub(super) fn is_visible(function: Function) -> bool {
    function.is_defined() && !function.name().starts_with("__asan_")
}

/// A function that is visible, or called through a pointer, does its own accesses.
pub(super) fn effect<'m>(call: Call<'m>, layout: Layout<'m>) -> Effect<'m> {
    let Some(callee) = call.callee().filter(|&callee| !is_visible(callee)) else {
        let is_unknown = call.is_inline_assembly() && call.arguments().next().is_some();
        return if is_unknown { Effect::Unknown } else { Effect::Accesses(Vec::new()) };
    };
    let full_name = callee.base_name();
    let symbol = Symbol::parse(&full_name);
    let is_among = |prefixes: &[&str]| prefixes.iter().any(|it| symbol.name.starts_with(it));
    if !is_known(callee) || is_among(&UNTRACEABLE) {
        return Effect::Unknown;
    }
    if is_among(&HARMLESS) || callee.accesses_no_memory() {
        return Effect::Accesses(Vec::new());
    }
    let uses = match symbol.name.strip_prefix("llvm.amdgcn.") {
        Some(name) => amdgpu_uses(name, call, layout),
        None => memory_uses(symbol.name).or_else(|| library_uses(&symbol, call, layout)),
    };
    let pointers = call.arguments().enumerate().filter(|(_, it)| it.is_pointer());
    let access = |(operand, _)| {
        let known = uses.iter().flatten().find(|known| known.0 == operand);
        let (direction, span) = known.map_or((Write, None), |&(_, way, span)| (way, Some(span)));
        Access { instruction: call.value(), operand, direction, span }
    };
    Effect::Accesses(pointers.map(access).collect())
}

/// Whether `function` belongs to LLVM, OpenCL C or ROCm's device libraries.
pub(super) fn is_known(function: Function) -> bool {
    let name = function.name();
    function.is_intrinsic()
        || RUNTIME_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
        || name.starts_with("__to_")
        || name == "__translate_sampler_initializer"
        || (name == "printf" || name.starts_with("_Z"))
            && library::function(Symbol::parse(&name).name).is_some()
}

pub(super) fn is_memory_intrinsic(call: Call) -> bool {
    call.callee().is_some_and(|it| it.is_intrinsic() && memory_uses(&it.base_name()).is_some())
}

fn memory_uses(name: &str) -> Option<Uses> {
    let span = Span { skip: Amount::Fixed(0), len: Amount::Operand { index: 2, scale: 1 } };
    match name.strip_prefix("llvm.").or(name.strip_prefix("__asan_"))?.trim_end_matches(".inline") {
        "memcpy" | "memmove" => Some(vec![(1, Read, span), (0, Write, span)]),
        "memset" => Some(vec![(0, Write, span)]),
        _ => None,
    }
}

fn amdgpu_uses<'m>(name: &str, call: Call<'m>, layout: Layout<'m>) -> Option<Uses> {
    let immediate = |index| call.argument(index)?.as_integer();
    let span = |skip, len| Span { skip, len: Amount::Fixed(len) };
    if name.ends_with("load.lds") || name == "load.to.lds" {
        // Each lane has a dword of the block, or 16 bytes. The offset comes before the last argument.
        let (len, start) = (immediate(2)?, immediate(call.arguments().count() - 2)?);
        let block = Amount::PerLane { start, spacing: if len > 4 { 16 } else { 4 } };
        return Some(vec![
            (0, Read, span(Amount::Fixed(start), len)),
            (1, Write, span(block, len.max(4))),
        ]);
    }
    if let Some((copy, bits)) = name.split_once(".lds.b") {
        let both = span(Amount::Fixed(immediate(2)?), bits.parse::<i64>().ok()? / 8);
        let (from, to) = if copy.ends_with(".to") { (0, 1) } else { (1, 0) };
        return Some(vec![(from, Read, both), (to, Write, both)]);
    }
    let (direction, len) = match name {
        "ds.append" | "ds.consume" => (Write, 4),
        _ if name.starts_with("ds.atomic.") => (Write, 8),
        _ if name.contains(".atomic.") => (Write, stored_size(call.value().ty(), layout)),
        _ if name.contains(".tr") => (Read, stored_size(call.value().ty(), layout)),
        _ => return None,
    };
    Some(vec![(0, direction, Span::of(len))])
}

/// The functions of OpenCL C that clang leaves as calls, or that amdcc does.
fn library_uses<'m>(symbol: &Symbol, call: Call<'m>, layout: Layout<'m>) -> Option<Uses> {
    let (result, last) = (call.value().ty(), call.arguments().count().checked_sub(1)?);
    let into_last = |len| Some(vec![(last, Write, Span::of(len))]);
    match symbol.name {
        "fract" | "modf" | "sincos" => into_last(stored_size(result, layout)),
        "frexp" | "lgamma_r" | "remquo" => into_last(4 * lanes(result)),
        "async_work_group_copy" | "async_work_group_strided_copy" => group_copy_uses(symbol, call),
        name if name.starts_with("vload") => {
            Some(vec![(1, Read, vector_span(name, result, 0, layout))])
        }
        name if name.starts_with("vstore") => {
            Some(vec![(2, Write, vector_span(name, call.argument(0)?.ty(), 1, layout))])
        }
        name if name.starts_with("atom") => {
            let span = Span::of(symbol.pointee_bytes()? as i64);
            let direction = if name.starts_with("atomic_load") { Read } else { Write };
            // The second is the expected value of a comparison.
            Some(vec![(0, direction, span), (1, Write, span)])
        }
        _ => None,
    }
}

/// The stride applies to global memory, whose end is then not checked.
fn group_copy_uses(symbol: &Symbol, call: Call) -> Option<Uses> {
    let len = Amount::Operand { index: 2, scale: symbol.pointee_bytes()? as i64 };
    let is_dense = |index| {
        !symbol.name.contains("strided")
            || call.argument(index).is_some_and(|it| it.ty().address_space() == Some(LDS))
    };
    let ends = [(1, Read), (0, Write)].into_iter().filter(|&(index, _)| is_dense(index));
    Some(ends.map(|(index, way)| (index, way, Span { skip: Amount::Fixed(0), len })).collect())
}

/// The argument at `index` counts vectors.
fn vector_span<'m>(name: &str, value: Type<'m>, index: usize, layout: Layout<'m>) -> Span {
    let len = if name.contains("_half") { 2 * lanes(value) } else { stored_size(value, layout) };
    let scale = if name.contains("a_half3") { 8 } else { len };
    Span { skip: Amount::Operand { index, scale }, len: Amount::Fixed(len) }
}

fn lanes(ty: Type) -> i64 {
    ty.lanes().unwrap_or(1).into()
}

fn stored_size<'m>(ty: Type<'m>, layout: Layout<'m>) -> i64 {
    layout.stored_size_of(ty) as i64
}
