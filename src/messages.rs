//! Mistakes in how amdcc is called, and failures of its surroundings.

pub(crate) const IR_FROM_CLANG: &str =
    "make IR with `clang -S -emit-llvm`, and for HIP `--cuda-device-only`; amdcc takes that";

amdcc_diagnostics::diagnostics! {
    UnknownFlag { argument: String } => Fatal("unknown-flag", "unknown flag `{argument}`");
    NotCompilerFlag { argument: String }
        => Fatal("unknown-flag", "only the `amdcc` command takes `{argument}`");
    MissingValue { name: &'static str, value: &'static str }
        => Fatal("bad-flag-value", "`{name}` needs a value", help: "write `{name} {value}`");
    BadValue { written: String, expected: &'static str }
        => Fatal("bad-flag-value", "the value in `{written}` is not valid", help: "use {expected}");
    NotUnicode { argument: String }
        => Fatal("bad-flag-value", "the argument `{argument}` is not UTF-8");
    BadLlvmOption { reason: String } => Fatal("bad-flag-value", "LLVM refuses `-mllvm`: {reason}");
    UnclosedQuote { path: String } => Fatal("bad-flag-value", "a quote in `{path}` is not closed");
    ResponseLoop { path: String }
        => Fatal("bad-flag-value", "response files such as `{path}` name each other without end");
    Unsupported { what: String } => Fatal("not-supported", "{what} is not supported");

    BadTarget { reason: String } => Fatal("bad-target", "{reason}");
    TargetConflict { name: String, own: String, asked: String }
        => Fatal("target-conflict", "`{name}` was made for `{own}`, but a flag asks for `{asked}`",
            help: "leave the flag out; IR keeps the target that it names");
    MixedTargets { name: String, own: String, other: String, others: String } => Fatal(
        "target-conflict", "`{name}` is for `{own}`, but `{other}` is for `{others}`",
        help: "give the same target flags, such as `-mcpu`, to each command that compiles a part",
    );
    StandardOfC { name: String }
        => Fatal("language-conflict", "`{name}` is OpenCL C, but `-std` names a standard of C",
            help: "choose its version with `-cl-std`");
    PreprocessIr { name: String }
        => Fatal("language-conflict", "`{name}` is LLVM IR, which cannot be preprocessed");

    NoInput => Fatal("no-input", "no input file", help: "`amdcc --help` shows the usage");
    UnknownInputKind { path: String }
        => Fatal("unknown-file-kind", "cannot tell the language of `{path}` from its name",
            help: "give it with `-x cl`, `-x c` or `-x ir`");
    UnknownOutputKind { path: String }
        => Fatal("unknown-file-kind", "cannot tell from its name what `{path}` should hold",
            help: "end it in .ll, .bc, .s, .o, .hsaco or .co, or add `-emit-llvm`, `-S` or `-c`");
    OneOutputForSeveral { flag: &'static str }
        => Fatal("output-conflict", "`{flag}` names one file, but there are several inputs");
    SameOutput { path: String }
        => Fatal("output-conflict", "two inputs would both be compiled to `{path}`");
    NothingToLinkTo => Fatal("output-conflict", "a linked code object needs a name",
        help: "add `-o FILE.hsaco`; with `-c`, `-S` or `-fsyntax-only`, each input stands alone");
    ObjectNotLinked { path: String }
        => Fatal("output-conflict", "`{path}` can only be linked, but a flag stops before that");
    OutputIsInput { path: String }
        => Fatal("output-conflict", "the output would overwrite the input `{path}`");
    CannotRead { path: String, reason: String }
        => Fatal("cannot-read", "cannot read `{path}`: {reason}");
    NotAnObject { path: String }
        => Fatal("cannot-read", "`{path}` is neither an object for an AMD GPU nor an archive",
            help: "make it again with `amdcc -c`");
    UnlistablePath { path: String }
        => Fatal("cannot-write", "a dependency file cannot name `{path}`",
            help: "rename it; Make and Ninja take no line break, `;` or `|`, and no `\\` at the end");
    RulesReplaceOutput { path: String }
        => Fatal("output-conflict", "`{path}` would be both the output and its dependency file");
    CannotWrite { place: String, reason: String }
        => Fatal("cannot-write", "cannot write to {place}: {reason}");

    NotChecking => Fatal("unknown-flag", "only `amdcc check` takes `-p`");
    NoEntries { path: String } => Fatal("no-input", "`{path}` has no entry for C, OpenCL C or IR");
    NoEntryFor { path: String } => Fatal("no-input", "no entry of the database is for `{path}`");
    IgnoredFlag { why: String } => Warning("unused-command-line-argument", "a flag is ignored: {why}");
    JoinedIr => Fatal("language-conflict", "`--concat` cannot join LLVM IR");

    NothingToExplain => Fatal("unknown-name", "`amdcc explain` needs something to explain",
        help: "give a builtin, a diagnostic code, a processor, a flags word or a descriptor's four words");
    WordCount { count: usize }
        => Fatal("unknown-name", "{count} numbers are neither a flags word nor a descriptor's four words");
    UnclearBase { word: String }
        => Fatal("unknown-name", "with its leading 0, `{word}` may be octal or hexadecimal",
            help: "write `0x{word}` for hexadecimal, or a decimal number with no leading 0");
    UnknownName { name: String }
        => Fatal("unknown-name", "`{name}` is no builtin, diagnostic code, processor or 32-bit word");

    NotRunning => Fatal("unknown-flag", "only `amdcc run` takes the flags of a launch",
        help: "put `run` before the file's name");
    OutputOfRun => Fatal("output-conflict", "`amdcc run` takes no action, `-o` or dependency flag",
        help: "save a buffer with `--arg out:FILE:COUNT`");
    NoGlobalSize => Fatal("bad-launch", "the launch needs a size",
        help: "give the number of work-items with `--global X[,Y[,Z]]`");
    BadLaunch { reason: String } => Fatal("bad-launch", "{reason}");
    NoKernels { name: String } => Fatal("unknown-kernel", "`{name}` defines no kernel");
    UnknownKernel { name: String, kernel: String }
        => Fatal("unknown-kernel", "`{name}` has no kernel named `{kernel}`");
    SeveralKernels { what: String }
        => Fatal("unknown-kernel", "{what} could mean several kernels");
    ArgumentCount { kernel: String, expected: String, given: usize }
        => Fatal("bad-argument", "`{kernel}` takes {expected}, but the command gives {given}");
    BadArgument { text: String, parameter: String, reason: String }
        => Fatal("bad-argument", "`--arg {text}` does not suit {parameter}: {reason}");
    TimedOut { seconds: f64, done: u64, total: u64, place: String } => Error(
        "timeout",
        "the launch was stopped after {seconds} s, with {done} of {total} work-groups finished\
         {place}",
        help: "look for a loop that does not end, or raise `--timeout`",
    );
    ResultsDiffer { element: String, first: String, second: String, extent: String } => Error(
        "results-differ",
        "{element} is {first}, but {second} ({extent})",
        help: "look for code that assumes a wave size, one family's descriptor or an order of \
               atomics; `--tolerance` allows for rounding",
    );

    NoLlvm { reason: String, help: &'static str } => Fatal("missing-llvm", "{reason}", help: "{help}");
    NoLinker => Fatal("missing-linker", "cannot find `rust-lld` or `ld.lld` to link a code object",
        help: "install a Rust toolchain or LLD, or make an object with `-c`");
    NoStack { reason: String }
        => Fatal("out-of-resources", "cannot get a stack for the compiler: {reason}",
            help: "raise the limit on address space (`ulimit -v`) or on threads");
}
