//! Keywords, and the languages that reserve each spelling.

use crate::{CStandard, ClVersion, Language};

#[derive(Clone, Copy)]
enum Reserved {
    Always,
    C,
    C23,
    Gnu,
    GnuOrC23,
    /// Everywhere but in C89.
    NotC89,
    /// Everywhere but in C89 without GNU's keywords.
    NotIsoC89,
    OpenClOrC23,
    OpenCl,
    OpenCl2,
}

macro_rules! keywords {
    ($($name:ident: $($spelling:literal $reserved:ident),+;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Keyword { $($name),+ }

        const SPELLINGS: &[(&str, Keyword, Reserved)] =
            &[$($(($spelling, Keyword::$name, Reserved::$reserved)),+),+];
    };
}

keywords! {
    Break: "break" Always;
    Case: "case" Always;
    Continue: "continue" Always;
    Default: "default" Always;
    Do: "do" Always;
    Else: "else" Always;
    For: "for" Always;
    Goto: "goto" Always;
    If: "if" Always;
    Return: "return" Always;
    Switch: "switch" Always;
    While: "while" Always;
    Asm: "asm" Gnu, "__asm" Always, "__asm__" Always;
    LocalLabel: "__label__" Always;

    Auto: "auto" Always;
    Extern: "extern" Always;
    Register: "register" Always;
    Static: "static" Always;
    Typedef: "typedef" Always;
    ThreadLocal: "_Thread_local" Always, "__thread" Always, "thread_local" C23;
    Constexpr: "constexpr" C23;
    Inline: "inline" NotIsoC89, "__inline" Always, "__inline__" Always;
    Noreturn: "_Noreturn" Always;
    Kernel: "kernel" OpenCl, "__kernel" OpenCl;
    Alignas: "_Alignas" Always, "alignas" C23;
    Attribute: "__attribute__" Always, "__attribute" Always;
    Extension: "__extension__" Always;
    StaticAssert: "_Static_assert" Always, "static_assert" C23;

    Const: "const" Always, "__const" Always, "__const__" Always;
    Volatile: "volatile" Always, "__volatile" Always, "__volatile__" Always;
    Restrict: "restrict" NotC89, "__restrict" Always, "__restrict__" Always;
    // OpenCL has no `_Atomic`. The second spelling serves the typedefs of its built-in header.
    Atomic: "_Atomic" C, "__opencl_atomic" OpenCl;
    // These say nothing that changes code on this target.
    Annotation: "_Nonnull" Always, "_Nullable" Always, "_Null_unspecified" Always, "__cdecl" Always,
        "__stdcall" Always, "__fastcall" Always, "__vectorcall" Always;
    Global: "global" OpenCl, "__global" OpenCl;
    Local: "local" OpenCl, "__local" OpenCl;
    Constant: "constant" OpenCl, "__constant" OpenCl;
    Private: "private" OpenCl, "__private" OpenCl;
    Generic: "generic" OpenCl, "__generic" OpenCl;
    ReadOnly: "read_only" OpenCl, "__read_only" OpenCl;
    WriteOnly: "write_only" OpenCl, "__write_only" OpenCl;
    ReadWrite: "read_write" OpenCl, "__read_write" OpenCl;

    Void: "void" Always;
    Bool: "_Bool" Always, "bool" OpenClOrC23;
    Char: "char" Always;
    Short: "short" Always;
    Int: "int" Always;
    Long: "long" Always;
    Int128: "__int128" Always;
    Signed: "signed" Always, "__signed" Always, "__signed__" Always;
    Unsigned: "unsigned" Always;
    Half: "half" OpenCl, "__fp16" Always;
    Float16: "_Float16" Always;
    BFloat16: "__bf16" Always;
    Float: "float" Always;
    Double: "double" Always;
    Struct: "struct" Always;
    Union: "union" Always;
    Enum: "enum" Always;
    Typeof: "typeof" GnuOrC23, "__typeof" Always, "__typeof__" Always;
    TypeofUnqual: "typeof_unqual" C23, "__typeof_unqual" Always, "__typeof_unqual__" Always;
    AutoType: "__auto_type" Always;
    Complex: "_Complex" Always, "__complex" Always, "__complex__" Always;
    Imaginary: "_Imaginary" Always;
    BitInt: "_BitInt" Always, "_ExtInt" Always;
    Pipe: "pipe" OpenCl2;

    True: "true" OpenClOrC23;
    False: "false" OpenClOrC23;
    Nullptr: "nullptr" C23;
    RealPart: "__real" Always, "__real__" Always;
    ImaginaryPart: "__imag" Always, "__imag__" Always;
    Countof: "_Countof" C;
    Sizeof: "sizeof" Always;
    Alignof: "_Alignof" Always, "__alignof" Always, "__alignof__" Always, "alignof" C23;
    VecStep: "vec_step" OpenCl;
    GenericSelection: "_Generic" Always;
    FunctionName: "__func__" Always, "__FUNCTION__" Always, "__PRETTY_FUNCTION__" Always;

    // Operators that look like calls but take a type, so no prototype can describe them.
    AsType: "__builtin_astype" OpenCl;
    BitCast: "__builtin_bit_cast" Always;
    ChooseExpr: "__builtin_choose_expr" Always;
    ConvertVector: "__builtin_convertvector" Always;
    Offsetof: "__builtin_offsetof" Always;
    TypesCompatible: "__builtin_types_compatible_p" Always;
    VaArg: "__builtin_va_arg" Always;
    VectorElements: "__builtin_vectorelements" Always;
}

impl Keyword {
    /// Every spelling that `language` reserves.
    pub fn all(language: Language) -> impl Iterator<Item = (&'static str, Keyword)> {
        let is_c23 = language.is_c_from(CStandard::C23);
        let is_reserved = move |reserved| match reserved {
            Reserved::Always => true,
            Reserved::C => !language.is_opencl(),
            Reserved::Gnu => language.is_gnu(),
            Reserved::C23 => is_c23,
            Reserved::GnuOrC23 => is_c23 || language.is_gnu(),
            Reserved::NotC89 => !language.is_c89(),
            Reserved::NotIsoC89 => !language.is_c89() || language.is_gnu(),
            Reserved::OpenClOrC23 => is_c23 || language.is_opencl(),
            Reserved::OpenCl => language.is_opencl(),
            Reserved::OpenCl2 => language.is_opencl_from(ClVersion::V2_0),
        };
        SPELLINGS
            .iter()
            .filter(move |&&(_, _, reserved)| is_reserved(reserved))
            .map(|&(spelling, keyword, _)| (spelling, keyword))
    }
}
