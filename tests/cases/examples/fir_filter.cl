#include "../../../examples/fir_filter.cl"
