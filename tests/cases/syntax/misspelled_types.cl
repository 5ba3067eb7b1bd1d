struct particle { float mass; };
kernal void step(global float *out) {}
void uses(global flaot *out) {
  particle p;
  flaot4 v = (float4)(0.0f);
  out[0] = v.x + p.mass;
}
void keyword_as_name(void) { int local = 1; }
void two_spaces(global local int *p) {}
