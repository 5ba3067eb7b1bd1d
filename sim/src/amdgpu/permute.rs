//! Moving values between the lanes of a wave.
//!
//! Each instruction is a rule that gives a lane the [`Source`] of its result. A row is 16 lanes, and
//! a bank is 4 lanes of a row.

use amdcc_builtins::Family;

use crate::operation::{Decoded, Operation, Unsupported};
use crate::run::{Cause, Wave};
use crate::value::Operand;

#[derive(Clone, Copy)]
enum Source {
    /// That lane's value, even if it is inactive.
    Lane(usize),
    Zero,
    /// What this lane has in the operand that the result replaces.
    Old,
}

/// Whether an intrinsic may have a [`Source::Lane`] that is not active.
pub(crate) fn reads_inactive_lanes(symbol: &str) -> bool {
    let Some(name) = symbol.strip_prefix("llvm.amdgcn.") else { return false };
    ["readlane", "permlane", "ds.bpermute.fi"].iter().any(|start| name.starts_with(start))
}

pub(super) fn decode(name: &str, op: &mut Operation) -> Decoded {
    match name {
        "readfirstlane" => {
            let [value] = op.arguments()?;
            gather(op, value, value, |wave, _| Source::Lane(wave.active().first()))
        }
        "readlane" => {
            let [value, chosen] = op.arguments()?;
            gather(op, value, value, move |wave, _| {
                Source::Lane(shared(wave, chosen) % wave.size())
            })
        }
        "writelane" => {
            let [value, chosen, old] = op.arguments()?;
            gather(op, old, value, move |wave, lane| match shared(wave, chosen) % wave.size() {
                chosen if chosen == lane => Source::Lane(wave.active().first()),
                _ => Source::Old,
            })
        }
        "update.dpp" => dpp(op, 1),
        "mov.dpp" => dpp(op, 0),
        "mov.dpp8" => {
            let ([value, _], selectors) = (op.arguments()?, op.immediate(1)? as usize);
            gather(op, value, value, move |wave, lane| {
                if_active(wave, lane & !7 | selectors >> (lane % 8 * 3) & 7, Source::Zero)
            })
        }
        "ds.swizzle" => swizzle(op),
        "ds.permute" => push(op),
        "ds.bpermute" => pull(op, |wave, lane| if_active(wave, lane, Source::Zero)),
        "ds.bpermute.fi.b32" => pull(op, |_, lane| Source::Lane(lane)),
        "permlane16" | "permlane16.var" => permute_rows(op, 0),
        "permlanex16" | "permlanex16.var" => permute_rows(op, 16),
        "permlane64" => {
            let [value] = op.arguments()?;
            gather(op, value, value, |wave, lane| Source::Lane((lane ^ 32) % wave.size()))
        }
        "permlane16.swap" => swap(op, 16),
        "permlane32.swap" => swap(op, 32),
        "permlane.bcast" => {
            in_groups(op, |group, _, chosen| Some(group.start + chosen % group.len()))
        }
        "permlane.up" => {
            in_groups(op, |group, lane, by| lane.checked_sub(by).filter(|&it| it >= group.start))
        }
        "permlane.down" => {
            in_groups(op, |group, lane, by| Some(lane + by).filter(|&it| it < group.end))
        }
        "permlane.xor" => {
            in_groups(op, |group, lane, mask| Some(lane ^ mask).filter(|&it| it < group.end))
        }
        "permlane.idx.gen" => {
            let [chosen, width] = op.arguments()?;
            op.produce(move |wave, lane| {
                let mask = (shared(wave, width) as u32).wrapping_sub(1);
                (wave.get::<u32>(chosen, lane) & 63 & mask | lane as u32 & !mask) << 2
            })
        }
        _ => Err(Unsupported::Operation),
    }
}

