//! Internal to amdcc: the tables of builtins, processors and the OpenCL C library.
