// Work for every pass: padded vectors in LDS, in a static array and behind a resource, and buffer
// accesses that are uniform, per lane and out of range.

#define RESOURCE(p, count) __builtin_amdgcn_make_buffer_rsrc((p), 0, (count) * 4, 0x31004000)
#ifdef FAT
#define AT(resource, i) ((__amdcc_buffer uint *)__builtin_amdcc_buffer_pointer(resource))[i]
#define LOAD(resource, i) AT(resource, i)
#define STORE(resource, i, value) AT(resource, i) = (value)
#else
#define LOAD(resource, i) __builtin_amdgcn_raw_buffer_load_b32(resource, (i) * 4, 0, 0)
#define STORE(resource, i, value) __builtin_amdgcn_raw_buffer_store_b32(value, resource, (i) * 4, 0, 0)
#endif

static uint3 steps[2] = {(uint3)(1, 2, 3), (uint3)(10, 20, 30)};
const uint3 biases[2] = {(uint3)(1, 2, 1), (uint3)(3, 4, 3)};

kernel void k(global uint *out, global const uint *restrict in, uint readable, uint writable, uint shift) {
  local uint3 tile[4];
  __buffer_rsrc_t from = RESOURCE((global uint *)in, readable), to = RESOURCE(out, writable);
  uint id = get_local_id(0);
  uint own = LOAD(from, id);
  uint of_group = LOAD(from, get_group_id(0));
  of_group += LOAD(RESOURCE((global uint *)biases, 8), 4 * get_group_id(0) + 1);
  tile[id + shift] = steps[id % 2] + (uint3)(of_group, own, of_group * own);
  barrier(CLK_LOCAL_MEM_FENCE);
  uint3 mirrored = tile[3 - id];
  STORE(to, get_global_id(0), mirrored.x + 100 * mirrored.y + 10000 * mirrored.z);
}
