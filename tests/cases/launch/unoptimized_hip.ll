; The shape of `extern "C"` kernels from clang at -O0, which keeps each pointer in a variable.
define amdgpu_kernel void @plain(ptr addrspace(1) %out.coerce) {
  %out = alloca ptr, addrspace(5)
  %out.ascast = addrspacecast ptr addrspace(5) %out to ptr
  store ptr addrspace(1) %out.coerce, ptr %out.ascast
  %pointer = load ptr, ptr %out.ascast
  call void @put(ptr %pointer)
  ret void
}

define void @put(ptr %to) {
  store double 1.5, ptr %to
  ret void
}

; (u32 *__restrict out, const float *unread, unsigned n), where only debug information has the signs.
define amdgpu_kernel void @described(ptr addrspace(1) %out, ptr addrspace(1) %unread, i32 %n) !dbg !3 {
  store i32 %n, ptr addrspace(1) %out
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_HIP, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "k.hip", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "described", file: !1, type: !4, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DISubroutineType(types: !{null, !5, !9, !8})
!5 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !6)
!6 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !7, size: 64)
!7 = !DIDerivedType(tag: DW_TAG_typedef, name: "u32", baseType: !8)
!8 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!9 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !10, size: 64)
!10 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !11)
!11 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
