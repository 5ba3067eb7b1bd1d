//! What the meaning of an instruction or a function is written with.
//!
//! Whoever knows what a function means gets an [`Operation`], looks at its operands once, and adds
//! closures that run for each wave. From the simplest to the most general:
//!
//! | Method | The closure gets | Example |
//! | --- | --- | --- |
//! | [`floats`](Operation::floats) | each element as `f64`, whatever its type | `op.floats(\|[x]\| libm::sin(x))` |
//! | [`signed`](Operation::signed), [`unsigned`](Operation::unsigned) | each element in 128 bits | `op.signed(\|[a, b], _bits\| (a + b) >> 1)` |
//! | [`map`](Operation::map) | each element as the types that it names | `op.map(\|x: f32, n: i32\| libm::ldexpf(x, n))` |
//! | [`vectorized`](Operation::vectorized) | the same, for inactive lanes too; fastest | `op.vectorized(\|a: u32, b: u32\| a & b)` |
//! | [`produce`](Operation::produce) | the wave and a lane, and gives the result's bits | `op.produce(\|wave, lane\| wave.global_id(0, lane))` |
//! | [`uniform`](Operation::uniform) | the wave, likewise | `op.uniform(\|wave\| wave.active().0)` |
//! | [`each_lane`](Emitter::each_lane) | the wave and a lane | memory, several results |
//! | [`act`](Emitter::act) | the wave | cross-lane operations |
//! | [`meet`](Emitter::meet) | all waves of the group | barriers, work-group functions |
//!
//! The first four work on vectors too, and repeat a scalar argument for each element. A result
//! never shares a register with an argument.

mod emitter;
mod memory;
mod registers;

use std::ops::{Deref, DerefMut};

use amdcc_builtins::Target;
use amdcc_llvm::ir;

pub(crate) use self::emitter::Emitter;
use self::emitter::{check_elementwise, element_registers};
use self::memory::check_pointer;
use crate::run::{PointerOperand, Wave};
use crate::value::{Element, LaneFunction, Lanes, Operand, ROW_LANES, Rounding, blend};

pub(crate) type Decoded<T = ()> = Result<T, Unsupported>;

/// Why an instruction cannot be run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Unsupported {
    /// No operation has this name, or it does not take these types. The message names it.
    Operation,
    /// Completes the sentence "... cannot be run on the CPU".
    Because(String),
    Undefined(String),
}

/// Of the answers of several families of functions, the first that is not [`Unsupported::Operation`].
pub(crate) fn first_that_knows(mut answers: impl Iterator<Item = Decoded>) -> Decoded {
    let known = answers.find(|answer| *answer != Err(Unsupported::Operation));
    known.unwrap_or(Err(Unsupported::Operation))
}

/// Dereferences to the [`Emitter`].
pub(crate) struct Operation<'a> {
    pub emitter: &'a mut Emitter,
    /// A struct gives one for each field. Metadata gives one with no elements.
    pub arguments: Vec<Operand>,
    /// Likewise. There is none for `void`.
    pub results: Vec<Operand>,
    /// For each argument, the pointer that it was computed from, or else itself.
    pub origins: Vec<Operand>,
    pub instruction: ir::Value<'a>,
    pub target: &'a Target,
}

