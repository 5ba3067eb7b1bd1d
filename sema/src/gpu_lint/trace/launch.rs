//! The work-item's coordinates, and what is known or implied of the launch.

use super::Tracer;
use crate::gpu_lint::term::{Id, Kind, Range, TermId};
use crate::tree::{ArithmeticOp, ExprId};

/// The most work-items in a group, on any processor.
const MAX_GROUP_SIZE: u32 = 1024;

impl Tracer<'_> {
    pub(super) fn id(&mut self, id: Id, expr: ExprId) -> TermId {
        let required = self.required_group_size();
        let size = |axis: u8| required.map(|size| i128::from(size[usize::from(axis)]));
        let most = i128::from(required.map_or(MAX_GROUP_SIZE, |size| size.iter().product()));
        if let Id::Local(axis) = id {
            self.dimensions = self.dimensions.max(axis + 1);
        }
        let range = match id {
            Id::Local(axis) => Range::below(size(axis).unwrap_or(most)),
            Id::GroupSize(axis) => size(axis).map_or(Range { low: 1, high: most }, Range::single),
            Id::LocalLinear => Range::below(most),
            Id::Lane => Range::below(self.wave().into()),
            Id::Wave => Range::below((most - 1) / i128::from(self.wave()) + 1),
            Id::Global(_) | Id::Group => Range::below(1 << 32),
            Id::Own => Range::ANY,
        };
        self.terms.bounded(Kind::Id(id), self.type_of(expr), expr, range)
    }

    /// A whole number of work-groups.
    pub(super) fn global_size(&mut self, axis: u8, expr: ExprId) -> TermId {
        let (groups, size) = (self.unknown(expr), self.id(Id::GroupSize(axis), expr));
        self.terms.arithmetic(ArithmeticOp::Multiply, groups, size, expr)
    }

    /// `get_global_id(0) / 64` is how a program that is launched in groups of 64 numbers them.
    pub(super) fn note_group_number(&mut self, op: ArithmeticOp, id: TermId, by: TermId) {
        let Kind::Id(Id::Global(0)) = self.terms[self.terms.unconverted(id)].kind else { return };
        match (op, self.terms.constant(by)) {
            (ArithmeticOp::Divide, Some(width)) => self.imply_width(width),
            (ArithmeticOp::ShiftRight, Some(count @ 0..32)) => self.imply_width(1 << count),
            _ => {}
        }
    }

    pub(super) fn imply_width(&mut self, width: i128) {
        if (32..=256).contains(&width) && width % 32 == 0 {
            self.implied_width.get_or_insert(width as u32);
        }
    }

    /// Unless no launch can have it.
    pub fn required_group_size(&self) -> Option<[u32; 3]> {
        let items =
            |size: &[u32; 3]| size.iter().fold(1, |items: u32, &it| items.saturating_mul(it));
        self.launch.required_group_size.filter(|size| (1..=MAX_GROUP_SIZE).contains(&items(size)))
    }

    pub fn wave(&self) -> u32 {
        self.target.ask(|it| it.wave_size() as u32)
    }
}
