// Range-checked arrays of floats, as wrappers around the buffer builtins.
//
// amdcc follows arguments, results and members through wrappers like these. So a view of local
// memory, one that differs between lanes, or a constant index past its end is reported at the call.
#pragma once

typedef struct {
  __buffer_rsrc_t resource;
} float_view;

// All lanes of a wave must pass the same `base` and `count`.
static inline float_view view_of(global const float *base, uint count) {
  const short stride = 0;
  return (float_view){__builtin_amdgcn_make_buffer_rsrc(
      (global void *)base, stride, count * sizeof(float), __builtin_amdcc_raw_buffer_flags())};
}

// One row of a matrix that is `width` floats wide.
static inline float_view row_of(global const float *matrix, uint width, uint row) {
  return view_of(matrix + (size_t)row * width, width);
}

// Gives 0 for an index outside the view, on either side.
static inline float view_load(float_view view, int index) {
  return __builtin_amdgcn_raw_ptr_buffer_load_f32(view.resource, index * sizeof(float), 0, 0);
}

// Does nothing for an index outside the view.
static inline void view_store(float_view view, int index, float value) {
  __builtin_amdgcn_raw_ptr_buffer_store_f32(value, view.resource, index * sizeof(float), 0, 0);
}
