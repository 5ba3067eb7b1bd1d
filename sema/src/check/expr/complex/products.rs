//! Multiplication and division of two complex numbers, with the infinities of C17 G.5.1.
//!
//! Clang leaves these to `__mulsc3` and `__divsc3`, which no device library has.

use crate::check::formula::{Formula, Pair};
use crate::tree::ArithmeticOp::{Add, Divide, Multiply, Subtract};
use crate::tree::CompareOp::{Equal, Greater, Less, NotEqual};
use crate::tree::ExprId;
use crate::tree::LogicalOp::{And, Or};
use crate::types::{FloatFormat, TypeId};

impl Formula<'_, '_> {
    pub(super) fn product(&mut self, z: Pair, w: Pair) -> Pair {
        let (plain, terms) = self.plain_product(z, w);
        let ty = self.checker.type_of(z[0]);
        if !self.checker.types().is_float(ty) {
            return plain;
        }
        let is_lost = self.is_lost(plain);
        self.unless(plain, is_lost, |this| {
            let [a, b, c, d] = [z, w, terms[0], terms[1]].map(|pair| this.is_infinite(pair));
            let causes = [this.join(Or, [a, b]), this.join(Or, [c, d])];
            let is_infinite = this.join(Or, causes);
            let directions = [this.direction(z, a), this.direction(w, b)];
            let (direction, _) = this.plain_product(directions[0], directions[1]);
            let [infinity, nan] = [f64::INFINITY, f64::NAN].map(|it| this.constant(it, ty));
            let size = this.choose(is_infinite, infinity, nan);
            this.scaled(direction, size)
        })
    }

    pub(super) fn quotient(&mut self, z: Pair, w: Pair) -> Pair {
        let ty = self.checker.type_of(z[0]);
        let (limit, step) = match self.checker.types().float_format(ty) {
            None => return self.plain_quotient(z, w),
            Some(FloatFormat::Single) => (55, 90),
            Some(FloatFormat::Double) => (450, 600),
            Some(FloatFormat::Half | FloatFormat::BFloat) => {
                let [z, w] =
                    [z, w].map(|pair| pair.map(|part| self.converted(part, TypeId::FLOAT)));
                return self.quotient(z, w).map(|part| self.converted(part, ty));
            }
        };
        let [above, below] = [z, w].map(|pair| self.scale_for(pair, limit, step));
        let (dividend, divisor) = (self.scaled(z, above), self.scaled(w, below));
        let quotient = self.plain_quotient(dividend, divisor);
        // The ratio of the scales may be out of range, so each is undone alone, unless they cancel.
        let (cancel, one) = (self.compare(Equal, above, below), self.constant(1.0, ty));
        let [above, below] = [above, below].map(|scale| self.choose(cancel, one, scale));
        let quotient = self.scaled(quotient, below).map(|part| self.apply(Divide, part, above));
        let is_lost = self.is_lost(quotient);
        self.unless(quotient, is_lost, |this| this.extreme_quotient(z, w))
    }

    /// Division by zero, of an infinity, or by one. Any other operands give NaN.
    fn extreme_quotient(&mut self, z: Pair, w: Pair) -> Pair {
        let ty = self.checker.type_of(z[0]);
        let [zero, infinity, nan] = [0.0, f64::INFINITY, f64::NAN].map(|it| self.constant(it, ty));
        let [a, b] = [z, w].map(|pair| self.is_infinite(pair));
        let [dividend, divisor] = [(z, a), (w, b)].map(|(pair, is_infinite)| {
            let direction = self.direction(pair, is_infinite);
            [0, 1].map(|at| self.choose(is_infinite, direction[at], pair[at]))
        });
        let conjugate = [divisor[0], self.negated(divisor[1])];
        let (direction, _) = self.plain_product(dividend, conjugate);
        let sizes = [self.choose(b, nan, infinity), self.choose(b, zero, nan)];
        let size = self.choose(a, sizes[0], sizes[1]);
        let limit = self.scaled(direction, size);
        let zeros = w.map(|part| self.compare(Equal, part, zero));
        let is_by_zero = self.join(And, zeros);
        self.unless(limit, is_by_zero, |this| z.map(|part| this.apply(Divide, part, w[0])))
    }

