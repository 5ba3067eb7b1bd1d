//! Flags words and wait counts, against the words of AMD's libraries and of LLVM's assembler.

use amdcc_builtins::FlagsProblem::*;
use amdcc_builtins::Unbound::*;
use amdcc_builtins::{DescriptorLayout, Family, FlagsProblem, FlagsVerdict, Processor, WaitCounts};

fn judge(name: &str, flags: u32, stride: Option<u16>) -> FlagsVerdict {
    FlagsVerdict::of(Processor::from_name(name).unwrap(), flags, stride)
}

#[test]
fn the_words_of_libraries_are_good() {
    let words: [(&str, &[u32]); 6] = [
        ("gfx803", &[0x0002_0000, 0x0002_7000, 0x0002_7fac]),
        ("gfx942", &[0x0002_0000, 0x0002_7000, 0x0002_7fac]),
        ("gfx1030", &[0x3101_4000, 0x3102_7000, 0x2102_7000, 0x3101_6fac]),
        ("gfx1100", &[0x3100_4000, 0x3102_7000, 0x2102_7000, 0x3001_6fac]),
        ("gfx1201", &[0x3100_4000, 0x3102_7000, 0x2102_7000, 0x3001_6fac]),
        ("gfx1250", &[0]),
    ];
    for (name, words) in words {
        for &right in words {
            assert_eq!(judge(name, right, Some(0)), FlagsVerdict { problems: vec![], right });
        }
    }
}

#[test]
fn each_problem_is_told_apart() {
    let wrong: [(&str, u32, &[FlagsProblem]); 8] = [
        ("gfx942", 0, &[Unbound(NoFormat)]),
        ("gfx942", 0x3100_4000, &[Unbound(NoFormat), Reserved(0x3100_0000)]),
        ("gfx1030", 0x3001_6fac, &[RequiredBitClear]),
        ("gfx1100", 0x0002_0000, &[Unbound(NoStride)]),
        ("gfx1100", 0x1100_4000, &[OffsetUnchecked]),
        ("gfx1100", 0x3500_4000, &[Reserved(0x0400_0000)]),
        ("gfx1250", 0x3100_4000, &[Dropped(0x3100_4000)]),
        ("gfx1250", 0x3001_6fac, &[Dropped(0x3001_6fa0), Unbound(NotABuffer)]),
    ];
    for (name, flags, problems) in wrong {
        assert_eq!(judge(name, flags, Some(0)).problems, problems, "{flags:#x} on {name}");
    }
    assert_eq!(judge("gfx1100", 0x0002_0000, Some(16)).problems, []);
    assert_eq!(judge("gfx1100", 0x0002_0000, None).problems, []);
}

#[test]
fn the_right_word_is_good() {
    for processor in Processor::all() {
        for flags in (0..32).flat_map(|bit| [1 << bit, 0x3100_4000 ^ 1 << bit]) {
            for stride in [None, Some(0), Some(16)] {
                let right = FlagsVerdict::of(processor, flags, stride).right;
                assert_eq!(FlagsVerdict::of(processor, right, stride).problems, []);
            }
            let bits = DescriptorLayout::of(processor).pack(0x1000, 0, 64, flags);
            let right = u128::from(FlagsVerdict::of_descriptor(processor, bits).right);
            let repaired = bits << 32 >> 32 | right << 96;
            assert_eq!(FlagsVerdict::of_descriptor(processor, repaired).problems, []);
        }
    }
}

#[test]
fn wait_counts_move_between_families() {
    // `vmcnt(0)`, `lgkmcnt(0)` and `vmcnt(17) lgkmcnt(2)`.
    for (gfx9, gfx11) in [(0x0f70, 0x03f7), (0xc07f, 0xfc07), (0x4271, 0x4427)] {
        let (family, meant) = WaitCounts::foreign(Family::Gfx11, gfx9).unwrap();
        assert_eq!((family, meant.encode(Family::Gfx11)), (Family::Gfx9, Some(gfx11)));
        let (family, meant) = WaitCounts::foreign(Family::Gfx9, gfx11).unwrap();
        assert_eq!((family, meant.encode(Family::Gfx9)), (Family::Gfx11, Some(gfx9)));
        assert_eq!(WaitCounts::foreign(Family::Gfx9, gfx9), None);
        assert_eq!(WaitCounts::foreign(Family::Gfx11, gfx11), None);
    }
    assert_eq!(WaitCounts::foreign(Family::Gfx9, 0x3f70), None);
    assert_eq!(WaitCounts::foreign(Family::Gfx11, 0), None);
}
