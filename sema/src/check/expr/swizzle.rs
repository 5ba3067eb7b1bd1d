//! Vector components (OpenCL C 6.3.7).

use amdcc_diagnostics::Span;
use amdcc_syntax::ClVersion;
use amdcc_syntax::ast::Name;

use crate::check::report::counted;
use crate::check::{Checked, Checker, messages};
use crate::tree::{ExprId, ExprKind, Lanes};
use crate::types::Vector;

impl Checker<'_> {
    pub(super) fn swizzle(
        &mut self,
        source: ExprId,
        vector: Vector,
        name: Name,
        span: Span,
    ) -> Checked<ExprId> {
        let spelling = self.unit.names.name(name.symbol);
        let is_colour = spelling.starts_with(['r', 'g', 'b', 'a']);
        let lanes = match half(spelling, vector.lanes) {
            Some(lanes) => lanes,
            None => self.listed_lanes(name, vector)?,
        };
        if is_colour && self.dialect.language.is_opencl_before(ClVersion::V3_0) {
            self.report(name.span, messages::ColourSwizzle);
        }
        let ty = match lanes.len() as u32 {
            1 => vector.element,
            count if !self.dialect.is_opencl() || matches!(count, 2..=4 | 8 | 16) => {
                self.vector_of(vector.element, count)
            }
            count => return self.fail(name.span, messages::SwizzleLength { count }),
        };
        Ok(self.part_of(source, ExprKind::Swizzle(source, lanes), ty.into(), span))
    }

    fn listed_lanes(&mut self, name: Name, vector: Vector) -> Checked<Lanes> {
        let spelling = self.unit.names.name(name.symbol);
        let by_letter = |letters: &str| -> Option<Lanes> {
            spelling.chars().map(|letter| letters.find(letter).map(|lane| lane as u16)).collect()
        };
        let lanes: Option<Lanes> = match spelling.strip_prefix(['s', 'S']) {
            Some("") => None,
            Some(digits) => {
                digits.chars().map(|digit| digit.to_digit(16).map(|lane| lane as u16)).collect()
            }
            None => by_letter("xyzw").or_else(|| by_letter("rgba")),
        };
        match lanes {
            None => self.fail(name.span, messages::NotASwizzle { name: self.name(name.symbol) }),
            Some(lanes) if lanes.iter().all(|&lane| u32::from(lane) < vector.lanes) => Ok(lanes),
            Some(_) => self.fail(
                name.span,
                messages::SwizzlePastEnd {
                    name: self.name(name.symbol),
                    lanes: counted(vector.lanes, "lane"),
                },
            ),
        }
    }
}

/// The lanes of `.lo`, `.hi`, `.even` or `.odd`. An odd count is rounded up first.
fn half(spelling: &str, lanes: u32) -> Option<Lanes> {
    let count = lanes.div_ceil(2) as u16;
    let (first, step) = match spelling {
        "lo" => (0, 1),
        "hi" => (count, 1),
        "even" => (0, 2),
        "odd" => (1, 2),
        _ => return None,
    };
    Some((0..count).map(|position| first + position * step).collect())
}
