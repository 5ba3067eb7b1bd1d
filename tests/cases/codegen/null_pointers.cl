struct Links { local int *near; global int *far; };
global struct Links unset;
local int *global slots[2];

uint null_bits(void) {
  struct Links links = {.far = 0};
  return (uint)links.near;
}

bool is_set(private int *p) { return p; }
