#include "../../../examples/staged_reverse.cl"
