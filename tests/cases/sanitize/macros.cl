#ifdef __SANITIZE_ADDRESS__
#define IS_DEFINED __SANITIZE_ADDRESS__
#else
#define IS_DEFINED 0
#endif

_Static_assert(IS_DEFINED == EXPECTED, "the macro");
_Static_assert(__has_feature(address_sanitizer) == EXPECTED, "the feature");
_Static_assert(__has_extension(address_sanitizer) == EXPECTED, "the extension");
