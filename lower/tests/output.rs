//! Each output format, on one processor of each family.

mod common;

use amdcc_lower::{Format, Linker, OptLevel};
use common::{lower, text};

const COPY: &str = "
define amdgpu_kernel void @copy(ptr addrspace(1) align 4 %p, i32 %i) {
  %r = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %p, i16 0, i64 64, i32 159744)
  %offset = shl i32 %i, 2
  %v = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %r, i32 %offset, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %v, ptr addrspace(8) %r, i32 0, i32 0, i32 0)
  ret void
}";

/// Each with its `EF_AMDGPU_MACH` from LLVM's AMDGPU guide, and its name for a 32-bit store.
const PROCESSORS: [(&str, u8, &str); 9] = [
    ("verde", 0x21, "buffer_store_dword"),
    ("gfx700", 0x22, "buffer_store_dword"),
    ("tonga", 0x29, "buffer_store_dword"),
    ("gfx900", 0x2c, "buffer_store_dword"),
    ("gfx942", 0x4c, "buffer_store_dword"),
    ("gfx1030", 0x36, "buffer_store_dword"),
    ("gfx1100", 0x41, "buffer_store_b32"),
    ("gfx1200", 0x48, "buffer_store_b32"),
    ("gfx1250", 0x49, "buffer_store_b32"),
];

const ET_REL: u8 = 1;
const ET_DYN: u8 = 3;
const EM_AMDGPU: u8 = 224;

/// The low bytes of `e_type`, `e_machine` and `e_flags`.
fn elf_header(processor: &str, level: OptLevel, format: Format) -> [u8; 3] {
    let (file, findings) = lower(COPY, processor, Some(level), format);
    assert_eq!(findings, []);
    let file = file.unwrap();
    assert!(file.starts_with(b"\x7fELF"));
    [file[16], file[18], file[48]]
}

#[test]
fn every_family_reaches_assembly_an_object_and_a_code_object() {
    let linker = Linker::find().unwrap();
    for (processor, number, store) in PROCESSORS {
        for level in [OptLevel::O0, OptLevel::O2] {
            let assembly = text(COPY, processor, Some(level), Format::Assembly);
            assert!(assembly.contains(store), "{processor} at {level:?}:\n{assembly}");
            assert_eq!(elf_header(processor, level, Format::Object), [ET_REL, EM_AMDGPU, number]);
        }
        let header = elf_header(processor, OptLevel::O2, Format::CodeObject(&linker));
        assert_eq!(header, [ET_DYN, EM_AMDGPU, number]);
    }
}

#[test]
fn a_call_to_an_exported_function_links() {
    let ir = "
define dso_local void @f() { ret void }
define amdgpu_kernel void @k() {
  call void @f()
  ret void
}";
    let (file, findings) = lower(ir, "gfx1100", None, Format::CodeObject(&Linker::find().unwrap()));
    assert_eq!(findings, []);
    assert_eq!(file.unwrap()[16], ET_DYN);
}

#[test]
fn a_target_id_reaches_the_output() {
    let assembly = text(COPY, "gfx90a:xnack+", None, Format::Assembly);
    assert!(assembly.contains(".amdgcn_target \"amdgcn-amd-amdhsa--gfx90a:xnack+\""), "{assembly}");
}

#[test]
fn bitcode_reads_back_as_the_same_module() {
    let bitcode = lower(COPY, "gfx1100", None, Format::Bitcode).0.unwrap();
    assert!(bitcode.starts_with(b"BC\xc0\xde"));
    assert_eq!(text(bitcode, "gfx1100", None, Format::Ir), text(COPY, "gfx1100", None, Format::Ir));
}

#[test]
fn only_an_optimizing_level_folds() {
    use OptLevel::*;
    let ir = "define i32 @f(i32 %x) {\n %y = sub i32 %x, %x\n ret i32 %y\n}";
    let folds = |level| text(ir, "gfx1100", level, Format::Ir).contains("ret i32 0");
    assert!(!folds(None) && !folds(Some(O0)));
    assert!([O1, O2, O3, Os, Oz].map(Some).into_iter().all(folds));
}

#[test]
fn gfx6_and_gfx7_take_a_descriptor_in_vector_registers() {
    let ir = "
define void @f(ptr addrspace(8) %r, <4 x i32> %old) {
  %v = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %r, i32 8, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %v, ptr addrspace(8) %r, i32 0, i32 0, i32 0)
  call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.add.i32(i32 %v, ptr addrspace(8) %r, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %v, <4 x i32> %old, i32 0, i32 0, i32 0)
  %fat = addrspacecast ptr addrspace(8) %r to ptr addrspace(7)
  %element = getelementptr i32, ptr addrspace(7) %fat, i32 9
  store i32 %v, ptr addrspace(7) %element
  ret void
}";
    for processor in ["verde", "gfx700"] {
        for level in [Some(OptLevel::O0), Some(OptLevel::O2)] {
            assert!(!text(ir, processor, level, Format::Ir).contains(" asm "));
            let assembly = text(ir, processor, level, Format::Assembly);
            assert_eq!(assembly.matches(" offen").count(), 5, "{assembly}");
            assert!(!assembly.contains("addr64"), "that form has no range check:\n{assembly}");
        }
    }
}

#[test]
fn a_long_chain_of_offsets_does_not_overflow_the_stack() {
    let steps: String = (0..50_000).map(|i| format!("%v{} = add i32 %v{i}, 8\n", i + 1)).collect();
    let ir = format!(
        "define void @f(ptr addrspace(8) align 16 %r, i32 %x) {{
          %v0 = shl i32 %x, 4
          {steps}
          call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %r, i32 %v50000, i32 0, i32 0)
          ret void
        }}"
    );
    assert!(text(ir, "gfx1100", None, Format::Ir).contains("align 8 %r, i32 %v50000"));
}
