//! What a step works on: one wave, with its work-group and the launch around it.

use std::ops::{Deref, DerefMut};

use super::control::Control;
use super::grid::{Grid, coordinates};
use super::group::Group;
use super::undefined::Marks;
use super::{Dispatch, Program, Stop};
use crate::image::ImageShape;
use crate::memory::Stack;
use crate::site::Site;
use crate::value::{Lanes, MOST_LANES, Register, Registers, blend};
use crate::work_item::WorkItem;

/// Dereferences to its [`Registers`]. Its other methods are in `report` and in `access`.
pub(crate) struct Wave<'a> {
    pub state: &'a mut WaveState,
    pub group: &'a mut Group,
    pub dispatch: &'a Dispatch<'a>,
}

type Deferred = Box<dyn FnOnce(&mut Wave) -> Result<(), Stop>>;

/// So that a wave that prints for ever needs no more and more memory.
const MOST_DEFERRED: usize = 1 << 12;

/// Kept from one work-group to the next, so that constants are written once.
pub(crate) struct WaveState {
    pub registers: Registers,
    pub marks: Marks,
    pub stack: Stack,
    /// Its place in the group.
    pub index: usize,
    pub(super) control: Control,
    /// The lanes that have a work-item.
    pub(super) launched: Lanes,
    local_ids: [[u32; MOST_LANES]; 3],
    /// Each with its lane.
    deferred: Vec<(usize, Deferred)>,
}

impl WaveState {
    pub(super) fn new(program: &Program, index: usize) -> WaveState {
        let size = program.target.wave_size() as usize;
        let mut registers = Registers::new(program.code.register_count, size);
        for &(register, word) in &program.code.constants {
            registers.broadcast(register, word, Lanes::lowest(size as u32));
        }
        WaveState {
            registers,
            marks: Marks::default(),
            stack: Stack::new(size),
            index,
            control: Control::new(program),
            launched: Lanes::default(),
            local_ids: [[0; MOST_LANES]; 3],
            deferred: Vec::new(),
        }
    }

    /// Hands out the work-items of a group of this size, x first, as the hardware does.
    pub(super) fn assign(&mut self, wave_size: u32, group_size: [u32; 3]) {
        let first = self.index as u32 * wave_size;
        let count = (group_size.iter().product::<u32>() - first).min(wave_size);
        self.launched = Lanes::lowest(count);
        for lane in self.launched {
            let id = coordinates(u64::from(first) + lane as u64, group_size);
            (0..3).for_each(|axis| self.local_ids[axis][lane] = id[axis]);
        }
    }
}

impl<'a> Wave<'a> {
    /// The execution mask, which is never empty.
    #[inline(always)]
    pub fn active(&self) -> Lanes {
        self.state.control.active
    }

    /// The lanes that have a work-item.
    pub fn launched(&self) -> Lanes {
        self.state.launched
    }

    /// 32 or 64.
    pub fn size(&self) -> usize {
        self.dispatch.program.target.wave_size() as usize
    }

    /// Its place among the waves of its group.
    pub fn index(&self) -> usize {
        self.state.index
    }

    pub fn grid(&self) -> &'a Grid {
        &self.dispatch.grid
    }

    pub fn group_id(&self) -> [u32; 3] {
        self.group.id
    }

    /// Less than the grid's local size in a last group that is not full.
    pub fn group_size(&self) -> [u32; 3] {
        self.group.size
    }

    #[inline]
    pub fn local_id(&self, axis: usize, lane: usize) -> u32 {
        self.state.local_ids[axis][lane]
    }

    /// Gives each active lane its local id.
    pub fn copy_local_ids(&mut self, axis: usize, to: Register) {
        for (half, mask) in self.active().halves() {
            let WaveState { registers, local_ids, .. } = &mut *self.state;
            blend(
                &mut registers.half(half)[to as usize],
                &local_ids[axis].as_chunks().0[half],
                mask,
            );
        }
    }

    #[inline]
    pub fn global_id(&self, axis: usize, lane: usize) -> u64 {
        self.grid().global_id(axis, self.group.id[axis], self.local_id(axis, lane))
    }

    pub fn work_item(&self, lane: usize) -> WorkItem {
        WorkItem(self.grid().show([0, 1, 2].map(|axis| self.global_id(axis, lane))))
    }

    /// The image that a kernel's argument stands for. `handle` is also the address of its pixels.
    pub fn image(&self, handle: u64) -> Option<&'a ImageShape> {
        self.dispatch.images.iter().find(|image| image.0 == handle).map(|image| &image.1)
    }

    /// Adds to the launch's standard output.
    pub fn print(&mut self, text: &[u8]) {
        self.group.log.print(text);
    }

    /// Whether more text would be kept.
    pub fn can_print(&self) -> bool {
        self.group.log.room() != 0
    }

    /// Runs `work` when the wave next meets the others or stops, after any that the lane gave
    /// earlier. If much is waiting, it runs once the lane is here again.
    pub fn defer(
        &mut self,
        lane: usize,
        work: impl FnOnce(&mut Wave) -> Result<(), Stop> + 'static,
    ) -> Result<(), Stop> {
        if self.state.deferred.len() >= MOST_DEFERRED && lane == self.active().first() {
            self.run_deferred(self.active())?;
        }
        self.state.deferred.push((lane, Box::new(work)));
        Ok(())
    }

    pub(super) fn run_deferred(&mut self, lanes: Lanes) -> Result<(), Stop> {
        if self.state.deferred.is_empty() {
            return Ok(());
        }
        let due = Vec::from_iter(self.state.deferred.extract_if(.., |it| lanes.contains(it.0)));
        due.into_iter().try_for_each(|(_, work)| work(self))
    }

    #[inline(always)]
    pub fn checks(&self) -> bool {
        self.dispatch.checks
    }

    #[inline]
    pub(crate) fn site(&self) -> Site {
        self.dispatch.program.code.step_sites[self.state.control.step]
    }
}

impl Deref for Wave<'_> {
    type Target = Registers;

    #[inline(always)]
    fn deref(&self) -> &Registers {
        &self.state.registers
    }
}

impl DerefMut for Wave<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Registers {
        &mut self.state.registers
    }
}
