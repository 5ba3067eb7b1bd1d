//! A `%s` whose string is chosen while the kernel runs.
//!
//! The pointer is compared with each constant string that it may be, and a copy of the call prints
//! that one. The call itself is left for any other pointer.

use amdcc_builtins::printf::{Conversion, Piece, pieces};
use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{self, Builder, IntegerPredicate::LLVMIntEQ, Layout, Opcode::*, Value};

use super::string;
use crate::spaces::is_full_address;

/// Several such arguments need a copy for each combination.
const MOST_COPIES: usize = 256;

pub(super) fn call_with_each_string<'m>(module: &'m Module, printf: ir::Function<'m>) {
    let layout = Layout::of(module);
    let variables = ir::variables(module).map(ir::Variable::value);
    let kept = variables.filter(|&it| is_kept(it, printf) && string(it, layout).is_some());
    let kept = Vec::from_iter(kept);
    for call in Vec::from_iter(printf.calls()) {
        let mut copies = vec![Vec::from_iter(call.arguments())];
        for (index, pointer) in chosen_strings(call, layout) {
            let builder = Builder::before(call.value());
            let texts = candidates(pointer, &kept);
            if (1..=MOST_COPIES).contains(&(copies.len() * texts.len())) {
                let texts =
                    texts.iter().map(|&it| builder.cast(LLVMAddrSpaceCast, it, pointer.ty()));
                let with = |text| {
                    copies.iter().cloned().map(move |mut copy| {
                        copy[index] = text;
                        copy
                    })
                };
                copies = texts.flat_map(with).collect();
            }
        }
        if call.arguments().ne(copies[0].iter().copied()) {
            branch_to_copies(call, &copies);
        }
    }
}

/// The arguments of `%s` that are not constants, with their places.
fn chosen_strings<'m>(call: ir::Call<'m>, layout: Layout<'m>) -> Vec<(usize, Value<'m>)> {
    let format = call.argument(0).and_then(|it| string(it, layout)).unwrap_or_default();
    let (mut arguments, mut chosen) = (call.arguments().enumerate().skip(1), Vec::new());
    for piece in pieces(&format) {
        if let Piece::Conversion(_, specification) = piece
            && let Some((index, pointer)) = arguments.nth(specification.stars())
            && specification.conversion == Conversion::String
            && is_full_address(pointer)
            && !pointer.is_constant()
        {
            chosen.push((index, pointer));
        }
    }
    chosen
}

/// Whether a constant's address goes anywhere but straight to `printf`.
fn is_kept<'m>(constant: Value<'m>, printf: ir::Function<'m>) -> bool {
    constant.live_users().any(|user| match user.as_call() {
        Some(call) => call.callee() != Some(printf),
        None if user.is_constant() && user.opcode().is_some() => is_kept(user, printf),
        None => true,
    })
}

/// A pointer that comes from memory or from another function may be any string that is `kept`.
fn candidates<'m>(pointer: Value<'m>, kept: &[Value<'m>]) -> Vec<Value<'m>> {
    let (mut sources, mut found, mut next) = (vec![pointer], Vec::new(), 0);
    while let Some(&source) = sources.get(next) {
        let earlier = match source.opcode() {
            _ if source.is_constant() => {
                found.push(source);
                Vec::new()
            }
            Some(LLVMSelect) => source.operands().skip(1).collect(),
            Some(LLVMPHI) => source.incoming().map(|(value, _)| value).collect(),
            Some(LLVMAddrSpaceCast) => source.operands().collect(),
            Some(LLVMAlloca | LLVMGetElementPtr) => Vec::new(),
            _ => kept.to_vec(),
        };
        for value in earlier {
            if !sources.contains(&value) {
                sources.push(value);
            }
        }
        next += 1;
    }
    found.retain(|&it| is_full_address(it));
    found
}

/// Only the first copy that matches runs, since equal strings may share an address.
fn branch_to_copies<'m>(call: ir::Call<'m>, copies: &[Vec<Value<'m>>]) {
    let (old, boolean) = (call.value(), call.value().ty().integer(1));
    let has_result = old.is_used();
    let (mut is_open, mut result) = (boolean.constant(1), has_result.then(|| old.ty().poison()));
    for arguments in copies.iter().chain([&Vec::from_iter(call.arguments())]) {
        let builder = Builder::before(old);
        let changed = call.arguments().zip(arguments).filter(|(given, own)| given != *own);
        let matches = changed.fold(is_open, |all, (given, &own)| {
            builder.binary(LLVMAnd, all, builder.compare(LLVMIntEQ, given, own))
        });
        is_open = builder.binary(LLVMXor, is_open, matches);
        let copy = builder.call_like(call, old.ty(), arguments);
        let (before, taken) = (copy.split_block(), old.split_block());
        before.set_branch(matches, taken, old.block().expect("a call is in a block"));
        result = result.map(|earlier| {
            let phi = Builder::before(old).phi(old.ty());
            phi.add_incoming(earlier, before);
            phi.add_incoming(copy, taken);
            phi
        });
    }
    super::replace(call, result.unwrap_or(old));
}
