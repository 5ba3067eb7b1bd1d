//! Calls under an execution mask. Lanes with different callees take turns.

use std::ops::Range;

use super::{Call, Callee, Function, Program, Step, Stop, Wave};
use crate::memory::{FUNCTION_SPACING, FUNCTIONS_START};
use crate::messages::{NotAFunction, StackOverflow, WrongSignature};
use crate::value::{Lanes, Register, Row, blend};

const DEEPEST_CALL: usize = 1 << 14;

/// The rows that recursion may save, which is 4 MiB for each lane of a wave of 32.
const MOST_SAVED: usize = 1 << 20;

/// A wave's calls that have not returned.
pub(super) struct Calls {
    frames: Vec<Frame>,
    /// For each function, its calls that have not returned.
    depths: Vec<u32>,
    /// The registers of functions that have been entered again.
    saved: Vec<Row>,
    /// Arguments or results on their way, which may be in the registers that they are going to.
    passed: Vec<Row>,
}

struct Frame {
    step: usize,
    function: usize,
    /// The lanes that were active at the call, those that run this callee, and those that have
    /// another callee yet to run.
    all: Lanes,
    entered: Lanes,
    others: Lanes,
    floor: usize,
    stack_top: u32,
}

impl Calls {
    pub fn new(program: &Program) -> Calls {
        let (frames, saved, passed) = Default::default();
        Calls { frames, depths: vec![0; program.functions.len()], saved, passed }
    }

    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    /// The steps of the calls in progress, outermost first.
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.frames.iter().map(|frame| frame.step)
    }
}

impl Wave<'_> {
    /// Enters the callee of the first of `remaining`, with the lanes that share it.
    pub(super) fn call(&mut self, call: &Call, all: Lanes, remaining: Lanes) -> Result<(), Stop> {
        let (index, entered) = self.choose_callee(call, remaining)?;
        let function = &self.dispatch.program.functions[index];
        self.check_call(call, function, entered)?;
        let state = &mut *self.state;
        let (control, registers) = (&mut state.control, &mut state.registers);
        for (half, mask) in entered.halves() {
            let rows = registers.half(half);
            if control.calls.depths[index] != 0 {
                control.calls.saved.extend_from_slice(&rows[indices(&function.registers)]);
            }
            control.calls.passed.clear();
            control.calls.passed.extend(call.arguments.iter().map(|&from| rows[from as usize]));
            receive(&mut rows[indices(&function.parameters)], &control.calls.passed, mask);
        }
        control.calls.depths[index] += 1;
        let floor = control.enter_call();
        control.calls.frames.push(Frame {
            step: control.step,
            function: index,
            all,
            entered,
            others: remaining.without(entered),
            floor,
            stack_top: state.stack.top(),
        });
        (control.step, control.active) = (function.entry as usize, entered);
        Ok(())
    }

    fn choose_callee(&mut self, call: &Call, lanes: Lanes) -> Result<(usize, Lanes), Stop> {
        let pointer = match call.callee {
            Callee::Direct(index) => return Ok((index, lanes)),
            Callee::Indirect(pointer) => pointer,
        };
        let address = self.pointer(pointer, lanes.first()).address;
        let lanes = lanes.those(|lane| self.pointer(pointer, lane).address == address);
        let offset = address.wrapping_sub(FUNCTIONS_START);
        let index = (offset / FUNCTION_SPACING) as usize;
        // Function 0 is the kernel.
        let is_callable = (1..self.dispatch.program.functions.len()).contains(&index);
        if !is_callable || !offset.is_multiple_of(FUNCTION_SPACING) {
            return Err(self.fault(lanes, |_, item| NotAFunction { item, address }));
        }
        Ok((index, lanes))
    }

    fn check_call(&mut self, call: &Call, function: &Function, lanes: Lanes) -> Result<(), Stop> {
        // As on the hardware, spare arguments and an unused result do no harm.
        if call.arguments.len() < function.parameters.len()
            || call.result.len() > function.result.len()
        {
            let function = function.name.clone();
            return Err(self.fault(lanes, |_, item| WrongSignature { item, function }));
        }
        let calls = &self.state.control.calls;
        if calls.frames.len() == DEEPEST_CALL || calls.saved.len() > MOST_SAVED {
            let limit = format!("{} nested calls", calls.frames.len());
            return Err(self.fault(lanes, |_, item| StackOverflow { item, limit }));
        }
        Ok(())
    }

    /// Returns from the innermost call, all of whose lanes have come to its end.
    pub(super) fn finish_call(&mut self) -> Result<(), Stop> {
        let frame = self.state.control.calls.frames.pop().expect("a call is in progress");
        let program = self.dispatch.program;
        let function = &program.functions[frame.function];
        let Step::Call(call) = &program.code.steps[frame.step] else {
            unreachable!("only a call makes a frame")
        };
        let state = &mut *self.state;
        let (control, registers) = (&mut state.control, &mut state.registers);
        control.calls.depths[frame.function] -= 1;
        for (half, mask) in frame.entered.halves().rev() {
            let rows = registers.half(half);
            control.calls.passed.clear();
            control.calls.passed.extend_from_slice(&rows[indices(&function.result)]);
            if control.calls.depths[frame.function] != 0 {
                let start = control.calls.saved.len() - function.registers.len();
                rows[indices(&function.registers)].copy_from_slice(&control.calls.saved[start..]);
                control.calls.saved.truncate(start);
            }
            receive(&mut rows[indices(&call.result)], &control.calls.passed, mask);
        }
        if !state.marks.is_empty() {
            // After recursion, these registers hold an outer call's values again.
            state.marks.clear(function.registers.clone(), frame.entered);
        }
        state.stack.restore(frame.stack_top, frame.entered);
        control.leave_call(frame.floor);
        (control.step, control.active) = (frame.step, frame.all);
        if !frame.others.is_empty() {
            return self.call(call, frame.all, frame.others);
        }
        control.step += 1;
        Ok(())
    }
}

fn indices(registers: &Range<Register>) -> Range<usize> {
    registers.start as usize..registers.end as usize
}

fn receive(to: &mut [Row], from: &[Row], mask: u32) {
    to.iter_mut().zip(from).for_each(|(to, from)| blend(to, from, mask));
}
