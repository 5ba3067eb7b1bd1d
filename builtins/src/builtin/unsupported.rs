//! The builtins that clang has for C and OpenCL C, and amdcc lacks.

use super::Builtin;

/// Without `__builtin_`, as are the next.
const NAMES: &str = "\
    abort addressof alloca_with_align alloca_with_align_uninitialized allow_runtime_check \
    allow_sanitize_check annotation assume_dereferenceable assume_separate_storage bcopy bzero \
    call_with_static_chain calloc char_memchr counted_by_ref dump_struct dwarf_cfa dwarf_sp_column \
    eh_return eh_return_data_regno extend_pointer extract_return_addr fprintf frame_address free \
    frob_return_addr fscanf function_start index infer_alloc_token init_dwarf_reg_size_table \
    launder longjmp malloc masked_compress_store masked_expand_load masked_gather masked_load \
    masked_scatter masked_store matrix_column_major_load matrix_column_major_store \
    matrix_transpose memchr mempcpy os_log_format os_log_format_buffer_size preserve_access_index \
    realloc rindex scanf set_flt_rounds setjmp snprintf sprintf sscanf stack_address stdarg_start \
    stpcpy stpncpy strcasecmp strcat strchr strcpy strcspn strdup strncasecmp strncat strncpy \
    strndup strpbrk strrchr strspn strstr thread_pointer unwind_init verbose_trap vfprintf vfscanf \
    vprintf vscanf vsnprintf vsprintf vsscanf wcschr wcscmp wcslen wcsncmp wmemchr wmemcmp wmemcpy \
    wmemmove __clear_cache";

/// Each may also end in `f` or `l`.
const COMPLEX_MATH: &str = "\
    cabs cacos cacosh carg casin casinh catan catanh ccos ccosh cexp clog cpow cproj csin csinh \
    csqrt ctan ctanh";

pub fn is_unsupported_builtin(name: &str) -> bool {
    let Some(rest) = name.strip_prefix("__builtin_") else { return false };
    let is_complex_math = |stem| matches!(rest.strip_prefix(stem), Some("" | "f" | "l"));
    NAMES.split(' ').any(|it| it == rest)
        || COMPLEX_MATH.split(' ').any(is_complex_math)
        || rest.starts_with("__") && rest.ends_with("_chk")
        || name.strip_suffix("f128").and_then(Builtin::from_name).is_some()
}
