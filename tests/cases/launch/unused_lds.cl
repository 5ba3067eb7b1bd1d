// The optimizer loads `limit` whatever `fills` is, and takes the second load out of the loop.
kernel void guarded(global int *out, int fills) {
  local int limit;
  if (fills) limit = out[0];
  barrier(CLK_LOCAL_MEM_FENCE);
  int sum = fills ? limit + 1 : 7;
  for (int i = 0; i < out[1]; i++)
    if (out[2 + i]) sum += limit * 3;
  out[0] = sum;
}

kernel void components(global float4 *out, local float4 *tile, int lane) {
  tile[0].x = 1;
  tile[1].yz = (float2)(2, 3);
  tile[2][lane] = 4;
  barrier(CLK_LOCAL_MEM_FENCE);
  *out = (float4)(tile[0].x, tile[1].yz, tile[2][lane]);
}

kernel void component_used(global float *out, local float4 *tile) {
  tile[0].y += 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  *out = tile[0].y;
}

kernel void chosen(global int *out, int fills, int reads) {
  local int limit;
  if (fills) limit = out[0];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[0] = reads ? limit + 1 : 7;
}

// Only the wave that writes uses what it reads, unless `readers` is more than 32.
kernel void racing(global int *out, int readers) {
  local int shared;
  if (get_local_id(0) == 0) shared = out[0];
  mem_fence(CLK_LOCAL_MEM_FENCE);
  atomic_add(&out[1], get_local_id(0) < readers ? shared + 1 : 0);
}
