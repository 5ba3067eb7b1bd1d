#include "gain.h"

kernel void scale(global float *samples) { samples[get_global_id(0)] *= GAIN; }
