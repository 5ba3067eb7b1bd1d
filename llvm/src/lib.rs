//! Internal to amdcc: loads libLLVM and wraps what inkwell lacks.
