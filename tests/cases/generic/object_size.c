#define GLOBAL __attribute__((address_space(1)))
#define SIZES(p, whole, innermost) \
  _Static_assert(__builtin_object_size(p, 0) == whole && __builtin_object_size(p, 2) == whole, ""); \
  _Static_assert(__builtin_object_size(p, 1) == innermost && __builtin_object_size(p, 3) == innermost, "")

struct packet { char tag[6]; short kind; int words[4]; } one, several[3];
int grid[4][5];
struct packet *somewhere;

SIZES(&one, 24, 24);
SIZES(one.tag + 2, 22, 4);
SIZES(&one.kind, 18, 2);
SIZES(&one.words[1], 12, 12);
SIZES(several[1].tag, 48, 6);
SIZES(&several[2], 24, 24);
SIZES(grid[1], 60, 20);
SIZES(&grid[1][2], 52, 12);
_Static_assert(__builtin_object_size(somewhere->tag, 1) == 6, "");
_Static_assert(__builtin_dynamic_object_size(grid, 0) == 80, "");

__attribute__((amdgpu_kernel)) void k(GLOBAL long *out, int n) {
  char room[12], *inside = room + 5, *moving = room;
  out[0] = __builtin_object_size(inside, 0);
  out[1] = __builtin_object_size((void *)out, 0);
  out[2] = __builtin_object_size((void *)out, 2);
  out[3] = __builtin_object_size(moving++, 0);
  out[4] = moving - room;
  out[5] = __builtin_dynamic_object_size(room + n, 0);
  out[6] = __builtin_object_size((char *)grid + 81, 0);
  out[7] = __builtin_object_size("abc", 0);
  out[8] = __builtin_object_size(somewhere->words, 1);
}
