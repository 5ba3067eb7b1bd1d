//! Expected values are those of clang 22 and llc 22 for the same flags.

use amdcc_builtins::{
    CodeObjectVersion, Extension, Family, Feature, Os, Processor, Target, TargetError, Triple,
    WaveSize,
};

fn target(id: &str) -> Target {
    Target::new(Triple::AMDHSA, id).unwrap()
}

fn edited(id: &str, edits: &str) -> Result<Target, TargetError> {
    let mut target = target(id);
    target.edit_features(edits).map(|()| target)
}

fn refusal(id: &str, edits: &str) -> String {
    edited(id, edits).unwrap_err().to_string()
}

#[test]
fn an_alias_is_its_processor_under_another_name() {
    let verde = target("verde");
    assert_eq!(Some(verde.processor()), Processor::from_name("gfx601"));
    assert_eq!((verde.cpu_name(), verde.id().as_str()), ("verde", "gfx601"));
    assert_eq!(target("tonga").processor().family(), Family::Gfx8);
    assert_eq!(Processor::names().count(), 71);
}

#[test]
fn the_feature_string_is_sorted_and_omits_implied_features() {
    assert!(target("tonga").has(Feature::Gws));
    assert_eq!(
        edited("tonga", "-precise-memory,+cumode,+dpp").unwrap().llvm_features(),
        "+16-bit-insts,+ci-insts,+cube-insts,+cumode,+cvt-pknorm-vop2-insts,+dpp,+gfx8-insts,\
         +lerp-inst,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64,\
         -precise-memory"
    );
}

#[test]
fn lds_sizes_are_the_back_ends_limits() {
    let sizes = ["gfx600", "gfx700", "gfx942", "gfx950", "gfx1200", "gfx1250"]
        .map(|name| target(name).processor().lds_bytes());
    assert_eq!(sizes, [32_768, 65_536, 65_536, 163_840, 65_536, 327_680]);
}

#[test]
fn cu_mode_is_the_default_where_there_is_no_other() {
    let modes = ["gfx900", "gfx1030", "gfx1250"].map(|name| target(name).cu_mode());
    assert_eq!(modes, [true, false, true]);
    assert!(edited("gfx1030", "+cumode").unwrap().cu_mode());
}

#[test]
fn exactly_one_wave_size_is_on() {
    for (edits, size) in [
        ("+wavefrontsize64", WaveSize::Wave64),
        ("-wavefrontsize32", WaveSize::Wave64),
        ("-wavefrontsize64", WaveSize::Wave32),
        ("+wavefrontsize64,+wavefrontsize32", WaveSize::Wave32),
    ] {
        let target = edited("gfx1100", edits).unwrap();
        assert_eq!(target.wave_size(), size, "{edits}");
        assert_eq!(target.llvm_features().matches("wavefrontsize").count(), 1, "{edits}");
    }
}

#[test]
fn flags_that_llvm_cannot_honor_are_refused() {
    for (id, edit, message) in [
        ("gfx900", "+wavefrontsize32", "gfx900 does not support `wavefrontsize32`"),
        ("gfx1250", "+wavefrontsize64", "gfx1250 does not support `wavefrontsize64`"),
        ("gfx900", "+gfx12-insts", "gfx900 does not support `gfx12-insts`"),
        ("gfx1100", "+block-vgpr-csr", "gfx1100 does not support `block-vgpr-csr`"),
        ("gfx900", "-wavefrontsize64", "`wavefrontsize64` cannot be turned off on gfx900"),
        ("gfx900", "-cube-insts", "`cube-insts` cannot be turned off on gfx900"),
        ("gfx900", "+dppp", "unknown target feature `dppp`"),
        ("gfx900", "dpp", "target feature `dpp` must start with `+` or `-`"),
    ] {
        assert_eq!(refusal(id, edit), message);
    }
    assert!(edited("gfx1200", "+block-vgpr-csr").is_ok());
}

#[test]
fn a_target_id_is_checked_and_put_in_order() {
    assert_eq!(target("gfx90a:xnack+:sramecc-").id(), "gfx90a:sramecc-:xnack+");
    assert_eq!(target("gfx90a").setting(Feature::Xnack), None);
    assert_eq!(target("gfx90a:xnack-").setting(Feature::Xnack), Some(false));
    for id in ["gfx90a:", "gfx90a:xnack", "gfx90a:xnack+:xnack-", "gfx90a:dpp+"] {
        let error = TargetError::MalformedTargetId(id.to_owned());
        assert_eq!(Target::new(Triple::AMDHSA, id), Err(error));
    }
    let error = Target::new(Triple::AMDHSA, "gfx1100:xnack-").unwrap_err();
    assert_eq!(error.to_string(), "gfx1100 does not support `xnack`");
}

#[test]
fn a_generic_processor_needs_code_object_version_6() {
    assert!(target("gfx11-generic").set_code_object_version(CodeObjectVersion::V5).is_err());
    assert!(target("gfx1100").set_code_object_version(CodeObjectVersion::V5).is_ok());
}

#[test]
fn triples_are_normalized() {
    for (spelling, normal, os) in [
        ("amdgcn--", "amdgcn-unknown-unknown", Os::Unknown),
        ("amdgcn--amdpal", "amdgcn-unknown-amdpal", Os::AmdPal),
        ("amdgcn-amd-amdhsa", "amdgcn-amd-amdhsa", Os::AmdHsa),
        ("amdgcn-mesa-mesa3d", "amdgcn-mesa-mesa3d", Os::Mesa3d),
    ] {
        let triple: Triple = spelling.parse().unwrap();
        assert_eq!((triple.to_string().as_str(), triple.os()), (normal, os));
    }
    for spelling in ["", "r600--", "x86_64-unknown-linux-gnu", "amdgcn-amd-amdhas"] {
        assert!(spelling.parse::<Triple>().is_err(), "{spelling}");
    }
}

#[test]
fn extensions_follow_the_version_and_the_processor() {
    let has = |id, version, extension| target(id).extensions(version).contains(extension);
    assert!(has("gfx1100", 100, Extension::ClAmdMediaOps));
    assert!(!has("gfx1100", 120, Extension::ClKhrSubgroups));
    assert!(has("gfx1100", 200, Extension::ClKhrSubgroups));
    assert!(!has("gfx1100", 200, Extension::ClKhrDepthImages));
    assert!(has("gfx700", 300, Extension::OpenclCGenericAddressSpace));
    assert!(!has("gfx600", 300, Extension::OpenclCGenericAddressSpace));
    assert!(!Extension::ClKhrFp64.is_core(110) && Extension::ClKhrFp64.is_core(120));
}
