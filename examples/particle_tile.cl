// Gives each particle the sum of its offsets to all others in its work-group, through a tile in LDS.
//
// A `float3` takes 16 bytes. With `-fscalarize-data` the tile loses its padding, and takes 768
// bytes in place of 1,024.

#define GROUP 64

__attribute__((reqd_work_group_size(GROUP, 1, 1)))
kernel void particle_tile(global float *pulls, global const float *positions) {
  local float3 tile[GROUP];
  float3 own = vload3(get_global_id(0), positions);
  tile[get_local_id(0)] = own;
  barrier(CLK_LOCAL_MEM_FENCE);

  float3 pull = 0;
  for (int other = 0; other < GROUP; other++) pull += tile[other] - own;
  vstore3(pull, get_global_id(0), pulls);
}
