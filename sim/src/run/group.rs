//! One work-group: its waves take turns on one thread, and meet at barriers.

use std::ops::Range;

use super::control::{Status, take_turn};
use super::grid::coordinates;
use super::trap::FAULT_RECORD_BYTES;
use super::wave::WaveState;
use super::{Dispatch, Step, Stop, Wave};
use crate::finding::Log;
use crate::launch::{End, Whereabouts};
use crate::memory::{Heap, Home, LocalObject, Object, Order, SharedBytes};
use crate::messages::PartialBarrier;
use crate::value::Lanes;

/// What the waves of a group share.
#[derive(Default)]
pub(crate) struct Group {
    pub id: [u32; 3],
    pub size: [u32; 3],
    pub local: Vec<LocalObject>,
    pub heap: Heap,
    /// Addresses that AddressSanitizer's runtime was told to forbid.
    pub poisoned: Vec<Range<u64>>,
    pub order: Order,
    pub log: Log,
    pub scratch: Vec<u8>,
}

impl Group {
    /// The bytes of an object that is not private.
    #[inline(always)]
    pub fn bytes_of<'a>(&'a mut self, object: Object, dispatch: &Dispatch<'a>) -> SharedBytes<'a> {
        match object.home {
            Home::Global(index) => dispatch.objects[index].bytes,
            Home::Heap(index) => SharedBytes::new(&mut self.heap.blocks[index]),
            Home::Local(index) => SharedBytes::new(&mut self.local[index].bytes),
            Home::Private(_) => unreachable!("the lanes' private words are interleaved"),
        }
    }
}

/// Runs one group after another in the same memory, until one does not finish.
pub(super) struct Worker<'a> {
    dispatch: &'a Dispatch<'a>,
    group: Group,
    /// May be more than the group has.
    waves: Vec<WaveState>,
    /// One for each wave of the group.
    statuses: Vec<Status>,
}

