#include "../../../examples/buffer_copy.cl"
