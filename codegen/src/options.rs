//! What the command line says about the IR to make.

use amdcc_diagnostics::PathMap;
use amdcc_sema::tree::{Contraction, Visibility};
use inkwell::values::FastMathFlags;

#[derive(Clone, Debug)]
pub struct Options {
    /// The module's name, and the file of its compile unit.
    pub source_name: String,
    pub optimization: Optimization,
    pub debug_info: Option<DebugInfo>,
    pub dwarf_version: u32,
    /// The directory that relative paths in debug information start from.
    pub directory: String,
    pub path_map: PathMap,
    /// Of functions that are no kernels, unless an attribute says otherwise.
    pub function_visibility: Option<Visibility>,
    pub math: Math,
    /// In force where no pragma is.
    pub contraction: Contraction,
    /// Whether the optimizer may assume that accesses of different types do not overlap.
    pub strict_aliasing: bool,
    /// `-fwrapv`
    pub signed_overflow_wraps: bool,
    /// `-cl-uniform-work-group-size`, which OpenCL C before 2.0 implies.
    pub uniform_work_groups: bool,
    /// `-cl-kernel-arg-info`. With it, C kernels are described as those of OpenCL are.
    pub kernel_argument_names: bool,
    /// Lets [`find_assembly`](crate::find_assembly) place what LLVM says about inline assembly.
    pub marks_assembly: bool,
}

/// What the IR is being prepared for. No pass runs here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Optimization {
    /// `-O0` and `-cl-opt-disable`
    None,
    Speed,
    /// `-Os`
    Size,
    /// `-Oz`
    MinimumSize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DebugInfo {
    /// Where code and variables are in the source, for the passes and the runner. It gives no DWARF.
    Positions,
    LineTables,
    Full,
}

bitflags::bitflags! {
    /// Departures from the language's floating-point rules.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Math: u8 {
        /// `-cl-finite-math-only`
        const FINITE_ONLY = 1;
        /// `-cl-no-signed-zeros`
        const NO_SIGNED_ZEROS = 1 << 1;
        /// `-cl-mad-enable`
        const IMPRECISE_MAD = 1 << 2;
        /// Reassociation, reciprocals and approximate functions.
        const APPROXIMATE = 1 << 3;
        /// `-cl-denorms-are-zero`
        const FLUSH_DENORMALS = 1 << 4;
        /// `-cl-fp32-correctly-rounded-divide-sqrt`
        const EXACT_DIVIDE_SQRT = 1 << 5;

        /// `-cl-unsafe-math-optimizations`, which also asks for [`Contraction::Fast`].
        const UNSAFE =
            Math::NO_SIGNED_ZEROS.bits() | Math::IMPRECISE_MAD.bits() | Math::APPROXIMATE.bits();
        /// `-cl-fast-relaxed-math` and `-ffast-math`, which also ask for [`Contraction::Fast`].
        const FAST = Math::UNSAFE.bits() | Math::FINITE_ONLY.bits();
    }
}

impl Options {
    pub(crate) fn optimizes(&self) -> bool {
        self.optimization != Optimization::None
    }
}

impl Math {
    pub(crate) fn instruction_flags(self, contraction: Contraction) -> FastMathFlags {
        use FastMathFlags as Flags;
        let mut flags = Flags::empty();
        flags.set(Flags::NoNaNs | Flags::NoInfs, self.contains(Math::FINITE_ONLY));
        flags.set(Flags::NoSignedZeros, self.contains(Math::NO_SIGNED_ZEROS));
        flags.set(
            Flags::AllowReassoc | Flags::AllowReciprocal | Flags::ApproxFunc,
            self.contains(Math::APPROXIMATE),
        );
        flags.set(Flags::AllowContract, contraction == Contraction::Fast);
        flags
    }
}
