//! `printf`, in the three forms in which it reaches the runner.
//!
//! - For OpenCL C and C, LLVM makes a call to `__printf_alloc`, and stores into the block that it
//!   gives: the id of a format in `!llvm.printf.fmts`, and then the arguments.
//! - HIP hands over the format and the arguments piece by piece, to `__ockl_printf_*`.
//! - IR that has been through neither calls `printf` itself.

mod format;

use std::sync::Arc;

use amdcc_builtins::printf::Conversion;
use amdcc_llvm::ir;
use format::render;
use rustc_hash::FxHashMap;

use super::Symbol;
use crate::memory::Pointer;
use crate::operation::{Decoded, Operation, Unsupported};
use crate::run::{Stop, Wave};

pub(super) fn decode(symbol: &Symbol, op: &mut Operation) -> Decoded {
    match symbol.name {
        "__printf_alloc" => allocate(op),
        "printf" => direct(op),
        "printf_begin" | "fprintf_stdout_begin" | "fprintf_stderr_begin" => op.uniform(|_| 0u64),
        "printf_append_string_n" | "fprintf_append_string_n" => {
            let ([_, _, _, _], text) = (op.arguments()?, op.pointer(1)?);
            append(op, move |wave, lane| Ok(vec![string(wave, lane, text.get(wave, lane))?]))
        }
        "printf_append_args" | "fprintf_append_args" => {
            let [_, count, values @ .., _] = op.arguments::<10>()?;
            append(op, move |wave, lane| {
                let given = values.iter().take(wave.get::<u32>(count, lane) as usize);
                Ok(given.map(|&it| (wave.unsigned(it, lane) as u64).to_le_bytes().into()).collect())
            })
        }
        _ => Err(Unsupported::Operation),
    }
}

/// An entry of `!llvm.printf.fmts`.
struct Entry {
    /// The bytes that each argument takes in the block.
    sizes: Vec<usize>,
    format: Vec<u8>,
}

impl Entry {
    /// From `ID:COUNT:SIZE:...:FORMAT`, where no colon is left in the format.
    fn parse(text: &[u8]) -> Option<(u32, Entry)> {
        let mut fields = text.split(|&byte| byte == b':');
        let format = format::unescape(fields.next_back()?);
        let mut numbers = fields.map(|field| str::from_utf8(field).ok()?.parse::<u32>().ok());
        let id = numbers.next()?.filter(|&id| id != 0)?;
        let sizes = numbers.skip(1).map(|size| Some(size? as usize)).collect::<Option<_>>()?;
        Some((id, Entry { sizes, format }))
    }
}

fn allocate(op: &mut Operation) -> Decoded {
    let ([size], result) = (op.arguments()?, op.result()?);
    let function = op.instruction.function().ok_or(Unsupported::Operation)?;
    let nodes = function.module_metadata(c"llvm.printf.fmts").into_iter();
    let texts = nodes.flat_map(ir::Value::node_operands).flatten();
    let entries: Option<FxHashMap<_, _>> = texts.map(|it| Entry::parse(it.as_bytes()?)).collect();
    let unknown = || Unsupported::Because("`printf` with `-mprintf-kind=buffered`".to_owned());
    let entries = Arc::new(entries.ok_or_else(unknown)?);
    op.each_lane(move |wave, lane| {
        let size = wave.get(size, lane);
        let block = wave.group.heap.allocate(size);
        wave.set_bits(result, lane, block.map_or(0, |block| block.address.into()));
        if let Some(block) = block {
            let entries = Arc::clone(&entries);
            wave.defer(lane, move |wave| {
                let mut bytes = vec![0; size as usize];
                wave.read(lane, block, &mut bytes)?;
                wave.group.heap.recycle(block);
                if wave.can_print() { print_block(wave, &entries, &bytes) } else { Ok(()) }
            })?;
        }
        Ok(())
    })
}

/// A block that a fault left unwritten prints nothing.
fn print_block(wave: &mut Wave, entries: &FxHashMap<u32, Entry>, block: &[u8]) -> Result<(), Stop> {
    let Some((&id, mut rest)) = block.split_first_chunk() else { return Ok(()) };
    let Some(entry) = entries.get(&u32::from_le_bytes(id)) else { return Ok(()) };
    let mut arguments = entry.sizes.iter().map_while(|&size| rest.split_off(..size));
    wave.print(&render(&entry.format, |_| Ok(arguments.next().map(<[u8]>::to_vec)))?);
    Ok(())
}

fn direct(op: &mut Operation) -> Decoded {
    let (format, arguments) = (op.pointer(0)?, op.arguments[1..].to_vec());
    op.each_lane(move |wave, lane| {
        let format = string(wave, lane, format.get(wave, lane))?;
        let mut arguments = arguments.iter();
        let text = render(&format, |conversion| match arguments.next() {
            None => Ok(None),
            Some(&text) if conversion == Conversion::String => {
                string(wave, lane, wave.pointer(text, lane)).map(Some)
            }
            Some(&value) => {
                let mut bytes = vec![0; value.bytes().next_power_of_two() as usize];
                wave.to_bytes(value, lane, &mut bytes[..value.bytes() as usize]);
                Ok(Some(bytes))
            }
        })?;
        wave.print(&text);
        Ok(())
    })?;
    if op.results.is_empty() { Ok(()) } else { op.uniform(|_| 0u32) }
}

/// A step of HIP's form. The message so far is a list in allocated blocks, whose head the kernel
/// passes first and gets back. The last argument says whether the message ends here.
fn append(
    op: &mut Operation,
    pieces: impl Fn(&mut Wave, usize) -> Result<Vec<Vec<u8>>, Stop> + Send + Sync + 'static,
) -> Decoded {
    let [head, .., is_last] = op.arguments[..] else { return Err(Unsupported::Operation) };
    let result = op.result()?;
    op.each_lane(move |wave, lane| {
        let mut head = wave.unsigned(head, lane) as u64;
        for piece in pieces(wave, lane)? {
            let node =
                [&head.to_le_bytes()[..], &(piece.len() as u64).to_le_bytes(), &piece].concat();
            let Some(block) = wave.group.heap.allocate(node.len() as u32) else { break };
            wave.write(lane, block, &node)?;
            head = block.address;
        }
        if wave.get(is_last, lane) {
            head = print_list(wave, lane, head)? as u64;
        }
        wave.set_bits(result, lane, head.into());
        Ok(())
    })
}

/// Gives the number of bytes printed.
fn print_list(wave: &mut Wave, lane: usize, mut node: u64) -> Result<usize, Stop> {
    let mut pieces = Vec::new();
    while node != 0 {
        let (block, mut header) = (Pointer::new(node), [0; 16]);
        wave.read(lane, block, &mut header)?;
        let header = u128::from_le_bytes(header);
        let mut piece = vec![0; (header >> 64) as u32 as usize];
        wave.read(lane, block.plus(16), &mut piece)?;
        wave.group.heap.recycle(block);
        pieces.push(piece);
        node = header as u64;
    }
    let text = render(&pieces.pop().unwrap_or_default(), |_| Ok(pieces.pop()))?;
    wave.print(&text);
    Ok(text.len())
}

fn string(wave: &mut Wave, lane: usize, start: Pointer) -> Result<Vec<u8>, Stop> {
    if start.address == 0 { Ok(b"(null)".to_vec()) } else { wave.read_string(lane, start) }
}
