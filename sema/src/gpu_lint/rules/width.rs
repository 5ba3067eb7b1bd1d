//! Values and masks of 64 bits that pass through 32, and lanes that the wave does not have.

use amdcc_diagnostics::Fix;

use super::items::Scope;
use crate::gpu_lint::messages;
use crate::gpu_lint::term::{Kind, Pass, TermId, Traits};
use crate::gpu_lint::trace::{Operand, Tracer};
use crate::tree::{ArithmeticOp, Definition, ExprId, ExprKind, Node};

impl Tracer<'_> {
    pub(super) fn check_mask(&mut self, from: TermId, cut: TermId) -> Option<()> {
        let is_mask = self.terms[from].traits.contains(Traits::LANE_MASK);
        (is_mask && self.cut_from_wide(cut)? == cut).then_some(())?;
        let (expr, bits) = (self.terms[cut].expr, self.terms.bits(cut)?);
        if self.is_judged() && !self.splits_halves(expr) {
            self.warn_at(expr, expr, messages::MaskCut { bits });
        }
        Some(())
    }

    /// A mask has had its warning where it was cut.
    pub(super) fn check_width(&mut self, operand: Operand) -> Option<()> {
        let cut = self.cut_from_wide(operand.term)?;
        let is_mask = self.terms[self.terms.unconverted(cut)].traits.contains(Traits::LANE_MASK);
        let (expr, bits) = (self.terms[cut].expr, self.terms.bits(cut)?);
        if !is_mask && !self.splits_halves(expr) {
            self.warn_at(expr, operand.expr, messages::ValueCut { bits });
        }
        Some(())
    }

    /// The implicit conversion that lost the high half of `term`, if that may have held anything.
    pub(super) fn cut_from_wide(&self, mut term: TermId) -> Option<TermId> {
        while let Kind::Convert(inner) = self.terms[term].kind {
            if self.terms.bits(inner)? == 64 && self.terms.bits(term)? < 64 {
                let wide = &self.terms[inner];
                let matters = match wide.range.constant() {
                    Some(value) => i32::try_from(value as i64).is_err(),
                    None => wide.traits.intersects(Traits::WIDE | Traits::LANE_MASK),
                };
                return (matters
                    && !wide.range.fits(32)
                    && self.unit.is_implicit(self.terms[term].expr))
                .then_some(term);
            }
            term = inner;
        }
        None
    }

    /// Whether the function that has this `cut` takes the high half of something too.
    fn splits_halves(&mut self, cut: ExprId) -> bool {
        let unit = self.unit;
        let definitions =
            self.frames.iter().filter_map(|it| unit.functions[it.function].definition.as_ref());
        // The cut may be in a function that has returned, and then the innermost one counts.
        let has_cut = |it: &Definition| (it.exprs.start()..it.exprs.end()).contains(&cut);
        let found = definitions.reduce(|outer, inner| if has_cut(outer) { outer } else { inner });
        let Some(definition) = found else { return false };
        self.spend(definition.exprs.len());
        let takes_high_half = |expr: ExprId| match unit.exprs[expr].kind {
            ExprKind::Arithmetic(ArithmeticOp::ShiftRight, _, count) => {
                unit.evaluate_integer(count) == Some(32)
            }
            _ => false,
        };
        unit.any_within(Node::Stmt(definition.body), &|node| {
            node.expr().is_some_and(takes_high_half)
        })
    }

    pub(super) fn check_arithmetic(&mut self, op: ArithmeticOp, a: TermId, b: TermId) {
        if self.terms.bits(a) == Some(64) {
            for (one, other) in [(a, b), (b, a)] {
                match op {
                    ArithmeticOp::And => self.check_lane_bit(one, other),
                    ArithmeticOp::Or | ArithmeticOp::Xor | ArithmeticOp::Add => {
                        self.check_halves(one, other)
                    }
                    _ => None,
                };
            }
        }
    }

    /// `mask & 1 << lane`, and `mask & (1 << lane) - 1`, with a 1 of 32 bits.
    fn check_lane_bit(&mut self, mask: TermId, bit: TermId) -> Option<()> {
        let mut shift = self.terms.unconverted(bit);
        if let Kind::Arithmetic(ArithmeticOp::Subtract, minuend, _) = self.terms[shift].kind {
            shift = self.terms.unconverted(minuend);
        }
        let Kind::Arithmetic(ArithmeticOp::ShiftLeft, one, lane) = self.terms[shift].kind else {
            return None;
        };
        let mask = self.terms[mask];
        let is_short = mask.traits.contains(Traits::LANE_MASK)
            && !mask.range.fits(32)
            && self.terms.bits(shift) == Some(32)
            && self.terms.constant(one) == Some(1)
            && self.highest(lane) >= 32;
        if is_short && self.is_judged() && !self.splits_halves(self.terms[shift].expr) {
            let (expr, one) = (self.terms[shift].expr, self.terms[one].expr);
            let is_direct =
                self.unit.any_within(Node::Expr(self.terms[bit].expr), &|it| it == Node::Expr(one));
            let fix = is_direct
                .then(|| Fix { span: self.whole_span(one), replacement: "1UL".to_owned() });
            self.warn_at(expr, expr, messages::ShortLaneBit).fix = fix;
        }
        Some(())
    }

    /// `high << 32 | low`, where `low` has been through a builtin.
    fn check_halves(&mut self, high: TermId, low: TermId) -> Option<()> {
        let is_high = match self.terms[self.terms.unconverted(high)].kind {
            Kind::Arithmetic(ArithmeticOp::ShiftLeft, _, count) => {
                self.terms.constant(count)? == 32
            }
            Kind::Arithmetic(ArithmeticOp::And, _, mask) => self.terms.constant(mask)? as u32 == 0,
            _ => false,
        };
        let (widened, _) = self.sign_extended(low).filter(|_| is_high)?;
        self.warn_of_extension(widened);
        Some(())
    }

    /// An unsigned word that comes back from a builtin, and goes to memory with 64 bits.
    pub(super) fn check_stored(&mut self, value: TermId) {
        if let Some((widened, data)) = self.sign_extended(value)
            && let Kind::Convert(word) = self.terms[data].kind
            && self
                .terms
                .integer(self.terms[word].ty)
                .is_some_and(|it| it.bits == 32 && !it.is_signed)
        {
            self.warn_of_extension(widened);
        }
    }

    /// The conversion that widens a moved word with its sign, and the word before it was moved.
    fn sign_extended(&self, mut term: TermId) -> Option<(ExprId, TermId)> {
        while let Kind::Convert(inner) = self.terms[term].kind {
            if self.terms.bits(term)? == 64 && self.terms.bits(inner)? == 32 {
                let (Kind::Broadcast(data) | Kind::Shuffled(data)) =
                    self.terms[self.terms.unconverted(inner)].kind
                else {
                    return None;
                };
                let may_be_negative =
                    self.terms[inner].range.low < 0 && self.terms[data].range.low < 0;
                return may_be_negative.then_some((self.terms[term].expr, data));
            }
            term = inner;
        }
        None
    }

    fn warn_of_extension(&mut self, widened: ExprId) {
        if let ExprKind::Convert(_, word) = self.unit.exprs[widened].kind
            && self.is_judged()
        {
            let cast = if self.unit.language.is_opencl() { "(uint)" } else { "(unsigned)" };
            let at = self.whole_span(word).before();
            self.warn_at(widened, widened, messages::SignExtended).fix(at, cast);
        }
    }

    /// Programs let some lanes wrap around on purpose, so every lane must be past the end.
    pub(super) fn check_lane(&mut self, operand: Operand, scale: i128) -> Option<()> {
        let (wave, term) = (self.wave(), operand.term);
        let is_past = |value: i128| !(0..wave.into()).contains(&value.div_euclid(scale));
        let value = self.terms.constant(term).or_else(|| {
            self.terms[term].traits.intersects(Traits::SAMPLED).then_some(())?;
            [Pass::First, Pass::Last].into_iter().find_map(|pass| {
                let launch = self.launch_for(Scope::Wave, pass);
                let (items, cells) =
                    (self.surely_here(launch, self.terms[term].traits), self.column(launch, term));
                let first_wave = items.iter().take_while(|&&item| item < wave as usize);
                let values = first_wave.map(|&item| cells[item].known().filter(|&it| is_past(it)));
                values.collect::<Option<Vec<_>>>()?.first().copied()
            })
        });
        let lane = value.filter(|&it| is_past(it) && !self.tests_wave_size())?.div_euclid(scale);
        self.warn_of(
            operand,
            messages::LanePastWave { lane, wave, wrapped: lane.rem_euclid(wave.into()) },
        );
        Some(())
    }

    /// Whether a test that leads here looks like one of a wave size that the host passes in.
    fn tests_wave_size(&self) -> bool {
        let terms = &self.terms;
        let compared = self.tests().into_iter().filter_map(|test| terms.comparison(test));
        compared.flat_map(|(_, a, b)| [(a, b), (b, a)]).any(|(size, number)| {
            matches!(terms.constant(number), Some(32 | 64))
                && !terms[size].traits.intersects(Traits::SAMPLED)
        })
    }
}
