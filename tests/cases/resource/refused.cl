typedef __amdgpu_buffer_rsrc_t rsrc;
struct view { rsrc data; };
void take(rsrc r);
rsrc from_integer(void) { return 0; }
void convert(rsrc r, __int128 wide, int4 words, int n, global void *p) {
  rsrc a = wide;
  rsrc b = words;
  rsrc c = {};
  struct view v = {0};
  r = n;
  r = p;
  take(words);
  wide = r;
  words = r;
  r = (rsrc)wide;
  r = (rsrc)words;
  r = (rsrc)p;
  wide = (__int128)r;
  words = (int4)r;
  p = (global void *)r;
  n = (bool)r;
}
void operate(rsrc r, rsrc s, int n) {
  n = r == s;
  r = r + 1;
  r |= s;
  r++;
  n = !r;
  n = r && n;
  n = *r;
  n = r[0];
  n = r.x;
  r = n ? r : 0;
  n = r ? 1 : 0;
  if (r) return;
  while (r) {}
  switch (r) {}
}
