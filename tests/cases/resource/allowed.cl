_Static_assert(sizeof(__amdgpu_buffer_rsrc_t) == 16 && _Alignof(__amdgpu_buffer_rsrc_t) == 16, "");
struct view { char tag; __amdgpu_buffer_rsrc_t data[2]; };
union bits { __amdgpu_buffer_rsrc_t resource; uint4 words; };
global __amdgpu_buffer_rsrc_t saved;

__amdgpu_buffer_rsrc_t choose(int which, __amdgpu_buffer_rsrc_t a, __amdgpu_buffer_rsrc_t *b) {
  return which ? a : *b;
}
void keep(global struct view *view, __amdgpu_buffer_rsrc_t r) {
  saved = view->data[1] = r;
}
uint4 words(__amdgpu_buffer_rsrc_t r) { return (union bits){r}.words; }
