//! The two functions for which dependencies would have libm loaded: a progress bar's estimate, and
//! the reader of `.npy` headers. `build.rs` has the linker send their calls here.

// SAFETY: only the linker's `--wrap` uses this name, and for this signature.
#[unsafe(export_name = "__wrap_pow")]
extern "C" fn pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}

// SAFETY: as for `pow`.
#[unsafe(export_name = "__wrap_log2")]
extern "C" fn log2(value: f64) -> f64 {
    libm::log2(value)
}
