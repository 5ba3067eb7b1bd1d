//! `amdcc run`: its arguments, its files, and its mistakes of usage.

use crate::Project;

const KERNELS: &str = "\
typedef struct { int a; float b; } Pair;
kernel void scale(global float *data, float factor) { data[get_global_id(0)] *= factor; }
kernel void add(global int3 *out, global const int3 *in, int3 more) {
  out[get_global_id(0)] = in[get_global_id(0)] + more;
}
kernel void sum(global Pair *out, Pair pair) { out->a = pair.a + pair.b; }
kernel void is_null(global int *out, global int *maybe) { *out = 1 + !maybe; }
kernel void narrow(global long *out, char c, ulong u) { out[0] = c; out[1] = u; }
kernel void spin(volatile global int *flag) { while (!*flag) {} }
";

fn project() -> Project {
    let project = Project::new();
    project.write("k.cl", KERNELS);
    project
}

fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn ints(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// Version 1.0 of NumPy's format, with a header of 128 bytes.
fn npy(ty: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '{ty}', 'fortran_order': {order}, 'shape': {shape}, }}");
    [b"\x93NUMPY\x01\x00\x76\x00", format!("{header:117}\n").as_bytes(), data].concat()
}

/// The header without spaces, and the data.
fn parts(file: &[u8]) -> (String, &[u8]) {
    let (header, data) = file[10..].split_at(u16::from_le_bytes([file[8], file[9]]).into());
    (String::from_utf8_lossy(header).replace(' ', ""), data)
}

#[test]
fn changed_buffers_are_printed() {
    let project = project();
    project.write("pair", [ints(&[3]), floats(&[4.0])].concat());
    for (launch, printed) in [
        ("scale --global 3 --arg [1,2,-inf] --arg 0.5", "data = [0.5, 1.0, -inf]\n"),
        ("scale --global=2 --offset=1 --arg=iota:4 --arg -2", "data = [0.0, -2.0, -4.0, 3.0]\n"),
        ("scale --global 4 --arg iota:4 --arg 1", ""),
        ("scale --global 1 --arg u32:[0x3f800000] --arg 2", "data = [1073741824]\n"),
        (
            "add --global 2 --arg zeros:2 --arg iota:2 --arg 10,20,30",
            "out = [(10, 21, 32), (13, 24, 35)]\n",
        ),
        ("sum --global 1 --arg int:zeros:2 --arg value:pair", "out = [7, 0]\n"),
        ("is_null --global 1 --arg [0] --arg null", "out = [2]\n"),
        (
            "narrow --global 1 --arg zeros:2 --arg 0x80 --arg 18446744073709551615",
            "out = [-128, -1]\n",
        ),
    ] {
        assert_eq!(project.output(&format!("run k.cl --kernel {launch}")), printed, "{launch}");
    }
}

#[test]
fn the_only_kernel_needs_no_name() {
    let project = Project::new();
    project.output("m.ll -o m.bc");
    for file in ["k.cl", "m.ll", "m.bc"] {
        assert_eq!(project.output(&format!("run {file} --global 1 --arg [0]")), "out = [42]\n");
    }
}

#[test]
fn images_and_samplers_are_arguments() {
    let project = Project::new();
    project.write(
        "k.cl",
        "kernel void shift(read_only image2d_t from, write_only image2d_t to, sampler_t sampler) {
           int2 at = (int2)(get_global_id(0), get_global_id(1));
           write_imagef(to, at, read_imagef(from, sampler, at + (int2)(1, 0)));
         }",
    );
    let launch = |to: &str, mode: &str| {
        format!(
            "run k.cl --global 2,2 --arg image:r:float:2x2:iota --arg image:{to} --arg sampler:{mode}"
        )
    };
    let printed = |mode| project.output(&launch("r:float:2x2:zeros", mode));
    assert_eq!(printed("clamp"), "to = [1.0, 0.0, 3.0, 0.0]\n");
    assert_eq!(printed("nearest,CLAMP_TO_EDGE"), "to = [1.0, 1.0, 3.0, 3.0]\n");

    project.output(&launch("rg:unorm_int8:3x2:out:a.npy", "clamp"));
    let saved = project.read("a.npy");
    let (header, data) = parts(&saved);
    assert!(header.contains("'|u1'") && header.contains("(2,3,2"), "{header}");
    assert_eq!(data, [255, 0, 0, 0, 0, 0, 255, 0, 0, 0, 0, 0]);

    project.run(&launch("r:float:2x2:[1]", "clamp")).fails(2, &["the image has 16 bytes"]);
    project.run(&launch("r:flaot:2x2:zeros", "clamp")).fails(2, &["not a channel type"]);
    project.run(&launch("r:float:2x2:zeros", "wrap")).fails(2, &["not a sampler mode"]);
}

