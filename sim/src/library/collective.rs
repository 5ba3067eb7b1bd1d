//! Votes, broadcasts, reductions and scans over a work-group or a wave, in OpenCL C and `ockl`.
//!
//! The work-items' values are gathered in order, replaced by their results, and handed back.

use super::Symbol;
use super::combine::Combiner;
use crate::operation::{Decoded, Operation, Unsupported};
use crate::run::Wave;
use crate::value::Operand;

pub(super) fn decode(symbol: &Symbol, op: &mut Operation) -> Decoded {
    let scopes = [
        ("work_group_", Scope::Group),
        ("wg", Scope::Group),
        ("sub_group_", Scope::Wave),
        ("wf", Scope::Wave),
    ];
    let known = |(prefix, scope)| Some((symbol.name.strip_prefix(prefix)?, scope));
    let (name, scope) = scopes.into_iter().find_map(known).ok_or(Unsupported::Operation)?;
    let (&value, others) = op.arguments.split_first().ok_or(Unsupported::Operation)?;
    if value.len != 1 {
        return Err(Unsupported::Operation);
    }
    let (function, operator) = name.rsplit_once('_').unwrap_or((name, ""));
    let combiner = Combiner::new(operator, symbol, value.scalar).ok_or(Unsupported::Operation);
    let kind = match function {
        "all" => Kind::Vote(|values| values.iter().all(|&it| it != 0)),
        "any" => Kind::Vote(|values| values.iter().any(|&it| it != 0)),
        "same" => Kind::Vote(|values| values.iter().all(|&it| (it == 0) == (values[0] == 0))),
        "broadcast" | "bcast" => Kind::Broadcast(others.to_vec()),
        "reduce" | "red" => Kind::Reduce(combiner?),
        "scan_inclusive" => Kind::InclusiveScan(combiner?),
        "scan_exclusive" => Kind::ExclusiveScan(combiner?),
        "scan" => match op.immediate(1)? {
            0 => Kind::ExclusiveScan(combiner?),
            _ => Kind::InclusiveScan(combiner?),
        },
        _ => return Err(Unsupported::Operation),
    };
    let collective = Collective { scope, kind, value, result: op.result()? };
    collective.add_to(op)
}

#[derive(Clone, Copy)]
enum Scope {
    Group,
    Wave,
}

enum Kind {
    Vote(fn(&[u128]) -> bool),
    /// From the work-item with this id.
    Broadcast(Vec<Operand>),
    Reduce(Combiner),
    InclusiveScan(Combiner),
    ExclusiveScan(Combiner),
}

struct Collective {
    scope: Scope,
    kind: Kind,
    value: Operand,
    result: Operand,
}

impl Collective {
    fn add_to(self, op: &mut Operation) -> Decoded {
        match self.scope {
            Scope::Wave => op.act(move |wave| {
                let mut values = Vec::new();
                self.gather(wave, &mut values);
                self.scatter(wave, &mut self.results(values).into_iter());
                Ok(())
            }),
            Scope::Group => op.meet(move |meeting| {
                let mut values = Vec::new();
                meeting.each_wave(|wave| {
                    self.gather(wave, &mut values);
                    Ok(())
                })?;
                let mut results = self.results(values).into_iter();
                meeting.each_wave(|wave| {
                    self.scatter(wave, &mut results);
                    Ok(())
                })?;
                // ROCm's exchange their values through LDS, between barriers.
                meeting.synchronize();
                Ok(())
            }),
        }
    }

    /// In a broadcast, only the chosen work-item has a value.
    fn gather(&self, wave: &Wave, values: &mut Vec<u128>) {
        let takes_part = |lane| match &self.kind {
            Kind::Broadcast(id) => self.has_id(wave, lane, id),
            _ => true,
        };
        let value = |lane| if takes_part(lane) { wave.unsigned(self.value, lane) } else { 0 };
        values.extend(wave.active().into_iter().map(value));
    }

    fn has_id(&self, wave: &Wave, lane: usize, id: &[Operand]) -> bool {
        let wanted = |axis: usize| id.get(axis).map_or(0, |&it| wave.get::<u32>(it, lane));
        match self.scope {
            Scope::Wave => wanted(0) == lane as u32,
            Scope::Group => (0..3).all(|axis| wanted(axis) == wave.local_id(axis, lane)),
        }
    }

    fn results(&self, mut values: Vec<u128>) -> Vec<u128> {
        let count = values.len();
        match self.kind {
            Kind::Vote(holds) => return vec![holds(&values).into(); count],
            Kind::Broadcast(_) => return vec![values.iter().fold(0, |all, it| all | it); count],
            Kind::Reduce(combiner) => {
                scan(&mut values, combiner);
                return vec![values[count - 1]; count];
            }
            Kind::InclusiveScan(combiner) => scan(&mut values, combiner),
            Kind::ExclusiveScan(combiner) => {
                scan(&mut values, combiner);
                values.insert(0, combiner.identity());
            }
        }
        values
    }

    fn scatter(&self, wave: &mut Wave, results: &mut impl Iterator<Item = u128>) {
        for (lane, bits) in wave.active().into_iter().zip(results) {
            wave.set_bits(self.result, lane, bits);
        }
    }
}

fn scan(values: &mut [u128], combiner: Combiner) {
    (1..values.len()).for_each(|at| values[at] = combiner.apply(values[at - 1], values[at]));
}
