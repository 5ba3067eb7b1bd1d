#include "../../../examples/wave_sum.cl"
