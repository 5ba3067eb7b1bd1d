//! One overload that can be compared, with a column of memory for each value.

use amdcc_builtins::library::Overload;
use amdcc_builtins::{AddressSpace, NamedType, Type};

use super::column::Column;
use super::rule::Rule;

/// Families that PoCL lacks, or whose results are not a function of one work-item's arguments.
const LEFT_OUT: [&str; 8] =
    ["amd_", "async_", "get_", "prefetch", "printf", "sub_group_", "to_", "work_group_"];

/// Functions whose `half` form is not their `float` form, rounded.
const OF_BITS: [&str; 9] =
    ["bitselect", "fma", "fract", "isnormal", "nan", "nextafter", "select", "shuffle", "shuffle2"];

/// PoCL 3.1 gets these wrong from `double8` on: its `pow(0.25, 0.17)` may be infinite. So there the
/// reference is its scalar overload on each lane.
const WRONG_WHEN_WIDE: [&str; 8] =
    ["fmod", "frexp", "pow", "pown", "powr", "remainder", "remquo", "rootn"];

pub struct Case {
    pub name: &'static str,
    pub signature: String,
    pub parameters: Vec<Parameter>,
    pub result: Option<Column>,
    pub rule: Rule,
}

#[derive(Clone, Copy)]
pub enum Parameter {
    Value(Column),
    /// A pointer to the work-item's own atomic object, which has this type.
    Object(Column, Type),
    /// A pointer to a private copy of the work-item's value, which is stored back.
    Cell(Column),
    /// A pointer to the whole column, for `vload` and `vstore`.
    Array(Column),
    Text(&'static str),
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
                if matches!(pointer.space, Some(AddressSpace::Global | AddressSpace::Generic)) =>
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

    /// The lanes for which the reference calls the scalar overload, if it must.
    pub fn lanes_apart(&self) -> Option<usize> {
        let Column { number, lanes } = self.columns().next()?;
        (WRONG_WHEN_WIDE.contains(&self.name) && number.bytes() == 8 && lanes >= 8).then_some(lanes)
    }

    pub fn is_scalar(&self) -> bool {
        self.columns().all(|column| column.lanes == 1)
    }

    /// The result's comes last.
    pub fn columns(&self) -> impl Iterator<Item = Column> {
        self.parameters.iter().filter_map(|it| it.column()).chain(self.result)
    }
}

impl Parameter {
    pub fn column(self) -> Option<Column> {
        match self {
            Parameter::Value(column)
            | Parameter::Object(column, _)
            | Parameter::Cell(column)
            | Parameter::Array(column) => Some(column),
            Parameter::Text(_) => None,
        }
    }
}
