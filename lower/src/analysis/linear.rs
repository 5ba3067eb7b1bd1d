//! A 32-bit integer as a sum of multiples of other values, and a constant.

use amdcc_llvm::ir::{Opcode::*, Value};

use super::KnownAlignment;

/// How many operations deep an expression is read.
const DEPTH: u32 = 10;

#[derive(Clone, Debug, Default)]
pub(crate) struct Linear<'m> {
    /// Each value once, with its factor.
    pub terms: Vec<(Value<'m>, i32)>,
    pub constant: i32,
}

impl<'m> Linear<'m> {
    /// `value` as the instruction `at` sees it.
    pub(crate) fn of(value: Value<'m>, at: Value<'m>, known: &mut KnownAlignment<'m>) -> Self {
        let (mut sum, mut pending) = (Linear::default(), vec![(value, 1i32, DEPTH)]);
        while let Some((value, factor, depth)) = pending.pop() {
            if let Some(number) = value.as_integer() {
                sum.constant = sum.constant.wrapping_add(factor.wrapping_mul(number as i32));
            } else if let Some(parts) = addends(value, at, known).filter(|_| depth > 0) {
                pending.extend(
                    parts.into_iter().map(|(it, own)| (it, factor.wrapping_mul(own), depth - 1)),
                );
            } else if let Some((_, earlier)) = sum.terms.iter_mut().find(|it| it.0 == value) {
                *earlier = earlier.wrapping_add(factor);
            } else {
                sum.terms.push((value, factor));
            }
        }
        sum.terms.retain(|&(_, factor)| factor != 0);
        sum
    }

    /// Whether the two differ only in their constants.
    pub(crate) fn has_terms_of(&self, other: &Linear<'m>) -> bool {
        self.terms.len() == other.terms.len()
            && self.terms.iter().all(|it| other.terms.contains(it))
    }

    /// Whether it may be `number` with no product overflowing, going by its factors alone.
    pub(crate) fn may_be(
        &self,
        number: i32,
        at: Value<'m>,
        known: &mut KnownAlignment<'m>,
    ) -> bool {
        let step = |&(value, factor): &(Value<'m>, i32)| {
            u64::from(factor.unsigned_abs()) * u64::from(known.of(value, at).bytes())
        };
        let period = self.terms.iter().map(step).fold(0, gcd);
        u64::from(number.abs_diff(self.constant)).is_multiple_of(period)
    }
}

/// What `value` is the sum of in its low 32 bits, each with a factor.
fn addends<'m>(
    value: Value<'m>,
    at: Value<'m>,
    known: &mut KnownAlignment<'m>,
) -> Option<Vec<(Value<'m>, i32)>> {
    let (opcode, first) = (value.opcode()?, value.operand(0)?);
    first.ty().integer_bits().filter(|&bits| bits >= 32)?;
    let constant = || value.operand(1)?.as_integer();
    Some(match opcode {
        LLVMTrunc | LLVMZExt | LLVMSExt if value.ty().integer_bits()? >= 32 => vec![(first, 1)],
        LLVMAdd => vec![(first, 1), (value.operand(1)?, 1)],
        LLVMSub => vec![(first, 1), (value.operand(1)?, -1)],
        LLVMMul => vec![(first, constant()? as i32)],
        LLVMShl => vec![(first, 1i32.checked_shl(constant()?.try_into().ok()?)?)],
        LLVMOr if constant()?.cast_unsigned() < known.of(first, at).bytes().into() => {
            vec![(first, 1), (value.operand(1)?, 1)]
        }
        _ => return None,
    })
}

pub(super) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
