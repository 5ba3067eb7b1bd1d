// A group has N work-items, and each array has N elements of the type T.
#define N 97
#define ID ((int)__builtin_amdgcn_workitem_id_x())
#define GROUP ((int)__builtin_amdgcn_workgroup_id_x())
#define OWN (GROUP * N + ID)
#define OPPOSITE (N - 1 - ID)
#define NOINLINE __attribute__((noinline))

#ifndef __OPENCL_C_VERSION__
#define kernel __attribute__((amdgpu_kernel))
#define global __attribute__((address_space(1)))
#define local __attribute__((address_space(3)))
#define SHARED static local __attribute__((loader_uninitialized))
#define barrier(flags) \
  (__builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup", "local"), __builtin_amdgcn_s_barrier(), \
   __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup", "local"))
#endif

#define SYNC barrier(CLK_LOCAL_MEM_FENCE)
