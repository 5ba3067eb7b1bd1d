//! What goes wrong in reading, optimizing, emitting and linking becomes a diagnostic.

mod common;

use amdcc_builtins::{Processor, Triple};
use amdcc_llvm::Llvm;
use amdcc_lower::{Finding, Format, Linker, OptLevel};
use common::{lower, text};

/// `!3` is the function, at line 5 of `k.cl`; `!4` is line 7, column 3.
const DEBUG_INFO: &str = r#"
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "k.cl", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", file: !1, line: 5, scopeLine: 5, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 7, column: 3, scope: !3)
"#;

/// `[FILE:LINE:COLUMN: ]MESSAGE [CODE]`
fn shown(finding: &Finding) -> String {
    let place = finding.position.as_ref().map(|p| format!("{}:{}:{}: ", p.file, p.line, p.column));
    let Finding { diagnostic, .. } = finding;
    format!("{}{} [{}]", place.unwrap_or_default(), diagnostic.message, diagnostic.code.name)
}

fn errors(ir: impl AsRef<[u8]>, format: Format) -> Vec<String> {
    let (output, findings) = lower(ir, "gfx1100", None, format);
    assert_eq!(output, None);
    findings.iter().map(shown).collect()
}

#[test]
fn a_syntax_error_has_its_place() {
    assert_eq!(
        errors("define void @f() {\n  frobnicate\n}", Format::Ir),
        ["test.ll:2:3: cannot read this as LLVM IR: expected instruction opcode [invalid-ir]"]
    );
}

