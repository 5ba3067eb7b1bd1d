//! A case with its inputs in memory: its statement in a kernel, and the comparison of its results.

use fastrand::Rng;

use super::case::{Case, Parameter};
use super::column::{Column, Half};
use super::rule::is_wrong_in_pocl;

/// How many of the values that differ are described.
const SHOWN: usize = 3;

pub struct Placed<'a> {
    case: &'a Case,
    /// Of each column in memory.
    starts: Vec<usize>,
    items: usize,
}

impl<'a> Placed<'a> {
    /// Appends the case's columns to `memory`. The first work-items get all pairs of edge values.
    pub fn new(case: &'a Case, items: usize, memory: &mut Vec<u8>) -> Placed<'a> {
        let seed = case
            .signature
            .bytes()
            .fold(super::SEED, |seed, it| seed.rotate_left(5) ^ u64::from(it));
        let (mut random, mut starts, mut period) = (Rng::with_seed(seed), Vec::new(), 1);
        for (index, Column { number, lanes }) in case.columns().enumerate() {
            let is_result = index >= case.parameters.len();
            let allowed = |&bits: &u64| is_result || case.rule.allows(index, number.value(bits));
            let edges: Vec<_> = number.edges().into_iter().filter(allowed).collect();
            memory.resize(memory.len().next_multiple_of(size_of::<[f64; 16]>()), 0);
            starts.push(memory.len());
            for element in 0..items * lanes.next_power_of_two() {
                let is_ordered = case.is_scalar() && index < 2 && element < edges.len().pow(2);
                let bits = match is_ordered && element < items * 7 / 8 {
                    true => edges[element / period % edges.len()],
                    false => Some(number.random(&mut random))
                        .filter(|bits| random.u8(..4) != 0 && allowed(bits))
                        .unwrap_or_else(|| edges[random.usize(..edges.len())]),
                };
                memory.extend(&bits.to_le_bytes()[..number.bytes()]);
            }
            period = edges.len();
        }
        Placed { case, starts, items }
    }

    /// The statement for PoCL.
    pub fn reference(&self) -> String {
        let Some(lanes) = self.case.lanes_apart() else {
            return self.call(Half::AsFloat, |column| column);
        };
        // As columns of scalars, the same memory has a work-item's lanes at consecutive indices.
        let call = self.call(Half::AsFloat, |column| Column { lanes: 1, ..column });
        format!("for (size_t first = i * {lanes}, i = first; i < first + {lanes}; i++) {call}")
    }

    /// The statement for the runner.
    pub fn statement(&self) -> String {
        self.call(Half::Native, |column| column)
    }

    fn call(&self, half: Half, view: fn(Column) -> Column) -> String {
        let (mut starts, mut arguments) = (self.starts.iter().copied(), Vec::new());
        let (mut before, mut after) = (String::new(), String::new());
        for &parameter in &self.case.parameters {
            let start = parameter.column().and_then(|_| starts.next()).unwrap_or_default();
            arguments.push(match parameter {
                Parameter::Value(column) => view(column).load(start, half),
                Parameter::Cell(column) => {
                    let column = view(column);
                    let value = column.load(start, half);
                    before = format!("private {} cell = {value};", column.spelling(half));
                    after = column.store(start, half, "cell", "");
                    "&cell".to_owned()
                }
                Parameter::Object(_, ty) => format!("(global {ty} *)(memory + {start}) + i"),
                Parameter::Array(column) => column.elements(start),
                Parameter::Text(text) => text.to_owned(),
            });
        }
        let (name, rounding) = self.function(half);
        let call = format!("{name}({})", arguments.join(", "));
        let statement = match self.case.result.zip(starts.next()) {
            Some((result, start)) => view(result).store(start, half, &call, rounding),
            None => call + ";",
        };
        format!("{{ {before} {statement} {after} }}\n")
    }

    /// The name to call, and how to round its result when that is stored as `half`.
    fn function(&self, half: Half) -> (String, &str) {
        let name = self.case.name;
        match name.strip_prefix("convert_half").filter(|_| half == Half::AsFloat) {
            Some(rest) => {
                let (lanes, rounding) = rest.split_at(rest.find('_').unwrap_or(rest.len()));
                (format!("convert_double{lanes}"), rounding)
            }
            None => (name.to_owned(), ""),
        }
    }

    /// Describes the first values that differ, and counts the others.
    pub fn difference(&self, inputs: &[u8], expected: &[u8], found: &[u8]) -> Option<String> {
        let columns: Vec<_> = self.case.columns().zip(self.starts.iter().copied()).collect();
        let read = |memory: &[u8], (column, start): (Column, usize), item: usize, lane: usize| {
            let index = item * column.lanes.next_power_of_two() + lane % column.lanes;
            column.number.read(&memory[start + index * column.number.bytes()..])
        };
        let places = columns.iter().flat_map(|&column| {
            (0..self.items * column.0.lanes)
                .map(move |at| (column, at / column.0.lanes, at % column.0.lanes))
        });
        let mut wrong = places.filter(|&(column, item, lane)| {
            let [expected, found] = [expected, found].map(|it| read(it, column, item, lane));
            let argument = columns[0].0.number.value(read(inputs, columns[0], item, lane));
            !self.case.rule.agrees(column.0.number, expected, found)
                && !is_wrong_in_pocl(self.case.name, argument, lane)
        });
        let show = |(column, item, lane): ((Column, usize), usize, usize)| {
            let text = |memory, column: (Column, usize)| {
                format!("{:?}", column.0.number.value(read(memory, column, item, lane)))
            };
            let arguments = &columns[..columns.len() - self.case.result.iter().len()];
            let arguments: Vec<_> = arguments.iter().map(|&it| text(inputs, it)).collect();
            let (found, expected) = (text(found, column), text(expected, column));
            format!("({}) gives {found}, PoCL {expected}", arguments.join(", "))
        };
        let first: Vec<_> = wrong.by_ref().take(SHOWN).map(show).collect();
        let (signature, more) = (&self.case.signature, wrong.count());
        (!first.is_empty()).then(|| format!("{signature}: {}; {more} more", first.join("; ")))
    }
}
