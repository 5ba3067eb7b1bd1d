//! Launches: their sizes, their arguments, and what a kernel is told about them.

use std::ops::ControlFlow;

use amdcc_builtins::CodeObjectVersion;
use amdcc_sim::{
    Argument, ElementType, End, Launch, LaunchError, Options, ParameterKind, Space, ValueType,
};

use crate::support::*;

#[test]
fn waves_exchange_values_through_a_local_argument() {
    let ir = "
        declare i64 @_Z13get_global_idj(i32)
        declare void @_Z7barrierj(i32)
        define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(3) %tile, i32 %last) {
          %global = call i64 @_Z13get_global_idj(i32 0)
          %value = trunc i64 %global to i32
          %local = call i32 @llvm.amdgcn.workitem.id.x()
          %own = getelementptr i32, ptr addrspace(3) %tile, i32 %local
          store i32 %value, ptr addrspace(3) %own
          call void @_Z7barrierj(i32 1)
          %mirror = sub i32 %last, %local
          %other = getelementptr i32, ptr addrspace(3) %tile, i32 %mirror
          %found = load i32, ptr addrspace(3) %other
          %to = getelementptr i32, ptr addrspace(1) %out, i64 %global
          store i32 %found, ptr addrspace(1) %to
          ret void
        }";
    let expected: Vec<_> = (0..300).map(|id| id / 100 * 100 + 99 - id % 100).collect();
    for processor in PROCESSORS {
        let arguments = vec![zeros(300), Argument::Local(400), Argument::Value(vec![99, 0, 0, 0])];
        assert_eq!(output(processor, ir, &launch(300, 100), arguments), expected);
    }
}

fn uneven() -> Launch {
    Launch {
        global: vec![7, 5, 3],
        local: vec![4, 2, 2],
        offset: vec![10, 20, 30],
        dynamic_lds: 24,
    }
}

#[test]
fn work_item_functions_know_offsets_and_smaller_last_groups() {
    type Expected = fn(u32, usize) -> u32;
    const LOCAL: [u32; 3] = [4, 2, 2];
    let cases: [(&str, Expected); 5] = [
        ("13get_global_id", |at, axis| at + [10, 20, 30][axis]),
        ("12get_local_id", |at, axis| at % LOCAL[axis]),
        ("12get_group_id", |at, axis| at / LOCAL[axis]),
        ("14get_num_groups", |_, axis| [2, 3, 2][axis]),
        (
            "14get_local_size",
            |at, axis| if at < [4, 4, 2][axis] { LOCAL[axis] } else { [3, 1, 1][axis] },
        ),
    ];
    for ((name, expected), axis) in cases.into_iter().flat_map(|case| [0, 1, 2].map(|n| (case, n)))
    {
        let body = format!(
            "%linear = call i64 @_Z20get_global_linear_idv()
             %at = getelementptr i32, ptr addrspace(1) %out, i64 %linear
             %wide = call i64 @_Z{name}j(i32 {axis})
             %value = trunc i64 %wide to i32
             store i32 %value, ptr addrspace(1) %at"
        );
        let declarations =
            format!("declare i64 @_Z20get_global_linear_idv() declare i64 @_Z{name}j(i32)");
        let expected: Vec<_> =
            (0..105).map(|n| expected([n % 7, n / 7 % 5, n / 35][axis], axis)).collect();
        let ir = kernel("", &body) + &declarations;
        assert_eq!(output("gfx1100", &ir, &uneven(), vec![zeros(105)]), expected, "{name}");
    }
}

/// The first words of a segment that the runtime fills.
fn segment(name: &str, version: CodeObjectVersion, count: u32) -> Vec<u32> {
    let body = format!(
        "%from = call ptr addrspace(4) @llvm.amdgcn.{name}.ptr()
         %words = load <{count} x i32>, ptr addrspace(4) %from
         store <{count} x i32> %words, ptr addrspace(1) %out"
    );
    let (mut target, mut arguments) = (target("gfx942"), [zeros(count), Argument::Value(vec![9])]);
    target.set_code_object_version(version).unwrap();
    let program = decode(target, &kernel(", i8 %byte", &body)).unwrap();
    assert_eq!(program.run(&uneven(), &mut arguments, Options::default()).unwrap().findings, []);
    words(&arguments[0])
}

#[test]
fn the_segments_have_the_layout_of_their_code_object_version() {
    use CodeObjectVersion::*;
    let packet = segment("dispatch", V5, 8);
    assert_eq!(packet, [3 << 16 | 2, 2 << 16 | 4, 2, 7, 5, 3, 0, 24]);
    assert_eq!(segment("implicitarg", V4, 6), [10, 0, 20, 0, 30, 0]);
    for version in [V5, V6] {
        let implicit = segment("implicitarg", version, 31);
        assert_eq!(implicit[..6], [1, 2, 1, 2 << 16 | 4, 3 << 16 | 2, 1 << 16 | 1]);
        assert_eq!(implicit[10..17], [10, 0, 20, 0, 30, 0, 3]);
        assert_eq!(implicit[30], 24);
    }
    // The byte follows the pointer, and the implicit arguments start at the next multiple of 8.
    assert_eq!(segment("kernarg.segment", V4, 5)[2..], [9, 0, 10]);
}

