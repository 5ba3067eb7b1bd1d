//! Orderings and scopes, which are constants in an instruction but need not be in the source.
//!
//! For one that is known only at run time there is a `switch` over an instruction for each value,
//! which the optimizer folds after inlining.

use std::ops::RangeInclusive;

use amdcc_builtins::MemoryOrder;
use amdcc_sema::tree::ExprId;
use inkwell::AtomicOrdering;

use super::Body;
use crate::constants::integer;
use crate::{IrValue, Result};

#[derive(Clone, Copy)]
pub(super) enum Choice<'ctx> {
    Known(i128),
    AtRunTime(IrValue<'ctx>),
}

impl Choice<'_> {
    pub fn of(order: MemoryOrder) -> Self {
        Choice::Known(order as i128)
    }
}

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn choice(&mut self, argument: ExprId) -> Result<Choice<'ctx>> {
        match self.unit.evaluate_integer(argument) {
            Some(known) => Ok(Choice::Known(known)),
            None => self.scalar(argument).map(Choice::AtRunTime),
        }
    }

    /// Runs `emit` for each case that `choice` may select. The last case is the default.
    pub(super) fn dispatch<T: Copy>(
        &mut self,
        choice: Option<Choice<'ctx>>,
        cases: &[(RangeInclusive<i128>, T)],
        emit: &mut dyn FnMut(&mut Self, T) -> Result<Option<IrValue<'ctx>>>,
    ) -> Result<Option<IrValue<'ctx>>> {
        let default = cases.len() - 1;
        let value = match choice {
            None => return emit(self, cases[default].1),
            Some(Choice::Known(known)) => {
                let found = cases.iter().position(|(numbers, _)| numbers.contains(&known));
                return emit(self, cases[found.unwrap_or(default)].1);
            }
            Some(Choice::AtRunTime(value)) => value,
        };
        let labels: Vec<_> = cases.iter().map(|_| self.builder.label()).collect();
        let listed = cases[..default].iter().zip(&labels).flat_map(|((numbers, _), &label)| {
            numbers
                .clone()
                .map(move |number| (integer(value.into_int_value().get_type(), number), label))
        });
        self.builder.switch(value, &listed.collect::<Vec<_>>(), labels[default]);
        let (end, mut results) = (self.builder.label(), Vec::new());
        for (&(_, case), label) in cases.iter().zip(labels) {
            self.builder.bind(label);
            results.extend(emit(self, case)?.map(|result| (result, self.builder.block())));
            self.builder.jump(end);
        }
        self.builder.bind(end);
        Ok(results
            .first()
            .map(|(first, _)| self.builder.phi(first.get_type(), &results).as_basic_value()))
    }
}

pub(super) fn cases(orders: &[MemoryOrder]) -> Vec<(RangeInclusive<i128>, MemoryOrder)> {
    orders.iter().map(|&order| (order.numbers(), order)).collect()
}

pub(super) fn ordering(order: MemoryOrder) -> AtomicOrdering {
    match order {
        MemoryOrder::Relaxed => AtomicOrdering::Monotonic,
        MemoryOrder::Acquire => AtomicOrdering::Acquire,
        MemoryOrder::Release => AtomicOrdering::Release,
        MemoryOrder::AcquireRelease => AtomicOrdering::AcquireRelease,
        MemoryOrder::Sequential => AtomicOrdering::SequentiallyConsistent,
    }
}