/// Fails if LLVM rewords the error, which is known only by its words.
#[test]
fn an_operation_with_no_code_is_told_from_other_errors() {
    let is_missing = |value| {
        let ir = format!("define float @f(float %x) {{\n %y = {value}\n ret float %y\n}}");
        let (_, findings) = lower(ir, "gfx1100", None, Format::Assembly);
        Vec::from_iter(findings.iter().map(|it| it.is_missing_operation))
    };
    assert_eq!(is_missing("call float @llvm.tan(float %x)"), [true]);
    assert_eq!(is_missing(r#"call float asm "", "={nowhere}"()"#), [false]);
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let lowered = |ir| text(ir, "gfx1100", None, Format::Ir);
    let clean = lowered("define void @f() {\n ret void\n}");
    assert_eq!(lowered("\u{feff}define void @f() {\r\n ret void\r\n}"), clean);
}

#[test]
fn cut_bitcode_is_refused() {
    let bitcode =
        lower("define void @f() { ret void }", "gfx1100", None, Format::Bitcode).0.unwrap();
    let [error] = &errors(&bitcode[..64], Format::Ir)[..] else { panic!("not one error") };
    assert!(
        error.starts_with("cannot read this as LLVM IR: ") && !error.contains("test.ll"),
        "{error}"
    );
}

#[test]
fn input_is_verified() {
    let ir = "define i32 @f() {\n %a = add i32 %b, 1\n %b = add i32 1, 1\n ret i32 %a\n}";
    let reason = "Instruction does not dominate all uses, at `%b = add i32 1, 1`";
    assert_eq!(errors(ir, Format::Ir), [format!("the IR is not valid: {reason} [invalid-ir]")]);
}

#[test]
fn input_with_no_triple_is_held_to_the_rules_of_the_target() {
    let ir = "define void @f() {\n %a = alloca i32\n ret void\n}";
    let reason = "alloca on amdgpu must be in addrspace(5), at `%a = alloca i32, align 4`";
    assert_eq!(errors(ir, Format::Ir), [format!("the IR is not valid: {reason} [invalid-ir]")]);
}

#[test]
fn bad_inline_assembly_is_quoted() {
    let ir = "define void @f() {\n call void asm sideeffect \"bogus v0\", \"\"()\n ret void\n}";
    assert_eq!(
        errors(ir, Format::Object),
        ["invalid instruction, in the inline assembly `bogus v0` [back-end]"]
    );
}

#[test]
fn a_fatal_error_keeps_its_first_line_and_its_function() {
    let reason = "Cannot select: t3: i32 = load t2\n  t2: i64 = bitcast t1\nIn function: put";
    assert_eq!(
        amdcc_lower::fatal_error(reason).message,
        "LLVM cannot go on: Cannot select: t3: i32 = load t2, in `put`"
    );
}

#[test]
fn input_tells_its_target() {
    let context = Llvm::load().unwrap().context();
    let ir = r#"target triple = "amdgcn-amd-amdhsa"
        define void @f() "target-cpu"="verde" { ret void }
        define void @g() "target-cpu"="gfx601" { ret void }"#;
    let input = amdcc_lower::read(&context, "a.ll", ir.as_bytes()).unwrap();
    assert_eq!(
        (input.triple, input.processor),
        (Some(Triple::AMDHSA), Processor::from_name("gfx601"))
    );
    let input = amdcc_lower::read(&context, "b.ll", b"").unwrap();
    assert_eq!((input.triple, input.processor), (None, None));
}

#[test]
fn input_for_no_single_known_target_is_refused() {
    let on = |name, cpu| format!("define void @{name}() \"target-cpu\"=\"{cpu}\" {{ ret void }}\n");
    let cases = [
        (
            "target triple = \"x86_64-pc-linux-gnu\"".to_owned(),
            "this IR is for `x86_64-pc-linux-gnu`, which is not an AMD GPU target that amdcc knows",
        ),
        (on("f", "gfx9999"), "`f` is for the unknown processor `gfx9999`"),
        (
            on("f", "gfx942") + &on("g", "gfx1100"),
            "`g` is for gfx1100, but an earlier function is for gfx942",
        ),
    ];
    for (ir, message) in cases {
        assert_eq!(errors(ir, Format::Ir), [format!("{message} [ir-target]")]);
    }
}

#[test]
fn an_error_in_the_back_end_leaves_no_output() {
    let ir = format!(
        "@big = addrspace(3) global [70000 x i8] poison
        define amdgpu_kernel void @k(i32 %i) !dbg !3 {{
          %p = getelementptr i8, ptr addrspace(3) @big, i32 %i
          store volatile i8 0, ptr addrspace(3) %p, !dbg !4
          ret void
        }}{DEBUG_INFO}"
    );
    assert_eq!(
        errors(ir, Format::Object),
        ["k.cl:5:0: local memory (70000) exceeds limit (65536) in function 'k' [back-end]"]
    );
}

#[test]
fn a_loop_hint_that_cannot_be_followed_is_a_warning() {
    let ir = format!(
        "declare i1 @more()
        define void @k() !dbg !3 {{
          br label %loop
        loop:
          %again = call i1 @more()
          br i1 %again, label %loop, label %done, !llvm.loop !5
        done:
          ret void
        }}{DEBUG_INFO}
        !5 = distinct !{{!5, !4, !{{!\"llvm.loop.unroll.full\"}}}}"
    );
    let (output, findings) = lower(ir, "gfx1100", Some(OptLevel::O2), Format::Ir);
    let [warning] = &findings[..] else { panic!("{findings:?}") };
    let warning = shown(warning);
    assert!(
        warning.starts_with("k.cl:7:3: loop not unrolled") && warning.ends_with("[pass-failed]")
    );
    assert!(output.is_some());
}

#[test]
fn a_code_object_has_no_undefined_symbol() {
    let ir = format!(
        "@table = external addrspace(1) global float
        declare hidden float @_Z3sinf(float)
        declare void @helper(float)
        declare void @never_called()
        define amdgpu_kernel void @k() !dbg !3 {{
          %x = load float, ptr addrspace(1) @table
          %y = call float @_Z3sinf(float %x), !dbg !4
          call void @helper(float %y)
          ret void
        }}{DEBUG_INFO}"
    );
    let mut errors = errors(ir, Format::CodeObject(&Linker::find().unwrap()));
    errors.sort();
    assert_eq!(
        errors,
        [
            "`helper` is used but not defined [undefined-symbol]",
            "`table` is used but not defined [undefined-symbol]",
            "k.cl:7:3: `sin` is used but not defined [undefined-symbol]",
        ]
    );
}