/// The values may have any type.
fn gather(
    op: &mut Operation,
    old: Operand,
    value: Operand,
    source: impl Fn(&Wave, usize) -> Source + Send + Sync + 'static,
) -> Decoded {
    let (result, computed) = (op.result()?.words(), op.computed_flag(value));
    op.each_lane(move |wave, lane| {
        let source = source(wave, lane);
        if let Source::Lane(other) = source
            && !wave.active().contains(other)
            && computed.is_some_and(|flag| !wave.get::<bool>(flag, other))
        {
            wave.mark_undefined(result.registers(), lane, Cause::InactiveLane(other));
        }
        for index in 0..result.len {
            let word: u32 = match source {
                Source::Lane(other) => wave.get(value.word(index), other),
                Source::Zero => 0,
                Source::Old => wave.get(old.word(index), lane),
            };
            wave.set(result.word(index), lane, word);
        }
        Ok(())
    })
}

fn if_active(wave: &Wave, lane: usize, otherwise: Source) -> Source {
    if wave.active().contains(lane) { Source::Lane(lane) } else { otherwise }
}

/// An operand that goes in a scalar register, for which LLVM reads the first active lane.
fn shared(wave: &Wave, operand: Operand) -> usize {
    wave.get::<u32>(operand, wave.active().first()) as usize
}

/// What a lane with no valid source gets, by the `bound_ctrl` bit in the last argument.
fn missing(op: &Operation) -> Decoded<Source> {
    Ok(if op.immediate(op.arguments.len() - 1)? == 0 { Source::Old } else { Source::Zero })
}

/// How a lane is read, by the last two arguments: fetch-inactive and `bound_ctrl`.
fn fetcher(op: &Operation) -> Decoded<impl Fn(&Wave, usize) -> Source + Copy + use<>> {
    let (fetches_inactive, missing) = (op.immediate(op.arguments.len() - 2)? != 0, missing(op)?);
    Ok(move |wave: &Wave, lane| match fetches_inactive {
        true => Source::Lane(lane),
        false => if_active(wave, lane, missing),
    })
}

/// The value is argument `value`, after the old one if there is one.
fn dpp(op: &mut Operation, value: usize) -> Decoded {
    let [control, rows, banks] = [1, 2, 3].map(|index| op.immediate(value + index));
    let (control, rows, banks, missing) = (control? as usize, rows?, banks?, missing(op)?);
    let size = op.target.wave_size() as usize;
    let sources = (0..size).map(|lane| dpp_source(control, lane, size));
    let sources = sources.collect::<Decoded<Vec<_>>>()?;
    gather(op, op.arguments[0], op.arguments[value], move |wave, lane| {
        if rows >> (lane / 16) & banks >> (lane / 4 % 4) & 1 == 0 {
            return Source::Old;
        }
        sources[lane].map_or(missing, |source| if_active(wave, source, missing))
    })
}

/// `None` for a lane into which a shift moves nothing.
fn dpp_source(control: usize, lane: usize, size: usize) -> Decoded<Option<usize>> {
    let (row, column, amount) = (lane & !15, lane % 16, control % 16);
    Ok(match control {
        0..=0xff => Some(within_quad(control, lane)),
        0x101..=0x10f => (column + amount < 16).then_some(lane + amount),
        0x111..=0x11f => column.checked_sub(amount).map(|column| row + column),
        0x121..=0x12f => Some(row + (column + 16 - amount) % 16),
        0x130 => Some(lane + 1).filter(|&source| source < size),
        0x134 => Some((lane + 1) % size),
        0x138 => lane.checked_sub(1),
        0x13c => Some((lane + size - 1) % size),
        0x140 => Some(lane ^ 15),
        0x141 => Some(lane ^ 7),
        0x142 => Some(row.checked_sub(1).unwrap_or(lane)),
        0x143 => Some(if lane < 32 { lane } else { 31 }),
        0x150..=0x15f => Some(row + amount),
        0x160..=0x16f => Some(lane ^ amount),
        _ => return Err(Unsupported::Because(format!("the DPP control {control:#x}"))),
    })
}

fn within_quad(selectors: usize, lane: usize) -> usize {
    lane & !3 | selectors >> (lane % 4 * 2) & 3
}

