static uint3 stored[2], returned[2], initial[2];
global uint3 *global pointer = &initial[1];
static struct { uint3 position; float mass; } bodies[2];

static uint second(local uint3 rows[2][2], uint i) { return rows[i][1].y; }
static global uint3 *last(void) { return &returned[1]; }

kernel void k(global uint *out, uint one) {
  local uint3 passed[2][2], integer[2], words[2], wide[2], halves[2];
  local uint3 left[2], right[2], filled[2], huge[65], relayed[2];
  passed[1][1] = (uint3)(1, 2, 3);
  out[0] = second(passed, one);
  out[1] = (ulong)&integer[one] - (ulong)integer;
  words[1] = (uint3)(4, 5, 6);
  out[2] = ((local uint *)words)[5 * one];
  *(local uint4 *)wide = (uint4)(7, 8, 9, 10);
  out[3] = (*(local uint4 *)wide).w;
  halves[0] = 0x000b000c;
  out[4] = ((local ushort *)halves)[1];
  *(one ? left : right) = 12;
  out[5] = left[0].z;
  __builtin_memset(filled, 0, 20 * one);
  out[6] = filled[1].x + 13;
  __builtin_memset(relayed, 14, sizeof relayed);
  __builtin_memcpy(out + 7, relayed, 16);
  if (!one) __builtin_memcpy(huge, out, sizeof huge);
  initial[1] = 15;
  out[11] = pointer->x;
  pointer = &stored[1];
  stored[1] = 16, returned[1] = 17, bodies[one].position = 18;
  out[12] = pointer->y, out[13] = last()->y, out[14] = bodies[1].position.y;
}
