//! Flags of clang's driver and of `-cc1` that change nothing here, or that are refused.

use super::Effect::{Ignored, Unsupported};
use super::Spelling::{Alone, Either, Joined, Separate};
use super::table::{PASS_ON, flag};
use super::{Group, Scope};

#[rustfmt::skip]
pub(super) static GROUPS: &[Group] = &[
    Group { title: "Taken for compatibility", scope: Scope::Library, flags: &[
        flag(&[Alone(PASS_ON), Alone("-Xpreprocessor")], "", "The driver's and the compiler's flags are one set",
            Ignored),
        flag(&[
            Alone("-finclude-default-header"), Alone("-fdeclare-opencl-builtins"), Alone("-nogpuinc"), Alone("-nostdinc"),
            Alone("-nostdlibinc"), Alone("-nostdsysteminc"), Alone("-nostdlib"), Alone("-nostartfiles"), Alone("-nodefaultlibs"),
        ], "", "OpenCL's library is always declared, and no other is used",
            Ignored),
        flag(&[
            Separate("-internal-isystem"), Separate("-internal-externc-isystem"), Separate("-resource-dir"),
            Joined("-resource-dir="), Either("-isysroot"), Joined("--sysroot="), Either("-B"),
        ], "DIR", "The compiler's own headers are built in",
            Ignored),
        flag(&[
            Alone("-ffreestanding"), Alone("-fPIC"), Alone("-fpic"), Alone("-fPIE"), Alone("-fpie"), Alone("-pipe"),
            Alone("-fsigned-char"), Alone("-fno-common"), Alone("-fno-short-enums"), Alone("-fno-exceptions"), Alone("-fno-rtti"),
            Alone("-fno-math-errno"), Alone("-fno-trapping-math"), Alone("-fno-rounding-math"), Alone("-fno-stack-protector"),
            Alone("-fomit-frame-pointer"), Alone("-fconvergent-functions"), Alone("-fintegrated-as"), Alone("-fuse-ld=lld"),
            Alone("-mamdgpu-ieee"), Alone("-fno-lto"), Alone("-fno-sanitize-recover=all"), Alone("-fdollars-in-identifiers"),
            Alone("-fdenormal-fp-math=ieee"), Alone("-fdenormal-fp-math=ieee,ieee"), Alone("-fasm"), Alone("-fgnu-keywords"),
        ], "", "Always so",
            Ignored),
        flag(&[Alone("--stdio")], "", "Editors pass it to lsp, which always serves there",
            Ignored),
        flag(&[
            Alone("-cl-strict-aliasing"), Alone("-cl-no-subgroup-ifp"), Alone("-fassociative-math"), Alone("-freciprocal-math"),
            Alone("-fapprox-func"), Alone("-munsafe-fp-atomics"), Alone("-mno-unsafe-fp-atomics"), Alone("-fstrict-overflow"),
            Alone("-finline-functions"), Alone("-flto"), Alone("-flto=full"), Alone("-flto=thin"), Alone("-flto-unit"),
            Alone("-fno-honor-nans"), Alone("-fno-honor-infinities"), Alone("-menable-no-nans"), Alone("-menable-no-infs"),
            Alone("-mreassociate"), Alone("-complex-range=basic"), Alone("-fatomic-ignore-denormal-mode"),
        ], "", "Liberties that need not be taken",
            Ignored),
        flag(&[
            Alone("-fstack-protector"), Alone("-fstack-protector-strong"), Alone("-fstack-protector-all"),
            Alone("-fno-stack-clash-protection"), Alone("-fno-plt"), Alone("-fexceptions"), Alone("-funwind-tables"),
            Alone("-fno-unwind-tables"), Alone("-fasynchronous-unwind-tables"), Alone("-fno-asynchronous-unwind-tables"),
            Alone("-fno-threadsafe-statics"), Alone("-fvisibility-inlines-hidden"), Alone("-fno-semantic-interposition"),
            Alone("-fhalf-no-semantic-interposition"), Alone("-mconstructor-aliases"), Alone("-fskip-odr-check-in-gmf"),
            Alone("-fcuda-is-device"), Alone("-pthread"), Alone("-funwind-tables=1"), Alone("-funwind-tables=2"),
        ], "", "These mean nothing on a GPU, or in C",
            Ignored),
        flag(&[
            Alone("-ffunction-sections"), Alone("-fno-function-sections"), Alone("-fdata-sections"), Alone("-fno-data-sections"),
            Alone("-fno-omit-frame-pointer"), Alone("-fident"), Alone("-fno-ident"), Alone("-faddrsig"), Alone("-fno-addrsig"),
            Alone("-fapply-global-visibility-to-externs"), Alone("-discard-value-names"), Alone("-fdiscard-value-names"),
            Alone("-fno-discard-value-names"), Alone("-gcolumn-info"), Alone("-fstandalone-debug"), Alone("-gkey-instructions"),
            Alone("-fverbose-asm"), Alone("-fno-verbose-asm"), Alone("-fdwarf2-cfi-asm"), Alone("-emit-llvm-uselists"), Alone("-gz"),
            Alone("--compress-debug-sections=zlib"),
        ], "", "These arrange the output, and change nothing that it does",
            Ignored),
        flag(&[
            Alone("-Qunused-arguments"), Alone("-no-canonical-prefixes"), Alone("-fdiagnostics-show-option"),
            Alone("-fno-diagnostics-show-option"), Alone("-fansi-escape-codes"), Alone("-fdiagnostics-absolute-paths"),
            Alone("-fno-crash-diagnostics"), Alone("-disable-free"), Alone("-clear-ast-before-backend"),
            Alone("-disable-llvm-verifier"),
        ], "", "These are about clang's own running",
            Ignored),
        flag(&[
            Joined("-fmessage-length="), Joined("-fmacro-backtrace-limit="), Joined("-mframe-pointer="),
            Joined("-debugger-tuning="), Joined("-fcoverage-compilation-dir="), Joined("-fcoverage-prefix-map="),
            Joined("-frandom-seed="), Separate("-main-file-name"), Separate("-dumpdir"), Separate("-mrelocation-model"),
            Separate("-pic-level"), Separate("-stack-protector"),
        ], "VALUE", "So are these",
            Ignored),
    ] },
    Group { title: "Not supported", scope: Scope::Library, flags: &[
        flag(&[Joined("-Rpass-analysis=")], "PATTERN", "The remarks of LLVM's analyses",
            Unsupported),
        flag(&[
            Alone("-funsigned-char"), Alone("-fshort-enums"), Alone("-fshort-wchar"), Alone("-fcommon"), Alone("-fpack-struct"),
            Alone("-fgnu89-inline"), Alone("-fms-extensions"), Alone("-ftrapv"), Alone("-frounding-math"), Alone("-ftrapping-math"),
            Alone("-fmath-errno"), Alone("-mno-amdgpu-ieee"), Alone("-fno-inline"), Alone("-fno-inline-functions"), Alone("-undef"),
            Alone("-fopenmp"), Alone("-fgpu-rdc"), Alone("-cl-no-stdinc"), Alone("-disable-O0-optnone"),
            Alone("-fno-delete-null-pointer-checks"), Alone("-fblocks"),
        ], "", "These would change the result",
            Unsupported),
        flag(&[
            Joined("-fdenormal-fp-math="), Joined("-ffp-model="), Joined("-ffp-exception-behavior="),
            Joined("-ftrivial-auto-var-init="), Joined("-Wa,"), Separate("-imacros"), Separate("-mlink-bitcode-file"),
            Joined("-fno-builtin-"),
        ], "VALUE", "So would these",
            Unsupported),
        flag(&[Alone("-###"), Alone("-save-temps"), Alone("-ast-dump"), Alone("-verify"), Alone("-MG"), Alone("-gsplit-dwarf")], "",
            "Other outputs of clang",
            Unsupported),
    ] },
];