#[test]
fn lanes_that_an_earlier_group_lacked_get_the_arguments() {
    let ir = kernel(", i32 %value", "atomicrmw add ptr addrspace(1) %out, i32 %value monotonic");
    let launch = Launch { global: vec![5, 9], local: vec![4, 4], ..Launch::default() };
    let mut arguments = [zeros(1), Argument::Value(3u32.to_le_bytes().into())];
    let options = Options { threads: Some(std::num::NonZero::<usize>::MIN), ..Options::default() };
    decode(target("gfx1100"), &ir).unwrap().run(&launch, &mut arguments, options).unwrap();
    assert_eq!(words(&arguments[0]), [5 * 9 * 3]);
}

#[test]
fn structs_and_vectors_are_passed_by_value() {
    let parameters = ", i8 %byte, <3 x i16> %vector, ptr addrspace(4) byref({i8, i32}) %record";
    let body = "
        %at = getelementptr i8, ptr addrspace(4) %record, i32 4
        %field = load i32, ptr addrspace(4) %at
        %short = extractelement <3 x i16> %vector, i32 2
        %element = zext i16 %short to i32
        %sum = add i32 %field, %element
        store i32 %sum, ptr addrspace(1) %out";
    let values = [vec![1], vec![2, 0, 3, 0, 4, 0, 0, 0], vec![5, 0, 0, 0, 60, 0, 0, 0]];
    let arguments = [zeros(1)].into_iter().chain(values.map(Argument::Value)).collect();
    assert_eq!(output("gfx1100", &kernel(parameters, body), &launch(1, 1), arguments), [64]);
}

#[test]
fn parameters_are_described_by_metadata_or_else_by_their_use() {
    let kinds = |ir: &str| {
        let program = decode(target("gfx1100"), ir).unwrap();
        program.kernel().parameters.iter().map(|it| it.kind).collect::<Vec<_>>()
    };
    let described = r#"
        define amdgpu_kernel void @k(ptr addrspace(3), i16, ptr addrspace(4), ptr addrspace(4))
            !kernel_arg_base_type !{!"uchar __attribute__((ext_vector_type(4)))*", !"ushort",
                                    !"image2d_t", !"sampler_t"} { ret void }"#;
    let ty = |element, len| Some(ValueType { element, len });
    assert_eq!(
        kinds(described),
        [
            ParameterKind::Pointer {
                space: Space::Local,
                element: ty(ElementType::Unsigned(8), 4)
            },
            ParameterKind::Value { size: 2, ty: ty(ElementType::Unsigned(16), 1) },
            ParameterKind::Image,
            ParameterKind::Sampler,
        ]
    );
    assert_eq!(
        kinds(&kernel("", "store float 1.0, ptr addrspace(1) %own")),
        [ParameterKind::Pointer { space: Space::Global, element: ty(ElementType::Float, 1) }]
    );
}

#[test]
fn a_launch_that_does_not_suit_the_kernel_is_refused() {
    let ir = r#"
        define amdgpu_kernel void @k(ptr addrspace(3) %tile)
            "amdgpu-flat-work-group-size"="1,64" "uniform-work-group-size"="true" { ret void }"#;
    let program = decode(target("gfx1100"), ir).unwrap();
    let error = |launch: Launch, arguments: &mut [Argument]| {
        program.run(&launch, arguments, Options::default()).unwrap_err()
    };
    let tile = &mut [Argument::Local(65_536)];
    assert_eq!(error(launch(8, 8), &mut []), LaunchError::ArgumentCount { expected: 1, given: 0 });
    assert!(matches!(
        error(launch(8, 8), &mut [zeros(1)]),
        LaunchError::WrongArgument { index: 0, .. }
    ));
    assert_eq!(error(Launch::default(), tile), LaunchError::Dimensions);
    assert_eq!(error(launch(8, 0), tile), LaunchError::ZeroSize);
    assert_eq!(error(launch(65, 65), tile), LaunchError::GroupTooLarge { size: 65, limit: 64 });
    assert_eq!(error(launch(9, 8), tile), LaunchError::UnevenGroups { global: 9, local: 8 });
    assert_eq!(
        error(Launch { dynamic_lds: 1, ..launch(8, 8) }, tile),
        LaunchError::TooMuchLds { needed: 65_537, limit: 65_536, processor: "gfx1100" }
    );
}

#[test]
fn an_endless_launch_reports_progress_and_can_be_cancelled() {
    let body = "
          %group = call i32 @llvm.amdgcn.workgroup.id.x()
          %stuck = icmp eq i32 %group, 9
          br label %loop
        loop:
          br i1 %stuck, label %loop, label %end
        end:";
    let watch = &|progress: amdcc_sim::Progress| match (progress.done, progress.total) {
        (9, 10) => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    };
    let program = decode(target("gfx1100"), &kernel("", body)).unwrap();
    let outcome =
        program.run(&launch(10, 1), &mut [zeros(1)], Options { watch, ..Options::default() });
    assert_eq!(outcome.unwrap().end, End::Cancelled);
}
