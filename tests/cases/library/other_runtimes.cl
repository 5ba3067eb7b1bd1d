kernel void ids(global size_t *out) { out[get_local_id(0)] = get_global_id(0); }
