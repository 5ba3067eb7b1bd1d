__attribute__((format(printf, (__int128)1 << 127, 2))) void huge(const char *format, ...);
__attribute__((format(printf, 0, 2))) void zero(const char *format, ...);
__attribute__((format(printf, 1, -1))) void negative(const char *format, ...);
__attribute__((format(printf, 1, 0))) void listed(const char *format, __builtin_va_list values);

__attribute__((format(printf, 2, 3))) void past_the_end(const char *format, ...);
__attribute__((format(scanf, 2, 0))) void past_with_list(const char *format);
__attribute__((format(printf, 1, 3))) void after_the_dots(const char *format, ...);
__attribute__((format(printf, 1, 2))) void before_the_dots(const char *format, int level, ...);
__attribute__((format(printf, 1, 1))) void own_value(const char *format, int value);
__attribute__((format(printf, 1, 2))) void no_string(const void *format, ...);
__attribute__((format(strftime, 1, 2))) void no_values(const char *format, ...);
__attribute__((format("printf", 1, 2))) void quoted(const char *format, ...);
__attribute__((format(printf, 2, 3))) void (*pointer)(const char *format, ...);
__attribute__((format(printf, 2, 3))) void defined(const char *format, ...) {}
__attribute__((format_arg(2))) char *translated(const char *format);
__attribute__((format_arg(1))) int counted(const char *format);
__attribute__((nonnull(1, 2))) void not_null(int *p);
__attribute__((alloc_size(1, 2))) void *sized(int bytes);
__attribute__((alloc_align(1))) void *aligned(int *p);
__attribute__((alloc_size)) void *no_factor(int bytes);
__attribute__((alloc_size(1, 2, 3))) void *three_factors(int x, int y, int z);
__attribute__((alloc_align(1, 2))) void *aligned_twice(int x, int y);
__attribute__((format_arg)) char *no_format(const char *format);

// These are right, or clang passes them over.
__attribute__((format(printf, 1, 2))) void fixed(const char *format, int value);
__attribute__((format(printf, 5, 6))) void no_prototype();
__attribute__((format(gcc_diag, 0, 9))) void other_kind(const char *format, ...);
__attribute__((nonnull(2), nonnull)) void among_the_dots(int *p, ...);
__attribute__((alloc_size(1, 2), alloc_align(2))) void *allocated(int count, long bytes);
