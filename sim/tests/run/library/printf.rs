//! `printf` in each of its forms.

use crate::support::{launch, run};

fn printed(ir: &str, global: u32, local: u32) -> String {
    let outcome = run("gfx1100", ir, &launch(global, local), &mut []);
    assert_eq!(outcome.findings, []);
    String::from_utf8(outcome.printed).unwrap()
}

fn text(name: &str, text: &str) -> String {
    format!(r#"@{name} = constant [{} x i8] c"{text}\00""#, text.len() + 1)
}

#[test]
fn conversions_are_those_of_c_and_of_opencl() {
    let cases = [
        ("%5d|%-5d|%+.3d|%05i", "i32 -1, i32 2, i32 3, i32 -4", "   -1|2    |+003|-0004"),
        (
            "%u %hhd %#hx %#o %lX",
            "i32 -1, i32 255, i32 -1, i32 8, i64 -1",
            "4294967295 -1 0xffff 010 FFFFFFFFFFFFFFFF",
        ),
        (
            "%.0f %e %g %G",
            "double 2.5, double 1234.5, double 1.0e-5, double 1.0e20",
            "2 1.234500e+03 1e-05 1E+20",
        ),
        (
            "%a %F %8.2f",
            "double 3.0, double 0xFFF0000000000000, float 0.125",
            "0x1.8p+1 -INF     0.12",
        ),
        ("%c%3c %.2s|%-6s|%%d", "i32 97, i32 98, ptr @word, ptr @word", "a  b wo|word  |%d"),
        ("%*d|%.*f", "i32 -3, i32 1, i32 1, double 0.25", "1  |0.2"),
        (
            "%#v3hhx %.1v2hf",
            "<3 x i8> <i8 1, i8 -1, i8 0>, <2 x half> <half 0.5, half -2.0>",
            "0x1,0xff,0 0.5,-2.0",
        ),
        ("%y %99999999999d %d %d %", "i32 1", "%y %99999999999d 1 %d %"),
    ];
    for (format, arguments, expected) in cases {
        let (format, word) = (text("format", format), text("word", "word"));
        let ir = format!(
            "{format} {word} declare i32 @printf(ptr, ...)
             define amdgpu_kernel void @k() {{
               call i32 (ptr, ...) @printf(ptr @format, {arguments})
               ret void
             }}"
        );
        assert_eq!(printed(&ir, 1, 1), expected);
    }
}

#[test]
fn blocks_are_printed_by_group_then_barrier_then_work_item() {
    let print = |id| {
        format!(
            "%block{id} = call ptr addrspace(1) @__printf_alloc(i32 12)
             store i32 {id}, ptr addrspace(1) %block{id}
             %argument{id} = getelementptr i8, ptr addrspace(1) %block{id}, i64 4
             store i64 %id, ptr addrspace(1) %argument{id}"
        )
    };
    let (before, after) = (print(1), print(2));
    let ir = format!(
        r#"declare ptr addrspace(1) @__printf_alloc(i32)
        declare i64 @_Z13get_global_idj(i32)
        declare void @_Z7barrierj(i32)
        define amdgpu_kernel void @k() {{
          %id = call i64 @_Z13get_global_idj(i32 0)
          {before}
          call void @_Z7barrierj(i32 1)
          {after}
          ret void
        }}
        !llvm.printf.fmts = !{{!0, !1}}
        !0 = !{{!"1:1:8:before\\72%ld\\n"}}
        !1 = !{{!"2:1:8:after\\72%ld\\n"}}"#
    );
    let phases = (0..5).flat_map(|group| ["before", "after"].map(|phase| (group * 70, phase)));
    let lines = phases
        .flat_map(|(first, phase)| (first..first + 70).map(move |id| format!("{phase}:{id}\n")));
    assert_eq!(printed(&ir, 350, 70), String::from_iter(lines));
}

#[test]
fn hip_appends_strings_and_numbers() {
    let (format, word) = (text("format", "%s %d %.1f;"), text("word", "lane"));
    let ir = format!(
        "{format} {word}
         declare i64 @__ockl_printf_begin(i64)
         declare i64 @__ockl_printf_append_string_n(i64, ptr, i64, i32)
         declare i64 @__ockl_printf_append_args(i64, i32, i64, i64, i64, i64, i64, i64, i64, i32)
         define amdgpu_kernel void @k() {{
           %id = call i32 @llvm.amdgcn.workitem.id.x()
           %wide = zext i32 %id to i64
           %a = call i64 @__ockl_printf_begin(i64 0)
           %b = call i64 @__ockl_printf_append_string_n(i64 %a, ptr @format, i64 12, i32 0)
           %c = call i64 @__ockl_printf_append_string_n(i64 %b, ptr @word, i64 5, i32 0)
           call i64 @__ockl_printf_append_args(i64 %c, i32 2, i64 %wide, i64 u0x3FE0000000000000,
             i64 0, i64 0, i64 0, i64 0, i64 0, i32 1)
           ret void
         }}"
    );
    assert_eq!(printed(&ir, 2, 2), "lane 0 0.5;lane 1 0.5;");
}
