//! Functions that the work-items of a group or a wave call together.

use super::call;
use crate::support::{PROCESSORS, buffer, launch, output, zeros};

/// Leaves the last wave partly empty.
const GROUP: u32 = 100;

/// What each work-item gets, where `%x` is its id less 40.
fn results(processor: &str, function: &str, arguments: &str) -> Vec<i32> {
    let (declaration, call) = call("i32", function, arguments);
    let ir = format!(
        "{declaration}
         define amdgpu_kernel void @k(ptr %out) {{
           %id = call i32 @llvm.amdgcn.workitem.id.x()
           %x = sub i32 %id, 40
           %result = {call}
           %to = getelementptr i32, ptr %out, i32 %id
           store i32 %result, ptr %to
           ret void
         }}"
    );
    let words = output(processor, &ir, &launch(GROUP, GROUP), vec![zeros(GROUP)]);
    words.into_iter().map(u32::cast_signed).collect()
}

#[test]
fn collectives_cover_their_group_or_wave() {
    /// Takes the values of all who take part, and the place of one among them.
    type Model = fn(&[i32], usize) -> i32;
    let cases: [(&str, &str, Model); 8] = [
        ("reduce_add i", "", |all, _| all.iter().sum()),
        ("reduce_min i", "", |all, _| all[0]),
        ("reduce_max j", "", |all, _| *all.iter().max_by_key(|it| it.cast_unsigned()).unwrap()),
        ("scan_inclusive_add i", "", |all, own| all[..=own].iter().sum()),
        ("scan_exclusive_max i", "", |all, own| *all[..own].last().unwrap_or(&i32::MIN)),
        ("all i", "", |all, _| (!all.contains(&0)).into()),
        ("any i", "", |_, _| 1),
        ("broadcast ij", ", i32 3", |all, _| all[3]),
    ];
    let values: Vec<_> = (-40..60).collect();
    for (processor, wave) in PROCESSORS.into_iter().zip([32, 64]) {
        for (scope, size) in [("work_group", 100), ("sub_group", wave)] {
            for (function, more, model) in cases {
                let expected =
                    values.chunks(size).flat_map(|all| (0..all.len()).map(|at| model(all, at)));
                let found =
                    results(processor, &format!("{scope}_{function}"), &format!("i32 %x{more}"));
                assert_eq!(found, Vec::from_iter(expected), "{scope}_{function}");
            }
        }
    }
}

#[test]
fn a_sub_group_is_a_wave() {
    for (processor, wave) in PROCESSORS.into_iter().zip([32, 64]) {
        let check = |function, model: &dyn Fn(i32) -> i32| {
            assert_eq!(results(processor, function, ""), Vec::from_iter((0..100).map(model)));
        };
        check("get_sub_group_id v", &|id| id / wave);
        check("get_sub_group_local_id v", &|id| id % wave);
        check("get_sub_group_size v", &|id| wave.min(100 - id / wave * wave));
        check("get_max_sub_group_size v", &|_| wave);
        check("get_num_sub_groups v", &|_| 99 / wave + 1);
        check("__ockl_activelane_u32", &|id| id % wave);
        let sums = (0..100).map(|id| (id / wave * wave..id).map(|it| it - 40).sum::<i32>());
        let found = results(processor, "__ockl_wfscan_add_i32", "i32 %x, i1 false");
        assert_eq!(found, Vec::from_iter(sums));
    }
}

#[test]
fn a_strided_copy_of_triples_reaches_every_wave_without_a_race() {
    let (copy, start) = call(
        "ptr",
        "async_work_group_strided_copy PU3AS3Dv3_jPU3AS1KS_mm9ocl_event",
        "ptr addrspace(3) @tile, ptr addrspace(1) %in, i64 25, i64 2, ptr null",
    );
    let (wait, finish) = call("void", "wait_group_events iP9ocl_event", "i32 1, ptr null");
    let ir = format!(
        "{copy} {wait}
         @tile = addrspace(3) global [100 x i32] poison
         define amdgpu_kernel void @k(ptr %out, ptr addrspace(1) %in) {{
           {start} {finish}
           %id = call i32 @llvm.amdgcn.workitem.id.x()
           %from = getelementptr i32, ptr addrspace(3) @tile, i32 %id
           %value = load i32, ptr addrspace(3) %from
           %to = getelementptr i32, ptr %out, i32 %id
           store i32 %value, ptr %to
           ret void
         }}"
    );
    let found = output("gfx1100", &ir, &launch(GROUP, GROUP), vec![zeros(GROUP), buffer(0..200)]);
    assert_eq!(found, Vec::from_iter((0..GROUP).map(|id| id / 4 * 8 + id % 4)));
}
