//! Which LDS accesses of a group's waves happen before which, by vector clocks.
//!
//! A wave's time advances at each release fence or wait, which publishes what the wave has done. A
//! barrier passes on only what was published. So does an atomic write, to a wave that acquires.

use multiversion::multiversion;

const MOST_WAVES: usize = 32;

/// For each wave, a time up to which its accesses are covered.
pub(crate) type Clock = [u32; MOST_WAVES];

#[derive(Default)]
pub(crate) struct Order {
    waves: Vec<WaveClocks>,
    /// What atomic writes have passed on. One clock for all addresses errs toward silence.
    signalled: Clock,
}

#[derive(Clone, Default)]
struct WaveClocks {
    /// What happens before the wave's next access. Its own entry is its time.
    known: Clock,
    published: Clock,
    /// What its atomic reads have seen, and its next acquire fence will make known.
    observed: Option<Clock>,
}

impl Order {
    pub fn reset(&mut self, waves: usize) {
        self.signalled = Clock::default();
        self.waves.clear();
        self.waves.resize(waves, WaveClocks::default());
        for (wave, clocks) in self.waves.iter_mut().enumerate() {
            clocks.known[wave] = 1;
        }
    }

    pub fn known(&self, wave: usize) -> &Clock {
        &self.waves[wave].known
    }

    pub fn release(&mut self, wave: usize) {
        let clocks = &mut self.waves[wave];
        clocks.published = clocks.known;
        clocks.known[wave] = clocks.known[wave].saturating_add(1);
    }

    pub fn acquire(&mut self, wave: usize) {
        let clocks = &mut self.waves[wave];
        if let Some(observed) = &clocks.observed {
            join(&mut clocks.known, observed);
            clocks.observed = None;
        }
    }

    pub fn atomic_write(&mut self, wave: usize) {
        join(&mut self.signalled, &self.waves[wave].published);
    }

    pub fn atomic_read(&mut self, wave: usize) {
        self.waves[wave].observed = Some(self.signalled);
    }

    pub fn barrier(&mut self) {
        let mut published = Clock::default();
        self.waves.iter().for_each(|clocks| join(&mut published, &clocks.published));
        self.waves.iter_mut().for_each(|clocks| join(&mut clocks.known, &published));
    }
}

#[multiversion(targets("x86_64+avx2+fma+bmi1+bmi2"))]
fn join(clock: &mut Clock, other: &Clock) {
    for wave in 0..MOST_WAVES {
        clock[wave] = clock[wave].max(other[wave]);
    }
}