impl<'a> Worker<'a> {
    pub fn new(dispatch: &'a Dispatch<'a>) -> Worker<'a> {
        let local = dispatch.local.iter().map(|it| LocalObject::new(it.size, dispatch.checks));
        let group = Group { local: local.collect(), ..Group::default() };
        Worker { dispatch, group, waves: Vec::new(), statuses: Vec::new() }
    }

    pub fn log(&mut self) -> &mut Log {
        &mut self.group.log
    }

    /// Of the first wave that is running, or else of the first that waits.
    pub fn whereabouts(&mut self) -> Option<Whereabouts> {
        let first = |status| self.statuses.iter().position(|&it| it == status);
        let index = first(Status::Running).or(first(Status::Meeting))?;
        Some(self.wave(index).whereabouts())
    }

    /// `is_wanted` is asked often enough to end a group that never would.
    pub fn run(&mut self, group: u64, is_wanted: &dyn Fn() -> bool) -> End {
        self.start(group);
        while self.statuses.iter().any(|&status| status != Status::Ended) {
            let end = match is_wanted().then(|| self.advance()) {
                Some(Ok(())) => continue,
                Some(Err(_)) => End::Faulted,
                None => End::Cancelled,
            };
            // What was printed before a fault or a hang is often the best clue to it.
            (0..self.statuses.len()).for_each(|index| _ = self.run_deferred(index));
            return end;
        }
        End::Finished
    }

    fn start(&mut self, index: u64) {
        let (grid, program) = (&self.dispatch.grid, self.dispatch.program);
        let wave_size = program.target.wave_size() as u32;
        let id = coordinates(index, grid.groups);
        let size = grid.group_size(id);
        let count = size.iter().product::<u32>().div_ceil(wave_size) as usize;
        self.waves.extend((self.waves.len()..count).map(|index| WaveState::new(program, index)));
        for wave in &mut self.waves[..count] {
            // The lanes of the last group still hold the arguments.
            let mut first_step = program.code.argument_steps;
            if size != self.group.size {
                wave.assign(wave_size, size);
                first_step = 0;
            }
            wave.stack.restore(0, Lanes::ALL);
            wave.marks.reset();
            (wave.control.step, wave.control.active) = (first_step, wave.launched);
        }
        self.statuses.clear();
        self.statuses.resize(count, Status::Running);
        (self.group.id, self.group.size) = (id, size);
        self.group.local.iter_mut().for_each(LocalObject::reset);
        self.group.heap.clear();
        if program.variables.has_fault_record {
            self.group.heap.allocate(FAULT_RECORD_BYTES as u32);
        }
        self.group.poisoned.clear();
        self.group.order.reset(count);
    }

    fn wave(&mut self, index: usize) -> Wave<'_> {
        Wave { state: &mut self.waves[index], group: &mut self.group, dispatch: self.dispatch }
    }

    /// Gives each running wave a turn, or holds the meeting if none is running.
    fn advance(&mut self) -> Result<(), Stop> {
        if !self.statuses.contains(&Status::Running) {
            return self.meet();
        }
        for index in 0..self.statuses.len() {
            if self.statuses[index] == Status::Running {
                self.statuses[index] = take_turn(&mut self.wave(index))?;
                if self.statuses[index] != Status::Running {
                    self.run_deferred(index)?;
                }
            }
        }
        Ok(())
    }

    fn run_deferred(&mut self, index: usize) -> Result<(), Stop> {
        self.wave(index).run_deferred(Lanes::ALL)
    }

    /// Lets all waiting waves go on. Without checks they may be at different steps.
    fn meet(&mut self) -> Result<(), Stop> {
        self.group.order.barrier();
        while let Some(first) = self.statuses.iter().position(|&status| status == Status::Meeting) {
            let present = self.waves_with(first);
            if self.dispatch.checks {
                self.check_attendance(present)?;
            }
            if let Step::Meet(action) =
                &self.dispatch.program.code.steps[self.waves[first].control.step]
            {
                let (waves, group) = (&mut self.waves[..], &mut self.group);
                action(&mut Meeting { waves, present, group, dispatch: self.dispatch })?;
            }
            for index in present {
                self.waves[index].control.step += 1;
                self.statuses[index] = Status::Running;
            }
        }
        Ok(())
    }

    /// The waves that wait at the same step as wave `first`, by way of the same calls.
    fn waves_with(&self, first: usize) -> Lanes {
        let first = &self.waves[first].control;
        Lanes::lowest(self.statuses.len() as u32).those(|index| {
            let other = &self.waves[index].control;
            self.statuses[index] == Status::Meeting
                && other.step == first.step
                && other.calls.steps().eq(first.calls.steps())
        })
    }

    fn check_attendance(&mut self, present: Lanes) -> Result<(), Stop> {
        let arrived = |wave: &WaveState| match present.contains(wave.index) {
            true => wave.control.active,
            false => Lanes::default(),
        };
        let waves = &self.waves[..self.statuses.len()];
        let Some(late) = waves.iter().find(|wave| arrived(wave) != wave.launched) else {
            return Ok(());
        };
        let (index, lane) = (late.index, late.launched.without(arrived(late)).first());
        let message = PartialBarrier {
            arrived: waves.iter().map(|wave| arrived(wave).len()).sum(),
            size: self.group.size.iter().product(),
            group: self.dispatch.grid.show(self.group.id.map(u64::from)).to_string(),
            absent: self.wave(index).work_item(lane),
        };
        Err(self.wave(present.first()).fault(Lanes::only(0), |_, _| message))
    }
}

/// The waves of a group, all at one step. With checks on, every work-item is there.
pub(crate) struct Meeting<'a> {
    waves: &'a mut [WaveState],
    /// A bit for each wave.
    present: Lanes,
    group: &'a mut Group,
    dispatch: &'a Dispatch<'a>,
}

impl Meeting<'_> {
    /// Visits the waves in order, and so the work-items in the order of their linear ids.
    pub fn each_wave(
        &mut self,
        mut visit: impl FnMut(&mut Wave) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.present.into_iter().try_for_each(|index| {
            let state = &mut self.waves[index];
            visit(&mut Wave { state, group: self.group, dispatch: self.dispatch })
        })
    }

    /// Orders every LDS access so far before all that follow, as a fenced barrier does.
    pub fn synchronize(&mut self) {
        self.present.into_iter().for_each(|index| self.group.order.release(index));
        self.group.order.barrier();
    }
}
