//! Which work-items of the first work-group get to the current place.

use std::rc::Rc;

use crate::gpu_lint::term::{Cell, Launch, Pass, TermId, Traits};
use crate::gpu_lint::trace::Tracer;

/// The work-items that have to agree.
#[derive(Clone, Copy)]
pub(super) enum Scope {
    Wave,
    Group,
}

/// For kernels of one, two and three dimensions that require no size. OpenCL allows them 256 items.
const USUAL_SIZES: [[u32; 3]; 3] = [[256, 1, 1], [16, 16, 1], [8, 8, 4]];

impl Tracer<'_> {
    /// Without a required size, a wave is taken to lie within one row.
    pub(super) fn launch_for(&self, scope: Scope, pass: Pass) -> Launch {
        let most = self
            .launch
            .flat_group_size
            .and_then(|bounds| bounds.max)
            .filter(|&it| (1..256).contains(&it));
        let size = self.required_group_size().unwrap_or(match (most, scope) {
            (Some(most), _) => [most, 1, 1],
            (None, Scope::Wave) => USUAL_SIZES[0],
            (None, Scope::Group)
                if let (1, Some(width)) = (self.dimensions, self.implied_width) =>
            {
                [width, 1, 1]
            }
            (None, Scope::Group) => USUAL_SIZES[usize::from(self.dimensions) - 1],
        });
        Launch { size, wave: self.wave(), pass }
    }

    pub(super) fn column(&mut self, launch: Launch, term: TermId) -> Rc<[Cell]> {
        self.spend(launch.items() / 32);
        self.samples.column(&self.terms, launch, term)
    }

    /// The work-items that fail no test. One whose answer is unknown might be there to keep a
    /// `value` in range, if the two depend on the same thing, and then it counts as failed.
    pub(super) fn surely_here(&mut self, launch: Launch, value: Traits) -> Vec<usize> {
        let mut items = Vec::from_iter(0..launch.items());
        for test in self.tests() {
            let traits = self.terms[test].traits & Traits::SAMPLED;
            if !traits.is_empty() {
                let (cells, is_related) = (self.column(launch, test), traits.intersects(value));
                items.retain(|&item| cells[item].known().map_or(!is_related, |truth| truth != 0));
            }
        }
        items
    }
}
