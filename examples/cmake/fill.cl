kernel void fill(global float *out, float value) { out[get_global_id(0)] = value; }
