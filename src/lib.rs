//! Checks and compiles C and OpenCL C kernels that use AMDGPU builtins.
