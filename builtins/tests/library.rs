//! Expected overloads are those that clang 22 declares with `-fdeclare-opencl-builtins`.

use amdcc_builtins::library::{self, Attribute, Form};
use amdcc_builtins::{Extension, ExtensionSet, Target, Triple};

fn extensions(processor: &str, version: u16) -> ExtensionSet {
    Target::new(Triple::AMDHSA, processor).unwrap().extensions(version)
}

fn signatures_with(name: &str, version: u16, extensions: ExtensionSet) -> Vec<String> {
    let overloads = library::function(name).expect(name).overloads(version, extensions);
    let spelled = overloads.map(|overload| {
        let parameters: Vec<_> = overload.parameters().map(|ty| ty.to_string()).collect();
        format!("{} ({})", overload.result(), parameters.join(", "))
    });
    spelled.collect()
}

fn signatures(name: &str, version: u16) -> Vec<String> {
    signatures_with(name, version, extensions("gfx1100", version))
}

fn declares(name: &str, version: u16, signature: &str) -> bool {
    signatures(name, version).iter().any(|each| each == signature)
}

#[test]
fn each_version_has_as_many_overloads_as_in_clang() {
    for (processor, version, count) in [
        ("gfx1100", 100, 11_437),
        ("gfx1100", 120, 11_510),
        ("gfx1100", 200, 11_414),
        ("gfx1100", 300, 11_414),
        ("verde", 300, 12_417),
    ] {
        let extensions = extensions(processor, version);
        let all = library::functions().flat_map(|each| each.overloads(version, extensions));
        assert_eq!(all.count(), count, "{processor} {version}");
    }
}

#[test]
fn every_name_finds_its_function_and_no_other_name_does() {
    for function in library::functions() {
        assert_eq!(library::function(function.name()), Some(function));
    }
    for name in ["", "convert_float_sat", "vload", "vloada_half", "read_pipe"] {
        assert_eq!(library::function(name), None, "{name}");
    }
}

#[test]
fn related_types_follow_the_argument() {
    assert!(declares("abs", 120, "uchar3 (char3)"));
    assert!(declares("isless", 120, "int (double, double)"));
    assert!(declares("isless", 120, "long2 (double2, double2)"));
    assert!(declares("upsample", 120, "long4 (int4, uint4)"));
    assert!(declares("shuffle", 120, "half8 (half2, ushort8)"));
    assert!(declares("convert_uchar4_sat_rte", 120, "uchar4 (float4)"));
    assert!(declares("read_imageui", 120, "uint4 (read_only image1d_array_t, sampler_t, int2)"));
}

#[test]
fn the_generic_address_space_replaces_all_but_constant() {
    let loads = |spaces: &[&str]| {
        Vec::from_iter(spaces.iter().map(|space| format!("float (size_t, const {space} half*)")))
    };
    assert_eq!(signatures("vload_half", 120), loads(&["global", "local", "private", "constant"]));
    assert_eq!(signatures("vload_half", 200), loads(&["generic", "constant"]));
    assert!(declares("atomic_add", 200, "int (volatile global int*, int)"));
}

#[test]
fn a_function_is_absent_before_its_version_or_without_its_extension() {
    for (name, before, since) in [("popcount", 110, 120), ("ctz", 120, 200)] {
        assert!(signatures(name, before).is_empty() && !signatures(name, since).is_empty());
    }
    let mut extensions = extensions("gfx1100", 120);
    assert_eq!(signatures_with("amd_pack", 120, extensions), ["uint (float4)"]);
    extensions.remove(Extension::ClAmdMediaOps);
    assert!(signatures_with("amd_pack", 120, extensions).is_empty());
}

#[test]
fn attributes_and_forms() {
    let function = |name| library::function(name).unwrap();
    assert_eq!(function("sin").attribute(), Some(Attribute::Const));
    assert_eq!(function("sincos").attribute(), None);
    assert_eq!(function("vload4").attribute(), Some(Attribute::Pure));
    assert_eq!(function("barrier").attribute(), Some(Attribute::Convergent));
    assert_eq!(function("printf").form(), Form::Printf);
    assert_eq!(function("to_local").form(), Form::AddressSpaceCast);
}
