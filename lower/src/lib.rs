//! Internal to amdcc: IR passes, optimization and emission.
