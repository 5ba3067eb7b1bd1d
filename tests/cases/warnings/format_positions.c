__attribute__((format(printf, (__int128)1 << 127, 2))) void huge(const char *format, ...);
__attribute__((format(printf, 0, 2))) void zero(const char *format, ...);
__attribute__((format(printf, 1, -1))) void negative(const char *format, ...);
__attribute__((format(printf, 1, 0))) void listed(const char *format, __builtin_va_list values);
