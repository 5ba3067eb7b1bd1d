// Reverses each block's part of an array, through dynamic LDS.
//
// These few lines stand in for HIP's headers, so it compiles without ROCm. See docs/run.md.

#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __device__ __attribute__((device))

__device__ inline void __syncthreads() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

template <typename T> __global__ void reverse(T *data) {
  extern __shared__ T staged[];
  unsigned thread = __builtin_amdgcn_workitem_id_x(), size = __builtin_amdgcn_workgroup_size_x();
  T *part = data + __builtin_amdgcn_workgroup_id_x() * size;

  staged[thread] = part[thread];
  __syncthreads();
  part[thread] = staged[size - 1 - thread];
}

template __global__ void reverse<float>(float *);
