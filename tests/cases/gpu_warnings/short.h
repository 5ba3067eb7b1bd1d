#define MAKE __builtin_amdgcn_make_buffer_rsrc
#define LOAD __builtin_amdgcn_raw_buffer_load_b32
#define STORE __builtin_amdgcn_raw_buffer_store_b32
#define FIRST __builtin_amdgcn_readfirstlane
#if __has_builtin(__builtin_amdcc_raw_buffer_flags)
#define RAW __builtin_amdcc_raw_buffer_flags()
#else
#define RAW 0x00020000
#endif
typedef __amdgpu_buffer_rsrc_t rsrc;