/// Each 32 lanes are swizzled on their own.
fn swizzle(op: &mut Operation) -> Decoded {
    let ([value, _], pattern) = (op.arguments()?, usize::from(op.immediate(1)? as u16));
    let has_rotation = op.target.processor().family() >= Family::Gfx9;
    let [low, middle, high] = [0, 5, 10].map(|shift| pattern >> shift & 31);
    gather(op, value, value, move |wave, lane| {
        let source = match pattern {
            0xe000.. if has_rotation => {
                usize::from((lane as u8).reverse_bits() >> 3) >> low.count_ones() | lane & low
            }
            0xc000.. if has_rotation => {
                let distance = if high & 1 == 0 { middle } else { 32 - middle };
                lane & low | (lane + distance) & !low
            }
            0x8000.. => within_quad(pattern, lane),
            _ => (lane & low | middle) ^ high,
        };
        if_active(wave, lane & 32 | source & 31, Source::Zero)
    })
}

/// The lane that a lane's byte address names. gfx10 and gfx11 keep a wave's halves apart.
fn addressed(op: &Operation) -> Decoded<impl Fn(&Wave, usize) -> usize + use<>> {
    let [address, _] = op.arguments()?;
    let reach = match op.target.processor().family() {
        Family::Gfx10 | Family::Gfx11 => 32,
        _ => op.target.wave_size() as usize,
    };
    Ok(move |wave: &Wave, lane: usize| {
        lane / reach * reach + wave.get::<u32>(address, lane) as usize / 4 % reach
    })
}

fn pull(op: &mut Operation, fetch: fn(&Wave, usize) -> Source) -> Decoded {
    let ([_, value], addressed) = (op.arguments()?, addressed(op)?);
    gather(op, value, value, move |wave, lane| fetch(wave, addressed(wave, lane)))
}

/// Of several lanes that send to one, the highest wins.
fn push(op: &mut Operation) -> Decoded {
    let ([_, value], result, addressed) = (op.arguments()?, op.result()?, addressed(op)?);
    op.act(move |wave| {
        let lanes = wave.active();
        wave.broadcast(result.first, 0, lanes);
        for lane in lanes {
            let (receiver, word) = (addressed(wave, lane), wave.get::<u32>(value, lane));
            if lanes.contains(receiver) {
                wave.set(result, receiver, word);
            }
        }
        Ok(())
    })
}

/// Each lane picks a column of its own row, or with a `flip` of 16, of the neighbouring row.
fn permute_rows(op: &mut Operation, flip: usize) -> Decoded {
    let (fetch, old, value) = (fetcher(op)?, op.arguments[0], op.arguments[1]);
    let source = move |wave: &Wave, lane: usize, column: usize| {
        fetch(wave, (lane ^ flip) & !15 | column & 15)
    };
    match op.arguments[2..] {
        [column, _, _] => gather(op, old, value, move |wave, lane| {
            source(wave, lane, wave.get::<u32>(column, lane) as usize)
        }),
        [low, high, _, _] => gather(op, old, value, move |wave, lane| {
            let selectors = shared(wave, if lane % 16 < 8 { low } else { high });
            source(wave, lane, selectors >> (lane % 8 * 4))
        }),
        _ => Err(Unsupported::Operation),
    }
}

/// The odd groups of `width` lanes of the first value change places with the even ones of the second.
fn swap(op: &mut Operation, width: usize) -> Decoded {
    let ([a, b, _, _], [new_a, new_b], fetch) = (op.arguments()?, op.results()?, fetcher(op)?);
    if width >= op.target.wave_size() as usize {
        return Err(Unsupported::Operation);
    }
    [(new_a, a, b, width), (new_b, b, a, 0)].into_iter().try_for_each(
        |(new, old, other, parity)| {
            gather(&mut op.with(new, &[]), old, other, move |wave, lane| {
                if lane & width == parity { fetch(wave, lane ^ width) } else { Source::Old }
            })
        },
    )
}

/// `source` gets the lane's group, the lane and the second argument. With `None` the lane keeps its
/// own value.
fn in_groups(
    op: &mut Operation,
    source: fn(std::ops::Range<usize>, usize, usize) -> Option<usize>,
) -> Decoded {
    let [value, parameter, width] = op.arguments()?;
    gather(op, value, value, move |wave, lane| {
        let width = shared(wave, width).clamp(1, wave.size()).next_power_of_two();
        let start = lane / width * width;
        Source::Lane(source(start..start + width, lane, shared(wave, parameter)).unwrap_or(lane))
    })
}