#[test]
fn printed_text_comes_before_the_buffers() {
    let project = Project::new();
    project.write("k.cl", r#"kernel void k(global int *out) { *out = 1; printf("%d!", 5); }"#);
    assert_eq!(project.output("run k.cl --global 1 --arg [0]"), "5!\nout = [1]\n");
}

#[test]
fn raw_files_are_read_and_saved() {
    let project = project();
    project.write("a", floats(&[1.0, 2.0]));
    assert_eq!(project.output("run k.cl --kernel scale --global 2 --arg inout:a:b --arg 3"), "");
    assert_eq!([project.read("a"), project.read("b")], [floats(&[1.0, 2.0]), floats(&[3.0, 6.0])]);
    project.write("a", ints(&[1, 2, 3, 0]));
    project.output("run k.cl --kernel add --global 1 --arg out:b:2 --arg in:a --arg 1,1,1");
    let saved = project.read("b");
    assert_eq!([&saved[..12], &saved[16..]], [ints(&[2, 3, 4]), ints(&[0; 4])]);
}

#[test]
fn numpy_arrays_keep_their_type_and_shape() {
    let project = project();
    project.write("a.npy", npy("<f4", "False", "(2, 2)", &floats(&[1.0, 2.0, 3.0, 4.0])));
    project.output("run k.cl --kernel scale --global 4 --arg inout:a.npy:b.npy --arg 2");
    let saved = project.read("b.npy");
    let (header, data) = parts(&saved);
    assert!(header.contains("'<f4'") && header.contains("(2,2"), "{header}");
    assert_eq!(data, floats(&[2.0, 4.0, 6.0, 8.0]));

    project.write("a.npy", npy("<i4", "False", "(2, 3)", &ints(&[1, 2, 3, 4, 5, 6])));
    project.output("run k.cl --kernel add --global 2 --arg out:b.npy:2 --arg in:a.npy --arg 1,1,1");
    let saved = project.read("b.npy");
    let (header, data) = parts(&saved);
    assert!(header.contains("'<i4'") && header.contains("(2,3"), "{header}");
    assert_eq!(data, ints(&[2, 3, 4, 5, 6, 7]));
}

#[test]
fn an_array_that_would_be_misread_is_refused() {
    let project = project();
    for (file, cause) in [
        (npy("<f8", "False", "(2,)", &[0; 16]), "holds `f64`, not `f32`"),
        (npy(">f4", "False", "(4,)", &[0; 16]), "big-endian"),
        (npy("<f4", "True", "(2, 2)", &[0; 16]), "Fortran order"),
        (npy("<f4", "False", "(5,)", &[0; 16]), "not as long as its header says"),
        (vec![0; 16], "not a NumPy array"),
    ] {
        project.write("a.npy", file);
        let run = project.run("run k.cl --kernel scale --global 1 --arg in:a.npy --arg 1");
        run.fails(2, &["[bad-argument]", cause]);
    }
}

#[test]
fn a_wrong_argument_shows_the_signature() {
    let project = project();
    for (arguments, cause) in [
        ("--arg zeros:4", "takes 2 arguments, but the command gives 1"),
        ("--arg 4 --arg 1", "parameter 1, `data`: a buffer is"),
        ("--arg local:4 --arg 1", "a buffer is"),
        ("--arg zeros:4 --arg zeros:4", "passed by value"),
        ("--arg zeros:4 --arg 1,2", "there are 2 numbers"),
        ("--arg zeros:4 --arg 1e39", "`1e39` is not a value of type `f32`"),
        ("--arg i8:[128] --arg 1", "`128` is not a value of type `i8`"),
        ("--arg zeros:1073741824 --arg 1", "4 GiB"),
        ("--arg in:gone --arg 1", "cannot read `gone`"),
        ("--arg out:gone/a:4 --arg 1", "a directory that exists"),
        ("--arg out:k.cl:4 --arg 1", "overwrite"),
        ("--arg zeros:4 --arg value:k.cl", "its type has 4 bytes"),
    ] {
        let run = project.run(&format!("run k.cl --kernel scale --global 1 {arguments}"));
        run.fails(2, &["[bad-argument]", cause, "`scale(global float* data, float factor)`"]);
    }
}

#[test]
fn the_signature_has_the_qualifiers_of_the_source() {
    let project = Project::new();
    let signature =
        "k(global int* restrict a, global const volatile int* b, constant int* c, int n)";
    project.write("k.cl", format!("kernel void {signature} {{}}"));
    project.run("run k.cl --global 1").fails(2, &[&format!("`{signature}`")]);
}

#[test]
fn each_mistake_in_a_launch_is_named() {
    let project = project();
    for (arguments, code, words) in [
        ("run", "[no-input]", "--help"),
        ("run k.cl --kernel scael --global 1", "[unknown-kernel]", "did you mean `scale`?"),
        ("run k.cl --global 1", "[unknown-kernel]", "`scale`, `add`"),
        ("run m.ll", "[bad-launch]", "--global"),
        ("run m.ll --global 1,0", "[bad-flag-value]", "one to three sizes"),
        ("run m.ll --global 2048 --local 2048 --arg [0]", "[bad-launch]", "1024"),
        ("run m.ll --global 1 -o a", "[output-conflict]", "out:FILE:COUNT"),
        ("run m.ll --global 1 --offload-arch=gfx942,gfx1l00", "[bad-target]", "gfx1100"),
        ("m.ll --global 1", "[unknown-flag]", "amdcc run"),
    ] {
        project.run(arguments).fails(2, &[code, words]);
    }
}

#[test]
fn a_launch_that_does_not_finish_saves_nothing() {
    let project = project();
    let fault = project.run("run k.cl --kernel scale --global 5 --arg out:a:4 --arg 2");
    fault.fails(3, &["k.cl:2:", "[out-of-bounds]"]);
    let endless = project.run("run k.cl --kernel spin --global 1 --arg out:a:1 --timeout 0.1");
    endless.fails(3, &["[timeout]", "0 of 1 work-groups", "k.cl:9:", "work-item 0 was here"]);
    assert_eq!(project.file_names(), ["k.cl", "m.ll"]);
}

#[test]
fn a_fault_quotes_its_line_in_every_format() {
    let project = project();
    let launch = "run k.cl --kernel scale --global 5 --arg zeros:4 --arg 2 -fdiagnostics-format";
    for (format, text) in [("human", "*= factor;"), ("json", "\"line\""), ("sarif", "startLine")] {
        project.run(&format!("{launch}={format}")).fails(3, &["out-of-bounds", text]);
    }
}

#[test]
fn a_mangled_kernel_goes_by_its_name_in_the_source() {
    let project = Project::new();
    let named = |symbol: &str| crate::MODULE.replace("fill", symbol);
    project.write(
        "m.ll",
        named("_ZN2my4fillIiEEvPT_") + &named("_ZN2my4fillIjEEvPT_").replace("42", "43"),
    );
    let launch = "run m.ll --global 1 --arg [0] --kernel";
    for name in ["my::fill<int>", "fill<int>", "fill<int>(int*)", "_ZN2my4fillIiEEvPT_"] {
        assert_eq!(project.output(&format!("{launch} {name}")), "out = [42]\n");
    }
    let unsigned = "run m.ll --global 1 --arg [4294967295,4294967295] --kernel fill<unsignedint>";
    assert_eq!(project.output(unsigned), "out = [43, 4294967295]\n");
    project.run(&format!("{launch} fill")).fails(2, &["several", "my::fill<unsigned int>"]);
}
