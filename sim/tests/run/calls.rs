//! Calls, and what is refused before a launch.

use crate::support::{assert_computes, decode, kernel, located, report, storing, target};

#[test]
fn recursion_goes_to_a_different_depth_in_each_lane() {
    let fibonacci = "
        define i32 @f(i32 %n) {
          %slot = alloca i32, addrspace(5)
          store i32 %n, ptr addrspace(5) %slot
          %small = icmp ult i32 %n, 2
          br i1 %small, label %base, label %step
        base:
          ret i32 %n
        step:
          %one = sub i32 %n, 1
          %a = call i32 @f(i32 %one)
          %kept = load i32, ptr addrspace(5) %slot
          %two = sub i32 %kept, 2
          %b = call i32 @f(i32 %two)
          %sum = add i32 %a, %b
          ret i32 %sum
        }";
    let ir = storing("%n = urem i32 %id, 11 \n %result = call i32 @f(i32 %n)") + fibonacci;
    assert_computes(&ir, |id| [0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55][id as usize % 11]);
}

#[test]
fn a_function_passes_its_own_parameters_to_itself_in_another_order() {
    let swap = "
        define {i32, i32} @f(i32 %a, i32 %b, i32 %n) {
          %done = icmp eq i32 %n, 0
          br i1 %done, label %base, label %step
        base:
          %first = insertvalue {i32, i32} poison, i32 %a, 0
          %both = insertvalue {i32, i32} %first, i32 %b, 1
          ret {i32, i32} %both
        step:
          %less = sub i32 %n, 1
          %inner = call {i32, i32} @f(i32 %b, i32 %a, i32 %less)
          ret {i32, i32} %inner
        }";
    let body = "
        %pair = call {i32, i32} @f(i32 4, i32 9, i32 %id)
        %result = extractvalue {i32, i32} %pair, 1";
    assert_computes(&(storing(body) + swap), |id| if id % 2 == 0 { 9 } else { 4 });
}

#[test]
fn lanes_call_different_functions_from_a_table() {
    let functions = "
        @table = addrspace(4) constant [3 x ptr] [ptr @double, ptr @square, ptr @twice]
        @twice = alias i32 (i32), ptr @double
        define i32 @double(i32 %x) { %y = add i32 %x, %x  ret i32 %y }
        define i32 @square(i32 %x) { %y = mul i32 %x, %x  ret i32 %y }";
    let body = "
        %index = urem i32 %id, 3
        %at = getelementptr ptr, ptr addrspace(4) @table, i32 %index
        %callee = load ptr, ptr addrspace(4) %at
        %result = call i32 %callee(i32 %id)";
    assert_computes(&(storing(body) + functions), |id| if id % 3 == 1 { id * id } else { 2 * id });
}

#[test]
fn a_byval_parameter_is_a_copy() {
    let clobber = "
        define i32 @f(ptr addrspace(5) byval(i32) %p) {
          %old = load i32, ptr addrspace(5) %p
          store i32 1000, ptr addrspace(5) %p
          ret i32 %old
        }";
    let body = "
        %slot = alloca i32, addrspace(5)
        store i32 %id, ptr addrspace(5) %slot
        %seen = call i32 @f(ptr addrspace(5) byval(i32) %slot)
        %kept = load i32, ptr addrspace(5) %slot
        %result = add i32 %seen, %kept";
    assert_computes(&(storing(body) + clobber), |id| 2 * id);
}

#[test]
fn variable_arguments_lie_at_multiples_of_four_bytes() {
    let third = "
        define i32 @third(i32 %fixed, ...) {
          %list = alloca ptr, addrspace(5)
          call void @llvm.va_start(ptr addrspace(5) %list)
          %start = load ptr, ptr addrspace(5) %list
          %at = getelementptr i8, ptr %start, i32 12
          %value = load i32, ptr %at
          %sum = add i32 %value, %fixed
          ret i32 %sum
        }";
    let body = "%result = call i32 (i32, ...) @third(i32 500, i16 1, double 2.0, i32 %id)";
    assert_computes(&(storing(body) + third), |id| 500 + id);
}

#[test]
fn only_what_the_kernel_reaches_must_be_runnable() {
    let unused = "define void @unused() { call void asm sideeffect \"s_nop 0\", \"\"()  ret void }";
    assert_computes(&(storing("%result = add i32 %id, 1") + unused), |id| id + 1);
}

#[test]
fn what_cannot_be_run_is_an_error_at_its_line() {
    let body = "
        call void asm sideeffect \"s_nop 0\", \"\"(), !dbg !10
        call void @_Z7missingif(i32 1, float 2.0), !dbg !11
        %a = load i32, ptr addrspace(1) @elsewhere, !dbg !12
        %b = fadd fp128 poison, poison, !dbg !13
        %c = call i64 @llvm.readcyclecounter(), !dbg !14
        %d = udiv i256 1, 1, !dbg !15
        call void asm sideeffect \"s_nop 1\", \"\"(), !dbg !16";
    let declarations = "
        declare void @_Z7missingif(i32, float)
        @elsewhere = external addrspace(1) global i32";
    let errors = decode(target("gfx1100"), &located(&(kernel("", body) + declarations))).err();
    assert_eq!(
        report(&errors.unwrap()),
        [
            "10: inline assembly cannot be run on the CPU [cannot-run]",
            "11: `missing(int, float)` is not defined, and the runner does not supply it [cannot-run]",
            "12: `elsewhere` is not defined, and the runner does not supply it [cannot-run]",
            "13: a value of type `fp128` cannot be run on the CPU [cannot-run]",
            "14: `llvm.readcyclecounter` cannot be run on the CPU [cannot-run]",
            "15: `udiv` on `i256` cannot be run on the CPU [cannot-run]",
        ]
    );
}
