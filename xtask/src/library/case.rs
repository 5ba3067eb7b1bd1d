//! One overload as a statement of a kernel, with a column of memory for each value.

use amdcc_builtins::library::Overload;
use amdcc_builtins::{AddressSpace, NamedType, Scalar, Type};
use fastrand::Rng;

use super::number::Number;
use super::rule::{Rule, is_wrong_in_pocl};

/// Families that PoCL lacks, or whose results are not a function of one work-item's arguments.
const LEFT_OUT: [&str; 8] =
    ["amd_", "async_", "get_", "prefetch", "printf", "sub_group_", "to_", "work_group_"];

/// Functions whose `half` form is not their `float` form, rounded.
const OF_BITS: [&str; 9] =
    ["bitselect", "fma", "fract", "isnormal", "nan", "nextafter", "select", "shuffle", "shuffle2"];

/// How many of the values that differ are described.
const SHOWN: usize = 3;

pub struct Case {
    pub name: &'static str,
    pub signature: String,
    parameters: Vec<Parameter>,
    result: Option<Column>,
    rule: Rule,
}

#[derive(Clone, Copy)]
enum Parameter {
    Value(Column),
    /// A pointer to the work-item's own atomic object, which has this type.
    Object(Column, Type),
    /// A pointer to a private copy of the work-item's value, which is stored back.
    Cell(Column),
    /// A pointer to the whole column, for `vload` and `vstore`.
    Array(Column),
    Text(&'static str),
}

/// A value for each work-item.
#[derive(Clone, Copy)]
struct Column {
    number: Number,
    lanes: usize,
}

/// How a kernel computes with `half`, which PoCL can only load and store.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Half {
    Native,
    AsFloat,
}

impl Case {
    /// `None` if it cannot be compared.
    pub fn new(name: &'static str, overload: Overload) -> Option<Case> {
        let result = Column::of(overload.result());
        let lanes = overload.parameters().filter_map(Column::of).chain(result).map(|it| it.lanes);
        let (lanes, is_transfer) = (lanes.max().unwrap_or(1), name.starts_with('v'));
        let parameter = |ty| match ty {
            Type::Named(NamedType::SizeT) => Some(Parameter::Text("i")),
            Type::Named(NamedType::MemoryOrder) => Some(Parameter::Text("memory_order_relaxed")),
            Type::Named(NamedType::MemoryScope) => Some(Parameter::Text("memory_scope_device")),
            Type::Pointer(pointer)
                if matches!(pointer.space, AddressSpace::Global | AddressSpace::Generic) =>
            {
                let (pointee, column) = (pointer.pointee(), Column::of(pointer.pointee())?);
                let array = Parameter::Array(Column { lanes: lanes.next_power_of_two(), ..column });
                Some(match (is_transfer, pointer.is_volatile) {
                    (true, _) => array,
                    (_, true) => Parameter::Object(column, pointee),
                    _ => Parameter::Cell(column),
                })
            }
            _ => Column::of(ty).map(Parameter::Value),
        };
        let parameters = overload.parameters().map(parameter).collect::<Option<Vec<_>>>()?;
        let first = parameters.iter().find_map(|it| it.column())?;
        let types: Vec<_> = overload.parameters().map(|ty| ty.to_string()).collect();
        let signature = format!("{name}({})", types.join(", "));
        let rule = Rule::of(name, first.number, lanes, result.map(|it| it.number));
        let case = Case { name, signature, parameters, result, rule };
        let needs_half = case.columns().any(Column::is_half)
            && (OF_BITS.contains(&name) || is_transfer && !name.contains("half"));
        let is_extension = name.starts_with("atomic_fetch") && first.number.is_float();
        let is_left_out = LEFT_OUT.iter().any(|it| name.starts_with(it));
        (!needs_half && !is_extension && !is_left_out).then_some(case)
    }

    pub fn is_scalar(&self) -> bool {
        self.columns().all(|column| column.lanes == 1)
    }

