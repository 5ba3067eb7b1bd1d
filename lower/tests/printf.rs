//! The buffer that `printf` fills has each argument where its entry in the metadata says.

mod common;

use amdcc_lower::{Format, OptLevel};

#[test]
fn a_string_of_four_characters_fills_the_room_that_it_is_given() {
    let ir = r#"
        @format = addrspace(4) constant [22 x i8] c"%%s %-6s %.2s %s %d.\0A\00"
        @four = addrspace(4) constant [5 x i8] c"four\00"
        @two = addrspace(4) constant [3 x i8] c"to\00"
        declare i32 @printf(ptr addrspace(4), ...)
        define amdgpu_kernel void @k() {
          call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @format, ptr addrspace(4) @four,
            ptr addrspacecast (ptr addrspace(4) @four to ptr), ptr addrspace(4) @two, i32 777)
          ret void
        }"#;
    let text = common::text(ir, "gfx1100", Some(OptLevel::O0), Format::Ir);
    assert!(text.contains(r"1:4:8:8:4:4:%%s %-6.4s %.2s %s %d."), "{text}");
    let (before, _) = text.split_once("store i32 777").unwrap();
    // The format's id, and then the words of the strings.
    assert_eq!(before.matches("store i32").count(), 1 + 2 + 2 + 1, "{text}");
}