impl Operation<'_> {
    /// The arguments, if there are `N`.
    pub fn arguments<const N: usize>(&self) -> Decoded<[Operand; N]> {
        self.arguments[..].try_into().map_err(|_| Unsupported::Operation)
    }

    /// The results, if there are `N`.
    pub fn results<const N: usize>(&self) -> Decoded<[Operand; N]> {
        self.results[..].try_into().map_err(|_| Unsupported::Operation)
    }

    pub fn result(&self) -> Decoded<Operand> {
        self.results().map(|[result]| result)
    }

    /// The instruction's operand `index`, if it is an integer constant; sign-extended.
    pub fn immediate(&self, index: usize) -> Decoded<i64> {
        self.instruction
            .operand(index)
            .and_then(ir::Value::as_integer)
            .ok_or(Unsupported::Operation)
    }

    pub fn pointer(&self, index: usize) -> Decoded<PointerOperand> {
        let &address = self.arguments.get(index).ok_or(Unsupported::Operation)?;
        check_pointer(address).map(|()| PointerOperand { address, origin: self.origins[index] })
    }

    /// A part of this operation, with operands of its own.
    pub fn with(&mut self, result: Operand, arguments: &[Operand]) -> Operation<'_> {
        Operation {
            emitter: self.emitter,
            arguments: arguments.to_vec(),
            results: vec![result],
            origins: arguments.to_vec(),
            ..*self
        }
    }

    /// The result is rounded once, to its own type.
    pub fn floats<const N: usize>(&mut self, function: fn([f64; N]) -> f64) -> Decoded {
        let (arguments, result) = self.elementwise::<N>(|it| it.scalar.is_float())?;
        self.each_element(result, move |wave, lane, index| {
            let value = function(arguments.map(|it| wave.float(it.element(index), lane)));
            wave.set_float(result.element(index), lane, value);
        })
    }

    /// The same for a function of a float and an integer, such as `ldexp`.
    pub fn float_with_integer(&mut self, function: fn(f64, i32) -> f64) -> Decoded {
        let ([x, n], result) = self.elementwise(|_| true)?;
        self.each_element(result, move |wave, lane, index| {
            let n = wave.signed(n.element(index), lane).clamp(i32::MIN.into(), i32::MAX.into());
            let value = function(wave.float(x.element(index), lane), n as i32);
            wave.set_float(result.element(index), lane, value);
        })
    }

    /// From one floating-point type to another.
    pub fn round(&mut self, to: Operand, from: Operand, rounding: Rounding) -> Decoded {
        self.each_element(to, move |wave, lane, index| {
            let bits = rounding.narrow(to.scalar, wave.float(from.element(index), lane));
            wave.set_bits(to.element(index), lane, bits.into());
        })
    }

    /// `function` also gets the first argument's bits. Its result is cut to the result's width.
    pub fn signed<const N: usize>(&mut self, function: fn([i128; N], u32) -> i128) -> Decoded {
        let (arguments, result) = self.elementwise::<N>(|it| it.scalar.bits() <= 128)?;
        self.each_element(result, move |wave, lane, index| {
            let values = arguments.map(|it| wave.signed(it.element(index), lane));
            let value = function(values, arguments[0].scalar.bits());
            wave.set_bits(result.element(index), lane, value.cast_unsigned());
        })
    }

    pub fn unsigned<const N: usize>(&mut self, function: fn([u128; N], u32) -> u128) -> Decoded {
        let (arguments, result) = self.elementwise::<N>(|it| it.scalar.bits() <= 128)?;
        self.each_element(result, move |wave, lane, index| {
            let values = arguments.map(|it| wave.unsigned(it.element(index), lane));
            let value = function(values, arguments[0].scalar.bits());
            wave.set_bits(result.element(index), lane, value);
        })
    }

    pub fn map<A: 'static, F: LaneFunction<A>>(&mut self, function: F) -> Decoded {
        let (arguments, result) = (self.arguments.clone(), self.result()?);
        check_elementwise(result, F::Output::WORDS, &arguments, F::WORDS)?;
        self.each_element(result, move |wave, lane, index| {
            let inputs =
                F::inputs(wave.half(lane / ROW_LANES), &element_registers(&arguments, index));
            let value = function.apply(&inputs, lane % ROW_LANES);
            wave.set(result.element(index), lane, value);
        })
    }

    /// See [`Emitter::sweep`].
    pub fn vectorized<A: 'static, F: LaneFunction<A>>(&mut self, function: F) -> Decoded {
        let result = self.result()?;
        self.emitter.sweep(result, &self.arguments, function)
    }

    /// Sets a scalar result to the bits that `function` gives for each lane.
    pub fn produce<T: Into<u128>>(
        &mut self,
        function: impl Fn(&Wave, usize) -> T + Send + Sync + 'static,
    ) -> Decoded {
        let result = self.result()?;
        if result.scalar.bits() > 64 {
            return self.each_element(result.element(0), move |wave, lane, _| {
                let bits = function(wave, lane).into();
                wave.set_bits(result, lane, bits);
            });
        }
        let used = result.scalar.mask() as u64;
        self.act(move |wave| {
            for (half, mask) in wave.active().halves() {
                let mut rows = [[0; ROW_LANES]; 2];
                for lane in Lanes::in_half(half, mask) {
                    let bits = function(wave, lane).into() as u64 & used;
                    (0..2).for_each(|word| rows[word][lane % ROW_LANES] = bits.word(word));
                }
                for (register, row) in result.element(0).registers().zip(&rows) {
                    blend(&mut wave.half(half)[register as usize], row, mask);
                }
            }
            Ok(())
        })
    }

    /// The same for a result that all lanes share.
    pub fn uniform<T: Into<u128>>(
        &mut self,
        function: impl Fn(&Wave) -> T + Send + Sync + 'static,
    ) -> Decoded {
        let result = self.result()?;
        let mask = result.scalar.mask();
        self.act(move |wave| {
            let (bits, lanes) = (function(wave).into() & mask, wave.active());
            for (word, register) in (0..).zip(result.registers()) {
                wave.broadcast(register, bits.unbounded_shr(32 * word) as u32, lanes);
            }
            Ok(())
        })
    }

    /// Adds a step that runs for each active lane and each index of an element of `vector`.
    pub fn each_element(
        &mut self,
        vector: Operand,
        action: impl Fn(&mut Wave, usize, u32) + Send + Sync + 'static,
    ) -> Decoded {
        self.act(move |wave| {
            for index in 0..vector.len {
                wave.active().into_iter().for_each(|lane| action(wave, lane, index));
            }
            Ok(())
        })
    }

    /// The arguments and the result, if `suits` each and their lengths agree.
    pub fn elementwise<const N: usize>(
        &self,
        suits: fn(&Operand) -> bool,
    ) -> Decoded<([Operand; N], Operand)> {
        let (arguments, result) = (self.arguments::<N>()?, self.result()?);
        let fits = |it: &Operand| suits(it) && (it.len == 1 || it.len == result.len);
        let all_fit = arguments.iter().all(fits) && fits(&result);
        if all_fit { Ok((arguments, result)) } else { Err(Unsupported::Operation) }
    }
}

impl Deref for Operation<'_> {
    type Target = Emitter;

    fn deref(&self) -> &Emitter {
        self.emitter
    }
}

impl DerefMut for Operation<'_> {
    fn deref_mut(&mut self) -> &mut Emitter {
        self.emitter
    }
}