    /// Appends its columns to `memory`. The first work-items get all pairs of edge values.
    pub fn place(&self, items: usize, memory: &mut Vec<u8>) -> Placed<'_> {
        let seed = self
            .signature
            .bytes()
            .fold(super::SEED, |seed, it| seed.rotate_left(5) ^ u64::from(it));
        let (mut random, mut starts, mut period) = (Rng::with_seed(seed), Vec::new(), 1);
        for (index, Column { number, lanes }) in self.columns().enumerate() {
            let is_result = index >= self.parameters.len();
            let allowed = |&bits: &u64| is_result || self.rule.allows(index, number.value(bits));
            let edges: Vec<_> = number.edges().into_iter().filter(allowed).collect();
            memory.resize(memory.len().next_multiple_of(size_of::<[f64; 16]>()), 0);
            starts.push(memory.len());
            for element in 0..items * lanes.next_power_of_two() {
                let is_ordered = self.is_scalar() && index < 2 && element < edges.len().pow(2);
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
        Placed { case: self, starts, items }
    }

    /// The result's comes last.
    fn columns(&self) -> impl Iterator<Item = Column> {
        self.parameters.iter().filter_map(|it| it.column()).chain(self.result)
    }
}

impl Parameter {
    fn column(self) -> Option<Column> {
        match self {
            Parameter::Value(column)
            | Parameter::Object(column, _)
            | Parameter::Cell(column)
            | Parameter::Array(column) => Some(column),
            Parameter::Text(_) => None,
        }
    }
}

impl Column {
    fn of(ty: Type) -> Option<Column> {
        match ty {
            Type::Scalar(Scalar::Bool) => Some(Column { number: Number(Scalar::UChar), lanes: 1 }),
            Type::Scalar(it) | Type::Atomic(it) => Some(Column { number: Number(it), lanes: 1 }),
            Type::Vector(it, lanes) => Some(Column { number: Number(it), lanes: lanes.into() }),
            _ => None,
        }
    }

    fn is_half(self) -> bool {
        self.number.0 == Scalar::Half
    }

    /// As in the name of a vector type.
    fn suffix(self) -> String {
        if self.lanes == 1 { String::new() } else { self.lanes.to_string() }
    }

    fn spelling(self, half: Half) -> String {
        let is_widened = self.is_half() && half == Half::AsFloat;
        let element = if is_widened { Scalar::Float } else { self.number.0 };
        format!("{}{}", Type::Scalar(element), self.suffix())
    }

    fn elements(self, start: usize) -> String {
        format!("(global {} *)(memory + {start})", Type::Scalar(self.number.0))
    }

    fn own(self, start: usize) -> String {
        format!("((global {} *)(memory + {start}))[i]", self.spelling(Half::Native))
    }

    fn load(self, start: usize, half: Half) -> String {
        if !self.is_half() || half == Half::Native {
            return self.own(start);
        }
        format!("vload{}(i, {})", self.half_form(), self.elements(start))
    }

    fn store(self, start: usize, half: Half, value: &str, rounding: &str) -> String {
        match (half, self.is_half()) {
            (Half::AsFloat, true) => {
                format!(
                    "vstore{}{rounding}({value}, i, {});",
                    self.half_form(),
                    self.elements(start)
                )
            }
            // A comparison of floats gives wider lanes than one of halves.
            (Half::AsFloat, _) if self.number.0 == Scalar::Short => {
                format!("{} = convert_short{}({value});", self.own(start), self.suffix())
            }
            _ => format!("{} = {value};", self.own(start)),
        }
    }

    fn half_form(self) -> String {
        if self.lanes == 1 { "_half".to_owned() } else { format!("a_half{}", self.lanes) }
    }
}

pub struct Placed<'a> {
    case: &'a Case,
    /// Of each column in memory.
    starts: Vec<usize>,
    items: usize,
}

impl Placed<'_> {
    pub fn statement(&self, half: Half) -> String {
        let (mut starts, mut arguments) = (self.starts.iter().copied(), Vec::new());
        let (mut before, mut after) = (String::new(), String::new());
        for &parameter in &self.case.parameters {
            let start = parameter.column().and_then(|_| starts.next()).unwrap_or_default();
            arguments.push(match parameter {
                Parameter::Value(column) => column.load(start, half),
                Parameter::Cell(column) => {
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
            Some((result, start)) => result.store(start, half, &call, rounding),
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
