#include "../../../examples/keep_positive.cl"