    /// The product, and the two terms of each of its parts.
    fn plain_product(&mut self, [a, b]: Pair, [c, d]: Pair) -> (Pair, [Pair; 2]) {
        let [ac, bd, ad, bc] =
            [(a, c), (b, d), (a, d), (b, c)].map(|(x, y)| self.apply(Multiply, x, y));
        ([self.apply(Subtract, ac, bd), self.apply(Add, ad, bc)], [[ac, bd], [ad, bc]])
    }

    fn plain_quotient(&mut self, [a, b]: Pair, [c, d]: Pair) -> Pair {
        let [ac, bd, bc, ad, cc, dd] = [(a, c), (b, d), (b, c), (a, d), (c, c), (d, d)]
            .map(|(x, y)| self.apply(Multiply, x, y));
        let norm = self.apply(Add, cc, dd);
        [self.apply(Add, ac, bd), self.apply(Subtract, bc, ad)]
            .map(|it| self.apply(Divide, it, norm))
    }

    pub(super) fn scaled(&mut self, pair: Pair, factor: ExprId) -> Pair {
        pair.map(|part| self.apply(Multiply, part, factor))
    }

    /// 1, or 2 to the power of plus or minus `step`: whichever brings the larger part to an exponent
    /// within about `limit` of 0, where squares neither overflow nor vanish.
    fn scale_for(&mut self, pair: Pair, limit: i32, step: i32) -> ExprId {
        let ty = self.checker.type_of(pair[0]);
        let [one, large, small, up, down] =
            [0, limit, -limit, step, -step].map(|power| self.constant(2f64.powi(power), ty));
        let sizes = pair.map(|part| self.magnitude(part));
        let (over, under) = (
            sizes.map(|it| self.compare(Greater, it, large)),
            sizes.map(|it| self.compare(Less, it, small)),
        );
        let (is_large, is_small) = (self.join(Or, over), self.join(And, under));
        let otherwise = self.choose(is_small, up, one);
        self.choose(is_large, down, otherwise)
    }

    fn magnitude(&mut self, part: ExprId) -> ExprId {
        let zero = self.zero(self.checker.type_of(part));
        let (is_negative, negated) = (self.compare(Less, part, zero), self.negated(part));
        self.choose(is_negative, negated, part)
    }

    /// Whether both parts are NaN.
    fn is_lost(&mut self, pair: Pair) -> ExprId {
        let nans = pair.map(|part| self.compare(NotEqual, part, part));
        self.join(And, nans)
    }

    fn is_infinite(&mut self, pair: Pair) -> ExprId {
        let infinity = self.constant(f64::INFINITY, self.checker.type_of(pair[0]));
        let infinite = pair.map(|part| {
            let size = self.magnitude(part);
            self.compare(Equal, size, infinity)
        });
        self.join(Or, infinite)
    }

    /// An infinite number as parts of -1, 0 or 1, and a finite one with 0 for a NaN.
    fn direction(&mut self, pair: Pair, is_infinite: ExprId) -> Pair {
        let ty = self.checker.type_of(pair[0]);
        let zero = self.zero(ty);
        pair.map(|part| {
            let [up, down] = [f64::INFINITY, f64::NEG_INFINITY].map(|end| {
                let end = self.constant(end, ty);
                let is_there = self.compare(Equal, part, end);
                self.converted(is_there, ty)
            });
            let (sign, is_nan) =
                (self.apply(Subtract, up, down), self.compare(NotEqual, part, part));
            let finite = self.choose(is_nan, zero, part);
            self.choose(is_infinite, sign, finite)
        })
    }
}
