/* What OpenCL C 2.0 and 3.0 add. The enumerations' tags are part of the library's mangled names. */

typedef enum memory_order {
  memory_order_relaxed = __ATOMIC_RELAXED,
  memory_order_acquire = __ATOMIC_ACQUIRE,
  memory_order_release = __ATOMIC_RELEASE,
  memory_order_acq_rel = __ATOMIC_ACQ_REL,
#ifdef __opencl_c_atomic_order_seq_cst
  memory_order_seq_cst = __ATOMIC_SEQ_CST
#endif
} memory_order;

typedef enum memory_scope {
  memory_scope_work_item = __OPENCL_MEMORY_SCOPE_WORK_ITEM,
  memory_scope_work_group = __OPENCL_MEMORY_SCOPE_WORK_GROUP,
  memory_scope_device = __OPENCL_MEMORY_SCOPE_DEVICE,
#ifdef __opencl_c_atomic_scope_all_devices
  memory_scope_all_svm_devices = __OPENCL_MEMORY_SCOPE_ALL_SVM_DEVICES,
#if __OPENCL_C_VERSION__ >= CL_VERSION_3_0
  memory_scope_all_devices = memory_scope_all_svm_devices,
#endif
#endif
#if defined(cl_khr_subgroups) || defined(__opencl_c_subgroups)
#define __opencl_subgroup_builtins 1
  memory_scope_sub_group = __OPENCL_MEMORY_SCOPE_SUB_GROUP
#endif
} memory_scope;

typedef __opencl_atomic(int) atomic_int;
typedef __opencl_atomic(uint) atomic_uint;
typedef __opencl_atomic(long) atomic_long;
typedef __opencl_atomic(ulong) atomic_ulong;
#ifdef cl_khr_fp16
typedef __opencl_atomic(half) atomic_half;
#endif
typedef __opencl_atomic(float) atomic_float;
#ifdef cl_khr_fp64
typedef __opencl_atomic(double) atomic_double;
#endif
typedef __opencl_atomic(size_t) atomic_size_t;
typedef __opencl_atomic(ptrdiff_t) atomic_ptrdiff_t;
typedef __opencl_atomic(intptr_t) atomic_intptr_t;
typedef __opencl_atomic(uintptr_t) atomic_uintptr_t;
typedef __opencl_atomic(int) atomic_flag;
#define ATOMIC_VAR_INIT(x) (x)
#define ATOMIC_FLAG_INIT 0

#define CLK_IMAGE_MEM_FENCE 0x04

#define CLK_sRGB 0x10BF
#define CLK_sRGBx 0x10C0
#define CLK_sRGBA 0x10C1
#define CLK_sBGRA 0x10C2
#define CLK_ABGR 0x10C3
#if __OPENCL_C_VERSION__ >= CL_VERSION_3_0
#define CLK_UNORM_INT_101010_2 0x10E0
#endif

/* Pipes and kernels that enqueue kernels. */
#define MAX_WORK_DIM 3
typedef struct {
  uint workDimension;
  size_t globalWorkOffset[MAX_WORK_DIM], globalWorkSize[MAX_WORK_DIM], localWorkSize[MAX_WORK_DIM];
} ndrange_t;
typedef int kernel_enqueue_flags_t;
typedef int clk_profiling_info;

#define CLK_NULL_QUEUE 0
#define CLK_NULL_EVENT (__builtin_astype(0xffffffffffffffffUL, clk_event_t))
#define CLK_NULL_RESERVE_ID (__builtin_astype(0xffffffffffffffffUL, reserve_id_t))
#define CLK_ENQUEUE_FLAGS_NO_WAIT 0x0
#define CLK_ENQUEUE_FLAGS_WAIT_KERNEL 0x1
#define CLK_ENQUEUE_FLAGS_WAIT_WORK_GROUP 0x2
#define CLK_PROFILING_COMMAND_EXEC_TIME 0x1

#define CL_COMPLETE 0x0
#define CL_RUNNING 0x1
#define CL_SUBMITTED 0x2
#define CL_QUEUED 0x3

#define CLK_SUCCESS 0
#define CLK_OUT_OF_RESOURCES -5
#define CLK_INVALID_ARG_SIZE -51
#define CLK_INVALID_EVENT_WAIT_LIST -57
#define CLK_EVENT_ALLOCATION_FAILURE -100
#define CLK_ENQUEUE_FAILURE -101
#define CLK_INVALID_QUEUE -102
#define CLK_INVALID_NDRANGE -160
#define CLK_DEVICE_QUEUE_FULL -161
